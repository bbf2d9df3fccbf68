// The shapes of CDNA3's and Ascend's instructions, from which their rows are made.
#pragma once

#include "../format.h"
#include "ascend_rows.h"

// Ascend's casts work on groups of four bytes.
enum { GROUP_BYTES = 4, GROUPS = CVT_ASCEND_BYTES / GROUP_BYTES };

// One shape a model function: how many elements it converts, their bits before and after, and its
// field list, in bits; 0 is a field that it lacks. A shape hands these to the macro USE.
// clang-format off
//                                       count from  to  rounding src0 src1 old sel abs neg ovfl dst
#define cdna3_narrow_pair_SHAPE(USE) USE(    2,  32,  8, CVT_RNE,   32,  32, 32,  1,  2,  2,   1, 32)
#define cdna3_narrow_sr_SHAPE(USE)   USE(    1,  32,  8, CVT_SR,    32,  32, 32,  2,  1,  1,   1, 32)
#define cdna3_widen_byte_SHAPE(USE)  USE(    1,   8, 32, CVT_RNE,   32,   0,  0,  2,  0,  0,   0, 32)
#define cdna3_widen_pair_SHAPE(USE)  USE(    2,   8, 32, CVT_RNE,   32,   0,  0,  1,  0,  0,   0, 64)

// src, mask and dst are always whole.   count from  to part round
#define ascend_narrow_SHAPE(USE)     USE(  128,  16,  4,   2,    3)
#define ascend_widen_SHAPE(USE)      USE(  128,   4, 16,   2,    0)
// clang-format on

// A row compiles only if its formats are as wide as the elements of its shape.
#define FORMAT_BITS(id, name, aliases, is_unsigned, exponent, mantissa, bias, specials, low, pad)  \
    id##_BITS = !(is_unsigned) + (exponent) + (mantissa) + (pad),
#define SRC_BITS(elements, src_bits, ...) (src_bits)
#define DST_BITS(elements, src_bits, dst_bits, ...) (dst_bits)
#define CHECK_ROW(id, name, function, src, dst, summary)                                           \
    _Static_assert(src##_BITS == function##_SHAPE(SRC_BITS) &&                                     \
                       dst##_BITS == function##_SHAPE(DST_BITS),                                   \
                   name ": the formats do not fit " #function);
enum { CVT_FORMATS(FORMAT_BITS) HIF8_BITS = 8 };

// Where one element comes from and lands.
typedef struct {
    unsigned source;   // CDNA3: 0 for src0, 1 for src1
    unsigned from, to; // its lowest bit there, and its result's in dst
    unsigned gate;     // Ascend: the mask bit that enables it
} element_route;

// The wide elements lie side by side. So do the narrow ones, in the place that `sel` picks.
INLINE element_route cdna3_route(unsigned elements, unsigned src_bits, unsigned dst_bits,
                                 unsigned sel, unsigned k)
{
    bool narrows = src_bits > dst_bits;
    unsigned selected = sel * elements + k, from = src_bits * (narrows ? k : selected);
    return (element_route){
        .source = from / 32, .from = from % 32, .to = dst_bits * (narrows ? selected : k)};
}

// Each group is laid out like a CDNA3 register, with `part` for `sel`. The mask bit of its first
// source byte gates it.
INLINE element_route ascend_route(unsigned elements, unsigned src_bits, unsigned dst_bits,
                                  unsigned part, unsigned k)
{
    unsigned wide_bits = src_bits > dst_bits ? src_bits : dst_bits;
    unsigned group = k * wide_bits / (8 * GROUP_BYTES), start = group * 8 * GROUP_BYTES;
    unsigned in_group = elements / GROUPS;
    element_route first = cdna3_route(in_group, src_bits, dst_bits, part, 0);
    element_route own = cdna3_route(in_group, src_bits, dst_bits, part, k - group * in_group);
    return (element_route){
        .from = start + own.from, .to = start + own.to, .gate = (start + first.from) / 8};
}

// The same for the ops whose narrow elements are bytes: each lies in the slot of its wide one.
INLINE element_route ascend_byte_route(unsigned src_bits, unsigned dst_bits, unsigned part,
                                       unsigned k)
{
    bool narrows = src_bits > dst_bits;
    unsigned slot = k * (narrows ? src_bits : dst_bits), byte = slot + 8 * part;
    unsigned from = narrows ? slot : byte;
    return (element_route){.from = from, .to = narrows ? byte : slot, .gate = from / 8};
}

// Widening e8m0 is a library sequence, which applies the mask to its result too.
INLINE bool gates_twice(cvt_format src)
{
    return src == CVT_E8M0;
}

INLINE bool ascend_operands_valid(cvt_ascend_op op, unsigned part, cvt_ascend_round round)
{
    return (unsigned)op < CVT_ASCEND_OP_COUNT && part < 4 && (unsigned)round < CVT_CAST_COUNT;
}
