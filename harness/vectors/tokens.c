#include "vectors/tokens.h"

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

unsigned digit_value(char c)
{
    return digit_values[(uint8_t)c];
}

char *shown(token t)
{
    g_autofree char *start = g_strndup(t.start, MIN(t.length, 40));
    g_autofree char *escaped = g_strescape(start, NULL);
    return g_strconcat("'", escaped, t.length > 40 ? "...'" : "'", NULL);
}

void add_token(tokens *all, const char *start, size_t length)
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
    return *at == '#' || (at[0] == '/' && (at[1] == '/' || at[1] == '*'));
}

// It would pass for a comment, and its vector would go unchecked.
static void refuse_failed_formula(const reader *r, const char *comment)
{
    static const char *const marks[] = {"#N/A", "#REF!", "#VALUE!", "#NUM!", "#NAME?", "#DIV/0!"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (strncmp(comment, marks[i], strlen(marks[i])) == 0)
            fail_at_line(r, "%s is what a spreadsheet shows for a formula that failed", marks[i]);
    }
}

tokens split_line(reader *r, const char *at, const char *end)
{
    tokens all = {0};
    unsigned commas = 0;
    while (at < end && (r->comment_line || !starts_comment(at) || (*at == '/' && at[1] == '*'))) {
        if (r->comment_line || starts_comment(at)) {
            at += r->comment_line ? 0 : 2;
            const char *close = memmem(at, (size_t)(end - at), "*/", 2);
            // Under a prefix we see only some lines, so a comment ends with its own.
            r->comment_line = close || r->prefix ? 0 : r->comment_line ? r->comment_line : r->line;
            r->shape.length = 0;
            at = close ? close + 2 : end;
        } else if (blank_length(at)) {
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
    if (at < end && *at == '#')
        refuse_failed_formula(r, at);
    return all;
}

size_t base_prefix(token t)
{
    size_t size = strspn(t.start, "0123456789");
    if (size + 2 < t.length && t.start[size] == '\'' && (t.start[size + 1] | 32) == 'h')
        return size + 2;
    return t.length > 2 && t.start[0] == '0' && (t.start[1] | 32) == 'x' ? 2 : 0;
}

bool looks_like_hex(token t)
{
    bool any_digit = false;
    for (size_t i = base_prefix(t); i < t.length; i++) {
        if (digit_value(t.start[i]) == NOT_A_DIGIT && t.start[i] != '_')
            return false;
        any_digit |= t.start[i] != '_';
    }
    return any_digit;
}
