// The handshake, by induction, with no knowledge of the design's insides.
//
// What a design *holds* is the list of results that would come out if it were now left to drain.
// After any reset that list must be empty, and each clock must change it as a queue changes:
//
//     held before, then the accepted operation's result  =  the result taken, then held after
//
// So nothing is lost, repeated, reordered or altered. Unless the handshake is loose, a stalled
// result must also show, and stay as it is.
#include "formal/proof.h"
#include "formal/states.h"
#include "stimulus/timing.h"

#include <string.h>

enum { MOST_STATES = 512, SEARCH_SECONDS = 120, DEEP = 6 };

typedef struct {
    environment e;
    const prover *prover;
    unsigned width;  // of a result, with its flags and what --expect names
    lit *own_result; // what the environment's operation gives alone
} context;

// Entry k of a list, for each k: whether it is there, and its bits.
typedef struct {
    lit *exists, *bits;
    unsigned length;
} list;

static list new_list(const context *x)
{
    unsigned length = x->prover->patience + 2;
    return (list){g_new0(lit, length), g_new0(lit, (size_t)length * x->width), length};
}

static void append(const context *x, list *l, lit condition, const lit *outputs)
{
    for (unsigned k = l->length; k-- > 0;) {
        lit is_next = aig_and(x->e.graph, aig_not(l->exists[k]), k ? l->exists[k - 1] : HIGH);
        lit lands = aig_and(x->e.graph, condition, is_next), *bits = l->bits + (size_t)k * x->width;
        for (unsigned i = 0; lands != LOW && i < x->width; i++)
            bits[i] = aig_mux(x->e.graph, lands, outputs[CONTROL_COUNT + i], bits[i]);
        l->exists[k] = aig_or(x->e.graph, l->exists[k], lands);
    }
}

// Appends what the design holds. Returns whether it then takes an operation again.
static lit drain(const context *x, const lit *from, list *l, bool offer_after)
{
    const circuit *c = x->e.circuit;
    g_autofree lit *state = g_memdup2(from, (x->e.flip_flops + 1) * sizeof *from);
    g_autofree lit *inputs = quiet_inputs(c, x->e.op->members[0]),
                   *outputs = g_new(lit, c->outputs);
    inputs[OUT_READY] = HIGH;
    for (unsigned cycle = 0; cycle < x->prover->patience; cycle++) {
        netlist_step(c->netlist, x->e.graph, inputs, state, outputs, state);
        append(x, l, outputs[OUT_VALID], outputs);
    }
    lit accepts = offer_after && c->design->has[IN_READY] ? LOW : HIGH;
    inputs[IN_VALID] = HIGH;
    for (unsigned cycle = 0; cycle <= x->prover->patience && accepts != HIGH; cycle++) {
        netlist_step(c->netlist, x->e.graph, inputs, state, outputs, state);
        accepts = aig_or(x->e.graph, accepts, outputs[IN_READY]);
    }
    return accepts;
}

static lit compare_and_free(const context *x, list a, list b)
{
    lit differ = aig_differ(x->e.graph, a.exists, b.exists, a.length);
    differ = aig_or(x->e.graph, differ,
                    aig_differ(x->e.graph, a.bits, b.bits, (size_t)a.length * x->width));
    g_free(a.exists);
    g_free(a.bits);
    g_free(b.exists);
    g_free(b.bits);
    return differ;
}

// Whether a result that is due stays hidden for as long as out_ready stays low.
static lit waits_for_ready(const context *x, const lit *from, lit offers, lit holds_any)
{
    const circuit *c = x->e.circuit;
    aig *g = x->e.graph;
    g_autofree lit *state = g_memdup2(from, (x->e.flip_flops + 1) * sizeof *from);
    g_autofree lit *inputs = g_memdup2(x->e.inputs, c->inputs * sizeof(lit));
    g_autofree lit *outputs = g_new(lit, c->outputs);
    lit is_hidden = aig_or(g, offers, holds_any);
    inputs[OUT_READY] = LOW;
    for (unsigned cycle = 0; cycle <= 2 * x->prover->patience && is_hidden != LOW; cycle++) {
        inputs[IN_VALID] = offers;
        netlist_step(c->netlist, g, inputs, state, outputs, state);
        is_hidden = aig_and(g, is_hidden, aig_not(outputs[OUT_VALID]));
        offers = aig_and(g, offers, aig_not(outputs[IN_READY]));
    }
    return is_hidden;
}

// Whether what a stalled design has `shown` can be different on the next cycle.
static lit changes_while_stalled(const context *x, const lit *shown, const lit *next)
{
    const circuit *c = x->e.circuit;
    aig *g = x->e.graph;
    lit is_stalled = aig_and(g, shown[OUT_VALID], aig_not(x->e.inputs[OUT_READY]));
    lit is_held_back = aig_and(g, x->e.inputs[IN_VALID], aig_not(shown[IN_READY])), changes = LOW;
    g_autofree lit *inputs = g_new(lit, c->inputs), *outputs = g_new(lit, c->outputs);
    for (unsigned i = 0; i < c->inputs; i++)
        inputs[i] = aig_mux(g, is_held_back, x->e.inputs[i], x->e.later[i]);
    for (unsigned actions = 0; is_stalled != LOW && actions <= (DO_OFFER | DO_TAKE); actions++) {
        inputs[IN_VALID] = actions & DO_OFFER ? HIGH : is_held_back;
        inputs[OUT_READY] = (actions & DO_TAKE) != 0;
        netlist_step(c->netlist, g, inputs, next, outputs, NULL);
        changes =
            aig_or(g, changes, aig_differ(g, outputs + OUT_VALID, shown + OUT_VALID, 1 + x->width));
    }
    return aig_and(g, is_stalled, changes);
}

// Takes one clock from `state` into `next`, and returns whether that breaks a rule.
static lit step(const context *x, const lit *state, lit *outputs, lit *next)
{
    const design *d = x->e.circuit->design;
    aig *g = x->e.graph;
    lit offers = x->e.inputs[IN_VALID], takes = x->e.inputs[OUT_READY], broken = LOW;
    netlist_step(x->e.circuit->netlist, g, x->e.inputs, state, outputs, next);

    list before = new_list(x), after = new_list(x);
    drain(x, state, &before, false);
    if (d->has[OUT_READY] && !d->is_loose && takes != HIGH)
        broken = aig_or(g, waits_for_ready(x, state, offers, before.exists[0]),
                        changes_while_stalled(x, outputs, next));
    append(x, &before, aig_and(g, offers, outputs[IN_READY]), x->own_result);
    append(x, &after, aig_and(g, takes, outputs[OUT_VALID]), outputs);
    broken = aig_or(g, broken, aig_not(drain(x, next, &after, true)));
    return aig_or(g, broken, compare_and_free(x, before, after));
}

static context new_context(const prover *p, const op *o)
{
    const circuit *c = p->circuit;
    context x = {new_environment(c, o), p, c->outputs - CONTROL_COUNT, g_new(lit, c->outputs)};
    x.e.later = any_inputs(c, o, x.e.graph, x.e.miter->inputs);
    return x;
}

static void free_context(context *x)
{
    free_environment(&x->e);
    g_free(x->own_result);
}

static answer settle_at_once(context *x)
{
    finding found;
    ask_abc(&x->e.miter, 1, x->prover->seconds, &found);
    free_context(x);
    return found.answer;
}

// Resets the design, and returns whether that leaves a result in it.
static lit reset_fails(const context *x, const lit *busy, lit *state)
{
    lit shows_one = apply_reset(x->e.circuit, x->e.op->members[0], x->e.graph, busy, state);
    list held = new_list(x);
    drain(x, state, &held, false);
    return aig_or(x->e.graph, shows_one, compare_and_free(x, held, new_list(x)));
}

// The same in mid-stream, from `state` into `next`. A start value is no help there.
static lit later_reset_fails(const context *x, const lit *state, lit *next)
{
    g_autofree lit *inputs = inputs_in_reset(&x->e);
    memcpy(next, state, x->e.flip_flops * sizeof *state);
    return x->e.circuit->design->has[RESET] ? reset_fails(x, inputs, next) : LOW;
}

// Any state, or if `at_power_up` any that agrees with the declared start values.
static lit *any_state(const context *x, bool at_power_up)
{
    lit *state = g_new0(lit, x->e.flip_flops + 1);
    for (unsigned i = 0; i < x->e.flip_flops; i++) {
        lit start = LATCH(x->e.circuit->netlist, i).start;
        state[i] = at_power_up && start <= HIGH ? start : new_input(&x->e);
    }
    return state;
}

// Visits every state of the flip-flops that data does not reach, under every pair of in_valid and
// out_ready. Each is a case of the induction step, and most fold to nothing without a solver.
static outcome by_induction(const prover *p, const op *o)
{
    context x = new_context(p, o);
    lone_result(p, o->members[0], x.e.graph, x.e.inputs, x.own_result);
    g_autofree lit *state = any_state(&x, true), *unknown = any_state(&x, false);
    g_autofree lit *next = g_new0(lit, x.e.flip_flops + 1),
                   *outputs = g_new(lit, p->circuit->outputs);
    lit broken = reset_fails(&x, NULL, state), may_offer = new_input(&x.e),
        may_take = new_input(&x.e);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    note_state(states, state, x.e.flip_flops);
    g_array_append_val(x.e.miter->outputs, broken);
    for (unsigned s = 0; s < states->len && states->len <= MOST_STATES && broken != HIGH; s++) {
        enter_state(states->pdata[s], unknown, state);
        x.e.inputs[IN_VALID] = may_offer;
        x.e.inputs[OUT_READY] = may_take;
        broken = later_reset_fails(&x, state, next);
        g_array_append_val(x.e.miter->outputs, broken);
        note_state(states, next, x.e.flip_flops);
        for (unsigned actions = 0; actions <= (DO_OFFER | DO_TAKE) && broken != HIGH; actions++) {
            if (!(actions & DO_TAKE) && !p->circuit->design->has[OUT_READY])
                continue;
            x.e.inputs[IN_VALID] = (actions & DO_OFFER) != 0;
            x.e.inputs[OUT_READY] = (actions & DO_TAKE) != 0;
            broken = step(&x, state, outputs, next);
            g_array_append_val(x.e.miter->outputs, broken);
            note_state(states, next, x.e.flip_flops);
        }
    }
    if (states->len > MOST_STATES)
        g_array_append_val(x.e.miter->outputs, (lit){HIGH});
    return (outcome){settle_at_once(&x),
                     .method = g_strdup_printf("induction over %u control state%s", states->len,
                                               states->len == 1 ? "" : "s")};
}

// One cycle with any inputs.
static void run_freely(const context *x, lit *state, lit *outputs)
{
    g_autofree lit *inputs = any_inputs(x->e.circuit, x->e.op, x->e.graph, x->e.miter->inputs);
    inputs[IN_VALID] = new_input(&x->e);
    netlist_step(x->e.circuit->netlist, x->e.graph, inputs, state, outputs, state);
}

// A deep pipeline has too many states to visit. But if it cannot stall, it is enough that from any
// state at all it answers an offer, and only that, a latency later, and is silent until then after
// a reset.
static outcome by_unrolling(const prover *p, const op *o)
{
    context x = new_context(p, o);
    const circuit *c = p->circuit;
    aig *g = x.e.graph;
    lone_result(p, o->members[0], g, x.e.inputs, x.own_result);
    g_autofree lit *outputs = g_new(lit, c->outputs);
    for (lit offers = LOW; offers <= HIGH; offers++) {
        g_autofree lit *state = any_state(&x, false);
        x.own_result[OUT_VALID] = x.e.inputs[IN_VALID] = offers;
        netlist_step(c->netlist, g, x.e.inputs, state, outputs, state);
        for (int cycle = 0; cycle < c->design->latency; cycle++)
            run_freely(&x, state, outputs);
        for (unsigned i = OUT_VALID; i < (offers ? c->outputs : CONTROL_COUNT); i++)
            g_array_append_val(x.e.miter->outputs, (lit){aig_xor(g, outputs[i], x.own_result[i])});
    }
    g_autofree lit *state = any_state(&x, false);
    g_array_append_val(x.e.miter->outputs, (lit){apply_reset(c, o->members[0], g, NULL, state)});
    for (int cycle = 0; cycle < c->design->latency; cycle++) {
        run_freely(&x, state, outputs);
        g_array_append_val(x.e.miter->outputs, outputs[OUT_VALID]);
    }
    return (outcome){settle_at_once(&x), .method = "unrolling its pipeline"};
}

// The same rules as a property of the running design, for ABC to find the invariant or a trace.
static outcome by_search(const prover *p, const op *o)
{
    context x = new_context(p, o);
    g_autofree lit *start = any_state(&x, true), *outputs = g_new(lit, p->circuit->outputs);
    g_autofree lit *next = g_new0(lit, x.e.flip_flops + 1),
                   *cleared = g_new0(lit, x.e.flip_flops + 1);
    lit starts_full = reset_fails(&x, NULL, start);
    start_running(&x.e, start);
    lone_result(p, o->members[0], x.e.graph, x.e.inputs, x.own_result);
    lit bad_reset = later_reset_fails(&x, x.e.state, cleared);
    lit broken = aig_mux(x.e.graph, x.e.resets, bad_reset, step(&x, x.e.state, outputs, next));
    outcome result = search(&x.e, aig_or(x.e.graph, starts_full, broken), outputs, next, cleared,
                            p->seconds ? p->seconds : SEARCH_SECONDS);
    free_context(&x);
    return result;
}

outcome prove_order(const prover *p, const op *o)
{
    const design *d = p->circuit->design;
    bool is_deep =
        d->latency > DEEP && !d->latency_varies && !d->has[IN_READY] && !d->has[OUT_READY];
    // Either may fail on a state that cannot be reached, so only its success counts.
    outcome result = is_deep ? by_unrolling(p, o) : (outcome){.answer = UNDECIDED};
    result = result.answer == NEVER ? result : by_induction(p, o);
    return result.answer == NEVER ? result : by_search(p, o);
}
