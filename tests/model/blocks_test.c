// Blocks, against a reference in the processor's own floating point, on every path of the tensor
// calls; then the properties of a scale, and the errors. The reference leaves the last rounding of
// each element to cvt_convert from f64, which mpfr_test.c checks.
#include "numbers.h"

#include <float.h>

enum { MOST = 3 * 4096, GUARD = 0xA5, F32_ONE = 0x3F800000 };

typedef struct {
    cvt_block block;
    cvt_format format;
    uint32_t tensor;
    size_t count;
    uint32_t values[MOST], seeds[MOST];
    uint8_t scales[MOST], elements[MOST];
} trial;

static cvt_block block_named(const char *name)
{
    cvt_block block = {0};
    assert_ok(cvt_block_named(name, &block));
    return block;
}

static size_t blocks_of(const trial *t)
{
    return (t->count + t->block.size - 1) / t->block.size;
}

// ---- The reference ----

static uint64_t rounded(double value, cvt_format to, uint32_t seed, cvt_policy policy)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return convert(&(conversion){CVT_F64, to, policy}, bits, seed).y;
}

// Rounded to odd, so that it rounds again as the exact quotient would.
static double quotient(double a, double b)
{
    double q = a / b, excess = isfinite(q) ? fma(fabs(q), b, -fabs(a)) : 0;
    uint64_t bits;
    memcpy(&bits, &q, sizeof bits);
    bits = excess == 0 ? bits : (bits - (excess > 0)) | 1;
    memcpy(&q, &bits, sizeof q);
    return q;
}

static int fraction_bits(cvt_format element)
{
    return (int)mantissa_bits(element) - 2 * is_integer(element);
}

static double element_value(cvt_format element, uint64_t code)
{
    return ldexp(value_of(element, code), is_integer(element) ? -fraction_bits(element) : 0);
}

static double input(const trial *t, size_t i)
{
    double x = value_of(t->format, t->values[i]);
    return t->block.policy.daz && class_of(t->format, t->values[i]) == CVT_SUBNORMAL ? 0 * x : x;
}

static unsigned mx_scale(const cvt_block *block, double a)
{
    if (a == 0)
        return 0;
    double largest = element_value(block->element, largest_finite(block->element));
    int k = ilogb(a) - ilogb(largest);
    double f = ldexp(a, -ilogb(a));
    if (block->scale_rule == CVT_SCALE_CEIL)
        k += f > 1;
    if (block->scale_rule == CVT_SCALE_EVEN)
        k += f >= 2 - ldexp(1, -fraction_bits(block->element) - 1);
    while (block->scale_rule == CVT_SCALE_RCEIL && a > ldexp(largest, k))
        k++;
    return (unsigned)(CLAMP(k, -127, 127) + 127);
}

static unsigned nvfp4_scale(const trial *t, double a)
{
    float tensor = (float)value_of(CVT_F32, t->tensor);
    double u = quotient(a, 6.0 * tensor);
    if (t->block.arithmetic == CVT_ARITHMETIC_TORCHAO)
        u = (float)a / 6 / tensor;
    if (t->block.arithmetic == CVT_ARITHMETIC_TE)
        u = (float)a * (tensor * (1.0F / 6));
    return MAX(rounded(MIN(u, 448), CVT_E4M3, 0, (cvt_policy){0}), t->block.scale_min);
}

static unsigned reference_scale(const trial *t, size_t number)
{
    double a = 0;
    bool has_inf = false, has_nan = false;
    for (size_t i = number * t->block.size; i < MIN((number + 1) * t->block.size, t->count); i++) {
        double x = input(t, i);
        has_inf |= isinf(x) != 0;
        has_nan |= isnan(x) != 0;
        a = isfinite(x) ? MAX(a, fabs(x)) : a;
    }
    bool is_poisoned = has_nan && t->block.nan == CVT_BLOCK_POISON;
    if (t->block.scaling == CVT_NVFP4)
        return is_poisoned ? 0x7F : nvfp4_scale(t, has_inf ? INFINITY : a);
    if (is_poisoned || (has_inf && t->block.inf == CVT_BLOCK_POISON))
        return 0xFF;
    return has_inf && t->block.inf == CVT_BLOCK_TOP ? 0xFE : mx_scale(&t->block, a);
}

static double nvfp4_quotient(const trial *t, double x, unsigned scale)
{
    float s = (float)value_of(CVT_E4M3, scale), tensor = (float)value_of(CVT_F32, t->tensor);
    if (t->block.arithmetic == CVT_ARITHMETIC_TE)
        return (float)x * fminf(1 / (s * (1 / tensor)), FLT_MAX);
    if (s == 0)
        return isfinite(x) ? 0 * x : x;
    if (t->block.arithmetic == CVT_ARITHMETIC_TORCHAO)
        return (float)x * (1 / tensor / s);
    return quotient(x, (double)s * tensor);
}

static uint64_t reference_element(const trial *t, size_t i, unsigned scale)
{
    const cvt_block *block = &t->block;
    bool is_mx = block->scaling == CVT_MX;
    if (scale == (is_mx ? 0xFFU : 0x7FU))
        return (uint64_t)MAX(block->fill, 0);
    double x = input(t, i), v = is_mx ? ldexp(x, 127 - (int)scale) : nvfp4_quotient(t, x, scale);
    v = block->zero_if_tiny && scale == 0 && isfinite(x) ? 0 : v;
    cvt_policy policy = block->policy;
    policy.daz = false;
    if (!policy.sr_width)
        policy.sr_width = mantissa_bits(t->format) -
                          (is_integer(block->element) ? 0 : mantissa_bits(block->element));
    if (is_integer(block->element) && !isnan(v))
        v = fmax(ldexp(copysign(v, x), fraction_bits(block->element)), block->int_min);
    return rounded(copysign(v, x), block->element, t->seeds[i], policy);
}

static double reference_value(const trial *t, size_t i)
{
    unsigned scale = t->scales[i / t->block.size];
    double y = element_value(t->block.element, t->elements[i]);
    if (t->block.scaling == CVT_MX)
        return scale == 0xFF ? NAN : ldexp(y, (int)scale - 127);
    float s = (float)value_of(CVT_E4M3, scale), tensor = (float)value_of(CVT_F32, t->tensor);
    if (t->block.arithmetic == CVT_ARITHMETIC_TORCHAO)
        return (float)y * (tensor * s);
    if (t->block.arithmetic == CVT_ARITHMETIC_TE)
        return (float)y * (s * tensor * (1.0F / 2688));
    return y * s * tensor;
}

// ---- Random trials ----

// The first seven are in real use.
static const char *const names[] = {"mxe4m3",     "mxe5m2",      "mxe2m3",       "mxe3m2",
                                    "mxe2m1",     "mxe1m2",      "mxint8",       "mxint4",
                                    "mxe4m3fnuz", "mxe3m4",      "mxe2m5",       "mxe1m6fin",
                                    "mxe7m0fn",   "mxe4m3b-9fn", "mxe3m1b40fin", "mxe4m3fn-nosub"};

static cvt_block random_block(bool is_nvfp4)
{
    cvt_block b =
        block_named(is_nvfp4 ? "nvfp4" : names[random_below(one_in(2) ? 7 : G_N_ELEMENTS(names))]);
    b.size =
        one_in(4) ? (unsigned)random_between(2, 128) : b.size << (one_in(4) ? random_below(3) : 0);
    b.nan = random_below(2);
    b.fill = random_between(CVT_FILL_ANY, (int)ones(code_bits(b.element)));
    b.policy.round = one_in(2) ? CVT_RNE : random_below(CVT_SR + 1);
    b.policy.daz = one_in(6);
    b.policy.positive_zero = one_in(4);
    if (b.policy.round == CVT_SR) {
        b.policy.sr_width = one_in(2) ? 0 : one_in(2) ? 32 : (unsigned)random_between(1, 32);
        b.policy.sr_low = one_in(2);
        b.policy.sr_variant = random_below(3);
    }
    if (is_integer(b.element)) {
        b.int_min -= one_in(2);
    } else {
        b.policy.saturate_overflow = !one_in(4);
        b.policy.saturate_inf = !one_in(4);
        b.policy.flush = one_in(6) ? random_below(3) : CVT_FLUSH_NONE;
        b.policy.nan = one_in(2) ? CVT_NAN_SIGNED : CVT_NAN_SIGNED_CODE;
        b.policy.nan_code = b.policy.nan ? random_word() & ones(code_bits(b.element)) : 0;
    }
    if (is_nvfp4) {
        b.arithmetic = random_below(3);
        b.scale_min = one_in(2) ? 0 : random_below(0x20);
    } else {
        b.scale_rule = random_below(4);
        b.inf = random_below(3);
        b.zero_if_tiny = one_in(3);
    }
    return b;
}

// Short mantissas make ties, and their neighbours come with them.
static uint32_t random_value(const trial *t, int top, int depth)
{
    uint64_t mantissa = random_word() & ones(mantissa_bits(t->format));
    if (one_in(2))
        mantissa &= ~ones(mantissa_bits(t->format) - random_below(8));
    int field = top - (int)random_below((unsigned)depth);
    uint64_t magnitude = code_from(t->format, (uint64_t)MAX(field, 0), mantissa);
    magnitude += one_in(4) ? (uint64_t)random_between(magnitude ? -1 : 0, 1) : 0;
    return (uint32_t)(MIN(magnitude, largest_finite(t->format)) | sign_code(t->format, one_in(2)));
}

// A tame tensor has no Inf, NaN or tiny block, which would close the short cut to a whole chunk.
static void fill_values(trial *t, bool is_tame)
{
    int last = (int)top_field(t->format) - 1, middle = last / 2;
    if (t->block.scaling == CVT_NVFP4)
        middle += ilogb(value_of(CVT_F32, t->tensor)) *
                  (t->block.arithmetic == CVT_ARITHMETIC_TE ? -1 : 1);
    for (size_t i = 0, end; i < t->count; i = end) {
        int top = is_tame || one_in(2) ? middle + random_between(-9, 12)
                  : one_in(2)          ? random_between(0, 34)
                                       : random_between(0, last);
        top = is_tame && t->block.scaling == CVT_MX && one_in(4)
                  ? random_between(MIN(34, last), last)
                  : top;
        int depth = one_in(2) ? 4 : one_in(8) ? 256 : 22;
        bool is_zero = one_in(32), has_specials = !is_tame && one_in(8);
        for (end = MIN(i + t->block.size, t->count); i < end; i++) {
            t->values[i] = random_value(t, CLAMP(top, 0, last), i % t->block.size == 1 ? 1 : depth);
            if (is_zero || (i % t->block.size != 1 && one_in(16)))
                t->values[i] &= (uint32_t)sign_code(t->format, true);
            if (has_specials && one_in(t->block.size))
                t->values[i] = (uint32_t)(sign_code(t->format, one_in(2)) |
                                          code_from(t->format, top_field(t->format),
                                                    one_in(2) ? 0 : 1U << random_below(7)));
            t->seeds[i] = g_random_int();
        }
    }
}

static trial *random_trial(bool is_nvfp4)
{
    static trial t;
    static const cvt_format formats[] = {CVT_F32, CVT_F32, CVT_BF16, CVT_F16};
    t.block = random_block(is_nvfp4);
    t.format = formats[random_below(G_N_ELEMENTS(formats))];
    uint32_t field =
        one_in(4) ? (one_in(2) ? 1 : 248) + random_below(7) : (uint32_t)random_between(117, 137);
    t.tensor = one_in(3) ? F32_ONE : field << 23 | g_random_int() >> 9;
    t.count = one_in(3) ? random_below(200)
                        : 4096 + (one_in(8) ? random_below(MOST - 4096) : random_below(100));
    fill_values(&t, one_in(2));
    return &t;
}

// ---- Calling the library ----

static cvt_tensor tensor_of(const trial *t, bool packed, cvt_isa isa)
{
    return (cvt_tensor){&t->block, t->format, t->count, t->tensor, packed, t->seeds, isa};
}

// Each array has its exact length, and then a guard.
static uint8_t *guarded(size_t bytes)
{
    return memset(g_malloc(bytes + 1), GUARD, bytes + 1);
}

static unsigned element_bits(const trial *t, bool packed)
{
    return packed ? code_bits(t->block.element) : 8;
}

static void quantize(const trial *t, bool packed, cvt_isa isa, uint8_t *scales, uint8_t *elements)
{
    size_t bytes = code_bytes(t->format), bits = element_bits(t, packed),
           length = (t->count * bits + 7) / 8;
    g_autofree uint8_t *in = guarded(t->count * bytes), *own = guarded(blocks_of(t)),
                       *out = guarded(length);
    for (size_t i = 0; i < t->count; i++)
        memcpy(in + i * bytes, &t->values[i], bytes);
    cvt_tensor call = tensor_of(t, packed, isa);
    assert_ok(cvt_quantize(&call, in, own, out));
    g_assert_true(own[blocks_of(t)] == GUARD && out[length] == GUARD);
    g_assert_true(t->count * bits % 8 == 0 || out[length - 1] >> t->count * bits % 8 == 0);
    memcpy(scales, own, blocks_of(t));
    for (size_t i = 0; i < t->count; i++)
        elements[i] = (uint8_t)((out[i * bits / 8] | out[i * bits / 8 + 1] << 8) >> i * bits % 8 &
                                ones(bits));
}

static void dequantize(const trial *t, bool packed, cvt_isa isa, uint32_t *values)
{
    size_t bytes = code_bytes(t->format), bits = element_bits(t, packed);
    g_autofree uint8_t *in = g_malloc0((t->count * bits + 7) / 8 + 1),
                       *out = guarded(t->count * bytes);
    for (size_t i = 0; i < t->count; i++) {
        unsigned noise = packed ? 0 : 0xFF & ~ones(code_bits(t->block.element)); // it is ignored
        unsigned moved = (t->elements[i] | noise) << i * bits % 8;
        in[i * bits / 8] |= (uint8_t)moved;
        in[i * bits / 8 + 1] |= (uint8_t)(moved >> 8);
    }
    cvt_tensor call = tensor_of(t, packed, isa);
    assert_ok(cvt_dequantize(&call, t->scales, in, out));
    g_assert_cmpuint(out[t->count * bytes], ==, GUARD);
    for (size_t i = 0; i < t->count; i++)
        memcpy(memset(&values[i], 0, sizeof *values), out + i * bytes, bytes);
}

static void expect(const char *what, const trial *t, size_t i, cvt_isa isa, uint64_t seen,
                   uint64_t right)
{
    const cvt_block *b = &t->block;
    if (seen != right && !g_test_failed())
        g_test_fail_printf("%s %zu of %zu is %" PRIX64 ", not %" PRIX64
                           " (%s, %s of %s, size %u, value %X, scale %02X, tensor %08X, isa %d, "
                           "round %d, rule %d, arithmetic %d)",
                           what, i, t->count, seen, right, name_of(t->format),
                           b->scaling ? "NVFP4" : "MX", name_of(b->element), b->size, t->values[i],
                           t->scales[i / b->size], t->tensor, isa, b->policy.round, b->scale_rule,
                           b->arithmetic);
}

// ---- The tests ----

static void check_quantizing(trial *t)
{
    for (size_t number = 0; number < blocks_of(t); number++)
        t->scales[number] = (uint8_t)reference_scale(t, number);
    for (size_t i = 0; i < t->count; i++)
        t->elements[i] = (uint8_t)reference_element(t, i, t->scales[i / t->block.size]);
    for (cvt_isa isa = FIRST_ISA; isa <= cvt_best_isa(); isa++) {
        uint8_t scales[MOST], elements[MOST];
        quantize(t, one_in(2), isa, scales, elements);
        for (size_t i = 0; i < t->count; i++) {
            expect("the scale of element", t, i, isa, scales[i / t->block.size],
                   t->scales[i / t->block.size]);
            expect("element", t, i, isa, elements[i], t->elements[i]);
        }
    }
}

static void test_quantizing_mx(void)
{
    for (unsigned turn = 0; turn < trials(300) && !g_test_failed(); turn++)
        check_quantizing(random_trial(false));
}

static void test_quantizing_nvfp4(void)
{
    for (unsigned turn = 0; turn < trials(100) && !g_test_failed(); turn++)
        check_quantizing(random_trial(true));
}

// One block that is not ordinary closes the short cut to its chunk. So here all blocks have the
// same top binade, on either side of the lowest that the short cut takes.
static void test_edge_of_the_short_cut(void)
{
    enum { BINADES = 5 };
    static trial t = {.count = 4096};
    for (unsigned turn = 0; turn < trials(2 * BINADES * G_N_ELEMENTS(names)) && !g_test_failed();
         turn++) {
        t.block = block_named(names[turn / (2 * BINADES)]);
        t.format = turn % 2 ? CVT_BF16 : CVT_F32;
        t.block.scale_rule = random_below(4);
        t.block.policy.round = one_in(2) ? CVT_RNE : random_below(CVT_SR);
        int top = MAX((int)field_of(t.block.element, largest_finite(t.block.element)) - 1 +
                          (int)(turn / 2 % BINADES),
                      0);
        for (size_t i = 0; i < t.count; i++) {
            uint32_t value = random_value(&t, top, i % t.block.size == 1 ? 1 : top + 2);
            bool is_shortened = field_of(t.format, value) == 0 && i % t.block.size != 1;
            t.values[i] =
                is_shortened ? value & ~(uint32_t)(ones(mantissa_bits(t.format)) &
                                                   ~ones(mantissa_bits(t.format) - random_below(8)))
                             : value;
        }
        check_quantizing(&t);
    }
}

static void test_dequantizing(void)
{
    for (unsigned turn = 0; turn < trials(100) && !g_test_failed(); turn++) {
        trial *t = random_trial(one_in(2));
        uint32_t right[MOST], seen[MOST];
        random_fill(t->scales, blocks_of(t));
        for (size_t i = 0; i < t->count; i++) {
            t->elements[i] = (uint8_t)(g_random_int() & ones(code_bits(t->block.element)));
            right[i] = (uint32_t)rounded(reference_value(t, i), t->format, 0, (cvt_policy){0});
        }
        for (cvt_isa isa = FIRST_ISA; isa <= cvt_best_isa(); isa++) {
            dequantize(t, one_in(2), isa, seen);
            for (size_t i = 0; i < t->count; i++) {
                if (!is_nan(t->format, right[i]) || !is_nan(t->format, seen[i]))
                    expect("value", t, i, isa, seen[i], right[i]);
            }
        }
    }
}

// A seed that just rounds up, and the one below it, show all 32 bits of an NVFP4 quotient.
static void test_long_quotients(void)
{
    for (unsigned turn = 0; turn < trials(300) && !g_test_failed(); turn++) {
        static trial t = {.format = CVT_F32, .count = 2};
        t.block = block_named("nvfp4");
        t.block.policy =
            (cvt_policy){.round = CVT_SR, .sr_width = 32, .sr_variant = random_below(3)};
        t.tensor = F32_ONE | g_random_int() >> 9;
        t.values[0] = random_value(&t, 130, 1);
        t.values[1] = random_value(&t, 129, 5);
        t.scales[0] = (uint8_t)reference_scale(&t, 0);
        t.seeds[1] = 0;
        uint64_t down = reference_element(&t, 1, t.scales[0]);
        for (uint32_t bit = 1U << 31; bit; bit /= 2) {
            t.seeds[1] |= bit;
            t.seeds[1] ^= reference_element(&t, 1, t.scales[0]) == down ? 0 : bit;
        }
        for (unsigned side = 0; side <= 1; side++, t.seeds[1]++) {
            quantize(&t, false, CVT_ISA_BEST, t.scales, t.elements);
            expect("element", &t, 1, 0, t.elements[1], reference_element(&t, 1, t.scales[0]));
        }
    }
}

static void test_order_does_not_matter(void)
{
    for (unsigned turn = 0; turn < trials(40) && !g_test_failed(); turn++) {
        trial *t = random_trial(one_in(4));
        quantize(t, false, CVT_ISA_BEST, t->scales, t->elements);
        for (size_t i = 0; i < t->count; i++) {
            size_t other = i - random_below(i % t->block.size + 1);
            uint32_t value = t->values[i], seed = t->seeds[i];
            uint8_t element = t->elements[i];
            t->values[i] = t->values[other], t->values[other] = value;
            t->seeds[i] = t->seeds[other], t->seeds[other] = seed;
            t->elements[i] = t->elements[other], t->elements[other] = element;
        }
        uint8_t scales[MOST], elements[MOST];
        quantize(t, false, CVT_ISA_BEST, scales, elements);
        g_assert_cmpmem(scales, blocks_of(t), t->scales, blocks_of(t));
        g_assert_cmpmem(elements, t->count, t->elements, t->count);
    }
}

// Away from the clamps, and for NVFP4 among the normal scales, where the exponent field gains
// the 1.
static void test_doubling_adds_one(void)
{
    unsigned compared = 0;
    for (unsigned turn = 0; turn < trials(80) && !g_test_failed(); turn++) {
        trial *t = random_trial(one_in(4));
        bool is_mx = t->block.scaling == CVT_MX;
        t->block.policy.daz = false;
        t->tensor = F32_ONE;
        for (size_t i = 0; i < t->count; i++)
            t->values[i] =
                field_of(t->format, t->values[i]) + 1 < top_field(t->format) ? t->values[i] : 0;
        quantize(t, false, CVT_ISA_BEST, t->scales, t->elements);
        for (size_t i = 0; i < t->count; i++)
            t->values[i] = (uint32_t)code_of(t->format, 2 * value_of(t->format, t->values[i]));
        uint8_t scales[MOST], elements[MOST];
        quantize(t, false, CVT_ISA_BEST, scales, elements);
        for (size_t i = 0; i < t->count; i++) {
            unsigned before = t->scales[i / t->block.size];
            if (is_mx ? before == 0 || before >= 0xFE
                      : before <= MAX(8, t->block.scale_min) || before > 0x76)
                continue;
            expect("the scale of element", t, i, 0, scales[i / t->block.size],
                   before + (is_mx ? 1 : 8));
            if (is_mx || t->block.arithmetic == CVT_ARITHMETIC_EXACT)
                expect("element", t, i, 0, elements[i], t->elements[i]);
            compared++;
        }
    }
    g_assert_cmpuint(compared, >, 1000);
}

static void test_a_short_block_is_padded(void)
{
    for (unsigned turn = 0; turn < trials(30) && !g_test_failed(); turn++) {
        trial *t = random_trial(one_in(4));
        size_t count = t->count = MIN(t->count, MOST - CVT_MAX_LANES);
        quantize(t, true, CVT_ISA_BEST, t->scales, t->elements);
        while (t->count % t->block.size)
            t->values[t->count++] = 0;
        uint8_t scales[MOST], elements[MOST];
        quantize(t, true, CVT_ISA_BEST, scales, elements);
        g_assert_cmpmem(scales, blocks_of(t), t->scales, blocks_of(t));
        g_assert_cmpmem(elements, count, t->elements, count);
    }
}

// The status of quantising two zeros to a block format after a change to `b` or `t`.
#define EXPECT_STATUS(status, name, change)                                                        \
    do {                                                                                           \
        cvt_block b = block_named(name);                                                           \
        cvt_tensor t = {&b, CVT_F32, 2, F32_ONE, false, NULL, CVT_ISA_BEST};                       \
        change;                                                                                    \
        uint8_t out[3] = {GUARD, GUARD, GUARD};                                                    \
        g_assert_cmpint(cvt_quantize(&t, (uint32_t[2]){0}, out, out + 1), ==, status);             \
        g_assert_true((status) == CVT_OK || (out[0] == GUARD && out[1] == GUARD));                 \
    } while (0)

static void test_errors(void)
{
    EXPECT_STATUS(CVT_OK, "MXFP4", t.scale = 0);
    EXPECT_STATUS(CVT_BAD_BLOCK_SIZE, "mxe4m3", b.size = 1);
    EXPECT_STATUS(CVT_BAD_BLOCK_SIZE, "mxe4m3", b.size = 129);
    EXPECT_STATUS(CVT_BAD_BLOCK_VALUES, "mxe4m3", t.format = CVT_F64);
    EXPECT_STATUS(CVT_BAD_ELEMENT, "nvfp4", b.element = CVT_E4M3);
    EXPECT_STATUS(CVT_BAD_ELEMENT, "mxe4m3", b.scaling = 2);
    EXPECT_STATUS(CVT_BAD_BLOCK_FILL, "mxe2m1", b.fill = 16);
    EXPECT_STATUS(CVT_BAD_INT_MIN, "mxint8", b.int_min = -126);
    EXPECT_STATUS(CVT_BAD_POLICY, "mxe4m3", b.nan = CVT_BLOCK_TOP);
    EXPECT_STATUS(CVT_BAD_POLICY, "nvfp4", b.scale_min = 0x7F);
    EXPECT_STATUS(CVT_NOT_FOR_THIS_BLOCK, "nvfp4", b.scale_rule = CVT_SCALE_EVEN);
    EXPECT_STATUS(CVT_NOT_FOR_THIS_BLOCK, "mxe4m3", b.arithmetic = CVT_ARITHMETIC_TE);
    EXPECT_STATUS(CVT_NOT_FOR_THIS_BLOCK, "mxe4m3", b.policy.scale = 1);
    EXPECT_STATUS(CVT_NOT_FOR_THIS_BLOCK, "mxint8", b.policy.saturate_overflow = false);
    EXPECT_STATUS(CVT_NO_SEEDS, "mxe4m3", b.policy.round = CVT_SR);
    EXPECT_STATUS(CVT_NO_SUCH_ISA, "mxe4m3", t.isa = 9);
    EXPECT_STATUS(CVT_BAD_OPERAND, "mxe4m3", t.block = NULL);
    const uint32_t bad_tensors[] = {0, 0x007FFFFF, 0x7F800000, 0x7FC00000, 0xBF800000};
    for (size_t i = 0; i < G_N_ELEMENTS(bad_tensors); i++)
        EXPECT_STATUS(CVT_BAD_TENSOR_SCALE, "nvfp4", t.scale = bad_tensors[i]);

    cvt_block block = block_named("mxint8");
    g_assert_cmpint(cvt_block_named("e4m3", &block), ==, CVT_BAD_FORMAT);
    g_assert_cmpint(cvt_block_named("mxe8m0", &block), ==, CVT_BAD_ELEMENT);
    g_assert_cmpint(cvt_block_named("mxbf16", &block), ==, CVT_BAD_ELEMENT);
    g_assert_cmpint(cvt_block_profile("ptx", &block), ==, CVT_BAD_PROFILE);
    g_assert_cmpint(cvt_block_profile("nvidia", &block), ==, CVT_PAIR_NOT_IN_PROFILE);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/blocks/quantizing-mx", test_quantizing_mx);
    add_test("/blocks/quantizing-nvfp4", test_quantizing_nvfp4);
    add_test("/blocks/edge-of-the-short-cut", test_edge_of_the_short_cut);
    add_test("/blocks/dequantizing", test_dequantizing);
    add_test("/blocks/long-quotients", test_long_quotients);
    add_test("/blocks/order-does-not-matter", test_order_does_not_matter);
    add_test("/blocks/doubling-adds-one", test_doubling_adds_one);
    add_test("/blocks/a-short-block-is-padded", test_a_short_block_is_padded);
    add_test("/blocks/errors", test_errors);
    return g_test_run();
}
