// Flip-flops, latches and memories, as gates. A netlist steps once a cycle, just before the rising
// edge, so a clock gate becomes an enable.
#include "formal/gates.h"

#include "base/each.h"

#include <string.h>

enum { MOST_MEMORY_BITS = 1 << 22, MOST_WRITTEN_BITS = 1 << 18 };

typedef struct {
    site site;
    const rtlil_memory *memory; // or NULL for the site's flip-flops
    unsigned first;             // among the builder's flip-flops
    word now;
} unfinished_storage;

bool is_storage(const rtlil_cell *cell)
{
    return cell->memory || port_of(cell, "Q").width;
}

// `start` holds constants, and anything else where the value at power-up is not known.
static word add_flip_flops(site s, const rtlil_memory *memory, word start)
{
    builder *b = s.builder;
    unfinished_storage later = {s, memory, b->flip_flops->len, word_new(start.width)};
    for (unsigned i = 0; i < start.width; i++) {
        lit now = later.now.bits[i] = aig_variable(b->graph);
        g_array_append_val(b->flip_flops,
                           ((latch){now, now, start.bits[i] <= HIGH ? start.bits[i] : now}));
    }
    g_queue_push_tail(&b->unfinished, g_memdup2(&later, sizeof later));
    return word_resized(later.now, start.width, false);
}

// What a flip-flop's asynchronous inputs make of a value.
static void apply_overrides(site s, word value)
{
    aig *g = s.builder->graph;
    static const char *const overrides[][2] = {{"ALOAD", "AD"}, {"ARST", "ARST_VALUE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(overrides); i++) {
        g_auto(word) forced = input_of(s, overrides[i][1]);
        if (forced.width)
            word_take_if(g, value, control_of(s, overrides[i][0], LOW), forced);
    }
    g_auto(word) sets = input_of(s, "SET");
    g_auto(word) clears = input_of(s, "CLR");
    for (unsigned i = 0; i < sets.width; i++)
        value.bits[i] =
            aig_and(g, clears.bits[i] ^ (parameter_of(s.cell, "CLR_POLARITY") != 0),
                    aig_or(g, sets.bits[i] ^ !parameter_of(s.cell, "SET_POLARITY"), value.bits[i]));
}

static word build_flip_flops(site s, unsigned width)
{
    g_auto(word) start = word_new(width);
    for (unsigned i = 0; i < width; i++) {
        net q = port_of(s.cell, "Q").bits[i];
        const rtlil_wire *w = g_array_index(s.instance->module->nets, rtlil_net, q).wire;
        unsigned bit = q - w->bits.bits[0];
        start.bits[i] = bit < w->start.width ? w->start.bits[bit] : NET_X;
    }
    word q = add_flip_flops(s, NULL, start);
    apply_overrides(s, q);
    return q;
}

static bool depends_on(const builder *b, lit l, lit variable)
{
    g_autoptr(GArray) cone = aig_cone(b->graph, &l, 1);
    for (unsigned i = 0; i < cone->len; i++) {
        if (LIT(cone, i) == variable / 2)
            return true;
    }
    return false;
}

// What a value becomes with the clock at a level.
static lit with_clock_at(const builder *b, lit l, lit level)
{
    g_autoptr(GArray) cone = aig_cone(b->graph, &l, 1);
    g_autofree lit *map = g_new0(lit, b->graph->count);
    for (unsigned i = 0; i < cone->len; i++) {
        uint32_t node = LIT(cone, i);
        gate in = b->graph->nodes[node];
        map[node] = node == b->clock / 2 ? level
                    : is_gate(b->graph, node)
                        ? aig_and(b->graph, mapped(map, in.left), mapped(map, in.right))
                        : 2 * node;
    }
    return mapped(map, l);
}

// One that is open while the clock is low, as in a clock gate, passes its input on in time for the
// edge. Any other holds a value from who knows when.
static word build_latch(site s, unsigned width)
{
    builder *b = s.builder;
    lit is_open = control_of(s, "EN", LOW);
    word *d = g_memdup2((word[]){input_of(s, "D")}, sizeof *d);
    if (is_open != aig_not(b->clock) && depends_on(b, is_open, b->clock))
        return objection_word(s, "it has latches on its clock", width);
    word q = undefined_word(s, HAZARD_LATCH, width);
    word_take_if(b->graph, q, is_open, *d);
    for (unsigned i = 0; is_open == aig_not(b->clock) && i < width; i++) {
        d->bits[i] = with_clock_at(b, d->bits[i], LOW);
        q.bits[i] = stand_in(b, d->bits + i, s.line);
        g_hash_table_add(b->steady_while_high, GUINT_TO_POINTER(q.bits[i] / 2));
    }
    return q;
}

// Whether a cell sees the coming rising edge.
static lit is_clocked(site s)
{
    const builder *b = s.builder;
    lit pin = control_of(s, "CLK", LOW);
    if (pin <= HIGH || pin == b->clock)
        return pin == b->clock;
    g_autoptr(GArray) cone = aig_cone(b->graph, &pin, 1);
    bool is_steady = true; // nothing but the clock can move it while the clock is high
    for (unsigned i = 0; i < cone->len; i++) {
        uint32_t node = LIT(cone, i);
        is_steady &= !node || node == b->clock / 2 || is_gate(b->graph, node) ||
                     g_hash_table_contains(b->steady_while_high, GUINT_TO_POINTER(node));
    }
    if (is_steady && with_clock_at(b, pin, LOW) == LOW)
        return with_clock_at(b, pin, HIGH);
    g_auto(word) none =
        objection_word(s, "it has flip-flops that are not on the rising edge of its clock", 1);
    return *none.bits;
}

static bool is_written(const rtlil_memory *m)
{
    FOR_EACH(const rtlil_cell, cell, m->ports) {
        if (g_str_has_prefix(cell->type, "$memwr"))
            return true;
    }
    return false;
}

// Applies one port that writes or fills a memory.
static void write_words(site s, word words, lit when)
{
    aig *g = s.builder->graph;
    const rtlil_memory *m = s.cell->memory;
    g_auto(word) address = input_of(s, "ADDR");
    g_auto(word) data = input_of(s, "DATA");
    g_auto(word) enables = input_of(s, "EN");
    uint64_t fixed = 0, first = 0, end = m->words;
    for (unsigned i = 0; i < MIN(address.width, 64); i++)
        fixed |= (uint64_t)(address.bits[i] == HIGH) << i;
    if (word_equals(g, address, fixed) == HIGH) {
        first = fixed - (uint64_t)m->first_address;
        end = first < end ? first + 1 : 0;
    }
    for (uint64_t at = first; at < end; at++) {
        lit is_here = aig_and(g, when, word_equals(g, address, at + (uint64_t)m->first_address));
        for (uint64_t i = 0; i < data.width && at * m->width + i < words.width; i++) {
            lit *bit = &words.bits[at * m->width + i];
            lit takes = aig_and(g, is_here, enables.width ? enables.bits[i % m->width] : HIGH);
            *bit = aig_mux(g, takes, data.bits[i], *bit);
        }
    }
}

static word *memory_words(site s)
{
    const rtlil_memory *m = s.cell->memory;
    word *words = g_hash_table_lookup(s.instance->memories, m);
    if (words)
        return words;
    s.line = m->line ? m->line : s.line;
    words =
        g_memdup2((word[]){undefined_word(s, HAZARD_UNDRIVEN, m->width * m->words)}, sizeof *words);
    FOR_EACH(const rtlil_cell, cell, m->ports) {
        if (g_str_has_prefix(cell->type, "$meminit"))
            write_words((site){s.builder, s.instance, cell, cell->line ? cell->line : s.line},
                        *words, HIGH);
    }
    if (is_written(m))
        *words = add_flip_flops(s, m, *words);
    g_hash_table_insert(s.instance->memories, (rtlil_memory *)m, words);
    return words;
}

static word build_read(site s, unsigned width)
{
    const rtlil_memory *m = s.cell->memory;
    if (parameter_of(s.cell, "CLK_ENABLE") || width != m->width || m->first_address < 0 ||
        (uint64_t)m->width * m->words > (is_written(m) ? MOST_WRITTEN_BITS : MOST_MEMORY_BITS))
        return objection_word(s, "it has a memory that is too large or too unusual", width);
    g_auto(word) address = input_of(s, "ADDR");
    g_auto(word) outside = undefined_word(s, HAZARD_RANGE, width);
    return pick_entry(s.builder->graph, *memory_words(s), m->first_address, address, outside);
}

word build_storage(site s, unsigned width)
{
    if (s.cell->memory)
        return build_read(s, width);
    if (is_cell(s, "$dlatch"))
        return build_latch(s, width);
    if (port_of(s.cell, "CLK").width && !port_of(s.cell, "SRST").width)
        return build_flip_flops(s, width);
    return objection_word(s, "it has latches with a set or reset", width);
}

void finish_storage(builder *b, void *unfinished)
{
    g_autofree unfinished_storage *u = unfinished;
    site s = u->site;
    g_auto(word) next = u->now;
    for (unsigned i = 0; u->memory && i < u->memory->ports->len; i++) {
        s.cell = u->memory->ports->pdata[i];
        if (g_str_has_prefix(s.cell->type, "$memwr"))
            write_words(s, next, is_clocked(s));
    }
    if (!u->memory) {
        g_auto(word) d = input_of(s, "D");
        word_take_if(b->graph, next, aig_and(b->graph, is_clocked(s), control_of(s, "EN", HIGH)),
                     d);
        apply_overrides(s, next);
    }
    for (unsigned i = 0; i < next.width; i++)
        g_array_index(b->flip_flops, latch, u->first + i).next = next.bits[i];
}
