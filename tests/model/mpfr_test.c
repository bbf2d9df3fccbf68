// The element call against MPFR: results and flags, for every pair of formats.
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

static void check_random_options(conversion c)
{
    for (unsigned i = trials(700); i > 0; i--) {
        c.policy = random_policy(&c, i % (CVT_SR + 1));
        for (unsigned input = 0; input < 16; input++) {
            uint64_t x = random_input(&c);
            expect_reference(&c, x, (uint32_t)random_pattern(32));
        }
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_pair_test("/mpfr/every-input-up-to-16-bits", check_every_input);
    add_pair_test("/mpfr/corners-of-wider-sources", check_corners);
    add_pair_test("/mpfr/random-inputs-of-wider-sources", check_random_inputs);
    add_pair_test("/mpfr/options", check_random_options);
    return g_test_run();
}
