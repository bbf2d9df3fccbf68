// Learns where NVFP4's scale and elements step, so that a tensor needs comparisons only. All that
// is stored comes from the scalar model.
#include "../word.h"

#include "../block/nvfp4.h"
#include "tensor.h"

enum { BUCKET_MANTISSA = 4 };

// With a factor the code of a magnitude, and without one the scale of a maximum.
static unsigned answer(const tensor_job *job, const real *factor, uint32_t magnitude)
{
    if (factor)
        return (unsigned)nvfp4_rounded(&job->plan, magnitude, *factor, 0);
    return cvt_scale_alone(&job->plan, magnitude, job->tensor);
}

static uint32_t first_non_finite(const tensor_job *job)
{
    const cvt_format_row f = row_of(job->format);
    return (uint32_t)largest_code(&f) + 1;
}

// The least finite magnitude whose answer is at least `wanted`, or else the first that is not
// finite. A guess only saves time: the search strides away from it, ever further, and then halves.
static uint32_t find_step(const tensor_job *job, const real *factor, unsigned wanted,
                          uint32_t guess)
{
    uint32_t low = 0, end = first_non_finite(job);
    guess = guess < end ? guess : end - 1;
    for (uint64_t stride = 1; low < end; stride *= 2) {
        bool is_below = answer(job, factor, guess) < wanted;
        if (is_below)
            low = guess + 1;
        else
            end = guess;
        uint32_t half = (end - low + 1) / 2, step = stride < half ? (uint32_t)stride : half;
        guess = is_below ? guess + step : guess - step;
    }
    return low;
}

// A guess: the value that is this multiple of the tensor's scale.
static uint32_t value_near(const tensor_job *job, real multiple)
{
    bool is_inverse = job->plan.block.arithmetic == CVT_ARITHMETIC_TE;
    real t = f32(job->tensor);
    cvt_result value = {f32_code(is_inverse ? f32_quotient(multiple, t) : product(multiple, t)), 0};
    if (job->format != CVT_F32)
        cvt_convert(CVT_F32, value.y, job->format, 0, NULL, &value);
    return (uint32_t)value.y;
}

// Halfway from the code before to this one, in a float of up to 8 bits.
static real tie_under(cvt_format format, unsigned code)
{
    cvt_value v;
    cvt_classify(format, code - 1, &v);
    uint64_t halves = 2 * v.significand + 1;
    int top = 63 - __builtin_clzll(halves);
    return (real){.exponent = (word)(v.exponent - 1 + top), .significand = halves << (POINT - top)};
}

static void learn_scale(tensor_job *job, uint8_t scale)
{
    const real factor = nvfp4_factor(&job->plan, scale, job->tensor), s = e4m3(scale);
    // The codes do not rise from 0 under poison, or where 0 is multiplied by Inf.
    job->memory.of_scale[scale] =
        is_poison(CVT_NVFP4, scale) || factor.is_special ? IRREGULAR : KNOWN;
    for (unsigned code = 1; code <= E2M1_STEPS; code++) {
        uint32_t guess = value_near(job, product(tie_under(CVT_E2M1, code), s));
        job->memory.steps[scale][code] = find_step(job, &factor, code, guess);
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
    unsigned first = answer(job, NULL, low), last = answer(job, NULL, end - 1);
    bool is_regular = has_steps(job, (uint8_t)first) && has_steps(job, (uint8_t)last) &&
                      low < first_non_finite(job) && last <= first + 1;
    m->of_bucket[bucket] = is_regular ? KNOWN : IRREGULAR;
    m->first_scale[bucket] = (uint8_t)first;
    m->scale_step[bucket] = end;
    if (is_regular && last > first) {
        uint32_t guess = value_near(job, product(tie_under(CVT_E4M3, last), f32(F32_SIX)));
        m->scale_step[bucket] = find_step(job, NULL, last, guess);
    }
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
