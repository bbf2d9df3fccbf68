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

// The ordinary magnitudes are zero, and `count` codes from `first` on.
typedef struct {
    uint64_t first, count;
    uint64_t zero_bits; // a zero has none of these; they include the sign unless -0 gives -0
    uint64_t ignored;   // the source's padding, and its sign if that is dropped
    uint64_t top_field; // to an integer: the source's field at which one bit is shifted out
} span;

// To an integer, the hidden bit starts this far under the top of a channel. That leaves room to
// shift all of the significand under the guard bit.
enum { CAST_HEADROOM = 2 };

// The vectors that held a number that is not ordinary, and must be converted again.
enum { MOST_LEFT = 1024 }; // elements
typedef struct {
    size_t count, length;
    size_t starts[MOST_LEFT / 2];
} leftovers;

typedef void element_kernel(const cvt_plan *plan, element_run run);
// Gives no flags, and stops early once `left` is full. Returns how far it came.
typedef size_t ordinary_kernel(const cvt_plan *plan, span ordinary, element_run run,
                               leftovers *left);
typedef void lookup_kernel(const void *table, element_run run); // any count
typedef void cdna3_kernel(cvt_cdna3_op op, cvt_cdna3_columns in, uint64_t *dst, size_t count);
typedef void ascend_kernel(cvt_ascend_op op, const uint8_t *src, const uint8_t *mask, unsigned part,
                           cvt_round round, uint8_t *dst);

#define DECLARE_KERNELS(isa)                                                                       \
    element_kernel cvt_elements16_##isa, cvt_elements32_##isa, cvt_elements64_##isa;               \
    ordinary_kernel cvt_ordinary16_##isa, cvt_ordinary32_##isa, cvt_ordinary64_##isa;              \
    lookup_kernel cvt_lookup_##isa;                                                                \
    cdna3_kernel cvt_cdna3_##isa;                                                                  \
    ascend_kernel cvt_ascend_##isa

DECLARE_KERNELS(portable);
DECLARE_KERNELS(avx2);
DECLARE_KERNELS(avx512);

typedef enum { CHANNELS_16, CHANNELS_32, CHANNELS_64, CHANNEL_WIDTHS } channel_width;

typedef struct {
    element_kernel *elements[CHANNEL_WIDTHS];
    ordinary_kernel *ordinary[CHANNEL_WIDTHS];
    lookup_kernel *lookup;
    cdna3_kernel *cdna3;
    ascend_kernel *ascend;
    bool prefers_tables; // to the short cut
} kernel_set;

// NULL if this processor lacks the instruction set.
const kernel_set *cvt_kernels_for(cvt_isa isa);
