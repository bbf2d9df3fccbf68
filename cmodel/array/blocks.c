// The block model on vectors. 32-bit channels take any MX block, and NVFP4's steps. 16-bit channels
// are a short cut for ordinary MX blocks.
#include "simd.h"

#include "../block/mx.h"
#include "plain.h"

enum { CACHE_LINE = 64 };

// Each chunk asks for the next while it computes, so that the memory never rests.
INLINE void prefetch_next_chunk(element_run run, size_t at, size_t count)
{
    const uint8_t *next = (const uint8_t *)run.in + (CHUNK + at) * run.in_bytes;
    for (size_t byte = 0; byte < count * run.in_bytes; byte += CACHE_LINE)
        __builtin_prefetch(next + byte);
}

static void halve(const channel *restrict from, size_t count, channel *restrict to)
{
    for (size_t i = 0; i < count / 2; i++)
        to[i] = from[2 * i] > from[2 * i + 1] ? from[2 * i] : from[2 * i + 1];
}

// Each round of a knock-out keeps the larger of two neighbours, for all blocks at once. The rounds
// lie one behind the other, so `magnitudes` needs room for twice the count. Returns the winners.
static const channel *maxima_of(channel *magnitudes, size_t count, unsigned size)
{
    for (; size > 1; size /= 2, magnitudes += count, count /= 2)
        halve(magnitudes, count, magnitudes + count);
    return magnitudes;
}

#if CHANNEL_BITS == 16

// An ordinary block is all zeros; or it is finite, and its scale is so high that no subnormal can
// become normal. Nothing then needs normalising, and an f32 may be folded to a bf16.
INLINE uint64_t least_ordinary_scale(const block_plan *plan)
{
    return (int64_t)plan->core.rebias < 0 ? 1 : plan->core.rebias + 1;
}

INLINE bool find_scales(const block_plan *plan, const channel *maxima, size_t count,
                        uint8_t *scales)
{
    word unusual = constant(0);
    for (size_t at = 0; at < count; at += CHANNELS) {
        word maximum = load(maxima, sizeof *maxima, at), scale = mx_scale_alone(plan, maximum);
        unusual |= below(scale, constant(least_ordinary_scale(plan))) & ~is_zero(maximum);
        unusual |= below(constant(plan->core.src_largest), maximum);
        store(scales, 1, at, scale);
    }
    return !may_hold(unusual);
}

INLINE void round_ordinary(block_plan plan, element_run run, const channel *values,
                           const uint8_t *scales)
{
    uint64_t least = least_ordinary_scale(&plan);
    unsigned size_bits = (unsigned)__builtin_ctz(plan.block.size);
    for (size_t at = 0; at < CHUNK; at += CHANNELS) {
        if (at * run.in_bytes % CACHE_LINE == 0)
            prefetch_next_chunk(run, at, CHANNELS);
        uint8_t scale = scales[at >> size_bits];
        decoded d = mx_divided(&plan, load(values, sizeof *values, at),
                               constant(scale > least ? scale : least));
        rounded r = round_off(&plan.core, d, align(&plan.core, d), constant(0));
        store(run.out, 1, at, encode_number(&plan.core, d, r).y);
    }
}

INLINE void fold(element_run run, channel *values, channel *magnitudes)
{
    for (size_t at = 0; at < CHUNK; at += CHANNELS) {
        word x = load_source(run, at);
        store(values, sizeof *values, at, x);
        store(magnitudes, sizeof *magnitudes, at, x & INT16_MAX);
    }
}

// From here on, what the route has tested is restated.
bool FOR_THIS_ISA(cvt_mx_ordinary)(const block_plan *given, element_run run, uint8_t *scales)
{
    _Alignas(CACHE_LINE) channel values[CHUNK], magnitudes[2 * CHUNK];
    block_plan plan = *given;
    restate_plain_source(&plan.core);
    restate_plain_destination(&plan.core);
    plan.core.dst_is_integer = plan.core.stochastic = plan.core.fills_word = plan.core.jams = false;
    plan.core.flush = CVT_FLUSH_NONE;
    plan.core.src_mantissa = row_of(CVT_BF16).mantissa_bits;
    plan.core.extend = 0;
    plan.block.zero_if_tiny = false;

    fold(run, values, magnitudes);
    if (!find_scales(&plan, maxima_of(magnitudes, CHUNK, plan.block.size), CHUNK / plan.block.size,
                     scales))
        return false;
    if (plan.core.round == CVT_RNE && !plan.core.unsigned_zero && run.in_bytes == 4) {
        plan.core.round = CVT_RNE;
        plan.core.unsigned_zero = false;
        run.in_bytes = 4;
        round_ordinary(plan, run, values, scales);
    } else {
        round_ordinary(plan, run, values, scales);
    }
    return true;
}

void FOR_THIS_ISA(cvt_nibbles)(const uint8_t *elements, size_t count, uint8_t *packed)
{
    for (size_t at = 0; at < count / 2; at += CHANNELS) {
        word pair = load(elements, 2, at);
        store(packed, 1, at, (pair | pair >> 4) & UINT8_MAX);
    }
}

#else

// ---- Any MX block ----

INLINE block_plan restated(const block_plan *given)
{
    block_plan plan = *given;
    plan.core.drops_sign = false;
    plan.core.dst_pad = 0;
    plan.core.normalise = true;
    return plan;
}

void FOR_THIS_ISA(cvt_mx_scales)(const block_plan *given, element_run run, const uint8_t *scales)
{
    (void)scales;
    const block_plan plan = restated(given);
    for (size_t at = 0; at < run.count; at += CHANNELS)
        store(run.out, 1, at, mx_scale_alone(&plan, load(run.in, run.in_bytes, at)));
}

void FOR_THIS_ISA(cvt_mx_elements)(const block_plan *given, element_run run, const uint8_t *scales)
{
    const block_plan plan = restated(given);
    for (size_t at = 0; at < run.count; at += CHANNELS) {
        word seed = run.seeds ? load(run.seeds, sizeof *run.seeds, at) : constant(0);
        store(run.out, 1, at,
              mx_element(&plan, load(run.in, run.in_bytes, at), load(scales, 1, at), seed));
    }
}

void FOR_THIS_ISA(cvt_mx_values)(const block_plan *given, element_run run, const uint8_t *scales)
{
    block_plan plan = restated(given);
    restate_plain_destination(&plan.core);
    plan.core.round = CVT_RNE;
    plan.core.flush = CVT_FLUSH_NONE;
    plan.core.dst_is_integer = plan.core.stochastic = plan.core.payload = false;
    for (size_t at = 0; at < run.count; at += CHANNELS)
        store(run.out, run.out_bytes, at,
              mx_value(&plan, load(run.in, 1, at), load(scales, 1, at)));
}

// ---- NVFP4 ----

INLINE word magnitude_bits_of(element_run run)
{
    return constant(low_bits(8 * run.in_bytes - 1));
}

void FOR_THIS_ISA(cvt_maxima)(element_run run, unsigned size, uint32_t *maxima)
{
    _Alignas(CACHE_LINE) channel magnitudes[2 * CHUNK];
    for (size_t at = 0; at < run.count; at += CHANNELS)
        store(magnitudes, sizeof *magnitudes, at,
              load(run.in, run.in_bytes, at) & magnitude_bits_of(run));
    __builtin_memcpy(maxima, maxima_of(magnitudes, run.count, size),
                     run.count / size * sizeof *maxima);
}

void FOR_THIS_ISA(cvt_stepping)(const block_plan *plan, element_run run, const uint8_t *scales,
                                const uint32_t (*steps)[E2M1_STEPS + 1])
{
    cvt_plan core = plan->core;
    core.dst_is_integer = false;
    unsigned size_bits = (unsigned)__builtin_ctz(plan->block.size);
    for (size_t at = 0; at < run.count; at += CHANNELS) {
        if (at * run.in_bytes % CACHE_LINE == 0)
            prefetch_next_chunk(run, at, CHANNELS);
        const uint32_t *own = steps[scales[at >> size_bits]];
        word x = load(run.in, run.in_bytes, at), magnitude = x & magnitude_bits_of(run);
        word code = constant(E2M1_STEPS);
        for (unsigned i = 1; i <= E2M1_STEPS; i++) // one less for each step that lies above it
            code -= (magnitude - own[i]) >> (WORD_BITS - 1);
        store(run.out, 1, at, with_sign(&core, ~equal(x, magnitude), code));
    }
}

#endif
