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
} mixture;

mixture new_mixture(const design *bare, const batch *idle);
void add_to_mixture(mixture *m, const batch *from, size_t row, const test_case *owner);

typedef struct {
    handshake_fault fault; // its text is empty if there is none
    const char *port;      // the output that changed, or NULL
} mixing_fault;

// Runs the mixture, and the vectors of one case with no other mode about.
mixing_fault find_mixing_fault(const mixture *m, const test_case *own);
