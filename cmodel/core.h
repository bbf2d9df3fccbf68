// The rounding core: unpack, align, round, pack. Every conversion in the library is this code.
//
// It uses integers only and never branches on a number: its `if`s test the plan, as a generate
// block tests a parameter. So it runs on vectors as it stands, and translates to a netlist.
// Include word.h or array/lanes.h first.
#pragma once

#include "plan.h"

typedef struct {
    word sign, is_special, is_nan, is_signalling; // masks; special is Inf or NaN
    word exponent;                                // biased as in the destination; may be negative
    word significand;                             // with its hidden bit
} unpacked;

typedef struct {
    word below_normal; // binades below the destination's least normal
    word shift;
    word kept;    // the significand, in steps of the destination
    word rest;    // the fraction of a step beyond it, left-aligned: the guard bit is on top
    word inexact; // a mask
} aligned;

typedef struct {
    word random;                            // left-aligned like `rest`
    word truncated, magnitude;              // codes without a sign, before and after rounding
    word round_up, tiny, flushed, overflow; // masks
} rounded;

typedef struct {
    word ceiling, infinity;
} extremes;

typedef struct {
    word y, flags;
} converted;

INLINE word is_zero(word value)
{
    return equal(value, constant(0));
}

INLINE word bit_is_set(word value, unsigned bit)
{
    return ~is_zero(value & constant(UINT64_C(1) << bit));
}

INLINE word by_sign(word sign, uint64_t if_positive, uint64_t if_negative)
{
    return constant(if_positive) ^ (sign & constant(if_positive ^ if_negative));
}

// Moves a subnormal's leading one up to the hidden bit, by halving steps.
INLINE void normalise(const cvt_plan *plan, unpacked *u)
{
#pragma GCC unroll 6
    for (unsigned stage = 0; stage < 6; stage++) { // counted, so that every clang unrolls it whole
        unsigned step = 32 >> stage;
        if (step < WORD_BITS && step <= plan->src_mantissa) {
            word has_room = is_zero(u->significand >> (plan->src_mantissa + 1 - step));
            u->significand = pick(has_room, u->significand << step, u->significand);
            u->exponent -= has_room & constant(step);
        }
    }
}

INLINE unpacked unpack(const cvt_plan *plan, word x)
{
    unpacked u;
    word magnitude = x & constant(plan->src_magnitude);
    u.sign = ~is_zero(x & constant(plan->src_sign));
    u.is_special = signed_below(constant(plan->src_largest), magnitude);
    u.is_nan = signed_below(constant(plan->src_nan_above), magnitude);
    if (plan->nan_is_negative_zero)
        u.is_special = u.is_nan = u.sign & is_zero(magnitude);
    u.is_signalling = u.is_nan & signed_below(magnitude, constant(plan->src_quiet_from));

    // A subnormal has the exponent of field 1. Taking all but 1 out of the exponent field
    // leaves the hidden bit of a normal number, and none for a subnormal.
    word field = magnitude >> plan->src_mantissa;
    word exponent = signed_maximum(field, constant(plan->least_field));
    u.significand = magnitude - ((exponent - 1) << plan->src_mantissa);
    u.exponent = exponent + constant(plan->rebias);
    if (plan->daz)
        u.significand &= ~is_zero(field);
    if (plan->normalise) { // only if a source subnormal can be normal in the destination
        if (may_hold(is_zero(field) & ~is_zero(u.significand)))
            normalise(plan, &u);
        u.exponent &= ~is_zero(u.significand);
    }
    u.significand <<= plan->pad;
    return u;
}

// Below the least normal the step stops shrinking, so each further binade drops one more bit.
INLINE aligned align(const cvt_plan *plan, unpacked u)
{
    aligned a;
    a.below_normal = signed_maximum(1 - u.exponent, constant(0));
    a.shift = constant(plan->drop) + a.below_normal;

    // Once the whole significand lies under the guard bit, it only counts as "not zero"...
    word near_shift = minimum(a.shift, constant(plan->drop + plan->dst_mantissa + 2));
    a.kept = split(u.significand, near_shift, &a.rest);
    a.inexact = ~is_zero(a.rest);
    if (plan->stochastic) // ...except to random bits, which reach further down
        a.rest >>= minimum(a.shift - near_shift, constant(WORD_BITS - 1));
    return a;
}

INLINE word random_bits(const cvt_plan *plan, word seed)
{
    if (!plan->stochastic)
        return constant(0);
    word bits = plan->sr_low ? seed : seed >> (32 - plan->sr_width);
    return bits << (WORD_BITS - plan->sr_width);
}

INLINE word rounding_threshold(const cvt_plan *plan, word sign, word kept, word random)
{
    if (plan->stochastic) // rest + random carries exactly when rest > ~random
        return ~random;
    word odd = -(kept & 1);
    word threshold = by_sign(sign, plan->threshold[0] >> (64 - WORD_BITS),
                             plan->threshold[1] >> (64 - WORD_BITS));
    return threshold ^ (odd & constant(plan->odd_flip));
}

INLINE rounded round_off(const cvt_plan *plan, unpacked u, aligned a, word seed)
{
    rounded r = {.random = random_bits(plan, seed), .flushed = constant(0)};
    word threshold = rounding_threshold(plan, u.sign, a.kept, r.random);
    r.round_up = below(threshold, a.rest);

    // The hidden bit of `kept` adds the missing 1 to the exponent field. One increment then
    // serves both fields: a carry out of the mantissa is the step into the next binade.
    word field = minimum(u.exponent + a.below_normal - 1, constant(plan->top_field));
    r.truncated = (field << plan->dst_mantissa) + a.kept;
    r.magnitude = r.truncated - r.round_up; // a true mask is -1
    r.overflow = below(constant(plan->dst_largest), r.magnitude);

    // Tininess is judged as if there were no subnormals. Just under the least normal that means
    // a step half as long, so the decision is taken again, one bit further down.
    word least_normal = constant(UINT64_C(1) << plan->dst_mantissa);
    word subnormal = below(r.truncated, least_normal);
    word reaches_normal = equal(r.truncated, least_normal - 1) & signed_below(a.rest, constant(0)) &
                          below(threshold, a.rest << 1);
    r.tiny = subnormal & ~reaches_normal;
    if (plan->flush != CVT_FLUSH_NONE)
        r.flushed =
            (plan->flush == CVT_FLUSH_BEFORE ? subnormal : r.tiny) & ~is_zero(u.significand);
    return r;
}

INLINE word nan_result(const cvt_plan *plan, unpacked u)
{
    word nan = by_sign(u.sign, plan->nan[0], plan->nan[1]);
    if (plan->payload) {
        word lost_a_one = ~is_zero(u.significand & constant(low_bits(plan->drop)));
        word mantissa = (u.significand >> plan->drop) & constant(low_bits(plan->dst_mantissa));
        nan |= mantissa | (lost_a_one & 1);
    }
    return nan;
}

// The magnitudes that an overflow and an infinity give. The ceiling is the largest value or the
// code after it, so overflow is a clamp.
INLINE extremes extremes_of(const cvt_plan *plan, word sign)
{
    return (extremes){by_sign(sign, plan->ceiling[0], plan->ceiling[1]),
                      constant(plan->dst_infinity)};
}

INLINE converted pack(const cvt_plan *plan, unpacked u, aligned a, rounded r, extremes e)
{
    word magnitude = minimum(r.magnitude, e.ceiling) & ~r.flushed;
    magnitude = pick(u.is_special, e.infinity, magnitude);
    word sign = plan->unsigned_zero ? u.sign & ~is_zero(magnitude) : u.sign;
    word number = magnitude | (sign & constant(plan->dst_sign));

    word underflow = (r.tiny & a.inexact) | r.flushed;
    word flags = (a.inexact & CVT_INEXACT) | (underflow & (CVT_UNDERFLOW | CVT_INEXACT)) |
                 (r.overflow & (CVT_OVERFLOW | CVT_INEXACT));
    word nan_flags =
        by_sign(u.sign, plan->nan_flags[0], plan->nan_flags[1]) | (u.is_signalling & CVT_INVALID);
    flags = pick(u.is_special, constant(plan->inf_flags), flags);

    return (converted){pick(u.is_nan, nan_result(plan, u), number),
                       pick(u.is_nan, nan_flags, flags)};
}

INLINE converted convert(const cvt_plan *plan, word x, word seed)
{
    unpacked u = unpack(plan, x);
    aligned a = align(plan, u);
    return pack(plan, u, a, round_off(plan, u, a, seed), extremes_of(plan, u.sign));
}
