// Operands and results as people type and read them.
#pragma once

#include "ops/op.h"

// Whether a field holds elements of the op's source format.
bool holds_numbers(const op *o, unsigned f);
// Whether doubles reach every threshold of a format, with room for a sticky bit.
bool fits_under_f64(const cvt_limits *limits);
// Rounds a decimal number, "inf" or "nan" once to a format. False if it is none, or out of range.
bool parse_decimal(const char *text, cvt_format format, cvt_round round, uint64_t *code);
// Fills a field's cell from `0x` bits or a decimal number. Several elements take one number for
// all, or a list of either with commas. Fails with `origin` in the message.
void parse_operand(const op *o, unsigned f, const char *text, const char *origin, uint8_t *bytes);
// A one-vector batch from NAME=VALUE arguments. An operand left out is 0, but a mask is all ones
// and any scale 1.
batch *vector_from_arguments(const op *o, char *const *arguments);
// Why so many hex digits are no block, if the field holds one; else NULL.
char *block_length_complaint(const op *o, unsigned f, size_t digits);
// Up to `width` bits from hex digits, into bytes that are already zero.
bool parse_hex(const char *digits, unsigned width, uint8_t *bytes);

char *hex_text(const uint8_t *bytes, unsigned width);
char *code_text(uint64_t code, unsigned width);
char *binary_text(uint64_t value, unsigned width);
// The sign, exponent, mantissa and padding in binary, with spaces between.
char *fields_text(cvt_format format, uint64_t code);
double as_double(cvt_format format, uint64_t code);
// The finite value that a conversion has scaled, and is about to round.
double scaled_value(const cvt_stages *s);
// A decimal that reads back as this code, and is exact where that is short. A value that no double
// holds is written as a whole number times a power of two.
char *number_text(cvt_format format, uint64_t code);
char *double_text(double value);
// "inexact, overflow", or "none".
char *flags_text(unsigned flags);
// With a comma between thousands.
char *count_text(uint64_t count);

extern const char *const class_names[CVT_SIGNALLING_NAN + 1];

typedef struct {
    const char *name;
    unsigned bit;
} flag_row;

enum { FLAG_COUNT = 4, ALL_FLAGS = 0x1F };
extern const flag_row flag_rows[FLAG_COUNT];
