// Stochastic rounding: the exact seed at which it turns, and its mean over all seeds.
#include "reference.h"
#include "stimulus.h"

// A seed that yields `r`, with noise in the bits that must not matter.
static uint32_t seed_for(const conversion *c, uint64_t r)
{
    unsigned w = random_bits_of(c), at = c->policy.sr_low ? 0 : 32 - w;
    return (uint32_t)((g_random_int() & ~(ones(w) << at)) | (r & ones(w)) << at);
}

// Tininess has a threshold of its own, at the step that there would be without subnormals.
static void check_thresholds(const conversion *c, uint64_t x)
{
    MPFR_DECL_INIT(exact, PRECISION);
    set_exact(exact, c, x);
    for (int subnormals = 0; subnormals < 2 && mpfr_regular_p(exact); subnormals++) {
        long step = step_exponent(c->dst, exact, subnormals);
        uint64_t first_up = -leading_fraction(exact, step, random_bits_of(c), c->policy.sr_variant);
        expect_reference(c, x, seed_for(c, first_up));
        expect_reference(c, x, seed_for(c, first_up - 1));
    }
}

static void check_some_thresholds(conversion c)
{
    for (unsigned i = 0; i < 300; i++) {
        c.policy = random_policy(&c, CVT_SR);
        check_thresholds(&c, random_input(&c));
    }
}

static void check_every_width(conversion c)
{
    bool has_default = mantissa_bits(c.src) > mantissa_bits(c.dst);
    for (unsigned width = !has_default; width <= CVT_MAX_SR_WIDTH; width++) {
        for (unsigned i = trials(40); i > 0; i--) {
            c.policy = random_policy(&c, CVT_SR);
            c.policy.sr_width = width;
            check_thresholds(&c, random_input(&c));
        }
    }
}

// `ups` of the 2^width seeds gave the upper neighbour, so the mean lies ups / 2^width of a step
// above the lower one. It must fall short of the input by less than 2^-width of a step.
static void expect_unbiased(const conversion *c, uint64_t x, uint64_t lower, uint64_t ups)
{
    double low = fabs(value_of(c->dst, lower)), step = fabs(value_of(c->dst, lower + 1)) - low;
    double fraction = (fabs(value_of(c->src, x)) - low) / step;
    g_assert_cmpuint(ups, ==, (uint64_t)ldexp(fraction, (int)random_bits_of(c)));
}

static void check_mean(conversion c)
{
    for (unsigned i = trials(48); i > 0 && !g_test_failed(); i--) {
        uint64_t x = random_input(&c), ups = 0;
        if (!(fabs(value_of(c.src, x)) < value_of(c.dst, largest_finite(c.dst))))
            continue;
        c.policy = (cvt_policy){.round = CVT_RTZ};
        uint64_t magnitude = ones(unsigned_bits(c.dst)), lower = reference(&c, x, 0).y & magnitude;
        c.policy = (cvt_policy){.round = CVT_SR, .sr_width = 1 + i % 10, .sr_low = one_in(2)};
        for (uint64_t r = 0; r <= ones(c.policy.sr_width); r++) {
            uint64_t steps = (convert(&c, x, seed_for(&c, r)).y & magnitude) - lower;
            g_assert_cmpuint(steps, <=, 1);
            ups += steps;
        }
        expect_unbiased(&c, x, lower, ups);
    }
}

static void count_over_seeds(cvt_format dst, unsigned width, uint32_t x, uint8_t lower)
{
    conversion c = {CVT_F32, dst, {.round = CVT_SR, .sr_width = width, .sr_low = true}};
    uint32_t in[BLOCK], seeds[BLOCK];
    uint8_t out[BLOCK];
    uint64_t ups = 0, downs = 0;
    for (size_t i = 0; i < BLOCK; i++)
        in[i] = x;
    for (uint64_t r = 0; r <= ones(random_bits_of(&c)); r += BLOCK) {
        count_from((uint32_t)r, seeds);
        assert_ok(cvt_convert_arrays(
            &(cvt_arrays){c.src, dst, in, out, BLOCK, .policy = &c.policy, .seeds = seeds}));
        for (size_t i = 0; i < BLOCK; i++) {
            ups += out[i] == lower + 1;
            downs += out[i] == lower;
        }
    }
    g_assert_cmpuint(ups + downs, ==, UINT64_C(1) << random_bits_of(&c));
    expect_unbiased(&c, x, lower, ups);
}

static void test_mean_at_full_width(void)
{
    count_over_seeds(CVT_E4M3FNUZ, 0, 0x3F812345, 0x40);
    count_over_seeds(CVT_E4M3FNUZ, 0, 0xBFFFFFFF, 0xC7);
    count_over_seeds(CVT_E4M3FNUZ, 0, 0x384B85FD, 0x00);
    count_over_seeds(CVT_E5M2FNUZ, 0, 0x3F800001, 0x40);
    count_over_seeds(CVT_E5M2FNUZ, 0, 0xB7654321, 0x81);
    if (g_test_thorough())
        count_over_seeds(CVT_E4M3FNUZ, 32, 0x344B85FD, 0x00);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_pair_test("/stochastic/thresholds-at-every-width", check_every_width);
    add_random_pair_test("/stochastic/thresholds-of-random-formats", check_some_thresholds);
    add_pair_test("/stochastic/unbiased-for-every-pair", check_mean);
    add_test("/stochastic/unbiased-at-full-width", test_mean_at_full_width);
    return g_test_run();
}
