// CDNA3's FP8 instructions for one thread of a wave, around the rounding core.
// Include word.h or array/simd.h first; a word is at least as long as the codes that it holds.
#pragma once

#include "../core.h"

typedef struct {
    word src0, src1, old, sel, abs, neg, ovfl;
} cdna3_operands;

typedef struct {
    word low, high;
} cdna3_result;

INLINE word cdna3_narrow(cvt_format src, cvt_format dst, cvt_round round, cdna3_operands in,
                         unsigned source)
{
    const cvt_format_row from = row_of(src), to = row_of(dst);
    const word sign = constant(sign_bit(&from));
    word x = source ? in.src1 : in.src0;
    x = (x & ~(bit_is_set(in.abs, source) & sign)) ^ (bit_is_set(in.neg, source) & sign);

    cvt_plan plan = make_plan(src, dst, &(cvt_policy){.round = round});
    decoded d = scale(&plan, decode(&plan, x), constant(plan.rebias));
    rounded r = round_off(&plan, d, align(&plan, d), in.src1);
    // Overflow and Inf give NaN, or under FP16_OVFL the largest value, which is the code before it.
    // A format of numbers only has no such code, and always saturates.
    word step_back = in.ovfl & constant(beyond_largest(&to) - largest_code(&to));
    word ceiling = constant(beyond_largest(&to)) - step_back;
    r.magnitude = minimum(r.magnitude | d.is_special, ceiling);
    converted c = {with_sign(&plan, d.sign, r.magnitude), constant(0)};
    return except(c, d.is_nan, d.sign, &plan.nan).y;
}

INLINE word cdna3_pair(cvt_format src, cvt_format dst, cdna3_operands in)
{
    word first = cdna3_narrow(src, dst, CVT_RNE, in, 0);
    word second = cdna3_narrow(src, dst, CVT_RNE, in, 1);
    return first | second << 8;
}

INLINE word cdna3_widen(cvt_format src, cvt_format dst, word code)
{
    cvt_plan plan = make_plan(src, dst, &(cvt_policy){0});
    return convert(&plan, code, constant(0)).y;
}

// Writes `value` into the `bits` of `old` that start at `position`.
INLINE cdna3_result cdna3_merge(word old, word value, unsigned bits, word position)
{
    word kept = old & ~(constant(low_bits(bits)) << position);
    return (cdna3_result){kept | value << position, constant(0)};
}

// ---- The model functions that CVT_CDNA3_OPS names. operands.h has the shape of each. ----

INLINE cdna3_result cdna3_narrow_pair(cvt_format src, cvt_format dst, cdna3_operands in)
{
    return cdna3_merge(in.old, cdna3_pair(src, dst, in), 16, (in.sel & 1) << 4);
}

INLINE cdna3_result cdna3_narrow_sr(cvt_format src, cvt_format dst, cdna3_operands in)
{
    return cdna3_merge(in.old, cdna3_narrow(src, dst, CVT_SR, in, 0), 8, (in.sel & 3) << 3);
}

INLINE cdna3_result cdna3_widen_byte(cvt_format src, cvt_format dst, cdna3_operands in)
{
    word byte = in.src0 >> ((in.sel & 3) << 3);
    return (cdna3_result){cdna3_widen(src, dst, byte), constant(0)};
}

INLINE cdna3_result cdna3_widen_pair(cvt_format src, cvt_format dst, cdna3_operands in)
{
    word half = in.src0 >> ((in.sel & 1) << 4);
    return (cdna3_result){cdna3_widen(src, dst, half), cdna3_widen(src, dst, half >> 8)};
}

#define CDNA3_CASE(id, name, function, src, dst, summary)                                          \
    case CVT_CDNA3_##id:                                                                           \
        return function(CVT_##src, CVT_##dst, in);

INLINE cdna3_result cdna3_execute(cvt_cdna3_op op, cdna3_operands in)
{
    switch (op) {
        CVT_CDNA3_OPS(CDNA3_CASE)
    case CVT_CDNA3_OP_COUNT: // no op; the callers have refused it
        break;
    }
    return (cdna3_result){constant(0), constant(0)};
}
