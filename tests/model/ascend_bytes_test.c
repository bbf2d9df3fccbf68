// Ascend's casts to and from FP8, HiFloat8 and e8m0, against a description in doubles.
#include "instructions.h"

enum { SRC, MASK, PART, ROUND, SAT, KEEPNAN, HYBRID };

typedef struct {
    const char *name, *wide, *narrow;
    bool narrows;
} cast;

static const cast casts[] = {
    {"f32_to_e4m3", "f32", "fp8", true},    {"f32_to_e5m2", "f32", "bf8", true},
    {"f32_to_hif8", "f32", "hif8", true},   {"f16_to_hif8", "f16", "hif8", true},
    {"e4m3_to_f32", "f32", "fp8", false},   {"e5m2_to_f32", "f32", "bf8", false},
    {"hif8_to_f32", "f32", "hif8", false},  {"hif8_to_f16", "f16", "hif8", false},
    {"bf16_to_e8m0", "bf16", "e8m0", true}, {"e8m0_to_bf16", "bf16", "e8m0", false}};

static const cast *current;

static uint32_t to_fp8(const shape *dst, double value, bool sat, bool keepnan)
{
    uint32_t sign = signbit(value) ? 0x80 : 0;
    if (isnan(value))
        return sat && !keepnan ? 0 : 0x7F;
    uint32_t code = isinf(value) ? dst->largest + 1 : nearest_even_in(dst, fabs(value));
    if (code <= dst->largest || sat)
        return sign | MIN(code, dst->largest);
    return dst->infinity ? sign | dst->infinity : 0x7F;
}

static bool goes_up_hybrid(const shape *src, uint32_t x, double fraction)
{
    if (src->bits == 32)
        return floor(ldexp(fraction, 14)) >= (x & 0x3FFF);
    return floor(4 * fraction) >= (x % 2 && (x & 0x7C00) ? 3 : 1);
}

static uint32_t to_hif8(const shape *src, uint32_t x, bool sat, bool hybrid)
{
    double value = number_of(src, x), size = fabs(value);
    if (isnan(value) || size < 0x1p-23)
        return isnan(value) && !sat ? 0x80 : 0;
    if (size < 40960) {
        double step = hif8_step_at(size), steps = floor(size / step),
               fraction = size / step - steps;
        bool up =
            hybrid && abs(ilogb(size)) > 3 ? goes_up_hybrid(src, x, fraction) : fraction >= 0.5;
        size = (steps + up) * step;
    }
    return hif8_code(size < 40960 ? size : sat ? 32768 : INFINITY, signbit(value));
}

static uint32_t narrowed(const shape *src, uint32_t x, uint8_t *const *cells)
{
    if (g_str_equal(current->narrow, "e8m0"))
        return x >> 7 & 0xFF;
    if (g_str_equal(current->narrow, "hif8"))
        return to_hif8(src, x, *cells[SAT], *cells[HYBRID]);
    return to_fp8(shape_named(current->narrow), number_of(src, x), *cells[SAT], *cells[KEEPNAN]);
}

static uint32_t widened(const shape *dst, uint32_t code)
{
    if (g_str_equal(current->narrow, "e8m0"))
        return code == 0xFF ? 0x7FC0 : code << 7;
    double value = g_str_equal(current->narrow, "hif8")
                       ? hif8_number(code)
                       : number_of(shape_named(current->narrow), code);
    if (isnan(value))
        return sign_of(dst) - 1;
    return (signbit(value) ? sign_of(dst) : 0) |
           (isinf(value) ? dst->infinity : nearest_even_in(dst, fabs(value)));
}

static void describe(const cvt_op *op, uint8_t *const *cells, uint8_t *result)
{
    (void)op;
    const shape *wide = shape_named(current->wide);
    for (unsigned slot = 0; slot < CVT_ASCEND_BYTES; slot += wide->bits / 8) {
        unsigned byte = slot + *cells[PART];
        bool slot_is_on = bits_at(cells[MASK], slot, 1), byte_is_on = bits_at(cells[MASK], byte, 1);
        if (current->narrows && slot_is_on)
            result[byte] =
                (uint8_t)narrowed(wide, bits_at(cells[SRC], 8 * slot, wide->bits), cells);
        if (!current->narrows && byte_is_on &&
            (slot_is_on || !g_str_equal(current->narrow, "e8m0")))
            set_bits_at(result, 8 * slot, wide->bits, widened(wide, cells[SRC][byte]));
    }
}

static void steer(const cvt_op *op, uint8_t *const *cells)
{
    (void)op;
    const shape *wide = shape_named(current->wide);
    for (unsigned bit = 0; current->narrows && bit < 8 * CVT_ASCEND_BYTES; bit += wide->bits)
        set_bits_at(cells[SRC], bit, wide->bits, code_near(wide, random_between(-25, 17)));
    if (one_in(2))
        memset(cells[MASK], 0xFF, CVT_ASCEND_MASK_BYTES);
}

static void test_casts(void)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(casts); i++) {
        current = &casts[i];
        g_autofree char *name = g_strconcat("ascend.", current->name, NULL);
        const cvt_op *op = cvt_op_named(name);
        g_assert_true(op && op == &op->unit->ops[CVT_ASCEND_OP_COUNT + i]);
        for (unsigned turn = trials(16); op && turn > 0; turn--)
            check_instruction(op, steer, describe);
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/ascend/bytes", test_casts);
    return g_test_run();
}
