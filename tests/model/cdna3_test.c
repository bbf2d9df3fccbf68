// The CDNA3 instructions: results from silicon, the assumptions, and the operands.
#include "reference.h"
#include "stimulus.h"

#define RUN(op, ...) execute(CVT_CDNA3_##op, (cvt_cdna3_operands){__VA_ARGS__})

static uint64_t execute(cvt_cdna3_op op, cvt_cdna3_operands in)
{
    uint64_t dst = 0;
    assert_ok(cvt_cdna3(op, &in, &dst));
    return dst;
}

static void test_mi300x_word(void)
{
    const uint32_t inputs[] = {0x3E169CE3, 0x3E4F5720, 0x3ED732B9, 0x3E2D2F4A};
    uint32_t word = 0;
    for (uint8_t i = 0; i < 4; i++)
        word = RUN(SR_FP8_F32, .src0 = inputs[i], .src1 = i, .old = word, .sel = i);
    g_assert_cmphex(word, ==, 0x2A352C29);
}

static unsigned overflowing_sums(cvt_cdna3_op op, cvt_format format)
{
    unsigned count = 0;
    for (unsigned pair = 0; pair <= UINT16_MAX; pair++) {
        float sum = (float)value_of(format, pair >> 8) + (float)value_of(format, pair & 0xFF);
        if (!isnan(sum))
            count += execute(op, (cvt_cdna3_operands){.src0 = code_of(CVT_F32, sum)}) == 0x80;
    }
    return count;
}

// Counted on gfx942. Judging overflow before rounding would give 864 and 568.
static void test_overflow_counts(void)
{
    g_assert_cmpuint(overflowing_sums(CVT_CDNA3_PK_FP8_F32, CVT_E4M3FNUZ), ==, 496);
    g_assert_cmpuint(overflowing_sums(CVT_CDNA3_PK_BF8_F32, CVT_E5M2FNUZ), ==, 120);
}

static void test_assumptions(void)
{
    g_assert_cmphex(RUN(SR_FP8_F32, .src0 = 0x3F880000, .src1 = 0x80000000), ==, 0x41); // A1
    g_assert_cmphex(RUN(SR_FP8_F32, .src0 = 0x3FF80000, .src1 = 0xFFFFFFFF), ==, 0x48); // A2
    g_assert_cmphex(RUN(SR_FP8_F32, .src0 = 0x384B85FD, .src1 = 0xFFFFFFFF), ==, 0x01); // A3
    g_assert_cmphex(RUN(F32_FP8, .src0 = 0x80), ==, 0xFFC00000);                        // A4
    g_assert_cmphex(RUN(PK_FP8_F32, .src0 = 0x7F800000, .ovfl = 1), ==, 0x7F);          // A5
}

// In fp8 and in bf8, 40 is 1.0. 2.0 is 48 and 44.
static void test_worked_examples(void)
{
    const uint32_t one = 0x3F800000, minus_two = 0xC0000000, old = 0x11223344;
    g_assert_cmphex(RUN(PK_FP8_F32, one, minus_two, old, .sel = 0), ==, 0x1122C840);
    g_assert_cmphex(RUN(PK_BF8_F32, one, minus_two, old, .sel = 1), ==, 0xC4403344);
    g_assert_cmphex(RUN(PK_FP8_F32, one, minus_two, .abs = 2, .neg = 1), ==, 0x48C0);
    g_assert_cmphex(RUN(PK_FP8_F32, one, minus_two, .abs = 3, .neg = 3), ==, 0xC8C0);
    g_assert_cmphex(RUN(PK_FP8_F32, 0x80000000, 0x807FFFFF, .ovfl = 0), ==, 0x0000);
    g_assert_cmphex(RUN(PK_FP8_F32, 0x7FC00000, 0xFF800000, .ovfl = 1), ==, 0xFF80);
    g_assert_cmphex(RUN(SR_BF8_F32, minus_two, 0, old, .sel = 2), ==, 0x11C43344);
    g_assert_cmphex(RUN(SR_FP8_F32, 0x43700001, 0xFFFFF000, .ovfl = 0), ==, 0x80);
    g_assert_cmphex(RUN(SR_FP8_F32, 0x43700001, 0xFFFFEFFF, .ovfl = 0), ==, 0x7F);
    g_assert_cmphex(RUN(F32_FP8, 0xC8400000, .sel = 3), ==, minus_two);
    g_assert_cmphex(RUN(PK_F32_BF8, 0xC4400000, .sel = 1), ==, 0xC00000003F800000);
}

static uint8_t narrowed(cvt_format format, cvt_round round, cvt_cdna3_operands in, unsigned source)
{
    bool ovfl = in.ovfl & 1;
    conversion c = {CVT_F32, format, {round, .saturate_overflow = ovfl, .saturate_inf = ovfl}};
    uint32_t x = source ? in.src1 : in.src0;
    if (in.abs >> source & 1)
        x &= INT32_MAX;
    if (in.neg >> source & 1)
        x ^= 0x80000000;
    return reference(&c, x, in.src1).y;
}

static uint64_t widened(cvt_format format, uint32_t word, unsigned byte)
{
    return reference(&(conversion){format, .dst = CVT_F32}, word >> 8 * byte & 0xFF, 0).y;
}

static cvt_format format_of(cvt_cdna3_op op)
{
    return op % 2 ? CVT_E5M2FNUZ : CVT_E4M3FNUZ;
}

static uint64_t described(cvt_cdna3_op op, cvt_cdna3_operands in)
{
    cvt_format format = format_of(op);
    unsigned byte = in.sel % 4, half = in.sel % 2;
    if (op >= CVT_CDNA3_PK_F32_FP8)
        return widened(format, in.src0, 2 * half) | widened(format, in.src0, 2 * half + 1) << 32;
    if (op >= CVT_CDNA3_F32_FP8)
        return widened(format, in.src0, byte);
    uint8_t *dst = (uint8_t *)&in.old;
    if (op >= CVT_CDNA3_SR_FP8_F32) {
        dst[byte] = narrowed(format, CVT_SR, in, 0);
    } else {
        dst[2 * half] = narrowed(format, CVT_RNE, in, 0);
        dst[2 * half + 1] = narrowed(format, CVT_RNE, in, 1);
    }
    return in.old;
}

// The controls are whole random bytes, since an op must ignore the bits that it lacks.
static cvt_cdna3_operands random_operands(cvt_cdna3_op op)
{
    conversion c = {CVT_F32, .dst = format_of(op)};
    cvt_cdna3_operands in;
    random_fill(&in, sizeof in);
    if (op < CVT_CDNA3_F32_FP8)
        in.src0 = random_input(&c);
    if (op < CVT_CDNA3_SR_FP8_F32)
        in.src1 = random_input(&c);
    else if (one_in(2)) // about where the sum carries
        in.src1 = ~(in.src0 << (9 + mantissa_bits(c.dst))) + random_below(1 << 13);
    return in;
}

static void test_operands(void)
{
    for (unsigned i = trials(400000); i > 0 && !g_test_failed(); i--) {
        cvt_cdna3_op op = i % CVT_CDNA3_OP_COUNT;
        cvt_cdna3_operands in = random_operands(op);
        if (execute(op, in) != described(op, in))
            g_test_fail_printf("op %d of %08X %08X %08X %X %X %X %X gave %" PRIX64 ", not %" PRIX64,
                               op, in.src0, in.src1, in.old, in.sel, in.abs, in.neg, in.ovfl,
                               execute(op, in), described(op, in));
    }
}

static void test_array_paths(void)
{
    enum { MOST = 301 }; // odd, so that the columns are aligned differently
    uint32_t words[3][MOST];
    uint8_t bytes[4][MOST];
    uint64_t right[MOST], out[MOST];
    cvt_cdna3_columns in = {words[0], words[1], words[2], bytes[0], bytes[1], bytes[2], bytes[3]};
    for (unsigned trial = trials(4000); trial > 0 && !g_test_failed(); trial--) {
        cvt_cdna3_op op = trial % CVT_CDNA3_OP_COUNT;
        size_t count = random_below(MOST);
        memset(right, UINT8_MAX, sizeof right);
        for (size_t i = 0; i < count; i++) {
            cvt_cdna3_operands o = random_operands(op);
            words[0][i] = o.src0, words[1][i] = o.src1, words[2][i] = o.old;
            bytes[0][i] = o.sel, bytes[1][i] = o.abs, bytes[2][i] = o.neg, bytes[3][i] = o.ovfl;
            right[i] = execute(op, o);
        }
        for (cvt_isa isa = CVT_ISA_BEST; isa <= cvt_best_isa(); isa = MAX(isa + 1, FIRST_ISA)) {
            memset(out, UINT8_MAX, sizeof out);
            assert_ok(cvt_cdna3_array(op, &in, out, count, isa));
            g_assert_cmpmem(out, sizeof out, right, sizeof right);
        }
    }
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/cdna3/mi300x-word", test_mi300x_word);
    add_test("/cdna3/overflow-counts", test_overflow_counts);
    add_test("/cdna3/assumptions", test_assumptions);
    add_test("/cdna3/worked-examples", test_worked_examples);
    add_test("/cdna3/operands", test_operands);
    add_test("/cdna3/array-paths", test_array_paths);
    return g_test_run();
}
