// The array calls: choose an instruction set and the narrowest lanes that are exact.
#include "../operands.h"
#include "kernels.h"

typedef struct {
    element_kernel *lanes16, *lanes32, *lanes64;
    lookup_kernel *lookup;
    cdna3_kernel *cdna3;
    ascend_kernel *ascend;
} kernel_set;

#define KERNELS(isa)                                                                               \
    {                                                                                              \
        cvt_elements16_##isa, cvt_elements32_##isa, cvt_elements64_##isa, cvt_lookup_##isa,        \
            cvt_cdna3_##isa, cvt_ascend_##isa                                                      \
    }

cvt_isa cvt_best_isa(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512dq"))
        return CVT_ISA_AVX512;
    if (__builtin_cpu_supports("avx2"))
        return CVT_ISA_AVX2;
#endif
    return CVT_ISA_PORTABLE;
}

static const kernel_set *kernels_for(cvt_isa isa)
{
    static const kernel_set sets[] = {
        // in the order of cvt_isa
        KERNELS(portable),
#ifdef __x86_64__
        KERNELS(avx2),
        KERNELS(avx512),
#endif
    };
    cvt_isa best = cvt_best_isa();
    isa = isa == CVT_ISA_BEST ? best : isa;
    return (unsigned)isa <= best ? &sets[isa - CVT_ISA_PORTABLE] : NULL;
}

// Runs the whole steps in place, and the rest through padded copies.
static void run_with_tail(element_kernel *kernel, const cvt_plan *plan, element_run run)
{
    size_t tail = run.count % STEP;
    run.count -= tail;
    if (run.count)
        kernel(plan, run);
    if (!tail)
        return;
    uint64_t in[STEP] = {0}, out[STEP];
    uint32_t seeds[STEP] = {0};
    uint8_t flags[STEP];
    __builtin_memcpy(in, (const uint8_t *)run.in + run.count * run.in_bytes, tail * run.in_bytes);
    if (plan->stochastic)
        __builtin_memcpy(seeds, run.seeds + run.count, tail * sizeof *seeds);
    kernel(plan, (element_run){in, out, seeds, flags, STEP, run.in_bytes, run.out_bytes});
    __builtin_memcpy((uint8_t *)run.out + run.count * run.out_bytes, out, tail * run.out_bytes);
    if (run.flags)
        __builtin_memcpy(run.flags + run.count, flags, tail);
}

static void run_by_table(element_kernel *kernel, lookup_kernel *lookup, const cvt_plan *plan,
                         element_run run)
{
    uint8_t codes[256], flags[256];
    uint64_t results[256];
    for (unsigned code = 0; code < 256; code++)
        codes[code] = (uint8_t)code;
    kernel(plan,
           (element_run){codes, results, NULL, run.flags ? flags : NULL, 256, 1, run.out_bytes});
    lookup(results, run);
    if (run.flags)
        lookup(flags, (element_run){run.in, run.flags, NULL, NULL, run.count, 1, 1});
}

// Whether f32 may first be rounded to odd into bf16. The guard bit must lie above the sticky
// one, which a normalised subnormal could not promise.
static bool folds_to_bf16(const cvt_arrays *arrays, const cvt_plan *plan)
{
    return arrays->src == CVT_F32 && !plan->stochastic && (int64_t)plan->rebias < 0 &&
           plan->dst_mantissa + 2 <= format_rows[CVT_BF16].mantissa_bits;
}

cvt_status cvt_convert_arrays(const cvt_arrays *arrays)
{
    enum { WORTH_A_TABLE = 1024 };
    cvt_plan plan;
    cvt_status status = cvt_prepare(arrays->src, arrays->dst, arrays->policy, &plan);
    const kernel_set *kernels = kernels_for(arrays->isa);
    if (status != CVT_OK || !kernels)
        return status != CVT_OK ? status : CVT_NO_SUCH_ISA;
    if (plan.stochastic && !arrays->seeds)
        return CVT_NO_SEEDS;
    if (arrays->count && (!arrays->in || !arrays->out))
        return CVT_BAD_OPERAND;

    element_run run = {arrays->in,
                       arrays->out,
                       arrays->seeds,
                       arrays->flags,
                       arrays->count,
                       format_bytes(&format_rows[arrays->src]),
                       format_bytes(&format_rows[arrays->dst])};
    unsigned widest = run.in_bytes > run.out_bytes ? run.in_bytes : run.out_bytes;
    element_kernel *kernel = widest == 8                      ? kernels->lanes64
                             : widest == 4 || plan.stochastic ? kernels->lanes32
                                                              : kernels->lanes16;
    if (folds_to_bf16(arrays, &plan)) {
        cvt_prepare(CVT_BF16, arrays->dst, arrays->policy, &plan);
        kernel = kernels->lanes16;
    }
    if (run.in_bytes == 1 && !plan.stochastic && run.count >= WORTH_A_TABLE)
        run_by_table(kernel, kernels->lookup, &plan, run);
    else
        run_with_tail(kernel, &plan, run);
    return CVT_OK;
}

cvt_status cvt_convert_array(cvt_format src, const void *in, cvt_format dst, void *out,
                             size_t count, const cvt_policy *policy)
{
    return cvt_convert_arrays(&(cvt_arrays){
        .src = src, .dst = dst, .in = in, .out = out, .count = count, .policy = policy});
}

cvt_status cvt_cdna3_array(cvt_cdna3_op op, const cvt_cdna3_columns *in, uint64_t *dst,
                           size_t count, cvt_isa isa)
{
    const kernel_set *kernels = kernels_for(isa);
    if (!kernels)
        return CVT_NO_SUCH_ISA;
    if ((unsigned)op >= CVT_CDNA3_OP_COUNT)
        return CVT_BAD_OPERAND;
    size_t whole = count - count % STEP;
    if (whole)
        kernels->cdna3(op, *in, dst, whole);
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
    const kernel_set *kernels = kernels_for(isa);
    if (!kernels)
        return CVT_NO_SUCH_ISA;
    bool valid = (unsigned)op < CVT_ASCEND_OP_COUNT;
    for (size_t i = 0; i < count; i++)
        valid &= ascend_operands_valid(op, part[i], round[i]);
    if (!valid)
        return CVT_BAD_OPERAND;
    for (size_t i = 0; i < count; i++)
        kernels->ascend(op, src + i * CVT_ASCEND_BYTES, mask + i * CVT_ASCEND_MASK_BYTES, part[i],
                        cvt_ascend_rounding(round[i]), dst + i * CVT_ASCEND_BYTES);
    return CVT_OK;
}
