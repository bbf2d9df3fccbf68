// From the user's files to one preprocessed text, for simulation or for synthesis.
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/patterns.h"
#include "design/sources.h"

#include <stdio.h>
#include <string.h>

#define LINE_MARKER "^`line \\d+ \"(.*)\" \\d$"

static GRegex *new_regex(const char *pattern)
{
    return g_regex_new(pattern, BYTES_IN_LINES | G_REGEX_MULTILINE, 0, NULL);
}

static bool holds(GPtrArray *texts, const char *text)
{
    return g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL);
}

GPtrArray *files_of_text(const char *text)
{
    GPtrArray *files = g_ptr_array_new();
    g_autoptr(GRegex) marker = new_regex(LINE_MARKER);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(marker, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        if (!holds(files, path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(files, g_steal_pointer(&path));
    }
    return files;
}

void add_source_options(GStrvBuilder *arguments, const design *d, const view *v, const char *root)
{
    g_strv_builder_add_many(arguments, "--relative-includes", "--assert", NULL);
    if (v->is_for_synthesis)
        g_strv_builder_add_many(arguments, "-DSYNTHESIS", "-UVERILATOR", "-Uverilator",
                                "-Uverilator3", NULL);
    FOR_EACH(const char, definition, d->definitions)
        g_strv_builder_add(arguments, definition);
    FOR_EACH(const char, folder, d->folders) {
        g_autofree char *path = g_strconcat(root, folder, NULL);
        g_strv_builder_add_many(arguments, "-y", path, NULL);
    }
}

// Reads the files under `root`. Comments stay for synthesis, which may obey them.
static char *run_preprocessor(const design *d, const view *v, const char *root)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "verilator", "-E", "-Wno-fatal", NULL);
    add_source_options(builder, d, v, root);
    if (v->is_for_synthesis)
        g_strv_builder_add_many(builder, "--pp-comments", "--no-assert", NULL);
    for (unsigned i = 0; i < d->files->len + v->libraries->len; i++) {
        const char *file =
            i < d->files->len ? d->files->pdata[i] : v->libraries->pdata[i - d->files->len];
        g_autofree char *path = g_strconcat(root, file, NULL);
        g_strv_builder_add(builder, path);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return tool_run(NULL, (const char *const *)arguments, "Verilator cannot read the design");
}

static char *blanked(char *text)
{
    return g_strcanon(text, "\n", ' ');
}

static gboolean blank_region(const GMatchInfo *match, GString *text, void *unused G_GNUC_UNUSED)
{
    g_autofree char *region = g_match_info_fetch(match, 0);
    g_string_append(text, blanked(region));
    return false;
}

// Tools differ in the word before it, such as synopsys or pragma, and in the word itself.
// clang-format off
#define SWITCH(gap, state) \
    "(?:\\w+[" gap "]+){0,2}(?:translate|synthesis|rtl_synthesis)[_" gap "]+" state "\\b"
#define PRAGMA(state) \
    "(?://[/ \\t]*"    SWITCH(" \\t", state) "[^\\n]*"        \
    "|/\\*[*\\s]*"     SWITCH("*\\s", state) "(?s:.*?)\\*/"   \
    "|\\(\\*\\s*"      SWITCH("\\s", state)  "\\s*\\*\\)"     \
    "|`pragma[ \\t]+"  SWITCH(" \\t", state) ")"
// clang-format on

#define UNTRANSLATED PRAGMA("off") "(?s:.*?)(?:" PRAGMA("on") "|\\z)"
// Where it keeps comments, Verilator takes this one into the macro, and it then swallows the rest
// of each line that uses that.
#define AFTER_MACRO                                                                                \
    "`define\\b(?:.*\\\\\\r?\\n)*+(?:[^\\n/\"]|\"(?:[^\"\\\\\\n]|\\\\.)*+\"|/(?!/"                 \
    "))*+\\K(?!" PRAGMA("off") ")//.*"

// A file's text with these parts made blank, or NULL if it has none.
static char *without(const char *parts, const char *path)
{
    g_autofree char *pattern = g_strconcat(parts, "|" NOT_IN_TEXT "(*F)", NULL), *text = NULL;
    g_autoptr(GRegex) part = g_regex_new(pattern, BYTES_IN_LINES | G_REGEX_CASELESS, 0, NULL);
    if (!g_file_get_contents(path, &text, NULL, NULL) || !g_regex_match(part, text, 0, NULL))
        return NULL;
    return g_regex_replace_eval(part, text, -1, 0, 0, blank_region, NULL, NULL);
}

// A region that is switched off may define a macro, so it must go before the preprocessor runs.
// That takes a copy of the sources.
static char *with_translation_obeyed(const design *d, const view *v, char *text)
{
    g_autoptr(GPtrArray) files = files_of_text(text);
    bool has_region = false;
    FOR_EACH(const char, path, files) {
        g_autofree char *rest = has_region ? NULL : without(UNTRANSLATED "|" AFTER_MACRO, path);
        has_region |= rest != NULL;
    }
    if (!has_region)
        return text;
    cache_entry copy = {.folder = scratch_folder()};
    FOR_EACH(const char, path, files) {
        g_autofree char *whole = g_canonicalize_filename(path, NULL);
        g_autofree char *to = g_strconcat(copy.folder, whole, NULL),
                        *folder = g_path_get_dirname(to);
        g_autofree char *rest = without(UNTRANSLATED "|" AFTER_MACRO, path);
        g_mkdir_with_parents(folder, 0777);
        if (!rest)
            g_file_get_contents(path, &rest, NULL, NULL);
        write_file(to, rest ? rest : "");
    }
    // The originals come second, for a file that only the copies include.
    design both = *d;
    both.definitions = g_ptr_array_copy(d->definitions, NULL, NULL);
    both.folders = g_ptr_array_new();
    g_autofree char *here = g_get_current_dir();
    for (unsigned i = 0; i < 2 * (d->folders->len + 1); i++) {
        unsigned k = i % (d->folders->len + 1);
        g_ptr_array_add(both.definitions,
                        g_strconcat("-I", i == k ? copy.folder : "",
                                    k < d->folders->len ? d->folders->pdata[k] : here, NULL));
    }
    GString *again = g_string_new(run_preprocessor(&both, v, copy.folder));
    g_autoptr(GPtrArray) read = files_of_text(again->str);
    FOR_EACH(const char, path, read) {
        if (!g_str_has_prefix(path, copy.folder) && without(UNTRANSLATED, path))
            fail("%s has a translate_off that cvtsim cannot obey; include it by a relative path",
                 path);
    }
    g_string_replace(again, copy.folder, "", 0);
    cache_abandon(&copy);
    return g_string_free(again, false);
}

// A library's module gives way to an earlier one of its name. Between two others, tools choose
// differently.
static void drop_repeated_modules(const view *v)
{
    g_autoptr(GRegex) landmark =
        new_regex(LINE_MARKER "|" NOT_IN_TEXT "\\bmodule\\s+(?:automatic\\s+|static\\s+)?(\\w+)|"
                              "\\bendmodule\\b(?:\\s*:\\s*\\w+)?");
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *file = "";
    int start, end, repeat_start = -1;
    for (g_regex_match(landmark, v->text, 0, &match);
         g_match_info_fetch_pos(match, 0, &start, &end); g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        const char *first_file = parts[1] && parts[2] ? g_hash_table_lookup(files, parts[2]) : NULL;
        if (parts[1] && !parts[2]) {
            file = g_intern_string(parts[1]);
        } else if (parts[1] && !first_file) {
            g_hash_table_insert(files, g_strdup(parts[2]), (char *)file);
        } else if (parts[1]) {
            if (!holds(v->libraries, file) &&
                !g_str_equal(hash_of_file(file), hash_of_file(first_file)))
                fail("the module %s is both in %s and in %s", parts[2], first_file, file);
            repeat_start = start;
        } else if (repeat_start >= 0) {
            for (char *at = v->text + repeat_start; at < v->text + end; at++) {
                at += *at == '`' ? strcspn(at, "\n") : 0;
                *at = *at == '\n' ? '\n' : ' ';
            }
            repeat_start = -1;
        }
    }
}

void preprocess(const design *d, view *v)
{
    v->text = run_preprocessor(d, v, "");
    if (v->is_for_synthesis)
        v->text = with_translation_obeyed(d, v, v->text);
    drop_repeated_modules(v);
    if (d->function_caller)
        v->text = g_strconcat(v->text, d->function_caller, NULL);
}

const char *synthesis_text(const design *d)
{
    if (!d->synthesized->text)
        preprocess(d, d->synthesized);
    return d->synthesized->text;
}

// Without line markers, so that a copy elsewhere is the same design.
static char *without_places(const char *text)
{
    g_autoptr(GRegex) marker = new_regex(LINE_MARKER);
    return g_regex_replace_literal(marker, text, -1, 0, "", 0, NULL);
}

static char *words_of(const char *text)
{
    g_autoptr(GRegex) gap =
        new_regex("(?:\\s|^`line .*|//.*|/\\*(?s:.*?)\\*/)++|" NOT_IN_TEXT "(*F)");
    return g_strstrip(g_regex_replace_literal(gap, text, -1, 0, " ", 0, NULL));
}

bool views_differ(const design *d)
{
    g_autofree char *simulated = words_of(d->simulated->text);
    g_autofree char *synthesized = words_of(synthesis_text(d));
    return !g_str_equal(simulated, synthesized);
}

char *design_fingerprint(const design *d)
{
    g_autofree char *simulated = without_places(d->simulated->text);
    g_autofree char *synthesized = without_places(synthesis_text(d)), *tables = tables_text(d);
    return hash_of(ARGUMENTS(simulated, synthesized, tables, d->wrapper));
}

static int by_path(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *files_read(const design *d)
{
    g_autofree char *both = g_strconcat(d->simulated->text, d->synthesized->text, NULL);
    g_autoptr(GPtrArray) named = files_of_text(both);
    g_autoptr(GList) tables = g_hash_table_get_values(d->tables);
    for (const GList *table = tables; table; table = table->next)
        g_ptr_array_add(named, table->data);
    GPtrArray *files = g_ptr_array_new();
    FOR_EACH(const char, name, named) {
        char *path = g_canonicalize_filename(name, NULL);
        if (!holds(files, path))
            g_ptr_array_add(files, path);
    }
    g_ptr_array_sort(files, by_path);
    return files;
}
