// A report for CI servers: one test case, which holds the text report.
#include "base/cache.h"
#include "base/tool.h"
#include "reports/verdict.h"

#include <string.h>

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
static char *test_name(const verdict *v)
{
    GString *name = g_string_new(v->op);
    g_autoptr(GPtrArray) parts = limits_of_verdict(v);
    g_ptr_array_insert(parts, 0, (char *)v->arguments);
    g_ptr_array_insert(parts, 0, (char *)v->options);
    FOR_EACH(const char, part, parts) {
        g_autofree char *words = g_strconcat(" ", part, " ", NULL),
                        *so_far = g_strconcat(name->str, " ", NULL);
        if (part && *part && !strstr(so_far, words))
            g_string_append_printf(name, " %s", part);
    }
    g_autoptr(GString) paths = g_string_new(NULL);
    FOR_EACH(const source_checked, source, v->scope ? v->scope->sources : NULL)
        g_string_append(paths, source->path);
    g_autofree char *hash = hash_of(ARGUMENTS(paths->str));
    if (paths->len && v->design && !v->design->is_built_in)
        g_string_append_printf(name, " (%s %.8s)", v->design->name, hash);
    return g_string_free(name, false);
}

char *junit_text(const verdict *v)
{
    bool is_error = conclusion_of(v) == VERDICT_ERROR,
         is_failure = conclusion_of(v) == VERDICT_FAIL;
    g_autofree char *raw_name = test_name(v);
    g_autofree char *raw_message = v->error ? g_strdup(v->error) : verdict_text(v);
    g_autofree char *findings = v->error && !v->ops ? g_strdup("") : report_text(v);
    g_autofree char *raw_body = g_strconcat(findings, v->error, NULL);
    g_autofree char *name = printable(g_strstrip(raw_name)), *message = printable(raw_message);
    g_autofree char *body = printable(raw_body), *command = printable(v->command);
    const char *tag = is_error ? "error" : "failure";
    g_autofree char *outcome =
        is_error || is_failure
            ? g_markup_printf_escaped("<%s message=\"%s\">%s</%s>", tag, message, body, tag)
            : g_markup_printf_escaped("<system-out>%s</system-out>", body);
    g_autofree char *start = g_markup_printf_escaped(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"cvtsim\" tests=\"1\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n"
        "    <testcase classname=\"cvtsim.%s\" name=\"%s\" time=\"%.3f\">\n      ",
        is_failure, is_error, v->seconds, command, name, v->seconds);
    return g_strconcat(start, outcome, "\n    </testcase>\n  </testsuite>\n</testsuites>", NULL);
}
