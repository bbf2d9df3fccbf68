#include "base/fail.h"
#include "commands/commands.h"

int command_ver(char **arguments)
{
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
