// How a fault of mixing is shown: what changed, in which lane, and whether it needs a stall.
#include "checks/mixing.h"

#include "design/bare.h"
#include "design/wiring.h"
#include "ops/number.h"

static char *name_of_vector(const mixture *m, size_t row)
{
    const test_case *c = row < m->owners->len ? m->owners->pdata[row] : NULL;
    return c ? g_strconcat(c->op->name, *c->mode ? " " : "", c->mode, NULL) : g_strdup("a bubble");
}

// The case's own vector, whose results are seen in these outputs of the bare design.
static batch *vector_giving(const design *d, const uint8_t *inputs, const uint8_t *outputs)
{
    batch *vector = batch_new(d->op, 1);
    append_own_row(d, inputs, vector);
    for (unsigned f = d->op->result; outputs && f < d->op->field_count; f++)
        copy_runs(d->pins->results[f], NULL, outputs, seen_cell(vector, f, 0));
    vector->checked_flags = d->checked_flags;
    return vector;
}

// The first lane whose results differ, or -1.
static int lane_that_differs(const op *o, const batch *a, const batch *b)
{
    for (unsigned k = 0; o->lane && k < o->lanes; k++) {
        lane l = o->lane(o, a, 0, k);
        if (get_bits(seen_cell(a, l.result_field, 0), l.result_bit, o->dst_bits) !=
            get_bits(seen_cell(b, l.result_field, 0), l.result_bit, o->dst_bits))
            return (int)k;
    }
    return -1;
}

// NAME=HEX for the first port that differs between two sets of outputs. Unchecked bits are 0.
static char *port_that_differs(const design *bare, const uint8_t *shown, const uint8_t *other)
{
    const wire *wires = bare->wiring->results[BARE_OUTPUTS];
    unsigned width = bare->op->fields[BARE_OUTPUTS].width, first = 0;
    while (first + 1 < width && bit_of(shown, first) == bit_of(other, first))
        first++;
    const shape *changed = &((const port *)bare->ports->pdata[wires[first].index])->shape;
    g_autofree uint8_t *value = g_malloc0(word_bytes(changed->width));
    for (unsigned bit = 0; bit < width; bit++) {
        if (wires[bit].source == FROM_PORT && wires[bit].index == wires[first].index)
            put_bits(value, wires[bit].bit, 1, bit_of(shown, bit));
    }
    g_autofree char *hex = hex_text(value, changed->width);
    return g_strconcat(changed->name, "=", hex, NULL);
}

static void show_change(shown_example *shown, const tally *t, const uint8_t *inputs,
                        mixing_fault found)
{
    const design *d = t->design;
    g_autoptr(batch) mixed = vector_giving(d, inputs, found.mixed),
                     alone = vector_giving(d, inputs, found.alone);
    if (!seen_differs(mixed, 0, 1, alone->seen)) { // so it is an output under --expect
        shown->seen = port_that_differs(d->bare, found.mixed, found.alone);
        shown->alone = port_that_differs(d->bare, found.alone, found.mixed);
        return;
    }
    int k = lane_that_differs(d->op, mixed, alone);
    example e = {mixed, .lane = (unsigned)MAX(k, 0), .is_of_lane = k >= 0,
                 .cycle = (int64_t)found.fault.cycle};
    run_model(d->op, mixed);
    *shown = show_example(t, d->op, &e, (replay){0});
    e.vector = alone;
    shown->alone = show_example(t, d->op, &e, (replay){0}).seen;
}

void report_mixing_fault(verdict *report, const test_case *c, const mixture *m, mixing_fault found,
                         const char *command)
{
    const design *d = c->design;
    size_t row = found.fault.row;
    while (m->owners->pdata[row] != c) // the handshake may break at a neighbour
        row = (row + 1) % m->vectors->count;
    const uint8_t *inputs = cell(m->vectors, BARE_INPUTS, row);
    handshake_fault shown = {.cycle = found.fault.cycle, .cause = "mixed-modes"};
    g_snprintf(shown.text, sizeof shown.text, "when other modes come before and after, %s",
               found.fault.text);
    tally *t = tally_new(d->op);
    t->design = d;
    t->checked_flags = d->checked_flags;
    tally_fault(t, vector_giving(d, inputs, NULL), &shown);
    cause_found *fault = causes_of(t, (replay){0})->pdata[0];
    if (found.mixed)
        show_change(&fault->example, t, inputs, found);
    if (d->has[OUT_READY])
        fault->example.stalls = fails_without_stalls(m, c)
                                    ? "not needed: it goes wrong without them too"
                                    : "needed: the same vectors were right without them";
    fault->example.replay = command;
    fault->example.line = g_strconcat("between ", name_of_vector(m, row - 1), " and ",
                                      name_of_vector(m, row + 1), NULL);
    g_ptr_array_add(report->causes, fault);
    report->mixing = "fails";
    if (wave_of_check())
        write_wave_of_mixture(m, d, found.fault.cycle, wave_of_check());
}
