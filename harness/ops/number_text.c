// Numbers as people read them.
#include "ops/number.h"

#include <math.h>
#include <string.h>

const char *const class_names[] = {"zero",     "subnormal", "normal",
                                   "infinite", "quiet NaN", "signalling NaN"};

const flag_row flag_rows[FLAG_COUNT] = {
    {"inexact", 0}, {"underflow", 1}, {"overflow", 2}, {"invalid", 4}};

char *hex_text(const uint8_t *bytes, unsigned width)
{
    GString *text = g_string_new(NULL);
    for (unsigned digit = (width + 3) / 4; digit-- > 0;)
        g_string_append_c(text, "0123456789ABCDEF"[bytes[digit / 2] >> digit % 2 * 4 & 0xF]);
    return g_string_free(text, false);
}

char *code_text(uint64_t code, unsigned width)
{
    return g_strdup_printf("%0*" G_GINT64_MODIFIER "X", (int)(width + 3) / 4, code);
}

double as_double(cvt_format format, uint64_t code)
{
    cvt_result wide = {0};
    cvt_convert(format, code, CVT_F64, 0, NULL, &wide);
    double value;
    memcpy(&value, &wide.y, sizeof value);
    return value;
}

static char *shortest_text(double value, bool as_float)
{
    if (!isfinite(value))
        return g_strdup(isnan(value) ? "NaN" : value < 0 ? "-Inf" : "Inf");
    char text[32];
    // Up to twelve digits are worth printing if that makes the text exact.
    for (int digits = 12; digits <= 17; digits++) {
        g_snprintf(text, sizeof text, "%.*g", digits, value);
        if (g_ascii_strtod(text, NULL) == value)
            break;
        if (as_float)
            return g_strdup_printf("%.9g", value);
    }
    return g_strdup(text);
}

char *double_text(double value)
{
    return shortest_text(value, false);
}

char *number_text(cvt_format format, uint64_t code)
{
    const cvt_limits *limits = limits_of(format);
    cvt_value value = value_of(format, code);
    const char *sign = value.negative ? "-" : "";
    if (limits->is_integer)
        return g_strdup_printf("%s%" G_GUINT64_FORMAT, sign, value.significand);
    cvt_result wide = {0};
    cvt_convert(format, code, CVT_F64, 0, NULL, &wide);
    if (!(wide.flags & CVT_INEXACT))
        return shortest_text(as_double(format, code), limits->digits <= limits_of(CVT_F32)->digits);
    int zeros = __builtin_ctzll(value.significand);
    return g_strdup_printf("%s%" G_GUINT64_FORMAT " x 2^%d", sign, value.significand >> zeros,
                           value.exponent + zeros);
}

char *flags_text(unsigned flags)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < FLAG_COUNT; i++) {
        if (flags >> flag_rows[i].bit & 1)
            g_string_append_printf(text, "%s%s", text->len ? ", " : "", flag_rows[i].name);
    }
    return g_string_free(text->len ? text : g_string_append(text, "none"), false);
}

char *count_text(uint64_t count)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, false);
}

char *binary_text(uint64_t value, unsigned width)
{
    char *text = g_malloc0(width + 1);
    for (unsigned i = 0; i < width; i++)
        text[i] = width - 1 - i < 64 && (value >> (width - 1 - i) & 1) ? '1' : '0';
    return text;
}

char *fields_text(cvt_format format, uint64_t code)
{
    const cvt_limits *limits = limits_of(format);
    g_autofree char *bits = binary_text(code, limits->bits);
    GString *text = g_string_new(bits);
    if (format == CVT_HIF8) { // the significand's length tells the mantissa's
        uint64_t significand = value_of(format, code).significand;
        if (significand > 1)
            g_string_insert_c(text, limits->bits + 1 - g_bit_storage(significand), ' ');
        return g_string_free(g_string_insert_c(text, 1, ' '), false);
    }
    if (limits->pad)
        g_string_insert_c(text, limits->bits - limits->pad, ' ');
    if (limits->digits > 1 && !limits->is_integer)
        g_string_insert_c(text, limits->bits - limits->pad - (limits->digits - 1), ' ');
    if (limits->sign && !limits->is_integer)
        g_string_insert_c(text, 1, ' ');
    return g_string_free(text, false);
}
