#include "base/cache.h"

#include "base/config.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/supervisor.h"
#include "cvt.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

char *hash_of(const char *const *texts)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (; *texts; texts++)
        g_checksum_update(sum, (const guchar *)*texts, (gssize)strlen(*texts) + 1);
    return g_strdup(g_checksum_get_string(sum));
}

char *hash_of_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, &error);
    if (!file)
        fail("%s", error->message);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
}

void write_in(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    write_file(path, text);
}

char *read_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return read_text(path);
}

static char *cache_root(void)
{
    return config.cache ? g_canonicalize_filename(config.cache, NULL)
                        : g_build_filename(g_get_user_cache_dir(), "cvtsim", NULL);
}

static const char *outer_scratch;

void keep_scratch_in(const char *folder)
{
    outer_scratch = folder;
}

char *scratch_folder(void)
{
    g_autofree char *root = outer_scratch ? g_strdup(outer_scratch) : cache_root();
    char *folder = g_build_filename(root, "unfinished-XXXXXX", NULL);
    if (g_mkdir_with_parents(root, 0777) != 0 || !g_mkdtemp_full(folder, 0777))
        fail("cannot build in %s: %s; name another folder with --cache", root, g_strerror(errno));
    remove_at_exit(folder);
    return folder;
}

// A line for each product: a large one's size, and a small one's hash too.
static char *seal_of(const char *folder, const char *const *products)
{
    enum { QUICK_TO_HASH = 4 << 20 };
    GString *seal = g_string_new(NULL);
    for (; *products; products++) {
        g_autofree char *path = g_build_filename(folder, *products, NULL);
        struct stat file = {.st_size = -1};
        bool small = stat(path, &file) == 0 && file.st_size < QUICK_TO_HASH;
        g_autofree char *hash = small ? hash_of_file(path) : NULL;
        g_string_append_printf(seal, "%s %jd %s\n", *products, (intmax_t)file.st_size,
                               hash ? hash : "");
    }
    return g_string_free(seal, false);
}

static bool is_intact(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "seal", NULL), *recorded = NULL;
    if (!g_file_get_contents(path, &recorded, NULL, NULL) || !*recorded)
        return false;
    g_autofree char *copy = g_strchomp(g_strdup(recorded));
    g_auto(GStrv) products = g_strsplit(copy, "\n", -1);
    for (char **line = products; *line; line++)
        g_strdelimit(*line, " ", '\0');
    g_autofree char *seal = seal_of(folder, (const char *const *)products);
    return g_str_equal(seal, recorded);
}

cache_entry cache_find(const char *kind, const char *const *inputs)
{
    g_autofree char *root = cache_root(), *hash = hash_of(inputs);
    cache_entry entry = {.published =
                             g_strdup_printf("%s/%s-%s-%.32s", root, kind, CVT_VERSION, hash)};
    bool exists = g_file_test(entry.published, G_FILE_TEST_EXISTS);
    entry.missing = !exists || !is_intact(entry.published);
    if (exists && entry.missing)
        remove_tree(entry.published);
    entry.folder = entry.missing ? scratch_folder() : entry.published;
    return entry;
}

void cache_abandon(cache_entry *entry)
{
    remove_tree(entry->folder);
    forget_scratch(entry->folder);
}

void cache_publish(cache_entry *entry, const char *const *products)
{
    // Yosys does not notice a full disk. Writing the seal before any space is freed does.
    g_autofree char *seal = seal_of(entry->folder, products);
    write_in(entry->folder, "seal", seal);
    g_autoptr(GDir) files = g_dir_open(entry->folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(entry->folder, name, NULL);
        if (!g_strv_contains(products, name) && !g_str_equal(name, "seal"))
            remove_tree(path);
    }
    // If another run got there first, its build is as good as ours.
    if (rename(entry->folder, entry->published) != 0 && errno != ENOTEMPTY && errno != EEXIST)
        fail("cannot write %s: %s", entry->published, g_strerror(errno));
    cache_abandon(entry);
    entry->folder = entry->published;
}
