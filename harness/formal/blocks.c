// The values of a block op. A miter with a 32-way maximum on each side would never finish, so the
// claim is split into lemmas that each need the model of only one element.
//
// A block's scale is the largest of those that its elements give alone. We start from a block of
// the least value and put the real elements in one at a time:
//
//   at the start, the design gives the least value's scale
//   each element raises the design's scale to its own, or leaves it if that is no higher
//
// Two such blocks share nearly all their logic, so a solver sees only a few comparators. Then:
//
//   under the design's own scale, each element is right
#include "formal/proof.h"

#include "ops/block.h"

enum { SCALE_BITS = 8 };

// One part of the model on lane k, with `scale` for that operand if it has one.
static lit *run_part(const comparison *x, const lit *block, const circuit *part, unsigned k,
                     const lit *scale)
{
    const circuit *c = x->circuit;
    const op *o = part->design->op;
    g_autofree lit *inputs = g_new0(lit, part->inputs);
    for (unsigned f = 0; f < o->result; f++) {
        field_role role = o->fields[f].role;
        if (!part->width[f])
            continue;
        const lit *from = role == ROLE_SCALE ? scale : block + c->at[field_with_role(x->op, role)];
        g_assert(from);
        bool is_for_lane = role == ROLE_VALUE || role == ROLE_SEED;
        memcpy(inputs + part->at[f], from + (is_for_lane ? k * part->width[f] : 0),
               part->width[f] * sizeof *inputs);
    }
    g_autofree lit *outputs = model_outputs(part, inputs, x->miter);
    return g_memdup2(outputs + part->at[o->result], part->width[o->result] * sizeof *outputs);
}

static lit is_above(aig *g, const lit *a, const lit *b)
{
    lit above = LOW;
    for (unsigned i = 0; i < SCALE_BITS; i++)
        above = aig_mux(g, aig_xor(g, a[i], b[i]), a[i], above);
    return above;
}

// As freedom_of_lane has it.
static lit is_accepted(const comparison *x, unsigned k, const lit *scale, const lit *expected)
{
    const op *o = x->op;
    aig *g = x->miter->graph;
    const lit *seen = x->seen + x->circuit->at[o->results_end - 1] + k * o->dst_bits;
    lit is_same = aig_not(aig_differ(g, seen, expected, o->dst_bits));
    if (!quantizes(o))
        return aig_or(g, is_same, aig_and(g, is_nan(g, o->dst, expected), is_nan(g, o->dst, seen)));
    unsigned width = o->block.scaling == CVT_MX ? SCALE_BITS : SCALE_BITS - 1;
    lit is_poisoned = aig_not(is_at_most(g, scale, width, ones(width) - 1));
    lit is_any_nan =
        o->policy.nan != CVT_NAN_ANY
            ? LOW
            : aig_and(g, is_nan(g, o->src, x->inputs + x->circuit->at[0] + k * o->src_bits),
                      limits_of(o->dst)->quiet_nan ? is_nan(g, o->dst, seen) : HIGH);
    return aig_or(g, is_same, aig_mux(g, is_poisoned, o->block.fill == CVT_FILL_ANY, is_any_nan));
}

// Of the values that an element may have, one that gives the least scale.
static uint64_t least_value(const comparison *x)
{
    const field_domain *values = domain_of(x->circuit->design->domain, x->op)->fields[0].elements;
    uint64_t least = values ? domain_value(values, 0, NULL) : 0;
    for (unsigned i = 0; values && i < values->intervals->len; i++) {
        uint64_t low = g_array_index(values->intervals, interval, i).low;
        least =
            low % limits_of(x->op->src)->sign < least % limits_of(x->op->src)->sign ? low : least;
    }
    return least;
}

// The lanes in the order in which the design's scale meets them: along a chain, from its far end.
static GArray *deepest_first(const comparison *x)
{
    const aig *g = x->miter->graph;
    const op *o = x->op;
    g_autofree unsigned *depth = g_new0(unsigned, g->count);
    for (unsigned bit = 0; bit < SCALE_BITS; bit++)
        depth[x->seen[x->circuit->at[scale_field(o)] + bit] / 2] = 1;
    for (uint32_t node = g->count - 1; node > 0; node--) {
        const lit inputs[] = {g->nodes[node].left, g->nodes[node].right};
        for (unsigned i = 0; depth[node] && is_gate(g, node) && i < 2; i++)
            depth[inputs[i] / 2] = MAX(depth[inputs[i] / 2], depth[node] + 1);
    }
    GArray *lanes = g_array_new(false, false, sizeof(interval)); // minus its depth, and the lane
    for (unsigned k = 0; k < o->lanes; k++) {
        lit top_of_exponent = x->inputs[x->circuit->at[0] + (k + 1) * o->src_bits - 2];
        g_array_append_val(lanes, ((interval){UINT_MAX - depth[top_of_exponent / 2], k}));
    }
    g_array_sort(lanes, by_low_end);
    return lanes;
}

static void add_scale_lemmas(const comparison *x, const prover *p, const circuit *model,
                             GPtrArray *blocks)
{
    const circuit *c = x->circuit;
    const op *o = x->op;
    aig *g = x->miter->graph;
    g_autoptr(GArray) order = deepest_first(x);
    g_autofree lit *block = g_memdup2(x->inputs, c->inputs * sizeof(lit)),
                   *seen = g_new(lit, c->outputs);
    for (unsigned k = 0; k < o->lanes; k++)
        put_constant(block + c->at[0] + k * o->src_bits, o->src_bits, least_value(x));
    lit before[SCALE_BITS] = {LOW}, *scale = seen + c->at[scale_field(o)];
    for (unsigned step = 0; step <= o->lanes; step++) {
        unsigned k = step ? (unsigned)g_array_index(order, interval, step - 1).high : 0;
        unsigned at = c->at[0] + k * o->src_bits;
        memcpy(block + at, x->inputs + at, step ? o->src_bits * sizeof *block : 0);
        if (step < o->lanes)
            g_ptr_array_add(blocks, g_memdup2(block, c->inputs * sizeof *block));
        lone_result(p, o, g, block, seen);
        g_autofree lit *alone = run_part(x, block, model, k, NULL);
        lit is_higher = is_above(g, alone, before), is_wrong = LOW;
        for (unsigned bit = 0; bit < SCALE_BITS; bit++)
            is_wrong =
                aig_or(g, is_wrong,
                       aig_xor(g, scale[bit], aig_mux(g, is_higher, alone[bit], before[bit])));
        g_array_append_val(x->miter->outputs, is_wrong);
        memcpy(before, scale, sizeof before);
    }
}

void add_block_lemmas(const comparison *x, const prover *p, const circuit *model, GPtrArray *blocks)
{
    const op *o = x->op;
    aig *g = x->miter->graph;
    if (quantizes(o))
        add_scale_lemmas(x, p, model->scale_model, blocks);
    const lit *scale = (quantizes(o) ? x->seen : x->inputs) + x->circuit->at[scale_field(o)];
    for (unsigned k = 0; k < o->lanes; k++) {
        // With the scale known to be high enough, an element needs nothing of the others.
        g_autofree lit *alone =
            quantizes(o) ? run_part(x, x->inputs, model->scale_model, k, NULL) : NULL;
        g_autofree lit *expected = run_part(x, x->inputs, model, k, scale);
        lit is_too_low = alone ? is_above(g, alone, scale) : LOW;
        g_array_append_val(
            x->miter->outputs,
            (lit){aig_and(g, aig_not(is_too_low), aig_not(is_accepted(x, k, scale, expected)))});
    }
}
