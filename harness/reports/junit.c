// A report for CI servers: one test case, which holds the text report.
#include "base/cache.h"
#include "reports/report.h"

// XML 1.0 has no way to write most control characters, or these two code points.
static char *printable(const char *text)
{
    g_autoptr(GRegex) banned =
        g_regex_new("[\\x01-\\x08\\x0B\\x0C\\x0E-\\x1F\\x{FFFE}\\x{FFFF}]", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_regex_replace_literal(banned, valid, -1, 0, "?", 0, NULL);
}

// Servers drop a test whose name they have seen. The same words in another folder are another
// design, so the sources' paths count; their contents do not, so that a test keeps its history.
static char *test_name(const json_t *report)
{
    GString *name = g_string_new(text_at(report, "op"));
    g_autoptr(GPtrArray) parts = limits_of_report(report);
    g_ptr_array_insert(parts, 0, (char *)text_at(report, "arguments"));
    g_ptr_array_insert(parts, 0, (char *)text_at(report, "options"));
    FOR_EACH(const char, part, parts) {
        g_autofree char *words = g_strconcat(" ", part, " ", NULL),
                        *so_far = g_strconcat(name->str, " ", NULL);
        if (*part && !strstr(so_far, words))
            g_string_append_printf(name, " %s", part);
    }
    const json_t *d = json_object_get(report, "design"), *each;
    g_autoptr(GString) paths = g_string_new(NULL);
    size_t i;
    json_array_foreach(json_object_get(json_object_get(report, "scope"), "sources"), i, each)
        g_string_append(paths, text_at(each, "path"));
    g_autofree char *hash = hash_of(ARGUMENTS(paths->str));
    if (paths->len && !json_is_true(json_object_get(d, "built_in")))
        g_string_append_printf(name, " (%s %.8s)", text_at(d, "name"), hash);
    return g_string_free(name, false);
}

char *junit_text(const json_t *report)
{
    const char *verdict = text_at(report, "verdict");
    bool is_error = g_str_equal(verdict, "error"), is_failure = g_str_equal(verdict, "fail");
    g_autofree char *raw_name = test_name(report);
    g_autofree char *raw_message =
        is_error ? g_strdup(text_at(report, "error")) : verdict_text(report);
    g_autofree char *findings =
        json_object_get(report, "ops") || !is_error ? report_text(report) : g_strdup("");
    g_autofree char *raw_body = g_strconcat(findings, is_error ? raw_message : "", NULL);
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
