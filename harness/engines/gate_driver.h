// The driver and its scoreboard as gates around a design's circuit. Compiled with it, they give
// each bit of a vector register a stream of its own, with its own bubbles, stalls and resets.
#pragma once

#include "formal/circuit.h"

// The first inputs. The operands follow, then the expected results, then the random ties.
enum { HAS_VECTOR, WANTS_RESULT, WANTS_RESET, WISHES };
// The outputs.
enum {
    LOADS,        // it takes over the vector at its inputs
    OFFERS,       // in_valid
    TAKES,        // out_ready
    STARTS_RESET, // this cycle is the first of a reset...
    IS_RESETTING, // ...or a later one, or one of the idle cycles after it
    IS_BUSY,      // a result is still to come
    IS_WRONG,     // a result or the handshake is
    SIGHTS
};

netlist *with_gate_driver(const circuit *c);
