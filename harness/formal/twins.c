// Outputs that are the same function of different inputs stand or fall together, so in a miter one
// lane of a register can speak for all its twins.
#include "base/hash.h"
#include "formal/aig.h"

typedef struct {
    const aig *graph;
    const latch **latch_of; // by node
    const uint64_t *shapes; // by node
    lit *renamed;           // by node; 0 until the walk has met it
    GArray *form, *met, *roots;
} walker;

static uint64_t shape_of(const uint64_t *shapes, lit l)
{
    return shapes[l / 2] + (l & 1);
}

// A hash of the logic under each node that is blind to which inputs it reads. It only orders the
// walk, so that twins are walked alike; a clash costs time and not correctness.
static uint64_t *find_shapes(const aig *g, const latch **latch_of)
{
    enum { STAGES_SEEN = 4 };
    uint64_t *shapes = g_new0(uint64_t, g->count);
    for (unsigned stage = 0; stage < STAGES_SEEN; stage++) {
        for (uint32_t node = 1; node < g->count; node++) {
            gate in = latch_of[node] ? (gate){latch_of[node]->next, HIGH} : g->nodes[node];
            uint64_t left = shape_of(shapes, in.left), right = shape_of(shapes, in.right);
            shapes[node] = hash64(MAX(left, right), MIN(left, right));
        }
    }
    return shapes;
}

static lit walk(const walker *w, lit l)
{
    uint32_t node = l / 2;
    if (node == 0 || w->renamed[node])
        return mapped(w->renamed, l);
    gate in = w->graph->nodes[node];
    bool left_first = shape_of(w->shapes, in.left) >= shape_of(w->shapes, in.right);
    lit first = walk(w, left_first ? in.left : in.right);
    gate entry = {first, walk(w, left_first ? in.right : in.left)};
    if (w->latch_of[node]) {
        entry = (gate){HIGH, w->latch_of[node]->start};
        g_array_append_val(w->roots, w->latch_of[node]->next);
    }
    g_array_append_val(w->form, entry);
    g_array_append_val(w->met, node);
    w->renamed[node] = 2 * w->met->len;
    return mapped(w->renamed, l);
}

// An output's logic and flip-flops, numbered in the order of the walk and so free of their lane.
static GBytes *form_of(const walker *w, lit output)
{
    w->form->len = w->met->len = w->roots->len = 0;
    g_array_append_val(w->roots, output);
    for (unsigned i = 0; i < w->roots->len; i++) {
        gate root = {UINT32_MAX, walk(w, LIT(w->roots, i))};
        g_array_append_val(w->form, root);
    }
    for (unsigned i = 0; i < w->met->len; i++)
        w->renamed[LIT(w->met, i)] = 0;
    return g_bytes_new(w->form->data, w->form->len * sizeof(gate));
}

void drop_twins(netlist *miter, const GArray *latches)
{
    g_autoptr(GHashTable) forms =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autofree const latch **latch_of = g_new0(const latch *, miter->graph->count);
    g_autofree lit *renamed = g_new0(lit, miter->graph->count);
    for (unsigned i = 0; i < latches->len; i++)
        latch_of[g_array_index(latches, latch, i).now / 2] = &g_array_index(latches, latch, i);
    g_autofree uint64_t *shapes = find_shapes(miter->graph, latch_of);
    g_autoptr(GArray) form = g_array_new(false, false, sizeof(gate));
    g_autoptr(GArray) met = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) roots = g_array_new(false, false, sizeof(lit));
    walker w = {miter->graph, latch_of, shapes, renamed, form, met, roots};
    unsigned kept = 0;
    for (unsigned i = 0; i < miter->outputs->len; i++) {
        lit output = LIT(miter->outputs, i);
        if (output != LOW && g_hash_table_add(forms, form_of(&w, output)))
            LIT(miter->outputs, kept++) = output;
    }
    g_array_set_size(miter->outputs, kept);
}
