// A software converter for --lib: bits in, bits out. e5m2 is the top byte of f16.
#include <stdint.h>

uint8_t to_e5m2(uint16_t half)
{
    uint8_t top = (uint8_t)(half >> 8);
    return (half & 0x7FFF) > 0x7C00 ? (top & 0x80) | 0x7E : top;
}
