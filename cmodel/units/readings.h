// Other ways to read what AMD says of its unscaled FP8 conversions, on CDNA3 and CDNA4 alike.
#pragma once

#include "../unit.h"

enum {
    LOW_SEED_BITS = 1 << 0,
    CARRY_WRAPS = 1 << 1,
    OTHER_SUBNORMAL_BITS = 1 << 2,
    INF_UNSATURATED = 1 << 3,
};

// The lane's result under some of those readings.
static inline uint64_t result_if(const cvt_op *op, lane l, unsigned readings)
{
    l.policy.sr_low = readings & LOW_SEED_BITS;
    l.policy.saturate_inf &= !(readings & INF_UNSATURATED);
    cvt_stages s = stages_of_lane(op, &l);
    const cvt_format_row dst = row_of(op->dst);
    if (l.policy.round != CVT_SR || s.is_inf || s.is_nan || s.truncated > largest_code(&dst))
        return s.result.y;

    uint64_t magnitude = s.magnitude, mantissa = low_bits(dst.mantissa_bits);
    if ((readings & OTHER_SUBNORMAL_BITS) && s.below_normal && (s.guard || s.sticky))
        magnitude = s.truncated + !s.round_up; // other random bits could give either neighbour
    if ((readings & CARRY_WRAPS) && magnitude > s.truncated)
        magnitude = (s.truncated & ~mantissa) | (magnitude & mantissa);
    if (magnitude == s.magnitude)
        return s.result.y;
    return s.sign && (magnitude || !nan_is_negative_zero(&dst)) ? magnitude | sign_bit(&dst)
                                                                : magnitude;
}

// Those that would change a narrowing lane's result; with `seen`, only those that would give that.
static inline unsigned readings_that_differ(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    // The fewest first, so that a mismatch is put down to no more than explains it.
    static const unsigned tried[] = {INF_UNSATURATED,
                                     CARRY_WRAPS,
                                     LOW_SEED_BITS,
                                     OTHER_SUBNORMAL_BITS,
                                     LOW_SEED_BITS | CARRY_WRAPS,
                                     CARRY_WRAPS | OTHER_SUBNORMAL_BITS};
    uint64_t expected = result_if(op, *l, 0);
    unsigned set = 0;
    for (size_t i = 0; i < sizeof tried / sizeof *tried; i++) {
        uint64_t other = result_if(op, *l, tried[i]);
        if (other == expected || (set & tried[i]) || (seen && other != *seen))
            continue;
        set |= tried[i];
        if (seen)
            break;
    }
    return set;
}
