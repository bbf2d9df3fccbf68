#include "vectors/reader.h"

#include "base/fail.h"
#include "base/options.h"
#include "ops/number.h"
#include "ops/policy.h"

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
    for (unsigned end = o->field_count; end >= o->result + needs_results; end--)
        layouts[count++] = layout_of(o, first, end);
    return count;
}

void adopt_layout(reader *r, layout l)
{
    r->layout = l;
    r->has_results = r->has_flags = false;
    for (unsigned i = 0; r->kind != READ_OPERANDS && i < l.count; i++) {
        r->has_results |= r->file_op->fields[l.fields[i]].role == ROLE_RESULT;
        r->has_flags |= r->file_op->fields[l.fields[i]].role == ROLE_FLAGS;
    }
}

uint8_t *cell_to_fill(const batch *b, unsigned f, size_t row)
{
    return f < b->result ? cell(b, f, row) : seen_cell(b, f, row);
}

static void check_promised_count(const reader *r)
{
    uint64_t found = r->count - r->count_at_header;
    if (r->has_header && found != r->promised)
        fail_at_line(r, "the header says count=%" G_GUINT64_FORMAT ", but there %s %s%s",
                     r->promised, found == 1 ? "is" : "are", count_text(found),
                     found < r->promised ? "; the file looks cut short" : "");
}

// The words after HEADER_START. A spreadsheet may have added empty cells and quotes.
static GStrv header_words(const char *line)
{
    g_autofree char *text = g_strndup(line, strcspn(line, "\r\n"));
    return g_regex_split_simple(
        "\\s+", g_strstrip(g_strdelimit(text + strlen(HEADER_START), ",;\"", ' ')), G_REGEX_RAW, 0);
}

// `--nan any` generates what `signed` does.
static char *generating_options(const op *o)
{
    cvt_policy policy = o->policy;
    policy.nan = policy.nan == CVT_NAN_ANY ? CVT_NAN_SIGNED : policy.nan;
    return policy_text(o, &policy, NULL);
}

void parse_header(reader *r, const char *line)
{
    g_auto(GStrv) words = header_words(line);
    unsigned count = g_strv_length(words);
    uint64_t version;
    if (count == 0 || !parse_unsigned(words[0], &version))
        return; // a comment that happens to start with our name
    if (version != FORMAT_VERSION)
        fail_at_line(r, "the file has format version %s, and this cvtsim reads version %d",
                     words[0], FORMAT_VERSION);
    check_promised_count(r); // of the file before, where several were joined
    if (count < 3 || !g_str_has_prefix(words[count - 1], "count=") ||
        !parse_unsigned(words[count - 1] + strlen("count="), &r->promised))
        fail_at_line(r, "the header does not end in count=N");
    g_clear_pointer(&words[count - 1], g_free);
    const op *named = op_from_words(words + 1);
    if (!named)
        fail_at_line(r, "the header names an op or an option that does not exist");

    bool is_member = named->unit && g_str_equal(named->unit->name, r->op->name);
    if (!is_member && !g_str_equal(named->name, r->op->name))
        fail_at_line(r, "the file is for %s, not %s", named->name, r->op->name);
    g_autofree char *theirs = generating_options(named), *ours = generating_options(r->op);
    g_clear_pointer(&r->other_options, g_free);
    if (!g_str_equal(theirs, ours))
        r->other_options = g_strdup(*theirs ? theirs : "the default options");
    if (r->other_options && (named->policy.round == CVT_SR) != (r->op->policy.round == CVT_SR))
        fail_at_line(r, "the file was made with %s, and so has other fields than this run",
                     r->other_options);
    const op *file_op = is_member ? r->op->members[named->number] : r->op;
    if (file_op != r->file_op)
        r->layout.count = 0;
    r->file_op = file_op;
    r->shape.length = 0;
    r->has_header = true;
    r->count_at_header = r->count;
}

bool is_for_another_op(const op *o, const char *path)
{
    input in = input_open(path, false);
    input_decode(&in);
    size_t length, ending;
    const char *line = input_line(&in, &length, &ending);
    g_auto(GStrv) words = line && g_str_has_prefix(line, HEADER_START) ? header_words(line) : NULL;
    input_close(&in);
    const op *named = words && words[0] && words[1] ? op_named(words[1]) : NULL;
    return named && !g_str_equal(named->name, o->name) &&
           !(named->unit && g_str_equal(named->unit->name, o->name));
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
    } else if (!r->layout.count) {
        layout layouts[3];
        unsigned count = possible_layouts(r, layouts);
        adopt_layout(r, layouts[option_is_on("operands-only") ? count - 1 : 0]);
    }
    return r;
}

reader *reader_open(const op *o, const char *path, reading kind)
{
    bool holds_answers = kind == READ_VECTORS || kind == READ_RESULTS;
    // The search for matching options reads the vectors again.
    bool may_reread = o->kind == OP_ELEMENT && (kind != READ_OPERANDS || option("vectors"));
    const char *prefix = holds_answers ? option("prefix") : NULL;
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
                    .number = r->number};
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
    g_free(r);
}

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

// The whole records that have arrived, a column at a time. The first is number `r->line`.
static size_t read_records(reader *r, batch *b, size_t row, size_t most)
{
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
        for (size_t n = 0; n < count; n++)
            copy_bytes(to + n * stride, from + n * size, bytes);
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

// In a unit's vector a field may be wider than the op's own, or one that the op lacks.
static void settle_instruction(const reader *r, batch *b, size_t row)
{
    if (r->file_op->kind == OP_INSTRUCTION)
        set_field(b, 0, row, r->file_op->number);
    if (*cell(b, 0, row) >= r->op->fields[0].values)
        fail_at_line(r, "%s has no op number %u", r->op->name, *cell(b, 0, row));
    const op *member = op_of_row(r->op, b, row);
    for (unsigned f = 1; f < b->result; f++) {
        if (!r->file_op->fields[f].width)
            memset(cell(b, f, row), 0, b->bytes[f]);
        if (get_field(b, f, row) > field_highest(&member->fields[f]))
            fail_at_line(r, "%s is out of range: %s takes at most %" G_GINT64_MODIFIER "X",
                         r->file_op->fields[f].name, member->name,
                         field_highest(&member->fields[f]));
    }
}

// Checks the rows just read, and records where they came from.
static void settle_rows(reader *r, batch *b, size_t first, size_t count, unsigned marks)
{
    if (r->other_options && r->has_results && r->kind != READ_RESULTS)
        fail_at_line(r, "the header says that these results are for %s, and this run is not",
                     r->other_options);
    if (r->kind == READ_STIMULUS)
        marks |= !r->has_results ? MARK_NO_RESULT : !r->has_flags ? MARK_NO_FLAGS : 0;
    marks = r->kind == READ_OPERANDS ? 0 : marks;
    b->any_marks |= marks != 0;

    uint64_t line = r->line;
    place *places = b->place + first, at = {.file = r->number & 0xFFFF, .marks = marks & 0xF};
    for (size_t i = 0; i < count; i++) {
        at.line = (line + i) & UINT64_C(0xFFFFFFFFFFF);
        places[i] = at;
    }
    bool has_op_number = r->op->fields[0].role == ROLE_OP && r->kind != READ_RESULTS;
    for (size_t i = 0; has_op_number && i < count; i++) {
        r->line = line + i;
        settle_instruction(r, b, first + i);
    }
    r->line = line + count - 1;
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
        check_promised_count(r);
        if (r->count == 0 && !r->has_header)
            fail("%s: there are no vectors in it%s", r->name,
                 r->prefix ? " on lines with that --prefix" : "");
    }
    return row - first;
}
