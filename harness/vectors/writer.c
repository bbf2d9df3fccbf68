#include "vectors/writer.h"

#include "ops/policy.h"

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

// Four bytes to eight digits at once, the highest first.
static inline uint64_t hex_digits(uint32_t value)
{
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    uint64_t spread = value;
    spread = (spread | spread << 16) & UINT64_C(0x0000FFFF0000FFFF);
    spread = (spread | spread << 8) & UINT64_C(0x00FF00FF00FF00FF);
    spread = (spread | spread << 4) & 0xF * each_byte;
    uint64_t is_letter = (spread + 6 * each_byte) >> 4 & each_byte;
    return __builtin_bswap64(spread + '0' * each_byte + is_letter * ('A' - '9' - 1));
}

static inline void write_column(const uint8_t *from, size_t stride, unsigned digits, char after,
                                size_t count, size_t line_length, uint8_t *to)
{
    for (size_t row = 0; row < count; row++, from += stride, to += line_length) {
        for (unsigned left = digits, step; left > 0; left -= step) {
            step = (left - 1) % 8 + 1;
            uint64_t text = hex_digits((uint32_t)get_bits(from, 4 * (left - step), 32));
            text >>= 8 * (8 - step);
            copy_bytes(to + digits - left, &text, step);
        }
        to[digits] = (uint8_t)after;
    }
}

// Every line has the same length, so the text is written a column at a time.
static void format_rows(const writer *w, const batch *b, size_t first, size_t count)
{
    layout l = written_fields(w);
    bool binary = w->format == FORMAT_BIN;
    size_t length = binary ? record_bytes(w->op, &l) : l.count;
    for (unsigned i = 0; !binary && i < l.count; i++)
        length += field_digits(w->op, l.fields[i]);
    g_byte_array_set_size(w->buffer, (unsigned)(count * length));

    uint8_t *to = w->buffer->data;
    for (unsigned i = 0; i < l.count; i++) {
        unsigned f = l.fields[i], digits = field_digits(w->op, f), bytes = field_bytes(w->op, f);
        const uint8_t *from = cell(b, f, first);
        size_t stride = b->bytes[f];
        char after = (char)(i + 1 == l.count ? '\n' : " _,"[w->format]);
        for (size_t row = 0; binary && row < count; row++)
            copy_bytes(to + row * length, from + row * stride, bytes);
        if (!binary && digits == 2) // the usual widths get loops of their own
            write_column(from, stride, 2, after, count, length, to);
        else if (!binary && digits == 8)
            write_column(from, stride, 8, after, count, length, to);
        else if (!binary)
            write_column(from, stride, digits, after, count, length, to);
        to += binary ? bytes : digits + 1;
    }
}

void write_batch(writer *w, const batch *b)
{
    if (!w->buffer)
        w->buffer = g_byte_array_new();
    format_rows(w, b, 0, b->count);
    output_write(&w->out, w->buffer->data, w->buffer->len);
}

char *vector_text(const op *o, const batch *b, size_t row)
{
    g_autoptr(GByteArray) buffer = g_byte_array_new();
    format_rows(&(writer){.op = o, .format = FORMAT_TEXT, .buffer = buffer}, b, row, 1);
    return g_strndup((const char *)buffer->data, buffer->len - 1);
}
