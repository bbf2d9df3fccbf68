// The rows of AMD CDNA3's FP8 instructions.
#include "ops/batch.h"

enum { SRC0 = 1, SRC1, OLD, SEL, ABS, NEG, OVFL, DST };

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

// `sel` counts in groups of as many bytes as the op has lanes.
static unsigned selected_bit(const op *o, const batch *b, size_t row, unsigned k)
{
    return 8 * (*cell(b, SEL, row) * o->lanes + k);
}

static lane narrowing_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    bool stochastic = o->fields[SRC1].role == ROLE_SEED, saturate = *cell(b, OVFL, row);
    uint64_t sign = limits_of(CVT_F32)->sign, x = get_field(b, SRC0 + k, row);
    x &= *cell(b, ABS, row) >> k & 1 ? ~sign : UINT64_MAX;
    x ^= *cell(b, NEG, row) >> k & 1 ? sign : 0;
    return (lane){.field = SRC0 + k,
                  .result_bit = selected_bit(o, b, row, k),
                  .seed_field = stochastic ? SRC1 : -1,
                  .x = x,
                  .seed = stochastic ? (uint32_t)get_field(b, SRC1, row) : 0,
                  .policy = {.round = stochastic ? CVT_SR : CVT_RNE,
                             .saturate_overflow = saturate,
                             .saturate_inf = saturate}};
}

static lane widening_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    unsigned bit = selected_bit(o, b, row, k);
    return (lane){.field = SRC0,
                  .bit = bit,
                  .result_bit = 32 * k,
                  .seed_field = -1,
                  .x = get_bits(cell(b, SRC0, row), bit, 8)};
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

// clang-format off
#define NARROW(mnemonic, text, format, lane_count, src1_role, sel_bits) {                          \
    .name = "cdna3." mnemonic, .summary = (text),                                                  \
    .fields = {[SRC0] = {"src0", 32, ROLE_VALUE, 0},                                               \
               [SRC1] = {"src1", 32, src1_role, 0},                                                \
               [OLD]  = {"old", 32, ROLE_KEPT, 0},                                                 \
               [SEL]  = {"sel", sel_bits, ROLE_SELECT, 0},                                         \
               [ABS]  = {"abs", lane_count, ROLE_MODIFIER, 0},                                     \
               [NEG]  = {"neg", lane_count, ROLE_MODIFIER, 0},                                     \
               [OVFL] = {"ovfl", 1, ROLE_MODE, 0},                                                 \
               [DST]  = {"dst", 32, ROLE_RESULT, 0}},                                              \
    .src = CVT_F32, .dst = (format), .lanes = (lane_count),                                        \
    .model = model, .lane = narrowing_lane, .rests_on = narrowing_rests_on}

#define WIDEN(mnemonic, text, format, lane_count, sel_bits) {                                      \
    .name = "cdna3." mnemonic, .summary = (text),                                                  \
    .fields = {[SRC0] = {"src0", 32, ROLE_VALUE, 0},                                               \
               [SEL]  = {"sel", sel_bits, ROLE_SELECT, 0},                                         \
               [DST]  = {"dst", 32 * (lane_count), ROLE_RESULT, 0}},                               \
    .src = (format), .dst = CVT_F32, .lanes = (lane_count),                                        \
    .model = model, .lane = widening_lane, .rests_on = widening_rests_on}

// In the order of cvt_cdna3_op.
static const op ops[] = {
    NARROW("v_cvt_pk_fp8_f32", "two f32 to e4m3fnuz, into one half of old", CVT_E4M3FNUZ, 2, ROLE_VALUE, 1),
    NARROW("v_cvt_pk_bf8_f32", "two f32 to e5m2fnuz, into one half of old", CVT_E5M2FNUZ, 2, ROLE_VALUE, 1),
    NARROW("v_cvt_sr_fp8_f32", "f32 to e4m3fnuz stochastically, into one byte of old", CVT_E4M3FNUZ, 1, ROLE_SEED, 2),
    NARROW("v_cvt_sr_bf8_f32", "f32 to e5m2fnuz stochastically, into one byte of old", CVT_E5M2FNUZ, 1, ROLE_SEED, 2),
    WIDEN("v_cvt_f32_fp8", "one e4m3fnuz byte to f32", CVT_E4M3FNUZ, 1, 2),
    WIDEN("v_cvt_f32_bf8", "one e5m2fnuz byte to f32", CVT_E5M2FNUZ, 1, 2),
    WIDEN("v_cvt_pk_f32_fp8", "two e4m3fnuz bytes to f32", CVT_E4M3FNUZ, 2, 1),
    WIDEN("v_cvt_pk_f32_bf8", "two e5m2fnuz bytes to f32", CVT_E5M2FNUZ, 2, 1),
};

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
