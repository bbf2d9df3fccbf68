// Which mutants no stimulus at all can tell from the design.
#pragma once

#include "formal/abc.h"
#include "formal/circuit.h"
#include "ops/batch.h"

// For each of `count` mutant numbers, whether its ports ever differ from the design's. The
// vectors of the traces in which they do are added to `evidence`. Without that, no solver runs, and
// only the mutants whose fault folds away are settled.
void compare_mutants(const circuit *c, const unsigned *numbers, unsigned count, answer *answers,
                     batch *evidence);
