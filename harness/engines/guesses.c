// Confirms the guesses at a design's reset and handshake, by running it under each other reading
// of them. A wrong guess would otherwise look like a fault of the design.
#include "base/fail.h"
#include "engines/engine.h"
#include "engines/own_seed.h"
#include "stimulus/source.h"

enum { WITHOUT_IN_READY = CONTROL_COUNT, READINGS = 1 << (CONTROL_COUNT + 1) };

// A design's pins with the controls in `flips` inverted.
typedef struct {
    pins pins;
    pins *real;
    unsigned flips;
    uint8_t inputs[IN_READY];
    uint64_t in_ready, out_valid;
} adapter;

static void settle(pins *p)
{
    adapter *a = (adapter *)p;
    *a->real->reset = a->inputs[RESET] ^ (a->flips >> RESET & 1);
    *a->real->in_valid = a->inputs[IN_VALID] ^ (a->flips >> IN_VALID & 1);
    *a->real->out_ready = a->inputs[OUT_READY] ^ (a->flips >> OUT_READY & 1);
    a->real->is_muted = true; // under a wrong reading its assertions mean nothing
    a->real->settle(a->real);
    a->in_ready = (*a->real->in_ready ^ (a->flips >> IN_READY & 1)) | a->flips >> WITHOUT_IN_READY;
    a->out_valid = *a->real->out_valid ^ (a->flips >> OUT_VALID & 1);
}

static void take_edge(pins *p)
{
    ((adapter *)p)->real->clock(((adapter *)p)->real);
}

typedef struct {
    bool answers, keeps_order, varies;
    size_t right;
} score;

static score try_reading(const design *d, const verilated *v, batch *vectors, unsigned flips)
{
    adapter a = {.real = instantiate(v, START_RANDOM, 1, NULL), .flips = flips};
    a.pins = *a.real;
    a.pins.reset = &a.inputs[RESET];
    a.pins.in_valid = &a.inputs[IN_VALID];
    a.pins.out_ready = &a.inputs[OUT_READY];
    a.pins.in_ready = &a.in_ready;
    a.pins.out_valid = &a.out_valid;
    a.pins.settle = settle;
    a.pins.clock = take_edge;

    g_autofree design *trial = with_long_reset(d);
    trial->extra_bits = 0;
    driver dr = {trial, &a.pins, vectors, .timing.pattern = ""};
    driver_start(&dr);
    if (d->latency == UNKNOWN_LATENCY && !d->has[OUT_VALID])
        trial->latency = MIN(measure_latency(&dr).most, DEEPEST_PIPELINE);
    dr.fault = (handshake_fault){0};
    score s = {.keeps_order = driver_run(&dr, vectors)};
    s.answers = dr.has_answered;
    bool is_stuck = d->makes_seed && s.keeps_order && !draws_new_bits(&dr);
    a.real->destroy(a.real);
    for (size_t row = 0; s.keeps_order && !is_stuck && row < vectors->count; row++) {
        s.right += has_results_of(vectors, row, vectors->column, row);
        s.varies |= !has_results_of(vectors, row, vectors->seen, 0);
    }
    return s;
}

static size_t rank_of(score s)
{
    return s.keeps_order + 2 * (size_t)s.varies + 4 * s.right;
}

// A handshake signal that works only inverted may well be a fault, so the user must say so.
G_NORETURN static void ask_for(const design *d, unsigned flips)
{
    GString *options = g_string_new(NULL);
    for (control c = IN_VALID; c < CONTROL_COUNT; c++) {
        const char *name = d->guessed[c] ? strchr(d->guessed[c]->value, '=') + 1 : "";
        bool is_dropped = c == IN_READY && flips >> WITHOUT_IN_READY, was_inverted = *name == '~';
        g_autofree char *inverse =
            g_strconcat(control_names[c], was_inverted ? "=" : "=~", name + was_inverted, NULL);
        if (is_dropped || flips >> c & 1) {
            append_word(options, is_dropped ? "--ignore" : "--port");
            append_word(options, is_dropped ? name + was_inverted : inverse);
        }
    }
    fail("%s does not work with the ports as their names suggest, and does better with%s; add that "
         "if it is meant",
         d->top, options->str);
}

void confirm_guesses(design *d)
{
    enum { VECTORS = 128 };
    unsigned doubts = d->guessed[IN_READY] ? 1U << WITHOUT_IN_READY : 0;
    for (control c = RESET; c < CONTROL_COUNT; c++)
        doubts |= d->guessed[c] ? 1U << c : 0;
    if (!doubts)
        return;
    verilated v = verilate(d, 1, false);
    batch *vectors = probe_operands(d, d->domain);
    vectors->count = VECTORS;
    run_model(d->op, vectors);
    score best = try_reading(d, &v, vectors, 0);
    unsigned best_flips = 0;
    for (unsigned flips = 1; best.right < VECTORS && flips < READINGS; flips++) {
        score other = flips & ~doubts ? (score){0} : try_reading(d, &v, vectors, flips);
        // A design that mostly works as it is read is faulty, even if it is less so the other way.
        if (rank_of(other) > rank_of(best) && (other.varies || other.right == VECTORS) &&
            (best_flips || 2 * best.right <= other.right)) {
            best = other;
            best_flips = flips;
        }
    }
    if (best_flips & ~(1U << RESET))
        ask_for(d, best_flips);
    if (best.answers && !best.keeps_order && !d->has[IN_READY] && d->guessed[IN_VALID] &&
        strcasestr(d->guessed[IN_VALID]->value, "start"))
        fail("%s does not take a start on every cycle, and has no output that says when it can; "
             "give one with --port in_ready=PORT",
             d->top);
    if (best_flips)
        flip_reset_guess(d);
}
