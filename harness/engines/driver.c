#include "engines/driver.h"

#include "base/fail.h"
#include "stimulus/source.h"

enum { QUIET_CYCLES = 16 };
#define OR_LOOSE "; --handshake loose would allow that"

batch *idle_operands(const domain *d, uint64_t seed)
{
    source *s = source_of_suite(d, SUITE_RANDOM, IDLE_ROWS);
    s->seed = ~seed;
    cursor c = {.source = s};
    return cursor_next(&c);
}

void driver_put(driver *dr, const batch *b, size_t row)
{
    pins *p = dr->pins;
    for (unsigned f = 0; f < b->result; f++)
        copy_bytes(p->field[f], cell(b, f, row), p->instances * b->bytes[f]);
    // A function of the row, so that it holds through a stall. Idle rows come after all others.
    const design *d = dr->design;
    for (unsigned i = 0; d->noise_bits && i < p->instances; i++)
        draw_noise(d, b == dr->idle ? ~(row + i) : b->first + row + i,
                   p->noise + i * word_bytes(d->noise_bits));
}

static void put_idle_operands(driver *dr)
{
    unsigned instances = dr->pins->instances;
    driver_put(dr, dr->idle, dr->cycle * instances % IDLE_ROWS);
}

static void record(driver *dr, unsigned half)
{
    enum { HALF_PERIOD = 5000 }; // picoseconds
    if (dr->pins->record && dr->cycle >= dr->record_from && dr->cycle <= dr->record_to)
        dr->pins->record(dr->pins, (2 * dr->cycle + half) * HALF_PERIOD);
}

void driver_settle(driver *dr, bool reset, bool in_valid, bool out_ready)
{
    *dr->pins->reset = reset;
    *dr->pins->in_valid = in_valid;
    *dr->pins->out_ready = out_ready;
    dr->pins->settle(dr->pins);
    record(dr, 0);
}

void driver_clock(driver *dr)
{
    dr->pins->clock(dr->pins);
    record(dr, 1);
    dr->cycle++;
}

static void idle_cycles(driver *dr, unsigned count, bool reset, bool out_ready)
{
    const design *d = dr->design;
    dr->is_checking = false;
    for (unsigned i = 0; i < count; i++) {
        put_idle_operands(dr);
        driver_settle(dr, reset, false, out_ready || !d->has[RESET]); // with none, it must drain
        if (!reset && d->has[RESET] && d->has[OUT_VALID] && *dr->pins->out_valid)
            dr->shows_stale_result = true;
        driver_clock(dr);
    }
}

// What the flip-flops powered up with may upset an assertion until it has left the pipeline.
static void reset_design(driver *dr, bool out_ready)
{
    const design *d = dr->design;
    bool is_power_up = dr->cycle == 0;
    unsigned idle = IDLE_AFTER_RESET + (is_power_up ? (unsigned)MAX(d->latency, 0) : 0);
    dr->pins->is_muted = true;
    idle_cycles(dr, reset_length(d), true, out_ready);
    dr->pins->is_muted = is_power_up;
    idle_cycles(dr, d->is_elastic ? 0 : idle, false, false);
    dr->model = (cvt_pipeline){.depth = d->is_elastic ? (unsigned)d->latency : 0};
    memset(dr->offers, false, (size_t)CLAMP(d->latency, 0, DEEPEST_PIPELINE) + 1);
}

void driver_start(driver *dr)
{
    *dr->pins->result_op = (uint8_t)dr->design->op->number;
    reset_design(dr, false);
}

// One batch's way through the design. A group is one row for each instance.
typedef struct {
    batch *batch;
    size_t groups, sent, received;
    bool is_offering;   // an offer must stand until it is taken
    bool was_shown;     // the result now due has been read during a stall
    bool is_awaiting;   // out_ready stays low until out_valid shows
    bool was_accepting; // on the cycle before
    size_t received_at_reset, received_in_pause;
    uint64_t lone_since; // the cycle after one on which an empty design took a vector, or 0
    unsigned waited;
} passage;

G_GNUC_PRINTF(3, 4) static bool broke(driver *dr, const passage *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(dr->fault.text, sizeof dr->fault.text, format, arguments);
    va_end(arguments);
    dr->fault.cycle = dr->cycle;
    dr->fault.row = MIN(p->received * dr->pins->instances, p->batch->count - 1);
    for (uint64_t last = dr->cycle + 4; dr->pins->record && dr->cycle < last;) {
        driver_clock(dr); // a little more, for the waveform
        driver_settle(dr, false, false, true);
    }
    return false;
}

// Compares one instance's outputs under --expect with what its vector makes them.
static bool meets_expectations(driver *dr, passage *p, size_t row, unsigned instance)
{
    const design *d = dr->design;
    const batch *b = p->batch;
    const uint8_t *seen = dr->pins->extra + instance * word_bytes(d->extra_bits);
    const wire *expected = d->expected[op_of_row(d->op, b, row)->number];
    for (unsigned k = 0; d->shows_seed && k < d->extra_bits; k++) {
        wire w = expected[k];
        if (w.source == FROM_FIELD && d->op->fields[w.index].role == ROLE_SEED)
            put_bits(cell(b, w.index, row), w.bit, 1, bit_of(seen, k) ^ w.inverted);
    }
    g_autofree uint8_t *wanted = g_malloc(word_bytes(d->extra_bits));
    expected_extras(d, b, row, b == dr->idle ? ~row : b->first + row, wanted);
    if (memcmp(seen, wanted, word_bytes(d->extra_bits)) == 0)
        return true;
    unsigned k = 0, first = 0; // of the bits that one --expect names
    while (bit_of(seen, k) == bit_of(wanted, k)) {
        k++;
        first = expected[k].from == expected[first].from ? first : k;
    }
    broke(dr, p, "under --expect %s, bit %u should be %d and is %d",
          expected[k].from ? expected[k].from->value : "", k - first, bit_of(wanted, k),
          bit_of(seen, k));
    dr->fault.cause = "expect";
    dr->fault.row = MIN(row, b->count - 1);
    return false;
}

static bool take_result(driver *dr, passage *p, bool is_taken)
{
    batch *b = p->batch;
    size_t row = p->received * dr->pins->instances;
    bool must_hold = p->was_shown && !dr->design->is_loose;
    for (unsigned f = b->result; f < b->field_count; f++) {
        size_t size = dr->pins->instances * b->bytes[f];
        if (must_hold && memcmp(seen_cell(b, f, row), dr->pins->field[f], size) != 0)
            return broke(dr, p, "the result changed while it was stalled" OR_LOOSE);
        copy_bytes(seen_cell(b, f, row), dr->pins->field[f], size);
    }
    for (unsigned i = 0; dr->design->extra_bits && i < dr->pins->instances; i++) {
        if ((is_taken || !dr->design->is_loose) && !meets_expectations(dr, p, row + i, i))
            return false;
    }
    if (!must_hold)
        b->cycle[p->received] = (uint32_t)dr->cycle;
    p->was_shown = !is_taken;
    p->received += is_taken;
    p->waited = is_taken ? 0 : p->waited;
    dr->has_answered = true;
    return true;
}

static bool follow_cycle_model(driver *dr, const passage *p, unsigned actions, cvt_cycle *now)
{
    const design *d = dr->design;
    if (d->is_elastic && d->latency <= 3)
        dr->situations |= UINT64_C(1) << (dr->model.full * 4 + actions % 4);
    if (d->is_elastic) {
        *now = cvt_pipeline_clock(&dr->model, actions & DO_OFFER, actions & DO_TAKE,
                                  actions & DO_RESET);
    } else {
        dr->offers[dr->ring_at] = actions & DO_OFFER;
        dr->ring_at = dr->ring_at == d->latency ? 0 : dr->ring_at + 1;
        *now = (cvt_cycle){true, dr->offers[dr->ring_at], 0};
    }
    uint64_t all = ones(dr->pins->instances);
    if (d->has[IN_READY] && *dr->pins->in_ready != (now->in_ready ? all : 0))
        return broke(dr, p, "in_ready is %d, and the cycle model says %d", !now->in_ready,
                     now->in_ready);
    if (d->has[OUT_VALID] && *dr->pins->out_valid != (now->out_valid ? all : 0))
        return broke(dr, p, "out_valid is %d, and the cycle model says %d", !now->out_valid,
                     now->out_valid);
    return true;
}

static bool follow_order(driver *dr, passage *p, unsigned actions, cvt_cycle *now)
{
    const design *d = dr->design;
    *now = (cvt_cycle){*dr->pins->in_ready, *dr->pins->out_valid, 0};
    bool accepts = (actions & DO_OFFER) && now->in_ready;
    if (p->was_shown && !now->out_valid && !d->is_loose)
        return broke(dr, p, "out_valid fell before the result was taken" OR_LOOSE);
    // A result may show before its operands are taken, but not leave.
    bool is_early = p->received == p->sent && !(actions & DO_TAKE);
    now->out_valid &= !(is_early && d->is_loose);
    if (now->out_valid && p->received == p->sent + (is_early ? actions & DO_OFFER : accepts))
        return broke(dr, p, "a result came out with no operation outstanding");

    if (accepts && p->sent == p->received)
        p->lone_since = dr->cycle + 1;
    if (!(actions & DO_TAKE))
        p->lone_since = 0;
    p->is_awaiting &= !now->out_valid;
    if (now->out_valid && p->lone_since) {
        int took = (int)(dr->cycle + 1 - p->lone_since);
        p->lone_since = 0;
        if (d->latency_was_given && took != d->latency)
            return broke(dr, p, "a result took %d cycles, and the latency is %d", took, d->latency);
    }
    if (++p->waited <= PATIENCE)
        return true;
    if (p->is_awaiting) {
        // It may be that it never answers at all.
        for (unsigned i = 0; !dr->has_answered && i < PATIENCE && !*dr->pins->out_valid; i++) {
            driver_clock(dr);
            driver_settle(dr, false, actions & DO_OFFER, true);
        }
        if (dr->has_answered || *dr->pins->out_valid)
            return broke(dr, p, "out_valid waits for out_ready, or the result was lost" OR_LOOSE);
    }
    dr->fault.never_answered = !dr->has_answered;
    return broke(dr, p,
                 p->sent > p->received ? "a result was lost: none came for %d cycles"
                                       : "in_ready stayed 0 for %d cycles",
                 PATIENCE);
}

// The long pauses are spread over a driver's first batch, with a result between any two. They would
// take most of the time of a short batch, and a long run needs them in only a few of its segments.
static bool is_pause_due(const driver *dr, const passage *p)
{
    enum { SHORT_BATCH = 128, SEGMENTS_A_TURN = 32 };
    const timing *t = &dr->timing;
    return t->pauses < LONG_PAUSES && p->received > p->received_in_pause &&
           p->received * (LONG_PAUSES + 1) >= p->groups * (t->pauses + 1) &&
           p->batch->count > SHORT_BATCH &&
           (!t->calm || p->batch->first == 0 ||
            t->key % ((uint64_t)SEGMENTS_A_TURN * dr->pins->instances) == 0);
}

static unsigned choose_actions(driver *dr, passage *p)
{
    const design *d = dr->design;
    bool is_random = !dr->timing.pattern;
    if (dr->timing.pause_left)
        p->received_in_pause = p->received;
    else if (is_random && is_pause_due(dr, p))
        begin_long_pause(&dr->timing, d->has[OUT_READY], d->has[IN_VALID]);
    unsigned actions = p->is_awaiting ? DO_AWAIT : timing_next(&dr->timing);
    // As a receiver may, sometimes wait for valid before giving ready; at least once in a run.
    if (d->has[OUT_READY] && !d->is_loose && !d->is_elastic &&
        (p->is_offering || p->sent > p->received) &&
        ((actions & DO_AWAIT) || (is_random && !dr->has_awaited))) {
        p->is_awaiting = dr->has_awaited = true;
        return p->is_offering ? DO_OFFER : 0;
    }
    actions &= ~(unsigned)DO_AWAIT;
    if (p->is_offering || !d->has[IN_VALID])
        actions |= DO_OFFER;
    if (!d->has[OUT_READY])
        actions |= DO_TAKE;
    if (p->sent == p->groups)
        actions &= ~(unsigned)DO_OFFER;
    // Even a short run gets one reset with vectors in flight. Two resets have a result between
    // them, or a slow design would never finish.
    if (is_random && !dr->has_reset && 2 * p->sent >= p->groups && p->sent > p->received)
        actions |= DO_RESET;
    if (!d->has[RESET] || (is_random && dr->has_reset && p->received == p->received_at_reset))
        actions &= ~(unsigned)DO_RESET;
    return actions;
}

// The vectors in flight are gone, and are sent again.
static void after_reset(driver *dr, passage *p)
{
    dr->situations |= (uint64_t)(p->sent > p->received) << SAW_RESET_IN_FLIGHT;
    dr->has_reset = true;
    p->sent = p->received_at_reset = p->received;
    p->is_offering = p->was_shown = false;
    p->lone_since = 0;
}

static bool run_cycle(driver *dr, passage *p, unsigned actions)
{
    const design *d = dr->design;
    const batch *b = p->batch;
    unsigned instances = dr->pins->instances;
    if (dr->shows_stale_result)
        return broke(dr, p, "out_valid is 1 after a reset, with no operation outstanding");
    if ((actions & DO_RESET) && !resets_in_stream(d)) { // we cannot know what it does meanwhile
        reset_design(dr, actions & DO_TAKE);
        after_reset(dr, p);
        return true;
    }
    if (actions & DO_OFFER)
        driver_put(dr, b, p->sent * instances);
    else
        put_idle_operands(dr);
    dr->due = MIN(p->received * instances, b->count - 1);
    if (d->op->kind == OP_UNIT)
        *dr->pins->result_op = *cell(b, 0, dr->due);
    dr->is_checking = true;
    dr->pins->is_muted = actions & DO_RESET;
    driver_settle(dr, actions & DO_RESET, actions & DO_OFFER, actions & DO_TAKE);

    cvt_cycle now;
    if (!(has_cycle_model(d) ? follow_cycle_model(dr, p, actions, &now)
                             : follow_order(dr, p, actions, &now)))
        return false;
    if (now.out_valid && !take_result(dr, p, actions & DO_TAKE))
        return false;
    bool accepts = (actions & DO_OFFER) && now.in_ready;
    dr->situations |= (uint64_t)(accepts && p->was_accepting) << SAW_BACK_TO_BACK |
                      (uint64_t)(!(actions & DO_OFFER) && p->sent < p->groups) << SAW_BUBBLE |
                      (uint64_t)(p->sent + accepts > p->received && !(actions & DO_TAKE))
                          << SAW_STALL;
    p->sent += accepts;
    p->was_accepting = accepts;
    p->is_offering = (actions & DO_OFFER) && !accepts && offers_stand(d);
    driver_clock(dr);
    if (actions & DO_RESET)
        after_reset(dr, p);
    return true;
}

bool driver_run(driver *dr, batch *b)
{
    unsigned instances = dr->pins->instances;
    passage p = {.batch = b, .groups = (b->count + instances - 1) / instances};
    b->instances = instances;
    for (size_t row = b->count; row < p.groups * instances; row++)
        copy_operands(b, row, b, 0, 1);
    while (p.received < p.groups) {
        if (!run_cycle(dr, &p, choose_actions(dr, &p)))
            return false;
    }
    // A result that comes twice would come now.
    for (int i = 0; dr->design->has[OUT_VALID] && i < QUIET_CYCLES + dr->design->latency; i++) {
        if (!run_cycle(dr, &p, DO_TAKE))
            return false;
    }
    return true;
}
