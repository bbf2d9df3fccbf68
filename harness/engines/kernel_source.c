#include "engines/kernel_source.h"

#include "engines/cuts.h"

// A compiler's time grows faster than the length of a function.
enum { STATEMENTS_A_FUNCTION = 400 };

#define PARAMETERS "(const V *restrict in, V *restrict out, V *restrict state, V *restrict work)"

// Where a node's value is, and how long it is needed.
typedef struct {
    const char *array; // "in", "state" or "work", if it lies in memory
    size_t index;
    unsigned function; // in which it is also a local variable; they count from 1
    unsigned last_use; // the number of a statement
    bool is_inverted, is_scheduled;
} holder;

typedef struct {
    uint32_t node; // a gate to compute, or 0
    unsigned root; // else the root to store
} statement;

typedef struct {
    const netlist *netlist;
    const cut *cuts;
    holder *nodes;
    unsigned now, slots; // the statement being written; the size of `work`
    GArray *free_slots;
    GString *text;
} emitter;

static const char WORK[] = "work";

static unsigned function_of(unsigned statement_number)
{
    return statement_number / STATEMENTS_A_FUNCTION + 1;
}

// Depth first from each root in turn, so that values are used soon after they are made.
static GArray *schedule(const emitter *e)
{
    const GArray *roots = e->netlist->outputs;
    GArray *order = g_array_new(false, false, sizeof(statement));
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(uint32_t));
    for (unsigned r = 0; r < roots->len; r++) {
        g_array_append_val(stack, (uint32_t){LIT(roots, r) / 2});
        while (stack->len) {
            uint32_t node = LIT(stack, stack->len - 1);
            const cut *c = &e->cuts[node];
            unsigned waiting = stack->len;
            for (unsigned i = 0; i < c->count; i++) {
                if (!e->nodes[c->leaves[i]].is_scheduled)
                    g_array_append_val(stack, c->leaves[i]);
            }
            if (stack->len > waiting)
                continue;
            if (c->count && !e->nodes[node].is_scheduled) {
                for (unsigned i = 0; i < c->count; i++)
                    e->nodes[c->leaves[i]].last_use = order->len;
                g_array_append_val(order, ((statement){node, 0}));
            }
            e->nodes[node].is_scheduled = true;
            stack->len--;
        }
        e->nodes[LIT(roots, r) / 2].last_use = order->len;
        g_array_append_val(order, ((statement){0, r}));
    }
    return order;
}

static bool is_local(const emitter *e, uint32_t node)
{
    return e->nodes[node].function == function_of(e->now);
}

static void put_value(const emitter *e, uint32_t node)
{
    if (node == 0)
        g_string_append(e->text, "(V){0}");
    else if (is_local(e, node))
        g_string_append_printf(e->text, "n%u", node);
    else
        g_string_append_printf(e->text, "%s[%zu]", e->nodes[node].array, e->nodes[node].index);
}

// Slots are used again, so that a large netlist's values stay in the processor's cache.
static void release(const emitter *e, uint32_t node)
{
    if (e->nodes[node].array == WORK && e->nodes[node].last_use == e->now)
        g_array_append_val(e->free_slots, (unsigned){(unsigned)e->nodes[node].index});
}

// Ends the definition of a local variable, and copies it to a slot if a later function needs it.
static void finish_local(emitter *e, uint32_t node)
{
    holder *h = &e->nodes[node];
    g_string_append(e->text, ";\n");
    h->function = function_of(e->now);
    if (function_of(h->last_use) == h->function)
        return;
    h->array = WORK;
    h->index = e->free_slots->len ? LIT(e->free_slots, --e->free_slots->len) : e->slots++;
    g_string_append_printf(e->text, "work[%zu] = n%u;\n", h->index, node);
}

// AVX-512 computes any function of three inputs at once. Every processor has the functions of two
// that give 0 for two zeros; the others are held inverted.
static void put_gate(emitter *e, uint32_t node)
{
    static const uint8_t columns[MOST_LEAVES] = {0xF0, 0xCC, 0xAA};
    static const char *const of_two[] = {
        [0x00] = "a & ~a", [0x0C] = "~a & b", [0x30] = "a & ~b", [0x3C] = "a ^ b",
        [0xC0] = "a & b",  [0xCC] = "b",      [0xF0] = "a",      [0xFC] = "a | b"};
    // The oldest leaf goes last, where an instruction can read memory.
    cut c = e->cuts[node];
    for (unsigned i = 0; i < c.count; i++)
        c.leaves[i] = e->cuts[node].leaves[c.count - 1 - i];
    uint8_t leaf_tables[MOST_LEAVES];
    for (unsigned i = 0; i < c.count; i++)
        leaf_tables[i] = e->nodes[c.leaves[i]].is_inverted ? (uint8_t)~columns[i] : columns[i];
    uint8_t table = table_of_cut(e->netlist->graph, node, &c, leaf_tables);
    holder *h = &e->nodes[node];
    h->is_inverted = c.count == 3 ? h->is_inverted : table & 1;
    table = h->is_inverted ? (uint8_t)~table : table;

    g_autofree char *of_three = g_strdup_printf("ANY_OF_THREE(a, b, c, %u)", table);
    g_string_append_printf(e->text, "V n%u = ", node);
    for (const char *at = c.count == 3 ? of_three : of_two[table]; *at; at++) {
        if (g_ascii_islower(*at))
            put_value(e, c.leaves[*at - 'a']);
        else
            g_string_append_c(e->text, *at);
    }
    for (unsigned i = 0; i < c.count; i++)
        release(e, c.leaves[i]);
    finish_local(e, node);
}

static void put_store(const emitter *e, const char *array, size_t index, lit root)
{
    g_string_append_printf(e->text, "%s[%zu] = %s", array, index,
                           e->nodes[root / 2].is_inverted != (root & 1) ? "~" : "");
    put_value(e, root / 2);
    g_string_append(e->text, ";\n");
    release(e, root / 2);
}

// The state changes in place, so an old value that is still needed moves out of the way.
static void put_next_state(emitter *e, unsigned flip_flop, uint32_t old, lit next)
{
    if (e->nodes[old].last_use > e->now) {
        g_string_append_printf(e->text, "V n%u = state[%u]", old, flip_flop);
        finish_local(e, old);
    }
    put_store(e, "state", flip_flop, next);
}

char *kernel_source(const netlist *n, unsigned flip_flops, plane_map planes, size_t bytes)
{
    size_t pitch = planes.pitch / bytes;
    const GArray *roots = n->outputs;
    unsigned inputs = n->inputs->len - flip_flops, outputs = roots->len - flip_flops;
    g_autofree cut *cuts = choose_cuts(n->graph, roots, bytes == 64 ? 3 : 2);
    g_autofree holder *nodes = g_new0(holder, n->graph->count);
    g_autoptr(GArray) free_slots = g_array_new(false, false, sizeof(unsigned));
    emitter e = {n, cuts, nodes, .free_slots = free_slots, g_string_new(NULL)};
    for (unsigned i = 0; i < n->inputs->len; i++)
        nodes[LIT(n->inputs, i) / 2] = i < inputs
                                           ? (holder){"in", .index = planes.input_plane[i] * pitch}
                                           : (holder){"state", .index = i - inputs};
    for (unsigned r = 0; r < roots->len; r++) // where it is free, a root is held as it is stored
        nodes[LIT(roots, r) / 2].is_inverted = cuts[LIT(roots, r) / 2].count && LIT(roots, r) & 1;
    g_autoptr(GArray) order = schedule(&e);

    g_string_printf(
        e.text,
        "typedef long long V __attribute__((vector_size(%zu)));\n"
        "#define ANY_OF_THREE(...) __builtin_ia32_pternlogq512_mask(__VA_ARGS__, 255)\n",
        bytes);
    for (; e.now < order->len; e.now++) {
        if (e.now % STATEMENTS_A_FUNCTION == 0)
            g_string_append_printf(
                e.text, "%s__attribute__((noinline)) static void part%u" PARAMETERS "\n{\n",
                e.now ? "}\n" : "", function_of(e.now));
        statement s = g_array_index(order, statement, e.now);
        if (s.node)
            put_gate(&e, s.node);
        else if (s.root < outputs)
            put_store(&e, "out", planes.output_plane[s.root] * pitch, LIT(roots, s.root));
        else
            put_next_state(&e, s.root - outputs, LIT(n->inputs, inputs + s.root - outputs) / 2,
                           LIT(roots, s.root));
    }
    g_string_append_printf(e.text, "}\nconst unsigned slots = %u;\nvoid step" PARAMETERS "\n{\n",
                           e.slots);
    for (unsigned function = 1; function <= function_of(order->len - 1); function++)
        g_string_append_printf(e.text, "part%u(in, out, state, work);\n", function);
    return g_string_free(g_string_append(e.text, "}\n"), false);
}
