// The exhaustive suite of a block op. A block has far too many values, so its elements are swept.
#pragma once

#include "stimulus/suites.h"

enum { SCALE_CODES = 256 };

typedef struct {
    uint64_t count;
    const char *covers; // a sentence that says just what a whole run has checked

    // From a 16-bit source: its codes in the order of their scales, and for each scale where its
    // own codes and its rows start.
    uint16_t *codes;
    uint32_t first_code[SCALE_CODES + 1];
    uint64_t first_row[SCALE_CODES + 1];
} block_sweep;

// NULL unless the recipe sweeps the whole `x` of a block op.
const block_sweep *block_sweep_of(const recipe *r);
// As fill_exhaustive.
void fill_block_sweep(const block_sweep *sweep, const recipe *r, batch *b);
