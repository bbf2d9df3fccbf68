// What the generated kernels are written in.
#pragma once

#include <stdint.h>

enum { THREADS = 256 };

// Opens the function that converts one row, and makes a kernel that gives each row a thread.
#define KERNEL(name, operand_words, result_words)                                                  \
    static __device__ void name##_row(const uint32_t *in, uint32_t *out);                          \
    extern "C" __global__ void name(const uint32_t *in, uint32_t *out, uint32_t count)             \
    {                                                                                              \
        uint32_t row = blockIdx.x * THREADS + threadIdx.x;                                         \
        if (row < count)                                                                           \
            name##_row(in + row * operand_words, out + row * result_words);                        \
    }                                                                                              \
    static __device__ void name##_row(const uint32_t *in, uint32_t *out)

#ifdef __HIP__
// An operand of AMD's is so many registers in a row.
template <int COUNT> struct registers {
    typedef uint32_t type __attribute__((ext_vector_type(COUNT)));
};

template <> struct registers<1> {
    typedef uint32_t type;
};

template <int COUNT> static __device__ typename registers<COUNT>::type load(const uint32_t *from)
{
    typename registers<COUNT>::type value = {};
    __builtin_memcpy(&value, from, 4 * COUNT);
    return value;
}
#endif
