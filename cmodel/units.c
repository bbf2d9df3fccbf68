// Finds the ops of the units, and describes their columns.
#include "names.h"
#include "units/list.h"

#define UNIT_ADDRESS(name) &cvt_##name##_unit,
const cvt_unit *const cvt_units[] = {UNITS(UNIT_ADDRESS) NULL};

const cvt_op *cvt_op_named(const char *name)
{
    for (const cvt_unit *const *unit = cvt_units; *unit; unit++) {
        for (unsigned m = 0; m < (*unit)->op_count; m++) {
            if (is_one_of(name, (*unit)->ops[m].name))
                return &(*unit)->ops[m];
        }
    }
    return NULL;
}

bool cvt_op_column(const cvt_op *op, unsigned index, cvt_column *column)
{
    if (!op || index >= op->unit->field_count - FIRST_FIELD)
        return false;
    const field *f = &op->unit->fields[FIRST_FIELD + index];
    *column = (cvt_column){f->name, op->widths[FIRST_FIELD + index], cell_bytes(f), is_result(f)};
    return true;
}
