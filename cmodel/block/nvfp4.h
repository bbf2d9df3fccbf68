// NVFP4: the scale S is an e4m3, and the tensor has an f32 scale T, so an element is a quotient.
//
//   scale     A / (6 T), rounded to e4m3, where A is the block's maximum
//   element   x / (S T), rounded to e2m1
//   value     y S T
//
// That is the exact arithmetic. Libraries round to f32 on the way, each in its own places.
// Include word.h first.
#pragma once

#include "block.h"
#include "real.h"

// Unlike INLINE, this lets the compiler keep one copy of a long function.
#define SHARED static __attribute__((unused))

// f32 codes. Transformer Engine multiplies by the rounded reciprocals of 6 and of 6 * 448.
enum { F32_ONE = 0x3F800000, F32_SIX = 0x40C00000, F32_LARGEST = 0x7F7FFFFF };
enum { F32_SIXTH = 0x3E2AAAAB, F32_ONE_IN_2688 = 0x39C30C31 };

INLINE void plan_nvfp4(block_plan *plan, cvt_format format, block_direction way)
{
    cvt_policy policy = way == QUANTIZE ? plan->block.policy : (cvt_policy){0};
    const cvt_format_row values = row_of(format), element = row_of(CVT_E2M1);
    policy.sr_width = random_width(&values, &element, &policy); // not an f64's
    plan->source = plan_to_real(way == QUANTIZE ? format : CVT_E2M1, policy.daz);
    plan->core = plan_from_real(way == QUANTIZE ? CVT_E2M1 : format, &policy);
    plan->nan_scale = plan->block.nan == CVT_BLOCK_POISON ? NVFP4_POISON : plan->block.scale_min;
}

// ---- f32 arithmetic ----

SHARED real f32(word code)
{
    const cvt_plan plan = plan_to_real(CVT_F32, false);
    return real_of_code(&plan, code);
}

SHARED real e4m3(word code)
{
    const cvt_plan plan = plan_to_real(CVT_E4M3, false);
    return real_of_code(&plan, code);
}

SHARED word f32_code(real r)
{
    const cvt_plan plan = plan_from_real(CVT_F32, &(cvt_policy){0});
    return code_of_real(&plan, r, 0);
}

SHARED real f32_product(real a, real b)
{
    return f32(f32_code(product(a, b)));
}

SHARED real f32_quotient(real a, real b)
{
    return f32(f32_code(quotient(a, b, F32_DIGITS + 1)));
}

// ---- One element ----

// `t` is T, or for Transformer Engine its inverse.
INLINE real unrounded_scale(cvt_arithmetic arithmetic, real a, real t)
{
    enum { E4M3_DIGITS = 4 };
    if (arithmetic == CVT_ARITHMETIC_TORCHAO)
        return f32_quotient(f32_quotient(a, f32(F32_SIX)), t);
    if (arithmetic == CVT_ARITHMETIC_TE)
        return f32_product(a, f32_product(t, f32(F32_SIXTH)));
    return quotient(a, product(f32(F32_SIX), t), E4M3_DIGITS + 1);
}

INLINE word nvfp4_scale_alone(const block_plan *plan, word x, word tensor)
{
    const cvt_plan to_e4m3 =
        plan_from_real(CVT_E4M3, &(cvt_policy){.saturate_overflow = true, .saturate_inf = true});
    real a = real_of_code(&plan->source, x);
    a.sign = 0;
    word code = code_of_real(&to_e4m3, unrounded_scale(plan->block.arithmetic, a, f32(tensor)), 0);
    return pick(a.is_nan, plan->nan_scale, signed_maximum(code, plan->block.scale_min));
}

// What the elements of a block are multiplied by, or in the exact arithmetic divided by. It is zero
// where there is nothing to divide by.
SHARED real nvfp4_factor(const block_plan *plan, word block_scale, word tensor)
{
    real s = e4m3(block_scale), t = f32(tensor);
    if (plan->block.arithmetic == CVT_ARITHMETIC_TE) {
        real inverse = f32_quotient(f32(F32_ONE), f32_product(s, f32_quotient(f32(F32_ONE), t)));
        return inverse.is_special ? f32(F32_LARGEST) : inverse;
    }
    if (plan->block.arithmetic == CVT_ARITHMETIC_TORCHAO && s.significand)
        return f32_quotient(f32_quotient(f32(F32_ONE), t), s);
    return product(s, t);
}

// `digits` is how much of an exact quotient is wanted.
SHARED real nvfp4_divided(const block_plan *plan, word code, real factor, unsigned digits)
{
    real x = real_of_code(&plan->source, code);
    if (plan->block.arithmetic != CVT_ARITHMETIC_TE && !factor.significand) {
        x.significand &= x.is_special; // a number becomes a zero of its sign
        return x;
    }
    if (plan->block.arithmetic == CVT_ARITHMETIC_EXACT)
        return quotient(x, factor, digits);
    return f32_product(x, factor);
}

SHARED word nvfp4_rounded(const block_plan *plan, word x, real factor, word seed)
{
    enum { E2M1_DIGITS = 2 };
    unsigned digits = plan->core.stochastic ? MOST_QUOTIENT_DIGITS : E2M1_DIGITS + 1;
    return code_of_real(&plan->core, nvfp4_divided(plan, x, factor, digits), seed);
}

INLINE word nvfp4_element(const block_plan *plan, word x, word block_scale, word tensor, word seed)
{
    word y = nvfp4_rounded(plan, x, nvfp4_factor(plan, block_scale, tensor), seed);
    return is_poison(CVT_NVFP4, (uint8_t)block_scale) ? plan->fill : y;
}

// Here Transformer Engine takes the tensor's largest magnitude in place of a scale.
SHARED real nvfp4_multiplied(const block_plan *plan, word code, word block_scale, word tensor)
{
    real y = real_of_code(&plan->source, code), s = e4m3(block_scale), t = f32(tensor), value;
    if (plan->block.arithmetic == CVT_ARITHMETIC_TORCHAO)
        value = f32_product(y, f32_product(t, s));
    else if (plan->block.arithmetic == CVT_ARITHMETIC_TE)
        value = f32_product(y, f32_product(f32_product(s, t), f32(F32_ONE_IN_2688)));
    else
        value = product(product(y, s), t);
    value.sign &= ~value.is_nan;
    return value;
}

INLINE word nvfp4_value(const block_plan *plan, word x, word block_scale, word tensor)
{
    return code_of_real(&plan->core, nvfp4_multiplied(plan, x, block_scale, tensor), 0);
}
