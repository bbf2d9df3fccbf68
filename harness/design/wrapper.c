// Writes cvtsim_wrapper, the module that wraps the design in the same ports for every engine:
// the controls, f<N> for field N, `noise` for the random ties, `extra` for the outputs under
// --expect, and `result_op`, which in a mixed stream is the op of the result now due.
#include "base/fail.h"
#include "design/sources.h"
#include "design/wiring.h"

#include <string.h>

static bool is_constant(wire w)
{
    return w.source <= FROM_CONSTANT;
}

static bool continues(wire high, wire low)
{
    return high.source == low.source && high.inverted == low.inverted &&
           (is_constant(high) || (high.index == low.index && high.bit == low.bit + 1));
}

static char *signal_name(wire w)
{
    return w.source == FROM_CONTROL ? g_strdup(control_names[w.index])
           : w.source == FROM_NOISE
               ? g_strdup("noise")
               : g_strdup_printf("%c%u", w.source == FROM_FIELD ? 'f' : 'p', w.index);
}

static char *concatenation(const wire *bits, unsigned width)
{
    GString *text = g_string_new("{");
    for (unsigned high = width, low; high > 0; high = low) {
        for (low = high - 1; low > 0 && continues(bits[low], bits[low - 1]); low--) {
        }
        wire run = bits[low];
        g_string_append(text, high < width ? ", " : "");
        g_autofree char *name = signal_name(run);
        if (is_constant(run))
            g_string_append_printf(text, "{%u{1'b%d}}", high - low, run.inverted);
        else
            g_string_append_printf(text, "%s%s[%u:%u]", run.inverted ? "~" : "", name,
                                   run.bit + high - low - 1, run.bit);
    }
    return g_string_free(g_string_append(text, "}"), false);
}

// `bits` has one entry an op. Where the ops differ, `selector` chooses.
static void assign(GString *text, const op *wired, const char *target, wire *const *bits,
                   unsigned width, const char *selector)
{
    g_assert(wired->member_count > 0 && bits[wired->member_count - 1]);
    g_autofree char *last = concatenation(bits[wired->member_count - 1], width);
    g_string_append_printf(text, "  assign %s =", target);
    for (unsigned m = 0; m + 1 < wired->member_count; m++) {
        g_autofree char *own = concatenation(bits[m], width);
        if (!g_str_equal(own, last))
            g_string_append_printf(text, " %s == %u ? %s :", selector, m, own);
    }
    g_string_append_printf(text, " %s;\n", last);
}

// Joins each element of an unpacked port to its place in the flat wire.
static void join_elements(GString *text, const shape *s, const char *path, unsigned index,
                          unsigned low, bool is_input)
{
    if (!s->is_unpacked) {
        g_autofree char *flat = g_strdup_printf("p%u[%u:%u]", index, low + s->width - 1, low);
        g_string_append_printf(text, "  assign %s = %s;\n", is_input ? path : flat,
                               is_input ? flat : path);
    }
    for (int i = MIN(s->left, s->right); s->is_unpacked && i <= MAX(s->left, s->right); i++) {
        g_autofree char *element = g_strdup_printf("%s[%d]", path, i);
        join_elements(text, s->element, element, index, low, is_input);
        low += s->element->width;
    }
}

// Returns the name to connect.
static char *declare_port(GString *text, const port *p, unsigned index)
{
    g_string_append_printf(text, "  wire [%u:0] p%u;\n", p->shape.width - 1, index);
    char *name = g_strdup_printf("%c%u", p->shape.is_unpacked ? 'u' : 'p', index);
    if (!p->shape.is_unpacked)
        return name;
    g_autoptr(GString) bounds = g_string_new(NULL);
    const shape *s = &p->shape;
    for (; s->is_unpacked; s = s->element)
        g_string_append_printf(bounds, " [%d:%d]", s->left, s->right);
    g_string_append_printf(text, "  wire [%u:0] %s%s;\n", s->width - 1, name, bounds->str);
    join_elements(text, &p->shape, name, index, 0, p->is_input);
    return name;
}

static void write_ports(GString *text, const design *d)
{
    g_string_append(text, "module cvtsim_wrapper (\n");
    for (control c = 0; c < CONTROL_COUNT; c++)
        g_string_append_printf(text, "  %s wire [0:0] %s,\n", c < IN_READY ? "input" : "output",
                               control_names[c]);
    for (unsigned f = 0; f < d->op->field_count; f++)
        g_string_append_printf(text, "  %s wire [%u:0] f%u,\n",
                               f < d->op->result ? "input" : "output",
                               MAX(wrapper_field(d->op, f)->width, 1) - 1, f);
    g_string_append_printf(text, "  output wire [%u:0] extra,\n", MAX(d->extra_bits, 1) - 1);
    g_string_append_printf(text, "  input wire [7:0] result_op,\n  input wire [%u:0] noise\n);\n",
                           MAX(d->noise_bits, 1) - 1);
}

static void write_instance(GString *text, const design *d, wiring *const *ops)
{
    g_autoptr(GString) connections = g_string_new(NULL);
    for (unsigned i = 0; i < d->ports->len; i++) {
        const port *p = d->ports->pdata[i];
        if (p->is_behind_adapter)
            continue;
        g_autofree char *name = declare_port(text, p, i), *flat = g_strdup_printf("p%u", i);
        wire *bits[MAX_MEMBERS] = {NULL};
        for (unsigned m = 0; m < d->wired->member_count; m++)
            bits[m] = ops[m]->bits[i];
        if (p->is_input)
            assign(text, d->wired, flat, bits, p->shape.width, "f0");
        g_string_append_printf(connections, "%s\n    .\\%s (%s)", i ? "," : "", p->shape.name,
                               name);
    }
    g_string_append_printf(text, "  %s %s dut (%s\n  );\n",
                           d->adapter ? d->adapter->instance : d->module,
                           d->adapter ? "" : d->parameters, connections->str);
}

static void write_outputs(GString *text, const design *d, wiring *const *ops)
{
    wire *bits[MAX_MEMBERS] = {NULL};
    for (control c = IN_READY; c < CONTROL_COUNT; c++) {
        for (unsigned m = 0; m < d->wired->member_count; m++) {
            bits[m] = &ops[m]->controls[c];
            bits[m]->inverted |= !d->has[c]; // a signal that the design lacks is always 1
        }
        assign(text, d->wired, control_names[c], bits, 1, c == IN_READY ? "f0" : "result_op");
    }
    for (unsigned f = d->op->result; f < d->op->field_count; f++) {
        g_autofree char *name = g_strdup_printf("f%u", f);
        for (unsigned m = 0; m < d->wired->member_count; m++)
            bits[m] = ops[m]->results[f];
        assign(text, d->wired, name, bits, wrapper_field(d->op, f)->width, "result_op");
    }
    for (unsigned m = 0; m < d->wired->member_count; m++)
        bits[m] = ops[m]->extras;
    assign(text, d->wired, "extra", bits, MAX(d->extra_bits, 1), "result_op");
}

GPtrArray *open_outputs_of(const design *d, const wiring *const *wirings, unsigned count)
{
    GPtrArray *names = g_ptr_array_new();
    for (unsigned i = 0; i < d->ports->len; i++) {
        const port *p = d->ports->pdata[i];
        g_autofree bool *is_seen = g_new0(bool, p->shape.width);
        for (unsigned n = 0; n < count * p->shape.width; n++)
            is_seen[n % p->shape.width] |=
                wirings[n / p->shape.width]->is_seen[i][n % p->shape.width];
        if (p->is_output || (!p->is_input && is_driven_inside(d, p)))
            name_other_bits(&p->shape, p->shape.name, is_seen, names);
    }
    return names;
}

// Lines up the bits that any op expects. For an op that does not, such a bit is 0 on both sides.
static void gather_extras(design *d, wiring *const *ops)
{
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(wire));
    for (unsigned i = 0; i < d->ports->len; i++) {
        const port *p = d->ports->pdata[i];
        for (unsigned bit = 0; p->is_output && bit < p->shape.width; bit++) {
            bool is_expected = false;
            for (unsigned m = 0; m < d->wired->member_count; m++)
                is_expected |= ops[m]->bits[i][bit].source != FROM_NOTHING;
            if (is_expected)
                g_array_append_val(places, ((wire){FROM_PORT, i, bit, false, NULL}));
        }
    }
    d->extra_bits = places->len;
    for (unsigned m = 0; m < d->wired->member_count; m++) {
        wire *expected = d->expected[ops[m]->op->number] = g_new0(wire, places->len + 1);
        ops[m]->extras = g_new0(wire, places->len + 1);
        for (unsigned k = 0; k < places->len; k++) {
            wire place = g_array_index(places, wire, k);
            expected[k] = ops[m]->bits[place.index][place.bit];
            ops[m]->extras[k] = expected[k].source == FROM_NOTHING ? expected[k] : place;
        }
    }
}

void write_wrapper(design *d, wiring *const *ops)
{
    d->wiring = ops[0];
    memcpy(d->has, ops[0]->has, sizeof d->has);
    int flags = field_with_role(d->op, ROLE_FLAGS);
    for (unsigned bit = 0; flags >= 0 && bit < d->op->fields[flags].width; bit++)
        d->checked_flags |= ops[0]->results[flags][bit].source ? 1U << bit : 0;

    gather_extras(d, ops);
    d->open_outputs = d->adapter
                          ? d->adapter->open_outputs
                          : open_outputs_of(d, (const wiring *const *)ops, d->wired->member_count);

    GString *text = g_string_new(d->adapter ? d->adapter->modules : NULL);
    g_autofree char *imports = imports_for(d, d->parameters);
    write_ports(text, d);
    g_string_append(text, imports);
    write_instance(text, d, ops);
    write_outputs(text, d, ops);
    d->wrapper = g_string_free(g_string_append(text, "endmodule\n"), false);
}
