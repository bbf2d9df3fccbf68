// Every array path that this processor can run, against the scalar call.
#include "stimulus.h"

static const char *const paths[] = {[CVT_ISA_BEST] = "best array path",
                                    [CVT_ISA_PORTABLE] = "portable array path",
                                    [CVT_ISA_AVX2] = "AVX2 array path",
                                    [CVT_ISA_AVX512] = "AVX-512 array path"};
static const cvt_format vendor_formats[] = {CVT_E4M3FNUZ, CVT_E5M2FNUZ, CVT_E1M2, CVT_E2M1};

// A run of inputs with the scalar call's answers. Elements are little-endian.
typedef struct {
    conversion c;
    size_t count;
    const uint8_t *in;
    const uint32_t *seeds;
    uint8_t y[(BLOCK + 1) * sizeof(uint64_t)], flags[BLOCK];
} batch;

static uint64_t element(const uint8_t *array, cvt_format format, size_t i)
{
    uint64_t value = 0;
    memcpy(&value, array + i * code_bytes(format), code_bytes(format));
    return value;
}

static void answer(batch *b, const uint64_t *x)
{
    cvt_plan plan = prepare(&b->c);
    size_t bytes = code_bytes(b->c.dst);
    for (size_t i = 0; i < b->count; i++) {
        cvt_result result = cvt_apply(&plan, x[i], b->seeds ? b->seeds[i] : 0);
        memcpy(b->y + i * bytes, &result.y, sizeof result.y);
        b->flags[i] = result.flags;
    }
}

// An output at an odd address, between bytes that must stay as they are.
enum { MARGIN = 67, UNTOUCHED = 0xA5 };

static uint8_t *guarded(uint8_t *space, size_t bytes)
{
    return (uint8_t *)memset(space, UNTOUCHED, bytes + 2 * MARGIN) + MARGIN;
}

static void expect_margins(const uint8_t *array, size_t bytes)
{
    uint8_t untouched[MARGIN];
    memset(untouched, UNTOUCHED, MARGIN);
    g_assert_cmpmem(array - MARGIN, MARGIN, untouched, MARGIN);
    g_assert_cmpmem(array + bytes, MARGIN, untouched, MARGIN);
}

static void check_path(const batch *b, cvt_isa isa, bool with_flags)
{
    const conversion *c = &b->c;
    size_t bytes = b->count * code_bytes(c->dst);
    uint8_t out_space[sizeof b->y + 2 * MARGIN], flag_space[sizeof b->flags + 2 * MARGIN];
    uint8_t *out = guarded(out_space, bytes), *flags = guarded(flag_space, b->count);
    assert_ok(cvt_convert_arrays(&(cvt_arrays){c->src, c->dst, b->in, out, b->count, &c->policy,
                                               b->seeds, with_flags ? flags : NULL, isa}));
    expect_margins(out, bytes);
    expect_margins(flags, b->count);
    const uint8_t *seen_flags = with_flags ? flags : b->flags;
    if (memcmp(out, b->y, bytes) == 0 && memcmp(seen_flags, b->flags, b->count) == 0)
        return;
    for (size_t i = 0; i < b->count; i++)
        expect_result(paths[isa], c, element(b->in, c->src, i), b->seeds ? b->seeds[i] : 0,
                      (cvt_result){element(out, c->dst, i), seen_flags[i]},
                      (cvt_result){element(b->y, c->dst, i), b->flags[i]});
}

static void check_paths(batch *b, const uint64_t *x)
{
    answer(b, x);
    for (cvt_isa isa = FIRST_ISA; isa <= cvt_best_isa(); isa++) {
        check_path(b, isa, false);
        check_path(b, isa, true);
    }
}

// Often a seed at which the rounding turns, or the one before: random ones almost never are.
static uint32_t seed_near_threshold(const cvt_plan *plan, const conversion *c, uint64_t x)
{
    cvt_stages stages;
    cvt_trace(plan, x, 0, &stages);
    unsigned unused = 32 - stages.random_bits;
    uint32_t r = -(uint32_t)stages.chances - one_in(2);
    return one_in(3) ? g_random_int() : c->policy.sr_low ? r : r << unused;
}

// The inputs start `offset` bytes into their allocation and end with it, for a sanitizer to see.
static void check_inputs(conversion c, const uint64_t *x, size_t count, size_t offset)
{
    cvt_plan plan = prepare(&c);
    size_t bytes = code_bytes(c.src);
    g_autofree uint8_t *in = g_malloc(offset + count * bytes);
    g_autofree uint32_t *seeds = c.policy.round == CVT_SR ? g_new(uint32_t, 1 + count) : NULL;
    for (size_t i = 0; i < count; i++) {
        memcpy(in + offset + i * bytes, &x[i], bytes);
        if (seeds)
            seeds[1 + i] = seed_near_threshold(&plan, &c, x[i]);
    }
    check_paths(&(batch){c, count, in + offset, .seeds = seeds ? seeds + 1 : NULL}, x);
}

static void check_random_run(conversion c, size_t count)
{
    uint64_t x[BLOCK], spare_bits = ones(8 * code_bytes(c.src)) - ones(code_bits(c.src));
    for (size_t i = 0; i < count; i++) {
        x[i] = random_input(&c);
        x[i] |= random_word() & spare_bits;
    }
    check_inputs(c, x, count, random_between(1, 64));
}

// Long runs of byte-sized codes take a path of their own, through a table.
static void check_policies(conversion c, unsigned count)
{
    for (unsigned i = count; i > 0; i--) {
        c.policy = random_policy(&c, i % (CVT_SR + 1));
        check_random_run(c, one_in(8) ? random_between(1000, 1300) : random_between(65, 200));
    }
}

static void check_options(conversion c)
{
    check_policies(c, trials(98));
}

static void check_each_mode(conversion c)
{
    check_policies(c, 2 * (CVT_SR + 1));
}

// The short cut needs whole vectors of numbers that are normal in both formats. Other inputs come
// seldom, so that it keeps going, or in a burst, so that it rests.
static void check_ordinary_runs(conversion c)
{
    bool is_listed = cvt_format_info(c.src) && cvt_format_info(c.dst);
    for (unsigned trial = is_listed ? trials(14) : 4; trial > 0; trial--) {
        c.policy = random_policy(&c, is_listed ? trial % (CVT_SR + 1) : random_below(CVT_SR + 1));
        c.policy.scale = one_in(2) ? 0 : c.policy.scale;
        int least = MAX(least_exponent(c.dst), least_exponent(c.src) + c.policy.scale);
        int greatest = MIN(greatest_exponent(c.dst), greatest_exponent(c.src) + c.policy.scale);
        size_t count = random_between(256, BLOCK), burst = random_below(2 * BLOCK);
        uint64_t x[BLOCK];
        for (size_t i = 0; i < count; i++) {
            int exponent = random_between(least, MAX(least, greatest - 1));
            x[i] = one_in(16) ? 0 : input_at(&c, exponent, random_pattern(mantissa_bits(c.src)));
            x[i] = with_sign(c.src, x[i], one_in(x[i] ? 2 : 16));
            if (one_in(i - burst < 800 ? 2 : 100))
                x[i] = random_input(&c);
        }
        check_inputs(c, x, count, random_between(1, 64));
    }
}

// To an integer, ordinary numbers are all those in range, however small.
static void test_ordinary_casts(void)
{
    static const cvt_format sources[] = {CVT_F32, CVT_F32, CVT_F64, CVT_F16, CVT_BF16};
    for (unsigned trial = trials(600); trial > 0; trial--) {
        conversion c = {one_in(6) ? random_float() : sources[trial % G_N_ELEMENTS(sources)],
                        .dst = random_integer()};
        c.policy = random_policy(&c, random_below(CVT_SR));
        uint64_t x[BLOCK / 2];
        int top = greatest_exponent(c.dst);
        for (size_t i = 0; i < G_N_ELEMENTS(x); i++) {
            int exponent = one_in(4) ? top - one_in(2) : random_between(-4, top - 1);
            x[i] = one_in(8) ? one_in(2)
                             : input_at(&c, exponent, random_pattern(mantissa_bits(c.src)));
            x[i] = with_sign(c.src, x[i], one_in(row_of(c.dst).is_unsigned ? 100 : 2));
            x[i] = one_in(100) ? random_input(&c) : x[i];
        }
        check_inputs(c, x, G_N_ELEMENTS(x), random_between(1, 64));
    }
}

static cvt_format float_of_shape(int bits, int exponent)
{
    return CVT_FLOAT(false, exponent, bits - 1 - exponent, (1 << (exponent - 1)) - 1,
                     random_below(CVT_SPECIALS_INTEGER), CVT_LOW_SUBNORMALS, 0);
}

// Every split of 16 bits, and f32, to every split of a byte or less: these have a short cut too.
static void test_narrowing_to_bytes(void)
{
    for (unsigned trial = trials(4000); trial > 0; trial--) {
        int bits = random_between(3, 8);
        conversion c = {one_in(6) ? CVT_F32 : float_of_shape(16, random_between(2, 13)),
                        float_of_shape(bits, random_between(1, bits - 1)),
                        {.round = random_below(CVT_SR),
                         .scale = random_between(-6, 2),
                         .saturate_overflow = one_in(2),
                         .saturate_inf = one_in(2),
                         .nan = one_in(2) ? CVT_NAN_SIGNED : CVT_NAN_INF,
                         .positive_zero = one_in(4)}};
        if (cvt_prepare(c.src, c.dst, &c.policy, &(cvt_plan){0}) == CVT_OK)
            check_random_run(c, 192);
    }
}

static void check_lengths(conversion c)
{
    static const size_t counts[] = {0, 1, 2, 31, 63, 64, 65, 127, 128, 1023, 1024, 1025};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        check_random_run(c, counts[i]);
}

static void check_every_short_input(conversion c)
{
    bool to_vendor_format = false;
    for (size_t i = 0; i < G_N_ELEMENTS(vendor_formats); i++)
        to_vendor_format |= c.dst == vendor_formats[i];
    if (code_bits(c.src) > (to_vendor_format || g_test_thorough() ? 16 : 8))
        return;
    uint64_t x[BLOCK], codes = UINT64_C(1) << 8 * code_bytes(c.src);
    c.policy.sr_width = mantissa_bits(c.src) > mantissa_bits(c.dst) ? 0 : 8;
    for (uint64_t first = 0; first < codes; first += sampled() ? 7 * BLOCK : BLOCK) {
        for (size_t i = 0; i < BLOCK; i++)
            x[i] = (first + i) % codes;
        for (c.policy.round = CVT_RNE; c.policy.round <= CVT_SR; c.policy.round++)
            check_inputs(c, x, sampled() ? BLOCK / 4 : BLOCK, 1);
    }
}

// The scalar call is too slow for all 2^32 inputs in an ordinary run, which takes some blocks.
static void test_f32_inputs(const void *dst)
{
    uint32_t in[BLOCK];
    uint64_t x[BLOCK], stride = sweep_stride() * (g_test_thorough() || sampled() ? 1 : 509);
    batch b = {{CVT_F32, *(const cvt_format *)dst, {0}}, BLOCK, .in = (const uint8_t *)in};
    for (uint64_t first = 0; first <= UINT32_MAX && !g_test_failed(); first += stride) {
        count_from((uint32_t)first, in);
        for (size_t i = 0; i < BLOCK; i++)
            x[i] = in[i];
        check_paths(&b, x);
    }
}

static void put_slot(uint8_t *pack, unsigned slot, unsigned k, uint64_t value)
{
    for (unsigned bit = 0; bit < slot; bit++)
        pack[(k * slot + bit) / 8] |= (value >> bit & 1) << (k * slot + bit) % 8;
}

static unsigned slot_of(cvt_format f)
{
    return code_bits(f) <= 4 ? 4 : 8 * code_bytes(f);
}

// Packs lie back to back or with gaps, and the input's spare bits are noise.
static void check_packs(conversion c)
{
    c.policy = random_policy(&c, random_below(CVT_SR + 1));
    unsigned lanes = one_in(2) ? 1 << random_below(8) : random_between(1, one_in(2) ? 9 : 128);
    unsigned from = slot_of(c.src), to = slot_of(c.dst), gap = one_in(2) ? 0 : 4;
    cvt_packing p = {lanes, (lanes * from + 7) / 8 + gap, (lanes * to + 7) / 8 + gap,
                     4 * lanes + gap};
    size_t count = 1 + random_below(1500 / lanes);
    g_autofree uint8_t *in = g_malloc0(count * p.in_stride), *out = g_malloc(count * p.out_stride);
    g_autofree uint8_t *right = g_malloc0(count * p.out_stride), *right_flags = g_malloc0(count);
    g_autofree uint8_t *flags = g_malloc(count);
    g_autofree uint32_t *seeds = g_malloc(count * p.seed_stride);
    random_fill(seeds, count * p.seed_stride);
    memset(out, UNTOUCHED, count * p.out_stride);
    for (size_t n = 0; n < count; n++) {
        for (unsigned k = 0; k < lanes; k++) {
            uint64_t x = one_in(lanes) ? random_input(&c) : 0;
            cvt_result one = convert(&c, x, seeds[n * p.seed_stride / 4 + k]);
            put_slot(in + n * p.in_stride, from, k, x | (random_word() & ~ones(code_bits(c.src))));
            put_slot(right + n * p.out_stride, to, k, one.y);
            right_flags[n] |= one.flags;
        }
    }
    assert_ok(cvt_convert_packs(
        &(cvt_arrays){c.src, c.dst, in, out, count, &c.policy, seeds, .flags = flags}, &p));
    g_assert_cmpmem(out, count * p.out_stride, right, count * p.out_stride);
    g_assert_cmpmem(flags, count, right_flags, count);
}

static void test_null_policy(void)
{
    const float in[] = {1.0F, -240.0F, 248.0F, 1.0625F, -0.0F};
    const uint8_t right[] = {0x40, 0xFF, 0x80, 0x40, 0x00};
    uint8_t out[G_N_ELEMENTS(in)];
    assert_ok(cvt_convert_array(CVT_F32, in, CVT_E4M3FNUZ, out, G_N_ELEMENTS(in), NULL));
    g_assert_cmpmem(out, sizeof out, right, sizeof right);
    assert_ok(cvt_convert_array(CVT_F32, NULL, CVT_E4M3FNUZ, NULL, 0, NULL));
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/arrays/null-policy", test_null_policy);
    add_pair_test("/arrays/options", check_options);
    add_pair_test("/arrays/ordinary-runs", check_ordinary_runs);
    add_test("/arrays/ordinary-casts", test_ordinary_casts);
    add_test("/arrays/narrowing-to-bytes", test_narrowing_to_bytes);
    add_pair_test("/arrays/lengths", check_lengths);
    add_pair_test("/arrays/every-short-input", check_every_short_input);
    add_random_pair_test("/arrays/random-formats/options", check_each_mode);
    add_random_pair_test("/arrays/random-formats/ordinary-runs", check_ordinary_runs);
    add_random_pair_test("/arrays/random-formats/packs", check_packs);
    static const cvt_format from_f32[] = {CVT_E4M3FNUZ, CVT_E5M2FNUZ, CVT_E1M2,
                                          CVT_E2M1,     CVT_F16,      CVT_BF16};
    for (size_t i = 0; i < G_N_ELEMENTS(from_f32); i++) {
        const char *name = cvt_format_info(from_f32[i])->name;
        g_autofree char *path = g_strconcat("/arrays/f32-inputs/", name, NULL);
        g_test_add_data_func(path, &from_f32[i], test_f32_inputs);
    }
    return g_test_run();
}
