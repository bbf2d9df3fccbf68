// MX: the scale is a power of two, so it only moves the exponent on its way through the core.
//
// The block 5, -0.7, 0.1 becomes e2m1, whose largest value is 6 = 1.5 * 2^2:
//
//   scale     the maximum is 1.25 * 2^2, so k = 2 - 2 = 0, and the scale byte is 7F
//   elements  each value / 2^k, rounded once: 4, -0.5, 0
//
// Like the core, this runs on vectors as it stands. Include word.h or array/simd.h first.
#pragma once

#include "../core.h"
#include "block.h"

// ---- The plan ----

// An integer element of n bits has n - 2 of them under the point.
INLINE unsigned fraction_bits(const cvt_format_row *element)
{
    return is_integer(element) ? element->mantissa_bits - 2 : element->mantissa_bits;
}

INLINE void plan_mx_scale(block_plan *plan, const cvt_format_row *values,
                          const cvt_format_row *element)
{
    unsigned fraction = fraction_bits(element), point = plan->core.drop + plan->core.dst_mantissa;
    uint64_t largest = largest_code(element), one = UINT64_C(1) << point, step = one >> fraction;
    int emax = is_integer(element) ? 0 : (int)(largest >> fraction) - element->bias;
    plan->scale_offset = (uint64_t)(MX_BIAS - emax - values->bias);

    cvt_scale_rule rule = plan->block.scale_rule;
    plan->steps_up_above = rule == CVT_SCALE_FLOOR  ? 2 * one - 1
                           : rule == CVT_SCALE_CEIL ? one
                           : rule == CVT_SCALE_EVEN
                               ? 2 * one - step / 2 - 1
                               : one + ((largest & low_bits(fraction)) << (point - fraction));

    cvt_block_rule inf = plan->block.inf;
    plan->nan_scale = plan->block.nan == CVT_BLOCK_POISON ? MX_POISON : 0;
    plan->inf_scale = inf == CVT_BLOCK_POISON ? MX_POISON : inf == CVT_BLOCK_TOP ? MX_TOP : 0;
}

// The core's plan is that for the scale byte 00.
INLINE void plan_mx(block_plan *plan, cvt_format format, block_direction way)
{
    const cvt_format_row values = row_of(format), element = row_of(plan->block.element);
    int places = MX_BIAS + (is_integer(&element) ? (int)fraction_bits(&element) : 0);
    bool narrows = way == QUANTIZE;
    cvt_policy policy = narrows ? plan->block.policy : (cvt_policy){0};
    policy.scale = narrows ? places : -places;
    fill_plan(&plan->core, narrows ? format : element.format, narrows ? element.format : format,
              &policy);
    plan->core.normalise = true; // some scale makes a subnormal normal
    if (narrows)
        plan_mx_scale(plan, &values, &element);
    if (narrows && is_integer(&element)) {
        uint64_t lowest = (uint64_t)plan->block.int_min;
        plan->core.dst_largest[1] = -lowest;
        plan->core.overflow.y[1] = plan->core.inf.y[1] = lowest & plan->core.dst_mask;
    }
}

// ---- One element ----

INLINE word mx_scale_alone(const block_plan *plan, word x)
{
    decoded d = decode(&plan->core, x);
    word steps_up = below(constant(plan->steps_up_above), d.significand);
    word biased = plus_one_if(steps_up, d.exponent + constant(plan->scale_offset));
    word clamped = minimum(signed_maximum(biased, constant(0)), constant(MX_TOP));
    word special = pick(d.is_nan, constant(plan->nan_scale), constant(plan->inf_scale));
    return pick(d.is_special, special, clamped & ~is_zero(d.significand));
}

INLINE decoded mx_divided(const block_plan *plan, word x, word block_scale)
{
    decoded d = decode(&plan->core, x);
    if (plan->block.zero_if_tiny)
        d.significand &= ~is_zero(block_scale) | d.is_special;
    return scale(&plan->core, d, constant(plan->core.rebias) - block_scale);
}

INLINE word mx_element(const block_plan *plan, word x, word block_scale, word seed)
{
    word y = round_and_encode(&plan->core, mx_divided(plan, x, block_scale), seed).y;
    return pick(equal(block_scale, constant(MX_POISON)), constant(plan->fill), y);
}

INLINE decoded mx_multiplied(const block_plan *plan, word x, word block_scale)
{
    decoded d = decode(&plan->core, x);
    word is_poisoned = equal(block_scale, constant(MX_POISON));
    d.is_special |= is_poisoned;
    d.is_nan |= is_poisoned;
    d.sign &= ~is_poisoned;
    return scale(&plan->core, d, constant(plan->core.rebias) + block_scale);
}

INLINE word mx_value(const block_plan *plan, word x, word block_scale)
{
    return round_and_encode(&plan->core, mx_multiplied(plan, x, block_scale), constant(0)).y;
}
