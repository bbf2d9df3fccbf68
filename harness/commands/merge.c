#include "base/fail.h"
#include "base/output.h"
#include "commands/commands.h"

int command_merge(char **arguments)
{
    unsigned count = g_strv_length(arguments);
    if (count == 0)
        fail("merge needs the JSON reports of all the shards of a run");
    g_autofree json_t **shards = g_new(json_t *, count);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *text = read_text(arguments[i]);
        shards[i] = parse_report(text, arguments[i]);
    }
    return report_finish(merge_reports(shards, arguments, count));
}
