// The channel operations of simd.h in AVX2.
#pragma once

#include <immintrin.h>

#define SIZED(name) JOIN(_mm256_, name, CHANNEL_BITS)

INLINE word pick(word condition, word if_true, word if_false)
{
    word picked; // given the intrinsic, gcc 12 first tests the mask again
    __asm__("vpblendvb %3, %2, %1, %0"
            : "=x"(picked)
            : "x"(if_false), "xm"(if_true), "x"(condition));
    return picked;
}

// AVX2 compares only signed numbers.
INLINE word below(word a, word b)
{
    word top = constant(UINT64_C(1) << (WORD_BITS - 1));
    return signed_below(a ^ top, b ^ top);
}

INLINE word minimum(word a, word b)
{
#if CHANNEL_BITS == 64
    return pick(below(a, b), a, b);
#else
    return (word)SIZED(min_epu)((__m256i)a, (__m256i)b);
#endif
}

INLINE word signed_maximum(word a, word b)
{
#if CHANNEL_BITS == 64
    return pick(signed_below(a, b), b, a);
#else
    return (word)SIZED(max_epi)((__m256i)a, (__m256i)b);
#endif
}

INLINE word split(word value, word places, word *rest)
{
#if CHANNEL_BITS == 16
    // AVX2 cannot shift 16-bit channels by varying amounts. Multiplying by 2^(16 - places) can: the
    // product's high half is what stays, and its low half what falls off. Entry n of the table
    // is that factor's high byte for n places, and entry n ^ 8 its low byte.
    const __m256i table = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, -128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0));
    __m256i factor = _mm256_shuffle_epi8(table, (__m256i)((places << 8 | places) ^ 8));
    *rest = value * (word)factor;
    return (word)_mm256_mulhi_epu16((__m256i)value, factor);
#else
    *rest = value << (WORD_BITS - places);
    return value >> places;
#endif
}

INLINE bool may_hold(word condition)
{
    return _mm256_movemask_epi8((__m256i)condition);
}

INLINE word widen(const uint8_t *from, unsigned bytes)
{
#if CHANNEL_BITS == 16
    (void)bytes;
    return (word)_mm256_cvtepu8_epi16(_mm_loadu_si128((const void *)from));
#elif CHANNEL_BITS == 32
    return (word)(bytes == 1 ? _mm256_cvtepu8_epi32(_mm_loadu_si64(from))
                             : _mm256_cvtepu16_epi32(_mm_loadu_si128((const void *)from)));
#else
    int four_bytes;
    __builtin_memcpy(&four_bytes, from, sizeof four_bytes);
    return (word)(bytes == 1   ? _mm256_cvtepu8_epi64(_mm_cvtsi32_si128(four_bytes))
                  : bytes == 2 ? _mm256_cvtepu16_epi64(_mm_loadu_si64(from))
                               : _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)from)));
#endif
}

// Each pack instruction halves the width of the elements.
INLINE void narrow(uint8_t *to, unsigned bytes, word value)
{
    __m128i low = _mm256_castsi256_si128((__m256i)value);
    __m128i high = _mm256_extracti128_si256((__m256i)value, 1);
    __m128i packed = CHANNEL_BITS == 16 ? _mm_packus_epi16(low, high)
                     : CHANNEL_BITS == 32
                         ? _mm_packus_epi32(low, high)
                         : (__m128i)_mm_shuffle_ps((__m128)low, (__m128)high, 0x88);
    if (CHANNEL_BITS == 64 && bytes <= 2)
        packed = _mm_packus_epi32(packed, packed);
    if (CHANNEL_BITS >= 32 && bytes == 1)
        packed = _mm_packus_epi16(packed, packed);
    if (bytes * CHANNELS == 16)
        __builtin_memcpy(to, &packed, 16);
    else if (bytes * CHANNELS == 8)
        __builtin_memcpy(to, &packed, 8);
    else
        __builtin_memcpy(to, &packed, 4);
}

INLINE void load_halves(const uint8_t *from, word *low, word *high)
{
    // The instructions work on 128-bit halves; loading those crosswise keeps the elements in order.
    const __m128i *quarters = (const void *)from;
    const __m256i apart = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15));
    __m256i a = _mm256_shuffle_epi8(_mm256_loadu2_m128i(quarters + 2, quarters), apart);
    __m256i b = _mm256_shuffle_epi8(_mm256_loadu2_m128i(quarters + 3, quarters + 1), apart);
    *low = (word)_mm256_unpacklo_epi64(a, b);
    *high = (word)_mm256_unpackhi_epi64(a, b);
}

INLINE void store_halves(void *to, word low, word high)
{
    __m128i *quarters = to;
    _mm256_storeu2_m128i(quarters + 2, quarters, SIZED(unpacklo_epi)((__m256i)low, (__m256i)high));
    _mm256_storeu2_m128i(quarters + 3, quarters + 1,
                         SIZED(unpackhi_epi)((__m256i)low, (__m256i)high));
}
