// From the user's files to one preprocessed text. That text is what the cache hashes and all
// that the tools read, so no included file is missed and no path reaches a tool's script.
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/tool.h"
#include "design/design.h"

#include <string.h>

enum { DEEPEST_LIST = 16 };

// Verilator would expand a $ in a path, and its line markers cannot hold the others.
static char *checked_path(const char *path, GFileTest kind, const char *origin)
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

// Simulators look for a table here. Failing that, it may be beside a source or in an -I folder.
static char *table_path(const design *d, const char *name)
{
    char *path = g_strdup(name);
    for (unsigned i = 0; !g_file_test(path, G_FILE_TEST_IS_REGULAR); i++) {
        g_free(path);
        if (i == d->source_arguments->len)
            return NULL;
        const char *word = d->source_arguments->pdata[i];
        g_autofree char *folder = g_str_has_prefix(word, "-I") ? g_strdup(word + 2)
                                  : *word == '/'               ? g_path_get_dirname(word)
                                                               : NULL;
        path = g_canonicalize_filename(name, folder);
    }
    return path;
}

static gboolean pin_table(const GMatchInfo *match, GString *text, void *d)
{
    g_autofree char *literal = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
    g_autofree char *found = table_path(d, name);
    g_autofree char *path = found ? checked_path(found, G_FILE_TEST_IS_REGULAR, "$readmem") : NULL;
    g_autofree char *hash = path ? hash_of_file(path) : NULL;
    if (path)
        g_string_append_printf(text, "\"%s\" /* %s */", path, hash);
    else
        g_string_append(text, literal);
    return false;
}

char *with_tables_pinned(const design *d, const char *text)
{
    g_autoptr(GRegex) literal = g_regex_new("^`line .*$(*SKIP)(*F)|\"([^\"\\n]*)\"",
                                            G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_eval(literal, text, -1, 0, 0, pin_table, (void *)d, NULL);
}

char *preprocess(const design *d, bool for_synthesis)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "verilator", "-E", "-Wno-fatal", "--relative-includes", NULL);
    if (for_synthesis) // comments may switch translation off
        g_strv_builder_add_many(builder, "--pp-comments", "-DSYNTHESIS", "-UVERILATOR", NULL);
    for (unsigned i = 0; i < d->source_arguments->len; i++)
        g_strv_builder_add(builder, d->source_arguments->pdata[i]);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    char *text = tool_run(NULL, (const char *const *)arguments, "Verilator cannot read the design");
    return strstr(text, "$readmem") ? with_tables_pinned(d, text) : text;
}

char *text_without_places(const design *d)
{
    g_autoptr(GRegex) marker = g_regex_new("^`line .*$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(marker, d->text, -1, 0, "", 0, NULL);
}

// The one module that has ports and that no other instantiates.
char *find_top(design *d)
{
    g_autofree char *text = text_without_places(d);
    g_autoptr(GRegex) declaration =
        g_regex_new("\\bmodule\\s+(?:automatic\\s+)?(\\w+)\\b(?!\\s*(?:\\(\\s*\\)\\s*)?;)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(declaration, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *instance = g_strdup_printf("(?:\\bmodule\\s+|:\\s*)\\w+(*SKIP)(*F)|\\b%s(?"
                                                    ":\\s*#|\\s+\\w+\\s*(?:\\[[^]]*\\]\\s*)?\\()",
                                                    name);
        if (!g_regex_match_simple(instance, text, G_REGEX_RAW, 0))
            g_strv_builder_add(builder, name);
    }
    GStrv tops = g_strv_builder_end(builder);
    if (!tops[0])
        fail("the sources hold no module with ports that could be the top; name it with --top");
    if (tops[1])
        fail("the top module could be any of %s; name it with --top", g_strjoinv(", ", tops));
    assume(d, "--top %s", tops[0]);
    return tops[0];
}

void write_for_verilator(const design *d, const char *folder, const char *wrapper)
{
    g_autofree char *text = g_strconcat(d->is_verilog_2005 ? "`begin_keywords \"1364-2005\"\n" : "",
                                        d->text, d->is_verilog_2005 ? "`end_keywords\n" : "", NULL);
    write_in(folder, "design.sv", text);
    write_in(folder, "lane.sv", wrapper);
}

bool run_verilator(const char *folder, const char *const *arguments, char **complaint)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "verilator", "-Wno-fatal", "-Wno-lint", "-Wno-style",
                            "-Wno-BLKANDNBLK", "-Wno-ENUMVALUE", "--no-timing", "--timescale",
                            "1ns/1ps", "-Mdir", ".", "design.sv", "lane.sv", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    tool_result result = tool_try(folder, (const char *const *)command);
    if (!result.ok && !*complaint)
        *complaint = tool_complaint(result);
    return result.ok;
}
