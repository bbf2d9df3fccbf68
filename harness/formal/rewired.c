// The circuit of one case, made from that of the bare design that it shares with others. The case's
// constants fold away all that its mode does not use.
#include "design/bare.h"
#include "formal/synthesis.h"

// `other` is the noise, or the bare design's outputs.
static void connect_runs(const circuit *c, const GArray *runs, const lit *other, lit *to)
{
    for (unsigned i = 0; i < runs->len; i++) {
        bit_run r = g_array_index(runs, bit_run, i);
        const lit *from =
            r.first.source == FROM_FIELD ? &LIT(c->netlist->inputs, c->at[r.first.index]) : other;
        for (unsigned bit = 0; bit < r.width; bit++)
            to[r.at + bit] = r.first.inverted ^
                             (r.first.source <= FROM_CONSTANT ? LOW : from[r.first.bit + bit]);
    }
}

// Runs `from` inside `c`, on these inputs, and returns its outputs. `all` gets its flip-flops.
static lit *embed(const circuit *c, const circuit *from, lit *inputs, GArray *all)
{
    aig *g = c->netlist->graph;
    unsigned count = from->netlist->latches->len;
    memcpy(inputs, c->netlist->inputs->data, CONTROL_COUNT * sizeof *inputs);
    for (unsigned i = from->undefined_at; i < from->inputs; i++)
        inputs[i] = aig_variable(g);
    g_autofree lit *state = g_new(lit, count + 1), *next = g_new(lit, count + 1);
    for (unsigned i = 0; i < count; i++)
        state[i] = aig_variable(g);
    lit *outputs = g_new(lit, from->outputs);
    netlist_step(from->netlist, g, inputs, state, outputs, next);
    for (unsigned i = 0; i < count; i++) {
        lit start = LATCH(from->netlist, i).start;
        g_array_append_val(all, ((latch){state[i], next[i], start <= HIGH ? start : state[i]}));
    }
    return outputs;
}

// Takes over the flip-flops and the undefined values that the outputs still depend on.
static void keep_needed(circuit *c, const circuit *from, const lit *inputs, const GArray *all)
{
    g_autofree bool *needed = add_needed_latches(c->netlist, all);
    c->undefined = g_array_new(false, false, sizeof(hazard));
    for (unsigned i = from->undefined_at; i < from->inputs; i++) {
        if (needed[inputs[i] / 2]) {
            g_array_append_val(c->netlist->inputs, inputs[i]);
            g_array_append_val(c->undefined,
                               g_array_index(from->undefined, hazard, i - from->undefined_at));
        }
    }
    c->inputs = c->netlist->inputs->len;
    c->outputs = c->netlist->outputs->len;
    c->is_from_slang = from->is_from_slang;
}

circuit *rewired_circuit(const design *d, const circuit *bare)
{
    circuit *c = blank_circuit(d);
    netlist *n = c->netlist;
    g_autofree lit *inputs = g_new0(lit, bare->inputs);
    connect_runs(c, d->pins->inputs, &LIT(n->inputs, c->noise_at), inputs + bare->at[BARE_INPUTS]);
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(latch));
    g_autofree lit *outputs = embed(c, bare, inputs, all);
    memcpy(n->outputs->data, outputs, CONTROL_COUNT * sizeof *outputs);
    const lit *results = outputs + bare->at[BARE_OUTPUTS];
    for (unsigned f = d->op->result; f < d->op->field_count; f++)
        connect_runs(c, d->pins->results[f], results, &LIT(n->outputs, c->at[f]));
    connect_runs(c, d->pins->extras, results, &LIT(n->outputs, c->extra_at));
    g_array_append_vals(n->outputs, outputs + bare->extra_at, bare->outputs - bare->extra_at);
    keep_needed(c, bare, inputs, all);
    return c;
}

// Whether the inputs hold this case's constants.
static lit is_case(aig *g, const design *d, const lit *inputs)
{
    lit holds = HIGH;
    for (unsigned i = 0; i < d->pins->inputs->len; i++) {
        bit_run r = g_array_index(d->pins->inputs, bit_run, i);
        for (unsigned bit = 0; r.first.source == FROM_CONSTANT && bit < r.width; bit++)
            holds = aig_and(g, holds, inputs[r.at + bit] ^ !r.first.inverted);
    }
    return holds;
}

circuit *circuit_of_any_case(const GPtrArray *cases, const circuit *bare)
{
    circuit *c = blank_circuit(bare->design);
    aig *g = c->netlist->graph;
    g_autofree lit *inputs = g_new0(lit, bare->inputs);
    memcpy(inputs, c->netlist->inputs->data, c->inputs * sizeof *inputs);
    lit *own = inputs + bare->at[BARE_INPUTS], is_any = LOW;
    FOR_EACH(const design, d, cases)
        is_any = aig_or(g, is_any, is_case(g, d, own));
    const GArray *first = ((const design *)cases->pdata[0])->pins->inputs;
    for (unsigned i = 0; i < first->len; i++) {
        bit_run r = g_array_index(first, bit_run, i);
        for (unsigned bit = 0; r.first.source == FROM_CONSTANT && bit < r.width; bit++)
            own[r.at + bit] = aig_mux(g, is_any, own[r.at + bit], r.first.inverted);
    }
    g_autoptr(GArray) all = g_array_new(false, false, sizeof(latch));
    g_autofree lit *outputs = embed(c, bare, inputs, all);
    memcpy(c->netlist->outputs->data, outputs, c->outputs * sizeof *outputs);
    keep_needed(c, bare, inputs, all);
    return c;
}
