// The rows of AMD CDNA3's FP8 instructions. cdna3.h has their arithmetic.
#include "../word.h"

#include "cdna3.h"
#include "list.h"
#include "operands.h"
#include "readings.h"

enum { SRC0 = FIRST_FIELD, SRC1, OLD, SEL, ABS, NEG, OVFL, DST };

static const field fields[] = {
    [SRC0] = {"src0", 32, ROLE_VALUE, 0}, [SRC1] = {"src1", 32, ROLE_VALUE, 0},
    [OLD] = {"old", 32, ROLE_KEPT, 0},    [SEL] = {"sel", 2, ROLE_SELECT, 0},
    [ABS] = {"abs", 2, ROLE_MODIFIER, 0}, [NEG] = {"neg", 2, ROLE_MODIFIER, 0},
    [OVFL] = {"ovfl", 1, ROLE_MODE, 0},   [DST] = {"dst", 64, ROLE_RESULT, 0},
};

// ---- Models ----

INLINE cdna3_operands operands_in(uint8_t *const *cells)
{
    return (cdna3_operands){read_bytes(cells[SRC0], 4),
                            read_bytes(cells[SRC1], 4),
                            read_bytes(cells[OLD], 4),
                            *cells[SEL],
                            *cells[ABS],
                            *cells[NEG],
                            *cells[OVFL]};
}

INLINE uint64_t joined(cdna3_result result)
{
    return result.low | result.high << 32;
}

#define MODEL(id, name, function, src, dst, summary)                                               \
    INLINE void model_##id(const cvt_op *op, uint8_t *const *cells)                                \
    {                                                                                              \
        (void)op;                                                                                  \
        write_bytes(cells[DST], 8, joined(function(CVT_##src, CVT_##dst, operands_in(cells))));    \
    }
CVT_CDNA3_OPS(MODEL)

cvt_status cvt_cdna3(cvt_cdna3_op op, const cvt_cdna3_operands *in, uint64_t *dst)
{
    if ((unsigned)op >= CVT_CDNA3_OP_COUNT)
        return CVT_BAD_OPERAND;
    cdna3_result result = cdna3_execute(
        op, (cdna3_operands){in->src0, in->src1, in->old, in->sel, in->abs, in->neg, in->ovfl});
    *dst = joined(result);
    return CVT_OK;
}

// ---- Lanes ----

static lane register_lane(const cvt_op *op, uint8_t *const *cells, unsigned k)
{
    const cvt_format_row src = row_of(op->src), dst = row_of(op->dst);
    element_route route =
        cdna3_route(op->lanes, format_bits(&src), format_bits(&dst), control_in(op, cells, SEL), k);
    bool stochastic = op->roles[SRC1] == ROLE_SEED, saturate = control_in(op, cells, OVFL);
    uint64_t x =
        read_bytes(cells[SRC0 + route.source], 4) >> route.from & low_bits(format_bits(&src));
    x &= control_in(op, cells, ABS) >> k & 1 ? ~sign_bit(&src) : UINT64_MAX;
    x ^= control_in(op, cells, NEG) >> k & 1 ? sign_bit(&src) : 0;
    return (lane){.field = SRC0 + route.source,
                  .bit = route.from,
                  .result_field = DST,
                  .result_bit = route.to,
                  .seed_field = stochastic ? SRC1 : -1,
                  .x = x,
                  .seed = stochastic ? (uint32_t)read_bytes(cells[SRC1], 4) : 0,
                  .policy = {.round = stochastic ? CVT_SR : CVT_RNE,
                             .saturate_overflow = saturate,
                             .saturate_inf = saturate}};
}

// ---- Assumptions ----

enum { A1, A2, A3, A4, A5 };

// clang-format off
static const assumption assumptions[] = {
    [A1] = {"A1", "results that take the seed's low bits, not the assumed high ones",
            PROBES("cdna3.v_cvt_sr_fp8_f32 src0=0x3F880000 src1=0x80000000 # 41: the seed's high bits are used; 40: its low bits")},
    [A2] = {"A2", "stochastic carries that wrap, and do not enter the exponent as assumed",
            PROBES("cdna3.v_cvt_sr_fp8_f32 src0=0x3FF80000 src1=0xFFFFFFFF # 48: the carry enters the exponent; 40: it wraps")},
    [A3] = {"A3", "subnormal results that use their random bits otherwise than assumed",
            PROBES("cdna3.v_cvt_sr_fp8_f32 src0=0x384B85FD src1=0xFFFFFFFF # 01: a tiny input can round up; 00: it is zeroed")},
    [A4] = {"A4", "NaNs that widen to another NaN than the assumed one",
            PROBES("cdna3.v_cvt_f32_fp8 src0=0x80 # FFC00000, or another NaN such as 7F800001")},
    [A5] = {"A5", "infinities that give NaN under ovfl, and do not saturate as assumed",
            PROBES("cdna3.v_cvt_pk_fp8_f32 src0=0x7F800000 ovfl=1 # 7F: Inf saturates; 80: it gives NaN")},
};
// clang-format on

static unsigned narrowing_rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    unsigned readings = readings_that_differ(op, l, seen);
    return (readings & LOW_SEED_BITS ? 1 << A1 : 0) | (readings & CARRY_WRAPS ? 1 << A2 : 0) |
           (readings & OTHER_SUBNORMAL_BITS ? 1 << A3 : 0) |
           (readings & INF_UNSATURATED ? 1 << A5 : 0);
}

static unsigned widening_rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    bool stays_nan = !seen || holds_nan(op->dst, *seen);
    return holds_nan(op->src, l->x) && stays_nan ? 1 << A4 : 0;
}

// The assumptions are readings of what AMD says about f32 and the FNUZ formats, and of no more.
static unsigned rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    if (op->src == CVT_F32 && row_of(op->dst).specials == CVT_SPECIALS_FNUZ)
        return narrowing_rests_on(op, l, seen);
    if (row_of(op->src).specials == CVT_SPECIALS_FNUZ && op->dst == CVT_F32)
        return widening_rests_on(op, l, seen);
    return 0;
}

// ---- Ops ----

CVT_CDNA3_OPS(CHECK_ROW)

// clang-format off
#define SHAPE(elements, src_bits, dst_bits, rounding, ...)                                         \
    .lanes = (elements), .widths = {[SRC0] = __VA_ARGS__},                                         \
    .roles[SRC1] = (rounding) == CVT_SR ? ROLE_SEED : ROLE_VALUE

#define OP_ROW(id, mnemonic, function, from, to, text)                                             \
    {&cvt_cdna3_unit, "cdna3." mnemonic, text, CVT_##from, CVT_##to, function##_SHAPE(SHAPE),      \
     .model = model_##id, .lane = register_lane, .rests_on = rests_on},
// clang-format on

static const cvt_op ops[] = {CVT_CDNA3_OPS(OP_ROW)};

const cvt_unit cvt_cdna3_unit = {"cdna3", "AMD CDNA3's FP8 conversions, for one thread of a wave",
                                 ROWS(fields), ROWS(ops), .assumptions = ROWS(assumptions)};
