// CDNA4's conversions, a row each. A mnemonic names the destination before the source.
// The order numbers the ops in vector files and in the RTL; v_prng_b32 comes after these.
#pragma once

// After the model function and the count of elements come the widths of the fields, 0 for one that
// the op lacks. `abs` and `neg` have a bit for each of the first `signs` elements.
// clang-format off
//      mnemonic                          model       n  from  to    src0 src1 seed scale old sel signs ovfl dst
#define CDNA4_CONVERSIONS(ROW) \
    ROW(v_cvt_pk_fp8_f32,                 narrow,     2, f32,  e4m3,   32,  32,   0,    0, 32,  1,    2,   1,   32) \
    ROW(v_cvt_pk_bf8_f32,                 narrow,     2, f32,  e5m2,   32,  32,   0,    0, 32,  1,    2,   1,   32) \
    ROW(v_cvt_pk_f16_f32,                 narrow,     2, f32,  f16,    32,  32,   0,    0,  0,  0,    2,   1,   32) \
    ROW(v_cvt_pk_bf16_f32,                narrow,     2, f32,  bf16,   32,  32,   0,    0,  0,  0,    2,   1,   32) \
    ROW(v_cvt_scalef32_pk_fp8_f32,        narrow,     2, f32,  e4m3,   32,  32,   0,   32, 32,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_bf8_f32,        narrow,     2, f32,  e5m2,   32,  32,   0,   32, 32,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_fp4_f32,        narrow,     2, f32,  e2m1,   32,  32,   0,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_fp8_f16,        narrow,     2, f16,  e4m3,   32,   0,   0,   32, 32,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_fp8_bf16,       narrow,     2, bf16, e4m3,   32,   0,   0,   32, 32,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_bf8_f16,        narrow,     2, f16,  e5m2,   32,   0,   0,   32, 32,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_bf8_bf16,       narrow,     2, bf16, e5m2,   32,   0,   0,   32, 32,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_fp4_f16,        narrow,     2, f16,  e2m1,   32,   0,   0,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_fp4_bf16,       narrow,     2, bf16, e2m1,   32,   0,   0,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_2xpk16_fp6_f32,    narrow,    32, f32,  e2m3,  512, 512,   0,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_2xpk16_bf6_f32,    narrow,    32, f32,  e3m2,  512, 512,   0,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_pk32_fp6_f16,      narrow,    32, f16,  e2m3,  512,   0,   0,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_pk32_fp6_bf16,     narrow,    32, bf16, e2m3,  512,   0,   0,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_pk32_bf6_f16,      narrow,    32, f16,  e3m2,  512,   0,   0,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_pk32_bf6_bf16,     narrow,    32, bf16, e3m2,  512,   0,   0,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_sr_fp8_f32,                 narrow_sr,  1, f32,  e4m3,   32,   0,  32,    0, 32,  2,    1,   1,   32) \
    ROW(v_cvt_sr_bf8_f32,                 narrow_sr,  1, f32,  e5m2,   32,   0,  32,    0, 32,  2,    1,   1,   32) \
    ROW(v_cvt_sr_f16_f32,                 narrow_sr,  1, f32,  f16,    32,   0,  32,    0, 32,  1,    1,   1,   32) \
    ROW(v_cvt_sr_bf16_f32,                narrow_sr,  1, f32,  bf16,   32,   0,  32,    0, 32,  1,    1,   1,   32) \
    ROW(v_cvt_scalef32_sr_fp8_f32,        narrow_sr,  1, f32,  e4m3,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_fp8_f16,        narrow_sr,  1, f16,  e4m3,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_fp8_bf16,       narrow_sr,  1, bf16, e4m3,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_bf8_f32,        narrow_sr,  1, f32,  e5m2,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_bf8_f16,        narrow_sr,  1, f16,  e5m2,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_bf8_bf16,       narrow_sr,  1, bf16, e5m2,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_pk_fp4_f32,     narrow_sr,  2, f32,  e2m1,   64,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_pk_fp4_f16,     narrow_sr,  2, f16,  e2m1,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_pk_fp4_bf16,    narrow_sr,  2, bf16, e2m1,   32,   0,  32,   32, 32,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_sr_pk32_fp6_f32,   narrow_sr, 32, f32,  e2m3, 1024,   0,  32,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_sr_pk32_fp6_f16,   narrow_sr, 32, f16,  e2m3,  512,   0,  32,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_sr_pk32_fp6_bf16,  narrow_sr, 32, bf16, e2m3,  512,   0,  32,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_sr_pk32_bf6_f32,   narrow_sr, 32, f32,  e3m2, 1024,   0,  32,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_sr_pk32_bf6_f16,   narrow_sr, 32, f16,  e3m2,  512,   0,  32,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_scalef32_sr_pk32_bf6_bf16,  narrow_sr, 32, bf16, e3m2,  512,   0,  32,   32,  0,  0,    0,   0,  192) \
    ROW(v_cvt_f32_fp8,                    widen,      1, e4m3, f32,    32,   0,   0,    0,  0,  2,    0,   0,   32) \
    ROW(v_cvt_f32_bf8,                    widen,      1, e5m2, f32,    32,   0,   0,    0,  0,  2,    0,   0,   32) \
    ROW(v_cvt_pk_f32_fp8,                 widen,      2, e4m3, f32,    32,   0,   0,    0,  0,  1,    0,   0,   64) \
    ROW(v_cvt_pk_f32_bf8,                 widen,      2, e5m2, f32,    32,   0,   0,    0,  0,  1,    0,   0,   64) \
    ROW(v_cvt_f32_bf16,                   widen,      1, bf16, f32,    32,   0,   0,    0,  0,  1,    1,   0,   32) \
    ROW(v_cvt_scalef32_f32_fp8,           widen,      1, e4m3, f32,    32,   0,   0,   32,  0,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_f32_bf8,           widen,      1, e5m2, f32,    32,   0,   0,   32,  0,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_f16_fp8,           widen,      1, e4m3, f16,    32,   0,   0,   32, 32,  3,    0,   1,   32) \
    ROW(v_cvt_scalef32_f16_bf8,           widen,      1, e5m2, f16,    32,   0,   0,   32, 32,  3,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_f32_fp8,        widen,      2, e4m3, f32,    32,   0,   0,   32,  0,  1,    0,   1,   64) \
    ROW(v_cvt_scalef32_pk_f32_bf8,        widen,      2, e5m2, f32,    32,   0,   0,   32,  0,  1,    0,   1,   64) \
    ROW(v_cvt_scalef32_pk_f32_fp4,        widen,      2, e2m1, f32,    32,   0,   0,   32,  0,  2,    0,   1,   64) \
    ROW(v_cvt_scalef32_pk_f16_fp8,        widen,      2, e4m3, f16,    32,   0,   0,   32,  0,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_f16_bf8,        widen,      2, e5m2, f16,    32,   0,   0,   32,  0,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_f16_fp4,        widen,      2, e2m1, f16,    32,   0,   0,   32,  0,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_bf16_fp8,       widen,      2, e4m3, bf16,   32,   0,   0,   32,  0,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_bf16_bf8,       widen,      2, e5m2, bf16,   32,   0,   0,   32,  0,  1,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk_bf16_fp4,       widen,      2, e2m1, bf16,   32,   0,   0,   32,  0,  2,    0,   1,   32) \
    ROW(v_cvt_scalef32_pk32_f32_fp6,      widen,     32, e2m3, f32,   192,   0,   0,   32,  0,  0,    0,   1, 1024) \
    ROW(v_cvt_scalef32_pk32_f32_bf6,      widen,     32, e3m2, f32,   192,   0,   0,   32,  0,  0,    0,   1, 1024) \
    ROW(v_cvt_scalef32_pk32_f16_fp6,      widen,     32, e2m3, f16,   192,   0,   0,   32,  0,  0,    0,   1,  512) \
    ROW(v_cvt_scalef32_pk32_f16_bf6,      widen,     32, e3m2, f16,   192,   0,   0,   32,  0,  0,    0,   1,  512) \
    ROW(v_cvt_scalef32_pk32_bf16_fp6,     widen,     32, e2m3, bf16,  192,   0,   0,   32,  0,  0,    0,   1,  512) \
    ROW(v_cvt_scalef32_pk32_bf16_bf6,     widen,     32, e3m2, bf16,  192,   0,   0,   32,  0,  0,    0,   1,  512)
// clang-format on
