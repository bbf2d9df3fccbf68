// Binary vector files.
#include "base/config.h"
#include "base/fail.h"
#include "ops/cells.h"
#include "vectors/reader.h"

// How many records of this layout a binary file holds, or -1.
static int64_t records_in(const reader *r, const layout *l)
{
    int64_t bytes = (int64_t)record_bytes(r->op, l);
    return bytes && r->in.size >= 0 && r->in.size % bytes == 0 ? r->in.size / bytes : -1;
}

void match_binary_files(reader *stimulus, reader *results)
{
    layout inputs[3], outputs[3];
    unsigned input_count = possible_layouts(stimulus, inputs);
    unsigned output_count = possible_layouts(results, outputs);
    bool binary = stimulus->format == FORMAT_BIN;
    stimulus->is_matched = results->is_matched = true;
    if (!binary && results->format == FORMAT_BIN) { // its header tells the count
        size_t length = strcspn(stimulus->in.at, "\r\n");
        g_autofree char *first_line = g_strndup(stimulus->in.at, length);
        const char *count = strstr(first_line, " count=");
        int64_t promised = count ? g_ascii_strtoll(count + strlen(" count="), NULL, 10) : -2;
        adopt_layout(results,
                     outputs[records_in(results, outputs) == promised ? 0 : output_count - 1]);
    }
    if (!binary)
        return;
    // Plain arrays of inputs and outputs come first, and stand if nothing else fits better.
    unsigned best_input = input_count - 1, best_output = output_count - 1;
    for (unsigned i = 0; i < input_count; i++) {
        for (unsigned k = 0; results->format == FORMAT_BIN && k < output_count; k++) {
            int64_t count = records_in(stimulus, &inputs[i]);
            if (count > 0 && count == records_in(results, &outputs[k])) {
                best_input = i;
                best_output = k;
            }
        }
    }
    adopt_layout(stimulus, inputs[best_input]);
    if (results->format == FORMAT_BIN)
        adopt_layout(results, outputs[best_output]);
}

static char *names_with_commas(const reader *r, const layout *l)
{
    return g_strdelimit(layout_names(r->op, l), " ", ',');
}

static layout layout_named(const reader *r, const setting *fields)
{
    layout layouts[3];
    unsigned count = possible_layouts(r, layouts);
    g_autoptr(GString) choices = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *names = names_with_commas(r, &layouts[i]);
        if (g_ascii_strcasecmp(names, fields->value) == 0)
            return layouts[i];
        g_string_append_printf(choices, "%s%s", i ? " or " : "", names);
    }
    fail("%s: %s can hold %s, not '%s'", fields->origin, r->name, choices->str, fields->value);
}

// A lone file holds every field, unless --fields says otherwise. But a stored cast to an integer
// may have no flags, and only the file's length can tell.
static void settle_lone_file(reader *r)
{
    const op *o = r->op;
    const setting *fields = config.fields;
    if (fields) {
        adopt_layout(r, layout_named(r, fields));
        return;
    }
    layout all = layout_of(o, 0, o->field_count), without_flags = layout_of(o, 0, o->result + 1);
    if (o->kind != OP_ELEMENT || !limits_of(o->dst)->is_integer || r->layout.count != all.count)
        return;
    bool is_pipe = r->in.size<0, may_lack_flags = records_in(r, &without_flags)> 0;
    if (is_pipe || (may_lack_flags && records_in(r, &all) > 0))
        fail("%s: %s whether its records have flags; give --fields %s or --fields %s", r->name,
             is_pipe ? "a pipe has no length to tell" : "its length does not tell",
             names_with_commas(r, &without_flags), names_with_commas(r, &all));
    if (may_lack_flags)
        adopt_layout(r, without_flags);
}

size_t read_records(reader *r, batch *b, size_t row, size_t most)
{
    if (r->line == 0 && !r->is_matched && !r->is_second_reading)
        settle_lone_file(r);
    size_t size = record_bytes(r->op, &r->layout);
    while ((size_t)(r->in.end - r->in.at) < size && input_fill(&r->in)) {
    }
    if (r->in.at == r->in.end)
        return 0;
    r->line++;
    size_t count = MIN(most, (size_t)(r->in.end - r->in.at) / MAX(size, 1));
    if (count == 0)
        fail_at_line(r, "the file ends %td bytes into a record of %zu", r->in.end - r->in.at, size);
    const uint8_t *from = (const uint8_t *)r->in.at;
    for (unsigned i = 0; i < r->layout.count; i++) {
        unsigned f = r->layout.fields[i], bytes = field_bytes(r->op, f), stride = b->bytes[f];
        const field *wanted = &r->op->fields[f];
        uint8_t *to = memset(cell_to_fill(b, f, row), 0, count * stride);
        copy_spaced(to, stride, from, (ptrdiff_t)size, bytes, count);
        for (size_t n = 0; wanted->width % 8 && n < count; n++) {
            if (to[n * stride + bytes - 1] >> wanted->width % 8) {
                r->line += n;
                fail_at_line(r, "%s is out of range: it has %u bits", wanted->name, wanted->width);
            }
        }
        from += bytes;
    }
    r->in.at += count * size;
    return count;
}
