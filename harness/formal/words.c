#include "formal/words.h"

#include <string.h>

word word_new(unsigned width)
{
    return (word){width, g_new0(lit, width + 1)};
}

word word_resized(word a, unsigned width, bool is_signed)
{
    word resized = word_new(width);
    for (unsigned i = 0; i < width; i++)
        resized.bits[i] = i < a.width            ? a.bits[i]
                          : is_signed && a.width ? a.bits[a.width - 1]
                                                 : LOW;
    return resized;
}

lit word_any(aig *g, word a)
{
    lit any = LOW;
    for (unsigned i = 0; i < a.width; i++)
        any = aig_or(g, any, a.bits[i]);
    return any;
}

lit word_equals(aig *g, word a, uint64_t number)
{
    lit equal = a.width >= 64 || !(number >> a.width);
    for (unsigned i = 0; i < a.width; i++)
        equal = aig_and(g, equal, a.bits[i] ^ !(i < 64 && (number >> i & 1)));
    return equal;
}

lit word_is_less(aig *g, word a, word b, bool is_signed)
{
    lit less = LOW;
    for (unsigned i = 0; i < a.width; i++) {
        lit flip = is_signed && i + 1 == a.width;
        if (i > 0 && !flip && a.bits[i] == a.bits[i - 1] && b.bits[i] == b.bits[i - 1])
            continue;
        lit low = aig_not(a.bits[i] ^ flip), high = b.bits[i] ^ flip, here = aig_and(g, low, high);
        less = aig_or(g, here, aig_and(g, less, aig_or(g, low, high)));
    }
    return less;
}

// In the bits of a sign extension the carry has settled, and leaving it alone there lets those
// bits share their gates.
void word_add(aig *g, word sum, word addend, bool subtracts)
{
    lit carry = subtracts;
    gate before = {UINT32_MAX, UINT32_MAX};
    for (unsigned i = 0; i < sum.width; i++) {
        gate pair = {sum.bits[i], addend.bits[i] ^ subtracts};
        lit differ = aig_xor(g, pair.left, pair.right);
        sum.bits[i] = aig_xor(g, differ, carry);
        if (pair.left != before.left || pair.right != before.right)
            carry = aig_mux(g, differ, carry, pair.right);
        before = pair;
    }
}

// Negation inverts all above the lowest one.
void word_negate_if(aig *g, word a, lit condition)
{
    lit has_passed_one = LOW;
    for (unsigned i = 0; i < a.width; i++) {
        lit bit = a.bits[i];
        a.bits[i] = aig_xor(g, bit, aig_and(g, condition, has_passed_one));
        has_passed_one = aig_or(g, has_passed_one, bit);
    }
}

void word_take_if(aig *g, word a, lit condition, word other)
{
    for (unsigned i = 0; i < a.width; i++)
        a.bits[i] = aig_mux(g, condition, other.bits[i], a.bits[i]);
}

void word_multiply(aig *g, word a, word b)
{
    g_auto(word) product = word_new(a.width);
    g_auto(word) row = word_new(a.width);
    for (unsigned k = 0; k < a.width; k++) {
        for (unsigned i = 0; i + k < a.width; i++)
            row.bits[i] = aig_and(g, a.bits[i], b.bits[k]);
        word_add(g, (word){a.width - k, product.bits + k}, row, false);
    }
    memcpy(a.bits, product.bits, a.width * sizeof(lit));
}

// Long division of the magnitudes.
void word_divide(aig *g, word a, word b, bool is_signed, bool for_remainder)
{
    lit a_is_negative = is_signed ? a.bits[a.width - 1] : LOW;
    lit b_is_negative = is_signed ? b.bits[a.width - 1] : LOW;
    g_auto(word) divisor = word_resized(b, a.width + 1, is_signed);
    g_auto(word) remainder = word_new(a.width + 1);
    word_negate_if(g, a, a_is_negative);
    word_negate_if(g, divisor, b_is_negative);
    for (unsigned i = a.width; i-- > 0;) {
        memmove(remainder.bits + 1, remainder.bits, a.width * sizeof(lit));
        remainder.bits[0] = a.bits[i];
        g_auto(word) less = word_resized(remainder, remainder.width, false);
        word_add(g, less, divisor, true);
        a.bits[i] = aig_not(word_is_less(g, remainder, divisor, false));
        word_take_if(g, (word){a.width - i, remainder.bits}, a.bits[i], less);
    }
    if (for_remainder)
        memcpy(a.bits, remainder.bits, a.width * sizeof(lit));
    word_negate_if(g, a, for_remainder ? a_is_negative : aig_xor(g, a_is_negative, b_is_negative));
}

void word_shift(aig *g, word a, word places, bool left, lit fill)
{
    lit too_far = LOW;
    for (unsigned stage = 0; stage < places.width; stage++) {
        unsigned by = stage < 31 ? 1U << stage : a.width;
        too_far = by < a.width ? too_far : aig_or(g, too_far, places.bits[stage]);
        for (unsigned n = 0; by < a.width && n < a.width; n++) {
            unsigned i = left ? a.width - 1 - n : n;
            a.bits[i] =
                aig_mux(g, places.bits[stage],
                        n + by >= a.width ? fill : a.bits[left ? i - by : i + by], a.bits[i]);
        }
    }
    for (unsigned i = 0; i < a.width; i++)
        a.bits[i] = aig_mux(g, too_far, fill, a.bits[i]);
}
