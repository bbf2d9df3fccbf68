#include "scoreboard/tally.h"

tally *tally_new(const op *o)
{
    tally *t = g_new0(tally, 1);
    t->op = o;
    t->waivers = waivers_from_options(o);
    return t;
}

unsigned bucket_shift(const op *o)
{
    const cvt_limits *src = limits_of(o->src);
    unsigned mantissa = src->is_integer ? 0 : src->digits - 1 + src->pad;
    unsigned top_bits = src->is_integer ? 8 : g_bit_storage(INPUT_BUCKETS - 1);
    return src->bits <= 8 ? 0 : MAX(mantissa, MAX(src->bits, top_bits) - top_bits);
}

static cause_tally *tally_of(tally *t, const op *member, cause c)
{
    cause_tally **found = &t->causes[member->number][c];
    if (!*found) {
        *found = g_new0(cause_tally, 1);
        for (unsigned i = 0; i < INPUT_BUCKETS; i++)
            (*found)->buckets[i].low = UINT64_MAX;
    }
    return *found;
}

static void widen(interval *hull, interval more)
{
    hull->low = MIN(hull->low, more.low);
    hull->high = MAX(hull->high, more.high);
}

// Few significant bits, then near 1, then positive.
static uint64_t rank_of(const op *o, uint64_t x)
{
    if (limits_of(o->src)->is_integer)
        return x >> 1;
    cvt_value value = value_of(o->src, x);
    unsigned length = value.significand ? g_bit_storage(value.significand) : 0;
    unsigned digits = length ? length - (unsigned)__builtin_ctzll(value.significand) : 0;
    return (uint64_t)digits << 16 | (uint64_t)abs(value.exponent + (int)length - 1) << 1 |
           value.negative;
}

// Where any lane may have raised a flag, the plainest pack is the easiest to read.
static uint64_t rank_of_pack(const op *o, const batch *b, size_t row)
{
    uint64_t sum = 0;
    for (unsigned k = 0; k < o->lanes; k++)
        sum += rank_of(o, o->lane(o, b, row, k).x) / o->lanes;
    return sum;
}

static bool is_simpler(const example *a, const example *b)
{
    return !b->vector           ? true
           : a->rank != b->rank ? a->rank < b->rank
           : a->x != b->x       ? a->x < b->x
                                : a->number < b->number;
}

// The example takes its place among the simplest; the vector of the one that drops out is freed.
static void insert(cause_tally *c, example e)
{
    for (unsigned i = 0; i < EXAMPLES_A_CAUSE && e.vector; i++) {
        if (is_simpler(&e, &c->examples[i])) {
            example displaced = c->examples[i];
            c->examples[i] = e;
            e = displaced;
        }
    }
    batch_free(e.vector);
    g_free(e.noise);
}

static void offer_example(cause_tally *c, const op *o, const batch *b, size_t row, example e)
{
    e.number = b->first + row;
    if (!is_simpler(&e, &c->examples[EXAMPLES_A_CAUSE - 1]))
        return;
    e.vector = batch_new(o, 1);
    copy_row(e.vector, e.vector->count++, b, row);
    run_model(o, e.vector); // with all its flags
    e.instance = b->instances ? (unsigned)(row % b->instances) : 0;
    insert(c, e);
}

// How many rows after this one go on counting up and get the same two results, at most `most`.
static size_t length_of_run(const batch *b, size_t row, uint64_t most)
{
    size_t length = b->counting && b->swept == 0 ? MIN(most, b->count - row - 1) : 0;
    for (unsigned f = b->result; length && f < checked_end(b); f++) {
        const uint8_t *columns[] = {cell(b, f, row), seen_cell(b, f, row)};
        for (unsigned i = 0; i < 2; i++) {
            while (memcmp(columns[i], columns[i] + b->bytes[f], length * b->bytes[f]) != 0)
                length /= 2;
        }
    }
    return length;
}

// Counts a run of rows that starts with this one, and offers one of them as an example.
static void count_run(cause_tally *c, const op *member, const batch *b, size_t row, judgement j,
                      size_t more)
{
    c->count += 1 + more;
    // The input of the run that ends in the most zeros.
    uint64_t last = j.x + more;
    uint64_t roundest = more ? last & ~ones(g_bit_storage((j.x - 1) ^ last) - 1) : j.x;
    row += roundest - j.x;
    bool is_of_pack = member->kind == OP_ELEMENT && member->lanes > 1 && !j.is_of_lane;
    uint64_t rank = is_of_pack ? rank_of_pack(member, b, row) : rank_of(member, roundest);
    offer_example(c, member, b, row,
                  (example){.rank = rank | (uint64_t)j.is_under_own_scale << 63,
                            .cause = j.cause,
                            .is_of_lane = j.is_of_lane,
                            .is_under_own_scale = j.is_under_own_scale,
                            .x = roundest,
                            .lane = j.lane,
                            .cycle = b->instances ? (int64_t)b->cycle[row / b->instances] : -1});
}

// Returns how many rows it has dealt with. A broken design fails on billions of inputs, so a
// run of them with the same causes is counted at once.
static size_t tally_row(tally *t, const batch *b, size_t row, cause only)
{
    const op *member = op_of_row(t->op, b, row);
    judgements found;
    judge_all(member, b, row, t->waivers, &found);
    size_t more = length_of_run(b, row, found.alike);
    cause main_cause = only == NO_CAUSE ? foremost(&found, t->waivers).cause : only;
    bool is_counted[CAUSE_COUNT] = {false};
    for (unsigned i = 0; i < found.count; i++) {
        judgement j = found.each[i];
        cause k = only == NO_CAUSE ? j.cause : only;
        cause_tally *c = tally_of(t, member, k);
        if (j.is_of_lane || member->lanes <= 1) // else `x` is only the first lane's
            widen(&c->buckets[j.x >> bucket_shift(member) & (INPUT_BUCKETS - 1)],
                  (interval){j.x, j.x + more});
        c->lanes[j.lane] |= j.is_of_lane;
        t->lost_a_nan |= k == CAUSE_NAN && !j.is_some_nan;
        if (is_counted[k])
            continue;
        is_counted[k] = true;
        count_run(c, member, b, row, j, more);
        c->overlap += k == main_cause ? 0 : 1 + more;
    }
    return 1 + more;
}

void tally_batch(tally *t, const batch *b, cause only)
{
    enum { STRETCH = 256 };
    if (!b->any_marks && !seen_differs(b, 0, b->count, b->column))
        return;
    for (size_t row = 0; row < b->count;) {
        size_t end = MIN(row + STRETCH, b->count);
        if (!b->any_marks && !seen_differs(b, row, end - row, b->column))
            row = end;
        while (row < end) {
            bool is_unknown = b->any_marks && (b->place[row].marks & MARK_UNKNOWN);
            row +=
                is_unknown || seen_differs(b, row, 1, b->column) ? tally_row(t, b, row, only) : 1;
        }
    }
}

void count_checked(tally *t, const batch *b)
{
    for (size_t row = 0, run; t->op->kind == OP_UNIT && row < b->count; row += run)
        t->checked[*cell(b, 0, row)] += run = b->rows_of_one_op ? rows_of_same_op(b, row) : 1;
    if (t->op->kind != OP_UNIT)
        t->checked[t->op->number] += b->count;
}

// Only the first is kept, since after it the design and the scoreboard are out of step.
static void keep_first_fault(tally *t, const handshake_fault *fault, const op *member, example e)
{
    for (unsigned m = 0; m < MAX_MEMBERS; m++) {
        cause_tally **old = &t->causes[m][CAUSE_HANDSHAKE];
        if (*old && (*old)->examples[0].number <= e.number)
            return;
        g_clear_pointer(old, g_free);
    }
    t->fault = *fault;
    cause_tally *c = tally_of(t, member, CAUSE_HANDSHAKE);
    c->count = 1;
    c->examples[0] = e;
}

void tally_fault(tally *t, const batch *b, const handshake_fault *fault)
{
    const op *member = op_of_row(t->op, b, fault->row);
    g_autofree cause_tally *holder = g_new0(cause_tally, 1);
    offer_example(holder, member, b, fault->row, (example){.cycle = (int64_t)fault->cycle});
    keep_first_fault(t, fault, member, holder->examples[0]);
}

void tally_merge(tally *into, tally *from)
{
    for (unsigned m = 0; m < from->op->member_count; m++) {
        const op *member = from->op->members[m];
        into->checked[member->number] += from->checked[member->number];
        for (cause k = 0; k < CAUSE_COUNT; k++) {
            g_autofree cause_tally *more = from->causes[member->number][k];
            if (more && k == CAUSE_HANDSHAKE)
                keep_first_fault(into, &from->fault, member, more->examples[0]);
            if (!more || k == CAUSE_HANDSHAKE)
                continue;
            cause_tally *c = tally_of(into, member, k);
            c->count += more->count;
            c->overlap += more->count - own_count(more);
            for (unsigned i = 0; i < CVT_MAX_LANES; i++)
                c->lanes[i] |= more->lanes[i];
            for (unsigned i = 0; i < INPUT_BUCKETS; i++)
                widen(&c->buckets[i], more->buckets[i]);
            for (unsigned i = 0; i < EXAMPLES_A_CAUSE; i++)
                insert(c, more->examples[i]);
        }
    }
    coverage_merge(&into->coverage, &from->coverage);
    into->design = from->design ? from->design : into->design;
    into->checked_flags |= from->checked_flags;
    into->failing_starts |= from->failing_starts;
    into->lost_a_nan |= from->lost_a_nan;
    into->gave_up |= from->gave_up;
    into->seconds += from->seconds;
    into->sample = from->sample ? from->sample : into->sample;
    g_free(from);
}

uint64_t tally_count(const tally *t, uint32_t causes)
{
    uint64_t count = 0;
    for (unsigned m = 0; m < MAX_MEMBERS; m++) {
        for (cause c = 0; c < CAUSE_COUNT; c++)
            count += t->causes[m][c] && is_among(c, causes) ? own_count(t->causes[m][c]) : 0;
    }
    return count;
}

uint64_t tally_checked(const tally *t)
{
    uint64_t count = 0;
    for (unsigned m = 0; m < MAX_MEMBERS; m++)
        count += t->checked[m];
    return count;
}
