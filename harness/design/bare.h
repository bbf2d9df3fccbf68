// One build for many cases. A bare design leaves the wiring out of its wrapper: its op has one
// operand, made of the input bits that are not the same in all the cases, and one result, made of
// the output bits that any of them checks. Only the handshake is connected as usual.
#pragma once

#include "design/design.h"
#include "ops/batch.h"

enum { BARE_INPUTS, BARE_OUTPUTS }; // the fields of its op

// Takes designs that differ only in their wiring, and makes each of them run on the one returned.
design *bare_design(const GPtrArray *cases);

// Appends a vector of the case `d` to a batch of its bare design's op: what drives the inputs, and
// as the expected result what the row's own results and --expect make of the outputs.
void append_bare_row(const design *d, const batch *vectors, size_t row, batch *bare);
// A bit for each of the bare design's outputs: whether this case checks it.
const uint8_t *checked_outputs(const design *d);
