// CDNA4's ops against a description that reads all it needs from their mnemonics.
#include "instructions.h"

enum { SRC0, SRC1, SEED, SCALE, OLD, SEL, ABS, NEG, OVFL };

// As a shell would expand them. A * stands for v_cvt_scalef32.
static const char *const families[][3] = {{"v_cvt_pk", "fp8 bf8", "f32"},
                                          {"v_cvt_pk", "f16 bf16", "f32"},
                                          {"*_pk", "fp8 bf8 fp4", "f32"},
                                          {"*_pk", "fp8 bf8 fp4", "f16 bf16"},
                                          {"*_2xpk16", "fp6 bf6", "f32"},
                                          {"*_pk32", "fp6 bf6", "f16 bf16"},
                                          {"v_cvt_sr", "fp8 bf8 f16 bf16", "f32"},
                                          {"*_sr", "fp8 bf8", "f32 f16 bf16"},
                                          {"*_sr_pk", "fp4", "f32 f16 bf16"},
                                          {"*_sr_pk32", "fp6 bf6", "f32 f16 bf16"},
                                          {"v_cvt", "f32", "fp8 bf8"},
                                          {"v_cvt_pk", "f32", "fp8 bf8"},
                                          {"v_cvt", "f32", "bf16"},
                                          {"*", "f32", "fp8 bf8"},
                                          {"*", "f16", "fp8 bf8"},
                                          {"*_pk", "f32 f16 bf16", "fp8 bf8 fp4"},
                                          {"*_pk32", "f32 f16 bf16", "fp6 bf6"}};

typedef struct {
    const shape *src, *dst;
    unsigned count;
    bool scaled, stochastic, widens, alternates, has_signs;
} instruction;

static instruction current;

static instruction instruction_of(const char *stem, const char *dst, const char *src)
{
    instruction in = {shape_named(src), shape_named(dst), .scaled = *stem == '*',
                      .stochastic = strstr(stem, "_sr")};
    in.count = strstr(stem, "pk32") || strstr(stem, "pk16") ? 32 : strstr(stem, "pk") ? 2 : 1;
    in.widens = in.dst->bits > in.src->bits;
    in.alternates = in.src->bits == 32 && in.count > 1 && !in.stochastic;
    in.has_signs = !in.scaled && in.src->bits > 8;
    return in;
}

static uint32_t stepped(uint32_t seed)
{
    return seed << 1 ^ (seed >> 31 ? 0xC5 : 0);
}

static uint32_t narrowed(uint32_t x, unsigned e, uint32_t seed, bool ovfl)
{
    const shape *src = current.src, *dst = current.dst;
    double value = number_of(src, x), size = ldexp(fabs(value), 127 - (int)e), fraction;
    uint32_t sign = signbit(value) ? sign_of(dst) : 0, code = dst->largest + 1;
    if (isnan(value) || e == 255)
        return dst->bits < 8    ? sign | dst->largest
               : dst->bits == 8 ? (dst->infinity ? 0xFE : 0xFF)
                                : sign | dst->infinity | 1U << (dst->mantissa - 1) |
                                      (x & 0x7FFFFF) >> (23 - dst->mantissa);
    if (isfinite(value) && current.stochastic) {
        int width = (int)(src->mantissa - dst->mantissa);
        code = floor_in(dst, size, &fraction);
        code += floor(ldexp(fraction, width)) + (seed >> (32 - width)) >= ldexp(1, width);
    } else if (isfinite(value)) {
        code = nearest_even_in(dst, size);
    }
    bool keeps_inf = isinf(value) && dst->bits == 16 && !current.stochastic;
    bool saturates = dst->bits < 8 || (ovfl && !keeps_inf);
    return sign | MIN(code, dst->largest + !saturates);
}

static uint32_t widened(uint32_t x, unsigned e, bool ovfl)
{
    const shape *dst = current.dst;
    double value = number_of(current.src, x), size = ldexp(fabs(value), (int)e - 127);
    if (current.src->bits == 16)
        return x << 16 | (isnan(value) ? 1U << 22 : 0);
    if (isnan(value) || e == 255)
        return sign_of(dst) | dst->infinity | 1U << (dst->mantissa - 1);
    bool saturates = ovfl && dst == shape_named("f16") && size < 0x1p128;
    uint32_t code = isinf(value) ? dst->infinity : nearest_even_in(dst, size);
    return (signbit(value) ? sign_of(dst) : 0) | MIN(code, dst->largest + !saturates);
}

static void describe(const cvt_op *op, uint8_t *const *cells, uint8_t *result)
{
    (void)op;
    const instruction in = current;
    unsigned from_bits = in.count * in.src->bits, to_bits = in.count * in.dst->bits;
    unsigned e = in.scaled ? bits_at(cells[SCALE], 23, 8) : 127, from = 0, to = 0;
    if (in.widens && from_bits < 32)
        from = *cells[SEL] % (32 / from_bits) * from_bits;
    if (to_bits < 32) {
        to = (in.widens ? *cells[SEL] / 4 : *cells[SEL]) * to_bits;
        memcpy(result, cells[OLD], 4);
    }
    uint32_t seed = bits_at(cells[SEED], 0, 32);
    for (unsigned k = 0; k < in.count; k++, seed = stepped(seed)) {
        uint32_t x = in.alternates ? bits_at(cells[SRC0 + k % 2], k / 2 * 32, 32)
                                   : bits_at(cells[SRC0], from + k * in.src->bits, in.src->bits);
        x &= in.has_signs && (*cells[ABS] >> k & 1) ? ~sign_of(in.src) : UINT32_MAX;
        x ^= in.has_signs && (*cells[NEG] >> k & 1) ? sign_of(in.src) : 0;
        set_bits_at(result, to + k * in.dst->bits, in.dst->bits,
                    in.widens ? widened(x, e, *cells[OVFL]) : narrowed(x, e, seed, *cells[OVFL]));
    }
}

// Any scale, with elements that land in and around the destination's range.
static void steer(const cvt_op *op, uint8_t *const *cells)
{
    (void)op;
    const instruction in = current;
    const int scales[] = {0,
                          255,
                          random_between(0, 255),
                          random_between(0, 255),
                          random_between(0, 25),
                          random_between(235, 254),
                          random_between(95, 150),
                          random_between(95, 150)};
    int e = in.scaled ? scales[random_below(G_N_ELEMENTS(scales))] : 127;
    if (in.scaled)
        set_bits_at(cells[SCALE], 23, 8, (uint32_t)e);
    for (unsigned k = 0; in.src->bits > 8 && k < in.count; k++) {
        int exponent = random_between(-in.dst->bias - (int)in.dst->mantissa - 2, in.dst->bias + 3);
        set_bits_at(cells[in.alternates ? SRC0 + k % 2 : SRC0],
                    (in.alternates ? k / 2 : k) * in.src->bits, in.src->bits,
                    code_near(in.src, exponent + e - 127));
    }
}

static void check_family(const char *const family[3], unsigned *number)
{
    g_auto(GStrv) dsts = g_strsplit(family[1], " ", -1), srcs = g_strsplit(family[2], " ", -1);
    for (char **dst = dsts; *dst; dst++) {
        for (char **src = srcs; *src; src++) {
            current = instruction_of(family[0], *dst, *src);
            g_autofree char *name =
                g_strdup_printf("cdna4.%s%s_%s_%s", current.scaled ? "v_cvt_scalef32" : "",
                                family[0] + current.scaled, *dst, *src);
            const cvt_op *op = cvt_op_named(name);
            g_assert_true(op && op == &op->unit->ops[(*number)++]);
            for (unsigned i = trials(current.count > 2 ? 8 : 64); op && i > 0; i--)
                check_instruction(op, steer, describe);
        }
    }
}

static void test_conversions(void)
{
    unsigned number = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        check_family(families[i], &number);
    g_assert_cmpuint(number, ==, 62);
}

static void describe_step(const cvt_op *op, uint8_t *const *cells, uint8_t *result)
{
    (void)op;
    set_bits_at(result, 0, 32, stepped(bits_at(cells[SRC0], 0, 32)));
}

static void leave_uniform(const cvt_op *op, uint8_t *const *cells)
{
    (void)op;
    (void)cells;
}

static void test_seeds(void)
{
    check_instruction(cvt_op_named("cdna4.v_prng_b32"), leave_uniform, describe_step);
    const cvt_op *op = cvt_op_named("cdna4.v_cvt_scalef32_sr_pk32_fp6_f32");
    for (unsigned k = 0; k < op->lanes; k++) {
        uint32_t wanted = g_random_int(), seed = op->seed_for_lane(k, wanted);
        for (unsigned step = 0; step < k; step++)
            seed = stepped(seed);
        g_assert_cmphex(seed, ==, wanted);
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/cdna4/conversions", test_conversions);
    add_test("/cdna4/seeds", test_seeds);
    return g_test_run();
}
