// The rounding core. Every conversion in the library, of floats and integers alike, is this code.
//
// f32's 3FAC0000, which is 1.34375, becomes e4m3 under round to nearest-even:
//
//   decode   sign 0, exponent 127, significand 1.010 1100...
//   scale    exponent 127 - 127 + 7 = 7, in e4m3's bias
//   round    1.010 | 1100...     e4m3 keeps three mantissa bits
//            kept    round bits  the first is the guard bit; the OR of the others is sticky
//            Cut off, the code is 0111 010. The round bits are over one half, so add 1: 0111 011.
//   encode   0 0111 011 = 3B, which is 1.375, and inexact
//
// Start reading at `convert`, on the last lines, and skip each `if (plan->...)` the first time.
// `cvtsim explain` and the RTL cut the same path into unpack (here `decode` and `scale`), align
// (`align`), round (`round_off`) and pack (`encode`).
//
// The core uses integers only, and no result hangs on a branch. An `if` either tests the plan
// (plan.h), as a generate block tests a parameter, or skips work that none of the numbers in a SIMD
// register needs. So the same code runs on SIMD registers, and becomes a netlist. Include word.h or
// array/simd.h first.
#pragma once

#include "masks.h"
#include "plan.h"
#include "tapered.h"

// ---- Decode ----

typedef struct {
    word sign, is_special, is_nan, is_signalling; // conditions; special is Inf or NaN
    word exponent;                                // may be negative
    word significand;                             // with its hidden bit
} decoded;

// Moves a subnormal's leading one up to the hidden bit, by halving steps.
INLINE void normalise(const cvt_plan *plan, decoded *d)
{
#pragma GCC unroll 6
    for (unsigned stage = 0; stage < 6; stage++) { // counted, so that every clang unrolls it whole
        unsigned step = 32 >> stage;
        if (step < WORD_BITS && step <= plan->src_mantissa) {
            word has_room = is_zero(d->significand >> (plan->src_mantissa + 1 - step));
            if (plan->src_is_integer && !may_hold(has_room)) // neighbours are often as long
                continue;
            d->significand = pick(has_room, d->significand << step, d->significand);
            d->exponent -= has_room & constant(step);
        }
    }
}

INLINE decoded decode(const cvt_plan *plan, word x)
{
    decoded d;
    word magnitude = x & constant(plan->src_magnitude);
    if (plan->src_is_tapered)
        magnitude = rank_of_code(magnitude);
    d.sign = ~is_zero(x & constant(plan->src_sign));
    d.is_special = signed_below(constant(plan->src_largest), magnitude);
    d.is_nan = signed_below(constant(plan->src_nan_above), magnitude);
    if (plan->nan_is_negative_zero) {
        d.is_nan = d.sign & is_zero(magnitude);
        d.is_special |= d.is_nan;
    }
    if (plan->src_is_integer) {
        magnitude = negated_if(d.sign, x) & constant(plan->src_magnitude);
        d.is_special = d.is_nan = constant(0);
    }
    d.is_signalling = d.is_nan & signed_below(magnitude, constant(plan->src_quiet_from));
    if (plan->drops_sign)
        d.sign = constant(0);

    // A subnormal has the exponent of field 1. Subtracting exponent - 1 from the field leaves just
    // the hidden bit there. In e4m3, 0111 010 - 0110 000 is the significand 1.010, while the
    // subnormal 0000 010 loses nothing and is 0.010.
    word field = magnitude >> plan->src_mantissa;
    d.exponent = signed_maximum(field, constant(plan->least_field));
    d.significand = magnitude + constant(UINT64_C(1) << plan->src_mantissa) -
                    (d.exponent << plan->src_mantissa);
    if (plan->src_is_tapered) {
        word counts_as_zero = signed_below(magnitude, constant(plan->zero_below));
        tapered_value value = value_of_rank(magnitude & ~counts_as_zero);
        d.exponent = value.exponent;
        d.significand = value.significand;
    }
    if (plan->zero_below)
        d.significand &= ~signed_below(magnitude, constant(plan->zero_below));
    // Only needed if a source subnormal can be normal in the destination.
    if (plan->normalise && may_hold(is_zero(field) & ~is_zero(d.significand)))
        normalise(plan, &d);
    d.significand <<= plan->extend;
    return d;
}

// ---- Scale ----

// Multiplies by 2^places. From here on, the destination's least normal has the exponent 1.
INLINE decoded scale(const cvt_plan *plan, decoded d, word places)
{
    d.exponent += places;
    if (plan->normalise) // zero stays below the normals
        d.exponent &= ~is_zero(d.significand);
    return d;
}

// ---- Round ----

// Every mode is one comparison: the magnitude goes up if the round bits, as a fraction of a step,
// are above a threshold. An odd code inverts the threshold of the two modes that care.
#define HALF (UINT64_C(1) << 63)
#define HALF_OR_MORE (HALF - 1)
#define ANY UINT64_C(0)
#define NEVER UINT64_MAX
// clang-format off
static const struct thresholds {
    uint64_t positive, negative, inverted_if_odd;
} thresholds_of[CVT_SR + 1] = {
    [CVT_RNE] = {HALF,         HALF,         UINT64_MAX}, // odd: HALF_OR_MORE
    [CVT_RNA] = {HALF_OR_MORE, HALF_OR_MORE, 0},
    [CVT_RTZ] = {NEVER,        NEVER,        0},
    [CVT_RUP] = {ANY,          NEVER,        0},
    [CVT_RDN] = {NEVER,        ANY,          0},
    [CVT_RTO] = {ANY,          ANY,          UINT64_MAX}, // odd: NEVER
};
// clang-format on

// The random bits, at the top of a word like the round bits.
INLINE word random_bits(const cvt_plan *plan, word seed)
{
    word bits = plan->sr_low ? seed : seed >> (32 - plan->sr_width);
    return bits << (WORD_BITS - plan->sr_width);
}

INLINE word rounding_threshold(const cvt_plan *plan, word sign, word code, word seed)
{
    if (plan->stochastic) {
        // Adding the random bits to the round bits carries exactly when those are above ~random.
        word random = random_bits(plan, seed);
        if (!plan->sr_half)
            return ~random;
        // Variants b and c first round the round bits to the random bits' width, which is to add
        // half of the last random bit. In c a tie goes up only from an odd number. That decides
        // the carry only if the sum is all ones, where the number is odd if `random` is even.
        word last_bit = random >> (WORD_BITS - plan->sr_width) & constant(plan->sr_parity);
        return ~(random | constant(top_bits(plan->sr_half))) + last_bit;
    }
    const struct thresholds *mode = &thresholds_of[plan->round];
    const uint64_t pair[2] = {top_bits(mode->positive), top_bits(mode->negative)};
    return by_sign(sign, pair) ^ (is_odd(code) & constant(mode->inverted_if_odd));
}

typedef struct {
    word below_normal; // binades below the destination's least normal
    word shift;
    word kept;       // the significand, in steps of the destination
    word round_bits; // the fraction of a step beyond it: the guard bit is on top
    word inexact;    // a condition
} aligned;

// Below the least normal the step stops shrinking, so each further binade drops one more bit.
INLINE aligned align(const cvt_plan *plan, decoded d)
{
    aligned a;
    a.below_normal = signed_maximum(1 - d.exponent, constant(0));
    a.shift = constant(plan->drop) + a.below_normal;
    if (plan->dst_is_tapered)
        a.shift += binade_at(d.exponent + a.below_normal).lost_bits;

    // Once the whole significand lies under the guard bit, it only counts as "not zero"...
    unsigned farthest = plan->fills_word ? WORD_BITS : plan->drop + plan->dst_mantissa + 2;
    word near_shift = minimum(a.shift, constant(farthest));
    a.kept = plan->fills_word ? split_fully(d.significand, near_shift, &a.round_bits)
                              : split(d.significand, near_shift, &a.round_bits);
    a.inexact = ~is_zero(a.round_bits);

    // ...except to random bits, which reach further down, or if the word had no room for that.
    word further = minimum(a.shift - near_shift, constant(WORD_BITS - 1));
    if (plan->jams)
        a.round_bits = shift_right_jam(a.round_bits, further);
    else if (plan->stochastic)
        a.round_bits >>= further;
    return a;
}

typedef struct {
    word truncated, magnitude; // codes without a sign, before and after rounding
    word round_up, inexact, tiny, under_range, flushed, overflow; // conditions
} rounded;

// A tapered format's even and odd are those of the count of steps.
INLINE word parity_of(const cvt_plan *plan, aligned a, word truncated)
{
    return plan->dst_is_tapered ? a.kept : truncated;
}

INLINE rounded round_off(const cvt_plan *plan, decoded d, aligned a, word seed)
{
    rounded r = {.inexact = a.inexact, .under_range = constant(0), .flushed = constant(0)};
    const word least_normal = constant(UINT64_C(1) << plan->dst_mantissa);
    const word not_zero = ~is_zero(d.significand);

    // The hidden bit of `kept` adds the missing 1 to the exponent field. One increment then
    // serves both fields: a carry out of the mantissa is the step into the next binade.
    word field = minimum(a.below_normal - (1 - d.exponent), constant(plan->top_field));
    word code = (field << plan->dst_mantissa) + a.kept;
    if (plan->dst_is_tapered)
        code = binade_at(field + 1).base + a.kept;
    r.truncated = plan->dst_low == CVT_LOW_SUBNORMALS ? code : code - least_normal;
    word threshold = rounding_threshold(plan, d.sign, parity_of(plan, a, r.truncated), seed);
    r.round_up = below(threshold, a.round_bits);
    r.magnitude = plus_one_if(r.round_up, r.truncated);

    // Tininess after rounding is judged as if there were no subnormals. Just under the least normal
    // that means a step half as long, so the decision is taken again, one bit further down.
    word tiny_before = below(code, least_normal);
    word reaches_normal = equal(code, least_normal - 1) & signed_below(a.round_bits, constant(0)) &
                          below(threshold, a.round_bits << 1);
    word tiny_after = tiny_before & ~reaches_normal;

    if (plan->dst_low != CVT_LOW_SUBNORMALS) { // all that would be subnormal gives code 0
        r.truncated &= ~tiny_before;
        r.magnitude &= ~tiny_before;
        r.under_range = tiny_before;
        r.inexact |= tiny_before;
    }
    if (plan->dst_low == CVT_LOW_NOSUB) { // and there, code 0 is zero
        tiny_before = is_zero(r.truncated);
        tiny_after = is_zero(r.magnitude);
        r.under_range = tiny_before & not_zero;
        r.inexact = (r.inexact | tiny_before) & not_zero;
    }
    r.tiny = plan->tininess_before ? tiny_before : tiny_after;
    if (plan->flush != CVT_FLUSH_NONE) {
        r.flushed = (plan->flush == CVT_FLUSH_BEFORE ? tiny_before : tiny_after) & not_zero;
        r.magnitude &= ~r.flushed;
    }

    r.overflow = below(by_sign(d.sign, plan->dst_largest), r.magnitude);
    if (plan->dst_is_integer) // its code may fill the word, with no room to show the excess
        r.overflow |= signed_below(constant(1), d.exponent);
    if (plan->dst_low == CVT_LOW_NOZERO && !plan->dst_sign) // no negative number rounds to zero
        r.overflow |= d.sign & not_zero;
    return r;
}

// ---- Encode ----

typedef struct {
    word y, flags;
} converted;

INLINE word with_sign(const cvt_plan *plan, word sign, word magnitude)
{
    if (plan->dst_is_integer)
        return negated_if(sign, magnitude) & constant(plan->dst_mask);
    if (plan->dst_is_tapered)
        magnitude = code_of_rank(magnitude);
    if (plan->unsigned_zero)
        sign &= ~is_zero(magnitude);
    return magnitude | (sign & constant(plan->dst_sign));
}

// Where the condition holds, the result and the flags are those that the plan has ready.
INLINE converted except(converted c, word condition, word sign, const struct cvt_outcome *outcome)
{
    return (converted){pick(condition, by_sign(sign, outcome->y), c.y),
                       pick(condition, by_sign(sign, outcome->flags), c.flags)};
}

INLINE word nan_payload(const cvt_plan *plan, decoded d)
{
    word lost_a_one = ~is_zero(d.significand & constant(low_bits(plan->drop)));
    word mantissa = (d.significand >> plan->drop) & constant(low_bits(plan->dst_mantissa));
    return mantissa | (lost_a_one & constant(plan->payload_sticky));
}

INLINE converted encode_specials(const cvt_plan *plan, decoded d, converted c)
{
    c = except(c, d.is_special, d.sign, &plan->inf);
    c = except(c, d.is_nan, d.sign, &plan->nan);
    c.flags |= d.is_signalling & constant(plan->signalling_flags);
    if (plan->payload)
        c.y |= d.is_nan & nan_payload(plan, d);
    return c;
}

INLINE converted encode_number(const cvt_plan *plan, decoded d, rounded r)
{
    converted c = {
        with_sign(plan, d.sign, r.magnitude),
        r.inexact & (constant(plan->inexact_flags) | (r.tiny & constant(plan->underflow_flags)))};
    if (plan->flush != CVT_FLUSH_NONE)
        c.flags = pick(r.flushed, constant(plan->flush_flags), c.flags);
    return except(c, r.overflow, d.sign, &plan->overflow);
}

INLINE converted encode(const cvt_plan *plan, decoded d, rounded r)
{
    converted c = encode_number(plan, d, r);
    if (seldom_holds(d.is_special))
        c = encode_specials(plan, d, c);
    c.y <<= plan->dst_pad;
    return c;
}

// A block scales each number in its own way, and joins in here.
INLINE converted round_and_encode(const cvt_plan *plan, decoded d, word seed)
{
    return encode(plan, d, round_off(plan, d, align(plan, d), seed));
}

INLINE converted convert(const cvt_plan *plan, word x, word seed)
{
    return round_and_encode(plan, scale(plan, decode(plan, x), constant(plan->rebias)), seed);
}
