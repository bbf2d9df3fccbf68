#include "ops/cells.h"

#include <string.h>

// Calls `loop` with `size` as a constant, where it is one of the usual ones.
#define BY_SIZE(loop, size, ...)                                                                   \
    ((size) == 1    ? loop(1, __VA_ARGS__)                                                         \
     : (size) == 2  ? loop(2, __VA_ARGS__)                                                         \
     : (size) == 4  ? loop(4, __VA_ARGS__)                                                         \
     : (size) == 8  ? loop(8, __VA_ARGS__)                                                         \
     : (size) == 16 ? loop(16, __VA_ARGS__)                                                        \
                    : loop(size, __VA_ARGS__))

static inline void spaced(size_t size, uint8_t *to, ptrdiff_t to_step, const uint8_t *from,
                          ptrdiff_t from_step, size_t count)
{
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < (ptrdiff_t)count; i++)
        memcpy(to + i * to_step, from + i * from_step, size);
}

void copy_spaced(void *to, ptrdiff_t to_step, const void *from, ptrdiff_t from_step, size_t size,
                 size_t count)
{
    BY_SIZE(spaced, size, to, to_step, from, from_step, count);
}

static inline void listed(size_t size, uint8_t *to, const uint32_t *to_rows, const uint8_t *from,
                          const uint32_t *from_rows, size_t count)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        memcpy(to + (to_rows ? to_rows[i] : i) * size, from + (from_rows ? from_rows[i] : i) * size,
               size);
}

void copy_listed(void *to, const uint32_t *to_rows, const void *from, const uint32_t *from_rows,
                 size_t size, size_t count)
{
    BY_SIZE(listed, size, to, to_rows, from, from_rows, count);
}
