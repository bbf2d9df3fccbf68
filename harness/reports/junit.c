// A report for CI servers: a test case for a run, or for each case of a check, with its text
// report.
#include "base/cache.h"
#include "base/tool.h"
#include "reports/text.h"

#include <string.h>

// Servers drop a test whose name they have seen. The same words in another folder are another
// design, so the sources' paths count; their contents do not, so that a test keeps its history.
static char *test_name(const verdict *run, const verdict *test)
{
    GString *name = g_string_new(test->op);
    verdict named = *run;
    named.shard = test == run ? run->shard : NULL; // a case is the same in whichever shard
    g_autoptr(GPtrArray) parts = limits_of_verdict(&named);
    g_ptr_array_insert(parts, 0, (char *)run->arguments);
    g_ptr_array_insert(parts, 0, (char *)test->mode);
    g_ptr_array_insert(parts, 0, (char *)test->options);
    FOR_EACH(const char, part, parts) {
        g_autofree char *words = g_strconcat(" ", part, " ", NULL),
                        *so_far = g_strconcat(name->str, " ", NULL);
        if (part && *part && !strstr(so_far, words))
            g_string_append_printf(name, " %s", part);
    }
    g_autoptr(GString) paths = g_string_new(NULL);
    FOR_EACH(const source_checked, source, run->scope ? run->scope->sources : NULL)
        g_string_append(paths, source->path);
    g_autofree char *hash = hash_of(ARGUMENTS(paths->str));
    if (paths->len && run->design && !run->design->is_built_in)
        g_string_append_printf(name, " (%s %.8s)", run->design->name, hash);
    g_autofree char *raw = g_string_free(name, false);
    return printable(g_strstrip(raw));
}

typedef struct {
    GString *tests;
    GHashTable *names;
    unsigned count[VERDICT_FAIL + 1];
} test_suite;

static void add_test(test_suite *suite, const verdict *run, const verdict *test)
{
    conclusion c = conclusion_of(test);
    suite->count[c]++;
    char *name = test_name(run, test);
    if (g_hash_table_contains(suite->names, name))
        name = g_strdup_printf("%s #%" G_GUINT64_FORMAT, name, test->case_number);
    g_hash_table_add(suite->names, name);
    g_autofree char *raw_message =
        c == VERDICT_ERROR ? g_strdup(why_no_verdict(test)) : verdict_text(test);
    g_autofree char *findings = test->error && !test->ops ? g_strdup("") : report_text(test);
    g_autofree char *raw_body = g_strconcat(findings, test->error, NULL);
    g_autofree char *message = printable(raw_message), *body = printable(raw_body);
    g_autofree char *command = printable(run->command);
    const char *tag = c == VERDICT_ERROR ? "error" : "failure";
    g_autofree char *start =
        g_markup_printf_escaped("<testcase classname=\"cvtsim.%s\" name=\"%s\" time=\"%.3f\">",
                                command, name, test->seconds);
    g_autofree char *outcome =
        c == VERDICT_PASS
            ? g_markup_printf_escaped("<system-out>%s</system-out>", body)
            : g_markup_printf_escaped("<%s message=\"%s\">%s</%s>", tag, message, body, tag);
    g_string_append_printf(suite->tests, "    %s\n      %s\n    </testcase>\n", start, outcome);
}

char *junit_text(const verdict *v)
{
    g_autoptr(GString) tests = g_string_new(NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    test_suite suite = {tests, names, {0}};
    FOR_EACH(const verdict, one, v->cases)
        add_test(&suite, v, one);
    // A check is a test of its own only if no case shows its verdict.
    if (!suite.count[conclusion_of(v)])
        add_test(&suite, v, v);
    return g_strdup_printf(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite name=\"cvtsim\" tests=\"%u\" failures=\"%u\" errors=\"%u\" time=\"%.3f\">\n"
        "%s  </testsuite>\n</testsuites>",
        suite.count[VERDICT_PASS] + suite.count[VERDICT_FAIL] + suite.count[VERDICT_ERROR],
        suite.count[VERDICT_FAIL], suite.count[VERDICT_ERROR], v->seconds, tests->str);
}
