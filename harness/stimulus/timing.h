// When the driver offers a vector, takes a result, or resets the design.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { DO_OFFER = 1, DO_TAKE = 2, DO_RESET = 4, DO_AWAIT = 8 };

// A pattern has a letter a cycle: w waits, s offers under a stall, b takes during a bubble, g does
// both. r, S, B and G are the same under reset. v stalls until out_valid shows. The letter's
// index is its DO_ bits. After the pattern, every cycle is g.
#define TIMING_LETTERS "wsbgrSBGv"

typedef struct {
    const char *pattern; // NULL for random timing
    unsigned calm;       // of 16 random stretches, how many are all g, after a stormy start
    uint64_t key, cycle;
    uint32_t offers, takes, resets, awaits; // of the present stretch
    unsigned pauses, pause_left; // the long pauses begun, and the cycles left of the last
    unsigned pause_actions;
} timing;

// From --timing.
const char *pattern_from_options(void);
unsigned timing_next(timing *t);

// A stretch is too short to fill a counter of eight bits, so random timing has some long pauses
// too.
enum { LONG_PAUSES = 8, PAUSE_CYCLES = 300 };
// Begins the next one: mostly a stall, and else an idle gap. It is left out if the design cannot
// stall, or cannot be idle.
void begin_long_pause(timing *t, bool can_stall, bool can_idle);

// After a reset, all but elastic designs get a few idle cycles.
enum { IDLE_AFTER_RESET = 4 };
