// Ascend's casts, around the rounding core. They work on groups of four bytes, each group on its
// own: one f32 or two 16-bit elements on one side, and bytes or fp4 pairs on the other.
// Include word.h or array/simd.h first; a word has at least 32 bits.
#pragma once

#include "../core.h"
#include "operands.h"

typedef struct {
    word src, mask; // the group's four mask bits are the low ones
    ascend_controls set;
} ascend_operands;

// ---- One element ----

// An op ignores the controls that it lacks.
INLINE cvt_policy ascend_policy(cvt_format src, cvt_format dst, ascend_controls set)
{
    const cvt_format_row to = row_of(dst);
    cvt_policy policy = {.saturate_overflow = set.sat, .saturate_inf = set.sat};
    if (dst == CVT_E4M3 || dst == CVT_E5M2) {
        policy.nan = CVT_NAN_ALL_CODE;
        policy.nan_code = set.sat && !set.keepnan ? 0 : magnitude_mask(&to);
        return policy;
    }
    if (dst == CVT_HIF8) {
        policy.round = CVT_RNA;
        policy.nan = CVT_NAN_CODE;
        policy.nan_code = set.sat ? 0 : quiet_nan_code(&to);
        return policy;
    }
    if (dst == CVT_F32 || dst == CVT_F16)
        return (cvt_policy){.nan = CVT_NAN_CODE, .nan_code = magnitude_mask(&to)};
    // e8m0 is bf16's exponent field, copied either way.
    if (dst == CVT_E8M0)
        return (cvt_policy){.round = CVT_RTZ};
    if (src == CVT_E8M0)
        return (cvt_policy){.flush = CVT_FLUSH_BEFORE};
    return (cvt_policy){.round = src == CVT_BF16 ? set.round : CVT_RNE};
}

enum { HYBRID_F32_BITS = 14, HYBRID_TOP_EXPONENT = TAPERED_MAX_EXPONENT + TAPERED_BIAS };

// Hybrid rounding leaves to rna the binades with a whole mantissa, what lies under 2^-23, and all
// from 40960 on.
INLINE word rounds_hybrid(decoded d, aligned a)
{
    word is_short = ~is_zero(binade_at(d.exponent + a.below_normal).lost_bits);
    word is_in_range = below(a.below_normal, constant(2)) & ~is_zero(d.significand);
    word from_last_tie =
        signed_below(constant(HYBRID_TOP_EXPONENT), d.exponent + (a.round_bits >> (WORD_BITS - 1)));
    return is_short & is_in_range & ~from_last_tie & ~d.is_special;
}

// The input's own lowest bits stand in for random ones.
INLINE word hybrid_goes_up(cvt_format src, decoded d, aligned a)
{
    if (src == CVT_F32)
        return ~below(a.round_bits >> (WORD_BITS - HYBRID_F32_BITS),
                      d.significand & constant(low_bits(HYBRID_F32_BITS)));
    return ~below(a.round_bits >> (WORD_BITS - 2), (d.significand & 1) << 1 | 1);
}

INLINE word ascend_convert(cvt_format src, cvt_format dst, ascend_controls set, word x)
{
    const cvt_policy policy = ascend_policy(src, dst, set);
    cvt_plan plan = make_plan(src, dst, &policy);
    plan.stochastic = false; // no cast mode is, which the compiler cannot see
    decoded d = scale(&plan, decode(&plan, x), constant(plan.rebias));
    aligned a = align(&plan, d);
    if (dst == CVT_HIF8 && set.hybrid) // rna goes up on round bits of all ones, and not on zeros
        a.round_bits = pick(rounds_hybrid(d, a), hybrid_goes_up(src, d, a), a.round_bits);
    return encode(&plan, d, round_off(&plan, d, a, constant(0))).y;
}

// ---- The model functions that the rows name. operands.h has the shape of each. ----

INLINE word ascend_narrow(cvt_format src, cvt_format dst, ascend_operands in)
{
    word first = ascend_convert(src, dst, in.set, in.src);
    word second = ascend_convert(src, dst, in.set, in.src >> 16);
    return ((first | second << 4) << (8 * in.set.part)) & bit_is_set(in.mask, 0);
}

INLINE word ascend_widen(cvt_format src, cvt_format dst, ascend_operands in)
{
    word byte = in.src >> (8 * in.set.part);
    word first = ascend_convert(src, dst, in.set, byte);
    word second = ascend_convert(src, dst, in.set, byte >> 4);
    return (first | second << 16) & bit_is_set(in.mask, in.set.part);
}

// A wide element fills a slot of 2 or 4 bytes, and its 8-bit code is the slot's byte `part`.
INLINE word slot_to_byte(cvt_format src, cvt_format dst, ascend_operands in, unsigned slot)
{
    word code = ascend_convert(src, dst, in.set, in.src >> (8 * slot));
    return (code << (8 * (slot + in.set.part))) & bit_is_set(in.mask, slot);
}

INLINE word byte_to_slot(cvt_format src, cvt_format dst, ascend_operands in, unsigned slot)
{
    word wide = ascend_convert(src, dst, in.set, in.src >> (8 * (slot + in.set.part)));
    if (gates_twice(src))
        wide &= bit_is_set(in.mask, slot);
    return (wide << (8 * slot)) & bit_is_set(in.mask, slot + in.set.part);
}

INLINE word ascend_to_bytes(cvt_format src, cvt_format dst, ascend_operands in)
{
    word first = slot_to_byte(src, dst, in, 0);
    return src == CVT_F32 ? first : first | slot_to_byte(src, dst, in, 2);
}

INLINE word ascend_from_bytes(cvt_format src, cvt_format dst, ascend_operands in)
{
    word first = byte_to_slot(src, dst, in, 0);
    return dst == CVT_F32 ? first : first | byte_to_slot(src, dst, in, 2);
}

#define ASCEND_CASE(id, name, function, src, dst, ...)                                             \
    case ASCEND_##id:                                                                              \
        return function(CVT_##src, CVT_##dst, in);

INLINE word ascend_group(ascend_op op, ascend_operands in)
{
    switch (op) {
        ASCEND_OPS(ASCEND_CASE)
    case ASCEND_OP_COUNT: // no op; the callers have refused it
        break;
    }
    return constant(0);
}
