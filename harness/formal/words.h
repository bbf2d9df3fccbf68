// Arithmetic on words of gates, the lowest bit first. Constants fold as it is built.
#pragma once

#include "formal/aig.h"

typedef struct {
    unsigned width;
    lit *bits;
} word;

static inline void word_clear(word *w)
{
    g_free(w->bits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(word, word_clear)

// All LOW.
word word_new(unsigned width);
word word_resized(word a, unsigned width, bool is_signed);
lit word_any(aig *g, word a);
lit word_is_less(aig *g, word a, word b, bool is_signed);
// Whether it is this unsigned number.
lit word_equals(aig *g, word a, uint64_t number);

// These change their first word, and take others of its width.
void word_add(aig *g, word sum, word addend, bool subtracts);
void word_negate_if(aig *g, word a, lit condition);
void word_take_if(aig *g, word a, lit condition, word other);
void word_multiply(aig *g, word a, word b);
// Toward zero. Dividing by zero gives no particular value.
void word_divide(aig *g, word a, word b, bool is_signed, bool for_remainder);
// `places` is unsigned, and of any width.
void word_shift(aig *g, word a, word places, bool left, lit fill);
