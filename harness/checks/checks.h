// What the checking commands share.
#pragma once

#include "base/supervisor.h"
#include "formal/inspection.h"
#include "formal/proof.h"
#include "reports/report.h"

void refuse_more_arguments(char **arguments, unsigned most);
// The op that the first argument names; there may be `most` more arguments.
const op *op_argument(char **arguments, unsigned most);
// The C function of --lib and --symbol, or NULL.
engine *library_from_options(const op *o, verdict *report);

// Starts a design that builds the names of its tables, to see which it reads.
void find_tables(design *d);
// Makes sure of what was guessed about a design, and finds its tables and its latency.
void get_to_know(design *d);
// Then inspects it, and reports its hazards. If one is a fault, the report is then whole.
inspection inspect_design(verdict *report, design *d);
// A guess at why a netlist and Verilator give different results.
char *cause_of_disagreement(const verdict *report);
// After a pass that was not all in Verilator, proves or simulates the design's own assertions.
// It is one of that many `cases`.
void check_assertions(verdict *report, design *d, unsigned cases);

// `seconds` is what ABC may spend on one question, or 0.
prover prover_for(const circuit *c, unsigned seconds);
// Adds to a report that has its ops already. `corners` is their run in Verilator, or NULL. Returns
// false if ABC gave up before there was a verdict.
bool prove_design(verdict *report, design *d, prover how, const design *model,
                  const tally *corners);
// A trace ends where the design is sure to go wrong, which shows after one of these timings and
// some idle cycles. The list ends with NULL.
extern const char *const trace_endings[];
// One that the report has already adds to its count and its ranges.
void add_cause(verdict *report, cause_found *c);
bool has_lone_fault(const verdict *report);

// The netlist engine of `sim`, or NULL if the design cannot have it. It shapes the source's
// batches.
const engine *deep_engine(design *d, const inspection *inspected, source *s, simulation_plan plan);
// Fails if the netlist goes wrong and Verilator cannot be made to.
tally *run_deeply(verdict *report, check c);
// Adds Verilator's run of the corners to a netlist's verdict. `options` are for their replay.
void report_corners(verdict *report, const tally *corners, const source *s, const char *options);

// Runs some vectors and returns what they gave.
tally *check_vectors(const domain *d, batch *vectors, const engine *e);
// Runs a counterexample in Verilator.
tally *simulate_counterexample(design *d, outcome trace);
// A shell command that does so.
char *piped_replay(const design *d, outcome trace);
// Each cause's simplest vector, in a steady stream.
outcome examples_of(const tally *t);
// Runs a check. A C function whose results depend on the other threads is run again on one.
tally *run_repeatably(check c);
// After a failure on an element op, adds the options under which the design agrees.
void diagnose(verdict *report, check c, const tally *found, batch *sample, replay how);
// After a pass, sends a user's clocked design pairs of vectors that differ in one bit.
void check_close_pairs(verdict *report, design *d, const source *corners);
// After a pass, tests a design with random bits of its own for bias.
void check_bias(verdict *report, const design *d);
// The options that all shards of a run must share.
char *shaping_options(void);
// Marks a shard's report with what all shards of its run have in common.
void report_shard(verdict *report, const source *s, const design *d);

// The RTL's signals for one lane's conversion, beside the model's stages.
void print_signals(const op *o, const lane *l);
