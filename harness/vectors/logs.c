// What simulators and benches write around the values: addresses, names, other bases, summaries.
#include "base/fail.h"
#include "base/patterns.h"
#include "vectors/tokens.h"

static bool matches(const char *pattern, const char *start, size_t length)
{
    g_autofree char *text = g_strndup(start, length);
    return g_regex_match_simple(pattern, text, BYTES_IN_LINES, 0);
}

bool is_in_summary(reader *r, const char *line, size_t length)
{
    static const char title[] = "Report counts by id";
    if (memmem(line, length, title, strlen(title))) {
        r->is_in_summary = true;
        r->shape.length = 0;
        return true;
    }
    r->is_in_summary =
        r->is_in_summary && matches("^[#\\s]*(\\[.*\\]\\s+\\d+\\s*)?$", line, length);
    return r->is_in_summary;
}

bool drop_address(reader *r, tokens *all)
{
    token t = all->at[0];
    if (!all->count || *t.start != '@' || !matches("^@[[:xdigit:]]{1,15}$", t.start, t.length))
        return false;
    uint64_t address = g_ascii_strtoull(t.start + 1, NULL, 16),
             number = r->count - r->count_at_header;
    r->first_address = number ? r->first_address : address;
    if (address != r->first_address + number)
        fail_at_line(
            r, "the address %s skips or repeats vectors; the next is @%" G_GINT64_MODIFIER "X",
            shown(t), r->first_address + number);
    memmove(all->at, all->at + 1, (MOST_TOKENS - 1) * sizeof *all->at);
    all->count--;
    return true;
}

bool split_names(tokens *all, tokens *names)
{
    tokens values = {0};
    *names = (tokens){0};
    for (unsigned i = 0; all->count <= MOST_TOKENS && i < all->count; i++) {
        token t = all->at[i];
        const char *sign = memchr(t.start, '=', t.length);
        add_token(names, t.start, sign ? (size_t)(sign - t.start) : t.length);
        if (!sign && i + 1 < all->count && *all->at[i + 1].start == '=') // NAME = VALUE
            sign = (t = all->at[++i]).start;
        if (!sign || !names->at[names->count - 1].length) {
            names->count = 0;
            return false;
        }
        token value = {sign + 1, (size_t)(t.start + t.length - sign - 1)};
        if (!value.length && i + 1 < all->count) // %d and %h may pad with spaces
            value = all->at[++i];
        add_token(&values, value.start, value.length);
    }
    *all = names->count ? values : *all;
    return names->count;
}

void check_same_names(reader *r, const tokens *names)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < names->count; i++)
        g_string_append_printf(text, "%s%.*s", i ? " " : "", (int)names->at[i].length,
                               names->at[i].start);
    if (!r->value_names) {
        r->value_names = g_strdup(text->str);
        r->first_vector_line = r->line;
    }
    if (!g_str_equal(r->value_names, text->str))
        fail("%s:%" G_GUINT64_FORMAT ": line %" G_GUINT64_FORMAT
             " does not name its values as this one does",
             r->name, r->first_vector_line, r->line);
}

char *binary_as_hex(token t)
{
    const char *quote = memchr(t.start, '\'', t.length), *end = t.start + t.length;
    if (!quote || (quote[1] | 32) != 'b' ||
        !matches("^\\d*'[bB][01xzXZ][01xzXZ_]*$", t.start, t.length))
        return NULL;
    GString *hex = g_string_new(NULL);
    unsigned bits = 0, digit = 0;
    for (const char *at = end - 1; at > quote + 1; at--) {
        if (*at != '_')
            digit |= digit_value(*at) << bits++;
        if (bits == 4 || at == quote + 2) {
            g_string_prepend_c(hex, "0123456789ABCDEFx"[MIN(digit, 16)]);
            bits = digit = 0;
        }
    }
    return g_string_free(g_string_prepend(hex, "'h"), false);
}

bool looks_binary(token t, unsigned width)
{
    return t.length > (width + 3) / 4 && matches("^[01xzXZ_]+$", t.start, t.length);
}
