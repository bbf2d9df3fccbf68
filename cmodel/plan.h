// Reduces two formats and a policy to the constants of the rounding core, so that the core
// itself knows no format and no rounding mode.
#pragma once

#include "format.h"

INLINE unsigned random_width(const cvt_format_row *src, const cvt_format_row *dst,
                             const cvt_policy *policy)
{
    unsigned lost =
        src->mantissa_bits > dst->mantissa_bits ? src->mantissa_bits - dst->mantissa_bits : 0;
    unsigned by_default = lost < CVT_MAX_SR_WIDTH ? lost : CVT_MAX_SR_WIDTH;
    return policy->sr_width ? policy->sr_width : by_default;
}

INLINE cvt_status check_policy(const cvt_format_row *src, const cvt_format_row *dst,
                               const cvt_policy *policy)
{
    bool uses_code = policy->nan == CVT_NAN_CODE || policy->nan == CVT_NAN_SIGNED_CODE;
    if (is_scale(dst))
        return CVT_SOURCE_ONLY;
    if ((unsigned)policy->round > CVT_SR || (unsigned)policy->nan > CVT_NAN_ANY ||
        (unsigned)policy->flush > CVT_FLUSH_AFTER)
        return CVT_BAD_POLICY;
    if (uses_code && policy->nan_code > low_bits(format_bits(dst)))
        return CVT_BAD_NAN_CODE;
    if (policy->scale < -CVT_MAX_SCALE || policy->scale > CVT_MAX_SCALE)
        return CVT_BAD_SCALE;
    if (policy->sr_width > CVT_MAX_SR_WIDTH ||
        (policy->round == CVT_SR && random_width(src, dst, policy) == 0))
        return CVT_BAD_SR_WIDTH;
    return CVT_OK;
}

// Every mode is one comparison: the magnitude goes up when the dropped fraction is above a
// threshold. Nearest-even's is one half, or a hair less when the kept bits are odd.
INLINE void plan_rounding(cvt_plan *plan, const cvt_format_row *dst, const cvt_policy *policy,
                          bool negative)
{
    const uint64_t half = UINT64_C(1) << 63, never = UINT64_MAX, whenever_inexact = 0;
    cvt_round mode = policy->round;
    bool toward_zero = mode == CVT_RTZ || mode == (negative ? CVT_RUP : CVT_RDN);
    plan->threshold[negative] = mode == CVT_RNE   ? half
                                : mode == CVT_RNA ? half - 1
                                : toward_zero     ? never
                                                  : whenever_inexact;
    bool stays_finite = policy->saturate_overflow || toward_zero || mode == CVT_RTO;
    plan->ceiling[negative] = stays_finite ? largest_code(dst) : beyond_largest(dst);
}

INLINE void plan_nan(cvt_plan *plan, const cvt_format_row *dst, const cvt_policy *policy,
                     bool negative)
{
    uint64_t sign = negative ? sign_bit(dst) : 0;
    uint64_t code = quiet_nan_code(dst) ? quiet_nan_code(dst) | sign : 0;
    if (policy->nan == CVT_NAN_INF)
        code = plan->dst_infinity | sign;
    if (policy->nan == CVT_NAN_CODE)
        code = policy->nan_code;
    if (policy->nan == CVT_NAN_SIGNED_CODE)
        code = (policy->nan_code & magnitude_mask(dst)) | sign;
    plan->nan_flags[negative] = is_nan_code(dst, code) ? 0 : CVT_INVALID;
    plan->nan[negative] = plan->payload ? beyond_largest(dst) | sign : code;
}

// The policy must have passed check_policy.
INLINE cvt_plan make_plan(const cvt_format_row *src, const cvt_format_row *dst,
                          const cvt_policy *policy)
{
    int rebias = dst->bias - src->bias + policy->scale;
    // A source with too short a mantissa is padded, so that at least one bit is always dropped.
    unsigned point =
        src->mantissa_bits > dst->mantissa_bits ? src->mantissa_bits : dst->mantissa_bits + 1;
    cvt_plan plan = {
        .src_sign = sign_bit(src),
        .src_magnitude = magnitude_mask(src),
        .src_largest = largest_code(src),
        .src_nan_above = last_non_nan(src),
        .src_quiet_from = has_inf(src) ? quiet_nan_code(src) : 0,
        .src_mantissa = src->mantissa_bits,
        .nan_is_negative_zero = is_fnuz(src),
        .least_field = !is_scale(src),
        .daz = policy->daz && !is_scale(src),
        .rebias = (uint64_t)rebias,
        .normalise = rebias > 0 && !is_scale(src),
        .pad = point - src->mantissa_bits,
        .drop = point - dst->mantissa_bits,
        .dst_mantissa = dst->mantissa_bits,
        .top_field = largest_code(dst) >> dst->mantissa_bits,
        .odd_flip = policy->round == CVT_RNE || policy->round == CVT_RTO ? UINT64_MAX : 0,
        .stochastic = policy->round == CVT_SR,
        .sr_width = random_width(src, dst, policy),
        .sr_low = policy->sr_low,
        .flush = policy->flush,
        .dst_sign = sign_bit(dst),
        .dst_largest = largest_code(dst),
        .dst_infinity = policy->saturate_inf ? largest_code(dst) : beyond_largest(dst),
        .inf_flags = has_inf(dst) && !policy->saturate_inf ? 0 : CVT_INVALID,
        .unsigned_zero = is_fnuz(dst) || policy->positive_zero,
        .payload = policy->nan == CVT_NAN_PAYLOAD && has_inf(src) && has_inf(dst),
    };
    plan_rounding(&plan, dst, policy, false);
    plan_rounding(&plan, dst, policy, true);
    plan_nan(&plan, dst, policy, false);
    plan_nan(&plan, dst, policy, true);
    return plan;
}
