// AMD CDNA4's conversions as a unit. cdna4_rows.h lists them, and cdna4.h has their arithmetic.
#include "../word.h"

#include "cdna4.h"
#include "cdna4_rows.h"
#include "list.h"
#include "readings.h"

static const field fields[] = {
    [SRC0] = {"src0", 1024, ROLE_VALUE, 0}, [SRC1] = {"src1", 512, ROLE_VALUE, 0},
    [SEED] = {"seed", 32, ROLE_SEED, 0},    [SCALE] = {"scale", 32, ROLE_SCALE, 0},
    [OLD] = {"old", 32, ROLE_KEPT, 0},      [SEL] = {"sel", 3, ROLE_SELECT, 0},
    [ABS] = {"abs", 2, ROLE_MODIFIER, 0},   [NEG] = {"neg", 2, ROLE_MODIFIER, 0},
    [OVFL] = {"ovfl", 1, ROLE_MODE, 0},     [DST] = {"dst", 1024, ROLE_RESULT, 0},
};

#define FORMAT_f32 CVT_F32
#define FORMAT_f16 CVT_F16
#define FORMAT_bf16 CVT_BF16
#define FORMAT_e4m3 CVT_E4M3
#define FORMAT_e5m2 CVT_E5M2
#define FORMAT_e2m3 CVT_E2M3
#define FORMAT_e3m2 CVT_E3M2
#define FORMAT_e2m1 CVT_E2M1

// ---- Models ----

#define ELEMENT_MODEL(function, stochastic)                                                        \
    static uint32_t function##_one(cvt_format src, cvt_format dst, cdna4_element in)               \
    {                                                                                              \
        const cdna4_plans plans = cdna4_plan(src, dst, stochastic);                                \
        return (uint32_t)cdna4_##function(&plans, in);                                             \
    }
ELEMENT_MODEL(narrow, false)
ELEMENT_MODEL(narrow_sr, true)
ELEMENT_MODEL(widen, false)

typedef uint32_t converter(uint32_t x, uint32_t seed, uint8_t exponent, uint8_t ovfl);

#define CONVERTER(mnemonic, function, count, from, to, ...)                                        \
    FORMAL_MODULE uint32_t cvt_model_cdna4_##mnemonic(uint32_t x, uint32_t seed, uint8_t exponent, \
                                                      uint8_t ovfl)                                \
    {                                                                                              \
        return function##_one(FORMAT_##from, FORMAT_##to,                                          \
                              (cdna4_element){x, seed, exponent, ovfl});                           \
    }
CDNA4_CONVERSIONS(CONVERTER)

#define CONVERTER_NAME(mnemonic, ...) cvt_model_cdna4_##mnemonic,
static converter *const converters[] = {CDNA4_CONVERSIONS(CONVERTER_NAME)};

// One that the op lacks counts as 0.
INLINE word register_in(const cvt_op *op, uint8_t *const *cells, unsigned f, unsigned number)
{
    return 32 * number < op->widths[f] ? read_bytes(cells[f] + 4 * number, 4) : 0;
}

INLINE cdna4_controls controls_in(const cvt_op *op, uint8_t *const *cells)
{
    return (cdna4_controls){register_in(op, cells, SCALE, 0), register_in(op, cells, OLD, 0),
                            control_in(op, cells, SEL),       control_in(op, cells, ABS),
                            control_in(op, cells, NEG),       control_in(op, cells, OVFL)};
}

INLINE cdna4_element element_in(const cvt_op *op, uint8_t *const *cells, unsigned k, word seed)
{
    const cdna4_layout at = layout_of(op);
    const cdna4_controls controls = controls_in(op, cells);
    unsigned f = source_of(&at, k), number = source_bit(&at, k) / 32;
    return element_of(&at, &controls, k, register_in(op, cells, f, number),
                      register_in(op, cells, f, number + 1), seed);
}

INLINE void convert_elements(const cvt_op *op, uint8_t *const *cells)
{
    const cdna4_layout at = layout_of(op);
    const cdna4_controls controls = controls_in(op, cells);
    converter *convert_one = converters[op - cvt_cdna4_unit.ops];
    word seed = register_in(op, cells, SEED, 0), dst[MOST_REGISTERS] = {0};
    UNROLLED_IF_FORMAL
    for (unsigned k = 0; k < MOST_ELEMENTS; k++, seed = cdna4_step_seed(seed)) {
        if (k >= at.count)
            continue;
        cdna4_element in = element_in(op, cells, k, seed);
        word y =
            convert_one((uint32_t)in.x, (uint32_t)in.seed, (uint8_t)in.scale, (uint8_t)in.ovfl);
        place_result(&at, k, y, dst);
    }
    dst[0] = merged_into_old(&at, &controls, dst[0]);
    UNROLLED_IF_FORMAL
    for (unsigned number = 0; number < MOST_REGISTERS; number++) {
        if (32 * number < op->widths[DST])
            write_bytes(cells[DST] + 4 * number, 4, dst[number]);
    }
}

INLINE void step_seed(const cvt_op *op, uint8_t *const *cells)
{
    write_bytes(cells[DST], 4, cdna4_step_seed(register_in(op, cells, SRC0, 0)));
}

// ---- Lanes ----

static lane register_lane(const cvt_op *op, uint8_t *const *cells, unsigned k)
{
    const cdna4_layout at = layout_of(op);
    bool stochastic = op->widths[SEED];
    word seed = register_in(op, cells, SEED, 0), sel = control_in(op, cells, SEL);
    for (unsigned step = 0; stochastic && step < k; step++)
        seed = cdna4_step_seed(seed);
    cdna4_element in = element_in(op, cells, k, seed);
    lane l = {.field = source_of(&at, k),
              .bit = source_bit(&at, k) + (unsigned)source_field_bit(&at, sel),
              .result_field = DST,
              .result_bit = k * at.dst_bits + (unsigned)result_field_bit(&at, sel),
              .seed_field = stochastic ? SEED : -1,
              .x = in.x,
              .seed = (uint32_t)seed,
              .policy = cdna4_policy(op->src, op->dst, stochastic, in.ovfl),
              .block_scale = (uint8_t)in.scale};
    int power = in.scale == SCALE_OF_NAN ? 0 : (int)in.scale - SCALE_OF_ONE;
    l.policy.scale = cdna4_widens(op->src, op->dst) ? power : -power;
    return l;
}

// Steps backward: the lowest bit tells whether the taps went in.
static uint32_t seed_for_lane(unsigned k, uint32_t wanted)
{
    for (; k > 0; k--)
        wanted = wanted & 1 ? (wanted ^ SEED_TAPS) >> 1 | 1U << 31 : wanted >> 1;
    return wanted;
}

static const char *amend(const cvt_op *op, const lane *l, cvt_stages *s)
{
    bool is_poisoned = l->block_scale == SCALE_OF_NAN;
    bool is_beyond_f32 = cdna4_widens(op->src, op->dst) && l->policy.saturate_overflow &&
                         s->overflow && s->power >= SATURATES_BELOW_POWER;
    if (!is_poisoned && !is_beyond_f32)
        return NULL;
    s->result.y = converters[op - cvt_cdna4_unit.ops]((uint32_t)l->x, l->seed, l->block_scale,
                                                      l->policy.saturate_overflow);
    if (!is_poisoned)
        return "it overflows, and from 2^128 on ovfl does not saturate it";
    *s = (cvt_stages){.sign = s->sign, .is_nan = true, .result.y = s->result.y};
    return "the scale's exponent is FF, which makes every element a NaN";
}

// ---- Assumptions ----

enum { B1, B2, B3, B4, B5, B6 };

// clang-format off
static const assumption assumptions[] = {
    [B1] = {"B1", "NaNs that widen to another NaN than the assumed one",
            PROBES("cdna4.v_cvt_f32_fp8 src0=0x7F # FFC00000: a widened NaN is negative; 7FC00000: it keeps the code's sign",
                   "cdna4.v_cvt_scalef32_pk_f16_fp4 src0=0x22 scale=0x7F800000 # FE00FE00: so is the NaN of a scale of FF; 7E007E00: it is positive")},
    [B2] = {"B2", "NaNs that narrow, unscaled, to another NaN than the assumed one",
            PROBES("cdna4.v_cvt_pk_bf8_f32 src0=0x7FC00000 # element 0 gives FE: as in the scaled ops; 7F or 7E: it keeps its sign")},
    [B3] = {"B3", "infinities that unscaled ops do not saturate under ovfl, as assumed",
            PROBES("cdna4.v_cvt_pk_fp8_f32 src0=0x7F800000 ovfl=1 # element 0 gives 7E: Inf saturates; 7F: it gives NaN")},
    [B4] = {"B4", "unscaled stochastic results that use the seed otherwise than assumed",
            PROBES("cdna4.v_cvt_sr_fp8_f32 src0=0x3A000000 seed=0xFFFFFFFF # 01: a tiny input can round up; 00: it is zeroed",
                   "cdna4.v_cvt_sr_fp8_f32 src0=0x3FF80000 seed=0x80000000 # 40: as in the scaled ops; 3F: the seed's low bits are used; 38: the carry wraps")},
    [B5] = {"B5", "f16 overflows that saturate under ovfl otherwise than assumed",
            PROBES("cdna4.v_cvt_scalef32_pk_f16_fp8 src0=0x7E scale=0x47800000 ovfl=1 # element 0 gives 7BFF: it saturates; 7C00: it does not",
                   "cdna4.v_cvt_scalef32_pk_f16_fp8 src0=0x7E scale=0x7F000000 ovfl=1 # element 0 gives 7C00: not from 2^128 on; 7BFF: it always does")},
    [B6] = {"B6", "6-bit codes that a scale of FF does not turn into NaNs, as assumed",
            PROBES("cdna4.v_cvt_scalef32_pk32_f32_fp6 src0=0 scale=0x7F800000 # 32 NaNs, or what the registers held before")},
};
// clang-format on

static unsigned widening_rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    const cvt_format_row dst = row_of(op->dst);
    bool is_poisoned = l->block_scale == SCALE_OF_NAN;
    if (is_poisoned || holds_nan(op->src, l->x)) {
        unsigned other_nan = !seen || holds_nan(op->dst, *seen) ? 1 << B1 : 0;
        bool may_be_unwritten = is_poisoned && op->lanes == MOST_ELEMENTS && !(seen && other_nan);
        return other_nan | (may_be_unwritten ? 1 << B6 : 0);
    }
    if (!l->policy.saturate_overflow)
        return 0;
    cvt_stages s = stages_of_lane(op, l);
    uint64_t other = s.result.y ^ largest_code(&dst) ^ beyond_largest(&dst);
    return s.overflow && (!seen || *seen == other) ? 1 << B5 : 0;
}

// Only the opcodes that CDNA3 has too are in doubt.
static unsigned narrowing_rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    if (op->widths[SCALE] || (op->dst != CVT_E4M3 && op->dst != CVT_E5M2))
        return 0;
    if (holds_nan(op->src, l->x))
        return !seen || holds_nan(op->dst, *seen) ? 1 << B2 : 0;
    unsigned readings = readings_that_differ(op, l, seen);
    return (readings & INF_UNSATURATED ? 1 << B3 : 0) |
           (readings & ~(unsigned)INF_UNSATURATED ? 1 << B4 : 0);
}

static unsigned rests_on(const cvt_op *op, const lane *l, const uint64_t *seen)
{
    if (!cdna4_widens(op->src, op->dst))
        return narrowing_rests_on(op, l, seen);
    return op->src == CVT_BF16 ? 0 : widening_rests_on(op, l, seen);
}

// ---- Ops ----

#define SUMMARY_narrow ""
#define SUMMARY_narrow_sr " stochastically"
#define SUMMARY_widen ""
#define SUMMARY_SCALE_0 ""
#define SUMMARY_SCALE_32 ", scaled"
#define SUMMARY_OLD_0 ""
#define SUMMARY_OLD_32 ", into a part of old"

// clang-format off
#define OP_ROW(mnemonic, function, count, from, to, src0, src1, seed, scale, old, sel, signs, ovfl, dst) \
    {&cvt_cdna4_unit, "cdna4." #mnemonic,                                                          \
     #count " " #from " to " #to SUMMARY_##function SUMMARY_SCALE_##scale SUMMARY_OLD_##old,       \
     FORMAT_##from, FORMAT_##to, count,                                                            \
     .widths = {[SRC0] = (src0), src1, seed, scale, old, sel, signs, signs, ovfl, dst},            \
     .model = convert_elements, .lane = register_lane, .rests_on = rests_on, .amend = amend,       \
     .seed_for_lane = seed_for_lane, .scale_bit = SCALE_BIT},

static const cvt_op ops[] = {
    CDNA4_CONVERSIONS(OP_ROW)
    {&cvt_cdna4_unit, "cdna4.v_prng_b32", "one step of a stochastic op's seed",
     CVT_INTEGER(1, 32), CVT_INTEGER(1, 32), 1, .widths = {[SRC0] = 32, [DST] = 32},
     .model = step_seed},
};
// clang-format on

const cvt_unit cvt_cdna4_unit = {"cdna4", "AMD CDNA4's conversions, for one thread of a wave",
                                 ROWS(fields), ROWS(ops), .assumptions = ROWS(assumptions)};
