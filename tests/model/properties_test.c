// Laws that hold whatever the right result is.
#include "stimulus.h"

#include <fenv.h>

// NaN from an overflow ranks as Inf.
static double rank(const conversion *c, uint64_t x, uint32_t seed)
{
    double y = value_of(c->dst, convert(c, x, seed).y);
    return isnan(y) ? copysign(INFINITY, value_of(c->src, x)) : y;
}

// With a fixed seed this includes stochastic rounding.
static void check_monotonic(conversion c)
{
    for (unsigned i = trials(3000); i > 0 && !g_test_failed(); i--) {
        c.policy = random_policy(&c, i % (CVT_SR + 1));
        c.policy.nan = CVT_NAN_SIGNED; // a code for every NaN would rank anywhere
        uint64_t a = random_input(&c), b = one_in(2) ? a + 1 : random_input(&c);
        uint32_t seed = g_random_int();
        double from_a = value_of(c.src, a), from_b = value_of(c.src, b);
        if (!isfinite(from_a) || !isfinite(from_b))
            continue;
        if (from_a <= from_b)
            g_assert_cmpfloat(rank(&c, a, seed), <=, rank(&c, b, seed));
        else
            g_assert_cmpfloat(rank(&c, a, seed), >=, rank(&c, b, seed));
    }
}

static void check_bracketed(conversion c)
{
    for (unsigned i = trials(2000); i > 0 && !g_test_failed(); i--) {
        uint64_t x = random_input(&c);
        if (!(fabs(value_of(c.src, x)) <= value_of(c.dst, largest_finite(c.dst))))
            continue;
        c.policy = (cvt_policy){.round = CVT_RDN, .sr_width = CVT_MAX_SR_WIDTH};
        double down = rank(&c, x, 0);
        c.policy.round = CVT_RUP;
        double up = rank(&c, x, 0);
        c.policy.round = i % (CVT_SR + 1);
        double y = rank(&c, x, g_random_int());
        g_assert_true(down <= value_of(c.src, x) && value_of(c.src, x) <= up);
        g_assert_true(y == down || y == up);
    }
}

static bool holds_all_of(cvt_format wide, cvt_format narrow)
{
    int spare_bits = (int)mantissa_bits(wide) - (int)mantissa_bits(narrow);
    return spare_bits >= 0 && least_exponent(wide) - spare_bits <= least_exponent(narrow) &&
           value_of(wide, largest_finite(wide)) >= value_of(narrow, largest_finite(narrow));
}

// Every mode gives the number back and raises nothing. Only FNUZ loses the sign of a zero.
static void check_widen_then_narrow(conversion back)
{
    conversion out = {back.dst, .dst = back.src};
    if (out.dst == CVT_E8M0 || !holds_all_of(out.dst, out.src))
        return;
    for (unsigned i = trials(8000); i > 0; i--) {
        uint64_t x = code_bits(out.src) <= 8 ? i & ones(code_bits(out.src)) : random_input(&out);
        double value = value_of(out.src, x);
        if (!isfinite(value) || (value == 0 && has_specials(out.dst, CVT_SPECIALS_FNUZ)))
            continue;
        back.policy = out.policy = (cvt_policy){.round = i % (CVT_SR + 1), .sr_width = 32};
        uint32_t seed = random_pattern(32);
        cvt_result wide = convert(&out, x, seed);
        expect_result("widen", &out, x, seed, wide, (cvt_result){code_of(out.dst, value), 0});
        expect_result("narrow", &back, wide.y, seed, convert(&back, wide.y, seed),
                      (cvt_result){x, 0});
    }
}

// Sets flush-to-zero for results and inputs, if we know how on this processor.
static bool flush_host_subnormals(void)
{
    fenv_t environment;
    fegetenv(&environment);
#if defined(__x86_64__)
    environment.__mxcsr |= 1U << 15 | 1U << 6;
#elif defined(__aarch64__)
    environment.__fpcr |= 1U << 24;
#endif
    fesetenv(&environment);
    volatile float least = 0x1p-149F;
    return least + least == 0;
}

enum { COUNT = 100 };

typedef struct {
    uint64_t scalar[COUNT], arrays[CVT_ISA_AVX512 + 1][COUNT];
} outputs;

static outputs convert_every_way(const conversion *c, const uint64_t *x, const uint32_t *seeds)
{
    outputs out = {0};
    uint8_t in[COUNT * sizeof *x];
    for (size_t i = 0; i < COUNT; i++) {
        cvt_result result = convert(c, x[i], seeds[i]);
        out.scalar[i] = result.y ^ (uint64_t)result.flags << 56;
        memcpy(in + i * code_bytes(c->src), &x[i], code_bytes(c->src));
    }
    for (cvt_isa isa = CVT_ISA_PORTABLE; isa <= cvt_best_isa(); isa++)
        assert_ok(cvt_convert_arrays(&(cvt_arrays){c->src, c->dst, in, out.arrays[isa], COUNT,
                                                   &c->policy, seeds, NULL, isa}));
    return out;
}

static void check_host_independence(conversion c)
{
    static const int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    uint64_t x[COUNT];
    uint32_t seeds[COUNT];
    for (unsigned trial = 0; trial < G_N_ELEMENTS(host_modes) * (CVT_SR + 1); trial++) {
        c.policy = random_policy(&c, trial % (CVT_SR + 1));
        random_fill(seeds, sizeof seeds);
        for (size_t i = 0; i < COUNT; i++)
            x[i] = random_input(&c);
        outputs usual = convert_every_way(&c, x, seeds);

        g_assert_cmpint(fesetround(host_modes[trial % G_N_ELEMENTS(host_modes)]), ==, 0);
        g_assert_true(flush_host_subnormals());
        outputs disturbed = convert_every_way(&c, x, seeds);
        fesetenv(FE_DFL_ENV);
        g_assert_cmpmem(&disturbed, sizeof disturbed, &usual, sizeof usual);
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_pair_test("/properties/monotonic", check_monotonic);
    add_pair_test("/properties/between-down-and-up", check_bracketed);
    add_pair_test("/properties/widen-then-narrow", check_widen_then_narrow);
    add_pair_test("/properties/host-rounding-and-flushing", check_host_independence);
    return g_test_run();
}
