// Copies many cells of one size. The usual sizes get loops of their own.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The steps are in bytes, and may be 0 or negative.
void copy_spaced(void *to, ptrdiff_t to_step, const void *from, ptrdiff_t from_step, size_t size,
                 size_t count);
// Cell `from_rows[i]` of one column goes to cell `to_rows[i]` of another. NULL lists 0, 1, 2...
void copy_listed(void *to, const uint32_t *to_rows, const void *from, const uint32_t *from_rows,
                 size_t size, size_t count);
