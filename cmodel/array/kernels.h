// What each instruction set's build of the kernels provides.
#pragma once

#include "../format.h"
#include "../units/ascend_rows.h"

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

INLINE element_run part_of(element_run run, size_t first, size_t count)
{
    run.in = (const uint8_t *)run.in + first * run.in_bytes;
    run.out = (uint8_t *)run.out + first * run.out_bytes;
    run.seeds = run.seeds ? run.seeds + first : NULL;
    run.flags = run.flags ? run.flags + first : NULL;
    run.count = count;
    return run;
}

// A jammed bit must lie under the random bits, and under the half that a variant adds.
INLINE bool hides_jam(const cvt_plan *plan, unsigned channel_bits)
{
    return plan->stochastic && plan->jams && plan->sr_width + 2 > channel_bits;
}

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
typedef void highest_kernel(const uint8_t *column, size_t bytes, size_t count, uint8_t *highest);
typedef void half_kernel(element_run run);
typedef void cdna3_kernel(cvt_cdna3_op op, cvt_cdna3_columns in, uint64_t *dst, size_t count);
typedef void ascend_kernel(ascend_op op, const uint8_t *src, const uint8_t *mask,
                           const ascend_controls *set, uint8_t *dst);
typedef void columns_kernel(const cvt_op *op, void *const *columns, size_t count); // any count

// ---- Blocks ----

typedef struct block_plan block_plan;

// A tensor is converted a chunk at a time, with its elements one to a byte.
enum { CHUNK = 4096, E2M1_STEPS = 7 };

// Each of a run's elements under a scale of its own; or, from values, the scale of each alone.
typedef void mx_kernel(const block_plan *plan, element_run run, const uint8_t *scales);
// A whole chunk of f32 or bf16, by the plan for bf16. False if some block is not ordinary.
typedef bool mx_ordinary_kernel(const block_plan *plan, element_run run, uint8_t *scales);
// The largest magnitude of each block. The size is a power of two.
typedef void maxima_kernel(element_run run, unsigned size, uint32_t *maxima);
// An element's magnitude is how many of its scale's steps the value's has reached.
typedef void stepping_kernel(const block_plan *plan, element_run run, const uint8_t *scales,
                             const uint32_t (*steps)[E2M1_STEPS + 1]);
// Two elements to a byte.
typedef void nibble_kernel(const uint8_t *elements, size_t count, uint8_t *packed);

#define DECLARE_KERNELS(isa)                                                                       \
    element_kernel cvt_elements16_##isa, cvt_elements32_##isa, cvt_elements64_##isa;               \
    ordinary_kernel cvt_ordinary16_##isa, cvt_ordinary32_##isa, cvt_ordinary64_##isa;              \
    mx_kernel cvt_mx_scales_##isa, cvt_mx_elements_##isa, cvt_mx_values_##isa;                     \
    mx_ordinary_kernel cvt_mx_ordinary_##isa;                                                      \
    maxima_kernel cvt_maxima_##isa;                                                                \
    stepping_kernel cvt_stepping_##isa;                                                            \
    nibble_kernel cvt_nibbles_##isa;                                                               \
    lookup_kernel cvt_lookup_##isa;                                                                \
    highest_kernel cvt_highest_##isa;                                                              \
    cdna3_kernel cvt_cdna3_##isa, cvt_cdna3_pairs_##isa;                                           \
    element_kernel cvt_bytes_##isa;                                                                \
    columns_kernel cvt_cdna4_##isa;                                                                \
    ascend_kernel cvt_ascend_##isa

DECLARE_KERNELS(portable);
DECLARE_KERNELS(avx2);
DECLARE_KERNELS(avx512);
half_kernel cvt_half_avx2, cvt_half_avx512;

typedef enum { CHANNELS_16, CHANNELS_32, CHANNELS_64, CHANNEL_WIDTHS } channel_width;

typedef struct {
    element_kernel *elements[CHANNEL_WIDTHS], *bytes;
    ordinary_kernel *ordinary[CHANNEL_WIDTHS];
    lookup_kernel *lookup;
    highest_kernel *highest;
    cdna3_kernel *cdna3, *cdna3_pairs;
    columns_kernel *cdna4;
    ascend_kernel *ascend;
    mx_kernel *mx_scales, *mx_elements, *mx_values;
    mx_ordinary_kernel *mx_ordinary;
    maxima_kernel *maxima;
    stepping_kernel *stepping;
    nibble_kernel *nibbles;
    half_kernel *half;   // or NULL
    bool prefers_tables; // to the short cut
} kernel_set;

// NULL if this processor lacks the instruction set.
const kernel_set *cvt_kernels_for(cvt_isa isa);
