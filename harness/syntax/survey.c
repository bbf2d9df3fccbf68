#include "syntax/survey.h"

void report_hazard(const survey *s, hazard_kind kind, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_hazard(s->hazards, (hazard){kind, at->file, at->line, g_intern_string(text), false});
}

static survey start_survey(const flow *f, const GPtrArray *outputs, GArray *hazards)
{
    survey s = {f,
                g_ptr_array_new(),
                upstream_of(f, outputs, THROUGH_CLOCKS),
                upstream_of(f, outputs, THROUGH_DATA),
                g_hash_table_new(NULL, NULL),
                g_hash_table_new(NULL, NULL),
                hazards};
    FOR_EACH(node, output, outputs)
        g_hash_table_add(s.shared, output);
    FOR_EACH(const process, p, f->processes) {
        footprint *found = footprint_of(f, p);
        g_ptr_array_add(s.footprints, found);
        for (unsigned i = 0; i < found->reads->len; i++) {
            if (lies_in(s.live, ACCESS(found->reads, i).at))
                g_hash_table_add(s.shared, (node *)ACCESS(found->reads, i).bits.variable);
        }
        for (unsigned i = 0; i < found->writes->len; i++) {
            node *variable = (node *)ACCESS(found->writes, i).bits.variable;
            if (!g_hash_table_contains(s.driven, variable))
                g_hash_table_insert(s.driven, variable,
                                    g_array_new(false, false, sizeof(bit_access)));
            g_array_append_val(g_hash_table_lookup(s.driven, variable), ACCESS(found->writes, i));
        }
    }
    return s;
}

void find_hazards(const flow *f, const GPtrArray *outputs, const char *warnings,
                  table_test *is_whole_table, const void *data, GArray *hazards)
{
    survey s = start_survey(f, outputs, hazards);
    survey_values(&s, outputs, warnings, is_whole_table, data);
    survey_scheduling(&s);
    survey_simulation(&s, warnings);
}

// Counts the digests of the statements that lead to outputs of these names, up or down.
static GPtrArray *count_live(const flow *f, const GPtrArray *outputs, GHashTable *counts, int by)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    FOR_CHILDREN(port, f->top) {
        FOR_EACH(const node, output, outputs) {
            if (is_output(port) && g_str_equal(port->name, output->name))
                g_ptr_array_add(own, (node *)port);
        }
    }
    g_autoptr(GHashTable) live = upstream_of(f, own, THROUGH_CLOCKS);
    GPtrArray *statements = g_ptr_array_new();
    FOR_EACH(statement, each, f->statements) {
        if (g_hash_table_contains(live, each) && !is_random_start(f, each)) {
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, &each->digest));
            g_hash_table_insert(counts, &each->digest, GINT_TO_POINTER(count + by));
            g_ptr_array_add(statements, each);
        }
    }
    return statements;
}

void compare_views(const flow *simulated, const GPtrArray *outputs, const flow *synthesized,
                   GArray *hazards)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) statements = count_live(simulated, outputs, counts, 1);
    g_ptr_array_extend_and_steal(statements, count_live(synthesized, outputs, counts, -1));
    FOR_EACH(const statement, each, statements) {
        if (g_hash_table_lookup(counts, &each->digest))
            add_hazard(hazards, (hazard){HAZARD_SYNTHESIS, each->node->file, each->node->line,
                                         hazard_rows[HAZARD_SYNTHESIS].text, false});
    }
}
