// One build for many cases. A bare design leaves the wiring out of its wrapper: its op has one
// operand, made of the input bits that are not the same in all the cases, and one result, made of
// the output bits that any of them checks. Only the handshake is connected as usual.
#pragma once

#include "design/design.h"
#include "ops/batch.h"

enum { BARE_INPUTS, BARE_OUTPUTS }; // the fields of its op

// Neighbouring bits that come from neighbouring bits.
typedef struct {
    wire first;
    unsigned at, width;
} bit_run;

// What a case's own wrapper would do, as lists of runs. FROM_PORT means the bare design's result.
typedef struct pin_map {
    GArray *inputs, *results[MAX_FIELDS], *extras;
    uint8_t *checked;
} pin_map;

// Takes designs that differ only in their wiring, and makes each of them run on the one returned.
design *bare_design(const GPtrArray *cases);

// With no out_valid, results of different latencies could not be told apart.
static inline bool can_be_mixed(const design *bare)
{
    return bare->has[OUT_VALID] || !bare->latency_varies;
}

// Sets the bits of `to` from one vector's cells and noise, or from the bare design's outputs.
void copy_runs(const GArray *runs, uint8_t *const *cells, const uint8_t *other, uint8_t *to);
// Appends a vector of the case `d` to a batch of its bare design's op: what drives the inputs, and
// as the expected result what the row's own results and --expect make of the outputs.
void append_bare_row(const design *d, const batch *vectors, size_t row, batch *bare);
// The reverse for the operands. Returns whether they are valid ones of this case.
bool append_own_row(const design *d, const uint8_t *inputs, batch *vectors);
// Whether the bare design's inputs hold this case's ties; and to make them so.
bool holds_ties(const design *d, const uint8_t *inputs);
void put_ties(const design *d, uint8_t *inputs);

// A bit for each of the bare design's outputs: whether this case checks it.
static inline const uint8_t *checked_outputs(const design *d)
{
    return d->pins->checked;
}
