// A software converter that replays a recorded truth table: the file that RUNS names.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_RUNS = 512, PAGE_BITS = 16 };

static struct {
    unsigned first, last, result;
} runs[MOST_RUNS];
static uint16_t run_of_page[1 << (32 - PAGE_BITS)];

__attribute__((constructor)) static void load(void)
{
    const char *path = getenv("RUNS");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file)
        abort();
    for (uint16_t n = 0; n < MOST_RUNS && fscanf(file, "%x %x %x", &runs[n].first, &runs[n].last,
                                                 &runs[n].result) == 3;
         n++) {
        for (uint64_t page = (runs[n].first + (UINT64_C(1) << PAGE_BITS) - 1) >> PAGE_BITS;
             page <= runs[n].last >> PAGE_BITS; page++)
            run_of_page[page] = n;
    }
    fclose(file);
}

uint8_t convert(uint32_t x)
{
    unsigned n = run_of_page[x >> PAGE_BITS];
    while (runs[n].last < x)
        n++;
    return (uint8_t)runs[n].result;
}
