// A design as Yosys has read it: a netlist whose ports are those of cvtsim_wrapper.
#pragma once

#include "design/design.h"
#include "formal/aig.h"
#include "syntax/hazard.h"

enum { RESULT_OP_BITS = 8, MUTANT_BITS = 16 };

// Inputs and outputs each lie in one array. The controls come first, at their own numbers, in both.
typedef struct circuit {
    const design *design;
    netlist *netlist;
    unsigned at[MAX_FIELDS], width[MAX_FIELDS]; // of a field among the inputs or the outputs
    unsigned result_op_at, mutant_at, noise_at;
    unsigned undefined_at; // from here on: values that the design does not define
    GArray *undefined;     // the hazard behind each of those
    unsigned extra_at;     // of the outputs under --expect, which follow the fields
    unsigned inputs, outputs;
    bool is_from_slang;
    const struct circuit *scale_model; // as in its design
} circuit;

// A fault that Yosys's mutate pass can switch on.
typedef struct {
    char *place, *change;
} mutant;

// How Yosys is to read a design. All false is the plain way.
typedef struct {
    bool is_as_simulated;
    bool keeps_drivers_apart; // or Yosys would join the nets that drive the same one
    bool has_assertions;      // then one more output says that one fails
} yosys_reading;
#define WITH_ASSERTIONS ((yosys_reading){.is_as_simulated = true, .has_assertions = true})

// NULL, with the reason, if Yosys cannot read the design or a netlist would not behave like it.
circuit *synthesize(const design *d, yosys_reading how, char **why_not);
// That of a bare design, which is made once.
const circuit *bare_circuit(design *bare, yosys_reading how, char **why_not);
// A copy in which inputs that are those of no case stand for the first case's.
circuit *circuit_of_any_case(const GPtrArray *cases, const circuit *bare);
// A design's circuit with up to `count` faults; the `mutant` input picks one, counting from 1.
circuit *synthesize_mutants(const design *d, unsigned count, uint64_t seed, GArray *mutants);
G_NORETURN void fail_without_netlist(const design *d, const char *why_not);

// Runs Yosys on the design in `folder`, with `script` after the commands that read it. What it ran
// last stays there, as script.ys.
bool run_yosys(const design *d, yosys_reading how, const char *folder, const char *script,
               char **why_not);
// Changes whenever what Yosys would make of the design does.
char *synthesis_fingerprint(const design *d, yosys_reading how);
// The user's file and line for each line of the text that Yosys reads, counting from 1: hazards.
GArray *source_places(const design *d, yosys_reading how);

// Gives a design of fixed latency the out_valid that it lacks, so that all designs have one.
void add_valid_signal(circuit *c);
// A copy in which every undefined value is 0.
circuit *with_zeros_for_undefined(const circuit *c);
// What bit `k` of the outputs under --expect must be, for the operation among these inputs.
lit expected_extra(const circuit *c, const op *member, const lit *inputs, unsigned k);

// ---- One cycle's inputs, and the first cycles ----

// Sets `width` bits to a number.
void put_constant(lit *bits, unsigned width, uint64_t value);
lit is_at_most(aig *g, const lit *bits, unsigned width, uint64_t bound);
// All inputs low, but for the op's number and the operands that are pinned.
lit *quiet_inputs(const circuit *c, const op *member);
// The same with a variable for each operand bit, folded onto the valid values of `o` (an op or a
// unit), and for each bit that is random or undefined. The variables are appended to `variables`.
lit *any_inputs(const circuit *c, const op *o, aig *g, GArray *variables);
// Appends the operands among one cycle's constant inputs to a batch, and their noise to `noises`.
void append_operands(const circuit *c, const lit *inputs, batch *b, GPtrArray *noises);
// The flip-flops after the reset that a simulation starts with. `state` is any state before it.
// Returns whether a result shows in the idle cycles that follow the reset.
// The inputs are quiet meanwhile, or else `busy`.
lit apply_reset(const circuit *c, const op *member, aig *g, const lit *busy, lit *state);
// The same from the declared start values, or else zeros: all constants.
lit *state_after_reset(const circuit *c, const op *member);
