#include "engines/kernel.h"

#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"
#include "engines/verilator.h"

// A compiler's time grows faster than the length of a function.
enum { GATES_A_FUNCTION = 600 };

size_t kernel_bytes(void)
{
    return cvt_best_isa() == CVT_ISA_AVX512 ? 64 : cvt_best_isa() == CVT_ISA_AVX2 ? 32 : 16;
}

// How a node's value is held. Keeping some inverted lets every AND be one of and, and-not and or.
typedef struct {
    char *memory; // an expression for a variable's place
    bool is_inverted, is_kept;
    unsigned function, slot;
} holder;

typedef struct {
    const aig *graph;
    holder *nodes;
    unsigned function, slots;
    GString *text;
} emitter;

// Three ANDs in this shape are one exclusive or of `a` and `b`.
static bool is_xor(const aig *g, uint32_t node, lit *a, lit *b)
{
    gate top = g->nodes[node];
    if (!(top.left & top.right & 1) || !is_gate(g, top.left / 2) || !is_gate(g, top.right / 2))
        return false;
    gate both = g->nodes[top.left / 2], neither = g->nodes[top.right / 2];
    *a = both.left;
    *b = both.right;
    return both.left == aig_not(neither.left) && both.right == aig_not(neither.right);
}

static bool reads_inverted(const emitter *e, lit l)
{
    return e->nodes[l / 2].is_inverted != (l & 1);
}

static void put_operand(emitter *e, lit l, bool negate)
{
    const holder *h = &e->nodes[l / 2];
    g_string_append(e->text, negate ? "~" : "");
    if (h->memory)
        g_string_append(e->text, h->memory);
    else if (h->function == e->function)
        g_string_append_printf(e->text, "n%u", l / 2);
    else
        g_string_append_printf(e->text, "work[%u]", h->slot);
}

// The two inputs of the instruction that makes a node.
static bool inputs_of(const emitter *e, uint32_t node, lit *a, lit *b)
{
    if (is_xor(e->graph, node, a, b))
        return true;
    *a = e->graph->nodes[node].left;
    *b = e->graph->nodes[node].right;
    return false;
}

static void put_gate(emitter *e, uint32_t node)
{
    lit a, b;
    bool exclusive = inputs_of(e, node, &a, &b);
    bool not_a = reads_inverted(e, a), not_b = reads_inverted(e, b),
         is_or = !exclusive && not_a && not_b;
    holder *h = &e->nodes[node];
    h->is_inverted = exclusive ? not_a != not_b : is_or;
    g_string_append_printf(e->text, "V n%u = ", node);
    put_operand(e, a, not_a && !exclusive && !is_or);
    g_string_append(e->text, exclusive ? " ^ " : is_or ? " | " : " & ");
    put_operand(e, b, not_b && !exclusive && !is_or);
    g_string_append(e->text, ";\n");
    if (h->is_kept)
        g_string_append_printf(e->text, "work[%u] = n%u;\n", h->slot = e->slots++, node);
}

typedef struct {
    uint32_t node; // a gate to compute, or 0
    unsigned root; // else the root to store
} statement;

// Depth first from each root in turn, so that values are used soon after they are made.
static GArray *schedule(emitter *e, const GArray *roots)
{
    GArray *order = g_array_new(false, false, sizeof(statement));
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(uint32_t));
    for (unsigned r = 0; r < roots->len; r++) {
        g_array_append_val(stack, (uint32_t){LIT(roots, r) / 2});
        while (stack->len) {
            uint32_t node = LIT(stack, stack->len - 1);
            if (e->nodes[node].function || e->nodes[node].memory) {
                stack->len--;
                continue;
            }
            lit in[2];
            inputs_of(e, node, &in[0], &in[1]);
            unsigned waiting = stack->len, function = order->len / GATES_A_FUNCTION + 1;
            for (unsigned i = 0; i < 2; i++) {
                if (!e->nodes[in[i] / 2].function && !e->nodes[in[i] / 2].memory)
                    g_array_append_val(stack, (uint32_t){in[i] / 2});
            }
            if (stack->len > waiting)
                continue;
            for (unsigned i = 0; i < 2; i++)
                e->nodes[in[i] / 2].is_kept |= e->nodes[in[i] / 2].function != function;
            e->nodes[node].function = function;
            g_array_append_val(order, ((statement){node, 0}));
        }
        holder *root = &e->nodes[LIT(roots, r) / 2];
        root->is_kept |= root->function != order->len / GATES_A_FUNCTION + 1;
        g_array_append_val(order, ((statement){0, r}));
    }
    return order;
}

#define PARAMETERS                                                                                 \
    "(const V *restrict in, V *restrict out, const V *restrict state, V *restrict next, "          \
    "V *restrict work)"

// The last `flip_flops` inputs and outputs of `n` are the state and the next state.
static char *c_source(const netlist *n, unsigned flip_flops, plane_map planes)
{
    size_t pitch = planes.pitch / kernel_bytes();
    emitter e = {n->graph, g_new0(holder, n->graph->count), .text = g_string_new(NULL)};
    const GArray *roots = n->outputs;
    unsigned inputs = n->inputs->len - flip_flops, outputs = roots->len - flip_flops;
    e.nodes[0].memory = g_strdup("(V){0}");
    for (unsigned i = 0; i < n->inputs->len; i++)
        e.nodes[LIT(n->inputs, i) / 2].memory =
            i < inputs ? g_strdup_printf("in[%zu]", planes.input_plane[i] * pitch)
                       : g_strdup_printf("state[%u]", i - inputs);
    g_autoptr(GArray) order = schedule(&e, roots);

    g_string_printf(e.text, "typedef unsigned long V __attribute__((vector_size(%zu)));\n",
                    kernel_bytes());
    for (unsigned i = 0; i < order->len; i++) {
        if (i % GATES_A_FUNCTION == 0)
            g_string_append_printf(
                e.text, "%s__attribute__((noinline)) static void part%u" PARAMETERS "\n{\n",
                i ? "}\n" : "", ++e.function);
        statement s = g_array_index(order, statement, i);
        if (s.node) {
            put_gate(&e, s.node);
            continue;
        }
        if (s.root < outputs)
            g_string_append_printf(e.text, "out[%zu] = ", planes.output_plane[s.root] * pitch);
        else
            g_string_append_printf(e.text, "next[%u] = ", s.root - outputs);
        put_operand(&e, LIT(roots, s.root), reads_inverted(&e, LIT(roots, s.root)));
        g_string_append(e.text, ";\n");
    }
    g_string_append_printf(e.text, "}\nconst unsigned slots = %u;\nvoid step" PARAMETERS "\n{\n",
                           e.slots);
    for (unsigned function = 1; function <= e.function; function++)
        g_string_append_printf(e.text, "part%u(in, out, state, next, work);\n", function);
    for (uint32_t node = 0; node < n->graph->count; node++)
        g_free(e.nodes[node].memory);
    g_free(e.nodes);
    return g_string_free(g_string_append(e.text, "}\n"), false);
}

kernel compile_netlist(const netlist *whole, plane_map planes)
{
    // With its flip-flops as ports, ABC optimises the logic and leaves the state as it is.
    g_autoptr(netlist) n = netlist_new(whole->graph);
    unsigned flip_flops = whole->latches->len;
    g_array_append_vals(n->inputs, whole->inputs->data, whole->inputs->len);
    g_array_append_vals(n->outputs, whole->outputs->data, whole->outputs->len);
    for (unsigned i = 0; i < flip_flops; i++) {
        g_array_append_val(n->inputs, LATCH(whole, i).now);
        g_array_append_val(n->outputs, LATCH(whole, i).next);
    }
    g_autofree char *plain = c_source(n, flip_flops, planes);
    cache_entry entry =
        cache_find("kernel", ARGUMENTS(tool_version("gcc"), tool_version("yosys"), plain));
    if (entry.missing) {
        write_aiger(n, entry.folder, "plain.aig");
        g_free(
            tool_run(entry.folder,
                     ARGUMENTS("yosys-abc", "-s", "-q", "&r plain.aig; &dc2; &dc2; &w small.aig"),
                     "ABC cannot optimise the netlist"));
        g_autoptr(netlist) small = read_aiger(entry.folder, "small.aig");
        if (small->inputs->len != n->inputs->len || small->outputs->len != n->outputs->len)
            fail("ABC changed the ports of the netlist");
        g_autofree char *source = c_source(small, flip_flops, planes);
        write_in(entry.folder, "kernel.c", source);
        const char *const *isa = processor_flags();
        g_free(tool_run(entry.folder,
                        ARGUMENTS("gcc", "-O1", "-fno-tree-ter", "-fno-tree-reassoc", "-shared",
                                  "-fPIC", "-o", "kernel.so", "kernel.c", isa[0], isa[1]),
                        "gcc cannot compile the netlist"));
        cache_publish(&entry, ARGUMENTS("kernel.so"));
    }
    g_autofree char *library = g_build_filename(entry.folder, "kernel.so", NULL);
    const unsigned *slots = load_symbol(library, "slots");
    return (kernel){load_symbol(library, "step"), kernel_bytes(), *slots * kernel_bytes()};
}
