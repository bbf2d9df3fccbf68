// The operand values that a run may use: the valid ones, narrowed by --set and --range.
#pragma once

#include "ops/op.h"

typedef struct {
    uint64_t low, high;
} interval;

// Orders intervals, for sorting.
int by_low_end(const void *a, const void *b);

typedef struct field_domain {
    bool restricted;
    GArray *intervals;             // sorted and apart; NULL for a field of over 64 bits
    uint8_t *pinned;               // the only value, or NULL
    struct field_domain *elements; // of a block: the values that each may have, or NULL for all
} field_domain;

// Of one op that is not a unit.
typedef struct {
    field_domain fields[MAX_FIELDS];
    bool restricted;
} op_domain;

typedef struct {
    const op *op;
    op_domain members[MAX_MEMBERS]; // by the member's number
    bool restricted;
} domain;

domain *whole_domain(const op *o);
domain *domain_from_options(const op *o);

static inline const op_domain *domain_of(const domain *d, const op *member)
{
    return &d->members[member->number];
}

bool domain_holds(const field_domain *d, uint64_t value);
bool domain_holds_row(const domain *d, const batch *b, size_t row);
// One less than the number of values, so that 2^64 of them fit.
uint64_t domain_last_index(const field_domain *d);
// The value at an index, and in `following` how many come straight after it.
uint64_t domain_value(const field_domain *d, uint64_t index, uint64_t *following);
