#include "formal/undefined.h"

#include "formal/abc.h"

enum { QUICK_SECONDS = 10 };

// A copy of `c` in a new graph. `map` gets what each node has become.
static circuit *copy_of(const circuit *c, lit **map)
{
    const netlist *from = c->netlist;
    circuit *copy = g_memdup2(c, sizeof *c);
    netlist *n = copy->netlist = netlist_new(aig_new());
    *map = g_new0(lit, from->graph->count);
    for (uint32_t node = 1; node < from->graph->count; node++)
        (*map)[node] = is_gate(from->graph, node) ? LOW : aig_variable(n->graph);
    aig_copy(n->graph, from->graph, *map);
    for (unsigned i = 0; i < c->inputs; i++)
        g_array_append_val(n->inputs, (lit){mapped(*map, LIT(from->inputs, i))});
    for (unsigned i = 0; i < c->outputs; i++)
        g_array_append_val(n->outputs, (lit){mapped(*map, LIT(from->outputs, i))});
    for (unsigned i = 0; i < from->latches->len; i++) {
        latch l = LATCH(from, i);
        g_array_append_val(n->latches,
                           ((latch){mapped(*map, l.now), mapped(*map, l.next), l.start == HIGH}));
    }
    return copy;
}

// `suspect` says of each output whether it is unknown, or differs. Data counts only while valid.
static void add_alarm(circuit *c, const lit *suspect)
{
    netlist *n = c->netlist;
    lit in_data = LOW;
    for (unsigned i = CONTROL_COUNT; i < c->outputs; i++)
        in_data = aig_or(n->graph, in_data, suspect[i]);
    lit in_controls = aig_or(n->graph, suspect[IN_READY], suspect[OUT_VALID]);
    lit alarm =
        aig_or(n->graph, in_controls, aig_and(n->graph, LIT(n->outputs, OUT_VALID), in_data));
    g_array_append_val(n->outputs, alarm);
    c->outputs++;
    c->inputs = n->inputs->len;
}

circuit *with_x_followed(const circuit *c, const bool *chosen)
{
    const netlist *from = c->netlist;
    g_autofree lit *map = NULL, *is_x = g_new0(lit, from->graph->count);
    circuit *copy = copy_of(c, &map);
    aig *g = copy->netlist->graph;
    for (unsigned i = c->undefined_at; i < c->inputs; i++)
        is_x[LIT(from->inputs, i) / 2] = chosen[i - c->undefined_at];
    for (unsigned i = 0; i < from->latches->len; i++)
        is_x[LATCH(from, i).now / 2] = aig_variable(g);
    for (uint32_t node = 1; node < from->graph->count; node++) {
        gate in = from->graph->nodes[node];
        if (is_gate(from->graph, node))
            is_x[node] = aig_and_is_x(g, (gate){mapped(map, in.left), mapped(map, in.right)},
                                      (gate){is_x[in.left / 2], is_x[in.right / 2]});
    }
    for (unsigned i = 0; i < from->latches->len; i++) {
        latch l = LATCH(from, i);
        g_array_append_val(copy->netlist->latches,
                           ((latch){is_x[l.now / 2], is_x[l.next / 2], LOW}));
    }
    g_autofree lit *suspect = g_new(lit, c->outputs);
    for (unsigned i = 0; i < c->outputs; i++)
        suspect[i] = is_x[LIT(from->outputs, i) / 2];
    add_alarm(copy, suspect);
    return copy;
}

bool never_stores_x(const circuit *followed)
{
    const netlist *from = followed->netlist;
    unsigned own = from->latches->len / 2; // the others say which of those are x
    g_autoptr(aig) g = aig_new();
    g_autoptr(netlist) step = netlist_new(g);
    for (unsigned i = 0; i < followed->inputs + own; i++)
        g_array_append_val(step->inputs, (lit){aig_variable(g)});
    g_autofree lit *state = g_new0(lit, 2 * own + 1), *outputs = g_new(lit, followed->outputs);
    memcpy(state, (lit *)step->inputs->data + followed->inputs, own * sizeof *state);
    netlist_step(from, g, (const lit *)step->inputs->data, state, outputs, state);
    g_array_append_vals(step->outputs, state + own, own);
    g_array_append_val(step->outputs, outputs[followed->outputs - 1]);
    drop_twins(step, step->latches);
    finding found;
    ask_abc((netlist *[]){step}, 1, QUICK_SECONDS, &found);
    return found.answer == NEVER;
}

circuit *side_by_side(const circuit *a, const circuit *b, const bool *chosen)
{
    g_autofree lit *map = NULL;
    circuit *both = copy_of(a, &map);
    netlist *n = both->netlist;
    unsigned flip_flops = b->netlist->latches->len;
    g_autofree lit *inputs = g_new(lit, b->inputs), *outputs = g_new(lit, b->outputs);
    g_autofree lit *state = g_new(lit, flip_flops + 1), *next = g_new(lit, flip_flops + 1);
    for (unsigned i = 0; i < b->inputs; i++) {
        bool is_shared = i < b->undefined_at || (chosen && !chosen[i - b->undefined_at]);
        inputs[i] = is_shared ? LIT(n->inputs, i) : aig_variable(n->graph);
        if (!is_shared)
            g_array_append_val(n->inputs, inputs[i]);
    }
    for (unsigned i = 0; i < flip_flops; i++)
        state[i] = aig_variable(n->graph);
    netlist_step(b->netlist, n->graph, inputs, state, outputs, next);
    for (unsigned i = 0; i < flip_flops; i++)
        g_array_append_val(n->latches,
                           ((latch){state[i], next[i], LATCH(b->netlist, i).start == HIGH}));
    for (unsigned i = 0; i < b->outputs; i++)
        outputs[i] = aig_xor(n->graph, outputs[i], LIT(n->outputs, i));
    add_alarm(both, outputs);
    return both;
}

void free_alarmed(circuit *c)
{
    aig_free(c->netlist->graph);
    netlist_free(c->netlist);
    g_free(c);
}
