// Short names for sets of cases.
#include "reports/summary.h"
#include "reports/text.h"

#include <string.h>

static GPtrArray *values_on(const GPtrArray *modes, const char *axis)
{
    GPtrArray *values = g_ptr_array_new();
    FOR_EACH(const char, mode, modes)
        add_once(values, value_in_mode(mode, axis));
    return values;
}

// Modes that are all combinations of some values are named by those, and others one by one.
static char *modes_text(const matrix *m, const GPtrArray *modes)
{
    if (modes->len == m->modes->len && m->modes->len > 1)
        return g_strdup(" in every mode");
    GString *text = g_string_new(NULL);
    double combinations = 1;
    FOR_EACH(const char, axis, m->axes) {
        g_autoptr(GPtrArray) some = values_on(modes, axis), all = values_on(m->modes, axis);
        g_autofree char *list = list_text(some);
        combinations *= some->len;
        if (some->len < all->len || m->modes->len == 1)
            g_string_append_printf(text, "%s %s %s", text->len ? " with" : " under", axis, list);
    }
    if (combinations != modes->len) {
        g_string_truncate(text, 0);
        FOR_EACH(const char, mode, modes)
            g_string_append_printf(text, "%s %s", text->len ? " or" : " under",
                                   *mode ? mode : "no mode");
    }
    return g_string_free(text, false);
}

// Lists under names, in the order in which the names first came.
typedef struct {
    const char *name;
    GPtrArray *items;
} named_list;

static void file_under(GPtrArray *lists, const char *name, const char *item)
{
    named_list *found = NULL;
    name = g_intern_string(name);
    FOR_EACH(named_list, list, lists)
        found = list->name == name ? list : found;
    if (!found)
        g_ptr_array_add(lists, found = NEW(named_list, name, g_ptr_array_new()));
    add_once(found->items, item);
}

// Whether each of three or more formats goes to all the others, and nowhere else.
static bool is_every_pair(const GPtrArray *by_source, const GPtrArray *sources)
{
    bool is_every = sources->len > 2;
    FOR_EACH(const named_list, source, by_source) {
        is_every &= source->items->len + 1 == sources->len;
        FOR_EACH(const char, destination, source->items)
            is_every &= destination != source->name &&
                        g_ptr_array_find((GPtrArray *)sources, destination, NULL);
    }
    return is_every;
}

// Sources that have the same destinations share a phrase.
static void add_phrases(GPtrArray *phrases, const GPtrArray *ops, const char *modes)
{
    g_autoptr(GPtrArray) by_source = g_ptr_array_new(), by_destinations = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH(char, name, ops) {
        g_auto(GStrv) sides = g_strsplit(name, "_to_", 2);
        if (g_strv_length(sides) == 2 && !strchr(name, '.'))
            file_under(by_source, sides[0], sides[1]);
        else
            g_ptr_array_add(others, name);
    }
    g_autoptr(GPtrArray) all_sources = g_ptr_array_new();
    FOR_EACH(const named_list, source, by_source)
        add_once(all_sources, source->name);
    if (is_every_pair(by_source, all_sources)) {
        g_autofree char *formats = list_text(all_sources);
        g_ptr_array_add(phrases, g_strconcat("each of ", formats, " to the others", modes, NULL));
        g_ptr_array_set_size(by_source, 0);
    }
    FOR_EACH(const named_list, source, by_source) {
        g_autofree char *destinations = list_text(source->items);
        file_under(by_destinations, destinations, source->name);
    }
    FOR_EACH(const named_list, destinations, by_destinations) {
        g_autofree char *sources = list_text(destinations->items);
        g_ptr_array_add(phrases, g_strconcat(sources, " to ", destinations->name, modes, NULL));
    }
    g_autofree char *rest = list_text(others);
    if (*rest)
        g_ptr_array_add(phrases, g_strconcat(rest, modes, NULL));
}

GPtrArray *phrases_for(const matrix *m, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) by_op = g_ptr_array_new(), by_modes = g_ptr_array_new();
    FOR_EACH(const verdict, one, cases)
        file_under(by_op, one->op, mode_of(one));
    FOR_EACH(const named_list, op_modes, by_op) {
        g_autofree char *modes = modes_text(m, op_modes->items);
        file_under(by_modes, modes, op_modes->name);
    }
    GPtrArray *phrases = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH(const named_list, modes, by_modes) {
        if (modes->items->len == m->ops->len && m->ops->len > 1)
            g_ptr_array_add(phrases, g_strconcat("every op", modes->name, NULL));
        else
            add_phrases(phrases, modes->items, modes->name);
    }
    return phrases;
}

char *cases_text(const matrix *m, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) phrases = phrases_for(m, cases);
    g_ptr_array_add(phrases, NULL);
    return g_strjoinv("; ", (char **)phrases->pdata);
}
