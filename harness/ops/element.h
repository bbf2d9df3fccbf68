// Between the rows of the ops that are named by their formats, and their models.
#pragma once

#include "ops/batch.h"

enum { X, SEED, Y, FLAGS };
enum { SEED_BITS = 32 };

// The distance between the elements of a pack, as cvt_pack lays them.
unsigned slot_bits(const op *o, cvt_format format);
lane element_lane(const op *o, const batch *b, size_t row, unsigned k);
model_function element_model, pack_model, to_integer_model, from_integer_model, classify_model;
