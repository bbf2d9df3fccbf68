// What the ops that are named by their formats compute, a column at a time.
#include "ops/element.h"

enum { AT_ONCE = 1024 }; // elements, where they must first be laid out as an array

unsigned slot_bits(const op *o, cvt_format format)
{
    const cvt_limits *limits = limits_of(format);
    return o->lanes == 1 || limits->bits <= 4 ? limits->bits : 8 * limits->bytes;
}

static uint32_t seed_of(const op *o, const batch *b, size_t row, unsigned k)
{
    return o->fields[SEED].width ? (uint32_t)get_bits(cell(b, SEED, row), k * SEED_BITS, SEED_BITS)
                                 : 0;
}

lane element_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    unsigned bit = k * slot_bits(o, o->src);
    return (lane){.field = X,
                  .bit = bit,
                  .result_bit = k * slot_bits(o, o->dst),
                  .seed_field = o->fields[SEED].width ? SEED : -1,
                  .seed_bit = k * SEED_BITS,
                  .x = get_bits(cell(b, X, row), bit, o->src_bits),
                  .seed = seed_of(o, b, row, k),
                  .policy = o->policy};
}

static cvt_arrays arrays_of(const op *o, const batch *b, size_t first, size_t rows)
{
    return (cvt_arrays){
        .src = o->src,
        .dst = o->dst,
        .in = cell(b, X, first),
        .out = cell(b, Y, first),
        .count = rows * o->lanes,
        .policy = &o->policy,
        .seeds = o->fields[SEED].width ? (const uint32_t *)cell(b, SEED, first) : NULL,
        // With flags, the array call is quickest on consecutive inputs.
        .flags = b->checked_flags || b->counting ? cell(b, FLAGS, first) : NULL,
    };
}

void element_model(const op *o, batch *b, size_t first, size_t count)
{
    cvt_arrays arrays = arrays_of(o, b, first, count);
    cvt_convert_arrays(&arrays);
}

// A column of packs is an array of their elements, but that fp4 codes share their bytes.
static void convert_packs(const op *o, batch *b, size_t first, size_t rows)
{
    uint8_t in[AT_ONCE], out[AT_ONCE], flags[AT_ONCE];
    cvt_arrays arrays = arrays_of(o, b, first, rows);
    const uint8_t *x = arrays.in;
    uint8_t *y = arrays.out, *joined = cell(b, FLAGS, first);
    size_t pairs = arrays.count / 2;
    bool from_nibbles = slot_bits(o, o->src) == 4, to_nibbles = slot_bits(o, o->dst) == 4;
    for (size_t i = 0; from_nibbles && i < pairs; i++) {
        in[2 * i] = x[i] & 0xF;
        in[2 * i + 1] = x[i] >> 4;
    }
    arrays.in = from_nibbles ? in : x;
    arrays.out = to_nibbles ? out : y;
    arrays.flags = flags;
    cvt_convert_arrays(&arrays);
    for (size_t i = 0; to_nibbles && i < pairs; i++)
        y[i] = (uint8_t)(out[2 * i] | out[2 * i + 1] << 4);
    for (size_t left = pairs; left >= rows; left /= 2) { // each turn joins neighbours
        for (size_t i = 0; i < left; i++)
            flags[i] = flags[2 * i] | flags[2 * i + 1];
    }
    memcpy(joined, flags, rows);
}

void pack_model(const op *o, batch *b, size_t first, size_t count)
{
    for (size_t done = 0, most = AT_ONCE / o->lanes; done < count; done += most)
        convert_packs(o, b, first + done, MIN(most, count - done));
}

void to_integer_model(const op *o, batch *b, size_t first, size_t count)
{
    unsigned width = o->fields[Y].width;
    for (size_t row = first; row < first + count; row++) {
        uint64_t integer = 0;
        cvt_to_integer(o->src, get_field(b, X, row), width, o->integer_is_signed, &integer);
        set_field(b, Y, row, integer & ones(width));
    }
}

static int64_t integer_at(const op *o, const batch *b, size_t row)
{
    uint64_t sign = o->integer_is_signed ? UINT64_C(1) << (o->fields[X].width - 1) : 0;
    return (int64_t)((get_field(b, X, row) ^ sign) - sign);
}

// An f64 holds a shorter integer exactly, and the array call is far quicker than the integer one.
static void convert_as_f64(const op *o, batch *b, size_t first, size_t count)
{
    double exact[AT_ONCE];
    for (size_t i = 0; i < count; i++)
        exact[i] = (double)integer_at(o, b, first + i);
    cvt_policy policy = o->policy;
    policy.sr_width = o->plan.sr_width;
    cvt_arrays arrays = arrays_of(o, b, first, count);
    arrays.src = CVT_F64;
    arrays.in = exact;
    arrays.policy = &policy;
    cvt_convert_arrays(&arrays);
}

void from_integer_model(const op *o, batch *b, size_t first, size_t count)
{
    bool fits_f64 = o->fields[X].width <= limits_of(CVT_F64)->digits;
    for (size_t done = 0; fits_f64 && done < count; done += AT_ONCE)
        convert_as_f64(o, b, first + done, MIN(AT_ONCE, count - done));
    for (size_t row = first; !fits_f64 && row < first + count; row++) {
        cvt_result result = {0};
        cvt_from_integer((uint64_t)integer_at(o, b, row), o->integer_is_signed, o->dst,
                         seed_of(o, b, row, 0), &o->policy, &result);
        set_field(b, Y, row, result.y);
        set_field(b, FLAGS, row, result.flags);
    }
}

void classify_model(const op *o, batch *b, size_t first, size_t count)
{
    for (size_t row = first; row < first + count; row++) {
        cvt_value value;
        cvt_classify(o->src, get_field(b, X, row), &value);
        *cell(b, Y, row) = (uint8_t)value.kind;
    }
}
