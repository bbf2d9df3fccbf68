// Finds a latency that was not given, by sending lone vectors.
#include "base/fail.h"
#include "engines/engine.h"
#include "stimulus/source.h"

// With no valid signal, the latency is how long the result keeps changing after the operands do.
static int settling_time(driver *dr, size_t row)
{
    const batch *idle = dr->idle;
    size_t size = idle->bytes[idle->result];
    uint8_t last[MAX_FIELD_BYTES];
    int settled = 0;
    driver_put(dr, idle, row);
    *dr->pins->result_op =
        dr->design->op->kind == OP_UNIT ? *cell(idle, 0, row) : *dr->pins->result_op;
    for (int cycle = 0; cycle <= CVT_MAX_DEPTH + 1; cycle++) {
        driver_settle(dr, false, true, true);
        if (cycle > 0 && memcmp(last, dr->pins->field[idle->result], size) != 0)
            settled = cycle;
        memcpy(last, dr->pins->field[idle->result], size);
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

void find_latency(design *d)
{
    enum { PROBES = 128 };
    if (d->latency != UNKNOWN_LATENCY)
        return;
    verilated one = verilate(d, 1, false);
    driver dr = {.design = d,
                 .pins = instantiate(&one, START_RANDOM, 1, NULL),
                 .idle = idle_operands(d->domain, seed_from_options())};
    driver_start(&dr);
    int least = INT_MAX, most = 0;
    for (size_t row = 0; row < PROBES && least >= 0; row++) {
        int cycles = d->has[OUT_VALID] ? answering_time(&dr, row) : settling_time(&dr, row);
        least = MIN(least, cycles);
        most = MAX(most, cycles);
    }
    dr.pins->destroy(dr.pins);
    if (!d->has[OUT_VALID] && most > CVT_MAX_DEPTH)
        fail("the result of %s keeps changing while its operands stand still, so its latency "
             "cannot be found; give it with --latency",
             d->top);
    d->latency = most;
    d->latency_varies = d->has[OUT_VALID] && least != most;
    if (d->latency_varies && least >= 0)
        assume(d, "a latency of %d to %d cycles, checked in order", least, most);
    else if (least >= 0)
        assume(d, "--latency %d", most);
}
