// Casts between the formats and integers.
#include "word.h"

#include "core.h"

// The integer part of a finite or infinite magnitude, or all ones if that needs over 64 bits.
static uint64_t whole_part(cvt_value value)
{
    if (value.kind == CVT_INFINITE)
        return UINT64_MAX;
    if (value.exponent <= 0)
        return value.exponent > -64 ? value.significand >> -value.exponent : 0;
    bool fits = value.exponent < 64 && value.significand <= UINT64_MAX >> value.exponent;
    return fits ? value.significand << value.exponent : UINT64_MAX;
}

cvt_status cvt_to_integer(cvt_format src, uint64_t x, unsigned bits, bool is_signed,
                          uint64_t *integer)
{
    cvt_value value;
    if (cvt_classify(src, x, &value) != CVT_OK)
        return CVT_BAD_FORMAT;
    if (bits < 1 || bits > 64)
        return CVT_BAD_OPERAND;
    uint64_t highest = low_bits(bits - is_signed);
    uint64_t limit = !value.negative ? highest : is_signed ? highest + 1 : 0;
    uint64_t magnitude = value.kind >= CVT_QUIET_NAN ? 0 : whole_part(value);
    magnitude = magnitude < limit ? magnitude : limit;
    *integer = value.negative ? -magnitude : magnitude;
    return CVT_OK;
}

cvt_status cvt_from_integer(uint64_t integer, bool is_signed, cvt_format dst, uint32_t seed,
                            const cvt_policy *policy, cvt_result *result)
{
    // The subnormals of this format are the integers below 2^60, so the core can round them.
    static const cvt_format_row integers = {"", "", 2, 60, 1 - 60, CVT_SPECIALS_NONE};
    enum { SPARE_BITS = 64 - 60 };

    if (!is_format(dst))
        return CVT_BAD_FORMAT;
    const cvt_format_row *f32 = &format_rows[CVT_F32], *to = &format_rows[dst];
    cvt_policy adapted = policy ? *policy : (cvt_policy){0};
    cvt_status status = check_policy(f32, to, &adapted);
    if (status != CVT_OK)
        return status;
    adapted.sr_width = random_width(f32, to, &adapted);
    adapted.daz = false;

    bool negative = is_signed && integer >> 63;
    uint64_t magnitude = negative ? -integer : integer;
    if (magnitude >> integers.mantissa_bits) { // the low bits of so large a number are only sticky
        if (adapted.round == CVT_SR &&
            to->mantissa_bits + adapted.sr_width >= integers.mantissa_bits - SPARE_BITS)
            return CVT_TOO_MANY_RANDOM_BITS; // they would reach the sticky bit
        magnitude = magnitude >> SPARE_BITS | ((magnitude & low_bits(SPARE_BITS)) != 0);
        adapted.scale += SPARE_BITS;
    }
    cvt_plan plan = make_plan(&integers, to, &adapted);
    converted c = convert(&plan, magnitude | (negative ? sign_bit(&integers) : 0), seed);
    *result = (cvt_result){c.y, (unsigned)c.flags};
    return CVT_OK;
}
