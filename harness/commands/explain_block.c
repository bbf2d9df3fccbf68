// One block, or a part of one: its maximum, its scale, and a line for each element.
#include "commands/explaining.h"
#include "ops/block.h"
#include "ops/number.h"

#include <math.h>
#include <stdio.h>

static bool is_mx(const op *o)
{
    return o->block.scaling == CVT_MX;
}

// What an element's code is multiplied by.
static double step_of(const op *o)
{
    return ldexp(1, -integer_point(o));
}

static const char *element_text(const op *o, uint64_t code)
{
    cvt_format element = o->block.element;
    if (!has_integers(&o->block))
        return code_and_value(element, code);
    return kept(g_strdup_printf("%s/%g", code_and_value(element, code), 1 / step_of(o)));
}

static const char *scale_text(const op *o, uint8_t scale)
{
    if (is_mx(o) && scale != MX_POISON)
        return kept(g_strdup_printf("%02X = 2^%d", scale, scale - MX_BIAS));
    return code_and_value(scale_format(o), scale);
}

// ---- The scale ----

// The first of the largest magnitudes that are at most `limit`, or -1.
static int largest_up_to(const op *o, const batch *b, uint64_t limit)
{
    int found = -1;
    uint64_t largest = 0;
    for (unsigned k = 0; k < o->lanes; k++) {
        uint64_t magnitude = lane_under_scale(o, b, 0, k, 0).x & ~limits_of(o->src)->sign;
        if (magnitude <= limit && (found < 0 || magnitude > largest)) {
            found = (int)k;
            largest = magnitude;
        }
    }
    return found;
}

static const char *rule_text(const op *o, double top, bool steps_up)
{
    switch (o->block.scale_rule) {
    case CVT_SCALE_CEIL:
        return steps_up ? "ceil adds 1, since the maximum is no power of two"
                        : "ceil adds nothing, since the maximum is a power of two";
    case CVT_SCALE_EVEN:
        return steps_up ? "even adds 1, since the maximum rounds to the next power of two"
                        : "even adds nothing, since the maximum rounds within its binade";
    case CVT_SCALE_RCEIL:
        return kept(g_strdup_printf("rceil adds %s, since the maximum's significand is %s %g",
                                    steps_up ? "1" : "nothing", steps_up ? "above" : "at most",
                                    top));
    default:
        return "floor adds nothing";
    }
}

static void explain_mx_scale(const op *o, uint64_t magnitude)
{
    double largest = as_double(o->dst, limits_of(o->dst)->largest) * step_of(o);
    double maximum = as_double(o->src, magnitude);
    int emax = ilogb(largest), e = ilogb(maximum);
    say("scale", "the maximum is %.9g x 2^%d, and the largest element %g x 2^%d: %d - %d = %d",
        ldexp(maximum, -e), e, ldexp(largest, -emax), emax, e, emax, e - emax);
    // The model's own threshold, which is in units of the significand's last place.
    const cvt_plan *core = &o->block_plan.core;
    bool steps_up = ldexp(maximum, (int)(core->drop + core->dst_mantissa) - e) >
                    (double)o->block_plan.steps_up_above;
    int k = e - emax + steps_up;
    say("", "%s%s", rule_text(o, ldexp(largest, -emax), steps_up),
        abs(k) > MX_BIAS ? "; the power is clamped to -127..127" : "");
}

static void explain_nvfp4_scale(const op *o, uint64_t magnitude, uint32_t tensor)
{
    bool is_inverse = o->block.arithmetic == CVT_ARITHMETIC_TE;
    double t = as_double(CVT_F32, tensor), sixth = as_double(o->src, magnitude) / 6;
    say("scale", "maximum / 6 %c tensor %.9g = %.9g, which rounds to e4m3, saturating%s",
        is_inverse ? 'x' : '/', t, is_inverse ? sixth * t : sixth / t,
        o->block.arithmetic == CVT_ARITHMETIC_EXACT ? "" : ", after this arithmetic's f32 steps");
    if (o->block.scale_min)
        say("", "the code is raised to at least %02X", o->block.scale_min);
}

// Says which Inf or NaN sets the scale, if one does.
static bool explain_specials(const op *o, const batch *b, uint8_t scale)
{
    bool decides = false;
    for (unsigned k = 0; k < o->lanes && !decides; k++) {
        lane l = lane_under_scale(o, b, 0, k, scale);
        cvt_class kind = value_of(o->src, l.x).kind;
        uint8_t alone = scale_alone(o, l.x, l.tensor);
        decides = kind >= CVT_INFINITE && alone == scale && alone != scale_alone(o, 0, l.tensor);
        if (decides)
            say("scale", "element %u is %s, which %s", k, kind == CVT_INFINITE ? "Inf" : "NaN",
                is_poison(o->block.scaling, scale) ? "poisons the block"
                                                   : "gives the largest scale");
    }
    return decides;
}

static void explain_scale(const op *o, const batch *b, uint8_t scale)
{
    int k = largest_up_to(o, b, limits_of(o->src)->largest);
    lane l = lane_under_scale(o, b, 0, (unsigned)MAX(k, 0), scale);
    uint64_t magnitude = k < 0 ? 0 : l.x & ~limits_of(o->src)->sign;
    if (k < 0)
        say("maximum", "no element is finite");
    else
        say("maximum", "element %d has the largest finite magnitude: %s %s", k, format_name(o->src),
            code_and_value(o->src, l.x));
    if (explain_specials(o, b, scale))
        return;
    if (!magnitude || (o->policy.daz && magnitude < limits_of(o->src)->least_normal))
        say("scale", "a maximum that counts as zero gives the least scale");
    else if (is_mx(o))
        explain_mx_scale(o, magnitude);
    else
        explain_nvfp4_scale(o, magnitude, l.tensor);
}

// ---- The elements ----

static const char *scaled_text(const op *o, const cvt_stages *s)
{
    if (s->is_nan || s->is_inf)
        return "-";
    return kept(g_strdup_printf("%.9g", scaled_value(s) * (quantizes(o) ? step_of(o) : 1)));
}

static const char *outcome_text(const op *o, const lane *l, const cvt_stages *s)
{
    if (is_poison(o->block.scaling, l->block_scale))
        return quantizes(o) ? "the fill of a poisoned block" : "the scale is NaN";
    cvt_class kind = value_of(o->src, l->x).kind;
    bool is_dropped = kind == CVT_SUBNORMAL && o->policy.daz;
    if (quantizes(o) && !s->significand && kind != CVT_ZERO && !is_dropped)
        return "the scale 00 makes it zero";
    if (quantizes(o) && has_integers(&o->block) && (s->is_nan || s->is_inf || s->overflow))
        return s->is_nan ? "NaN gives 0" : "it is clamped";
    if (s->is_nan || s->is_inf || s->overflow || s->flushed || s->under_range || is_dropped) {
        const char *rule = packing_rule(o, l, s);
        if (rule)
            return rule;
    }
    if (!s->guard && !s->sticky)
        return "exact";
    return kept(g_strdup_printf("%s: %s", s->round_up ? "up" : "down", reason_for(o, l, s)));
}

static bool repeats_last_lane(const op *o, const batch *b, unsigned k)
{
    lane l = lane_under_scale(o, b, 0, k, 0), last = lane_under_scale(o, b, 0, k - 1, 0);
    return l.x == last.x && l.seed == last.seed;
}

// Equal neighbours share a line.
static void explain_elements(const op *o, const batch *b, uint8_t scale)
{
    const char *layout = "%-7s %-27s %-16s %-23s %s\n";
    printf("\n");
    printf(layout, "element", format_name(o->src), "scaled", format_name(o->dst), "magnitude");
    for (unsigned k = 0, end; k < o->lanes; k = end) {
        for (end = k + 1; end < o->lanes && repeats_last_lane(o, b, end);)
            end++;
        lane l = lane_under_scale(o, b, 0, k, scale);
        cvt_stages s = trace_lane(o, &l);
        printf(layout,
               kept(end > k + 1 ? g_strdup_printf("%u-%u", k, end - 1) : g_strdup_printf("%u", k)),
               quantizes(o) ? code_and_value(o->src, l.x) : element_text(o, l.x),
               scaled_text(o, &s),
               quantizes(o) ? element_text(o, s.result.y) : code_and_value(o->dst, s.result.y),
               outcome_text(o, &l, &s));
    }
}

void explain_block(const op *o, const batch *b)
{
    uint8_t scale = scale_of_row(o, b, 0);
    bool is_given = field_with_role(o, ROLE_SCALE) >= 0;
    if (!is_given)
        explain_scale(o, b, scale);
    say(is_given ? "scale" : "", "%s %s", format_name(scale_format(o)),
        painted(BOLD, scale_text(o, scale)));
    if (is_given && !is_mx(o))
        say("tensor", "f32 %s",
            code_and_value(CVT_F32, lane_under_scale(o, b, 0, 0, scale).tensor));
    if (o->model != scale_part_model)
        explain_elements(o, b, scale);
}
