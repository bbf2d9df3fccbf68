// Conversions whose results are written out: regressions, options, packs and the trace.
#include "stimulus.h"

typedef struct {
    conversion c;
    uint64_t x;
    cvt_result right;
    uint32_t seed;
} example;

#define PAIR(from, to, ...) .c = {CVT_##from, CVT_##to, {__VA_ARGS__}}

static void check_examples(const example *examples, size_t count)
{
    for (const example *e = examples; e < examples + count; e++)
        expect_result("example", &e->c, e->x, e->seed, convert(&e->c, e->x, e->seed), e->right);
}

// Each of these was wrong in a converter that someone shipped.
static void test_regressions(void)
{
    const example examples[] = {
        {PAIR(F32, E4M3, .saturate_overflow = true), 0x43FF0000, {0x7E, 0x05}}, // 510
        {PAIR(F32, E4M3, .saturate_overflow = true), 0x44280000, {0x7E, 0x05}}, // 672
        {PAIR(F32, E2M1, 0), 0x3E800002, {0x1, 0x03}},
        {PAIR(F32, E2M1, 0), 0x40200000, {0x4, 0x01}},      // 2.5
        {PAIR(F32, E4M3FNUZ, 0), 0x43000000, {0x78, 0x00}}, // 128
        {PAIR(F32, E4M3FNUZ, 0), 0x43780000, {0x80, 0x05}}, // 248
        {PAIR(F32, E4M3FNUZ, 0), 0xB3D6BF95, {0x00, 0x03}}, // -1e-7
        {PAIR(F32, E4M3FNUZ, 0), 0x1C000000, {0x00, 0x03}},
        {PAIR(F32, E4M3FNUZ, .saturate_overflow = true), 0x447A0000, {0x7F, 0x05}}, // 1000
        {PAIR(F32, E5M2, 0), 0x47629000, {0x7B, 0x01}},                             // 58000
        {PAIR(F32, E5M2, .round = CVT_RTZ), 0x7F800000, {0x7C, 0x00}},
        {PAIR(F64, E4M3, 0), 0xC07AFFFFFFFFFFFF, {0xFD, 0x01}}, // -431.99999999999994
        {PAIR(F64, BF16, 0), 0x3FF0100000001000, {0x3F81, 0x01}},
    };
    check_examples(examples, G_N_ELEMENTS(examples));
}

// The fine points of docs/semantics.md, which the model and the MPFR reference could both misread.
static void test_fine_points(void)
{
    const example examples[] = {
        {PAIR(F32, E4M3, 0), 0xC3F00000, {0xFF, 0x05}}, // -480
        {PAIR(F32, E4M3, .round = CVT_RTO), 0x43E00001, {0x7E, 0x05}},
        {PAIR(F32, E4M3FNUZ, 0), 0x3BF00000, {0x08, 0x03}},
        {PAIR(F32, E4M3FNUZ, 0), 0x3BF80000, {0x08, 0x01}},
        {PAIR(F32, E4M3FNUZ, .flush = CVT_FLUSH_BEFORE), 0x3BF80000, {0x00, 0x03}},
        {PAIR(F32, E4M3FNUZ, .flush = CVT_FLUSH_AFTER), 0x3BF80000, {0x08, 0x01}},
        {PAIR(F32, E4M3FNUZ, .flush = CVT_FLUSH_AFTER), 0x3A800000, {0x00, 0x03}},
        {PAIR(F32, E4M3FNUZ, .round = CVT_SR), 0x3BF80000, {0x08, 0x03}, 0x7FFFFFFF},
        {PAIR(F32, E4M3FNUZ, .round = CVT_SR), 0x3BF80000, {0x08, 0x01}, 0x80000000},
        {PAIR(F32, E5M2, .round = CVT_SR), 0x47600001, {0x7C, 0x05}, 0xFFFFFFFF},
        {PAIR(F32, E5M2, 0), 0xFF800001, {0xFE, 0x10}},
        {PAIR(F32, E2M1, 0), 0xFFC00000, {0x0, 0x10}},
        {PAIR(F32, E4M3, 0), 0x7F800000, {0x7F, 0x10}},
        {PAIR(F32, BF16, .nan = CVT_NAN_PAYLOAD), 0x7F820001, {0x7F83, 0x10}},
        {PAIR(F32, E5M2, .nan = CVT_NAN_INF), 0xFFC00000, {0xFC, 0x10}},
        {PAIR(F32, E4M3, .nan = CVT_NAN_INF), 0xFFC00000, {0xFF, 0x00}},
        {PAIR(F32, E5M2, .nan = CVT_NAN_SIGNED_CODE, .nan_code = 0xFF), 0x7FC00000, {0x7F, 0x00}},
        {PAIR(F32, E5M2, .nan = CVT_NAN_CODE, .nan_code = 0x80, .positive_zero = true),
         0x7FC00000,
         {0x80, 0x10}},
        {PAIR(F16, F32, .daz = true), 0x8001, {0x80000000, 0x00}},
        {PAIR(E8M0, F32, .daz = true), 0x00, {0x00400000, 0x00}},
        {PAIR(E8M0, F32, 0), 0xFF, {0x7FC00000, 0x00}},
        {PAIR(E2M1, F16, .scale = -3), 0x7, {0x3A00, 0x00}},
    };
    check_examples(examples, G_N_ELEMENTS(examples));
}

static void test_pack_layout(void)
{
    const uint64_t x[] = {0x3F800000, 0xC0000000, 0x3F880000, 0x447A0000}; // 1, -2, 1.0625, 1000
    const struct {
        cvt_format dst;
        unsigned count;
        cvt_result right;
    } packs[] = {
        {CVT_E4M3FNUZ, 2, {0xC840, 0x00}},     {CVT_E4M3FNUZ, 3, {0x40C840, 0x01}},
        {CVT_E4M3FNUZ, 4, {0x8040C840, 0x05}}, {CVT_E2M1, 4, {0x72C2, 0x05}},
        {CVT_E2M3, 2, {0x3008, 0x00}},         {CVT_BF16, 4, {0x447A3F88C0003F80, 0x00}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(packs); i++) {
        cvt_result packed = {0};
        assert_ok(cvt_pack(CVT_F32, x, packs[i].count, packs[i].dst, NULL, NULL, &packed));
        g_assert_cmphex(packed.y, ==, packs[i].right.y);
        g_assert_cmphex(packed.flags, ==, packs[i].right.flags);
    }
}

static unsigned slot_bits(cvt_format f)
{
    return code_bits(f) == 4 ? 4 : 8 * code_bytes(f);
}

static void check_full_packs(conversion c)
{
    uint64_t x[16] = {0}, word = random_word();
    uint32_t seeds[16];
    cvt_result packed = {0}, right = {0}, unpacked[16];
    random_fill(seeds, sizeof seeds);
    c.policy = random_policy(&c, CVT_SR);

    unsigned count = 64 / slot_bits(c.dst);
    for (unsigned i = 0; i < count; i++) {
        x[i] = random_input(&c);
        right.y |= convert(&c, x[i], seeds[i]).y << i * slot_bits(c.dst);
        right.flags |= convert(&c, x[i], seeds[i]).flags;
    }
    assert_ok(cvt_pack(c.src, x, count, c.dst, seeds, &c.policy, &packed));
    expect_result("pack", &c, x[0], seeds[0], packed, right);

    count = 64 / slot_bits(c.src);
    assert_ok(cvt_unpack(c.src, word, count, c.dst, seeds, &c.policy, unpacked));
    for (unsigned i = 0; i < count; i++) {
        uint64_t element = word >> i * slot_bits(c.src) & ones(code_bits(c.src));
        expect_result("unpack", &c, element, seeds[i], unpacked[i], convert(&c, element, seeds[i]));
    }
}

// 3BF00001 is a hair above 7.5 steps of fp8's subnormals.
static void test_trace(void)
{
    cvt_plan plan = prepare(&(conversion){CVT_F32, .dst = CVT_E4M3FNUZ});
    cvt_stages s;
    cvt_trace(&plan, 0xBBF00001, 0, &s);
    g_assert_true(s.sign && !s.is_inf && !s.is_nan);
    g_assert_cmpfloat(ldexp((double)s.significand, s.exponent - 8 - (int)s.point), ==,
                      0x1.E00002p-8);
    g_assert_cmpuint(s.below_normal, ==, 1);
    g_assert_cmpuint(s.shift, ==, 21);
    g_assert_cmpuint(s.kept, ==, 7);
    g_assert_cmphex(s.rest, ==, 0x8000080000000000);
    g_assert_true(s.guard && s.sticky && s.round_up && s.tiny && !s.flushed && !s.overflow);
    g_assert_cmphex(s.truncated, ==, 0x07);
    g_assert_cmphex(s.magnitude, ==, 0x08);
}

static void check_trace(conversion c)
{
    for (unsigned i = trials(400); i > 0 && !g_test_failed(); i--) {
        c.policy = random_policy(&c, i % (CVT_SR + 1));
        c.policy.flag_rules = 0;
        cvt_plan plan = prepare(&c);
        cvt_stages s;
        uint64_t x = random_input(&c);
        uint32_t seed = g_random_int();
        cvt_trace(&plan, x, seed, &s);
        expect_result("trace", &c, x, seed, s.result, convert(&c, x, seed));
        g_assert_cmpint(s.is_nan, ==, is_nan(c.src, x));
        g_assert_cmpint(s.is_inf, ==, class_of(c.src, x) == CVT_INFINITE);
        g_assert_cmpint(s.overflow, ==, (s.result.flags & CVT_OVERFLOW) != 0);
        if (!s.is_nan && !s.is_inf)
            g_assert_cmpint(s.guard || s.sticky || s.flushed || s.overflow, ==,
                            s.result.flags & CVT_INEXACT);
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/elements/regressions", test_regressions);
    add_test("/elements/fine-points", test_fine_points);
    add_test("/elements/pack-layout", test_pack_layout);
    add_pair_test("/elements/full-packs", check_full_packs);
    add_test("/elements/trace-example", test_trace);
    add_pair_test("/elements/trace-agrees", check_trace);
    return g_test_run();
}
