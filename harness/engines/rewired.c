// The pins of one case, made from those of the bare design that it shares with others.
#include "design/bare.h"
#include "engines/verilator.h"

typedef struct {
    pins pins;
    pins *real;
    const design *design;
    // Copies of the bare design's fields, with room to read past their ends.
    uint8_t *inputs, *outputs;
} adapter;

static void settle(pins *p)
{
    const adapter *a = (adapter *)p;
    const design *d = a->design;
    const unsigned *bytes = d->bare->op->bytes;
    copy_runs(d->pins->inputs, p->field, p->noise, a->inputs);
    memcpy(a->real->field[BARE_INPUTS], a->inputs, bytes[BARE_INPUTS]);
    a->real->is_muted = p->is_muted;
    a->real->settle(a->real);
    memcpy(a->outputs, a->real->field[BARE_OUTPUTS], bytes[BARE_OUTPUTS]);
    for (unsigned f = d->op->result; f < d->op->field_count; f++)
        copy_runs(d->pins->results[f], NULL, a->outputs, p->field[f]);
    copy_runs(d->pins->extras, NULL, a->outputs, p->extra);
}

static void take_edge(pins *p)
{
    pins *real = ((adapter *)p)->real;
    real->is_muted = p->is_muted;
    real->clock(real);
}

static void destroy(pins *p)
{
    adapter *a = (adapter *)p;
    a->real->destroy(a->real);
    for (unsigned f = 0; f < a->design->op->field_count; f++)
        g_free(p->field[f]);
    void *buffers[] = {p->noise, p->extra, a->inputs, a->outputs, a};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        g_free(buffers[i]);
}

static uint8_t *padded(size_t bytes)
{
    return g_malloc0(bytes + sizeof(uint64_t));
}

pins *rewired_pins(const design *d, pins *real)
{
    const unsigned *bytes = d->bare->op->bytes;
    adapter a = {*real, real, d, padded(bytes[BARE_INPUTS]), padded(bytes[BARE_OUTPUTS])};
    for (unsigned f = 0; f < d->op->field_count; f++)
        a.pins.field[f] = padded(d->op->bytes[f]);
    a.pins.noise = padded(word_bytes(d->noise_bits));
    a.pins.extra = padded(word_bytes(d->extra_bits));
    a.pins.settle = settle;
    a.pins.clock = take_edge;
    a.pins.destroy = destroy;
    return g_memdup2(&a, sizeof a);
}
