#include "design/bare.h"

#include "base/fail.h"
#include "design/wiring.h"
#include "ops/policy.h"

enum { LONGEST_RUN = 56 }; // what get_bits can take from any place

static bool is_same_wire(wire a, wire b)
{
    return a.source == b.source && a.inverted == b.inverted &&
           (a.source <= FROM_CONSTANT || (a.index == b.index && a.bit == b.bit));
}

static GArray *new_runs(void)
{
    return g_array_new(false, false, sizeof(bit_run));
}

static void add_to_runs(GArray *runs, unsigned at, wire w)
{
    bit_run *last = runs->len ? &g_array_index(runs, bit_run, runs->len - 1) : NULL;
    wire next = last ? last->first : w;
    next.bit += last ? last->width : 0;
    if (last && last->width < LONGEST_RUN && is_same_wire(w, next))
        last->width++;
    else
        g_array_append_val(runs, ((bit_run){w, at, 1}));
}

G_NORETURN static void fail_to_share(const design *a, const design *b)
{
    fail("%s and %s have different clocks, resets or handshakes, so they cannot share a stream; "
         "check them apart",
         op_text(a->op), op_text(b->op));
}

static void check_handshake(const design *first, const design *d)
{
    bool is_same = memcmp(first->has, d->has, sizeof d->has) == 0 &&
                   first->is_elastic == d->is_elastic && first->is_loose == d->is_loose &&
                   first->reset_cycles == d->reset_cycles;
    for (control c = IN_READY; c < CONTROL_COUNT; c++)
        is_same &= is_same_wire(first->wiring->controls[c], d->wiring->controls[c]);
    if (!is_same)
        fail_to_share(first, d);
}

// An operand that is pinned, such as the number of a unit's op, is a constant of its case.
static wire driver_of(const design *d, unsigned port_index, unsigned bit)
{
    wire w = d->wiring->bits[port_index][bit];
    const uint8_t *pinned =
        w.source == FROM_FIELD ? domain_of(d->domain, d->op)->fields[w.index].pinned : NULL;
    return pinned ? (wire){FROM_CONSTANT, .inverted = w.inverted ^ bit_of(pinned, w.bit)} : w;
}

// Returns what drives this input bit in the bare design.
static wire share_input(const GPtrArray *cases, unsigned port_index, unsigned bit, unsigned *count)
{
    wire common = driver_of(cases->pdata[0], port_index, bit);
    bool is_common = common.source == FROM_CONSTANT || common.source == FROM_CONTROL;
    FOR_EACH(const design, d, cases) {
        wire own = driver_of(d, port_index, bit);
        if (!is_same_wire(own, common) &&
            (own.source == FROM_CONTROL || common.source == FROM_CONTROL))
            fail_to_share(cases->pdata[0], d);
        is_common &= is_same_wire(own, common);
    }
    if (is_common)
        return common;
    FOR_EACH(const design, d, cases)
        add_to_runs(d->pins->inputs, *count, driver_of(d, port_index, bit));
    return (wire){FROM_FIELD, BARE_INPUTS, (*count)++, false, NULL};
}

// `places` has, by port, one more than each bit's place among the bare design's `outputs`.
static GArray *share_outputs(const wire *bits, unsigned width, unsigned **places, GArray *outputs)
{
    GArray *runs = new_runs();
    for (unsigned i = 0; i < width; i++) {
        wire w = bits[i];
        if (w.source == FROM_PORT && !places[w.index][w.bit]) {
            g_array_append_val(outputs, ((wire){FROM_PORT, w.index, w.bit, false, NULL}));
            places[w.index][w.bit] = outputs->len;
        }
        if (w.source == FROM_PORT)
            w = (wire){FROM_PORT, 0, places[w.index][w.bit] - 1, w.inverted, NULL};
        add_to_runs(runs, i, w);
    }
    return runs;
}

// The reverse of copy_runs, for the runs that read the bare design's outputs.
static void put_outputs(const GArray *runs, const uint8_t *from, uint8_t *outputs)
{
    for (unsigned i = 0; i < runs->len; i++) {
        bit_run r = g_array_index(runs, bit_run, i);
        if (r.first.source == FROM_PORT)
            put_bits(outputs, r.first.bit, r.width,
                     from ? get_bits(from, r.at, r.width) ^ -(uint64_t)r.first.inverted
                          : UINT64_MAX);
    }
}

static GArray *gather_outputs(const GPtrArray *cases)
{
    const GPtrArray *ports = ((const design *)cases->pdata[0])->ports;
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH(const port, p, ports)
        g_ptr_array_add(places, g_new0(unsigned, p->shape.width));
    GArray *outputs = g_array_new(false, false, sizeof(wire));
    FOR_EACH(const design, d, cases) {
        for (unsigned f = d->op->result; f < d->op->field_count; f++)
            d->pins->results[f] =
                share_outputs(d->wiring->results[f], wrapper_field(d->op, f)->width,
                              (unsigned **)places->pdata, outputs);
        d->pins->extras =
            share_outputs(d->wiring->extras, d->extra_bits, (unsigned **)places->pdata, outputs);
    }
    FOR_EACH(const design, d, cases) {
        d->pins->checked = g_malloc0(word_bytes(outputs->len));
        for (unsigned f = d->op->result; f < d->op->field_count; f++)
            put_outputs(d->pins->results[f], NULL, d->pins->checked);
        put_outputs(d->pins->extras, NULL, d->pins->checked);
    }
    return outputs;
}

design *bare_design(const GPtrArray *cases)
{
    const design *first = cases->pdata[0];
    design *bare = copy_of_design(first);
    FOR_EACH(design, d, cases) {
        check_handshake(first, d);
        d->bare = bare;
        d->pins = g_new0(pin_map, 1);
        d->pins->inputs = new_runs();
    }
    GArray *outputs = gather_outputs(cases);
    op *o = g_new0(op, 1);
    *o = (op){.name = first->top,
              .kind = OP_INSTRUCTION,
              .src = first->op->src,
              .dst = first->op->dst,
              .lanes = 1,
              .fields = {{"inputs", 1, ROLE_VALUE, 0}, {"outputs", outputs->len, ROLE_RESULT, 0}}};
    derive_op(o, o);
    wiring *w = new_wiring(bare, o);
    unsigned inputs = 0;
    for (unsigned i = 0; i < bare->ports->len; i++) {
        port *p = bare->ports->pdata[i];
        for (unsigned bit = 0; p->is_input && bit < p->shape.width; bit++)
            w->bits[i][bit] = share_input(cases, i, bit, &inputs);
        FOR_EACH(const design, d, cases) {
            p->is_checked |= ((const port *)d->ports->pdata[i])->is_checked;
            p->is_varied |= ((const port *)d->ports->pdata[i])->is_varied;
        }
        p->is_random = false;
        p->tie_values = NULL;
    }
    o->fields[BARE_INPUTS].width = MAX(inputs, 1);
    derive_op(o, o);
    w->results[BARE_OUTPUTS] = (wire *)g_array_free(outputs, false);
    memcpy(w->has, first->has, sizeof w->has);
    memcpy(w->controls, first->wiring->controls, sizeof w->controls);
    bare->op = bare->wired = o;
    bare->domain = whole_domain(o);
    bare->bare = NULL;
    bare->noise_bits = bare->checked_flags = 0;
    write_wrapper(bare, &w);
    return bare;
}

void copy_runs(const GArray *runs, uint8_t *const *cells, const uint8_t *other, uint8_t *to)
{
    for (unsigned i = 0; i < runs->len; i++) {
        const bit_run *r = &g_array_index(runs, bit_run, i);
        const uint8_t *from = r->first.source == FROM_FIELD ? cells[r->first.index] : other;
        uint64_t bits =
            r->first.source <= FROM_CONSTANT ? 0 : get_bits(from, r->first.bit, r->width);
        put_bits(to, r->at, r->width, bits ^ -(uint64_t)r->first.inverted);
    }
}

void append_bare_row(const design *d, const batch *vectors, size_t row, batch *bare)
{
    uint8_t *cells[MAX_FIELDS];
    for (unsigned f = 0; f < vectors->field_count; f++)
        cells[f] = cell(vectors, f, row);
    g_autofree uint8_t *noise = g_malloc0(word_bytes(d->noise_bits) + sizeof(uint64_t));
    g_autofree uint8_t *extra = g_malloc0(word_bytes(d->extra_bits) + sizeof(uint64_t));
    draw_noise(d, vectors->first + row, noise);
    size_t at = batch_append(bare);
    copy_runs(d->pins->inputs, cells, noise, cell(bare, BARE_INPUTS, at));
    expected_extras(d, vectors, row, vectors->first + row, extra);
    put_outputs(d->pins->extras, extra, cell(bare, BARE_OUTPUTS, at));
    for (unsigned f = vectors->result; f < vectors->field_count; f++)
        put_outputs(d->pins->results[f], cells[f], cell(bare, BARE_OUTPUTS, at));
}

bool append_own_row(const design *d, const uint8_t *inputs, batch *vectors)
{
    size_t row = batch_append(vectors);
    for (unsigned f = 0; f < vectors->result; f++) {
        const uint8_t *pinned = domain_of(d->domain, d->op)->fields[f].pinned;
        if (pinned)
            memcpy(cell(vectors, f, row), pinned, vectors->bytes[f]);
    }
    for (unsigned i = 0; i < d->pins->inputs->len; i++) {
        bit_run r = g_array_index(d->pins->inputs, bit_run, i);
        uint64_t bits = get_bits(inputs, r.at, r.width) ^ (r.first.inverted ? ones(r.width) : 0);
        if (r.first.source == FROM_FIELD)
            put_bits(cell(vectors, r.first.index, row), r.first.bit, r.width, bits);
    }
    bool fits = true;
    for (unsigned f = 0; f < vectors->result; f++)
        fits &= get_field(vectors, f, row) <= field_highest(&d->op->fields[f]) ||
                d->op->fields[f].role == ROLE_OP;
    return fits && domain_holds_row(d->domain, vectors, row);
}

void put_ties(const design *d, uint8_t *inputs)
{
    for (unsigned i = 0; i < d->pins->inputs->len; i++) {
        bit_run r = g_array_index(d->pins->inputs, bit_run, i);
        if (r.first.source == FROM_CONSTANT)
            put_bits(inputs, r.at, r.width, -(uint64_t)r.first.inverted);
    }
}

bool holds_ties(const design *d, const uint8_t *inputs)
{
    size_t bytes = d->bare->op->bytes[BARE_INPUTS];
    g_autofree uint8_t *tied = g_memdup2(inputs, bytes);
    put_ties(d, tied);
    return memcmp(tied, inputs, bytes) == 0;
}
