// The element calls: the rounding core on one number.
#include "word.h"

#include "trace.h"

cvt_status cvt_prepare(cvt_format src, cvt_format dst, const cvt_policy *policy, cvt_plan *plan)
{
    if (!is_format(src) || !is_format(dst))
        return CVT_BAD_FORMAT;
    const cvt_format_row from = row_of(src), to = row_of(dst);
    cvt_policy chosen = policy ? *policy : (cvt_policy){0};
    cvt_status status = check_policy(&from, &to, &chosen);
    if (status == CVT_OK)
        fill_plan(plan, src, dst, &chosen);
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
    trace_scaled(plan, scale(plan, decode(plan, x), plan->rebias), seed, stages);
}
