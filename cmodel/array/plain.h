// The usual plans. A kernel that has tested for one restates it, which lets the compiler make a
// loop without the other cases.
#pragma once

#include "../format.h"

// A plain source is a float that needs no more than its fields taken apart.
INLINE bool has_plain_source(const cvt_plan *plan)
{
    return !plan->src_is_integer && !plan->nan_is_negative_zero && !plan->zero_below &&
           !plan->normalise && !plan->payload;
}

INLINE void restate_plain_source(cvt_plan *plan)
{
    plan->src_is_integer = plan->nan_is_negative_zero = plan->normalise = plan->payload = false;
    plan->src_is_tapered = false; // its NaN is the code of -0
    plan->zero_below = 0;
}

// A plain destination is a float with a sign, subnormals, and no padding or taper.
INLINE bool has_plain_destination(const cvt_plan *plan)
{
    return plan->dst_sign && !plan->dst_pad && plan->dst_low == CVT_LOW_SUBNORMALS &&
           !plan->dst_is_tapered;
}

INLINE void restate_plain_destination(cvt_plan *plan)
{
    plan->drops_sign = plan->dst_is_tapered = false;
    plan->dst_pad = 0;
    plan->dst_low = CVT_LOW_SUBNORMALS;
    plan->dst_largest[1] = plan->dst_largest[0];
    plan->overflow.flags[1] = plan->overflow.flags[0];
}
