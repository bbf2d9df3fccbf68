// Reduces two formats and a policy to the constants of the rounding core, so that the core
// itself knows no format, and finds the result of every exception ready.
#pragma once

#include "options.h"

INLINE cvt_status check_policy(const cvt_format_row *src, const cvt_format_row *dst,
                               const cvt_policy *policy)
{
    if (is_integer(src) && is_integer(dst))
        return CVT_TWO_INTEGERS;
    if (!option_in_range(policy, OPTION_scale))
        return CVT_BAD_SCALE;
    if (!option_in_range(policy, OPTION_sr_width) ||
        (policy->round == CVT_SR && random_width(src, dst, policy) == 0))
        return CVT_BAD_SR_WIDTH;
    bool all_in_range = true;
#pragma GCC unroll 64
    for (unsigned id = 0; id < OPTION_COUNT; id++)
        all_in_range &= option_in_range(policy, id);
    if (!all_in_range)
        return CVT_BAD_POLICY;
    bool has_nan_rule = policy->nan != CVT_NAN_SIGNED && policy->nan != CVT_NAN_ANY;
    if (is_integer(dst) && (has_nan_rule || policy->flush || policy->negative))
        return CVT_NOT_FOR_INTEGERS;
    uint64_t code_bits = low_bits(format_bits(dst)) & ~low_bits(dst->pad);
    return names_a_code(policy->nan) && (policy->nan_code & ~code_bits) ? CVT_BAD_NAN_CODE : CVT_OK;
}

// ---- Numbers ----

// To the core, an integer of n bits is a float with one exponent bit and n - 1 of mantissa, biased
// so that its step is 1. Its magnitudes are then its codes.
INLINE unsigned core_mantissa(const cvt_format_row *f)
{
    return f->mantissa_bits - is_integer(f);
}

INLINE int core_bias(const cvt_format_row *f)
{
    return is_integer(f) ? 1 - (int)core_mantissa(f) : f->bias;
}

// The source's padding counts as mantissa bits that are always 0.
INLINE void plan_source(cvt_plan *plan, const cvt_format_row *src, const cvt_policy *policy)
{
    bool has_subnormals = src->low == CVT_LOW_SUBNORMALS;
    bool all_signal = (policy->flag_rules & CVT_FLAGS_NAN_SIGNALS) && !is_ieee(src);
    plan->src_is_integer = is_integer(src);
    plan->src_sign = sign_bit(src) << src->pad;
    plan->src_magnitude = magnitude_mask(src) << src->pad;
    plan->src_mantissa = core_mantissa(src) + src->pad;
    plan->src_is_tapered = is_tapered(src);
    plan->src_largest = largest_rank(src) << src->pad;
    plan->src_nan_above = last_non_nan(src) << src->pad;
    plan->src_quiet_from = is_ieee(src) ? quiet_nan_code(src) << src->pad : 0;
    plan->nan_is_negative_zero = nan_is_negative_zero(src);
    plan->least_field = has_subnormals;
    if (src->low == CVT_LOW_NOSUB || (policy->daz && !is_integer(src)))
        plan->zero_below = least_normal_code(src) << src->pad;
    plan->nan.flags[0] = plan->nan.flags[1] = all_signal ? CVT_INVALID : 0;
}

// The core gives the lowest normal binade the exponent 1, also where its field is 0.
INLINE void plan_destination(cvt_plan *plan, const cvt_format_row *dst, const cvt_policy *policy)
{
    bool lacks_subnormals = dst->low != CVT_LOW_SUBNORMALS;
    plan->dst_is_integer = is_integer(dst);
    plan->dst_is_tapered = is_tapered(dst);
    plan->dst_sign = sign_bit(dst);
    plan->dst_mask = magnitude_mask(dst);
    plan->dst_mantissa = core_mantissa(dst);
    plan->dst_bias = core_bias(dst) + lacks_subnormals;
    plan->dst_low = dst->low;
    plan->dst_pad = dst->pad;
    plan->dst_largest[0] = largest_rank(dst);
    plan->dst_largest[1] = dst->is_unsigned ? 0 : largest_rank(dst) + is_integer(dst);
    plan->top_field = is_integer(dst) ? 1
                      : is_tapered(dst)
                          ? TAPERED_BIAS + TAPERED_MAX_EXPONENT
                          : (largest_code(dst) >> dst->mantissa_bits) + lacks_subnormals;
    plan->unsigned_zero =
        (nan_is_negative_zero(dst) || policy->positive_zero) && dst->low != CVT_LOW_NOZERO;
    plan->drops_sign = dst->is_unsigned && negative_rule(dst->format, policy) == CVT_NEGATIVE_ABS;
}

// Some channels of an array are shorter than the scalar call's word.
INLINE void plan_word(cvt_plan *plan, unsigned word_bits)
{
    plan->fills_word = plan->drop == 0 || plan->drop + plan->dst_mantissa + 2 >= word_bits;
    plan->jams = plan->fills_word || plan->sr_half;
}

INLINE void plan_rounding(cvt_plan *plan, const cvt_format_row *src, const cvt_format_row *dst,
                          const cvt_policy *policy)
{
    // A short significand is extended, so that a float always drops at least one bit.
    unsigned least_point = plan->dst_mantissa + !is_integer(dst);
    unsigned point = plan->src_mantissa > least_point ? plan->src_mantissa : least_point;
    plan->extend = point - plan->src_mantissa;
    plan->drop = point - plan->dst_mantissa;

    int rebias = plan->dst_bias - core_bias(src) + policy->scale;
    plan->rebias = (uint64_t)rebias;
    plan->normalise = rebias > 0 && src->low != CVT_LOW_NOZERO;

    plan->round = policy->round;
    plan->stochastic = policy->round == CVT_SR;
    plan->sr_width = random_width(src, dst, policy);
    plan->sr_low = policy->sr_low;
    if (plan->stochastic && policy->sr_variant != CVT_SR_A)
        plan->sr_half = UINT64_C(1) << (63 - plan->sr_width);
    plan->sr_parity = policy->sr_variant == CVT_SR_C;
    plan->flush = policy->flush;
    plan->tininess_before = policy->tininess_before;
    plan_word(plan, 64);
}

// ---- Exceptions, for inputs of one sign ----

INLINE void plan_integer_exceptions(cvt_plan *plan, const cvt_format_row *dst,
                                    const cvt_policy *policy, bool negative)
{
    uint64_t least = sign_bit(dst), largest = largest_code(dst);
    uint64_t indefinite = dst->is_unsigned ? largest : least;
    cvt_int_invalid rule = policy->int_invalid;
    uint64_t clamped = rule == CVT_INT_INDEFINITE ? indefinite : negative ? least : largest;
    plan->overflow.y[negative] = plan->inf.y[negative] = clamped;
    plan->nan.y[negative] = rule == CVT_INT_ZERO      ? 0
                            : rule == CVT_INT_MAX     ? largest
                            : rule == CVT_INT_TOP_BIT ? UINT64_C(1) << (format_bits(dst) - 1)
                                                      : indefinite;
    plan->overflow.flags[negative] = CVT_INVALID;
    plan->inf.flags[negative] = plan->nan.flags[negative] = CVT_INVALID;
}

INLINE uint64_t with_nan_rule(const cvt_format_row *dst, const cvt_policy *policy, uint64_t code)
{
    bool is_replaced = policy->nan == CVT_NAN_ALL_CODE && is_nan_code(dst, code);
    return is_replaced ? policy->nan_code >> dst->pad : code;
}

INLINE void plan_overflow_and_inf(cvt_plan *plan, const cvt_format_row *dst,
                                  const cvt_policy *policy, bool negative)
{
    cvt_round mode = policy->round;
    bool toward_zero = mode == CVT_RTZ || mode == (negative ? CVT_RUP : CVT_RDN);
    bool inf_is_odd = has_inf(dst) && largest_code(dst) % 2 == 0;
    bool stays_finite =
        policy->saturate_overflow || toward_zero || (mode == CVT_RTO && !inf_is_odd);
    uint64_t sign = negative ? sign_bit(dst) : 0;
    uint64_t overflow = sign | (stays_finite ? largest_code(dst) : beyond_largest(dst));
    uint64_t inf = sign | (policy->saturate_inf ? largest_code(dst) : beyond_largest(dst));

    bool below_zero = negative && dst->is_unsigned;
    if (below_zero) {
        inf = negative_rule(dst->format, policy) == CVT_NEGATIVE_NAN ? quiet_nan_code(dst) : 0;
        overflow = toward_zero ? 0 : inf;
    }
    bool is_invalid = below_zero || (policy->flag_rules & CVT_FLAGS_OVERFLOW_INVALID);
    bool stays_inf = has_inf(dst) && !policy->saturate_inf && !below_zero;
    plan->overflow.y[negative] = with_nan_rule(dst, policy, overflow);
    plan->overflow.flags[negative] = is_invalid ? CVT_INVALID : CVT_OVERFLOW | CVT_INEXACT;
    plan->inf.y[negative] = with_nan_rule(dst, policy, inf);
    plan->inf.flags[negative] = stays_inf ? 0 : CVT_INVALID;
}

INLINE void plan_nan(cvt_plan *plan, const cvt_format_row *dst, const cvt_policy *policy,
                     bool negative)
{
    uint64_t sign = negative ? sign_bit(dst) : 0, given = policy->nan_code >> dst->pad;
    uint64_t code = has_nan(dst) ? quiet_nan_code(dst) | sign : 0;
    if (policy->nan == CVT_NAN_INF)
        code = plan->inf.y[negative];
    if (names_a_code(policy->nan))
        code = policy->nan == CVT_NAN_SIGNED_CODE ? (given & magnitude_mask(dst)) | sign : given;
    plan->nan.flags[negative] |= is_nan_code(dst, code) ? 0 : CVT_INVALID;
    // The core adds any payload. One that is not quieted starts from an empty mantissa.
    plan->nan.y[negative] = plan->payload_sticky ? beyond_largest(dst) | sign : code;
}

INLINE void plan_exceptions(cvt_plan *plan, const cvt_format_row *dst, const cvt_policy *policy,
                            bool negative)
{
    if (is_integer(dst)) {
        plan_integer_exceptions(plan, dst, policy, negative);
    } else {
        plan_overflow_and_inf(plan, dst, policy, negative);
        plan_nan(plan, dst, policy, negative);
    }
    if (policy->flag_rules & (CVT_FLAGS_NONE | CVT_FLAGS_INF_SILENT))
        plan->inf.flags[negative] = 0;
    if (policy->flag_rules & CVT_FLAGS_NONE)
        plan->overflow.flags[negative] = plan->nan.flags[negative] = 0;
}

// The policy must have passed check_policy.
INLINE void fill_plan(cvt_plan *plan, cvt_format from, cvt_format to, const cvt_policy *policy)
{
    const cvt_format_row src = row_of(from), dst = row_of(to);
    *plan = (cvt_plan){0};
    plan_source(plan, &src, policy);
    plan_destination(plan, &dst, policy);
    plan_rounding(plan, &src, &dst, policy);
    if (is_ieee(&src) && is_ieee(&dst)) {
        plan->payload = policy->nan == CVT_NAN_PAYLOAD || policy->nan == CVT_NAN_QUIET;
        plan->payload_sticky = policy->nan == CVT_NAN_PAYLOAD;
    }
    plan_exceptions(plan, &dst, policy, false);
    plan_exceptions(plan, &dst, policy, true);
    if (!(policy->flag_rules & CVT_FLAGS_NONE)) {
        plan->inexact_flags = CVT_INEXACT;
        plan->underflow_flags = is_integer(&dst) ? 0 : CVT_UNDERFLOW;
        plan->flush_flags =
            CVT_UNDERFLOW | (policy->flag_rules & CVT_FLAGS_FLUSH_EXACT ? 0 : CVT_INEXACT);
        plan->signalling_flags = CVT_INVALID;
    }
}

INLINE cvt_plan make_plan(cvt_format from, cvt_format to, const cvt_policy *policy)
{
    cvt_plan plan;
    fill_plan(&plan, from, to, policy);
    return plan;
}
