// The conformance suite: each vendor op's corners, with those that rest on assumptions in files
// of their own, the probes that would settle those, and a manifest.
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
    set_text(whole, "sha256", hash);
    json_array_append_new(files, whole);
}

static void publish_op(const op *o, const char *folder, json_t *files)
{
    const domain *operands = whole_domain(o);
    g_autoptr(batch) all = corner_suite(operands, config.seed);
    bool occurs[1 << ASSUMPTION_COUNT] = {false};
    for (size_t row = 0; row < all->count; row++)
        occurs[assumptions_of_row(o, all, row)] = true;
    for (unsigned set = 0; set < G_N_ELEMENTS(occurs); set++) {
        if (!occurs[set])
            continue;
        g_autofree char *assumes = assumptions_text(set, ","), *ending = assumptions_text(set, "-");
        g_autofree char *name =
            g_strconcat(o->name, set ? "." : "", set ? ending : "", ".txt", NULL);
        *strchr(name, '.') = '/';
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *command = g_strdup_printf(
            "cvtsim gen %s --suite corner --assumes %s -o %s", o->name, assumes, name);
        g_autoptr(batch) vectors = rows_resting_on(o, all, set);
        write_vectors(source_of_batch(operands, vectors), path);
        list_file(files, folder, name,
                  json_pack("{s:s, s:s, s:s, s:I, s:s}", "op", o->name, "options", "", "assumes",
                            assumes, "count", (json_int_t)vectors->count, "command", command));
    }
}

static void add_probe(GString *text, const char *probe)
{
    g_auto(GStrv) halves = g_strsplit(probe, " # ", 2);
    g_auto(GStrv) words = g_strsplit(halves[0], " ", -1);
    const op *o = op_named(words[1]);
    g_autoptr(batch) b = vector_from_arguments(o, words + 2);
    run_model(o, b);
    g_autofree char *line = vector_text(o, b, 0);
    g_string_append_printf(text, "\n# %s. %s\n%s: %s\n", words[0], halves[1], o->name, line);
}

void publish_suite(const char *folder)
{
    json_t *files = json_array();
    g_autoptr(GString) probes =
        g_string_new("# Run these on a device to settle what the model assumes. Each line ends in "
                     "the model's result.\n"
                     "# `cvtsim ver OP --prefix OP: FILE` checks the lines of one op.\n");
    unsigned probe_count = 0;
    for (const unit_row *const *row = unit_rows; *row; row++) {
        g_autofree char *path = g_build_filename(folder, (*row)->name, NULL);
        if (g_mkdir_with_parents(path, 0777) != 0)
            fail("cannot create %s: %s", path, g_strerror(errno));
        const op *unit = op_named((*row)->name);
        for (unsigned m = 0; m < unit->member_count; m++)
            publish_op(unit->members[m], folder, files);
        for (const char *const *probe = (*row)->probes; *probe; probe++, probe_count++)
            add_probe(probes, *probe);
    }
    write_in(folder, "probes.txt", probes->str);
    json_t *manifest = json_pack("{s:i, s:s, s:o, s:[]}", "format", FORMAT_VERSION, "command",
                                 "cvtsim gen --publish .", "files", files, "probes");
    list_file(json_object_get(manifest, "probes"), folder, "probes.txt",
              json_pack("{s:i}", "count", probe_count));
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(2)),
                    *ended = g_strconcat(text, "\n", NULL);
    write_in(folder, "manifest.json", ended);
}
