// CDNA4 on vectors of 32-bit channels, a thread to a channel. One loop serves every op.
#include "simd.h"

#include "../units/cdna4.h"
#include "plain.h"

// Some rows of the unit's columns, at most one for each channel.
typedef struct {
    const cvt_op *op;
    void *const *columns;
    size_t first, count;
} rows;

INLINE uint8_t *cell_in(rows r, unsigned f, size_t row)
{
    size_t bytes = f == SRC1 ? 2 * MOST_REGISTERS : f == SRC0 || f == DST ? 4 * MOST_REGISTERS : 4;
    return (uint8_t *)r.columns[f - FIRST_FIELD] + (r.first + row) * bytes;
}

INLINE word load_control(rows r, unsigned f, unsigned bytes)
{
    const uint8_t *column = r.columns[f - FIRST_FIELD];
    if (!r.op->widths[f])
        return constant(0);
    if (r.count == CHANNELS)
        return load(column, bytes, r.first);
    uint8_t padded[sizeof(word)] = {0};
    __builtin_memcpy(padded, column + r.first * bytes, r.count * bytes);
    return load(padded, bytes, 0);
}

INLINE void load_registers(rows r, unsigned f, word *registers)
{
    for (unsigned number = 0; 32 * number < r.op->widths[f]; number++) {
        const uint8_t *from = cell_in(r, f, 0) + 4 * number;
        size_t stride = (size_t)(cell_in(r, f, 1) - cell_in(r, f, 0));
        word each = {0};
        if (r.count == CHANNELS) {
#pragma GCC unroll 16
            for (size_t row = 0; row < CHANNELS; row++)
                each[row] = (channel)read_bytes(from + row * stride, 4);
        }
        for (size_t row = 0; r.count < CHANNELS && row < r.count; row++)
            each[row] = (channel)read_bytes(from + row * stride, 4);
        registers[number] = each;
    }
}

INLINE void store_registers(rows r, const word *registers)
{
    unsigned count = r.op->widths[DST] / 32;
    for (size_t row = 0; row < r.count; row++) {
        uint8_t *to = cell_in(r, DST, row);
        for (size_t at = 0; at < 4 * MOST_REGISTERS / sizeof(word); at++)
            store(to, 4, at * CHANNELS, constant(0));
        for (unsigned number = 0; number < count; number++)
            write_bytes(to + 4 * number, 4, registers[number][row]);
    }
}

INLINE void convert_rows(rows r, const cdna4_layout *at, const cdna4_plans *plans,
                         word sources[2][MOST_REGISTERS + 1], word *dst)
{
    const cdna4_controls controls = {load_control(r, SCALE, 4), load_control(r, OLD, 4),
                                     load_control(r, SEL, 1),   load_control(r, ABS, 1),
                                     load_control(r, NEG, 1),   load_control(r, OVFL, 1)};
    word seed = load_control(r, SEED, 4);
    for (unsigned number = 0; 32 * number < r.op->widths[DST]; number++)
        dst[number] = constant(0);
    for (unsigned k = 0; k < at->count; k++, seed = cdna4_step_seed(seed)) {
        const word *from = sources[source_of(at, k) - SRC0] + source_bit(at, k) / 32;
        cdna4_element in = element_of(at, &controls, k, from[0], from[1], seed);
        bool widens = at->src_bits < at->dst_bits;
        place_result(at, k, widens ? cdna4_widen(plans, in) : cdna4_narrow_sr(plans, in), dst);
    }
    dst[0] = merged_into_old(at, &controls, dst[0]);
}

// What is true of every op's plan, so that the compiler can leave the other cases out.
INLINE void restate_floats(cvt_plan *plan)
{
    restate_plain_destination(plan);
    plan->src_is_integer = plan->src_is_tapered = plan->nan_is_negative_zero = false;
    plan->dst_is_integer = plan->unsigned_zero = plan->fills_word = plan->jams = false;
    plan->zero_below = plan->sr_half = 0;
    plan->flush = CVT_FLUSH_NONE;
}

void FOR_THIS_ISA(cvt_cdna4)(const cvt_op *op, void *const *columns, size_t count)
{
    const cdna4_layout at = layout_of(op);
    cdna4_plans plans =
        op->lane ? cdna4_plan(op->src, op->dst, op->widths[SEED]) : (cdna4_plans){0};
    restate_floats(&plans.plain);
    restate_floats(&plans.with_ovfl);
    word sources[2][MOST_REGISTERS + 1] = {0}, dst[MOST_REGISTERS] = {0};
    for (size_t first = 0; first < count; first += CHANNELS) {
        rows r = {op, columns, first, count - first < CHANNELS ? count - first : CHANNELS};
        load_registers(r, SRC0, sources[0]);
        load_registers(r, SRC1, sources[1]);
        if (op->lane)
            convert_rows(r, &at, &plans, sources, dst);
        else
            dst[0] = cdna4_step_seed(sources[0][0]);
        store_registers(r, dst);
    }
}
