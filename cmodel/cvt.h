// libcvt: bit-accurate number-format conversion. No call keeps state, allocates or aborts.
// A number is passed as its bits, in the low end of an integer; bits above its width are ignored.
#ifndef CVT_H
#define CVT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

#define CVT_VERSION "0.3.0"

typedef enum {
    CVT_OK,
    CVT_BAD_FORMAT,
    CVT_TWO_INTEGERS,
    CVT_BAD_POLICY,
    CVT_BAD_NAN_CODE,
    CVT_BAD_SCALE,
    CVT_BAD_SR_WIDTH,
    CVT_NO_SEEDS,
    CVT_BAD_OPERAND,
    CVT_BAD_PROFILE,
    CVT_PAIR_NOT_IN_PROFILE,
    CVT_NO_SUCH_ISA,
    CVT_NOT_FOR_INTEGERS,
    // Why a well-formed name describes no format.
    CVT_BAD_EXPONENT_BITS,
    CVT_FORMAT_TOO_WIDE,
    CVT_BAD_BIAS,
    CVT_BAD_PADDING,
    CVT_IEEE_NEEDS_MANTISSA,
    CVT_NAN_NEEDS_ZERO,
    CVT_NO_NORMALS,
    CVT_BAD_INTEGER_BITS,
    CVT_BAD_P3109_NAME,
    // Blocks.
    CVT_BAD_ELEMENT,
    CVT_BAD_BLOCK_VALUES,
    CVT_BAD_BLOCK_SIZE,
    CVT_BAD_BLOCK_FILL,
    CVT_BAD_INT_MIN,
    CVT_NOT_FOR_THIS_BLOCK,
    CVT_BAD_TENSOR_SCALE,
} cvt_status;

const char *cvt_status_text(cvt_status status);

// ---- Formats ----

// A format is a value that holds its whole description: two are the same format if they are equal.
typedef uint32_t cvt_format;

// Which codes of a format are not numbers. Without a sign bit, all ones stands in for "-0".
typedef enum {
    CVT_SPECIALS_IEEE,    // the top exponent holds Inf and the NaNs
    CVT_SPECIALS_FN,      // the all-ones magnitude is NaN; no Inf
    CVT_SPECIALS_FNUZ,    // the code of -0 is NaN; no Inf
    CVT_SPECIALS_NONE,    // every code is a number
    CVT_SPECIALS_INUZ,    // as FNUZ, and the top remaining magnitude is Inf
    CVT_SPECIALS_INTEGER, // not a float: two's complement, or unsigned
} cvt_specials;

// What exponent field 0 holds.
typedef enum {
    CVT_LOW_SUBNORMALS,
    CVT_LOW_NOSUB,  // normal numbers, but mantissa 0 is zero
    CVT_LOW_NOZERO, // normal numbers only
} cvt_low;

// From the top: padding (5 bits), exponent bits less 1 (4), mantissa bits (6), the bias's distance
// from 2^(exponent bits - 1) (12), the specials and the low rule (4), and whether it is unsigned.
// These two macros check nothing; cvt_format_named does.
#define CVT_FLOAT(is_unsigned, exponent_bits, mantissa_bits, bias, specials, low, pad)             \
    ((0U + (pad)) << 27 | ((exponent_bits)-1U) << 23 | (0U + (mantissa_bits)) << 17 |              \
     (2048U + (bias) - (1U << ((exponent_bits)-1U))) << 5 | (3U * (specials) + (low)) << 1 |       \
     (is_unsigned))
#define CVT_INTEGER(is_unsigned, bits)                                                             \
    (((bits)-1U) << 17 | 3U * CVT_SPECIALS_INTEGER << 1 | (is_unsigned))

// The formats with names of their own: id, name, other names, then the arguments of CVT_FLOAT.
// Append new rows: a row's number is the ${SRC_ID} of option files.
// clang-format off
#define CVT_FORMATS(ROW) \
    ROW(F64,      "f64",      "float64 fp64 double",    0, 11, 52, 1023, IEEE, SUBNORMALS,  0) \
    ROW(F32,      "f32",      "float32 fp32 float",     0,  8, 23,  127, IEEE, SUBNORMALS,  0) \
    ROW(F16,      "f16",      "float16 fp16 half",      0,  5, 10,   15, IEEE, SUBNORMALS,  0) \
    ROW(BF16,     "bf16",     "bfloat16",               0,  8,  7,  127, IEEE, SUBNORMALS,  0) \
    ROW(E4M3FNUZ, "e4m3fnuz", "float8_e4m3fnuz",        0,  4,  3,    8, FNUZ, SUBNORMALS,  0) \
    ROW(E5M2FNUZ, "e5m2fnuz", "float8_e5m2fnuz",        0,  5,  2,   16, FNUZ, SUBNORMALS,  0) \
    ROW(E4M3,     "e4m3",     "float8_e4m3fn e4m3fn",   0,  4,  3,    7, FN,   SUBNORMALS,  0) \
    ROW(E4M3IEEE, "e4m3ieee", "float8_e4m3",            0,  4,  3,    7, IEEE, SUBNORMALS,  0) \
    ROW(E5M2,     "e5m2",     "float8_e5m2",            0,  5,  2,   15, IEEE, SUBNORMALS,  0) \
    ROW(E2M3,     "e2m3",     "float6_e2m3fn e2m3fn",   0,  2,  3,    1, NONE, SUBNORMALS,  0) \
    ROW(E3M2,     "e3m2",     "float6_e3m2fn e3m2fn",   0,  3,  2,    3, NONE, SUBNORMALS,  0) \
    ROW(E2M1,     "e2m1",     "float4_e2m1fn e2m1fn",   0,  2,  1,    1, NONE, SUBNORMALS,  0) \
    ROW(E1M2,     "e1m2",     "float4_e1m2fn e1m2fn",   0,  1,  2,    1, NONE, SUBNORMALS,  0) \
    ROW(E8M0,     "e8m0",     "float8_e8m0fnu e8m0fnu", 1,  8,  0,  127, FN,   NOZERO,      0) \
    ROW(TF32,     "tf32",     "tensorfloat32",          0,  8, 10,  127, IEEE, SUBNORMALS, 13)
// clang-format on

#define CVT_FORMAT_VALUE(id, name, aliases, is_unsigned, exponent, mantissa, bias, specials, low,  \
                         pad)                                                                      \
    CVT_##id = CVT_FLOAT(is_unsigned, exponent, mantissa, bias, CVT_SPECIALS_##specials,           \
                         CVT_LOW_##low, pad),
enum { CVT_FORMATS(CVT_FORMAT_VALUE) };
#undef CVT_FORMAT_VALUE

// Huawei's HiFloat8 is tapered: its fields have no fixed widths, and its codes are not in order of
// value. Its row gives the widest fields, and the specials of its 127 magnitudes in that order.
enum { CVT_HIF8 = CVT_FLOAT(0, 4, 3, 23, CVT_SPECIALS_INTEGER, 0, 0) }; // no integer's value

// A format's description, taken apart.
typedef struct {
    const char *name;                      // NULL unless it is hif8 or in CVT_FORMATS
    const char *aliases;                   // separated by spaces
    unsigned exponent_bits, mantissa_bits; // of an integer: 0, and its width
    int bias;
    cvt_specials specials;
    cvt_low low;
    bool is_unsigned;
    unsigned pad; // bits under the mantissa, written as 0 and ignored when read
    cvt_format format;
} cvt_format_row;

// What follows from a row. Values are codes, with their padding; one that the format lacks is 0.
typedef struct {
    unsigned bits, bytes; // bytes: one element of an array
    unsigned digits;      // significant bits of a normal number; of hif8, the most
    int min_exponent;     // the least normal lies in [2^min_exponent, 2^(min_exponent + 1))
    int max_exponent;     // the largest value lies in [2^max_exponent, 2^(max_exponent + 1))
    bool has_negative_zero;
    uint64_t sign, largest, lowest, least_normal, least_subnormal, one, epsilon;
    uint64_t infinity, quiet_nan, signalling_nan;
    unsigned pad;
    unsigned slot_bits; // one element of a pack: 4 bits if that holds it, else `bytes`
    bool is_integer;
} cvt_limits;

typedef enum {
    CVT_ZERO,
    CVT_SUBNORMAL,
    CVT_NORMAL,
    CVT_INFINITE,
    CVT_QUIET_NAN,
    CVT_SIGNALLING_NAN,
} cvt_class;

// A finite code's magnitude is exactly significand * 2^exponent.
typedef struct {
    cvt_class kind;
    bool negative;
    uint64_t significand;
    int exponent;
} cvt_value;

enum { CVT_NAME_BYTES = 40 };

// Takes, in any letter case, a name of CVT_FORMATS, hif8, [u]eEmM[bBIAS][SPECIALS][-LOW][-padN],
// P3109's binaryKpP{s,u}{e,f}, or an integer such as i8, u32, ui32 or int4.
cvt_status cvt_format_named(const char *name, cvt_format *format);
// Writes the one name that we use for a format.
cvt_status cvt_format_name(cvt_format format, char name[CVT_NAME_BYTES]);
cvt_status cvt_format_describe(cvt_format format, cvt_format_row *row);
// Rows of CVT_FORMATS and then of hif8, by format and by number. NULL if there is none.
const cvt_format_row *cvt_format_info(cvt_format format);
const cvt_format_row *cvt_format_listed(unsigned index);
cvt_status cvt_format_limits(cvt_format format, cvt_limits *limits);
cvt_status cvt_classify(cvt_format format, uint64_t x, cvt_value *value);

// ---- One element ----

typedef enum { CVT_RNE, CVT_RNA, CVT_RTZ, CVT_RUP, CVT_RDN, CVT_RTO, CVT_SR } cvt_round;

typedef enum {
    CVT_NAN_SIGNED,      // the quiet NaN with the input's sign, or 0 if the format has none
    CVT_NAN_PAYLOAD,     // keep the sign and the mantissa
    CVT_NAN_INF,         // as an infinity
    CVT_NAN_CODE,        // nan_code
    CVT_NAN_SIGNED_CODE, // nan_code with the input's sign
    CVT_NAN_ANY,         // converts as CVT_NAN_SIGNED; tells a checker to let any NaN pass
    CVT_NAN_QUIET,       // keep the sign and the top of the mantissa, and set the quiet bit
    CVT_NAN_ALL_CODE,    // nan_code, also for each NaN that is made from a number or Inf
} cvt_nan_rule;

typedef enum { CVT_FLUSH_NONE, CVT_FLUSH_BEFORE, CVT_FLUSH_AFTER } cvt_flush;

// How the dropped fraction is cut to the width of the random bits: down, to nearest with ties up,
// or to nearest-even. The letters are P3109's.
typedef enum { CVT_SR_A, CVT_SR_B, CVT_SR_C } cvt_sr_variant;

// The integer for NaN, Inf or a value out of range.
typedef enum {
    CVT_INT_ZERO,       // clamp; NaN gives 0
    CVT_INT_MAX,        // clamp; NaN gives the largest
    CVT_INT_INDEFINITE, // always the least if signed, and all ones if not
    CVT_INT_TOP_BIT,    // clamp; NaN gives the top bit alone
} cvt_int_invalid;

// What an unsigned float makes of a value below zero.
typedef enum {
    CVT_NEGATIVE_USUAL, // ABS for e8m0, else NAN
    CVT_NEGATIVE_NAN,
    CVT_NEGATIVE_ZERO,
    CVT_NEGATIVE_ABS,
} cvt_negative;

// Departures from IEEE 754's flags, a bit each.
enum {
    CVT_FLAGS_NONE = 1 << 0,
    CVT_FLAGS_INF_SILENT = 1 << 1,
    CVT_FLAGS_NAN_SIGNALS = 1 << 2,
    CVT_FLAGS_FLUSH_EXACT = 1 << 3,
    CVT_FLAGS_OVERFLOW_INVALID = 1 << 4,
};

// The flags have TestFloat's bits.
enum { CVT_INEXACT = 0x01, CVT_UNDERFLOW = 0x02, CVT_OVERFLOW = 0x04, CVT_INVALID = 0x10 };

enum { CVT_MAX_SCALE = 4096, CVT_MAX_SR_WIDTH = 32 };

// All zeros, or a null pointer to it, means the defaults.
typedef struct {
    cvt_round round;
    cvt_nan_rule nan;
    cvt_flush flush;
    int scale;         // the exact value is multiplied by 2^scale first
    uint64_t nan_code; // for the rules that name it
    unsigned sr_width; // random bits; 0 means as many as the mantissa loses
    bool sr_low;       // take them from the seed's low end
    bool saturate_overflow;
    bool saturate_inf;
    bool daz; // a subnormal input counts as zero
    bool positive_zero;
    bool tininess_before; // underflow is judged before rounding
    unsigned flag_rules;  // CVT_FLAGS_*
    cvt_int_invalid int_invalid;
    cvt_sr_variant sr_variant;
    cvt_negative negative;
} cvt_policy;

typedef struct {
    uint64_t y;
    unsigned flags;
} cvt_result;

// One of the formats may be an integer. `seed` matters only under CVT_SR.
cvt_status cvt_convert(cvt_format src, uint64_t x, cvt_format dst, uint32_t seed,
                       const cvt_policy *policy, cvt_result *result);

// A conversion checked and reduced to the constants of the rounding core, for many calls.
// The members are private. A pair holds the constant for a positive and a negative input.
typedef struct {
    uint64_t src_sign, src_magnitude, src_largest, src_nan_above, src_quiet_from;
    uint64_t least_field, zero_below, rebias, top_field, dst_sign, dst_mask, dst_largest[2];
    uint64_t sr_half, sr_parity, payload_sticky;
    uint64_t inexact_flags, underflow_flags, flush_flags, signalling_flags;
    struct cvt_outcome {
        uint64_t y[2], flags[2];
    } overflow, inf, nan;
    unsigned src_mantissa, dst_mantissa, extend, drop, dst_pad, sr_width;
    int dst_bias;
    cvt_round round;
    cvt_flush flush;
    cvt_low dst_low;
    bool src_is_integer, nan_is_negative_zero, drops_sign, normalise, fills_word, jams;
    bool stochastic, sr_low, tininess_before, dst_is_integer, unsigned_zero, payload;
    bool src_is_tapered, dst_is_tapered;
} cvt_plan;

cvt_status cvt_prepare(cvt_format src, cvt_format dst, const cvt_policy *policy, cvt_plan *plan);
cvt_result cvt_apply(const cvt_plan *plan, uint64_t x, uint32_t seed);

// What each stage of the rounding core made of one input.
typedef struct {
    // decode and scale: the magnitude is significand * 2^(power - point)
    bool sign, is_inf, is_nan;
    int power, exponent; // `exponent` is the same, counted so that the least normal's is 1
    uint64_t significand;
    unsigned point;
    // align: `rest` is the fraction of a step beyond `kept`, in units of 2^-64
    unsigned below_normal, shift;
    uint64_t kept, rest;
    bool guard, sticky;
    // round: `truncated` and `magnitude` are codes without sign or padding, before the overflow
    // rule. Of hif8 they are places in the order of its values, and `exponent` is 1 at 2^-22.
    unsigned random_bits; // 0 unless stochastic
    uint32_t random;
    uint64_t chances; // of the 2^random_bits random numbers, how many round up
    uint64_t truncated, magnitude;
    bool is_odd; // the neighbour toward zero is
    bool round_up, tiny, flushed;
    bool under_range; // below the least magnitude of a format that has no subnormals
    bool overflow;    // out of range: too large, or below zero for an unsigned destination
    // The whole codes either side of the value: [0] toward zero, and [1] away from it.
    uint64_t neighbours[2];
    bool has_neighbour[2];
    // encode
    cvt_result result;
} cvt_stages;

void cvt_trace(const cvt_plan *plan, uint64_t x, uint32_t seed, cvt_stages *stages);

// ---- Profiles: the options of a vendor's converter ----

typedef struct {
    const char *name, *description, *pairs;
} cvt_profile_row;

// NULL past the last profile.
const cvt_profile_row *cvt_profile_info(unsigned index);
cvt_status cvt_profile(const char *name, cvt_format src, cvt_format dst, cvt_policy *policy);

// ---- Integers and packs ----

// Truncates toward zero and clamps to an integer of 1 to 64 bits; NaN gives 0.
// A signed result is sign-extended to 64 bits. cvt_convert has the other modes, and the flags.
cvt_status cvt_to_integer(cvt_format src, uint64_t x, unsigned bits, bool is_signed,
                          uint64_t *integer);
// cvt_convert from i64 or u64.
cvt_status cvt_from_integer(uint64_t integer, bool is_signed, cvt_format dst, uint32_t seed,
                            const cvt_policy *policy, cvt_result *result);

// Converts `count` elements into one word of at most 64 bits, element 0 lowest, and ORs their
// flags. Elements lie `slot_bits` apart. `seeds` may be NULL unless rounding is stochastic.
cvt_status cvt_pack(cvt_format src, const uint64_t *x, unsigned count, cvt_format dst,
                    const uint32_t *seeds, const cvt_policy *policy, cvt_result *result);
// The reverse: converts the `count` elements of `packed`.
cvt_status cvt_unpack(cvt_format src, uint64_t packed, unsigned count, cvt_format dst,
                      const uint32_t *seeds, const cvt_policy *policy, cvt_result *results);

// ---- Arrays: elements of 1, 2, 4 or 8 bytes, narrow codes one to a byte ----

// `in` and `out` must not overlap. Stochastic rounding needs cvt_convert_arrays.
cvt_status cvt_convert_array(cvt_format src, const void *in, cvt_format dst, void *out,
                             size_t count, const cvt_policy *policy);

// CVT_ISA_BEST picks at run time; the others exist to test and time one path.
typedef enum { CVT_ISA_BEST, CVT_ISA_PORTABLE, CVT_ISA_AVX2, CVT_ISA_AVX512 } cvt_isa;

cvt_isa cvt_best_isa(void);

typedef struct {
    cvt_format src, dst;
    const void *in;
    void *out;
    size_t count;
    const cvt_policy *policy;
    const uint32_t *seeds; // one an element, under CVT_SR
    uint8_t *flags;        // one an element, or NULL
    cvt_isa isa;
} cvt_arrays;

cvt_status cvt_convert_arrays(const cvt_arrays *arrays);

enum { CVT_MAX_LANES = 128 };

// Packs of `lanes` elements on both sides. A stride is the bytes from one pack to the next.
typedef struct {
    unsigned lanes;
    size_t in_stride, out_stride, seed_stride;
} cvt_packing;

// `count` counts packs, and `flags` gets the OR of each pack's. Spare bits of `out` become 0.
cvt_status cvt_convert_packs(const cvt_arrays *arrays, const cvt_packing *packing);

// ---- Blocks: elements that share a scale ----

typedef enum {
    CVT_MX,    // an e8m0 scale
    CVT_NVFP4, // e2m1 elements, an e4m3 scale, and an f32 scale for the whole tensor
} cvt_scaling;

// When an MX scale is one more than the exponents of the maximum and of the element format say.
typedef enum {
    CVT_SCALE_FLOOR, // never
    CVT_SCALE_CEIL,  // unless the maximum is a power of two
    CVT_SCALE_EVEN,  // if the maximum rounds to the next power of two
    CVT_SCALE_RCEIL, // if the maximum would lie above the largest element
} cvt_scale_rule;

// What a NaN or an Inf does to its block.
typedef enum {
    CVT_BLOCK_POISON, // the scale is NaN, and every element is the fill
    CVT_BLOCK_SKIP,   // it does not count toward the scale
    CVT_BLOCK_TOP,    // Inf only: the scale is the largest
} cvt_block_rule;

// Where NVFP4's products and quotients are rounded to f32 on the way.
typedef enum { CVT_ARITHMETIC_EXACT, CVT_ARITHMETIC_TORCHAO, CVT_ARITHMETIC_TE } cvt_arithmetic;

enum { CVT_FILL_ANY = -1 }; // gives 0; tells a checker to let any code pass

// A block format and its options. Start from cvt_block_named, since elements saturate by default.
// Dequantising reads only the first four members.
typedef struct {
    cvt_scaling scaling;
    cvt_format element;        // a signed float with a zero, or a signed integer, of up to 8 bits
    unsigned size;             // 2 to CVT_MAX_LANES elements
    cvt_arithmetic arithmetic; // NVFP4
    cvt_policy policy;         // how an element rounds
    cvt_block_rule nan;
    int fill;                  // the elements of a poisoned block
    cvt_scale_rule scale_rule; // MX
    cvt_block_rule inf;        // MX
    bool zero_if_tiny;         // MX: under the scale 00, finite elements are zeros
    int int_min;               // MX: the lowest integer element, such as -127 or -128
    unsigned scale_min;        // NVFP4: the least scale code
} cvt_block;

// Takes, in any letter case, nvfp4, or mx and an element format: mxe4m3, mxint8. Sets the defaults.
cvt_status cvt_block_named(const char *name, cvt_block *block);
// NULL past the last profile. Its `pairs` are the block formats that it has.
const cvt_profile_row *cvt_block_profile_info(unsigned index);
// Replaces the options of a block, all but its size.
cvt_status cvt_block_profile(const char *name, cvt_block *block);

// A row of values, cut into blocks. A short last block counts as padded with zeros.
typedef struct {
    const cvt_block *block;
    cvt_format format;     // of the values: f32, bf16 or f16
    size_t count;          // of the values, and of the elements
    uint32_t scale;        // NVFP4's tensor scale: the bits of a positive normal f32
    bool packed;           // elements lie without gaps, the first lowest; else one to a byte
    const uint32_t *seeds; // one an element, under CVT_SR
    cvt_isa isa;
} cvt_tensor;

// There is one byte of `scales` for each block. The arrays must not overlap.
cvt_status cvt_quantize(const cvt_tensor *tensor, const void *values, uint8_t *scales,
                        uint8_t *elements);
cvt_status cvt_dequantize(const cvt_tensor *tensor, const uint8_t *scales, const uint8_t *elements,
                          void *values);

// ---- Any op of any unit ----

typedef struct cvt_op cvt_op;

// Takes UNIT.OP as `cvtsim list` shows it, in any letter case. NULL if there is no such op.
const cvt_op *cvt_op_named(const char *name);

// All ops of a unit have the same columns: the operands, then the results.
typedef struct {
    const char *name;
    unsigned bits;  // 0 if this op lacks the field
    unsigned bytes; // of one entry, which is little-endian
    bool is_result;
} cvt_column;

// False past the last column.
bool cvt_op_column(const cvt_op *op, unsigned index, cvt_column *column);
// Each column holds `count` entries, aligned as integers of their size up to 8 bytes. An operand
// must fit its bits. One that the op lacks is ignored, and a result that it lacks becomes 0.
cvt_status cvt_run(const cvt_op *op, void *const *columns, size_t count, cvt_isa isa);

// ---- AMD CDNA3, one thread of a wave ----

// One row an instruction: id, name, model function, source, destination, summary.
// Append new rows: the ids are part of the binary interface, and number the ops in vector files.
// clang-format off
#define CVT_CDNA3_OPS(ROW) \
    ROW(PK_FP8_F32, "v_cvt_pk_fp8_f32", cdna3_narrow_pair, F32,      E4M3FNUZ, "two f32 to e4m3fnuz, into one half of old") \
    ROW(PK_BF8_F32, "v_cvt_pk_bf8_f32", cdna3_narrow_pair, F32,      E5M2FNUZ, "two f32 to e5m2fnuz, into one half of old") \
    ROW(SR_FP8_F32, "v_cvt_sr_fp8_f32", cdna3_narrow_sr,   F32,      E4M3FNUZ, "f32 to e4m3fnuz stochastically, into one byte of old") \
    ROW(SR_BF8_F32, "v_cvt_sr_bf8_f32", cdna3_narrow_sr,   F32,      E5M2FNUZ, "f32 to e5m2fnuz stochastically, into one byte of old") \
    ROW(F32_FP8,    "v_cvt_f32_fp8",    cdna3_widen_byte,  E4M3FNUZ, F32,      "one e4m3fnuz byte to f32") \
    ROW(F32_BF8,    "v_cvt_f32_bf8",    cdna3_widen_byte,  E5M2FNUZ, F32,      "one e5m2fnuz byte to f32") \
    ROW(PK_F32_FP8, "v_cvt_pk_f32_fp8", cdna3_widen_pair,  E4M3FNUZ, F32,      "two e4m3fnuz bytes to f32") \
    ROW(PK_F32_BF8, "v_cvt_pk_f32_bf8", cdna3_widen_pair,  E5M2FNUZ, F32,      "two e5m2fnuz bytes to f32")
// clang-format on

#define CVT_CDNA3_ID(id, ...) CVT_CDNA3_##id,
typedef enum { CVT_CDNA3_OPS(CVT_CDNA3_ID) CVT_CDNA3_OP_COUNT } cvt_cdna3_op;
#undef CVT_CDNA3_ID

// Each op reads only the operands that it has, and of those only as many bits as it has.
typedef struct {
    uint32_t src0, src1, old;
    uint8_t sel, abs, neg, ovfl;
} cvt_cdna3_operands;

typedef struct {
    const uint32_t *src0, *src1, *old;
    const uint8_t *sel, *abs, *neg, *ovfl;
} cvt_cdna3_columns;

cvt_status cvt_cdna3(cvt_cdna3_op op, const cvt_cdna3_operands *in, uint64_t *dst);
// Every column holds `count` entries, read or not.
cvt_status cvt_cdna3_array(cvt_cdna3_op op, const cvt_cdna3_columns *in, uint64_t *dst,
                           size_t count, cvt_isa isa);

// ---- Huawei Ascend, one register ----

// The fp4 casts, in rows like those of CVT_CDNA3_OPS. cvt_run has the unit's other ops too.
// clang-format off
#define CVT_ASCEND_OPS(ROW) \
    ROW(BF16_TO_E1M2, "bf16_to_e1m2", ascend_narrow, BF16, E1M2, "128 bf16 to e1m2, into one byte of every four") \
    ROW(BF16_TO_E2M1, "bf16_to_e2m1", ascend_narrow, BF16, E2M1, "128 bf16 to e2m1, into one byte of every four") \
    ROW(E1M2_TO_BF16, "e1m2_to_bf16", ascend_widen,  E1M2, BF16, "128 e1m2, from one byte of every four, to bf16") \
    ROW(E2M1_TO_BF16, "e2m1_to_bf16", ascend_widen,  E2M1, BF16, "128 e2m1, from one byte of every four, to bf16")
// clang-format on

#define CVT_ASCEND_ID(id, ...) CVT_ASCEND_##id,
typedef enum { CVT_ASCEND_OPS(CVT_ASCEND_ID) CVT_ASCEND_OP_COUNT } cvt_ascend_op;
#undef CVT_ASCEND_ID

typedef enum {
    CVT_CAST_RINT,
    CVT_CAST_ROUND,
    CVT_CAST_FLOOR,
    CVT_CAST_CEIL,
    CVT_CAST_TRUNC,
    CVT_CAST_COUNT,
} cvt_ascend_round;

enum { CVT_ASCEND_BYTES = 256, CVT_ASCEND_MASK_BYTES = CVT_ASCEND_BYTES / 8 };

// The element rounding of a cast mode.
cvt_round cvt_ascend_rounding(cvt_ascend_round round);
// `part` is 0 to 3. Widening does not use `round`.
cvt_status cvt_ascend(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask, unsigned part,
                      cvt_ascend_round round, uint8_t *dst);
// `count` registers, masks, parts and modes, each kind back to back.
cvt_status cvt_ascend_array(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask,
                            const uint8_t *part, const uint8_t *round, uint8_t *dst, size_t count,
                            cvt_isa isa);

// ---- The cycle model of this project's pipelines ----

enum { CVT_MAX_DEPTH = 62 };

// Start with the depth (at most CVT_MAX_DEPTH) and zeros. Operations are numbered as they enter.
typedef struct {
    unsigned depth;
    uint64_t full;    // one bit a stage; bit 0 drives the output
    uint64_t entered; // the number of the next operation to enter
    uint64_t oldest;  // the number of the next to leave
} cvt_pipeline;

typedef struct {
    bool in_ready, out_valid;
    uint64_t operation; // whose result is on the output while out_valid
} cvt_cycle;

// Returns the outputs just before a rising edge, then takes that edge.
cvt_cycle cvt_pipeline_clock(cvt_pipeline *pipeline, bool in_valid, bool out_ready, bool reset);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
