// What the explanations of an element and of a block share. Their texts last as long as the run.
#pragma once

#include "ops/batch.h"

typedef enum { PLAIN = 0, BOLD = 1, KEPT = 32, GUARD = 33, STICKY = 36 } colour;

// Takes the text over.
const char *kept(char *text);
const char *painted(colour c, const char *text);
// Prints a line, with the name of its stage in the margin.
G_GNUC_PRINTF(2, 3) void say(const char *stage, const char *format, ...);
const char *code_and_value(cvt_format format, uint64_t code);

// Why the magnitude went up, or did not.
const char *reason_for(const op *o, const lane *l, const cvt_stages *s);
// The rule that gave the result, or NULL if it is just the rounded number.
const char *packing_rule(const op *o, const lane *l, const cvt_stages *s);

// Row 0 of the batch.
void explain_block(const op *o, const batch *b);
