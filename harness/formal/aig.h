// And-inverter graphs. Every gate is a two-input AND, and any edge may invert. Building one
// folds constants and shares equal gates, which is how operands are pinned and time is unrolled.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// A node's number times two, plus one if inverted. Node 0 is the constant.
typedef uint32_t lit;
enum { LOW = 0, HIGH = 1, MOST_NODES = 1 << 25 };

typedef struct {
    lit left, right; // both LOW for a variable
} gate;

// A gate's inputs come before it.
typedef struct {
    gate *nodes;
    uint32_t count, capacity;
    uint32_t *table; // of twice the capacity
} aig;

aig *aig_new(void);
void aig_free(aig *g);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(aig, aig_free)

lit aig_variable(aig *g);
lit aig_and(aig *g, lit a, lit b);
lit aig_or(aig *g, lit a, lit b);
lit aig_xor(aig *g, lit a, lit b);
lit aig_mux(aig *g, lit select, lit if_high, lit if_low);
// HIGH where any of the `count` pairs differ.
lit aig_differ(aig *g, const lit *a, const lit *b, size_t count);

static inline lit aig_not(lit a)
{
    return a ^ 1;
}

static inline bool is_gate(const aig *g, uint32_t node)
{
    return g->nodes[node].left != LOW;
}

// What `l` has become, where `map` tells that for each node.
static inline lit mapped(const lit *map, lit l)
{
    return map[l / 2] ^ (l & 1);
}

// Rebuilds every gate of `from` in `to`. On entry `map` holds what its variables become.
void aig_copy(aig *to, const aig *from, lit *map);
// An AND is x if an input is, unless one is a known 0.
lit aig_and_is_x(aig *g, gate inputs, gate are_x);
// The nodes that the roots depend on, depth first, so that each comes soon after its inputs.
GArray *aig_cone(const aig *g, const lit *roots, size_t count);

// ---- A graph with ports and flip-flops, and its AIGER file ----

typedef struct {
    lit now, next;
    lit start; // LOW, HIGH, or `now` if it is unknown
} latch;

typedef struct {
    aig *graph;
    GArray *inputs, *outputs, *latches;
} netlist;

#define LIT(array, i) g_array_index(array, lit, i)
#define LATCH(n, i) g_array_index((n)->latches, latch, i)

netlist *netlist_new(aig *graph);
// The graph is not freed with it.
void netlist_free(netlist *n);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(netlist, netlist_free)
typedef netlist owned_netlist; // its graph is its own
void netlist_free_with_graph(owned_netlist *n);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(owned_netlist, netlist_free_with_graph)
// A copy with only the gates that its outputs and flip-flops need.
owned_netlist *netlist_compacted(const netlist *n);
// One clock cycle of `n`, built in `to`. `next` may be `state`.
void netlist_step(const netlist *n, aig *to, const lit *inputs, const lit *state, lit *outputs,
                  lit *next);

// Adds to `n`, from `all`, the flip-flops that its outputs depend on at any remove. Returns for
// each node whether they do.
bool *add_needed_latches(netlist *n, const GArray *all);

// Keeps one of each set of outputs that differ only in which inputs and `latches` they read.
void drop_twins(netlist *miter, const GArray *latches);

netlist *parse_aiger(const uint8_t *bytes, size_t size, const char *name);
netlist *read_aiger(const char *folder, const char *name);
// Holds only the gates that the outputs and latches need.
GByteArray *aiger_bytes(const netlist *n);
void write_aiger(const netlist *n, const char *folder, const char *name);
