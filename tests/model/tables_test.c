// The model against the truth tables in tests/oracles. Run it from the top of the source tree.
#include "numbers.h"

#include <stdlib.h>

typedef struct {
    uint32_t first, last;
    uint8_t result;
} run;

typedef struct {
    const char *name, *profile;
    cvt_format dst;
    // The table differs from the model on `differences` inputs, whose magnitudes lie in this
    // range and which should all give 0.
    uint32_t least, most;
    uint64_t differences;
} table;

#define POSITIVE_NANS .least = 0x7F800001, .most = 0x7FFFFFFF, .differences = (1 << 23) - 1

static const table tables[] = {
    {"mldtypes_f32_e4m3fnuz_rne", .dst = CVT_E4M3FNUZ},
    {"mldtypes_f32_e5m2fnuz_rne", .dst = CVT_E5M2FNUZ},
    {"mldtypes_f32_e4m3_rne", .dst = CVT_E4M3},
    {"mldtypes_f32_e5m2_rne", .dst = CVT_E5M2},
    {"mldtypes_f32_e2m3_rne", .dst = CVT_E2M3, POSITIVE_NANS},
    {"mldtypes_f32_e3m2_rne", .dst = CVT_E3M2, POSITIVE_NANS},
    {"mldtypes_f32_e2m1_rne", .dst = CVT_E2M1, POSITIVE_NANS},
    {"h100_f32_e4m3_rne_sat", "ptx", .dst = CVT_E4M3},
    {"h100_f32_e5m2_rne_sat", "ptx", .dst = CVT_E5M2},
    {"hip_host_f32_e4m3fnuz_rne_sat", "hip", CVT_E4M3FNUZ, 0x1A000001, 0x1C7FFFFF, 83361790},
};

// The runs cover every input, in order.
static run *read_runs(const table *t)
{
    g_autofree char *path = g_strdup_printf("tests/oracles/%s.runs", t->name), *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error))
        g_error("%s", error->message);
    GArray *runs = g_array_new(false, false, sizeof(run));
    char *at = text;
    for (uint64_t next = 0; next <= UINT32_MAX;) {
        run r;
        r.first = strtoul(at, &at, 16);
        r.last = strtoul(at, &at, 16);
        r.result = strtoul(at, &at, 16);
        if (r.first != next || r.last < r.first || *at != '\n')
            g_error("%s:%u: not the next run", path, runs->len + 1);
        g_array_append_val(runs, r);
        next = r.last + UINT64_C(1);
    }
    return (run *)g_array_free(runs, false);
}

// The recorded results of a block of inputs. The cursor only moves forward.
static void read_block(const run **cursor, uint64_t first, uint8_t results[BLOCK])
{
    for (uint64_t x = first; x < first + BLOCK;) {
        while ((*cursor)->last < x)
            ++*cursor;
        uint64_t end = MIN((*cursor)->last + UINT64_C(1), first + BLOCK);
        memset(results + (x - first), (*cursor)->result, end - x);
        x = end;
    }
}

static conversion conversion_of(const table *t)
{
    conversion c = {.src = CVT_F32, .dst = t->dst};
    if (t->profile)
        assert_ok(cvt_profile(t->profile, c.src, c.dst, &c.policy));
    return c;
}

// Returns whether this is one of the listed differences.
static bool compare(const table *t, uint32_t x, uint64_t y, uint8_t recorded)
{
    uint32_t magnitude = x & INT32_MAX;
    bool listed = t->differences && magnitude >= t->least && magnitude <= t->most;
    unsigned right = listed ? 0 : recorded;
    if (y != right && !g_test_failed())
        g_test_fail_printf("against %s: %08X gave %02" PRIX64 ", not %02X", t->name, x, y, right);
    return y != recorded;
}

static void test_ends_of_runs(void)
{
    for (const table *t = tables; t < tables + G_N_ELEMENTS(tables); t++) {
        conversion c = conversion_of(t);
        g_autofree run *runs = read_runs(t);
        const run *r = runs;
        do {
            compare(t, r->first, convert(&c, r->first, 0).y, r->result);
            compare(t, r->last, convert(&c, r->last, 0).y, r->result);
        } while (r++->last != UINT32_MAX);
    }
}

static void test_every_input(const void *data)
{
    const table *t = data;
    conversion c = conversion_of(t);
    g_autofree run *runs = read_runs(t);
    const run *cursor = runs;
    uint32_t in[BLOCK];
    uint8_t out[BLOCK], recorded[BLOCK];
    uint64_t differences = 0, stride = sweep_stride();
    for (uint64_t first = 0; first <= UINT32_MAX && !g_test_failed(); first += stride) {
        count_from((uint32_t)first, in);
        assert_ok(cvt_convert_array(c.src, in, c.dst, out, BLOCK, &c.policy));
        read_block(&cursor, first, recorded);
        if (memcmp(out, recorded, BLOCK) == 0)
            continue;
        for (size_t i = 0; i < BLOCK; i++)
            differences += compare(t, in[i], out[i], recorded[i]);
    }
    if (!sampled() && !g_test_failed())
        g_assert_cmpuint(differences, ==, t->differences);
}

// With FP16_OVFL, what the table turns into NaN saturates instead, unless it was NaN.
static void saturate(const uint32_t in[BLOCK], uint8_t results[BLOCK])
{
    for (size_t i = 0; i < BLOCK; i++) {
        if (results[i] == 0x80 && (in[i] & INT32_MAX) <= 0x7F800000)
            results[i] = in[i] >> 31 ? 0xFF : 0x7F;
    }
}

// One source takes all positive inputs and the other all negative ones.
static void sweep_pk(const table *t, cvt_cdna3_op op, unsigned negative_source, bool ovfl)
{
    static const uint32_t old[BLOCK];
    static const uint8_t zeros[BLOCK];
    g_autofree run *runs = read_runs(t);
    const run *cursors[2] = {runs, runs};
    uint32_t in[2][BLOCK];
    uint8_t recorded[2][BLOCK], ovfls[BLOCK];
    uint64_t out[BLOCK], stride = sweep_stride();
    memset(ovfls, ovfl, BLOCK);
    cvt_cdna3_columns columns = {in[0], in[1], old, zeros, zeros, zeros, ovfls};
    for (uint64_t magnitude = 0; magnitude <= INT32_MAX && !g_test_failed(); magnitude += stride) {
        for (unsigned source = 0; source < 2; source++) {
            uint32_t first = (uint32_t)magnitude | (uint32_t)(source == negative_source) << 31;
            count_from(first, in[source]);
            read_block(&cursors[source], first, recorded[source]);
            if (ovfl)
                saturate(in[source], recorded[source]);
        }
        assert_ok(cvt_cdna3_array(op, &columns, out, BLOCK, CVT_ISA_BEST));
        uint64_t wrong = 0;
        for (size_t i = 0; i < BLOCK; i++)
            wrong |= out[i] ^ (uint16_t)(recorded[0][i] | recorded[1][i] << 8);
        for (size_t i = 0; wrong && i < BLOCK; i++) {
            compare(t, in[0][i], out[i] & 0xFF, recorded[0][i]);
            compare(t, in[1][i], out[i] >> 8, recorded[1][i]);
        }
    }
}

static void test_cdna3_pk(const void *data)
{
    const table *t = data;
    cvt_cdna3_op op = t->dst == CVT_E4M3FNUZ ? CVT_CDNA3_PK_FP8_F32 : CVT_CDNA3_PK_BF8_F32;
    sweep_pk(t, op, 1, false);
    if (g_test_thorough() || sampled())
        sweep_pk(t, op, 0, true);
}

int main(int argc, char **argv)
{
    start_tests(&argc, &argv);
    add_test("/tables/ends-of-runs", test_ends_of_runs);
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *path = g_strconcat("/tables/every-input/", tables[i].name, NULL);
        g_test_add_data_func(path, &tables[i], test_every_input);
    }
    g_test_add_data_func("/tables/cdna3-pk/fp8", &tables[0], test_cdna3_pk);
    g_test_add_data_func("/tables/cdna3-pk/bf8", &tables[1], test_cdna3_pk);
    return g_test_run();
}
