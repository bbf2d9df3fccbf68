// A kit's vectors.txt. It is a vector file like any other, whose comments tell the kit's host what
// to do; kit/host.c lists them.
#include "base/supervisor.h"
#include "device/device.h"
#include "ops/number.h"
#include "stimulus/source.h"
#include "stimulus/suites.h"
#include "vectors/writer.h"

typedef struct {
    batch *vectors;
    GPtrArray *remarks; // for each, what follows it on its line
} vector_list;

// ---- Element ops ----

// The corners of a 16-bit result surround each of its codes. Those within two of a multiple of 128
// are kept, which include both ends of every binade.
static bool is_kept(const instruction *in, uint64_t x)
{
    cvt_stages s;
    cvt_trace(&in->op->plan, x, 0, &s);
    if (s.is_nan)
        return !in->omits_nans;
    return in->op->dst_bits != 16 || s.is_inf || (s.truncated + 2) % 128 < 4;
}

// Every code of a short format, or else its corners.
static GArray *elements_for(const instruction *in)
{
    const op *o = in->op;
    GArray *elements = g_array_new(false, false, sizeof(uint64_t));
    if (o->src_bits <= 16) {
        for (uint64_t x = 0; x <= ones(o->src_bits); x++)
            g_array_append_val(elements, x);
        return elements;
    }
    cvt_status status;
    const op *single = element_op(o->src, o->dst, 1, &o->policy, &status);
    g_autoptr(batch) corners = corner_suite(whole_domain(single), config.seed);
    for (size_t row = 0; row < corners->count; row++) {
        uint64_t x = get_field(corners, 0, row);
        if (is_kept(in, x))
            g_array_append_val(elements, x);
    }
    return elements;
}

// Each lane takes every element, from a start of its own.
static void add_elements(vector_list *list, const instruction *in)
{
    const op *o = in->op;
    g_autoptr(GArray) elements = elements_for(in);
    for (unsigned i = 0, count = elements->len; i < count; i++) {
        size_t row = batch_append(list->vectors);
        for (unsigned k = 0; k < o->lanes; k++)
            put_bits(cell(list->vectors, 0, row), k * o->src_bits, o->src_bits,
                     g_array_index(elements, uint64_t, (i + k * count / 3) % count));
        g_ptr_array_add(list->remarks, g_strdup(""));
    }
}

// ---- A unit's ops ----

// `probe` is empty, or says which assumption the vector decides.
static void add_vector(vector_list *list, const op *o, const batch *from, size_t row,
                       const char *probe)
{
    copy_operands(list->vectors, batch_append(list->vectors), from, row, 1);
    unsigned set = assumptions_of_row(o, from, row);
    g_autofree char *names = assumptions_text(o, set, " ");
    g_ptr_array_add(list->remarks, set || *probe ? g_strconcat(" # assumes", set ? " " : "",
                                                               set ? names : "", probe, NULL)
                                                 : g_strdup(""));
}

static void add_probes(vector_list *list, const op *o)
{
    const assumption *first = o->rows->assumptions;
    for (const assumption *a = first; a < first + o->rows->assumption_count; a++) {
        for (const char *const *probe = a->probes; *probe; probe++) {
            g_auto(GStrv) halves = g_strsplit(*probe, " # ", 2);
            g_auto(GStrv) words = g_strsplit(halves[0], " ", -1);
            if (!g_str_equal(words[0], o->name))
                continue;
            g_autoptr(batch) vector = vector_from_arguments(o, words + 1);
            g_autofree char *meaning = g_strdup_printf("; probes %s: %s", a->name, halves[1]);
            add_vector(list, o, vector, 0, meaning);
        }
    }
}

static void add_corners(vector_list *list, const op *o)
{
    g_autoptr(batch) corners = corner_suite(whole_domain(o), config.seed);
    for (size_t row = 0; row < corners->count; row++)
        add_vector(list, o, corners, row, "");
}

// ---- The file ----

static void write_vectors_of(writer *w, const kernel *k, const vector_list *list)
{
    fprintf(w->out.file, "#kernel %s\n", k->name);
    for (size_t row = 0; row < list->vectors->count; row++) {
        if (controls_of(w->op, list->vectors, row) != k->controls)
            continue;
        g_autofree char *line = vector_text(w->op, list->vectors, row);
        if (field_with_role(w->op, ROLE_FLAGS) >= 0) // a GPU has none
            *strrchr(line, ' ') = '\0';
        fprintf(w->out.file, "%s%s\n", line, (char *)list->remarks->pdata[row]);
    }
}

static void write_instruction(writer *w, const instruction *in, bool every_input)
{
    const op *o = w->op = in->op;
    g_autoptr(batch) vectors = batch_new(o, 1);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    vector_list list = {vectors, remarks};
    if (o->unit) {
        add_probes(&list, o);
        add_corners(&list, o);
    } else {
        add_elements(&list, in);
    }
    run_model(o, vectors);

    fprintf(w->out.file, "#instruction %s%s\n", in->mnemonic,
            in->omits_nans ? " (NaNs left out)" : "");
    write_header(w, vectors->count);
    FOR_EACH(const kernel, k, in->kernels)
        write_vectors_of(w, k, &list);
    g_autofree char *sweep = every_input ? sweep_lines(in) : g_strdup("");
    output_write(&w->out, sweep, strlen(sweep));
}

void write_script(const GPtrArray *instructions, bool every_input, const char *path)
{
    writer w = {.format = FORMAT_TEXT, .out = output_open(path)};
    const cvt_unit *unit = ((const instruction *)instructions->pdata[0])->op->rows;
    for (unsigned a = 0; unit && a < unit->assumption_count; a++)
        fprintf(w.out.file, "#assumption %s\n", unit->assumptions[a].name);
    shared->counts_cases = true;
    shared->total = instructions->len;
    FOR_EACH(const instruction, in, instructions) {
        if (in->kernels)
            write_instruction(&w, in, every_input);
        else
            fprintf(w.out.file, "#not-run %s needs sm_%u\n", in->mnemonic, in->least_sm);
        shared->done++;
    }
    shared->total = 0;
    fputs("#end\n", w.out.file);
    output_close(&w.out);
}
