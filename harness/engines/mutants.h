// An engine that runs a design together with its mutants. Its results are those of the design
// without a fault.
#pragma once

#include "engines/engine.h"

typedef struct {
    engine engine;
    const circuit *circuit;
    const batch *idle;
    uint64_t seed;
    const char *pattern; // of the timing; NULL is random
    GArray *alive;       // the numbers of the mutants that no vector has told from the design yet
    char **killers;      // by number: the vector that was due when a mutant first differed
    GPtrArray *teams;
    GArray *members; // the numbers of their mutants, in order
} hunt;

hunt *start_hunt(const circuit *c, unsigned mutants, uint64_t seed);
// A hunt of these mutants alone, in which each vector is stalled in each stage.
hunt *start_stalling_hunt(const hunt *first, unsigned mutants, const GArray *numbers);
