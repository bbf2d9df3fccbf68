#include "vectors/writer.h"

#include "ops/cells.h"
#include "ops/policy.h"
#include "vectors/hex.h"

static layout written_fields(const writer *w)
{
    return layout_of(w->op, 0, w->operands_only ? w->op->result : w->op->field_count);
}

void write_header(writer *w, uint64_t count)
{
    g_autofree char *name = op_text(w->op);
    g_autofree char *fields =
        field_names(w->op, 0, w->operands_only ? w->op->result : w->op->field_count);
    if (w->format == FORMAT_CSV)
        fprintf(w->out.file, "%s\n", g_strdelimit(fields, " ", ','));
    else if (w->format != FORMAT_BIN)
        fprintf(w->out.file, HEADER_START "%d %s count=%" G_GUINT64_FORMAT "\n", FORMAT_VERSION,
                name, count);
}

// Every line has the same length, so the text is written a column at a time.
static void write_columns(const writer *w, const layout *l, const batch *b, size_t first,
                          size_t count, uint8_t *to, ptrdiff_t length)
{
    for (unsigned i = 0; i < l->count; i++) {
        unsigned f = l->fields[i], digits = field_digits(w->op, f);
        ptrdiff_t stride = b->bytes[f];
        if (w->format == FORMAT_BIN) {
            copy_spaced(to, length, cell(b, f, first), stride, field_bytes(w->op, f), count);
            to += field_bytes(w->op, f);
            continue;
        }
        uint8_t hex[2 * HEX_BYTES];
        column_to_hex(cell(b, f, first), count * b->bytes[f], hex);
        copy_spaced(to, length, hex + 2 * count * b->bytes[f] - digits, -2 * stride, digits, count);
        copy_spaced(to + digits, length, i + 1 == l->count ? "\n" : &" _,"[w->format], 0, 1, count);
        to += digits + 1;
    }
}

void format_rows(const writer *w, const batch *b, size_t first, size_t count, GByteArray *text)
{
    layout l = written_fields(w);
    size_t length =
        w->format == FORMAT_BIN ? record_bytes(w->op, &l) : layout_digits(w->op, &l) + l.count;
    g_byte_array_set_size(text, (unsigned)(count * length));
    for (size_t done = 0, most = rows_at_once(b); done < count; done += most)
        write_columns(w, &l, b, first + done, MIN(most, count - done), text->data + done * length,
                      (ptrdiff_t)length);
}

void write_batch(writer *w, const batch *b)
{
    g_autoptr(GByteArray) text = g_byte_array_new();
    format_rows(w, b, 0, b->count, text);
    output_write(&w->out, text->data, text->len);
}

char *vector_text(const op *o, const batch *b, size_t row)
{
    g_autoptr(GByteArray) buffer = g_byte_array_new();
    format_rows(&(writer){.op = o, .format = FORMAT_TEXT}, b, row, 1, buffer);
    return g_strndup((const char *)buffer->data, buffer->len - 1);
}
