// The files that a design reads while it runs, such as the tables of $readmemh. Their names stay
// as the design builds them, and each tool is led to the same file.
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/patterns.h"
#include "design/sources.h"

#include <string.h>

static char *search(const design *d, const char *name)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_get_current_dir());
    FOR_EACH(const char, source, d->files)
        g_ptr_array_add(folders, g_path_get_dirname(source));
    FOR_EACH(const char, folder, d->folders)
        g_ptr_array_add(folders, g_strdup(folder));
    FOR_EACH(const char, folder, folders) {
        g_autofree char *path =
            g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return realpath(path, NULL);
    }
    return NULL;
}

static const char *find_table(const design *d, const char *name)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    char *path = g_hash_table_lookup(d->tables, name);
    if (!path && (path = search(d, name)))
        g_hash_table_insert(d->tables, g_strdup(name), path);
    return path;
}

// What a design reads with $fopen may be no text, and must stay as it is.
static bool opens_files(const design *d)
{
    g_autoptr(GPtrArray) calls = g_ptr_array_new();
    collect(flow_of_view(d, d->simulated, NULL)->root, "FOPEN FOPENMCD", calls);
    return calls->len;
}

// Verilator drops a last word that no line feed follows, so it gets a copy that has one.
const char *table_path(const design *d, const char *name)
{
    const char *path = find_table(d, name);
    g_autofree char *saved = NULL;
    if (!path || !g_file_get_contents(path, &saved, NULL, NULL) || g_str_has_suffix(saved, "\n") ||
        opens_files(d))
        return path;
    g_autofree char *text = read_text(path), *ended = g_strconcat(text, "\n", NULL);
    cache_entry copy = cache_find("table", ARGUMENTS(ended));
    if (copy.missing) {
        write_in(copy.folder, "table", ended);
        cache_publish(&copy, ARGUMENTS("table"));
    }
    return g_build_filename(copy.folder, "table", NULL);
}

bool note_tables(const design *d, const flow *f)
{
    g_autoptr(GPtrArray) readers = g_ptr_array_new();
    collect(f->root, "READMEM FOPEN FOPENMCD", readers);
    bool knows_all = true;
    FOR_EACH(const node, reader, readers) {
        g_autofree char *name = is(reader, "READMEM") ? string_of(child(reader, 0)) : NULL;
        knows_all &= name != NULL;
        if (name)
            find_table(d, name); // one that is missing may never be read
    }
    return knows_all;
}

static bool is_whole(const char *path, uint64_t words)
{
    g_autofree char *text = path ? read_text(path) : g_strdup("");
    g_autoptr(GRegex) word =
        g_regex_new("(?://.*|/\\*(?s:.*?)\\*/)(*SKIP)(*F)|[^\\s/]+", BYTES_IN_LINES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    uint64_t count = 0;
    for (g_regex_match(word, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        if (*found == '@' ? g_ascii_strtoull(found + 1, NULL, 16) != count
                          : !!strpbrk(found, "xXzZ?"))
            return false;
        count += *found != '@';
    }
    return count >= words;
}

bool is_whole_table(const char *name, uint64_t words, const void *data)
{
    const design *d = data;
    if (name)
        return is_whole(find_table(d, name), words);
    g_autoptr(GList) opened = g_hash_table_get_values(d->tables);
    bool all_are = opened != NULL;
    for (const GList *path = opened; path; path = path->next)
        all_are &= is_whole(path->data, words);
    return all_are;
}

char *tables_text(const design *d)
{
    GString *text = g_string_new(NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(d->tables), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *hash = hash_of_file(g_hash_table_lookup(d->tables, name->data));
        g_string_append_printf(text, "%s %s\n", hash, (const char *)name->data);
    }
    return g_string_free(text, false);
}
