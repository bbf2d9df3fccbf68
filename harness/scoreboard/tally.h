// What a run found. Tallies add up to the same whichever way the vectors were shared out.
#pragma once

#include "engines/driver.h"
#include "scoreboard/cause.h"
#include "scoreboard/coverage.h"

enum { EXAMPLES_A_CAUSE = 4, INPUT_BUCKETS = 1 << 12 };

typedef struct {
    batch *vector; // one row; NULL if there is no example
    uint64_t rank; // the lower, the simpler
    uint64_t number, x;
    unsigned lane, instance;
    cause cause;
    bool is_of_lane; // else no one lane is known to be at fault
    bool is_under_own_scale;
    int64_t cycle;  // within its segment, or -1
    uint8_t *noise; // what the design's random ties held, if it has any
} example;

typedef struct {
    uint64_t count;
    uint64_t overlap;          // of those, the vectors that count under another of their causes
    bool lanes[CVT_MAX_LANES]; // in which it was seen
    example examples[EXAMPLES_A_CAUSE]; // the simplest first
    interval buckets[INPUT_BUCKETS];    // the lowest and highest wrong input of each binade
} cause_tally;

typedef struct {
    const op *op;
    const design *design; // whose results these are, or NULL
    uint32_t waivers;
    uint64_t checked[MAX_MEMBERS];
    cause_tally *causes[MAX_MEMBERS][CAUSE_COUNT];
    handshake_fault fault; // the first
    coverage coverage;
    unsigned checked_flags, failing_starts;
    bool gave_up;
    bool lost_a_nan; // some NaN gave a result that not even `--nan any` accepts
    double seconds;
    batch *sample; // the first vectors, with what was seen
} tally;

// The vectors that count under this cause. A proof may have cut `count` down to one.
static inline uint64_t own_count(const cause_tally *c)
{
    return c->count - MIN(c->overlap, c->count);
}

tally *tally_new(const op *o);
// Compares a batch's `seen` with its expected results. With `only`, every mismatch has that cause.
void tally_batch(tally *t, const batch *b, cause only);
void count_checked(tally *t, const batch *b);
void tally_fault(tally *t, const batch *b, const handshake_fault *fault);
// Takes over what `from` holds.
void tally_merge(tally *into, tally *from);

// Counts vectors over all ops, of the general causes whose bit is set.
uint64_t tally_count(const tally *t, uint32_t causes);
uint64_t tally_checked(const tally *t);
static inline uint64_t tally_failures(const tally *t)
{
    return tally_count(t, ~t->waivers);
}

// An input's bucket is its bits above this many.
unsigned bucket_shift(const op *o);
