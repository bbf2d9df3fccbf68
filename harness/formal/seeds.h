#pragma once

#include "formal/aig.h"

// A combinational miter again, in the same graph, with a free variable for each XOR of seed bits.
netlist *with_free_seeds(const netlist *miter, const lit seed[32]);
