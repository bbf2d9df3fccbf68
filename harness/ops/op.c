#include "ops/op.h"

#include "ops/block.h"
#include "ops/cells.h"

#include <string.h>

void derive_op(op *o, const op *layout)
{
    for (unsigned f = 0; f < MAX_FIELDS && layout->fields[f].name; f++) {
        const field *each = &layout->fields[f];
        o->bytes[f] = cell_bytes(each);
        o->field_count = f + 1;
        if (!is_result(each))
            o->result = f + 1;
        if (each->role != ROLE_FLAGS)
            o->results_end = f + 1;
    }
    o->src_bits = limits_of(o->src)->bits;
    o->dst_bits = limits_of(o->dst)->bits;
    if (o->kind != OP_UNIT) {
        o->members[0] = o;
        o->member_count = 1;
    }
}

op *op_named(const char *name)
{
    g_autofree char *why_not = NULL;
    op *o = unit_op_named(name);
    o = o ? o : block_op_named(name, &why_not);
    return o || why_not ? o : element_op_named(name, &why_not);
}

const char *usual_op_name(const char *name)
{
    const op *o = op_named(name);
    return o ? o->name : NULL;
}

op *op_with_policy(const op *o, const cvt_policy *policy, cvt_status *status)
{
    if (o->block.size) {
        cvt_block block = o->block;
        block.policy = *policy;
        return op_with_block(o, &block, status);
    }
    cvt_plan plan;
    *status = cvt_prepare(o->src, o->dst, policy, &plan);
    if (*status != CVT_OK)
        return NULL;
    op *copy = g_memdup2(o, sizeof *o);
    copy->policy = *policy;
    copy->plan = plan;
    set_seed_field(copy);
    derive_op(copy, copy);
    return copy;
}

int field_named(const op *o, const char *name)
{
    for (unsigned f = 0; f < o->field_count; f++) {
        if (o->fields[f].width && g_ascii_strcasecmp(o->fields[f].name, name) == 0)
            return (int)f;
    }
    return -1;
}

int field_with_role(const op *o, field_role role)
{
    for (unsigned f = 0; f < o->field_count; f++) {
        if (o->fields[f].width && o->fields[f].role == role)
            return (int)f;
    }
    return -1;
}

bool is_in_vector(const op *o, unsigned f)
{
    return o->fields[f].width && (o->fields[f].role != ROLE_OP || o->kind == OP_UNIT);
}

char *field_names(const op *o, unsigned first, unsigned end)
{
    GString *names = g_string_new(NULL);
    for (unsigned f = first; f < end; f++) {
        if (is_in_vector(o, f))
            g_string_append_printf(names, "%s%s", names->len ? " " : "", o->fields[f].name);
    }
    return g_string_free(names, false);
}

const op *op_of_row(const op *o, const batch *b, size_t row)
{
    return o->kind == OP_UNIT ? o->members[b->column[0][row]] : o;
}

// A model is quick only on many rows, so those of each op are brought together for it.
static void run_mixed(const op *unit, batch *b)
{
    size_t starts[MAX_MEMBERS + 1] = {0}, ends[MAX_MEMBERS] = {0};
    for (size_t row = 0; row < b->count; row++)
        starts[b->column[0][row] + 1]++;
    for (unsigned m = 0; m < unit->member_count; m++) {
        ends[m] = starts[m];
        starts[m + 1] += starts[m];
    }
    g_autofree uint32_t *rows = g_new(uint32_t, b->count);
    for (uint32_t row = 0; row < b->count; row++)
        rows[ends[b->column[0][row]]++] = row;

    if (!b->sorted || b->sorted->capacity < b->count) {
        batch_free(b->sorted);
        b->sorted = batch_new(unit, b->capacity);
    }
    for (unsigned f = 1; f < b->result; f++)
        copy_listed(b->sorted->column[f], NULL, b->column[f], rows, b->bytes[f], b->count);
    for (unsigned m = 0; m < unit->member_count; m++)
        unit->members[m]->model(unit->members[m], b->sorted, starts[m], ends[m] - starts[m]);
    for (unsigned f = b->result; f < b->field_count; f++)
        copy_listed(b->column[f], rows, b->sorted->column[f], NULL, b->bytes[f], b->count);
}

void run_model(const op *o, batch *b)
{
    if (o->kind != OP_UNIT)
        o->model(o, b, 0, b->count);
    else if (!b->rows_of_one_op)
        run_mixed(o, b);
    for (size_t row = 0; b->rows_of_one_op && row < b->count; row += rows_of_same_op(b, row))
        op_of_row(o, b, row)->model(op_of_row(o, b, row), b, row, rows_of_same_op(b, row));
}

cvt_stages trace_lane(const op *o, const lane *l)
{
    cvt_stages stages;
    if (o->block.size)
        cvt_trace_in_block(&o->block_plan, o->direction, (uint32_t)l->x, l->block_scale, l->tensor,
                           l->seed, &stages);
    else if (o->kind == OP_ELEMENT)
        cvt_trace(&o->plan, l->x, l->seed, &stages);
    else
        stages = stages_of_lane(row_of_op(o), l);
    return stages;
}

uint64_t convert_lane(const op *o, const lane *l, cvt_policy policy)
{
    if (o->block.size) {
        cvt_status status;
        g_autofree op *variant = op_with_policy(o, &policy, &status);
        return variant ? block_lane_result(variant, l) : 0;
    }
    cvt_result result = {0};
    cvt_convert(o->src, l->x, o->dst, l->seed, &policy, &result);
    return result.y;
}
