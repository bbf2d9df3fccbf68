// The short cut for lines that differ from the one before only in their digits. Their fields are
// at known places, so they are read a column at a time. Any other line is left to line.c.
#include "vectors/reader.h"

enum { MOST_LINES = 256 };

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

// Bit 7 of each byte that lies in a range. The bytes must be ASCII.
static inline uint64_t bytes_between(uint64_t text, uint8_t low, uint8_t high)
{
    return (text + EACH_BYTE(0x80 - low)) & ~(text + EACH_BYTE(0x7F - high));
}

// Up to eight digits at once. Sets bits of `wrong` if any is not hex.
static inline uint32_t hex_value(const uint8_t *digits, unsigned count, uint64_t *wrong)
{
    uint64_t text = get_bits(digits, 0, 64) << 8 * (8 - count);
    text |= EACH_BYTE('0') & ones(8 * (8 - count));
    uint64_t is_hex =
        bytes_between(text, '0', '9') | bytes_between(text | EACH_BYTE(0x20), 'a', 'f');
    *wrong |= (~is_hex | text) & EACH_BYTE(0x80);

    uint64_t value = __builtin_bswap64((text & EACH_BYTE(0xF)) + 9 * (text >> 6 & EACH_BYTE(1)));
    value = (value | value >> 4) & UINT64_C(0x00FF00FF00FF00FF);
    value = (value | value >> 8) & UINT64_C(0x0000FFFF0000FFFF);
    return (uint32_t)(value | value >> 16);
}

// Returns the number of lines before the first whose field is not hex or is out of range.
static inline size_t read_column(const uint8_t *text, size_t line_length, unsigned width,
                                 size_t count, uint8_t *to, size_t stride)
{
    unsigned digits = (width + 3) / 4;
    for (size_t line = 0; line < count; line++, text += line_length, to += stride) {
        uint64_t wrong = 0;
        for (unsigned done = 0, step; done < digits; done += step) { // from the low end
            step = MIN(digits - done, 8);
            uint32_t value = hex_value(text + digits - done - step, step, &wrong);
            wrong |= value & ~ones(width - 4 * done);
            copy_bytes(to + done / 2, &value, MIN(stride, sizeof value));
        }
        if (wrong)
            return line;
    }
    return count;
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
    size_t tried = MIN(MIN(most, arrived), CLAMP(shape->streak, 1, MOST_LINES));
    size_t count = lines_alike(shape, text, tried);
    for (unsigned i = 0; count && i < r->layout.count; i++) {
        unsigned f = r->layout.fields[i], width = r->file_op->fields[f].width, bytes = b->bytes[f];
        const uint8_t *digits = text + shape->digits_at[i];
        uint8_t *to = memset(cell_to_fill(b, f, row), 0, count * bytes);
        if (width == 8 && bytes == 1) // the usual widths get loops of their own
            count = read_column(digits, length, 8, count, to, 1);
        else if (width == 32 && bytes == 4)
            count = read_column(digits, length, 32, count, to, 4);
        else
            count = read_column(digits, length, width, count, to, bytes);
    }
    shape->streak = count == tried ? shape->streak + count : 0;
    r->in.at += count * length;
    return count;
}
