#include "engines/team.h"

#include "base/hash.h"

typedef uint64_t member_bits __attribute__((vector_size((MUTANTS_A_TEAM + 1) / 8)));

typedef struct {
    uint32_t node;
    gate in;
} step;

struct team {
    const circuit *circuit;
    netlist *netlist;   // the circuit's, without the faults that no member has
    GArray *steps;      // the gates that its outputs need
    member_bits *start; // by node
};

typedef struct {
    pins pins;
    const team *team;
    const driver *driver;
    member_bits *values, *next; // by node, and by flip-flop
    member_bits differed;
    size_t *deaths;
    uint8_t reset, in_valid, out_ready, result_op;
    uint64_t in_ready, out_valid;
} instance;

static member_bits *new_member_bits(size_t count)
{
    return g_aligned_alloc0(count, sizeof(member_bits), sizeof(member_bits));
}

static bool differs_among_members(const member_bits *bits)
{
    member_bits others = *bits ^ -((*bits)[0] & 1);
    return others[0] | others[1] | others[2] | others[3];
}

VECTORISED static void evaluate(const step *steps, size_t count, member_bits *values)
{
    static const member_bits flips[2] = {{0}, {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};
    for (size_t i = 0; i < count; i++) {
        gate g = steps[i].in;
        values[steps[i].node] =
            (values[g.left / 2] ^ flips[g.left & 1]) & (values[g.right / 2] ^ flips[g.right & 1]);
    }
}

// Works out the nodes that depend on the mutant's number alone. Returns which those are.
static bool *decode_numbers(const circuit *c, const unsigned *numbers, unsigned size,
                            member_bits *values)
{
    const aig *g = c->netlist->graph;
    bool *is_fixed = g_new0(bool, g->count);
    is_fixed[0] = true;
    for (unsigned bit = 0; bit < MUTANT_BITS; bit++) {
        uint32_t node = LIT(c->netlist->inputs, c->mutant_at + bit) / 2;
        is_fixed[node] = true;
        for (unsigned i = 1; i <= size; i++)
            values[node][i / 64] |= (uint64_t)(numbers[i - 1] >> bit & 1) << i % 64;
    }
    for (uint32_t node = 1; node < g->count; node++) {
        gate in = g->nodes[node];
        is_fixed[node] |= is_gate(g, node) && is_fixed[in.left / 2] && is_fixed[in.right / 2];
        if (is_gate(g, node) && is_fixed[node])
            evaluate(&(step){node, in}, 1, values);
    }
    return is_fixed;
}

// A switch that is the same for all members becomes a constant, which folds its fault away.
static lit *fold_switches(team *t, const unsigned *numbers, unsigned size)
{
    const aig *from = t->circuit->netlist->graph;
    aig *to = t->netlist->graph;
    member_bits *values = new_member_bits(from->count);
    g_autofree bool *is_fixed = decode_numbers(t->circuit, numbers, size, values);
    lit *map = g_new0(lit, from->count);
    for (uint32_t node = 1; node < from->count; node++) {
        gate in = from->nodes[node];
        if (is_fixed[node] && !differs_among_members(&values[node]))
            map[node] = values[node][0] & 1 ? HIGH : LOW;
        else if (is_gate(from, node) && !is_fixed[node])
            map[node] = aig_and(to, mapped(map, in.left), mapped(map, in.right));
        else
            map[node] = aig_variable(to);
    }
    t->start = new_member_bits(to->count);
    for (uint32_t node = 1; node < from->count; node++) {
        if (is_fixed[node] && map[node] > HIGH)
            t->start[map[node] / 2] = values[node];
    }
    g_aligned_free(values);
    return map;
}

// In a wide unit a team's faults lie in a few lanes, and the others need not run.
static void drop_unreached_results(team *t, const GArray *latches)
{
    const netlist *n = t->netlist;
    g_autofree bool *is_reached = g_new0(bool, n->graph->count);
    for (uint32_t node = 1; node < n->graph->count; node++)
        is_reached[node] = differs_among_members(&t->start[node]); // a switch
    for (bool has_spread = true; has_spread;) {
        for (uint32_t node = 1; node < n->graph->count; node++) {
            gate in = n->graph->nodes[node];
            is_reached[node] |= is_reached[in.left / 2] || is_reached[in.right / 2];
        }
        has_spread = false;
        for (unsigned i = 0; i < latches->len; i++) {
            latch l = g_array_index(latches, latch, i);
            has_spread |= is_reached[l.next / 2] && !is_reached[l.now / 2];
            is_reached[l.now / 2] |= is_reached[l.next / 2];
        }
    }
    for (unsigned i = CONTROL_COUNT; i < t->circuit->extra_at; i++) {
        if (!is_reached[LIT(n->outputs, i) / 2])
            LIT(n->outputs, i) = LOW;
    }
}

team *team_new(const circuit *c, const unsigned *numbers, unsigned size, bool is_whole)
{
    const netlist *whole = c->netlist;
    netlist *n = netlist_new(aig_new());
    team t = {c, n, g_array_new(false, false, sizeof(step)), NULL};
    g_autofree lit *map = fold_switches(&t, numbers, size);
    for (unsigned i = 0; i < whole->inputs->len; i++)
        g_array_append_val(n->inputs, (lit){mapped(map, LIT(whole->inputs, i))});
    for (unsigned i = 0; i < whole->outputs->len; i++)
        g_array_append_val(n->outputs, (lit){mapped(map, LIT(whole->outputs, i))});
    g_autoptr(GArray) latches = g_array_copy(whole->latches);
    for (unsigned i = 0; i < latches->len; i++) {
        latch *l = &g_array_index(latches, latch, i);
        *l = (latch){mapped(map, l->now), mapped(map, l->next), l->start == HIGH};
        t.start[l->now / 2] -= l->start;
    }
    if (!is_whole)
        drop_unreached_results(&t, latches);
    g_autofree bool *needed = add_needed_latches(n, latches);
    for (uint32_t node = 1; node < n->graph->count; node++) {
        if (needed[node] && is_gate(n->graph, node))
            g_array_append_val(t.steps, ((step){node, n->graph->nodes[node]}));
    }
    return g_memdup2(&t, sizeof t);
}

void team_free(team *t)
{
    netlist_free_with_graph(t->netlist);
    g_array_unref(t->steps);
    g_aligned_free(t->start);
    g_free(t);
}

static void put_input(instance *g, unsigned input, uint64_t bit)
{
    g->values[LIT(g->team->netlist->inputs, input) / 2] = (member_bits){0} - bit;
}

// Returns the design's value, and adds to `differ` the members that have the other.
static uint64_t read_output(const instance *g, unsigned number, member_bits *differ)
{
    lit l = LIT(g->team->netlist->outputs, number);
    uint64_t own = g->values[l / 2][0] & 1;
    *differ |= g->values[l / 2] ^ -own;
    return own ^ (l & 1);
}

static void note_deaths(instance *g, const member_bits *differ)
{
    for (unsigned word = 0; word < sizeof(member_bits) / sizeof(uint64_t); word++) {
        for (uint64_t fresh = (*differ)[word] & ~g->differed[word]; fresh; fresh &= fresh - 1)
            g->deaths[64 * word + (unsigned)__builtin_ctzll(fresh) - 1] = g->driver->due;
    }
    g->differed |= *differ;
}

static void settle(pins *p)
{
    instance *g = (instance *)p;
    const circuit *c = g->team->circuit;
    const op *o = c->design->op;
    put_input(g, RESET, g->reset);
    put_input(g, IN_VALID, g->in_valid);
    put_input(g, OUT_READY, g->out_ready);
    for (unsigned bit = 0; bit < RESULT_OP_BITS; bit++)
        put_input(g, c->result_op_at + bit, g->result_op >> bit & 1);
    for (unsigned bit = 0; bit < c->design->noise_bits; bit++)
        put_input(g, c->noise_at + bit, bit_of(p->noise, bit));
    for (unsigned i = c->undefined_at; i < c->inputs; i++)
        put_input(g, i, hash64(g->driver->cycle, i) & 1);
    for (unsigned f = 0; f < o->result; f++) {
        for (unsigned bit = 0; bit < c->width[f]; bit++)
            put_input(g, c->at[f] + bit, p->field[f][bit / 8] >> bit % 8 & 1);
    }
    evaluate((const step *)g->team->steps->data, g->team->steps->len, g->values);

    member_bits differ = {0};
    g->in_ready = read_output(g, IN_READY, &differ);
    g->out_valid = read_output(g, OUT_VALID, &differ);
    for (unsigned f = o->result; g->out_valid && f < o->field_count; f++) {
        memset(p->field[f], 0, o->bytes[f]);
        for (unsigned bit = 0; bit < c->width[f]; bit++)
            p->field[f][bit / 8] |= (uint8_t)(read_output(g, c->at[f] + bit, &differ) << bit % 8);
    }
    for (unsigned k = 0; g->out_valid && k < c->design->extra_bits; k++)
        put_bits(p->extra, k, 1, read_output(g, c->extra_at + k, &differ));
    if (g->driver->is_checking)
        note_deaths(g, &differ);
}

static void take_edge(pins *p)
{
    instance *g = (instance *)p;
    const netlist *n = g->team->netlist;
    for (unsigned i = 0; i < n->latches->len; i++)
        g->next[i] = g->values[LATCH(n, i).next / 2] ^ -(uint64_t)(LATCH(n, i).next & 1);
    for (unsigned i = 0; i < n->latches->len; i++)
        g->values[LATCH(n, i).now / 2] = g->next[i];
}

bool team_run(const team *t, driver *dr, batch *b, size_t *deaths)
{
    size_t nodes = t->netlist->graph->count;
    uint8_t fields[MAX_FIELDS][MAX_FIELD_BYTES];
    g_autofree uint8_t *noise = g_malloc(word_bytes(dr->design->noise_bits));
    g_autofree uint8_t *extra = g_malloc0(word_bytes(dr->design->extra_bits));
    instance g = {{1, &g.reset, &g.in_valid, &g.out_ready, &g.result_op, noise, extra,
                   .in_ready = &g.in_ready, &g.out_valid, settle, take_edge},
                  t,
                  dr,
                  new_member_bits(nodes + t->netlist->latches->len),
                  .deaths = deaths};
    memcpy(g.values, t->start, nodes * sizeof(member_bits));
    g.next = g.values + nodes;
    for (unsigned f = 0; f < MAX_FIELDS; f++)
        g.pins.field[f] = fields[f];
    dr->pins = &g.pins;
    driver_start(dr);
    bool has_results = driver_run(dr, b);
    dr->pins = NULL;
    g_aligned_free(g.values);
    return has_results;
}
