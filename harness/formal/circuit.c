#include "formal/circuit.h"

#include "ops/batch.h"
#include "stimulus/timing.h"

void put_constant(lit *bits, unsigned width, uint64_t value)
{
    for (unsigned i = 0; i < width; i++)
        bits[i] = i < 64 && (value >> i & 1) ? HIGH : LOW;
}

lit *quiet_inputs(const circuit *c, const op *member)
{
    lit *inputs = g_new0(lit, c->inputs);
    put_constant(inputs + c->result_op_at, RESULT_OP_BITS, member->number);
    for (unsigned f = 0; f < member->result; f++) {
        const uint8_t *pinned = domain_of(c->design->domain, member)->fields[f].pinned;
        for (unsigned bit = 0; pinned && bit < c->width[f]; bit++)
            inputs[c->at[f] + bit] = (lit)get_bits(pinned, bit, 1);
    }
    return inputs;
}

lit is_at_most(aig *g, const lit *bits, unsigned width, uint64_t bound)
{
    lit holds = HIGH;
    for (unsigned i = 0; i < width; i++)
        holds = bound >> i & 1 ? aig_or(g, aig_not(bits[i]), holds)
                               : aig_and(g, aig_not(bits[i]), holds);
    return holds;
}

// A value outside the domain stands for the domain's first. Proofs then need no assumptions.
static void fold_into(aig *g, const field_domain *values, unsigned width, lit *bits)
{
    lit inside = values->intervals ? LOW : HIGH;
    for (unsigned i = 0; values->intervals && i < values->intervals->len; i++) {
        interval run = g_array_index(values->intervals, interval, i);
        lit is_under = run.low ? is_at_most(g, bits, width, run.low - 1) : LOW;
        inside =
            aig_or(g, inside, aig_and(g, aig_not(is_under), is_at_most(g, bits, width, run.high)));
    }
    for (unsigned i = 0; inside != HIGH && i < width; i++)
        bits[i] = aig_mux(g, inside, bits[i], domain_value(values, 0, NULL) >> i & 1);
}

lit *any_inputs(const circuit *c, const op *o, aig *g, GArray *variables)
{
    g_autofree lit *raw = g_new0(lit, c->inputs);
    for (unsigned i = CONTROL_COUNT; i < c->inputs; i++) {
        if (i < c->result_op_at || i >= c->noise_at)
            g_array_append_val(variables, (lit){raw[i] = aig_variable(g)});
    }
    lit *inputs = g_new0(lit, c->inputs);
    for (unsigned m = 0; m < o->member_count; m++) {
        const op *member = o->members[m];
        g_autofree lit *own = quiet_inputs(c, member);
        for (unsigned f = 0; f < o->result; f++) {
            const field_domain *values = &domain_of(c->design->domain, member)->fields[f];
            if (values->pinned)
                continue;
            memcpy(own + c->at[f], raw + c->at[f], member->fields[f].width * sizeof *own);
            fold_into(g, values, member->fields[f].width, own + c->at[f]);
            for (unsigned k = 0; values->elements && k < member->lanes; k++)
                fold_into(g, values->elements, member->src_bits,
                          own + c->at[f] + k * member->src_bits);
        }
        lit is_this =
            m ? aig_not(aig_differ(g, raw + c->at[0], own + c->at[0], c->width[0])) : HIGH;
        for (unsigned i = 0; i < c->inputs; i++)
            inputs[i] = i < c->noise_at ? aig_mux(g, is_this, own[i], inputs[i]) : raw[i];
    }
    return inputs;
}

void append_operands(const circuit *c, const lit *inputs, batch *b, GPtrArray *noises)
{
    size_t row = batch_append(b);
    for (unsigned f = 0; f < b->result; f++) {
        for (unsigned bit = 0; bit < c->width[f]; bit++)
            put_bits(cell(b, f, row), bit, 1, inputs[c->at[f] + bit]);
    }
    if (!noises)
        return;
    uint8_t *noise = g_malloc0(word_bytes(c->design->noise_bits));
    for (unsigned bit = 0; bit < c->design->noise_bits; bit++)
        put_bits(noise, bit, 1, inputs[c->noise_at + bit]);
    g_ptr_array_add(noises, noise);
}

lit expected_extra(const circuit *c, const op *member, const lit *inputs, unsigned k)
{
    wire w = c->design->expected[member->number][k];
    return w.inverted ^ (w.source == FROM_FIELD   ? inputs[c->at[w.index] + w.bit]
                         : w.source == FROM_NOISE ? inputs[c->noise_at + w.bit]
                                                  : LOW);
}

circuit *with_zeros_for_undefined(const circuit *c)
{
    const netlist *from = c->netlist;
    circuit *copy = g_memdup2(c, sizeof *c);
    netlist *n = copy->netlist = netlist_new(aig_new());
    g_autofree lit *inputs = g_new0(lit, c->inputs), *state = g_new(lit, from->latches->len + 1);
    g_autofree lit *next = g_new(lit, from->latches->len + 1);
    for (unsigned i = 0; i < c->undefined_at; i++)
        g_array_append_val(n->inputs, (lit){inputs[i] = aig_variable(n->graph)});
    for (unsigned i = 0; i < from->latches->len; i++)
        state[i] = aig_variable(n->graph);
    netlist_step(from, n->graph, inputs, state,
                 (lit *)g_array_set_size(n->outputs, c->outputs)->data, next);
    for (unsigned i = 0; i < from->latches->len; i++) {
        lit start = LATCH(from, i).start;
        g_array_append_val(n->latches,
                           ((latch){state[i], next[i], start <= HIGH ? start : state[i]}));
    }
    copy->inputs = c->undefined_at;
    copy->undefined = g_array_new(false, false, sizeof(hazard));
    return copy;
}

void add_valid_signal(circuit *c)
{
    netlist *n = c->netlist;
    if (c->design->has[OUT_VALID])
        return;
    lit valid = LIT(n->inputs, IN_VALID);
    for (int stage = 0; stage < c->design->latency; stage++) {
        latch l = {aig_variable(n->graph), aig_and(n->graph, valid, aig_not(LIT(n->inputs, RESET))),
                   LOW};
        g_array_append_val(n->latches, l);
        valid = l.now;
    }
    LIT(n->outputs, OUT_VALID) = valid;
}

lit apply_reset(const circuit *c, const op *member, aig *g, const lit *busy, lit *state)
{
    g_autofree lit *inputs = quiet_inputs(c, member);
    if (busy)
        memcpy(inputs, busy, c->inputs * sizeof *inputs);
    const design *d = c->design;
    if (!d->has[RESET])
        inputs[OUT_READY] = HIGH; // it can only run empty
    unsigned held = reset_length(d), idle = d->is_elastic ? 0 : IDLE_AFTER_RESET;
    g_autofree lit *outputs = g_new(lit, c->outputs);
    lit shows_result = LOW;
    for (unsigned cycle = 0; c->netlist->latches->len && cycle < held + idle; cycle++) {
        inputs[RESET] = cycle < held;
        inputs[OUT_READY] = cycle < held ? inputs[OUT_READY] : !d->has[RESET];
        netlist_step(c->netlist, g, inputs, state, outputs, state);
        if (cycle >= held && d->has[RESET] && d->has[OUT_VALID])
            shows_result = aig_or(g, shows_result, outputs[OUT_VALID]);
    }
    return shows_result;
}

lit *state_after_reset(const circuit *c, const op *member)
{
    lit *state = g_new0(lit, c->netlist->latches->len + 1);
    for (unsigned i = 0; i < c->netlist->latches->len; i++)
        state[i] = LATCH(c->netlist, i).start == HIGH;
    g_autoptr(aig) constants = aig_new();
    apply_reset(c, member, constants, NULL, state);
    return state;
}
