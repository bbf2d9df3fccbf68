// Circuits with one more output, an alarm for `find_alarm`, that says whether a checked output can
// see an undefined value or a difference between two netlists.
#pragma once

#include "formal/circuit.h"

// Follows the undefined inputs that are `chosen` as a four-state simulator follows an x. That is
// quick to settle, but may raise the alarm where the x cancels out.
circuit *with_x_followed(const circuit *c, const bool *chosen);
// Runs two circuits of one design side by side. They share the undefined inputs that are not
// `chosen`, or none if that is NULL.
circuit *side_by_side(const circuit *a, const circuit *b, const bool *chosen);
// Of such a copy with x followed: whether, whatever it holds, no x enters a flip-flop or leaves.
// That is far quicker to ask than what a pipeline can reach.
bool never_stores_x(const circuit *followed);
void free_alarmed(circuit *c);
