// The rows of Huawei Ascend's fp4 casts. ascend.h has their arithmetic.
#include "../word.h"

#include "ascend.h"
#include "list.h"

enum { SRC = FIRST_FIELD, MASK, PART, ROUND, DST };
enum { REGISTER_BITS = 8 * CVT_ASCEND_BYTES };

static const field fields[] = {
    [SRC] = {"src", REGISTER_BITS, ROLE_VALUE, 0},
    [MASK] = {"mask", CVT_ASCEND_BYTES, ROLE_MASK, 0},
    [PART] = {"part", 2, ROLE_SELECT, 0},
    [ROUND] = {"round", 3, ROLE_MODE, CVT_CAST_COUNT},
    [DST] = {"dst", REGISTER_BITS, ROLE_RESULT, 0},
};

// ---- Models ----

cvt_round cvt_ascend_rounding(cvt_ascend_round round)
{
    static const cvt_round modes[CVT_CAST_COUNT] = {CVT_RNE, CVT_RNA, CVT_RDN, CVT_RUP, CVT_RTZ};
    return (unsigned)round < CVT_CAST_COUNT ? modes[round] : CVT_RNE;
}

INLINE unsigned group_mask(const uint8_t *mask, unsigned group)
{
    return (unsigned)mask[group / 2] >> (group % 2 * 4) & 0xF;
}

typedef uint32_t group_model(uint32_t src, unsigned mask, unsigned part, cvt_round round);

INLINE void run_groups(group_model *model, uint8_t *const *cells)
{
    const uint8_t *src = cells[SRC], *mask = cells[MASK];
    uint8_t *dst = cells[DST];
    unsigned part = *cells[PART] & 3;
    cvt_round round = cvt_ascend_rounding(*cells[ROUND]);
#pragma GCC unroll 64
    for (unsigned group = 0; group < GROUPS; group++, src += GROUP_BYTES, dst += GROUP_BYTES) {
        uint32_t bytes = (uint32_t)read_bytes(src, GROUP_BYTES);
        write_bytes(dst, GROUP_BYTES, model(bytes, group_mask(mask, group), part, round));
    }
}

// A group's model is kept out of line, so that the formal model is 64 instances of one module.
#define MODEL(id, name, function, from, to, summary)                                               \
    __attribute__((noinline)) static uint32_t cvt_model_ascend_##id(                               \
        uint32_t src, unsigned mask, unsigned part, cvt_round round)                               \
    {                                                                                              \
        return (uint32_t)function(CVT_##from, CVT_##to,                                            \
                                  (ascend_operands){src, mask, part, round});                      \
    }                                                                                              \
    INLINE void model_##id(const cvt_op *op, uint8_t *const *cells)                                \
    {                                                                                              \
        (void)op;                                                                                  \
        run_groups(cvt_model_ascend_##id, cells);                                                  \
    }
CVT_ASCEND_OPS(MODEL)

cvt_status cvt_ascend(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask, unsigned part,
                      cvt_ascend_round round, uint8_t *dst)
{
    if (!ascend_operands_valid(op, part, round))
        return CVT_BAD_OPERAND;
    const cvt_op *row = &cvt_ascend_unit.ops[op];
    row->model(row, (uint8_t *[]){[SRC] = (uint8_t *)src,
                                  (uint8_t *)mask,
                                  &(uint8_t){(uint8_t)part},
                                  &(uint8_t){(uint8_t)round},
                                  dst});
    return CVT_OK;
}

// ---- Lanes ----

// Inlined for each op, so that the route's divisions are by constants.
INLINE lane register_lane(unsigned lanes, unsigned src_bits, unsigned dst_bits, bool rounds,
                          uint8_t *const *cells, unsigned k)
{
    element_route route = ascend_route(lanes, src_bits, dst_bits, *cells[PART], k);
    unsigned group = route.gate / GROUP_BYTES, mask = group_mask(cells[MASK], group);
    uint64_t bytes = read_bytes(cells[SRC] + group * GROUP_BYTES, GROUP_BYTES);
    // Naming every member spares a slow clearing of the whole, once for each element of a suite.
    cvt_policy policy = {.round = rounds ? cvt_ascend_rounding(*cells[ROUND]) : CVT_RNE};
    return (lane){.field = SRC,
                  .bit = route.from,
                  .result_field = DST,
                  .result_bit = route.to,
                  .seed_field = -1,
                  .seed_bit = 0,
                  .mask_bit = route.gate,
                  .x = bytes >> route.from % (8 * GROUP_BYTES) & low_bits(src_bits),
                  .seed = 0,
                  .masked_off = !(mask >> route.gate % GROUP_BYTES & 1),
                  .mask_is_mixed = mask != 0 && mask != 0xF,
                  .policy = policy};
}

#define LANE_SHAPE(elements, src_bits, dst_bits, part_bits, round_bits)                            \
    elements, src_bits, dst_bits, round_bits
#define LANE(id, name, function, from, to, summary)                                                \
    static lane lane_##id(const cvt_op *op, uint8_t *const *cells, unsigned k)                     \
    {                                                                                              \
        (void)op;                                                                                  \
        return register_lane(function##_SHAPE(LANE_SHAPE), cells, k);                              \
    }
CVT_ASCEND_OPS(LANE)

// ---- Assumptions ----

enum { A6, A7, A8 };

// clang-format off
static const assumption assumptions[] = {
    [A6] = {"A6", "negative NaNs that give -0, not the assumed +0",
            PROBES("ascend.bf16_to_e2m1 src=0xFFC0 # element 0 gives 0: a negative NaN loses its sign; 8: it keeps it")},
    [A7] = {"A7", "subnormal inputs that are flushed, and do not round as assumed",
            PROBES("ascend.bf16_to_e2m1 src=0x0001 round=3 # element 0 gives 1: a subnormal rounds up; 0: it is flushed first")},
    [A8] = {"A8", "elements gated by another mask bit than the assumed one",
            PROBES("ascend.bf16_to_e2m1 src=0x3F803F803F803F803F803F803F803F80 mask=0x8421 # pair k tells whether mask bit k of its four gates it",
                   "ascend.e2m1_to_bf16 src=0x22222222222222222222222222222222 mask=0x8421 part=1 # the same, when widening")},
};
// clang-format on

static unsigned rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    if (l->masked_off && !l->mask_is_mixed)
        return 0;
    const cvt_format_row dst = row_of(op->dst);
    cvt_value x;
    cvt_result result;
    cvt_classify(op->src, l->x, &x);
    cvt_convert(op->src, l->x, op->dst, 0, &l->policy, &result);
    uint64_t y = result.y, zero = x.negative ? sign_bit(&dst) : 0;
    unsigned set = 0;
    if (x.kind >= CVT_QUIET_NAN && x.negative && y == 0 && (!seen || *seen == zero))
        set |= 1 << A6;
    if (x.kind == CVT_SUBNORMAL && op->src == CVT_BF16 && y != zero && (!seen || *seen == zero))
        set |= 1 << A7;
    if (l->mask_is_mixed && y && (!seen || *seen == (l->masked_off ? y : 0)))
        set |= 1 << A8;
    return set;
}

// ---- Ops ----

CVT_ASCEND_OPS(CHECK_ROW)

// clang-format off
#define SHAPE(elements, src_bits, dst_bits, part_bits, round_bits)                                 \
    .lanes = (elements),                                                                           \
    .widths = {[SRC] = REGISTER_BITS, CVT_ASCEND_BYTES, part_bits, round_bits, REGISTER_BITS}

#define OP_ROW(id, mnemonic, function, from, to, text)                                             \
    {&cvt_ascend_unit, "ascend." mnemonic, text, CVT_##from, CVT_##to, function##_SHAPE(SHAPE),    \
     .model = model_##id, .lane = lane_##id, .rests_on = rests_on},
// clang-format on

static const cvt_op ops[] = {CVT_ASCEND_OPS(OP_ROW)};

const cvt_unit cvt_ascend_unit = {"ascend", "Huawei Ascend 950's fp4 casts, one 256-byte register",
                                  ROWS(fields), ROWS(ops), ROWS(assumptions)};
