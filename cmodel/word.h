// The word that the reference model computes with. array/simd.h offers the same few operations
// on a vector of channels, which is all it takes to vectorise core.h.
// A condition is a mask: all ones for true, all zeros for false.
#pragma once

#include "format.h"

typedef uint64_t word;
enum { WORD_BITS = 64 };

INLINE word constant(uint64_t value)
{
    return value;
}

INLINE word equal(word a, word b)
{
    return -(word)(a == b);
}

INLINE word below(word a, word b)
{
    return -(word)(a < b);
}

INLINE word signed_below(word a, word b)
{
    return -(word)((int64_t)a < (int64_t)b);
}

INLINE word pick(word condition, word if_true, word if_false)
{
    return (condition & if_true) | (~condition & if_false);
}

INLINE word minimum(word a, word b)
{
    return pick(below(a, b), a, b);
}

INLINE word signed_maximum(word a, word b)
{
    return pick(signed_below(a, b), b, a);
}

// Lets a vector skip work that none of its channels needs. The reference never skips.
INLINE bool may_hold(word condition)
{
    (void)condition;
    return true;
}

// Shifts right by 1 to WORD_BITS - 1 places; what falls off lands at the top of `rest`.
INLINE word split(word value, word places, word *rest)
{
    *rest = value << (WORD_BITS - places);
    return value >> places;
}
