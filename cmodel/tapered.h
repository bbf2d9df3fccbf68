// HiFloat8, whose mantissa shrinks as the exponent moves away from 0:
//
//   exponent        -22..-16   -15..-8   -7..-4   -3..3   4..7   8..15
//   mantissa bits       0         1         2       3       2      1
//
// Its codes are not in order of value, so the core works on ranks: a magnitude's place in that
// order, from 0 for zero to 127 for Inf. Include word.h or array/simd.h first.
#pragma once

#include "masks.h"

// Ranks and codes agree in runs. Where the exponent is negative a code holds its absolute value,
// so there the `reversed` bits count down.
// clang-format off
static const struct tapered_run {
    uint8_t rank, code, length, reversed, mantissa_bits;
    int8_t exponent; // of its first rank. Rank 0 is zero, and only stands in for 2^-23.
} tapered_runs[] = {
    {  0, 0x00,  8, 0x0, 0, -23}, // 0000ddd
    {  8, 0x70, 16, 0xE, 1, -15}, // 111dddM
    { 24, 0x50, 16, 0xC, 2,  -7}, // 101ddMM
    { 40, 0x30, 16, 0x8, 3,  -3}, // 011dMMM
    { 56, 0x18,  8, 0x0, 3,  -1}, // 0011MMM
    { 64, 0x08, 16, 0x0, 3,   0}, // 0001MMM, 0010MMM
    { 80, 0x20, 16, 0x0, 3,   2}, // 010dMMM
    { 96, 0x40, 16, 0x0, 2,   4}, // 100ddMM
    {112, 0x60, 16, 0x0, 1,   8}, // 110dddM
};
// clang-format on

enum { TAPERED_RUNS = sizeof tapered_runs / sizeof *tapered_runs };

INLINE word lies_in_run(const struct tapered_run *run, word offset)
{
    return below(offset, constant(run->length));
}

INLINE word code_of_rank(word rank)
{
    word code = constant(0);
#pragma GCC unroll 9
    for (const struct tapered_run *run = tapered_runs; run < tapered_runs + TAPERED_RUNS; run++) {
        word offset = rank - run->rank;
        code = pick(lies_in_run(run, offset), (offset ^ run->reversed) + run->code, code);
    }
    return code;
}

// The code has no sign.
INLINE word rank_of_code(word code)
{
    word rank = constant(0);
#pragma GCC unroll 9
    for (const struct tapered_run *run = tapered_runs; run < tapered_runs + TAPERED_RUNS; run++) {
        word offset = code - run->code;
        rank = pick(lies_in_run(run, offset), (offset ^ run->reversed) + run->rank, rank);
    }
    return rank;
}

// Exponents below are biased by TAPERED_BIAS, so that the least value's is 1.
typedef struct {
    word exponent, significand; // with a hidden bit and TAPERED_MANTISSA bits
} tapered_value;

INLINE tapered_value value_of_rank(word rank)
{
    tapered_value value = {constant(0), constant(0)};
#pragma GCC unroll 9
    for (const struct tapered_run *run = tapered_runs; run < tapered_runs + TAPERED_RUNS; run++) {
        word offset = rank - run->rank, is_here = lies_in_run(run, offset);
        word exponent =
            (offset >> run->mantissa_bits) + constant((unsigned)(run->exponent + TAPERED_BIAS));
        value.exponent = pick(is_here, exponent, value.exponent);
        value.significand =
            pick(is_here, offset << (TAPERED_MANTISSA - run->mantissa_bits), value.significand);
    }
    const word hidden = constant(1 << TAPERED_MANTISSA);
    return (tapered_value){value.exponent - is_zero(rank),
                           (hidden | (value.significand & (hidden - 1))) & ~is_zero(rank)};
}

// A binade's values are `base` plus their count of steps, which has `lost_bits` fewer bits than
// the longest significand. The exponent is at least 1; past the top, the last run goes on.
typedef struct {
    word lost_bits, base;
} tapered_binade;

INLINE tapered_binade binade_at(word exponent)
{
    tapered_binade binade = {constant(0), constant(0)};
#pragma GCC unroll 9
    for (const struct tapered_run *run = tapered_runs; run < tapered_runs + TAPERED_RUNS; run++) {
        word binades = exponent - constant((unsigned)(run->exponent + TAPERED_BIAS));
        word is_earlier = signed_below(binades, constant(0));
        word lost_bits = constant((unsigned)(TAPERED_MANTISSA - run->mantissa_bits));
        binade.lost_bits = pick(is_earlier, binade.lost_bits, lost_bits);
        binade.base =
            pick(is_earlier, binade.base, ((binades - 1) << run->mantissa_bits) + run->rank);
    }
    return binade;
}
