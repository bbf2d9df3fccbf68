// Yosys's combinational cells, as gates.
#include "formal/gates.h"

#include "syntax/tree.h"

static bool is_any_of(site s, const char *types)
{
    return is_listed_in(s.cell->type, types);
}

static word resized_input(site s, const char *port, unsigned width, bool is_signed)
{
    signal_bits bits = port_of(s.cell, port);
    bits.width = MIN(bits.width, width);
    g_auto(word) value = value_of_bits(s, bits);
    return word_resized(value, width, is_signed);
}

static word from_truth(lit truth, unsigned width)
{
    return word_resized((word){1, &truth}, width, false);
}

static word pick_among(aig *g, word entries, int64_t first, word address, word outside,
                       uint64_t base)
{
    uint64_t count = entries.width / outside.width, at = base - (uint64_t)first;
    bool is_past = base >= (uint64_t)first + count;
    bool is_before = address.width < 63 && base + (UINT64_C(1) << address.width) <= (uint64_t)first;
    if (is_past || is_before)
        return word_resized(outside, outside.width, false);
    if (!address.width)
        return word_resized((word){outside.width, entries.bits + at * outside.width}, outside.width,
                            false);
    lit is_upper = address.bits[--address.width];
    uint64_t upper = address.width < 63 ? base + (UINT64_C(1) << address.width) : UINT64_MAX;
    word picked = pick_among(g, entries, first, address, outside, is_upper == HIGH ? upper : base);
    if (is_upper > HIGH) {
        g_auto(word) other = pick_among(g, entries, first, address, outside, upper);
        word_take_if(g, picked, is_upper, other);
    }
    return picked;
}

word pick_entry(aig *g, word entries, int64_t first, word address, word outside)
{
    return pick_among(g, entries, first, address, outside, 0);
}

// A branch that cannot be taken is not built.
static word build_mux(site s, unsigned width)
{
    aig *g = s.builder->graph;
    g_auto(word) selects = input_of(s, "S");
    lit any = word_any(g, selects), seen = LOW, several = LOW;
    word chosen = any == HIGH ? word_new(width) : input_of(s, "A");
    for (unsigned i = 0; i < selects.width; i++) {
        if (selects.bits[i] == LOW)
            continue;
        signal_bits branch = {width, port_of(s.cell, "B").bits + (size_t)i * width};
        g_auto(word) value = value_of_bits(s, branch);
        word_take_if(g, chosen, selects.bits[i], value);
        several = aig_or(g, several, aig_and(g, seen, selects.bits[i]));
        seen = aig_or(g, seen, selects.bits[i]);
    }
    if (s.cell->is_parallel_case &&
        several != LOW) { // a promise of the design's, which may not hold
        g_auto(word) unknown = undefined_word(s, HAZARD_X, width);
        word_take_if(g, chosen, several, unknown);
    }
    return chosen;
}

static word build_selector(site s, unsigned width)
{
    aig *g = s.builder->graph;
    g_auto(word) a = input_of(s, "A");
    g_auto(word) select = input_of(s, is_cell(s, "$tribuf")   ? "EN"
                                      : is_cell(s, "$_TBUF_") ? "E"
                                                              : "S");
    g_auto(word) b = input_of(s, "B");
    word y = is_tristate_buffer(s) ? undefined_word(s, HAZARD_X, width) : word_new(width);
    if (is_cell(s, "$bmux")) {
        g_auto(word) none = y;
        return pick_entry(g, a, 0, select, none);
    }
    if (is_tristate_buffer(s))
        word_take_if(g, y, *select.bits, a);
    for (unsigned i = 0; is_cell(s, "$bwmux") && i < width; i++)
        y.bits[i] = aig_mux(g, select.bits[i], b.bits[i], a.bits[i]);
    for (unsigned i = 0; is_cell(s, "$demux") && i < width; i++)
        y.bits[i] = aig_and(g, a.bits[i % a.width], word_equals(g, select, i / a.width));
    return y;
}

static word build_reduction(site s, unsigned width)
{
    aig *g = s.builder->graph;
    g_auto(word) a = input_of(s, "A");
    g_auto(word) b = input_of(s, "B");
    bool is_and = is_cell(s, "$reduce_and"), is_xor = is_any_of(s, "$reduce_xor $reduce_xnor");
    lit y = is_and;
    for (unsigned i = 0; i < a.width; i++)
        y = (is_and ? aig_and : is_xor ? aig_xor : aig_or)(g, y, a.bits[i]);
    if (b.width)
        y = (is_cell(s, "$logic_and") ? aig_and : aig_or)(g, y, word_any(g, b));
    return from_truth(y ^ is_any_of(s, "$logic_not $reduce_xnor"), width);
}

static bool has_constant_x(signal_bits bits)
{
    for (unsigned i = 0; i < bits.width; i++) {
        if (bits.bits[i] == NET_X)
            return true;
    }
    return false;
}

static word build_comparison(site s, unsigned width, bool is_signed)
{
    aig *g = s.builder->graph;
    signal_bits left = port_of(s.cell, "A"), right = port_of(s.cell, "B");
    if (is_any_of(s, "$eqx $nex") && has_constant_x(left) != has_constant_x(right))
        return from_truth(is_cell(s, "$nex"), width); // no gate's output is === x
    g_auto(word) a = resized_input(s, "A", MAX(left.width, right.width), is_signed);
    g_auto(word) b = resized_input(s, "B", a.width, is_signed);
    lit y = is_any_of(s, "$lt $ge")   ? word_is_less(g, a, b, is_signed)
            : is_any_of(s, "$gt $le") ? word_is_less(g, b, a, is_signed)
                                      : aig_differ(g, a.bits, b.bits, a.width);
    return from_truth(y ^ is_any_of(s, "$ge $le $eq $eqx"), width);
}

// To the right, or for a negative amount to the left.
static void shift_either_way(aig *g, word a, word places, bool is_signed)
{
    lit is_negative = is_signed ? places.bits[places.width - 1] : LOW;
    g_auto(word) leftward = word_resized(a, a.width, false);
    g_auto(word) back = word_resized(places, places.width, false);
    word_shift(g, a, places, false, LOW);
    if (is_negative != LOW) {
        word_negate_if(g, back, HIGH);
        word_shift(g, leftward, back, true, LOW);
        word_take_if(g, a, is_negative, leftward);
    }
}

static word build_shift(site s, unsigned width)
{
    aig *g = s.builder->graph;
    unsigned own = port_of(s.cell, "A").width;
    bool is_signed = parameter_of(s.cell, "A_SIGNED"), is_select = is_cell(s, "$shiftx");
    word a = resized_input(s, "A", MAX(own, width), is_signed && !is_select);
    g_auto(word) places = input_of(s, "B");
    if (is_select || is_cell(s, "$shift"))
        shift_either_way(g, a, places, parameter_of(s.cell, "B_SIGNED"));
    else
        word_shift(g, a, places, is_any_of(s, "$shl $sshl"),
                   is_signed && is_cell(s, "$sshr") ? a.bits[a.width - 1] : LOW);
    if (is_select) {
        g_auto(word) exists = word_new(a.width);
        g_auto(word) unknown = undefined_word(s, HAZARD_RANGE, width);
        for (unsigned i = 0; i < own; i++)
            exists.bits[i] = HIGH;
        shift_either_way(g, exists, places, parameter_of(s.cell, "B_SIGNED"));
        for (unsigned i = 0; i < width; i++)
            a.bits[i] = aig_mux(g, exists.bits[i], a.bits[i], unknown.bits[i]);
    }
    return a;
}

static word build_division(site s, unsigned width, bool is_signed)
{
    aig *g = s.builder->graph;
    unsigned widest = MAX(width, MAX(port_of(s.cell, "A").width, port_of(s.cell, "B").width));
    word a = resized_input(s, "A", widest, is_signed);
    g_auto(word) b = resized_input(s, "B", widest, is_signed);
    g_auto(word) unknown = undefined_word(s, HAZARD_DIVISION, widest);
    word_divide(g, a, b, is_signed, is_cell(s, "$mod"));
    word_take_if(g, a, aig_not(word_any(g, b)), unknown);
    return a;
}

// By squaring. Under a negative exponent only a base of 1 or -1 is left with anything.
static word build_power(site s, unsigned width)
{
    aig *g = s.builder->graph;
    bool is_signed = parameter_of(s.cell, "A_SIGNED");
    g_auto(word) base = input_of(s, "A");
    g_auto(word) exponent = input_of(s, "B");
    g_auto(word) square = word_resized(base, width, is_signed);
    word y = from_truth(HIGH, width);
    for (unsigned i = 0; i < exponent.width; i++) {
        g_auto(word) product = word_resized(y, width, false);
        word_multiply(g, product, square);
        word_take_if(g, y, exponent.bits[i], product);
        word_multiply(g, square, square);
    }
    lit is_negative = parameter_of(s.cell, "B_SIGNED") ? exponent.bits[exponent.width - 1] : LOW;
    g_auto(word) zero = word_new(width);
    g_auto(word) unknown = undefined_word(s, HAZARD_DIVISION, width);
    word_negate_if(g, base, is_signed ? base.bits[base.width - 1] : LOW);
    word_take_if(g, zero, aig_not(word_any(g, base)), unknown);
    word_take_if(g, y, aig_and(g, is_negative, aig_not(word_equals(g, base, 1))), zero);
    return y;
}

static word build_arithmetic(site s, unsigned width, bool is_signed)
{
    aig *g = s.builder->graph;
    word a = resized_input(s, "A", width, is_signed);
    g_auto(word) b = resized_input(s, "B", width, is_signed);
    lit (*bitwise)(aig *, lit, lit) = is_cell(s, "$and")  ? aig_and
                                      : is_cell(s, "$or") ? aig_or
                                                          : aig_xor;
    lit invert = is_any_of(s, "$not $xnor");
    if (is_any_of(s, "$add $sub")) {
        word_add(g, a, b, is_cell(s, "$sub"));
    } else if (is_cell(s, "$mul")) {
        word_multiply(g, a, b);
    } else if (is_cell(s, "$neg")) {
        word_negate_if(g, a, HIGH);
    } else { // with no B, that is all zeros
        for (unsigned i = 0; i < width; i++)
            a.bits[i] = bitwise(g, a.bits[i], b.bits[i]) ^ invert;
    }
    return a;
}

static word build_two_valued(site s, unsigned width)
{
    bool is_signed = parameter_of(s.cell, "A_SIGNED") &&
                     (!port_of(s.cell, "B").width || parameter_of(s.cell, "B_SIGNED"));
    if (is_any_of(s, "$buf $_BUF_ $pos $not $neg $and $or $xor $xnor $add $sub $mul"))
        return build_arithmetic(s, width, is_signed);
    if (is_any_of(s, "$mux $pmux"))
        return build_mux(s, width);
    if (is_any_of(s, "$bmux $bwmux $demux $tribuf $_TBUF_"))
        return build_selector(s, width);
    if (g_str_has_prefix(s.cell->type, "$reduce_") || g_str_has_prefix(s.cell->type, "$logic_"))
        return build_reduction(s, width);
    if (is_any_of(s, "$eq $ne $eqx $nex $lt $le $gt $ge"))
        return build_comparison(s, width, is_signed);
    if (is_any_of(s, "$shl $shr $sshl $sshr $shift $shiftx"))
        return build_shift(s, width);
    if (is_any_of(s, "$div $mod"))
        return build_division(s, width, is_signed);
    if (is_cell(s, "$pow"))
        return build_power(s, width);
    return objection_word(s, g_strconcat("cvtsim has no gates for Yosys's ", s.cell->type, NULL),
                          width);
}

static lit has_x(site s, const char *port)
{
    g_auto(word) input = input_of(s, port);
    lit any = LOW;
    for (unsigned i = 0; i < input.width; i++)
        any = aig_or(s.builder->graph, any, is_x(s.builder, input.bits[i]));
    return any;
}

// Verilog's arithmetic makes all of its result x if any bit of an operand is.
word build_operator(site s, unsigned width)
{
    word y = build_two_valued(s, width);
    bool is_order = is_any_of(s, "$lt $le $gt $ge");
    if (is_order || is_any_of(s, "$add $sub $neg $mul $div $mod $pow")) {
        lit in_a = has_x(s, "A");
        spoil_if(s, (word){is_order ? 1 : width, y.bits},
                 aig_or(s.builder->graph, in_a, has_x(s, "B")));
    }
    return y;
}
