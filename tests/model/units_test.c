// The call that runs any op, against each unit's own call.
#include "stimulus.h"

enum { ROWS = 70, MOST_COLUMNS = 8 }; // some rows for a kernel, and some for its tail

static _Alignas(uint64_t) uint8_t data[MOST_COLUMNS][ROWS * CVT_ASCEND_BYTES];
static void *const columns[] = {data[0], data[1], data[2], data[3],
                                data[4], data[5], data[6], data[7]};

// A field that the op lacks gets noise too, which must not matter.
static const cvt_op *op_with_random_columns(const char *name)
{
    const cvt_op *op = cvt_op_named(name);
    g_assert_nonnull(op);
    cvt_column column;
    for (unsigned c = 0; cvt_op_column(op, c, &column); c++) {
        unsigned bits = column.bits && column.bits < 8 ? column.bits : 8;
        unsigned values =
            column.bits && g_str_equal(column.name, "round") ? CVT_CAST_COUNT : 1U << bits;
        for (unsigned i = 0; i < ROWS * column.bytes; i++)
            data[c][i] = (uint8_t)random_below(values);
    }
    return op;
}

static uint32_t word_at(unsigned column, unsigned row)
{
    uint32_t value;
    memcpy(&value, &data[column][sizeof value * row], sizeof value);
    return value;
}

#define NAME(id, name, ...) name,

static void test_cdna3(void)
{
    static const char *const names[] = {CVT_CDNA3_OPS(NAME)};
    for (cvt_cdna3_op op = 0; op < CVT_CDNA3_OP_COUNT; op++) {
        g_autofree char *name = g_strconcat("CDNA3.", names[op], NULL);
        assert_ok(cvt_run(op_with_random_columns(name), columns, ROWS, CVT_ISA_BEST));
        for (unsigned i = 0; i < ROWS; i++) {
            cvt_cdna3_operands in = {word_at(0, i), word_at(1, i), word_at(2, i), data[3][i],
                                     data[4][i],    data[5][i],    data[6][i]};
            uint64_t dst;
            assert_ok(cvt_cdna3(op, &in, &dst));
            g_assert_cmpmem(&data[7][sizeof dst * i], sizeof dst, &dst, sizeof dst);
        }
    }
}

static void test_ascend(void)
{
    static const char *const names[] = {CVT_ASCEND_OPS(NAME)};
    for (cvt_ascend_op op = 0; op < CVT_ASCEND_OP_COUNT; op++) {
        g_autofree char *name = g_strconcat("ascend.", names[op], NULL);
        assert_ok(cvt_run(op_with_random_columns(name), columns, ROWS, CVT_ISA_BEST));
        for (size_t i = 0; i < ROWS; i++) {
            uint8_t dst[CVT_ASCEND_BYTES];
            assert_ok(cvt_ascend(op, &data[0][i * sizeof dst], &data[1][i * CVT_ASCEND_MASK_BYTES],
                                 data[2][i], data[3][i] % CVT_CAST_COUNT, dst));
            g_assert_cmpmem(&data[7][i * sizeof dst], sizeof dst, dst, sizeof dst);
        }
    }
}

static void test_columns(void)
{
    const cvt_op *op = cvt_op_named("cdna3.v_cvt_f32_fp8");
    g_autoptr(GString) text = g_string_new(NULL);
    cvt_column c;
    for (unsigned i = 0; cvt_op_column(op, i, &c); i++)
        g_string_append_printf(text, "%s%s:%u/%u ", c.is_result ? "-> " : "", c.name, c.bits,
                               c.bytes);
    g_assert_cmpstr(text->str, ==,
                    "src0:32/4 src1:0/4 old:0/4 sel:2/1 abs:0/1 neg:0/1 ovfl:0/1 -> dst:32/8 ");
}

static void test_refusals(void)
{
    g_assert_null(cvt_op_named("cdna3"));
    g_assert_null(cvt_op_named(NULL));
    g_assert_cmpint(cvt_run(NULL, columns, 1, CVT_ISA_BEST), ==, CVT_BAD_OPERAND);

    const cvt_op *op = op_with_random_columns("cdna3.v_cvt_pk_fp8_f32");
    g_assert_cmpint(cvt_run(op, columns, ROWS, CVT_ISA_AVX512 + 1), ==, CVT_NO_SUCH_ISA);
    data[3][ROWS - 1] = 2; // this op's `sel` has one bit
    g_assert_cmpint(cvt_run(op, columns, ROWS, CVT_ISA_BEST), ==, CVT_BAD_OPERAND);
    assert_ok(cvt_run(op, columns, ROWS - 1, CVT_ISA_BEST));

    op = op_with_random_columns("ascend.bf16_to_e2m1");
    data[3][0] = CVT_CAST_COUNT;
    g_assert_cmpint(cvt_run(op, columns, ROWS, CVT_ISA_BEST), ==, CVT_BAD_OPERAND);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/units/cdna3", test_cdna3);
    add_test("/units/ascend", test_ascend);
    add_test("/units/columns", test_columns);
    add_test("/units/refusals", test_refusals);
    return g_test_run();
}
