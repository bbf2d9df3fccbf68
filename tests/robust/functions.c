// f16 to e5m2 as a C function: a right one, and others that go wrong at 1.0.
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { ONE = 0x3C00 };

uint8_t right(uint16_t x)
{
    return (x & 0x7FFF) > 0x7C00 ? (x >> 8 & 0x80) | 0x7E : (x + 0x7F + (x >> 8 & 1)) >> 8;
}

uint8_t constant(void)
{
    return 0;
}

uint8_t crashes(uint16_t x)
{
    if (x == ONE)
        raise(SIGSEGV);
    return right(x);
}

uint8_t exits(uint16_t x)
{
    if (x == ONE)
        exit(0);
    return right(x);
}

uint8_t hangs(uint16_t x)
{
    if (x == ONE)
        pause();
    return right(x);
}
