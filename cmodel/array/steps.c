// Learns where NVFP4's scale and elements step, so that a tensor needs comparisons only. All that
// is stored comes from the scalar model.
#include "tensor.h"

enum { BUCKET_MANTISSA = 4, NO_SCALE = -1 };

// With NO_SCALE the scale of a maximum, and else the code of a magnitude under that scale.
static unsigned answer(const tensor_job *job, int scale, uint32_t magnitude)
{
    if (scale == NO_SCALE)
        return cvt_scale_alone(&job->plan, magnitude, job->tensor);
    return cvt_quantize_element(&job->plan, magnitude, (uint8_t)scale, job->tensor, 0);
}

// The least magnitude from `low` up to `end` whose answer is at least `wanted`, or else `end`.
static uint32_t bisect(const tensor_job *job, int scale, unsigned wanted, uint32_t low,
                       uint32_t end)
{
    while (low < end) {
        uint32_t middle = low + (end - low) / 2;
        if (answer(job, scale, middle) < wanted)
            low = middle + 1;
        else
            end = middle;
    }
    return low;
}

// The same from 0 on. A guess only saves time: the search strides away from it, ever further.
static uint32_t search_from(const tensor_job *job, int scale, unsigned wanted, uint32_t guess,
                            uint32_t end)
{
    uint32_t low = 0;
    for (uint64_t stride = 1; guess >= low && guess < end; stride *= 2) {
        if (answer(job, scale, guess) < wanted) {
            low = guess + 1;
            guess = stride < end - guess ? guess + (uint32_t)stride : end;
        } else {
            end = guess;
            guess = stride <= guess ? guess - (uint32_t)stride : end;
        }
    }
    return bisect(job, scale, wanted, low, end);
}

static uint32_t first_non_finite(const tensor_job *job)
{
    const cvt_format_row f = row_of(job->format);
    return (uint32_t)largest_code(&f) + 1;
}

static void learn_scale(tensor_job *job, uint8_t scale)
{
    // The codes do not rise from 0 under poison, or where an arithmetic multiplies 0 by Inf.
    cvt_stages zero;
    cvt_trace_in_block(&job->plan, QUANTIZE, 0, scale, job->tensor, 0, &zero);
    job->memory.of_scale[scale] = zero.is_nan ? IRREGULAR : KNOWN;
    for (unsigned code = 1; code <= E2M1_STEPS; code++) {
        cvt_result guess = {0};
        cvt_convert(CVT_F32, cvt_nvfp4_tie_under(&job->plan, code, scale, job->tensor), job->format,
                    0, NULL, &guess);
        job->memory.steps[scale][code] =
            search_from(job, scale, code, (uint32_t)guess.y, first_non_finite(job));
    }
}

static bool has_steps(tensor_job *job, uint8_t scale)
{
    if (job->memory.of_scale[scale] == UNKNOWN)
        learn_scale(job, scale);
    return job->memory.of_scale[scale] == KNOWN;
}

static void learn_bucket(tensor_job *job, uint32_t bucket, unsigned shift)
{
    nvfp4_memory *m = &job->memory;
    uint32_t low = bucket << shift, end = (bucket + 1) << shift;
    unsigned first = answer(job, NO_SCALE, low), last = answer(job, NO_SCALE, end - 1);
    bool is_regular = has_steps(job, (uint8_t)first) && has_steps(job, (uint8_t)last) &&
                      low < first_non_finite(job) && last <= first + 1;
    m->of_bucket[bucket] = is_regular ? KNOWN : IRREGULAR;
    m->first_scale[bucket] = (uint8_t)first;
    m->scale_step[bucket] =
        is_regular && last > first ? bisect(job, NO_SCALE, last, low, end) : end;
}

size_t cvt_nvfp4_scales(tensor_job *job, const uint32_t *maxima, size_t count,
                        uint8_t *restrict scales, uint16_t *irregular)
{
    const nvfp4_memory *m = &job->memory;
    unsigned shift = row_of(job->format).mantissa_bits - BUCKET_MANTISSA;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t maximum = maxima[i], bucket = maximum >> shift;
        if (__builtin_expect(m->of_bucket[bucket] != KNOWN, false)) {
            if (m->of_bucket[bucket] == UNKNOWN)
                learn_bucket(job, bucket, shift);
            if (m->of_bucket[bucket] == IRREGULAR)
                irregular[left++] = (uint16_t)i;
        }
        scales[i] = (uint8_t)(m->first_scale[bucket] + (maximum >= m->scale_step[bucket]));
    }
    return left;
}

const uint32_t *cvt_nvfp4_values(tensor_job *job, uint8_t scale)
{
    uint32_t *values = job->memory.values[scale];
    for (uint8_t code = 0; job->memory.of_scale[scale] == UNKNOWN && code < E2M1_CODES; code++)
        values[code] = cvt_dequantize_element(&job->plan, code, scale, job->tensor);
    job->memory.of_scale[scale] = KNOWN;
    return values;
}
