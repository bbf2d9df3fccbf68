#include "ops/formats.h"

#include "word.h"

#include "tapered.h"

#include <glib.h>

const cvt_limits *limits_of(cvt_format format)
{
    static _Thread_local GHashTable *known; // a table a thread, so that no call waits for a lock
    known = known ? known : g_hash_table_new(NULL, NULL);
    cvt_limits *limits = g_hash_table_lookup(known, GUINT_TO_POINTER(format));
    if (!limits) {
        limits = g_new0(cvt_limits, 1);
        cvt_format_limits(format, limits);
        g_hash_table_insert(known, GUINT_TO_POINTER(format), limits);
    }
    return limits;
}

const char *format_name(cvt_format format)
{
    char name[CVT_NAME_BYTES] = "";
    cvt_format_name(format, name);
    return g_intern_string(name);
}

cvt_format_row description_of(cvt_format format)
{
    cvt_format_row row = {0};
    cvt_format_describe(format, &row);
    return row;
}

cvt_value value_of(cvt_format format, uint64_t code)
{
    cvt_value value = {0};
    cvt_classify(format, code, &value);
    return value;
}

uint64_t magnitude_of_code(cvt_format format, uint64_t code)
{
    bool is_ranked = format == CVT_HIF8 && code < limits_of(format)->sign; // not its NaN
    return is_ranked ? rank_of_code(code) : code >> limits_of(format)->pad;
}

uint64_t code_of_magnitude(cvt_format format, bool negative, uint64_t magnitude)
{
    const cvt_limits *limits = limits_of(format);
    if (limits->is_integer)
        return (negative ? -magnitude : magnitude) & ones(limits->bits);
    magnitude =
        format == CVT_HIF8 && magnitude < limits->sign ? code_of_rank(magnitude) : magnitude;
    return magnitude << limits->pad | (negative ? limits->sign : 0);
}

static uint64_t shifted_left(uint64_t value, int places)
{
    return places >= 0 ? value << places : places > -64 ? value >> -places : 0;
}

uint64_t magnitude_at_most(cvt_format format, uint64_t significand, int exponent)
{
    const cvt_limits *limits = limits_of(format);
    const cvt_format_row f = description_of(format);
    uint64_t largest = magnitude_of_code(format, limits->largest);
    int binade = exponent + (int)g_bit_storage(significand) - 1, mantissa = (int)f.mantissa_bits;
    if (!significand)
        return 0;
    if (binade > limits->max_exponent)
        return largest;
    if (limits->is_integer)
        return shifted_left(significand, exponent);
    if (is_tapered(&f)) {
        int biased = MAX(binade + TAPERED_BIAS, 1);
        tapered_binade at = binade_at((word)biased);
        int step = biased - TAPERED_BIAS - mantissa + (int)at.lost_bits;
        return MIN(at.base + shifted_left(significand, exponent - step), largest);
    }
    int field = f.low == CVT_LOW_SUBNORMALS ? MAX(binade + f.bias, 1) : binade + f.bias;
    if (field < 0)
        return 0;
    uint64_t steps = shifted_left(significand, exponent - (field - f.bias - mantissa));
    return MIN((((uint64_t)field - 1) << mantissa) + steps, largest);
}
