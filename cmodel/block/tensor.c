// The tensor calls.
#include "block.h"

static uint32_t value_at(const void *values, unsigned bytes, size_t i)
{
    uint32_t value = 0;
    for (unsigned byte = 0; byte < bytes; byte++)
        value |= (uint32_t)((const uint8_t *)values)[i * bytes + byte] << 8 * byte;
    return value;
}

uint8_t cvt_scale_of_block(const block_plan *plan, const void *values, unsigned bytes, size_t count,
                           uint32_t tensor)
{
    uint8_t scale = 0;
    for (size_t i = 0; i < count; i++) {
        uint8_t alone = cvt_scale_alone(plan, value_at(values, bytes, i), tensor);
        scale = alone > scale ? alone : scale;
    }
    return scale;
}

static cvt_status prepare(const cvt_tensor *t, block_direction way, block_plan *plan)
{
    cvt_status status = cvt_prepare_block(t->block, t->format, way, plan);
    if (status != CVT_OK)
        return status;
    if (t->block->scaling == CVT_NVFP4 && !is_tensor_scale(t->scale))
        return CVT_BAD_TENSOR_SCALE;
    return plan->core.stochastic && !t->seeds ? CVT_NO_SEEDS : CVT_OK;
}

cvt_status cvt_quantize(const cvt_tensor *t, const void *values, uint8_t *scales, uint8_t *elements)
{
    block_plan plan;
    cvt_status status = prepare(t, QUANTIZE, &plan);
    if (status != CVT_OK)
        return status;
    const cvt_format_row from = row_of(t->format), to = row_of(t->block->element);
    unsigned bytes = format_bytes(&from), bits = t->packed ? format_bits(&to) : 8;
    size_t size = t->block->size;
    __builtin_memset(elements, 0, (t->count * bits + 7) / 8);
    for (size_t i = 0; i < t->count; i++) {
        if (i % size == 0)
            scales[i / size] =
                cvt_scale_of_block(&plan, (const uint8_t *)values + i * bytes, bytes,
                                   t->count - i < size ? t->count - i : size, t->scale);
        unsigned y = cvt_quantize_element(&plan, value_at(values, bytes, i), scales[i / size],
                                          t->scale, plan.core.stochastic ? t->seeds[i] : 0);
        elements[i * bits / 8] |= (uint8_t)(y << i * bits % 8);
        if (i * bits % 8 + bits > 8)
            elements[i * bits / 8 + 1] |= (uint8_t)(y >> (8 - i * bits % 8));
    }
    return CVT_OK;
}

cvt_status cvt_dequantize(const cvt_tensor *t, const uint8_t *scales, const uint8_t *elements,
                          void *values)
{
    block_plan plan;
    cvt_status status = prepare(t, DEQUANTIZE, &plan);
    if (status != CVT_OK)
        return status;
    const cvt_format_row to = row_of(t->format), from = row_of(t->block->element);
    unsigned bytes = format_bytes(&to), bits = t->packed ? format_bits(&from) : 8;
    for (size_t i = 0; i < t->count; i++) {
        unsigned x = value_at(elements + i * bits / 8, i * bits % 8 + bits > 8 ? 2 : 1, 0);
        uint32_t y = cvt_dequantize_element(&plan, (uint8_t)(x >> i * bits % 8),
                                            scales[i / t->block->size], t->scale);
        __builtin_memcpy((uint8_t *)values + i * bytes, &y, bytes);
    }
    return CVT_OK;
}
