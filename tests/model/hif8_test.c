// hif8 as an element format, against a description in doubles.
#include "searched.h"

enum { COUNT = 1100 }; // enough for every way that an array can take

static bool goes_up(const cvt_policy *p, bool negative, double steps, uint32_t seed)
{
    double whole = floor(steps), fraction = steps - whole;
    bool is_odd = fmod(whole, 2) == 1;
    int width = (int)p->sr_width;
    switch (p->round) {
    case CVT_RNE:
        return fraction > 0.5 || (fraction == 0.5 && is_odd);
    case CVT_RNA:
        return fraction >= 0.5;
    case CVT_RUP:
    case CVT_RDN:
        return fraction > 0 && negative == (p->round == CVT_RDN);
    case CVT_RTO:
        return fraction > 0 && !is_odd;
    case CVT_SR:
        return floor(ldexp(fraction, width)) + (seed >> (32 - width)) >= ldexp(1, width);
    case CVT_RTZ:
        break;
    }
    return false;
}

static double rounded(const cvt_policy *p, double value, double step, uint32_t seed)
{
    double steps = fabs(value) / step;
    return (floor(steps) + goes_up(p, signbit(value), steps, seed)) * step;
}

// Of a quiet NaN, an Inf or a number that has been scaled.
static cvt_result to_hif8(const cvt_policy *p, double value, uint32_t seed)
{
    bool negative = signbit(value);
    if (isnan(value) || value == 0)
        return (cvt_result){isnan(value) ? 0x80 : 0, 0};
    if (isinf(value))
        return (cvt_result){hif8_code(p->saturate_inf ? 32768 : INFINITY, negative),
                            p->saturate_inf ? CVT_INVALID : 0};
    double size = rounded(p, value, hif8_step_at(fabs(value)), seed);
    if (size > 32768) {
        bool toward_zero = p->round == CVT_RTZ || p->round == (negative ? CVT_RUP : CVT_RDN);
        return (cvt_result){hif8_code(toward_zero || p->saturate_overflow ? 32768 : size, negative),
                            CVT_OVERFLOW | CVT_INEXACT};
    }
    // With no subnormals, the binade under the least normal would have a mantissa bit too.
    bool tiny_before = fabs(value) < 0x1p-15;
    bool tiny_after = tiny_before && rounded(p, value, 0x1p-17, seed) < 0x1p-15;
    if (p->flush && (p->flush == CVT_FLUSH_BEFORE ? tiny_before : tiny_after))
        return (cvt_result){0, CVT_UNDERFLOW | CVT_INEXACT};
    bool tiny = p->tininess_before ? tiny_before : tiny_after;
    return (cvt_result){hif8_code(size, negative),
                        size == fabs(value) ? 0 : CVT_INEXACT | (tiny ? CVT_UNDERFLOW : 0)};
}

static cvt_policy random_policy(void)
{
    return (cvt_policy){.round = random_below(CVT_SR + 1),
                        .flush = one_in(2) ? random_below(CVT_FLUSH_AFTER + 1) : CVT_FLUSH_NONE,
                        .scale = one_in(2) ? random_between(-130, 130) : 0,
                        .sr_width = 1 + random_below(24),
                        .saturate_overflow = one_in(2),
                        .saturate_inf = one_in(2),
                        .daz = one_in(4),
                        .tininess_before = one_in(2)};
}

// One call at a time, and as arrays with and without flags.
static void check_all_ways(const conversion *c, unsigned in_bytes, unsigned out_bytes,
                           const uint32_t *x, const uint32_t *seeds, const cvt_result *right)
{
    uint32_t in[COUNT] = {0}, out[COUNT];
    uint8_t flags[COUNT];
    for (unsigned i = 0; i < COUNT; i++) {
        expect_result("one", c, x[i], seeds[i], convert(c, x[i], seeds[i]), right[i]);
        set_bits_at((uint8_t *)in, 8 * in_bytes * i, 8 * in_bytes, x[i]);
    }
    for (cvt_isa isa = FIRST_ISA; isa <= cvt_best_isa(); isa++) {
        bool has_flags = one_in(2);
        assert_ok(cvt_convert_arrays(&(cvt_arrays){c->src, c->dst, in, out, COUNT, &c->policy,
                                                   seeds, has_flags ? flags : NULL, isa}));
        for (unsigned i = 0; i < COUNT; i++) {
            cvt_result seen = {bits_at((uint8_t *)out, 8 * out_bytes * i, 8 * out_bytes),
                               has_flags ? flags[i] : right[i].flags};
            expect_result("an array", c, x[i], seeds[i], seen, right[i]);
        }
    }
}

static void test_narrowing(void)
{
    static const char *const sources[][2] = {
        {"f32", "f32"}, {"f16", "f16"}, {"bf16", "bf16"}, {"fp8", "e4m3"}, {"bf8", "e5m2"}};
    for (unsigned turn = 0; turn < trials(300); turn++) {
        const char *const *names = sources[turn % G_N_ELEMENTS(sources)];
        const shape *src = shape_named(names[0]);
        conversion c = {format_named(names[1]), CVT_HIF8, random_policy()};
        uint32_t x[COUNT], seeds[COUNT];
        cvt_result right[COUNT];
        for (unsigned i = 0; i < COUNT; i++) {
            x[i] = code_near(src, random_between(-26, 17) - c.policy.scale);
            x[i] |= isnan(number_of(src, x[i])) ? 1U << (src->mantissa - 1) : 0;
            bool is_dropped = c.policy.daz && (x[i] & ~sign_of(src)) < 1U << src->mantissa;
            seeds[i] = g_random_int();
            right[i] = to_hif8(
                &c.policy, is_dropped ? 0 : ldexp(number_of(src, x[i]), c.policy.scale), seeds[i]);
        }
        check_all_ways(&c, src->bits / 8, 1, x, seeds, right);
    }
}

// f64 holds every value, and its conversions are tested elsewhere.
static void test_widening(void)
{
    static const char *const destinations[] = {"f32", "f16", "bf16", "e4m3", "e2m1", "hif8", "i16"};
    for (unsigned turn = 0; turn < trials(140); turn++) {
        cvt_limits dst;
        conversion c = {CVT_HIF8, format_named(destinations[turn % G_N_ELEMENTS(destinations)]),
                        random_policy()};
        assert_ok(cvt_format_limits(c.dst, &dst));
        c.policy.flush = dst.is_integer ? CVT_FLUSH_NONE : c.policy.flush;
        uint32_t x[COUNT], seeds[COUNT];
        cvt_result right[COUNT];
        for (unsigned i = 0; i < COUNT; i++) {
            double value = hif8_number(x[i] = i % 256);
            value = c.policy.daz && fabs(value) < 0x1p-15 ? copysign(0, value) : value;
            uint64_t bits;
            memcpy(&bits, &value, sizeof bits);
            seeds[i] = g_random_int();
            right[i] = convert(&(conversion){CVT_F64, c.dst, c.policy}, bits, seeds[i]);
        }
        check_all_ways(&c, 1, dst.bytes, x, seeds, right);
    }
}

static void test_codes(void)
{
    for (unsigned code = 0; code < 256; code++) {
        cvt_value value;
        assert_ok(cvt_classify(CVT_HIF8, code, &value));
        double size = fabs(hif8_number(code));
        cvt_class kind = isnan(size)      ? CVT_QUIET_NAN
                         : isinf(size)    ? CVT_INFINITE
                         : size == 0      ? CVT_ZERO
                         : size < 0x1p-15 ? CVT_SUBNORMAL
                                          : CVT_NORMAL;
        g_assert_cmpint(value.kind, ==, kind);
        if (isfinite(size)) {
            g_assert_cmpfloat(ldexp((double)value.significand, value.exponent), ==, size);
            g_assert_cmpfloat(ldexp(1, value.exponent), ==, hif8_step_at(size));
        }
    }
    cvt_limits limits;
    assert_ok(cvt_format_limits(format_named("HiFloat8"), &limits));
    const uint64_t codes[] = {limits.largest,         limits.lowest, limits.least_normal,
                              limits.least_subnormal, limits.one,    limits.epsilon,
                              limits.infinity};
    const double values[] = {32768, -32768, 0x1p-15, 0x1p-22, 1, 0.125, INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++)
        g_assert_cmpfloat(hif8_number((unsigned)codes[i]), ==, values[i]);
    g_assert_cmphex(limits.quiet_nan, ==, 0x80);
    g_assert_cmpint(cvt_block_named("mxhif8", &(cvt_block){0}), ==, CVT_BAD_ELEMENT);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/hif8/narrowing", test_narrowing);
    add_test("/hif8/widening", test_widening);
    add_test("/hif8/codes", test_codes);
    return g_test_run();
}
