// f32 to f16 and back, where arrays use the processor's instructions, against the integer core.
#include "numbers.h"

#ifdef __x86_64__
#include <xmmintrin.h>

// All that could change a result or trap: flushing, DAZ, rounding upward, and no masked exception.
enum { HOSTILE = _MM_FLUSH_ZERO_ON | 1 << 6 | _MM_ROUND_UP };

static void check_array(cvt_format src, const void *in, cvt_format dst)
{
    static uint32_t right[BLOCK], seen[BLOCK];
    // Tininess changes no value, but takes the conversion through the core.
    assert_ok(
        cvt_convert_array(src, in, dst, right, BLOCK, &(cvt_policy){.tininess_before = true}));
    for (cvt_isa isa = CVT_ISA_AVX2; isa <= cvt_best_isa(); isa++) {
        unsigned usual = _mm_getcsr();
        _mm_setcsr(HOSTILE);
        cvt_status status = cvt_convert_arrays(&(cvt_arrays){
            .src = src, .dst = dst, .in = in, .out = seen, .count = BLOCK, .isa = isa});
        unsigned after = _mm_getcsr();
        _mm_setcsr(usual);
        assert_ok(status);
        g_assert_cmphex(after, ==, HOSTILE);
        g_assert_cmpmem(seen, BLOCK * code_bytes(dst), right, BLOCK * code_bytes(dst));
    }
}

static void test_every_input(void)
{
    static uint32_t singles[BLOCK];
    static uint16_t halves[BLOCK];
    for (uint64_t first = 0; first <= UINT32_MAX; first += sweep_stride()) {
        for (uint32_t i = 0; i < BLOCK; i++)
            singles[i] = (uint32_t)first + i;
        check_array(CVT_F32, singles, CVT_F16);
    }
    for (uint32_t first = 0; first <= UINT16_MAX; first += BLOCK) {
        for (uint32_t i = 0; i < BLOCK; i++)
            halves[i] = (uint16_t)(first + i);
        check_array(CVT_F16, halves, CVT_F32);
    }
}
#else
static void test_every_input(void)
{
    g_test_skip("only x86-64 uses such instructions");
}
#endif

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/half/every-input", test_every_input);
    return g_test_run();
}
