// What a verdict is limited to, and what it is of.
#include "base/cache.h"
#include "reports/report.h"

// The options that narrow a claim, and the lists of the scope that hold them.
static const struct {
    const char *option, *list, *only_value;
} limits[] = {
    {"range", "ranges", NULL},   {"set", "sets", NULL},
    {"tie", "ties", NULL},       {"ignore", "ignored", NULL},
    {"waive", "waivers", NULL},  {"handshake", "others", "loose"},
    {"nan", "others", "any"},    {"reset-cycles", "others", NULL},
    {"assumes", "others", NULL}, {"timing", "others", NULL},
    {"block", "others", NULL},   {"param", "others", NULL},
    {"define", "others", NULL},
};

static char *spelled(const setting *s, const op *o)
{
    GString *text = g_string_new(NULL);
    if (s->section && o->kind == OP_UNIT && !g_str_equal(s->section, o->name))
        g_string_printf(text, "[%s] ", s->section);
    g_string_append_printf(text, "--%s", s->row->name);
    append_word(text, s->value);
    return g_string_free(text, false);
}

json_t *scope_of_run(const op *o)
{
    json_t *scope = json_object();
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (!json_object_get(scope, limits[i].list))
            json_object_set_new(scope, limits[i].list, json_array());
        for (unsigned m = 0; m < o->member_count; m++) {
            g_autoptr(GPtrArray) settings = option_settings(limits[i].option, o->members[m]->name);
            FOR_EACH(setting, s, settings) {
                bool counts = !limits[i].only_value ||
                              (s == settings->pdata[settings->len - 1] &&
                               g_ascii_strcasecmp(s->value, limits[i].only_value) == 0);
                if (counts && !g_ptr_array_find(listed, s, NULL)) {
                    g_autofree char *text = spelled(s, o);
                    json_array_append_new(json_object_get(scope, limits[i].list), json_text(text));
                    g_ptr_array_add(listed, s);
                }
            }
        }
    }
    json_object_set_new(scope, "sources", json_array());
    return scope;
}

void add_source_to_scope(json_t *report, const char *path)
{
    g_autofree char *hash = hash_of_file(path);
    json_array_append_new(json_object_get(json_object_get(report, "scope"), "sources"),
                          json_pack("{s:o, s:s}", "path", json_text(path), "sha256", hash));
}

GPtrArray *limits_of_report(const json_t *report)
{
    GPtrArray *all = g_ptr_array_new();
    const char *key;
    const json_t *list, *item, *part = json_object_get(report, "shard");
    size_t i;
    json_object_foreach(json_object_get(report, "scope"), key, list)
    {
        json_array_foreach(list, i, item)
        {
            if (json_is_string(item))
                g_ptr_array_add(all, (char *)json_string_value(item));
        }
    }
    if (part)
        g_ptr_array_add(all, g_strdup_printf("--shard %" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
                                             count_at(part, "index"), count_at(part, "count")));
    return all;
}

bool limits_operands(const json_t *report)
{
    const json_t *scope = json_object_get(report, "scope");
    return json_array_size(json_object_get(scope, "ranges")) ||
           json_array_size(json_object_get(scope, "sets"));
}

char *what_is_open(const json_t *report)
{
    GString *text = g_string_new(NULL), *options = g_string_new(NULL);
    const json_t *item, *d = json_object_get(report, "design");
    size_t i;
    if (!json_object_get(report, "hazards")) // the command gives no verdict on a design
        return NULL;
    json_array_foreach(json_object_get(d, "open_outputs"), i, item)
    {
        g_string_append_printf(text, "%s%s", i ? ", " : "nothing checks the outputs ",
                               json_string_value(item));
        append_word(options, "--ignore");
        append_word(options, json_string_value(item));
    }
    if (text->len)
        g_string_append_printf(
            text,
            ".\nMap each with --port (a flag as in flags.overflow=PORT), give its value "
            "with --expect PORT=VALUE\nor --expect PORT=INPUT, or leave them unchecked with:\n %s",
            options->str);
    g_string_truncate(options, 0);
    json_array_foreach(json_object_get(report, "hazards"), i, item)
    {
        if (g_str_equal(text_at(item, "status"), "undecided") &&
            g_str_equal(text_at(report, "verdict"), "pass")) {
            g_string_append_printf(text,
                                   "%s%s:%" G_GUINT64_FORMAT
                                   ": it cannot be decided whether %s changes a result",
                                   text->len ? "\n" : "", text_at(item, "file"),
                                   count_at(item, "line"), text_at(item, "text"));
            append_word(options, "--waive");
            append_word(options, text_at(item, "waiver"));
        }
    }
    if (options->len && *text_at(report, "no_netlist"))
        g_string_append_printf(text, "\nThere is no netlist to ask: %s",
                               text_at(report, "no_netlist"));
    if (options->len)
        g_string_append_printf(text, "\nMend that, or accept it with:\n %s", options->str);
    return text->len ? text->str : NULL;
}
