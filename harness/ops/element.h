// Between the rows of the ops that are named by their formats, and their models.
#pragma once

#include "ops/batch.h"

enum { X, SEED, Y, FLAGS };
enum { SEED_BITS = 32 };

// The distance between the elements of an op's field.
unsigned lane_bits(const op *o, cvt_format format);
lane element_lane(const op *o, const batch *b, size_t row, unsigned k);
model_function element_model, classify_model;
