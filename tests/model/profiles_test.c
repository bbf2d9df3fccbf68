// Each profile accepts the pairs that it lists and no others, and sets the options that it names.
#include "reference.h"
#include "stimulus.h"

#define FNUZ "e4m3fnuz e5m2fnuz"

static const struct {
    const char *name, *wide, *narrow;
    cvt_policy policy;
    enum { ONE_WAY, BOTH_WAYS, WIDENS_TO_SIGNALLING } ways;
} profiles[] = {
    {"cdna3", "f32", FNUZ, {0}, BOTH_WAYS},
    {"cdna3-ovfl", "f32", FNUZ, {.saturate_overflow = true, .saturate_inf = true}, BOTH_WAYS},
    {"hip", "f64 f32 f16 bf16", FNUZ, {.saturate_overflow = 1, .sr_low = 1}, WIDENS_TO_SIGNALLING},
    {"rocblas", "f32", FNUZ, {.saturate_overflow = true, .sr_low = true}, WIDENS_TO_SIGNALLING},
    {"hip-bf16", "f64 f32", "bf16", {.nan = CVT_NAN_PAYLOAD}, BOTH_WAYS},
    {"ascend", "bf16", "e1m2 e2m1", {0}, BOTH_WAYS},
    {"ptx",
     "f32",
     "e4m3 e5m2",
     {.saturate_overflow = true, .saturate_inf = true, .nan = CVT_NAN_CODE, .nan_code = 0x7F},
     ONE_WAY},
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
    static const uint64_t signalling[CVT_FORMAT_COUNT] = {[CVT_F64] = 0x7FF0000000000001,
                                                          [CVT_F32] = 0x7F800001,
                                                          [CVT_F16] = 0x7C01,
                                                          [CVT_BF16] = 0x7F81};
    for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
        bool narrows = lists(profiles[i].wide, c.src) && lists(profiles[i].narrow, c.dst);
        bool widens = lists(profiles[i].narrow, c.src) && lists(profiles[i].wide, c.dst) &&
                      profiles[i].ways != ONE_WAY;
        cvt_status status = cvt_profile(profiles[i].name, c.src, c.dst, &c.policy);
        g_assert_cmpint(status, ==, narrows || widens ? CVT_OK : CVT_PAIR_NOT_IN_PROFILE);
        conversion right = {c.src, c.dst, profiles[i].policy};
        if (widens && profiles[i].ways == WIDENS_TO_SIGNALLING) {
            right.policy.nan = CVT_NAN_CODE;
            right.policy.nan_code = signalling[c.dst];
        }
        if (status == CVT_OK)
            expect_same_results(c, right, narrows);
    }
}

static void test_list(void)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(profiles); i++)
        g_assert_cmpstr(cvt_profile_info(i)->name, ==, profiles[i].name);
    g_assert_null(cvt_profile_info(G_N_ELEMENTS(profiles)));
    assert_ok(cvt_profile("CDNA3-Ovfl", CVT_F32, CVT_E4M3FNUZ, &(cvt_policy){0}));
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/profiles/list", test_list);
    add_pair_test("/profiles/pairs-and-options", check_profiles);
    return g_test_run();
}
