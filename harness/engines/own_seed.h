// For a design that rounds stochastically with random bits of its own: --sr-source internal.
#pragma once

#include "engines/driver.h"

// The two results that a lane may give: toward zero, and away from it. They are the same for an
// input that needs no rounding.
typedef struct {
    cvt_result inward, outward;
} neighbours;

neighbours neighbours_of(const op *o, const lane *l);
// Makes `seen` comparable with the expected results. If the design shows its random bits, those
// are now the vectors' seeds, and the model runs again. Otherwise a row in which each lane is one
// of its neighbours, with the flags of those, counts as right.
void follow_own_seed(const design *d, batch *b);
// Whether some vector gives two results when it is sent twice, as none does in a reset.
bool draws_new_bits(driver *dr);
// Random vectors for finding out how a design is driven, whose results do not depend on chance.
batch *probe_operands(const design *d, const domain *operands);
