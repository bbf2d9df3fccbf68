// word.h's operations on a vector of lanes. The build compiles each kernel once for every
// instruction set, with ISA (its name), VECTOR_BYTES and LANE_BITS defined.
//
// What C's vector operators cannot say comes from that instruction set's header:
//   pick, below, minimum, signed_maximum, split, may_hold   as in word.h
//   widen(from, bytes)         LANES elements of 1, 2 or 4 bytes, zero-extended to lanes
//   narrow(to, bytes, value)   the reverse, for values that fit
//   load_halves(from, ...)     LANES pairs of 16-bit halves, apart
//   store_halves(to, ...)      LANES pairs of lanes, together
#pragma once

#include "../format.h"
#include "kernels.h"

#define JOIN_NOW(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_NOW(a, b, c)
#define FOR_THIS_ISA(name) JOIN(name, _, ISA)

enum { WORD_BITS = LANE_BITS, LANES = VECTOR_BYTES * 8 / LANE_BITS };

typedef JOIN(uint, LANE_BITS, _t) lane;
typedef lane word __attribute__((vector_size(VECTOR_BYTES)));
typedef JOIN(int, LANE_BITS, _t) signed_word __attribute__((vector_size(VECTOR_BYTES)));

INLINE word constant(uint64_t value)
{
    return (word){0} + (lane)value;
}

INLINE word equal(word a, word b)
{
    return (word)(a == b);
}

INLINE word signed_below(word a, word b)
{
    return (word)((signed_word)a < (signed_word)b);
}

#if VECTOR_BYTES == 64
#include "lanes_avx512.h"
#elif VECTOR_BYTES == 32
#include "lanes_avx2.h"
#else
#include "lanes_portable.h"
#endif

// Reads LANES elements of `bytes` each, which is at most a lane, from element `at` on.
INLINE word load(const void *array, unsigned bytes, size_t at)
{
    const uint8_t *from = (const uint8_t *)array + at * bytes;
    if (bytes < sizeof(lane))
        return widen(from, bytes);
    word value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *array, unsigned bytes, size_t at, word value)
{
    uint8_t *to = (uint8_t *)array + at * bytes;
    if (bytes < sizeof(lane))
        narrow(to, bytes, value);
    else
        __builtin_memcpy(to, &value, sizeof value);
}
