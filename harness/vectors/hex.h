// Hex for a whole column at once. Turning the column end for end makes each little-endian cell
// big-endian, whatever its size, so the text has the last row first.
#pragma once

#include "ops/batch.h"

// So much of a column keeps its text in the fastest cache.
enum { HEX_BYTES = 2048 };

static inline size_t rows_at_once(const batch *b)
{
    size_t widest = sizeof(uint64_t);
    for (unsigned f = 0; f < b->field_count; f++)
        widest = MAX(widest, b->bytes[f]);
    return HEX_BYTES / widest;
}

// Two digits a byte.
void column_to_hex(const uint8_t *column, size_t bytes, uint8_t *text);
// False if some character is no digit.
bool column_from_hex(const uint8_t *text, size_t bytes, uint8_t *column);
