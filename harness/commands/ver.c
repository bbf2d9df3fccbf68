#include "base/fail.h"
#include "base/processes.h"
#include "commands/commands.h"
#include "device/results.h"

static char *verify_case(unsigned number, void *cases)
{
    const results_case *part = ((GPtrArray *)cases)->pdata[number];
    check c = {.source = source_of_readers(whole_domain(part->op), readers_of_case(part), NULL)};
    tally *found = run_check(c);
    verdict *report = verdict_new(part->op);
    report->mode = part->mode;
    report->case_number = number;
    replay how = {c.source, NULL, false};
    report_tally(report, found, how);
    if (rule_failures(found))
        diagnose(report, c, found, found->sample, how);
    return case_json(report);
}

// Each op and set of options that the file's headers name is a case, as in `check`.
static int verify_by_headers(const char *path)
{
    FOR_EACH(const setting, s, all_settings()) {
        if (!(s->row->groups & (FOR_ALL | FOR_REPORT)))
            fail("%s needs an op: cvtsim ver OP FILE", s->origin);
    }
    gint64 start = g_get_monotonic_time();
    GPtrArray *cases = cases_in_file(path);
    const job_result *results = in_processes(cases->len, verify_case, cases);
    verdict *whole = verdict_new(NULL);
    whole->op = "";
    whole->arguments = path;
    whole->scope = empty_scope();
    whole->cases = g_ptr_array_new();
    whole->case_count = cases->len;
    for (unsigned i = 0; i < cases->len; i++) {
        if (!results[i].text)
            fail("%s", results[i].error);
        g_ptr_array_add(whole->cases, parse_report(results[i].text, "a case's report"));
    }
    whole->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return report_finish(whole);
}

static bool names_file(const char *argument)
{
    return g_str_equal(argument, "-") ||
           (!op_named(argument) && g_file_test(argument, G_FILE_TEST_EXISTS));
}

int command_ver(char **arguments)
{
    if (arguments[0] && !arguments[1] && names_file(arguments[0]))
        return verify_by_headers(arguments[0]);
    const op *o = op_argument(arguments, 1);
    const char *path = arguments[1] ? arguments[1] : "-";
    const GPtrArray *stimulus = config.vectors;
    GPtrArray *readers = g_ptr_array_new();
    reader *results = NULL;
    if (stimulus->len > 1)
        fail("ver takes one --vectors file");
    if (stimulus->len) {
        const char *operands = ((const setting *)stimulus->pdata[0])->value;
        if (g_str_equal(path, "-") && g_str_equal(operands, "-"))
            fail("the stimulus and the results cannot both come from standard input");
        g_ptr_array_add(readers, reader_open(o, operands, READ_OPERANDS));
        results = reader_open(o, path, READ_RESULTS);
        match_binary_files(readers->pdata[0], results);
    } else {
        g_ptr_array_add(readers, reader_open(o, path, READ_VECTORS));
    }
    check c = {source_of_readers(domain_from_options(o), readers, results), NULL, NULL, NULL, 0};
    source_take_shard(c.source, config.shard);
    tally *found = run_check(c);

    verdict *report = verdict_new(o);
    replay how = {c.source, NULL, false};
    report_tally(report, found, how);
    if (!results && !((const reader *)readers->pdata[0])->has_header)
        report->unchecked_count = true;
    report_shard(report, c.source, NULL);
    if (rule_failures(found))
        diagnose(report, c, found, found->sample, how);
    return report_finish(report);
}
