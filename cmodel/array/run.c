// Runs any op over columns: with its unit's kernel if there is one, else a vector at a time.
#include "../units/list.h"
#include "kernels.h"

typedef cvt_status unit_kernel(unsigned number, void *const *columns, size_t count, cvt_isa isa);

static cvt_status cdna3_columns(unsigned number, void *const *c, size_t count, cvt_isa isa)
{
    return cvt_cdna3_array(number, &(cvt_cdna3_columns){c[0], c[1], c[2], c[3], c[4], c[5], c[6]},
                           c[7], count, isa);
}

static cvt_status ascend_columns(unsigned number, void *const *c, size_t count, cvt_isa isa)
{
    // A control that the op lacks may hold anything; the kernel ignores it.
    const uint8_t *src = c[0], *mask = c[1], *part = c[2], *round = c[3];
    const uint8_t *sat = c[4], *keepnan = c[5], *hybrid = c[6];
    ascend_kernel *kernel = cvt_kernels_for(isa)->ascend;
    for (size_t i = 0; i < count; i++) {
        ascend_controls set = {part[i], cvt_ascend_rounding(round[i]), sat[i], keepnan[i],
                               hybrid[i]};
        kernel(number, src + i * CVT_ASCEND_BYTES, mask + i * CVT_ASCEND_MASK_BYTES, &set,
               (uint8_t *)c[7] + i * CVT_ASCEND_BYTES);
    }
    return CVT_OK;
}

static cvt_status cdna4_columns(unsigned number, void *const *c, size_t count, cvt_isa isa)
{
    cvt_kernels_for(isa)->cdna4(&cvt_cdna4_unit.ops[number], c, count);
    return CVT_OK;
}

static const struct {
    const cvt_unit *unit;
    unit_kernel *kernel;
} accelerated[] = {{&cvt_cdna3_unit, cdna3_columns},
                   {&cvt_ascend_unit, ascend_columns},
                   {&cvt_cdna4_unit, cdna4_columns}};

static bool column_fits(const kernel_set *kernels, const field *operand, const uint8_t *column,
                        unsigned bytes, size_t count)
{
    if (operand->width == 8 * bytes && !operand->values)
        return true;
    uint8_t highest[MAX_FIELD_BYTES], beyond = 0;
    kernels->highest(column, bytes, count, highest);
    if (bytes == 1) // only such a field has a limit on its values
        return highest[0] <= field_highest(operand);
    for (unsigned i = operand->width / 8; i < bytes; i++)
        beyond |= i == operand->width / 8 ? highest[i] >> operand->width % 8 : highest[i];
    return !beyond;
}

static void run_each(const cvt_op *op, void *const *columns, const unsigned *bytes, size_t count)
{
    const cvt_unit *unit = op->unit;
    for (unsigned f = FIRST_FIELD; f < unit->field_count && count; f++) {
        if (is_result(&unit->fields[f]))
            __builtin_memset(columns[f - FIRST_FIELD], 0, count * bytes[f]);
    }
    for (size_t row = 0; row < count; row++) {
        uint8_t *cells[MAX_FIELDS];
        for (unsigned f = FIRST_FIELD; f < unit->field_count; f++)
            cells[f] = (uint8_t *)columns[f - FIRST_FIELD] + row * bytes[f];
        op->model(op, cells);
    }
}

cvt_status cvt_run(const cvt_op *op, void *const *columns, size_t count, cvt_isa isa)
{
    if (!op)
        return CVT_BAD_OPERAND;
    const kernel_set *kernels = cvt_kernels_for(isa);
    if (!kernels)
        return CVT_NO_SUCH_ISA;
    const cvt_unit *unit = op->unit;
    unsigned bytes[MAX_FIELDS] = {0};
    for (unsigned f = FIRST_FIELD; f < unit->field_count; f++) {
        const field own = field_of(op, f);
        bytes[f] = cell_bytes(&unit->fields[f]);
        if (own.width && !is_result(&own) &&
            !column_fits(kernels, &own, columns[f - FIRST_FIELD], bytes[f], count))
            return CVT_BAD_OPERAND;
    }
    for (size_t i = 0; i < sizeof accelerated / sizeof *accelerated; i++) {
        if (accelerated[i].unit == unit)
            return accelerated[i].kernel((unsigned)(op - unit->ops), columns, count, isa);
    }
    run_each(op, columns, bytes, count);
    return CVT_OK;
}
