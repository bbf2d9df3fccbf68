#include "base/fail.h"
#include "base/output.h"
#include "commands/commands.h"

int command_merge(char **arguments)
{
    if (!arguments[0])
        fail("merge needs the JSON reports of all the shards of a run");
    merger m = {0};
    for (char **path = arguments; *path; path++) {
        g_autofree char *text = read_text(*path);
        merge_shard(&m, text, *path);
    }
    return report_finish(merged_verdict(&m));
}
