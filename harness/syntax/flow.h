// Which variables a design's statements read and write, and so what can reach what. A variable
// counts as a whole, and all instances of a module as one, so "can reach" errs toward yes.
#pragma once

#include "syntax/tree.h"

typedef enum { CONTINUOUS, COMBINATIONAL, CLOCKED, INITIAL, FUNCTION } process_kind;

// An always or initial block, a continuous assignment, a pin, a function or a declared value.
typedef struct {
    const node *node;
    process_kind kind;
    GPtrArray *triggers; // its SENITEMs
} process;

typedef struct {
    const node *node; // an assignment, or whatever else writes; a STOP or FINISH writes nothing
    const process *process;
    GPtrArray *targets; // VARs
    GPtrArray *inputs;  // its value, its indexes, and the conditions under which it runs
    uint64_t digest;    // of all that, but not of where it stands
} statement;

typedef struct flow {
    const node *root, *top;
    GPtrArray *processes, *statements;
    GHashTable *writers; // from a VAR to its statements
    GHashTable *by_name; // from a name to its VARs
} flow;

// `top` is a MODULE; nothing above it counts.
flow *flow_of(const node *root, const node *top);
// The VARs that a reference may mean.
GPtrArray *variables_of(const flow *f, const node *reference);
// The VARs of a task's or function's arguments.
GPtrArray *formals_of(const node *callee);

typedef enum {
    THROUGH_WIRES,  // continuous assignments and pins
    THROUGH_LOGIC,  // and combinational blocks
    THROUGH_DATA,   // and flip-flops
    THROUGH_CLOCKS, // and whatever triggers those
} reach;

// The set of all that these expressions or VARs depend on: VARs, statements and their inputs.
GHashTable *upstream_of(const flow *f, const GPtrArray *ends, reach how_far);
// Whether a node lies in an expression of that set.
bool lies_in(GHashTable *upstream, const node *n);

// The expression on whose edge a SENITEM fires, or NULL if it is for any change.
const node *edge_of(const node *trigger);
// Whether a process reads a trigger's signal too, as it does an asynchronous reset.
bool is_tested(const process *p, const node *trigger);
