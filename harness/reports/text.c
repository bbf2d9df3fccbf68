// A report for people.
#include "reports/text.h"

#include "reports/summary.h"

#include <string.h>

enum { MOST_SURVIVORS = 40, LONGEST_VECTOR = 100 };

static bool is_proof(const verdict *v)
{
    return g_str_equal(method_of(v)->name, "proof");
}

static void put_list(GString *text, const char *label, const GPtrArray *words)
{
    for (unsigned i = 0; i < length_of(words); i++)
        g_string_append_printf(text, "%s%s%s", i ? ", " : label, (const char *)words->pdata[i],
                               i + 1 == words->len ? "\n" : "");
}

// Options fill their lines, and a sentence has one to itself.
static void put_assumed(GString *text, const GPtrArray *assumed)
{
    size_t line_start = text->len;
    bool follows_option = false;
    for (unsigned i = 0; i < length_of(assumed); i++) {
        const char *words = assumed->pdata[i];
        if (!follows_option || *words != '-' ||
            text->len - line_start + strlen(words) >= LINE_WIDTH) {
            line_start = text->len + (i > 0);
            g_string_append(text, i ? "\n          " : "assumed   ");
        }
        g_string_append_printf(text, " %s", words);
        follows_option = *words == '-';
    }
    g_string_append(text, length_of(assumed) ? "\n" : "");
}

void put_design(GString *text, const design_checked *d)
{
    g_autofree char *design = design_text(d);
    g_string_append_printf(text, "design     %s\n", design);
    put_assumed(text, d->assumed);
}

static void put_subject(GString *text, const verdict *v)
{
    const design_checked *d = v->design;
    if (d)
        put_design(text, d);
    if (*v->options)
        g_string_append_printf(text, "options    %s\n", v->options);
    put_list(text, "unchecked  the outputs ", d ? d->open_outputs : NULL);
    put_list(text, "unchecked  the flags ", v->unchecked_flags);
    if (v->unchecked_count)
        g_string_append(
            text, "unchecked  whether vectors are missing: there is no header and no --vectors\n");
    if (v->skipped)
        g_string_append_printf(text, "skipped    %s vectors outside --set and --range\n",
                               counted(v->skipped));
    FOR_EACH(const hazard_found, h, v->hazards)
        g_string_append_printf(text, "%-10s %s:%" G_GUINT64_FORMAT ": %s\n", h->status, h->file,
                               h->line, h->text);
}

static void put_ops(GString *text, const verdict *v)
{
    if (!length_of(v->ops) || first_fault(v) || v->mutation)
        return;
    g_string_append(text, text->len ? "\n" : "");
    if (!is_proof(v))
        g_string_append_printf(text, "%-26s %15s %15s\n", "op", "vectors", "mismatches");
    FOR_EACH(const op_checked, row, v->ops) {
        uint64_t own = total_mismatches(v, row->op);
        if (row->values)
            g_string_append_printf(text, "%-26s %s\n", row->op, row->values);
        else
            g_string_append_printf(text, "%-26s %15s %15s  %s\n", row->op, counted(row->checked),
                                   counted(own),
                                   own            ? "differs"
                                   : row->checked ? "agrees"
                                                  : "not run");
    }
}

static void put_backing(GString *text, const verdict *v)
{
    const char *separator = "\ncoverage   ";
    FOR_EACH(const coverage_group, group, v->coverage) {
        g_string_append_printf(text, "%s%s %s/%s", separator, group->name, counted(group->hit),
                               counted(group->goals));
        separator = ", ";
    }
    g_string_append(text, *separator == ',' ? "\n" : "");
    if (v->swept)
        g_string_append_printf(text, "\n%s\n", v->swept);
    if (v->cross_check)
        g_string_append_printf(text, "\nVerilator ran the corner suite too%s: %s vectors, %s.\n",
                               v->design && g_strcmp0(v->design->timing, "combinational") != 0
                                   ? ", with stalls and resets"
                                   : "",
                               counted(v->cross_check->checked),
                               counted_as(v->cross_check->mismatches, "mismatch"));
    if (v->close_pairs)
        g_string_append_printf(text, "Verilator ran %s pairs of vectors that differ in one bit.\n",
                               counted(v->close_pairs));
    if (v->handshake)
        g_string_append_printf(text, "%-26s %s\n", "order and handshake", v->handshake);
    if (v->bias)
        g_string_append_printf(text, "%-26s %s\n", "bias", v->bias);
    if (v->assertions)
        g_string_append_printf(text, "%-26s %s\n", "its own assertions", v->assertions);
    put_list(text, "covers reached             ", v->covers);
}

static void put_line(GString *text, const char *label, const char *words)
{
    if (words && *words)
        g_string_append_printf(text, "    %-9s %s\n", label, words);
}

void put_evidence(GString *text, const cause_found *c, const char *lanes)
{
    const shown_example *e = &c->example;
    g_autofree char *where = lanes ? lanes_text(lanes) : NULL, *ranges = ranges_text(c),
                    *place = place_text(e);
    put_line(text, "seen in", where);
    put_line(text, "inputs in", ranges);
    put_line(text, "operands", e->operands);
    put_line(text, "expected", e->expected);
    put_line(text, "seen", e->seen);
    put_line(text, "alone", e->alone);
    put_line(text, "stalls", e->stalls);
    put_line(text, "vector", strlen(e->vector) <= LONGEST_VECTOR ? e->vector : NULL);
    put_line(text, "at", place);
    put_line(text, "replay", e->replay);
}

static void put_cause(GString *text, const verdict *v, const cause_found *c)
{
    bool names_op = length_of(v->ops) > 1;
    g_string_append_printf(text, "\n%s%s%s: ", names_op ? c->op : "", names_op ? ", " : "",
                           c->cause);
    if (!is_lone_fault(c))
        g_string_append_printf(text, "%s %s", counted(c->count), c->count == 1 ? "of the " : "");
    g_string_append_printf(text, "%s%s\n", c->text, c->is_waived ? " (waived)" : "");
    if (c->overlap)
        g_string_append_printf(text, "    overlap   %s of them %s under another cause\n",
                               counted(c->overlap), c->overlap == 1 ? "counts" : "count");
    put_evidence(text, c, c->lanes);
}

static void put_nearest(GString *text, const verdict *v)
{
    const other_run *near = v->nearest;
    const char *options = near && *near->options ? near->options : "the default options";
    if (v->likely_mistake) {
        g_string_append_printf(text, "\n%s\n", v->likely_mistake);
    } else if (near && matching_options(v)) {
        const char *quote = *near->options ? "`" : "";
        g_string_append_printf(text, "\nThe design agrees with %s%s%s in a full run%s.\n", quote,
                               options, quote,
                               length_of(near->causes) ? ", flags and waivers aside" : "");
    } else if (near && !near->is_confirmed) {
        g_string_append_printf(
            text, "\nThe %s vectors fit `%s` best. Run again with that to confirm it.\n",
            v->mode ? "corner" : "first", options);
    } else if (near) {
        g_string_append_printf(
            text, "\nNo options fit. The nearest are `%s`, which leave %s wrong values:\n", options,
            counted(near->mismatches));
    } else if (v->has_searched && 2 * total_mismatches(v, NULL) > total_checked(v)) {
        g_string_append(text,
                        "\nNo other options fit much better, but most vectors are wrong. Check "
                        "the op, the wiring and the\norder of the fields before the logic.\n");
    } else if (v->has_searched) {
        g_string_append(
            text,
            "\nNo other options fit much better, so these are faults and not another rule.\n");
    }
    if (near && near->is_confirmed && !matching_options(v)) {
        FOR_EACH(const cause_found, c, near->causes)
            put_cause(text, v, c);
        g_string_append(text, near->departure ? "\nThose options explain the rest. " : "");
    }
    g_autofree char *warning = near ? departure_text(near) : NULL;
    if (warning)
        g_string_append_printf(text, "%s\n", warning);
    if (near && near->profiles && matching_options(v))
        g_string_append_printf(text, "%s\n", near->profiles);
    FOR_EACH(const char, hint, v->hints)
        g_string_append_printf(text, "%s%s\n", hint == v->hints->pdata[0] ? "\n" : "", hint);
}

static void put_mutants(GString *text, const verdict *v)
{
    const mutation_score *score = v->mutation;
    uint64_t real = score->mutants - score->equivalent;
    uint64_t per_mille = score->killed * 1000 / MAX(real, 1); // never rounded up to 100%
    g_string_append_printf(text,
                           "\nvectors    %s\nmutants    %s\nequivalent %s, by proof\nkilled     %s "
                           "of %" G_GUINT64_FORMAT " (%.1f%%)\n",
                           counted(total_checked(v)), counted(score->mutants),
                           counted(score->equivalent), counted(score->killed), real,
                           (double)per_mille / 10);
    for (unsigned i = 0; i < MIN(score->survivors->len, MOST_SURVIVORS); i++) {
        const survivor *s = score->survivors->pdata[i];
        g_string_append_printf(text, "\nsurvivor   %s: %s\n    %s%s\n", s->source, s->change,
                               s->vector ? "caught by " : "", s->vector ? s->vector : s->note);
    }
    if (score->survivors->len > MOST_SURVIVORS)
        g_string_append_printf(text, "\n...and %u more, which --json lists.\n",
                               score->survivors->len - MOST_SURVIVORS);
}

static void put_cost(GString *text, const design_cost *cost)
{
    g_string_append_printf(text, "\ngates      %s\nflip-flops %s\ndepth      %s gates\niCE40      ",
                           counted(cost->gates), counted(cost->flip_flops), counted(cost->depth));
    if (cost->luts != NONE)
        g_string_append_printf(text, "%s LUTs, ", counted(cost->luts));
    if (cost->mhz > 0)
        g_string_append_printf(text, "%.1f MHz on an ", cost->mhz);
    g_string_append_printf(text, "%s\n", cost->ice40);
}

static void put_claim(GString *text, const verdict *v)
{
    bool passed = conclusion_of(v) == VERDICT_PASS;
    const hazard_found *fault = first_fault(v);
    unsigned survivors = v->mutation ? v->mutation->survivors->len : 0;
    g_string_append(text, passed ? "PASS: " : "FAIL: ");
    if (fault) {
        g_string_append_printf(text, "%s:%" G_GUINT64_FORMAT ": %s can change a checked output",
                               fault->file, fault->line, fault->text);
    } else if (v->mutation && passed) {
        g_string_append(text, "the vectors catch every fault that can be seen");
    } else if (v->mutation) {
        g_string_append_printf(text, "%u %s", survivors,
                               survivors == 1 ? "mutant survives" : "mutants survive");
    } else if (is_proof(v)) {
        g_string_append(text, !passed ? "there is a counterexample"
                              : limits_operands(v)
                                  ? "proved equal to the C model for some operands"
                                  : "proved equal to the C model for all valid operands");
    } else {
        g_string_append_printf(text, "%s vector%s checked, %s", counted(total_checked(v)),
                               total_checked(v) == 1 ? "" : "s",
                               counted_as(total_mismatches(v, NULL), "mismatch"));
        if (total_waived(v))
            g_string_append_printf(text, ", %s of them waived", counted(total_waived(v)));
        g_string_append_printf(text, "%s (%.2f s)",
                               v->from_close_pairs               ? " in the pairs"
                               : v->from_cross_check && !v->bias ? " in Verilator's corner run"
                                                                 : "",
                               v->seconds);
    }
}

static void put_claim_of_check(GString *text, const verdict *v)
{
    conclusion c = conclusion_of(v);
    g_autofree char *counts = counts_text(matrix_of(v));
    g_string_append_printf(text, "%s: %s",
                           c == VERDICT_PASS   ? "PASS"
                           : c == VERDICT_FAIL ? "FAIL"
                                               : "NO VERDICT",
                           counts);
    if (total_waived(v))
        g_string_append_printf(text, ", with %s waived", counted_as(total_waived(v), "mismatch"));
    g_string_append_printf(text, " (%.1f s)", v->seconds);
}

static bool says_of_assertions(const verdict *v, const char *words)
{
    bool says = v->assertions && strstr(v->assertions, words);
    FOR_EACH(const verdict, one, v->cases)
        says |= says_of_assertions(one, words);
    return says;
}

char *verdict_text(const verdict *v)
{
    GString *text = g_string_new(NULL);
    if (v->cases)
        put_claim_of_check(text, v);
    else if (v->error)
        g_string_append(text, "NO VERDICT");
    else
        put_claim(text, v);
    g_autoptr(GPtrArray) limits = limits_of_verdict(v);
    for (unsigned i = 0; i < limits->len; i++)
        g_string_append_printf(text, "%s %s", i ? "" : ", under", (const char *)limits->pdata[i]);
    if (v->subset)
        g_string_append_printf(text, "; only part of the option file: %s", v->subset);
    if (says_of_assertions(v, "simulated"))
        g_string_append_printf(text, "; its own assertions were only simulated%s",
                               says_of_assertions(v, CASES_ASSERT) ? CASES_ASSERT : "");
    bool mixing_is_proved = true;
    FOR_EACH(const verdict, each, v->cases)
        mixing_is_proved &= g_strcmp0(each->mixing, "simulated") != 0;
    if (!mixing_is_proved && conclusion_of(v) == VERDICT_PASS)
        g_string_append(text, "; the mixing of its modes was only simulated");
    return g_string_free(text, false);
}

char *findings_text(const verdict *v)
{
    GString *text = g_string_new(NULL);
    if (v->cases) {
        put_cases(text, v);
        return g_string_free(text, false);
    }
    put_subject(text, v);
    if (v->cost) {
        put_cost(text, v->cost);
        return g_string_free(text, false);
    }
    put_ops(text, v);
    put_backing(text, v);
    g_autoptr(GPtrArray) causes = causes_to_show(v);
    FOR_EACH(const cause_found, c, causes)
        put_cause(text, v, c);
    if (v->undefined_bits)
        g_string_append(text, "\n" UNDEFINED_BITS "\n");
    return g_string_free(text, false);
}

char *ending_text(const verdict *v)
{
    GString *text = g_string_new(NULL);
    put_nearest(text, v);
    if (v->mutation)
        put_mutants(text, v);
    g_autofree char *last_line = v->cost ? NULL : verdict_text(v);
    if (last_line)
        g_string_append_printf(text, "\n%s\n", last_line);
    return g_string_free(text, false);
}

char *report_text(const verdict *v)
{
    g_autofree char *findings = findings_text(v), *ending = ending_text(v);
    return g_strconcat(findings, ending, NULL);
}
