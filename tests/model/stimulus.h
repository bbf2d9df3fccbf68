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
    int field = exponent - c->policy.scale + row_of(c->src).bias;
    if (is_integer(c->src)) {
        int top = CLAMP(field, 0, greatest_exponent(c->src));
        return UINT64_C(1) << top | (mantissa & ones(top));
    }
    if (field < 1 && has_subnormals(c->src))
        return code_from(c->src, 0,
                         (mantissa | UINT64_C(1) << mantissa_bits(c->src)) >> MIN(1 - field, 63));
    return code_from(c->src, CLAMP(field, 0, (int)top_field(c->src)), mantissa);
}

static inline uint64_t with_sign(cvt_format f, uint64_t x, bool negative)
{
    if (is_integer(f))
        return (negative ? -x : x) & ones(code_bits(f));
    return x | sign_code(f, negative);
}

static inline uint64_t random_input(const conversion *c)
{
    int least = least_exponent(c->dst), greatest = greatest_exponent(c->dst);
    int least_subnormal = is_integer(c->dst) ? 0 : least - (int)mantissa_bits(c->dst);
    const int binades[][2] = {
        {least, greatest},
        {greatest, greatest + 1},
        {least - 1, least - has_subnormals(c->dst)},
        {least_subnormal - 2, least},
        {least_subnormal - CVT_MAX_SR_WIDTH - 2, least_subnormal},
    };
    const int *range = binades[random_below(G_N_ELEMENTS(binades))];
    uint64_t mantissa = random_pattern(mantissa_bits(c->src));
    uint64_t x = input_at(c, random_between(range[0], range[1]), mantissa);
    if (one_in(4)) // the source's own zeros, subnormals and specials
        x = is_integer(c->src)
                ? mantissa
                : code_from(c->src, random_pattern(row_of(c->src).exponent_bits), mantissa);
    if (row_of(c->src).pad)
        x |= random_pattern(row_of(c->src).pad);
    return with_sign(c->src, x, one_in(2));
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
    p.nan = one_in(2) ? CVT_NAN_SIGNED : random_below(CVT_NAN_ALL_CODE + 1);
    p.nan_code = random_pattern(code_bits(c->dst)) & -code_step(c->dst);
    p.flush = one_in(2) ? CVT_FLUSH_NONE : random_below(CVT_FLUSH_AFTER + 1);
    p.scale = one_in(2) ? 0 : random_scale(c);
    if (one_in(2) || mantissa_bits(c->src) <= mantissa_bits(c->dst) || is_integer(c->src) ||
        is_integer(c->dst))
        p.sr_width = one_in(2) ? random_between(1, one_in(2) ? 4 : CVT_MAX_SR_WIDTH)
                               : CVT_MAX_SR_WIDTH - random_between(0, one_in(2) ? 3 : 31);
    p.sr_low = one_in(2);
    p.saturate_overflow = one_in(2);
    p.saturate_inf = one_in(2);
    p.daz = one_in(4);
    p.positive_zero = one_in(3);
    p.tininess_before = one_in(3);
    p.flag_rules = one_in(2) ? 0 : random_below(32) & ~(one_in(4) ? 0 : CVT_FLAGS_NONE);
    p.int_invalid = random_below(CVT_INT_TOP_BIT + 1);
    p.sr_variant = one_in(2) ? CVT_SR_A : random_below(CVT_SR_C + 1);
    p.negative = random_below(CVT_NEGATIVE_ABS + 1);
    if (is_integer(c->dst)) {
        p.nan = CVT_NAN_SIGNED;
        p.flush = CVT_FLUSH_NONE;
        p.negative = CVT_NEGATIVE_USUAL;
    }
    return p;
}

// ---- Random formats ----

// Often just as wide as an element of an array, or one bit off.
static inline int random_width(void)
{
    return one_in(2) ? random_between(2, one_in(2) ? 16 : 64)
                     : (8 << random_below(4)) + (one_in(2) ? 0 : random_between(-1, 1));
}

// Draws descriptions until one is a format.
static inline cvt_format random_float(void)
{
    for (;;) {
        bool is_unsigned = one_in(4);
        int bits = random_width() - !is_unsigned, pad = one_in(6) ? random_between(1, 31) : 0;
        int exponent = one_in(6) ? bits - pad : random_between(1, one_in(4) ? 16 : 8);
        int mantissa = bits - pad - exponent;
        if (exponent < 1 || exponent > 16 || mantissa < 0 || mantissa > 63)
            continue;
        int bias = (1 << (exponent - 1)) + random_between(-1, 0);
        bias += one_in(2) ? 0 : one_in(4) ? random_between(-2000, 2000) : random_between(-20, 20);
        cvt_specials specials = one_in(6) ? CVT_SPECIALS_IEEE : random_below(CVT_SPECIALS_INTEGER);
        cvt_low low = one_in(3) ? CVT_LOW_SUBNORMALS : random_below(CVT_LOW_NOZERO + 1);
        cvt_format format = CVT_FLOAT(is_unsigned, exponent, mantissa, bias, specials, low, pad);
        if (cvt_format_describe(format, &(cvt_format_row){0}) == CVT_OK)
            return format;
    }
}

static inline cvt_format random_integer(void)
{
    unsigned bits = one_in(4) ? 32 : random_width();
    return CVT_INTEGER(one_in(2), MIN(bits, 64));
}

#define ONE_MORE(...) +1 // NOLINT(bugprone-macro-parentheses): one of a sum
enum { LISTED = 0 CVT_FORMATS(ONE_MORE) };

// One side is often f32 or another listed format, which have array paths of their own.
static inline conversion random_pair(void)
{
    cvt_format one = one_in(3) ? random_integer() : random_float();
    cvt_format other = one_in(2)   ? random_float()
                       : one_in(2) ? CVT_F32
                                   : listed_format(random_below(LISTED));
    return one_in(3) ? (conversion){one, .dst = other} : (conversion){other, .dst = one};
}

static inline void run_on_random_pairs(const void *check)
{
    seed_test();
    for (unsigned i = trials(600); i > 0 && !g_test_failed(); i--)
        ((pair_check *)check)(random_pair());
}

// A test that calls `check` for some hundred pairs of any floats and integers.
static inline void add_random_pair_test(const char *path, pair_check *check)
{
    g_test_add_data_func(path, (const void *)check, run_on_random_pairs);
}
