// The element calls: the rounding core on one number.
#include "word.h"

#include "core.h"

cvt_status cvt_prepare(cvt_format src, cvt_format dst, const cvt_policy *policy, cvt_plan *plan)
{
    if (!is_format(src) || !is_format(dst))
        return CVT_BAD_FORMAT;
    const cvt_format_row from = row_of(src), to = row_of(dst);
    cvt_policy chosen = policy ? *policy : (cvt_policy){0};
    cvt_status status = check_policy(&from, &to, &chosen);
    if (status == CVT_OK)
        *plan = make_plan(src, dst, &chosen);
    return status;
}

cvt_result cvt_apply(const cvt_plan *plan, uint64_t x, uint32_t seed)
{
    converted c = convert(plan, x, seed);
    return (cvt_result){c.y, (unsigned)c.flags};
}

__attribute__((flatten)) cvt_status cvt_convert(cvt_format src, uint64_t x, cvt_format dst,
                                                uint32_t seed, const cvt_policy *policy,
                                                cvt_result *result)
{
    cvt_plan plan;
    cvt_status status = cvt_prepare(src, dst, policy, &plan);
    if (status == CVT_OK)
        *result = cvt_apply(&plan, x, seed);
    return status;
}

// Under the range of a format that has no zero, the only neighbour is code 0, further out.
static void trace_neighbours(const cvt_plan *plan, decoded d, rounded r, cvt_stages *stages)
{
    bool has_only_outer = r.under_range && plan->dst_low == CVT_LOW_NOZERO;
    bool is_past_the_top = (int64_t)d.exponent > (int64_t)plan->top_field;
    bool is_below_zero = d.sign && plan->dst_low == CVT_LOW_NOZERO && !plan->dst_sign;
    bool has_any = !d.is_special && !is_past_the_top && !is_below_zero;
    uint64_t largest = by_sign(d.sign, plan->dst_largest);
    stages->has_neighbour[0] = has_any && !has_only_outer && r.truncated <= largest;
    stages->has_neighbour[1] = has_any && (has_only_outer || r.truncated < largest);
    for (unsigned outer = 0; outer <= 1; outer++) {
        uint64_t code = with_sign(plan, d.sign, r.truncated + (outer && !has_only_outer));
        stages->neighbours[outer] = stages->has_neighbour[outer] ? code << plan->dst_pad : 0;
    }
}

// The fraction in units of the last random bit, rounded as the variant does it.
static uint64_t chances_of(const cvt_plan *plan, uint64_t round_bits)
{
    uint64_t cut = round_bits >> (64 - plan->sr_width), under = round_bits << plan->sr_width;
    uint64_t threshold = plan->sr_parity && cut % 2 == 0 ? HALF : HALF_OR_MORE;
    return cut + (plan->sr_half && under > threshold);
}

void cvt_trace(const cvt_plan *plan, uint64_t x, uint32_t seed, cvt_stages *stages)
{
    decoded d = scale(plan, decode(plan, x), plan->rebias);
    aligned a = align(plan, d);
    rounded r = round_off(plan, d, a, seed);
    converted c = encode(plan, d, r);
    bool guard = a.round_bits >> 63;
    *stages = (cvt_stages){
        .sign = d.sign,
        .is_inf = d.is_special & ~d.is_nan,
        .is_nan = d.is_nan,
        .power = (int)d.exponent - plan->dst_bias,
        .exponent = (int)d.exponent,
        .significand = d.significand,
        .point = plan->drop + plan->dst_mantissa,
        .below_normal = (unsigned)a.below_normal,
        .shift = (unsigned)a.shift,
        .kept = a.kept,
        .rest = a.round_bits,
        .guard = guard,
        .sticky = guard ? a.round_bits << 1 : a.inexact,
        .random_bits = plan->stochastic ? plan->sr_width : 0,
        .random =
            plan->stochastic ? (uint32_t)(random_bits(plan, seed) >> (64 - plan->sr_width)) : 0,
        .chances = plan->stochastic ? chances_of(plan, a.round_bits) : 0,
        .truncated = r.truncated,
        .magnitude = r.magnitude,
        .round_up = r.round_up,
        .tiny = r.tiny && (d.significand || r.under_range) && !plan->dst_is_integer,
        .flushed = r.flushed,
        .under_range = r.under_range,
        .overflow = r.overflow & ~d.is_special,
        .result = {c.y, (unsigned)c.flags},
    };
    trace_neighbours(plan, d, r, stages);
}
