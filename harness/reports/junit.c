// A report for CI servers: one test case, which holds the text report.
#include "reports/report.h"

// XML 1.0 has no way to write most control characters, or these two code points.
static char *printable(const char *text)
{
    g_autoptr(GRegex) banned =
        g_regex_new("[\\x01-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_replace_literal(banned, valid, -1, 0, "?", 0, NULL);
}

char *junit_text(const json_t *report)
{
    const char *verdict = text_at(report, "verdict");
    bool is_error = g_str_equal(verdict, "error"), is_failure = g_str_equal(verdict, "fail");
    g_autofree char *raw_name =
        g_strjoin(" ", text_at(report, "op"), text_at(report, "options"), NULL);
    g_autofree char *raw_message = verdict_text(report);
    g_autofree char *raw_body = is_error ? g_strdup(raw_message) : report_text(report);
    g_autofree char *name = printable(g_strstrip(raw_name)), *message = printable(raw_message);
    g_autofree char *body = printable(raw_body), *command = printable(text_at(report, "command"));
    double seconds = json_number_value(json_object_get(report, "seconds"));
    const char *tag = is_error ? "error" : "failure";
    g_autofree char *outcome =
        is_error || is_failure
            ? g_markup_printf_escaped("<%s message=\"%s\">%s</%s>", tag, message, body, tag)
            : g_markup_printf_escaped("<system-out>%s</system-out>", body);
    g_autofree char *start = g_markup_printf_escaped(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"cvtsim\" tests=\"1\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n"
        "    <testcase classname=\"cvtsim.%s\" name=\"%s\" time=\"%.3f\">\n      ",
        is_failure, is_error, seconds, command, name, seconds);
    return g_strconcat(start, outcome, "\n    </testcase>\n  </testsuite>\n</testsuites>", NULL);
}
