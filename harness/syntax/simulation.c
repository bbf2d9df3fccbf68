// What a simulator does and no gate can. Yosys puts a constant in its place without a word.
#include "base/patterns.h"
#include "syntax/survey.h"

#include <string.h>

bool is_random_start(const flow *f, const statement *each)
{
    if (each->process->kind != INITIAL || !each->targets->len)
        return false;
    g_autoptr(GPtrArray) draws = g_ptr_array_new();
    collect(each->node, "RAND", draws);
    return draws->len && ever_changes(f, each->targets->pdata[0]);
}

static bool tests_for_x(const node *n)
{
    for (unsigned i = 0; is(n, "EQCASE NEQCASE") && child(n, i); i++) {
        g_autofree char *digits = digits_of(child(n, i));
        if (strpbrk(digits, "xz"))
            return true;
    }
    return is(n, "ISUNKNOWN");
}

static void survey_expression(const survey *s, const node *n, bool has_undefined_values)
{
    if (is(n, "RAND URANDOMRANGE TIME TIMED TESTPLUSARGS VALUEPLUSARGS FSCANF FGETC FREAD"))
        report_hazard(s, HAZARD_SIMULATION, n, "a value that only a simulator has");
    if (has_undefined_values && tests_for_x(n))
        report_hazard(s, HAZARD_SIMULATION, n, "a test for x or z");
    for (unsigned i = 0; !is(n, "VAR") && child(n, i); i++)
        survey_expression(s, child(n, i), has_undefined_values);
}

static bool line_has(const node *n, const char *pattern)
{
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(n->file, &text, NULL, NULL) ? text : "", "\n", -1);
    return n->line - 1 < g_strv_length(lines) &&
           g_regex_match_simple(pattern, lines[n->line - 1], BYTES_IN_LINES, 0);
}

// Whether an assignment is the declared value of a static variable in a block or a function. In
// XML it shows only by standing where its value does, and the lifetime only in the source.
static bool is_static_start(const node *n, const char *warnings)
{
    const node *routine = enclosing(n, "FUNC TASK"), *target = child(n, 1);
    if (!is(n, "ASSIGN") || !target->target || !enclosing(n, "ALWAYS FUNC TASK"))
        return false;
    if (*attribute(target->target, "lifetime"))
        return enclosing(n, "INITIALSTATIC INITIALSTATICSTMT");
    if (!g_str_equal(attribute(n, "loc"), attribute(child(n, 0), "loc")) ||
        !g_str_equal(attribute(n, "loc"), attribute(target, "loc")) || is_output(target->target))
        return false;
    if (!routine)
        return !line_has(target->target, "\\b(automatic|for|foreach)\\b");
    g_autofree char *warning =
        g_strdup_printf("IMPLICITSTATIC: %s:%u:", routine->file, routine->line);
    return strstr(warnings, warning) || line_has(target->target, "\\bstatic\\b");
}

// Synthesis sets it on every run. That comes to the same only for a constant that stays.
static void survey_static_start(const survey *s, const statement *each)
{
    const node *variable = each->targets->pdata[0];
    const GPtrArray *writers = g_hash_table_lookup(s->flow->writers, variable);
    if (writers->len > 1 || !is(child(each->node, 0), "CONST"))
        report_hazard(s, HAZARD_SIMULATION, each->node,
                      "the declared value of %s, which is static and so gets it only once",
                      variable->name);
}

// A current Verilator drops such a block, and leaves its variables undriven.
static void survey_idle_blocks(const survey *s, const char *warnings)
{
    g_auto(GStrv) parts = g_regex_split_simple("^%Warning-ALWNEVER: (.*?):(\\d+):", warnings,
                                               BYTES_IN_LINES | G_REGEX_MULTILINE, 0);
    for (char **at = parts; at[0] && at[1]; at += 3)
        report_hazard(
            s, HAZARD_SENSITIVITY,
            &(node){.file = g_intern_string(at[1]), .line = (unsigned)strtoul(at[2], NULL, 10)},
            NEVER_RUNS);
}

void survey_simulation(const survey *s, const char *warnings)
{
    bool has_undefined_values = false;
    for (unsigned i = 0; i < s->hazards->len; i++)
        has_undefined_values |= g_array_index(s->hazards, hazard, i).kind <= HAZARD_LATCH;
    if (has_undefined_values)
        survey_idle_blocks(s, warnings);
    FOR_EACH(const statement, each, s->flow->statements) {
        if (!g_hash_table_contains(s->live, each) || is_random_start(s->flow, each))
            continue;
        FOR_EACH(const node, input, each->inputs)
            survey_expression(s, input, has_undefined_values);
        if (is_static_start(each->node, warnings))
            survey_static_start(s, each);
    }
}
