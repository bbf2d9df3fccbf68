// Between values.c and kinds.c.
#pragma once

#include "formal/proof.h"

// A kind is a class of input and a way: four for a value, then each flag missed and each raised.
enum { INPUT_CLASSES = 8, FIRST_FLAG_WAY = 4, WAYS = FIRST_FLAG_WAY + 2 * 5 };
// The last kind is for all that no element explains, such as a result that never comes.
enum { OTHER_KIND = INPUT_CLASSES * WAYS, KIND_COUNT };

typedef struct {
    lit is_wrong, is_of_kind;
    unsigned kind;
} wrong_result;

// Each sets a condition for each class or each way of a value. Exactly one holds.
void classify_input(aig *g, cvt_format format, const lit *x, const lit *flags, lit *classes);
void classify_error(aig *g, cvt_format format, const lit *seen, const lit *expected, lit *ways);
// Gives the miter outputs for the kinds that none of the `known` vectors shows. Those are strings
// of its inputs.
void ask_for_other_kinds(netlist *miter, const GArray *wrongs, const GPtrArray *known);
