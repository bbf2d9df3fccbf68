// Casts to and from integers, against MPFR.
#include "reference.h"
#include "stimulus.h"

static uint64_t cast(cvt_format src, uint64_t x, unsigned bits, bool is_signed)
{
    uint64_t integer = 0;
    assert_ok(cvt_to_integer(src, x, bits, is_signed, &integer));
    return integer;
}

// MPFR clamps to 64 bits by itself, and gives 0 for NaN.
static uint64_t reference_cast(cvt_format src, uint64_t x, unsigned bits, bool is_signed)
{
    MPFR_DECL_INIT(exact, PRECISION);
    mpfr_set_d(exact, value_of(src, x), MPFR_RNDN);
    if (!is_signed)
        return MIN(mpfr_get_uj(exact, MPFR_RNDZ), ones(bits));
    int64_t most = (int64_t)ones(bits - 1), whole = mpfr_get_sj(exact, MPFR_RNDZ);
    return CLAMP(whole, -most - 1, most);
}

static void test_examples(void)
{
    g_assert_cmpint(cast(CVT_E4M3FNUZ, 0x7F, 8, true), ==, 127);      // 240
    g_assert_cmpint(cast(CVT_E4M3FNUZ, 0x7F, 8, false), ==, 240);     // 240
    g_assert_cmpint(cast(CVT_E4M3FNUZ, 0xFF, 4, true), ==, -8);       // -240
    g_assert_cmpint(cast(CVT_E4M3FNUZ, 0xFF, 16, false), ==, 0);      // -240
    g_assert_cmpint(cast(CVT_E4M3FNUZ, 0xC7, 32, true), ==, -1);      // -1.875
    g_assert_cmpint(cast(CVT_E4M3FNUZ, 0x80, 32, true), ==, 0);       // NaN
    g_assert_cmpint(cast(CVT_BF16, 0xFF80, 64, true), ==, INT64_MIN); // -Inf
}

static void test_to_integers(void)
{
    for (cvt_format f, index = 0; (f = listed_format(index)); index++) {
        conversion c = {f, .dst = f};
        for (unsigned i = trials(1 << 16); i > 0 && !g_test_failed(); i--) {
            unsigned bits = random_between(1, 64);
            bool is_signed = one_in(2);
            int binade = one_in(2) ? (int)bits - random_between(0, 2) : random_between(-2, 66);
            uint64_t x = input_at(&c, binade, random_pattern(mantissa_bits(f)));
            x = one_in(3) ? random_input(&c) : x | sign_code(f, one_in(2));
            g_assert_cmphex(cast(f, x, bits, is_signed), ==, reference_cast(f, x, bits, is_signed));
        }
    }
}

// An integer takes the options as an f32 does.
static void check_from_integers(conversion c)
{
    for (unsigned i = trials(60000); c.src == CVT_F32 && i > 0; i--) {
        c.policy = random_policy(&c, i % (CVT_SR + 1));
        uint64_t integer = random_pattern(one_in(4) ? 64 : random_between(1, 64));
        integer = one_in(3) ? -integer : integer;
        uint32_t seed = random_pattern(32);
        bool is_signed = one_in(2);
        conversion cast = {CVT_INTEGER(!is_signed, 64), c.dst, c.policy};
        cvt_result seen = {0};
        assert_ok(cvt_from_integer(integer, is_signed, c.dst, seed, &c.policy, &seen));
        expect_result("from an integer", &cast, integer, seed, seen,
                      reference(&cast, integer, seed));
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/integers/examples", test_examples);
    add_test("/integers/to", test_to_integers);
    add_pair_test("/integers/from", check_from_integers);
    return g_test_run();
}
