// The conformance suite: each vendor op's corners, with those that rest on assumptions in files
// of their own, the probes that would settle those, the corners of blocks, and a manifest.
#include "base/cache.h"
#include "base/fail.h"
#include "ops/number.h"
#include "stimulus/export.h"
#include "vectors/writer.h"

#include <errno.h>
#include <jansson.h>

static void list_file(json_t *files, const char *folder, const char *name, json_t *entry)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *hash = hash_of_file(path);
    json_t *whole = json_pack("{s:s}", "file", name);
    json_object_update_new(whole, entry);
    json_object_set_new(whole, "sha256", json_string(hash));
    json_array_append_new(files, whole);
}

static void publish_op(const op *o, const char *folder, json_t *files)
{
    const domain *operands = whole_domain(o);
    g_autoptr(batch) all = corner_suite(operands, config.seed);
    g_autofree unsigned *sets = g_new(unsigned, all->count);
    for (size_t row = 0; row < all->count; row++)
        sets[row] = assumptions_of_row(o, all, row);
    for (unsigned set = 0; set != NO_SET; set = next_set(sets, all->count, set)) {
        g_autoptr(batch) vectors = batch_new(o, 1);
        for (size_t row = 0; row < all->count; row++) {
            if (sets[row] == set)
                copy_row(vectors, batch_append(vectors), all, row);
        }
        if (!vectors->count)
            continue;
        g_autofree char *assumes = assumptions_text(o, set, ","),
                        *ending = assumptions_text(o, set, "-");
        g_autofree char *name =
            g_strconcat(o->name, set ? "." : "", set ? ending : "", ".txt", NULL);
        *strchr(name, '.') = '/';
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *command = g_strdup_printf(
            "cvtsim gen %s --suite corner --assumes %s -o %s", o->name, assumes, name);
        write_vectors(source_of_batch(operands, vectors), path);
        list_file(files, folder, name,
                  json_pack("{s:s, s:s, s:s, s:I, s:s}", "op", o->name, "options", "", "assumes",
                            assumes, "count", (json_int_t)vectors->count, "command", command));
    }
}

static void make_folder(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (g_mkdir_with_parents(path, 0777) != 0)
        fail("cannot create %s: %s", path, g_strerror(errno));
}

static void publish_block_op(const char *from, const char *to, const char *folder, json_t *files)
{
    g_autofree char *op_name = g_strconcat(from, "_to_", to, NULL);
    g_autofree char *name = g_strconcat("blocks/", op_name, ".txt", NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *command = g_strdup_printf("cvtsim gen %s --suite corner -o %s", op_name, name);
    source *corners = source_of_suite(domain_from_options(op_named(op_name)), SUITE_CORNER, 0);
    write_vectors(corners, path);
    list_file(files, folder, name,
              json_pack("{s:s, s:s, s:s, s:I, s:s}", "op", op_name, "options", "", "assumes",
                        "none", "count", (json_int_t)corners->end, "command", command));
}

static void publish_blocks(const char *folder, json_t *files)
{
    static const char *const blocks[] = {"mxe4m3", "mxe5m2", "mxe2m3", "mxe3m2",
                                         "mxe2m1", "mxint8", "nvfp4"};
    make_folder(folder, "blocks");
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        publish_block_op("f32", blocks[i], folder, files);
        publish_block_op("bf16", blocks[i], folder, files);
        publish_block_op(blocks[i], "f32", folder, files);
    }
}

static void add_probe(GString *text, const char *assumed, const char *probe)
{
    g_auto(GStrv) halves = g_strsplit(probe, " # ", 2);
    g_auto(GStrv) words = g_strsplit(halves[0], " ", -1);
    const op *o = op_named(words[0]);
    if (!o || !halves[1])
        fail("a probe of %s is not OP OPERANDS... # MEANING", assumed);
    g_autoptr(batch) b = vector_from_arguments(o, words + 1);
    run_model(o, b);
    g_autofree char *line = vector_text(o, b, 0);
    g_string_append_printf(text, "\n# %s. %s\n%s: %s\n", assumed, halves[1], o->name, line);
}

void publish_suite(const char *folder)
{
    json_t *files = json_array();
    g_autoptr(GString) probes =
        g_string_new("# Run these on a device to settle what the model assumes. Each line ends in "
                     "the model's result.\n"
                     "# `cvtsim ver OP --prefix OP: FILE` checks the lines of one op.\n");
    unsigned probe_count = 0;
    for (const cvt_unit *const *row = cvt_units; *row; row++) {
        make_folder(folder, (*row)->name);
        const op *unit = op_named((*row)->name);
        for (unsigned m = 0; m < unit->member_count; m++)
            publish_op(unit->members[m], folder, files);
        for (unsigned a = 0; a < (*row)->assumption_count; a++) {
            const assumption *each = &(*row)->assumptions[a];
            for (const char *const *probe = each->probes; *probe; probe++, probe_count++)
                add_probe(probes, each->name, *probe);
        }
    }
    publish_blocks(folder, files);
    write_in(folder, "probes.txt", probes->str);
    json_t *manifest = json_pack("{s:i, s:s, s:o, s:[]}", "format", FORMAT_VERSION, "command",
                                 "cvtsim gen --publish .", "files", files, "probes");
    list_file(json_object_get(manifest, "probes"), folder, "probes.txt",
              json_pack("{s:i}", "count", probe_count));
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(2)),
                    *ended = g_strconcat(text, "\n", NULL);
    write_in(folder, "manifest.json", ended);
}
