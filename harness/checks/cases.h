// What `check` goes through: each op under each combination of the option values that have
// sections. Such a combination is a mode.
#pragma once

#include "design/design.h"
#include "reports/verdict.h"

enum { SECONDS_A_QUESTION = 120 }; // for ABC, after which a case is swept instead

typedef struct {
    const op *op;
    const char *mode;   // such as "--round rtz"; empty if there is only one
    GPtrArray *choices; // the same, as settings
    design *design;
    design *model;             // for its proof, or NULL
    const struct mixer *mixer; // the cases that can come before and after it, or NULL
} test_case;

// Of the op or unit named, or with NULL of --ops.
GPtrArray *cases_from_options(const char *op_name);
// What the command line leaves of the option file's cases, such as "2 of its 6 ops, with --round
// rtz"; or NULL if it leaves them all.
char *subset_of_option_file(const GPtrArray *cases);
// From now on the options are those of this case.
void select_case(const test_case *c);
// Reads and wires the design of each case. Those that differ only in their wiring share one bare
// design, which is built and whose latency is found; so does one alone if `always_bare`. Returns
// the lists of designs that share one.
GPtrArray *load_designs(const GPtrArray *cases, bool always_bare);
// Sorts designs into lists of those that were read once for all.
GPtrArray *groups_by_build(const GPtrArray *designs);

// Gives a case the strongest check that fits. `count` is the number of all cases.
verdict *check_case(const test_case *c, unsigned number, unsigned count);
// With the case's op and options, and no findings yet.
verdict *verdict_of_case(const test_case *c, unsigned number);
