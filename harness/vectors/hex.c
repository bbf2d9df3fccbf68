#include "vectors/hex.h"

#include "base/hash.h"

static inline uint8_t digit_for(uint8_t nibble)
{
    return (uint8_t)(nibble + (nibble > 9 ? 'A' - 10 : '0'));
}

VECTORISED static void encode(const uint8_t *restrict column, size_t bytes, uint8_t *restrict text)
{
    for (size_t i = 0; i < bytes; i++) {
        text[2 * i] = digit_for(column[bytes - 1 - i] >> 4);
        text[2 * i + 1] = digit_for(column[bytes - 1 - i] & 0xF);
    }
}

// Above 15 for a character that is no digit.
static inline uint8_t nibble_for(uint8_t character)
{
    uint8_t number = (uint8_t)(character - '0'), letter = (uint8_t)((character | 0x20) - 'a');
    uint8_t not_number = number <= 9 ? 0 : UINT8_MAX, not_letter = letter <= 5 ? 0 : UINT8_MAX;
    return (uint8_t)((number | not_number) & ((letter + 10) | not_letter));
}

VECTORISED static bool decode(const uint8_t *restrict text, size_t bytes, uint8_t *restrict column)
{
    uint8_t all = 0;
    for (size_t i = 0; i < bytes; i++) {
        uint8_t high = nibble_for(text[2 * i]), low = nibble_for(text[2 * i + 1]);
        column[bytes - 1 - i] = (uint8_t)(high << 4 | low);
        all |= high | low;
    }
    return all <= 0xF;
}

// clang 14 cannot export a function that has clones.
void column_to_hex(const uint8_t *column, size_t bytes, uint8_t *text)
{
    encode(column, bytes, text);
}

bool column_from_hex(const uint8_t *text, size_t bytes, uint8_t *column)
{
    return decode(text, bytes, column);
}
