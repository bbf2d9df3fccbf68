// Each profile accepts the pairs that it lists and no others, and sets the options that it names.
// recordings.bats holds the results of ptx and of the instruction sets' profiles to outside ones.
#include "reference.h"
#include "stimulus.h"

#define FNUZ "e4m3fnuz e5m2fnuz"

static const struct {
    const char *name, *wide, *narrow;
    cvt_policy policy;
    enum { BOTH_WAYS, WIDENS_TO_SIGNALLING } ways;
} profiles[] = {
    {"cdna3", "f32", FNUZ, {0}, BOTH_WAYS},
    {"cdna3-ovfl", "f32", FNUZ, {.saturate_overflow = true, .saturate_inf = true}, BOTH_WAYS},
    {"hip", "f64 f32 f16 bf16", FNUZ, {.saturate_overflow = 1, .sr_low = 1}, WIDENS_TO_SIGNALLING},
    {"rocblas", "f32", FNUZ, {.saturate_overflow = true, .sr_low = true}, WIDENS_TO_SIGNALLING},
    {"hip-bf16", "f64 f32", "bf16", {.nan = CVT_NAN_PAYLOAD}, BOTH_WAYS},
    {"ascend", "bf16", "e1m2 e2m1", {0}, BOTH_WAYS},
};

static bool lists(const char *names, cvt_format f)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)each, cvt_format_info(f)->name);
}

// Stochastic rounding shows which end of the seed is used.
static void expect_same_results(conversion seen, conversion right, bool narrows)
{
    for (unsigned i = 0; i < 4000; i++) {
        uint64_t x = narrows || code_bits(seen.src) > 8 ? random_input(&seen) : i % 256;
        uint32_t seed = g_random_int();
        expect_result("profile", &seen, x, seed, convert(&seen, x, seed),
                      reference(&right, x, seed));
        if (narrows && i == 2000)
            seen.policy.round = right.policy.round = CVT_SR;
    }
}

static void check_profiles(conversion c)
{
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
        bool narrows = lists(profiles[i].wide, c.src) && lists(profiles[i].narrow, c.dst);
        bool widens = lists(profiles[i].narrow, c.src) && lists(profiles[i].wide, c.dst);
        cvt_status status = cvt_profile(profiles[i].name, c.src, c.dst, &c.policy);
        g_assert_cmpint(status, ==, narrows || widens ? CVT_OK : CVT_PAIR_NOT_IN_PROFILE);
        conversion right = {c.src, c.dst, profiles[i].policy};
        if (widens && profiles[i].ways == WIDENS_TO_SIGNALLING) {
            right.policy.nan = CVT_NAN_CODE;
            right.policy.nan_code = code_from(c.dst, top_field(c.dst), 1);
        }
        if (status == CVT_OK)
            expect_same_results(c, right, narrows);
    }
}

static void check_ptx_pairs(conversion c)
{
    bool is_listed = (c.src == CVT_F32 && lists("f16 bf16 e4m3 e5m2", c.dst)) ||
                     (c.src == CVT_F16 && lists("e4m3 e5m2", c.dst)) ||
                     (lists("e4m3 e5m2", c.src) && c.dst == CVT_F16);
    g_assert_cmpint(cvt_profile("ptx", c.src, c.dst, &c.policy), ==,
                    is_listed ? CVT_OK : CVT_PAIR_NOT_IN_PROFILE);
}

static const char *const for_any_pair[] = {"riscv", "arm", "x86", "p3109"};

static void check_any_pair(conversion c)
{
    for (size_t i = 0; i < G_N_ELEMENTS(for_any_pair); i++) {
        assert_ok(cvt_profile(for_any_pair[i], c.src, c.dst, &c.policy));
        expect_reference(&c, random_input(&c), 0);
    }
}

static void test_list(void)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(profiles); i++)
        g_assert_cmpstr(cvt_profile_info(i)->name, ==, profiles[i].name);
    g_assert_null(cvt_profile_info(G_N_ELEMENTS(profiles) + 1 + G_N_ELEMENTS(for_any_pair)));
    assert_ok(cvt_profile("CDNA3-Ovfl", CVT_F32, CVT_E4M3FNUZ, &(cvt_policy){0}));
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/profiles/list", test_list);
    add_pair_test("/profiles/pairs-and-options", check_profiles);
    add_pair_test("/profiles/pairs-of-ptx", check_ptx_pairs);
    add_random_pair_test("/profiles/any-pair", check_any_pair);
    return g_test_run();
}
