// The element call against MPFR: results and flags, for every pair of listed formats and for
// random ones.
#include "reference.h"
#include "stimulus.h"

static void check_every_mode(conversion c, uint64_t x)
{
    for (c.policy.round = CVT_RNE; c.policy.round < CVT_SR; c.policy.round++)
        expect_reference(&c, x, 0);
}

static void check_every_input(conversion c)
{
    unsigned stride = sampled() && code_bits(c.src) > 8 ? 61 : 1;
    for (uint64_t x = 0; code_bits(c.src) <= 16 && x <= ones(code_bits(c.src)); x += stride)
        check_every_mode(c, x);
}

static void check_around(conversion c, uint64_t magnitude)
{
    for (uint64_t x = magnitude - 1; x != magnitude + 2; x++) {
        check_every_mode(c, x & ones(unsigned_bits(c.src)));
        check_every_mode(c, x | sign_code(c.src, true));
    }
}

// Wherever the guard bit falls in this binade, these are ties above even and odd codes, lone
// sticky bits, and carries into the next binade.
static void check_binade(conversion c, int exponent)
{
    uint64_t all = ones(mantissa_bits(c.src));
    for (unsigned bit = 0; bit < mantissa_bits(c.src); bit += sampled() ? 7 : 1) {
        check_around(c, input_at(&c, exponent, UINT64_C(1) << bit));
        check_around(c, input_at(&c, exponent, UINT64_C(3) << bit & all));
        check_around(c, input_at(&c, exponent, all << bit & all));
    }
}

static void check_corners(conversion c)
{
    if (code_bits(c.src) <= 16)
        return;
    int least = least_exponent(c.dst), greatest = greatest_exponent(c.dst);
    for (int exponent = least - (int)mantissa_bits(c.dst) - 3; exponent <= least; exponent++)
        check_binade(c, exponent);
    const int others[] = {0,
                          greatest,
                          greatest + 1,
                          least_exponent(c.src) - 1,
                          greatest_exponent(c.src),
                          greatest_exponent(c.src) + 1};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        check_binade(c, others[i]);
    for (uint64_t y = 0; code_bits(c.dst) <= 8 && y < largest_finite(c.dst); y++) {
        check_around(c, code_of(c.src, value_of(c.dst, y)));
        check_around(c, code_of(c.src, (value_of(c.dst, y) + value_of(c.dst, y + 1)) / 2));
    }
}

static void check_random_inputs(conversion c)
{
    for (unsigned i = trials(4000); code_bits(c.src) > 16 && i > 0; i--) {
        check_every_mode(c, random_input(&c));
        check_every_mode(c, random_word()); // bits above the source's width must not matter
    }
}

static void check_policies(conversion c, unsigned count)
{
    for (unsigned i = count; i > 0; i--) {
        c.policy = random_policy(&c, i % (CVT_SR + 1));
        for (unsigned input = 0; input < 16; input++) {
            uint64_t x = random_input(&c);
            expect_reference(&c, x, (uint32_t)random_pattern(32));
        }
    }
}

static void check_random_options(conversion c)
{
    check_policies(c, trials(700));
}

static void check_some_options(conversion c)
{
    check_policies(c, 140);
}

// The neighbours of a trace are what rounding toward zero and away from it give.
static void check_neighbours(conversion c)
{
    for (unsigned i = 0; i < 200; i++) {
        uint64_t x = random_input(&c);
        cvt_plan plan = prepare(&c);
        cvt_stages s;
        cvt_trace(&plan, x, 0, &s);
        conversion inward = {c.src, c.dst, {.round = CVT_RTZ}};
        conversion outward = {c.src, c.dst, {.round = s.sign ? CVT_RDN : CVT_RUP}};
        cvt_result sides[] = {reference(&inward, x, 0), reference(&outward, x, 0)};
        for (unsigned outer = 0; outer <= 1 && !s.is_inf && !s.is_nan && !s.under_range; outer++) {
            bool in_range = !(sides[outer].flags & (CVT_OVERFLOW | CVT_INVALID));
            if (outer && !s.guard && !s.sticky)
                continue;
            g_assert_cmpint(s.has_neighbour[outer], ==, in_range);
            g_assert_cmphex(s.neighbours[outer], ==, in_range ? sides[outer].y : 0);
        }
    }
}

static void check_short_inputs(conversion c)
{
    if (code_bits(c.src) <= 10)
        check_every_input(c);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_pair_test("/mpfr/every-input-up-to-16-bits", check_every_input);
    add_pair_test("/mpfr/corners-of-wider-sources", check_corners);
    add_pair_test("/mpfr/random-inputs-of-wider-sources", check_random_inputs);
    add_pair_test("/mpfr/options", check_random_options);
    add_random_pair_test("/mpfr/random-formats/every-short-input", check_short_inputs);
    add_random_pair_test("/mpfr/random-formats/options", check_some_options);
    add_random_pair_test("/mpfr/random-formats/neighbours", check_neighbours);
    return g_test_run();
}
