// Rules out, before any vector runs, the ways in which a design could pass and yet be wrong.
// Verilator's tree gives the hazards from which there is a way to a checked output, and where
// Yosys gives a netlist, ABC decides whether they do reach one.
#pragma once

#include "formal/environment.h"

typedef struct {
    GArray *faults;    // hazards that reach a checked output...
    outcome witness;   // ...as these vectors show
    GArray *undecided; // those that may
    GArray *waived;    // those that may, and that the user accepts
    circuit *circuit;  // with zeros for its undefined values, and an out_valid; or else NULL...
    char *why_not;     // ...for this reason
} inspection;

// The design's latency must be known.
inspection inspect(const design *d);
// Makes, once for all its cases, the netlists of a case's bare design that they will ask for.
// Returns the plain one, or NULL.
const circuit *prepare_inspection(const design *d);
// A circuit that takes the vectors of all the designs that share a bare one, or NULL.
circuit *circuit_of_all(const GPtrArray *cases);
// Tries to settle for all of them at once that no undefined value reaches an output.
void rule_out_undefined(const GPtrArray *cases);
// Fails on a word of --waive that looks like a hazard's and is none.
void check_hazard_waivers(void);
// The word for --waive that accepts a hazard.
char *waiver_of(const hazard *h);
