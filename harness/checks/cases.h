// What `check` goes through: each op under each combination of the option values that have
// sections. Such a combination is a mode.
#pragma once

#include "design/design.h"

typedef struct {
    const op *op;
    const char *mode;   // such as "--round rtz"; empty if there is only one
    GPtrArray *choices; // the same, as settings
    design *design;
} test_case;

// Of the op or unit named, or with NULL of --ops.
GPtrArray *cases_from_options(const char *op_name);
// From now on the options are those of this case.
void select_case(const test_case *c);
// Reads and wires the design of each case, and finds its latency. Cases that differ only in their
// wiring share one bare design; a case that has a build to itself gets one if `always_bare`.
void load_designs(const GPtrArray *cases, bool always_bare);
