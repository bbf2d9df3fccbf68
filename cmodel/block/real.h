// Products and quotients, in integers, for the rounding core to round. Include word.h first.
#pragma once

#include "../core.h"

// A decoded number, worth significand * 2^(exponent - POINT). Unless it is zero, its leading one is
// at POINT. To the core it is an f64 without a bias.
typedef decoded real;
enum { POINT = 52 };

// The most significant bits of an operand: an f32 has 24, and its product with an e4m3 has 28.
enum { F32_DIGITS = 24, OPERAND_DIGITS = 28 };
// Enough of a quotient for an e2m1, 32 random bits, and the half that a variant adds.
enum { MOST_QUOTIENT_DIGITS = 36 };

INLINE cvt_plan plan_to_real(cvt_format format, bool daz)
{
    return make_plan(format, CVT_F64, &(cvt_policy){.daz = daz});
}

INLINE cvt_plan plan_from_real(cvt_format format, const cvt_policy *policy)
{
    cvt_plan plan = make_plan(CVT_F64, format, policy);
    plan.normalise = true; // a zero may have any exponent
    return plan;
}

INLINE real real_of_code(const cvt_plan *to_real, word code)
{
    real r = decode(to_real, code);
    r.exponent += to_real->rebias - (word)to_real->dst_bias;
    r.significand >>= to_real->drop;
    return r;
}

// As the core's stage `scale` leaves a number.
INLINE decoded rebiased(const cvt_plan *from_real, real r)
{
    return scale(from_real, r, (word)from_real->dst_bias);
}

INLINE word code_of_real(const cvt_plan *from_real, real r, word seed)
{
    return round_and_encode(from_real, rebiased(from_real, r), seed).y;
}

INLINE word top_digits(real r, unsigned digits)
{
    return r.significand >> (POINT + 1 - digits) & low_bits(digits);
}

// Exact. `b` has no more digits than an f32.
INLINE real product(real a, real b)
{
    enum { PRODUCT_POINT = OPERAND_DIGITS + F32_DIGITS - 2 };
    word digits = top_digits(a, OPERAND_DIGITS) * top_digits(b, F32_DIGITS);
    word carries = bit_is_set(digits, PRODUCT_POINT + 1);
    word is_nan = a.is_nan | b.is_nan | ((a.is_special | b.is_special) & is_zero(digits));
    return (real){.sign = a.sign ^ b.sign,
                  .is_special = a.is_special | b.is_special,
                  .is_nan = is_nan,
                  .exponent = plus_one_if(carries, a.exponent + b.exponent),
                  .significand = pick(carries, digits, digits << 1) << (POINT - PRODUCT_POINT - 1)};
}

// Long division, to so many digits. A remainder is jammed into the lowest bit, so the quotient
// rounds to fewer digits as the exact one would.
INLINE real quotient(real a, real b, unsigned digits)
{
    word remainder = top_digits(a, OPERAND_DIGITS), divisor = top_digits(b, OPERAND_DIGITS);
    word borrows = below(remainder, divisor), significand = 0;
    remainder = pick(borrows, remainder << 1, remainder);
#pragma GCC unroll 36
    for (unsigned i = 0; i < MOST_QUOTIENT_DIGITS; i++) { // counted, so that it becomes a netlist
        if (i < digits) {
            word fits = ~below(remainder, divisor);
            remainder = ((remainder - (fits & divisor)) & low_bits(OPERAND_DIGITS)) << 1;
            significand |= fits & UINT64_C(1) << (POINT - i);
        }
    }
    significand |= ~is_zero(remainder) & 1;
    word is_nan = a.is_nan | b.is_nan | (a.is_special & b.is_special) |
                  (is_zero(a.significand) & is_zero(divisor));
    return (real){.sign = a.sign ^ b.sign,
                  .is_special = is_nan | a.is_special | is_zero(divisor),
                  .is_nan = is_nan,
                  .exponent = a.exponent - b.exponent - (borrows & 1),
                  .significand = significand & ~b.is_special};
}
