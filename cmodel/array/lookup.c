// Byte-sized codes to any format, through a table that the rounding core has filled.
#include "simd.h"

// Gather instructions are no faster than this on most processors, and on some far slower.
INLINE void look_up_each(const uint8_t *table, element_run run, size_t bytes)
{
    const uint8_t *in = run.in;
    uint8_t *out = run.out;
#pragma GCC unroll 8
    for (size_t i = 0; i < run.count; i++) {
        uint64_t value = 0;
        __builtin_memcpy(&value, table + in[i] * bytes, bytes);
        __asm__("" : "+r"(value)); // stops the compiler from building vectors channel by channel
        __builtin_memcpy(out + i * bytes, &value, bytes);
    }
}

#if VECTOR_BYTES == 64
// The f32 of a byte-sized code usually has a zero low half. The 256 high halves fit in eight
// registers, where a permutation looks up 32 codes at once. Returns how many it converted.
static size_t look_up_high_halves(const uint8_t *table, element_run run)
{
    __m512i entries[8];
    word any_low = constant(0);
    for (size_t i = 0; i < 8; i++) {
        word low, high;
        load_halves(table + i * 2 * VECTOR_BYTES, &low, &high);
        entries[i] = (__m512i)high;
        any_low |= low;
    }
    size_t count = may_hold(below(constant(0), any_low)) ? 0 : run.count - run.count % CHANNELS;
    uint32_t *out = run.out;
    for (size_t at = 0; at < count; at += CHANNELS) {
        __m512i code = (__m512i)load(run.in, 1, at), quarter[4];
        for (size_t i = 0; i < 4; i++)
            quarter[i] = _mm512_permutex2var_epi16(entries[2 * i], code, entries[2 * i + 1]);
        __mmask32 bit6 = _mm512_test_epi16_mask(code, _mm512_set1_epi16(1 << 6));
        __mmask32 bit7 = _mm512_test_epi16_mask(code, _mm512_set1_epi16(1 << 7));
        __m512i high =
            _mm512_mask_blend_epi16(bit7, _mm512_mask_blend_epi16(bit6, quarter[0], quarter[1]),
                                    _mm512_mask_blend_epi16(bit6, quarter[2], quarter[3]));
        __m512i first = _mm512_cvtepu16_epi32(_mm512_castsi512_si256(high));
        __m512i second = _mm512_cvtepu16_epi32(_mm512_extracti64x4_epi64(high, 1));
        _mm512_storeu_si512(out + at, _mm512_slli_epi32(first, 16));
        _mm512_storeu_si512(out + at + CHANNELS / 2, _mm512_slli_epi32(second, 16));
    }
    return count;
}
#endif

void FOR_THIS_ISA(cvt_lookup)(const void *table, element_run run)
{
#if VECTOR_BYTES == 64
    size_t done = run.out_bytes == 4 ? look_up_high_halves(table, run) : 0;
    run.in = (const uint8_t *)run.in + done;
    run.out = (uint32_t *)run.out + done;
    run.count -= done;
#endif
#pragma GCC unroll 4
    for (size_t bytes = 1; bytes <= 8; bytes *= 2) {
        if (run.out_bytes == bytes)
            look_up_each(table, run, bytes);
    }
}
