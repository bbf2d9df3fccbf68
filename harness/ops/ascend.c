// The rows of Huawei Ascend's fp4 casts.
#include "operands.h"
#include "ops/batch.h"

enum { SRC = 1, MASK, PART, ROUND, DST };
enum { REGISTER_BITS = 8 * CVT_ASCEND_BYTES };

static void model(const op *o, batch *b, size_t first, size_t count)
{
    cvt_ascend_array(o->number, cell(b, SRC, first), cell(b, MASK, first), cell(b, PART, first),
                     cell(b, ROUND, first), cell(b, DST, first), count, CVT_ISA_BEST);
}

static lane register_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    unsigned part = o->fields[PART].width ? *cell(b, PART, row) : 0;
    cvt_round round = o->fields[ROUND].width ? cvt_ascend_rounding(*cell(b, ROUND, row)) : CVT_RNE;
    element_route route = ascend_route(o->lanes, o->src_bits, o->dst_bits, part, k);
    unsigned gate = route.gate % GROUP_BYTES;
    uint64_t mask = get_bits(cell(b, MASK, row), route.gate - gate, GROUP_BYTES);
    return (lane){.field = SRC,
                  .bit = route.from,
                  .result_bit = route.to,
                  .seed_field = -1,
                  .x = get_bits(cell(b, SRC, row), route.from, o->src_bits),
                  .masked_off = !(mask >> gate & 1),
                  .mask_is_mixed = mask != 0 && mask != 0xF,
                  .policy = {.round = round}};
}

static unsigned rests_on(const op *o, const lane *l, const uint64_t *seen)
{
    if (l->masked_off && !l->mask_is_mixed)
        return 0;
    cvt_value x = value_of(o->src, l->x);
    uint64_t y = convert_lane(o, l, l->policy), zero = x.negative ? limits_of(o->dst)->sign : 0;
    unsigned set = 0;
    if (x.kind >= CVT_QUIET_NAN && x.negative && y == 0 && (!seen || *seen == zero))
        set |= 1 << A6;
    if (x.kind == CVT_SUBNORMAL && o->src == CVT_BF16 && y != zero && (!seen || *seen == zero))
        set |= 1 << A7;
    if (l->mask_is_mixed && y && (!seen || *seen == (l->masked_off ? y : 0)))
        set |= 1 << A8;
    return set;
}

// clang-format off
#define FIELDS(elements, src_bits, dst_bits, part_bits, round_bits)                                \
    .lanes = (elements),                                                                           \
    .fields = {[SRC]   = {"src", REGISTER_BITS, ROLE_VALUE, 0},                                    \
               [MASK]  = {"mask", CVT_ASCEND_BYTES, ROLE_MASK, 0},                                 \
               [PART]  = {"part", part_bits, ROLE_SELECT, 0},                                      \
               [ROUND] = {"round", round_bits, ROLE_MODE, (round_bits) ? CVT_CAST_COUNT : 0},      \
               [DST]   = {"dst", REGISTER_BITS, ROLE_RESULT, 0}}

#define OP_ROW(id, mnemonic, function, from, to, text)                                             \
    {.name = "ascend." mnemonic, .summary = (text), .src = CVT_##from, .dst = CVT_##to,            \
     .model = model, .lane = register_lane, .rests_on = rests_on, function##_SHAPE(FIELDS)},

static const op ops[] = {CVT_ASCEND_OPS(OP_ROW)};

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
