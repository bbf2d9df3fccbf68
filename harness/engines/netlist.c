// The netlist engine: turns a batch into bit planes and runs the compiled circuit down them.
#include "base/hash.h"
#include "engines/engine.h"
#include "engines/kernel.h"
#include "engines/planes.h"
#include "engines/stream.h"
#include "stimulus/source.h"

enum { CACHE_LINE = 64 };

typedef struct {
    engine engine;
    const circuit *circuit;
    const op *op;
    stream stream;
    kernel kernel;
    size_t rows, pitch;
    uint64_t seed;
    unsigned plane_of[MAX_FIELDS], noise_plane; // each field starts on a multiple of eight
    unsigned planes[2];                         // inputs, outputs
    unsigned used_width[MAX_FIELDS];            // 0 for a field that needs no slicing
    bool checks_handshake;
} compiled;

typedef struct {
    slicer slicer;
    uint8_t *inputs, *outputs, *state, *work;
    uint64_t pool, counted; // what the input planes hold
    bool is_counting;
} workspace;

static uint8_t *aligned_zeros(size_t bytes)
{
    return g_aligned_alloc0(bytes + CACHE_LINE, 1, CACHE_LINE);
}

static workspace *new_workspace(const compiled *e)
{
    size_t widest = 0, state_bytes = e->stream.netlist->latches->len * e->kernel.bytes;
    for (unsigned f = 0; f < e->op->field_count; f++)
        widest = MAX(widest, e->op->bytes[f]);
    workspace w = {.slicer = {e->rows, e->pitch, aligned_zeros(2 * widest * e->rows)},
                   .inputs = aligned_zeros(e->planes[0] * e->pitch),
                   .outputs = aligned_zeros(e->planes[1] * e->pitch),
                   .state = aligned_zeros(state_bytes),
                   .work = aligned_zeros(e->kernel.work_bytes)};
    memset(w.outputs, 0xFF, CONTROL_COUNT * e->pitch);
    return g_memdup2(&w, sizeof w);
}

static void close_session(session *s)
{
    workspace *w = s->own;
    uint8_t *buffers[] = {w->slicer.scratch, w->inputs, w->outputs, w->state, w->work};
    for (size_t i = 0; i < G_N_ELEMENTS(buffers); i++)
        g_aligned_free(buffers[i]);
    g_free(w);
}

// Consecutive values have the same low planes in every batch, and constant high ones.
static void recount(const compiled *e, workspace *w, const batch *b)
{
    uint64_t first = get_field(b, b->swept, 0);
    uint8_t *planes = w->inputs + e->plane_of[b->swept] * e->pitch;
    for (unsigned bit = 0; bit < e->used_width[b->swept]; bit++) {
        if ((first ^ w->counted) >> bit & 1)
            memset(planes + bit * e->pitch, first >> bit & 1 ? 0xFF : 0, e->rows / 8);
    }
}

static void slice_operands(const compiled *e, workspace *w, const batch *b)
{
    bool same_pool = b->pool && b->pool == w->pool;
    for (unsigned f = 0; f < b->result; f++) {
        if (same_pool && f == b->swept && b->counting && w->is_counting)
            recount(e, w, b);
        else if (!same_pool || f == b->swept)
            to_planes(&w->slicer, b->column[f], b->bytes[f], e->used_width[f],
                      w->inputs + e->plane_of[f] * e->pitch);
    }
    for (size_t at = e->noise_plane * e->pitch; !same_pool && at < e->planes[0] * e->pitch; at += 8)
        put_bits(w->inputs + at, 0, 64, hash64(e->seed + b->first, at));
    w->pool = b->pool;
    w->is_counting = b->counting;
    w->counted = get_field(b, b->swept, 0);
}

static bool all_ones(const uint8_t *plane, size_t bytes)
{
    return *plane == 0xFF && memcmp(plane, plane + 1, bytes - 1) == 0;
}

static bool run_planes(const compiled *e, workspace *w, batch *b)
{
    size_t step = e->kernel.bytes, delay = e->stream.latency * step, length = e->rows / 8;
    // The steps past the end take zeros, and push the last results out.
    for (size_t at = 0; at < length + delay; at += step)
        e->kernel.step(w->inputs + at, w->outputs + at, w->state, w->work);
    if (e->checks_handshake && !(all_ones(w->outputs + IN_READY * e->pitch, length + delay) &&
                                 all_ones(w->outputs + OUT_VALID * e->pitch, length + delay)))
        return false;
    for (unsigned f = b->result; f < checked_end(b); f++)
        from_planes(&w->slicer, w->outputs + e->plane_of[f] * e->pitch + delay, b->bytes[f],
                    e->used_width[f], b->seen[f]);
    b->instances = 0;
    return true;
}

static bool run(session *s, batch *b, bool starts_segment)
{
    const compiled *e = (const compiled *)s->engine;
    workspace *w = s->own = s->own ? s->own : new_workspace(e);
    const netlist *n = e->stream.netlist;
    for (unsigned i = 0; starts_segment && i < n->latches->len; i++)
        memset(w->state + i * e->kernel.bytes, LATCH(n, i).start ? 0xFF : 0, e->kernel.bytes);
    slice_operands(e, w, b);
    s->gave_up = !run_planes(e, w, b);
    return !s->gave_up;
}

static void recall_noise(const session *s, size_t row, uint8_t *noise)
{
    const compiled *e = (const compiled *)s->engine;
    const workspace *w = s->own;
    uint8_t *column = aligned_zeros(e->rows);
    for (unsigned byte = 0; 8 * byte < e->circuit->design->noise_bits; byte++) {
        from_planes(&w->slicer, w->inputs + (e->noise_plane + 8 * byte) * e->pitch, 1, 8, column);
        noise[byte] = column[row];
    }
    g_aligned_free(column);
}

// The plane of each of the stream's inputs or outputs.
static unsigned *assign_planes(compiled *e, const GArray *ports, bool are_outputs)
{
    const circuit *c = e->circuit;
    unsigned first = are_outputs ? e->op->result : 0;
    unsigned end = are_outputs ? e->op->field_count : e->op->result, next = 8;
    for (unsigned f = first; f < end; f++) {
        e->plane_of[f] = next;
        next += (c->width[f] + 7) / 8 * 8;
    }
    e->noise_plane = are_outputs ? e->noise_plane : next;
    unsigned *planes = g_new0(unsigned, ports->len + 1);
    for (unsigned i = 0; i < ports->len; i++) {
        unsigned at = LIT(ports, i);
        planes[i] = at < CONTROL_COUNT ? at : !are_outputs && at >= c->noise_at ? next++ : 0;
        e->checks_handshake |= at < CONTROL_COUNT;
        for (unsigned f = first; f < end; f++) {
            if (at >= c->at[f] && at < c->at[f] + c->width[f]) {
                planes[i] = e->plane_of[f] + at - c->at[f];
                e->used_width[f] = MAX(e->used_width[f], at - c->at[f] + 1);
            }
        }
    }
    e->planes[are_outputs] = (next + 7) / 8 * 8;
    return planes;
}

engine *netlist_engine(const circuit *c, const op *member)
{
    compiled *e = g_new0(compiled, 1);
    *e = (compiled){.engine = {"netlist", c->design, c->design->checked_flags, run, close_session,
                               false, recall_noise},
                    .circuit = c,
                    .op = member,
                    .stream = steady_stream(c, member),
                    .rows = batch_capacity(member),
                    .seed = hash64(config.seed, 0)};
    // An odd number of cache lines, so that the planes do not compete for the same cache sets.
    size_t lines = (e->rows / 8 + e->stream.latency * kernel_bytes() + CACHE_LINE - 1) / CACHE_LINE;
    e->pitch = (lines | 1) * CACHE_LINE;
    g_autofree unsigned *inputs = assign_planes(e, e->stream.input_of, false);
    g_autofree unsigned *outputs = assign_planes(e, e->stream.output_of, true);
    e->kernel = compile_netlist(e->stream.netlist, (plane_map){inputs, outputs, e->pitch});
    return &e->engine;
}
