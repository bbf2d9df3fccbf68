// Which vectors the options ask for.
#include "base/config.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "stimulus/source.h"

enum { DEFAULT_RANDOM_COUNT = 100000, MOST_FILES = 500 };

unsigned swept_field_from_options(const op *o)
{
    const setting *s = config.over;
    int f = s ? field_named(o, s->value) : field_with_role(o, ROLE_VALUE);
    if (s && (f < 0 || (unsigned)f >= o->result || o->fields[f].role == ROLE_OP))
        fail("%s: '%s' is not an operand of %s, which has: %s", s->origin, s->value, o->name,
             field_names(o, o->kind == OP_UNIT, o->result));
    return (unsigned)f;
}

char *assumptions_text(const op *o, unsigned set, const char *separator)
{
    GString *text = g_string_new(set ? NULL : "none");
    for (unsigned a = 0; set >> a; a++) {
        if (set >> a & 1)
            g_string_append_printf(text, "%s%s", text->len ? separator : "",
                                   o->rows->assumptions[a].name);
    }
    return g_string_free(text, false);
}

static unsigned parse_assumptions(const op *o, const setting *s)
{
    unsigned count = o->rows ? o->rows->assumption_count : 0, set = 0;
    g_auto(GStrv) names = g_strsplit(s->value, ",", -1);
    for (char **name = names; *name; name++) {
        for (unsigned a = 0; a < count; a++)
            set |= g_ascii_strcasecmp(*name, o->rows->assumptions[a].name) == 0 ? 1U << a : 0;
    }
    g_autofree char *text = assumptions_text(o, set, ",");
    if (g_ascii_strcasecmp(text, s->value) != 0)
        fail("%s: '%s' is neither none nor a rising list of what %s assumes: %s", s->origin,
             s->value, o->name, assumptions_text(o, (unsigned)ones(count), ","));
    return set;
}

batch *rows_resting_on(const op *o, const batch *all, unsigned set)
{
    batch *chosen = batch_new(o, all->count);
    for (size_t row = 0; row < all->count; row++) {
        if (assumptions_of_row(o, all, row) == set)
            copy_row(chosen, chosen->count++, all, row);
    }
    return chosen;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_folder(const op *o, const char *folder, reading kind, GPtrArray *readers)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, &error);
    if (!entries)
        fail("%s", error->message);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries));) {
        if (g_regex_match_simple("^[^.].*\\.(txt|memh|csv|bin)$", name, BYTES_IN_LINES, 0))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    g_ptr_array_sort(paths, by_name);
    unsigned before = readers->len;
    for (unsigned i = 0; i < paths->len && readers->len <= MOST_FILES; i++) {
        if (!is_for_another_op(o, paths->pdata[i]))
            g_ptr_array_add(readers, reader_open(o, paths->pdata[i], kind));
    }
    if (readers->len == before)
        fail("%s holds no vector file for %s", folder, o->name);
}

GPtrArray *stimulus_readers(const op *o, const GPtrArray *settings, reading kind)
{
    GPtrArray *readers = g_ptr_array_new();
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *s = settings->pdata[i];
        if (g_file_test(s->value, G_FILE_TEST_IS_DIR))
            add_folder(o, s->value, kind, readers);
        else
            g_ptr_array_add(readers, reader_open(o, s->value, kind));
        if (readers->len > MOST_FILES)
            fail("there are more than %d vector files", MOST_FILES);
    }
    for (unsigned i = 0; i < readers->len; i++)
        ((reader *)readers->pdata[i])->number = i;
    return readers;
}

source *source_from_options(const domain *d)
{
    const GPtrArray *files = config.vectors;
    const setting *assumes = config.assumes;
    suite kind = config.suite;
    uint64_t count = config.count || !is_endless(kind) ? config.count : DEFAULT_RANDOM_COUNT;
    if (files->len && (config.has_suite || config.count || assumes))
        fail("--vectors takes the place of --suite, --count and --assumes");
    if (assumes && kind != SUITE_CORNER)
        fail("--assumes picks from the corner suite only");
    if (config.over && kind != SUITE_EXHAUSTIVE)
        fail("--over needs --suite exhaustive");

    source *s = files->len
                    ? source_of_readers(d, stimulus_readers(d->op, files, READ_STIMULUS), NULL)
                    : source_of_suite(d, kind, count);
    if (assumes) {
        s->stored->count = s->end;
        s = source_of_batch(d,
                            rows_resting_on(d->op, s->stored, parse_assumptions(d->op, assumes)));
        if (s->end == 0)
            fail("no corner of %s rests on just %s", d->op->name, assumes->value);
    }
    source_take_shard(s, config.shard);
    return s;
}
