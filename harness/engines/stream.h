// A circuit cut down to what one op's steady stream uses.
#pragma once

#include "formal/circuit.h"

typedef struct {
    // Its inputs and outputs are some of the circuit's, which `input_of` and `output_of` name.
    netlist *netlist;
    GArray *input_of, *output_of;
    unsigned latency; // the steps from a vector to its result
} stream;

// Folds in the pinned operands, and the handshake of one vector a cycle with no stall.
stream steady_stream(const circuit *c, const op *member);
