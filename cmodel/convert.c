// The element calls: the rounding core on one number.
#include "word.h"

#include "core.h"

cvt_status cvt_prepare(cvt_format src, cvt_format dst, const cvt_policy *policy, cvt_plan *plan)
{
    if (!is_format(src) || !is_format(dst))
        return CVT_BAD_FORMAT;
    cvt_policy chosen = policy ? *policy : (cvt_policy){0};
    cvt_status status = check_policy(&format_rows[src], &format_rows[dst], &chosen);
    if (status == CVT_OK)
        *plan = make_plan(&format_rows[src], &format_rows[dst], &chosen);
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

void cvt_trace(const cvt_plan *plan, uint64_t x, uint32_t seed, cvt_stages *stages)
{
    unpacked u = unpack(plan, x);
    aligned a = align(plan, u);
    rounded r = round_off(plan, u, a, seed);
    converted c = pack(plan, u, a, r, extremes_of(plan, u.sign));
    bool guard = a.rest >> 63;
    *stages = (cvt_stages){
        .sign = u.sign,
        .is_inf = u.is_special & ~u.is_nan,
        .is_nan = u.is_nan,
        .exponent = (int)u.exponent,
        .significand = u.significand,
        .point = plan->drop + plan->dst_mantissa,
        .below_normal = (unsigned)a.below_normal,
        .shift = (unsigned)a.shift,
        .kept = a.kept,
        .rest = a.rest,
        .guard = guard,
        .sticky = guard ? a.rest << 1 : a.inexact,
        .random_bits = plan->stochastic ? plan->sr_width : 0,
        .random = plan->stochastic ? (uint32_t)(r.random >> (64 - plan->sr_width)) : 0,
        .truncated = r.truncated,
        .magnitude = r.magnitude,
        .round_up = r.round_up,
        .tiny = r.tiny && u.significand,
        .flushed = r.flushed,
        .overflow = r.overflow & ~u.is_special,
        .result = {c.y, (unsigned)c.flags},
    };
}
