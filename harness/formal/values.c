#include "formal/proof.h"

#include "ops/element.h"

const char *const cover_names[COVER_COUNT] = {"an operation enters", "a result leaves",
                                              "a result is stalled", "the input is held back"};

lit lone_result(const prover *p, const op *member, aig *g, const lit *inputs, lit *outputs)
{
    const circuit *c = p->circuit;
    g_autofree lit *state = state_after_reset(c, member), *quiet = quiet_inputs(c, member);
    g_autofree lit *now = g_new(lit, c->inputs), *seen = g_new(lit, c->outputs);
    lit is_offered = HIGH, has_result = LOW;
    memset(outputs, 0, c->outputs * sizeof *outputs);
    for (unsigned cycle = 0; cycle <= p->patience && has_result != HIGH; cycle++) {
        for (unsigned i = 0; i < c->inputs; i++)
            now[i] = aig_mux(g, is_offered, inputs[i], quiet[i]);
        now[IN_VALID] = is_offered;
        now[OUT_READY] = HIGH;
        netlist_step(c->netlist, g, now, state, seen, state);
        lit is_first = aig_and(g, seen[OUT_VALID], aig_not(has_result));
        for (unsigned i = CONTROL_COUNT; i < c->outputs; i++)
            outputs[i] = aig_mux(g, is_first, seen[i], outputs[i]);
        has_result = aig_or(g, has_result, seen[OUT_VALID]);
        is_offered = aig_and(g, is_offered, aig_not(seen[IN_READY]));
    }
    return has_result;
}

// The model's outputs for the operands among the design's inputs.
static lit *model_outputs(const circuit *model, const lit *design_inputs, netlist *miter)
{
    g_autofree lit *inputs = g_new(lit, model->inputs);
    memcpy(inputs, design_inputs, model->noise_at * sizeof *inputs);
    for (unsigned i = model->noise_at; i < model->inputs; i++)
        g_array_append_val(miter->inputs, (lit){inputs[i] = aig_variable(miter->graph)});
    lit *outputs = g_new(lit, model->outputs);
    netlist_step(model->netlist, miter->graph, inputs, NULL, outputs, NULL);
    return outputs;
}

// The outputs of a pack, laid out as the design's, from the model of one element.
static lit *pack_outputs(const circuit *c, const circuit *model, const lit *inputs, netlist *miter)
{
    const op *o = c->design->op;
    lit *outputs = g_new0(lit, c->outputs);
    for (unsigned k = 0; k < o->lanes; k++) {
        g_autofree lit *own = g_new0(lit, model->inputs);
        memcpy(own + model->at[X], inputs + c->at[X] + k * lane_bits(o, o->src),
               model->width[X] * sizeof *own);
        memcpy(own + model->at[SEED], inputs + c->at[SEED] + k * model->width[SEED],
               model->width[SEED] * sizeof *own);
        g_autofree lit *result = model_outputs(model, own, miter);
        memcpy(outputs + c->at[Y] + k * lane_bits(o, o->dst), result + model->at[Y],
               model->width[Y] * sizeof *result);
        for (unsigned bit = 0; bit < model->width[FLAGS]; bit++) {
            lit *flag = &outputs[c->at[FLAGS] + bit];
            *flag = aig_or(miter->graph, *flag, result[model->at[FLAGS] + bit]);
        }
    }
    return outputs;
}

// With --nan any, the lane's result is free where its input is NaN, as long as it is NaN too.
static lit is_nan(aig *g, cvt_format format, const lit *bits)
{
    const cvt_limits *limits = limits_of(format);
    unsigned magnitude = limits->bits - limits->pad - (limits->sign != 0);
    bits += limits->pad;
    if (!limits->quiet_nan)
        return LOW;
    if (limits->quiet_nan == limits->sign)
        return aig_and(g, bits[magnitude], is_at_most(g, bits, magnitude, 0));
    return aig_not(
        is_at_most(g, bits, magnitude, MAX(limits->largest, limits->infinity) >> limits->pad));
}

// Whether this bit of the result is free. Padding and the spare bits of a pack never are.
static lit is_excused(const circuit *c, aig *g, const lit *inputs, const lit *outputs, unsigned bit)
{
    const op *o = c->design->op;
    if (o->policy.nan != CVT_NAN_ANY)
        return LOW;
    unsigned k = bit / lane_bits(o, o->dst), in_lane = bit % lane_bits(o, o->dst);
    if (in_lane < limits_of(o->dst)->pad || in_lane >= o->dst_bits)
        return LOW;
    const lit *x = inputs + c->at[X] + k * lane_bits(o, o->src);
    const lit *y = outputs + c->at[Y] + bit - in_lane;
    return aig_and(g, is_nan(g, o->src, x),
                   limits_of(o->dst)->quiet_nan ? is_nan(g, o->dst, y) : HIGH);
}

outcome prove_values(const prover *p, const circuit *model, const op *member)
{
    const circuit *c = p->circuit;
    g_autoptr(aig) g = aig_new();
    g_autoptr(netlist) miter = netlist_new(g);
    g_autofree lit *inputs = any_inputs(c, member, g, miter->inputs),
                   *seen = g_new(lit, c->outputs);
    lit has_result = lone_result(p, member, g, inputs, seen);
    bool is_pack = member->kind == OP_ELEMENT && member->lanes > 1;
    g_autofree lit *expected =
        is_pack ? pack_outputs(c, model, inputs, miter) : model_outputs(model, inputs, miter);

    // An output a bit, so that the lanes of a register stay apart.
    g_array_append_val(miter->outputs, (lit){aig_not(has_result)});
    for (unsigned f = member->result; f < member->field_count; f++) {
        for (unsigned bit = 0; bit < c->width[f]; bit++) {
            lit differs = aig_xor(g, seen[c->at[f] + bit], expected[c->at[f] + bit]);
            if (f < member->results_end)
                g_array_append_val(
                    miter->outputs,
                    (lit){aig_and(g, aig_not(is_excused(c, g, inputs, seen, bit)), differs)});
            else if (c->design->checked_flags >> bit & 1)
                g_array_append_val(miter->outputs, differs);
        }
    }
    for (unsigned k = 0; k < c->design->extra_bits; k++)
        g_array_append_val(miter->outputs, (lit){aig_xor(g, seen[c->extra_at + k],
                                                         expected_extra(c, member, inputs, k))});

    drop_twins(miter, miter->latches);
    finding found;
    ask_abc(&miter, 1, 0, &found);
    outcome result = {found.answer, .timing = "steady"};
    if (found.answer == SOMETIMES) {
        g_autofree lit *values = replay_cycle(miter, found.trace->pdata[0], NULL);
        for (unsigned i = 0; i < c->inputs; i++)
            inputs[i] = mapped(values, inputs[i]);
        append_operands(c, inputs, result.vectors = batch_new(member, 1),
                        result.noises = g_ptr_array_new());
    }
    return result;
}

// Offers under a stall until the design must be full, then lets it flow.
unsigned reach_covers(const prover *p, const op *member)
{
    const circuit *c = p->circuit;
    g_autoptr(aig) constants = aig_new();
    g_autofree lit *state = state_after_reset(c, member), *inputs = quiet_inputs(c, member);
    g_autofree lit *outputs = g_new(lit, c->outputs);
    unsigned reached = 0;
    for (unsigned cycle = 0; cycle < 2 * (p->patience + 1); cycle++) {
        bool takes = cycle > p->patience || !c->design->has[OUT_READY];
        inputs[IN_VALID] = HIGH;
        inputs[OUT_READY] = takes;
        netlist_step(c->netlist, constants, inputs, state, outputs, state);
        reached |= 1U << (outputs[IN_READY] ? COVER_ACCEPT : COVER_FULL);
        reached |= outputs[OUT_VALID] << (takes ? COVER_RESULT : COVER_STALL);
    }
    return reached;
}
