// A short cut for ordinary numbers. Their exponent and mantissa move as one integer, and of the
// core only the rounding decision is left.
#include "lanes.h"

#include "../core.h"

// Converts one vector, and returns whether some lane was not ordinary.
INLINE bool convert_ordinary(const cvt_plan *plan, span ordinary, element_run run, size_t at)
{
    word x, tail = constant(0); // an f32 comes as a bf16 and the sixteen bits under it
    bool has_tail = LANE_BITS == 16 && run.in_bytes == 4;
    if (has_tail)
        load_halves((const uint8_t *)run.in + at * run.in_bytes, &tail, &x);
    else
        x = load(run.in, run.in_bytes, at);
    word magnitude = x & constant(plan->src_magnitude), sign = ~equal(x, magnitude);
    word zero = is_zero((plan->nan_is_negative_zero ? x : magnitude) | tail);

    word kept, rest;
    if (plan->pad) { // the mantissa does not shrink
        kept = magnitude << (plan->pad - 1) | tail >> 1 >> (WORD_BITS - plan->pad);
        rest = tail << (plan->pad - 1);
    } else {
        kept = magnitude >> plan->drop;
        rest =
            magnitude << (WORD_BITS - plan->drop) | (has_tail ? minimum(tail, constant(1)) : tail);
    }
    if (!plan->pad || has_tail) {
        word seed = plan->stochastic ? load(run.seeds, sizeof *run.seeds, at) : constant(0);
        kept -= below(rounding_threshold(plan, sign, kept, random_bits(plan, seed)), rest);
    }
    kept += constant(plan->rebias << plan->dst_mantissa);
    store(run.out, run.out_bytes, at, with_sign(plan, kept & ~zero, sign, zero));

    // Moved to the bottom of the signed numbers, the span has only one end to test.
    const uint64_t bottom = UINT64_C(1) << (WORD_BITS - 1);
    word moved = magnitude + constant(bottom - ordinary.first);
    return may_hold(signed_below(constant(bottom + ordinary.count - 1), moved) & ~zero);
}

INLINE size_t convert_run(cvt_plan plan, span ordinary, element_run run, leftovers *left)
{
    size_t at = 0, count = 0;
    for (; at < run.count && count < MOST_LEFT / LANES; at += LANES) {
        left->starts[count] = at; // kept or not without a branch, which would often be mispredicted
        count += convert_ordinary(&plan, ordinary, run, at);
    }
    left->count = count;
    left->length = LANES;
    return at;
}

// From here on, each function restates what it has just tested. That lets the compiler make a
// loop without the other cases.
INLINE size_t convert_by_mode(cvt_plan plan, span ordinary, element_run run, leftovers *left)
{
    plan.stochastic &= LANE_BITS >= 32;
    plan.nan_is_negative_zero &= run.in_bytes == 1;
    const uint64_t half = UINT64_C(1) << 63;
    if (plan.stochastic || plan.threshold[0] != half) // which only nearest-even has
        return convert_run(plan, ordinary, run, left);
    plan.threshold[0] = plan.threshold[1] = half;
    plan.odd_flip = UINT64_MAX;
    return convert_run(plan, ordinary, run, left);
}

size_t FOR_THIS_ISA(JOIN(cvt_ordinary, LANE_BITS, ))(const cvt_plan *plan, span ordinary,
                                                     element_run run, leftovers *left)
{
    if (LANE_BITS == 16 && run.in_bytes == 4) {
        run.in_bytes = 4;
        return convert_by_mode(*plan, ordinary, run, left);
    }
    run.in_bytes = run.in_bytes < sizeof(lane) ? run.in_bytes : sizeof(lane);
    return convert_by_mode(*plan, ordinary, run, left);
}
