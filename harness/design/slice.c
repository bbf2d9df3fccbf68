// Names for parts of ports.
#include "base/patterns.h"
#include "design/wiring.h"

#include <stdio.h>
#include <string.h>

static const char *select_member(const shape **at, const char *name, unsigned *low)
{
    unsigned offset = (*at)->width;
    for (unsigned i = 0; (*at)->members && i < (*at)->members->len; i++) {
        const shape *member = (*at)->members->pdata[i];
        offset = (*at)->is_union ? 0 : offset - member->width;
        if (g_str_equal(member->name, name)) {
            *low += offset;
            *at = member;
            return NULL;
        }
    }
    return "there is no such member";
}

// An unpacked array has its lowest index lowest, so that element 0 of a register is its [0].
static int64_t position_of(const shape *s, int64_t index)
{
    int64_t lowest = MIN(s->left, s->right), highest = MAX(s->left, s->right);
    if (index < lowest || index > highest)
        return -1;
    return s->is_unpacked ? index - lowest : llabs(index - s->right);
}

static int64_t number_in(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return g_ascii_strtoll(digits, NULL, 10);
}

const char *select_part(const shape *whole, const char *selectors, unsigned *low, unsigned *width)
{
    g_autoptr(GRegex) selector =
        g_regex_new("^(?:\\.(\\w+)|\\[ *(-?\\d{1,9}) *(?:([+-]?:) *(-?\\d{1,9}) *)?\\])",
                    BYTES_IN_LINES, 0, NULL);
    *low = 0;
    *width = whole->width;
    for (const shape *at = whole; *selectors;) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!at || !g_regex_match(selector, selectors, 0, &match))
            return "it is not a name with .member, [index] or [high:low] after it";
        g_autofree char *all = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
        selectors += strlen(all);
        if (*name) {
            const char *problem = select_member(&at, name, low);
            if (problem)
                return problem;
            *width = at->width;
            continue;
        }
        g_autofree char *kind = g_match_info_fetch(match, 3);
        bool is_range = kind && *kind;
        int64_t first = number_in(match, 2), last = is_range ? number_in(match, 4) : first;
        if (is_range && *kind != ':')
            last = *kind == '+' ? first + last - 1 : first - last + 1;
        int64_t from = position_of(at, first), to = position_of(at, last);
        if (from < 0 || to < 0)
            return "the index is outside its bounds";
        if (is_range && *kind == ':' && !at->is_unpacked && from < to)
            return "the part-select runs the other way than the declaration";
        unsigned each = at->element ? at->element->width : 1;
        *low += (unsigned)MIN(from, to) * each;
        *width = (unsigned)(llabs(from - to) + 1) * each;
        at = is_range ? NULL : at->element;
    }
    return NULL;
}

const char *parse_slice(const design *d, const char *text, slice *s)
{
    s->inverted = *text == '~' || *text == '!';
    text += s->inverted;
    size_t length = strcspn(text, ".[");
    for (s->index = 0; s->index < d->ports->len; s->index++) {
        s->port = d->ports->pdata[s->index];
        if (strlen(s->port->shape.name) == length &&
            strncmp(s->port->shape.name, text, length) == 0)
            return select_part(&s->port->shape, text + length, &s->low, &s->width);
    }
    return "there is no such port";
}

static bool are_all(const bool *bits, unsigned width, bool value)
{
    return !memchr(bits, !value, width);
}

void name_other_bits(const shape *s, const char *path, const bool *taken, GPtrArray *names)
{
    if (are_all(taken, s->width, false)) {
        g_ptr_array_add(names, g_strdup(path));
        return;
    }
    unsigned offset = s->width, each = s->element ? s->element->width : 1;
    for (unsigned i = 0; s->members && !s->is_union && i < s->members->len; i++) {
        const shape *member = s->members->pdata[i];
        g_autofree char *name = g_strconcat(path, ".", member->name, NULL);
        name_other_bits(member, name, taken + (offset -= member->width), names);
    }
    // The index of the element at each position.
    int first = s->is_unpacked ? MIN(s->left, s->right) : s->right;
    int step = s->is_unpacked || s->left > s->right ? 1 : -1;
    for (unsigned low = 0, end; offset && low < s->width; low = MAX(end, low + each)) {
        for (end = low; end < s->width && are_all(taken + end, each, false);)
            end += each;
        int from = first + step * (int)(low / each), to = first + step * (int)(end / each) - step;
        g_autofree char *one = g_strdup_printf("%s[%d]", path, from);
        if (end > low + each)
            g_ptr_array_add(names, g_strdup_printf("%s[%d:%d]", path, to, from));
        else if (end > low)
            g_ptr_array_add(names, g_strdup(one));
        else if (s->element)
            name_other_bits(s->element, one, taken + low, names);
    }
}

static void describe(GString *text, const shape *s)
{
    if (s->members) {
        for (unsigned i = 0; i < s->members->len; i++) {
            const shape *member = s->members->pdata[i];
            g_string_append_printf(text, "%s%s", i ? ", " : " {", member->name);
            describe(text, member);
        }
        g_string_append(text, "}");
    } else if (s->element || s->width > 1) {
        g_string_append_printf(text, "[%d:%d]", s->left, s->right);
    }
    if (s->element)
        describe(text, s->element);
}

char *ports_text(const design *d)
{
    GString *text = g_string_new(NULL);
    if (!config.has_own_design)
        g_string_append(text, "\nNo --rtl was given, so this is the built-in design.");
    g_string_append_printf(text, "\nThe ports of %s:", d->top);
    for (unsigned i = 0; i < d->ports->len; i++) {
        const port *p = d->ports->pdata[i];
        g_string_append_printf(text, "\n  %-6s %s",
                               p->is_input    ? "input"
                               : p->is_output ? "output"
                                              : "inout",
                               p->shape.name);
        describe(text, &p->shape);
    }
    return g_string_free(text, false);
}
