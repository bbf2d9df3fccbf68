#include "formal/proof.h"

#include "formal/kinds.h"
#include "formal/seeds.h"
#include "ops/block.h"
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

lit *model_outputs(const circuit *model, const lit *design_inputs, netlist *miter)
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

// With --nan any, a lane's result is free where its input is NaN, as long as it is NaN too. Padding
// and the spare bits of a pack never are.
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

// Of a bit among the outputs; LOW for one that is not checked.
static lit is_wrong(const comparison *x, unsigned f, unsigned bit)
{
    const circuit *c = x->circuit;
    aig *g = x->miter->graph;
    lit differs = aig_xor(g, x->seen[c->at[f] + bit], x->expected[c->at[f] + bit]);
    if (f >= x->op->results_end)
        return c->design->checked_flags >> bit & 1 ? differs : LOW;
    return aig_and(g, aig_not(is_excused(c, g, x->inputs, x->seen, bit)), differs);
}

static lit is_extra_wrong(const comparison *x, unsigned k)
{
    return aig_xor(x->miter->graph, x->seen[x->circuit->extra_at + k],
                   expected_extra(x->circuit, x->op, x->inputs, k));
}

// An output a bit, so that the lanes of a register stay apart.
static void ask_for_any_fault(const comparison *x)
{
    const circuit *c = x->circuit;
    g_array_append_val(x->miter->outputs, (lit){aig_not(x->has_result)});
    for (unsigned f = x->op->result; x->expected && f < x->op->field_count; f++) {
        for (unsigned bit = 0; bit < c->width[f]; bit++)
            g_array_append_val(x->miter->outputs, (lit){is_wrong(x, f, bit)});
    }
    for (unsigned k = 0; k < c->design->extra_bits; k++)
        g_array_append_val(x->miter->outputs, (lit){is_extra_wrong(x, k)});
}

static void add_wrong(GArray *wrongs, lit is_wrong, lit is_of_kind, unsigned kind)
{
    g_array_append_val(wrongs, ((wrong_result){is_wrong, is_of_kind, kind}));
}

// Of an element op. A pack's flags are those of all its lanes, and go with the first lane's class.
static GArray *wrong_results(const comparison *x)
{
    const circuit *c = x->circuit;
    const op *o = x->op;
    g_assert(x->expected && o->lanes);
    aig *g = x->miter->graph;
    GArray *wrongs = g_array_new(false, false, sizeof(wrong_result));
    const lit *flags = x->expected + c->at[FLAGS];
    lit classes[INPUT_CLASSES] = {0}, ways[FIRST_FLAG_WAY], values_are_right = HIGH;
    for (unsigned k = o->lanes; k-- > 0;) {
        unsigned at = k * lane_bits(o, o->dst);
        classify_input(g, o->src, x->inputs + c->at[X] + k * lane_bits(o, o->src), flags, classes);
        classify_error(g, o->dst, x->seen + c->at[Y] + at, x->expected + c->at[Y] + at, ways);
        lit differs = LOW;
        for (unsigned bit = at; bit < at + lane_bits(o, o->dst); bit++)
            differs = aig_or(g, differs, is_wrong(x, Y, bit));
        for (unsigned i = 0; i < INPUT_CLASSES * FIRST_FLAG_WAY; i++)
            add_wrong(wrongs, differs,
                      aig_and(g, classes[i % INPUT_CLASSES], ways[i / INPUT_CLASSES]), i);
        values_are_right = aig_and(g, values_are_right, aig_not(differs));
    }
    for (unsigned bit = 0; bit < c->width[FLAGS]; bit++) {
        lit differs = aig_and(g, values_are_right, is_wrong(x, FLAGS, bit));
        for (unsigned i = 0; i < 2 * INPUT_CLASSES; i++)
            add_wrong(wrongs, differs,
                      aig_and(g, classes[i % INPUT_CLASSES], flags[bit] ^ i / INPUT_CLASSES),
                      (FIRST_FLAG_WAY + 2 * bit) * INPUT_CLASSES + i);
    }
    add_wrong(wrongs, aig_not(x->has_result), HIGH, OTHER_KIND);
    for (unsigned k = 0; k < c->design->extra_bits; k++)
        add_wrong(wrongs, is_extra_wrong(x, k), HIGH, OTHER_KIND);
    return wrongs;
}

// Each vector as a string of the variables that any_inputs makes.
static GPtrArray *as_variables(const circuit *c, const outcome *known)
{
    GPtrArray *strings = g_ptr_array_new_with_free_func(g_free);
    for (size_t row = 0; row < known->vectors->count; row++) {
        GString *bits = g_string_new(NULL);
        for (unsigned f = 0; f < known->vectors->result; f++) {
            for (unsigned bit = 0; bit < c->width[f]; bit++)
                g_string_append_c(bits, "01"[bit_of(cell(known->vectors, f, row), bit)]);
        }
        const uint8_t *noise = known->noises->pdata[row];
        for (unsigned bit = 0; noise && bit < c->design->noise_bits; bit++)
            g_string_append_c(bits, "01"[bit_of(noise, bit)]);
        g_ptr_array_add(strings, g_string_free(bits, false));
    }
    return strings;
}

// A quicker proof for lanes that share a seed. If it fails, that says nothing.
static bool holds_for_any_seeds(const prover *p, const comparison *x)
{
    int seed = field_with_role(x->op, ROLE_SEED);
    if (seed < 0 || !x->op->unit || x->op->lanes == 1 || !row_of_op(x->op)->seed_for_lane ||
        x->circuit->width[seed] != 32)
        return false;
    g_autoptr(netlist) freed = with_free_seeds(x->miter, x->inputs + x->circuit->at[seed]);
    drop_twins(freed, freed->latches);
    finding found;
    ask_abc(&freed, 1, p->seconds, &found);
    return found.answer == NEVER;
}

outcome prove_values(const prover *p, const circuit *model, const op *member, const outcome *known)
{
    const circuit *c = p->circuit;
    g_autoptr(aig) g = aig_new();
    g_autoptr(netlist) miter = netlist_new(g);
    g_autofree lit *inputs = any_inputs(c, member, g, miter->inputs),
                   *seen = g_new(lit, c->outputs);
    lit has_result = lone_result(p, member, g, inputs, seen);
    bool is_pack = member->kind == OP_ELEMENT && member->lanes > 1;
    g_autofree lit *expected = is_block_op(member) ? NULL
                               : is_pack           ? pack_outputs(c, model, inputs, miter)
                                                   : model_outputs(model, inputs, miter);
    comparison x = {c, member, miter, inputs, seen, expected, has_result};
    if (known) {
        g_autoptr(GArray) wrongs = wrong_results(&x);
        g_autoptr(GPtrArray) vectors = as_variables(c, known);
        ask_for_other_kinds(miter, wrongs, vectors);
    } else {
        ask_for_any_fault(&x);
    }
    g_autoptr(GPtrArray) operations = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(operations, g_memdup2(inputs, c->inputs * sizeof *inputs));
    if (is_block_op(member))
        add_block_lemmas(&x, p, model, operations);

    if (holds_for_any_seeds(p, &x))
        return (outcome){NEVER, .timing = "steady"};
    drop_twins(miter, miter->latches);
    finding found;
    if (is_block_op(member))
        found = ask_abc_for_lemmas(miter, p->seconds);
    else
        ask_abc(&miter, 1, p->seconds, &found);
    outcome result = {found.answer, .timing = "steady"};
    if (found.answer == SOMETIMES) {
        g_autofree lit *values = replay_cycle(miter, found.trace->pdata[0], NULL);
        result.vectors = batch_new(member, 1);
        result.noises = g_ptr_array_new();
        FOR_EACH(lit, each, operations) {
            for (unsigned i = 0; i < c->inputs; i++)
                each[i] = mapped(values, each[i]);
            append_operands(c, each, result.vectors, result.noises);
        }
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
