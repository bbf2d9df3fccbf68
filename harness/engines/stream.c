#include "engines/stream.h"

// Constant inputs for a stream of zeros.
static lit *streaming_inputs(const circuit *c, const op *member)
{
    lit *inputs = quiet_inputs(c, member);
    inputs[IN_VALID] = inputs[OUT_READY] = HIGH;
    return inputs;
}

// Makes variables of the inputs that a stream changes, and lists them in `which`.
static lit *varying_inputs(const circuit *c, const op *member, aig *g, GArray *which)
{
    lit *inputs = streaming_inputs(c, member);
    for (unsigned f = 0; f <= member->result; f++) {
        bool is_free = f == member->result; // the random ties come last
        bool varies = is_free || !domain_of(c->design->domain, member)->fields[f].pinned;
        unsigned first = is_free ? c->noise_at : c->at[f];
        unsigned end = is_free ? c->inputs : first + member->fields[f].width;
        for (unsigned i = first; varies && i < end; i++) {
            inputs[i] = aig_variable(g);
            if (which)
                g_array_append_val(which, i);
        }
    }
    return inputs;
}

// The flip-flops once the pipeline has filled, with those that then never change left constant
// and the others made variables of `g`. In our pipelines that removes all stall logic.
static lit *steady_state(const circuit *c, const op *member, aig *g, lit *start)
{
    const netlist *n = c->netlist;
    g_autofree lit *zeros = streaming_inputs(c, member);
    for (int cycle = 0; n->latches->len && cycle <= c->design->latency + 1; cycle++)
        netlist_step(n, g, zeros, start, NULL, start);

    g_autoptr(aig) trial = aig_new();
    g_autofree lit *inputs = varying_inputs(c, member, trial, NULL);
    g_autofree lit *next = g_new(lit, n->latches->len + 1);
    lit *state = g_memdup2(start, (n->latches->len + 1) * sizeof *start);
    for (bool changed = true; changed;) {
        netlist_step(n, trial, inputs, state, NULL, next);
        changed = false;
        for (unsigned i = 0; i < n->latches->len; i++) {
            if (state[i] <= HIGH && next[i] != state[i]) {
                state[i] = aig_variable(trial);
                changed = true;
            }
        }
    }
    for (unsigned i = 0; i < n->latches->len; i++)
        state[i] = state[i] <= HIGH ? state[i] : aig_variable(g);
    return state;
}

// Whether some variable under the outputs is not among the netlist's inputs.
static bool needs_more_than_inputs(const netlist *n)
{
    g_autofree bool *is_input = g_new0(bool, n->graph->count);
    for (unsigned i = 0; i < n->inputs->len; i++)
        is_input[LIT(n->inputs, i) / 2] = true;
    g_autoptr(GArray) cone = aig_cone(n->graph, (const lit *)n->outputs->data, n->outputs->len);
    for (unsigned i = 0; i < cone->len; i++) {
        if (!is_gate(n->graph, LIT(cone, i)) && !is_input[LIT(cone, i)])
            return true;
    }
    return false;
}

// An output that is always as the engine leaves it, 0 for data and 1 for a control, needs no code.
static void choose_outputs(stream *s, const circuit *c, const lit *outputs)
{
    g_array_set_size(s->netlist->outputs, 0);
    g_array_set_size(s->output_of, 0);
    for (unsigned i = IN_READY; i < c->extra_at; i++) {
        if (outputs[i] != (i < CONTROL_COUNT ? HIGH : LOW) || i == CONTROL_COUNT) {
            g_array_append_val(s->netlist->outputs, outputs[i]);
            g_array_append_val(s->output_of, i);
        }
    }
}

// Steps through the latency with new variables for the later vectors. If the result then rests
// on the first vector alone, whatever the flip-flops held, it can be had in a single step.
static bool unroll(stream *s, const circuit *c, const op *member, const lit *inputs,
                   const lit *state, lit *outputs)
{
    aig *g = s->netlist->graph;
    g_autofree lit *later = g_memdup2(state, (c->netlist->latches->len + 1) * sizeof *state);
    netlist_step(c->netlist, g, inputs, later, outputs, later);
    for (unsigned cycle = 0; cycle < s->latency; cycle++) {
        g_autofree lit *others = varying_inputs(c, member, g, NULL);
        netlist_step(c->netlist, g, others, later, outputs, later);
    }
    choose_outputs(s, c, outputs);
    return outputs[IN_READY] == HIGH && !needs_more_than_inputs(s->netlist);
}

// A copy whose out_valid is low unless its outputs under --expect are right. The engine then gives
// up, and Verilator names the fault.
static circuit *with_expectations(const circuit *c, const op *member)
{
    circuit *copy = with_zeros_for_undefined(c);
    netlist *n = copy->netlist;
    for (unsigned k = 0; k < c->design->extra_bits; k++) {
        lit expected = expected_extra(c, member, (const lit *)n->inputs->data, k);
        for (int stage = 0; expected > HIGH && stage < c->design->latency; stage++) {
            latch l = {aig_variable(n->graph), expected, LOW};
            g_array_append_val(n->latches, l);
            expected = l.now;
        }
        lit differs = aig_xor(n->graph, expected, LIT(n->outputs, c->extra_at + k));
        LIT(n->outputs, OUT_VALID) =
            aig_and(n->graph, LIT(n->outputs, OUT_VALID), aig_not(differs));
    }
    return copy;
}

stream steady_stream(const circuit *c, const op *member)
{
    c = c->design->extra_bits ? with_expectations(c, member) : c;
    aig *g = aig_new();
    stream s = {netlist_new(g), g_array_new(false, false, sizeof(unsigned)),
                g_array_new(false, false, sizeof(unsigned)), (unsigned)c->design->latency};
    g_autofree lit *start = state_after_reset(c, member),
                   *state = steady_state(c, member, g, start);
    g_autofree lit *inputs = varying_inputs(c, member, g, s.input_of);
    g_autofree lit *outputs = g_new(lit, c->outputs),
                   *next = g_new(lit, c->netlist->latches->len + 1);
    for (unsigned i = 0; i < s.input_of->len; i++)
        g_array_append_val(s.netlist->inputs, inputs[LIT(s.input_of, i)]);
    if (unroll(&s, c, member, inputs, state, outputs)) {
        s.latency = 0;
        return s;
    }
    netlist_step(c->netlist, g, inputs, state, outputs, next);
    choose_outputs(&s, c, outputs);
    for (unsigned i = 0; i < c->netlist->latches->len; i++) {
        if (state[i] > HIGH)
            g_array_append_val(s.netlist->latches, ((latch){state[i], next[i], start[i]}));
    }
    return s;
}
