// Kinds of wrong result, as logic: what class of input it is of, and in what way it is wrong. Once
// some kinds are known to occur, a proof can ask whether any other does.
#include "formal/kinds.h"

#include "ops/element.h"

enum { NAN_INPUT, INF_INPUT, ZERO_INPUT, SUBNORMAL_INPUT, TOO_LARGE, TINY, INEXACT, EXACT };
enum { WRONG_SIGN, ONE_ABOVE, ONE_BELOW, FAR_OFF, VALUE_WAYS };

lit is_nan(aig *g, cvt_format format, const lit *bits)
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

// Leaves only the first of these conditions that holds.
static void keep_first(aig *g, lit *conditions, unsigned count)
{
    lit earlier = LOW;
    for (unsigned i = 0; i < count; i++) {
        lit own = conditions[i];
        conditions[i] = aig_and(g, own, aig_not(earlier));
        earlier = aig_or(g, earlier, own);
    }
}

static lit has_flag(const lit *flags, unsigned flag)
{
    return flags[__builtin_ctz(flag)];
}

void classify_input(aig *g, cvt_format format, const lit *x, const lit *flags, lit *classes)
{
    const cvt_limits *limits = limits_of(format);
    unsigned pad = limits->pad, width = limits->bits - pad - (limits->sign != 0);
    bool is_float = !limits->is_integer;
    classes[NAN_INPUT] = is_nan(g, format, x);
    classes[INF_INPUT] =
        limits->infinity
            ? aig_and(g, aig_not(is_at_most(g, x + pad, width, limits->largest >> pad)),
                      is_at_most(g, x + pad, width, limits->infinity >> pad))
            : LOW;
    classes[ZERO_INPUT] = is_at_most(g, x + pad, is_float ? width : limits->bits, 0);
    classes[SUBNORMAL_INPUT] = // in hif8 too, they are the lowest codes
        is_float && limits->least_normal
            ? is_at_most(g, x + pad, width, magnitude_of_code(format, limits->least_normal) - 1)
            : LOW;
    classes[TOO_LARGE] = aig_or(g, has_flag(flags, CVT_OVERFLOW), has_flag(flags, CVT_INVALID));
    classes[TINY] = has_flag(flags, CVT_UNDERFLOW);
    classes[INEXACT] = has_flag(flags, CVT_INEXACT);
    classes[EXACT] = HIGH;
    keep_first(g, classes, INPUT_CLASSES);
}

static lit is_one_above(aig *g, const lit *a, const lit *b, unsigned width)
{
    lit carry = HIGH, holds = HIGH;
    for (unsigned i = 0; i < width; i++) {
        holds = aig_and(g, holds, aig_not(aig_xor(g, a[i], aig_xor(g, b[i], carry))));
        carry = aig_and(g, carry, b[i]);
    }
    return holds;
}

void classify_error(aig *g, cvt_format format, const lit *seen, const lit *expected, lit *ways)
{
    unsigned pad = limits_of(format)->pad, width = limits_of(format)->bits - pad;
    ways[WRONG_SIGN] = aig_not(aig_differ(g, seen, expected, pad + width - 1));
    ways[ONE_ABOVE] = is_one_above(g, seen + pad, expected + pad, width);
    ways[ONE_BELOW] = is_one_above(g, expected + pad, seen + pad, width);
    ways[FAR_OFF] = HIGH;
    keep_first(g, ways, VALUE_WAYS);
}

// One bit for each of up to 64 vectors, from `first` on.
static uint64_t *simulate(const netlist *n, const GPtrArray *vectors, unsigned first)
{
    uint64_t *values = g_new0(uint64_t, n->graph->count);
    for (unsigned row = first; row < MIN(first + 64, vectors->len); row++) {
        const char *bits = vectors->pdata[row];
        for (unsigned i = 0; bits[i]; i++)
            values[LIT(n->inputs, i) / 2] |= (uint64_t)(bits[i] == '1') << (row - first);
    }
    for (uint32_t node = 1; node < n->graph->count; node++) {
        gate in = n->graph->nodes[node];
        if (is_gate(n->graph, node))
            values[node] = (values[in.left / 2] ^ -(uint64_t)(in.left & 1)) &
                           (values[in.right / 2] ^ -(uint64_t)(in.right & 1));
    }
    return values;
}

void ask_for_other_kinds(netlist *miter, const GArray *wrongs, const GPtrArray *known)
{
    bool occurs[KIND_COUNT] = {false};
    g_autofree lit *happens = g_new(lit, wrongs->len);
    for (unsigned i = 0; i < wrongs->len; i++) {
        wrong_result w = g_array_index(wrongs, wrong_result, i);
        happens[i] = aig_and(miter->graph, w.is_wrong, w.is_of_kind);
    }
    for (unsigned first = 0; first < known->len; first += 64) {
        g_autofree uint64_t *values = simulate(miter, known, first);
        for (unsigned i = 0; i < wrongs->len; i++)
            occurs[g_array_index(wrongs, wrong_result, i).kind] |=
                ((values[happens[i] / 2] ^ -(uint64_t)(happens[i] & 1)) &
                 ones(known->len - first)) != 0;
    }
    // One output for each thing that can be wrong, so that the lanes of a pack stay apart.
    lit is_new = LOW;
    for (unsigned i = 0; i < wrongs->len; i++) {
        wrong_result w = g_array_index(wrongs, wrong_result, i);
        is_new = aig_or(miter->graph, is_new, occurs[w.kind] ? LOW : w.is_of_kind);
        if (i + 1 == wrongs->len ||
            g_array_index(wrongs, wrong_result, i + 1).is_wrong != w.is_wrong) {
            g_array_append_val(miter->outputs, (lit){aig_and(miter->graph, w.is_wrong, is_new)});
            is_new = LOW;
        }
    }
}
