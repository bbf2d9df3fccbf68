// One conversion, stage by stage. Every value shown comes from cvt_trace.
#include "base/fail.h"
#include "commands/commands.h"
#include "commands/explaining.h"
#include "ops/number.h"
#include "ops/policy.h"
#include "vectors/writer.h"

#include <math.h>

enum { MOST_LANES_SHOWN = 4, MOST_BITS_SHOWN = 64 };

static void explain_unpack(const op *o, const lane *l, const cvt_stages *s)
{
    say("unpack", "%s %s, %s", format_name(o->src), code_and_value(o->src, l->x),
        class_names[value_of(o->src, l->x).kind]);
    const cvt_limits *src = limits_of(o->src);
    if (src->is_integer)
        say("", "%s: %s", src->sign ? "two's complement" : "unsigned",
            kept(fields_text(o->src, l->x)));
    else if (o->src == CVT_HIF8)
        say("", "sign, the exponent behind its prefix, any mantissa: %s",
            kept(fields_text(o->src, l->x)));
    else
        say("", "%sexponent%s%s: %s", src->sign ? "sign, " : "",
            src->digits > 1 ? ", mantissa" : "", src->pad ? ", padding" : "",
            kept(fields_text(o->src, l->x)));
    if (value_of(o->src, l->x).negative && !s->sign)
        say("", "the sign is dropped first");
    if (s->is_inf || s->is_nan || !s->significand)
        return;
    // An integer is shown from its leading one, whether or not the core had to move it there.
    unsigned point = src->is_integer ? g_bit_storage(s->significand) - 1 : s->point;
    const char *bits = kept(binary_text(s->significand, point + 1));
    size_t length = strlen(bits);
    while (length > 2 && bits[length - 1] == '0')
        length--;
    say("", "exactly %s%c.%.*s (binary) x 2^%d%s", s->sign ? "-" : "", *bits, (int)length - 1,
        bits + 1, s->power - (int)(s->point - point), l->policy.scale ? ", after the scale" : "");
}

// These two return the kept bits as text. An integer's step is 1, wherever the value lies.
static const char *explain_shift_to_integer(const op *o, const cvt_stages *s)
{
    say("align", "%s keeps the bits to the left of the binary point", format_name(o->dst));
    return kept(binary_text(s->kept, g_bit_storage(s->kept)));
}

static const char *explain_shift_to_float(const op *o, const cvt_stages *s)
{
    const cvt_limits *dst = limits_of(o->dst);
    unsigned mantissa = dst->digits - 1;
    unsigned given = (limits_of(o->src)->is_integer ? o->src_bits : limits_of(o->src)->digits) - 1;
    // The model pads a short significand first, which is no part of the story.
    const char *drop = given > mantissa ? kept(g_strdup_printf("%u", given - mantissa)) : NULL;
    if (s->below_normal)
        say("align", "the exponent is %u below the least normal's, %d: shift right by %s%s%u",
            s->below_normal, dst->min_exponent, drop ? drop : "", drop ? " + " : "",
            s->below_normal);
    else
        say("align", "%s keeps %u mantissa bit%s: %s%s", format_name(o->dst), mantissa,
            mantissa != 1 ? "s" : "", drop ? "shift right by " : "all fit", drop ? drop : "");
    const char *top = kept(binary_text(s->kept, dst->digits));
    return kept(g_strdup_printf("%c%s%s", *top, top[1] ? "." : "", top + 1));
}

static const char *explain_shift_to_tapered(const op *o, const cvt_stages *s)
{
    unsigned mantissa = s->below_normal ? 0 : s->point - s->shift;
    if (s->below_normal)
        say("align", "it lies under %s's least value, so the step is that value",
            format_name(o->dst));
    else
        say("align", "at the exponent %d, %s keeps %u mantissa bit%s", s->power,
            format_name(o->dst), mantissa, mantissa != 1 ? "s" : "");
    const char *top = kept(binary_text(s->kept, mantissa + 1));
    return kept(g_strdup_printf("%c%s%s", *top, top[1] ? "." : "", top + 1));
}

static void explain_align(const op *o, const cvt_stages *s)
{
    bool to_integer = limits_of(o->dst)->is_integer;
    if (to_integer && s->exponent > 1) {
        say("align", "the whole part needs over %u bits", o->dst_bits);
        return;
    }
    const char *shown = painted(KEPT, to_integer           ? explain_shift_to_integer(o, s)
                                      : o->dst == CVT_HIF8 ? explain_shift_to_tapered(o, s)
                                                           : explain_shift_to_float(o, s));
    if (s->random_bits) {
        say("", "kept %s, fraction %s", shown,
            painted(STICKY, kept(binary_text(s->rest >> (64 - s->random_bits), s->random_bits))));
        return;
    }
    const char *below = s->shift > MOST_BITS_SHOWN ? "far down"
                        : s->shift > 1             ? kept(binary_text(s->significand, s->shift - 1))
                                                   : "none";
    say("", "kept %s, guard %s, sticky %s (the OR of the bits under the guard: %s)", shown,
        painted(GUARD, s->guard ? "1" : "0"), painted(STICKY, s->sticky ? "1" : "0"), below);
}

// What an instruction does to this lane that no policy can say, or NULL.
static const char *own_rule(const op *o, const lane *l)
{
    cvt_stages s;
    return o->unit ? trace_unit_lane(row_of_op(o), l, &s) : NULL;
}

const char *reason_for(const op *o, const lane *l, const cvt_stages *s)
{
    cvt_round mode = l->policy.round;
    if (l->own_rounding && own_rule(o, l))
        return own_rule(o, l);
    if (!s->guard && !s->sticky)
        return "the value is exact";
    if (mode == CVT_SR)
        return s->round_up ? "the sum carries" : "the sum does not carry";
    if (mode == CVT_RTZ)
        return "toward zero drops the rest";
    if (mode == CVT_RUP || mode == CVT_RDN)
        return s->round_up ? "for this sign the mode rounds away from zero"
                           : "for this sign the mode rounds toward zero";
    if (mode != CVT_RTO && (!s->guard || s->sticky))
        return s->guard ? "it is past halfway" : "it is short of halfway";
    if (mode == CVT_RNA)
        return "a tie goes away from zero";
    // Without a mantissa, the lowest bit of the code is the exponent's.
    const char *subject = limits_of(o->dst)->digits > 1 ? "the kept bits are" : "the code is";
    if (mode == CVT_RTO && !s->round_up)
        return kept(g_strdup_printf("%s already odd", subject));
    return kept(g_strdup_printf("it is %s and %s %s", mode == CVT_RTO ? "inexact" : "a tie",
                                subject, s->is_odd ? "odd" : "even"));
}

static void explain_random_bits(const lane *l, const cvt_stages *s)
{
    say("", "%sfraction %s + the seed's %s %u bits %s = %s",
        l->policy.sr_variant == CVT_SR_A ? "" : "the rounded ",
        kept(code_text(s->chances, s->random_bits)), l->policy.sr_low ? "low" : "high",
        s->random_bits, kept(code_text(s->random, s->random_bits)),
        kept(code_text(s->chances + s->random, s->random_bits + 1)));
    say("", "%.6g%% of all seeds would round it up",
        100 * ldexp((double)s->chances, -(int)s->random_bits));
}

static void explain_round(const op *o, const lane *l, const cvt_stages *s)
{
    const cvt_limits *dst = limits_of(o->dst);
    bool is_below_zero = s->sign && !dst->sign;
    bool ends_at_least = is_below_zero || (s->sign && dst->is_integer);
    const char *end = ends_at_least ? "least" : "largest", *neighbours[2];
    for (unsigned outer = 0; outer <= 1; outer++)
        neighbours[outer] = s->has_neighbour[outer]
                                ? code_and_value(o->dst, s->neighbours[outer])
                                : kept(g_strdup_printf("a value past the %s", end));
    if (s->under_range && !s->magnitude && !is_below_zero) {
        say("round", "it lies below the least magnitude, that of %s",
            code_and_value(o->dst, dst->least_normal));
        return;
    }
    if (!s->has_neighbour[0])
        say("round", "both neighbours are past the %s value, %s", end,
            kept(number_text(o->dst, ends_at_least ? dst->lowest : dst->largest)));
    else if (s->guard || s->sticky)
        say("round", "between %s and %s", neighbours[0], neighbours[1]);
    else
        say("round", "on %s", neighbours[0]);
    if (dst->is_integer && s->exponent > 1)
        return;
    if (s->random_bits)
        explain_random_bits(l, s);
    say("", "%s, since %s", painted(BOLD, s->round_up ? "add one" : "keep"), reason_for(o, l, s));
}

const char *packing_rule(const op *o, const lane *l, const cvt_stages *s)
{
    const cvt_limits *dst = limits_of(o->dst);
    if (!l->own_rounding && own_rule(o, l))
        return own_rule(o, l);
    if (dst->is_integer)
        return s->is_nan || s->is_inf || s->overflow
                   ? "no integer of the format holds it, so it takes the int-invalid rule"
                   : NULL;
    if (s->sign && !dst->sign && (s->overflow || s->is_inf))
        return "it is below zero, and takes the rule for negatives";
    if (s->is_nan || s->is_inf)
        return s->is_nan ? "NaN skips the rounding and takes the NaN rule"
                         : "Inf skips the rounding and takes the Inf rule";
    cvt_class kind = value_of(o->dst, s->result.y).kind;
    if (s->overflow && kind > CVT_INFINITE && !dst->infinity)
        return kept(g_strdup_printf("it overflows, and %s has no Inf, so it gives NaN",
                                    format_name(o->dst)));
    if (s->overflow)
        return kind >= CVT_INFINITE ? "it overflows"
                                    : "it overflows, and stays at the largest value";
    if (s->flushed)
        return "it is below the normals, and is flushed to zero";
    if (s->under_range && !s->magnitude)
        return "whatever lies below the range gives code 0";
    if (!s->significand && value_of(o->src, l->x).kind == CVT_SUBNORMAL)
        return "a subnormal input counts as zero";
    if (s->sign && !s->magnitude && !value_of(o->dst, s->result.y).negative)
        return "zero loses its sign";
    bool starts_binade = o->dst == CVT_HIF8 ? s->kept && !(s->kept & (s->kept + 1))
                                            : !(s->magnitude & ones(dst->digits - 1));
    return s->round_up && starts_binade ? "the carry has stepped the exponent up" : NULL;
}

static const char *modifiers_text(const op *o)
{
    GString *text = g_string_new(NULL);
    for (unsigned f = 0; f < o->result; f++) {
        if (is_in_vector(o, f) && o->fields[f].role == ROLE_MODIFIER)
            g_string_append_printf(text, "%s%s", text->len ? " or " : " with its sign changed by ",
                                   o->fields[f].name);
    }
    return kept(g_string_free(text, false));
}

static void explain_lane(const op *o, const batch *b, unsigned k)
{
    lane l = o->lane(o, b, 0, k);
    cvt_stages s = trace_lane(o, &l);
    if (o->lanes > 1 || o->unit) {
        bool is_modified = l.x != get_bits(cell(b, l.field, 0), l.bit, o->src_bits);
        printf("\nelement %u, from %s[%u:%u]%s\n", k, o->fields[l.field].name,
               l.bit + o->src_bits - 1, l.bit, is_modified ? modifiers_text(o) : "");
    }
    if (instruction_scale_field(o) >= 0 && l.block_scale < UINT8_MAX)
        say("scale", "its exponent field is %02X, so the element is multiplied by 2^%d",
            l.block_scale, l.policy.scale);
    if (o->lanes > 1 && k > 0 && o->unit && l.seed_field >= 0 && row_of_op(o)->seed_for_lane)
        say("seed", "stepped %u time%s, it is %08X", k, k > 1 ? "s" : "", l.seed);
    explain_unpack(o, &l, &s);
    if (!s.is_inf && !s.is_nan && s.significand) {
        explain_align(o, &s);
        explain_round(o, &l, &s);
    }
    const char *rule = packing_rule(o, &l, &s);
    if (rule)
        say("pack", "%s", rule);
    say(rule ? "" : "pack", "%s %s, bits %s%s%s", format_name(o->dst),
        painted(BOLD, code_and_value(o->dst, s.result.y)), kept(fields_text(o->dst, s.result.y)),
        o->unit ? "" : "; flags: ", o->unit ? "" : kept(flags_text(s.result.flags)));
    if (o->lanes > 1 || o->unit)
        say("", "%s %s[%u:%u]", l.masked_off ? "the mask is off, so 0 lands in" : "it lands in",
            o->fields[l.result_field].name, l.result_bit + o->dst_bits - 1, l.result_bit);
    unsigned doubts = assumptions_of_lane(o, &l, NULL);
    if (doubts)
        say("", "this rests on assumption %s, which no device has confirmed",
            kept(assumptions_text(o, doubts, " and ")));
    if (config.signals)
        print_signals(o, &l);
}

// A register's elements are shown once for each different input.
static bool repeats_earlier_lane(const op *o, const batch *b, unsigned k)
{
    lane l = o->lane(o, b, 0, k);
    for (unsigned earlier = 0; o->lanes > MOST_LANES_SHOWN && earlier < k; earlier++) {
        lane other = o->lane(o, b, 0, earlier);
        if (other.x == l.x && other.masked_off == l.masked_off)
            return true;
    }
    return false;
}

// What follows starts from the source format's value, which may not be the one that was typed.
static void note_rounded_arguments(const op *o, char *const *arguments)
{
    for (; *arguments; arguments++) {
        g_auto(GStrv) parts = g_strsplit_set(*arguments, "=,", -1);
        int f = field_named(o, parts[0]);
        for (char **number = parts + 1; f >= 0 && holds_numbers(o, (unsigned)f) && *number;
             number++) {
            uint64_t code, down = 0, up = UINT64_MAX;
            if (parse_decimal(*number, o->src, CVT_RNE, &code) &&
                (!parse_decimal(*number, o->src, CVT_RDN, &down) ||
                 !parse_decimal(*number, o->src, CVT_RUP, &up) || down != up))
                say("typed", "%s has no %s; the nearest is %s", format_name(o->src), *number,
                    code_and_value(o->src, code));
        }
    }
}

int command_explain(char **arguments)
{
    const op *named = op_argument(arguments, MAX_FIELDS);
    if (!arguments[1])
        fail("explain needs operands, such as %s=1.3",
             named->fields[field_with_role(named, ROLE_VALUE)].name);
    g_autoptr(batch) b = vector_from_arguments(named, arguments + 1);
    const op *o = op_of_row(named, b, 0);
    if (o->block.size && config.signals)
        fail("--signals shows the core of one element, and %s is a block op", o->name);
    if (!o->lane && config.signals)
        fail("--signals: %s has no rounding core in the RTL", o->name);
    run_model(o, b);
    printf("%s\n", painted(BOLD, kept(op_text(o))));
    if (!o->lane)
        printf("%s\n", o->summary);
    note_rounded_arguments(o, arguments + 1);
    if (o->block.size)
        explain_block(o, b);
    if (o->kind == OP_BLOCK)
        return EXIT_AGREED;
    unsigned shown = 0;
    for (unsigned k = 0; o->lane && k < o->lanes; k++) {
        if (!repeats_earlier_lane(o, b, k) && shown++ < MOST_LANES_SHOWN)
            explain_lane(o, b, k);
    }
    if (shown > MOST_LANES_SHOWN)
        printf("\n%u more different elements are not shown.\n", shown - MOST_LANES_SHOWN);
    unsigned widest = 0;
    for (unsigned f = o->result; f < o->results_end; f++) {
        const field *each = &o->fields[f];
        widest = MAX(widest, each->width);
        if (each->width && each->role == ROLE_SIDE_RESULT)
            say("beside", "%s is %s", each->name, kept(hex_text(cell(b, f, 0), each->width)));
    }
    if (widest <= 64)
        say("vector", "%s  (%s)", kept(vector_text(o, b, 0)),
            kept(field_names(o, 0, o->field_count)));
    return EXIT_AGREED;
}
