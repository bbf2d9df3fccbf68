// The handshake, by induction, with no knowledge of the design's insides.
//
// What a design *holds* is the list of results that would come out if it were now left to drain.
// After any reset that list must be empty, and each clock must change it as a queue changes:
//
//     held before, then the accepted operation's result  =  the result taken, then held after
//
// So nothing is lost, repeated, reordered or altered.
#include "base/fail.h"
#include "formal/proof.h"
#include "ops/batch.h"
#include "stimulus/timing.h"

enum { MOST_STATES = 512, SEARCH_SECONDS = 120 };

typedef struct {
    const prover *prover;
    const circuit *circuit;
    const op *op;
    aig *graph;
    unsigned flip_flops, width; // width: of a result, with its flags
    lit *operands;              // the inputs for any valid operation
    lit *own_result;            // what that operation gives alone
    netlist *miter;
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
        lit is_next = aig_and(x->graph, aig_not(l->exists[k]), k ? l->exists[k - 1] : HIGH);
        lit lands = aig_and(x->graph, condition, is_next), *bits = l->bits + (size_t)k * x->width;
        for (unsigned i = 0; lands != LOW && i < x->width; i++)
            bits[i] = aig_mux(x->graph, lands, outputs[CONTROL_COUNT + i], bits[i]);
        l->exists[k] = aig_or(x->graph, l->exists[k], lands);
    }
}

// Appends what the design holds. Returns whether it then takes an operation again.
static lit drain(const context *x, const lit *from, list *l, bool offer_after)
{
    const circuit *c = x->circuit;
    g_autofree lit *state = g_memdup2(from, (x->flip_flops + 1) * sizeof *from);
    g_autofree lit *inputs = quiet_inputs(c, x->op->members[0]), *outputs = g_new(lit, c->outputs);
    inputs[OUT_READY] = HIGH;
    for (unsigned cycle = 0; cycle < x->prover->patience; cycle++) {
        netlist_step(c->netlist, x->graph, inputs, state, outputs, state);
        append(x, l, outputs[OUT_VALID], outputs);
    }
    lit accepts = offer_after && c->design->has[IN_READY] ? LOW : HIGH;
    inputs[IN_VALID] = HIGH;
    for (unsigned cycle = 0; cycle <= x->prover->patience && accepts != HIGH; cycle++) {
        netlist_step(c->netlist, x->graph, inputs, state, outputs, state);
        accepts = aig_or(x->graph, accepts, outputs[IN_READY]);
    }
    return accepts;
}

static lit compare_and_free(const context *x, list a, list b)
{
    lit differ = aig_differ(x->graph, a.exists, b.exists, a.length);
    differ =
        aig_or(x->graph, differ, aig_differ(x->graph, a.bits, b.bits, (size_t)a.length * x->width));
    g_free(a.exists);
    g_free(a.bits);
    g_free(b.exists);
    g_free(b.bits);
    return differ;
}

// Takes one clock from `state` into `next`, and returns whether that breaks the rule.
static lit step(const context *x, const lit *state, lit offers, lit takes, lit *next, lit *accepts)
{
    const circuit *c = x->circuit;
    g_autofree lit *outputs = g_new(lit, c->outputs);
    x->operands[IN_VALID] = offers;
    x->operands[OUT_READY] = takes;
    netlist_step(c->netlist, x->graph, x->operands, state, outputs, next);
    *accepts = aig_and(x->graph, offers, outputs[IN_READY]);

    list before = new_list(x), after = new_list(x);
    drain(x, state, &before, false);
    append(x, &before, *accepts, x->own_result);
    append(x, &after, aig_and(x->graph, takes, outputs[OUT_VALID]), outputs);
    lit is_alive = drain(x, next, &after, true);
    return aig_or(x->graph, aig_not(is_alive), compare_and_free(x, before, after));
}

static lit new_input(const context *x)
{
    lit variable = aig_variable(x->graph);
    g_array_append_val(x->miter->inputs, variable);
    return variable;
}

static context new_context(const prover *p, const op *o)
{
    const circuit *c = p->circuit;
    context x = {p,
                 c,
                 o,
                 aig_new(),
                 c->netlist->latches->len,
                 c->outputs - CONTROL_COUNT,
                 .own_result = g_new(lit, c->outputs)};
    x.miter = netlist_new(x.graph);
    x.operands = any_inputs(c, o, x.graph, x.miter->inputs);
    return x;
}

static void free_context(context *x)
{
    netlist_free(x->miter);
    aig_free(x->graph);
    g_free(x->operands);
    g_free(x->own_result);
}

// Resets the design, and returns whether that leaves a result in it.
static lit reset_fails(const context *x, const lit *busy, lit *state)
{
    lit shows_one = apply_reset(x->circuit, x->op->members[0], x->graph, busy, state);
    list held = new_list(x);
    drain(x, state, &held, false);
    return aig_or(x->graph, shows_one, compare_and_free(x, held, new_list(x)));
}

// The same in mid-stream, from `state` into `next`. A start value is no help there, and an elastic
// design is reset whatever its handshake is doing.
static lit later_reset_fails(const context *x, const lit *state, lit offers, lit takes, lit *next)
{
    const design *d = x->circuit->design;
    memcpy(next, state, x->flip_flops * sizeof *state);
    x->operands[IN_VALID] = offers;
    x->operands[OUT_READY] = takes;
    return d->has[RESET] ? reset_fails(x, d->is_elastic ? x->operands : NULL, next) : LOW;
}

// From any state that the design may power up in. `holds_any` is set if reset leaves a result.
static lit *any_state_after_reset(const context *x, lit *holds_any)
{
    lit *state = g_new0(lit, x->flip_flops + 1);
    for (unsigned i = 0; i < x->flip_flops; i++) {
        lit start = LATCH(x->circuit->netlist, i).start;
        state[i] = start <= HIGH ? start : new_input(x);
    }
    *holds_any = reset_fails(x, NULL, state);
    return state;
}

// A state with each flip-flop 0, 1 or x.
static void note_state(const context *x, const lit *state, GPtrArray *found)
{
    char *name = g_malloc0(x->flip_flops + 1);
    for (unsigned i = 0; i < x->flip_flops; i++)
        name[i] = "01x"[MIN(state[i], 2)];
    if (g_ptr_array_find_with_equal_func(found, name, g_str_equal, NULL))
        g_free(name);
    else
        g_ptr_array_add(found, name);
}

// Visits every state of the flip-flops that data does not reach, under every pair of in_valid and
// out_ready. Each is a case of the induction step, and most fold to nothing without a solver.
static outcome by_induction(const prover *p, const op *o)
{
    context x = new_context(p, o);
    lone_result(p, o->members[0], x.graph, x.operands, x.own_result);
    lit broken, accepts;
    g_autofree lit *state = any_state_after_reset(&x, &broken),
                   *next = g_new0(lit, x.flip_flops + 1);
    g_autofree lit *unknown = g_new(lit, x.flip_flops + 1);
    for (unsigned i = 0; i < x.flip_flops; i++)
        unknown[i] = new_input(&x);
    lit may_offer = new_input(&x), may_take = new_input(&x);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    note_state(&x, state, states);
    g_array_append_val(x.miter->outputs, broken);
    for (unsigned s = 0; s < states->len && states->len <= MOST_STATES && broken != HIGH; s++) {
        const char *name = states->pdata[s];
        for (unsigned i = 0; i < x.flip_flops; i++)
            state[i] = name[i] == 'x' ? unknown[i] : name[i] == '1';
        broken = later_reset_fails(&x, state, may_offer, may_take, next);
        g_array_append_val(x.miter->outputs, broken);
        note_state(&x, next, states);
        for (unsigned actions = 0; actions <= (DO_OFFER | DO_TAKE) && broken != HIGH; actions++) {
            if (!(actions & DO_TAKE) && !p->circuit->design->has[OUT_READY])
                continue;
            broken = step(&x, state, (actions & DO_OFFER) != 0, (actions & DO_TAKE) != 0, next,
                          &accepts);
            g_array_append_val(x.miter->outputs, broken);
            note_state(&x, next, states);
        }
    }
    finding found = {UNDECIDED, NULL};
    if (states->len <= MOST_STATES)
        ask_abc(&x.miter, 1, 0, &found);
    free_context(&x);
    return (outcome){found.answer,
                     .method = g_strdup_printf("induction over %u control state%s", states->len,
                                               states->len == 1 ? "" : "s")};
}

static lit new_flip_flop(const context *x)
{
    latch l = {aig_variable(x->graph), LOW, LOW};
    g_array_append_val(x->miter->latches, l);
    return l.now;
}

static void read_counterexample(const context *x, const GPtrArray *trace, lit accepts, lit resets,
                                outcome *result)
{
    const circuit *c = x->circuit;
    g_autofree lit *state = g_new0(lit, x->miter->latches->len), *inputs = g_new0(lit, c->inputs);
    GString *pattern = g_string_new(NULL);
    result->vectors = batch_new(x->op, 1);
    for (unsigned cycle = 0; cycle < trace->len; cycle++) {
        g_autofree lit *values = replay_cycle(x->miter, trace->pdata[cycle], state);
        for (unsigned i = 0; i < c->inputs; i++)
            inputs[i] = mapped(values, x->operands[i]);
        g_string_append_c(pattern,
                          TIMING_LETTERS[inputs[IN_VALID] * DO_OFFER + inputs[OUT_READY] * DO_TAKE +
                                         mapped(values, resets) * DO_RESET]);
        if (mapped(values, accepts) || !c->design->has[IN_VALID] || cycle + 1 == trace->len)
            append_operands(c, inputs, result->vectors);
    }
    for (unsigned cycle = 0; cycle < x->prover->patience; cycle++)
        g_string_append_c(pattern, TIMING_LETTERS[DO_TAKE]);
    result->timing = g_string_free(pattern, false);
}

// The same rule as a property of the running design, for ABC to find the invariant or a trace.
// Here an offer stands until it is taken, as it does in simulation.
static outcome by_search(const prover *p, const op *o)
{
    context x = new_context(p, o);
    const circuit *c = p->circuit;
    lit starts_full, accepts, has_started = new_flip_flop(&x), is_waiting = new_flip_flop(&x);
    g_autofree lit *state = any_state_after_reset(&x, &starts_full),
                   *next = g_new0(lit, x.flip_flops + 1);
    for (unsigned i = 0; i < x.flip_flops; i++)
        state[i] = aig_mux(x.graph, has_started, new_flip_flop(&x), state[i]);
    for (unsigned i = CONTROL_COUNT; c->design->has[IN_READY] && i < c->result_op_at; i++) {
        x.operands[i] = aig_mux(x.graph, is_waiting, new_flip_flop(&x), x.operands[i]);
        LATCH(x.miter, x.miter->latches->len - 1).next = x.operands[i];
    }
    lone_result(p, o->members[0], x.graph, x.operands, x.own_result);
    lit offers = aig_or(x.graph, is_waiting, new_input(&x));
    lit takes = c->design->has[OUT_READY] ? new_input(&x) : HIGH;
    lit resets = c->design->has[RESET] ? new_input(&x) : LOW, goes_on = aig_not(resets);
    g_autofree lit *cleared = g_new0(lit, x.flip_flops + 1);
    lit bad_reset = later_reset_fails(&x, state, offers, takes, cleared);
    lit broken =
        aig_mux(x.graph, resets, bad_reset, step(&x, state, offers, takes, next, &accepts));
    g_array_append_val(x.miter->outputs, (lit){aig_or(x.graph, starts_full, broken)});
    LATCH(x.miter, 0).next = HIGH;
    LATCH(x.miter, 1).next = aig_and(x.graph, goes_on, aig_and(x.graph, offers, aig_not(accepts)));
    for (unsigned i = 0; i < x.flip_flops; i++)
        LATCH(x.miter, 2 + i).next = aig_mux(x.graph, resets, cleared[i], next[i]);
    accepts = aig_and(x.graph, goes_on, accepts);

    finding found;
    ask_abc(&x.miter, 1, SEARCH_SECONDS, &found);
    outcome result = {found.answer, .method = "an inductive invariant that ABC found"};
    if (found.answer == SOMETIMES)
        read_counterexample(&x, found.trace, accepts, resets, &result);
    free_context(&x);
    return result;
}

outcome prove_order(const prover *p, const op *o)
{
    // The induction may fail on a state that cannot be reached, so only its success counts.
    outcome result = by_induction(p, o);
    return result.answer == NEVER ? result : by_search(p, o);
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
