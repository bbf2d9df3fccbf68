// The rounding core on vectors of 16-, 32- or 64-bit lanes.
#include "lanes.h"

#include "../core.h"

// An f32 fits a 16-bit lane as a bf16 whose last bit is sticky: rounded to odd, it still lies on
// the same side of every threshold of a format that is at least two bits shorter.
INLINE word load_source(element_run run, size_t at)
{
    if (LANE_BITS > 16 || run.in_bytes <= sizeof(lane))
        return load(run.in, run.in_bytes, at);
    word low = {0}, high = {0};
    load_halves((const uint8_t *)run.in + at * run.in_bytes, &low, &high);
    return high | minimum(low, constant(1));
}

INLINE void convert_run(cvt_plan plan, element_run run)
{
    plan.stochastic &= LANE_BITS >= 32; // no seed fits a shorter lane
    // Flags are dear, and those who ask for them often sweep: then folded inputs repeat.
    bool skips_repeats = LANE_BITS == 16 && run.flags;
    word last = ~load_source(run, 0);
    converted c = {last, last};
    for (size_t at = 0; at < run.count; at += LANES) {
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
INLINE void convert_f32_to_bytes(cvt_plan plan, element_run run)
{
    run.in_bytes = 4;
    run.out_bytes = 1;
    if (plan.threshold[0] == plan.threshold[1] && plan.ceiling[0] == plan.ceiling[1]) {
        plan.threshold[1] = plan.threshold[0];
        plan.ceiling[1] = plan.ceiling[0];
        convert_run(plan, run);
    } else {
        convert_run(plan, run);
    }
}

INLINE void convert_plain_run(cvt_plan plan, element_run run)
{
    plan.nan_is_negative_zero = plan.daz = plan.normalise = plan.payload = false;
    plan.flush = CVT_FLUSH_NONE;
    plan.pad = 0;
    if (LANE_BITS <= 32 && run.in_bytes == 4 && run.out_bytes == 1)
        convert_f32_to_bytes(plan, run);
    else
        convert_run(plan, run);
}

INLINE void convert_any_run(const cvt_plan *plan, element_run run)
{
    if (plan->nan_is_negative_zero || plan->daz || plan->normalise || plan->payload ||
        plan->flush != CVT_FLUSH_NONE || plan->pad)
        convert_run(*plan, run);
    else
        convert_plain_run(*plan, run);
}

void FOR_THIS_ISA(JOIN(cvt_elements, LANE_BITS, ))(const cvt_plan *plan, element_run run)
{
    if (run.flags) {
        convert_any_run(plan, run);
    } else {
        run.flags = NULL;
        convert_any_run(plan, run);
    }
}
