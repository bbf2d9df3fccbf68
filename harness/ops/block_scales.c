// Where a quantiser's scale steps.
#include "ops/block.h"
#include "ops/number.h"

#include <math.h>

uint8_t scale_alone(const op *o, uint64_t x, uint32_t tensor)
{
    return cvt_scale_alone(&o->block_plan, (uint32_t)x, tensor);
}

uint64_t least_magnitude_with(const op *o, unsigned scale, uint32_t tensor)
{
    uint64_t low = 0, end = limits_of(o->src)->largest + 1;
    while (low < end) {
        uint64_t middle = low + (end - low) / 2;
        if (scale_alone(o, middle, tensor) < scale)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

GPtrArray *under_each_scale_rule(const op *o)
{
    enum { RULES = CVT_SCALE_RCEIL + 1 };
    GPtrArray *variants = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < (o->block.scaling == CVT_MX ? RULES : 1); i++) {
        cvt_block block = o->block;
        block.scale_rule = (block.scale_rule + i) % RULES;
        cvt_status status;
        g_ptr_array_add(variants, op_with_block(o, &block, &status));
    }
    return variants;
}

unsigned element_binades(const op *o)
{
    const cvt_limits *element = limits_of(o->block.element);
    unsigned normals = (unsigned)(element->max_exponent - element->min_exponent) + 1;
    return normals + (element->is_integer ? 1 : element->digits);
}

int integer_point(const op *o)
{
    return has_integers(&o->block) ? (int)limits_of(o->block.element)->bits - 2 : 0;
}

uint64_t magnitude_scaling_to(const op *o, double wanted, uint8_t scale, uint32_t tensor)
{
    enum { DOUBLE_DIGITS = 53 };
    double value = ldexp(wanted, -integer_point(o)) * as_double(scale_format(o), scale);
    if (o->block.scaling == CVT_NVFP4 && o->block.arithmetic == CVT_ARITHMETIC_TE)
        value /= as_double(CVT_F32, tensor);
    else if (o->block.scaling == CVT_NVFP4)
        value *= as_double(CVT_F32, tensor);
    int exponent;
    double fraction = frexp(value, &exponent);
    return magnitude_at_most(o->src, (uint64_t)ldexp(fraction, DOUBLE_DIGITS),
                             exponent - DOUBLE_DIGITS);
}
