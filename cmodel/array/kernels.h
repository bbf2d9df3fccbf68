// What each instruction set's build of the kernels provides.
#pragma once

#include "../cvt.h"

// A kernel takes whole steps only, so that it needs no code for a tail.
enum { STEP = 64 };

typedef struct {
    const void *in;
    void *out;
    const uint32_t *seeds;
    uint8_t *flags;
    size_t count; // a multiple of STEP, not 0
    unsigned in_bytes, out_bytes;
} element_run;

typedef void element_kernel(const cvt_plan *plan, element_run run);
typedef void lookup_kernel(const void *table, element_run run); // any count
typedef void cdna3_kernel(cvt_cdna3_op op, cvt_cdna3_columns in, uint64_t *dst, size_t count);
typedef void ascend_kernel(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask, unsigned part,
                           cvt_round round, uint8_t *dst);

#define DECLARE_KERNELS(isa)                                                                       \
    element_kernel cvt_elements16_##isa, cvt_elements32_##isa, cvt_elements64_##isa;               \
    lookup_kernel cvt_lookup_##isa;                                                                \
    cdna3_kernel cvt_cdna3_##isa;                                                                  \
    ascend_kernel cvt_ascend_##isa

DECLARE_KERNELS(portable);
DECLARE_KERNELS(avx2);
DECLARE_KERNELS(avx512);
