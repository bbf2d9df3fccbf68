// Between the parts of a kit: host.c reads the vectors, launch.cu runs them, and outcomes.c judges
// the assumptions.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Ends the run with status 2, and leaves no results file.
__attribute__((noreturn, format(printf, 1, 2))) void fail(const char *format, ...);

// What follows the prefix, or NULL if the text does not start with it.
const char *after(const char *prefix, const char *text);

// ---- The device. Each of these fails on any error. ----

// Vectors for one kernel, as rows of words. A field starts a new word, with its lowest bits first.
typedef struct {
    const char *kernel;
    size_t count, operand_words, result_words;
    uint32_t *operands, *results;
} launch;

// Returns its name.
const char *device_open(void);
void device_run(const launch *rows);
// Of at most SWEEP_BLOCK inputs, as digest.h says.
uint64_t device_digest(const char *kernel, uint32_t first, uint32_t count);

// ---- Assumptions ----

void declare_assumption(const char *name);
// `remark` is empty, "assumes A1 A3", or for a probe "assumes B1 B6; probes B6: WHAT IT MEANS".
void count_vector(const char *remark, const char *seen, bool differs);
void print_outcomes(void);

#ifdef __cplusplus
}
#endif
