// The operators of HIP's bfloat16 and rocBLAS's FP8 types: widen to float, operate, narrow.
#include <cvt.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *profile;
    cvt_format format;
} type;

static const type hip_bfloat16 = {"hip-bf16", CVT_BF16}, rocblas_f8 = {"rocblas", CVT_E4M3FNUZ};

typedef union {
    float value;
    uint32_t bits;
} f32;

static unsigned cast(const char *profile, cvt_format src, unsigned x, cvt_format dst)
{
    cvt_policy policy;
    cvt_result result;
    cvt_status status = cvt_profile(profile, src, dst, &policy);
    if (status == CVT_OK)
        status = cvt_convert(src, x, dst, 0, &policy, &result);
    if (status != CVT_OK) {
        fprintf(stderr, "%s\n", cvt_status_text(status));
        exit(EXIT_FAILURE);
    }
    return (unsigned)result.y;
}

static float widen(type t, unsigned code)
{
    return (f32){.bits = cast(t.profile, t.format, code, CVT_F32)}.value;
}

static unsigned narrow(type t, float value)
{
    return cast(t.profile, CVT_F32, (f32){value}.bits, t.format);
}

static void show(const char *expression, type t, float exact)
{
    unsigned code = narrow(t, exact);
    printf("%s = %g (%X)\n", expression, widen(t, code), code);
}

int main(void)
{
    // HIP narrows the result of every bfloat16 operator, and compares as float does.
    type t = hip_bfloat16;
    const unsigned one = 0x3F80, three = 0x4040, big = 0x4380, nan = 0x7FC0, minus_zero = 0x8000;
    show("bf16: 256 + 1", t, widen(t, big) + widen(t, one));
    show("bf16: 256 - 3", t, widen(t, big) - widen(t, three));
    show("bf16: 256 * 3", t, widen(t, big) * widen(t, three));
    show("bf16: 1 / 3", t, widen(t, one) / widen(t, three));
    printf("bf16: 1 < 3 is %d\n", widen(t, one) < widen(t, three));
    printf("bf16: -0 == 0 is %d\n", widen(t, minus_zero) == widen(t, 0));
    printf("bf16: NaN == NaN is %d\n", widen(t, nan) == widen(t, narrow(t, widen(t, nan))));

    // rocBLAS narrows, saturating, only a sum or a difference. Its equality compares the bits.
    t = rocblas_f8;
    const unsigned a = narrow(t, 224), b = narrow(t, 36), f8_nan = 0x80;
    show("f8: 224 + 36", t, widen(t, a) + widen(t, b));
    show("f8: 224 - 36", t, widen(t, a) - widen(t, b));
    printf("f8: 224 * 36 = %g (a float)\n", widen(t, a) * widen(t, b));
    printf("f8: NaN == NaN is %d\n", f8_nan == narrow(t, widen(t, f8_nan)));
    return 0;
}
