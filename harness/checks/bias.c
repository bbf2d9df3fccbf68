// Whether a design with random bits of its own rounds up as often as it should.
//
// A few vectors are sent many times in a random order. For each of them and each lane, and for
// each lane as a whole, we count how much more often the design rounds away from zero than the
// model does with fair bits. Each draw adds -1, 0 or 1, so by Hoeffding's inequality a fair design
// gets a sum of over t in n draws with a chance of at most 2 exp(-t^2 / 2n).
#include "base/fail.h"
#include "base/hash.h"
#include "checks/checks.h"
#include "engines/own_seed.h"
#include "ops/element.h"
#include "ops/number.h"

#include <math.h>

enum { EIGHTHS = 8, POOL = 4 * EIGHTHS, CANDIDATES = 1 << 14 };
enum { ELEMENTS = 1 << 23, LEAST_DRAWS = 1 << 18, MOST_DRAWS = 1 << 21 };
#define FALSE_ALARMS 1e-6

typedef struct {
    uint64_t outward; // the result away from zero
    uint64_t draws, by_design, by_model;
} count;

// Vectors whose first lanes have both signs and lie all along the gap between two results.
static batch *choose_pool(const design *d)
{
    const op *o = d->op;
    batch *pool = batch_new(o, POOL);
    unsigned taken[2 * EIGHTHS] = {0};
    cursor at = {.source = source_of_suite(d->domain, SUITE_RANDOM, CANDIDATES)};
    for (const batch *b; (b = cursor_next(&at));) {
        for (size_t row = 0; row < b->count; row++) {
            lane l = o->lane(o, b, row, 0);
            neighbours both = neighbours_of(o, &l);
            cvt_stages s = trace_lane(o, &l);
            if (both.inward.y == both.outward.y)
                continue;
            unsigned kind = (unsigned)(s.rest >> 61) * 2 + s.sign;
            if (taken[kind]++ < POOL / G_N_ELEMENTS(taken))
                copy_operands(pool, batch_append(pool), b, row, 1);
        }
    }
    return pool;
}

static void draw_vectors(const op *o, const batch *pool, batch *b, uint8_t *drawn)
{
    for (size_t row = 0; row < b->count; row++) {
        uint64_t choices = hash64(config.seed, b->first + row);
        drawn[row] = (uint8_t)(hash32(choices, 0) % pool->count);
        copy_operands(b, row, pool, drawn[row], 1);
        for (unsigned k = 0; k < o->lanes; k++)
            put_bits(cell(b, SEED, row), k * SEED_BITS, SEED_BITS, hash32(choices, k + 1));
    }
    run_model(o, b);
}

// One instance with no resets, since a reset would replay the same bits. False if it broke down.
static bool count_roundings(const design *d, const batch *pool, uint64_t draws, count *counts)
{
    const op *o = d->op;
    verilated v = verilate(d, 1, false);
    driver dr = {d, instantiate(&v, START_RANDOM, config.seed, NULL),
                 idle_operands(d->domain, config.seed), .timing.pattern = ""};
    driver_start(&dr);
    g_autoptr(batch) b = batch_new(o, batch_capacity(o));
    g_autofree uint8_t *drawn = g_malloc(b->count = b->capacity);
    for (b->first = 0; b->first < draws && !dr.fault.text[0]; b->first += b->count) {
        draw_vectors(o, pool, b, drawn);
        shared->visits[0].count++;
        driver_run(&dr, b);
        shared->visits[0].count++;
        for (size_t n = 0; n < b->count * o->lanes; n++) {
            size_t row = n / o->lanes;
            unsigned k = (unsigned)(n % o->lanes), bit = k * lane_bits(o, o->dst);
            count *c = &counts[drawn[row] * o->lanes + k];
            c->draws++;
            c->by_design += get_bits(seen_cell(b, Y, row), bit, o->dst_bits) == c->outward;
            c->by_model += get_bits(cell(b, Y, row), bit, o->dst_bits) == c->outward;
        }
    }
    dr.pins->destroy(dr.pins);
    return !dr.fault.text[0];
}

// As a part of the most that a fair design may stray.
static double straying(count c, unsigned tests)
{
    double most = sqrt(2 * (double)c.draws * log(2 * tests / FALSE_ALARMS));
    return c.draws ? fabs((double)c.by_design - (double)c.by_model) / most : 0;
}

static double percent(uint64_t part, uint64_t whole)
{
    return 100 * (double)part / (double)whole;
}

static void report_bias(verdict *report, const design *d, const batch *pool, unsigned which,
                        count c)
{
    const op *o = d->op;
    handshake_fault fault = {"results that round away from zero too often or too seldom",
                             .row = which / o->lanes, .cause = "bias"};
    tally *t = tally_new(o);
    t->design = d;
    tally_fault(t, pool, &fault);
    cause_found *found = causes_of(t, (replay){0})->pdata[0];
    g_autofree char *typed = options_as_typed(FOR_ELEMENT | FOR_OPERANDS | FOR_DESIGN | FOR_ALL,
                                              ARGUMENTS("jobs", "timeout"));
    found->example.replay = g_strdup_printf("cvtsim sim %s%s --count 1", o->name, typed);
    found->example.expected =
        g_strdup_printf("away from zero in %.1f%% of cases", percent(c.by_model, c.draws));
    found->example.seen =
        g_strdup_printf("in %.1f%% of %s", percent(c.by_design, c.draws), count_text(c.draws));
    found->example.cycle = NONE;
    found->example.lane = o->lanes > 1 ? which % o->lanes : NONE;
    report->causes = g_ptr_array_new();
    g_ptr_array_add(report->causes, found);
    report->from_cross_check = true; // every shard finds the same
}

static count *new_counts(const op *o, const batch *pool)
{
    count *counts = g_new0(count, pool->count * o->lanes);
    for (size_t n = 0; n < pool->count * o->lanes; n++) {
        lane l = o->lane(o, pool, n / o->lanes, (unsigned)(n % o->lanes));
        counts[n].outward = neighbours_of(o, &l).outward.y;
    }
    return counts;
}

void check_bias(verdict *report, const design *d)
{
    if (!d || !d->makes_seed || conclusion_of(report) != VERDICT_PASS)
        return;
    const op *o = d->op;
    g_autoptr(batch) pool = choose_pool(d);
    if (!pool->count) {
        report->bias = "not tested, since no operand needs rounding";
        return;
    }
    g_autofree count *counts = new_counts(o, pool);
    uint64_t draws = CLAMP(ELEMENTS / o->lanes, LEAST_DRAWS, MOST_DRAWS);
    if (!count_roundings(d, pool, draws, counts))
        fail("%s broke its handshake in the long run that tests for bias", d->top);

    unsigned tests = ((unsigned)pool->count + 1) * o->lanes, worst = 0;
    for (unsigned n = 0; n < pool->count * o->lanes; n++)
        worst = straying(counts[n], tests) > straying(counts[worst], tests) ? n : worst;
    count shown = counts[worst];
    for (unsigned k = 0; k < o->lanes && straying(shown, tests) <= 1; k++) {
        shown = (count){0};
        for (unsigned n = worst = k; n < pool->count * o->lanes; n += o->lanes)
            shown = (count){0, shown.draws + counts[n].draws, shown.by_design + counts[n].by_design,
                            shown.by_model + counts[n].by_model};
    }
    bool is_biased = straying(shown, tests) > 1;
    if (is_biased)
        report_bias(report, d, pool, worst, shown);
    report->bias =
        g_strdup_printf("%s in %s draws; a fair design fails once in a million runs at most",
                        is_biased ? "found" : "none found", count_text(draws));
}
