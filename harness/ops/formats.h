// What the command asks about a format and its codes. Every format here is a valid one.
#pragma once

#include "cvt.h"

// Both last as long as the run.
const cvt_limits *limits_of(cvt_format format);
const char *format_name(cvt_format format);

cvt_format_row description_of(cvt_format format);
cvt_value value_of(cvt_format format, uint64_t code);

// A magnitude is a code without its sign and its padding. That of an integer is its absolute value,
// and that of hif8 its place in the order of values. So a larger magnitude is always a larger
// value.
uint64_t magnitude_of_code(cvt_format format, uint64_t code); // which is not below zero
uint64_t code_of_magnitude(cvt_format format, bool negative, uint64_t magnitude);
// The magnitude at or just below significand * 2^exponent, or else the least.
uint64_t magnitude_at_most(cvt_format format, uint64_t significand, int exponent);

static inline uint64_t ones(unsigned width)
{
    return width < 64 ? (UINT64_C(1) << width) - 1 : UINT64_MAX;
}
