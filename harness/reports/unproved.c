// Why some cases of a check were not proved, and what the weaker method can miss.
#include "reports/summary.h"
#include "reports/text.h"

// Earlier releases kept only the reason for having no netlist.
static const char *reason_of(const verdict *one)
{
    return one->no_proof ? one->no_proof : one->design ? one->design->no_netlist : NULL;
}

// Only a case that did not fail may hide a fault that nobody will look for.
static void put_blind_spots(GString *text, const GPtrArray *cases)
{
    bool is_swept = false, is_simulated = false, has_lanes = false, has_clock = false;
    FOR_EACH(const verdict, one, cases) {
        if (conclusion_of(one) == VERDICT_FAIL)
            continue;
        const op *o = op_named(one->op);
        *(g_str_equal(one->method, "sweep") ? &is_swept : &is_simulated) = true;
        has_lanes |= o && o->lanes > 1;
        has_clock |= one->design && g_strcmp0(one->design->timing, "combinational") != 0;
    }
    const struct {
        bool applies;
        const char *line;
    } lines[] = {
        {is_swept, "A sweep tries each value of one operand, but few combinations."},
        {is_simulated, "Simulation tries only corner vectors and random ones."},
        {is_swept || is_simulated, "So this run can miss a fault that needs:"},
        {is_simulated, "  - one rare value"},
        {has_lanes, "  - certain values in two or more elements together"},
        {is_swept || is_simulated, "  - a rare value on another input, such as a seed or a tag"},
        {has_clock, "  - a rare order of vectors, stalls and resets"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        if (lines[i].applies)
            g_string_append_printf(text, "\n%s", lines[i].line);
    }
}

GPtrArray *unproved_cases_of(const matrix *m)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    FOR_EACH(const verdict, one, m->cases) {
        if (one->method && reason_of(one))
            add_to_group(groups, reason_of(one), one);
    }
    GPtrArray *paragraphs = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH(const case_group, group, groups) {
        g_autofree char *cases = cases_text(m, group->cases);
        GString *text = g_string_new(NULL);
        g_string_printf(text, "Not proved: %s.\n%s", cases, group->text);
        put_blind_spots(text, group->cases);
        g_ptr_array_add(paragraphs, g_string_free(text, false));
    }
    return paragraphs;
}
