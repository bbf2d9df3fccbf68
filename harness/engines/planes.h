// Between a column of vectors and bit planes, where plane i holds bit i of every vector.
// The vectors lie in a plane in an order of its own, the same for every column.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t rows;      // a multiple of 512
    size_t pitch;     // bytes from one plane to the next
    uint8_t *scratch; // twice the widest column
} slicer;

// Only the planes of the bytes that hold the low `width` bits are touched. `bytes` is a power of
// two. On the way back the other bytes become zeros.
void to_planes(const slicer *s, const uint8_t *column, unsigned bytes, unsigned width,
               uint8_t *planes);
void from_planes(const slicer *s, const uint8_t *planes, unsigned bytes, unsigned width,
                 uint8_t *column);
