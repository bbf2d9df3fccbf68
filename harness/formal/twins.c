// Outputs that are the same function of different inputs stand or fall together, so in a miter one
// lane of a register can speak for all its twins.
#include "formal/aig.h"

typedef struct {
    const aig *graph;
    const latch **latch_of; // by node
    lit *renamed;           // by node; 0 until the walk has met it
} walker;

// An output's logic and flip-flops, numbered in the order of a walk and so free of their lane.
static GBytes *form_of(const walker *w, lit output)
{
    GArray *form = g_array_new(false, false, sizeof(gate));
    g_autoptr(GArray) met = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) roots = g_array_new(false, false, sizeof(lit));
    g_array_append_val(roots, output);
    for (unsigned done = 0; done < roots->len;) {
        g_autoptr(GArray) cone = aig_cone(w->graph, &LIT(roots, done), roots->len - done);
        done = roots->len;
        for (unsigned i = 0; i < cone->len; i++) {
            uint32_t node = LIT(cone, i);
            if (w->renamed[node])
                continue;
            g_array_append_val(met, node);
            w->renamed[node] = 2 * met->len;
            gate in = w->graph->nodes[node];
            in = (gate){mapped(w->renamed, in.left), mapped(w->renamed, in.right)};
            if (w->latch_of[node]) {
                in = (gate){HIGH, w->latch_of[node]->start};
                g_array_append_val(roots, w->latch_of[node]->next);
            }
            g_array_append_val(form, in);
        }
    }
    for (unsigned i = 0; i < roots->len; i++)
        g_array_append_val(form, ((gate){UINT32_MAX, mapped(w->renamed, LIT(roots, i))}));
    for (unsigned i = 0; i < met->len; i++)
        w->renamed[LIT(met, i)] = 0;
    size_t size = form->len * sizeof(gate);
    return g_bytes_new_take(g_array_free(form, false), size);
}

void drop_twins(netlist *miter, const GArray *latches)
{
    g_autoptr(GHashTable) forms =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree const latch **latch_of = g_new0(const latch *, miter->graph->count);
    g_autofree lit *renamed = g_new0(lit, miter->graph->count);
    for (unsigned i = 0; i < latches->len; i++)
        latch_of[g_array_index(latches, latch, i).now / 2] = &g_array_index(latches, latch, i);
    walker w = {miter->graph, latch_of, renamed};
    unsigned kept = 0;
    for (unsigned i = 0; i < miter->outputs->len; i++) {
        lit output = LIT(miter->outputs, i);
        if (output != LOW && g_hash_table_add(forms, form_of(&w, output)))
            LIT(miter->outputs, kept++) = output;
    }
    g_array_set_size(miter->outputs, kept);
}
