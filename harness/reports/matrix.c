// The cases of a check, as ops by modes.
#include "reports/summary.h"

const method_row methods[METHOD_COUNT] = {
    {"proof", "proved", 'P'},         {"sweep", "swept", 'W'},   {"simulation", "simulated", 'S'},
    {"inspection", "inspected", 'I'}, {"file", "compared", 'F'}, {"no check", "passed", '-'},
};

const method_row *method_of(const verdict *one)
{
    const char *name = one->method                             ? one->method
                       : g_strcmp0(one->command, "sim") == 0   ? "simulation"
                       : g_strcmp0(one->command, "ver") == 0   ? "file"
                       : g_strcmp0(one->command, "prove") == 0 ? "proof"
                                                               : one->command;
    unsigned i = 0;
    while (i + 1 < METHOD_COUNT && g_strcmp0(name, methods[i].name) != 0)
        i++;
    return &methods[i];
}

case_group *add_to_group(GPtrArray *groups, const char *text, const verdict *one)
{
    case_group *found = NULL;
    text = g_intern_string(text);
    FOR_EACH(case_group, group, groups)
        found = group->text == text ? group : found;
    if (!found)
        g_ptr_array_add(groups, found = NEW(case_group, text, g_ptr_array_new(), NULL));
    if (!found->cases->len || found->cases->pdata[found->cases->len - 1] != one)
        g_ptr_array_add(found->cases, (verdict *)one);
    return found;
}

void add_once(GPtrArray *texts, const char *text)
{
    if (!g_ptr_array_find(texts, g_intern_string(text), NULL))
        g_ptr_array_add(texts, (char *)g_intern_string(text));
}

const char *mode_of(const verdict *one)
{
    return g_intern_string(one->mode ? one->mode : "");
}

const char *value_in_mode(const char *mode, const char *axis)
{
    g_auto(GStrv) words = g_strsplit(mode, " ", -1);
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, axis))
            return g_intern_string(word[1] && !g_str_has_prefix(word[1], "--") ? word[1] : "on");
    }
    return g_intern_string("-");
}

const verdict *case_at(const matrix *m, const char *op_name, const char *mode)
{
    g_autofree char *key = g_strconcat(op_name, "\n", mode, NULL);
    return g_hash_table_lookup(m->cells, key);
}

matrix *matrix_of(const verdict *v)
{
    matrix *m =
        NEW(matrix, v->cases ? v->cases : g_ptr_array_new(), g_ptr_array_new(), g_ptr_array_new(),
            g_ptr_array_new(), g_hash_table_new(g_str_hash, g_str_equal));
    if (!v->cases && v->ops)
        g_ptr_array_add(m->cases, (verdict *)v);
    FOR_EACH(verdict, one, m->cases) {
        add_once(m->ops, one->op);
        add_once(m->modes, mode_of(one));
        const verdict *twin = case_at(m, one->op, mode_of(one));
        if (!twin || is_worse(one, twin))
            g_hash_table_insert(m->cells, g_strconcat(one->op, "\n", mode_of(one), NULL), one);
    }
    FOR_EACH(const char, mode, m->modes) {
        g_auto(GStrv) words = g_strsplit(mode, " ", -1);
        for (char **word = words; *word; word++) {
            if (g_str_has_prefix(*word, "--"))
                add_once(m->axes, *word);
        }
    }
    return m;
}
