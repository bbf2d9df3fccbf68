// Why a result is not the model's.
#pragma once

#include "ops/batch.h"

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
    CAUSE_COUNT = CAUSE_ASSUMPTION + MAX_ASSUMPTIONS,
    NO_CAUSE = CAUSE_COUNT,
} cause;

typedef struct {
    const char *name, *text;
} cause_row;

G_STATIC_ASSERT(CAUSE_COUNT <= 32); // a set of causes is a uint32_t

// `unit` may be NULL. The name is empty for an assumption that it does not have.
cause_row describe_cause(const cvt_unit *unit, cause c);

typedef struct {
    cause cause;
    unsigned lane;
    uint64_t x; // the lane's input
    // How many of the following inputs have the same cause, if they get the same two results.
    uint64_t alike;
} judgement;

// A bit for each cause that --waive names.
uint32_t waivers_from_options(const op *o);
// Of one op's row. A lane whose cause is not waived comes before one whose cause is.
judgement judge(const op *o, const batch *b, size_t row, uint32_t waivers);
// Whether `--nan any` lets this result stand for this input.
bool is_any_nan(const op *o, const cvt_policy *policy, uint64_t x, uint64_t seen);
