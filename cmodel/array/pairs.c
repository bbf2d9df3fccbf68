// CDNA3's ops that narrow a pair of f32, on 16-bit channels, which hold twice as many threads. Each
// f32 is folded to bf16, and `old` is two halves.
#include "simd.h"

#include "../units/cdna3.h"

INLINE word load_folded(const uint32_t *column, size_t at)
{
    return load_source((element_run){column, .in_bytes = sizeof *column}, at);
}

INLINE void narrow_pairs(cvt_format to, cvt_cdna3_columns in, uint64_t *dst, size_t count)
{
    for (size_t at = 0; at < count; at += CHANNELS) {
        cdna3_operands operands = {load_folded(in.src0, at), load_folded(in.src1, at),
                                   .abs = load(in.abs, 1, at), load(in.neg, 1, at),
                                   load(in.ovfl, 1, at)};
        word pair = cdna3_pair(CVT_BF16, to, operands), is_high = is_odd(load(in.sel, 1, at));
        word low, high;
        load_halves((const uint8_t *)(in.old + at), &low, &high);
        uint32_t merged[CHANNELS];
        store_halves(merged, pick(is_high, low, pair), pick(is_high, pair, high));
        for (size_t i = 0; i < CHANNELS; i++)
            dst[at + i] = merged[i];
    }
}

void FOR_THIS_ISA(cvt_cdna3_pairs)(cvt_cdna3_op op, cvt_cdna3_columns in, uint64_t *dst,
                                   size_t count)
{
    if (op == CVT_CDNA3_PK_FP8_F32)
        narrow_pairs(CVT_E4M3FNUZ, in, dst, count);
    else
        narrow_pairs(CVT_E5M2FNUZ, in, dst, count);
}
