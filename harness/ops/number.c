// Operands as people type them.
#include "ops/number.h"

#include "base/config.h"
#include "base/fail.h"
#include "ops/block.h"

#include <fenv.h>
#include <math.h>

bool holds_numbers(const op *o, unsigned f)
{
    return o->fields[f].role == ROLE_VALUE && o->kind != OP_UNIT &&
           (o->lanes > 1 || !limits_of(o->src)->is_integer);
}

static uint64_t read_double(const char *text, int direction, char **end)
{
    fesetround(direction);
    volatile double value = g_ascii_strtod(text, end);
    fesetround(FE_TONEAREST);
    double copy = value;
    uint64_t bits;
    memcpy(&bits, &copy, sizeof bits);
    return bits;
}

static bool parse_whole_number(const char *text, const cvt_limits *integers, uint64_t *code)
{
    if (!integers->sign)
        return g_ascii_string_to_unsigned(text, 10, 0, integers->largest, code, NULL);
    gint64 highest = (gint64)integers->largest, number = 0;
    bool fits = g_ascii_string_to_signed(text, 10, -highest - 1, highest, &number, NULL);
    *code = (uint64_t)number & ones(integers->bits);
    return fits;
}

bool fits_under_f64(const cvt_limits *limits)
{
    const cvt_limits *f64 = limits_of(CVT_F64);
    return limits->digits + 2 <= f64->digits && limits->max_exponent < f64->max_exponent &&
           limits->min_exponent - (int)limits->digits > f64->min_exponent;
}

bool parse_decimal(const char *text, cvt_format format, cvt_round round, uint64_t *code)
{
    const cvt_limits *limits = limits_of(format);
    if (limits->is_integer)
        return parse_whole_number(text, limits, code);
    char *end;
    uint64_t down = read_double(text, FE_DOWNWARD, &end), up = read_double(text, FE_UPWARD, &end);
    if (end == text || *end || strpbrk(text, "xX"))
        return false;
    if (format == CVT_F64) {
        *code = round == CVT_RUP   ? up
                : round == CVT_RDN ? down
                                   : read_double(text, FE_TONEAREST, &end);
        return down == up || value_of(format, *code).kind != CVT_INFINITE;
    }
    // Of the two doubles around the number, the odd one rounds as the number itself would.
    uint64_t odd = down & 1 ? down : up;
    cvt_result result = {0};
    cvt_convert(CVT_F64, odd, format, 0, &(cvt_policy){.round = round}, &result);
    *code = result.y;
    // A format of powers of two has only exact values worth typing.
    bool may_round = limits->digits > 1 && (down == up || fits_under_f64(limits));
    return !(result.flags & (CVT_OVERFLOW | CVT_INVALID)) &&
           (may_round || (down == up && !result.flags)) && (limits->sign || !(odd >> 63));
}

bool parse_hex(const char *digits, unsigned width, uint8_t *bytes)
{
    unsigned bit = 0;
    for (size_t i = strlen(digits); i-- > 0;) {
        int digit = g_ascii_xdigit_value(digits[i]);
        if (digits[i] == '_')
            continue;
        if (digit < 0 || (digit && bit + g_bit_storage((unsigned)digit) > width))
            return false;
        if (digit)
            bytes[bit / 8] |= (uint8_t)(digit << bit % 8);
        bit += 4;
    }
    return bit > 0;
}

static bool is_hex(const char *text)
{
    return g_ascii_strncasecmp(text, "0x", 2) == 0;
}

// Up to 64 bits from hex digits.
static bool parse_code(const char *digits, unsigned width, uint64_t *code)
{
    *code = 0;
    return parse_hex(digits, width, (uint8_t *)code);
}

// For a text that would do as `width` bits, had it begun with 0x.
static const char *advice_on_hex(const char *text, unsigned width)
{
    g_autofree uint8_t *bytes = g_malloc0(width / 8 + 1);
    return parse_hex(text, width, bytes) ? g_strconcat("; for bits, write 0x", text, NULL) : "";
}

G_NORETURN static void fail_number(const char *text, cvt_format format, unsigned width,
                                   const char *origin)
{
    fail("%s: '%s' is neither 0x bits nor a decimal number within the range of %s, whose largest "
         "value is %s%s",
         origin, text, format_name(format), number_text(format, limits_of(format)->largest),
         advice_on_hex(text, width));
}

static void parse_elements(const op *o, unsigned f, const char *text, const char *origin,
                           uint8_t *bytes)
{
    const cvt_limits *src = limits_of(o->src);
    unsigned width = o->fields[f].width;
    unsigned slot = width == src->bits || is_block_op(o) || o->unit ? src->bits : src->slot_bits;
    g_auto(GStrv) numbers = g_strsplit(text, ",", -1);
    unsigned given = g_strv_length(numbers), slots = width / slot;
    if (is_block_op(o) && given != 1 && given != slots)
        fail("%s has %u numbers, and a block of %s has %u; give them all, or one for all, or "
             "another --block-size",
             o->fields[f].name, given, o->name, slots);
    if (given == 0 || given > slots)
        fail("%s: %s takes %u number%s, not '%s'", origin, o->fields[f].name, slots,
             slots > 1 ? "s at most" : "", text);
    for (unsigned i = 0; i < (given == 1 ? slots : given); i++) {
        uint64_t code = 0;
        const char *number = numbers[i % given];
        if (is_hex(number) && !parse_code(number + 2, src->bits, &code))
            fail("%s: '%s' is not a hex value of %u bits, as an element of %s is", origin, number,
                 src->bits, o->fields[f].name);
        if (!is_hex(number) && !parse_decimal(number, o->src, CVT_RNE, &code))
            fail_number(number, o->src, given == 1 ? width : src->bits, origin);
        put_bits(bytes, i * slot, slot, code);
    }
}

static bool parse_integer(const op *o, unsigned f, const char *text, uint64_t *value)
{
    if (o->fields[f].role == ROLE_VALUE)
        return parse_whole_number(text, limits_of(o->src), value);
    return parse_unsigned(text, value) && *value <= ones(o->fields[f].width);
}

char *block_length_complaint(const op *o, unsigned f, size_t digits)
{
    unsigned wanted = (o->fields[f].width + 3) / 4;
    if (!is_block_op(o) || o->fields[f].role != ROLE_VALUE || digits == wanted)
        return NULL;
    return g_strdup_printf("%s has %zu hex digits, and a block of %u %s has %u; write them all, or "
                           "give another --block-size",
                           o->fields[f].name, digits, o->lanes, format_name(o->src), wanted);
}

static size_t count_digits(const char *text)
{
    size_t digits = 0;
    for (; *text; text++)
        digits += *text != '_';
    return digits;
}

void parse_operand(const op *o, unsigned f, const char *text, const char *origin, uint8_t *bytes)
{
    const field *wanted = &o->fields[f];
    memset(bytes, 0, o->bytes[f]);
    uint64_t value = 0;
    bool is_list = holds_numbers(o, f) && strchr(text, ',');
    if (is_hex(text) && !is_list) {
        const char *complaint = block_length_complaint(o, f, count_digits(text + 2));
        if (complaint)
            fail("%s", complaint);
        if (!parse_hex(text + 2, wanted->width, bytes))
            fail("%s: '%s' is not a hex value of %u bits, as %s is", origin, text, wanted->width,
                 wanted->name);
        memcpy(&value, bytes, MIN(o->bytes[f], sizeof value));
    } else if (wanted->role == ROLE_TENSOR || (wanted->role == ROLE_SCALE && wanted->width == 32)) {
        if (!parse_decimal(text, CVT_F32, CVT_RNE, &value))
            fail_number(text, CVT_F32, wanted->width, origin);
        memcpy(bytes, &value, o->bytes[f]);
    } else if (holds_numbers(o, f)) {
        parse_elements(o, f, text, origin, bytes);
    } else if (o->kind == OP_UNIT && wanted->role == ROLE_VALUE) {
        fail("%s: the format of %s depends on the op, so give it as 0x bits", origin, wanted->name);
    } else if (parse_integer(o, f, text, &value)) {
        memcpy(bytes, &value, MIN(o->bytes[f], sizeof value));
    } else {
        fail("%s: '%s' is out of range for the %u-bit integer %s%s", origin, text, wanted->width,
             wanted->name, advice_on_hex(text, wanted->width));
    }
    if (wanted->role == ROLE_TENSOR && !is_tensor_scale((uint32_t)value))
        fail("%s: %s, not %s", origin, cvt_status_text(CVT_BAD_TENSOR_SCALE), text);
    if (value > field_highest(wanted))
        fail("%s: %s is out of range; %s goes from 0 to %u", origin, text, wanted->name,
             wanted->values - 1);
}

batch *vector_from_arguments(const op *o, char *const *arguments)
{
    batch *b = batch_new(o, 1);
    batch_append(b);
    const op *member = o;
    for (char *const *argument = arguments; o->kind == OP_UNIT && *argument; argument++) {
        if (g_ascii_strncasecmp(*argument, "op=", 3) == 0)
            parse_operand(o, 0, *argument + 3, *argument, cell(b, 0, 0));
    }
    member = op_of_row(member, b, 0);
    if (member->unit)
        set_field(b, 0, 0, member->number);
    int mask = field_with_role(member, ROLE_MASK);
    if (mask >= 0)
        set_all_ones(member, b, (unsigned)mask, 0);
    set_instruction_scale(member, b, 0, (unsigned)limits_of(CVT_E8M0)->one);
    int scale = o->block.size ? field_with_role(o, ROLE_SCALE) : -1;
    if (scale >= 0)
        set_field(b, (unsigned)scale, 0, limits_of(scale_format(o))->one);
    int tensor = field_with_role(o, ROLE_TENSOR);
    if (tensor >= 0)
        set_field(b, (unsigned)tensor, 0, neutral_tensor(o));

    unsigned given = 0;
    for (; *arguments; arguments++) {
        g_auto(GStrv) parts = g_strsplit(*arguments, "=", 2);
        int f = parts[0] && parts[1] ? field_named(member, parts[0]) : -1;
        if (f < 0 || (unsigned)f >= o->result || !is_in_vector(o, (unsigned)f))
            fail("'%s' is not NAME=VALUE for an operand of %s, which has: %s", *arguments,
                 member->name, field_names(member, 0, o->result));
        if (given >> f & 1)
            fail("%s is given twice", parts[0]);
        given |= 1U << f;
        parse_operand(member, (unsigned)f, parts[1], *arguments, cell(b, (unsigned)f, 0));
    }
    return b;
}

double scaled_value(const cvt_stages *s)
{
    double magnitude = ldexp((double)s->significand, s->power - (int)s->point);
    return s->sign ? -magnitude : magnitude;
}
