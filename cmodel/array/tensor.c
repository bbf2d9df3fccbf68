// A tensor goes a chunk at a time, each by the quickest way that is exact: MX's short cut, NVFP4's
// steps, the MX model on vectors, or the model on one number.
#include "tensor.h"
#include "plain.h"

enum { CACHE_LINE = 64 };

// ---- Packing: eight elements fill as many bytes as each has bits ----

static void pack(const tensor_job *job, const uint8_t *elements, size_t count, uint8_t *packed)
{
    unsigned bits = job->element_bits;
    size_t at = bits == 4 ? count / STEP * STEP : 0;
    job->kernels->nibbles(elements, at, packed);
    for (; at < count; at += 8) {
        size_t group = count - at < 8 ? count - at : 8;
        uint64_t word = 0;
        for (unsigned i = 0; i < group; i++)
            word |= (uint64_t)elements[at + i] << i * bits;
        // Whole words overlap, which is quicker, until they would pass the end.
        if ((count - at) * bits >= 64)
            __builtin_memcpy(packed + at / 8 * bits, &word, sizeof word);
        else
            __builtin_memcpy(packed + at / 8 * bits, &word, (group * bits + 7) / 8);
    }
}

static void unpack(const tensor_job *job, const uint8_t *packed, size_t count, uint8_t *elements)
{
    unsigned bits = job->element_bits;
    for (size_t at = 0; at < count; at += 8) {
        uint64_t word = 0;
        if ((count - at) * bits >= 64)
            __builtin_memcpy(&word, packed + at / 8 * bits, sizeof word);
        else
            __builtin_memcpy(&word, packed + at / 8 * bits, ((count - at) * bits + 7) / 8);
        for (unsigned i = 0; i < 8; i++)
            elements[at + i] = (uint8_t)(word >> i * bits & low_bits(bits));
    }
}

// ---- One chunk, with its elements one to a byte ----

static size_t block_length(const tensor_job *job, element_run run, size_t at)
{
    return run.count - at < job->plan.block.size ? run.count - at : job->plan.block.size;
}

static void quantize_block(const tensor_job *job, element_run run, size_t number, uint8_t *scales)
{
    size_t at = number * job->plan.block.size;
    run = part_of(run, at, block_length(job, run, at));
    scales[number] = cvt_scale_of_block(&job->plan, run.in, run.in_bytes, run.count, job->tensor);
    for (size_t i = 0; i < run.count; i++)
        ((uint8_t *)run.out)[i] =
            cvt_quantize_element(&job->plan, code_in_array(run.in, run.in_bytes, i), scales[number],
                                 job->tensor, run.seeds ? run.seeds[i] : 0);
}

// These two return how many whole blocks they have done. Kernels take whole steps.
static size_t quantize_mx(const tensor_job *job, element_run run, uint8_t *scales)
{
    size_t size = job->plan.block.size;
    if (job->has_short_plan && run.count == CHUNK &&
        job->kernels->mx_ordinary(&job->short_plan, run, scales))
        return CHUNK / size;
    if (!job->has_wide_plan || run.count < STEP)
        return 0;
    uint8_t each[CHUNK];
    element_run alone = run = part_of(run, 0, run.count / STEP * STEP);
    alone.out = each;
    job->kernels->mx_scales(&job->wide_plan, alone, NULL);
    for (size_t number = 0; number < run.count / size; number++) {
        uint8_t scale = 0, *own = each + number * size;
        for (size_t i = 0; i < size; i++)
            scale = own[i] > scale ? own[i] : scale;
        __builtin_memset(own, scales[number] = scale, size);
    }
    job->kernels->mx_elements(&job->wide_plan, run, each);
    return run.count / size;
}

// The steps are those of a magnitude, so both signs must round alike.
static bool can_step(const tensor_job *job)
{
    enum { LEAST_SIZE = 16 }; // a vector lies within one block
    unsigned size = job->plan.block.size;
    cvt_round mode = job->plan.core.round;
    return size >= LEAST_SIZE && (size & (size - 1)) == 0 && mode != CVT_SR && mode != CVT_RUP &&
           mode != CVT_RDN;
}

static size_t quantize_nvfp4(tensor_job *job, element_run run, uint8_t *scales)
{
    enum { WORTH_LEARNING = 1024, MOST_BLOCKS = CHUNK / 16 };
    unsigned size = job->plan.block.size;
    if (!can_step(job) || run.count < WORTH_LEARNING)
        return 0;
    uint32_t maxima[MOST_BLOCKS];
    uint16_t irregular[MOST_BLOCKS];
    run.count -= run.count % (size > STEP ? size : STEP);
    job->kernels->maxima(run, size, maxima);
    size_t left = cvt_nvfp4_scales(job, maxima, run.count / size, scales, irregular);
    job->kernels->stepping(&job->plan, run, scales, job->memory.steps);
    for (size_t i = 0; i < left; i++)
        quantize_block(job, run, irregular[i], scales);
    return run.count / size;
}

static void quantize_chunk(tensor_job *job, element_run run, uint8_t *scales)
{
    size_t done = job->plan.block.scaling == CVT_MX ? quantize_mx(job, run, scales)
                                                    : quantize_nvfp4(job, run, scales);
    for (; done * job->plan.block.size < run.count; done++)
        quantize_block(job, run, done, scales);
}

static void put_value(element_run run, size_t i, uint32_t value)
{
    if (run.out_bytes == 4)
        __builtin_memcpy((uint8_t *)run.out + 4 * i, &value, 4);
    else
        __builtin_memcpy((uint8_t *)run.out + 2 * i, &value, 2);
}

static void dequantize_chunk(tensor_job *job, element_run run, const uint8_t *scales)
{
    enum { WORTH_LEARNING = 256 };
    const uint8_t *codes = run.in;
    size_t size = job->plan.block.size, done = 0;
    if (job->plan.block.scaling == CVT_NVFP4 && run.count >= WORTH_LEARNING) {
        while (done < run.count) {
            const uint32_t *values = cvt_nvfp4_values(job, *scales++);
            for (size_t end = done + block_length(job, run, done); done < end; done++)
                put_value(run, done, values[codes[done] % E2M1_CODES]);
        }
        return;
    }
    uint8_t each[CHUNK];
    for (size_t at = 0; at < run.count; at += size)
        __builtin_memset(each + at, *scales++, block_length(job, run, at));
    if (job->has_wide_plan) {
        done = run.count / STEP * STEP;
        job->kernels->mx_values(&job->wide_plan, part_of(run, 0, done), each);
    }
    for (; done < run.count; done++)
        put_value(run, done,
                  cvt_dequantize_element(&job->plan, codes[done], each[done], job->tensor));
}

// ---- The whole tensor ----

// Whole blocks, which when packed end on a byte.
static size_t chunk_length(const tensor_job *job, size_t left)
{
    size_t size = job->plan.block.size, whole = CHUNK / size / 8 * 8 * size;
    return left < whole ? left : whole;
}

void cvt_quantize_more(tensor_job *job, size_t count, const void *values, const uint32_t *seeds,
                       uint8_t *scales, uint8_t *elements)
{
    _Alignas(CACHE_LINE) uint8_t unpacked[CHUNK];
    bool packs = job->element_bits < 8;
    for (size_t at = 0, length; at < count; at += length) {
        length = chunk_length(job, count - at);
        element_run run = {.in = (const uint8_t *)values + at * job->value_bytes,
                           .out = packs ? unpacked : elements + at,
                           .seeds = job->plan.core.stochastic ? seeds + at : NULL,
                           .count = length,
                           .in_bytes = job->value_bytes,
                           .out_bytes = 1};
        uint8_t *packed = elements + at / 8 * job->element_bits;
        // Packing writes in one burst, which would wait for each of its lines.
        for (size_t byte = 0; packs && byte < length / 8 * job->element_bits; byte += CACHE_LINE)
            __builtin_prefetch(packed + byte, true);
        quantize_chunk(job, run, scales + at / job->plan.block.size);
        if (packs)
            pack(job, unpacked, length, packed);
    }
}

void cvt_dequantize_more(tensor_job *job, size_t count, const uint8_t *scales,
                         const uint8_t *elements, void *values)
{
    _Alignas(CACHE_LINE) uint8_t unpacked[CHUNK];
    bool unpacks = job->element_bits < 8;
    for (size_t at = 0, length; at < count; at += length) {
        length = chunk_length(job, count - at);
        if (unpacks)
            unpack(job, elements + at / 8 * job->element_bits, length, unpacked);
        element_run run = {.in = unpacks ? unpacked : elements + at,
                           .out = (uint8_t *)values + at * job->value_bytes,
                           .count = length,
                           .in_bytes = 1,
                           .out_bytes = job->value_bytes};
        dequantize_chunk(job, run, scales + at / job->plan.block.size);
    }
}

// A bf16 has room under the guard bit for a folded f32's sticky bit, if the element is short.
static bool suits_short_cut(const block_plan *plan)
{
    enum { LEAST_SIZE = 32 }; // a vector lies within one block
    cvt_plan core = plan->core;
    core.normalise = false;
    unsigned size = plan->block.size;
    return size >= LEAST_SIZE && (size & (size - 1)) == 0 && core.drop >= 2 && !core.stochastic &&
           !core.flush && !core.dst_is_integer && has_plain_source(&core) &&
           has_plain_destination(&core);
}

static void plan_vectors(tensor_job *job, block_direction way)
{
    job->wide_plan = job->plan;
    plan_word(&job->wide_plan.core, 32);
    job->has_wide_plan = !hides_jam(&job->wide_plan.core, 32);
    job->has_short_plan =
        way == QUANTIZE && job->format != CVT_F16 &&
        cvt_prepare_block(&job->plan.block, CVT_BF16, way, &job->short_plan) == CVT_OK &&
        suits_short_cut(&job->short_plan);
}

cvt_status cvt_start_tensor(const cvt_tensor *t, block_direction way, tensor_job *job)
{
    cvt_status status =
        t->block ? cvt_prepare_block(t->block, t->format, way, &job->plan) : CVT_BAD_OPERAND;
    if (status != CVT_OK)
        return status;
    if (t->block->scaling == CVT_NVFP4 && !is_tensor_scale(t->scale))
        return CVT_BAD_TENSOR_SCALE;
    job->kernels = cvt_kernels_for(t->isa);
    if (!job->kernels)
        return CVT_NO_SUCH_ISA;
    const cvt_format_row values = row_of(t->format), element = row_of(t->block->element);
    job->format = t->format;
    job->tensor = t->scale;
    job->value_bytes = format_bytes(&values);
    job->element_bits = t->packed ? format_bits(&element) : 8;
    job->has_wide_plan = job->has_short_plan = false;
    if (t->block->scaling == CVT_MX) {
        plan_vectors(job, way);
    } else {
        __builtin_memset(job->memory.of_bucket, UNKNOWN, sizeof job->memory.of_bucket);
        __builtin_memset(job->memory.of_scale, UNKNOWN, sizeof job->memory.of_scale);
    }
    return CVT_OK;
}

cvt_status cvt_quantize(const cvt_tensor *t, const void *values, uint8_t *scales, uint8_t *elements)
{
    tensor_job job;
    cvt_status status = cvt_start_tensor(t, QUANTIZE, &job);
    if (status != CVT_OK)
        return status;
    if (job.plan.core.stochastic && !t->seeds)
        return CVT_NO_SEEDS;
    if (t->count && (!values || !scales || !elements))
        return CVT_BAD_OPERAND;
    cvt_quantize_more(&job, t->count, values, t->seeds, scales, elements);
    return CVT_OK;
}

cvt_status cvt_dequantize(const cvt_tensor *t, const uint8_t *scales, const uint8_t *elements,
                          void *values)
{
    tensor_job job;
    cvt_status status = cvt_start_tensor(t, DEQUANTIZE, &job);
    if (status != CVT_OK)
        return status;
    if (t->count && (!values || !scales || !elements))
        return CVT_BAD_OPERAND;
    cvt_dequantize_more(&job, t->count, scales, elements, values);
    return CVT_OK;
}
