// Ascend's fp4 casts, around the rounding core. They work on groups of four bytes, each group
// on its own: two bf16 elements on one side, and one byte with two fp4 codes on the other.
// Include word.h or array/lanes.h first; a word has at least 32 bits.
#pragma once

#include "core.h"

enum { GROUP_BYTES = 4, GROUPS = CVT_ASCEND_BYTES / GROUP_BYTES };

// Each function takes the group's four mask bits in the low bits of `mask`.
INLINE word ascend_narrow(cvt_format format, word src, word mask, unsigned part, cvt_round round)
{
    cvt_plan plan =
        make_plan(&format_rows[CVT_BF16], &format_rows[format], &(cvt_policy){.round = round});
    plan.stochastic = false; // no cast mode is, which the compiler cannot see
    word pair = convert(&plan, src, constant(0)).y | convert(&plan, src >> 16, constant(0)).y << 4;
    return (pair << (8 * part)) & bit_is_set(mask, 0);
}

INLINE word ascend_widen(cvt_format format, word src, word mask, unsigned part)
{
    cvt_plan plan = make_plan(&format_rows[format], &format_rows[CVT_BF16], &(cvt_policy){0});
    word byte = src >> (8 * part);
    word pair = convert(&plan, byte, constant(0)).y | convert(&plan, byte >> 4, constant(0)).y
                                                          << 16;
    return pair & bit_is_set(mask, part);
}

INLINE word ascend_group(cvt_ascend_op op, word src, word mask, unsigned part, cvt_round round)
{
    switch (op) {
    case CVT_ASCEND_BF16_TO_E1M2:
        return ascend_narrow(CVT_E1M2, src, mask, part, round);
    case CVT_ASCEND_BF16_TO_E2M1:
        return ascend_narrow(CVT_E2M1, src, mask, part, round);
    case CVT_ASCEND_E1M2_TO_BF16:
        return ascend_widen(CVT_E1M2, src, mask, part);
    default:
        return ascend_widen(CVT_E2M1, src, mask, part);
    }
}
