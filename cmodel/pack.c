// Packs: several elements side by side, element 0 lowest. They are converted as arrays.
#include "format.h"

enum { AT_ONCE = 1024 }; // elements

// One side's packs, and how their elements lie.
typedef struct {
    unsigned lanes, slot_bits, bytes; // bytes: an element of an array
    size_t stride;
} side;

static side side_of(cvt_format format, unsigned lanes, size_t stride)
{
    const cvt_format_row f = row_of(format);
    return (side){lanes, slot_bits(&f), format_bytes(&f), stride};
}

static size_t pack_bytes(side s)
{
    return (s.lanes * s.slot_bits + 7) / 8;
}

static bool is_an_array(side s)
{
    return s.slot_bits >= 8 && s.stride == pack_bytes(s);
}

// Packs with nothing between them can be taken for one long pack.
static side joined(side s, size_t *count)
{
    if (8 * s.stride == (size_t)s.lanes * s.slot_bits) {
        s.lanes *= (unsigned)*count;
        s.stride *= *count;
        *count = 1;
    }
    return s;
}

// Returns the elements of some packs as an array, which is in `room` unless they were one already.
static const void *spread(side s, const uint8_t *restrict packs, size_t count,
                          uint8_t *restrict room)
{
    if (is_an_array(s))
        return packs;
    s = joined(s, &count);
    uint8_t *to = room;
    for (size_t n = 0; n < count; n++, packs += s.stride, to += s.lanes * s.bytes) {
        if (s.slot_bits >= 8)
            __builtin_memcpy(to, packs, pack_bytes(s));
        for (size_t i = 0; s.slot_bits == 4 && i < pack_bytes(s); i++) {
            to[2 * i] = packs[i] & 0xF;
            to[2 * i + 1] = packs[i] >> 4; // if it is spare, the next pack overwrites it
        }
    }
    return room;
}

static void gather(side s, const uint8_t *restrict array, size_t count, uint8_t *restrict packs)
{
    __builtin_memset(packs, 0, count * s.stride);
    s = joined(s, &count);
    for (size_t n = 0; n < count; n++, packs += s.stride, array += s.lanes * s.bytes) {
        if (s.slot_bits >= 8)
            __builtin_memcpy(packs, array, pack_bytes(s));
        for (size_t i = 0; s.slot_bits == 4 && i < s.lanes / 2; i++)
            packs[i] = (uint8_t)(array[2 * i] | array[2 * i + 1] << 4);
        if (s.slot_bits == 4 && s.lanes % 2)
            packs[s.lanes / 2] = array[s.lanes - 1];
    }
}

static void join_flags(uint8_t *flags, unsigned lanes, size_t count, uint8_t *to)
{
    for (; lanes % 2 == 0; lanes /= 2) { // neighbours first, which vectorises
        for (size_t i = 0; i < count * lanes / 2; i++)
            flags[i] = flags[2 * i] | flags[2 * i + 1];
    }
    __builtin_memset(to, 0, count);
    for (unsigned k = 0; k < lanes; k++) {
        for (size_t n = 0; n < count; n++)
            to[n] |= flags[n * lanes + k];
    }
}

cvt_status cvt_convert_packs(const cvt_arrays *arrays, const cvt_packing *packing)
{
    cvt_arrays part = *arrays;
    part.count = 0;
    cvt_status status = cvt_convert_arrays(&part);
    if (status != CVT_OK)
        return status;
    unsigned lanes = packing->lanes;
    side from = side_of(arrays->src, lanes, packing->in_stride);
    side to = side_of(arrays->dst, lanes, packing->out_stride);
    side seeds = side_of(CVT_INTEGER(true, 32), lanes, packing->seed_stride);
    bool has_seeds = arrays->policy && arrays->policy->round == CVT_SR;
    if (lanes < 1 || lanes > CVT_MAX_LANES || from.stride < pack_bytes(from) ||
        to.stride < pack_bytes(to) || (has_seeds && seeds.stride < pack_bytes(seeds)) ||
        (arrays->count && (!arrays->in || !arrays->out)))
        return CVT_BAD_OPERAND;

    uint64_t in[AT_ONCE], out[AT_ONCE];
    uint32_t seed_room[AT_ONCE];
    uint8_t flags[AT_ONCE];
    for (size_t done = 0, count; done < arrays->count; done += count) {
        count = arrays->count - done < AT_ONCE / lanes ? arrays->count - done : AT_ONCE / lanes;
        uint8_t *results = (uint8_t *)arrays->out + done * to.stride;
        part.count = count * lanes;
        part.in =
            spread(from, (const uint8_t *)arrays->in + done * from.stride, count, (uint8_t *)in);
        if (has_seeds)
            part.seeds = spread(seeds, (const uint8_t *)arrays->seeds + done * seeds.stride, count,
                                (uint8_t *)seed_room);
        part.out = is_an_array(to) ? results : (uint8_t *)out;
        part.flags = arrays->flags ? flags : NULL;
        cvt_convert_arrays(&part);
        if (!is_an_array(to))
            gather(to, (const uint8_t *)out, count, results);
        if (arrays->flags)
            join_flags(flags, lanes, count, arrays->flags + done);
    }
    return CVT_OK;
}

// ---- One pack of at most 64 bits on one side, and separate numbers on the other ----

enum { MOST_IN_A_WORD = 16 };

static cvt_status prepare_word(cvt_format src, cvt_format dst, side word, const uint32_t *seeds,
                               const cvt_policy *policy, cvt_plan *plan)
{
    cvt_status status = cvt_prepare(src, dst, policy, plan);
    if (status != CVT_OK)
        return status;
    if (word.lanes == 0 || word.lanes > 64 / word.slot_bits)
        return CVT_BAD_OPERAND;
    return plan->stochastic && !seeds ? CVT_NO_SEEDS : CVT_OK;
}

cvt_status cvt_pack(cvt_format src, const uint64_t *x, unsigned count, cvt_format dst,
                    const uint32_t *seeds, const cvt_policy *policy, cvt_result *result)
{
    side word = side_of(dst, count, sizeof result->y);
    cvt_plan plan;
    cvt_status status = prepare_word(src, dst, word, seeds, policy, &plan);
    if (status != CVT_OK)
        return status;
    uint8_t array[MOST_IN_A_WORD + sizeof(uint64_t)];
    unsigned flags = 0;
    for (unsigned i = 0; i < count; i++) {
        cvt_result one = cvt_apply(&plan, x[i], seeds ? seeds[i] : 0);
        __builtin_memcpy(array + i * word.bytes, &one.y, sizeof one.y);
        flags |= one.flags;
    }
    gather(word, array, 1, (uint8_t *)&result->y);
    result->flags = flags;
    return CVT_OK;
}

cvt_status cvt_unpack(cvt_format src, uint64_t packed, unsigned count, cvt_format dst,
                      const uint32_t *seeds, const cvt_policy *policy, cvt_result *results)
{
    side word = side_of(src, count, sizeof packed);
    cvt_plan plan;
    cvt_status status = prepare_word(src, dst, word, seeds, policy, &plan);
    if (status != CVT_OK)
        return status;
    // Each element is read as the low end of eight bytes, so both have some to spare.
    uint8_t pack[2 * sizeof packed] = {0}, room[MOST_IN_A_WORD + sizeof packed] = {0};
    __builtin_memcpy(pack, &packed, sizeof packed);
    const uint8_t *array = spread(word, pack, 1, room);
    for (unsigned i = 0; i < count; i++) {
        uint64_t x;
        __builtin_memcpy(&x, array + i * word.bytes, sizeof x);
        results[i] = cvt_apply(&plan, x, seeds ? seeds[i] : 0);
    }
    return CVT_OK;
}
