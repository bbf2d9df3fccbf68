// Where a design's tree makes an undefined value.
#include "base/patterns.h"
#include "syntax/survey.h"

#include <string.h>

// In a case's label, or to the right of ==?, an x or z is a wildcard.
static void survey_expression(const survey *s, const node *n)
{
    g_autofree char *digits = digits_of(n);
    uint64_t divisor = 0;
    if (strpbrk(digits, "xz") && !is(n->parent, "CASEITEM EQWILD NEQWILD EQCASE NEQCASE"))
        report_hazard(s, HAZARD_X, n, "the %s in a constant", strchr(digits, 'x') ? "x" : "z");
    if (is(n, "BUFIF1"))
        report_hazard(s, HAZARD_X, n, "the z of a tri-state gate");
    if (is(n, "DIV DIVS MODDIV MODDIVS") && !(number_of(child(n, 1), &divisor) && divisor))
        report_hazard(s, HAZARD_DIVISION, n, "%s", hazard_rows[HAZARD_DIVISION].text);
    for (unsigned i = 0; !is(n, "VAR") && child(n, i); i++)
        survey_expression(s, child(n, i));
}

static bool is_live_select(const survey *s, const node *select)
{
    const node *from = select;
    while (child(from, 0))
        from = child(from, 0);
    bool is_written = is_assignment(select->parent) && child(select->parent, 1) == select;
    return is_written ? g_hash_table_contains(s->live, from->target) : lies_in(s->live, select);
}

// Whether a select is from an array or a structure, and not from a vector.
static bool is_compound(const node *select)
{
    const node *from = child(select, 0);
    return is(select, "ARRAYSEL") || !is(plain_type(from->type), "BASICDTYPE");
}

// Whether it takes an element of a one-dimensional array, by an index that needs no cutting down.
static bool is_plain_element(const node *select)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    collect(child(select, 1), "SEL", parts);
    bool is_cut = false;
    FOR_EACH(const node, part, parts)
        is_cut |= is_cut_down(part);
    return is(select, "ARRAYSEL") && is(child(select, 0), "VARREF") && !is_cut &&
           !is(select->parent, "ARRAYSEL");
}

static void add_range_hazard(const survey *s, const char *file, unsigned line, bool needs_slang)
{
    add_hazard(s->hazards, (hazard){HAZARD_RANGE, g_intern_string(file), line,
                                    hazard_rows[HAZARD_RANGE].text, needs_slang});
}

static void check_driven(const survey *s, span bits, bool is_partly_fresh)
{
    const node *variable = bits.variable;
    const GArray *writes = g_hash_table_lookup(s->driven, variable);
    bool is_port_of_top = is_input(variable) && variable->parent == s->flow->top;
    if (!is_port_of_top && width_of(variable) && !(writes && covers(writes, bits)) &&
        !(is_partly_fresh && enclosing(variable, "FUNC TASK")))
        report_hazard(s, HAZARD_UNDRIVEN, variable, "the undriven bits of %s", variable->name);
}

static void survey_footprint(const survey *s, const footprint *p)
{
    FOR_EACH(const node, select, p->out_of_range) {
        if (is_live_select(s, select))
            add_range_hazard(s, select->file, select->line,
                             is_compound(select) && !is_plain_element(select));
    }
    FOR_EACH(const node, call, p->no_result) {
        if (lies_in(s->live, call))
            report_hazard(s, HAZARD_UNDRIVEN, call->target,
                          "the result that %s does not always set", call->name);
    }
    for (unsigned i = 0; i < p->reads->len; i++) {
        if (lies_in(s->live, ACCESS(p->reads, i).at))
            check_driven(s, ACCESS(p->reads, i).bits, ACCESS(p->reads, i).is_partly_fresh);
    }
}

// The set of FILE:LINE for the live nodes of these kinds that pass a test, if there is one.
static GHashTable *live_lines_with(const survey *s, const char *kinds, bool (*test)(const node *))
{
    GHashTable *lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    collect(s->flow->root, kinds, nodes);
    FOR_EACH(const node, n, nodes) {
        if (lies_in(s->live, n) && (!test || test(n)))
            g_hash_table_add(lines, g_strdup_printf("%s:%u", n->file, n->line));
    }
    return lines;
}

// The tree no longer shows that an index was too wide, or a constant one too large.
static void survey_warnings(const survey *s, const char *warnings)
{
    g_autoptr(GRegex) pattern = g_regex_new(
        "^%Warning-(?:SELRANGE: (.*?):(\\d+):|WIDTH\\w*: (.*?):(\\d+):\\d+: Bit extraction of "
        ".* requires (\\d+) bit index, not (\\d+))",
        BYTES_IN_LINES | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) live_lines = live_lines_with(s, "VARREF CONST", NULL);
    g_autoptr(GHashTable) compound_lines = live_lines_with(s, "SEL ARRAYSEL", is_compound);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, warnings, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        char **place = *parts[1] ? parts + 1 : parts + 3;
        g_autofree char *line = g_strconcat(place[0], ":", place[1], NULL);
        bool is_too_wide = *parts[1] || strtoul(parts[6], NULL, 10) > strtoul(parts[5], NULL, 10);
        if (is_too_wide && g_hash_table_contains(live_lines, line))
            add_range_hazard(s, place[0], (unsigned)strtoul(place[1], NULL, 10),
                             g_hash_table_contains(compound_lines, line));
    }
}

// An input that some instance leaves open is undriven there, whatever the others do.
static void survey_open_inputs(const survey *s)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    collect(s->flow->root, "CELL", cells);
    FOR_EACH(const node, cell, cells) {
        for (unsigned i = 0; cell->target != s->flow->top && child(cell->target, i); i++) {
            const node *port = child(cell->target, i);
            bool is_open = is_input(port) && g_hash_table_contains(s->shared, port);
            FOR_CHILDREN(pin, cell)
                is_open &= pin->target != port || !child(pin, 0);
            if (is_open)
                report_hazard(s, HAZARD_UNDRIVEN, cell, "the open input %s of %s", port->name,
                              cell->name);
        }
    }
}

void survey_values(const survey *s, const GPtrArray *outputs, const char *warnings,
                   table_test *is_whole_table, const void *data)
{
    FOR_EACH(const statement, each, s->flow->statements) {
        if (!g_hash_table_contains(s->live, each))
            continue;
        FOR_EACH(const node, input, each->inputs)
            survey_expression(s, input);
        if (is(each->node, "READMEM")) {
            const node *table = child(each->node, 1), *word = plain_type(table->type)->target;
            g_autofree char *name = string_of(child(each->node, 0));
            if (!word || child(each->node, 2) ||
                !is_whole_table(name, width_of(table) / MAX(width_of(word), 1), data))
                report_hazard(s, HAZARD_X, each->node, "the x or the gaps in the table %s",
                              table->name);
        }
    }
    survey_warnings(s, warnings);
    survey_open_inputs(s);
    FOR_EACH(const node, output, outputs)
        check_driven(s, whole(output), false);
    FOR_EACH(const footprint, p, s->footprints)
        survey_footprint(s, p);
}
