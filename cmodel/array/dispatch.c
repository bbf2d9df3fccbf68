// Chooses an instruction set, and runs the vendor units on it.
#include "../units/operands.h"
#include "kernels.h"

#define KERNELS(isa, half, prefers_tables)                                                         \
    {                                                                                              \
        {cvt_elements16_##isa, cvt_elements32_##isa, cvt_elements64_##isa}, cvt_bytes_##isa,       \
            {cvt_ordinary16_##isa, cvt_ordinary32_##isa, cvt_ordinary64_##isa}, cvt_lookup_##isa,  \
            cvt_highest_##isa, cvt_cdna3_##isa, cvt_cdna3_pairs_##isa, cvt_cdna4_##isa,            \
            cvt_ascend_##isa, cvt_mx_scales_##isa, cvt_mx_elements_##isa, cvt_mx_values_##isa,     \
            cvt_mx_ordinary_##isa, cvt_maxima_##isa, cvt_stepping_##isa, cvt_nibbles_##isa, half,  \
            prefers_tables                                                                         \
    }

cvt_isa cvt_best_isa(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq"))
        return CVT_ISA_AVX512;
    if (__builtin_cpu_supports("avx2")) // every such processor has F16C too
        return CVT_ISA_AVX2;
#endif
    return CVT_ISA_PORTABLE;
}

const kernel_set *cvt_kernels_for(cvt_isa isa)
{
    static const kernel_set sets[] = {
        // in the order of cvt_isa
        KERNELS(portable, NULL, true),
#ifdef __x86_64__
        KERNELS(avx2, cvt_half_avx2, false),
        KERNELS(avx512, cvt_half_avx512, true),
#endif
    };
    cvt_isa best = cvt_best_isa();
    isa = isa == CVT_ISA_BEST ? best : isa;
    return (unsigned)isa <= best ? &sets[isa - CVT_ISA_PORTABLE] : NULL;
}

cvt_status cvt_cdna3_array(cvt_cdna3_op op, const cvt_cdna3_columns *in, uint64_t *dst,
                           size_t count, cvt_isa isa)
{
    const kernel_set *kernels = cvt_kernels_for(isa);
    if (!kernels)
        return CVT_NO_SUCH_ISA;
    if ((unsigned)op >= CVT_CDNA3_OP_COUNT)
        return CVT_BAD_OPERAND;
    size_t whole = count - count % STEP;
    bool narrows_pairs = op == CVT_CDNA3_PK_FP8_F32 || op == CVT_CDNA3_PK_BF8_F32;
    (narrows_pairs ? kernels->cdna3_pairs : kernels->cdna3)(op, *in, dst, whole);
    for (size_t i = whole; i < count; i++) {
        cvt_cdna3_operands one = {in->src0[i], in->src1[i], in->old[i], in->sel[i],
                                  in->abs[i],  in->neg[i],  in->ovfl[i]};
        cvt_cdna3(op, &one, &dst[i]);
    }
    return CVT_OK;
}

cvt_status cvt_ascend_array(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask,
                            const uint8_t *part, const uint8_t *round, uint8_t *dst, size_t count,
                            cvt_isa isa)
{
    const kernel_set *kernels = cvt_kernels_for(isa);
    if (!kernels)
        return CVT_NO_SUCH_ISA;
    bool valid = (unsigned)op < CVT_ASCEND_OP_COUNT;
    for (size_t i = 0; i < count; i++)
        valid &= ascend_operands_valid(op, part[i], round[i]);
    if (!valid)
        return CVT_BAD_OPERAND;
    for (size_t i = 0; i < count; i++)
        kernels->ascend((ascend_op)op, src + i * CVT_ASCEND_BYTES, mask + i * CVT_ASCEND_MASK_BYTES,
                        &(ascend_controls){.part = part[i], .round = cvt_ascend_rounding(round[i])},
                        dst + i * CVT_ASCEND_BYTES);
    return CVT_OK;
}
