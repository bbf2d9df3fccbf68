// Where a verdict goes: the terminal, and the files that were asked for.
#include "reports/report.h"

#include "base/fail.h"
#include "base/output.h"
#include "base/supervisor.h"
#include "base/tool.h"

enum { AS_JSON, AS_JUNIT, AS_HTML, REPORT_KINDS };

static char *path_for(unsigned kind)
{
    return kind == AS_JSON ? shared->json : kind == AS_JUNIT ? shared->junit : shared->html;
}

static char *text_for(unsigned kind, const verdict *v)
{
    g_autofree char *body = kind == AS_JSON    ? json_text(v)
                            : kind == AS_JUNIT ? junit_text(v)
                                               : html_text(v);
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

static void write_reports(const verdict *v, sink last)
{
    for (sink to = TO_FILE; to <= last; to++) {
        for (unsigned kind = 0; kind < REPORT_KINDS; kind++) {
            if (*path_for(kind) && sink_of(path_for(kind)) == to) {
                g_autofree char *text = text_for(kind, v);
                write_file(path_for(kind), text);
            }
        }
    }
}

static verdict *error_report(const char *why)
{
    verdict *v = verdict_new(NULL);
    v->error = why;
    if (*shared->shard)
        v->arguments = g_strconcat(shared->arguments, " --shard ", shared->shard, NULL);
    return v;
}

void write_unfinished_reports(void)
{
    write_reports(error_report("the run did not finish"), TO_FILE);
}

void write_error_reports(void)
{
    const verdict *v = error_report(shared->error);
    for (unsigned kind = 0; kind < REPORT_KINDS; kind++) {
        g_autofree char *text = *path_for(kind) ? text_for(kind, v) : NULL;
        if (text && !write_or_remove(path_for(kind), text))
            note("cvtsim: there is no report in %s", path_for(kind));
    }
}

// A check's tools and sources include those that only the process of a case has used.
static void add_what_was_used(verdict *v)
{
    GHashTableIter all;
    void *name, *version;
    for (g_hash_table_iter_init(&all, tool_versions());
         g_hash_table_iter_next(&all, &name, &version);)
        add_tool(v, name, version);
    FOR_EACH(const verdict, each, v->cases)
        add_tools_and_sources(v, each);
}

char *case_json(verdict *v)
{
    coarsen_ranges(v->causes);
    coarsen_ranges(v->nearest ? v->nearest->causes : NULL);
    coarsen_ranges(v->cross_check ? v->cross_check->causes : NULL);
    add_what_was_used(v);
    v->error = conclusion_of(v) == VERDICT_ERROR ? why_no_verdict(v) : what_is_open(v);
    return json_text(v);
}

// A report on standard output has that to itself.
static void print(const char *text)
{
    bool is_taken = false;
    for (unsigned kind = 0; kind < REPORT_KINDS; kind++)
        is_taken |= is_standard_output(path_for(kind));
    fputs(text, is_taken ? stderr : stdout);
    flush_standard_output();
}

static bool has_printed_findings;

void print_findings(const verdict *v)
{
    g_autofree char *text = findings_text(v);
    print(text);
    has_printed_findings = true;
}

int report_finish(verdict *v)
{
    add_what_was_used(v);
    if (!v->cases && conclusion_of(v) == VERDICT_ERROR)
        fail("%s", why_no_verdict(v));
    v->error = v->error ? v->error : what_is_open(v);
    write_reports(v, TO_STANDARD_OUTPUT);
    g_autofree char *text = has_printed_findings ? ending_text(v) : report_text(v);
    print(text);
    if (v->error) {
        for (unsigned kind = 0; kind < REPORT_KINDS; kind++)
            *path_for(kind) = '\0'; // they have the findings, and must keep them
        fail("%s", v->error);
    }
    return conclusion_of(v) == VERDICT_PASS ? EXIT_AGREED : EXIT_MISMATCH;
}
