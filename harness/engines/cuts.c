// This is technology mapping by area flow: a cut costs one instruction, plus a share of what each
// leaf costs, divided among the leaf's readers.
#include "engines/cuts.h"

enum { CUTS_A_NODE = 6, PASSES = 3 };

typedef struct {
    cut cuts[CUTS_A_NODE]; // the cheapest first
    float costs[CUTS_A_NODE];
    unsigned count;
    float readers; // an estimate
} choices;

// False if together they have too many leaves. Leaves are in ascending order.
static bool unite(const cut *a, const cut *b, unsigned most_leaves, cut *both)
{
    *both = (cut){0};
    for (unsigned i = 0, k = 0; i < a->count || k < b->count;) {
        uint32_t leaf =
            MIN(i < a->count ? a->leaves[i] : UINT32_MAX, k < b->count ? b->leaves[k] : UINT32_MAX);
        if (both->count == most_leaves)
            return false;
        both->leaves[both->count++] = leaf;
        i += i < a->count && a->leaves[i] == leaf;
        k += k < b->count && b->leaves[k] == leaf;
    }
    return true;
}

static void consider(const choices *all, choices *own, const cut *c)
{
    float cost = 1;
    for (unsigned i = 0; i < c->count; i++)
        cost += all[c->leaves[i]].costs[0] / all[c->leaves[i]].readers;
    unsigned place = 0;
    for (; place < own->count && own->costs[place] <= cost; place++) {
        if (memcmp(&own->cuts[place], c, sizeof *c) == 0)
            return;
    }
    if (place == CUTS_A_NODE)
        return;
    own->count = MIN(own->count + 1, CUTS_A_NODE);
    for (unsigned i = own->count - 1; i > place; i--) {
        own->cuts[i] = own->cuts[i - 1];
        own->costs[i] = own->costs[i - 1];
    }
    own->cuts[place] = *c;
    own->costs[place] = cost;
}

// One of a node's cuts, or after those the node itself.
static cut cut_number(const choices *all, uint32_t node, unsigned number)
{
    return number < all[node].count ? all[node].cuts[number] : (cut){{node}, 1};
}

static void find_cuts(const aig *g, choices *all, uint32_t node, unsigned most_leaves)
{
    uint32_t left = g->nodes[node].left / 2, right = g->nodes[node].right / 2;
    all[node].count = 0;
    for (unsigned i = 0; i <= all[left].count; i++) {
        for (unsigned k = 0; k <= all[right].count; k++) {
            cut a = cut_number(all, left, i), b = cut_number(all, right, k), both;
            if (unite(&a, &b, most_leaves, &both))
                consider(all, &all[node], &both);
        }
    }
}

// Moves each estimate toward the number of readers that the node has under these cuts.
static void count_readers(const aig *g, const GArray *roots, const cut *chosen, choices *all)
{
    g_autofree unsigned *readers = g_new0(unsigned, g->count);
    for (unsigned i = 0; i < roots->len; i++)
        readers[LIT(roots, i) / 2]++;
    for (uint32_t node = g->count; node-- > 0;) {
        for (unsigned i = 0; readers[node] && i < chosen[node].count; i++)
            readers[chosen[node].leaves[i]]++;
        float now = (float)MAX(readers[node], 1);
        all[node].readers = all[node].readers > 0 ? (all[node].readers + 2 * now) / 3 : now;
    }
}

cut *choose_cuts(const aig *g, const GArray *roots, unsigned most_leaves)
{
    g_autofree choices *all = g_new0(choices, g->count);
    cut *chosen = g_new0(cut, g->count);
    for (uint32_t node = 1; node < g->count; node++) {
        if (is_gate(g, node))
            chosen[node] = (cut){{g->nodes[node].right / 2, g->nodes[node].left / 2}, 2};
    }
    for (unsigned pass = 0; pass < PASSES; pass++) {
        count_readers(g, roots, chosen, all);
        for (uint32_t node = 1; node < g->count; node++) {
            if (is_gate(g, node)) {
                find_cuts(g, all, node, most_leaves);
                chosen[node] = all[node].cuts[0];
            }
        }
    }
    return chosen;
}

uint8_t table_of_cut(const aig *g, uint32_t node, const cut *c, const uint8_t *leaf_tables)
{
    for (unsigned i = 0; i < c->count; i++) {
        if (c->leaves[i] == node)
            return leaf_tables[i];
    }
    gate in = g->nodes[node];
    return (uint8_t)((table_of_cut(g, in.left / 2, c, leaf_tables) ^ -(in.left & 1)) &
                     (table_of_cut(g, in.right / 2, c, leaf_tables) ^ -(in.right & 1)));
}
