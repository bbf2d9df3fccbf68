#include "engines/planes.h"

#include "base/hash.h"

#include <string.h>

typedef uint64_t chunk __attribute__((vector_size(64), aligned(1), may_alias));

// Transposes the 8 x 8 bits at each byte position of eight rows, by swapping ever smaller squares.
// It is its own inverse.
VECTORISED static void transpose_bits(const uint8_t *from, size_t from_pitch, uint8_t *to,
                                      size_t to_pitch, size_t length)
{
    static const uint64_t low_squares[] = {
        [1] = 0x5555555555555555, [2] = 0x3333333333333333, [4] = 0x0F0F0F0F0F0F0F0F};
    for (size_t at = 0; at < length; at += sizeof(chunk)) {
        chunk rows[8];
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            rows[i] = *(const chunk *)(from + i * from_pitch + at);
#pragma GCC unroll 3
        for (size_t size = 4; size > 0; size /= 2) {
#pragma GCC unroll 8
            for (size_t i = 0; i < 8; i++) {
                if (i & size)
                    continue;
                chunk swapped = (rows[i] >> size ^ rows[i + size]) & low_squares[size];
                rows[i] ^= swapped << size;
                rows[i + size] ^= swapped;
            }
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++)
            *(chunk *)(to + i * to_pitch + at) = rows[i];
    }
}

// Both of these move items of `size` bytes, which is 1 or 4. Each half has `half` bytes.
VECTORISED static void deal(const uint8_t *restrict from, size_t half, unsigned size,
                            uint8_t *restrict even, uint8_t *restrict odd)
{
    for (size_t i = 0; size == 1 && i < half; i++) {
        even[i] = from[2 * i];
        odd[i] = from[2 * i + 1];
    }
    for (size_t i = 0; size == 4 && i < half / 4; i++) {
        ((uint32_t *)even)[i] = ((const uint32_t *)from)[2 * i];
        ((uint32_t *)odd)[i] = ((const uint32_t *)from)[2 * i + 1];
    }
}

VECTORISED static void interleave(const uint8_t *restrict even, const uint8_t *restrict odd,
                                  size_t half, unsigned size, uint8_t *restrict to)
{
    for (size_t i = 0; size == 1 && i < half; i++) {
        to[2 * i] = even[i];
        to[2 * i + 1] = odd[i];
    }
    for (size_t i = 0; size == 4 && i < half / 4; i++) {
        ((uint32_t *)to)[2 * i] = ((const uint32_t *)even)[i];
        ((uint32_t *)to)[2 * i + 1] = ((const uint32_t *)odd)[i];
    }
}

VECTORISED static void zero_extend(const uint32_t *restrict from, size_t count,
                                   uint64_t *restrict to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

// What a buffer holds of each row: `count` bytes, in items that start at the row's byte `first` and
// lie `step` bytes apart. Dealing even from odd items again and again leaves one byte of each row.
typedef struct {
    unsigned first, step, count;
} selection;

// Words are quicker to move than bytes, so they are dealt first.
static unsigned item_size(unsigned count)
{
    return count > 4 ? 4 : 1;
}

static selection whole_row(unsigned bytes)
{
    return (selection){0, item_size(bytes), bytes};
}

static selection half_of(selection held, unsigned odd)
{
    return (selection){held.first + odd * held.step, held.count == 8 ? 1 : 2 * held.step,
                       held.count / 2};
}

static void slice(const slicer *s, const uint8_t *from, selection held, unsigned width,
                  uint8_t *scratch, uint8_t *planes)
{
    size_t half = s->rows * held.count / 2, plane = s->rows / 8;
    if (8 * held.first >= width)
        return;
    if (held.count == 1) {
        transpose_bits(from, plane, planes + 8 * held.first * s->pitch, s->pitch, plane);
        return;
    }
    deal(from, half, item_size(held.count), scratch, scratch + half);
    for (unsigned odd = 0; odd <= 1; odd++)
        slice(s, scratch + odd * half, half_of(held, odd), width, scratch + 2 * half, planes);
}

static void unslice(const slicer *s, const uint8_t *planes, selection held, unsigned width,
                    uint8_t *scratch, uint8_t *to)
{
    size_t half = s->rows * held.count / 2, plane = s->rows / 8;
    if (8 * held.first >= width) {
        memset(to, 0, s->rows * held.count);
    } else if (held.count == 1) {
        transpose_bits(planes + 8 * held.first * s->pitch, s->pitch, to, plane, plane);
    } else {
        for (unsigned odd = 0; odd <= 1; odd++)
            unslice(s, planes, half_of(held, odd), width, scratch + 2 * half, scratch + odd * half);
        interleave(scratch, scratch + half, half, item_size(held.count), to);
    }
}

void to_planes(const slicer *s, const uint8_t *column, unsigned bytes, unsigned width,
               uint8_t *planes)
{
    slice(s, column, whole_row(bytes), width, s->scratch, planes);
}

void from_planes(const slicer *s, const uint8_t *planes, unsigned bytes, unsigned width,
                 uint8_t *column)
{
    if (bytes == 8 && width <= 32) { // half the bytes need no shuffling
        unslice(s, planes, whole_row(4), width, s->scratch + 4 * s->rows, s->scratch);
        zero_extend((const uint32_t *)s->scratch, s->rows, (uint64_t *)column);
    } else {
        unslice(s, planes, whole_row(bytes), width, s->scratch, column);
    }
}
