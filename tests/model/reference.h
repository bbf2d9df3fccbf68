// The element rules of docs/semantics.md in exact arithmetic, with MPFR doing the rounding.
#pragma once

#include "numbers.h"

#include <mpfr.h>

enum { PRECISION = 64 }; // holds any code or integer; everything else only scales or drops bits

static inline unsigned random_bits_of(const conversion *c)
{
    return c->policy.sr_width ? c->policy.sr_width
                              : MIN(mantissa_bits(c->src) - mantissa_bits(c->dst), 32);
}

// The spacing of the destination's values around a non-zero number is 2^step_exponent.
static inline long step_exponent(cvt_format dst, mpfr_srcptr exact, bool with_subnormals)
{
    long exponent = mpfr_get_exp(exact) - 1;
    return (with_subnormals ? MAX(exponent, least_exponent(dst)) : exponent) - mantissa_bits(dst);
}

// floor(f * 2^width), where f is the part of a step by which `exact` passes a multiple of it.
static inline uint64_t leading_fraction(mpfr_srcptr exact, long step, unsigned width)
{
    MPFR_DECL_INIT(f, PRECISION);
    mpfr_mul_2si(f, exact, -step, MPFR_RNDN);
    mpfr_frac(f, f, MPFR_RNDN);
    mpfr_abs(f, f, MPFR_RNDN);
    mpfr_mul_2ui(f, f, width, MPFR_RNDN);
    return mpfr_get_uj(f, MPFR_RNDZ);
}

static inline mpfr_rnd_t direction(const conversion *c, mpfr_srcptr exact, long step, uint32_t seed)
{
    static const mpfr_rnd_t plain[] = {
        [CVT_RNE] = MPFR_RNDN, [CVT_RTZ] = MPFR_RNDZ, [CVT_RUP] = MPFR_RNDU, [CVT_RDN] = MPFR_RNDD};
    if (c->policy.round == CVT_SR) {
        unsigned w = random_bits_of(c);
        uint64_t r = c->policy.sr_low ? seed & ones(w) : seed >> (32 - w);
        return leading_fraction(exact, step, w) + r > ones(w) ? MPFR_RNDA : MPFR_RNDZ;
    }
    if (c->policy.round == CVT_RTO) // in the upper half of a double step, the lower code is odd
        return leading_fraction(exact, step + 1, 1) ? MPFR_RNDZ : MPFR_RNDA;
    return plain[c->policy.round];
}

// Rounds to a multiple of 2^step, and returns whether that changed the number.
static inline bool round_to_step(mpfr_ptr rounded, mpfr_srcptr exact, long step,
                                 const conversion *c, uint32_t seed)
{
    mpfr_mul_2si(rounded, exact, -step, MPFR_RNDN);
    int error = c->policy.round == CVT_RNA
                    ? mpfr_round(rounded, rounded)
                    : mpfr_rint(rounded, rounded, direction(c, exact, step, seed));
    mpfr_mul_2si(rounded, rounded, step, MPFR_RNDN);
    return error != 0;
}

static inline uint64_t reference_zero(const conversion *c, bool negative)
{
    bool has_one_zero = has_specials(c->dst, CVT_SPECIALS_FNUZ) || c->policy.positive_zero;
    return sign_code(c->dst, negative && !has_one_zero);
}

static inline uint64_t reference_quiet_nan(cvt_format f, bool negative)
{
    switch (cvt_format_info(f)->specials) {
    case CVT_SPECIALS_IEEE:
        return sign_code(f, negative) | (top_field(f) << 1 | 1) << mantissa_bits(f) >> 1;
    case CVT_SPECIALS_FNUZ:
        return sign_code(f, true);
    case CVT_SPECIALS_NONE:
        return 0;
    default:
        return sign_code(f, negative) | ones(unsigned_bits(f));
    }
}

// Inf, else NaN, else the largest value.
static inline uint64_t reference_infinity(cvt_format f, bool negative, bool saturate)
{
    if (saturate || has_specials(f, CVT_SPECIALS_NONE))
        return sign_code(f, negative) | largest_finite(f);
    if (has_specials(f, CVT_SPECIALS_IEEE))
        return sign_code(f, negative) | top_field(f) << mantissa_bits(f);
    return reference_quiet_nan(f, negative);
}

static inline uint64_t reference_nan(const conversion *c, uint64_t x)
{
    bool negative = is_negative(c->src, x);
    if (c->policy.nan == CVT_NAN_INF)
        return reference_infinity(c->dst, negative, c->policy.saturate_inf);
    if (c->policy.nan == CVT_NAN_CODE)
        return c->policy.nan_code;
    if (c->policy.nan == CVT_NAN_SIGNED_CODE)
        return (c->policy.nan_code & ~sign_code(c->dst, true)) | sign_code(c->dst, negative);
    if (c->policy.nan != CVT_NAN_PAYLOAD || !has_specials(c->src, CVT_SPECIALS_IEEE) ||
        !has_specials(c->dst, CVT_SPECIALS_IEEE))
        return reference_quiet_nan(c->dst, negative);
    double payload = ldexp((double)(x & ones(mantissa_bits(c->src))),
                           (int)mantissa_bits(c->dst) - (int)mantissa_bits(c->src));
    return reference_infinity(c->dst, negative, false) | (uint64_t)payload |
           (payload != floor(payload));
}

// Converts a finite number that is already scaled.
static inline cvt_result reference_number(const conversion *c, mpfr_srcptr exact, uint32_t seed)
{
    const cvt_policy *p = &c->policy;
    bool negative = mpfr_signbit(exact);
    if (mpfr_zero_p(exact))
        return (cvt_result){reference_zero(c, negative), 0};

    MPFR_DECL_INIT(rounded, PRECISION);
    round_to_step(rounded, exact, step_exponent(c->dst, exact, false), c, seed);
    bool tiny = mpfr_get_exp(rounded) - 1 < least_exponent(c->dst);
    bool below_normal = mpfr_get_exp(exact) - 1 < least_exponent(c->dst);
    if ((p->flush == CVT_FLUSH_BEFORE && below_normal) || (p->flush == CVT_FLUSH_AFTER && tiny))
        return (cvt_result){reference_zero(c, negative), CVT_UNDERFLOW | CVT_INEXACT};

    bool inexact = round_to_step(rounded, exact, step_exponent(c->dst, exact, true), c, seed);
    double value = mpfr_get_d(rounded, MPFR_RNDN); // exact, or Inf
    if (fabs(value) > value_of(c->dst, largest_finite(c->dst))) {
        bool saturate = p->saturate_overflow || p->round == CVT_RTZ || p->round == CVT_RTO ||
                        p->round == (negative ? CVT_RUP : CVT_RDN);
        return (cvt_result){reference_infinity(c->dst, negative, saturate),
                            CVT_OVERFLOW | CVT_INEXACT};
    }
    return (cvt_result){value == 0 ? reference_zero(c, negative) : code_of(c->dst, value),
                        (inexact ? CVT_INEXACT : 0) | (inexact && tiny ? CVT_UNDERFLOW : 0)};
}

static inline void set_exact(mpfr_ptr exact, const conversion *c, uint64_t x)
{
    bool counts_as_zero = c->policy.daz && class_of(c->src, x) == CVT_SUBNORMAL;
    mpfr_set_d(exact, value_of(c->src, x) * (counts_as_zero ? 0 : 1), MPFR_RNDN);
    mpfr_mul_2si(exact, exact, c->policy.scale, MPFR_RNDN);
}

static inline cvt_result reference(const conversion *c, uint64_t x, uint32_t seed)
{
    cvt_class kind = class_of(c->src, x);
    if (is_nan(c->src, x)) {
        uint64_t y = reference_nan(c, x);
        return (cvt_result){y, kind == CVT_QUIET_NAN && is_nan(c->dst, y) ? 0 : CVT_INVALID};
    }
    if (kind == CVT_INFINITE) {
        uint64_t y = reference_infinity(c->dst, is_negative(c->src, x), c->policy.saturate_inf);
        return (cvt_result){y, class_of(c->dst, y) == CVT_INFINITE ? 0 : CVT_INVALID};
    }
    MPFR_DECL_INIT(exact, PRECISION);
    set_exact(exact, c, x);
    return reference_number(c, exact, seed);
}

static inline void expect_reference(const conversion *c, uint64_t x, uint32_t seed)
{
    expect_result("against MPFR", c, x, seed, convert(c, x, seed), reference(c, x, seed));
}
