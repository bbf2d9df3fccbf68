// Why a result is not the model's.
#pragma once

#include "ops/batch.h"
#include "scoreboard/flags.h"

// Where several fit, the first is taken.
typedef enum {
    CAUSE_HANDSHAKE,
    CAUSE_UNKNOWN,
    CAUSE_FILE,
    CAUSE_SIDE_RESULT,
    CAUSE_PLACEMENT,
    CAUSE_NAN,
    CAUSE_INF,
    CAUSE_ZERO,
    CAUSE_NEGATIVE,
    CAUSE_OVERFLOW,
    CAUSE_TIE,
    CAUSE_TINY,
    CAUSE_STICKY,
    CAUSE_SUBNORMAL,
    CAUSE_ROUNDING,
    CAUSE_VALUE,
    CAUSE_FLAGS,
    CAUSE_ASSUMPTION, // the first of the op's unit; the others follow
    GENERAL_CAUSES = CAUSE_ASSUMPTION + MAX_ASSUMPTIONS,
    // Each of the rest is a kind of a general cause, and shares its waiver.
    CAUSE_SCALE_TOO_SMALL = GENERAL_CAUSES,
    CAUSE_SCALE_TOO_LARGE,
    CAUSE_POISON_MISSED,
    CAUSE_POISON_RAISED,
    CAUSE_FILL,
    CAUSE_INF_TO_FINITE,
    CAUSE_FLAG_FAULT, // the first; the others follow
    CAUSE_COUNT = CAUSE_FLAG_FAULT + FLAG_FAULTS,
    NO_CAUSE = CAUSE_COUNT,
} cause;

typedef struct {
    const char *name, *text;
} cause_row;

G_STATIC_ASSERT(GENERAL_CAUSES <= 32); // a set of them is a uint32_t

static inline cause general_cause(cause c)
{
    return c < GENERAL_CAUSES         ? c
           : c < CAUSE_FILL           ? CAUSE_SIDE_RESULT
           : c == CAUSE_FILL          ? CAUSE_PLACEMENT
           : c == CAUSE_INF_TO_FINITE ? CAUSE_INF
                                      : CAUSE_FLAGS;
}

static inline bool is_among(cause c, uint32_t general_causes)
{
    return general_causes >> general_cause(c) & 1;
}

// Causes are listed in this order: each general one, then its kinds.
static inline unsigned place_of_cause(cause c)
{
    return general_cause(c) * CAUSE_COUNT + c;
}

// `unit` may be NULL. The name is empty for an assumption that it does not have.
cause_row describe_cause(const cvt_unit *unit, cause c);
// The reverse. A text that is not known gives the general cause, and a name CAUSE_HANDSHAKE.
cause cause_described(const cvt_unit *unit, cause_row row);

// One thing that is wrong with a vector.
typedef struct {
    cause cause;
    unsigned lane;
    uint64_t x;              // the lane's input
    bool is_of_lane;         // else it is of the whole vector, and `lane` is 0
    bool is_some_nan;        // so `--nan any` would accept it
    bool is_under_own_scale; // of an element that was judged under the design's wrong scale
} judgement;

typedef struct {
    unsigned count;
    // How many of the following inputs have the same causes, if they get the same two results.
    uint64_t alike;
    judgement each[CVT_MAX_LANES * (1 + FLAG_COUNT) + MAX_FIELDS + 1];
} judgements;

// A bit for each cause that --waive names.
uint32_t waivers_from_options(const op *o);
// Finds all that is wrong with one op's row.
void judge_all(const op *o, const batch *b, size_t row, uint32_t waivers, judgements *found);
// The one under which the vector counts. One that is not waived comes before one that is.
judgement foremost(const judgements *found, uint32_t waivers);
// Both steps at once. The cause is NO_CAUSE if the row is right.
judgement judge(const op *o, const batch *b, size_t row, uint32_t waivers);
// Whether `--nan any` lets this result stand for this input.
bool is_any_nan(const op *o, const cvt_policy *policy, uint64_t x, uint64_t seen);
