// Drives a design through its handshake, clock by clock, and collects its results.
// Where there is a cycle model, ready and valid must match it on every clock. Otherwise each
// operation must give one result, in order.
#pragma once

#include "engines/verilator.h"
#include "ops/batch.h"
#include "stimulus/timing.h"

// What the handshake has been through, for coverage. The 32 bits below these are the
// combinations of in_valid, out_ready and the full stages of an elastic pipeline.
enum { SAW_BACK_TO_BACK = 32, SAW_BUBBLE, SAW_STALL, SAW_RESET_IN_FLIGHT, SAW_END };

// The cycles that we wait for a design to take a vector or give a result.
enum { PATIENCE = 10000 };

typedef struct {
    char text[160]; // empty if there is none
    uint64_t cycle;
    size_t row;
    bool never_answered;
    const char *cause; // NULL for one of the handshake itself
} handshake_fault;

typedef struct {
    const design *design;
    pins *pins;
    const batch *idle; // operands for the cycles that carry no vector
    timing timing;
    uint64_t record_from, record_to; // the cycles for the waveform

    uint64_t cycle, situations;
    size_t due;                        // the row whose result is next
    cvt_pipeline model;                // of an elastic design
    bool offers[DEEPEST_PIPELINE + 1]; // of one that cannot stall: the last cycles', in a ring
    int ring_at;
    handshake_fault fault;
    bool has_answered, has_reset, has_awaited;
    bool shows_stale_result; // out_valid was 1 in the idle cycles after a reset
    bool is_checking;        // false during driver_start
} driver;

enum { CYCLES_BEFORE = 48, CYCLES_AFTER = 16 }; // a fault, in a waveform

enum { IDLE_ROWS = 512 };
// Random valid operands, for a driver's `idle`.
batch *idle_operands(const domain *d, uint64_t seed);
void driver_start(driver *dr);
// Fills `seen` and `cycle`. False if the handshake broke, which leaves the design unusable.
bool driver_run(driver *dr, batch *b);

// The three steps of one cycle. The first puts rows from `row` on at the instances' inputs.
void driver_put(driver *dr, const batch *b, size_t row);
void driver_settle(driver *dr, bool reset, bool in_valid, bool out_ready);
void driver_clock(driver *dr);

// The cycles that lone vectors take; negative if one gets no result.
typedef struct {
    int least, most;
} latency_range;

latency_range measure_latency(driver *dr);
