// What codes mean, worked out in host doubles from the four numbers in a format's row. A double
// holds every value of every format. Nothing here uses the library's logic, and formats_test.c
// pins the rows.
#pragma once

#include "testing.h"

#include <math.h>

static inline unsigned mantissa_bits(cvt_format f)
{
    return cvt_format_info(f)->mantissa_bits;
}

static inline bool has_specials(cvt_format f, cvt_specials specials)
{
    return cvt_format_info(f)->specials == specials;
}

static inline unsigned unsigned_bits(cvt_format f)
{
    return cvt_format_info(f)->exponent_bits + mantissa_bits(f);
}

static inline unsigned code_bits(cvt_format f)
{
    return unsigned_bits(f) + !has_specials(f, CVT_SPECIALS_SCALE);
}

static inline unsigned code_bytes(cvt_format f)
{
    return (code_bits(f) + 7) / 8;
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
    return ones(cvt_format_info(f)->exponent_bits);
}

static inline int least_exponent(cvt_format f)
{
    return (has_specials(f, CVT_SPECIALS_SCALE) ? 0 : 1) - cvt_format_info(f)->bias;
}

static inline cvt_class class_of(cvt_format f, uint64_t x)
{
    uint64_t field = x >> mantissa_bits(f) & top_field(f), mantissa = x & ones(mantissa_bits(f));
    bool all_ones = field == top_field(f) && mantissa == ones(mantissa_bits(f));
    if (has_specials(f, CVT_SPECIALS_SCALE))
        return all_ones ? CVT_QUIET_NAN : CVT_NORMAL;
    if (has_specials(f, CVT_SPECIALS_FN) && all_ones)
        return CVT_QUIET_NAN;
    if (has_specials(f, CVT_SPECIALS_FNUZ) && is_negative(f, x) && !field && !mantissa)
        return CVT_QUIET_NAN;
    if (has_specials(f, CVT_SPECIALS_IEEE) && field == top_field(f)) {
        if (!mantissa)
            return CVT_INFINITE;
        return mantissa > ones(mantissa_bits(f)) / 2 ? CVT_QUIET_NAN : CVT_SIGNALLING_NAN;
    }
    return field ? CVT_NORMAL : mantissa ? CVT_SUBNORMAL : CVT_ZERO;
}

static inline bool is_nan(cvt_format f, uint64_t x)
{
    cvt_class kind = class_of(f, x);
    return kind == CVT_QUIET_NAN || kind == CVT_SIGNALLING_NAN;
}

static inline double value_of(cvt_format f, uint64_t x)
{
    cvt_class kind = class_of(f, x);
    int field = (int)(x >> mantissa_bits(f) & top_field(f));
    double fraction = ldexp((double)(x & ones(mantissa_bits(f))), -(int)mantissa_bits(f));
    double magnitude = kind == CVT_NORMAL ? ldexp(1 + fraction, field - cvt_format_info(f)->bias)
                       : kind == CVT_INFINITE ? INFINITY
                       : is_nan(f, x)         ? NAN
                                              : ldexp(fraction, least_exponent(f));
    return is_negative(f, x) ? -magnitude : magnitude;
}

// The format must hold the value exactly.
static inline uint64_t code_of(cvt_format f, double value)
{
    int exponent = value == 0 ? INT_MIN : ilogb(value), m = (int)mantissa_bits(f);
    uint64_t sign = sign_code(f, signbit(value));
    if (exponent < least_exponent(f))
        return sign | (uint64_t)ldexp(fabs(value), m - least_exponent(f));
    uint64_t field = exponent + cvt_format_info(f)->bias;
    return sign | field << m | (uint64_t)ldexp(ldexp(fabs(value), -exponent) - 1, m);
}

static inline uint64_t largest_finite(cvt_format f)
{
    uint64_t code = ones(unsigned_bits(f));
    if (has_specials(f, CVT_SPECIALS_IEEE))
        return code ^ UINT64_C(1) << mantissa_bits(f);
    return is_nan(f, code) ? code - 1 : code;
}

static inline int greatest_exponent(cvt_format f)
{
    return ilogb(value_of(f, largest_finite(f)));
}
