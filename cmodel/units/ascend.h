// Ascend's fp4 casts, around the rounding core. They work on groups of four bytes, each group
// on its own: two bf16 elements on one side, and one byte with two fp4 codes on the other.
// Include word.h or array/simd.h first; a word has at least 32 bits.
#pragma once

#include "../core.h"
#include "operands.h"

typedef struct {
    word src, mask; // the group's four mask bits are the low ones
    unsigned part;
    cvt_round round;
} ascend_operands;

// ---- The model functions that CVT_ASCEND_OPS names. operands.h has the shape of each. ----

INLINE word ascend_narrow(cvt_format src, cvt_format dst, ascend_operands in)
{
    cvt_plan plan = make_plan(src, dst, &(cvt_policy){.round = in.round});
    plan.stochastic = false; // no cast mode is, which the compiler cannot see
    word first = convert(&plan, in.src, constant(0)).y;
    word second = convert(&plan, in.src >> 16, constant(0)).y;
    return ((first | second << 4) << (8 * in.part)) & bit_is_set(in.mask, 0);
}

INLINE word ascend_widen(cvt_format src, cvt_format dst, ascend_operands in)
{
    cvt_plan plan = make_plan(src, dst, &(cvt_policy){0});
    word byte = in.src >> (8 * in.part);
    word first = convert(&plan, byte, constant(0)).y;
    word second = convert(&plan, byte >> 4, constant(0)).y;
    return (first | second << 16) & bit_is_set(in.mask, in.part);
}

#define ASCEND_CASE(id, name, function, src, dst, summary)                                         \
    case CVT_ASCEND_##id:                                                                          \
        return function(CVT_##src, CVT_##dst, in);

INLINE word ascend_group(cvt_ascend_op op, ascend_operands in)
{
    switch (op) {
        CVT_ASCEND_OPS(ASCEND_CASE)
    case CVT_ASCEND_OP_COUNT: // no op; the callers have refused it
        break;
    }
    return constant(0);
}
