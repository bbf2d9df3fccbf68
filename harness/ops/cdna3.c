// The rows of AMD CDNA3's FP8 instructions.
#include "operands.h"
#include "ops/batch.h"

enum { SRC0 = 1, SRC1, OLD, SEL, ABS, NEG, OVFL, DST };

#define ROUNDING(elements, src_bits, dst_bits, rounding, ...) rounding
#define ROUNDING_OF_ROW(id, mnemonic, function, ...) function##_SHAPE(ROUNDING),
static const cvt_round roundings[] = {CVT_CDNA3_OPS(ROUNDING_OF_ROW)};

static void model(const op *o, batch *b, size_t first, size_t count)
{
    cvt_cdna3_columns in = {
        (const uint32_t *)cell(b, SRC0, first),
        (const uint32_t *)cell(b, SRC1, first),
        (const uint32_t *)cell(b, OLD, first),
        cell(b, SEL, first),
        cell(b, ABS, first),
        cell(b, NEG, first),
        cell(b, OVFL, first),
    };
    cvt_cdna3_array(o->number, &in, (uint64_t *)cell(b, DST, first), count, CVT_ISA_BEST);
}

// A field that the op lacks counts as 0.
static uint64_t operand(const op *o, const batch *b, unsigned f, size_t row)
{
    return o->fields[f].width ? get_field(b, f, row) : 0;
}

static lane register_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    element_route route =
        cdna3_route(o->lanes, o->src_bits, o->dst_bits, (unsigned)operand(o, b, SEL, row), k);
    cvt_round round = roundings[o->number];
    bool stochastic = round == CVT_SR, saturate = operand(o, b, OVFL, row);
    uint64_t sign = limits_of(o->src)->sign;
    uint64_t x = get_field(b, SRC0 + route.source, row) >> route.from & ones(o->src_bits);
    x &= operand(o, b, ABS, row) >> k & 1 ? ~sign : UINT64_MAX;
    x ^= operand(o, b, NEG, row) >> k & 1 ? sign : 0;
    return (lane){
        .field = SRC0 + route.source,
        .bit = route.from,
        .result_bit = route.to,
        .seed_field = stochastic ? SRC1 : -1,
        .x = x,
        .seed = stochastic ? (uint32_t)get_field(b, SRC1, row) : 0,
        .policy = {.round = round, .saturate_overflow = saturate, .saturate_inf = saturate}};
}

// The lane's result if the assumptions in `doubted` were wrong.
static uint64_t other_reading(const op *o, lane l, unsigned doubted)
{
    l.policy.sr_low = doubted >> A1 & 1;
    l.policy.saturate_inf &= !(doubted >> A5 & 1);
    cvt_stages s = trace_lane(o, &l);
    const cvt_limits *dst = limits_of(o->dst);
    if (l.policy.round != CVT_SR || s.is_inf || s.is_nan || s.truncated > dst->largest)
        return s.result.y;

    uint64_t magnitude = s.magnitude, mantissa = ones(dst->digits - 1);
    if ((doubted >> A3 & 1) && s.below_normal && (s.guard || s.sticky))
        magnitude = s.truncated + !s.round_up; // other random bits could give either neighbour
    if ((doubted >> A2 & 1) && magnitude > s.truncated)
        magnitude = (s.truncated & ~mantissa) | (magnitude & mantissa);
    if (magnitude == s.magnitude)
        return s.result.y;
    return magnitude && s.sign ? magnitude | dst->sign : magnitude;
}

static unsigned narrowing_rests_on(const op *o, const lane *l, const uint64_t *seen)
{
    // The fewest doubts first, so that a mismatch is put down to no more than explains it.
    static const unsigned doubts[] = {1 << A5, 1 << A2,           1 << A1,
                                      1 << A3, 1 << A1 | 1 << A2, 1 << A2 | 1 << A3};
    uint64_t expected = other_reading(o, *l, 0);
    unsigned set = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(doubts); i++) {
        uint64_t other = other_reading(o, *l, doubts[i]);
        if (other == expected || (set & doubts[i]) || (seen && other != *seen))
            continue;
        set |= doubts[i];
        if (seen)
            break;
    }
    return set;
}

static unsigned widening_rests_on(const op *o, const lane *l, const uint64_t *seen)
{
    bool stays_nan = !seen || value_of(o->dst, *seen).kind >= CVT_QUIET_NAN;
    return value_of(o->src, l->x).kind >= CVT_QUIET_NAN && stays_nan ? 1 << A4 : 0;
}

// The assumptions are readings of what AMD says about f32 and the FNUZ formats, and of no more.
static unsigned rests_on(const op *o, const lane *l, const uint64_t *seen)
{
    if (o->src == CVT_F32 && row_of(o->dst).specials == CVT_SPECIALS_FNUZ)
        return narrowing_rests_on(o, l, seen);
    if (row_of(o->src).specials == CVT_SPECIALS_FNUZ && o->dst == CVT_F32)
        return widening_rests_on(o, l, seen);
    return 0;
}

// clang-format off
#define FIELDS(elements, src_bits, dst_bits, rounding, src0, src1, old, sel, abs, neg, ovfl, dst)  \
    .lanes = (elements),                                                                           \
    .fields = {[SRC0] = {"src0", src0, ROLE_VALUE, 0},                                             \
               [SRC1] = {"src1", src1, (rounding) == CVT_SR ? ROLE_SEED : ROLE_VALUE, 0},          \
               [OLD]  = {"old", old, ROLE_KEPT, 0},                                                \
               [SEL]  = {"sel", sel, ROLE_SELECT, 0},                                              \
               [ABS]  = {"abs", abs, ROLE_MODIFIER, 0},                                            \
               [NEG]  = {"neg", neg, ROLE_MODIFIER, 0},                                            \
               [OVFL] = {"ovfl", ovfl, ROLE_MODE, 0},                                              \
               [DST]  = {"dst", dst, ROLE_RESULT, 0}}

#define OP_ROW(id, mnemonic, function, from, to, text)                                             \
    {.name = "cdna3." mnemonic, .summary = (text), .src = CVT_##from, .dst = CVT_##to,             \
     .model = model, .lane = register_lane, .rests_on = rests_on, function##_SHAPE(FIELDS)},

static const op ops[] = {CVT_CDNA3_OPS(OP_ROW)};

static const char *const probes[] = {
    "A1 cdna3.v_cvt_sr_fp8_f32 src0=0x3F880000 src1=0x80000000 # 41: the seed's high bits are used; 40: its low bits",
    "A2 cdna3.v_cvt_sr_fp8_f32 src0=0x3FF80000 src1=0xFFFFFFFF # 48: the carry enters the exponent; 40: it wraps",
    "A3 cdna3.v_cvt_sr_fp8_f32 src0=0x384B85FD src1=0xFFFFFFFF # 01: a tiny input can round up; 00: it is zeroed",
    "A4 cdna3.v_cvt_f32_fp8 src0=0x80 # FFC00000, or another NaN such as 7F800001",
    "A5 cdna3.v_cvt_pk_fp8_f32 src0=0x7F800000 ovfl=1 # 7F: Inf saturates; 80: it gives NaN",
    NULL,
};
// clang-format on

const unit_row cdna3_unit = {"cdna3", "AMD CDNA3's FP8 conversions, one lane", ops,
                             G_N_ELEMENTS(ops), probes};
