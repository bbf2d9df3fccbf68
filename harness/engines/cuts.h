// Covers a graph with instructions of two or three inputs, each of which stands for several gates.
#pragma once

#include "formal/aig.h"

enum { MOST_LEAVES = 3 };

// The nodes from which one instruction computes a gate.
typedef struct {
    uint32_t leaves[MOST_LEAVES];
    unsigned count;
} cut;

// For each gate a cut of at most `most_leaves`, chosen so that the roots need few instructions.
cut *choose_cuts(const aig *g, const GArray *roots, unsigned most_leaves);
// The truth table of a gate, given those of its cut's leaves.
uint8_t table_of_cut(const aig *g, uint32_t node, const cut *c, const uint8_t *leaf_tables);
