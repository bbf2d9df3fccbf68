// A sweep, as the model and the device both do it. Input i is the operand below, and a block's
// digest is the sum of its terms.
#pragma once

#include <stdint.h>

#if defined __CUDACC__ || defined __HIP__
#define ON_BOTH __host__ __device__
#else
#define ON_BOTH
#endif

enum { SWEEP_BLOCK = 1 << 20 };

// Cut to the operand's width. Of a pair of f32, each takes every value.
static inline ON_BOTH uint64_t swept_operand(uint32_t i)
{
    return (uint64_t)~i << 32 | i;
}

// SplitMix64's output function. No two results give one term, so a lone wrong result always changes
// the sum; several cancel about once in 2^64.
static inline ON_BOTH uint64_t digest_term(uint32_t i, uint64_t result)
{
    uint64_t z = result + (i + UINT64_C(1)) * UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}
