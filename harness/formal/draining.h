// Turns the miter of two pipelines into plain logic, which ABC settles far sooner.
#pragma once

#include "formal/aig.h"

typedef struct {
    unsigned count; // the miter's first inputs are this many controls
    unsigned idle;  // their values, a bit each, while it drains
    unsigned cycles;
} drain_plan;

// If the outputs of the result are never 1, neither are the miter's. The converse may not hold.
// Its first inputs are the miter's on the cycle of the induction step.
owned_netlist *induction_by_draining(const netlist *miter, drain_plan plan);
