#include "formal/equivalence.h"

#include "base/tool.h"
#include "formal/draining.h"

enum { SECONDS_A_MUTANT = 60, MUTANTS_A_RUN = 64 };

// The design without a fault, under any valid inputs. Each mutant is built into the same graph,
// where all that its fault does not reach is shared with the design and drops out.
typedef struct {
    const circuit *circuit;
    netlist *design; // its flip-flops are followed by a spare set, for a mutant's own
    lit *inputs, *map;
    unsigned flip_flops;
    drain_plan draining;
} reference;

static reference build_reference(const circuit *c)
{
    const netlist *n = c->netlist;
    const op *o = c->design->op;
    aig *g = aig_new();
    reference r = {c, netlist_new(g), .map = g_new0(lit, n->graph->count),
                   .flip_flops = n->latches->len,
                   .draining.cycles = (unsigned)c->design->latency + 2};
    r.inputs = any_inputs(c, o, g, r.design->inputs);
    for (control k = RESET; k < IN_READY; k++) {
        r.inputs[k] = c->design->has[k] ? aig_variable(g) : k != RESET;
        if (!c->design->has[k])
            continue;
        r.draining.idle |= (unsigned)(k == OUT_READY) << r.draining.count;
        g_array_insert_val(r.design->inputs, r.draining.count++, r.inputs[k]);
    }
    for (unsigned bit = 0; o->kind == OP_UNIT && bit < c->width[0]; bit++)
        g_array_append_val(r.design->inputs,
                           (lit){r.inputs[c->result_op_at + bit] = aig_variable(g)});

    g_autofree lit *start = state_after_reset(c, o->members[0]);
    for (unsigned i = 0; i < 2 * r.flip_flops; i++)
        g_array_append_val(r.design->latches,
                           ((latch){aig_variable(g), LOW, start[i % r.flip_flops]}));
    for (unsigned i = 0; i < c->inputs; i++)
        r.map[LIT(n->inputs, i) / 2] = r.inputs[i];
    for (unsigned i = 0; i < r.flip_flops; i++)
        r.map[LATCH(n, i).now / 2] = LATCH(r.design, i).now;
    aig_copy(g, n->graph, r.map);
    for (unsigned i = 0; i < r.flip_flops; i++)
        LATCH(r.design, i).next = mapped(r.map, LATCH(n, i).next);
    return r;
}

// What each node of the circuit becomes with one fault switched on.
static lit *map_mutant(const reference *r, unsigned number)
{
    const netlist *n = r->circuit->netlist;
    lit *map = g_memdup2(r->map, n->graph->count * sizeof *map);
    for (unsigned bit = 0; bit < MUTANT_BITS; bit++)
        map[LIT(n->inputs, r->circuit->mutant_at + bit) / 2] = number >> bit & 1;
    for (bool has_spread = true; has_spread;) {
        for (uint32_t node = 1; node < n->graph->count; node++) {
            gate in = n->graph->nodes[node];
            if (map[in.left / 2] != r->map[in.left / 2] ||
                map[in.right / 2] != r->map[in.right / 2])
                map[node] = aig_and(r->design->graph, mapped(map, in.left), mapped(map, in.right));
            else if (is_gate(n->graph, node))
                map[node] = r->map[node];
        }
        has_spread = false;
        for (unsigned i = 0; i < r->flip_flops; i++) {
            latch *own = &LATCH(r->design, r->flip_flops + i);
            own->next = mapped(map, LATCH(n, i).next);
            if (own->next != LATCH(r->design, i).next && map[LATCH(n, i).now / 2] != own->now) {
                map[LATCH(n, i).now / 2] = own->now;
                has_spread = true;
            }
        }
    }
    return map;
}

static netlist *mutant_miter(const reference *r, unsigned number)
{
    const netlist *n = r->circuit->netlist;
    aig *g = r->design->graph;
    g_autofree lit *map = map_mutant(r, number);
    lit is_valid = mapped(r->map, LIT(n->outputs, OUT_VALID));
    lit is_checked = r->circuit->design->is_elastic ? HIGH : aig_not(r->inputs[RESET]);
    netlist *miter = netlist_new(g);
    g_array_append_vals(miter->inputs, r->design->inputs->data, r->design->inputs->len);
    for (unsigned i = IN_READY; i < n->outputs->len; i++) {
        lit differs =
            aig_xor(g, mapped(map, LIT(n->outputs, i)), mapped(r->map, LIT(n->outputs, i)));
        lit counts = i < CONTROL_COUNT ? is_checked : aig_and(g, is_checked, is_valid);
        if (differs != LOW)
            g_array_append_val(miter->outputs, (lit){aig_and(g, counts, differs)});
    }
    return miter;
}

typedef struct {
    const circuit *circuit;
    const unsigned *numbers;
    unsigned count;
    answer *answers;
    batch *evidence;
    GMutex lock;
} comparison;

static void add_evidence(comparison *job, const reference *r, const netlist *miter,
                         const GPtrArray *trace)
{
    g_autofree lit *state = g_new0(lit, miter->latches->len + 1),
                   *inputs = g_new0(lit, job->circuit->inputs);
    for (unsigned cycle = 0; cycle < trace->len; cycle++) {
        g_autofree lit *values = replay_cycle(miter, trace->pdata[cycle], state);
        for (unsigned i = 0; i < job->circuit->inputs; i++)
            inputs[i] = mapped(values, r->inputs[i]);
        g_mutex_lock(&job->lock);
        if (inputs[IN_VALID])
            append_operands(job->circuit, inputs, job->evidence, NULL);
        g_mutex_unlock(&job->lock);
    }
}

// One copy of the claims for each op of a unit, whose number is in the inputs from `first` on. With
// the op known, most of a wide unit folds away, and its lanes become twins.
static netlist *split_by_op(const circuit *c, const netlist *claims, unsigned first)
{
    netlist *split = netlist_new(aig_new());
    for (unsigned i = 0; i < claims->inputs->len; i++)
        g_array_append_val(split->inputs, (lit){aig_variable(split->graph)});
    g_autoptr(GArray) inputs = g_array_copy(split->inputs);
    g_autofree lit *outputs = g_new(lit, claims->outputs->len + 1);
    unsigned bits = c->design->op->kind == OP_UNIT ? c->width[0] : 0;
    for (unsigned number = 0; number < c->design->op->member_count; number++) {
        put_constant(&LIT(inputs, first), bits, number);
        netlist_step(claims, split->graph, (const lit *)inputs->data, NULL, outputs, NULL);
        g_array_append_vals(split->outputs, outputs, claims->outputs->len);
    }
    drop_twins(split, split->latches);
    return split;
}

// Proves most equivalent mutants, and drops the outputs of their miters.
static void try_induction(const reference *r, netlist **miters, unsigned count)
{
    netlist *claims[MUTANTS_A_RUN];
    finding findings[MUTANTS_A_RUN];
    for (unsigned i = 0; i < count; i++) {
        g_autoptr(owned_netlist) miter = netlist_compacted(miters[i]);
        g_autoptr(owned_netlist) all = induction_by_draining(miter, r->draining);
        g_autoptr(owned_netlist) needed = netlist_compacted(all);
        g_autoptr(owned_netlist) split = split_by_op(r->circuit, needed, r->draining.count);
        claims[i] = netlist_compacted(split);
    }
    ask_abc(claims, count, SECONDS_A_MUTANT, findings);
    for (unsigned i = 0; i < count; i++) {
        if (findings[i].answer == NEVER)
            miters[i]->outputs->len = miters[i]->latches->len = 0;
        netlist_free_with_graph(claims[i]);
    }
}

static void compare_some(unsigned part, void *data)
{
    comparison *job = data;
    unsigned first = part * MUTANTS_A_RUN, count = MIN(MUTANTS_A_RUN, job->count - first);
    reference r = build_reference(job->circuit);
    netlist *miters[MUTANTS_A_RUN];
    finding findings[MUTANTS_A_RUN];
    for (unsigned i = 0; i < count; i++) {
        miters[i] = mutant_miter(&r, job->numbers[first + i]);
        findings[i] = (finding){miters[i]->outputs->len ? UNDECIDED : NEVER, NULL};
        if (job->evidence) {
            drop_twins(miters[i], r.design->latches);
            g_free(add_needed_latches(miters[i], r.design->latches));
        }
    }
    if (job->evidence && r.flip_flops)
        try_induction(&r, miters, count);
    if (job->evidence)
        ask_abc_for_local_faults(miters, count, SECONDS_A_MUTANT, findings);

    for (unsigned i = 0; i < count; i++) {
        job->answers[first + i] = findings[i].answer;
        if (findings[i].answer == SOMETIMES)
            add_evidence(job, &r, miters[i], findings[i].trace);
        netlist_free(miters[i]);
    }
    netlist_free_with_graph(r.design);
    g_free(r.inputs);
    g_free(r.map);
}

void compare_mutants(const circuit *c, const unsigned *numbers, unsigned count, answer *answers,
                     batch *evidence)
{
    comparison job = {c, numbers, count, answers, evidence, {0}};
    in_parallel((count + MUTANTS_A_RUN - 1) / MUTANTS_A_RUN, MIN(config.jobs, MOST_RUNS_AT_ONCE),
                compare_some, &job);
}
