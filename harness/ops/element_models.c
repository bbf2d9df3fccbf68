// What the ops that are named by their formats compute, a column at a time.
#include "ops/element.h"

unsigned lane_bits(const op *o, cvt_format format)
{
    return o->lanes == 1 ? limits_of(format)->bits : limits_of(format)->slot_bits;
}

static uint32_t seed_of(const op *o, const batch *b, size_t row, unsigned k)
{
    return o->fields[SEED].width ? (uint32_t)get_bits(cell(b, SEED, row), k * SEED_BITS, SEED_BITS)
                                 : 0;
}

lane element_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    unsigned bit = k ? k * lane_bits(o, o->src) : 0;
    return (lane){.field = X,
                  .bit = bit,
                  .result_field = Y,
                  .result_bit = k ? k * lane_bits(o, o->dst) : 0,
                  .seed_field = o->fields[SEED].width ? SEED : -1,
                  .seed_bit = k * SEED_BITS,
                  .x = get_bits(cell(b, X, row), bit, o->src_bits),
                  .seed = seed_of(o, b, row, k),
                  .policy = o->policy};
}

void element_model(const op *o, batch *b, size_t first, size_t count)
{
    cvt_arrays arrays = {
        .src = o->src,
        .dst = o->dst,
        .in = cell(b, X, first),
        .out = cell(b, Y, first),
        .count = count,
        .policy = &o->policy,
        .seeds = o->fields[SEED].width ? (const uint32_t *)cell(b, SEED, first) : NULL,
        // With flags, the array call is quickest on consecutive inputs.
        .flags = b->checked_flags || b->counting ? cell(b, FLAGS, first) : NULL,
    };
    if (o->lanes == 1)
        cvt_convert_arrays(&arrays);
    else
        cvt_convert_packs(&arrays,
                          &(cvt_packing){o->lanes, b->bytes[X], b->bytes[Y], b->bytes[SEED]});
}

void classify_model(const op *o, batch *b, size_t first, size_t count)
{
    for (size_t row = first; row < first + count; row++) {
        cvt_value value;
        cvt_classify(o->src, get_field(b, X, row), &value);
        *cell(b, Y, row) = (uint8_t)value.kind;
    }
}
