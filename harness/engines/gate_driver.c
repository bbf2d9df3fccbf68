// These are the rules of driver.c, one gate at a time.
#include "engines/gate_driver.h"

#include "formal/environment.h"
#include "stimulus/timing.h"

enum { SPARE_SLOTS = 3 }; // for a design that may hold more than its latency shows

typedef struct {
    const circuit *circuit;
    const design *design;
    aig *graph;
    netlist *netlist;
    unsigned width; // of what is due for one vector: the outputs, and then the op's number
} builder;

static lit *new_inputs(const builder *b, unsigned count)
{
    lit *bits = g_new(lit, count + 1);
    for (unsigned i = 0; i < count; i++)
        g_array_append_val(b->netlist->inputs, (lit){bits[i] = aig_variable(b->graph)});
    return bits;
}

// Flip-flops get their next values later, through this.
typedef struct {
    unsigned first;
    lit *now;
} flip_flops;

static flip_flops new_flip_flops(const builder *b, unsigned count)
{
    flip_flops f = {b->netlist->latches->len, g_new0(lit, count + 1)};
    for (unsigned i = 0; i < count; i++)
        g_array_append_val(b->netlist->latches,
                           ((latch){f.now[i] = aig_variable(b->graph), LOW, LOW}));
    return f;
}

static void set_next(const builder *b, flip_flops f, unsigned i, lit next)
{
    LATCH(b->netlist, f.first + i).next = next;
}

// While an offer waits, its bits stand.
static void hold(const builder *b, lit is_waiting, lit *bits, unsigned count)
{
    for (unsigned i = 0; is_waiting != LOW && i < count; i++) {
        if (bits[i] <= HIGH)
            continue;
        flip_flops kept = new_flip_flops(b, 1);
        set_next(b, kept, 0, bits[i] = aig_mux(b->graph, is_waiting, kept.now[0], bits[i]));
        g_free(kept.now);
    }
}

// Fills in a vector's inputs of the circuit, and returns what is due for it.
static lit *new_vector(const builder *b, lit *inputs)
{
    const circuit *c = b->circuit;
    const op *o = b->design->op;
    g_autofree lit *operands = new_inputs(b, c->result_op_at - CONTROL_COUNT);
    g_autofree lit *results = new_inputs(b, c->extra_at - CONTROL_COUNT);
    g_autofree lit *noise = new_inputs(b, b->design->noise_bits);
    memcpy(inputs + c->noise_at, noise, b->design->noise_bits * sizeof *inputs);
    lit *due = g_new0(lit, b->width), *number = due + b->width - RESULT_OP_BITS;
    for (unsigned f = 0; f < o->field_count; f++) {
        // One op of a unit leaves the rest of each field 0, and a pinned operand stays as it is.
        bool is_fixed = f < o->result && o->kind != OP_UNIT &&
                        domain_of(b->design->domain, o)->fields[f].pinned;
        unsigned at = c->at[f] - CONTROL_COUNT;
        if (!is_fixed)
            memcpy(f < o->result ? inputs + c->at[f] : due + at,
                   (f < o->result ? operands : results) + at, o->fields[f].width * sizeof *inputs);
    }
    put_constant(number, RESULT_OP_BITS, o->number);
    if (o->kind == OP_UNIT && results_depend_on_op(c))
        memcpy(number, inputs + c->at[0], c->width[0] * sizeof *number);
    for (unsigned m = 0; b->design->extra_bits && m < o->member_count; m++) {
        lit own[RESULT_OP_BITS], *extra = due + c->extra_at - CONTROL_COUNT;
        put_constant(own, RESULT_OP_BITS, m);
        lit is_this = m ? aig_not(aig_differ(b->graph, inputs + c->at[0], own, c->width[0])) : HIGH;
        for (unsigned k = 0; k < b->design->extra_bits; k++)
            extra[k] =
                aig_mux(b->graph, is_this, expected_extra(c, o->members[m], inputs, k), extra[k]);
    }
    return due;
}

typedef struct {
    lit starts, is_held, is_later, is_idle;
} reset;

static reset new_reset(const builder *b, lit is_wanted)
{
    const design *d = b->design;
    if (!d->has[RESET])
        return (reset){LOW, LOW, LOW, LOW};
    unsigned later = d->reset_cycles - 1 + (d->is_elastic ? 0 : IDLE_AFTER_RESET);
    flip_flops since = new_flip_flops(b, later);
    reset r = {LOW, LOW, LOW, LOW};
    for (unsigned i = 0; i < later; i++) {
        lit *phase = i + 1 < d->reset_cycles ? &r.is_held : &r.is_idle;
        *phase = aig_or(b->graph, *phase, since.now[i]);
    }
    r.is_later = aig_or(b->graph, r.is_held, r.is_idle);
    r.starts = aig_and(b->graph, is_wanted, aig_not(r.is_later));
    r.is_held = aig_or(b->graph, r.is_held, r.starts);
    for (unsigned i = 0; i < later; i++)
        set_next(b, since, i, i ? since.now[i - 1] : r.starts);
    return r;
}

// What is due for the vectors in flight, the oldest first.
typedef struct {
    unsigned slots;
    flip_flops is_used, bits;
    lit *entries; // each slot's bits, or in an empty one those of the vector on offer
} queue;

static lit is_used(const queue *q, unsigned slot)
{
    return slot < q->slots ? q->is_used.now[slot] : LOW;
}

static queue new_queue(const builder *b)
{
    unsigned slots = (unsigned)b->design->latency + (has_cycle_model(b->design) ? 0 : SPARE_SLOTS);
    return (queue){slots, new_flip_flops(b, slots), new_flip_flops(b, slots * b->width), NULL};
}

static void show_offer(const builder *b, queue *q, const lit *due)
{
    q->entries = g_new0(lit, (size_t)(q->slots + 1) * b->width);
    for (unsigned n = 0; n < (q->slots + 1) * b->width; n++) {
        lit offered = due[n % b->width];
        q->entries[n] = offered <= HIGH || n / b->width == q->slots
                            ? offered
                            : aig_mux(b->graph, is_used(q, n / b->width), q->bits.now[n], offered);
    }
}

static void move_queue(const builder *b, const queue *q, lit enters, lit leaves, lit is_emptied)
{
    aig *g = b->graph;
    for (unsigned slot = 0; slot < q->slots; slot++) {
        lit own =
            aig_or(g, is_used(q, slot), aig_and(g, enters, slot ? is_used(q, slot - 1) : HIGH));
        lit above = aig_or(g, is_used(q, slot + 1), aig_and(g, enters, is_used(q, slot)));
        set_next(b, q->is_used, slot,
                 aig_and(g, aig_not(is_emptied), aig_mux(g, leaves, above, own)));
    }
    for (unsigned n = 0; n < q->slots * b->width; n++)
        set_next(b, q->bits, n, aig_mux(g, leaves, q->entries[n + b->width], q->entries[n]));
}

static lit has_wrong_result(const builder *b, const lit *outputs, const lit *due)
{
    const circuit *c = b->circuit;
    const op *o = b->design->op;
    lit differs = LOW;
    for (unsigned i = CONTROL_COUNT; i < c->outputs; i++) {
        bool is_flag =
            o->results_end < o->field_count && i >= c->at[o->results_end] && i < c->extra_at;
        if (!is_flag || b->design->checked_flags >> (i - c->at[o->results_end]) & 1)
            differs =
                aig_or(b->graph, differs, aig_xor(b->graph, outputs[i], due[i - CONTROL_COUNT]));
    }
    return differs;
}

// A stage is ready when it is empty or the next one is ready. Stage 0 drives the output.
static lit leaves_cycle_model(const builder *b, const lit *inputs, const lit *outputs,
                              lit is_emptied)
{
    aig *g = b->graph;
    unsigned depth = (unsigned)b->design->latency;
    flip_flops is_full = new_flip_flops(b, depth);
    is_full.now[depth] = inputs[IN_VALID];
    lit is_ready = b->design->is_elastic ? inputs[OUT_READY] : HIGH;
    for (unsigned i = 0; i < depth; i++) {
        is_ready = aig_or(g, is_ready, aig_not(is_full.now[i]));
        set_next(b, is_full, i,
                 aig_and(g, aig_not(is_emptied),
                         aig_mux(g, is_ready, is_full.now[i + 1], is_full.now[i])));
    }
    return aig_or(g, aig_xor(g, outputs[OUT_VALID], is_full.now[0]),
                  b->design->has[IN_READY] ? aig_xor(g, outputs[IN_READY], is_ready) : LOW);
}

// A result may show before its operands are taken, but not leave; and once shown it must stay.
static lit leaves_order(const builder *b, const lit *inputs, const lit *outputs, lit is_due,
                        lit is_emptied)
{
    aig *g = b->graph;
    lit takes = inputs[OUT_READY], shows = outputs[OUT_VALID];
    lit may_show = aig_or(
        g, is_due, aig_and(g, inputs[IN_VALID], aig_or(g, outputs[IN_READY], aig_not(takes))));
    if (b->design->is_loose)
        return aig_and(g, aig_and(g, shows, takes), aig_not(may_show));
    flip_flops was_shown = new_flip_flops(b, 1);
    set_next(b, was_shown, 0, aig_and(g, aig_not(is_emptied), aig_and(g, shows, aig_not(takes))));
    return aig_mux(g, shows, aig_not(may_show), was_shown.now[0]);
}

static void run_design(const builder *b, const lit *inputs, lit *outputs)
{
    const netlist *n = b->circuit->netlist;
    g_autofree lit *start = state_after_reset(b->circuit, b->design->op->members[0]);
    g_autofree lit *next = g_new(lit, n->latches->len + 1);
    flip_flops state = new_flip_flops(b, n->latches->len);
    netlist_step(n, b->graph, inputs, state.now, outputs, next);
    for (unsigned i = 0; i < n->latches->len; i++)
        LATCH(b->netlist, state.first + i) = (latch){state.now[i], next[i], start[i]};
}

netlist *with_gate_driver(const circuit *c)
{
    const design *d = c->design;
    aig *g = aig_new();
    builder b = {c, d, g, netlist_new(g), c->outputs - CONTROL_COUNT + RESULT_OP_BITS};
    g_autofree lit *wishes = new_inputs(&b, WISHES), *inputs = quiet_inputs(c, d->op->members[0]);
    g_autofree lit *due = new_vector(&b, inputs), *outputs = g_new(lit, c->outputs);
    reset r = new_reset(&b, wishes[WANTS_RESET]);
    lit is_emptied = aig_or(g, r.is_held, r.is_idle);
    lit is_running = resets_in_stream(d) ? HIGH : aig_not(is_emptied);

    queue q = new_queue(&b);
    flip_flops waiting = new_flip_flops(&b, 1);
    lit is_waiting = d->has[IN_READY] ? waiting.now[0] : LOW;
    lit has_room = has_cycle_model(d) ? HIGH : aig_not(is_used(&q, q.slots - 1));
    lit loads = aig_and(g, aig_and(g, wishes[HAS_VECTOR], is_running),
                        aig_and(g, has_room, aig_not(is_waiting)));
    hold(&b, is_waiting, inputs, c->inputs);
    hold(&b, is_waiting, due, b.width);
    show_offer(&b, &q, due);
    memcpy(inputs + c->result_op_at, q.entries + b.width - RESULT_OP_BITS,
           RESULT_OP_BITS * sizeof *inputs);
    inputs[RESET] = r.is_held;
    inputs[IN_VALID] = aig_or(g, loads, aig_and(g, is_waiting, is_running));
    inputs[OUT_READY] =
        d->has[OUT_READY] ? aig_and(g, wishes[WANTS_RESULT], aig_not(r.is_idle)) : HIGH;
    run_design(&b, inputs, outputs);

    lit enters = aig_and(g, inputs[IN_VALID], outputs[IN_READY]);
    lit leaves = aig_and(g, outputs[OUT_VALID], inputs[OUT_READY]);
    move_queue(&b, &q, enters, leaves, is_emptied);
    lit stays_waiting =
        aig_and(g, aig_not(is_emptied), aig_and(g, inputs[IN_VALID], aig_not(enters)));
    set_next(&b, waiting, 0, stays_waiting);
    lit is_wrong =
        aig_or(g,
               aig_and(g, d->is_loose ? leaves : outputs[OUT_VALID],
                       has_wrong_result(&b, outputs, q.entries)),
               has_cycle_model(d) ? leaves_cycle_model(&b, inputs, outputs, is_emptied)
                                  : leaves_order(&b, inputs, outputs, is_used(&q, 0), is_emptied));
    const lit sights[SIGHTS] = {
        [LOADS] = loads,
        [OFFERS] = inputs[IN_VALID],
        [TAKES] = inputs[OUT_READY],
        [STARTS_RESET] = r.starts,
        [IS_RESETTING] = r.is_later,
        [IS_BUSY] =
            aig_or(g, stays_waiting, q.slots ? LATCH(b.netlist, q.is_used.first).next : LOW),
        [IS_WRONG] = aig_mux(g, is_running, is_wrong, aig_and(g, r.is_idle, outputs[OUT_VALID]))};
    g_array_append_vals(b.netlist->outputs, sights, SIGHTS);
    g_autoptr(GArray) all = g_array_copy(b.netlist->latches);
    g_array_set_size(b.netlist->latches, 0);
    g_free(add_needed_latches(b.netlist, all));
    return b.netlist;
}
