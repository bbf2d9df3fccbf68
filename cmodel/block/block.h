// The block model, in three parts that each see one element:
//
//   scale    a block's scale is the largest, as an unsigned byte, of those that its elements
//            would give alone. That holds under every option: each rule only ever rises with the
//            magnitude, poison is the top code, and what is skipped gives the least.
//   element  a value, quantised under that scale
//   value    an element, dequantised
//
// The tensor calls, the command and the formal model all call these.
#pragma once

#include "options.h"

enum { MX_BIAS = 127, MX_TOP = 0xFE, MX_POISON = 0xFF, NVFP4_TOP = 0x7E, NVFP4_POISON = 0x7F };

// A block's options, checked and reduced to constants for one direction.
typedef struct block_plan {
    cvt_block block;
    cvt_plan source; // NVFP4: decodes what is converted
    cvt_plan core;   // rounds to the destination
    uint64_t fill, nan_scale, inf_scale;
    // MX: a number's scale is its exponent plus the offset, and one more above this significand.
    uint64_t scale_offset, steps_up_above;
} block_plan;

// `format` is that of the values. The calls below need a `tensor` that is_tensor_scale, for NVFP4.
cvt_status cvt_prepare_block(const cvt_block *block, cvt_format format, block_direction way,
                             block_plan *plan);
uint8_t cvt_scale_alone(const block_plan *plan, uint32_t x, uint32_t tensor);
uint8_t cvt_quantize_element(const block_plan *plan, uint32_t x, uint8_t scale, uint32_t tensor,
                             uint32_t seed);
uint32_t cvt_dequantize_element(const block_plan *plan, uint8_t x, uint8_t scale, uint32_t tensor);

// The scale of `count` values, each `bytes` long.
uint8_t cvt_scale_of_block(const block_plan *plan, const void *values, unsigned bytes, size_t count,
                           uint32_t tensor);
// As cvt_trace, from the scaled number on. The result has no flags under a poisoned scale.
void cvt_trace_in_block(const block_plan *plan, block_direction way, uint32_t x, uint8_t scale,
                        uint32_t tensor, uint32_t seed, cvt_stages *stages);

INLINE uint32_t code_in_array(const void *values, unsigned bytes, size_t i)
{
    uint32_t value = 0;
    for (unsigned byte = 0; byte < bytes; byte++)
        value |= (uint32_t)((const uint8_t *)values)[i * bytes + byte] << 8 * byte;
    return value;
}

// An e4m3 NaN has either sign.
INLINE bool is_poison(cvt_scaling scaling, uint8_t scale)
{
    return scaling == CVT_MX ? scale == MX_POISON : (scale & NVFP4_POISON) == NVFP4_POISON;
}
