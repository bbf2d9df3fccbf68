// Several elements in one word.
#include "format.h"

static unsigned slot_bits(cvt_format format)
{
    return format_bits(&format_rows[format]) <= 4 ? 4 : 8 * format_bytes(&format_rows[format]);
}

static cvt_status prepare_pack(cvt_format src, cvt_format dst, cvt_format packed, unsigned count,
                               const uint32_t *seeds, const cvt_policy *policy, cvt_plan *plan)
{
    cvt_status status = cvt_prepare(src, dst, policy, plan);
    if (status != CVT_OK)
        return status;
    if (count == 0 || count > 64 / slot_bits(packed))
        return CVT_BAD_OPERAND;
    return plan->stochastic && !seeds ? CVT_NO_SEEDS : CVT_OK;
}

cvt_status cvt_pack(cvt_format src, const uint64_t *x, unsigned count, cvt_format dst,
                    const uint32_t *seeds, const cvt_policy *policy, cvt_result *result)
{
    cvt_plan plan;
    cvt_status status = prepare_pack(src, dst, dst, count, seeds, policy, &plan);
    if (status != CVT_OK)
        return status;
    cvt_result all = {0};
    for (unsigned i = 0; i < count; i++) {
        cvt_result one = cvt_apply(&plan, x[i], seeds ? seeds[i] : 0);
        all.y |= one.y << (i * slot_bits(dst));
        all.flags |= one.flags;
    }
    *result = all;
    return CVT_OK;
}

cvt_status cvt_unpack(cvt_format src, uint64_t packed, unsigned count, cvt_format dst,
                      const uint32_t *seeds, const cvt_policy *policy, cvt_result *results)
{
    cvt_plan plan;
    cvt_status status = prepare_pack(src, dst, src, count, seeds, policy, &plan);
    for (unsigned i = 0; status == CVT_OK && i < count; i++)
        results[i] = cvt_apply(&plan, packed >> (i * slot_bits(src)), seeds ? seeds[i] : 0);
    return status;
}
