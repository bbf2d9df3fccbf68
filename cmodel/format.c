// Questions about a format and its codes.
#include "names.h"

const cvt_format_row *cvt_format_info(cvt_format format)
{
    return is_format(format) ? &format_rows[format] : NULL;
}

cvt_status cvt_format_named(const char *name, cvt_format *format)
{
    for (cvt_format f = 0; f < CVT_FORMAT_COUNT; f++) {
        if (is_one_of(name, format_rows[f].name) || is_one_of(name, format_rows[f].aliases)) {
            *format = f;
            return CVT_OK;
        }
    }
    return CVT_BAD_FORMAT;
}

static uint64_t power_of_two_code(const cvt_format_row *f, int exponent)
{
    int field = exponent + f->bias;
    uint64_t hidden_bit = UINT64_C(1) << f->mantissa_bits;
    return field > 0 ? (uint64_t)field * hidden_bit : hidden_bit >> (1 - field);
}

cvt_status cvt_format_limits(cvt_format format, cvt_limits *limits)
{
    const cvt_format_row *f = cvt_format_info(format);
    if (!f)
        return CVT_BAD_FORMAT;
    int min_exponent = !is_scale(f) - f->bias;
    *limits = (cvt_limits){
        .bits = format_bits(f),
        .bytes = format_bytes(f),
        .digits = f->mantissa_bits + 1,
        .min_exponent = min_exponent,
        .max_exponent = (int)(largest_code(f) >> f->mantissa_bits) - f->bias,
        .has_negative_zero = !is_scale(f) && !is_fnuz(f),
        .sign = sign_bit(f),
        .largest = largest_code(f),
        .lowest = is_scale(f) ? 0 : sign_bit(f) | largest_code(f),
        .least_normal = power_of_two_code(f, min_exponent),
        .least_subnormal = !is_scale(f),
        .one = power_of_two_code(f, 0),
        .epsilon = power_of_two_code(f, -(int)f->mantissa_bits),
        .infinity = has_inf(f) ? beyond_largest(f) : 0,
        .quiet_nan = quiet_nan_code(f),
        .signalling_nan = has_inf(f) ? beyond_largest(f) + 1 : 0,
    };
    return CVT_OK;
}

cvt_status cvt_classify(cvt_format format, uint64_t x, cvt_value *value)
{
    const cvt_format_row *f = cvt_format_info(format);
    if (!f)
        return CVT_BAD_FORMAT;
    uint64_t magnitude = x & magnitude_mask(f);
    int field = (int)(magnitude >> f->mantissa_bits);
    bool normal = field > 0 || is_scale(f);
    *value = (cvt_value){
        .kind = normal      ? CVT_NORMAL
                : magnitude ? CVT_SUBNORMAL
                            : CVT_ZERO,
        .negative = x & sign_bit(f),
        .significand = (x & low_bits(f->mantissa_bits)) | (uint64_t)normal << f->mantissa_bits,
        .exponent = field + !normal - f->bias - (int)f->mantissa_bits,
    };
    if (is_nan_code(f, x & low_bits(format_bits(f))))
        value->kind =
            has_inf(f) && magnitude < quiet_nan_code(f) ? CVT_SIGNALLING_NAN : CVT_QUIET_NAN;
    else if (magnitude > largest_code(f))
        value->kind = CVT_INFINITE;
    return CVT_OK;
}
