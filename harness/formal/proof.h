// That a design equals the model is proved in two halves.
//
// Values: a lone operation after reset gives the model's result, for all valid operands.
// Order: in every reachable state and under any stalls, each operation gives what it would
// alone, once, and in its turn, and keeps to the handshake. That half compares the design only with
// itself.
#pragma once

#include "formal/environment.h"

typedef struct {
    const circuit *circuit;
    unsigned patience; // the cycles within which an unstalled design must give all that it holds
    unsigned seconds;  // that ABC may spend on one question; 0 for as long as it needs
} prover;

// With `known` vectors, which needs an element op, only kinds of wrong result that none of them
// shows count.
outcome prove_values(const prover *p, const circuit *model, const op *member, const outcome *known);
// `o` is one op, or a unit for all its ops mixed.
outcome prove_order(const prover *p, const op *o);

// Situations that a run from reset was seen to reach, which shows that the proofs speak of
// something.
enum { COVER_ACCEPT, COVER_RESULT, COVER_STALL, COVER_FULL, COVER_COUNT };
extern const char *const cover_names[COVER_COUNT];
unsigned reach_covers(const prover *p, const op *member);

// ---- Between the files of the proof ----

// A lone operation in the design and in the model.
typedef struct {
    const circuit *circuit;
    const op *op;
    netlist *miter;
    lit *inputs, *seen, *expected, has_result;
} comparison;

// The model's outputs for the operands among these inputs.
lit *model_outputs(const circuit *model, const lit *inputs, netlist *miter);
// Gives the miter outputs that must never be 1. If one can, then its block is wrong, or one of the
// others that are made from it, whose inputs are added to `blocks`.
void add_block_lemmas(const comparison *x, const prover *p, const circuit *model,
                      GPtrArray *blocks);
lit is_nan(aig *g, cvt_format format, const lit *bits);

// Offers the operands among `inputs` until they are taken, and puts the first result into
// `outputs`. Returns whether one came.
lit lone_result(const prover *p, const op *member, aig *g, const lit *inputs, lit *outputs);
