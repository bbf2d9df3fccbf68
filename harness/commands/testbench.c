// Writes a self-checking bench and its vectors into a folder.
#include "base/fail.h"
#include "base/output.h"
#include "base/patterns.h"
#include "commands/commands.h"
#include "ops/number.h"
#include "testbench/bench.h"

#include <errno.h>

static GPtrArray *streams_of(const GPtrArray *cases)
{
    GPtrArray *streams = g_ptr_array_new();
    g_autoptr(GHashTable) stream_of = g_hash_table_new(NULL, NULL);
    FOR_EACH(test_case, c, cases) {
        stream *s = g_hash_table_lookup(stream_of, c->design->bare);
        if (!s) {
            char *file = streams->len ? g_strdup_printf("vectors_%u.memh", streams->len)
                                      : g_strdup("vectors.memh");
            s = NEW(stream, c->design->bare, g_ptr_array_new(), .file = file);
            g_ptr_array_add(streams, s);
            g_hash_table_insert(stream_of, c->design->bare, s);
        }
        g_ptr_array_add(s->cases, c);
    }
    return streams;
}

static char *words_of(const GPtrArray *words, const char *before_each)
{
    GString *text = g_string_new(NULL);
    FOR_EACH(const char, word, words) {
        g_string_append(text, before_each);
        append_word(text, word);
    }
    return g_string_free(text, false);
}

// Refuses a design that a bench would pass without checking it whole, or could not run.
static void check_design(const design *d, const design *first)
{
    if (d->open_outputs->len)
        fail("a bench would leave outputs of %s unchecked; map them with --port or --expect, or "
             "add%s",
             d->top, words_of(d->open_outputs, " --ignore"));
    g_autofree char *macros = words_of(d->definitions, "");
    g_autofree char *first_macros = words_of(first->definitions, "");
    if (!g_str_equal(macros, first_macros))
        fail("one bench is compiled under one set of macros, and the cases need both%s and%s; "
             "write a bench for each",
             *first_macros ? first_macros : " none", *macros ? macros : " none");
    if (!d->has[OUT_VALID] && d->bare->latency_varies)
        fail("the cases differ in latency, and %s has no out_valid to tell their results apart; "
             "write a bench for each latency",
             d->top);
    if (g_regex_match_simple(NOT_IN_TEXT "\\bmodule\\s+tb\\b", d->simulated->text, BYTES_IN_LINES,
                             0))
        fail("the sources have a module tb, as the bench has; leave that source out");
}

static char *path_in(const char *folder, const char *name, const GPtrArray *sources)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *target = realpath(path, NULL);
    FOR_EACH(const char, file, sources) {
        g_autofree char *original = realpath(file, NULL);
        if (target && g_strcmp0(target, original) == 0)
            fail("the bench would overwrite %s, which the design reads", file);
    }
    return path;
}

static void make_folder(const char *path)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        fail("cannot make the folder %s: %s", path, g_strerror(errno));
}

// A simulator looks for a table from where it runs.
static void copy_tables(const design *d, const char *folder)
{
    GHashTableIter tables;
    g_hash_table_iter_init(&tables, d->tables);
    for (void *name, *original; g_hash_table_iter_next(&tables, &name, &original);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *parent = g_path_get_dirname(path), *there = realpath(path, NULL);
        if (g_path_is_absolute(name) || g_strcmp0(there, original) == 0)
            continue;
        if (strstr(name, "..")) {
            note("The design reads %s, outside the bench's folder: put %s there.", path,
                 (char *)original);
            continue;
        }
        g_autofree char *text = read_text(original);
        make_folder(parent);
        write_file(path, text);
    }
}

static void write_bench(const GPtrArray *streams, const char *folder)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    FOR_EACH(const stream, s, streams)
        g_ptr_array_extend_and_steal(sources, files_read(s->bare));
    g_autofree char *bench = path_in(folder, "tb.sv", sources);
    g_autofree char *keywords = path_in(folder, OLD_KEYWORDS_FILE, sources);
    FOR_EACH(const stream, s, streams)
        g_free(path_in(folder, s->file, sources));
    make_folder(folder);
    FOR_EACH(const stream, s, streams) {
        copy_tables(s->bare, folder);
        write_stream(s, folder);
        if (s->bare->is_verilog_2005)
            write_file(keywords, "`begin_keywords \"1364-2005\"\n");
    }
    g_autofree char *text = bench_source(streams);
    write_file(bench, text);
}

static void print_summary(const GPtrArray *cases, const GPtrArray *streams, const char *folder)
{
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned vectors = 0, unchecked_flags = 0;
    FOR_EACH(const test_case, c, cases) {
        FOR_EACH(char, guess, c->design->assumed) {
            if (g_hash_table_add(said, guess))
                printf("%s %s", g_hash_table_size(said) == 1 ? "assumed   " : "", guess);
        }
        if (field_with_role(c->op, ROLE_FLAGS) >= 0)
            unchecked_flags |= ALL_FLAGS & ~c->design->checked_flags;
    }
    printf("%s", g_hash_table_size(said) ? "\n" : "");
    if (!g_str_equal(flags_text(unchecked_flags), flags_text(0)))
        printf("unchecked  the flags %s\n", flags_text(unchecked_flags));
    FOR_EACH(const stream, s, streams)
        vectors += s->texts->len;
    printf("Wrote a bench with %s vector%s of %u case%s. Run it from %s, in either simulator:\n%s",
           count_text(vectors), vectors == 1 ? "" : "s", cases->len, cases->len == 1 ? "" : "s",
           folder, simulator_commands(streams));
}

int command_testbench(char **arguments)
{
    if (arguments[0] && arguments[1])
        fail("unexpected argument '%s'; see `cvtsim testbench --help`", arguments[1]);
    const char *folder = config.output;
    if (!folder || is_standard_output(folder))
        fail("testbench needs a folder to write into: -o DIR");
    if (config.waivers->len)
        note("A bench waives nothing: it fails on any mismatch, and on any x.");
    GPtrArray *cases = cases_from_options(arguments[0]);
    load_designs(cases, true);
    FOR_EACH(const test_case, c, cases)
        check_design(c->design, ((const test_case *)cases->pdata[0])->design);
    GPtrArray *streams = streams_of(cases);
    FOR_EACH(stream, s, streams)
        draw_vectors(s);
    write_bench(streams, folder);
    print_summary(cases, streams, folder);
    return EXIT_AGREED;
}
