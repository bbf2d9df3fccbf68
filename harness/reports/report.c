#include "reports/report.h"

#include "base/fail.h"
#include "base/output.h"
#include "base/supervisor.h"
#include "base/tool.h"
#include "ops/policy.h"

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

uint64_t count_at(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

void set_text(json_t *object, const char *key, const char *text)
{
    json_object_set_new(object, key, json_text(text));
}

void set_count(json_t *object, const char *key, uint64_t count)
{
    json_object_set_new(object, key, json_integer((json_int_t)count));
}

json_t *report_new(const op *o)
{
    g_autofree char *options = o ? policy_text(o, &o->policy, NULL) : g_strdup("");
    json_t *report =
        json_pack("{s:i, s:o, s:o, s:s, s:s, s:i, s:i, s:f, s:I, s:{s:s}, s:[], s:n}", "format",
                  REPORT_VERSION, "command", json_text(shared->command), "op",
                  json_text(o ? o->name : shared->op), "options", options, "verdict", "error",
                  "checked", 0, "mismatches", 0, "seconds", 0.0, "seed", (json_int_t)shared->seed,
                  "tools", "cvtsim", CVT_VERSION, "examples", "matching_options");
    set_text(report, "arguments", shared->arguments);
    if (o)
        json_object_set_new(report, "scope", scope_of_run(o));
    return report;
}

static json_t *json_texts(const GPtrArray *texts)
{
    json_t *list = json_array();
    for (unsigned i = 0; i < texts->len; i++)
        json_array_append_new(list, json_text(texts->pdata[i]));
    return list;
}

void report_design(json_t *report, const design *d, const char *engine_name)
{
    json_object_set_new(
        report, "design",
        json_pack("{s:o, s:b, s:s, s:o, s:s, s:o, s:o}", "name", json_text(d->top), "built_in",
                  d->is_built_in, "engine", engine_name, "latency",
                  d->latency_varies || d->latency < 0 ? json_null() : json_integer(d->latency),
                  "timing",
                  !d->has[CLOCK]       ? "combinational"
                  : has_cycle_model(d) ? "cycle model"
                                       : "in order",
                  "assumed", json_texts(d->assumed), "open_outputs", json_texts(d->open_outputs)));
    g_autoptr(GPtrArray) files = files_read(d);
    FOR_EACH(const char, path, files)
        add_source_to_scope(report, path);
}

enum { AS_JSON, AS_JUNIT, REPORT_KINDS };

static const char *path_for(unsigned kind)
{
    return kind == AS_JSON ? shared->json : shared->junit;
}

static char *text_for(unsigned kind, const json_t *report)
{
    g_autofree char *body = kind == AS_JSON
                                ? json_dumps(report, JSON_INDENT(2) | JSON_REAL_PRECISION(6))
                                : junit_text(report);
    return g_strconcat(body, "\n", NULL);
}

// In the order of writing: a file can be taken back if a later report fails, and a stream cannot.
typedef enum { TO_FILE, TO_DEVICE, TO_STANDARD_OUTPUT } sink;

static sink sink_of(const char *path)
{
    if (is_standard_output(path))
        return TO_STANDARD_OUTPUT;
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)
               ? TO_DEVICE
               : TO_FILE;
}

static void write_reports(const json_t *report, sink last)
{
    for (sink to = TO_FILE; to <= last; to++) {
        for (unsigned kind = 0; kind < REPORT_KINDS; kind++) {
            if (*path_for(kind) && sink_of(path_for(kind)) == to) {
                g_autofree char *text = text_for(kind, report);
                write_file(path_for(kind), text);
            }
        }
    }
}

static json_t *error_report(const char *why)
{
    json_t *report = report_new(NULL);
    set_text(report, "error", why);
    if (*shared->shard) {
        g_autofree char *arguments =
            g_strconcat(shared->arguments, " --shard ", shared->shard, NULL);
        set_text(report, "arguments", arguments);
    }
    return report;
}

void write_unfinished_reports(void)
{
    write_reports(error_report("the run did not finish"), TO_FILE);
}

void write_error_reports(void)
{
    const json_t *report = error_report(shared->error);
    for (unsigned kind = 0; kind < REPORT_KINDS; kind++) {
        g_autofree char *text = text_for(kind, report);
        if (*path_for(kind) && !write_or_remove(path_for(kind), text))
            note("cvtsim: there is no report in %s", path_for(kind));
    }
}

int report_finish(json_t *report)
{
    GHashTableIter each;
    void *tool, *version;
    for (g_hash_table_iter_init(&each, tool_versions());
         g_hash_table_iter_next(&each, &tool, &version);)
        set_text(json_object_get(report, "tools"), tool, version);
    const char *verdict = text_at(report, "verdict");
    if (g_str_equal(verdict, "error"))
        fail("no vector was checked, and that is never a pass");

    const char *open = what_is_open(report);
    if (open) {
        set_text(report, "verdict", "error");
        set_text(report, "error", open);
    }
    write_reports(report, TO_STANDARD_OUTPUT);

    // A report on standard output has that to itself.
    bool is_taken = is_standard_output(shared->json) || is_standard_output(shared->junit);
    g_autofree char *text = report_text(report);
    fputs(text, is_taken ? stderr : stdout);
    flush_standard_output();
    if (open) {
        *shared->json = *shared->junit = '\0'; // they have the findings, and must keep them
        fail("%s", open);
    }
    return g_str_equal(verdict, "pass") ? EXIT_AGREED : EXIT_MISMATCH;
}
