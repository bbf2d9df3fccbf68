// Whatever gives the results that are checked: Verilator, a compiled netlist or a C function.
#pragma once

#include "engines/driver.h"
#include "formal/circuit.h"

typedef struct engine engine;

// One thread's use of an engine.
typedef struct {
    const engine *engine;
    void *own;
    handshake_fault fault; // of the last batch
    uint64_t situations;
    unsigned failing_starts; // a bit each: those that failed where another did not
    bool gave_up;            // the netlist left its steady stream, which only Verilator can follow
} session;

struct engine {
    const char *name;
    const design *design; // NULL for a C function
    unsigned checked_flags;
    // Fills the batch's `seen`, whose expected results are there already. False if it could not.
    bool (*run)(session *s, batch *b, bool starts_segment);
    void (*close)(session *s);
    bool may_hang; // it runs the user's code, so the supervisor watches it
    // Fills in the noise that a row of the last batch had, if that is not draw_noise's.
    void (*recall_noise)(const session *s, size_t row, uint8_t *noise);
};

typedef struct {
    const char *pattern; // of the timing; NULL is random
    uint64_t vectors;    // how many there will be, if that is known
    uint64_t seed;
    bool is_random; // no one vector matters
} simulation_plan;

// Runs the design to see that its guessed controls are right, and mends a reset's polarity.
void confirm_guesses(design *d);
// Measures it in Verilator, unless it is known.
void find_latency(design *d);
engine *verilator_engine(design *d, simulation_plan plan);
// The same engine, writing the cycles around `cycle` of a segment into a VCD file.
engine *recording_engine(const engine *e, start_values start, const char *path, uint64_t cycle);
// Streams one op's vectors through the circuit, one a cycle, with no stalls.
engine *netlist_engine(const circuit *c, const op *member);
// Runs each batch, whose capacity is a multiple of STREAMS, in that many copies of the circuit.
enum { STREAMS = 512 };
engine *streams_engine(const circuit *c, design *d, simulation_plan plan);
engine *library_engine(const op *o, const char *path, const char *symbol);
