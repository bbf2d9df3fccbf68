// The tensor calls in two steps, for a caller that converts many tensors in the same way.
#pragma once

#include "../block/block.h"
#include "kernels.h"

enum { NVFP4_SCALES = 256, BUCKETS = 1 << 12, E2M1_CODES = 16 };

// What NVFP4's model has answered so far, under one tensor scale. Its results only ever rise with
// the magnitude, so the places where they step say all. steps.c finds them, by asking the model.
typedef enum { UNKNOWN, KNOWN, IRREGULAR } knowledge;
typedef struct {
    // A bucket is a sixteenth of a binade of maxima. A regular one has at most one step of the
    // scale.
    uint8_t of_bucket[BUCKETS], of_scale[NVFP4_SCALES]; // knowledge
    uint8_t first_scale[BUCKETS];
    uint32_t scale_step[BUCKETS];
    union {                                           // by scale
        uint32_t steps[NVFP4_SCALES][E2M1_STEPS + 1]; // the least magnitude for each code
        uint32_t values[NVFP4_SCALES][E2M1_CODES];    // when dequantising
    };
} nvfp4_memory;

typedef struct {
    block_plan plan;
    cvt_format format;
    uint32_t tensor;
    unsigned value_bytes, element_bits; // 8 bits unless packed
    const kernel_set *kernels;
    bool has_wide_plan, has_short_plan;
    block_plan wide_plan, short_plan; // MX in 32-bit channels, and its short cut in 16
    nvfp4_memory memory;
} tensor_job;

// Reads all of `t` but its count and its seeds.
cvt_status cvt_start_tensor(const cvt_tensor *t, block_direction way, tensor_job *job);
void cvt_quantize_more(tensor_job *job, size_t count, const void *values, const uint32_t *seeds,
                       uint8_t *scales, uint8_t *elements);
void cvt_dequantize_more(tensor_job *job, size_t count, const uint8_t *scales,
                         const uint8_t *elements, void *values);

// ---- From steps.c ----

// The scales of blocks with these maxima, with the steps of each learnt. Returns how many blocks
// must go to the scalar model instead, and lists them.
size_t cvt_nvfp4_scales(tensor_job *job, const uint32_t *maxima, size_t count, uint8_t *scales,
                        uint16_t *irregular);
// The value of each code under a scale.
const uint32_t *cvt_nvfp4_values(tensor_job *job, uint8_t scale);
