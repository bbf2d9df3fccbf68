// The files, folders and macros of a design, from the options and from file lists.
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/tool.h"
#include "design/design.h"

#include <string.h>

enum { DEEPEST_LIST = 16 };

char *checked_path(const char *path, GFileTest kind, const char *origin)
{
    char *absolute = g_canonicalize_filename(path, NULL);
    if (strpbrk(absolute, "$\"\\\n\r"))
        fail("%s: Verilator cannot take the path %s, as it holds one of $ \" \\ or a line break",
             origin, absolute);
    if (!g_file_test(absolute, kind))
        fail("%s: there is no %s %s", origin, kind == G_FILE_TEST_IS_DIR ? "folder" : "file", path);
    return absolute;
}

static void add_source(design *d, const char *path, const char *origin)
{
    char *absolute = checked_path(path, G_FILE_TEST_IS_REGULAR, origin);
    if (g_regex_match_simple("\\.(c|cc|cpp|cxx|sp|a|o|so|vlt|vhdl?)$", path, G_REGEX_RAW, 0))
        fail("%s: %s is not a Verilog or SystemVerilog source", origin, path);
    if (!g_ptr_array_find_with_equal_func(d->source_arguments, absolute, g_str_equal, NULL))
        g_ptr_array_add(d->source_arguments, absolute);
}

static void add_include_folder(design *d, const char *path, const char *origin)
{
    g_autofree char *absolute = checked_path(path, G_FILE_TEST_IS_DIR, origin);
    g_ptr_array_add(d->source_arguments, g_strconcat("-I", absolute, NULL));
}

static void add_define(design *d, const char *text, const char *origin)
{
    if (!g_regex_match_simple("\\A[A-Za-z_]\\w*(=.*)?\\z", text, G_REGEX_RAW, 0))
        fail("%s: expected NAME or NAME=VALUE, not '%s'", origin, text);
    g_ptr_array_add(d->source_arguments, g_strconcat("-D", text, NULL));
}

static void add_library(design *d, const char *folder, const char *origin)
{
    add_include_folder(d, folder, origin);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    GList *names = NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (g_str_has_suffix(name, ".v") || g_str_has_suffix(name, ".sv"))
            names = g_list_insert_sorted(names, g_build_filename(folder, name, NULL),
                                         (GCompareFunc)strcmp);
    }
    for (const GList *name = names; name; name = name->next)
        add_source(d, name->data, origin);
    g_list_free_full(names, g_free);
}

static gboolean put_variable(const GMatchInfo *match, GString *text, void *origin)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    if (!g_getenv(name))
        fail("%s: the environment has no variable %s", (const char *)origin, name);
    g_string_append(text, g_getenv(name));
    return false;
}

// Simulators differ on whether a list's paths start from the list or from here.
static char *path_in_list(const char *list, const char *word, const char *origin)
{
    g_autoptr(GRegex) variable = g_regex_new("\\$[({]?(\\w+)[)}]?", G_REGEX_RAW, 0, NULL);
    g_autofree char *path =
        g_regex_replace_eval(variable, word, -1, 0, 0, put_variable, (void *)origin, NULL);
    g_autofree char *whole_list = g_canonicalize_filename(list, NULL);
    g_autofree char *folder = g_path_get_dirname(whole_list);
    g_autofree char *beside = g_canonicalize_filename(path, folder);
    g_autofree char *here = g_canonicalize_filename(path, NULL);
    bool is_beside = g_file_test(beside, G_FILE_TEST_EXISTS);
    if (is_beside && g_file_test(here, G_FILE_TEST_IS_REGULAR) && !g_str_equal(beside, here) &&
        !g_str_equal(hash_of_file(beside), hash_of_file(here)))
        fail("%s: %s could be %s or %s", origin, word, beside, here);
    return g_strdup(is_beside ? beside : here);
}

static void add_list(design *d, const char *list, unsigned depth);

// Returns how many words it used. A list holds only sources: no other option reaches a tool.
static unsigned add_list_entry(design *d, const char *list, char **words, const char *origin,
                               unsigned depth)
{
    const char *word = words[0];
    if (*word == '+') {
        g_auto(GStrv) parts = g_strsplit(word + 1, "+", -1);
        if (!parts[0] || !g_strv_contains(ARGUMENTS("incdir", "define", "libext"), parts[0]))
            fail("%s: a file list cannot hold %s", origin, word);
        for (char **part = parts + 1; *part; part++) {
            if (**part && g_str_equal(parts[0], "define"))
                add_define(d, *part, origin);
            else if (**part && g_str_equal(parts[0], "incdir"))
                add_include_folder(d, path_in_list(list, *part, origin), origin);
        }
        return 1;
    }
    if (g_str_equal(word, "-sv") || g_str_equal(word, "-sverilog"))
        return 1;
    bool is_joined = *word == '-' && word[1] && strchr("ID", word[1]) && word[2];
    bool is_apart = *word == '-' && word[1] && strchr("IDfFvy", word[1]) && !word[2] && words[1];
    if (*word == '-' && !is_joined && !is_apart)
        fail("%s: a file list cannot hold %s", origin, word);
    const char *value = is_joined ? word + 2 : is_apart ? words[1] : word;
    int letter = *word == '-' ? word[1] : 'v';
    if (letter == 'D')
        add_define(d, value, origin);
    else if (letter == 'I')
        add_include_folder(d, path_in_list(list, value, origin), origin);
    else if (letter == 'y')
        add_library(d, path_in_list(list, value, origin), origin);
    else if (letter == 'v')
        add_source(d, path_in_list(list, value, origin), origin);
    else
        add_list(d, path_in_list(list, value, origin), depth + 1);
    return is_apart ? 2 : 1;
}

static gboolean put_line_breaks(const GMatchInfo *match, GString *text, void *unused G_GNUC_UNUSED)
{
    g_autofree char *comment = g_match_info_fetch(match, 0);
    g_string_append(text, g_strcanon(comment, "\n", ' '));
    return false;
}

static void add_list(design *d, const char *list, unsigned depth)
{
    if (depth > DEEPEST_LIST)
        fail("%s: file lists nest more than %d deep; does one name itself?", list, DEEPEST_LIST);
    g_autofree char *commented = read_text(list);
    g_autoptr(GRegex) comment =
        g_regex_new("(?://|#).*(*SKIP)(*F)|(?<!\\S)/\\*(?s:.*?)\\*/", G_REGEX_RAW, 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(comment, commented, -1, 0, 0, put_line_breaks, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRegex) word = g_regex_new("(?://|#).*|\"([^\"]+)\"|(\\S+)", G_REGEX_RAW, 0, NULL);
    for (unsigned n = 0; lines[n]; n++) {
        g_autofree char *origin = g_strdup_printf("%s:%u", list, n + 1);
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(word, lines[n], 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            int group = g_match_info_get_match_count(match) - 1;
            g_autofree char *found = g_match_info_fetch(match, group);
            if (group > 0)
                g_strv_builder_add(builder, found);
        }
        g_auto(GStrv) words = g_strv_builder_end(builder);
        for (char **at = words; *at;)
            at += add_list_entry(d, list, at, origin, depth);
    }
}

void gather_sources(design *d)
{
    d->source_arguments = g_ptr_array_new();
    g_autoptr(GPtrArray) settings = settings_among(d->settings, NULL, d->op->name);
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *s = settings->pdata[i];
        if (g_str_equal(s->row->name, "rtl"))
            add_source(d, s->value, s->origin);
        else if (g_str_equal(s->row->name, "file-list"))
            add_list(d, s->value, 0);
        else if (g_str_equal(s->row->name, "include"))
            add_include_folder(d, s->value, s->origin);
        else if (g_str_equal(s->row->name, "define"))
            add_define(d, expanded(d, s), s->origin);
    }
    for (unsigned i = 0; i < d->source_arguments->len; i++) {
        if (*(const char *)d->source_arguments->pdata[i] != '-')
            return;
    }
    fail("%s names no source", option("file-list"));
}
