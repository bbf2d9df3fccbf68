// A second way to round, for the units' tests: list a format's values as doubles, and search the
// list. It shares nothing with the core. Every sum and quotient here is exact in a double.
#pragma once

#include "testing.h"

#include <math.h>

typedef struct {
    const char *name;
    unsigned bits, mantissa;
    int bias;
    uint32_t largest, infinity; // the code of Inf is 0 if there is none
} shape;

static inline const shape *shape_named(const char *name)
{
    static const shape shapes[] = {{"f32", 32, 23, 127, 0x7F7FFFFF, 0x7F800000},
                                   {"f16", 16, 10, 15, 0x7BFF, 0x7C00},
                                   {"bf16", 16, 7, 127, 0x7F7F, 0x7F80},
                                   {"fp8", 8, 3, 7, 0x7E, 0},
                                   {"bf8", 8, 2, 15, 0x7B, 0x7C},
                                   {"fp6", 6, 3, 1, 0x1F, 0},
                                   {"bf6", 6, 2, 3, 0x1F, 0},
                                   {"fp4", 4, 1, 1, 0x7, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        if (g_str_equal(shapes[i].name, name))
            return &shapes[i];
    }
    g_error("no format is named %s", name);
}

static inline uint32_t sign_of(const shape *f)
{
    g_assert(f->bits);
    return 1U << (f->bits - 1);
}

// Past the largest code, the values go on as if the format did.
static inline double size_of(const shape *f, uint32_t magnitude)
{
    int field = (int)(magnitude >> f->mantissa);
    uint32_t fraction = magnitude & (uint32_t)ones(f->mantissa);
    return ldexp(field ? fraction | 1U << f->mantissa : fraction,
                 MAX(field, 1) - f->bias - (int)f->mantissa);
}

static inline double number_of(const shape *f, uint32_t code)
{
    uint32_t magnitude = code & (sign_of(f) - 1);
    double size = magnitude <= f->largest    ? size_of(f, magnitude)
                  : magnitude == f->infinity ? INFINITY
                                             : NAN;
    return copysign(size, code & sign_of(f) ? -1 : 1);
}

// The magnitude at or under a finite size, at most one past the largest, and the part of a step
// that is left over.
static inline uint32_t floor_in(const shape *f, double size, double *fraction)
{
    uint32_t low = 0, high = f->largest + 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (size_of(f, middle) <= size)
            low = middle;
        else
            high = middle - 1;
    }
    *fraction = (size - size_of(f, low)) / (size_of(f, low + 1) - size_of(f, low));
    return low;
}

// Anything above the largest code is an overflow.
static inline uint32_t nearest_even_in(const shape *f, double size)
{
    double fraction;
    uint32_t below = floor_in(f, size, &fraction);
    return below + (fraction > 0.5 || (fraction == 0.5 && below % 2));
}

// A code that is near 2^exponent, and often exact, a tie, subnormal or special.
static inline uint32_t code_near(const shape *f, int exponent)
{
    int top = (int)ones(f->bits - 1 - f->mantissa);
    int field = one_in(8) ? random_between(0, top) : CLAMP(exponent + f->bias, 0, top);
    uint32_t fraction = g_random_int() & (uint32_t)ones(f->mantissa);
    fraction &= one_in(2) ? UINT32_MAX << random_below(f->mantissa + 1) : UINT32_MAX;
    fraction >>= field == 0 ? random_below(f->mantissa) : 0;
    return (one_in(2) ? sign_of(f) : 0) | (uint32_t)(one_in(32) ? top : field) << f->mantissa |
           fraction;
}

// ---- HiFloat8, from the patterns of its codes ----

static inline unsigned hif8_mantissa_at(int exponent)
{
    return abs(exponent) <= 3 ? 3 : abs(exponent) <= 7 ? 2 : exponent >= -15 ? 1 : 0;
}

// Of a code without its sign. That of Inf is 49152.
static inline double hif8_size(unsigned code)
{
    if (code < 8)
        return code ? ldexp(1, (int)code - 23) : 0;
    unsigned wide = code >> 5 == 3 ? 3 : code >> 5 == 2 ? 2 : code >> 5; // bits of d
    unsigned mantissa = code >> 5 == 3 ? 1 : code >> 5 == 2 ? 2 : 3;
    int exponent = code < 16 ? 0 : (1 << wide) + (int)(code >> mantissa & ones(wide));
    bool is_negative = code >= 16 && (code >> (mantissa + wide) & 1);
    return ldexp(1 + ldexp((double)(code & ones(mantissa)), -(int)mantissa),
                 is_negative ? -exponent : exponent);
}

static inline double hif8_number(unsigned code)
{
    double size = code == 0x80 ? NAN : (code & 0x7F) == 0x6F ? INFINITY : hif8_size(code & 0x7F);
    return copysign(size, code & 0x80 ? -1 : 1);
}

static inline double hif8_step_at(double size)
{
    int exponent = MAX(ilogb(size), -22);
    return ldexp(1, exponent - (int)hif8_mantissa_at(exponent));
}

// Of a whole number of steps. From 49152 on it is Inf.
static inline unsigned hif8_code(double size, bool negative)
{
    unsigned code = size >= 49152 ? 0x6F : 0;
    while (size < 49152 && hif8_size(code) != size)
        g_assert_cmpuint(++code, <, 0x80);
    return code && negative ? code | 0x80 : code;
}

// ---- Columns ----

static inline uint32_t bits_at(const uint8_t *cell, unsigned at, unsigned count)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < count; i++)
        value |= (uint32_t)(cell[(at + i) / 8] >> (at + i) % 8 & 1) << i;
    return value;
}

static inline void set_bits_at(uint8_t *cell, unsigned at, unsigned count, uint32_t value)
{
    for (unsigned i = 0; i < count; i++, at++)
        cell[at / 8] = (uint8_t)((cell[at / 8] & ~(1U << at % 8)) | (value >> i & 1) << at % 8);
}
