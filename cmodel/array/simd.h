// word.h's operations on a SIMD vector, which holds a number in each channel. The build compiles
// each kernel once for every instruction set, with ISA (its name), VECTOR_BYTES and CHANNEL_BITS
// defined.
//
// What C's vector operators cannot say comes from that instruction set's header:
//   pick, below, minimum, signed_maximum, split, may_hold   as in word.h
//   widen(from, bytes)         CHANNELS elements of 1, 2 or 4 bytes, zero-extended to channels
//   narrow(to, bytes, value)   the reverse, for values that fit
//   load_halves(from, ...)     CHANNELS pairs of 16-bit halves, apart
//   store_halves(to, ...)      CHANNELS pairs of channels, together
#pragma once

#include "../format.h"
#include "kernels.h"

#define JOIN_NOW(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_NOW(a, b, c)
#define FOR_THIS_ISA(name) JOIN(name, _, ISA)

enum { WORD_BITS = CHANNEL_BITS, CHANNELS = VECTOR_BYTES * 8 / CHANNEL_BITS };

typedef JOIN(uint, CHANNEL_BITS, _t) channel;
typedef channel word __attribute__((vector_size(VECTOR_BYTES)));
typedef JOIN(int, CHANNEL_BITS, _t) signed_word __attribute__((vector_size(VECTOR_BYTES)));

INLINE word constant(uint64_t value)
{
    return (word){0} + (channel)value;
}

#if VECTOR_BYTES == 64
#include "simd_avx512.h"
#else
INLINE word equal(word a, word b)
{
    return (word)(a == b);
}

INLINE word signed_below(word a, word b)
{
    return (word)((signed_word)a < (signed_word)b);
}

#endif
#if VECTOR_BYTES == 32
#include "simd_avx2.h"
#elif VECTOR_BYTES == 16
#include "simd_portable.h"
#endif

// Reads CHANNELS elements of `bytes` each, which is at most a channel, from element `at` on.
INLINE word load(const void *array, unsigned bytes, size_t at)
{
    const uint8_t *from = (const uint8_t *)array + at * bytes;
    if (bytes < sizeof(channel))
        return widen(from, bytes);
    word value;
    __builtin_memcpy(&value, from, sizeof value);
    return value;
}

INLINE void store(void *array, unsigned bytes, size_t at, word value)
{
    uint8_t *to = (uint8_t *)array + at * bytes;
    if (bytes < sizeof(channel))
        narrow(to, bytes, value);
    else
        __builtin_memcpy(to, &value, sizeof value);
}

// An f32 fits a 16-bit channel as a bf16 whose last bit is sticky: rounded to odd, it still lies on
// the same side of every threshold of a format that is at least two bits shorter.
INLINE word load_source(element_run run, size_t at)
{
    if (CHANNEL_BITS > 16 || run.in_bytes <= sizeof(channel))
        return load(run.in, run.in_bytes, at);
    word low = {0}, high = {0};
    load_halves((const uint8_t *)run.in + at * run.in_bytes, &low, &high);
    return high | minimum(low, constant(1));
}

INLINE void prefetch(element_run run, size_t at)
{
    enum { AHEAD = 2048 }; // bytes; the processor alone stops at the end of each page
    __builtin_prefetch((const uint8_t *)run.in + at * run.in_bytes + AHEAD);
}

INLINE word top_bit_is_set(word x)
{
    return (word)((signed_word)x >> (WORD_BITS - 1));
}
