// Finds a latency that was not given, by sending lone vectors.
#include "base/fail.h"
#include "engines/engine.h"
#include "engines/own_seed.h"
#include "stimulus/source.h"

// With no valid signal, the latency is how long the result keeps changing after the operands do.
static int settling_time(driver *dr, size_t row, int longest)
{
    const batch *idle = dr->idle;
    uint8_t last[MAX_FIELDS][MAX_FIELD_BYTES];
    int settled = 0;
    driver_put(dr, idle, row);
    *dr->pins->result_op =
        dr->design->op->kind == OP_UNIT ? *cell(idle, 0, row) : *dr->pins->result_op;
    for (int cycle = 0; cycle <= longest; cycle++) {
        driver_settle(dr, false, true, true);
        for (unsigned f = idle->result; f < idle->results_end; f++) {
            if (cycle > 0 && memcmp(last[f], dr->pins->field[f], idle->bytes[f]) != 0)
                settled = cycle;
            memcpy(last[f], dr->pins->field[f], idle->bytes[f]);
        }
        driver_clock(dr);
    }
    return settled;
}

// -1 if no result comes.
static int answering_time(driver *dr, size_t row)
{
    int accepted = -1;
    for (int cycle = 0; cycle < PATIENCE; cycle++) {
        if (accepted < 0)
            driver_put(dr, dr->idle, row);
        driver_settle(dr, false, accepted < 0, true);
        accepted = accepted < 0 && *dr->pins->in_ready ? cycle : accepted;
        bool answers = *dr->pins->out_valid && accepted >= 0;
        driver_clock(dr);
        if (answers)
            return cycle - accepted;
    }
    return -1;
}

latency_range measure_latency(driver *dr)
{
    // Once some vectors have shown how deep the pipeline is, the others need not wait as long.
    enum { PROBES = 128, PATIENT_PROBES = 8, SPARE_CYCLES = 64 };
    latency_range found = {INT_MAX, 0};
    for (size_t row = 0; row < PROBES && found.least >= 0; row++) {
        int longest =
            row < PATIENT_PROBES || !found.most ? DEEPEST_PIPELINE + 1 : found.most + SPARE_CYCLES;
        int cycles =
            dr->design->has[OUT_VALID] ? answering_time(dr, row) : settling_time(dr, row, longest);
        found = (latency_range){MIN(found.least, cycles), MAX(found.most, cycles)};
    }
    return found;
}

void find_latency(design *d)
{
    if (d->latency != UNKNOWN_LATENCY)
        return;
    verilated one = verilate(d, 1, false);
    g_autofree design *emptied = with_long_reset(d); // so that a bad reset cannot mislead us here
    driver dr = {.design = emptied,
                 .pins = instantiate(&one, START_RANDOM, 1, NULL),
                 .idle = probe_operands(d, d->domain)};
    driver_start(&dr);
    latency_range found = measure_latency(&dr);
    if (!d->has[OUT_VALID] && found.most == 0 && d->domain->restricted) { // it had nothing to show
        dr.idle = probe_operands(d, whole_domain(d->op));
        found = measure_latency(&dr);
    }
    int least = found.least, most = found.most;
    dr.pins->destroy(dr.pins);
    if (!d->has[OUT_VALID] && most > DEEPEST_PIPELINE)
        fail("the result of %s keeps changing while its operands stand still, so its latency "
             "cannot be found; give it with --latency",
             d->top);
    d->latency = most;
    d->latency_varies = d->has[OUT_VALID] && least != most;
    if (d->latency_varies && least >= 0)
        assume(d, "a latency of %d to %d cycles, checked in order", least, most);
    else if (least >= 0 && d->adapter && d->adapter->has_beats)
        assume(d, "a latency of %d cycles for a whole block", most);
    else if (least >= 0)
        assume(d, "--latency %d", most);
}
