// The block model on vectors. 32-bit channels take any MX block, and NVFP4's steps. 16-bit channels
// are a short cut for ordinary MX blocks.
#include "simd.h"

#include "../block/mx.h"
#include "plain.h"

enum { CACHE_LINE = 64 };

// A chunk asks for the next one bit by bit in both of its passes, so that the memory never rests.
// `at` counts up to the chunk's length in steps of `count`, in each of them.
INLINE void prefetch_next_chunk(element_run run, unsigned pass, size_t at, size_t count)
{
    const uint8_t *next =
        (const uint8_t *)run.in + (2 * CHUNK + pass * CHUNK + at) * run.in_bytes / 2;
    for (size_t byte = 0; byte < count * run.in_bytes / 2; byte += CACHE_LINE)
        __builtin_prefetch(next + byte);
}

INLINE element_run from_words(element_run run)
{
    run.in_bytes = 4;
    return run;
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
        prefetch_next_chunk(run, 1, at, CHANNELS);
        uint8_t scale = scales[at >> size_bits];
        decoded d = mx_divided(&plan, load(values, sizeof *values, at),
                               constant(scale > least ? scale : least));
        rounded r = round_off(&plan.core, d, align(&plan.core, d), constant(0));
        store(run.out, 1, at, encode_number(&plan.core, d, r).y);
    }
}

// Also plays the first round of the knock-out.
INLINE void fold(element_run run, channel *values, channel *magnitudes)
{
    for (size_t at = 0; at < CHUNK; at += 2 * CHANNELS) {
        prefetch_next_chunk(run, 0, at, 2 * CHANNELS);
        store(values, sizeof *values, at, load_source(run, at));
        store(values, sizeof *values, at + CHANNELS, load_source(run, at + CHANNELS));
        word even, odd;
        load_halves((const uint8_t *)(values + at), &even, &odd);
        store(magnitudes, sizeof *magnitudes, at / 2,
              signed_maximum(even & INT16_MAX, odd & INT16_MAX));
    }
}

// From here on, what the route has tested is restated.
bool FOR_THIS_ISA(cvt_mx_ordinary)(const block_plan *given, element_run run, uint8_t *scales)
{
    _Alignas(CACHE_LINE) channel values[CHUNK], magnitudes[CHUNK];
    block_plan plan = *given;
    restate_plain_source(&plan.core);
    restate_plain_destination(&plan.core);
    plan.core.dst_is_integer = plan.core.stochastic = plan.core.fills_word = plan.core.jams = false;
    plan.core.flush = CVT_FLUSH_NONE;
    plan.core.src_mantissa = row_of(CVT_BF16).mantissa_bits;
    plan.core.extend = 0;
    plan.block.zero_if_tiny = false;

    if (run.in_bytes == 4)
        fold(from_words(run), values, magnitudes);
    else
        fold(run, values, magnitudes);
    if (!find_scales(&plan, maxima_of(magnitudes, CHUNK / 2, plan.block.size / 2),
                     CHUNK / plan.block.size, scales))
        return false;
    if (plan.core.round == CVT_RNE && !plan.core.unsigned_zero && run.in_bytes == 4) {
        plan.core.round = CVT_RNE;
        plan.core.unsigned_zero = false;
        round_ordinary(plan, from_words(run), values, scales);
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

INLINE channel magnitude_at(element_run run, size_t i)
{
    typedef uint32_t any_whole __attribute__((aligned(1), may_alias));
    typedef uint16_t any_half __attribute__((aligned(1), may_alias));
    channel x = run.in_bytes == 4 ? ((const any_whole *)run.in)[i] : ((const any_half *)run.in)[i];
    return x & (channel)low_bits(8 * run.in_bytes - 1);
}

// The first round of the knock-out reads the values themselves.
INLINE void halve_values(element_run run, channel *restrict to)
{
    for (size_t at = 0; at < run.count; at += STEP) {
        prefetch_next_chunk(run, 0, at, STEP);
#pragma GCC unroll 1
        for (size_t i = at / 2; i < at / 2 + STEP / 2; i++) {
            channel even = magnitude_at(run, 2 * i), odd = magnitude_at(run, 2 * i + 1);
            to[i] = even > odd ? even : odd;
        }
    }
}

void FOR_THIS_ISA(cvt_maxima)(element_run run, unsigned size, uint32_t *maxima)
{
    _Alignas(CACHE_LINE) channel magnitudes[CHUNK];
    if (run.in_bytes == 4)
        halve_values(from_words(run), magnitudes);
    else
        halve_values((element_run){run.in, .count = run.count, .in_bytes = 2}, magnitudes);
    __builtin_memcpy(maxima, maxima_of(magnitudes, run.count / 2, size / 2),
                     run.count / size * sizeof *maxima);
}

INLINE word is_under(word magnitude, word step)
{
    return (word)((signed_word)(magnitude - step) >> (WORD_BITS - 1));
}

// A binary search among the steps gives the code's three bits, inverted.
INLINE word code_at(word magnitude, const uint32_t *steps)
{
    word under4 = is_under(magnitude, constant(steps[4]));
    word under2 = is_under(magnitude, pick(under4, constant(steps[2]), constant(steps[6])));
    word under1 =
        is_under(magnitude, pick(under2, pick(under4, constant(steps[1]), constant(steps[5])),
                                 pick(under4, constant(steps[3]), constant(steps[7]))));
    return ((~under4 & 4) | (~under2 & 2)) | (~under1 & 1);
}

INLINE void step_run(const block_plan *plan, element_run run, const uint8_t *scales,
                     const uint32_t (*steps)[E2M1_STEPS + 1])
{
    cvt_plan core = plan->core;
    core.dst_is_integer = false;
    unsigned size_bits = (unsigned)__builtin_ctz(plan->block.size);
    for (size_t at = 0; at < run.count; at += CHANNELS) {
        prefetch_next_chunk(run, 1, at, CHANNELS);
        word x = load(run.in, run.in_bytes, at), magnitude = x & magnitude_bits_of(run);
        word sign = (word)((signed_word)(x << (WORD_BITS - 8 * run.in_bytes)) >> (WORD_BITS - 1));
        store(run.out, 1, at,
              with_sign(&core, sign, code_at(magnitude, steps[scales[at >> size_bits]])));
    }
}

void FOR_THIS_ISA(cvt_stepping)(const block_plan *plan, element_run run, const uint8_t *scales,
                                const uint32_t (*steps)[E2M1_STEPS + 1])
{
    if (run.in_bytes == 4)
        step_run(plan, from_words(run), scales, steps);
    else
        step_run(plan, run, scales, steps);
}

#endif
