// f32 to f16 and back under the default options, by x86's own instructions.
#include "simd.h"

// They keep a NaN's payload, which the default rule does not.
INLINE word without_payload(word f32)
{
    const uint64_t magnitude = 0x7FFFFFFF, infinity = 0x7F800000, payload = 0x003FFFFF;
    word is_nan = signed_below(constant(infinity), f32 & constant(magnitude));
    return pick(is_nan, (f32 | constant(payload + 1)) & constant(~payload), f32);
}

#if VECTOR_BYTES == 64
typedef __m256i_u halves;
#define NARROW(x) _mm512_cvtps_ph((__m512)(x), _MM_FROUND_TO_NEAREST_INT)
#define WIDEN(x) (word) _mm512_cvtph_ps(x)
#else
typedef __m128i_u halves;
#define NARROW(x) _mm256_cvtps_ph((__m256)(x), _MM_FROUND_TO_NEAREST_INT)
#define WIDEN(x) (word) _mm256_cvtph_ps(x)
#endif

void FOR_THIS_ISA(cvt_half)(element_run run)
{
    // The caller's state could trap, and must not gain our flags.
    const unsigned callers_state = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK);
    __asm__ volatile("" ::: "memory");
    if (run.in_bytes == 4) {
#pragma GCC unroll 4
        for (size_t at = 0; at < run.count; at += CHANNELS)
            ((halves *)run.out)[at / CHANNELS] = NARROW(without_payload(load(run.in, 4, at)));
    } else {
#pragma GCC unroll 4
        for (size_t at = 0; at < run.count; at += CHANNELS)
            store(run.out, 4, at, without_payload(WIDEN(((const halves *)run.in)[at / CHANNELS])));
    }
    __asm__ volatile("" ::: "memory");
    _mm_setcsr(callers_state);
}
