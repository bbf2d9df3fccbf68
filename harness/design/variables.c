// The ${NAME}s of option files, through which one file serves a parameterised design.
#include "base/fail.h"
#include "design/design.h"
#include "ops/number.h"
#include "ops/policy.h"

#include <string.h>

G_GNUC_PRINTF(4, 5)
static void put(GString *text, const char *side, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *variable = g_strdup_printf("${%s%s}", side, name);
    g_string_replace(text, variable, value, 0);
}

static bool uses(const GString *text, const char *side, const char *name)
{
    g_autofree char *variable = g_strdup_printf("${%s%s}", side, name);
    return strstr(text->str, variable);
}

enum { TAPERED_WORD = 7 << 6 };

// The word that describes a format to the RTL. It is laid out in docs/designs.md.
static void put_word(GString *text, const char *side, cvt_format format, const setting *s)
{
    const cvt_format_row f = description_of(format);
    if (uses(text, side, "_WORD") && (f.exponent_bits > 15 || f.bias < -2048 || f.bias > 2047))
        fail("%s: the RTL's format word holds up to 15 exponent bits and a bias of -2048 to 2047, "
             "and %s has %u and %d",
             s->origin, format_name(format), f.exponent_bits, f.bias);
    put(text, side, "_WORD", "32'h%08x",
        is_tapered(&f)
            ? TAPERED_WORD
            : f.exponent_bits << 28 | f.mantissa_bits << 21 | ((unsigned)f.bias & 0xFFF) << 9 |
                  f.specials << 6 | (unsigned)f.is_unsigned << 5 | f.low << 3);
}

static void put_format(GString *text, const char *side, cvt_format format, const setting *s)
{
    const cvt_format_row *listed = cvt_format_info(format);
    if (listed && format != CVT_HIF8)
        put(text, side, "_ID", "%td", listed - cvt_format_listed(0));
    else if (uses(text, side, "_ID"))
        fail("%s: %s has no number for ${%s_ID}; ${%s_WORD} describes it", s->origin,
             format_name(format), side, side);
    g_autofree char *name = g_ascii_strup(format_name(format), -1);
    put(text, side, "", "%s", name);
    put(text, side, "_BITS", "%u", limits_of(format)->bits);
    put(text, side, "_PAD", "%u", limits_of(format)->pad);
    put(text, side, "_FORMAT", "32'h%08x", format);
    put_word(text, side, format, s);
}

static void put_policy(GString *text, const op *o)
{
    cvt_policy policy = o->policy;
    policy.negative = negative_rule(o->dst, &policy);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const element_option *row = &element_options[id];
        put(text, "", row->variable, "%d",
            option_value(&policy, id) - (row->kind == OPTION_CHOICE ? row->first : 0));
    }
    put(text, "", "NAN_CODE", "64'h%" G_GINT64_MODIFIER "x", policy.nan_code);

    uint32_t words[PACKED_POLICY_WORDS];
    pack_policy(&o->policy, words);
    g_autofree char *digits = hex_text((const uint8_t *)words, 8 * sizeof words);
    put(text, "", "POLICY", "0x%s", digits);
}

// INT_MIN counts down from the usual one, and BLOCK_FILL is the code that is generated.
static void put_block(GString *text, const op *o)
{
    cvt_block shown = o->block;
    shown.int_min = default_block(shown.scaling, shown.element).int_min - shown.int_min;
    shown.fill = (int)o->block_plan.fill;
    int32_t words[BLOCK_OPTION_COUNT];
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        put(text, "", block_options[id].variable, "%d", block_option_value(&shown, id));
        words[id] = block_option_value(&o->block, id);
    }
    g_autofree char *digits = hex_text((const uint8_t *)words, 8 * sizeof words);
    put(text, "", "BLOCK_OPTIONS", "0x%s", digits);
}

char *expanded(const design *d, const setting *s)
{
    const op *o = d->op;
    GString *text = g_string_new(s->value);
    put(text, "", "LATENCY", "%d", d->latency);
    put(text, "", "OP_BITS", "%u", o->fields[0].role == ROLE_OP ? o->fields[0].width : 0);
    put(text, "", "LANES", "%u", o->lanes);
    put_format(text, "SRC", o->src, s);
    put_format(text, "DST", o->dst, s);
    put_policy(text, o);
    if (o->block.size)
        put_block(text, o);
    if (strstr(text->str, "${"))
        fail("%s: '%s' holds a ${NAME} that does not exist", s->origin, s->value);
    return g_string_free(text, false);
}
