// The generated suites. Vector i of each depends only on the op, its domain and the seed.
#pragma once

#include "ops/batch.h"
#include "ops/domain.h"

// ---- Corners ----

typedef struct {
    uint64_t x;
    uint32_t seed;
} corner;

// The inputs at which a converter with these formats and this policy is most likely wrong.
GArray *corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy);
// The same, but of a 16-bit destination's codes and of the plainest seeds it takes only some.
GArray *fewer_corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy);
// A handful that show what the policy's scale does at the ends of both ranges.
GArray *scale_corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy);
// The least and the largest subnormal whose leading one is this bit.
GArray *subnormal_corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy,
                                unsigned bit);
// Adds `x`, which with the seed 0 has these stages, with each seed that is a corner for it.
void add_with_seeds(GArray *corners, const cvt_stages *s, bool low_bits, uint64_t x);
// Every corner in every lane under every mode, and every control value; a unit's ops shuffled.
batch *corner_suite(const domain *d, uint64_t seed);

// Among some sets of assumptions, the least above `after`, or else NO_SET.
enum { NO_SET = 1 << MAX_ASSUMPTIONS };
unsigned next_set(const unsigned *sets, size_t count, unsigned after);

// ---- Random and exhaustive vectors of one op that is not a unit ----

typedef struct {
    const op *op;
    const op_domain *domain;
    uint64_t seed;
    bool uniform;   // plain random bits, as a baseline
    unsigned swept; // the field that an exhaustive suite counts through
} recipe;

// Each fills the operands of `b->count` vectors, from number `b->first` on.
void fill_random(const recipe *r, batch *b);
// Turns the uniform values of some blocks into ones that lie near their block's maximum.
void aim_blocks(const recipe *r, batch *b);
void fill_exhaustive(const recipe *r, batch *b);
// 0 if there are 2^64 or more.
uint64_t exhaustive_count(const recipe *r);

// Adds the corners of a block op.
void add_block_corners(const recipe *r, batch *suite);

// Moves each operand that is outside the domain to somewhere inside.
void confine(const recipe *r, batch *b, size_t first_row);
// The same for the elements of blocks, once they have been steered.
void confine_elements(const recipe *r, batch *b, size_t first_row);
// Gives the fields in `roles` (a bit each) combination number `index` of their values.
void set_controls(const recipe *r, batch *b, size_t row, unsigned roles, uint64_t index);
// How many such combinations there are.
uint64_t count_controls(const recipe *r, unsigned roles);
