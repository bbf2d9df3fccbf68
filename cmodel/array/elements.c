// The rounding core on vectors of 16-, 32- or 64-bit channels.
#include "simd.h"

#include "../core.h"
#include "plain.h"

INLINE void convert_run(cvt_plan plan, element_run run)
{
    if (CHANNEL_BITS == 16) // the route gives these longer channels
        plan.stochastic = plan.fills_word = plan.jams = false;
    // Flags are dear, and those who ask for them often sweep: then folded inputs repeat.
    bool skips_repeats = CHANNEL_BITS == 16 && run.flags;
    word last = ~load_source(run, 0);
    converted c = {last, last};
    for (size_t at = 0; at < run.count; at += CHANNELS) {
        word x = load_source(run, at);
        word seed = plan.stochastic ? load(run.seeds, sizeof *run.seeds, at) : constant(0);
        if (!skips_repeats || may_hold(~equal(x, last)))
            c = convert(&plan, x, seed);
        last = x;
        store(run.out, run.out_bytes, at, c.y);
        if (run.flags)
            store(run.flags, 1, at, c.flags);
    }
}

// From here on, each function restates what it has just tested. That lets the compiler make a
// loop without the other cases.
INLINE void convert_from_words(cvt_plan plan, element_run run, unsigned out_bytes)
{
    run.in_bytes = 4;
    run.out_bytes = out_bytes;
    if (plan.round == CVT_RNE) {
        plan.round = CVT_RNE;
        plan.stochastic = false;
        convert_run(plan, run);
    } else if (plan.dst_is_integer && plan.round == CVT_RTZ) {
        plan.round = CVT_RTZ;
        convert_run(plan, run);
    } else {
        convert_run(plan, run);
    }
}

INLINE void convert_to_integers(cvt_plan plan, element_run run)
{
    restate_plain_source(&plan);
    plan.flush = CVT_FLUSH_NONE;
    plan.dst_low = CVT_LOW_SUBNORMALS;
    plan.drops_sign = plan.tininess_before = false;
    plan.dst_is_integer = true;
    plan.underflow_flags = plan.dst_pad = 0;
    bool is_usual = CHANNEL_BITS == 32 && run.in_bytes == 4 && !plan.stochastic;
    if (is_usual && run.out_bytes == 1 && !plan.fills_word) {
        plan.fills_word = plan.jams = plan.stochastic = false;
        convert_from_words(plan, run, 1);
    } else if (is_usual && run.out_bytes == 4 && plan.fills_word) {
        plan.fills_word = plan.jams = true;
        plan.stochastic = false;
        convert_from_words(plan, run, 4);
    } else {
        convert_run(plan, run);
    }
}

// Whether the least integer is normal, so that only a zero is shifted further, and by one place.
INLINE bool shifts_within_a_word(const cvt_plan *plan)
{
    return (int64_t)plan->rebias >= WORD_BITS - 1 && plan->drop >= 1 && plan->drop < WORD_BITS - 1;
}

// A 32-bit integer to a plain float.
INLINE void convert_from_integers(cvt_plan plan, element_run run)
{
    restate_plain_source(&plan);
    restate_plain_destination(&plan);
    plan.src_is_integer = plan.normalise = true;
    plan.dst_is_integer = plan.stochastic = plan.fills_word = plan.jams = false;
    plan.flush = CVT_FLUSH_NONE;
    plan.src_mantissa = WORD_BITS - 1;
    plan.src_magnitude = UINT64_MAX;
    plan.least_field = 1;
    plan.extend = 0;
    convert_from_words(plan, run, run.out_bytes);
}

INLINE void narrow_by_size(cvt_plan plan, element_run run)
{
    if (CHANNEL_BITS <= 32 && run.in_bytes == 4 && run.out_bytes == 1)
        convert_from_words(plan, run, 1);
    else if (CHANNEL_BITS == 32 && run.in_bytes == 4 && run.out_bytes == 2)
        convert_from_words(plan, run, 2);
    else
        convert_run(plan, run);
}

INLINE void narrow_plain_floats(cvt_plan plan, element_run run)
{
    restate_plain_source(&plan);
    plan.flush = CVT_FLUSH_NONE;
    plan.tininess_before = false;
    plan.extend = 0;
    if (has_plain_destination(&plan)) {
        restate_plain_destination(&plan);
        narrow_by_size(plan, run);
    } else {
        narrow_by_size(plan, run);
    }
}

INLINE void convert_any_run(cvt_plan plan, element_run run)
{
    if (plan.dst_is_integer && has_plain_source(&plan)) {
        convert_to_integers(plan, run);
        return;
    }
    if (CHANNEL_BITS == 32 && plan.src_is_integer && plan.src_mantissa == WORD_BITS - 1 &&
        shifts_within_a_word(&plan) && !plan.stochastic && !plan.flush &&
        has_plain_destination(&plan)) {
        convert_from_integers(plan, run);
        return;
    }
    bool is_plain = has_plain_source(&plan) && !plan.flush && !plan.tininess_before && !plan.extend;
    if (plan.src_is_integer || plan.dst_is_integer || plan.jams ||
        !(is_plain || has_plain_destination(&plan))) {
        convert_run(plan, run);
        return;
    }
    plan.src_is_integer = plan.dst_is_integer = plan.fills_word = plan.jams = false;
    plan.sr_half = 0;
    if (is_plain) {
        narrow_plain_floats(plan, run);
    } else {
        restate_plain_destination(&plan);
        convert_run(plan, run);
    }
}

void FOR_THIS_ISA(JOIN(cvt_elements, CHANNEL_BITS, ))(const cvt_plan *plan, element_run run)
{
    if (plan->src_is_tapered || plan->dst_is_tapered) {
        convert_run(*plan, run);
        return;
    }
    cvt_plan untapered = *plan;
    untapered.src_is_tapered = untapered.dst_is_tapered = false;
    if (run.flags) {
        convert_any_run(untapered, run);
    } else {
        run.flags = NULL;
        convert_any_run(untapered, run);
    }
}
