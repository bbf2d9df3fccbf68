// Huawei Ascend's casts as a unit. ascend_rows.h lists them, and ascend.h has their arithmetic.
#include "../word.h"

#include "ascend.h"
#include "list.h"

enum { SRC = FIRST_FIELD, MASK, PART, ROUND, SAT, KEEPNAN, HYBRID, DST };
enum { REGISTER_BITS = 8 * CVT_ASCEND_BYTES };

static const field fields[] = {
    [SRC] = {"src", REGISTER_BITS, ROLE_VALUE, 0},
    [MASK] = {"mask", CVT_ASCEND_BYTES, ROLE_MASK, 0},
    [PART] = {"part", 2, ROLE_SELECT, 0},
    [ROUND] = {"round", 3, ROLE_MODE, CVT_CAST_COUNT},
    [SAT] = {"sat", 1, ROLE_MODE, 0},
    [KEEPNAN] = {"keepnan", 1, ROLE_MODE, 0},
    [HYBRID] = {"hybrid", 1, ROLE_MODE, 0},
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

INLINE ascend_controls controls_in(const cvt_op *op, uint8_t *const *cells)
{
    return (ascend_controls){control_in(op, cells, PART) & (unsigned)low_bits(op->widths[PART]),
                             cvt_ascend_rounding(control_in(op, cells, ROUND)),
                             control_in(op, cells, SAT) & 1, control_in(op, cells, KEEPNAN) & 1,
                             control_in(op, cells, HYBRID) & 1};
}

typedef uint32_t group_model(uint32_t src, unsigned mask, unsigned part, cvt_round round, bool sat,
                             bool keepnan, bool hybrid);

#define GROUP_MODEL(id, name, function, from, to, ...)                                             \
    FORMAL_MODULE uint32_t cvt_model_ascend_##id(uint32_t src, unsigned mask, unsigned part,       \
                                                 cvt_round round, bool sat, bool keepnan,          \
                                                 bool hybrid)                                      \
    {                                                                                              \
        return (uint32_t)function##_once(                                                          \
            CVT_##from, CVT_##to,                                                                  \
            (ascend_operands){src, mask, {part, round, sat, keepnan, hybrid}});                    \
    }
#define ONCE(function)                                                                             \
    static word function##_once(cvt_format src, cvt_format dst, ascend_operands in)                \
    {                                                                                              \
        return function(src, dst, in);                                                             \
    }
ONCE(ascend_narrow)
ONCE(ascend_widen)
ONCE(ascend_to_bytes)
ONCE(ascend_from_bytes)
ASCEND_OPS(GROUP_MODEL)

#define GROUP_MODEL_NAME(id, ...) cvt_model_ascend_##id,
static group_model *const group_models[] = {ASCEND_OPS(GROUP_MODEL_NAME)};

INLINE void run_groups(const cvt_op *op, uint8_t *const *cells)
{
    group_model *model = group_models[op - cvt_ascend_unit.ops];
    const ascend_controls set = controls_in(op, cells);
    UNROLLED_IF_FORMAL
    for (unsigned group = 0; group < GROUPS; group++) {
        uint32_t bytes = (uint32_t)read_bytes(cells[SRC] + group * GROUP_BYTES, GROUP_BYTES);
        write_bytes(cells[DST] + group * GROUP_BYTES, GROUP_BYTES,
                    model(bytes, group_mask(cells[MASK], group), set.part, set.round, set.sat,
                          set.keepnan, set.hybrid));
    }
}

// ---- Lanes ----

// Inlined for each op, so that the route's divisions are by constants.
INLINE lane register_lane(const cvt_op *op, cvt_format src, cvt_format dst, uint8_t *const *cells,
                          unsigned k)
{
    const cvt_format_row from = row_of(src), to = row_of(dst);
    const ascend_controls set = controls_in(op, cells);
    unsigned src_bits = format_bits(&from), dst_bits = format_bits(&to);
    bool is_fp4 = src_bits == 4 || dst_bits == 4;
    element_route route = is_fp4 ? ascend_route(2 * GROUPS, src_bits, dst_bits, set.part, k)
                                 : ascend_byte_route(src_bits, dst_bits, set.part, k);
    unsigned group = route.gate / GROUP_BYTES, mask = group_mask(cells[MASK], group);
    uint64_t bytes = read_bytes(cells[SRC] + group * GROUP_BYTES, GROUP_BYTES);

    // The mask bits that another reading could take for this lane's. Narrowing to bytes has no
    // other.
    unsigned gate = 1U << route.gate % GROUP_BYTES, slot = route.to / 8 % GROUP_BYTES;
    unsigned rivals = is_fp4          ? 0xF
                      : dst_bits == 8 ? gate
                                      : (unsigned)low_bits(dst_bits / 8) << slot;
    unsigned needed = gates_twice(src) ? gate | 1U << slot : gate;
    // Naming every member spares a slow clearing of the whole, once for each element of a suite.
    return (lane){.field = SRC,
                  .bit = route.from,
                  .result_field = DST,
                  .result_bit = route.to,
                  .seed_field = -1,
                  .seed_bit = 0,
                  .mask_bit = mask & gate && (mask & needed) != needed ? route.to / 8 : route.gate,
                  .x = bytes >> route.from % (8 * GROUP_BYTES) & low_bits(src_bits),
                  .seed = 0,
                  .masked_off = (mask & needed) != needed,
                  .mask_is_mixed = (mask & rivals) != 0 && (mask & rivals) != rivals,
                  .policy = ascend_policy(src, dst, set),
                  .own_rounding = set.hybrid};
}

#define LANE(id, name, function, from, to, ...)                                                    \
    static lane lane_##id(const cvt_op *op, uint8_t *const *cells, unsigned k)                     \
    {                                                                                              \
        return register_lane(op, CVT_##from, CVT_##to, cells, k);                                  \
    }
ASCEND_OPS(LANE)

static const char *amend(const cvt_op *op, const lane *l, cvt_stages *s)
{
    const decoded d = {.is_special = s->is_inf || s->is_nan ? UINT64_MAX : 0,
                       .exponent = (word)s->exponent,
                       .significand = s->significand};
    const aligned a = {.below_normal = s->below_normal, .round_bits = s->rest};
    if (!l->own_rounding || !rounds_hybrid(d, a))
        return NULL;
    s->round_up = hybrid_goes_up(op->src, d, a);
    s->magnitude = s->truncated + s->round_up;
    s->overflow = s->magnitude > TAPERED_LARGEST_RANK;
    s->result.y = group_models[op - cvt_ascend_unit.ops]((uint32_t)l->x, 1, 0, CVT_RNA,
                                                         l->policy.saturate_overflow, false, true);
    if (op->src == CVT_F32)
        return s->round_up ? "the fraction's top 14 bits reach the input's lowest 14"
                           : "the fraction's top 14 bits are under the input's lowest 14";
    if (s->significand % 2)
        return s->round_up ? "the input's last bit is 1, and the fraction reaches 3/4"
                           : "the input's last bit is 1, and the fraction is under 3/4";
    return s->round_up ? "the normalised input's last bit is 0, and the fraction reaches 1/4"
                       : "the normalised input's last bit is 0, and the fraction is under 1/4";
}

// ---- Assumptions ----

enum { A6, A7, A8, A9, A10, A11, A12, A13, A14, A15 };

// clang-format off
static const assumption assumptions[] = {
    [A6] = {"A6", "negative NaNs that give -0, not the assumed +0",
            PROBES("ascend.bf16_to_e2m1 src=0xFFC0 # element 0 gives 0: a negative NaN loses its sign; 8: it keeps it")},
    [A7] = {"A7", "subnormal inputs that are flushed, and do not round as assumed",
            PROBES("ascend.bf16_to_e2m1 src=0x0001 round=3 # element 0 gives 1: a subnormal rounds up; 0: it is flushed first",
                   "ascend.f16_to_hif8 src=0x0200 # element 0 gives 7E: a subnormal is converted; 00: it is flushed first")},
    [A8] = {"A8", "elements gated by another mask bit than the assumed one",
            PROBES("ascend.bf16_to_e2m1 src=0x3F803F803F803F803F803F803F803F80 mask=0x8421 # pair k tells whether mask bit k of its four gates it",
                   "ascend.e2m1_to_bf16 src=0x22222222222222222222222222222222 mask=0x8421 part=1 # the same, when widening",
                   "ascend.e4m3_to_f32 src=0x38383838383838383838383838383838 mask=0x8421 part=1 # the same, for element k from a byte")},
    [A9] = {"A9", "fp8 overflows that are judged before rounding, not after as assumed",
            PROBES("ascend.f32_to_e4m3 src=0x43E80000 # element 0 gives 7E: 464 rounds to 448; a NaN: it overflows first")},
    [A10] = {"A10", "other NaNs than the assumed ones",
             PROBES("ascend.f32_to_e4m3 src=0xFF800000 # element 0 gives 7F: a NaN has no sign; FF: it keeps it",
                    "ascend.e4m3_to_f32 src=0xFF # element 0 gives 7FFFFFFF, or another NaN such as 7FC00000",
                    "ascend.hif8_to_f16 src=0x80 # element 0 gives 7FFF, or another NaN such as 7E00")},
    [A11] = {"A11", "infinities that give e8m0's FE, not the assumed FF",
             PROBES("ascend.bf16_to_e8m0 src=0x7F80 # element 0 gives FF: the exponent field is copied; FE: Inf saturates")},
    [A12] = {"A12", "e8m0 codes 00 that widen to 2^-127, not to the assumed zero",
             PROBES("ascend.e8m0_to_bf16 src=0x00 # element 0 gives 0000: the code is shifted into place; 0040: it is 2^-127")},
    [A13] = {"A13", "hybrid results from 40960 on that round down, and do not overflow as assumed",
             PROBES("ascend.f32_to_hif8 src=0x47203FFF hybrid=1 # element 0 gives 6F: it overflows; 6E: it rounds down")},
    [A14] = {"A14", "f16 subnormals that hybrid rounding does not normalise first, as assumed",
             PROBES("ascend.f16_to_hif8 src=0x0005 hybrid=1 # element 0 gives 02: it is normalised first; 01 or 7E: its raw fields are used")},
    [A15] = {"A15", "exact f32 values that hybrid rounding keeps, and does not move up as assumed",
             PROBES("ascend.f32_to_hif8 src=0x41800000 hybrid=1 # element 0 gives 41: an exact value moves up; 40: it stays",
                    "ascend.f32_to_hif8 src=0x47000000 hybrid=1 # element 0 gives 6F: the largest value does too; 6E: it stays")},
};
// clang-format on

// An assumption, if its other reading changes the result; with `seen`, to that.
static unsigned if_other(unsigned number, uint64_t other, const cvt_stages *s, const uint64_t *seen)
{
    return other != s->result.y && (!seen || *seen == other) ? 1U << number : 0;
}

static unsigned hybrid_rests_on(const cvt_op *op, const cvt_stages *s, bool is_subnormal,
                                const uint64_t *seen)
{
    enum { LOWEST_BINADE = 0x7E }; // of the normals, where the raw exponent field would put it
    bool is_exact = !s->guard && !s->sticky;
    unsigned set = 0;
    if (s->truncated == TAPERED_LARGEST_RANK && s->guard)
        set |= if_other(A13, s->neighbours[0], s, seen);
    if (op->src == CVT_F32 && is_exact && s->round_up)
        set |= if_other(A15, s->neighbours[0], s, seen);
    if (is_subnormal && op->src == CVT_F16) {
        bool is_unnormalised = seen && (*seen & LOWEST_BINADE) == LOWEST_BINADE;
        set |= if_other(A14, is_unnormalised ? *seen : s->neighbours[!s->round_up], s, seen);
    }
    return set;
}

static unsigned value_rests_on(const cvt_op *op, const lane *l, const cvt_stages *s,
                               const uint64_t *seen)
{
    const cvt_format_row dst = row_of(op->dst);
    cvt_value x;
    cvt_classify(op->src, l->x, &x);
    bool to_fp8 = op->dst == CVT_E4M3 || op->dst == CVT_E5M2, to_fp4 = format_bits(&dst) == 4;
    uint64_t sign = x.negative ? sign_bit(&dst) : 0;
    unsigned set = 0;
    if (to_fp4 && s->is_nan)
        set |= if_other(A6, sign, s, seen);
    if (x.kind == CVT_SUBNORMAL && (to_fp4 || op->dst == CVT_HIF8))
        set |= if_other(A7, to_fp4 ? sign : 0, s, seen);
    if (to_fp8 && !l->policy.saturate_overflow && s->magnitude == largest_code(&dst) &&
        !s->round_up && (s->guard || s->sticky) && !s->is_nan && !s->is_inf) {
        bool is_some_nan = seen && !has_inf(&dst) && holds_nan(op->dst, *seen);
        set |= if_other(A9, is_some_nan ? *seen : sign | beyond_largest(&dst), s, seen);
    }
    if ((to_fp8 || op->dst == CVT_F32 || op->dst == CVT_F16) && holds_nan(op->dst, s->result.y))
        set |= !seen || holds_nan(op->dst, *seen) ? 1 << A10 : 0;
    if (op->dst == CVT_E8M0 && s->is_inf)
        set |= if_other(A11, largest_code(&dst), s, seen);
    if (op->src == CVT_E8M0 && l->x == 0)
        set |= if_other(A12, least_normal_code(&dst) / 2, s, seen);
    if (l->own_rounding && !s->is_nan && !s->is_inf)
        set |= hybrid_rests_on(op, s, x.kind == CVT_SUBNORMAL, seen);
    return set;
}

static unsigned rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    if (l->masked_off && !l->mask_is_mixed)
        return 0;
    const cvt_stages s = stages_of_lane(op, l);
    uint64_t y = s.result.y;
    bool is_gated_otherwise = l->mask_is_mixed && y && (!seen || *seen == (l->masked_off ? y : 0));
    return value_rests_on(op, l, &s, seen) | (is_gated_otherwise ? 1 << A8 : 0);
}

// ---- Ops ----

CVT_ASCEND_OPS(CHECK_ROW)

// clang-format off
#define OP_ROW(id, mnemonic, from, to, text, count, ...)                                           \
    {&cvt_ascend_unit, "ascend." mnemonic, text, CVT_##from, CVT_##to, count,                      \
     .widths = {[SRC] = REGISTER_BITS, CVT_ASCEND_BYTES, __VA_ARGS__, [DST] = REGISTER_BITS},      \
     .model = run_groups, .lane = lane_##id, .rests_on = rests_on, .amend = amend},

#define FP4_CONTROLS(elements, src_bits, dst_bits, part, round) part, round
#define FP4_ROW(id, mnemonic, function, from, to, text)                                            \
    OP_ROW(id, mnemonic, from, to, text, 2 * GROUPS, function##_SHAPE(FP4_CONTROLS))
#define BYTE_ROW(id, mnemonic, function, from, to, text, count, part, sat, keepnan, hybrid)        \
    OP_ROW(id, mnemonic, from, to, text, count, part, 0, sat, keepnan, hybrid)
// clang-format on

static const cvt_op ops[] = {CVT_ASCEND_OPS(FP4_ROW) ASCEND_BYTE_OPS(BYTE_ROW)};

const cvt_unit cvt_ascend_unit = {
    "ascend",          "Huawei Ascend 950's low-precision casts, one 256-byte register",
    ROWS(fields),      ROWS(ops),
    ROWS(assumptions), .later_fields = 1 << SAT | 1 << KEEPNAN | 1 << HYBRID};

cvt_status cvt_ascend(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask, unsigned part,
                      cvt_ascend_round round, uint8_t *dst)
{
    if (!ascend_operands_valid(op, part, round))
        return CVT_BAD_OPERAND;
    uint8_t absent = 0;
    uint8_t *const cells[MAX_FIELDS] = {[SRC] = (uint8_t *)src,
                                        [MASK] = (uint8_t *)mask,
                                        [PART] = &(uint8_t){(uint8_t)part},
                                        [ROUND] = &(uint8_t){(uint8_t)round},
                                        [SAT] = &absent,
                                        [KEEPNAN] = &absent,
                                        [HYBRID] = &absent,
                                        [DST] = dst};
    run_groups(&ops[op], cells);
    return CVT_OK;
}
