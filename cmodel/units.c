// The reference calls of the two vendor units.
#include "word.h"

#include "ascend.h"
#include "cdna3.h"
#include "operands.h"

// A row compiles only if its formats are as wide as the elements of its shape.
#define FORMAT_BITS(id, name, aliases, is_unsigned, exponent, mantissa, bias, specials, low, pad)  \
    id##_BITS = !(is_unsigned) + (exponent) + (mantissa) + (pad),
#define SRC_BITS(elements, src_bits, ...) (src_bits)
#define DST_BITS(elements, src_bits, dst_bits, ...) (dst_bits)
#define CHECK_ROW(id, name, function, src, dst, summary)                                           \
    _Static_assert(src##_BITS == function##_SHAPE(SRC_BITS) &&                                     \
                       dst##_BITS == function##_SHAPE(DST_BITS),                                   \
                   name ": the formats do not fit " #function);
enum { CVT_FORMATS(FORMAT_BITS) };
CVT_CDNA3_OPS(CHECK_ROW)
CVT_ASCEND_OPS(CHECK_ROW)

cvt_status cvt_cdna3(cvt_cdna3_op op, const cvt_cdna3_operands *in, uint64_t *dst)
{
    if ((unsigned)op >= CVT_CDNA3_OP_COUNT)
        return CVT_BAD_OPERAND;
    cdna3_result result = cdna3_lane(
        op, (cdna3_operands){in->src0, in->src1, in->old, in->sel, in->abs, in->neg, in->ovfl});
    *dst = result.low | result.high << 32;
    return CVT_OK;
}

cvt_round cvt_ascend_rounding(cvt_ascend_round round)
{
    static const cvt_round modes[CVT_CAST_COUNT] = {CVT_RNE, CVT_RNA, CVT_RDN, CVT_RUP, CVT_RTZ};
    return (unsigned)round < CVT_CAST_COUNT ? modes[round] : CVT_RNE;
}

// Kept out of line, so that the formal model is 64 instances of one module.
__attribute__((noinline)) static uint32_t cvt_model_ascend_group(cvt_ascend_op op, uint32_t src,
                                                                 unsigned mask, unsigned part,
                                                                 cvt_round round)
{
    return (uint32_t)ascend_group(op, (ascend_operands){src, mask, part, round});
}

cvt_status cvt_ascend(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask, unsigned part,
                      cvt_ascend_round round, uint8_t *dst)
{
    if (!ascend_operands_valid(op, part, round))
        return CVT_BAD_OPERAND;
    cvt_round mode = cvt_ascend_rounding(round);
#pragma GCC unroll 64
    for (unsigned group = 0; group < GROUPS; group++, src += GROUP_BYTES, dst += GROUP_BYTES) {
        unsigned group_mask = (unsigned)mask[group / 2] >> (group % 2 * 4);
        uint32_t bytes; // little-endian, as on every host that the library supports
        __builtin_memcpy(&bytes, src, GROUP_BYTES);
        bytes = cvt_model_ascend_group(op, bytes, group_mask, part, mode);
        __builtin_memcpy(dst, &bytes, GROUP_BYTES);
    }
    return CVT_OK;
}
