// Vectors of several cases in one stream through their bare design, and what that changes for one.
#pragma once

#include "checks/cases.h"
#include "engines/driver.h"

typedef struct {
    batch *vectors;
    GPtrArray *owners;   // the case of each
    const batch *idle;   // for the cycles that carry no vector...
    const batch *script; // ...unless this has a row for the cycle's letter in the pattern
    const char *pattern; // or NULL for random timing
    const char *wave;    // a file for the cycles around this one, or NULL
    uint64_t wave_cycle;
} mixture;

mixture new_mixture(const design *bare, const batch *idle);
void add_to_mixture(mixture *m, const batch *from, size_t row, const test_case *owner);

typedef struct {
    handshake_fault fault;        // its text is empty if there is none
    const uint8_t *mixed, *alone; // the bare design's outputs, if the fault is that those differ
} mixing_fault;

// Runs the mixture, and the vectors of one case with no other mode about.
mixing_fault find_mixing_fault(const mixture *m, const test_case *own);
// Whether there is such a fault too when every result is taken at once.
bool fails_without_stalls(const mixture *m, const test_case *own);
// Runs the mixture again in a build that records, and writes the cycles around one as a VCD file.
void write_wave_of_mixture(const mixture *m, const design *d, uint64_t cycle, const char *path);
