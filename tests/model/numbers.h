// What codes mean, worked out from the numbers in a format's description. Nothing here uses the
// library's logic, and formats_test.c pins the descriptions. Codes have their padding.
#pragma once

#include "testing.h"

#include <math.h>

static inline cvt_format_row row_of(cvt_format f)
{
    static cvt_format_row last[2]; // a conversion asks about two formats, very often
    if (last[0].format != f && last[1].format != f) {
        last[1] = last[0];
        assert_ok(cvt_format_describe(f, &last[0]));
    }
    return last[last[0].format != f];
}

static inline unsigned mantissa_bits(cvt_format f)
{
    return row_of(f).mantissa_bits;
}

static inline bool has_specials(cvt_format f, cvt_specials specials)
{
    return row_of(f).specials == specials;
}

static inline bool is_integer(cvt_format f)
{
    return has_specials(f, CVT_SPECIALS_INTEGER);
}

static inline bool has_subnormals(cvt_format f)
{
    return row_of(f).low == CVT_LOW_SUBNORMALS;
}

static inline bool has_one_nan(cvt_format f)
{
    return has_specials(f, CVT_SPECIALS_FNUZ) || has_specials(f, CVT_SPECIALS_INUZ);
}

// The bits under the sign.
static inline unsigned unsigned_bits(cvt_format f)
{
    const cvt_format_row r = row_of(f);
    return r.exponent_bits + r.mantissa_bits + r.pad - (is_integer(f) && !r.is_unsigned);
}

static inline unsigned code_bits(cvt_format f)
{
    return unsigned_bits(f) + !row_of(f).is_unsigned;
}

static inline unsigned code_bytes(cvt_format f)
{
    return 1U << g_bit_storage((MAX(code_bits(f), 8) - 1) / 4) >> 1;
}

static inline uint64_t sign_code(cvt_format f, bool negative)
{
    return negative ? ones(code_bits(f)) - ones(unsigned_bits(f)) : 0;
}

static inline bool is_negative(cvt_format f, uint64_t x)
{
    return x & sign_code(f, true);
}

static inline uint64_t top_field(cvt_format f)
{
    return ones(row_of(f).exponent_bits);
}

static inline uint64_t field_of(cvt_format f, uint64_t x)
{
    return x >> row_of(f).pad >> mantissa_bits(f) & top_field(f);
}

static inline uint64_t mantissa_of(cvt_format f, uint64_t x)
{
    return x >> row_of(f).pad & ones(mantissa_bits(f));
}

static inline uint64_t code_from(cvt_format f, uint64_t field, uint64_t mantissa)
{
    return (field << mantissa_bits(f) | mantissa) << row_of(f).pad;
}

// That of the lowest binade that is not subnormal.
static inline int least_exponent(cvt_format f)
{
    return is_integer(f) ? 0 : has_subnormals(f) - row_of(f).bias;
}

static inline cvt_class class_of(cvt_format f, uint64_t x)
{
    if (is_integer(f))
        return x & ones(code_bits(f)) ? CVT_NORMAL : CVT_ZERO;
    uint64_t field = field_of(f, x), mantissa = mantissa_of(f, x);
    uint64_t from_the_top =
        (top_field(f) - field + 1) * (ones(mantissa_bits(f)) + 1) - 1 - mantissa;
    bool is_unsigned = row_of(f).is_unsigned;
    if (from_the_top == 0 && (has_specials(f, CVT_SPECIALS_FN) || (has_one_nan(f) && is_unsigned)))
        return CVT_QUIET_NAN;
    if (has_one_nan(f) && is_negative(f, x) && !field && !mantissa)
        return CVT_QUIET_NAN;
    if (has_specials(f, CVT_SPECIALS_INUZ) && from_the_top == is_unsigned)
        return CVT_INFINITE;
    if (has_specials(f, CVT_SPECIALS_IEEE) && field == top_field(f)) {
        if (!mantissa)
            return CVT_INFINITE;
        return mantissa > ones(mantissa_bits(f)) / 2 ? CVT_QUIET_NAN : CVT_SIGNALLING_NAN;
    }
    if (field || row_of(f).low == CVT_LOW_NOZERO)
        return CVT_NORMAL;
    return !mantissa ? CVT_ZERO : has_subnormals(f) ? CVT_SUBNORMAL : CVT_NORMAL;
}

static inline bool is_nan(cvt_format f, uint64_t x)
{
    cvt_class kind = class_of(f, x);
    return kind == CVT_QUIET_NAN || kind == CVT_SIGNALLING_NAN;
}

// A finite code's magnitude is significand * 2^exponent.
static inline uint64_t significand_of(cvt_format f, uint64_t x, int *exponent)
{
    *exponent = 0;
    if (is_integer(f))
        return (is_negative(f, x) ? -x : x) & ones(code_bits(f));
    bool is_normal = class_of(f, x) == CVT_NORMAL;
    *exponent = is_normal ? (int)field_of(f, x) - row_of(f).bias : least_exponent(f);
    *exponent -= (int)mantissa_bits(f);
    return (uint64_t)is_normal << mantissa_bits(f) | mantissa_of(f, x);
}

// A double holds every value of the listed formats.
static inline double value_of(cvt_format f, uint64_t x)
{
    int exponent;
    double significand = (double)significand_of(f, x, &exponent);
    double magnitude = class_of(f, x) == CVT_INFINITE ? INFINITY
                       : is_nan(f, x)                 ? NAN
                                                      : ldexp(significand, exponent);
    return is_negative(f, x) ? -magnitude : magnitude;
}

// The format must hold the value exactly.
static inline uint64_t code_of(cvt_format f, double value)
{
    int exponent = value == 0 ? INT_MIN : ilogb(value), m = (int)mantissa_bits(f);
    uint64_t sign = sign_code(f, signbit(value));
    if (exponent < least_exponent(f))
        return sign | code_from(f, 0, (uint64_t)ldexp(fabs(value), m - least_exponent(f)));
    return sign | code_from(f, exponent + row_of(f).bias,
                            (uint64_t)ldexp(ldexp(fabs(value), -exponent) - 1, m));
}

// From one code to the next.
static inline uint64_t code_step(cvt_format f)
{
    return UINT64_C(1) << row_of(f).pad;
}

static inline uint64_t largest_finite(cvt_format f)
{
    if (has_specials(f, CVT_SPECIALS_IEEE))
        return code_from(f, top_field(f) - 1, ones(mantissa_bits(f)));
    uint64_t code = ones(unsigned_bits(f)) & -code_step(f);
    while (class_of(f, code) >= CVT_INFINITE)
        code -= code_step(f);
    return code;
}

static inline int greatest_exponent(cvt_format f)
{
    return is_integer(f) ? (int)unsigned_bits(f) - 1
                         : (int)field_of(f, largest_finite(f)) - row_of(f).bias;
}
