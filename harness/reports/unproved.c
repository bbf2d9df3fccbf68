// Why some cases of a check were not proved, and what the weaker method can miss.
#include "reports/summary.h"
#include "reports/text.h"

// Earlier releases kept only the reason for having no netlist.
static const char *reason_of(const verdict *one)
{
    return one->no_proof ? one->no_proof : one->design ? one->design->no_netlist : NULL;
}

static void put_blind_spots(GString *text, const verdict *one)
{
    const op *o = op_named(one->op);
    g_string_append(text, g_strcmp0(one->method, "sweep") == 0
                              ? "A sweep tries each value of one operand, but not each combination."
                              : "Simulation tries only corner vectors and random ones.");
    g_string_append(text, " It can miss a fault that needs:\n  - ");
    g_string_append(text, g_strcmp0(one->method, "sweep") == 0
                              ? "a rare value on another input, such as a seed or a tag"
                              : "one rare value");
    if (o && o->lanes > 1)
        g_string_append(text, "\n  - certain values in two or more elements together");
    if (one->design && g_strcmp0(one->design->timing, "combinational") != 0)
        g_string_append(text, "\n  - a rare order of vectors, stalls and resets");
}

GPtrArray *unproved_cases_of(const matrix *m)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    FOR_EACH(const verdict, one, m->cases) {
        if (!one->method || !reason_of(one))
            continue;
        g_autoptr(GString) text = g_string_new(reason_of(one));
        if (conclusion_of(one) != VERDICT_FAIL)
            put_blind_spots(g_string_append_c(text, '\n'), one);
        add_to_group(groups, text->str, one);
    }
    GPtrArray *paragraphs = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH(const case_group, group, groups) {
        g_autofree char *cases = cases_text(m, group->cases);
        g_ptr_array_add(paragraphs, g_strdup_printf("Not proved: %s.\n%s", cases, group->text));
    }
    return paragraphs;
}
