// A unit for rows.bats, which copies this file into cmodel/units. It widens e5m2 to f16.
#include "word.h"

#include "core.h"
#include "units/list.h"

DECLARE_UNIT(demo) // so that the file also compiles where it is not in the list

enum { X = FIRST_FIELD, TOP, Y };

static const field fields[] = {
    [X] = {"src", 16, ROLE_VALUE, 0},
    [TOP] = {"top", 5, ROLE_SIDE_RESULT, 0},
    [Y] = {"y", 32, ROLE_RESULT, 0},
};

INLINE uint64_t widened(const cvt_op *op, uint8_t x)
{
    cvt_plan plan = make_plan(op->src, op->dst, &(cvt_policy){0});
    return convert(&plan, x, 0).y;
}

INLINE void widen_one(const cvt_op *op, uint8_t *const *cells)
{
    write_bytes(cells[Y], 2, widened(op, cells[X][0]));
}

INLINE void widen_pair(const cvt_op *op, uint8_t *const *cells)
{
    uint8_t first = cells[X][0], second = cells[X][1];
    *cells[TOP] = (uint8_t)signed_maximum(first >> 2 & 0x1F, second >> 2 & 0x1F);
    write_bytes(cells[Y], 4, widened(op, first) | widened(op, second) << 16);
}

static lane byte_lane(const cvt_op *op, uint8_t *const *cells, unsigned k)
{
    (void)op;
    return (lane){.field = X,
                  .bit = 8 * k,
                  .result_field = Y,
                  .result_bit = 16 * k,
                  .seed_field = -1,
                  .x = cells[X][k]};
}

static const assumption assumptions[] = {
    {"D1", "NaNs that keep their payload",
     PROBES("demo.one src=0x7F # 7E00: it is lost; 7F00: kept")},
};

static unsigned rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    (void)op;
    return (l->x & 0x7D) == 0x7D && (!seen || *seen == l->x << 8);
}

// clang-format off
static const cvt_op ops[] = {
    {&cvt_demo_unit, "demo.one", "one e5m2 to f16", CVT_E5M2, CVT_F16, .lanes = 1,
     .widths = {[X] = 8, 0, 16}, .model = widen_one, .lane = byte_lane, .rests_on = rests_on},
    {&cvt_demo_unit, "demo.pair", "two, and their top exponent", CVT_E5M2, CVT_F16, .lanes = 2,
     .widths = {[X] = 16, 5, 32}, .model = widen_pair, .lane = byte_lane, .rests_on = rests_on},
};
// clang-format on

const cvt_unit cvt_demo_unit = {"demo", "a trial", ROWS(fields), ROWS(ops),
                                .assumptions = ROWS(assumptions)};
