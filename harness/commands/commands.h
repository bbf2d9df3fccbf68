// The commands. Each takes the arguments that are not options and returns the exit status.
#pragma once

#include "reports/report.h"

typedef int command_function(char **arguments);

command_function command_list, command_eval, command_gen, command_ver, command_table, command_sim,
    command_sweep, command_prove, command_mutate, command_merge, command_explain, command_synth;

// ---- What the checking commands share ----

// The op that the first argument names; there may be `most` more arguments.
const op *op_argument(char **arguments, unsigned most);
// The C function of --lib and --symbol, or NULL.
engine *library_from_options(const op *o, json_t *report);
// Runs some vectors and returns what they gave.
tally *check_vectors(const domain *d, batch *vectors, const engine *e);
// The same in Verilator, as a counterexample is replayed.
tally *simulate_vectors(design *d, batch *vectors, const char *pattern);
// A shell command that does so.
char *piped_replay(const op *o, batch *vectors, const char *pattern);
// Appends a vector, many times over if the design has random ties, which it may need to fail.
void append_for_replay(batch *vectors, const batch *one, const design *d);
// Each cause's simplest vector, ready for a replay.
batch *example_vectors(const tally *t, const design *d);
// Runs a check. A C function whose results depend on the other threads is run again on one.
tally *run_repeatably(check c);
// After a failure on an element op, adds the options under which the design agrees.
void diagnose(json_t *report, check c, const tally *found, batch *sample, replay how);
// After a pass, sends a user's clocked design pairs of vectors that differ in one bit.
void check_close_pairs(json_t *report, design *d, const source *corners);
// Marks a shard's report with what all shards of its run have in common.
void report_shard(json_t *report, const source *s, const design *d);

void write_vectors(source *s, const char *path);
void publish_suite(const char *folder);
// The RTL's signals for one lane's conversion, beside the model's stages.
void print_signals(const op *o, const lane *l);
