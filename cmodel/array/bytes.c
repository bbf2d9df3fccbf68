// A short cut from a 16-bit float, or an f32 that is folded to bf16, to a float of up to 8 bits. It
// takes any number at one speed, and gives no flags. Exponent and mantissa move as one integer, and
// the rounding decision and the exceptions are the core's.
#include "simd.h"

#include "../core.h"
#include "plain.h"

INLINE bool differ(const struct cvt_outcome *a, const struct cvt_outcome *b)
{
    return (a->y[0] ^ b->y[0]) | (a->y[1] ^ b->y[1]);
}

INLINE word narrow_to_byte(const cvt_plan *plan, word x)
{
    const unsigned mantissa = plan->src_mantissa;
    const word one = constant(UINT64_C(1) << mantissa); // in the exponent field
    const word least_normal = constant((1 - plan->rebias) << mantissa);
    word sign = top_bit_is_set(x), magnitude = x & constant(INT16_MAX);

    // Taking out the exponent of the least normal rebiases a normal result. Taking out a smaller
    // one's own leaves its significand, which each binade further down shifts once more.
    word taken = minimum(signed_maximum(magnitude & -one, one), least_normal);
    word shift = ((least_normal - taken) >> mantissa) + constant(plan->drop);
    word round_bits,
        code = split(magnitude + one - taken, minimum(shift, constant(WORD_BITS - 1)), &round_bits);
    code = plus_one_if(below(rounding_threshold(plan, sign, code, constant(0)), round_bits), code);

    converted c = {with_sign(plan, sign, code), constant(0)};
    c = except(c, signed_below(constant(plan->dst_largest[0]), code), sign, &plan->overflow);
    // So far Inf and NaN have overflowed, which under the usual options is right.
    if (differ(&plan->inf, &plan->overflow))
        c = except(c, signed_below(constant(plan->src_largest), magnitude), sign, &plan->inf);
    if (differ(&plan->nan, &plan->inf))
        c = except(c, signed_below(constant(plan->src_nan_above), magnitude), sign, &plan->nan);
    return c.y;
}

INLINE void narrow_run(cvt_plan plan, element_run run)
{
    for (size_t at = 0; at < run.count;
         at += 2 * CHANNELS) { // two chains hide each other's latency
        prefetch(run, at);
        prefetch(run, at + CHANNELS);
        word first = load_source(run, at), second = load_source(run, at + CHANNELS);
        first = narrow_to_byte(&plan, first);
        second = narrow_to_byte(&plan, second);
        store(run.out, 1, at, first);
        store(run.out, 1, at + CHANNELS, second);
    }
}

// From here on, each function restates what it has just tested. That lets the compiler make a
// loop without the other cases.
INLINE void narrow_by_mode(cvt_plan plan, element_run run)
{
    if (plan.round == CVT_RNE) {
        plan.round = CVT_RNE;
        narrow_run(plan, run);
    } else {
        narrow_run(plan, run);
    }
}

void FOR_THIS_ISA(cvt_bytes)(const cvt_plan *given, element_run run)
{
    cvt_plan plan = *given;
    restate_plain_destination(&plan);
    plan.dst_is_integer = plan.stochastic = false;
    if (run.in_bytes == 4) {
        run.in_bytes = 4;
        plan.src_mantissa = row_of(CVT_BF16).mantissa_bits;
        narrow_by_mode(plan, run);
    } else {
        run.in_bytes = 2;
        narrow_by_mode(plan, run);
    }
}
