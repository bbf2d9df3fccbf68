// Lanes that step one seed each see other XORs of its bits, so they are no twins, and each would
// need a proof of its own. Here every such XOR becomes a free variable. That only adds behaviour,
// so what is proved of the result holds of the miter; a counterexample may not.
#include "formal/seeds.h"

// The XOR of some of the seed's bits, perhaps inverted. `bits` is 0 for any other function.
typedef struct {
    uint32_t bits;
    bool inverted;
} parity;

static parity parity_of(const parity *parities, lit l)
{
    return (parity){parities[l / 2].bits, parities[l / 2].inverted != (l & 1)};
}

// An XOR is the gate !(a & b) & !(!a & !b).
static parity parity_of_gate(const aig *g, const parity *parities, gate in)
{
    if (!(in.left & in.right & 1) || !is_gate(g, in.left / 2) || !is_gate(g, in.right / 2))
        return (parity){0};
    gate both = g->nodes[in.left / 2], neither = g->nodes[in.right / 2];
    lit not_a = aig_not(both.left), not_b = aig_not(both.right);
    parity a = parity_of(parities, both.left), b = parity_of(parities, both.right);
    bool is_xor = (neither.left == not_a && neither.right == not_b) ||
                  (neither.left == not_b && neither.right == not_a);
    return is_xor && a.bits && b.bits ? (parity){a.bits ^ b.bits, a.inverted != b.inverted}
                                      : (parity){0};
}

netlist *with_free_seeds(const netlist *miter, const lit seed[32])
{
    aig *g = miter->graph;
    uint32_t count = g->count;
    g_autofree parity *parities = g_new0(parity, count);
    g_autofree lit *map = g_new0(lit, count);
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL); // by the bits of a parity
    netlist *freed = netlist_new(g);
    g_array_append_vals(freed->inputs, miter->inputs->data, miter->inputs->len);
    for (unsigned bit = 0; bit < 32; bit++) {
        if (seed[bit] > HIGH && !is_gate(g, seed[bit] / 2))
            parities[seed[bit] / 2] = (parity){1U << bit, false};
    }
    for (uint32_t node = 1; node < count; node++) {
        gate in = g->nodes[node];
        if (is_gate(g, node))
            parities[node] = parity_of_gate(g, parities, in);
        void *key = GUINT_TO_POINTER(parities[node].bits);
        if (key && !g_hash_table_contains(variables, key)) {
            lit variable = aig_variable(g);
            g_array_append_val(freed->inputs, variable);
            g_hash_table_insert(variables, key, GUINT_TO_POINTER(variable));
        }
        map[node] =
            key ? GPOINTER_TO_UINT(g_hash_table_lookup(variables, key)) ^ parities[node].inverted
            : is_gate(g, node) ? aig_and(g, mapped(map, in.left), mapped(map, in.right))
                               : 2 * node;
    }
    for (unsigned i = 0; i < miter->outputs->len; i++)
        g_array_append_val(freed->outputs, (lit){mapped(map, LIT(miter->outputs, i))});
    return freed;
}
