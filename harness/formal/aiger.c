// Binary AIGER 1.9, the netlist format that Yosys writes and ABC reads.
#include "base/fail.h"
#include "base/output.h"
#include "formal/aig.h"

#include <string.h>

typedef struct {
    const uint8_t *at, *end;
    const char *name;
} scanner;

static void require(const scanner *s, bool condition)
{
    if (!condition)
        fail("%s is not a whole AIGER netlist", s->name);
}

static bool skip(scanner *s, uint8_t wanted)
{
    bool found = s->at < s->end && *s->at == wanted;
    s->at += found;
    return found;
}

static uint32_t decimal(scanner *s, uint32_t most)
{
    uint64_t value = 0;
    require(s, s->at < s->end && g_ascii_isdigit(*s->at));
    while (s->at < s->end && g_ascii_isdigit(*s->at) && value <= most)
        value = 10 * value + (uint64_t)(*s->at++ - '0');
    require(s, value <= most);
    return (uint32_t)value;
}

// A gate's inputs are stored as distances below it, seven bits to a byte.
static lit input_below(scanner *s, lit above, uint32_t least_distance)
{
    uint64_t distance = 0;
    for (unsigned shift = 0;; shift += 7) {
        require(s, s->at < s->end && shift < 32);
        distance |= (uint64_t)(*s->at & 0x7F) << shift;
        if (*s->at++ < 0x80)
            break;
    }
    require(s, distance >= least_distance && distance <= above);
    return above - (uint32_t)distance;
}

netlist *parse_aiger(const uint8_t *bytes, size_t size, const char *name)
{
    enum { NODES, INPUTS, LATCHES, OUTPUTS, GATES, COUNTS, MOST_INPUTS = 1 << 22 };
    scanner s = {bytes, bytes + size, name};
    require(&s, skip(&s, 'a') && skip(&s, 'i') && skip(&s, 'g'));
    uint32_t count[COUNTS];
    for (unsigned i = 0; i < COUNTS; i++) {
        require(&s, skip(&s, ' '));
        count[i] = decimal(&s, UINT32_MAX);
    }
    if (count[NODES] >= MOST_NODES || count[INPUTS] > MOST_INPUTS)
        fail("the netlist has more than the limit of %d gates or %d inputs", MOST_NODES,
             MOST_INPUTS);
    while (skip(&s, ' ')) // no properties or constraints
        decimal(&s, 0);
    require(&s, skip(&s, '\n') &&
                    (uint64_t)count[LATCHES] + count[OUTPUTS] + count[GATES] <= size &&
                    count[NODES] == (uint64_t)count[INPUTS] + count[LATCHES] + count[GATES]);

    netlist *n = netlist_new(aig_new());
    lit highest = 2 * count[NODES] + 1;
    g_autofree lit *map = g_new0(lit, count[NODES] + 1);
    uint32_t node = 1;
    for (; node <= count[INPUTS] + count[LATCHES]; node++)
        map[node] = aig_variable(n->graph);
    g_array_append_vals(n->inputs, map + 1, count[INPUTS]);
    for (uint32_t i = 0; i < count[LATCHES]; i++) {
        latch l = {.now = map[1 + count[INPUTS] + i], .next = decimal(&s, highest)};
        l.start = skip(&s, ' ') ? decimal(&s, highest) : LOW;
        require(&s, skip(&s, '\n') && (l.start <= HIGH || l.start == l.now));
        g_array_append_val(n->latches, l);
    }
    for (uint32_t i = 0; i < count[OUTPUTS]; i++) {
        g_array_append_val(n->outputs, (lit){decimal(&s, highest)});
        require(&s, skip(&s, '\n'));
    }
    for (; node <= count[NODES]; node++) {
        lit left = input_below(&s, 2 * node, 1), right = input_below(&s, left, 0);
        map[node] = aig_and(n->graph, mapped(map, left), mapped(map, right));
    }
    for (uint32_t i = 0; i < count[LATCHES]; i++)
        LATCH(n, i).next = mapped(map, LATCH(n, i).next);
    for (uint32_t i = 0; i < count[OUTPUTS]; i++)
        LIT(n->outputs, i) = mapped(map, LIT(n->outputs, i));

    return n;
}

netlist *read_aiger(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = NULL;
    g_autoptr(GError) error = NULL;
    gsize size;
    if (!g_file_get_contents(path, &bytes, &size, &error))
        fail("%s", error->message);
    return parse_aiger((const uint8_t *)bytes, size, path);
}

static void put_distance(GString *bytes, uint32_t distance)
{
    for (; distance >= 0x80; distance >>= 7)
        g_string_append_c(bytes, (char)(distance | 0x80));
    g_string_append_c(bytes, (char)distance);
}

GByteArray *aiger_bytes(const netlist *n)
{
    const aig *g = n->graph;
    g_autoptr(GArray) roots = g_array_copy(n->outputs);
    g_autofree lit *map = g_new0(lit, g->count);
    uint32_t nodes = 0;
    for (unsigned i = 0; i < n->inputs->len; i++)
        map[LIT(n->inputs, i) / 2] = 2 * ++nodes;
    for (unsigned i = 0; i < n->latches->len; i++) {
        map[LATCH(n, i).now / 2] = 2 * ++nodes;
        g_array_append_val(roots, LATCH(n, i).next);
    }
    g_autoptr(GArray) cone = aig_cone(g, (const lit *)roots->data, roots->len);
    g_autoptr(GString) gates = g_string_new(NULL);
    for (unsigned i = 0; i < cone->len; i++) {
        uint32_t node = LIT(cone, i);
        g_assert(is_gate(g, node) || map[node]); // every variable is an input or a latch
        if (!is_gate(g, node))
            continue;
        lit a = mapped(map, g->nodes[node].left), b = mapped(map, g->nodes[node].right);
        map[node] = 2 * ++nodes;
        put_distance(gates, map[node] - MAX(a, b));
        put_distance(gates, MAX(a, b) - MIN(a, b));
    }

    GString *file = g_string_new(NULL);
    g_string_printf(file, "aig %u %u %u %u %u\n", nodes, n->inputs->len, n->latches->len,
                    n->outputs->len, nodes - n->inputs->len - n->latches->len);
    for (unsigned i = 0; i < n->latches->len; i++)
        g_string_append_printf(file, "%u %u\n", mapped(map, LATCH(n, i).next),
                               mapped(map, LATCH(n, i).start));
    for (unsigned i = 0; i < n->outputs->len; i++)
        g_string_append_printf(file, "%u\n", mapped(map, LIT(n->outputs, i)));
    g_string_append_len(file, gates->str, (gssize)gates->len);
    return g_bytes_unref_to_array(g_string_free_to_bytes(file));
}

void write_aiger(const netlist *n, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GByteArray) bytes = aiger_bytes(n);
    output out = output_open(path);
    output_write(&out, bytes->data, bytes->len);
    output_close(&out);
}

owned_netlist *netlist_compacted(const netlist *n)
{
    g_autoptr(GByteArray) bytes = aiger_bytes(n);
    return parse_aiger(bytes->data, bytes->len, "a netlist");
}
