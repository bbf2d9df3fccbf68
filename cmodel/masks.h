// Small steps on words, for the rounding core. A condition is a mask, all ones or all zeros, so
// that `pick` and `&` can stand in for a branch. Include word.h or array/simd.h first.
#pragma once

INLINE word is_zero(word value)
{
    return equal(value, constant(0));
}

// Whether to do work that few numbers need. Among many short channels some number too often does,
// and a test would cost more than it saves.
INLINE bool seldom_holds(word condition)
{
    return WORD_BITS == 16 || may_hold(condition);
}

INLINE word is_odd(word value)
{
    return -(value & 1);
}

INLINE word bit_is_set(word value, unsigned bit)
{
    return is_odd(value >> bit);
}

INLINE word plus_one_if(word condition, word value)
{
    return value - condition; // all ones is -1
}

INLINE word negated_if(word condition, word value)
{
    return plus_one_if(condition, value ^ condition);
}

// The first of the pair for a positive number, and the second for a negative one.
INLINE word by_sign(word sign, const uint64_t pair[2])
{
    return constant(pair[0]) ^ (sign & constant(pair[0] ^ pair[1]));
}

// A fraction in units of 2^-64, cut to a word.
INLINE uint64_t top_bits(uint64_t fraction)
{
    return fraction >> (64 - WORD_BITS);
}

// As `split`, but also by 0 places or by the whole word.
INLINE word split_fully(word value, word places, word *rest)
{
    word by_none = is_zero(places), by_all = equal(places, constant(WORD_BITS));
    word kept = split(value, pick(by_none | by_all, constant(1), places), rest);
    *rest = pick(by_all, value, *rest) & ~by_none;
    return pick(by_none, value, kept) & ~by_all;
}

// Shifts right by less than a word. If a 1 falls off, the lowest bit is set: it is jammed.
INLINE word shift_right_jam(word value, word places)
{
    word shifted = value >> places;
    return shifted | (~equal(shifted << places, value) & 1);
}
