// The short cut for lines that differ from the one before only in their digits. Their fields are
// at known places, so they are read a column at a time. Any other line is left to line.c.
#include "ops/cells.h"
#include "vectors/hex.h"
#include "vectors/reader.h"

// False if on some line the field is not hex, or is out of range.
static bool read_column(const uint8_t *text, size_t line_length, unsigned width, size_t count,
                        uint8_t *to, size_t stride)
{
    uint8_t hex[2 * HEX_BYTES], tops = 0;
    size_t digits = (width + 3) / 4, bytes = count * stride;
    if (digits < 2 * stride)
        memset(hex, '0', 2 * bytes);
    copy_spaced(hex + 2 * bytes - digits, -2 * (ptrdiff_t)stride, text, (ptrdiff_t)line_length,
                digits, count);
    bool is_hex = column_from_hex(hex, bytes, to);
    for (size_t line = 0; width % 4 && line < count; line++)
        tops |= to[line * stride + width / 8];
    return is_hex && !(tops >> width % 8);
}

// The number of lines that are like the shape in all but their digits.
static size_t lines_alike(const line_shape *shape, const uint8_t *text, size_t count)
{
    for (unsigned at = 0; at < shape->length; at += sizeof(uint64_t)) {
        uint64_t wanted = get_bits(shape->text + at, 0, 64);
        uint64_t is_fixed = get_bits(shape->is_fixed + at, 0, 64);
        for (size_t line = 0; is_fixed && line < count; line++) {
            if ((get_bits(text + line * shape->length + at, 0, 64) ^ wanted) & is_fixed) {
                count = line;
                break;
            }
        }
    }
    return count;
}

size_t parse_like_last_line(reader *r, batch *b, size_t row, size_t most)
{
    line_shape *shape = &r->shape;
    const uint8_t *text = (const uint8_t *)r->in.at;
    size_t length = shape->length, arrived = length ? (size_t)(r->in.end - r->in.at) / length : 0;
    // No more than have just fitted, so that little work is lost in an irregular file.
    size_t tried = MIN(MIN(most, arrived), CLAMP(shape->streak, 1, rows_at_once(b)));
    size_t count = lines_alike(shape, text, tried);
    for (unsigned i = 0; count && i < r->layout.count; i++) {
        unsigned f = r->layout.fields[i];
        if (!read_column(text + shape->digits_at[i], length, r->file_op->fields[f].width, count,
                         cell_to_fill(b, f, row), b->bytes[f]))
            count = 0;
    }
    shape->streak = count == tried ? shape->streak + count : 0;
    r->in.at += count * length;
    return count;
}
