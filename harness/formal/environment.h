// Everything that may lawfully happen around a running design, for ABC to search: any valid
// operands, bubbles, stalls and resets. An offer stands until it is taken, as in simulation.
#pragma once

#include "formal/abc.h"
#include "formal/circuit.h"

typedef struct {
    answer answer;     // whether the claim ever fails
    batch *vectors;    // a counterexample: what to offer...
    GPtrArray *noises; // ...with what on the random ties...
    char *timing;      // ...and the pattern for --timing
    size_t due;        // the vector whose result is next when it fails
    char *method;
    // The operands on each of its cycles, offered or not; then those that it needs on one more.
    batch *cycles;
} outcome;

typedef struct {
    const circuit *circuit;
    const op *op;
    aig *graph;
    netlist *miter;
    unsigned flip_flops;
    lit *inputs; // for any valid operation
    lit *later;  // NULL, or the same on a later cycle
    // Once it runs:
    lit *state, resets;
    unsigned state_at; // among the miter's flip-flops
} environment;

// `o` is one op, or a unit for all its ops mixed.
environment new_environment(const circuit *c, const op *o);
void free_environment(environment *e);
lit new_input(const environment *e);
// Gives the design flip-flops that begin as `start`, and its handshake inputs any lawful values.
void start_running(environment *e, const lit *start);
// Whether `broken` can ever hold. The design gives `outputs`, and goes to `next` or if it is reset
// to `cleared`.
outcome search(const environment *e, lit broken, const lit *outputs, const lit *next,
               const lit *cleared, unsigned seconds);
// The inputs during a reset: quiet, but for out_ready and the undefined values. An elastic design
// is reset whatever its handshake is doing.
lit *inputs_in_reset(const environment *e);

// Whether a circuit's last output is ever 1 outside a reset.
outcome find_alarm(const circuit *c);
// Whether the wiring of a unit's results depends on their op, so that its ops must be proved apart.
bool results_depend_on_op(const circuit *c);
