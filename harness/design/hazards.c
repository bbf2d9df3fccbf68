// What a design's tree says of its hazards and its assertions.
#include "base/cache.h"
#include "base/patterns.h"
#include "design/sources.h"
#include "syntax/survey.h"

#include <string.h>

static GArray *hazards_in_tree(const design *d)
{
    GArray *hazards = g_array_new(false, false, sizeof(hazard));
    const flow *simulated = flow_of_view(d, d->simulated, NULL);
    g_autoptr(GPtrArray) outputs = port_variables(d, true);
    g_autofree char *warnings = read_in(d->simulated->tree_folder, "warnings");
    find_hazards(simulated, outputs, warnings, is_whole_table, d, hazards);
    if (!views_differ(d))
        return hazards;
    char *complaint = NULL;
    if (flow_of_view(d, d->synthesized, &complaint))
        compare_views(simulated, outputs, d->synthesized->flow, hazards);
    else
        add_hazard(hazards,
                   (hazard){HAZARD_SYNTHESIS, simulated->top->file, simulated->top->line,
                            g_strconcat("the text for synthesis, which Verilator cannot elaborate:",
                                        complaint, NULL),
                            false});
    return hazards;
}

GArray *hazards_of(const design *d)
{
    if (d->bare && !d->bare->hazards)
        d->bare->hazards = hazards_in_tree(d->bare);
    return d->bare ? g_array_ref(d->bare->hazards) : hazards_in_tree(d);
}

// Verilator words its own checks of a case or an if in one of these ways.
static bool is_promise_of_case(const node *stop)
{
    g_autoptr(GPtrArray) messages = g_ptr_array_new();
    collect(stop->parent, "SFORMATF", messages);
    FOR_EACH(const node, message, messages) {
        if (g_regex_match_simple("%m: '?(synthesis|unique|priority)", message->name, BYTES_IN_LINES,
                                 0))
            return true;
    }
    return false;
}

assertions assertions_of(const design *d)
{
    assertions found = {0};
    if (d->is_built_in)
        return found;
    const flow *f = flow_of_view(d, d->simulated, NULL);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    FOR_EACH(const statement, each, f->statements) {
        if (is(each->node, "STOP FINISH") && each->process->kind != INITIAL) {
            found.exist = true;
            found.include_cases |= is_promise_of_case(each->node);
            g_ptr_array_extend(conditions, each->inputs, NULL, NULL);
        }
    }
    g_autoptr(GHashTable) sources = upstream_of(f, conditions, THROUGH_CLOCKS);
    g_autoptr(GPtrArray) operands = port_variables(d, false);
    FOR_EACH(const node, operand, operands)
        found.read_operands |= g_hash_table_contains(sources, operand);
    return found;
}

bool stops_at_start(const design *d, const char *file, unsigned line)
{
    const flow *f = d->simulated->flow;
    for (unsigned i = 0; f && i < f->statements->len; i++) {
        const statement *each = f->statements->pdata[i];
        if (is(each->node, "STOP") && each->process->kind == INITIAL && each->node->line == line &&
            g_str_equal(each->node->file, file))
            return true;
    }
    return false;
}
