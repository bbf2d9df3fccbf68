// Times each entry of the library, on one value at a time and on arrays, and prints a Markdown
// table.
#include "cvt.h"

#include <glib.h>
#include <stdio.h>

enum { COUNT = 1 << 14, REGISTERS = COUNT / 128 };

static uint64_t in[COUNT], out[COUNT];
static uint32_t words[COUNT];
static uint8_t small[COUNT], flags[COUNT];

// The best of some turns, each of which converts `elements`.
#define TIME(name, elements, ...)                                                                  \
    do {                                                                                           \
        enum { TURNS = 20, REPEATS = 20 };                                                         \
        gint64 best = G_MAXINT64;                                                                  \
        for (int turn = 0; turn < TURNS; turn++) {                                                 \
            gint64 start = g_get_monotonic_time();                                                 \
            for (int repeat = 0; repeat < REPEATS; repeat++) {                                     \
                __VA_ARGS__;                                                                       \
            }                                                                                      \
            best = MIN(best, g_get_monotonic_time() - start);                                      \
        }                                                                                          \
        printf("| %s | %.2f |\n", name, 1000.0 * (double)best / REPEATS / (elements));             \
    } while (0)

#define TIME_EACH(name, call) TIME("`" name "`", COUNT, for (size_t i = 0; i < COUNT; i++)(call))

static void time_array(cvt_format src, cvt_format dst, bool with_flags)
{
    char from[CVT_NAME_BYTES], to[CVT_NAME_BYTES];
    cvt_format_name(src, from);
    cvt_format_name(dst, to);
    g_autofree char *name =
        g_strdup_printf("array, %s to %s%s", from, to, with_flags ? ", with flags" : "");
    cvt_arrays arrays = {src, dst, in, out, COUNT, .flags = with_flags ? flags : NULL};
    TIME(name, COUNT, cvt_convert_arrays(&arrays));
}

int main(void)
{
    g_random_set_seed(1);
    for (size_t i = 0; i < COUNT; i++) {
        in[i] = (uint64_t)g_random_int() << 32 | g_random_int();
        words[i] = g_random_int();
        small[i] = (uint8_t)(words[i] % 2);
    }
    cvt_plan plan;
    cvt_prepare(CVT_F32, CVT_E4M3, NULL, &plan);
    cvt_result result;
    cvt_stages stages;
    cvt_value value;
    const uint8_t *bytes = (const uint8_t *)in;

    puts("\n| library entry, random bits | ns an element |\n|---|--:|");
    TIME_EACH("cvt_convert", cvt_convert(CVT_F32, in[i], CVT_E4M3, 0, NULL, &result));
    TIME_EACH("cvt_prepare", cvt_prepare(CVT_F32, CVT_E4M3, NULL, &plan));
    TIME_EACH("cvt_apply", result = cvt_apply(&plan, in[i], 0));
    TIME_EACH("cvt_trace", cvt_trace(&plan, in[i], 0, &stages));
    TIME_EACH("cvt_classify", cvt_classify(CVT_F32, in[i], &value));
    TIME_EACH("cvt_to_integer", cvt_to_integer(CVT_E4M3, in[i], 8, true, &out[i]));
    TIME_EACH("cvt_from_integer", cvt_from_integer(in[i], true, CVT_E4M3, 0, NULL, &result));
    TIME("`cvt_pack`, four", COUNT,
         for (size_t i = 0; i < COUNT; i += 4)
             cvt_pack(CVT_F32, &in[i], 4, CVT_E4M3, NULL, NULL, &result));
    cvt_result four[4];
    TIME("`cvt_unpack`, four", COUNT,
         for (size_t i = 0; i < COUNT; i += 4)
             cvt_unpack(CVT_E4M3, in[i], 4, CVT_F32, NULL, NULL, four));
    cvt_pipeline pipeline = {.depth = 2};
    TIME_EACH("cvt_pipeline_clock", cvt_pipeline_clock(&pipeline, in[i] & 1, in[i] & 2, false));
    TIME("`cvt_cdna3`, pk", 2 * COUNT,
         for (size_t i = 0; i < COUNT; i++)
             cvt_cdna3(CVT_CDNA3_PK_FP8_F32, &(cvt_cdna3_operands){.src0 = words[i]}, &out[i]));
    TIME("`cvt_ascend`, narrowing", COUNT,
         for (size_t i = 0; i < REGISTERS; i++)
             cvt_ascend(CVT_ASCEND_BF16_TO_E2M1, bytes + 256 * i, bytes, 0, 0, flags));
    cvt_cdna3_columns columns = {words, words, words, small, small, small, small};
    TIME("`cvt_cdna3_array`, pk", 2 * COUNT,
         cvt_cdna3_array(CVT_CDNA3_PK_FP8_F32, &columns, out, COUNT, CVT_ISA_BEST));
    TIME("`cvt_ascend_array`, narrowing", COUNT,
         cvt_ascend_array(CVT_ASCEND_BF16_TO_E2M1, bytes, bytes, small, small, (uint8_t *)out,
                          REGISTERS, CVT_ISA_BEST));
    TIME("array of one, f32 to e4m3", COUNT,
         for (size_t i = 0; i < COUNT; i++)
             cvt_convert_array(CVT_F32, &in[i], CVT_E4M3, &out[i], 1, NULL));
    time_array(CVT_F32, CVT_E4M3, true);
    time_array(CVT_F64, CVT_E4M3, false);
    time_array(CVT_F64, CVT_F32, false);
    time_array(CVT_F16, CVT_E4M3, false);
    time_array(CVT_BF16, CVT_E2M1, false);
    time_array(CVT_E4M3, CVT_BF16, false);
    time_array(CVT_E4M3, CVT_E5M2, false);
    time_array(CVT_F32, CVT_INTEGER(false, 8), false);
    time_array(CVT_INTEGER(false, 32), CVT_F32, false);
    return 0;
}
