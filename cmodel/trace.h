// Runs the rounding core on one number, and keeps what each stage made. Include word.h first.
#pragma once

#include "core.h"

// Under the range of a format that has no zero, the only neighbour is code 0, further out.
INLINE void trace_neighbours(const cvt_plan *plan, decoded d, rounded r, cvt_stages *stages)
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
INLINE uint64_t chances_of(const cvt_plan *plan, uint64_t round_bits)
{
    uint64_t cut = round_bits >> (64 - plan->sr_width), under = round_bits << plan->sr_width;
    uint64_t threshold = plan->sr_parity && cut % 2 == 0 ? HALF : HALF_OR_MORE;
    return cut + (plan->sr_half && under > threshold);
}

INLINE void trace_scaled(const cvt_plan *plan, decoded d, uint32_t seed, cvt_stages *stages)
{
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
        .is_odd = is_odd(parity_of(plan, a, r.truncated)),
        .round_up = r.round_up,
        .tiny = r.tiny && (d.significand || r.under_range) && !plan->dst_is_integer,
        .flushed = r.flushed,
        .under_range = r.under_range,
        .overflow = r.overflow & ~d.is_special,
        .result = {c.y, (unsigned)c.flags},
    };
    trace_neighbours(plan, d, r, stages);
}
