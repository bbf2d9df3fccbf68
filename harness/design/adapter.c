// Puts cvtsim_adapter.sv around a design whose blocks come in beats, or whose scale is signed:
//
//     cvtsim_wrapper ── cvtsim_adapter ── cvtsim_inner ── the design
//       whole blocks                        one beat
//
// The user's options wire cvtsim_inner. To all that follows, the adapter is then the design: its
// ports come first in the design's list, and the real ones stay there only for their names.
#include "base/fail.h"
#include "base/output.h"
#include "design/block_shape.h"
#include "design/wiring.h"

enum { E8M0_BITS = 8, TENSOR_BITS = 32 };

// ---- The design, on one beat ----

// A pinned operand needs no port.
static domain *domain_of_beat(const design *d, const op *beat)
{
    domain *copy = g_memdup2(d->domain, sizeof *copy);
    copy->op = beat;
    for (unsigned f = 0; f < beat->result; f++) {
        int whole = field_named(d->op, beat->fields[f].name);
        copy->members[0].fields[f] =
            whole < 0 ? (field_domain){0} : d->domain->members[0].fields[whole];
    }
    return copy;
}

// A tie must last as long as its block, so it comes through the adapter, as the inner `noise`.
static GArray *take_out_ties(wiring *w)
{
    GArray *ties = g_array_new(false, false, sizeof(wire));
    for (unsigned i = 0; i < w->design->ports->len; i++) {
        const port *p = w->design->ports->pdata[i];
        for (wire *bit = w->bits[i]; bit < w->bits[i] + p->shape.width; bit++) {
            if (p->is_output && bit->source == FROM_FIELD)
                fail("%s %s: under --beats or --scale-code, an output cannot be expected to repeat "
                     "an operand",
                     bit->from->origin, bit->from->value);
            if (p->is_input && (bit->source == FROM_CONSTANT || bit->source == FROM_NOISE)) {
                g_array_append_val(ties, *bit);
                *bit = (wire){FROM_NOISE, .bit = ties->len - 1};
            }
        }
    }
    return ties;
}

// The adapter connects every field, so those that the design lacks get the widths that it expects.
static void write_inner_wrapper(design *inner, wiring *w, block_shape s, unsigned tie_bits)
{
    op *o = g_memdup2(inner->op, sizeof *o);
    o->fields[BEAT_SCALE_IN].width = o->fields[BEAT_SCALE].width = s.scale_bits;
    o->fields[BEAT_TENSOR].width = TENSOR_BITS;
    for (unsigned f = o->result; f < o->field_count; f++) {
        o->fields[f].width = MAX(o->fields[f].width, 1);
        w->results[f] = w->results[f] ? w->results[f] : g_new0(wire, o->fields[f].width);
    }
    inner->op = o;
    inner->noise_bits = tie_bits;
    write_wrapper(inner, &w);
}

// ---- The adapter, on whole blocks ----

static char *adapter_modules(const design *inner)
{
    GString *text = g_string_new(inner->wrapper);
    g_string_replace(text, "cvtsim_wrapper", "cvtsim_inner", 1);
    for (const char *const *name =
             ARGUMENTS("adapter/cvtsim_beats.sv", "adapter/cvtsim_adapter.sv");
         *name; name++) {
        g_autofree char *path = data_path(*name), *module = read_text(path);
        g_string_append(text, module);
    }
    return g_string_free(text, false);
}

static char *adapter_instance(const design *inner, block_shape s)
{
    const field *fields = inner->op->fields;
    unsigned rest = inner->has[IN_READY] ? 0 : MAX(s.out_beats, s.in_beats) - s.in_beats;
    return g_strdup_printf(
        "cvtsim_adapter #(\n"
        "    .IN_BEATS(%u), .OUT_BEATS(%u), .REST(%u), .ON_FIRST(1'b%d), .ON_LAST(1'b%d),\n"
        "    .SIGNED_SCALE(1'b%d), .NAN_SCALE(%d), .X_BITS(%u), .SEED_BITS(%u), .SCALE_BITS(%u),\n"
        "    .TIE_BITS(%u), .Y_BITS(%u), .EXTRA_BITS(%u)\n  )",
        s.in_beats, s.out_beats, rest, s.on_first, s.on_last, s.has_signed_scale, s.nan_scale,
        fields[BEAT_X].width, MAX(fields[BEAT_SEED].width, 1), s.scale_bits,
        MAX(inner->noise_bits, 1), fields[BEAT_Y].width, MAX(inner->extra_bits, 1));
}

// After the controls.
enum {
    PORT_X = CONTROL_COUNT,
    PORT_SEED,
    PORT_SCALE_IN,
    PORT_TENSOR,
    PORT_TIES,
    PORT_SCALE, // the first output
    PORT_Y,
    PORT_EXPECTED,
    PORT_OUT_OF_RANGE,
    PORT_BEAT_CHANGES,
    PORT_SIDE_CHANGES,
    PORT_FIRST_IS_WRONG,
    PORT_LAST_IS_WRONG,
    PORT_COUNT,
};

static GPtrArray *adapter_ports(const design *inner, block_shape s)
{
    const field *fields = inner->op->fields;
    shape shapes[PORT_COUNT] = {
        [PORT_X] = {"block_x", .width = s.in_beats * fields[BEAT_X].width},
        [PORT_SEED] = {"block_seed", .width = s.in_beats * MAX(fields[BEAT_SEED].width, 1)},
        [PORT_SCALE_IN] = {"block_scale_in", .width = E8M0_BITS},
        [PORT_TENSOR] = {"block_tensor", .width = TENSOR_BITS},
        [PORT_TIES] = {"block_ties", .width = MAX(inner->noise_bits, 1)},
        [PORT_SCALE] = {"block_scale", .width = E8M0_BITS},
        [PORT_Y] = {"block_y", .width = s.out_beats * fields[BEAT_Y].width},
        [PORT_EXPECTED] = {"expected_outputs", .width = MAX(inner->extra_bits, 1)},
        [PORT_OUT_OF_RANGE] = {"scale_is_out_of_range", .width = 1},
        [PORT_BEAT_CHANGES] = {"stalled_beat_changes", .width = 1},
        [PORT_SIDE_CHANGES] = {"scale_or_tag_changes", .width = 1},
        [PORT_FIRST_IS_WRONG] = {"out_first_is_wrong", .width = 1},
        [PORT_LAST_IS_WRONG] = {"out_last_is_wrong", .width = 1},
    };
    GPtrArray *ports = g_ptr_array_new();
    for (unsigned i = 0; i < PORT_COUNT; i++) {
        if (i < CONTROL_COUNT)
            shapes[i] = (shape){.name = g_strconcat("block_", control_names[i], NULL), .width = 1};
        bool is_input = i < IN_READY || (i >= PORT_X && i < PORT_SCALE);
        port p = {shapes[i], .is_input = is_input, .is_output = !is_input};
        g_ptr_array_add(ports, g_memdup2(&p, sizeof p));
    }
    FOR_EACH(const port, real, inner->ports) {
        port *p = g_memdup2(real, sizeof *p);
        p->is_input = p->is_output = false;
        p->is_behind_adapter = true;
        g_ptr_array_add(ports, p);
    }
    return ports;
}

static slice whole_port(const wiring *w, unsigned index)
{
    port *p = w->design->ports->pdata[index];
    return (slice){p, index, 0, p->shape.width, false};
}

static void expect_low(wiring *w, unsigned index)
{
    setting s = {.value = g_strconcat(whole_port(w, index).port->shape.name, "=0", NULL)};
    w->bits[index][0] = (wire){FROM_CONSTANT, .from = g_memdup2(&s, sizeof s)};
}

static wiring *wire_adapter(design *d, const wiring *of_beat, block_shape s, const GArray *ties)
{
    static const setting ours = {.value = "", .origin = "the adapter"};
    static const unsigned port_of_role[ROLE_FLAGS] = {
        [ROLE_VALUE] = PORT_X,       [ROLE_SEED] = PORT_SEED,         [ROLE_SCALE] = PORT_SCALE_IN,
        [ROLE_TENSOR] = PORT_TENSOR, [ROLE_SIDE_RESULT] = PORT_SCALE, [ROLE_RESULT] = PORT_Y};
    const design *inner = of_beat->design;
    wiring *w = new_wiring(d, d->op);
    for (control c = 0; c < CONTROL_COUNT; c++) {
        bool has = inner->has[c] || (c == IN_READY && has_beats(s));
        if (has || c < IN_READY)
            connect_control(w, c, whole_port(w, c), &ours);
        w->has[c] = has;
    }
    for (unsigned f = 0; f < d->op->field_count; f++) {
        if (d->op->fields[f].width)
            connect_field(w, f, 0, whole_port(w, port_of_role[d->op->fields[f].role]), &ours);
    }
    for (unsigned i = PORT_X; i < PORT_SCALE; i++) {
        for (unsigned bit = 0; bit < whole_port(w, i).width && !w->port_is_used[i]; bit++)
            w->bits[i][bit] = i == PORT_TIES && ties->len ? g_array_index(ties, wire, bit)
                                                          : (wire){.source = FROM_CONSTANT};
    }
    memcpy(w->bits[PORT_EXPECTED], inner->expected[0], inner->extra_bits * sizeof(wire));
    if (s.has_signed_scale && of_beat->has_field[BEAT_SCALE])
        expect_low(w, PORT_OUT_OF_RANGE);
    if (s.out_beats > 1 && inner->has[OUT_READY] && !d->is_loose)
        expect_low(w, PORT_BEAT_CHANGES);
    if (s.out_beats > 1 && s.on_first && s.on_last)
        expect_low(w, PORT_SIDE_CHANGES);
    if (of_beat->has_field[BEAT_OUT_FIRST])
        expect_low(w, PORT_FIRST_IS_WRONG);
    if (of_beat->has_field[BEAT_OUT_LAST])
        expect_low(w, PORT_LAST_IS_WRONG);
    return w;
}

// Cases share a build if they share a view, and then they must also have the same adapter.
static view *view_for_adapter(const design *d)
{
    static GHashTable *views;
    views = views ? views : g_hash_table_new(g_str_hash, g_str_equal);
    char *key = g_strdup_printf("%p %s %s", (void *)d->synthesized, d->adapter->instance,
                                d->adapter->modules);
    if (!g_hash_table_contains(views, key))
        g_hash_table_insert(views, key, g_memdup2(d->simulated, sizeof(view)));
    return g_hash_table_lookup(views, key);
}

wiring *wire_through_adapter(design *d)
{
    if (d->adapter) // it is wired again
        d->ports = d->adapter->real_ports;
    block_shape s;
    if (!read_block_shape(d, &s))
        return NULL;
    design *inner = g_memdup2(d, sizeof *d);
    inner->adapter = NULL;
    inner->op = inner->wired = op_of_one_beat(d, s);
    inner->domain = domain_of_beat(d, inner->op);
    wiring *of_beat = wire_op(inner, inner->op);
    if (has_beats(s) && !(of_beat->has[CLOCK] && of_beat->has[OUT_VALID]))
        fail("--beats needs a clock, in_valid and out_valid, and %s lacks one%s", d->top,
             ports_text(inner));
    d->noise_bits = inner->noise_bits;
    // A guess is tested by inverting a pin of the wrapper, and the beats' own logic reads those.
    if (!has_beats(s))
        memcpy(d->guessed, inner->guessed, sizeof d->guessed);
    g_autoptr(GArray) ties = take_out_ties(of_beat);
    write_inner_wrapper(inner, of_beat, s, ties->len);

    block_adapter a = {adapter_modules(inner), adapter_instance(inner, s), inner->ports,
                       inner->open_outputs, has_beats(s)};
    d->adapter = g_memdup2(&a, sizeof a);
    d->simulated = view_for_adapter(d);
    d->ports = adapter_ports(inner, s);
    return wire_adapter(d, of_beat, s, ties);
}
