// The channel operations of simd.h for any little-endian processor.
#pragma once

INLINE word pick(word condition, word if_true, word if_false)
{
    return (condition & if_true) | (~condition & if_false);
}

INLINE word below(word a, word b)
{
    return (word)(a < b);
}

INLINE word minimum(word a, word b)
{
    return pick(below(a, b), a, b);
}

INLINE word signed_maximum(word a, word b)
{
    return pick(signed_below(a, b), b, a);
}

INLINE word split(word value, word places, word *rest)
{
    *rest = value << (WORD_BITS - places);
    return value >> places;
}

INLINE bool may_hold(word condition)
{
    uint64_t halves[2];
    __builtin_memcpy(halves, &condition, sizeof halves);
    return halves[0] | halves[1];
}

// CHANNELS elements in memory.
#define ELEMENTS(bits)                                                                             \
    uint##bits##_t __attribute__((vector_size(CHANNELS * (bits) / 8), aligned(1), may_alias))
typedef ELEMENTS(8) elements8;
typedef ELEMENTS(16) elements16;
typedef ELEMENTS(32) elements32;
typedef ELEMENTS(64) elements64;

INLINE word widen(const uint8_t *from, unsigned bytes)
{
    return bytes == 1   ? __builtin_convertvector(*(const elements8 *)from, word)
           : bytes == 2 ? __builtin_convertvector(*(const elements16 *)from, word)
                        : __builtin_convertvector(*(const elements32 *)from, word);
}

INLINE void narrow(uint8_t *to, unsigned bytes, word value)
{
    if (bytes == 1)
        *(elements8 *)to = __builtin_convertvector(value, elements8);
    else if (bytes == 2)
        *(elements16 *)to = __builtin_convertvector(value, elements16);
    else
        *(elements32 *)to = __builtin_convertvector(value, elements32);
}

INLINE void load_halves(const uint8_t *from, word *low, word *high)
{
    *low = __builtin_convertvector(*(const elements32 *)from, word);
    *high = __builtin_convertvector(*(const elements32 *)from >> 16, word);
}

INLINE void store_halves(void *to, word low, word high)
{
    if (CHANNEL_BITS == 16)
        *(elements32 *)to = __builtin_convertvector(low, elements32) |
                            __builtin_convertvector(high, elements32) << 16;
    else
        *(elements64 *)to = __builtin_convertvector(low, elements64) |
                            __builtin_convertvector(high, elements64) << 32;
}
