// What the block ops compute, and how much of it is specified.
#include "base/fail.h"
#include "ops/block.h"
#include "ops/element.h"

// 0 if the op lacks the field.
static uint32_t operand(const op *o, const batch *b, size_t row, field_role role)
{
    int f = field_with_role(o, role);
    return f < 0 ? 0 : (uint32_t)get_field(b, (unsigned)f, row);
}

uint8_t scale_of_row(const op *o, const batch *b, size_t row)
{
    if (field_with_role(o, ROLE_SCALE) >= 0)
        return (uint8_t)operand(o, b, row, ROLE_SCALE);
    return cvt_scale_of_block(&o->block_plan, cell(b, X, row), o->src_bits / 8, o->lanes,
                              operand(o, b, row, ROLE_TENSOR));
}

// ---- Lanes ----

lane lane_under_scale(const op *o, const batch *b, size_t row, unsigned k, uint8_t scale)
{
    bool has_seeds = o->policy.round == CVT_SR;
    return (lane){
        .field = X,
        .bit = k * o->src_bits,
        .result_field = o->results_end - 1,
        .result_bit = k * o->dst_bits,
        .seed_field = has_seeds ? SEED : -1,
        .seed_bit = k * SEED_BITS,
        .x = get_bits(cell(b, X, row), k * o->src_bits, o->src_bits),
        .seed = has_seeds ? (uint32_t)get_bits(cell(b, SEED, row), k * SEED_BITS, SEED_BITS) : 0,
        .policy = o->policy,
        .block_scale = scale,
        .tensor = operand(o, b, row, ROLE_TENSOR)};
}

lane block_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    return lane_under_scale(o, b, row, k, scale_of_row(o, b, row));
}

uint64_t block_lane_result(const op *o, const lane *l)
{
    const block_plan *plan = &o->block_plan;
    if (quantizes(o))
        return cvt_quantize_element(plan, (uint32_t)l->x, l->block_scale, l->tensor, l->seed);
    return cvt_dequantize_element(plan, (uint8_t)l->x, l->block_scale, l->tensor);
}

static bool is_nan(cvt_format format, uint64_t code)
{
    return value_of(format, code).kind >= CVT_QUIET_NAN;
}

lane_freedom freedom_of_lane(const op *o, const lane *l)
{
    if (!quantizes(o))
        return is_nan(o->dst, block_lane_result(o, l)) ? LANE_ANY_NAN : LANE_EXACT;
    if (is_poison(o->block.scaling, l->block_scale))
        return o->block.fill == CVT_FILL_ANY ? LANE_ANY_CODE : LANE_EXACT;
    if (o->policy.nan == CVT_NAN_ANY && is_nan(o->src, l->x))
        return limits_of(o->dst)->quiet_nan ? LANE_ANY_NAN : LANE_ANY_CODE;
    return LANE_EXACT;
}

bool lane_accepts(const op *o, const lane *l, uint64_t seen)
{
    if (seen == block_lane_result(o, l))
        return true;
    lane_freedom freedom = freedom_of_lane(o, l);
    return freedom == LANE_ANY_CODE || (freedom == LANE_ANY_NAN && is_nan(o->dst, seen));
}

bool has_unspecified_results(const op *o)
{
    return !quantizes(o) || o->block.fill == CVT_FILL_ANY || o->policy.nan == CVT_NAN_ANY;
}

// ---- Models ----

// Rows that share a tensor scale, and whose cells have no gaps, are one tensor to the library.
static void run_as_tensor(const op *o, batch *b, size_t first, size_t count)
{
    cvt_tensor t = {.block = &o->block,
                    .format = quantizes(o) ? o->src : o->dst,
                    .count = count * o->lanes,
                    .scale = operand(o, b, first, ROLE_TENSOR),
                    .packed = true,
                    .seeds = (const uint32_t *)cell(b, SEED, first)};
    uint8_t *x = cell(b, X, first), *scales = cell(b, scale_field(o), first);
    uint8_t *y = cell(b, o->results_end - 1, first);
    cvt_status status =
        quantizes(o) ? cvt_quantize(&t, x, scales, y) : cvt_dequantize(&t, scales, x, y);
    if (status != CVT_OK)
        fail("the model of %s refuses a vector: %s", o->name, cvt_status_text(status));
}

static bool has_gaps(const op *o)
{
    for (unsigned f = 0; f < o->field_count; f++) {
        if (o->fields[f].width && o->fields[f].width != 8 * o->bytes[f])
            return true;
    }
    return false;
}

void block_model(const op *o, batch *b, size_t first, size_t count)
{
    size_t most = has_gaps(o) ? 1 : count;
    for (size_t row = first, rows; row < first + count; row += rows) {
        uint32_t tensor = operand(o, b, row, ROLE_TENSOR);
        rows = 1;
        while (rows < MIN(most, first + count - row) &&
               operand(o, b, row + rows, ROLE_TENSOR) == tensor)
            rows++;
        run_as_tensor(o, b, row, rows);
    }
}

void scale_part_model(const op *o, batch *b, size_t first, size_t count)
{
    for (size_t row = first; row < first + count; row++)
        set_field(b, o->result, row, scale_of_row(o, b, row));
}

void element_part_model(const op *o, batch *b, size_t first, size_t count)
{
    for (size_t row = first; row < first + count; row++) {
        lane l = block_lane(o, b, row, 0);
        set_field(b, o->result, row, block_lane_result(o, &l));
    }
}
