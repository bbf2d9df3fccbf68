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

VECTORISED static void deal(const uint8_t *restrict from, size_t half, uint8_t *restrict even,
                            uint8_t *restrict odd)
{
    for (size_t i = 0; i < half; i++) {
        even[i] = from[2 * i];
        odd[i] = from[2 * i + 1];
    }
}

VECTORISED static void interleave(const uint8_t *restrict even, const uint8_t *restrict odd,
                                  size_t half, uint8_t *restrict to)
{
    for (size_t i = 0; i < half; i++) {
        to[2 * i] = even[i];
        to[2 * i + 1] = odd[i];
    }
}

VECTORISED static void zero_extend(const uint32_t *restrict from, size_t count,
                                   uint64_t *restrict to)
{
    for (size_t i = 0; i < count; i++)
        to[i] = from[i];
}

// The bytes of each row that a buffer holds: `count` of them, from `first` on, `step` apart.
// Dealing even from odd ones again and again leaves one byte of each row.
typedef struct {
    unsigned first, step, count;
} selection;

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
    deal(from, half, scratch, scratch + half);
    for (unsigned odd = 0; odd <= 1; odd++)
        slice(s, scratch + odd * half,
              (selection){held.first + odd * held.step, 2 * held.step, held.count / 2}, width,
              scratch + 2 * half, planes);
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
            unslice(s, planes,
                    (selection){held.first + odd * held.step, 2 * held.step, held.count / 2}, width,
                    scratch + 2 * half, scratch + odd * half);
        interleave(scratch, scratch + half, half, to);
    }
}

void to_planes(const slicer *s, const uint8_t *column, unsigned bytes, unsigned width,
               uint8_t *planes)
{
    slice(s, column, (selection){0, 1, bytes}, width, s->scratch, planes);
}

void from_planes(const slicer *s, const uint8_t *planes, unsigned bytes, unsigned width,
                 uint8_t *column)
{
    if (bytes == 8 && width <= 32) { // half the bytes need no shuffling
        unslice(s, planes, (selection){0, 1, 4}, width, s->scratch + 4 * s->rows, s->scratch);
        zero_extend((const uint32_t *)s->scratch, s->rows, (uint64_t *)column);
    } else {
        unslice(s, planes, (selection){0, 1, bytes}, width, s->scratch, column);
    }
}
