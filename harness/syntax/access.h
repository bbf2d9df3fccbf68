// Which bits each process reads and writes, found by following it with its loops unrolled.
#pragma once

#include "syntax/flow.h"

typedef struct {
    const node *variable;
    uint64_t low, end; // an array's elements lie one after another
} span;

typedef struct {
    span bits;
    const node *at; // the reference, or the VAR of a pin's own side
    bool is_exact;  // and not some part of the span that an index chooses
    // Of a read: whether it is in a function that the process calls, and whether some of its bits
    // are sure to have been written before it in this run of the process.
    bool is_in_call, is_partly_fresh;
    bool is_blocking; // of a write
} bit_access;

typedef struct {
    const process *process;
    GArray *reads;           // of bits that may hold a value from outside, or from an earlier run
    GArray *writes;          // that may happen
    GArray *always_written;  // spans
    GPtrArray *out_of_range; // selects whose index may be so
    GPtrArray *no_result;    // calls of functions that may end without one
} footprint;

footprint *footprint_of(const flow *f, const process *p);

bool overlap(span a, span b);
// Whether these spans, or the spans of these accesses, together hold all of `wanted`.
bool covers(const GArray *spans, span wanted);
span whole(const node *variable);

// Verilator cuts an index down to the width that its select needs, also inside a sum.
bool is_cut_down(const node *n);

// ---- Between access.c and index.c ----

// What a process has certainly done so far, the latest first.
typedef struct fact fact;
struct fact {
    span written; // empty if only the variable's value has been forgotten
    bool is_blocking, has_value;
    uint64_t value;
    const fact *earlier;
};

// Whether an expression has a known value here, as a loop's counter does.
bool value_at(const fact *facts, const node *n, uint64_t *value);

typedef struct {
    int64_t least, most;
} range;

// The values that an index may have, as the user wrote it.
range range_at(const fact *facts, const node *n);
