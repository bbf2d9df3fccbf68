// How a design carries a block, where that is not as the op's fields are.
#pragma once

#include "design/design.h"

typedef struct {
    unsigned in_beats, out_beats;
    bool on_first, on_last; // the beats that carry the scale: with both, every beat
    bool has_signed_scale;
    unsigned scale_bits;
    int nan_scale;
} block_shape;

// The fields of one beat, in the order in which cvtsim_adapter.sv connects them.
enum {
    BEAT_X,
    BEAT_SEED,
    BEAT_SCALE_IN,
    BEAT_TENSOR,
    BEAT_IN_FIRST,
    BEAT_IN_LAST,
    BEAT_SCALE,
    BEAT_Y,
    BEAT_OUT_FIRST,
    BEAT_OUT_LAST,
    BEAT_FIELDS,
};

// From --beats, --scale-beat, --scale-code and --scale-nan. False if the design needs no adapter.
bool read_block_shape(const design *d, block_shape *s);
// The op that the design's ports are wired to. A field that it lacks has no width and no name.
op *op_of_one_beat(const design *d, block_shape s);

static inline bool has_beats(block_shape s)
{
    return s.in_beats > 1 || s.out_beats > 1;
}
