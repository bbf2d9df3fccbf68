// CDNA3 and Ascend on vectors of 32-bit channels.
#include "simd.h"

#include "../units/ascend.h"
#include "../units/cdna3.h"

INLINE void cdna3_run(cvt_cdna3_op op, cvt_cdna3_columns in, uint64_t *dst, size_t count)
{
    for (size_t at = 0; at < count; at += CHANNELS) {
        cdna3_result result = cdna3_execute(
            op, (cdna3_operands){load(in.src0, 4, at), load(in.src1, 4, at), load(in.old, 4, at),
                                 load(in.sel, 1, at), load(in.abs, 1, at), load(in.neg, 1, at),
                                 load(in.ovfl, 1, at)});
        store_halves(dst + at, result.low, result.high);
    }
}

void FOR_THIS_ISA(cvt_cdna3)(cvt_cdna3_op op, cvt_cdna3_columns in, uint64_t *dst, size_t count)
{
    // Unrolled, this gives each op a loop of its own.
#pragma GCC unroll 64
    for (unsigned each = 0; each < CVT_CDNA3_OP_COUNT; each++) {
        if (op == each)
            cdna3_run(each, in, dst, count);
    }
}

INLINE word group_masks(const uint8_t *mask, unsigned first)
{
    uint64_t nibbles = 0;
    __builtin_memcpy(&nibbles, mask + first / 2, CHANNELS / 2);
    word number = {0};
    for (unsigned i = 0; i < CHANNELS; i++)
        number[i] = i;
    word eight = pick(below(number, constant(8)), constant(nibbles), constant(nibbles >> 32));
    return eight >> (number % 8 * 4);
}

void FOR_THIS_ISA(cvt_ascend)(ascend_op op, const uint8_t *src, const uint8_t *mask,
                              const ascend_controls *controls, uint8_t *dst)
{
    const ascend_controls set = *controls;
#pragma GCC unroll 64
    for (unsigned each = 0; each < ASCEND_OP_COUNT; each++) {
#pragma GCC unroll 1
        for (unsigned group = 0; op == each && group < GROUPS; group += CHANNELS) {
            ascend_operands in = {load(src, GROUP_BYTES, group), group_masks(mask, group), set};
            store(dst, GROUP_BYTES, group, ascend_group(each, in));
        }
    }
}
