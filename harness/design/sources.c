// The files, folders and macros of a design, from the options and from file lists.
#include "design/sources.h"
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/patterns.h"
#include "base/tool.h"

#include <string.h>

enum { DEEPEST_LIST = 16 };

char *checked_path(const char *path, GFileTest kind, const char *origin)
{
    // Past a link, .. leads elsewhere than its spelling says.
    char *absolute = strstr(path, "..") ? realpath(path, NULL) : NULL;
    absolute = absolute ? absolute : g_canonicalize_filename(path, NULL);
    if (strpbrk(absolute, "$\"\\\n\r"))
        fail("%s: Verilator cannot take the path %s, as it holds one of $ \" \\ or a line break",
             origin, absolute);
    if (!g_file_test(absolute, kind))
        fail("%s: there is no %s %s", origin, kind == G_FILE_TEST_IS_DIR ? "folder" : "file", path);
    return absolute;
}

static void add_once(GPtrArray *paths, char *path)
{
    if (!g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, path);
}

static void add_source(GPtrArray *files, const char *path, const char *origin)
{
    char *absolute = checked_path(path, G_FILE_TEST_IS_REGULAR, origin);
    if (g_regex_match_simple("\\.(vhdl?|vho)$", path, BYTES_IN_LINES | G_REGEX_CASELESS, 0))
        fail("%s: %s is VHDL, which cvtsim does not read. Translate the design, and give --rtl "
             "design.v:\n  ghdl --synth --std=08 --out=verilog FILE... -e ENTITY >design.v\n"
             "Or run the vectors of `cvtsim gen` in your simulator, and let `cvtsim ver` judge "
             "the results.",
             origin, path);
    if (g_regex_match_simple("\\.(c|cc|cpp|cxx|sp|a|o|so|vlt)$", path, BYTES_IN_LINES, 0))
        fail("%s: %s is not a Verilog or SystemVerilog source", origin, path);
    add_once(files, absolute);
}

// As for Verilator, one list of folders serves for included files and for modules.
static void add_folder(design *d, const char *path, const char *origin)
{
    add_once(d->folders, checked_path(path, G_FILE_TEST_IS_DIR, origin));
}

static void add_define(design *d, const char *text, const char *origin)
{
    if (!g_regex_match_simple("\\A[A-Za-z_]\\w*(=.*)?\\z", text, BYTES_IN_LINES, 0))
        fail("%s: expected NAME or NAME=VALUE, not '%s'", origin, text);
    g_ptr_array_add(d->definitions, g_strconcat("-D", text, NULL));
}

static gboolean put_variable(const GMatchInfo *match, GString *text, void *origin)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    if (!g_getenv(name))
        fail("%s: the environment has no variable %s", (const char *)origin, name);
    g_string_append(text, g_getenv(name));
    return false;
}

// Simulators differ on whether a list's paths start from the list or from here. Failing both,
// Verilator tries the folders.
static char *path_in_list(const design *d, const char *list, const char *word, const char *origin)
{
    g_autoptr(GRegex) variable = g_regex_new("\\$[({]?(\\w+)[)}]?", BYTES_IN_LINES, 0, NULL);
    g_autoptr(GString) bare = g_string_new(word);
    g_string_replace(bare, "\"", "", 0); // as in +incdir+"my folder"
    char *here =
        g_regex_replace_eval(variable, bare->str, -1, 0, 0, put_variable, (void *)origin, NULL);
    if (g_path_is_absolute(here))
        return here;
    g_autofree char *folder = g_path_get_dirname(list);
    char *beside = g_build_filename(folder, here, NULL);
    bool is_beside = g_file_test(beside, G_FILE_TEST_EXISTS);
    bool is_here = g_file_test(here, G_FILE_TEST_EXISTS);
    bool is_file = g_file_test(here, G_FILE_TEST_IS_REGULAR);
    if (is_beside && is_here &&
        !g_str_equal(is_file ? hash_of_file(beside) : realpath(beside, NULL),
                     is_file ? hash_of_file(here) : realpath(here, NULL)))
        fail("%s: %s could be %s or %s", origin, word, g_canonicalize_filename(beside, NULL),
             g_canonicalize_filename(here, NULL));
    for (unsigned i = 0; !is_beside && !is_here && i < d->folders->len; i++) {
        char *within = g_build_filename(d->folders->pdata[i], here, NULL);
        if (g_file_test(within, G_FILE_TEST_IS_REGULAR))
            return within;
    }
    return is_beside ? beside : here;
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
                add_folder(d, path_in_list(d, list, *part, origin), origin);
            else if (**part)
                g_ptr_array_add(d->definitions, g_strconcat("+libext+", *part, NULL));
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
    int letter = *word == '-' ? word[1] : 0;
    if (letter == 'D')
        add_define(d, value, origin);
    else if (letter == 'I' || letter == 'y')
        add_folder(d, path_in_list(d, list, value, origin), origin);
    else if (letter == 'f' || letter == 'F')
        add_list(d, path_in_list(d, list, value, origin), depth + 1);
    else
        add_source(letter ? d->library_files : d->files, path_in_list(d, list, value, origin),
                   origin);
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
    g_autofree char *commented = read_typed_text(list);
    g_autoptr(GRegex) comment = g_regex_new("(?://|#).*(*SKIP)(*F)|(?<![^ \\t\\n])/\\*(?s:.*?)\\*/",
                                            BYTES_IN_LINES, 0, NULL);
    g_autofree char *text =
        g_regex_replace_eval(comment, commented, -1, 0, 0, put_line_breaks, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GRegex) word =
        g_regex_new("(?://|#).*|\\\\[ \\t]*$" // a comment, or a \ that continues the line
                    "|\"([^\"]+)\""           // a word in quotes
                    "|((?:\"[^\"]*\"|(?!//(?:[ \\t]|$))[^ \\t\\f])+)",
                    BYTES_IN_LINES, 0, NULL);
    // An option's value may stand on the next line.
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) origins = g_ptr_array_new_with_free_func(g_free);
    for (unsigned n = 0; lines[n]; n++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(word, lines[n], 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            int group = g_match_info_get_match_count(match) - 1;
            if (group > 0) {
                g_ptr_array_add(words, g_match_info_fetch(match, group));
                g_ptr_array_add(origins, g_strdup_printf("%s:%u", list, n + 1));
            }
        }
    }
    g_ptr_array_add(words, NULL);
    for (unsigned i = 0; i < origins->len;)
        i += add_list_entry(d, list, (char **)words->pdata + i, origins->pdata[i], depth);
}

void gather_sources(design *d)
{
    d->files = g_ptr_array_new();
    d->library_files = g_ptr_array_new();
    d->folders = g_ptr_array_new();
    d->definitions = g_ptr_array_new();
    g_autoptr(GPtrArray) settings = settings_among(d->settings, NULL, d->op->name);
    FOR_EACH(const setting, s, settings) {
        if (g_str_equal(s->row->name, "rtl"))
            add_source(d->files, s->value, s->origin);
        else if (g_str_equal(s->row->name, "file-list"))
            add_list(d, s->value, 0);
        else if (g_str_equal(s->row->name, "include"))
            add_folder(d, s->value, s->origin);
        else if (g_str_equal(s->row->name, "define"))
            add_define(d, expanded(d, s), s->origin);
    }
    FOR_EACH(const char, path, d->files) {
        unsigned i;
        if (g_ptr_array_find_with_equal_func(d->library_files, path, g_str_equal, &i))
            g_ptr_array_remove_index(d->library_files, i);
    }
    if (!d->files->len)
        fail("the file lists name no source");
}
