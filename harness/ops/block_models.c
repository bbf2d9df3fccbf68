// What the block ops compute, and how much of it is specified.
#include "array/tensor.h"
#include "base/fail.h"
#include "ops/block.h"
#include "ops/cells.h"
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
    bool has_seeds = o->policy.round == CVT_SR && o->fields[SEED].role == ROLE_SEED; // not OP.scale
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

static bool is_same_block(const cvt_block *a, const cvt_block *b)
{
    bool is_same = a->scaling == b->scaling && a->policy.nan_code == b->policy.nan_code;
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++)
        is_same &= block_option_value(a, id) == block_option_value(b, id);
    for (option_id id = 0; id < OPTION_COUNT; id++)
        is_same &= option_value(&a->policy, id) == option_value(&b->policy, id);
    return is_same;
}

// A job learns as it goes, so each thread keeps its last one.
static tensor_job *job_for(const op *o, uint32_t tensor)
{
    static _Thread_local tensor_job job;
    static _Thread_local struct job_key {
        cvt_block block;
        cvt_format src, dst;
        uint32_t tensor;
    } last;
    if (is_same_block(&last.block, &o->block) && last.src == o->src && last.dst == o->dst &&
        last.tensor == tensor)
        return &job;
    cvt_tensor t = {&o->block, quantizes(o) ? o->src : o->dst, .scale = tensor, .packed = true};
    cvt_status status = cvt_start_tensor(&t, o->direction, &job);
    if (status != CVT_OK)
        fail("the model of %s refuses a vector: %s", o->name, cvt_status_text(status));
    last = (struct job_key){o->block, o->src, o->dst, tensor};
    return &job;
}

// The library takes a field's bits without gaps, and a cell may have spare bytes.
static uint8_t *joined_cells(const op *o, const batch *b, unsigned f, size_t first, size_t count,
                             uint8_t **room)
{
    size_t size = o->fields[f].width / 8;
    if (count == 1 || size == 0 || size == b->bytes[f])
        return cell(b, f, first);
    *room = g_malloc(count * size);
    if (f < b->result)
        copy_spaced(*room, (ptrdiff_t)size, cell(b, f, first), b->bytes[f], size, count);
    return *room;
}

// Rows that share a tensor scale are one tensor to the library.
static void run_as_tensor(const op *o, batch *b, size_t first, size_t count)
{
    tensor_job *job = job_for(o, operand(o, b, first, ROLE_TENSOR));
    g_autofree uint8_t *x_room = NULL, *seed_room = NULL, *y_room = NULL;
    unsigned f = o->results_end - 1, size = o->fields[f].width / 8;
    uint8_t *x = joined_cells(o, b, X, first, count, &x_room);
    uint8_t *y = joined_cells(o, b, f, first, count, &y_room);
    uint8_t *scales = cell(b, scale_field(o), first);
    if (quantizes(o))
        cvt_quantize_more(job, count * o->lanes, x,
                          (const uint32_t *)joined_cells(o, b, SEED, first, count, &seed_room),
                          scales, y);
    else
        cvt_dequantize_more(job, count * o->lanes, scales, x, y);
    if (y_room)
        copy_spaced(cell(b, f, first), b->bytes[f], y, size, size, count);
}

void block_model(const op *o, batch *b, size_t first, size_t count)
{
    bool ends_on_a_byte = o->lanes * limits_of(o->block.element)->bits % 8 == 0;
    int f = field_with_role(o, ROLE_TENSOR);
    for (size_t row = first, end; row < first + count; row = end) {
        end = row + 1;
        while (ends_on_a_byte && end < first + count &&
               (f < 0 || get_field(b, (unsigned)f, end) == get_field(b, (unsigned)f, row)))
            end++;
        run_as_tensor(o, b, row, end - row);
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
