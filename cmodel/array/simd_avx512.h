// The channel operations of simd.h in AVX-512 (BW, DQ and VL).
#pragma once

#include <immintrin.h>

#define SIZED(name) JOIN(_mm512_, name, CHANNEL_BITS)

INLINE word pick(word condition, word if_true, word if_false)
{
    enum { A_SELECTS_B_OR_C = 0xCA };
    return (word)_mm512_ternarylogic_epi32((__m512i)condition, (__m512i)if_true, (__m512i)if_false,
                                           A_SELECTS_B_OR_C);
}

// Given C's operators, gcc 12 makes each mask from a register of ones. It sets that again in every
// turn of a loop, by an instruction that waits for the last turn's result.
#define COMPARE(name, a, b)                                                                        \
    (word) SIZED(movm_epi)(JOIN(SIZED(name), _mask, )((__m512i)(a), (__m512i)(b)))

INLINE word below(word a, word b)
{
    return COMPARE(cmplt_epu, a, b);
}

INLINE word equal(word a, word b)
{
    return COMPARE(cmpeq_epi, a, b);
}

INLINE word signed_below(word a, word b)
{
    return COMPARE(cmplt_epi, a, b);
}

INLINE word minimum(word a, word b)
{
    return (word)SIZED(min_epu)((__m512i)a, (__m512i)b);
}

INLINE word signed_maximum(word a, word b)
{
    return (word)SIZED(max_epi)((__m512i)a, (__m512i)b);
}

INLINE word split(word value, word places, word *rest)
{
    *rest = (word)SIZED(sllv_epi)((__m512i)value, (__m512i)(WORD_BITS - places));
    return (word)SIZED(srlv_epi)((__m512i)value, (__m512i)places);
}

INLINE bool may_hold(word condition)
{
    return _mm512_movepi8_mask((__m512i)condition);
}

INLINE word widen(const uint8_t *from, unsigned bytes)
{
    const void *p = from;
#if CHANNEL_BITS == 16
    (void)bytes;
    return (word)_mm512_cvtepu8_epi16(_mm256_loadu_si256(p));
#elif CHANNEL_BITS == 32
    return (word)(bytes == 1 ? _mm512_cvtepu8_epi32(_mm_loadu_si128(p))
                             : _mm512_cvtepu16_epi32(_mm256_loadu_si256(p)));
#else
    return (word)(bytes == 1   ? _mm512_cvtepu8_epi64(_mm_loadu_si64(p))
                  : bytes == 2 ? _mm512_cvtepu16_epi64(_mm_loadu_si128(p))
                               : _mm512_cvtepu32_epi64(_mm256_loadu_si256(p)));
#endif
}

INLINE void narrow(uint8_t *to, unsigned bytes, word value)
{
    void *p = to;
#if CHANNEL_BITS == 16
    (void)bytes;
    _mm256_storeu_si256(p, _mm512_cvtepi16_epi8((__m512i)value));
#elif CHANNEL_BITS == 32
    if (bytes == 1)
        _mm_storeu_si128(p, _mm512_cvtepi32_epi8((__m512i)value));
    else
        _mm256_storeu_si256(p, _mm512_cvtepi32_epi16((__m512i)value));
#else
    if (bytes == 1)
        _mm_storeu_si64(p, _mm512_cvtepi64_epi8((__m512i)value));
    else if (bytes == 2)
        _mm_storeu_si128(p, _mm512_cvtepi64_epi16((__m512i)value));
    else
        _mm256_storeu_si256(p, _mm512_cvtepi64_epi32((__m512i)value));
#endif
}

INLINE void load_halves(const uint8_t *from, word *low, word *high)
{
    const __m512i even =
        _mm512_set_epi16(62, 60, 58, 56, 54, 52, 50, 48, 46, 44, 42, 40, 38, 36, 34, 32, 30, 28, 26,
                         24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
    __m512i a = _mm512_loadu_si512(from), b = _mm512_loadu_si512(from + VECTOR_BYTES);
    *low = (word)_mm512_permutex2var_epi16(a, even, b);
    *high = (word)_mm512_permutex2var_epi16(a, even | _mm512_set1_epi16(1), b);
}

INLINE void store_halves(void *to, word low, word high)
{
    // Unpacking works within 128-bit quarters, which are then put in order.
    __m512i a = SIZED(unpacklo_epi)((__m512i)low, (__m512i)high);
    __m512i b = SIZED(unpackhi_epi)((__m512i)low, (__m512i)high);
    const __m512i first = _mm512_set_epi64(11, 10, 3, 2, 9, 8, 1, 0);
    const __m512i second = first | _mm512_set1_epi64(4);
    _mm512_storeu_si512(to, _mm512_permutex2var_epi64(a, first, b));
    _mm512_storeu_si512((uint8_t *)to + VECTOR_BYTES, _mm512_permutex2var_epi64(a, second, b));
}
