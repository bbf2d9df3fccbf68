// Words that the reports share.
#include "ops/number.h"
#include "reports/text.h"

#include <string.h>

enum { MOST_RANGES = 6, MOST_DIGITS = 48 };

const char *counted(uint64_t count)
{
    g_autofree char *text = count_text(count);
    return g_intern_string(text);
}

const char *counted_as(uint64_t count, const char *noun)
{
    const char *plural = g_str_has_suffix(noun, "ch") ? "es" : "s";
    g_autofree char *text =
        g_strdup_printf("%s %s%s", counted(count), noun, count == 1 ? "" : plural);
    return g_intern_string(text);
}

static bool is_next_number(const char *before, const char *after)
{
    gint64 a, b;
    return g_ascii_string_to_signed(before, 10, INT32_MIN, INT32_MAX, &a, NULL) &&
           g_ascii_string_to_signed(after, 10, INT32_MIN, INT32_MAX, &b, NULL) && b == a + 1;
}

char *list_text(const GPtrArray *words)
{
    GString *text = g_string_new(NULL);
    char **word = (char **)words->pdata;
    for (unsigned i = 0; i < words->len; i++) {
        unsigned last = i;
        while (last + 1 < words->len && is_next_number(word[last], word[last + 1]))
            last++;
        g_string_append_printf(text, "%s%s", i ? ", " : "", word[i]);
        if (last >= i + 2)
            g_string_append_printf(text, " to %s", word[i = last]);
    }
    return g_string_free(text, false);
}

char *lanes_text(const char *lanes)
{
    if (!strchr(lanes, '0'))
        return g_strdup_printf("all %zu lanes", strlen(lanes));
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    for (const char *at = lanes; (at = strchr(at, '1')); at++)
        g_ptr_array_add(numbers, (char *)counted((uint64_t)(at - lanes)));
    g_autofree char *list = list_text(numbers);
    return g_strdup_printf("only lane%s %s, of %zu", numbers->len == 1 ? "" : "s", list,
                           strlen(lanes));
}

char *ranges_text(const cause_found *c)
{
    GString *text = g_string_new(NULL);
    unsigned most = (unsigned)MIN(MOST_RANGES, MOST_DIGITS / MAX(2 * c->range_digits, 1));
    for (unsigned i = 0; i < MIN(c->ranges->len, most); i++) {
        interval range = g_array_index(c->ranges, interval, i);
        g_string_append_printf(text, "%s%0*" G_GINT64_MODIFIER "X", i ? " " : "",
                               (int)c->range_digits, range.low);
        if (range.high != range.low)
            g_string_append_printf(text, ":%0*" G_GINT64_MODIFIER "X", (int)c->range_digits,
                                   range.high);
    }
    if (c->ranges->len > most)
        g_string_append_printf(text, " and %u more ranges", c->ranges->len - most);
    return g_string_free(text, false);
}

char *place_text(const shown_example *e)
{
    GString *text = g_string_new(NULL);
    const struct {
        const char *name;
        uint64_t number;
    } places[] = {{"cycle", e->cycle}, {"lane", e->lane}, {"copy", e->copy}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (places[i].number != NONE)
            g_string_append_printf(text, "%s%s %" G_GUINT64_FORMAT, text->len ? ", " : "",
                                   places[i].name, places[i].number);
    }
    if (e->line)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "", e->line);
    return g_string_free(text, false);
}

char *design_text(const design_checked *d)
{
    GString *text = g_string_new(d->name);
    g_string_append(text, d->is_built_in ? " (built in)" : "");
    if (d->latency && d->latency != NONE)
        g_string_append_printf(text, ", latency %s", counted(d->latency));
    g_string_append_printf(text, "%s%s; engine: %s", d->timing ? ", " : "",
                           d->timing ? d->timing : "", d->engine);
    return g_string_free(text, false);
}

char *departure_text(const other_run *near)
{
    return near->departure
               ? g_strdup_printf(
                     "But %s.\nThat is a fault, unless the design's specification asks for it.",
                     near->departure)
               : NULL;
}

// XML 1.0 has no way to write most control characters, or these two code points.
char *printable(const char *text)
{
    static GRegex *banned;
    if (!banned)
        banned = g_regex_new("[\\x01-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_replace_literal(banned, valid, -1, 0, "?", 0, NULL);
}
