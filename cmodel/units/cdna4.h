// CDNA4's conversions for one thread of a wave, around the rounding core.
// Include word.h or array/simd.h first; a word holds one 32-bit register.
#pragma once

#include "../core.h"
#include "../unit.h"

// The unit's fields.
enum { SRC0 = FIRST_FIELD, SRC1, SEED, SCALE, OLD, SEL, ABS, NEG, OVFL, DST };

enum { MOST_ELEMENTS = 32, MOST_REGISTERS = 32 };

// Of `scale`, only an f32's exponent field counts.
enum { SCALE_BIT = 23, SCALE_OF_ONE = 127, SCALE_OF_NAN = 255 };

// ---- One element ----

INLINE bool cdna4_widens(cvt_format src, cvt_format dst)
{
    return row_of(src).mantissa_bits < row_of(dst).mantissa_bits;
}

INLINE cvt_policy narrowing_policy(cvt_format dst, cvt_round round, bool ovfl)
{
    cvt_policy policy = {.round = round, .saturate_overflow = ovfl, .saturate_inf = ovfl};
    if (dst == CVT_E4M3 || dst == CVT_E5M2) {
        policy.nan = CVT_NAN_CODE;
        policy.nan_code = dst == CVT_E4M3 ? 0xFF : 0xFE;
    } else if (dst == CVT_F16 || dst == CVT_BF16) {
        policy.nan = CVT_NAN_QUIET;
        policy.saturate_inf = ovfl && round == CVT_SR;
    } else {
        policy.nan = CVT_NAN_INF;
    }
    return policy;
}

INLINE cvt_policy widening_policy(cvt_format src, cvt_format dst, bool ovfl)
{
    const cvt_format_row to = row_of(dst);
    if (src == CVT_BF16)
        return (cvt_policy){.nan = CVT_NAN_QUIET};
    return (cvt_policy){.nan = CVT_NAN_CODE,
                        .nan_code = sign_bit(&to) | quiet_nan_code(&to),
                        .saturate_overflow = ovfl && dst == CVT_F16};
}

// All but the scale, which is an operand.
INLINE cvt_policy cdna4_policy(cvt_format src, cvt_format dst, bool stochastic, bool ovfl)
{
    return cdna4_widens(src, dst) ? widening_policy(src, dst, ovfl)
                                  : narrowing_policy(dst, stochastic ? CVT_SR : CVT_RNE, ovfl);
}

// The two plans differ only in their exceptions. They are made for the largest factor, 2^127, so
// that they normalise whatever any scale can lift into the normals.
typedef struct {
    cvt_plan plain, with_ovfl;
} cdna4_plans;

INLINE cdna4_plans cdna4_plan(cvt_format src, cvt_format dst, bool stochastic)
{
    cvt_policy plain = cdna4_policy(src, dst, stochastic, false);
    cvt_policy with_ovfl = cdna4_policy(src, dst, stochastic, true);
    plain.scale = with_ovfl.scale = SCALE_OF_ONE;
    return (cdna4_plans){make_plan(src, dst, &plain), make_plan(src, dst, &with_ovfl)};
}

typedef struct {
    word x, seed, scale, ovfl; // the scale's exponent field, and one bit
} cdna4_element;

// Multiplies by 2^power.
INLINE decoded decode_scaled(const cvt_plan *plan, cdna4_element in, word power)
{
    decoded d = scale(plan, decode(plan, in.x), constant(plan->rebias - SCALE_OF_ONE) + power);
    word is_poisoned = equal(in.scale, constant(SCALE_OF_NAN));
    d.is_special |= is_poisoned;
    d.is_nan |= is_poisoned;
    return d;
}

INLINE word round_under_ovfl(const cdna4_plans *plans, decoded d, word seed, word ovfl)
{
    rounded r = round_off(&plans->plain, d, align(&plans->plain, d), seed);
    return pick(ovfl, encode(&plans->with_ovfl, d, r).y, encode(&plans->plain, d, r).y);
}

// Widening saturates only what an f32 could hold.
enum { SATURATES_BELOW_POWER = 128 };

// ---- The four model functions ----

INLINE word cdna4_narrow_sr(const cdna4_plans *plans, cdna4_element in)
{
    decoded d = decode_scaled(&plans->plain, in, SCALE_OF_ONE - in.scale);
    return round_under_ovfl(plans, d, in.seed, is_odd(in.ovfl));
}

INLINE word cdna4_narrow(const cdna4_plans *plans, cdna4_element in)
{
    in.seed = constant(0);
    return cdna4_narrow_sr(plans, in);
}

INLINE word cdna4_widen(const cdna4_plans *plans, cdna4_element in)
{
    decoded d = decode_scaled(&plans->plain, in, in.scale - SCALE_OF_ONE);
    word limit = constant(SATURATES_BELOW_POWER + (unsigned)plans->plain.dst_bias);
    return round_under_ovfl(plans, d, constant(0),
                            is_odd(in.ovfl) & signed_below(d.exponent, limit));
}

enum { SEED_TAPS = 0xC5 };

INLINE word cdna4_step_seed(word seed)
{
    return (seed << 1 & constant(UINT32_MAX)) ^ (bit_is_set(seed, 31) & SEED_TAPS);
}

// ---- Where the elements lie ----

// The elements form one field on each side. Where a register has room for several such fields,
// `sel` picks one: its low bits the source's when widening, and the rest the one to replace in
// `old`.
typedef struct {
    unsigned count, src_bits, dst_bits;
    unsigned sources;                    // 2 if src0 and src1 take turns
    unsigned src_sel_bits, dst_sel_bits; // how `sel` divides
    bool has_signs, has_scale, has_old;
} cdna4_layout;

INLINE cdna4_layout layout_of(const cvt_op *op)
{
    const cvt_format_row src = row_of(op->src), dst = row_of(op->dst);
    unsigned sel_bits = op->widths[SEL], has_old = op->widths[OLD] != 0;
    unsigned dst_sel_bits = cdna4_widens(op->src, op->dst) ? has_old : sel_bits;
    return (cdna4_layout){.count = op->lanes,
                          .src_bits = format_bits(&src),
                          .dst_bits = format_bits(&dst),
                          .sources = op->widths[SRC1] ? 2 : 1,
                          .src_sel_bits = sel_bits - dst_sel_bits,
                          .dst_sel_bits = dst_sel_bits,
                          .has_signs = op->widths[ABS],
                          .has_scale = op->widths[SCALE],
                          .has_old = has_old};
}

typedef struct {
    word scale, old, sel, abs, neg, ovfl;
} cdna4_controls;

INLINE unsigned source_of(const cdna4_layout *at, unsigned k)
{
    return at->sources == 2 && k % 2 ? SRC1 : SRC0;
}

// Counted from the start of the field that `sel` picks.
INLINE unsigned source_bit(const cdna4_layout *at, unsigned k)
{
    return (at->sources == 2 ? k / 2 : k) * at->src_bits;
}

INLINE word source_field_bit(const cdna4_layout *at, word sel)
{
    return (sel & constant(low_bits(at->src_sel_bits))) * constant(at->count * at->src_bits);
}

INLINE word result_field_bit(const cdna4_layout *at, word sel)
{
    word number = sel >> at->src_sel_bits & constant(low_bits(at->dst_sel_bits));
    return number * constant(at->count * at->dst_bits);
}

// `first` is the register in which the element starts. A 6-bit code may end in the next one.
INLINE cdna4_element element_of(const cdna4_layout *at, const cdna4_controls *in, unsigned k,
                                word first, word next, word seed)
{
    unsigned bit = source_bit(at, k) % 32;
    word x = first >> bit;
    if (bit + at->src_bits > 32)
        x |= next << (32 - bit);
    if (at->src_sel_bits)
        x >>= source_field_bit(at, in->sel);
    if (at->has_signs) {
        word sign = constant(UINT64_C(1) << (at->src_bits - 1));
        x = (x & ~(bit_is_set(in->abs, k) & sign)) ^ (bit_is_set(in->neg, k) & sign);
    }
    return (cdna4_element){x & constant(low_bits(at->src_bits)), seed,
                           at->has_scale ? in->scale >> SCALE_BIT & 0xFF : constant(SCALE_OF_ONE),
                           in->ovfl};
}

// The registers start as zeros.
INLINE void place_result(const cdna4_layout *at, unsigned k, word y, word *dst)
{
    unsigned number = k * at->dst_bits / 32, bit = k * at->dst_bits % 32;
    dst[number] |= y << bit;
    if (bit + at->dst_bits > 32)
        dst[number + 1] |= y >> (32 - bit);
}

INLINE word merged_into_old(const cdna4_layout *at, const cdna4_controls *in, word results)
{
    if (!at->has_old)
        return results;
    word position = result_field_bit(at, in->sel);
    word replaced = constant(low_bits(at->count * at->dst_bits)) << position;
    return (in->old & ~replaced) | results << position;
}
