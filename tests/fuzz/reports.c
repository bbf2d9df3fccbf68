// The report reader, with which `check` also takes back its cases, and all that `merge` then does.
// A form feed separates two shards.
#include "fuzz.h"

#include "base/output.h"
#include "reports/report.h"

void try_input(uint8_t choice G_GNUC_UNUSED, const uint8_t *bytes G_GNUC_UNUSED,
               size_t size G_GNUC_UNUSED, const char *path)
{
    g_autofree char *text = read_text(path);
    g_auto(GStrv) parts = g_strsplit(text, "\f", 2);
    merger m = {0};
    for (char **part = parts; *part; part++)
        merge_shard(&m, *part, path);
    if (!m.whole)
        return;
    const verdict *whole = merged_verdict(&m);
    g_free(report_text(whole));
    g_free(junit_text(whole));
    g_free(html_text(whole));
    g_free(json_text(whole));
}
