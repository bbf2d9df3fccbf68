#include "engines/mutants.h"

#include "base/hash.h"
#include "base/tool.h"
#include "vectors/writer.h"

typedef uint64_t lanes __attribute__((vector_size(32)));

// Lane 0 is the design itself. The dead are weeded out after each short run of vectors.
enum { MUTANTS_A_GROUP = 8 * sizeof(lanes) - 1, ROWS_A_RUN = 128 };

typedef struct {
    pins pins;
    const circuit *circuit;
    const driver *driver;
    lanes *values, *next; // by node, and by flip-flop
    lanes differed;
    size_t row_at_death[MUTANTS_A_GROUP + 1];
    uint8_t reset, in_valid, out_ready, result_op;
    uint64_t in_ready, out_valid;
} group;

VECTORISED static void evaluate(const gate *nodes, uint32_t count, lanes *values)
{
    static const lanes flips[2] = {{0}, {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    for (uint32_t node = 1; node < count; node++) {
        gate g = nodes[node];
        if (g.left != LOW)
            values[node] = (values[g.left / 2] ^ flips[g.left & 1]) &
                           (values[g.right / 2] ^ flips[g.right & 1]);
    }
}

static void put_input(group *g, unsigned input, uint64_t bit)
{
    g->values[LIT(g->circuit->netlist->inputs, input) / 2] = (lanes){0} - bit;
}

// Returns the design's value, and adds to `differ` the lanes that have the other.
static uint64_t read_output(const group *g, unsigned number, lanes *differ)
{
    lit l = LIT(g->circuit->netlist->outputs, number);
    uint64_t own = g->values[l / 2][0] & 1;
    *differ |= g->values[l / 2] ^ -own;
    return own ^ (l & 1);
}

static void note_deaths(group *g, const lanes *differ)
{
    for (unsigned word = 0; word < sizeof(lanes) / sizeof(uint64_t); word++) {
        for (uint64_t fresh = (*differ)[word] & ~g->differed[word]; fresh; fresh &= fresh - 1)
            g->row_at_death[64 * word + (unsigned)__builtin_ctzll(fresh)] = g->driver->due;
    }
    g->differed |= *differ;
}

static void settle(pins *p)
{
    group *g = (group *)p;
    const circuit *c = g->circuit;
    const op *o = c->design->op;
    put_input(g, RESET, g->reset);
    put_input(g, IN_VALID, g->in_valid);
    put_input(g, OUT_READY, g->out_ready);
    for (unsigned bit = 0; bit < RESULT_OP_BITS; bit++)
        put_input(g, c->result_op_at + bit, g->result_op >> bit & 1);
    for (unsigned i = c->free_at; i < c->inputs; i++)
        put_input(g, i, hash64(g->driver->cycle, i) & 1);
    for (unsigned f = 0; f < o->result; f++) {
        for (unsigned bit = 0; bit < c->width[f]; bit++)
            put_input(g, c->at[f] + bit, p->field[f][bit / 8] >> bit % 8 & 1);
    }
    evaluate(c->netlist->graph->nodes, c->netlist->graph->count, g->values);

    lanes differ = {0};
    g->in_ready = read_output(g, IN_READY, &differ);
    g->out_valid = read_output(g, OUT_VALID, &differ);
    for (unsigned f = o->result; g->out_valid && f < o->field_count; f++) {
        memset(p->field[f], 0, o->bytes[f]);
        for (unsigned bit = 0; bit < c->width[f]; bit++)
            p->field[f][bit / 8] |= (uint8_t)(read_output(g, c->at[f] + bit, &differ) << bit % 8);
    }
    if (g->driver->is_checking)
        note_deaths(g, &differ);
}

static void take_edge(pins *p)
{
    group *g = (group *)p;
    const netlist *n = g->circuit->netlist;
    for (unsigned i = 0; i < n->latches->len; i++)
        g->next[i] = g->values[LATCH(n, i).next / 2] ^ -(uint64_t)(LATCH(n, i).next & 1);
    for (unsigned i = 0; i < n->latches->len; i++)
        g->values[LATCH(n, i).now / 2] = g->next[i];
}

// One run of vectors, for every group of mutants.
typedef struct {
    hunt *hunt;
    session *session;
    batch *whole;
    size_t first, count;
} leg;

static void run_group(unsigned number, void *data)
{
    const leg *l = data;
    hunt *h = l->hunt;
    const netlist *n = h->circuit->netlist;
    const design *d = h->engine.design;
    const unsigned *members = &LIT(h->alive, number * MUTANTS_A_GROUP);
    unsigned size = MIN(MUTANTS_A_GROUP, h->alive->len - number * MUTANTS_A_GROUP);

    uint8_t fields[MAX_FIELDS][MAX_FIELD_BYTES];
    g_autofree uint8_t *noise = g_malloc(noise_bytes(d));
    group g = {{1, &g.reset, &g.in_valid, &g.out_ready, &g.result_op, noise,
                .in_ready = &g.in_ready, &g.out_valid, settle, take_edge},
               h->circuit,
               .values = g_aligned_alloc0(n->graph->count + n->latches->len, sizeof(lanes),
                                          sizeof(lanes))};
    g.next = g.values + n->graph->count;
    for (unsigned f = 0; f < MAX_FIELDS; f++)
        g.pins.field[f] = fields[f];
    for (unsigned i = 0; i < n->latches->len; i++)
        g.values[LATCH(n, i).now / 2] -= LATCH(n, i).start == HIGH;
    for (unsigned i = 0; i < size * MUTANT_BITS; i++) {
        unsigned position = i / MUTANT_BITS + 1, bit = i % MUTANT_BITS;
        g.values[LIT(n->inputs, h->circuit->mutant_at + bit) / 2][position / 64] |=
            (uint64_t)(members[position - 1] >> bit & 1) << position % 64;
    }

    g_autoptr(batch) b = batch_new(d->op, l->count);
    b->count = l->count;
    copy_operands(b, 0, l->whole, l->first, l->count);
    driver dr = {
        d, &g.pins, h->idle, {.key = hash64(h->seed, l->whole->first + l->first)}, .cycle = 0};
    g.driver = &dr;
    driver_start(&dr);
    if (!driver_run(&dr, b) && number == 0)
        l->session->fault = dr.fault;
    for (unsigned f = b->result; number == 0 && f < b->field_count; f++)
        memcpy(seen_cell(l->whole, f, l->first), b->seen[f], l->count * b->bytes[f]);
    run_model(d->op, b);
    for (unsigned i = 1; i <= size; i++) {
        if (g.differed[i / 64] >> i % 64 & 1)
            h->killers[members[i - 1]] = vector_text(d->op, b, g.row_at_death[i]);
    }
    g_aligned_free(g.values);
}

static bool run(session *s, batch *b, bool starts_block G_GNUC_UNUSED)
{
    hunt *h = (hunt *)s->engine;
    for (size_t first = 0; first < b->count && !s->fault.text[0]; first += ROWS_A_RUN) {
        leg l = {h, s, b, first, MIN(ROWS_A_RUN, b->count - first)};
        unsigned groups = (h->alive->len + MUTANTS_A_GROUP - 1) / MUTANTS_A_GROUP;
        in_parallel(MAX(groups, 1), option_jobs(), run_group, &l);
        for (unsigned i = h->alive->len; i-- > 0;) {
            if (h->killers[LIT(h->alive, i)])
                g_array_remove_index(h->alive, i);
        }
    }
    return !s->fault.text[0];
}

hunt *start_hunt(const circuit *c, unsigned mutants, uint64_t seed)
{
    hunt h = {{"netlist", c->design, c->design->checked_flags, run, NULL, false},
              c,
              idle_operands(c->design->domain, seed),
              seed,
              g_array_new(false, false, sizeof(unsigned)),
              g_new0(char *, mutants + 1)};
    for (unsigned number = 1; number <= mutants; number++)
        g_array_append_val(h.alive, number);
    return g_memdup2(&h, sizeof h);
}
