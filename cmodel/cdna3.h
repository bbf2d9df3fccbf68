// One lane of CDNA3's FP8 instructions, around the rounding core.
// Include word.h or array/lanes.h first; a word has at least 32 bits.
#pragma once

#include "core.h"

typedef struct {
    word src0, src1, old, sel, abs, neg, ovfl;
} cdna3_operands;

typedef struct {
    word low, high;
} cdna3_result;

INLINE word cdna3_narrow(cvt_format format, cvt_round round, cdna3_operands in, unsigned source)
{
    const word sign = constant(sign_bit(&format_rows[CVT_F32]));
    word x = source ? in.src1 : in.src0;
    x = (x & ~(bit_is_set(in.abs, source) & sign)) ^ (bit_is_set(in.neg, source) & sign);

    cvt_plan plan =
        make_plan(&format_rows[CVT_F32], &format_rows[format], &(cvt_policy){.round = round});
    unpacked u = unpack(&plan, x);
    aligned a = align(&plan, u);
    // Overflow and Inf give NaN, or under FP16_OVFL the largest value, which is the code before it.
    word extreme = constant(beyond_largest(&format_rows[format])) - (in.ovfl & 1);
    return pack(&plan, u, a, round_off(&plan, u, a, in.src1), (extremes){extreme, extreme}).y;
}

INLINE word cdna3_widen(cvt_format format, word byte)
{
    cvt_plan plan = make_plan(&format_rows[format], &format_rows[CVT_F32], &(cvt_policy){0});
    return convert(&plan, byte, constant(0)).y;
}

// Writes `value` into the `bits` of `old` that start at `position`.
INLINE cdna3_result cdna3_merge(word old, word value, unsigned bits, word position)
{
    word kept = old & ~(constant(low_bits(bits)) << position);
    return (cdna3_result){kept | value << position, constant(0)};
}

INLINE cdna3_result cdna3_in_format(cvt_cdna3_op fp8_op, cvt_format format, cdna3_operands in)
{
    word byte = (in.sel & 3) << 3, half = (in.sel & 1) << 4;
    switch (fp8_op) {
    case CVT_CDNA3_PK_FP8_F32: {
        word pair = cdna3_narrow(format, CVT_RNE, in, 0) | cdna3_narrow(format, CVT_RNE, in, 1)
                                                               << 8;
        return cdna3_merge(in.old, pair, 16, half);
    }
    case CVT_CDNA3_SR_FP8_F32:
        return cdna3_merge(in.old, cdna3_narrow(format, CVT_SR, in, 0), 8, byte);
    case CVT_CDNA3_F32_FP8:
        return (cdna3_result){cdna3_widen(format, in.src0 >> byte), constant(0)};
    default:
        return (cdna3_result){cdna3_widen(format, in.src0 >> half),
                              cdna3_widen(format, in.src0 >> half >> 8)};
    }
}

// Each fp8 op has an even number, and its bf8 twin the next one.
INLINE cdna3_result cdna3_lane(cvt_cdna3_op op, cdna3_operands in)
{
    return op & 1 ? cdna3_in_format(op - 1, CVT_E5M2FNUZ, in)
                  : cdna3_in_format(op, CVT_E4M3FNUZ, in);
}
