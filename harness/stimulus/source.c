#include "stimulus/source.h"

#include "base/fail.h"
#include "base/hash.h"
#include "ops/cells.h"

static uint64_t segment_size(const source *s)
{
    return s->capacity * (s->is_dealt_by_batch ? 1 : BATCHES_A_SEGMENT);
}

static source *new_source(const domain *d, uint64_t end)
{
    source s = {.op = d->op,
                .domain = d,
                .seed = config.seed,
                .capacity = batch_capacity(d->op),
                .end = end,
                .shard = {0, 1}};
    return g_memdup2(&s, sizeof s);
}

source *source_of_batch(const domain *d, batch *vectors)
{
    source *s = new_source(d, vectors->count);
    s->stored = vectors;
    return s;
}

source *source_of_readers(const domain *d, GPtrArray *readers, reader *results)
{
    source *s = new_source(d, UINT64_MAX);
    s->readers = readers;
    s->results = results;
    return s;
}

void source_take_shard(source *s, shard part)
{
    s->shard = part;
    if (s->readers) // their length is unknown, so a shard takes every Nth vector
        return;
    // Whole batches where there are plenty, since sweeps run fastest on those.
    uint64_t grain = s->end / part.count >= segment_size(s) ? s->capacity : 1;
    uint64_t grains = s->end / grain, each = grains / part.count, extra = grains % part.count;
    s->begin = s->next = (part.index * each + MIN(part.index, extra)) * grain;
    if (part.index + 1 < part.count)
        s->end = s->begin + (each + (part.index < extra)) * grain;
}

void source_take_segment(source *s, uint64_t segment)
{
    if (segment > s->end / segment_size(s))
        fail("--block: the stream has no segment %" G_GUINT64_FORMAT, segment);
    s->begin = MAX(s->begin, segment * segment_size(s));
    s->end = MAX(s->begin, MIN(s->end, (segment + 1) * segment_size(s)));
    s->next = s->readers ? 0 : s->begin;
}

source *source_again(const source *s)
{
    source *again = g_memdup2(s, sizeof *s);
    again->next = s->readers ? 0 : s->begin;
    again->read = again->skipped = 0;
    again->stopped = false;
    if (!s->readers)
        return again;
    again->readers = g_ptr_array_new();
    for (unsigned i = 0; i < s->readers->len; i++)
        g_ptr_array_add(again->readers, reader_again(s->readers->pdata[i]));
    again->results = s->results ? reader_again(s->results) : NULL;
    if (g_ptr_array_find(again->readers, NULL, NULL) || (s->results && !again->results))
        g_clear_pointer(&again, g_free);
    return again;
}

void source_stop(source *s)
{
    g_mutex_lock(&s->lock);
    s->stopped = true;
    g_mutex_unlock(&s->lock);
}

const char *source_file_name(const source *s, place p)
{
    const reader *r = s->results ? s->results : s->readers->pdata[p.file];
    return r->name;
}

static void fill_member(const source *s, const op *member, batch *b)
{
    recipe r = {member, domain_of(s->domain, member), s->seed, s->suite == SUITE_UNIFORM, s->swept};
    if (s->suite == SUITE_EXHAUSTIVE && s->op->kind == OP_UNIT)
        b->first %= exhaustive_count(&r); // an op with a shorter sweep than its unit's starts over
    if (s->blocks)
        fill_block_sweep(s->blocks, &r, b);
    else if (s->suite == SUITE_EXHAUSTIVE)
        fill_exhaustive(&r, b);
    else
        fill_random(&r, b);
    confine_elements(&r, b, 0);
}

// Each run of as many vectors as the unit has ops holds one of each, in a random order.
static void fill_mixed(const source *s, batch *b, batch *scratch)
{
    uint64_t ops = s->op->member_count, first = b->first / ops;
    size_t groups = (b->first + b->count - 1) / ops - first + 1;
    g_autofree uint8_t *order = g_malloc0_n(groups, ops);
    for (size_t g = 0; g < groups; g++) {
        uint64_t choices = hash64(s->seed, first + g);
        for (unsigned m = 1; m < ops; m++) {
            uint8_t *other = &order[g * ops + hash32(choices, m) % (m + 1)];
            order[g * ops + m] = *other;
            *other = (uint8_t)m;
        }
    }
    g_autofree uint32_t *rows = g_new(uint32_t, groups);
    for (unsigned m = 0; m < ops; m++) {
        for (size_t g = 0; g < groups; g++)
            rows[g] = (uint32_t)((first + g) * ops + order[g * ops + m] - b->first);
        // The first and the last group may reach outside the batch.
        size_t end = groups - (rows[groups - 1] >= b->count);
        for (size_t done = rows[0] >= b->count; done < end; done += scratch->count) {
            scratch->first = first + done;
            scratch->count = MIN(end - done, s->capacity - scratch->first % s->capacity);
            scratch->pool = 0;
            fill_member(s, s->op->members[m], scratch);
            for (unsigned f = 0; f < b->result; f++)
                copy_listed(b->column[f], rows + done, scratch->column[f], NULL, b->bytes[f],
                            scratch->count);
        }
    }
}

static bool are_coprime(uint64_t a, uint64_t b)
{
    return b ? are_coprime(b, a % b) : a == 1;
}

// Whole runs of one op cost far less to make and to model than a fine mix.
static void fill_in_runs(const source *s, batch *b, batch *scratch)
{
    size_t run = b->rows_of_one_op = s->rows_of_one_op;
    for (size_t row = 0; row < b->count; row += scratch->count) {
        scratch->first = b->first + row;
        scratch->count = MIN(b->count - row, run - scratch->first % run);
        // Each op has its turn before any comes again, in an order that changes.
        uint64_t ops = s->op->member_count, turn = scratch->first / run;
        uint64_t choices = hash64(s->seed, turn / ops), step = 1 + hash32(choices, 0) % ops;
        while (!are_coprime(step, ops))
            step++;
        fill_member(s, s->op->members[(hash32(choices, 1) + turn * step) % ops], scratch);
        copy_operands(b, row, scratch, 0, scratch->count);
    }
}

static batch *generate(cursor *c)
{
    const source *s = c->source;
    if (!c->batches[0])
        c->batches[0] = batch_new(s->op, s->capacity);
    if (!c->scratch && s->op->kind == OP_UNIT)
        c->scratch = batch_new(s->op, s->capacity);
    batch *b = c->batches[0];
    b->first = c->next;
    b->count = MIN(c->end - c->next, s->capacity - c->next % s->capacity);
    if (s->stored)
        copy_operands(b, 0, s->stored, b->first, b->count);
    else if (s->op->kind == OP_UNIT && s->rows_of_one_op && is_endless(s->suite))
        fill_in_runs(s, b, c->scratch);
    else if (s->op->kind == OP_UNIT)
        fill_mixed(s, b, c->scratch);
    else
        fill_member(s, s->op, b);
    return b;
}

// Reads up to `count` vectors at the end of the batch; 0 once every file has ended.
static size_t read_some(source *s, batch *b, size_t count)
{
    unsigned files = s->readers->len, turn = (unsigned)(hash64(s->seed, s->read) % files);
    size_t got = 0;
    for (unsigned i = 0; i < files && !got; i++)
        got =
            reader_read(s->readers->pdata[(turn + i) % files], b, b->count, files > 1 ? 1 : count);
    if (s->results)
        read_answers(s->results, s->readers->pdata[0], b, got);
    return got;
}

static void read_batch(source *s, batch *b)
{
    b->count = 0;
    b->any_marks = false;
    b->first = s->next;
    for (size_t got; b->count < s->capacity && (got = read_some(s, b, s->capacity - b->count));) {
        size_t row = b->count, end = row + got;
        bool keeps_all = s->shard.count == 1 && !s->domain->restricted;
        for (; !keeps_all && row < end; row++, s->read++) {
            if (s->read % s->shard.count != s->shard.index)
                continue;
            if (domain_holds_row(s->domain, b, row))
                copy_row(b, b->count++, b, row);
            else
                s->skipped++;
        }
        b->count += keeps_all ? got : 0;
        s->read += keeps_all ? got : 0;
    }
    s->next += b->count;
}

// A segment of a file is read at once, so that threads can then work side by side.
static void read_segment(cursor *c)
{
    source *s = c->source;
    do {
        c->next = s->next;
        for (unsigned i = 0; i < BATCHES_A_SEGMENT && s->next == c->next + i * s->capacity; i++) {
            if (!c->batches[i])
                c->batches[i] = batch_new(s->op, s->capacity);
            read_batch(s, c->batches[i]);
        }
    } while (c->next < s->begin && s->next > c->next);
}

static void claim_segment(cursor *c)
{
    source *s = c->source;
    g_mutex_lock(&s->lock);
    if (!s->stopped && s->next < s->end) {
        c->next = s->next;
        if (s->readers)
            read_segment(c);
        else
            s->next += MIN(s->end - s->next, segment_size(s) - s->next % segment_size(s));
        c->end = s->next;
    }
    g_mutex_unlock(&s->lock);
}

batch *cursor_next(cursor *c)
{
    c->starts_segment = c->next == c->end;
    if (c->starts_segment)
        claim_segment(c);
    if (c->next == c->end)
        return NULL;
    const source *s = c->source;
    batch *b = s->readers ? c->batches[c->next / s->capacity % BATCHES_A_SEGMENT] : generate(c);
    c->next += b->count;
    return b;
}

void cursor_clear(cursor *c)
{
    for (unsigned i = 0; i < BATCHES_A_SEGMENT; i++)
        batch_free(c->batches[i]);
    batch_free(c->scratch);
}

static uint64_t sweep_length(const source *s)
{
    enum { LONGEST_SWEEP_BITS = 44 };
    uint64_t longest = 0;
    for (unsigned m = 0; m < s->op->member_count; m++) {
        const op *member = s->op->members[m];
        uint64_t count = exhaustive_count(
            &(recipe){.op = member, .domain = domain_of(s->domain, member), .swept = s->swept});
        if (count == 0 || count > UINT64_C(1) << LONGEST_SWEEP_BITS)
            fail("%s has more than 2^%d values, the limit of a sweep; narrow it with --range, or "
                 "use prove",
                 s->op->fields[s->swept].name, LONGEST_SWEEP_BITS);
        longest = MAX(longest, count);
    }
    return longest * s->op->member_count;
}

source *source_of_suite(const domain *d, suite kind, uint64_t count)
{
    source *s = kind == SUITE_CORNER ? source_of_batch(d, corner_suite(d, config.seed))
                                     : new_source(d, count);
    s->suite = kind;
    if (kind == SUITE_EXHAUSTIVE) {
        s->swept = swept_field_from_options(d->op);
        s->blocks = block_sweep_of(&(recipe){d->op, domain_of(d, d->op), .swept = s->swept});
        s->end = s->blocks ? s->blocks->count : sweep_length(s);
    }
    s->end = count ? MIN(count, s->end) : s->end;
    return s;
}
