// The steps of synthesis, which mutation.c shares.
#pragma once

#include "formal/circuit.h"

// Turns processes into cells and little more. Yosys refuses a latch in an always_comb, even one
// that nothing reads; we ask ourselves whether it matters. `proc` puts an x in each dead branch of
// its nested multiplexers, which would leave ABC thousands to rule out.
#define ELABORATED                                                                                 \
    "setattr -unset always_comb p:*\nproc -noopt -norom\nopt_merge t:$eq\nopt_muxtree\ntribuf\n"

// With a variable for each input, and all outputs low.
circuit *blank_circuit(const design *d);
circuit *rewired_circuit(const design *d, const circuit *bare);
// Runs a script and stores the netlist in `folder`. Returns why not, or NULL.
char *run_to_gates(const design *d, yosys_reading how, const char *folder, const char *script);
circuit *load_circuit(const design *d, yosys_reading how, const char *folder);
#define GATE_FILES "netlist.aig", "undefined.txt", "script.ys"
