#include "scoreboard/check.h"

#include "base/fail.h"
#include "base/supervisor.h"
#include "base/tool.h"
#include "ops/number.h"

// Coverage costs more than simulation, so an endless suite is judged by its first elements.
enum { COVERED_OF_RANDOM = 1 << 19, COVERED_OF_FILES = 1 << 23 };
// The sample for the option search is the first batch, or more of a corner suite.
enum { SAMPLED = 1 << 16 };

typedef struct {
    check check;
    tally *total;
    GMutex lock;
} shared_check;

static void mask_flags(batch *b)
{
    uint8_t *flags = b->results_end < b->field_count ? b->column[b->results_end] : NULL;
    uint8_t mask = (uint8_t)b->checked_flags;
    for (size_t row = 0, count = flags && mask && mask != ALL_FLAGS ? b->count : 0; row < count;
         row++)
        flags[row] &= mask;
}

// Golden results that come with the stimulus must be the model's, or the file is not what it seems.
static void check_file(const check *c, batch *b, tally *t)
{
    b->checked_flags = ALL_FLAGS;
    b->instances = 0;
    run_model(c->op, b);
    for (size_t row = 0; b->any_marks && row < b->count; row++) {
        unsigned marks = b->place[row].marks;
        for (unsigned f = marks & MARK_NO_RESULT ? b->result : b->results_end;
             (marks & (MARK_NO_RESULT | MARK_NO_FLAGS)) && f < b->field_count; f++)
            copy_bytes(seen_cell(b, f, row), cell(b, f, row), b->bytes[f]);
    }
    if (c->op == c->source->op)
        tally_batch(t, b, CAUSE_FILE);
    b->any_marks = false;
}

static bool run_engine(unsigned job, session *s, batch *b, bool starts_segment)
{
    s->fault = (handshake_fault){0};
    shared->visits[job].count += s->engine->may_hang;
    bool has_results = s->engine->run(s, b, starts_segment);
    shared->visits[job].count += s->engine->may_hang;
    return has_results;
}

static void keep_sample(const check *c, const batch *b, tally *t)
{
    if (!t->sample)
        t->sample = batch_new(c->op, b->count);
    for (size_t row = 0; row < b->count; row++)
        copy_row(t->sample, batch_append(t->sample), b, row);
}

// Gives the examples that this batch has added the noise that they had.
static void keep_noise(const session *s, const batch *b, tally *t)
{
    const design *d = t->design = s->engine->design;
    for (unsigned i = 0; d && d->noise_bits && i < MAX_MEMBERS * CAUSE_COUNT; i++) {
        cause_tally *c = t->causes[i / CAUSE_COUNT][i % CAUSE_COUNT];
        for (unsigned k = 0; c && k < EXAMPLES_A_CAUSE; k++) {
            example *e = &c->examples[k];
            if (!e->vector || e->noise)
                continue;
            draw_noise(d, e->number, e->noise = g_malloc(word_bytes(d->noise_bits)));
            if (s->engine->recall_noise && s->own && i % CAUSE_COUNT != CAUSE_FILE)
                s->engine->recall_noise(s, e->number - b->first, e->noise);
        }
    }
}

static void check_batch(const check *c, unsigned job, session *s, const cursor *at, batch *b,
                        tally *t)
{
    const source *from = c->source;
    if (c->engine && from->readers)
        check_file(c, b, t);
    const reader *answers = from->results ? from->results
                            : c->engine   ? NULL
                                          : from->readers->pdata[0];
    b->checked_flags = t->checked_flags = c->engine            ? c->engine->checked_flags
                                          : answers->has_flags ? ALL_FLAGS
                                                               : 0;
    run_model(c->op, b);
    mask_flags(b);

    bool has_results = !c->engine || run_engine(job, s, b, at->starts_segment);
    if (s->fault.text[0])
        tally_fault(t, b, &s->fault);
    if (has_results) {
        count_checked(t, b);
        tally_batch(t, b, NO_CAUSE);
    }
    if (c->engine)
        keep_noise(s, b, t);
    if (s->fault.text[0] || s->gave_up)
        source_stop(c->source);

    uint64_t position = b->first - from->begin, lanes = c->op->members[0]->lanes;
    if (c->goals && has_results &&
        position * lanes < (from->stored || from->readers ? COVERED_OF_FILES : COVERED_OF_RANDOM))
        cover_batch(&t->coverage, c->goals, c->op, b);
    if (has_results && (c->op->kind == OP_ELEMENT || c->op->kind == OP_BLOCK) &&
        (from->stored ? position < SAMPLED : position == 0))
        keep_sample(c, b, t);
    shared->done += b->count;
}

static void work(unsigned job, void *data)
{
    shared_check *all = data;
    const check *c = &all->check;
    tally *t = tally_new(c->op);
    session s = {.engine = c->engine};
    cursor at = {.source = c->source};
    for (batch *b; !s.fault.text[0] && !s.gave_up && (b = cursor_next(&at));)
        check_batch(c, job, &s, &at, b, t);
    t->gave_up = s.gave_up;
    t->failing_starts = s.failing_starts;
    t->coverage.bins[0][COVER_HANDSHAKE][0] = s.situations;
    if (s.own) {
        shared->visits[job].count += c->engine->may_hang;
        c->engine->close(&s);
        shared->visits[job].count += c->engine->may_hang;
    }
    cursor_clear(&at);
    g_mutex_lock(&all->lock);
    tally_merge(all->total, t);
    g_mutex_unlock(&all->lock);
}

tally *run_check(check c)
{
    const source *s = c.source;
    c.op = c.op ? c.op : s->op;
    uint64_t segments = (s->end - s->begin) / (s->capacity * BATCHES_A_SEGMENT) + 2;
    // A file is read by one thread at a time, which keeps only a few others busy.
    unsigned jobs =
        (unsigned)MIN(c.jobs ? c.jobs : config.jobs, s->readers ? (c.engine ? 8 : 2) : segments);
    shared_check all = {c, tally_new(c.op), {0}};
    shared->done = 0;
    shared->total = s->readers ? 0 : s->end - s->begin;
    gint64 start = g_get_monotonic_time();
    in_parallel(jobs, jobs, work, &all);
    all.total->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    shared->total = 0;
    if (all.total->fault.never_answered)
        fail("%s never answers: %s", c.engine->design->top, all.total->fault.text);
    return all.total;
}
