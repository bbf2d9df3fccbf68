// A sweep of a design or of a C function.
#pragma once

#include "checks/checks.h"

typedef struct {
    const op *op;
    const domain *domain;
    shard shard;
    design *design;
    inspection inspected;
    check last; // the only one, unless the op is a unit
} sweep;

source *values_of(const sweep *w, const op *member);
// In the engine `e`, or else in the netlist `c`, or else in Verilator.
tally *sweep_ops(sweep *w, const circuit *c, const engine *e);
// Chooses the engine, and names it in the report's design.
tally *sweep_design(sweep *w, verdict *report);
