// One line of a text, memh or CSV file.
#include "ops/number.h"
#include "vectors/reader.h"

enum { MOST_TOKENS = MAX_FIELDS + 1, UNKNOWN_DIGIT = 0x10, NOT_A_DIGIT = 0x20 };

typedef struct {
    const char *start;
    size_t length;
} token;

typedef struct {
    unsigned count; // may exceed those kept
    token at[MOST_TOKENS];
} tokens;

// Four-state simulators print x or z for a digit with unknown bits.
static uint8_t digit_values[256];

__attribute__((constructor)) static void fill_digit_values(void)
{
    for (unsigned c = 0; c < G_N_ELEMENTS(digit_values); c++) {
        int value = g_ascii_xdigit_value((char)c);
        bool is_unknown = (c | 32) == 'x' || (c | 32) == 'z';
        digit_values[c] = (uint8_t)(value >= 0 ? value : is_unknown ? UNKNOWN_DIGIT : NOT_A_DIGIT);
    }
}

static unsigned digit_value(char c)
{
    return digit_values[(uint8_t)c];
}

// For messages: cut short, and with nothing that a terminal would act on.
static char *shown(token t)
{
    g_autofree char *start = g_strndup(t.start, MIN(t.length, 40));
    g_autofree char *escaped = g_strescape(start, NULL);
    return g_strconcat("'", escaped, t.length > 40 ? "...'" : "'", NULL);
}

static void add_token(tokens *all, const char *start, size_t length)
{
    if (all->count < MOST_TOKENS)
        all->at[all->count] = (token){start, length};
    all->count++;
}

// Spaces, tabs, no-break spaces and a spreadsheet's quotes.
static size_t blank_length(const char *at)
{
    if (at[0] == '\xC2' && at[1] == '\xA0')
        return 2;
    return *at == ' ' || *at == '\t' || *at == '"';
}

static bool starts_comment(const char *at)
{
    return *at == '#' || (at[0] == '/' && at[1] == '/');
}

static tokens split_line(const reader *r, const char *at, const char *end)
{
    tokens all = {0};
    unsigned commas = 0;
    while (at < end && !starts_comment(at)) {
        if (blank_length(at)) {
            at += blank_length(at);
        } else if (*at == ',' || *at == ';') {
            commas++;
            at++;
        } else {
            if (commas > 1 && all.count > 0)
                fail_at_line(r, "there is an empty field after field %u", all.count);
            const char *start = at;
            while (at < end && !blank_length(at) && *at != ',' && *at != ';' && !starts_comment(at))
                at++;
            add_token(&all, start, (size_t)(at - start));
            commas = 0;
        }
    }
    return all;
}

// The length of a leading 0x, 'h or 32'h.
static size_t base_prefix(token t)
{
    size_t size = strspn(t.start, "0123456789");
    if (size + 2 < t.length && t.start[size] == '\'' && (t.start[size + 1] | 32) == 'h')
        return size + 2;
    return t.length > 2 && t.start[0] == '0' && (t.start[1] | 32) == 'x' ? 2 : 0;
}

static bool looks_like_hex(token t)
{
    bool any_digit = false;
    for (size_t i = base_prefix(t); i < t.length; i++) {
        if (digit_value(t.start[i]) == NOT_A_DIGIT && t.start[i] != '_')
            return false;
        any_digit |= t.start[i] != '_';
    }
    return any_digit;
}

static int field_of_token(const reader *r, token t)
{
    g_autofree char *name = g_strndup(t.start, t.length);
    int f = field_named(r->file_op, name);
    return f >= 0 && is_in_vector(r->file_op, (unsigned)f) ? f : -1;
}

G_NORETURN static void fail_field_count(const reader *r, unsigned found)
{
    layout layouts[3] = {r->layout};
    unsigned count = r->layout.count ? 1 : possible_layouts(r, layouts);
    GString *wanted = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        g_string_append_printf(wanted, "%s%u (", i ? " or " : "", layouts[i].count);
        for (unsigned k = 0; k < layouts[i].count; k++)
            g_string_append_printf(wanted, "%s%s", r->file_op->fields[layouts[i].fields[k]].name,
                                   k + 1 < layouts[i].count ? " " : ")");
    }
    fail_at_line(r, "found %u field%s, expected %s%s", found, found == 1 ? "" : "s", wanted->str,
                 r->count && r->layout.count ? " as on the lines before"
                 : r->has_names              ? " as in the row of names; start a title with #"
                                : "; start other text with #, or pick lines with --prefix");
}

static layout layout_with(const reader *r, unsigned fields)
{
    layout layouts[3];
    for (unsigned i = possible_layouts(r, layouts); i-- > 0;) {
        if (layouts[i].count == fields)
            return layouts[i];
    }
    fail_field_count(r, fields);
}

// A first row of names. Our own names may come in any order; others must keep ours.
static bool parse_names(reader *r, const tokens *all)
{
    unsigned known = 0, words = 0, given = 0, wanted = 0;
    for (unsigned i = 0; i < MIN(all->count, MOST_TOKENS); i++) {
        int f = field_of_token(r, all->at[i]);
        known += f >= 0;
        given |= f >= 0 ? 1U << f : 0;
        words += f >= 0 || (!looks_like_hex(all->at[i]) && g_ascii_isalpha(*all->at[i].start) &&
                            !g_ascii_isdigit(all->at[i].start[all->at[i].length > 1]));
    }
    bool is_unknown_result =
        all->count == 1 && looks_like_hex(all->at[0]) && r->kind == READ_RESULTS;
    if (words < MIN(all->count, MOST_TOKENS) || is_unknown_result)
        return false;
    layout l = layout_with(r, all->count);
    bool has_vector_lengths = known == 0;
    for (unsigned i = 0; i < l.count; i++) {
        wanted |= 1U << l.fields[i];
        has_vector_lengths &= all->at[i].length == field_digits(r->file_op, l.fields[i]);
    }
    if (has_vector_lengths) // then it is a damaged vector
        return false;
    for (unsigned i = 0; i < l.count; i++) {
        int f = field_of_token(r, all->at[i]);
        if (known == l.count && given == wanted)
            l.fields[i] = (unsigned)f;
        else if (f >= 0 && (unsigned)f != l.fields[i])
            fail_at_line(r, "column %u is named %s, where %s belongs", i + 1, shown(all->at[i]),
                         r->file_op->fields[l.fields[i]].name);
    }
    adopt_layout(r, l);
    r->has_names = true;
    return true;
}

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

// Returns the number of digits.
static size_t parse_field(reader *r, token t, unsigned f, uint8_t *bytes, unsigned *marks)
{
    const field *wanted = &r->file_op->fields[f];
    if (!looks_like_hex(t))
        fail_at_line(r, "%s is not a hex value of %s%s", shown(t), wanted->name,
                     memchr(t.start, '.', t.length) ? "; files hold bits, not decimal numbers"
                                                    : "");
    size_t digits = 0;
    for (size_t i = t.length, first = prefix_of_field(r, t, f); i-- > first;) {
        unsigned digit = digit_value(t.start[i]);
        if (digit == UNKNOWN_DIGIT && f < r->op->result)
            fail_at_line(r, "the operand %s, %s, holds an x or z digit", wanted->name, shown(t));
        if (digit == UNKNOWN_DIGIT)
            *marks |= MARK_UNKNOWN;
        else if (digit != NOT_A_DIGIT && digit && 4 * digits + g_bit_storage(digit) > wanted->width)
            fail_at_line(r, "%s is out of range: %s has %u bit%s", shown(t), wanted->name,
                         wanted->width, wanted->width > 1 ? "s" : "");
        else if (digit != NOT_A_DIGIT && digit)
            bytes[digits / 2] |= (uint8_t)(digit << digits % 2 * 4);
        digits += digit != NOT_A_DIGIT;
    }
    return digits;
}

static void remember_shape(reader *r, const char *line, size_t length, const tokens *fields)
{
    line_shape *shape = &r->shape;
    shape->length = 0;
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
    const char *start = r->prefix ? memmem(line, length, r->prefix, strlen(r->prefix)) : line;
    if (!start)
        return false;
    if (memchr(line, '\0', length))
        fail_at_line(r, "this is not text; a binary file needs --format bin");
    start += r->prefix ? strlen(r->prefix) : 0;
    g_autofree char *text = g_strstrip(g_strndup(start, (size_t)(line + length - start)));
    if (g_str_has_prefix(text + (*text == '"'), HEADER_START))
        parse_header(r, text + (*text == '"'));
    tokens all = split_line(r, start, line + length);
    if (all.count == 0 || (r->line == 1 && g_str_has_prefix(text, "sep=")))
        return false;
    if (r->count == 0 && !r->has_names && parse_names(r, &all))
        return false;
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
    remember_shape(r, line, length + ending, &all);
    return true;
}
