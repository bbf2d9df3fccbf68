// The Verilator engine: a fresh instance for each segment, under the driver.
#include "base/hash.h"
#include "engines/engine.h"
#include "engines/own_seed.h"
#include "ops/number.h"

enum { RANDOM_BOTH_WAYS = 1 << 17, MANY_VECTORS = 1 << 20 };
enum { MANY_INSTANCES = 16 };

typedef struct {
    engine engine;
    verilated verilated;
    simulation_plan plan;
    unsigned instances;
    const batch *idle;
    start_values start;
    const char *wave_path;
    uint64_t wave_cycle;
} simulation;

static bool is_long(const simulation *sim)
{
    unsigned weight = sim->plan.is_random ? sim->engine.design->op->members[0]->lanes : 1;
    return sim->plan.vectors >= MANY_VECTORS / weight;
}

static driver new_driver(const simulation *sim, const design *d, uint64_t key, start_values start,
                         const char *pattern, const char *wave_path)
{
    driver dr = {.design = d,
                 .pins = instantiate(&sim->verilated, start, key, wave_path),
                 .idle = sim->idle,
                 // Once the handshake has had its share, a long run spends most cycles on vectors.
                 .timing = {.pattern = pattern, .key = key, .calm = is_long(sim) ? 15 : 0},
                 .record_from = sim->wave_cycle - MIN(sim->wave_cycle, CYCLES_BEFORE),
                 .record_to = sim->wave_cycle + CYCLES_AFTER};
    driver_start(&dr);
    return dr;
}

// A session has a driver for each kind of start values that it has used.
static void close_session(session *s)
{
    driver *drivers = s->own;
    for (start_values start = 0; drivers && start < START_COUNT; start++) {
        if (drivers[start].pins)
            drivers[start].pins->destroy(drivers[start].pins);
    }
    g_clear_pointer(&s->own, g_free);
}

static handshake_fault spoilt_result(const op *o, const batch *b, size_t row)
{
    handshake_fault fault = {.cycle = b->cycle[row / b->instances], .row = row};
    unsigned f = b->result; // the first that is wrong
    while (f + 1 < b->results_end &&
           memcmp(seen_cell(b, f, row), cell(b, f, row), b->bytes[f]) == 0)
        f++;
    unsigned width = MAX(op_of_row(o, b, row)->fields[f].width, 1);
    g_autofree char *seen = hex_text(seen_cell(b, f, row), width);
    g_snprintf(fault.text, sizeof fault.text,
               "a result is %s after a stall, bubble or reset, and differs from the one in a "
               "steady stream",
               width <= 64 ? seen : "wrong");
    return fault;
}

// Tells a wrong value from a right one that the handshake lost or moved, by sending the batch
// again with no stalls. One dropped result is then one fault, and not a flood of mismatches.
static bool retry_steadily(const simulation *sim, session *s, batch *b, start_values start,
                           bool has_results)
{
    g_autoptr(batch) again = batch_copy(sim->engine.design->op, b);
    const driver *first_try = (driver *)s->own + start; // whose random values it must share
    g_autofree design *emptied = with_long_reset(sim->engine.design);
    driver steady = new_driver(sim, emptied, first_try->timing.key, start, "", "/dev/null");
    bool steady_works = driver_run(&steady, again);
    steady.pins->destroy(steady.pins);

    for (size_t row = 0; steady_works && row < b->count; row++) {
        if (has_results &&
            !(seen_differs(b, row, 1, b->column) && seen_differs(b, row, 1, again->seen)))
            continue;
        if (!s->fault.text[0])
            s->fault = spoilt_result(sim->engine.design->op, b, row);
        copy_seen(b, again, row);
        b->cycle[row / b->instances] =
            has_results ? b->cycle[row / b->instances] : (uint32_t)s->fault.cycle;
    }
    return has_results || steady_works;
}

static bool run_from(session *s, batch *b, start_values start)
{
    const simulation *sim = (const simulation *)s->engine;
    driver *dr = (driver *)s->own + start;
    if (!dr->pins)
        *dr = new_driver(sim, sim->engine.design, hash64(sim->plan.seed, b->first), start,
                         sim->plan.pattern, sim->wave_path);
    bool has_results = driver_run(dr, b);
    s->fault = dr->fault;
    s->situations |= dr->situations;
    if (sim->engine.design->makes_seed) { // a second run would draw other bits
        follow_own_seed(sim->engine.design, b);
        return has_results;
    }
    bool was_steady = sim->plan.pattern && !*sim->plan.pattern;
    if (was_steady || (has_results && !seen_differs(b, 0, b->count, b->column)))
        return has_results;
    return retry_steadily(sim, s, b, start, has_results);
}

static bool tries_both_ways(const simulation *sim, const batch *b)
{
    // The proofs show that our own designs do not depend on what they power up with.
    return !sim->engine.design->is_built_in && !sim->engine.design->makes_seed && !sim->wave_path &&
           (!sim->plan.is_random || b->first < RANDOM_BOTH_WAYS);
}

static bool run(session *s, batch *b, bool starts_segment)
{
    const simulation *sim = (const simulation *)s->engine;
    if (starts_segment || !s->own) {
        close_session(s);
        s->own = g_new0(driver, START_COUNT);
    }
    bool has_results = run_from(s, b, sim->start);

    // A bit that starts at random is right half of the time, which must not be a pass.
    for (start_values start = START_ZEROS;
         start <= START_ONES && tries_both_ways(sim, b) && !s->fault.text[0]; start++) {
        g_autoptr(batch) again = batch_copy(sim->engine.design->op, b);
        has_results = run_from(s, again, start);
        if (s->fault.text[0] || take_wrong_rows(b, again))
            s->failing_starts |= 1U << start;
        else if (seen_differs(b, 0, b->count, again->seen))
            s->failing_starts |= 1U << START_RANDOM;
    }
    return has_results;
}

engine *verilator_engine(design *d, simulation_plan plan)
{
    simulation *sim = g_new0(simulation, 1);
    *sim =
        (simulation){.engine = {"verilator", d, d->checked_flags, run, close_session, true, NULL},
                     .plan = plan,
                     .idle = idle_operands(d->domain, plan.seed),
                     .start = START_RANDOM};
    find_latency(d);
    // Copies can share their controls only if their timing is known ahead. For a whole unit the
    // design's own logic is most of the time, and copies would only lengthen the build.
    bool uses_copies = plan.vectors >= MANY_VECTORS && has_cycle_model(d) && !d->bare &&
                       !d->op->unit && d->op->kind != OP_UNIT;
    sim->instances = uses_copies ? MANY_INSTANCES : 1;
    sim->verilated = verilate(d, sim->instances, false);
    return &sim->engine;
}

engine *recording_engine(const engine *e, start_values start, const char *path, uint64_t cycle)
{
    simulation *sim = g_memdup2(e, sizeof *sim);
    sim->verilated = verilate(e->design, sim->instances, true);
    sim->start = start;
    sim->wave_path = path;
    sim->wave_cycle = cycle;
    return &sim->engine;
}
