// The ops that quantise or dequantise one block, such as f32_to_mxe4m3 and nvfp4_to_bf16.
//
//   quantise    x, [seed], [tensor]  ->  scale, y
//   dequantise  x, scale, [tensor]   ->  y
//
// An op's `block` holds all of its options, and `lanes` is the block's size. Elements lie without
// gaps. Only NVFP4 has `tensor`, and its domain is 1 unless --set or --range says otherwise.
#pragma once

#include "ops/batch.h"

static inline bool is_block_op(const op *o)
{
    return o->kind == OP_BLOCK;
}

// Of a block op or a part of one.
static inline bool quantizes(const op *o)
{
    return o->direction == QUANTIZE;
}

// If the name is none, `why_not` gets the reason, or NULL.
op *block_op_named(const char *name, char **why_not);
// A variant with other options, to be freed with g_free. NULL if they do not fit the op.
op *op_with_block(const op *o, const cvt_block *block, cvt_status *status);
// "mxe4m3", "mxint8" or "nvfp4".
const char *block_format_name(const cvt_block *block);
// e8m0 or e4m3.
cvt_format scale_format(const op *o);
// The `tensor` that scales nothing.
uint32_t neutral_tensor(const op *o);

// The field `scale`: a result when quantising, and an operand when dequantising.
unsigned scale_field(const op *o);
// The scale that is right for a row, from its operands alone.
uint8_t scale_of_row(const op *o, const batch *b, size_t row);

// Lane k under any scale. The op's own lane function gives it under the right one, which takes a
// pass over the block each time.
lane lane_under_scale(const op *o, const batch *b, size_t row, unsigned k, uint8_t scale);
// What that lane gives.
uint64_t block_lane_result(const op *o, const lane *l);

// How much of a lane's result is specified. A scale always is.
typedef enum {
    LANE_EXACT,
    LANE_ANY_NAN,  // a dequantised NaN, or one under --nan any; an Inf will not do
    LANE_ANY_CODE, // a poisoned block under --block-fill any, or --nan any where there is no NaN
} lane_freedom;

lane_freedom freedom_of_lane(const op *o, const lane *l);
bool lane_accepts(const op *o, const lane *l, uint64_t seen);
// Whether some lane of some block is not LANE_EXACT.
bool has_unspecified_results(const op *o);

// The parts of block/block.h as ops on one element, which model_design turns into designs. They are
// also named OP.scale and OP.element.
typedef enum {
    PART_SCALE,   // of a quantiser: x, [tensor] -> scale. A block's is the unsigned maximum.
    PART_ELEMENT, // x, [seed], scale, [tensor] -> y
} block_part;

op *part_of_block_op(const op *o, block_part part);

// ---- Where a quantiser's scale steps, for corners and coverage ----

// As the model's, for one value.
uint8_t scale_alone(const op *o, uint64_t x, uint32_t tensor);
// The least finite magnitude that gives this scale or more; one past the largest if none does.
uint64_t least_magnitude_with(const op *o, unsigned scale, uint32_t tensor);
// The op under each scale rule, its own first; NVFP4 has only its own. Free with g_ptr_array_unref.
GPtrArray *under_each_scale_rule(const op *o);
// The finite magnitude at or just below the one that a scale turns into `wanted`, before rounding.
// An integer is wanted in steps.
uint64_t magnitude_scaling_to(const op *o, double wanted, uint8_t scale, uint32_t tensor);
// How many of an integer element's bits lie under the point; 0 for a float.
int integer_point(const op *o);
// How many binades an element's magnitudes span, from the largest to half of the least.
unsigned element_binades(const op *o);

// ---- Between the rows and their models ----

lane block_lane(const op *o, const batch *b, size_t row, unsigned k);
model_function block_model, scale_part_model, element_part_model;
