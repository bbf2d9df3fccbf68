// Questions about a format and its codes.
#include "word.h"

#include "tapered.h"

#define FORMAT_ROW(id, name, aliases, is_unsigned, exponent, mantissa, bias, specials, low, pad)   \
    {name,          aliases,     exponent, mantissa, bias, CVT_SPECIALS_##specials,                \
     CVT_LOW_##low, is_unsigned, pad,      CVT_##id},
static const cvt_format_row listed[] = {CVT_FORMATS(FORMAT_ROW) FORMAT_ROW(
    HIF8, "hif8", "hifloat8", 0, 4, TAPERED_MANTISSA, TAPERED_BIAS, INUZ, SUBNORMALS, 0)};

const cvt_format_row *cvt_format_listed(unsigned index)
{
    return index < sizeof listed / sizeof *listed ? &listed[index] : NULL;
}

const cvt_format_row *cvt_format_info(cvt_format format)
{
    for (unsigned i = 0; cvt_format_listed(i); i++) {
        if (listed[i].format == format)
            return &listed[i];
    }
    return NULL;
}

cvt_status cvt_format_describe(cvt_format format, cvt_format_row *row)
{
    if (!is_format(format))
        return CVT_BAD_FORMAT;
    *row = cvt_format_info(format) ? *cvt_format_info(format) : row_of(format);
    return CVT_OK;
}

// 0 if the format does not hold 2^exponent.
static uint64_t power_of_two_code(const cvt_format_row *f, int exponent)
{
    int field = exponent + f->bias;
    if (is_integer(f))
        return exponent == 0;
    if (field > (int)(largest_code(f) >> f->mantissa_bits))
        return 0;
    if (field > 0)
        return (uint64_t)field << f->mantissa_bits;
    bool is_subnormal = f->low == CVT_LOW_SUBNORMALS && field > -(int)f->mantissa_bits;
    return is_subnormal ? least_normal_code(f) >> (1 - field) : 0;
}

// The values under 2^-15, which have no mantissa, count as subnormal.
static void taper_limits(cvt_limits *limits)
{
    limits->min_exponent = (int)value_of_rank(limits->least_normal).exponent - TAPERED_BIAS;
    limits->max_exponent = TAPERED_MAX_EXPONENT;
    limits->least_normal = code_of_rank(limits->least_normal);
    const word hidden = 1 << TAPERED_MANTISSA;
    limits->one = code_of_rank(binade_at(TAPERED_BIAS).base + hidden);
    limits->epsilon = code_of_rank(binade_at(TAPERED_BIAS - TAPERED_MANTISSA).base + hidden);
}

cvt_status cvt_format_limits(cvt_format format, cvt_limits *limits)
{
    if (!is_format(format))
        return CVT_BAD_FORMAT;
    const cvt_format_row row = row_of(format), *f = &row;
    bool integer = is_integer(f);
    unsigned digits = integer ? f->mantissa_bits - !f->is_unsigned : f->mantissa_bits + 1;
    uint64_t lowest = f->is_unsigned ? 0 : sign_bit(f) | (integer ? 0 : largest_code(f));
    bool has_signalling_nan = is_ieee(f) && f->mantissa_bits > 1;
    *limits = (cvt_limits){
        .bits = format_bits(f),
        .bytes = format_bytes(f),
        .digits = digits,
        .min_exponent = integer ? 0 : (int)(least_normal_code(f) >> f->mantissa_bits) - f->bias,
        .max_exponent =
            integer ? (int)digits - 1 : (int)(largest_code(f) >> f->mantissa_bits) - f->bias,
        .has_negative_zero =
            !integer && !f->is_unsigned && !nan_is_negative_zero(f) && f->low != CVT_LOW_NOZERO,
        .sign = sign_bit(f) << f->pad,
        .largest = largest_code(f) << f->pad,
        .lowest = lowest << f->pad,
        .least_normal = least_normal_code(f) << f->pad,
        .least_subnormal = (uint64_t)(least_normal_code(f) > 1) << f->pad,
        .one = power_of_two_code(f, 0) << f->pad,
        .epsilon = power_of_two_code(f, -(int)f->mantissa_bits) << f->pad,
        .infinity = has_inf(f) ? beyond_largest(f) << f->pad : 0,
        .quiet_nan = quiet_nan_code(f) << f->pad,
        .signalling_nan = has_signalling_nan ? (beyond_largest(f) + 1) << f->pad : 0,
        .pad = f->pad,
        .slot_bits = slot_bits(f),
        .is_integer = integer,
    };
    if (is_tapered(f))
        taper_limits(limits);
    return CVT_OK;
}

static cvt_value integer_value(const cvt_format_row *f, uint64_t code)
{
    bool negative = code & sign_bit(f);
    return (cvt_value){code ? CVT_NORMAL : CVT_ZERO, negative,
                       (negative ? -code : code) & magnitude_mask(f), 0};
}

static cvt_value float_value(const cvt_format_row *f, uint64_t code)
{
    uint64_t magnitude = code & magnitude_mask(f);
    magnitude = is_tapered(f) ? rank_of_code(magnitude) : magnitude;
    int field = (int)(magnitude >> f->mantissa_bits);
    bool normal = magnitude >= least_normal_code(f);
    cvt_value value = {
        .kind = normal      ? CVT_NORMAL
                : magnitude ? CVT_SUBNORMAL
                            : CVT_ZERO,
        .negative = code & sign_bit(f),
        .significand = (code & low_bits(f->mantissa_bits)) | (uint64_t)normal << f->mantissa_bits,
        .exponent = field + !normal - f->bias - (int)f->mantissa_bits,
    };
    if (is_tapered(f)) {
        tapered_value whole = value_of_rank(magnitude);
        word lost_bits = binade_at(whole.exponent).lost_bits;
        value.significand = whole.significand >> lost_bits;
        value.exponent = (int)(whole.exponent + lost_bits) - TAPERED_BIAS - TAPERED_MANTISSA;
    }
    if (is_nan_code(f, code))
        value.kind =
            is_ieee(f) && magnitude < quiet_nan_code(f) ? CVT_SIGNALLING_NAN : CVT_QUIET_NAN;
    else if (magnitude > largest_rank(f))
        value.kind = CVT_INFINITE;
    return value;
}

cvt_status cvt_classify(cvt_format format, uint64_t x, cvt_value *value)
{
    if (!is_format(format))
        return CVT_BAD_FORMAT;
    const cvt_format_row f = row_of(format);
    uint64_t code = (x & low_bits(format_bits(&f))) >> f.pad;
    *value = is_integer(&f) ? integer_value(&f, code) : float_value(&f, code);
    return CVT_OK;
}
