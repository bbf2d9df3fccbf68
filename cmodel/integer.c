// Short forms of the casts between floats and integers.
#include "word.h"

#include "core.h"

cvt_status cvt_to_integer(cvt_format src, uint64_t x, unsigned bits, bool is_signed,
                          uint64_t *integer)
{
    if (!is_format(src))
        return CVT_BAD_FORMAT;
    if (row_of(src).specials == CVT_SPECIALS_INTEGER)
        return CVT_TWO_INTEGERS;
    if (bits < 1 || bits > 64)
        return CVT_BAD_OPERAND;
    // No format of one bit has a name, but the core can round to it.
    cvt_plan plan = make_plan(src, CVT_INTEGER(!is_signed, bits), &(cvt_policy){.round = CVT_RTZ});
    *integer = (convert(&plan, x, 0).y ^ plan.dst_sign) - plan.dst_sign;
    return CVT_OK;
}

cvt_status cvt_from_integer(uint64_t integer, bool is_signed, cvt_format dst, uint32_t seed,
                            const cvt_policy *policy, cvt_result *result)
{
    return cvt_convert(CVT_INTEGER(!is_signed, 64), integer, dst, seed, policy, result);
}
