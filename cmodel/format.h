// A format's description, and the codes that follow from it. Inline, so that constant formats fold.
// The codes here have no padding.
#pragma once

#include "cvt.h"

#define INLINE static inline __attribute__((always_inline, unused))

enum { MOST_EXPONENT_BITS = 16, MOST_PAD = 31, BIAS_REACH = 2048 };

// Of hif8. tapered.h explains ranks.
enum { TAPERED_MANTISSA = 3, TAPERED_BIAS = 23, TAPERED_MAX_EXPONENT = 15 };
enum { TAPERED_LARGEST = 0x6E, TAPERED_LARGEST_RANK = 126 };

// The reverse of CVT_FLOAT and CVT_INTEGER.
INLINE cvt_format_row row_of(cvt_format format)
{
    unsigned kind = format >> 1 & 0xF, exponent_bits = (format >> 23 & 0xF) + 1;
    int bias = (int)(format >> 5 & 0xFFF) - BIAS_REACH + (1 << (exponent_bits - 1));
    kind = format == CVT_HIF8 ? 3 * CVT_SPECIALS_INUZ : kind;
    unsigned specials = kind * 11 >> 5; // a third; the formal model has no divider
    bool integer = specials == CVT_SPECIALS_INTEGER;
    return (cvt_format_row){.exponent_bits = integer ? 0 : exponent_bits,
                            .mantissa_bits = (format >> 17 & 0x3F) + integer,
                            .bias = integer ? 0 : bias,
                            .specials = specials,
                            .low = kind - 3 * specials,
                            .is_unsigned = format & 1,
                            .pad = format >> 27,
                            .format = format};
}

INLINE uint64_t low_bits(unsigned count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

INLINE bool is_integer(const cvt_format_row *f)
{
    return f->specials == CVT_SPECIALS_INTEGER;
}

INLINE bool is_tapered(const cvt_format_row *f)
{
    return f->format == CVT_HIF8;
}

// Only such a format has NaNs that signal or carry a payload.
INLINE bool is_ieee(const cvt_format_row *f)
{
    return f->specials == CVT_SPECIALS_IEEE;
}

INLINE bool has_inf(const cvt_format_row *f)
{
    return is_ieee(f) || f->specials == CVT_SPECIALS_INUZ;
}

INLINE bool has_nan(const cvt_format_row *f)
{
    return f->specials != CVT_SPECIALS_NONE && !is_integer(f);
}

INLINE bool nan_is_negative_zero(const cvt_format_row *f)
{
    return !f->is_unsigned &&
           (f->specials == CVT_SPECIALS_FNUZ || f->specials == CVT_SPECIALS_INUZ);
}

INLINE unsigned magnitude_bits(const cvt_format_row *f)
{
    return f->exponent_bits + f->mantissa_bits;
}

// With the padding.
INLINE unsigned format_bits(const cvt_format_row *f)
{
    return magnitude_bits(f) + (!f->is_unsigned && !is_integer(f)) + f->pad;
}

INLINE unsigned format_bytes(const cvt_format_row *f)
{
    unsigned bits = format_bits(f);
    return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
}

INLINE unsigned slot_bits(const cvt_format_row *f)
{
    return format_bits(f) <= 4 ? 4 : 8 * format_bytes(f);
}

INLINE uint64_t magnitude_mask(const cvt_format_row *f)
{
    return low_bits(magnitude_bits(f));
}

INLINE uint64_t sign_bit(const cvt_format_row *f)
{
    return f->is_unsigned ? 0 : (magnitude_mask(f) >> is_integer(f)) + 1;
}

// How many of the highest magnitudes are not numbers.
INLINE uint64_t special_magnitudes(const cvt_format_row *f)
{
    if (is_ieee(f))
        return low_bits(f->mantissa_bits) + 1;
    return (uint64_t)has_inf(f) + (has_nan(f) && !nan_is_negative_zero(f));
}

INLINE uint64_t largest_code(const cvt_format_row *f)
{
    return is_tapered(f) ? TAPERED_LARGEST
                         : (magnitude_mask(f) & ~sign_bit(f)) - special_magnitudes(f);
}

// Its place among the magnitudes in order of value. Only in hif8 is that not the code.
INLINE uint64_t largest_rank(const cvt_format_row *f)
{
    return is_tapered(f) ? TAPERED_LARGEST_RANK : largest_code(f);
}

// Of hif8, the rank.
INLINE uint64_t least_normal_code(const cvt_format_row *f)
{
    return f->low == CVT_LOW_SUBNORMALS && !is_integer(f) ? low_bits(f->mantissa_bits) + 1
                                                          : f->low != CVT_LOW_NOZERO;
}

// Inf, else NaN, else the largest value. Where there is an Inf or a NaN, it is the next code.
INLINE uint64_t beyond_largest(const cvt_format_row *f)
{
    return largest_code(f) + has_nan(f);
}

// Ranks above this one are NaN.
INLINE uint64_t last_non_nan(const cvt_format_row *f)
{
    return largest_rank(f) + has_inf(f);
}

// 0 where the format has no NaN.
INLINE uint64_t quiet_nan_code(const cvt_format_row *f)
{
    uint64_t past_the_numbers = is_ieee(f) ? special_magnitudes(f) / 2 : 1;
    return has_nan(f) ? last_non_nan(f) + past_the_numbers : 0;
}

INLINE bool is_nan_code(const cvt_format_row *f, uint64_t code)
{
    return nan_is_negative_zero(f) ? code == sign_bit(f)
                                   : has_nan(f) && (code & magnitude_mask(f)) > last_non_nan(f);
}

// Whether a description, perhaps from a name, is that of a format; and if not, why.
INLINE cvt_status check_row(const cvt_format_row *f)
{
    if (is_integer(f))
        return f->mantissa_bits >= 2 && f->mantissa_bits <= 64 ? CVT_OK : CVT_BAD_INTEGER_BITS;
    if (f->exponent_bits < 1 || f->exponent_bits > MOST_EXPONENT_BITS)
        return CVT_BAD_EXPONENT_BITS;
    if (magnitude_bits(f) + f->pad > 63)
        return CVT_FORMAT_TOO_WIDE;
    if (f->pad > MOST_PAD)
        return CVT_BAD_PADDING;
    int distance = f->bias - (1 << (f->exponent_bits - 1));
    if (distance < -BIAS_REACH || distance >= BIAS_REACH)
        return CVT_BAD_BIAS;
    if (is_ieee(f) && f->mantissa_bits == 0)
        return CVT_IEEE_NEEDS_MANTISSA;
    if (nan_is_negative_zero(f) && f->low == CVT_LOW_NOZERO)
        return CVT_NAN_NEEDS_ZERO;
    return least_normal_code(f) + special_magnitudes(f) > magnitude_mask(f) ? CVT_NO_NORMALS
                                                                            : CVT_OK;
}

INLINE bool is_format(cvt_format format)
{
    cvt_format_row f = row_of(format);
    return check_row(&f) == CVT_OK &&
           (!is_integer(&f) || format == CVT_INTEGER(f.is_unsigned, f.mantissa_bits));
}
