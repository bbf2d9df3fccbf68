// Functional coverage. The goals come from the formats' rows, not from any suite.
#pragma once

#include "design/design.h"
#include "ops/batch.h"

typedef enum {
    COVER_CODES,
    COVER_TIES,
    COVER_SHIFTS,
    COVER_SPECIALS,
    COVER_CONTROLS,
    COVER_OP_PAIRS,
    COVER_HANDSHAKE,
    COVER_SCALES, // these four only of blocks
    COVER_MAXIMA,
    COVER_DISTANCES,
    COVER_BLOCKS,
    COVER_GROUPS,
} cover_group;

extern const char *const cover_group_names[COVER_GROUPS];

enum { BINS_A_GROUP = 256 };

// A unit has bins for each of its ops, and a block for each of its lanes.
typedef struct {
    uint64_t bins[MAX_MEMBERS][COVER_GROUPS][BINS_A_GROUP / 64];
} coverage;

// `d` is NULL for a C function.
coverage coverage_goals(const op *o, const design *d);
void cover_batch(coverage *hit, const coverage *goals, const op *o, const batch *b);
void coverage_merge(coverage *into, const coverage *from);
// How many of a group's goals are among `hit`.
unsigned count_bins(const coverage *goals, const coverage *hit, cover_group group);

// ---- For coverage.c ----

static inline void mark_bin(coverage *c, unsigned owner, cover_group group, uint64_t bin)
{
    c->bins[owner][group][bin / 64] |= UINT64_C(1) << bin % 64;
}

static inline bool is_rounded(const cvt_stages *s)
{
    return !s->is_inf && !s->is_nan && !s->overflow && s->significand;
}

void add_block_goals(coverage *goals, const op *o, const domain *operands);
void cover_blocks(coverage *hit, const op *o, const batch *b);
