// The rows of Huawei Ascend's fp4 casts.
#include "ops/batch.h"

enum { SRC = 1, MASK, PART, ROUND, DST };
enum { REGISTER_BITS = 8 * CVT_ASCEND_BYTES, ELEMENTS = REGISTER_BITS / 16 };

static void model(const op *o, batch *b, size_t first, size_t count)
{
    cvt_ascend_array(o->number, cell(b, SRC, first), cell(b, MASK, first), cell(b, PART, first),
                     cell(b, ROUND, first), cell(b, DST, first), count, CVT_ISA_BEST);
}

static lane register_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    bool narrows = o->src == CVT_BF16;
    unsigned part = *cell(b, PART, row), group = k / 2;
    unsigned wide_bit = 16 * k, nibble_bit = 32 * group + 8 * part + 4 * (k % 2);
    unsigned bit = narrows ? wide_bit : nibble_bit;
    uint64_t mask = get_bits(cell(b, MASK, row), 4 * group, 4);
    return (lane){.field = SRC,
                  .bit = bit,
                  .result_bit = narrows ? nibble_bit : wide_bit,
                  .seed_field = -1,
                  .x = get_bits(cell(b, SRC, row), bit, o->src_bits),
                  .masked_off = !(mask >> (narrows ? 0 : part) & 1),
                  .mask_is_mixed = mask != 0 && mask != 0xF,
                  .policy = {.round = cvt_ascend_rounding(*cell(b, ROUND, row))}};
}

static unsigned rests_on(const op *o, const lane *l, const uint64_t *seen)
{
    if (l->masked_off && !l->mask_is_mixed)
        return 0;
    cvt_value x = value_of(o->src, l->x);
    uint64_t y = convert_lane(o, l, l->policy), zero = x.negative ? limits_of(o->dst)->sign : 0;
    unsigned set = 0;
    if (x.kind >= CVT_QUIET_NAN && x.negative && (!seen || *seen == zero))
        set |= 1 << A6;
    if (x.kind == CVT_SUBNORMAL && o->src == CVT_BF16 && y != zero && (!seen || *seen == zero))
        set |= 1 << A7;
    if (l->mask_is_mixed && y && (!seen || *seen == (l->masked_off ? y : 0)))
        set |= 1 << A8;
    return set;
}

// clang-format off
#define CAST(cast_name, text, from, to, round_bits) {                                              \
    .name = "ascend." cast_name, .summary = (text),                                                \
    .fields = {[SRC]   = {"src", REGISTER_BITS, ROLE_VALUE, 0},                                    \
               [MASK]  = {"mask", CVT_ASCEND_BYTES, ROLE_MASK, 0},                                 \
               [PART]  = {"part", 2, ROLE_SELECT, 0},                                              \
               [ROUND] = {"round", round_bits, ROLE_MODE, (round_bits) ? CVT_CAST_COUNT : 0},      \
               [DST]   = {"dst", REGISTER_BITS, ROLE_RESULT, 0}},                                  \
    .src = (from), .dst = (to), .lanes = ELEMENTS,                                                 \
    .model = model, .lane = register_lane, .rests_on = rests_on}

// In the order of cvt_ascend_op.
static const op ops[] = {
    CAST("bf16_to_e1m2", "128 bf16 to e1m2, into one byte of every four", CVT_BF16, CVT_E1M2, 3),
    CAST("bf16_to_e2m1", "128 bf16 to e2m1, into one byte of every four", CVT_BF16, CVT_E2M1, 3),
    CAST("e1m2_to_bf16", "128 e1m2, from one byte of every four, to bf16", CVT_E1M2, CVT_BF16, 0),
    CAST("e2m1_to_bf16", "128 e2m1, from one byte of every four, to bf16", CVT_E2M1, CVT_BF16, 0),
};

static const char *const probes[] = {
    "A6 ascend.bf16_to_e2m1 src=0xFFC0 # element 0 gives 0: a negative NaN loses its sign; 8: it keeps it",
    "A7 ascend.bf16_to_e2m1 src=0x0001 round=3 # element 0 gives 1: a subnormal rounds up; 0: it is flushed first",
    "A8 ascend.bf16_to_e2m1 src=0x3F803F803F803F803F803F803F803F80 mask=0x8421 # pair k tells whether mask bit k of its four gates it",
    "A8 ascend.e2m1_to_bf16 src=0x22222222222222222222222222222222 mask=0x8421 part=1 # the same, when widening",
    NULL,
};
// clang-format on

const unit_row ascend_unit = {"ascend", "Huawei Ascend 950's fp4 casts, one 256-byte register", ops,
                              G_N_ELEMENTS(ops), probes};
