// Seeded inputs and policies that land where conversions are hard. Uniform bits seldom do.
#pragma once

#include "numbers.h"

// Random bits that often end in a run of zeros or of ones, perhaps with one bit out of line.
static inline uint64_t random_pattern(unsigned bits)
{
    uint64_t word = one_in(4) ? -(uint64_t)one_in(2) : random_word();
    uint64_t run = ones(random_below(bits + 1));
    word = one_in(2) ? word & ~run : word | run;
    if (one_in(3))
        word ^= UINT64_C(1) << random_below(bits + 1) % 64;
    return word & ones(bits);
}

// The source code that the scale brings to the destination's binade 2^exponent, or the nearest.
static inline uint64_t input_at(const conversion *c, int exponent, uint64_t mantissa)
{
    int field = exponent - c->policy.scale + cvt_format_info(c->src)->bias;
    if (field < 1 && !has_specials(c->src, CVT_SPECIALS_SCALE))
        return (mantissa | UINT64_C(1) << mantissa_bits(c->src)) >> MIN(1 - field, 63);
    return (uint64_t)CLAMP(field, 0, (int)top_field(c->src)) << mantissa_bits(c->src) | mantissa;
}

static inline uint64_t random_input(const conversion *c)
{
    int least = least_exponent(c->dst), greatest = greatest_exponent(c->dst);
    int least_subnormal = least - (int)mantissa_bits(c->dst);
    const int binades[][2] = {
        {least, greatest},
        {greatest, greatest + 1},
        {least - 1, least - 1},
        {least_subnormal - 2, least},
        {least_subnormal - CVT_MAX_SR_WIDTH - 2, least_subnormal},
    };
    const int *range = binades[random_below(G_N_ELEMENTS(binades))];
    uint64_t mantissa = random_pattern(mantissa_bits(c->src));
    uint64_t x = input_at(c, random_between(range[0], range[1]), mantissa);
    if (one_in(4)) // the source's own zeros, subnormals and specials
        x = random_pattern(cvt_format_info(c->src)->exponent_bits) << mantissa_bits(c->src) |
            mantissa;
    return x | sign_code(c->src, one_in(2));
}

// Small, or near one that lines up the ends of the two ranges, or as large as is allowed.
static inline int random_scale(const conversion *c)
{
    const int centres[] = {
        0,
        least_exponent(c->dst) - least_exponent(c->src),
        greatest_exponent(c->dst) - greatest_exponent(c->src),
        greatest_exponent(c->dst) - least_exponent(c->src),
        random_between(-CVT_MAX_SCALE, CVT_MAX_SCALE),
        one_in(2) ? CVT_MAX_SCALE : -CVT_MAX_SCALE,
    };
    int centre = centres[random_below(G_N_ELEMENTS(centres))];
    int scale = centre + (one_in(2) ? random_between(-2, 2) : random_between(-60, 60));
    return CLAMP(scale, -CVT_MAX_SCALE, CVT_MAX_SCALE);
}

// Any valid policy with this rounding mode. Each option keeps its default at least half the time.
static inline cvt_policy random_policy(const conversion *c, cvt_round round)
{
    cvt_policy p = {.round = round};
    p.nan = one_in(2) ? CVT_NAN_SIGNED : random_below(CVT_NAN_ANY + 1);
    p.nan_code = random_pattern(code_bits(c->dst));
    p.flush = one_in(2) ? CVT_FLUSH_NONE : random_below(CVT_FLUSH_AFTER + 1);
    p.scale = one_in(2) ? 0 : random_scale(c);
    if (one_in(2) || mantissa_bits(c->src) <= mantissa_bits(c->dst))
        p.sr_width = random_between(1, one_in(2) ? 4 : CVT_MAX_SR_WIDTH);
    p.sr_low = one_in(2);
    p.saturate_overflow = one_in(2);
    p.saturate_inf = one_in(2);
    p.daz = one_in(4);
    p.positive_zero = one_in(3);
    return p;
}
