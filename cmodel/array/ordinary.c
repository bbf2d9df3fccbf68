// A short cut for ordinary numbers. Their exponent and mantissa move as one integer, and of the
// core only the rounding decision is left. To an integer, one shift comes before it.
#include "simd.h"

#include "../core.h"

// In 16-bit channels an f32 is a bf16 and a tail of sixteen more bits, and the plan is bf16's.
INLINE bool reads_a_tail(element_run run)
{
    return CHANNEL_BITS == 16 && run.in_bytes == 4;
}

INLINE word load_with_tail(element_run run, size_t at, word *tail)
{
    prefetch(run, at);
    *tail = constant(0);
    if (!reads_a_tail(run))
        return load(run.in, run.in_bytes, at);
    word x;
    load_halves((const uint8_t *)run.in + at * run.in_bytes, tail, &x);
    return x;
}

// Converts one vector to integers. Returns what must lie within the span.
INLINE word cast_vector(const cvt_plan *plan, span ordinary, element_run run, size_t at)
{
    word tail, x = load_with_tail(run, at, &tail);
    word magnitude = x & constant(~plan->src_sign);
    word negative = plan->src_sign == top_bits(HALF) ? top_bit_is_set(x) : ~equal(x, magnitude);
    // A subnormal gets a hidden bit too. It lies so far down that it only counts as "not zero".
    word fraction = x << (WORD_BITS - 1 - plan->src_mantissa) | constant(top_bits(HALF));
    word significand = fraction >> CAST_HEADROOM;
    if (reads_a_tail(run))
        significand |= minimum(tail, constant(1));
    word places = constant(ordinary.top_field + 1) - (magnitude >> plan->src_mantissa);
    word rest, kept = split(significand, minimum(places, constant(WORD_BITS - 1)), &rest);
    if (plan->round != CVT_RNE)
        rest &= ~is_zero(magnitude | tail);
    kept = plus_one_if(below(rounding_threshold(plan, negative, kept, constant(0)), rest), kept);
    store(run.out, run.out_bytes, at, negated_if(negative, kept) & constant(plan->dst_mask));
    return plan->dst_sign ? magnitude : x;
}

// Each of these two returns whether some channel was not ordinary. A cast is so short that the test
// would be a large part of it, so several vectors share one.
enum { CAST_AT_ONCE = CHANNELS < STEP / 4 ? 4 * CHANNELS : STEP };

INLINE bool cast_ordinary(const cvt_plan *plan, span ordinary, element_run run, size_t at)
{
    word least_inverse = constant(UINT64_MAX);
#pragma GCC unroll 4
    for (size_t i = 0; i < CAST_AT_ONCE; i += CHANNELS)
        least_inverse = minimum(least_inverse, ~cast_vector(plan, ordinary, run, at + i));
    return may_hold(below(constant(ordinary.count - 1), ~least_inverse));
}

INLINE bool convert_ordinary(const cvt_plan *plan, span ordinary, element_run run, size_t at)
{
    bool reads_tail = reads_a_tail(run), writes_tail = CHANNEL_BITS == 16 && run.out_bytes == 4;
    word tail, x = load_with_tail(run, at, &tail);
    word zero = is_zero((x & constant(ordinary.zero_bits)) | tail);
    if (ordinary.ignored)
        x &= constant(~ordinary.ignored);
    // Any stray bit above the sign stays in, and takes the number out of the span.
    word magnitude = x & constant(~plan->src_sign), positive = equal(x, magnitude);

    word kept, rest;
    if (plan->extend) { // the mantissa does not shrink
        kept = magnitude << (plan->extend - 1) | tail >> 1 >> (WORD_BITS - plan->extend);
        rest = tail << (plan->extend - 1);
    } else {
        kept = magnitude >> plan->drop;
        rest = magnitude << (WORD_BITS - plan->drop);
        rest |= reads_tail ? minimum(tail, constant(1)) : tail;
    }
    kept += constant((plan->rebias - (plan->dst_low != CVT_LOW_SUBNORMALS)) << plan->dst_mantissa);
    if (reads_tail || !(plan->extend || writes_tail)) {
        word seed = plan->stochastic ? load(run.seeds, sizeof *run.seeds, at) : constant(0);
        kept = plus_one_if(below(rounding_threshold(plan, ~positive, kept, seed), rest), kept);
    }
    word y = pick(zero, constant(0), kept);
    if (plan->dst_sign)
        y |= pick(positive, constant(0), constant(plan->dst_sign));
    else
        y = pick(positive, y, constant(plan->overflow.y[1]));
    y <<= plan->dst_pad;
    if (writes_tail)
        store_halves((uint8_t *)run.out + at * run.out_bytes, rest, y);
    else
        store(run.out, run.out_bytes, at, y);

    // Moved to the bottom of the signed numbers, the span has only one end to test.
    const uint64_t bottom = UINT64_C(1) << (WORD_BITS - 1);
    word moved = magnitude + constant(bottom - ordinary.first);
    word outside = signed_below(constant(bottom + ordinary.count - 1), moved);
    return may_hold(pick(zero, constant(0), outside));
}

INLINE size_t convert_run(cvt_plan plan, span ordinary, element_run run, leftovers *left)
{
    // A bit a vector notes the leftovers. A branch for each would often be mispredicted.
    enum { GROUP = CHANNELS < 8 ? 64 * CHANNELS : MOST_LEFT / 2 };
    size_t at = 0;
    left->count = 0;
    const size_t length = left->length = plan.dst_is_integer ? CAST_AT_ONCE : CHANNELS;
    while (at < run.count && left->count * length + GROUP <= MOST_LEFT) {
        uint64_t missed = 0;
        for (size_t end = run.count - at < GROUP ? run.count : at + GROUP; at < end; at += length)
            missed =
                2 * missed + (plan.dst_is_integer ? cast_ordinary(&plan, ordinary, run, at)
                                                  : convert_ordinary(&plan, ordinary, run, at));
        for (; missed; missed &= missed - 1)
            left->starts[left->count++] = at - length * (1 + (unsigned)__builtin_ctzll(missed));
    }
    return at;
}

// From here on, each function restates what it has just tested. That lets the compiler make a
// loop without the other cases.
INLINE size_t convert_by_mode(cvt_plan plan, span ordinary, element_run run, leftovers *left)
{
    plan.stochastic &= CHANNEL_BITS >= 32; // no seed fits a shorter channel
    if (plan.round != CVT_RNE || run.in_bytes < run.out_bytes)
        return convert_run(plan, ordinary, run, left);
    plan.round = CVT_RNE;
    plan.stochastic = false;
    return convert_run(plan, ordinary, run, left);
}

INLINE size_t convert_by_format(cvt_plan plan, span ordinary, element_run run, leftovers *left)
{
    plan.dst_is_integer = false;
    if (ordinary.ignored || !plan.dst_sign || plan.dst_pad || plan.sr_half)
        return convert_by_mode(plan, ordinary, run, left);
    ordinary.ignored = plan.sr_half = plan.dst_pad = 0;
    return convert_by_mode(plan, ordinary, run, left);
}

INLINE size_t cast_by_size(cvt_plan plan, span ordinary, element_run run, leftovers *left)
{
    plan.dst_is_integer = true;
    plan.stochastic = false;
    const unsigned usual_mantissa = row_of(CHANNEL_BITS == 16 ? CVT_BF16 : CVT_F32).mantissa_bits;
    const unsigned usual_out_bytes = CHANNEL_BITS == 16 ? 1 : 4; // f32 to i8, or to i32
    if (CHANNEL_BITS == 64 || run.in_bytes != 4 || run.out_bytes != usual_out_bytes ||
        !plan.dst_sign || plan.src_sign != top_bits(HALF) || plan.src_mantissa != usual_mantissa ||
        plan.dst_mask != low_bits(8 * usual_out_bytes))
        return convert_run(plan, ordinary, run, left);
    run.in_bytes = 4;
    run.out_bytes = usual_out_bytes;
    plan.src_sign = top_bits(HALF);
    plan.src_mantissa = usual_mantissa;
    plan.dst_mask = low_bits(8 * usual_out_bytes);
    return convert_by_mode(plan, ordinary, run, left);
}

#define USUAL(channel_bits, in, out, is_extended)                                                  \
    if (CHANNEL_BITS == (channel_bits) && run.in_bytes == (in) && run.out_bytes == (out) &&        \
        (plan->extend > 0) == (is_extended)) {                                                     \
        run.in_bytes = (in);                                                                       \
        run.out_bytes = (out);                                                                     \
        return convert_by_format(*plan, ordinary, run, left);                                      \
    }

size_t FOR_THIS_ISA(JOIN(cvt_ordinary, CHANNEL_BITS, ))(const cvt_plan *plan, span ordinary,
                                                        element_run run, leftovers *left)
{
    if (plan->dst_is_integer)
        return cast_by_size(*plan, ordinary, run, left);
    USUAL(16, 4, 1, false)
    USUAL(16, 4, 2, true)
    USUAL(16, 2, 1, false)
    USUAL(16, 2, 4, false)
    USUAL(16, 2, 4, true)
    USUAL(16, 1, 2, true)
    USUAL(16, 1, 4, true)
    USUAL(32, 4, 1, false)
    USUAL(32, 4, 2, false)
    USUAL(32, 4, 4, false)
    USUAL(64, 8, 4, false)
    USUAL(64, 4, 8, true)
    return convert_by_format(*plan, ordinary, run, left);
}
