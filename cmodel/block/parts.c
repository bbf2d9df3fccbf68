// The three parts of block.h, on one number.
#include "../word.h"

#include "../trace.h"
#include "mx.h"
#include "nvfp4.h"

// The block must have passed check_block.
static void make_block_plan(const cvt_block *block, cvt_format format, block_direction way,
                            block_plan *plan)
{
    *plan = (block_plan){.block = *block,
                         .fill = block->fill == CVT_FILL_ANY ? 0 : (uint64_t)block->fill};
    if (block->scaling == CVT_MX)
        plan_mx(plan, format, way);
    else
        plan_nvfp4(plan, format, way);
}

cvt_status cvt_prepare_block(const cvt_block *block, cvt_format format, block_direction way,
                             block_plan *plan)
{
    const cvt_block read = as_read_by(way, block);
    cvt_status status = check_block(&read, format);
    if (status == CVT_OK)
        make_block_plan(&read, format, way, plan);
    return status;
}

uint8_t cvt_scale_alone(const block_plan *plan, uint32_t x, uint32_t tensor)
{
    return (uint8_t)(plan->block.scaling == CVT_MX ? mx_scale_alone(plan, x)
                                                   : nvfp4_scale_alone(plan, x, tensor));
}

uint8_t cvt_quantize_element(const block_plan *plan, uint32_t x, uint8_t scale, uint32_t tensor,
                             uint32_t seed)
{
    return (uint8_t)(plan->block.scaling == CVT_MX ? mx_element(plan, x, scale, seed)
                                                   : nvfp4_element(plan, x, scale, tensor, seed));
}

uint32_t cvt_dequantize_element(const block_plan *plan, uint8_t x, uint8_t scale, uint32_t tensor)
{
    return (uint32_t)(plan->block.scaling == CVT_MX ? mx_value(plan, x, scale)
                                                    : nvfp4_value(plan, x, scale, tensor));
}

uint8_t cvt_scale_of_block(const block_plan *plan, const void *values, unsigned bytes, size_t count,
                           uint32_t tensor)
{
    uint8_t scale = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t alone = cvt_scale_alone(plan, code_in_array(values, bytes, i), tensor);
        scale = alone > scale ? alone : scale;
    }
    return scale;
}

static decoded scaled(const block_plan *plan, block_direction way, uint32_t x, uint8_t scale,
                      uint32_t tensor)
{
    if (plan->block.scaling == CVT_MX)
        return way == QUANTIZE ? mx_divided(plan, x, scale) : mx_multiplied(plan, x, scale);
    return rebiased(&plan->core, way == QUANTIZE
                                     ? nvfp4_divided(plan, x, nvfp4_factor(plan, scale, tensor),
                                                     MOST_QUOTIENT_DIGITS)
                                     : nvfp4_multiplied(plan, x, scale, tensor));
}

void cvt_trace_in_block(const block_plan *plan, block_direction way, uint32_t x, uint8_t scale,
                        uint32_t tensor, uint32_t seed, cvt_stages *stages)
{
    if (way == QUANTIZE && is_poison(plan->block.scaling, scale))
        *stages = (cvt_stages){.is_nan = true, .result.y = plan->fill};
    else
        trace_scaled(&plan->core, scaled(plan, way, x, scale, tensor), seed, stages);
}
