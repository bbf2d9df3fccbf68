// Every block option, once, and which options apply to which blocks.
#pragma once

#include "../plan.h"

// A row: the member of cvt_block, its ${NAME}, its range; then the option's name, argument and
// help. An argument with bars lists the values' words.
// clang-format off
#define CVT_BLOCK_OPTIONS(ROW) \
    ROW(size,         "BLOCK_SIZE",            2, CVT_MAX_LANES,     "block-size", "N", "the elements of a block (32; NVFP4: 16)") \
    ROW(scale_rule,   "SCALE_RULE",            0, CVT_SCALE_RCEIL,   "scale-rule", "floor|ceil|even|rceil", "how an MX block's maximum gives its scale") \
    ROW(nan,          "BLOCK_NAN",             0, CVT_BLOCK_SKIP,    "block-nan",  "poison|skip", "a NaN makes the scale NaN, or does not count") \
    ROW(inf,          "BLOCK_INF",             0, CVT_BLOCK_TOP,     "block-inf",  "poison|skip|top", "the same for an Inf in an MX block; top gives the largest scale") \
    ROW(fill,         "BLOCK_FILL", CVT_FILL_ANY, 0xFF,              "block-fill", "CODE", "the elements of a poisoned block (0), or any") \
    ROW(zero_if_tiny, "BLOCK_TINY",            0, 1,                 "block-tiny", "keep|zero", "the finite elements under the MX scale 00") \
    ROW(int_min,      "INT_MIN",        INT8_MIN, 0,                 "int-min",    "N", "the lowest integer element: -127 or -128 for mxint8") \
    ROW(scale_min,    "SCALE_MIN",             0, 0x7E,              "scale-min",  "CODE", "the least NVFP4 scale (0)") \
    ROW(arithmetic,   "ARITHMETIC",            0, CVT_ARITHMETIC_TE, "arithmetic", "exact|torchao|te", "whose roundings to f32 NVFP4 takes on the way")
// clang-format on

#define BLOCK_OPTION_ID(member, ...) BLOCK_OPTION_##member,
typedef enum { CVT_BLOCK_OPTIONS(BLOCK_OPTION_ID) BLOCK_OPTION_COUNT } block_option_id;

typedef struct {
    const char *variable;
    int least, most;
    const char *name, *argument, *help;
} block_option;

#define BLOCK_OPTION_ROW(member, ...) {__VA_ARGS__},
__attribute__((unused)) static const block_option block_options[] = {
    CVT_BLOCK_OPTIONS(BLOCK_OPTION_ROW)};

INLINE int block_option_value(const cvt_block *block, block_option_id id)
{
#define GET_BLOCK_OPTION(member, ...) id == BLOCK_OPTION_##member ? (int)block->member:
    return CVT_BLOCK_OPTIONS(GET_BLOCK_OPTION) 0;
}

INLINE void set_block_option_value(cvt_block *block, block_option_id id, int value)
{
#define SET_BLOCK_OPTION(member, ...)                                                              \
    if (id == BLOCK_OPTION_##member)                                                               \
        block->member = (__typeof__(block->member))value;
    CVT_BLOCK_OPTIONS(SET_BLOCK_OPTION)
}

typedef enum { QUANTIZE, DEQUANTIZE } block_direction;

INLINE bool has_integers(const cvt_block *block)
{
    return row_of(block->element).specials == CVT_SPECIALS_INTEGER;
}

INLINE cvt_block default_block(cvt_scaling scaling, cvt_format element)
{
    const cvt_format_row f = row_of(element);
    return (cvt_block){.scaling = scaling,
                       .element = element,
                       .size = scaling == CVT_MX ? 32 : 16,
                       .policy = {.saturate_overflow = true, .saturate_inf = true},
                       .int_min = is_integer(&f) ? -(int)(largest_code(&f) & INT8_MAX) : 0};
}

INLINE bool block_option_applies(const cvt_block *block, block_direction way, block_option_id id)
{
    bool is_mx = block->scaling == CVT_MX, quantizes = way == QUANTIZE;
    switch (id) {
    case BLOCK_OPTION_size:
        return true;
    case BLOCK_OPTION_arithmetic:
        return !is_mx;
    case BLOCK_OPTION_nan:
    case BLOCK_OPTION_fill:
        return quantizes;
    case BLOCK_OPTION_scale_min:
        return quantizes && !is_mx;
    case BLOCK_OPTION_int_min:
        return quantizes && has_integers(block);
    default:
        return quantizes && is_mx;
    }
}

// A block has its own scale and no flags, and its elements have a sign.
INLINE bool element_option_applies(block_direction way, option_id id)
{
    return way == QUANTIZE && id != OPTION_scale && id != OPTION_negative &&
           id != OPTION_int_invalid && id != OPTION_tininess_before && id != OPTION_flag_rules;
}

INLINE bool is_element(cvt_scaling scaling, cvt_format format)
{
    const cvt_format_row f = row_of(format);
    if (scaling != CVT_MX)
        return scaling == CVT_NVFP4 && format == CVT_E2M1;
    return is_format(format) && format_bits(&f) <= 8 && !f.is_unsigned && !f.pad &&
           f.low != CVT_LOW_NOZERO && !is_tapered(&f);
}

INLINE bool is_tensor_scale(uint32_t bits)
{
    const cvt_format_row f32 = row_of(CVT_F32);
    return bits >= least_normal_code(&f32) && bits <= largest_code(&f32);
}

// The same block, with the default for each option that this direction does not read.
INLINE cvt_block as_read_by(block_direction way, const cvt_block *block)
{
    cvt_block plain = default_block(block->scaling, block->element);
    plain.size = block->size;
    plain.arithmetic = block->arithmetic;
    return way == QUANTIZE ? *block : plain;
}

INLINE cvt_status check_block_options(const cvt_block *block)
{
    const cvt_block usual = default_block(block->scaling, block->element);
    const cvt_format_row element = row_of(block->element);
    if (block->size < 2 || block->size > CVT_MAX_LANES)
        return CVT_BAD_BLOCK_SIZE;
    if (block->fill > (int)low_bits(format_bits(&element)))
        return CVT_BAD_BLOCK_FILL;
    if (is_integer(&element) && block->int_min != usual.int_min &&
        block->int_min != usual.int_min - 1)
        return CVT_BAD_INT_MIN;
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        int value = block_option_value(block, id);
        if (value < block_options[id].least || value > block_options[id].most)
            return CVT_BAD_POLICY;
        if (!block_option_applies(block, QUANTIZE, id) && value != block_option_value(&usual, id))
            return CVT_NOT_FOR_THIS_BLOCK;
    }
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (!element_option_applies(QUANTIZE, id) && option_value(&block->policy, id))
            return CVT_NOT_FOR_THIS_BLOCK;
    }
    bool saturates = block->policy.saturate_overflow && block->policy.saturate_inf;
    return is_integer(&element) && !saturates ? CVT_NOT_FOR_THIS_BLOCK : CVT_OK;
}

// `format` is that of the values.
INLINE cvt_status check_block(const cvt_block *block, cvt_format format)
{
    if (!is_element(block->scaling, block->element))
        return CVT_BAD_ELEMENT;
    if (format != CVT_F32 && format != CVT_BF16 && format != CVT_F16)
        return CVT_BAD_BLOCK_VALUES;
    const cvt_format_row values = row_of(format), element = row_of(block->element);
    cvt_status status = check_block_options(block);
    return status == CVT_OK ? check_policy(&values, &element, &block->policy) : status;
}
