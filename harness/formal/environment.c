#include "formal/environment.h"

#include "ops/batch.h"
#include "stimulus/timing.h"

enum { HAS_STARTED, IS_WAITING }; // the miter's first flip-flops
enum { ALARM_SECONDS = 60 };

environment new_environment(const circuit *c, const op *o)
{
    environment e = {c, o, aig_new(), .flip_flops = c->netlist->latches->len};
    e.miter = netlist_new(e.graph);
    e.inputs = any_inputs(c, o, e.graph, e.miter->inputs);
    return e;
}

void free_environment(environment *e)
{
    netlist_free_with_graph(e->miter);
    g_free(e->inputs);
    g_free(e->later);
    g_free(e->state);
}

lit new_input(const environment *e)
{
    lit variable = aig_variable(e->graph);
    g_array_append_val(e->miter->inputs, variable);
    return variable;
}

static lit new_flip_flop(const environment *e)
{
    latch l = {aig_variable(e->graph), LOW, LOW};
    g_array_append_val(e->miter->latches, l);
    return l.now;
}

void start_running(environment *e, const lit *start)
{
    const circuit *c = e->circuit;
    const design *d = c->design;
    lit has_started = new_flip_flop(e), is_waiting = new_flip_flop(e);
    e->state = g_new(lit, e->flip_flops + 1);
    e->state_at = e->miter->latches->len;
    for (unsigned i = 0; i < e->flip_flops; i++)
        e->state[i] = aig_mux(e->graph, has_started, new_flip_flop(e), start[i]);
    for (unsigned i = CONTROL_COUNT; d->has[IN_READY] && i < c->undefined_at; i++) {
        e->inputs[i] = aig_mux(e->graph, is_waiting, new_flip_flop(e), e->inputs[i]);
        LATCH(e->miter, e->miter->latches->len - 1).next = e->inputs[i];
    }
    e->inputs[IN_VALID] = aig_or(e->graph, d->has[IN_READY] ? is_waiting : LOW, new_input(e));
    e->inputs[OUT_READY] = d->has[OUT_READY] ? new_input(e) : HIGH;
    e->resets = d->has[RESET] ? new_input(e) : LOW;
}

lit *inputs_in_reset(const environment *e)
{
    const circuit *c = e->circuit;
    lit *inputs = quiet_inputs(c, e->op->members[0]);
    for (unsigned i = 0; i < c->inputs; i++) {
        if (i == OUT_READY || i >= c->undefined_at || resets_in_stream(c->design))
            inputs[i] = e->inputs[i];
    }
    return inputs;
}

static void read_trace(const environment *e, const GPtrArray *trace, const lit *outputs,
                       outcome *result)
{
    const circuit *c = e->circuit;
    g_autofree lit *state = g_new0(lit, e->miter->latches->len + 1),
                   *inputs = g_new0(lit, c->inputs);
    GString *pattern = g_string_new(NULL);
    result->vectors = batch_new(e->op, 1);
    result->cycles = batch_new(e->op, 1);
    result->noises = g_ptr_array_new();
    for (unsigned cycle = 0; cycle < trace->len; cycle++) {
        g_autofree lit *values = replay_cycle(e->miter, trace->pdata[cycle], state);
        for (unsigned i = 0; i < c->inputs; i++)
            inputs[i] = mapped(values, e->inputs[i]);
        bool resets = mapped(values, e->resets), is_last = cycle + 1 == trace->len;
        bool accepts = !resets && inputs[IN_VALID] && mapped(values, outputs[IN_READY]);
        g_string_append_c(pattern, TIMING_LETTERS[inputs[IN_VALID] * DO_OFFER +
                                                  inputs[OUT_READY] * DO_TAKE + resets * DO_RESET]);
        if (accepts || !c->design->has[IN_VALID] || is_last)
            append_operands(c, inputs, result->vectors, result->noises);
        append_operands(c, inputs, result->cycles, NULL);
        bool leaves = inputs[OUT_READY] && mapped(values, outputs[OUT_VALID]);
        if (!is_last && (resets || leaves))
            result->due = resets ? result->vectors->count : result->due + 1;
        for (unsigned i = 0; is_last && e->later && i < c->inputs; i++)
            inputs[i] = mapped(values, e->later[i]);
        if (is_last)
            append_operands(c, inputs, result->cycles, NULL);
    }
    result->due = MIN(result->due, result->vectors->count - 1);
    result->timing = g_string_free(pattern, false);
}

outcome search(const environment *e, lit broken, const lit *outputs, const lit *next,
               const lit *cleared, unsigned seconds)
{
    aig *g = e->graph;
    lit is_held_back = aig_and(g, e->inputs[IN_VALID], aig_not(outputs[IN_READY]));
    LATCH(e->miter, HAS_STARTED).next = HIGH;
    LATCH(e->miter, IS_WAITING).next =
        offers_stand(e->circuit->design) ? aig_and(g, aig_not(e->resets), is_held_back) : LOW;
    for (unsigned i = 0; i < e->flip_flops; i++)
        LATCH(e->miter, e->state_at + i).next = aig_mux(g, e->resets, cleared[i], next[i]);
    g_array_append_val(e->miter->outputs, broken);
    // With no flip-flop left, ABC takes its quicker way for plain logic.
    g_autoptr(GArray) all = g_array_copy(e->miter->latches);
    g_array_set_size(e->miter->latches, 0);
    g_free(add_needed_latches(e->miter, all));
    finding found;
    ask_abc(&e->miter, 1, seconds, &found);
    g_array_set_size(e->miter->latches, 0);
    g_array_append_vals(e->miter->latches, all->data, all->len);

    outcome result = {found.answer, .method = "an inductive invariant that ABC found"};
    if (found.answer == SOMETIMES)
        read_trace(e, found.trace, outputs, &result);
    return result;
}

static outcome find_alarm_of(const circuit *c, const op *o)
{
    environment e = new_environment(c, o);
    g_autofree lit *start = g_new0(lit, e.flip_flops + 1), *next = g_new0(lit, e.flip_flops + 1);
    g_autofree lit *outputs = g_new(lit, c->outputs), *at_power_up = quiet_inputs(c, o->members[0]);
    for (unsigned i = 0; i < e.flip_flops; i++)
        start[i] = LATCH(c->netlist, i).start == HIGH;
    for (unsigned i = c->undefined_at; i < c->inputs; i++)
        at_power_up[i] = e.inputs[i];
    apply_reset(c, o->members[0], e.graph, at_power_up, start);
    start_running(&e, start);
    netlist_step(c->netlist, e.graph, e.inputs, e.state, outputs, next);
    g_autofree lit *cleared = g_memdup2(e.state, (e.flip_flops + 1) * sizeof(lit));
    g_autofree lit *in_reset = inputs_in_reset(&e);
    if (c->design->has[RESET])
        apply_reset(c, o->members[0], e.graph, in_reset, cleared);
    lit sounds = aig_and(e.graph, outputs[c->outputs - 1], aig_not(e.resets));
    outcome result = search(&e, sounds, outputs, next, cleared, ALARM_SECONDS);
    free_environment(&e);
    return result;
}

outcome find_alarm(const circuit *c)
{
    const op *o = c->design->op;
    if (!results_depend_on_op(c))
        return find_alarm_of(c, o);
    outcome result = {.answer = NEVER};
    for (unsigned m = 0; m < o->member_count && result.answer == NEVER; m++)
        result = find_alarm_of(c, o->members[m]);
    return result;
}

bool results_depend_on_op(const circuit *c)
{
    const netlist *n = c->netlist;
    g_autoptr(GArray) cone = aig_cone(n->graph, (const lit *)n->outputs->data, n->outputs->len);
    for (unsigned i = 0; i < cone->len; i++) {
        for (unsigned bit = 0; bit < RESULT_OP_BITS; bit++) {
            if (LIT(cone, i) == LIT(n->inputs, c->result_op_at + bit) / 2)
                return true;
        }
    }
    return false;
}
