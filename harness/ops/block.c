// The rows of the block ops.
#include "ops/block.h"

#include "ops/element.h"

enum { SCALE_BITS = 8, TENSOR_BITS = 32 };

const char *block_format_name(const cvt_block *block)
{
    g_autofree char *name = has_integers(block)
                                ? g_strdup_printf("mxint%u", limits_of(block->element)->bits)
                                : g_strconcat("mx", format_name(block->element), NULL);
    return block->scaling == CVT_NVFP4 ? "nvfp4" : g_intern_string(name);
}

cvt_format scale_format(const op *o)
{
    return o->block.scaling == CVT_MX ? CVT_E8M0 : CVT_E4M3;
}

// Transformer Engine dequantises with the tensor's maximum, which for a scale of 1 is 6 * 448.
uint32_t neutral_tensor(const op *o)
{
    enum { F32_2688 = 0x45280000 };
    bool takes_maximum = !quantizes(o) && o->block.arithmetic == CVT_ARITHMETIC_TE;
    return takes_maximum ? F32_2688 : (uint32_t)limits_of(CVT_F32)->one;
}

unsigned scale_field(const op *o)
{
    int operand = field_with_role(o, ROLE_SCALE);
    return operand >= 0 ? (unsigned)operand : o->result;
}

// ---- Fields ----

static field values_field(const op *o)
{
    return (field){"x", o->lanes * limits_of(o->src)->bits, ROLE_VALUE, 0};
}

static field seed_field(const op *o)
{
    return (field){"seed", o->policy.round == CVT_SR ? o->lanes * SEED_BITS : 0, ROLE_SEED, 0};
}

// NVFP4's scale has a sign bit, which is always 0.
static field scale_operand(const op *o)
{
    return (field){"scale", SCALE_BITS, ROLE_SCALE,
                   o->block.scaling == CVT_NVFP4 ? NVFP4_POISON + 1 : 0};
}

static field tensor_field(const op *o)
{
    return (field){"tensor", o->block.scaling == CVT_NVFP4 ? TENSOR_BITS : 0, ROLE_TENSOR, 0};
}

static field results_field(const op *o)
{
    return (field){"y", o->lanes * limits_of(o->dst)->bits, ROLE_RESULT, 0};
}

#define SET_FIELDS(o, ...) memcpy((o)->fields, (field[MAX_FIELDS]){__VA_ARGS__}, sizeof(o)->fields)

static void set_fields(op *o)
{
    const field scale = {"scale", SCALE_BITS, ROLE_SIDE_RESULT, 0};
    if (o->model == scale_part_model)
        SET_FIELDS(o, values_field(o), tensor_field(o), {"scale", SCALE_BITS, ROLE_RESULT, 0});
    else if (!quantizes(o))
        SET_FIELDS(o, values_field(o), scale_operand(o), tensor_field(o), results_field(o));
    else if (o->model == element_part_model)
        SET_FIELDS(o, values_field(o), seed_field(o), scale_operand(o), tensor_field(o),
                   results_field(o));
    else
        SET_FIELDS(o, values_field(o), seed_field(o), tensor_field(o), scale, results_field(o));
    derive_op(o, o);
}

// ---- Ops ----

op *op_with_block(const op *o, const cvt_block *block, cvt_status *status)
{
    block_plan plan;
    *status = cvt_prepare_block(block, quantizes(o) ? o->src : o->dst, o->direction, &plan);
    if (*status == CVT_OK &&
        (block->scaling != o->block.scaling || block->element != o->block.element))
        *status = CVT_BAD_ELEMENT;
    if (*status != CVT_OK)
        return NULL;
    op *copy = g_memdup2(o, sizeof *o);
    copy->block = plan.block;
    copy->policy = plan.block.policy;
    copy->block_plan = plan;
    copy->lanes = is_block_op(o) ? block->size : 1;
    set_fields(copy);
    return copy;
}

static const char *joined(const char *first, const char *second, const char *third)
{
    g_autofree char *text = g_strconcat(first, second, third, NULL);
    return g_intern_string(text);
}

static const char *design_name(const cvt_block *block, const char *ending)
{
    return joined(block->scaling == CVT_MX ? "mx" : "nvfp4", "_", ending);
}

op *part_of_block_op(const op *o, block_part part)
{
    bool is_scale = part == PART_SCALE;
    op one = *o;
    one.name = joined(o->name, ".", is_scale ? "scale" : "element");
    one.summary = is_scale ? "the scale that one element alone would give"
                           : "one element of a block, under a given scale";
    one.kind = OP_BLOCK_PART;
    one.design = design_name(&o->block, is_scale ? "scale" : quantizes(o) ? "element" : "value");
    one.model = is_scale ? scale_part_model : element_part_model;
    one.lane = NULL;
    cvt_status status;
    return op_with_block(&one, &o->block, &status);
}

static op *block_op(const cvt_block *block, cvt_format format, block_direction way,
                    cvt_status *status)
{
    bool narrows = way == QUANTIZE;
    const char *values = format_name(format), *elements = block_format_name(block);
    op o = {.name = joined(narrows ? values : elements, "_to_", narrows ? elements : values),
            .summary = narrows ? "find the block's scale, then round each element once under it"
                               : "multiply each element by the block's scale",
            .kind = OP_BLOCK,
            .design = design_name(block, narrows ? "quantize" : "dequantize"),
            .src = narrows ? format : block->element,
            .dst = narrows ? block->element : format,
            .model = block_model,
            .lane = block_lane,
            .block = *block,
            .direction = way};
    return op_with_block(&o, block, status);
}

static op *whole_op_named(const char *name, char **why_not)
{
    g_auto(GStrv) sides = g_strsplit(name, "_to_", 2);
    for (block_direction way = QUANTIZE; g_strv_length(sides) == 2 && way <= DEQUANTIZE; way++) {
        cvt_block block;
        cvt_format format;
        cvt_status status = cvt_block_named(sides[way == QUANTIZE], &block);
        if (status == CVT_BAD_FORMAT)
            continue;
        if (status == CVT_OK && cvt_format_named(sides[way != QUANTIZE], &format) != CVT_OK)
            status = CVT_BAD_BLOCK_VALUES;
        op *o = status == CVT_OK ? block_op(&block, format, way, &status) : NULL;
        *why_not = o ? NULL : g_strdup(cvt_status_text(status));
        return o;
    }
    return NULL;
}

op *block_op_named(const char *name, char **why_not)
{
    *why_not = NULL;
    g_autofree char *lower = g_ascii_strdown(name, -1);
    g_auto(GStrv) halves = g_strsplit(lower, ".", 2);
    op *whole = halves[0] ? whole_op_named(halves[0], why_not) : NULL;
    if (!whole || !halves[1])
        return whole;
    op *part = g_str_equal(halves[1], "element") ? part_of_block_op(whole, PART_ELEMENT)
               : g_str_equal(halves[1], "scale") && quantizes(whole)
                   ? part_of_block_op(whole, PART_SCALE)
                   : NULL;
    g_free(whole);
    return part;
}
