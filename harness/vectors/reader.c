#include "vectors/reader.h"

#include "base/config.h"
#include "base/fail.h"
#include "ops/policy.h"
#include "vectors/tokens.h"

void fail_at_line(const reader *r, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fail("%s:%s%" G_GUINT64_FORMAT ": %s", r->name, r->format == FORMAT_BIN ? " record " : "",
         r->line, cause);
}

unsigned possible_layouts(const reader *r, layout layouts[3])
{
    const op *o = r->file_op;
    unsigned count = 0, first = r->kind == READ_RESULTS ? o->result : 0;
    bool needs_results = r->kind == READ_VECTORS || r->kind == READ_RESULTS;
    // A file has all of the results or none, so that none can go unchecked.
    layouts[count++] = layout_of(o, first, o->field_count);
    if (o->results_end < o->field_count)
        layouts[count++] = layout_of(o, first, o->results_end);
    if (!needs_results)
        layouts[count++] = layout_of(o, first, o->result);
    return count;
}

void adopt_layout(reader *r, layout l)
{
    r->layout = l;
    r->has_results = r->has_flags = false;
    for (unsigned i = 0; r->kind != READ_OPERANDS && i < l.count; i++) {
        r->has_results |= is_result(&r->file_op->fields[l.fields[i]]);
        r->has_flags |= r->file_op->fields[l.fields[i]].role == ROLE_FLAGS;
    }
}

uint8_t *cell_to_fill(const batch *b, unsigned f, size_t row)
{
    return f < b->result ? cell(b, f, row) : seen_cell(b, f, row);
}

static reader *start_reading(reader fresh)
{
    reader *r = g_memdup2(&fresh, sizeof fresh);
    r->name = r->in.name;
    r->file_op = r->op;
    if (r->format == FORMAT_BIN) {
        input_fill(&r->in);
        if (g_str_has_prefix(r->in.at, HEADER_START)) // text stimulus for binary results
            r->format = FORMAT_TEXT;
    }
    if (r->format != FORMAT_BIN) {
        input_decode(&r->in);
        return r;
    }
    notice_earlier_records(r);
    if (!r->layout.count) {
        layout layouts[3];
        unsigned count = possible_layouts(r, layouts);
        adopt_layout(r, layouts[config.operands_only ? count - 1 : 0]);
    }
    return r;
}

reader *reader_open(const op *o, const char *path, reading kind)
{
    bool holds_answers = kind == READ_VECTORS || kind == READ_RESULTS;
    // The search for matching options reads the vectors again.
    bool may_reread = takes_policy(o) && (kind != READ_OPERANDS || config.vectors->len);
    const char *prefix = holds_answers ? config.prefix : NULL;
    return start_reading((reader){.op = o,
                                  .kind = kind,
                                  .prefix = prefix && *prefix ? prefix : NULL,
                                  .format = format_for(path),
                                  .in = input_open(path, may_reread)});
}

reader *reader_again(const reader *r)
{
    reader fresh = {.op = r->op,
                    .file_op = r->op,
                    .kind = r->kind,
                    .prefix = r->prefix,
                    .format = r->format,
                    .number = r->number,
                    .is_second_reading = true};
    if (r->format == FORMAT_BIN)
        adopt_layout(&fresh, r->layout);
    return input_again(&r->in, &fresh.in) ? start_reading(fresh) : NULL;
}

void reader_free(reader *r)
{
    input_close(&r->in);
    g_free(r->shape.text);
    g_free(r->shape.is_fixed);
    g_free(r->other_options);
    g_free(r->value_names);
    g_free(r->names_row);
    g_free(r);
}

// Returns how many vectors it read. The first is on `r->line`, and the others on the lines after
// it.
static size_t read_lines(reader *r, batch *b, size_t row, size_t most, unsigned *marks)
{
    for (;;) {
        r->line++;
        size_t alike = parse_like_last_line(r, b, row, most);
        if (alike)
            return alike;
        size_t length, ending;
        const char *line = input_line(&r->in, &length, &ending);
        if (!line) {
            r->line--;
            return 0;
        }
        if (length > LONGEST_LINE)
            fail_at_line(r, "the line is longer than the limit of %d characters", LONGEST_LINE);
        if (parse_line(r, line, length, ending, b, row, marks))
            return 1;
    }
}

static bool has_bits_from(const uint8_t *cell, unsigned bit, size_t bytes)
{
    uint64_t any = 0;
    for (; bit < 8 * bytes; bit += 64 - bit % 64)
        any |= get_bits(cell, bit, 64 - bit % 64);
    return any;
}

static void check_wide_operand(reader *r, const batch *b, unsigned f, size_t first, size_t count)
{
    for (size_t i = 0; r->file_op->kind == OP_UNIT && i < count; i++) {
        const op *member = op_of_row(r->op, b, first + i);
        if (has_bits_from(cell(b, f, first + i), member->fields[f].width, b->bytes[f])) {
            r->line += i;
            fail_at_line(r, "%s is out of range: in %s it has %u bits", member->fields[f].name,
                         member->name, member->fields[f].width);
        }
    }
}

// In a unit's vector a field may be wider than the op's own, or one that the op lacks.
static void check_operand(reader *r, const batch *b, unsigned f, size_t first, size_t count)
{
    const field *given = &r->file_op->fields[f];
    if (b->bytes[f] > sizeof(uint64_t)) {
        check_wide_operand(r, b, f, first, count);
        return;
    }
    uint64_t highest[MAX_MEMBERS], least = UINT64_MAX;
    for (unsigned m = 0; m < r->op->member_count; m++) {
        const op *member = r->op->members[m];
        highest[member->number] = field_highest(&member->fields[f]);
        least = MIN(least, highest[member->number]);
    }
    const uint8_t *numbers = cell(b, 0, first), *cells = cell(b, f, first);
    for (size_t i = 0, bytes = b->bytes[f]; least < ones(given->width) && i < count; i++) {
        if (get_bits(cells + i * bytes, 0, 8 * (unsigned)bytes) > highest[numbers[i]]) {
            r->line += i;
            fail_at_line(r, "%s is out of range: %s takes at most %" G_GINT64_MODIFIER "X",
                         given->name, op_of_row(r->op, b, first + i)->name, highest[numbers[i]]);
        }
    }
}

static void settle_instructions(reader *r, batch *b, size_t first, size_t count)
{
    uint8_t *numbers = cell(b, 0, first);
    if (r->file_op->kind == OP_INSTRUCTION)
        memset(numbers, (int)r->file_op->number, count);
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] >= r->op->fields[0].values) {
            r->line += i;
            fail_at_line(r, "%s has no op number %u", r->op->name, numbers[i]);
        }
    }
    check_later_fields(r, b, first, count);
    for (unsigned f = 1; f < b->result; f++) {
        if (r->file_op->fields[f].width)
            check_operand(r, b, f, first, count);
        else
            memset(cell(b, f, first), 0, count * b->bytes[f]);
    }
}

static void check_scales(reader *r, const batch *b, unsigned f, size_t first, size_t count)
{
    const field *given = &r->op->fields[f];
    for (size_t i = 0; given->width && i < count; i++) {
        uint32_t value = (uint32_t)get_field(b, f, first + i);
        bool is_tensor = given->role == ROLE_TENSOR;
        if (is_tensor ? is_tensor_scale(value) : value <= field_highest(given))
            continue;
        r->line += i;
        fail_at_line(r, "%s is %X, but %s", given->name, value,
                     is_tensor ? cvt_status_text(CVT_BAD_TENSOR_SCALE)
                               : "a scale is never negative");
    }
}

// Checks the rows just read, and records where they came from.
static void settle_rows(reader *r, batch *b, size_t first, size_t count, unsigned marks)
{
    if (r->other_options && r->count == r->count_at_header) // its first vector shows the layout
        check_header_options(r);
    if (r->kind == READ_STIMULUS)
        marks |= !r->has_results ? MARK_NO_RESULT : !r->has_flags ? MARK_NO_FLAGS : 0;
    marks = r->kind == READ_OPERANDS ? 0 : marks;
    b->any_marks |= marks != 0;

    place at = {{r->line & UINT64_C(0xFFFFFFFFFFF), r->number & 0xFFFF, marks & 0xF}};
    place *places = b->place + first;
    for (size_t i = 0; i < count; i++)
        places[i].word = at.word + i;
    if (r->op->fields[0].role == ROLE_OP && r->kind != READ_RESULTS)
        settle_instructions(r, b, first, count);
    for (unsigned f = 0; f < b->result && r->kind != READ_RESULTS; f++) {
        field_role role = r->op->fields[f].role;
        if (r->op->block.size && (role == ROLE_SCALE || role == ROLE_TENSOR))
            check_scales(r, b, f, first, count);
    }
    for (unsigned f = b->result; f < b->results_end; f++) {
        if (!r->file_op->fields[f].width)
            memset(seen_cell(b, f, first), 0, count * b->bytes[f]);
    }
    r->line += count - 1;
    r->count += count;
}

size_t reader_read(reader *r, batch *b, size_t first, size_t count)
{
    size_t row = first;
    while (row < first + count) {
        if (r->eager && row > first && r->in.at == r->in.end)
            return row - first;
        unsigned marks = 0;
        size_t got = r->format == FORMAT_BIN ? read_records(r, b, row, first + count - row)
                                             : read_lines(r, b, row, first + count - row, &marks);
        if (!got)
            break;
        settle_rows(r, b, row, got, marks);
        row += got;
    }
    if (row < first + count) {
        if (r->comment_line)
            fail("%s:%" G_GUINT64_FORMAT ": this /* has no */", r->name, r->comment_line);
        check_promised_count(r);
        if (r->count == 0 && !r->has_header)
            fail("%s: there are no vectors in it%s", r->name,
                 r->prefix ? " on lines with that --prefix"
                 : r->line && r->kind != READ_OPERANDS && r->kind != READ_STIMULUS
                     ? "; if each line of a transcript starts with #, pick yours with --prefix"
                     : "");
    }
    return row - first;
}
