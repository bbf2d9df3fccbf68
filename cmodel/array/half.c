// f32 to f16 and back under the default options, by x86's own instructions.
#include "simd.h"

#if VECTOR_BYTES == 64
typedef __m256i_u halves;
#define ON_WORDS(name) _mm512_##name
#define ON_HALVES(name) _mm256_##name
typedef __m512 floats;
typedef __m512i integers;
#else
typedef __m128i_u halves;
#define ON_WORDS(name) _mm256_##name
#define ON_HALVES(name) _mm_##name
typedef __m256 floats;
typedef __m256i integers;
#endif

// The instructions make a NaN quiet and keep its payload, which the default rule drops. No other
// code is as large as a quiet NaN's, so a signed minimum clears the payload of a positive one, and
// an unsigned minimum that of a negative one.
INLINE halves to_f16(word x)
{
    halves y = ON_WORDS(cvtps_ph)((floats)x, _MM_FROUND_TO_NEAREST_INT);
    y = ON_HALVES(min_epi16)(y, ON_HALVES(set1_epi16)(0x7E00));
    return ON_HALVES(min_epu16)(y, ON_HALVES(set1_epi16)((short)0xFE00));
}

INLINE word to_f32(halves x)
{
    integers y = (integers)ON_WORDS(cvtph_ps)(x);
    return minimum((word)ON_WORDS(min_epi32)(y, (integers)constant(0x7FC00000)),
                   constant(0xFFC00000));
}

void FOR_THIS_ISA(cvt_half)(element_run run)
{
    // The caller's state could trap, and must not gain our flags.
    const unsigned callers_state = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK);
    __asm__ volatile("" ::: "memory");
    if (run.in_bytes == 4) {
#pragma GCC unroll 4
        for (size_t at = 0; at < run.count; at += CHANNELS)
            ((halves *)run.out)[at / CHANNELS] = to_f16(load(run.in, 4, at));
    } else {
#pragma GCC unroll 4
        for (size_t at = 0; at < run.count; at += CHANNELS)
            store(run.out, 4, at, to_f32(((const halves *)run.in)[at / CHANNELS]));
    }
    __asm__ volatile("" ::: "memory");
    _mm_setcsr(callers_state);
}
