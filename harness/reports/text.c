// A report for people.
#include "ops/number.h"
#include "reports/verdict.h"

#include <string.h>

enum { MOST_RANGES = 6, MOST_SURVIVORS = 40, LONGEST_VECTOR = 100, LINE_WIDTH = 100 };

static const char *counted(uint64_t count)
{
    g_autofree char *text = count_text(count);
    return g_intern_string(text);
}

static const char *mismatches(uint64_t count)
{
    g_autofree char *text =
        g_strdup_printf("%s mismatch%s", counted(count), count == 1 ? "" : "es");
    return g_intern_string(text);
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

static void put_subject(GString *text, const verdict *v)
{
    const design_checked *d = v->design;
    if (d) {
        g_string_append_printf(text, "design     %s%s", d->name,
                               d->is_built_in ? " (built in)" : "");
        if (d->latency && d->latency != NONE)
            g_string_append_printf(text, ", latency %s", counted(d->latency));
        g_string_append_printf(text, "%s%s; engine: %s\n", d->timing ? ", " : "",
                               d->timing ? d->timing : "", d->engine);
        put_assumed(text, d->assumed);
    }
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
    bool is_proof = g_str_equal(v->command, "prove");
    g_string_append(text, text->len ? "\n" : "");
    if (!is_proof)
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
    if (v->cross_check)
        g_string_append_printf(text, "\nVerilator ran the corner suite too%s: %s vectors, %s.\n",
                               v->design && g_strcmp0(v->design->timing, "combinational") != 0
                                   ? ", with stalls and resets"
                                   : "",
                               counted(v->cross_check->checked),
                               mismatches(v->cross_check->mismatches));
    if (v->close_pairs)
        g_string_append_printf(text, "Verilator ran %s pairs of vectors that differ in one bit.\n",
                               counted(v->close_pairs));
    if (v->handshake)
        g_string_append_printf(text, "%-26s %s\n", "order and handshake", v->handshake);
    if (v->assertions)
        g_string_append_printf(text, "%-26s %s\n", "its own assertions", v->assertions);
    put_list(text, "covers reached             ", v->covers);
}

static void put_example(GString *text, const shown_example *e)
{
    g_string_append_printf(text, "    operands  %s\n    expected  %s\n", e->operands, e->expected);
    if (e->seen)
        g_string_append_printf(text, "    seen      %s\n", e->seen);
    if (strlen(e->vector) <= LONGEST_VECTOR)
        g_string_append_printf(text, "    vector    %s\n", e->vector);
    const char *separator = "    at        ";
    const struct {
        const char *name;
        uint64_t number;
    } places[] = {{"cycle", e->cycle}, {"lane", e->lane}, {"copy", e->copy}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (places[i].number != NONE) {
            g_string_append_printf(text, "%s%s %" G_GUINT64_FORMAT, separator, places[i].name,
                                   places[i].number);
            separator = ", ";
        }
    }
    if (e->line)
        g_string_append_printf(text, "%s%s", separator, e->line);
    g_string_append_printf(text, "%s    replay    %s\n", *separator == ',' || e->line ? "\n" : "",
                           e->replay);
}

static void put_cause(GString *text, const verdict *v, const cause_found *c)
{
    bool names_op = length_of(v->ops) > 1;
    g_string_append_printf(text, "\n%s%s%s: ", names_op ? c->op : "", names_op ? ", " : "",
                           c->cause);
    if (!is_lone_fault(c))
        g_string_append_printf(text, "%s %s", counted(c->count), c->count == 1 ? "of the " : "");
    g_string_append_printf(text, "%s%s\n", c->text, c->is_waived ? " (waived)" : "");
    for (unsigned i = 0; i < MIN(c->ranges->len, MOST_RANGES); i++) {
        interval range = g_array_index(c->ranges, interval, i);
        g_string_append_printf(text, "%s%0*" G_GINT64_MODIFIER "X", i ? " " : "    inputs in ",
                               (int)c->range_digits, range.low);
        if (range.high != range.low)
            g_string_append_printf(text, ":%0*" G_GINT64_MODIFIER "X", (int)c->range_digits,
                                   range.high);
    }
    if (c->ranges->len > MOST_RANGES)
        g_string_append_printf(text, " and %u more ranges", c->ranges->len - MOST_RANGES);
    g_string_append(text, c->ranges->len ? "\n" : "");
    put_example(text, &c->example);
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
            text, "\nThe first vectors fit `%s` best. Run again with that to confirm it.\n",
            options);
    } else if (near) {
        g_string_append_printf(
            text, "\nNo options fit. The nearest are `%s`, which leave %s wrong values:\n", options,
            counted(near->mismatches));
        FOR_EACH(const cause_found, c, near->causes)
            put_cause(text, v, c);
    } else if (v->has_searched) {
        g_string_append(
            text,
            "\nNo other options fit much better, so these are faults and not another rule.\n");
    }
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
    if (v->cases) {
        g_string_append_printf(text, "%u of %u cases pass", count_cases(v, VERDICT_PASS),
                               v->cases->len);
    } else if (fault) {
        g_string_append_printf(text, "%s:%" G_GUINT64_FORMAT ": %s can change a checked output",
                               fault->file, fault->line, fault->text);
    } else if (v->mutation && passed) {
        g_string_append(text, "the vectors catch every fault that can be seen");
    } else if (v->mutation) {
        g_string_append_printf(text, "%u %s", survivors,
                               survivors == 1 ? "mutant survives" : "mutants survive");
    } else if (g_str_equal(v->command, "prove")) {
        g_string_append(text, !passed ? "there is a counterexample"
                              : limits_operands(v)
                                  ? "proved equal to the C model for some operands"
                                  : "proved equal to the C model for all valid operands");
    } else {
        g_string_append_printf(text, "%s vector%s checked, %s", counted(total_checked(v)),
                               total_checked(v) == 1 ? "" : "s",
                               mismatches(total_mismatches(v, NULL)));
        if (total_waived(v))
            g_string_append_printf(text, ", %s of them waived", counted(total_waived(v)));
        g_string_append_printf(text, "%s (%.2f s)",
                               v->from_close_pairs   ? " in the pairs"
                               : v->from_cross_check ? " in Verilator's corner run"
                                                     : "",
                               v->seconds);
    }
}

char *verdict_text(const verdict *v)
{
    GString *text = g_string_new(v->error ? "NO VERDICT" : NULL);
    if (!v->error)
        put_claim(text, v);
    g_autoptr(GPtrArray) limits = limits_of_verdict(v);
    for (unsigned i = 0; i < limits->len; i++)
        g_string_append_printf(text, "%s %s", i ? "" : ", under", (const char *)limits->pdata[i]);
    if (v->assertions && g_str_has_prefix(v->assertions, "simulated"))
        g_string_append(text, "; its own assertions were only simulated");
    return g_string_free(text, false);
}

char *report_text(const verdict *v)
{
    GString *text = g_string_new(NULL);
    put_subject(text, v);
    if (v->cost) {
        put_cost(text, v->cost);
        return g_string_free(text, false);
    }
    FOR_EACH(const verdict, each, v->cases) {
        g_string_append_printf(text, "\n%s %s: %s, by %s\n", each->op, each->options,
                               conclusion_name(conclusion_of(each)),
                               each->method ? each->method : "nothing");
        FOR_EACH(const cause_found, c, each->causes)
            put_cause(text, each, c);
    }
    put_ops(text, v);
    put_backing(text, v);
    FOR_EACH(const cause_found, c, v->causes)
        put_cause(text, v, c);
    FOR_EACH(const cause_found, c,
             v->cross_check && !v->from_cross_check ? v->cross_check->causes : NULL) {
        if (is_lone_fault(c))
            put_cause(text, v, c);
    }
    if (v->undefined_bits)
        g_string_append(text,
                        "\nSome results change with bits that the design leaves undefined: an "
                        "undriven net, an x, or a\nflip-flop that no reset reaches.\n");
    put_nearest(text, v);
    if (v->mutation)
        put_mutants(text, v);
    g_autofree char *last_line = verdict_text(v);
    g_string_append_printf(text, "\n%s\n", last_line);
    return g_string_free(text, false);
}
