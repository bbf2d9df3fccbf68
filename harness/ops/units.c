// The ops that come from the model's rows of units.
#include "base/fail.h"
#include "ops/batch.h"

const cvt_op *row_of_op(const op *o)
{
    return &o->rows->ops[o->number];
}

static void instruction_model(const op *o, batch *b, size_t first, size_t count)
{
    void *columns[MAX_FIELDS];
    for (unsigned f = FIRST_FIELD; f < b->field_count; f++)
        columns[f - FIRST_FIELD] = cell(b, f, first);
    cvt_status status = cvt_run(row_of_op(o), columns, count, CVT_ISA_BEST);
    if (status != CVT_OK)
        fail("the model of %s refuses a vector: %s", o->name, cvt_status_text(status));
}

static lane instruction_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    uint8_t *cells[MAX_FIELDS];
    for (unsigned f = FIRST_FIELD; f < b->result; f++)
        cells[f] = cell(b, f, row);
    return row_of_op(o)->lane(row_of_op(o), cells, k);
}

static op *make_unit(const cvt_unit *rows)
{
    op *unit = g_new0(op, 1 + rows->op_count);
    *unit = (op){.name = rows->name,
                 .summary = rows->summary,
                 .kind = OP_UNIT,
                 .design = rows->name,
                 .fields = {{"op", g_bit_storage(rows->op_count - 1), ROLE_OP, rows->op_count}},
                 .src = rows->ops[0].src,
                 .dst = rows->ops[0].dst,
                 .rows = rows,
                 .member_count = rows->op_count};
    for (unsigned f = FIRST_FIELD; f < rows->field_count; f++)
        unit->fields[f] = rows->fields[f];
    derive_op(unit, unit);
    for (unsigned m = 0; m < rows->op_count; m++) {
        const cvt_op *row = &rows->ops[m];
        op *member = unit + 1 + m;
        *member = (op){.name = row->name,
                       .summary = row->summary,
                       .kind = OP_INSTRUCTION,
                       .design = rows->name,
                       .fields = {unit->fields[0]},
                       .src = row->src,
                       .dst = row->dst,
                       .lanes = row->lanes,
                       .model = instruction_model,
                       .lane = row->lane ? instruction_lane : NULL,
                       .rows = rows,
                       .unit = unit,
                       .number = m};
        for (unsigned f = FIRST_FIELD; f < rows->field_count; f++)
            member->fields[f] = field_of(row, f);
        derive_op(member, unit);
        unit->members[m] = member;
    }
    return unit;
}

op *unit_op_named(const char *name)
{
    const cvt_op *row = cvt_op_named(name);
    if (row)
        return (op *)make_unit(row->unit)->members[row - row->unit->ops];
    for (const cvt_unit *const *rows = cvt_units; *rows; rows++) {
        if (g_ascii_strcasecmp(name, (*rows)->name) == 0)
            return make_unit(*rows);
    }
    return NULL;
}

int instruction_scale_field(const op *o)
{
    return o->kind == OP_INSTRUCTION ? field_with_role(o, ROLE_SCALE) : -1;
}

void set_instruction_scale(const op *o, batch *b, size_t row, unsigned code)
{
    int f = instruction_scale_field(o);
    if (f >= 0)
        put_bits(cell(b, (unsigned)f, row), row_of_op(o)->scale_bit, 8, code);
}

unsigned assumptions_of_lane(const op *o, const lane *l, const uint64_t *seen)
{
    if (!o->unit || !row_of_op(o)->rests_on)
        return 0;
    return row_of_op(o)->rests_on(row_of_op(o), l, seen);
}

unsigned assumptions_of_row(const op *o, const batch *b, size_t row)
{
    o = op_of_row(o, b, row);
    unsigned set = 0;
    for (unsigned k = 0; o->unit && o->lane && k < o->lanes; k++) {
        lane l = o->lane(o, b, row, k);
        set |= assumptions_of_lane(o, &l, NULL);
    }
    return set;
}
