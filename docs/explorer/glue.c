// The explorer's view of libcvt, compiled with it to WebAssembly.
//
// A call takes plain numbers, and answers by handing named values to the page, which collects
// them in an object. So no struct layout is repeated in JavaScript.
#include "operands.h"

// Supplied by model.js.
void put_flag(const char *name, bool value);
void put_number(const char *name, double value);
void put_bits(const char *name, uint64_t value);
void put_text(const char *name, const char *value);
void put_exact(const char *name, bool negative, uint64_t significand, int exponent);

#define PUT(type, record, member) put_##type(#member, (record).member)

// ---- Tables ----

bool describe_format(cvt_format format)
{
    cvt_limits limits;
    if (cvt_format_limits(format, &limits) != CVT_OK)
        return false;
    const cvt_format_row *row = cvt_format_info(format);
    PUT(text, *row, name);
    PUT(text, *row, aliases);
    PUT(number, *row, exponent_bits);
    PUT(number, *row, mantissa_bits);
    PUT(number, *row, bias);
    PUT(number, limits, bits);
    PUT(bits, limits, sign);
    PUT(bits, limits, largest);
    put_flag("source_only", row->specials == CVT_SPECIALS_SCALE);
    return true;
}

bool describe_profile(unsigned index)
{
    const cvt_profile_row *row = cvt_profile_info(index);
    if (!row)
        return false;
    PUT(text, *row, name);
    PUT(text, *row, description);
    PUT(text, *row, pairs);
    return true;
}

cvt_status profile_policy(unsigned index, cvt_format src, cvt_format dst)
{
    const cvt_profile_row *row = cvt_profile_info(index);
    cvt_policy policy = {0};
    cvt_status status = cvt_profile(row ? row->name : "", src, dst, &policy);
    PUT(number, policy, round);
    PUT(number, policy, nan);
    PUT(number, policy, flush);
    PUT(number, policy, scale);
    PUT(bits, policy, nan_code);
    PUT(number, policy, sr_width);
    PUT(number, policy, sr_low);
    PUT(number, policy, saturate_overflow);
    PUT(number, policy, saturate_inf);
    PUT(number, policy, daz);
    PUT(number, policy, positive_zero);
    return status;
}

// ---- One element ----

static cvt_value value_of(cvt_format format, uint64_t code)
{
    cvt_value value = {0};
    cvt_classify(format, code, &value);
    return value;
}

void classify(cvt_format format, uint64_t code)
{
    cvt_value value = value_of(format, code);
    PUT(number, value, kind);
    put_exact("exact", value.negative, value.significand, value.exponent);
}

static void put_stages(const cvt_stages *stages)
{
    PUT(flag, *stages, sign);
    PUT(flag, *stages, is_inf);
    PUT(flag, *stages, is_nan);
    PUT(number, *stages, exponent);
    PUT(bits, *stages, significand);
    PUT(number, *stages, point);
    PUT(number, *stages, below_normal);
    PUT(number, *stages, shift);
    PUT(bits, *stages, kept);
    PUT(flag, *stages, guard);
    PUT(flag, *stages, sticky);
    PUT(bits, *stages, random);
    PUT(bits, *stages, truncated);
    PUT(bits, *stages, magnitude);
    PUT(flag, *stages, round_up);
    PUT(flag, *stages, tiny);
    PUT(flag, *stages, flushed);
    PUT(flag, *stages, overflow);
    PUT(bits, stages->result, y);
    PUT(number, stages->result, flags);
}

// The input's value and those around it, as if the exponent range had no top.
static void put_neighbours(const cvt_stages *s, const cvt_format_row *dst)
{
    int exponent = s->exponent - dst->bias - (int)s->point;
    int step = exponent + (int)s->shift;
    put_exact("exact", s->sign, s->significand, exponent);
    put_exact("inner", s->sign, s->kept, step);
    put_exact("tie", s->sign, 2 * s->kept + 1, step - 1);
    put_exact("outer", s->sign, s->kept + 1, step);
}

// Of the 2^random_bits random numbers, `chances` round up. Only a stochastic trace keeps the
// fraction of an input far below one step, so `rest` is taken from here in every mode.
static void put_odds(cvt_format src, uint64_t x, cvt_format dst, cvt_policy policy)
{
    cvt_plan plan;
    cvt_stages stages;
    policy.round = CVT_SR;
    if (cvt_prepare(src, dst, &policy, &plan) != CVT_OK) { // the pair has no default width
        policy.sr_width = CVT_MAX_SR_WIDTH;
        cvt_prepare(src, dst, &policy, &plan);
    }
    cvt_trace(&plan, x, 0, &stages);
    PUT(bits, stages, rest);
    PUT(number, stages, random_bits);
    put_bits("chances", stages.rest >> (64 - stages.random_bits));
    put_number("fraction", (double)stages.rest * 0x1p-64);
}

cvt_status trace(cvt_format src, uint64_t x, cvt_format dst, uint32_t seed, cvt_round round,
                 cvt_nan_rule nan, cvt_flush flush, int scale, uint64_t nan_code, unsigned sr_width,
                 bool sr_low, bool saturate_overflow, bool saturate_inf, bool daz,
                 bool positive_zero)
{
    const cvt_policy policy = {
        .round = round,
        .nan = nan,
        .flush = flush,
        .scale = scale,
        .nan_code = nan_code,
        .sr_width = sr_width,
        .sr_low = sr_low,
        .saturate_overflow = saturate_overflow,
        .saturate_inf = saturate_inf,
        .daz = daz,
        .positive_zero = positive_zero,
    };
    cvt_plan plan;
    cvt_status status = cvt_prepare(src, dst, &policy, &plan);
    if (status != CVT_OK)
        return status;
    cvt_stages stages;
    cvt_trace(&plan, x, seed, &stages);
    put_stages(&stages);
    put_neighbours(&stages, cvt_format_info(dst));
    put_odds(src, x, dst, policy);
    return CVT_OK;
}

// The step from a finite code to the next larger magnitude, which may lie past the largest.
void step_from(cvt_format format, uint64_t code)
{
    cvt_value value = value_of(format, code);
    put_exact("start", value.negative, value.significand, value.exponent);
    put_exact("end", value.negative, value.significand + 1, value.exponent);
}

// ---- Instructions ----

typedef struct {
    const char *name;
    cvt_format source, destination;
    unsigned elements, src_bits, dst_bits;
    cvt_round rounding;
    unsigned src0, src1, old, sel, abs, neg, ovfl, dst;
} cdna3_row;

typedef struct {
    const char *name;
    cvt_format source, destination;
    unsigned elements, src_bits, dst_bits, part, round;
} ascend_row;

#define WHOLE_SHAPE(...) __VA_ARGS__
#define OP_ROW(id, name, function, src, dst, summary)                                              \
    {name, CVT_##src, CVT_##dst, function##_SHAPE(WHOLE_SHAPE)},
static const cdna3_row cdna3_rows[] = {CVT_CDNA3_OPS(OP_ROW)};
static const ascend_row ascend_rows[] = {CVT_ASCEND_OPS(OP_ROW)};

bool describe_cdna3(unsigned op)
{
    if (op >= CVT_CDNA3_OP_COUNT)
        return false;
    const cdna3_row *row = &cdna3_rows[op];
    PUT(text, *row, name);
    PUT(number, *row, source);
    PUT(number, *row, destination);
    PUT(number, *row, elements);
    PUT(number, *row, rounding);
    PUT(number, *row, src0);
    PUT(number, *row, src1);
    PUT(number, *row, old);
    PUT(number, *row, sel);
    PUT(number, *row, abs);
    PUT(number, *row, neg);
    PUT(number, *row, ovfl);
    PUT(number, *row, dst);
    return true;
}

bool describe_ascend(unsigned op)
{
    if (op >= CVT_ASCEND_OP_COUNT)
        return false;
    const ascend_row *row = &ascend_rows[op];
    PUT(text, *row, name);
    PUT(number, *row, source);
    PUT(number, *row, destination);
    PUT(number, *row, elements);
    PUT(number, *row, part);
    PUT(number, *row, round);
    return true;
}

void route_cdna3(cvt_cdna3_op op, unsigned sel, unsigned k)
{
    const cdna3_row *row = &cdna3_rows[op];
    element_route route = cdna3_route(row->elements, row->src_bits, row->dst_bits, sel, k);
    put_text("operand", route.source ? "src1" : "src0");
    PUT(number, route, from);
    PUT(number, route, to);
}

void route_ascend(cvt_ascend_op op, unsigned part, unsigned k)
{
    const ascend_row *row = &ascend_rows[op];
    element_route route = ascend_route(row->elements, row->src_bits, row->dst_bits, part, k);
    put_text("operand", "src");
    PUT(number, route, from);
    PUT(number, route, to);
    PUT(number, route, gate);
}

cvt_status cdna3(cvt_cdna3_op op, uint32_t src0, uint32_t src1, uint32_t old, uint8_t sel,
                 uint8_t abs, uint8_t neg, uint8_t ovfl)
{
    uint64_t dst = 0;
    cvt_status status =
        cvt_cdna3(op, &(cvt_cdna3_operands){src0, src1, old, sel, abs, neg, ovfl}, &dst);
    put_bits("dst", dst);
    return status;
}

// The page writes and reads these in the module's memory.
uint8_t ascend_src[CVT_ASCEND_BYTES], ascend_mask[CVT_ASCEND_MASK_BYTES];
uint8_t ascend_dst[CVT_ASCEND_BYTES];

cvt_status ascend(cvt_ascend_op op, unsigned part, cvt_ascend_round round)
{
    return cvt_ascend(op, ascend_src, ascend_mask, part, round, ascend_dst);
}
