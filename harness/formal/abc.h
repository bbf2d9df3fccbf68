// Asks ABC whether an output of a netlist can ever be 1.
#pragma once

#include "formal/aig.h"

enum { MOST_RUNS_AT_ONCE = 16 }; // each has a scratch folder

typedef enum { UNDECIDED, NEVER, SOMETIMES } answer;

typedef struct {
    answer answer;
    GPtrArray *trace; // for SOMETIMES: each cycle's inputs, as a string of 0 and 1
} finding;

// Settles several netlists in one run of ABC. Those with flip-flops start from `start`. Each gets
// `seconds`, or with 0 as long as it needs.
void ask_abc(netlist *const *questions, unsigned count, unsigned seconds, finding *findings);
// The same for miters of a design and a mutant, in which most flip-flops do not matter.
void ask_abc_for_local_faults(netlist *const *questions, unsigned count, unsigned seconds,
                              finding *findings);
// The same for plain logic whose outputs are each quick to settle alone. It uses all jobs.
finding ask_abc_for_lemmas(const netlist *lemmas, unsigned seconds);
// What every node is in one cycle of a trace. `state` holds the flip-flops and is moved on.
lit *replay_cycle(const netlist *n, const char *inputs, lit *state);
