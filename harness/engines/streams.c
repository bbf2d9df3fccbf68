// The netlist engine of `sim`: hundreds of streams at once, each a copy of the design under a gate
// driver. It only tells that a batch is right. Verilator runs one that is not, and says why.
#include "base/hash.h"
#include "engines/engine.h"
#include "engines/gate_driver.h"
#include "engines/kernel.h"
#include "engines/planes.h"

enum { WORDS = STREAMS / 64, BYTES = STREAMS / 8 };
enum { STORMY_START = 2, BATCHES_A_STORM = 8, STRETCH = 16, STARTS_TRIED = 3 };

// A bit for each stream. Of STREAMS rows, row r is in bit r / BYTES of byte r % BYTES.
typedef struct {
    uint64_t words[WORDS];
} plane;

typedef struct {
    engine engine;
    kernel kernel;
    const netlist *netlist;
    unsigned plane_of[MAX_FIELDS], noise_plane, planes; // each starts on a multiple of eight
    simulation_plan plan;
    const engine *verilator;
} streams;

// What the gate drivers did on one cycle, with the rows from `row` on at their inputs.
typedef struct {
    plane sights[SIGHTS];
    size_t row;
} cycle;

typedef struct {
    const streams *engine;
    slicer slicer;
    plane *inputs, *sights;
    uint8_t *state, *work;
    GArray *history; // of this batch
    size_t row;
    uint64_t key, draws, batches;
    session verilator;
} workspace;

static void *aligned_zeros(size_t bytes)
{
    return g_aligned_alloc0(bytes + sizeof(plane), 1, sizeof(plane));
}

static workspace *new_workspace(const streams *e)
{
    size_t state_bytes = e->netlist->latches->len * sizeof(plane);
    workspace w = {e,
                   {STREAMS, sizeof(plane), aligned_zeros((size_t)2 * MAX_FIELD_BYTES * STREAMS)},
                   aligned_zeros(e->planes * sizeof(plane)),
                   aligned_zeros(SIGHTS * sizeof(plane)),
                   aligned_zeros(state_bytes),
                   aligned_zeros(e->kernel.work_bytes),
                   g_array_new(false, false, sizeof(cycle)),
                   .verilator.engine = e->verilator};
    return g_memdup2(&w, sizeof w);
}

static void close_session(session *s)
{
    workspace *w = s->own;
    void *buffers[] = {w->slicer.scratch, w->inputs, w->sights, w->state, w->work};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        g_aligned_free(buffers[i]);
    g_array_unref(w->history);
    w->verilator.engine->close(&w->verilator);
    g_free(w);
}

// ---- One cycle ----

static bool is_any(const plane *p)
{
    uint64_t any = 0;
    for (unsigned i = 0; i < WORDS; i++)
        any |= p->words[i];
    return any;
}

static bool bit_of_stream(const plane *p, unsigned stream)
{
    return bit_of((const uint8_t *)p->words, stream % BYTES * 8 + stream / BYTES);
}

// Where a register is narrower than a plane, each part of the streams has its own state.
static size_t state_of_part(const streams *e, size_t at)
{
    return at * e->netlist->latches->len;
}

static void power_up(workspace *w)
{
    const streams *e = w->engine;
    for (size_t at = 0; at < BYTES; at += e->kernel.bytes) {
        for (unsigned i = 0; i < e->netlist->latches->len; i++)
            memset(w->state + state_of_part(e, at) + i * e->kernel.bytes,
                   LATCH(e->netlist, i).start ? 0xFF : 0, e->kernel.bytes);
    }
}

// Returns whether all is well.
static bool take_cycle(workspace *w)
{
    const streams *e = w->engine;
    for (size_t at = 0; at < BYTES; at += e->kernel.bytes)
        e->kernel.step((uint8_t *)w->inputs + at, (uint8_t *)w->sights + at,
                       w->state + state_of_part(e, at), w->work);
    cycle *now = &g_array_index(g_array_set_size(w->history, w->history->len + 1), cycle,
                                w->history->len - 1);
    memcpy(now->sights, w->sights, sizeof now->sights);
    now->row = w->row;
    return !is_any(&w->sights[IS_WRONG]);
}

static uint64_t noise_word(const workspace *w, size_t row, unsigned bit, unsigned word)
{
    return hash64(hash64(w->key, row), bit * WORDS + word);
}

// Puts the next STREAMS rows at the inputs, and offers those that exist.
static void load_rows(workspace *w, const batch *b, size_t row)
{
    const streams *e = w->engine;
    const design *d = e->engine.design;
    w->row = row;
    for (unsigned f = 0; f < checked_end(b); f++)
        to_planes(&w->slicer, cell(b, f, row), b->bytes[f],
                  f < b->result ? d->op->fields[f].width : wrapper_field(d->op, f)->width,
                  (uint8_t *)&w->inputs[e->plane_of[f]]);
    for (unsigned n = 0; n < d->noise_bits * WORDS; n++)
        w->inputs[e->noise_plane + n / WORDS].words[n % WORDS] =
            noise_word(w, row, n / WORDS, n % WORDS);
    uint8_t *exists = memset(&w->inputs[HAS_VECTOR], 0xFF, sizeof(plane));
    for (size_t stream = b->count - row; stream < STREAMS; stream++)
        exists[stream % BYTES] &= (uint8_t) ~(1U << stream / BYTES);
}

// ---- One batch ----

// Ones for about one stream in 2^rarity.
static plane some_streams(workspace *w, unsigned rarity)
{
    plane p;
    for (unsigned i = 0; i < WORDS; i++) {
        p.words[i] = UINT64_MAX;
        for (unsigned n = 0; n < rarity; n++)
            p.words[i] &= hash64(~w->key, w->draws++);
    }
    return p;
}

// For a stretch, each stream has its own weather: it may idle or stall, now and then or throughout.
// A vector that a stream misses or loses to a reset gets its turn in the calm that follows.
static bool run_storm(workspace *w, const batch *b)
{
    const design *d = w->engine->engine.design;
    plane has_gaps, has_stalls, idles, stalls;
    for (size_t row = 0, n = 0; row < b->count; row += STREAMS, n++) {
        if (n % STRETCH == 0) {
            has_gaps = some_streams(w, 1);
            has_stalls = some_streams(w, 1);
            idles = some_streams(w, 4);
            stalls = some_streams(w, 4);
        }
        load_rows(w, b, row);
        plane gaps = some_streams(w, 1), waits = some_streams(w, 1);
        for (unsigned i = 0; i < WORDS; i++) {
            if (d->has[IN_VALID])
                w->inputs[HAS_VECTOR].words[i] &=
                    ~(idles.words[i] | (has_gaps.words[i] & gaps.words[i]));
            w->inputs[WANTS_RESULT].words[i] =
                ~(stalls.words[i] | (has_stalls.words[i] & waits.words[i]));
        }
        w->inputs[WANTS_RESET] = some_streams(w, 6);
        if (!take_cycle(w))
            return false;
    }
    return true;
}

// Gives cycles until every stream has taken its vector, or with none until all results are in.
static bool wait_for_streams(workspace *w, bool for_results)
{
    plane *waiting = &w->inputs[HAS_VECTOR];
    for (unsigned waited = 0; waited < PATIENCE; waited++) {
        if (!take_cycle(w))
            return false;
        for (unsigned i = 0; i < WORDS; i++)
            waiting->words[i] &= ~w->sights[LOADS].words[i];
        if (!is_any(for_results ? &w->sights[IS_BUSY] : waiting))
            return true;
    }
    g_array_index(w->history, cycle, w->history->len - 1).sights[IS_WRONG] =
        for_results ? w->sights[IS_BUSY] : *waiting;
    return false;
}

// Every vector goes through once with no stall or reset in its way.
static bool run_calm(workspace *w, const batch *b)
{
    memset(&w->inputs[WANTS_RESULT], 0xFF, sizeof(plane));
    w->inputs[WANTS_RESET] = (plane){0};
    for (size_t row = 0; row < b->count; row += STREAMS) {
        load_rows(w, b, row);
        if (!wait_for_streams(w, false))
            return false;
    }
    return !is_any(&w->sights[IS_BUSY]) || wait_for_streams(w, true);
}

// ---- A stream that went wrong, in Verilator ----

static uint8_t *noise_of_stream(const workspace *w, size_t row, unsigned stream)
{
    unsigned bits = w->engine->engine.design->noise_bits;
    uint8_t *noise = g_malloc0(word_bytes(bits));
    for (unsigned bit = 0; bit < bits; bit++) {
        plane p;
        for (unsigned i = 0; i < WORDS; i++)
            p.words[i] = noise_word(w, row, bit, i);
        put_bits(noise, bit, 1, bit_of_stream(&p, stream));
    }
    return noise;
}

// Gives Verilator what one stream had from a cycle on. Returns whether that goes wrong there too.
static bool replay_stream(session *s, batch *b, unsigned stream, unsigned first_cycle)
{
    const workspace *w = s->own;
    const design *d = s->engine->design;
    g_autoptr(batch) vectors = batch_new(d->op, 1);
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(size_t));
    g_autoptr(GPtrArray) noises = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (unsigned n = first_cycle; n < w->history->len; n++) {
        const cycle *c = &g_array_index(w->history, cycle, n);
        if (!bit_of_stream(&c->sights[IS_RESETTING], stream))
            g_string_append_c(
                pattern,
                TIMING_LETTERS[bit_of_stream(&c->sights[OFFERS], stream) * DO_OFFER +
                               bit_of_stream(&c->sights[TAKES], stream) * DO_TAKE +
                               bit_of_stream(&c->sights[STARTS_RESET], stream) * DO_RESET]);
        // One more at the end keeps the driver going until then.
        bool is_last = n + 1 == w->history->len;
        for (int copies = bit_of_stream(&c->sights[LOADS], stream) + is_last; copies > 0;
             copies--) {
            size_t row = MIN(c->row + stream, b->count - 1);
            g_array_append_val(rows, row);
            copy_row(vectors, batch_append(vectors), b, row);
            g_ptr_array_add(noises, noise_of_stream(w, c->row, stream));
        }
    }
    vectors->checked_flags = b->checked_flags;
    session alone = {
        .engine = verilator_engine(with_tie_values(d, noises),
                                   (simulation_plan){.pattern = pattern->str, .seed = w->key})};
    bool has_results = alone.engine->run(&alone, vectors, true);
    alone.engine->close(&alone);
    s->fault = alone.fault;
    s->fault.row = g_array_index(rows, size_t, alone.fault.row);
    for (size_t n = 0; has_results && !s->fault.text[0] && n < vectors->count; n++) {
        for (unsigned f = b->result;
             seen_differs(vectors, n, 1, vectors->column) && f < b->field_count; f++)
            copy_bytes(seen_cell(b, f, g_array_index(rows, size_t, n)), seen_cell(vectors, f, n),
                       b->bytes[f]);
    }
    return s->fault.text[0] || seen_differs(b, 0, b->count, b->column);
}

// Verilator sends again what a reset has lost, so the nearer a replay starts, the truer it is.
static bool replay_wrong_stream(session *s, batch *b)
{
    const GArray *history = ((const workspace *)s->own)->history;
    unsigned stream = 0, tries = 0;
    while (
        !bit_of_stream(&g_array_index(history, cycle, history->len - 1).sights[IS_WRONG], stream))
        stream++;
    for (unsigned n = history->len; n-- > 1 && tries < STARTS_TRIED;) {
        if (bit_of_stream(&g_array_index(history, cycle, n).sights[STARTS_RESET], stream) &&
            ++tries && replay_stream(s, b, stream, n))
            return true;
    }
    return replay_stream(s, b, stream, 0);
}

static bool run(session *s, batch *b, bool starts_segment)
{
    const streams *e = (const streams *)s->engine;
    workspace *w = s->own = s->own ? s->own : new_workspace(e);
    if (starts_segment) {
        power_up(w);
        w->batches = 0;
    }
    w->key = hash64(e->plan.seed, b->first);
    w->draws = 0;
    g_array_set_size(w->history, 0);
    bool is_stormy = !e->plan.pattern && e->engine.design->has[CLOCK] &&
                     (!e->plan.is_random || b->first < STORMY_START * b->capacity ||
                      w->batches++ % BATCHES_A_STORM == 0);
    if ((!is_stormy || run_storm(w, b)) && run_calm(w, b)) {
        for (unsigned f = b->result; f < checked_end(b); f++)
            memcpy(b->seen[f], b->column[f], b->count * b->bytes[f]);
        b->instances = 0;
        return true;
    }
    bool has_results = e->verilator->run(&w->verilator, b, true);
    s->fault = w->verilator.fault;
    s->gave_up =
        !s->fault.text[0] && !seen_differs(b, 0, b->count, b->column) && !replay_wrong_stream(s, b);
    power_up(w);
    return has_results;
}

engine *streams_engine(const circuit *c, design *d, simulation_plan plan)
{
    streams *e = g_new0(streams, 1);
    *e = (streams){.engine = {"netlist", d, d->checked_flags, run, close_session, true, NULL},
                   .netlist = with_gate_driver(c),
                   .plan = plan,
                   .verilator = verilator_engine(
                       d, (simulation_plan){plan.pattern, 0, plan.seed, plan.is_random})};
    g_autoptr(GArray) planes = g_array_new(false, false, sizeof(unsigned));
    for (unsigned wish = 0; wish < WISHES; wish++)
        g_array_append_val(planes, wish);
    e->planes = 8;
    for (unsigned f = 0; f <= d->op->field_count; f++) {
        bool is_noise = f == d->op->field_count;
        unsigned width = is_noise ? d->noise_bits : c->width[f];
        *(is_noise ? &e->noise_plane : &e->plane_of[f]) = e->planes;
        for (unsigned bit = 0; bit < width; bit++)
            g_array_append_val(planes, (unsigned){e->planes + bit});
        e->planes += (width + 7) / 8 * 8;
    }
    unsigned sights[SIGHTS];
    for (unsigned i = 0; i < SIGHTS; i++)
        sights[i] = i;
    e->kernel =
        compile_netlist(e->netlist, (plane_map){(unsigned *)planes->data, sights, sizeof(plane)});
    return &e->engine;
}
