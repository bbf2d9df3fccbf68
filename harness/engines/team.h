// A design and some of its mutants, one to each bit of a vector register, behind the same pins as
// a Verilated design. Those pins show the design itself, which has bit 0.
#pragma once

#include "engines/driver.h"
#include "formal/circuit.h"

enum { MUTANTS_A_TEAM = 255 };

typedef struct team team;

// `numbers` are those of the circuit's mutants. Unless `is_whole`, a result bit that none of them
// can reach is left out, and shows 0.
team *team_new(const circuit *c, const unsigned *numbers, unsigned size, bool is_whole);
void team_free(team *t);
// Drives a batch through a fresh instance, with a driver that has no pins yet. Sets entry i of
// `deaths` to the row that was due when mutant i first differed, and leaves the others.
bool team_run(const team *t, driver *dr, batch *b, size_t *deaths);
