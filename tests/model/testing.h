// What every test of the model shares: start-up, the depth of a run, seeded random bits, reports.
#pragma once

#include <cvt.h>
#include <glib.h>
#include <inttypes.h>
#include <string.h>

// The array paths are tried from this one up to the best that the processor has.
#ifndef FIRST_ISA
#define FIRST_ISA CVT_ISA_PORTABLE
#endif

static inline void start_tests(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    g_test_set_nonfatal_assertions();
}

// A test draws the same random bits on every run, whichever others run before it.
static inline void seed_test(void)
{
    g_random_set_seed(g_str_hash(g_test_get_path()));
}

static inline void run_seeded(const void *test)
{
    seed_test();
    ((GTestFunc)test)();
}

static inline void add_test(const char *path, GTestFunc test)
{
    g_test_add_data_func(path, (const void *)test, run_seeded);
}

// Set CVT_TEST_SAMPLED where code runs slowly: under an emulator or a sanitizer.
static inline bool sampled(void)
{
    return g_getenv("CVT_TEST_SAMPLED") != NULL;
}

// How many random cases to try, given the number for an ordinary run.
static inline unsigned trials(unsigned usual)
{
    return sampled() ? (usual + 15) / 16 : g_test_thorough() ? usual * 8 : usual;
}

// A sweep takes f32's codes a block at a time; a sampled one skips most blocks.
enum { BLOCK = 4096 };

static inline uint64_t sweep_stride(void)
{
    return sampled() ? BLOCK * 4099 : BLOCK;
}

static inline void count_from(uint32_t first, uint32_t block[BLOCK])
{
    for (uint32_t i = 0; i < BLOCK; i++)
        block[i] = first + i;
}

static inline uint64_t ones(unsigned count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline unsigned random_below(unsigned limit)
{
    return (unsigned)((uint64_t)g_random_int() * limit >> 32);
}

static inline int random_between(int least, int most)
{
    return least + (int)random_below(most - least + 1);
}

static inline bool one_in(unsigned cases)
{
    return random_below(cases) == 0;
}

static inline uint64_t random_word(void)
{
    uint64_t high = g_random_int();
    return high << 32 | g_random_int();
}

static inline void random_fill(void *array, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++)
        ((uint8_t *)array)[i] = (uint8_t)g_random_int();
}

#define assert_ok(call) g_assert_cmpint(call, ==, CVT_OK)

typedef struct {
    cvt_format src, dst;
    cvt_policy policy;
} conversion;

typedef void pair_check(conversion c);

// 0, which is no format, past the last with fixed fields. hif8 has a test of its own.
static inline cvt_format listed_format(unsigned index)
{
    const cvt_format_row *row = cvt_format_listed(index);
    return row && row->format != CVT_HIF8 ? row->format : 0;
}

static inline const char *name_of(cvt_format format)
{
    char name[CVT_NAME_BYTES] = "no format";
    cvt_format_name(format, name);
    return g_intern_string(name);
}

static inline cvt_format format_named(const char *name)
{
    cvt_format format = 0;
    assert_ok(cvt_format_named(name, &format));
    return format;
}

// Padding, and a destination with no sign or zero, are left to the tests of random formats.
static inline void run_on_pairs(const void *check)
{
    seed_test();
    for (unsigned from = 0; listed_format(from); from++) {
        for (unsigned to = 0; listed_format(to) && !g_test_failed(); to++) {
            conversion c = {listed_format(from), .dst = listed_format(to)};
            if (c.src != CVT_TF32 && c.dst != CVT_TF32 && c.dst != CVT_E8M0)
                ((pair_check *)check)(c);
        }
    }
}

// A test that calls `check` for each pair of listed formats, with the default policy.
static inline void add_pair_test(const char *path, pair_check *check)
{
    g_test_add_data_func(path, (const void *)check, run_on_pairs);
}

static inline cvt_result convert(const conversion *c, uint64_t x, uint32_t seed)
{
    cvt_result result = {0};
    assert_ok(cvt_convert(c->src, x, c->dst, seed, &c->policy, &result));
    return result;
}

static inline cvt_plan prepare(const conversion *c)
{
    cvt_plan plan = {0};
    assert_ok(cvt_prepare(c->src, c->dst, &c->policy, &plan));
    return plan;
}

// Fails the test at its first wrong result, with all that it takes to repeat it.
static inline void expect_result(const char *what, const conversion *c, uint64_t x, uint32_t seed,
                                 cvt_result seen, cvt_result right)
{
    if ((seen.y == right.y && seen.flags == right.flags) || g_test_failed())
        return;
    const cvt_policy *p = &c->policy;
    g_test_fail_printf("%s: %s_to_%s of %" PRIX64 ", seed %08X, gave %" PRIX64 " %02X, not %" PRIX64
                       " %02X (round %d, nan %d, nan_code %" PRIX64 ", flush %d, scale %d, "
                       "sr_width %u, sr_low %d, saturate_overflow %d, saturate_inf %d, daz %d, "
                       "positive_zero %d, tininess_before %d, flag_rules %X, int_invalid %d, "
                       "sr_variant %d, negative %d)",
                       what, name_of(c->src), name_of(c->dst), x, seed, seen.y, seen.flags, right.y,
                       right.flags, p->round, p->nan, p->nan_code, p->flush, p->scale, p->sr_width,
                       p->sr_low, p->saturate_overflow, p->saturate_inf, p->daz, p->positive_zero,
                       p->tininess_before, p->flag_rules, p->int_invalid, p->sr_variant,
                       p->negative);
}
