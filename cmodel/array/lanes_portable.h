// The lane operations of lanes.h for any little-endian processor.
#pragma once

INLINE word pick(word condition, word if_true, word if_false)
{
    return (condition & if_true) | (~condition & if_false);
}

INLINE word below(word a, word b)
{
    return (word)(a < b);
}

INLINE word minimum(word a, word b)
{
    return pick(below(a, b), a, b);
}

INLINE word signed_maximum(word a, word b)
{
    return pick(signed_below(a, b), b, a);
}

INLINE word split(word value, word places, word *rest)
{
    *rest = value << (WORD_BITS - places);
    return value >> places;
}

INLINE bool may_hold(word condition)
{
    uint64_t halves[2];
    __builtin_memcpy(halves, &condition, sizeof halves);
    return halves[0] | halves[1];
}

INLINE word widen(const uint8_t *from, unsigned bytes)
{
    word value = {0};
    for (size_t i = 0; i < LANES; i++) {
        for (size_t byte = 0; byte < bytes; byte++)
            value[i] |= (lane)((lane)from[i * bytes + byte] << 8 * byte);
    }
    return value;
}

INLINE void narrow(uint8_t *to, unsigned bytes, word value)
{
    for (size_t i = 0; i < LANES; i++) {
        for (size_t byte = 0; byte < bytes; byte++)
            to[i * bytes + byte] = (uint8_t)(value[i] >> 8 * byte);
    }
}

INLINE void load_halves(const uint8_t *from, word *low, word *high)
{
    lane pairs[LANES][2];
    __builtin_memcpy(pairs, from, sizeof pairs);
    for (size_t i = 0; i < LANES; i++) {
        (*low)[i] = pairs[i][0];
        (*high)[i] = pairs[i][1];
    }
}

INLINE void store_pairs(uint64_t *to, word low, word high)
{
    for (size_t i = 0; i < LANES; i++)
        to[i] = low[i] | (uint64_t)high[i] << 32;
}
