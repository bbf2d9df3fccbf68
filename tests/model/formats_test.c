// The format table: names, limits and classification.
#include "stimulus.h"

#include <float.h>

static void test_published_limits(void)
{
    static const struct {
        const char *name;
        unsigned bits, digits;
        double largest, least_normal, least_subnormal;
        uint64_t infinity, quiet_nan;
        bool has_negative_zero;
    } published[] = {
        {"f64", 64, 53, DBL_MAX, DBL_MIN, 0x1p-1074, 0x7FF0000000000000, 0x7FF8000000000000, true},
        {"f32", 32, 24, FLT_MAX, FLT_MIN, 0x1p-149, 0x7F800000, 0x7FC00000, true},
        {"f16", 16, 11, 65504, 0x1p-14, 0x1p-24, 0x7C00, 0x7E00, true},
        {"bf16", 16, 8, 0x1.FEp127, 0x1p-126, 0x1p-133, 0x7F80, 0x7FC0, true},
        {"e4m3fnuz", 8, 4, 240, 0x1p-7, 0x1p-10, 0, 0x80, false},
        {"e5m2fnuz", 8, 3, 57344, 0x1p-15, 0x1p-17, 0, 0x80, false},
        {"e4m3", 8, 4, 448, 0x1p-6, 0x1p-9, 0, 0x7F, true},
        {"e4m3ieee", 8, 4, 240, 0x1p-6, 0x1p-9, 0x78, 0x7C, true},
        {"e5m2", 8, 3, 57344, 0x1p-14, 0x1p-16, 0x7C, 0x7E, true},
        {"e2m3", 6, 4, 7.5, 1, 0.125, 0, 0, true},
        {"e3m2", 6, 3, 28, 0.25, 0.0625, 0, 0, true},
        {"e2m1", 4, 2, 6, 1, 0.5, 0, 0, true},
        {"e1m2", 4, 3, 1.75, 1, 0.25, 0, 0, true},
        {"e8m0", 8, 1, 0x1p127, 0x1p-127, 0x1p-127, 0, 0xFF, false},
    };
    for (cvt_format f = 0; f < G_N_ELEMENTS(published); f++) { // the order is binary interface
        cvt_limits limits = {0};
        assert_ok(cvt_format_limits(f, &limits));
        g_assert_cmpstr(cvt_format_info(f)->name, ==, published[f].name);
        g_assert_cmpuint(limits.bits, ==, published[f].bits);
        g_assert_cmpuint(limits.digits, ==, published[f].digits);
        g_assert_cmpfloat(value_of(f, limits.largest), ==, published[f].largest);
        g_assert_cmpfloat(value_of(f, limits.least_normal), ==, published[f].least_normal);
        g_assert_cmpfloat(value_of(f, limits.least_subnormal), ==, published[f].least_subnormal);
        g_assert_cmphex(limits.infinity, ==, published[f].infinity);
        g_assert_cmphex(limits.quiet_nan, ==, published[f].quiet_nan);
        g_assert_cmpint(limits.has_negative_zero, ==, published[f].has_negative_zero);
    }
}

static void test_derived_limits(void)
{
    for (cvt_format f = 0; f < CVT_FORMAT_COUNT; f++) {
        cvt_limits limits = {0};
        assert_ok(cvt_format_limits(f, &limits));
        double largest = value_of(f, largest_finite(f));
        g_assert_cmpuint(limits.bytes, ==, code_bytes(f));
        g_assert_cmphex(limits.sign, ==, sign_code(f, true));
        g_assert_cmpint(limits.min_exponent, ==, least_exponent(f));
        g_assert_cmpint(limits.max_exponent, ==, greatest_exponent(f));
        g_assert_cmpfloat(value_of(f, limits.lowest), ==, limits.sign ? -largest : value_of(f, 0));
        g_assert_cmpfloat(value_of(f, limits.one), ==, 1);
        g_assert_cmpfloat(value_of(f, limits.epsilon), ==, value_of(f, limits.one + 1) - 1);
        if (limits.infinity)
            g_assert_cmpint(class_of(f, limits.signalling_nan), ==, CVT_SIGNALLING_NAN);
        else
            g_assert_cmphex(limits.signalling_nan, ==, 0);
    }
}

static void expect_name(const char *name, cvt_format right)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    cvt_format as_given = CVT_FORMAT_COUNT, in_upper_case = CVT_FORMAT_COUNT;
    assert_ok(cvt_format_named(name, &as_given));
    assert_ok(cvt_format_named(upper, &in_upper_case));
    g_assert_cmpint(as_given, ==, right);
    g_assert_cmpint(in_upper_case, ==, right);
}

static void test_names(void)
{
    for (cvt_format f = 0; f < CVT_FORMAT_COUNT; f++) {
        g_auto(GStrv) aliases = g_strsplit(cvt_format_info(f)->aliases, " ", -1);
        expect_name(cvt_format_info(f)->name, f);
        for (char **alias = aliases; *alias; alias++)
            expect_name(*alias, f);
    }
    expect_name("float8_e4m3fn", CVT_E4M3);
    expect_name("float8_e4m3", CVT_E4M3IEEE);
    expect_name("Float8_E5M2fnuz", CVT_E5M2FNUZ);
    expect_name("float4_e2m1fn", CVT_E2M1);
    expect_name("bfloat16", CVT_BF16);
}

static void check_class(cvt_format f, uint64_t x)
{
    cvt_value value = {0};
    assert_ok(cvt_classify(f, x, &value));
    g_assert_cmpint(value.kind, ==, class_of(f, x));
    g_assert_cmpint(value.negative, ==, is_negative(f, x));
    if (isfinite(value_of(f, x)))
        g_assert_cmpfloat(ldexp((double)value.significand, value.exponent), ==,
                          fabs(value_of(f, x)));
}

static void test_classification(void)
{
    for (cvt_format f = 0; f < CVT_FORMAT_COUNT; f++) {
        for (uint64_t i = 0; i <= UINT16_MAX && !g_test_failed(); i++)
            check_class(f, code_bits(f) <= 16 ? i : random_input(&(conversion){f, .dst = f}));
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/formats/published-limits", test_published_limits);
    add_test("/formats/derived-limits", test_derived_limits);
    add_test("/formats/names", test_names);
    add_test("/formats/classification", test_classification);
    return g_test_run();
}
