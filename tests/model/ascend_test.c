// The Ascend casts: every element against thresholds that follow from the formats' values, and
// the layout, mask and part of a register.
#include "stimulus.h"

enum { ELEMENTS = CVT_ASCEND_BYTES / 2, CODES = 8, NEGATIVE = 8 };

typedef union {
    uint8_t bytes[CVT_ASCEND_BYTES];
    uint16_t elements[ELEMENTS];
} vector;

typedef struct {
    cvt_ascend_op op;
    vector src;
    uint8_t mask[CVT_ASCEND_MASK_BYTES], part, round;
} instruction;

static const double *values_of(cvt_ascend_op op)
{
    static const double e1m2[CODES] = {0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75};
    static const double e2m1[CODES] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
    return op == CVT_ASCEND_BF16_TO_E1M2 || op == CVT_ASCEND_E1M2_TO_BF16 ? e1m2 : e2m1;
}

// Whether x rounds to a code above `code`.
static bool passes(const double *values, unsigned code, double x, cvt_ascend_round round)
{
    double low = values[code], high = values[code + 1], middle = (low + high) / 2;
    if (round == CVT_CAST_RINT && code % 2 == 0)
        return fabs(x) > middle;
    if (round == CVT_CAST_RINT || round == CVT_CAST_ROUND)
        return fabs(x) >= middle;
    return round == (x < 0 ? CVT_CAST_FLOOR : CVT_CAST_CEIL) ? fabs(x) > low : fabs(x) >= high;
}

static unsigned narrowed(const instruction *in, unsigned element)
{
    double x = value_of(CVT_BF16, in->src.elements[element]);
    unsigned code = 0;
    while (code + 1 < CODES && passes(values_of(in->op), code, x, in->round))
        code++;
    return isnan(x) ? 0 : signbit(x) ? code | NEGATIVE : code;
}

static uint16_t widened(const instruction *in, unsigned code)
{
    double magnitude = values_of(in->op)[code % CODES];
    return code_of(CVT_BF16, code & NEGATIVE ? -magnitude : magnitude);
}

static bool enabled(const instruction *in, unsigned byte)
{
    return in->mask[byte / 8] >> byte % 8 & 1;
}

static vector described(const instruction *in)
{
    vector dst = {0};
    bool narrows = in->op < CVT_ASCEND_E1M2_TO_BF16;
    for (unsigned k = 0; k < ELEMENTS / 2; k++) {
        unsigned byte = 4 * k + in->part;
        if (narrows && enabled(in, 4 * k))
            dst.bytes[byte] = narrowed(in, 2 * k) | narrowed(in, 2 * k + 1) << 4;
        if (!narrows && enabled(in, byte)) {
            dst.elements[2 * k] = widened(in, in->src.bytes[byte] % 16);
            dst.elements[2 * k + 1] = widened(in, in->src.bytes[byte] / 16);
        }
    }
    return dst;
}

static vector execute(const instruction *in)
{
    vector dst;
    memset(&dst, UINT8_MAX, sizeof dst);
    assert_ok(cvt_ascend(in->op, in->src.bytes, in->mask, in->part, in->round, dst.bytes));
    return dst;
}

static void expect_vector(const instruction *in, vector seen, vector right)
{
    for (unsigned i = 0; i < CVT_ASCEND_BYTES && !g_test_failed(); i++) {
        if (seen.bytes[i] != right.bytes[i])
            g_test_fail_printf(
                "op %d, part %d, round %d: byte %u, from %04X %04X, is %02X, not %02X", in->op,
                in->part, in->round, i, in->src.elements[i / 4 * 2],
                in->src.elements[i / 4 * 2 + 1], seen.bytes[i], right.bytes[i]);
    }
}

static void check_every_call(const instruction *in)
{
    vector right = described(in);
    expect_vector(in, execute(in), right);
    for (cvt_isa isa = FIRST_ISA; isa <= cvt_best_isa(); isa++) {
        vector dst;
        memset(&dst, UINT8_MAX, sizeof dst);
        assert_ok(cvt_ascend_array(in->op, in->src.bytes, in->mask, &in->part, &in->round,
                                   dst.bytes, 1, isa));
        expect_vector(in, dst, right);
    }
}

// Each element value comes once in the low half of a pair and once in the high half.
static void test_every_element(void)
{
    instruction in = {0};
    memset(in.mask, UINT8_MAX, sizeof in.mask);
    for (unsigned first = 0; first <= UINT16_MAX; first += ELEMENTS / 2) {
        for (unsigned i = 0; i < ELEMENTS; i++)
            in.src.elements[i] = i % 2 ? ~(first + i / 2) : first + i / 2;
        in.part = random_below(4);
        for (in.op = 0; in.op < CVT_ASCEND_OP_COUNT; in.op++) {
            for (in.round = 0; in.round < CVT_CAST_COUNT; in.round++)
                check_every_call(&in);
        }
    }
}

static instruction random_instruction(cvt_ascend_op op)
{
    instruction in;
    random_fill(&in, sizeof in);
    in.op = op;
    in.part %= 4;
    in.round %= CVT_CAST_COUNT;
    for (unsigned i = 0; op < CVT_ASCEND_E1M2_TO_BF16 && i < ELEMENTS; i++)
        in.src.elements[i] = random_input(&(conversion){CVT_BF16, .dst = CVT_E2M1});
    return in;
}

static void test_masks_and_parts(void)
{
    for (unsigned i = trials(4000); i > 0; i--) {
        instruction in = random_instruction(i % CVT_ASCEND_OP_COUNT);
        check_every_call(&in);
    }
}

static void test_several_registers(void)
{
    enum { COUNT = 7 };
    uint8_t src[1 + COUNT * sizeof(vector)], dst[sizeof src], right[sizeof src] = {0};
    uint8_t masks[COUNT][CVT_ASCEND_MASK_BYTES], parts[COUNT], rounds[COUNT];
    for (cvt_ascend_op op = 0; op < CVT_ASCEND_OP_COUNT; op++) {
        for (size_t i = 0; i < COUNT; i++) {
            instruction in = random_instruction(op);
            vector result = described(&in);
            memcpy(src + 1 + i * sizeof(vector), &in.src, sizeof(vector));
            memcpy(right + 1 + i * sizeof(vector), &result, sizeof(vector));
            memcpy(masks[i], in.mask, sizeof in.mask);
            parts[i] = in.part;
            rounds[i] = in.round;
        }
        for (cvt_isa isa = CVT_ISA_BEST; isa <= cvt_best_isa(); isa = MAX(isa + 1, FIRST_ISA)) {
            memset(dst, 0, sizeof dst);
            assert_ok(cvt_ascend_array(op, src + 1, *masks, parts, rounds, dst + 1, COUNT, isa));
            g_assert_cmpmem(dst, sizeof dst, right, sizeof right);
        }
    }
}

// Runs the first four bytes of a register.
static uint32_t first_group(cvt_ascend_op op, uint32_t src, uint8_t mask, uint8_t part,
                            cvt_ascend_round round)
{
    vector dst = execute(&(instruction){op, {.elements = {src, src >> 16}}, {mask}, part, round});
    return dst.elements[0] | (uint32_t)dst.elements[1] << 16;
}

static void test_assumptions(void)
{
    const cvt_ascend_op narrow = CVT_ASCEND_BF16_TO_E2M1, widen = CVT_ASCEND_E2M1_TO_BF16;
    g_assert_cmphex(first_group(narrow, 0x3F80FFC0, 0xF, 0, CVT_CAST_RINT), ==, 0x20);   // A6
    g_assert_cmphex(first_group(narrow, 0x80010001, 0xF, 0, CVT_CAST_CEIL), ==, 0x81);   // A7
    g_assert_cmphex(first_group(narrow, 0x80010001, 0xF, 0, CVT_CAST_FLOOR), ==, 0x90);  // A7
    g_assert_cmphex(first_group(narrow, 0xC0C03F80, 0x1, 1, CVT_CAST_RINT), ==, 0xF200); // A8...
    g_assert_cmphex(first_group(narrow, 0xC0C03F80, 0xE, 1, CVT_CAST_RINT), ==, 0);
    g_assert_cmphex(first_group(widen, 0x8200, 0x2, 1, CVT_CAST_RINT), ==, 0x80003F80);
    g_assert_cmphex(first_group(widen, 0x8200, 0xD, 1, CVT_CAST_RINT), ==, 0);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/ascend/every-element", test_every_element);
    add_test("/ascend/masks-and-parts", test_masks_and_parts);
    add_test("/ascend/several-registers", test_several_registers);
    add_test("/ascend/assumptions", test_assumptions);
    return g_test_run();
}
