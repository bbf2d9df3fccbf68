// The element rules of docs/semantics.md in exact arithmetic, with MPFR doing the rounding.
#pragma once

#include "numbers.h"

#include <mpfr.h>

enum { PRECISION = 64 }; // holds any code or integer; everything else only scales or drops bits

static inline unsigned random_bits_of(const conversion *c)
{
    unsigned from = is_integer(c->src) ? 23 : mantissa_bits(c->src);
    unsigned to = is_integer(c->dst) ? 0 : mantissa_bits(c->dst);
    return c->policy.sr_width ? c->policy.sr_width : from > to ? MIN(from - to, 32) : 0;
}

static inline bool has_rule(const conversion *c, unsigned rule)
{
    return c->policy.flag_rules & rule;
}

static inline cvt_negative negative_rule(const conversion *c)
{
    cvt_negative usual = c->dst == CVT_E8M0 ? CVT_NEGATIVE_ABS : CVT_NEGATIVE_NAN;
    return c->policy.negative ? c->policy.negative : usual;
}

static inline bool counts_as_negative(const conversion *c, uint64_t x)
{
    return is_negative(c->src, x) &&
           !(row_of(c->dst).is_unsigned && negative_rule(c) == CVT_NEGATIVE_ABS);
}

static inline void set_magnitude(mpfr_ptr value, cvt_format f, uint64_t x)
{
    int exponent;
    uint64_t significand = significand_of(f, x, &exponent);
    mpfr_set_uj_2exp(value, significand, exponent, MPFR_RNDN);
}

// ---- Rounding ----

// The spacing of the destination's values around a non-zero number is 2^step_exponent.
static inline long step_exponent(cvt_format dst, mpfr_srcptr exact, bool with_subnormals)
{
    long exponent = mpfr_get_exp(exact) - 1;
    if (with_subnormals && has_subnormals(dst))
        exponent = MAX(exponent, least_exponent(dst));
    return is_integer(dst) ? 0 : exponent - mantissa_bits(dst);
}

// f * 2^width as a whole number, where f is the part of a step by which `exact` passes a multiple
// of it.
static inline uint64_t leading_fraction(mpfr_srcptr exact, long step, unsigned width,
                                        cvt_sr_variant variant)
{
    MPFR_DECL_INIT(f, PRECISION);
    mpfr_mul_2si(f, exact, -step, MPFR_RNDN);
    mpfr_frac(f, f, MPFR_RNDN);
    mpfr_abs(f, f, MPFR_RNDN);
    mpfr_mul_2ui(f, f, width, MPFR_RNDN);
    if (variant == CVT_SR_B)
        mpfr_round(f, f);
    return mpfr_get_uj(f, variant == CVT_SR_C ? MPFR_RNDN : MPFR_RNDZ);
}

// Whether the code at or inside `exact` is odd. Without a mantissa, a code is an exponent field.
static inline bool inner_is_odd(cvt_format dst, mpfr_srcptr exact, long step)
{
    bool odd_steps = leading_fraction(exact, step + 1, 1, CVT_SR_A);
    return mantissa_bits(dst) ? odd_steps : odd_steps && (step + row_of(dst).bias) % 2;
}

static inline mpfr_rnd_t direction(const conversion *c, mpfr_srcptr exact, long step, uint32_t seed)
{
    static const mpfr_rnd_t plain[] = {
        [CVT_RNE] = MPFR_RNDN, [CVT_RTZ] = MPFR_RNDZ, [CVT_RUP] = MPFR_RNDU, [CVT_RDN] = MPFR_RNDD};
    if (c->policy.round == CVT_SR) {
        unsigned w = random_bits_of(c);
        uint64_t r = c->policy.sr_low ? seed & ones(w) : seed >> (32 - w);
        uint64_t t = leading_fraction(exact, step, w, c->policy.sr_variant);
        return t + r > ones(w) ? MPFR_RNDA : MPFR_RNDZ;
    }
    if (c->policy.round == CVT_RTO)
        return inner_is_odd(c->dst, exact, step) ? MPFR_RNDZ : MPFR_RNDA;
    bool is_tie_of_powers = c->policy.round == CVT_RNE && !mantissa_bits(c->dst) &&
                            mpfr_min_prec(exact) == 2 && mpfr_get_exp(exact) - 1 == step;
    if (is_tie_of_powers)
        return inner_is_odd(c->dst, exact, step) ? MPFR_RNDA : MPFR_RNDZ;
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

// ---- Results that are no rounded value ----

// Zero, or the least magnitude of a format that has none.
static inline uint64_t reference_zero(const conversion *c, bool negative)
{
    bool has_one_zero = has_one_nan(c->dst) || c->policy.positive_zero;
    return sign_code(c->dst, negative && (!has_one_zero || class_of(c->dst, 0) != CVT_ZERO));
}

static inline uint64_t reference_quiet_nan(cvt_format f, bool negative)
{
    if (has_specials(f, CVT_SPECIALS_NONE))
        return 0;
    if (has_one_nan(f) && !row_of(f).is_unsigned)
        return sign_code(f, true);
    uint64_t all = ones(mantissa_bits(f));
    return sign_code(f, negative) |
           code_from(f, top_field(f), has_specials(f, CVT_SPECIALS_IEEE) ? all / 2 + 1 : all);
}

static inline bool has_inf(cvt_format f)
{
    return has_specials(f, CVT_SPECIALS_IEEE) || has_specials(f, CVT_SPECIALS_INUZ);
}

static inline uint64_t made_nan(const conversion *c, bool negative)
{
    bool has_code = c->policy.nan == CVT_NAN_ALL_CODE && !has_specials(c->dst, CVT_SPECIALS_NONE);
    return has_code ? c->policy.nan_code : reference_quiet_nan(c->dst, negative);
}

// Inf, else NaN, else the largest value.
static inline uint64_t reference_infinity(const conversion *c, bool negative, bool saturate)
{
    cvt_format f = c->dst;
    if (negative && row_of(f).is_unsigned)
        return negative_rule(c) == CVT_NEGATIVE_NAN ? made_nan(c, false) : 0;
    if (saturate || has_specials(f, CVT_SPECIALS_NONE))
        return sign_code(f, negative) | largest_finite(f);
    return has_inf(f) ? sign_code(f, negative) | (largest_finite(f) + code_step(f))
                      : made_nan(c, negative);
}

static inline uint64_t reference_nan(const conversion *c, uint64_t x)
{
    bool negative = counts_as_negative(c, x);
    cvt_nan_rule rule = c->policy.nan;
    if (rule == CVT_NAN_INF)
        return reference_infinity(c, negative, c->policy.saturate_inf);
    if (rule == CVT_NAN_CODE || rule == CVT_NAN_ALL_CODE)
        return c->policy.nan_code;
    if (rule == CVT_NAN_SIGNED_CODE)
        return (c->policy.nan_code & ~sign_code(c->dst, true)) | sign_code(c->dst, negative);
    if ((rule != CVT_NAN_PAYLOAD && rule != CVT_NAN_QUIET) ||
        !has_specials(c->src, CVT_SPECIALS_IEEE) || !has_specials(c->dst, CVT_SPECIALS_IEEE))
        return reference_quiet_nan(c->dst, negative);
    uint64_t at_the_top = mantissa_of(c->src, x) << (64 - mantissa_bits(c->src));
    uint64_t payload = at_the_top >> (64 - mantissa_bits(c->dst));
    if (rule == CVT_NAN_QUIET)
        return reference_quiet_nan(c->dst, negative) | code_from(c->dst, 0, payload);
    payload |= at_the_top << mantissa_bits(c->dst) != 0;
    return sign_code(c->dst, negative) | code_from(c->dst, top_field(c->dst), payload);
}

static inline cvt_result reference_overflow(const conversion *c, bool negative)
{
    const cvt_policy *p = &c->policy;
    bool toward_zero = p->round == CVT_RTZ || p->round == (negative ? CVT_RUP : CVT_RDN);
    if (negative && row_of(c->dst).is_unsigned)
        return (cvt_result){toward_zero ? 0 : reference_infinity(c, true, false), CVT_INVALID};
    bool inf_is_odd = has_inf(c->dst) && !(largest_finite(c->dst) & code_step(c->dst));
    bool saturate = p->saturate_overflow || toward_zero || (p->round == CVT_RTO && !inf_is_odd);
    return (cvt_result){reference_infinity(c, negative, saturate),
                        has_rule(c, CVT_FLAGS_OVERFLOW_INVALID) ? CVT_INVALID
                                                                : CVT_OVERFLOW | CVT_INEXACT};
}

static inline cvt_result reference_invalid_integer(const conversion *c, bool nan, bool negative)
{
    uint64_t least = sign_code(c->dst, true), largest = largest_finite(c->dst);
    if (c->policy.int_invalid == CVT_INT_INDEFINITE)
        return (cvt_result){least ? least : largest, CVT_INVALID};
    if (nan && c->policy.int_invalid == CVT_INT_TOP_BIT)
        return (cvt_result){least ? least : largest / 2 + 1, CVT_INVALID};
    if (nan)
        return (cvt_result){c->policy.int_invalid == CVT_INT_MAX ? largest : 0, CVT_INVALID};
    return (cvt_result){negative ? least : largest, CVT_INVALID};
}

// ---- Finite numbers, already scaled ----

static inline cvt_result reference_integer(const conversion *c, mpfr_srcptr exact, uint32_t seed)
{
    MPFR_DECL_INIT(rounded, PRECISION);
    MPFR_DECL_INIT(limit, PRECISION);
    bool negative = mpfr_signbit(exact), inexact = round_to_step(rounded, exact, 0, c, seed);
    set_magnitude(limit, c->dst, negative ? sign_code(c->dst, true) : largest_finite(c->dst));
    if (mpfr_cmpabs(rounded, limit) > 0)
        return reference_invalid_integer(c, false, negative);
    uint64_t y =
        negative ? (uint64_t)mpfr_get_sj(rounded, MPFR_RNDZ) : mpfr_get_uj(rounded, MPFR_RNDZ);
    return (cvt_result){y & ones(code_bits(c->dst)), inexact ? CVT_INEXACT : 0};
}

// The format must hold the value, which is not zero.
static inline uint64_t code_of_exact(cvt_format f, mpfr_srcptr value)
{
    MPFR_DECL_INIT(steps, PRECISION);
    long exponent = mpfr_get_exp(value) - 1;
    mpfr_mul_2si(steps, value, -step_exponent(f, value, true), MPFR_RNDN);
    mpfr_abs(steps, steps, MPFR_RNDN);
    return sign_code(f, mpfr_signbit(value)) |
           code_from(f, exponent < least_exponent(f) ? 0 : exponent + row_of(f).bias,
                     mpfr_get_uj(steps, MPFR_RNDZ) & ones(mantissa_bits(f)));
}

static inline cvt_result reference_float(const conversion *c, mpfr_srcptr exact, uint32_t seed)
{
    const cvt_policy *p = &c->policy;
    cvt_format dst = c->dst;
    bool negative = mpfr_signbit(exact), has_zero = class_of(dst, 0) == CVT_ZERO;
    uint64_t zero = reference_zero(c, negative);
    if (mpfr_zero_p(exact))
        return (cvt_result){zero, has_zero ? 0 : CVT_UNDERFLOW | CVT_INEXACT};
    if (negative && row_of(dst).is_unsigned && !has_zero)
        return reference_overflow(c, true);

    MPFR_DECL_INIT(rounded, PRECISION);
    MPFR_DECL_INIT(least_normal, PRECISION);
    MPFR_DECL_INIT(largest, PRECISION);
    set_magnitude(least_normal, dst,
                  has_subnormals(dst) ? code_from(dst, 1, 0) : has_zero * code_step(dst));
    set_magnitude(largest, dst, largest_finite(dst));
    round_to_step(rounded, exact, step_exponent(dst, exact, false), c, seed);
    bool tiny_after = mpfr_cmpabs(rounded, least_normal) < 0;
    bool tiny_before = mpfr_cmpabs(exact, least_normal) < 0;
    if (p->flush == CVT_FLUSH_BEFORE ? tiny_before : p->flush == CVT_FLUSH_AFTER && tiny_after)
        return (cvt_result){zero,
                            CVT_UNDERFLOW | (has_rule(c, CVT_FLAGS_FLUSH_EXACT) ? 0 : CVT_INEXACT)};
    if (!has_subnormals(dst) && tiny_after)
        return (cvt_result){zero, CVT_UNDERFLOW | CVT_INEXACT};

    bool inexact = round_to_step(rounded, exact, step_exponent(dst, exact, true), c, seed);
    bool below_zero = negative && row_of(dst).is_unsigned && !mpfr_zero_p(rounded);
    if (below_zero || mpfr_cmpabs(rounded, largest) > 0)
        return reference_overflow(c, negative);
    bool tiny = p->tininess_before ? tiny_before : tiny_after;
    return (cvt_result){mpfr_zero_p(rounded) ? zero : code_of_exact(dst, rounded),
                        (inexact ? CVT_INEXACT : 0) | (inexact && tiny ? CVT_UNDERFLOW : 0)};
}

// ---- Any input ----

static inline void set_exact(mpfr_ptr exact, const conversion *c, uint64_t x)
{
    set_magnitude(exact, c->src, x);
    if (c->policy.daz && class_of(c->src, x) == CVT_SUBNORMAL)
        mpfr_set_zero(exact, 1);
    mpfr_setsign(exact, exact, counts_as_negative(c, x), MPFR_RNDN);
    mpfr_mul_2si(exact, exact, c->policy.scale, MPFR_RNDN);
}

static inline cvt_result reference_special(const conversion *c, uint64_t x)
{
    bool negative = counts_as_negative(c, x);
    if (is_integer(c->dst))
        return reference_invalid_integer(c, is_nan(c->src, x), negative);
    if (is_nan(c->src, x)) {
        uint64_t y = reference_nan(c, x);
        bool signals =
            class_of(c->src, x) == CVT_SIGNALLING_NAN ||
            (has_rule(c, CVT_FLAGS_NAN_SIGNALS) && !has_specials(c->src, CVT_SPECIALS_IEEE));
        return (cvt_result){y, signals || !is_nan(c->dst, y) ? CVT_INVALID : 0};
    }
    bool stays_inf =
        has_inf(c->dst) && !c->policy.saturate_inf && !(negative && row_of(c->dst).is_unsigned);
    return (cvt_result){reference_infinity(c, negative, c->policy.saturate_inf),
                        stays_inf ? 0 : CVT_INVALID};
}

static inline cvt_result reference(const conversion *c, uint64_t x, uint32_t seed)
{
    cvt_class kind = class_of(c->src, x);
    MPFR_DECL_INIT(exact, PRECISION);
    set_exact(exact, c, x);
    cvt_result result = kind >= CVT_INFINITE ? reference_special(c, x)
                        : is_integer(c->dst) ? reference_integer(c, exact, seed)
                                             : reference_float(c, exact, seed);
    if (has_rule(c, CVT_FLAGS_NONE) || (has_rule(c, CVT_FLAGS_INF_SILENT) && kind == CVT_INFINITE))
        result.flags = 0;
    return result;
}

static inline void expect_reference(const conversion *c, uint64_t x, uint32_t seed)
{
    expect_result("against MPFR", c, x, seed, convert(c, x, seed), reference(c, x, seed));
}
