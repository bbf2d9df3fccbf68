// One line of a text, memh or CSV file.
#include "ops/number.h"
#include "vectors/tokens.h"

// Cuts a $readmemh word at the fields' widths; underscores may stand anywhere in it.
static bool cut_word(const reader *r, token word, const layout *l, tokens *fields)
{
    *fields = (tokens){0};
    const char *at = word.start + base_prefix(word), *end = word.start + word.length;
    for (unsigned i = 0; i < l->count; i++) {
        const char *start = at += strspn(at, "_");
        for (unsigned digits = field_digits(r->file_op, l->fields[i]); digits > 0; at++) {
            if (at >= end)
                return false;
            digits -= *at != '_';
        }
        add_token(fields, start, (size_t)(at - start));
    }
    return at == end;
}

// One token may be one field, or a word that holds them all.
static tokens split_word(const reader *r, token word)
{
    layout layouts[3] = {r->layout};
    unsigned count = r->layout.count ? 1 : possible_layouts(r, layouts);
    bool may_be_alone = layouts[count - 1].count == 1;
    bool is_joined = memchr(word.start, '_', word.length) || r->format == FORMAT_MEMH;
    tokens fields;
    for (unsigned i = 0; i < count && (is_joined || !may_be_alone); i++) {
        if (cut_word(r, word, &layouts[i], &fields))
            return fields;
    }
    fields = (tokens){0};
    for (const char *at = word.start, *end = at + word.length; at < end;) {
        const char *stop = may_be_alone ? NULL : memchr(at, '_', (size_t)(end - at));
        add_token(&fields, at, (size_t)((stop ? stop : end) - at));
        at = stop ? stop + 1 : end;
    }
    return fields;
}

// "0x12" in a four-digit result may be a prefix, or have an unknown second digit.
static size_t prefix_of_field(reader *r, token t, unsigned f)
{
    size_t prefix = base_prefix(t);
    bool in_doubt = prefix == 2 && *t.start == '0' && f >= r->op->result && !r->saw_0x &&
                    t.length == field_digits(r->file_op, f);
    if (in_doubt && !r->saw_plain)
        fail_at_line(r, "%s may start with 0x or hold an unknown digit; write all %u digits",
                     shown(t), field_digits(r->file_op, f));
    prefix = in_doubt ? 0 : prefix;
    r->saw_0x |= prefix > 0;
    r->saw_plain |= prefix == 0;
    return prefix;
}

static const char *why_not_hex(token t)
{
    if (memmem(t.start, t.length, "E+", 2))
        return "; a spreadsheet takes hex such as 1E05 for a number, unless its column is text";
    return memchr(t.start, '.', t.length) ? "; files hold bits, not decimal numbers" : "";
}

// A value that is too wide is most often in another column than we think.
G_NORETURN static void fail_out_of_range(const reader *r, token t, const field *wanted)
{
    if (looks_binary(t, wanted->width))
        fail_at_line(
            r, "%s looks like binary digits, and files hold hex; print it with %%h, or as %u'b%%b",
            shown(t), wanted->width);
    g_autofree char *columns = layout_names(r->file_op, &r->layout);
    fail_at_line(r, "%s is out of range: %s has %u bit%s. The columns are read as: %s%s", shown(t),
                 wanted->name, wanted->width, wanted->width > 1 ? "s" : "", columns,
                 r->names_line || r->has_header ? "" : "; a first row of names can say otherwise");
}

static void check_block_length(const reader *r, token t, size_t prefix, unsigned f)
{
    size_t digits = 0;
    for (size_t i = prefix; i < t.length; i++)
        digits += t.start[i] != '_';
    const char *complaint = block_length_complaint(r->file_op, f, digits);
    if (complaint)
        fail_at_line(r, "%s", complaint);
}

// Returns the number of digits.
static size_t parse_field(reader *r, token t, unsigned f, uint8_t *bytes, unsigned *marks)
{
    const field *wanted = &r->file_op->fields[f];
    if (!looks_like_hex(t))
        fail_at_line(r, "%s is not a hex value of %s%s", shown(t), wanted->name, why_not_hex(t));
    size_t digits = 0, first = prefix_of_field(r, t, f);
    check_block_length(r, t, first, f);
    for (size_t i = t.length; i-- > first;) {
        unsigned digit = digit_value(t.start[i]);
        if (digit == UNKNOWN_DIGIT && f < r->op->result)
            fail_at_line(r, "the operand %s, %s, holds an x or z digit", wanted->name, shown(t));
        if (digit == UNKNOWN_DIGIT)
            *marks |= MARK_UNKNOWN;
        else if (digit != NOT_A_DIGIT && digit && 4 * digits + g_bit_storage(digit) > wanted->width)
            fail_out_of_range(r, t, wanted);
        else if (digit != NOT_A_DIGIT && digit)
            bytes[digits / 2] |= (uint8_t)(digit << digits % 2 * 4);
        digits += digit != NOT_A_DIGIT;
    }
    return digits;
}

static void remember_shape(reader *r, const char *line, size_t length, const tokens *fields)
{
    line_shape *shape = &r->shape;
    shape->text = g_realloc(shape->text, length + sizeof(uint64_t));
    shape->is_fixed = g_realloc(shape->is_fixed, length + sizeof(uint64_t));
    memcpy(shape->text, line, length + sizeof(uint64_t));
    memset(shape->is_fixed, 0xFF, length);
    memset(shape->is_fixed + length, 0, sizeof(uint64_t));
    for (unsigned i = 0; i < fields->count; i++) {
        token t = fields->at[i];
        size_t digits = field_digits(r->file_op, r->layout.fields[i]);
        if (t.length != base_prefix(t) + digits)
            return;
        shape->digits_at[i] = (size_t)(t.start - line) + t.length - digits;
        memset(shape->is_fixed + shape->digits_at[i], 0, digits);
    }
    shape->length = line[length - 1] == '\n' ? length : 0;
}

bool parse_line(reader *r, const char *line, size_t length, size_t ending, batch *b, size_t row,
                unsigned *marks)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF"; // of a file that was joined to another
    bool is_plain = strncmp(line, byte_order_mark, strlen(byte_order_mark)) != 0;
    line += is_plain ? 0 : strlen(byte_order_mark);
    length -= is_plain ? 0 : strlen(byte_order_mark);
    if (r->prefix && is_in_summary(r, line, length))
        return false;
    const char *start = r->prefix ? memmem(line, length, r->prefix, strlen(r->prefix)) : line;
    // A log's header counts with or without the prefix, but not with another.
    const char *first = line + strspn(line, " \t#");
    bool is_bare_header = !start && strncmp(first, HEADER_START, strlen(HEADER_START)) == 0;
    start = is_bare_header ? first : start;
    if (!start)
        return false;
    if (memchr(line, '\0', length))
        fail_at_line(r, "this is not text; a binary file needs --format bin");
    start += r->prefix && !is_bare_header ? strlen(r->prefix) : 0;
    g_autofree char *text = g_strstrip(g_strndup(start, (size_t)(line + length - start)));
    is_plain &= !r->comment_line;
    if (!r->comment_line)
        parse_header(r, text);
    tokens all = split_line(r, start, line + length);
    is_plain &= !drop_address(r, &all) && !r->comment_line;
    if (all.count == 0 || (r->line == 1 && g_str_has_prefix(text, "sep=")))
        return false;
    tokens names;
    bool is_named = split_names(&all, &names), is_first = r->count == 0 && !r->names_line;
    g_autoptr(GPtrArray) rewritten = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < MIN(all.count, MOST_TOKENS); i++) {
        char *hex = binary_as_hex(all.at[i]);
        if (hex) {
            g_ptr_array_add(rewritten, hex);
            all.at[i] = (token){hex, strlen(hex)};
        }
    }
    notice_earlier_line(r, is_named ? &names : &all);
    if (is_first && r->kind == READ_RESULTS && repeats_operands(r, is_named ? &names : &all))
        r->kind = READ_VECTORS;
    if (is_first && parse_names(r, is_named ? &names : &all) && !is_named)
        r->names_row = g_strdup(text);
    if (r->names_row && g_str_equal(text, r->names_row)) // also that of a file joined to this one
        return false;
    check_same_names(r, &names);
    drop_counters(r, &all);
    if (all.count == 1 && looks_like_hex(all.at[0]))
        all = split_word(r, all.at[0]);
    if (!r->layout.count)
        adopt_layout(r, layout_with(r, all.count));
    if (all.count != r->layout.count)
        fail_field_count(r, all.count);

    for (unsigned i = 0; i < all.count; i++) {
        unsigned f = r->layout.fields[i];
        uint8_t *bytes = memset(cell_to_fill(b, f, row), 0, b->bytes[f]);
        bool is_short = parse_field(r, all.at[i], f, bytes, marks) < field_digits(r->file_op, f);
        bool ends_file = !ending && all.at[i].start + all.at[i].length == line + length;
        if (is_short && ends_file && !r->saw_short && (r->count || r->has_header))
            fail_at_line(r, "the file ends in the middle of %s, so it looks cut short",
                         r->file_op->fields[f].name);
        r->saw_short |= is_short;
    }
    r->shape.length = 0;
    if (is_plain && !rewritten->len)
        remember_shape(r, line, length + ending, &all);
    return true;
}
