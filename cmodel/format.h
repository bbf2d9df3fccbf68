// The format table and the codes that follow from a row. Inline, so that constant formats fold.
#pragma once

#include "cvt.h"

#define INLINE static inline __attribute__((always_inline, unused))

#define FORMAT_ROW(id, name, exponent_bits, mantissa_bits, bias, specials, aliases)                \
    {name, aliases, exponent_bits, mantissa_bits, bias, CVT_SPECIALS_##specials},
static const cvt_format_row format_rows[] = {CVT_FORMATS(FORMAT_ROW)};

INLINE bool is_format(cvt_format format)
{
    return (unsigned)format < CVT_FORMAT_COUNT;
}

INLINE uint64_t low_bits(unsigned count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

INLINE bool has_inf(const cvt_format_row *f)
{
    return f->specials == CVT_SPECIALS_IEEE;
}

INLINE bool is_scale(const cvt_format_row *f)
{
    return f->specials == CVT_SPECIALS_SCALE;
}

INLINE bool is_fnuz(const cvt_format_row *f)
{
    return f->specials == CVT_SPECIALS_FNUZ;
}

INLINE unsigned format_bits(const cvt_format_row *f)
{
    return f->exponent_bits + f->mantissa_bits + !is_scale(f);
}

INLINE unsigned format_bytes(const cvt_format_row *f)
{
    unsigned bits = format_bits(f);
    return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
}

INLINE uint64_t magnitude_mask(const cvt_format_row *f)
{
    return low_bits(f->exponent_bits + f->mantissa_bits);
}

INLINE uint64_t sign_bit(const cvt_format_row *f)
{
    return is_scale(f) ? 0 : magnitude_mask(f) + 1;
}

INLINE uint64_t largest_code(const cvt_format_row *f)
{
    bool all_finite = is_fnuz(f) || f->specials == CVT_SPECIALS_NONE;
    return magnitude_mask(f) - (has_inf(f) ? UINT64_C(1) << f->mantissa_bits : !all_finite);
}

// Inf, else NaN, else the largest value. Where there is an Inf or a NaN, it is the next code.
INLINE uint64_t beyond_largest(const cvt_format_row *f)
{
    return largest_code(f) + (f->specials != CVT_SPECIALS_NONE);
}

// 0 where the format has no NaN.
INLINE uint64_t quiet_nan_code(const cvt_format_row *f)
{
    uint64_t quiet_bit = has_inf(f) ? (UINT64_C(1) << f->mantissa_bits) >> 1 : 0;
    return f->specials == CVT_SPECIALS_NONE ? 0 : beyond_largest(f) | quiet_bit;
}

// Magnitudes above this one are NaN.
INLINE uint64_t last_non_nan(const cvt_format_row *f)
{
    return largest_code(f) + has_inf(f);
}

INLINE bool is_nan_code(const cvt_format_row *f, uint64_t code)
{
    return is_fnuz(f) ? code == sign_bit(f) : (code & magnitude_mask(f)) > last_non_nan(f);
}
