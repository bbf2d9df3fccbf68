// The highest value at each byte of a column's cells, which shows whether they fit their field.
#include "simd.h"

enum { STRETCH = 256 }; // bytes that are compared at once

INLINE void raise_to(uint8_t *restrict highest, const uint8_t *restrict bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        highest[i] = bytes[i] > highest[i] ? bytes[i] : highest[i];
}

void FOR_THIS_ISA(cvt_highest)(const uint8_t *column, size_t bytes, size_t count, uint8_t *highest)
{
    size_t at = 0, end = bytes * count;
    __builtin_memset(highest, 0, bytes);
    if (bytes <= STRETCH && end >= STRETCH) {
        uint8_t several[STRETCH] = {0};
        for (; at + STRETCH <= end; at += STRETCH)
            raise_to(several, column + at, STRETCH);
#pragma GCC unroll 8
        for (size_t half = STRETCH / 2; half > 0; half /= 2) {
            if (half >= bytes)
                raise_to(several, several + half, half);
        }
        raise_to(highest, several, bytes);
    }
    for (; at < end; at += bytes)
        raise_to(highest, column + at, bytes);
}
