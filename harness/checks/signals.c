// Follows one vector through the RTL, and reads its signals back from the waveform.
#include "base/cache.h"
#include "base/fail.h"
#include "checks/checks.h"
#include "ops/number.h"

#include <stdio.h>

enum { TIME_A_CYCLE = 10000, MOST_LATENCY = 15 };

typedef struct {
    const char *name;
    uint64_t model;
    bool has_model;
    char *id; // in the VCD file
    unsigned width;
    char *values[MOST_LATENCY + 1];
} signal_row;

// Zeros come before and after the vector, so that it can be seen moving.
static char *record_passage(const design *d, const batch *vector, uint64_t *first_cycle)
{
    g_autofree char *folder = scratch_folder(), *path = g_build_filename(folder, "wave.vcd", NULL);
    g_autoptr(batch) zeros = batch_new(d->op, batch_capacity(d->op));
    g_autoptr(batch) stream = batch_new(d->op, MOST_LATENCY + 2);
    stream->count = (size_t)d->latency + 2;
    copy_operands(stream, (size_t)d->latency + 1, vector, 0, 1);
    verilated v = verilate(d, 1, true);
    driver dr = {
        d, instantiate(&v, START_RANDOM, 1, path), zeros, {.pattern = ""}, .record_to = UINT64_MAX};
    driver_start(&dr);
    *first_cycle = dr.cycle + (uint64_t)d->latency + 1;
    driver_run(&dr, stream);
    dr.pins->destroy(dr.pins);
    return read_in(folder, "wave.vcd");
}

static void read_wave(const char *text, uint64_t first_cycle, unsigned cycles, signal_row *rows,
                      size_t count)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    uint64_t time = 0;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_regex_split_simple(" +", g_strstrip(*line), 0, 0);
        bool is_declaration = g_strv_length(words) >= 5 && g_str_equal(words[0], "$var");
        time = **line == '#' ? g_ascii_strtoull(*line + 1, NULL, 10) : time;
        for (signal_row *row = rows; words[0] && row < rows + count; row++) {
            if (is_declaration && !row->id && g_str_equal(words[4], row->name)) {
                row->id = g_strdup(words[3]);
                row->width = (unsigned)strtoul(words[2], NULL, 10);
            }
            bool is_vector = **line == 'b', is_bit = **line == '0' || **line == '1';
            if (!row->id || g_strcmp0(row->id, is_vector ? words[1]
                                               : is_bit  ? *line + 1
                                                         : NULL) != 0)
                continue;
            uint64_t value = is_vector ? g_ascii_strtoull(*line + 1, NULL, 2) : **line == '1';
            for (unsigned cycle = 0; cycle < cycles; cycle++) {
                if (time <= (first_cycle + cycle) * TIME_A_CYCLE) {
                    g_free(row->values[cycle]);
                    row->values[cycle] = code_text(value, row->width);
                }
            }
        }
    }
}

void print_signals(const op *o, const lane *l)
{
    cvt_status status;
    cvt_stages plain;
    if (o->unit && trace_unit_lane(row_of_op(o), l, &plain))
        fail("--signals shows the core of one element, which no option makes do what %s does here",
             o->name);
    const op *element = element_op(o->src, o->dst, 1, &l->policy, &status);
    design *d = design_from_options(whole_domain(element));
    find_latency(d);
    if (d->latency < 0 || d->latency > MOST_LATENCY)
        fail("--signals needs a design with a latency of 0 to %d", MOST_LATENCY);
    g_autoptr(batch) vector = batch_new(element, 1);
    set_field(vector, 0, 0, l->x);
    if (l->policy.round == CVT_SR)
        set_field(vector, (unsigned)field_with_role(element, ROLE_SEED), 0, l->seed);

    cvt_stages s = trace_lane(o, l);
    bool is_number = !s.is_inf && !s.is_nan && s.significand;
    // The RTL does not finish aligning a value that it will flush.
    bool is_rounded = is_number && !s.flushed, fits = is_rounded && !s.overflow;
    bool is_tapered = o->src == CVT_HIF8 || o->dst == CVT_HIF8; // inside, the two differ freely
    is_number &= !is_tapered;
    is_rounded &= !is_tapered;
    fits &= !is_tapered;
    const cvt_limits *src = limits_of(o->src);
    uint64_t significand =
        s.significand >> (s.point + 1 - (src->is_integer ? src->bits : src->digits));
    signal_row rows[] = {{.name = "x_i", l->x, true},
                         {.name = "sign", s.sign, true},
                         {.name = "exponent", (uint64_t)s.exponent, is_number},
                         {.name = "significand", significand, is_number},
                         {.name = "shift",
                          s.below_normal,
                          is_rounded && s.below_normal <= limits_of(o->dst)->digits},
                         {.name = "kept", s.kept, is_rounded},
                         {.name = "guard", s.guard, is_rounded},
                         {.name = "sticky", s.sticky, is_rounded},
                         {.name = "round_up", s.round_up, is_rounded},
                         {.name = "magnitude", s.magnitude, fits},
                         {.name = "overflow", s.overflow, true},
                         {.name = "y_o", s.result.y, true},
                         {.name = "flags_o", s.result.flags, true}};
    uint64_t first_cycle;
    unsigned cycles = (unsigned)d->latency + 1;
    g_autofree char *wave = record_passage(d, vector, &first_cycle);
    read_wave(wave, first_cycle, cycles, rows, G_N_ELEMENTS(rows));

    int column = MAX(10, (int)o->src_bits / 4 + 2);
    printf("\nThe signals of %s in hex, as the vector moves through after zeros:\n%-12s%*s", d->top,
           "", column, "model");
    for (unsigned cycle = 0; cycle < cycles; cycle++)
        printf("%*s %u", column - 2, "cycle", cycle);
    for (const signal_row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        g_autofree char *model = code_text(row->model & ones(row->width), row->width);
        if (row->id)
            printf("\n%-12s%*s", row->name, column, row->has_model ? model : "-");
        for (unsigned cycle = 0; row->id && cycle < cycles; cycle++)
            printf("%*s", column, row->values[cycle] ? row->values[cycle] : "-");
    }
    printf("\n\n");
}
