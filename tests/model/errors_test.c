// Whatever is invalid gets its error code from every call that takes it, and nothing is written.
#include "testing.h"

#define assert_status(call, status) g_assert_cmpint(call, ==, status)

static const int bad_formats[] = {0, 1, CVT_INTEGER(0, 1), -1, 32, INT_MAX, INT_MIN};
static const uint64_t zeros[CVT_ASCEND_BYTES];
static const void *const in = zeros;

static void expect_refusal(cvt_format src, cvt_format dst, cvt_policy policy, cvt_status status)
{
    cvt_plan plan;
    cvt_result result = {1, 1};
    uint64_t out = 1;
    assert_status(cvt_prepare(src, dst, &policy, &plan), status);
    assert_status(cvt_convert(src, 0, dst, 0, &policy, &result), status);
    assert_status(cvt_pack(src, in, 1, dst, in, &policy, &result), status);
    assert_status(cvt_unpack(src, 0, 1, dst, in, &policy, &result), status);
    assert_status(cvt_convert_array(src, in, dst, &out, 1, &policy), status);
    assert_status(cvt_convert_array(src, in, dst, &out, 0, &policy), status);
    if (src == CVT_F32 && status != CVT_NOT_FOR_INTEGERS)
        assert_status(cvt_from_integer(0, false, dst, 0, &policy, &result), status);
    g_assert_true(result.y == 1 && result.flags == 1 && out == 1);
}

static void test_formats(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(bad_formats); i++) {
        cvt_format bad = bad_formats[i];
        expect_refusal(bad, CVT_F32, (cvt_policy){0}, CVT_BAD_FORMAT);
        expect_refusal(CVT_F32, bad, (cvt_policy){0}, CVT_BAD_FORMAT);
        g_assert_null(cvt_format_info(bad));
        assert_status(cvt_format_limits(bad, &(cvt_limits){0}), CVT_BAD_FORMAT);
        assert_status(cvt_classify(bad, 0, &(cvt_value){0}), CVT_BAD_FORMAT);
        assert_status(cvt_to_integer(bad, 0, 8, true, &(uint64_t){0}), CVT_BAD_FORMAT);
        assert_status(cvt_profile("hip", bad, CVT_F32, &(cvt_policy){0}), CVT_BAD_FORMAT);
        assert_status(cvt_profile("hip", CVT_F32, bad, &(cvt_policy){0}), CVT_BAD_FORMAT);
    }
    expect_refusal(CVT_INTEGER(0, 8), CVT_INTEGER(0, 16), (cvt_policy){0}, CVT_TWO_INTEGERS);
}

static void test_impossible_formats(void)
{
    static const struct {
        const char *name;
        cvt_status status;
    } cases[] = {
        {"e0m7", CVT_BAD_EXPONENT_BITS},
        {"e17m2", CVT_BAD_EXPONENT_BITS},
        {"e4294967300m3", CVT_BAD_EXPONENT_BITS},
        {"e11m53", CVT_FORMAT_TOO_WIDE},
        {"ue11m53", CVT_FORMAT_TOO_WIDE},
        {"e11m52-pad1", CVT_FORMAT_TOO_WIDE},
        {"e4m3b2056", CVT_BAD_BIAS},
        {"e4m3b-2041", CVT_BAD_BIAS},
        {"e4m3-pad32", CVT_BAD_PADDING},
        {"e7m0", CVT_IEEE_NEEDS_MANTISSA},
        {"e4m3fnuz-nozero", CVT_NAN_NEEDS_ZERO},
        {"e1m4", CVT_NO_NORMALS},
        {"ue1m0inuz", CVT_NO_NORMALS},
        {"i1", CVT_BAD_INTEGER_BITS},
        {"u65", CVT_BAD_INTEGER_BITS},
        {"binary8p8se", CVT_BAD_P3109_NAME},
        {"binary2p1se", CVT_BAD_P3109_NAME},
        {"binary8p4", CVT_BAD_P3109_NAME},
        {"e4m3b", CVT_BAD_FORMAT},
        {"e4m3-pad", CVT_BAD_FORMAT},
        {"e4m3fnx", CVT_BAD_FORMAT},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_status(cvt_format_named(cases[i].name, &(cvt_format){0}), cases[i].status);
}

static void test_names(void)
{
    const char *const names[] = {NULL,   "",    " ",    "f",  "f3",      "f320",        "f32 ",
                                 " f32", "fp8", "hip-", "hi", "f32\xFF", "float32 fp32"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_status(cvt_format_named(names[i], &(cvt_format){0}), CVT_BAD_FORMAT);
        assert_status(cvt_profile(names[i], CVT_F32, CVT_BF16, &(cvt_policy){0}), CVT_BAD_PROFILE);
    }
}

static void test_policies(void)
{
    const struct {
        cvt_policy policy;
        cvt_status status;
    } cases[] = {
        {{.round = CVT_SR + 1}, CVT_BAD_POLICY},
        {{.round = -1}, CVT_BAD_POLICY},
        {{.nan = CVT_NAN_ALL_CODE + 1}, CVT_BAD_POLICY},
        {{.flag_rules = 0x20}, CVT_BAD_POLICY},
        {{.negative = CVT_NEGATIVE_ABS + 1}, CVT_BAD_POLICY},
        {{.nan = -1}, CVT_BAD_POLICY},
        {{.flush = CVT_FLUSH_AFTER + 1}, CVT_BAD_POLICY},
        {{.flush = -1}, CVT_BAD_POLICY},
        {{.nan = CVT_NAN_CODE, .nan_code = 0x10}, CVT_BAD_NAN_CODE},
        {{.nan = CVT_NAN_SIGNED_CODE, .nan_code = UINT64_MAX}, CVT_BAD_NAN_CODE},
        {{.scale = CVT_MAX_SCALE + 1}, CVT_BAD_SCALE},
        {{.scale = -CVT_MAX_SCALE - 1}, CVT_BAD_SCALE},
        {{.scale = INT_MIN}, CVT_BAD_SCALE},
        {{.round = CVT_SR, .sr_width = CVT_MAX_SR_WIDTH + 1}, CVT_BAD_SR_WIDTH},
        {{.sr_width = UINT_MAX}, CVT_BAD_SR_WIDTH},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        expect_refusal(CVT_F32, CVT_E2M1, cases[i].policy, cases[i].status);
    expect_refusal(CVT_F32, CVT_TF32, (cvt_policy){.nan = CVT_NAN_CODE, .nan_code = 0x7FFFFFFF},
                   CVT_BAD_NAN_CODE);
    expect_refusal(CVT_F32, CVT_INTEGER(0, 8), (cvt_policy){.nan = CVT_NAN_INF},
                   CVT_NOT_FOR_INTEGERS);
    expect_refusal(CVT_F32, CVT_F32, (cvt_policy){.round = CVT_SR}, CVT_BAD_SR_WIDTH);
    expect_refusal(CVT_E2M1, CVT_F16, (cvt_policy){.round = CVT_SR}, CVT_BAD_SR_WIDTH);
}

static void test_operands(void)
{
    const cvt_policy sr = {.round = CVT_SR};
    cvt_result results[32];
    uint64_t out;
    assert_status(cvt_convert_array(CVT_F32, in, CVT_F16, &out, 1, &sr), CVT_NO_SEEDS);
    assert_status(cvt_pack(CVT_F32, in, 1, CVT_F16, NULL, &sr, results), CVT_NO_SEEDS);
    assert_status(cvt_unpack(CVT_F32, 0, 1, CVT_F16, NULL, &sr, results), CVT_NO_SEEDS);
    assert_status(cvt_convert_array(CVT_F32, NULL, CVT_F16, &out, 1, NULL), CVT_BAD_OPERAND);
    assert_status(cvt_convert_array(CVT_F32, in, CVT_F16, NULL, 1, NULL), CVT_BAD_OPERAND);
    assert_status(cvt_pack(CVT_F32, in, 0, CVT_E4M3, NULL, NULL, results), CVT_BAD_OPERAND);
    assert_status(cvt_pack(CVT_F32, in, 9, CVT_E2M3, NULL, NULL, results), CVT_BAD_OPERAND);
    assert_status(cvt_unpack(CVT_E2M1, 0, 17, CVT_F32, NULL, NULL, results), CVT_BAD_OPERAND);
    const cvt_arrays packs = {CVT_F16, CVT_E4M3, in, &out, .count = 1};
    assert_status(cvt_convert_packs(&packs, &(cvt_packing){0, 8, 8, 0}), CVT_BAD_OPERAND);
    assert_status(cvt_convert_packs(&packs, &(cvt_packing){129, 258, 129, 0}), CVT_BAD_OPERAND);
    assert_status(cvt_convert_packs(&packs, &(cvt_packing){4, 7, 4, 0}), CVT_BAD_OPERAND);
    assert_status(cvt_to_integer(CVT_F32, 0, 0, true, &out), CVT_BAD_OPERAND);
    assert_status(cvt_to_integer(CVT_F32, 0, 65, false, &out), CVT_BAD_OPERAND);
}

static void expect_ascend_refusal(cvt_ascend_op op, uint8_t part, uint8_t round)
{
    const uint8_t parts[] = {0, part}, rounds[] = {0, round};
    uint8_t dst[2 * CVT_ASCEND_BYTES] = {1};
    assert_status(cvt_ascend(op, in, in, part, round, dst), CVT_BAD_OPERAND);
    assert_status(cvt_ascend_array(op, in, in, parts, rounds, dst, 2, 0), CVT_BAD_OPERAND);
    g_assert_cmpuint(dst[0], ==, 1);
}

static void test_units(void)
{
    const cvt_cdna3_columns columns = {in, in, in, in, in, in, in};
    uint64_t dst;
    assert_status(cvt_cdna3(CVT_CDNA3_OP_COUNT, in, &dst), CVT_BAD_OPERAND);
    assert_status(cvt_cdna3(-1, in, &dst), CVT_BAD_OPERAND);
    assert_status(cvt_cdna3_array(CVT_CDNA3_OP_COUNT, &columns, &dst, 1, 0), CVT_BAD_OPERAND);
    assert_status(cvt_cdna3_array(CVT_CDNA3_OP_COUNT, &columns, &dst, 0, 0), CVT_BAD_OPERAND);
    assert_status(cvt_ascend_array(CVT_ASCEND_OP_COUNT, in, in, in, in, NULL, 0, 0),
                  CVT_BAD_OPERAND);
    expect_ascend_refusal(CVT_ASCEND_OP_COUNT, 0, CVT_CAST_RINT);
    expect_ascend_refusal(-1, 0, CVT_CAST_RINT);
    expect_ascend_refusal(CVT_ASCEND_E1M2_TO_BF16, 4, CVT_CAST_RINT);
    for (uint8_t round = CVT_CAST_COUNT; round < 8; round++)
        expect_ascend_refusal(CVT_ASCEND_BF16_TO_E2M1, 0, round);
}

static void test_instruction_sets(void)
{
    const cvt_isa missing[] = {cvt_best_isa() + 1, CVT_ISA_AVX512 + 1, -1};
    for (size_t i = 0; i < G_N_ELEMENTS(missing); i++) {
        assert_status(cvt_convert_arrays(&(cvt_arrays){CVT_F32, CVT_F16, .isa = missing[i]}),
                      CVT_NO_SUCH_ISA);
        assert_status(cvt_cdna3_array(0, in, NULL, 0, missing[i]), CVT_NO_SUCH_ISA);
        assert_status(cvt_ascend_array(0, in, in, in, in, NULL, 0, missing[i]), CVT_NO_SUCH_ISA);
    }
}

static void test_texts(void)
{
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    g_assert_true(g_hash_table_add(texts, (char *)cvt_status_text(-1)));
    for (cvt_status status = CVT_OK; status <= CVT_BAD_P3109_NAME; status++)
        g_assert_true(g_hash_table_add(texts, (char *)cvt_status_text(status)));
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/errors/formats", test_formats);
    add_test("/errors/impossible-formats", test_impossible_formats);
    add_test("/errors/names", test_names);
    add_test("/errors/policies", test_policies);
    add_test("/errors/operands", test_operands);
    add_test("/errors/units", test_units);
    add_test("/errors/instruction-sets", test_instruction_sets);
    add_test("/errors/each-has-its-own-text", test_texts);
    return g_test_run();
}
