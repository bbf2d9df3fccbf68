// The vectors of a bench, in the lines that cvtsim_checker.sv reads.
#include "base/fail.h"
#include "base/hash.h"
#include "base/output.h"
#include "design/bare.h"
#include "ops/block.h"
#include "ops/number.h"
#include "ops/policy.h"
#include "stimulus/source.h"
#include "testbench/bench.h"

enum { KIND_VECTOR = 1, KIND_FREE, KIND_FORBIDDEN };
enum { MOST_VECTORS = 1 << 22, MOST_BYTES = 1 << 30 }; // a simulator holds them all in memory

// ---- Results that may be one of several codes ----

// The `free` bits of a lane may differ from `code`, as long as some of its `payload` is 1.
typedef struct {
    uint64_t code, free, payload;
} code_set;

static bool is_nan(cvt_format format, uint64_t code)
{
    return value_of(format, code).kind >= CVT_QUIET_NAN;
}

static code_set any_code(cvt_format format)
{
    const cvt_limits *limits = limits_of(format);
    return (code_set){.free = ones(limits->bits) & ~ones(limits->pad)};
}

static code_set any_nan(cvt_format format)
{
    const cvt_limits *limits = limits_of(format);
    code_set nans = {.code = limits->quiet_nan};
    for (unsigned bit = limits->pad; bit < limits->bits; bit++) {
        if (is_nan(format, nans.code | UINT64_C(1) << bit))
            nans.code |= UINT64_C(1) << bit;
    }
    for (unsigned bit = limits->pad; bit < limits->bits; bit++) {
        if (is_nan(format, nans.code ^ UINT64_C(1) << bit))
            nans.free |= UINT64_C(1) << bit;
    }
    if (!is_nan(format, nans.code & ~nans.free))
        nans.payload = nans.free & ones(limits->bits - 1);
    return nans;
}

// No bit is free where the model's result is the only right one.
static code_set codes_allowed(const op *o, const lane *l)
{
    if (is_block_op(o)) {
        lane_freedom freedom = freedom_of_lane(o, l);
        return freedom == LANE_ANY_NAN    ? any_nan(o->dst)
               : freedom == LANE_ANY_CODE ? any_code(o->dst)
                                          : (code_set){0};
    }
    if (l->policy.nan != CVT_NAN_ANY || !is_nan(o->src, l->x))
        return (code_set){0};
    return limits_of(o->dst)->quiet_nan ? any_nan(o->dst) : any_code(o->dst);
}

// ---- Lines ----

typedef struct {
    const design *design;
    batch *vectors;
    size_t row;
    batch *bare; // row 0 is the vector, and the others are the same with some other result
} vector;

// Returns the new row.
static size_t append_with_code(vector v, const lane *l, uint64_t code)
{
    uint8_t *result = cell(v.vectors, l->result_field, v.row);
    uint64_t own = get_bits(result, l->result_bit, v.design->op->dst_bits);
    put_bits(result, l->result_bit, v.design->op->dst_bits, code);
    append_bare_row(v.design, v.vectors, v.row, v.bare);
    put_bits(result, l->result_bit, v.design->op->dst_bits, own);
    return v.bare->count - 1;
}

static size_t output_bytes(vector v)
{
    return (v.design->bare->op->fields[BARE_OUTPUTS].width + 7) / 8;
}

// Adds the outputs to which some bits of a lane are wired.
static void add_to_mask(vector v, const lane *l, uint64_t bits, uint8_t *mask)
{
    size_t without = append_with_code(v, l, 0), with = append_with_code(v, l, bits);
    for (size_t i = 0; i < output_bytes(v); i++)
        mask[i] |= cell(v.bare, BARE_OUTPUTS, without)[i] ^ cell(v.bare, BARE_OUTPUTS, with)[i];
}

static void append_line(GString *text, vector v, unsigned kind, size_t row, const uint8_t *mask,
                        const char *comment)
{
    const field *fields = v.design->bare->op->fields;
    g_autofree char *inputs = hex_text(cell(v.bare, BARE_INPUTS, row), fields[BARE_INPUTS].width);
    g_autofree char *outputs =
        hex_text(cell(v.bare, BARE_OUTPUTS, row), fields[BARE_OUTPUTS].width);
    g_autofree char *under = hex_text(mask, fields[BARE_OUTPUTS].width);
    g_string_append_printf(text, "%u_%s_%s_%s // %s\n", kind, inputs, outputs, under, comment);
}

// Appends the lines that let some lanes be any of several codes, and takes those out of `exact`.
static void append_freedom(GString *text, vector v, uint8_t *exact)
{
    const op *o = v.design->op;
    g_autofree uint8_t *all_free = g_malloc0(output_bytes(v));
    bool is_free = false;
    for (unsigned k = 0; o->lane && k < o->lanes; k++) {
        lane l = o->lane(o, v.vectors, v.row, k);
        code_set allowed = codes_allowed(o, &l);
        is_free |= allowed.free != 0;
        if (allowed.free)
            add_to_mask(v, &l, allowed.free, all_free);
        if (allowed.payload) {
            g_autofree uint8_t *payload = g_malloc0(output_bytes(v));
            g_autofree char *comment = g_strdup_printf("lane %u is not Inf", k);
            add_to_mask(v, &l, allowed.payload, payload);
            append_line(text, v, KIND_FORBIDDEN, append_with_code(v, &l, 0), payload, comment);
        }
    }
    if (is_free)
        append_line(text, v, KIND_FREE, 0, all_free, "these bits may differ");
    for (size_t i = 0; i < output_bytes(v); i++)
        exact[i] &= (uint8_t)~all_free[i];
}

// "f16_to_e5m2 --round rtz: x=3C01 gives y=3C flags=01"
static char *description(vector v, const char *name)
{
    const op *o = v.design->op;
    GString *text = g_string_new(name);
    g_string_append_c(text, ':');
    for (unsigned f = 0; f < o->field_count; f++) {
        g_autofree char *digits = hex_text(cell(v.vectors, f, v.row), o->fields[f].width);
        g_string_append(text, f == o->result ? " gives" : "");
        if (is_in_vector(o, f) && (o->fields[f].role != ROLE_FLAGS || v.design->checked_flags))
            g_string_append_printf(text, " %s=%s", o->fields[f].name, digits);
    }
    return g_string_free(text, false);
}

static char *lines_of(vector v, const char *name)
{
    v.bare->count = 0;
    append_bare_row(v.design, v.vectors, v.row, v.bare);
    g_autofree uint8_t *exact = g_memdup2(checked_outputs(v.design), output_bytes(v));
    g_autoptr(GString) freedom = g_string_new(NULL);
    append_freedom(freedom, v, exact);
    g_autofree char *comment = description(v, name);
    g_autoptr(GString) text = g_string_new(NULL);
    append_line(text, v, KIND_VECTOR, 0, exact, comment);
    return g_strconcat(text->str, freedom->str, NULL);
}

// ---- The file ----

static char *name_of_case(const test_case *c)
{
    g_autofree char *options = op_text(c->op);
    char *name =
        strstr(options, c->mode) ? g_strdup(options) : g_strjoin(" ", options, c->mode, NULL);
    return g_strdelimit(name, "\r\n", ' '); // it must stay within a comment
}

G_NORETURN static void fail_for_size(void)
{
    fail("a simulator holds all of a bench's vectors, so they are limited to %s and 1 GiB; ask for "
         "fewer with --count",
         count_text(MOST_VECTORS));
}

// Returns how many bytes it has added.
static size_t add_case(GPtrArray *texts, const test_case *c, size_t room)
{
    select_case(c);
    cursor at = {.source = source_from_options(c->design->domain)};
    if (at.source->end - at.source->begin > MOST_VECTORS - texts->len)
        fail_for_size();
    g_autofree char *name = name_of_case(c);
    g_autoptr(batch) bare = batch_new(c->design->bare->op, 1);
    size_t bytes = 0;
    for (batch *b; (b = cursor_next(&at));) {
        run_model(c->op, b);
        for (size_t row = 0; row < b->count; row++) {
            char *lines = lines_of((vector){c->design, b, row, bare}, name);
            g_ptr_array_add(texts, lines);
            if ((bytes += strlen(lines)) > room)
                fail_for_size();
        }
    }
    cursor_clear(&at);
    if (!bytes)
        fail("the options leave %s no vector", name);
    return bytes;
}

void draw_vectors(stream *s)
{
    s->texts = g_ptr_array_new();
    size_t room = MOST_BYTES;
    FOR_EACH(const test_case, c, s->cases)
        room -= add_case(s->texts, c, room);
    for (unsigned i = s->texts->len; i-- > 0;) {
        void **other = &s->texts->pdata[hash64(config.seed, i) % (i + 1)];
        char *text = *other;
        *other = s->texts->pdata[i];
        s->texts->pdata[i] = text;
        for (const char *at = text; (at = strchr(at, '\n')); at++)
            s->lines++;
    }
}

void write_stream(const stream *s, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, s->file, NULL);
    output out = output_open(path);
    FOR_EACH(const char, text, s->texts)
        output_write(&out, text, strlen(text));
    output_close(&out);
}
