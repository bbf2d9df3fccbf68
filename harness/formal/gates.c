// Follows nets back to their drivers, through the hierarchy.
#include "formal/gates.h"

#include "base/each.h"

#include <string.h>

#define UNBUILT UINT32_MAX

enum { LONGEST_CHAIN = 1 << 12 }; // of plain connections; a longer one is a loop

typedef struct {
    lit variable;
    const lit *value;
    unsigned line;
} replacement;

static instance *instance_new(const rtlil_module *m, instance *parent, const rtlil_cell *cell)
{
    instance in = {m,
                   parent,
                   cell,
                   g_new(lit, m->nets->len),
                   g_new0(word, m->cells->len + 1),
                   g_new0(instance *, m->cells->len + 1),
                   g_hash_table_new(NULL, NULL)};
    memset(in.values, 0xFF, m->nets->len * sizeof(lit));
    return g_memdup2(&in, sizeof in);
}

static instance *child_instance(instance *in, const rtlil_cell *cell)
{
    if (!in->children[cell->number])
        in->children[cell->number] = instance_new(cell->module, in, cell);
    return in->children[cell->number];
}

builder *builder_new(aig *g, const rtlil_module *top)
{
    builder b = {g,
                 LOW,
                 instance_new(top, NULL, NULL),
                 g_array_new(false, false, sizeof(latch)),
                 g_array_new(false, false, sizeof(undefined_bit)),
                 g_array_new(false, false, sizeof(replacement)),
                 g_array_new(false, true, sizeof(lit)),
                 g_hash_table_new(NULL, NULL),
                 G_QUEUE_INIT};
    return g_memdup2(&b, sizeof b);
}

static lit *x_condition(const builder *b, lit l)
{
    if (l / 2 >= b->x_conditions->len)
        g_array_set_size(b->x_conditions, b->graph->count);
    return &LIT(b->x_conditions, l / 2);
}

lit is_x(builder *b, lit l)
{
    if (!*x_condition(b, l) && is_gate(b->graph, l / 2)) {
        gate in = b->graph->nodes[l / 2];
        lit left = is_x(b, in.left), right = is_x(b, in.right);
        *x_condition(b, l) = aig_and_is_x(b->graph, in, (gate){left, right}) + 1;
    }
    return *x_condition(b, l) ? *x_condition(b, l) - 1 : LOW;
}

static word new_undefined(builder *b, undefined_bit like, unsigned width)
{
    word w = word_new(width);
    for (unsigned i = 0; i < width; i++) {
        like.variable = w.bits[i] = aig_variable(b->graph);
        g_array_append_val(b->undefined, like);
        *x_condition(b, like.variable) = (like.objection ? LOW : HIGH) + 1;
    }
    return w;
}

word undefined_word(site s, hazard_kind kind, unsigned width)
{
    return new_undefined(s.builder, (undefined_bit){.kind = kind, .line = s.line}, width);
}

word objection_word(site s, const char *why, unsigned width)
{
    return new_undefined(s.builder, (undefined_bit){.line = s.line, .objection = why}, width);
}

// By an XOR, which leaves nothing behind once the undefined values are taken for 0.
void spoil_if(site s, word y, lit when)
{
    aig *g = s.builder->graph;
    g_auto(word) unknown = undefined_word(s, HAZARD_X, when == LOW ? 0 : y.width);
    for (unsigned i = 0; i < unknown.width; i++) {
        y.bits[i] = aig_xor(g, y.bits[i], aig_and(g, when, unknown.bits[i]));
        *x_condition(s.builder, y.bits[i]) = when + 1;
    }
}

static lit undefined_lit(site s, hazard_kind kind)
{
    g_auto(word) w = undefined_word(s, kind, 1);
    return *w.bits;
}

lit stand_in(builder *b, const lit *value, unsigned line)
{
    replacement r = {aig_variable(b->graph), value, line};
    g_array_append_val(b->stand_ins, r);
    return r.variable;
}

static const rtlil_net *net_of(site s, net n)
{
    return &g_array_index(s.instance->module->nets, rtlil_net, n);
}

static site at_cell(site s, const rtlil_cell *cell)
{
    return (site){s.builder, s.instance, cell, cell->line ? cell->line : s.line};
}

// Moves to the net that a connection or an instance's output passes on. False for any other driver.
static bool pass_through(site *s, const rtlil_driver *d, net *from)
{
    *from = d->bit;
    if (d->cell && d->cell->module) {
        const rtlil_wire *inner = g_hash_table_lookup(d->cell->module->wires, d->port);
        s->instance = child_instance(s->instance, d->cell);
        *from = d->bit < inner->bits.width ? inner->bits.bits[d->bit] : NET_0;
    }
    return !d->cell || d->cell->module;
}

// Where a word feeds other bits of itself, the cells form a loop though their gates do not.
static lit cell_value(site s, const rtlil_driver *d)
{
    word *result = &s.instance->results[d->cell->number];
    s = at_cell(s, d->cell);
    if (!result->bits) {
        *result = word_new(port_of(d->cell, d->port + 1).width);
        memset(result->bits, 0xFF, result->width * sizeof(lit));
        g_auto(word) built =
            (is_storage(d->cell) ? build_storage : build_operator)(s, result->width);
        memcpy(result->bits, built.bits, result->width * sizeof(lit));
    }
    lit value = result->bits[d->bit];
    return value == UNBUILT ? stand_in(s.builder, result->bits + d->bit, s.line) : value;
}

static lit net_value(site s, net n, unsigned chain);

static lit driver_value(site s, const rtlil_driver *d, unsigned chain)
{
    net from;
    return pass_through(&s, d, &from) ? net_value(s, from, chain + 1) : cell_value(s, d);
}

static lit net_floats(site s, net n, unsigned chain);

// Whether a driver gives z.
static lit driver_floats(site s, const rtlil_driver *d, unsigned chain)
{
    net from;
    if (pass_through(&s, d, &from))
        return net_floats(s, from, chain + 1);
    s = at_cell(s, d->cell);
    bool is_mux = is_cell(s, "$mux");
    if (!is_mux && !is_tristate_buffer(s) && !is_cell(s, "$buf") && !is_cell(s, "$_BUF_"))
        return LOW;
    lit a = net_floats(s, port_of(s.cell, "A").bits[d->bit], chain + 1);
    if (is_mux)
        return aig_mux(s.builder->graph, control_of(s, "S", LOW),
                       net_floats(s, port_of(s.cell, "B").bits[d->bit], chain + 1), a);
    return aig_or(s.builder->graph, a,
                  aig_not(control_of(s, is_cell(s, "$_TBUF_") ? "E" : "EN", HIGH)));
}

static lit net_floats(site s, net n, unsigned chain)
{
    enum { DEEPEST = 24 };
    lit all = n >= FIRST_NET && chain < DEEPEST && !net_of(s, n)->wire->is_input;
    for (const rtlil_driver *d = net_of(s, n)->drivers; d && all != LOW; d = d->next)
        all = aig_and(s.builder->graph, all, driver_floats(s, d, chain));
    return all;
}

// Drivers that agree, or of which all but one float, give a value.
static lit resolve(site s, const rtlil_driver *drivers, lit from_outside, unsigned chain)
{
    aig *g = s.builder->graph;
    lit any_high = from_outside == UNBUILT ? LOW : from_outside;
    lit any_low = from_outside == UNBUILT ? LOW : aig_not(from_outside);
    for (const rtlil_driver *d = drivers; d; d = d->next) {
        lit drives = aig_not(driver_floats(s, d, 0)), value = driver_value(s, d, chain);
        any_high = aig_or(g, any_high, aig_and(g, drives, value));
        any_low = aig_or(g, any_low, aig_and(g, drives, aig_not(value)));
    }
    lit if_none = aig_mux(g, any_low, LOW, undefined_lit(s, HAZARD_X));
    return aig_mux(g, any_high, aig_mux(g, any_low, undefined_lit(s, HAZARD_DRIVERS), HIGH),
                   if_none);
}

static lit input_value(site s, const rtlil_wire *w, unsigned bit, unsigned chain)
{
    if (!s.instance->parent)
        return LOW;
    site outer = at_cell((site){s.builder, s.instance->parent, .line = s.line}, s.instance->cell);
    signal_bits given = port_of(outer.cell, w->name + 1);
    if (w->is_output) {
        g_auto(word) none = objection_word(outer, "a module in it has an inout port", 1);
        return *none.bits;
    }
    return bit < given.width ? net_value(outer, given.bits[bit], chain + 1)
                             : undefined_lit(outer, HAZARD_UNDRIVEN);
}

static lit net_value(site s, net n, unsigned chain)
{
    if (n < FIRST_NET || chain > LONGEST_CHAIN)
        return n <= NET_1 ? n : undefined_lit(s, n == NET_X ? HAZARD_X : HAZARD_UNDRIVEN);
    if (s.instance->values[n] != UNBUILT)
        return s.instance->values[n];
    const rtlil_wire *w = net_of(s, n)->wire;
    const rtlil_driver *drivers = net_of(s, n)->drivers;
    unsigned bit = n - w->bits.bits[0];
    s.line = w->line && *w->name == '\\' ? w->line : s.line;
    lit value = w->is_input ? input_value(s, w, bit, chain) : UNBUILT;
    if (drivers && (drivers->next || w->is_input))
        value = resolve(s, drivers, value, chain);
    else if (drivers)
        value = driver_value(s, drivers, chain);
    else if (!w->is_input) // an initial block may have set it once and for all
        value = bit < w->start.width ? net_value(s, w->start.bits[bit], 0)
                                     : undefined_lit(s, HAZARD_UNDRIVEN);
    return s.instance->values[n] = value;
}

word value_of_bits(site s, signal_bits bits)
{
    word w = word_new(bits.width);
    for (unsigned i = 0; i < bits.width; i++)
        w.bits[i] = net_value(s, bits.bits[i], 0);
    return w;
}

word input_of(site s, const char *port)
{
    return value_of_bits(s, port_of(s.cell, port));
}

lit control_of(site s, const char *port, lit otherwise)
{
    g_auto(word) w = input_of(s, port);
    g_autofree char *polarity = g_strconcat(port, "_POLARITY", NULL);
    bool is_inverted = port_of(s.cell, polarity).width && !parameter_of(s.cell, polarity);
    return w.width ? *w.bits ^ is_inverted : otherwise;
}

static signal_bits top_port(const builder *b, const char *port)
{
    g_autofree char *name = g_strconcat("\\", port, NULL);
    const rtlil_wire *w = g_hash_table_lookup(b->top->module->wires, name);
    return w ? w->bits : (signal_bits){0};
}

void set_input(builder *b, const char *port, word value)
{
    signal_bits bits = top_port(b, port);
    for (unsigned i = 0; i < MIN(bits.width, value.width); i++)
        b->top->values[bits.bits[i]] = value.bits[i];
}

word output_value(builder *b, const char *port)
{
    return value_of_bits((site){b, b->top, NULL, 0}, top_port(b, port));
}

static lit assertions_fail_in(site s)
{
    aig *g = s.builder->graph;
    lit any = LOW;
    FOR_EACH(const rtlil_cell, cell, s.instance->module->cells) {
        site at = at_cell(s, cell);
        if (cell->is_assertion)
            any = aig_or(
                g, any, aig_and(g, control_of(at, "EN", HIGH), aig_not(control_of(at, "A", HIGH))));
        if (cell->module) {
            at.instance = child_instance(s.instance, cell);
            any = aig_or(g, any, assertions_fail_in(at));
        }
    }
    return any;
}

lit any_assertion_fails(builder *b)
{
    return assertions_fail_in((site){b, b->top, NULL, 0});
}

// ---- Replacing the stand-ins ----

typedef struct {
    builder *builder;
    const replacement **by_node;
    lit *final; // by node
    bool *is_open;
} rebuilder;

// A gate that does feed itself holds a value, as a latch does.
static lit final_value(const rebuilder *r, lit l, unsigned line)
{
    uint32_t node = l / 2;
    aig *g = r->builder->graph;
    if (r->final[node] == UNBUILT && r->is_open[node])
        return undefined_lit((site){r->builder, .line = line}, HAZARD_LATCH);
    if (r->final[node] == UNBUILT) {
        const replacement *each = r->by_node[node];
        gate in = g->nodes[node];
        r->is_open[node] = true;
        r->final[node] = each               ? final_value(r, *each->value, each->line)
                         : is_gate(g, node) ? aig_and(g, final_value(r, in.left, line),
                                                      final_value(r, in.right, line))
                                            : 2 * node;
    }
    return mapped(r->final, l);
}

void finish_building(builder *b, GArray *outputs)
{
    while (b->unfinished.length)
        finish_storage(b, g_queue_pop_head(&b->unfinished));
    if (!b->stand_ins->len)
        return;
    uint32_t count = b->graph->count;
    g_autofree const replacement **by_node = g_new0(const replacement *, count);
    g_autofree lit *final = memset(g_new(lit, count), 0xFF, count * sizeof(lit));
    g_autofree bool *is_open = g_new0(bool, count);
    for (unsigned i = 0; i < b->stand_ins->len; i++) {
        const replacement *each = &g_array_index(b->stand_ins, replacement, i);
        by_node[each->variable / 2] = each;
    }
    rebuilder r = {b, by_node, final, is_open};
    for (unsigned i = 0; i < outputs->len; i++)
        LIT(outputs, i) = final_value(&r, LIT(outputs, i), 0);
    for (unsigned i = 0; i < b->flip_flops->len; i++) {
        latch *l = &g_array_index(b->flip_flops, latch, i);
        l->next = final_value(&r, l->next, 0);
    }
}
