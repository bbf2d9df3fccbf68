#include "formal/aig.h"

#include "base/fail.h"

static uint32_t *slot_of(const aig *g, gate wanted)
{
    uint32_t mask = 2 * g->capacity - 1;
    uint64_t key = ((uint64_t)wanted.left << 32 | wanted.right) * UINT64_C(0x9E3779B97F4A7C15);
    for (uint32_t at = (uint32_t)(key >> 36);; at++) {
        uint32_t *slot = &g->table[at & mask];
        if (!*slot ||
            (g->nodes[*slot].left == wanted.left && g->nodes[*slot].right == wanted.right))
            return slot;
    }
}

static void make_room(aig *g)
{
    if (g->count < g->capacity)
        return;
    if (g->count >= MOST_NODES)
        fail("the netlist has more than the limit of %d gates", MOST_NODES);
    g->capacity = MAX(2 * g->capacity, 1024);
    g->nodes = g_renew(gate, g->nodes, g->capacity);
    g_free(g->table);
    g->table = g_new0(uint32_t, 2 * (size_t)g->capacity);
    for (uint32_t node = 1; node < g->count; node++) {
        if (is_gate(g, node))
            *slot_of(g, g->nodes[node]) = node;
    }
}

lit aig_variable(aig *g)
{
    make_room(g);
    g->nodes[g->count] = (gate){LOW, LOW};
    return 2 * g->count++;
}

aig *aig_new(void)
{
    aig *g = g_new0(aig, 1);
    aig_variable(g);
    return g;
}

void aig_free(aig *g)
{
    g_free(g->nodes);
    g_free(g->table);
    g_free(g);
}

lit aig_and(aig *g, lit a, lit b)
{
    gate wanted = {MAX(a, b), MIN(a, b)};
    if (wanted.right == LOW || a == aig_not(b))
        return LOW;
    if (wanted.right == HIGH || a == b)
        return wanted.left;
    make_room(g);
    uint32_t *slot = slot_of(g, wanted);
    if (!*slot) {
        g->nodes[g->count] = wanted;
        *slot = g->count++;
    }
    return 2 * *slot;
}

lit aig_or(aig *g, lit a, lit b)
{
    return aig_not(aig_and(g, aig_not(a), aig_not(b)));
}

lit aig_mux(aig *g, lit select, lit if_high, lit if_low)
{
    if (if_high == if_low)
        return if_high;
    lit high = aig_and(g, select, if_high);
    return aig_or(g, high, aig_and(g, aig_not(select), if_low));
}

lit aig_xor(aig *g, lit a, lit b)
{
    return aig_mux(g, a, aig_not(b), b);
}

lit aig_differ(aig *g, const lit *a, const lit *b, size_t count)
{
    lit any = LOW;
    for (size_t i = 0; i < count; i++)
        any = aig_or(g, any, aig_xor(g, a[i], b[i]));
    return any;
}

void aig_copy(aig *to, const aig *from, lit *map)
{
    map[0] = LOW;
    for (uint32_t node = 1, end = from->count; node < end; node++) {
        if (is_gate(from, node))
            map[node] = aig_and(to, mapped(map, from->nodes[node].left),
                                mapped(map, from->nodes[node].right));
    }
}

GArray *aig_cone(const aig *g, const lit *roots, size_t count)
{
    enum { UNSEEN, OPEN, DONE };
    GArray *order = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(uint32_t));
    g_autofree uint8_t *state = g_malloc0(g->count);
    state[0] = DONE;
    for (size_t i = count; i-- > 0;)
        g_array_append_val(stack, (uint32_t){roots[i] / 2});
    while (stack->len) {
        uint32_t node = LIT(stack, stack->len - 1);
        if (state[node] == UNSEEN && is_gate(g, node)) {
            state[node] = OPEN;
            g_array_append_val(stack, (uint32_t){g->nodes[node].right / 2});
            g_array_append_val(stack, (uint32_t){g->nodes[node].left / 2});
            continue;
        }
        if (state[node] != DONE)
            g_array_append_val(order, node);
        state[node] = DONE;
        stack->len--;
    }
    return order;
}

netlist *netlist_new(aig *graph)
{
    netlist n = {graph, g_array_new(false, false, sizeof(lit)),
                 g_array_new(false, false, sizeof(lit)), g_array_new(false, false, sizeof(latch))};
    return g_memdup2(&n, sizeof n);
}

void netlist_free(netlist *n)
{
    g_array_unref(n->inputs);
    g_array_unref(n->outputs);
    g_array_unref(n->latches);
    g_free(n);
}

void netlist_free_with_graph(owned_netlist *n)
{
    aig_free(n->graph);
    netlist_free(n);
}

void netlist_step(const netlist *n, aig *to, const lit *inputs, const lit *state, lit *outputs,
                  lit *next)
{
    g_autofree lit *map = g_new0(lit, n->graph->count);
    for (unsigned i = 0; i < n->inputs->len; i++)
        map[LIT(n->inputs, i) / 2] = inputs[i];
    for (unsigned i = 0; i < n->latches->len; i++)
        map[LATCH(n, i).now / 2] = state[i];
    aig_copy(to, n->graph, map);
    for (unsigned i = 0; outputs && i < n->outputs->len; i++)
        outputs[i] = mapped(map, LIT(n->outputs, i));
    for (unsigned i = 0; next && i < n->latches->len; i++)
        next[i] = mapped(map, LATCH(n, i).next);
}

bool *add_needed_latches(netlist *n, const GArray *all)
{
    g_autoptr(GArray) roots = g_array_copy(n->outputs);
    g_autofree bool *added = g_new0(bool, all->len + 1);
    bool *needed = g_new0(bool, n->graph->count);
    while (roots->len) {
        g_autoptr(GArray) cone = aig_cone(n->graph, (const lit *)roots->data, roots->len);
        for (unsigned i = 0; i < cone->len; i++)
            needed[LIT(cone, i)] = true;
        g_array_set_size(roots, 0);
        for (unsigned i = 0; i < all->len; i++) {
            latch l = g_array_index(all, latch, i);
            if (needed[l.now / 2] && !added[i]) {
                added[i] = true;
                g_array_append_val(n->latches, l);
                g_array_append_val(roots, l.next);
            }
        }
    }
    return needed;
}

lit aig_and_is_x(aig *g, gate inputs, gate are_x)
{
    lit any = aig_or(g, are_x.left, are_x.right);
    if (any == LOW)
        return LOW;
    return aig_and(
        g, any,
        aig_and(g, aig_or(g, are_x.left, inputs.left), aig_or(g, are_x.right, inputs.right)));
}
