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
        {"tf32", 32, 11, 0x1.FFCp127, FLT_MIN, 0x1p-136, 0x7F800000, 0x7FC00000, true},
        {"binary8p4se", 8, 4, 224, 0x1p-7, 0x1p-10, 0x7F, 0x80, false},
        {"binary8p3se", 8, 3, 49152, 0x1p-15, 0x1p-17, 0x7F, 0x80, false},
        {"binary4p2sf", 4, 2, 3, 0.5, 0.25, 0, 0x8, false},
        {"binary8p1uf", 8, 1, 0x1p126, 0x1p-127, 0, 0, 0xFF, false},
        {"e3m4", 8, 5, 15.5, 0.25, 0x1p-6, 0x70, 0x78, true},
        {"e4m3b11fnuz", 8, 4, 30, 0x1p-10, 0x1p-13, 0, 0x80, false},
        {"ue4m3fn", 7, 4, 448, 0x1p-6, 0x1p-9, 0, 0x7F, false},
        {"ue5m3fn", 8, 4, 114688, 0x1p-14, 0x1p-17, 0, 0xFF, false},
        {"e5m10fin", 16, 11, 131008, 0x1p-14, 0x1p-24, 0, 0, true},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(published); i++) {
        cvt_format f = format_named(published[i].name);
        if (listed_format(i)) // option files see the order
            g_assert_cmphex(listed_format(i), ==, f);
        cvt_limits limits = {0};
        assert_ok(cvt_format_limits(f, &limits));
        g_assert_cmpstr(name_of(f), ==, published[i].name);
        g_assert_cmpuint(limits.bits, ==, published[i].bits);
        g_assert_cmpuint(limits.digits, ==, published[i].digits);
        g_assert_cmpfloat(value_of(f, limits.largest), ==, published[i].largest);
        g_assert_cmpfloat(value_of(f, limits.least_normal), ==, published[i].least_normal);
        g_assert_cmpfloat(value_of(f, limits.least_subnormal), ==, published[i].least_subnormal);
        g_assert_cmphex(limits.infinity, ==, published[i].infinity);
        g_assert_cmphex(limits.quiet_nan, ==, published[i].quiet_nan);
        g_assert_cmpint(limits.has_negative_zero, ==, published[i].has_negative_zero);
    }
}

static void test_derived_limits(void)
{
    for (cvt_format f, index = 0; (f = listed_format(index)); index++) {
        cvt_limits limits = {0};
        assert_ok(cvt_format_limits(f, &limits));
        double largest = value_of(f, largest_finite(f));
        g_assert_cmpuint(limits.bytes, ==, code_bytes(f));
        g_assert_cmphex(limits.sign, ==, sign_code(f, true));
        g_assert_cmpint(limits.min_exponent, ==, least_exponent(f));
        g_assert_cmpint(limits.max_exponent, ==, greatest_exponent(f));
        g_assert_cmpfloat(value_of(f, limits.lowest), ==, limits.sign ? -largest : value_of(f, 0));
        g_assert_cmpfloat(value_of(f, limits.one), ==, 1);
        g_assert_cmpfloat(value_of(f, limits.epsilon), ==,
                          value_of(f, limits.one + code_step(f)) - 1);
        if (limits.infinity)
            g_assert_cmpint(class_of(f, limits.signalling_nan), ==, CVT_SIGNALLING_NAN);
        else
            g_assert_cmphex(limits.signalling_nan, ==, 0);
    }
}

static void expect_name(const char *name, cvt_format right)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    cvt_format as_given = 0, in_upper_case = 0;
    assert_ok(cvt_format_named(name, &as_given));
    assert_ok(cvt_format_named(upper, &in_upper_case));
    g_assert_cmpint(as_given, ==, right);
    g_assert_cmpint(in_upper_case, ==, right);
}

static void test_names(void)
{
    for (cvt_format f, index = 0; (f = listed_format(index)); index++) {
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

static void test_spellings(void)
{
    static const char *const same[][2] = {{"e8m23", "f32"},
                                          {"e8m10-pad13", "tf32"},
                                          {"ue8m0fn-nozero", "e8m0"},
                                          {"binary8p4sf", "e4m3fnuz"},
                                          {"binary8p3sf", "e5m2fnuz"},
                                          {"e4m3inuz", "binary8p4se"},
                                          {"e2m1fin", "e2m1"},
                                          {"e2m1ieee", "e2m1b1"},
                                          {"e4m3b7", "e4m3ieee"},
                                          {"e6m5b31ieee-pad0", "e6m5"},
                                          {"float8_e4m3b11fnuz", "e4m3b11fnuz"},
                                          {"e6m9b-3fn-nosub", "e6m9b-3fn-nosub"},
                                          {"ue16m0inuz", "binary16p1ue"},
                                          {"ui32", "u32"},
                                          {"uint4", "u4"},
                                          {"int64", "i64"},
                                          {"i2", "i2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(same); i++) {
        expect_name(same[i][0], format_named(same[i][1]));
        g_assert_cmpstr(name_of(format_named(same[i][0])), ==, same[i][1]);
    }
    cvt_format_row row = {0};
    assert_ok(cvt_format_describe(format_named("ue6m5b-20fn-nosub-pad3"), &row));
    g_assert_true(!row.name && row.is_unsigned && row.exponent_bits == 6 && row.mantissa_bits == 5);
    g_assert_true(row.bias == -20 && row.specials == CVT_SPECIALS_FN && row.low == CVT_LOW_NOSUB);
    g_assert_cmpuint(row.pad, ==, 3);
}

static void test_p3109(void)
{
    for (unsigned k = 3; k <= 16; k++) {
        for (unsigned each = 0; each < 4 * k - 2; each++) {
            bool is_unsigned = each % 4 < 2;
            unsigned p = each / 4 + 1, e = k - p + is_unsigned;
            g_autofree char *name =
                g_strdup_printf("binary%up%u%c%c", k, p, "su"[is_unsigned], "ef"[each % 2]);
            cvt_format f = format_named(name);
            g_assert_cmpuint(code_bits(f), ==, k);
            g_assert_cmpuint(mantissa_bits(f), ==, p - 1);
            g_assert_cmpint(row_of(f).bias, ==, 1 << (e - 1));
            g_assert_true(is_nan(f, is_unsigned ? ones(k) : 1U << (k - 1)));
        }
    }
}

// Of any format: its name reads back, and its limits and classes are those of its codes.
static void check_any_format(conversion c)
{
    cvt_format f = c.dst;
    cvt_limits limits = {0};
    assert_ok(cvt_format_limits(f, &limits));
    g_assert_cmphex(format_named(name_of(f)), ==, f);
    g_assert_cmpuint(limits.bits, ==, code_bits(f));
    g_assert_cmphex(limits.largest, ==, largest_finite(f));
    g_assert_cmpint(limits.max_exponent, ==, greatest_exponent(f));
    g_assert_cmpint(class_of(f, limits.least_normal), ==, CVT_NORMAL);
    g_assert_true(!limits.infinity || class_of(f, limits.infinity) == CVT_INFINITE);
    g_assert_true(!limits.quiet_nan || class_of(f, limits.quiet_nan) == CVT_QUIET_NAN);
    for (unsigned i = 0; i < 100; i++) {
        uint64_t x = random_input(&(conversion){f, .dst = f});
        cvt_value value = {0};
        int exponent;
        assert_ok(cvt_classify(f, x, &value));
        g_assert_cmpint(value.kind, ==, class_of(f, x));
        if (value.kind == CVT_SUBNORMAL || value.kind == CVT_NORMAL) {
            g_assert_cmphex(value.significand, ==, significand_of(f, x, &exponent));
            g_assert_cmpint(value.exponent, ==, exponent);
        }
    }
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
    for (cvt_format f, index = 0; (f = listed_format(index)); index++) {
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
    add_test("/formats/spellings", test_spellings);
    add_test("/formats/p3109", test_p3109);
    add_random_pair_test("/formats/random", check_any_format);
    add_test("/formats/classification", test_classification);
    return g_test_run();
}
