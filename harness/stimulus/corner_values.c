// The corners of one conversion, derived from the two formats' rows.
#include "base/hash.h"
#include "stimulus/suites.h"

typedef struct {
    cvt_format src, dst;
    const cvt_limits *from, *to;
    unsigned mantissa; // the source's bits
    int scale;
    GArray *magnitudes;
} builder;

static void add(builder *c, uint64_t magnitude)
{
    if (magnitude <= ones(c->from->bits - (c->from->sign != 0)))
        g_array_append_val(c->magnitudes, magnitude);
}

// The source code at or just below significand * 2^exponent, once the scale is undone.
static uint64_t source_code(const builder *c, uint64_t significand, int exponent)
{
    cvt_policy toward_zero = {.round = CVT_RTZ,
                              .scale = CLAMP(exponent - c->scale, -CVT_MAX_SCALE, CVT_MAX_SCALE)};
    cvt_result code = {0};
    cvt_from_integer(significand, false, c->src, 0, &toward_zero, &code);
    return code.y;
}

static void add_around(builder *c, uint64_t significand, int exponent)
{
    uint64_t code = source_code(c, significand, exponent);
    add(c, code - 1);
    add(c, code);
    add(c, code + 1);
}

// The value of a result code and the tie above it: between them, every mode's thresholds.
static void add_thresholds(builder *c, uint64_t code)
{
    cvt_value value = value_of(c->dst, code);
    add_around(c, value.significand, value.exponent);
    add_around(c, 2 * value.significand + 1, value.exponent - 1);
    if (code == c->to->largest) // where a directed mode starts to overflow
        add_around(c, value.significand + 1, value.exponent);
    if (code == c->to->least_normal - 1) // where a result stops being tiny
        add_around(c, 4 * value.significand + 3, value.exponent - 2);
}

static void add_result_codes(builder *c)
{
    uint64_t binade = c->to->least_normal;
    for (uint64_t base = 0; base <= c->to->largest; base += binade) {
        bool is_edge = base <= binade || base + binade > c->to->largest;
        for (uint64_t m = 0; c->to->bits <= 16 && m < binade && base + m <= c->to->largest; m++)
            add_thresholds(c, base + m);
        // Too many codes for all: each length of carry in the outer binades, the ends elsewhere.
        for (uint64_t bit = 1; c->to->bits > 16 && bit <= binade; bit *= 2) {
            if (is_edge || bit <= 2 || bit == binade)
                add_thresholds(c, base + bit - 1);
            if (is_edge && bit < binade)
                add_thresholds(c, base + bit);
        }
    }
}

// A lone 1 in each position under the guard bit, where that one bit decides the result, and the
// carry chains that a random adder or an incrementer can break.
static void add_sticky_walk(builder *c, int exponent)
{
    uint64_t base = source_code(c, 1, exponent), hidden = UINT64_C(1) << c->mantissa;
    int below_normal = MAX(c->to->min_exponent - exponent, 0);
    int dropped = (int)c->mantissa - ((int)c->to->digits - 1) + below_normal;
    if (dropped <= 0 || base < hidden || base % hidden)
        return;
    uint64_t guard = dropped <= (int)c->mantissa ? UINT64_C(1) << (dropped - 1) : hidden;
    for (uint64_t bit = 1; bit < guard; bit *= 2) {
        add(c, base + bit);
        add(c, base + guard % hidden + bit);
        add(c, base + (hidden - 1 - bit));
    }
    for (uint64_t i = 0; i < 4; i++)
        add(c, base + hash64(base, i) % hidden);
}

static void add_field_walks(builder *c)
{
    uint64_t hidden = UINT64_C(1) << c->mantissa;
    uint64_t top = ones(cvt_format_info(c->src)->exponent_bits);
    for (uint64_t exponent = 0; exponent <= top; exponent++) {
        add(c, exponent * hidden + hash64(0, exponent) % hidden);
        // One bit away from a zero, a subnormal, an Inf or a NaN.
        if (__builtin_popcountll(exponent) <= 1 || __builtin_popcountll(top - exponent) <= 1) {
            add(c, exponent * hidden);
            add(c, exponent * hidden + hidden - 1);
        }
    }
    for (uint64_t bit = 1; bit < hidden; bit *= 2) {
        add(c, bit);
        add(c, 2 * bit - 1);
        add(c, top * hidden + bit);
        add(c, top * hidden + (hidden / 2 | bit));
    }
}

static int ascending(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

// The least seed that rounds up and the one below it, then the two that every choice of bits
// reads alike.
static void add_with_seeds(GArray *corners, const cvt_plan *plan, bool low_bits, uint64_t x)
{
    cvt_stages s;
    cvt_trace(plan, x, 0, &s);
    unsigned width = s.random_bits, position = low_bits ? 0 : 32 - width;
    uint64_t fraction = width ? s.rest >> (64 - width) : 0;
    for (uint64_t less = 0; fraction && !s.is_inf && !s.is_nan && less <= 1; less++) {
        uint64_t random = ones(width) + 1 - fraction - less;
        uint64_t others = hash64(x, 0) & ~(ones(width) << position);
        g_array_append_val(corners, ((corner){x, (uint32_t)(others | random << position)}));
    }
    g_array_append_val(corners, ((corner){x, 0}));
    if (width)
        g_array_append_val(corners, ((corner){x, UINT32_MAX}));
}

GArray *corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy)
{
    enum { SHIFTED_OUT = 8 }; // binades
    g_autoptr(GArray) magnitudes = g_array_new(false, false, sizeof(uint64_t));
    builder c = {
        src,           dst,       limits_of(src), limits_of(dst), limits_of(src)->digits - 1,
        policy->scale, magnitudes};
    cvt_plan plan;
    cvt_prepare(src, dst, policy, &plan);
    cvt_stages any;
    cvt_trace(&plan, 0, 0, &any);
    if (c.from->bits <= 8) {
        for (uint64_t code = 0; code < 256; code++)
            add(&c, code);
    } else {
        add_result_codes(&c);
        add_field_walks(&c);
        int deepest = c.to->min_exponent - (int)c.to->digits - 1;
        for (int exponent = deepest; exponent <= c.to->min_exponent + 1; exponent++)
            add_sticky_walk(&c, exponent);
        add_sticky_walk(&c, c.to->max_exponent);
        // A directed mode sees even a hidden bit that has been shifted out alone.
        for (int further = 1; is_directed(policy->round) && further <= SHIFTED_OUT; further++)
            add(&c, source_code(&c, 1, deepest - further));
        // Random bits see a value far below the least subnormal.
        for (int further = 1; further <= (int)any.random_bits; further++)
            add_around(&c, 1, deepest - further);
    }

    g_array_sort(magnitudes, ascending);
    GArray *corners = g_array_new(false, false, sizeof(corner));
    for (unsigned i = 0; i < magnitudes->len; i++) {
        uint64_t magnitude = g_array_index(magnitudes, uint64_t, i);
        if (i > 0 && magnitude == g_array_index(magnitudes, uint64_t, i - 1))
            continue;
        add_with_seeds(corners, &plan, policy->sr_low, magnitude);
        if (c.from->sign)
            add_with_seeds(corners, &plan, policy->sr_low, magnitude | c.from->sign);
    }
    return corners;
}

GArray *cast_corner_values(const op *o)
{
    // bf16's corners lie in every binade, on and around each power of two.
    if (o->kind != OP_FROM_INTEGER)
        return corner_values(o->src, CVT_BF16, &(cvt_policy){0});
    unsigned width = o->fields[0].width;
    g_autoptr(GArray) numbers = corner_values(CVT_F64, o->dst, &o->policy);
    GArray *corners = g_array_new(false, false, sizeof(corner));
    for (unsigned i = 0; i < numbers->len; i++) {
        corner c = g_array_index(numbers, corner, i);
        cvt_to_integer(CVT_F64, c.x, width, o->integer_is_signed, &c.x);
        bool is_inside =
            c.x && c.x != ones(width - o->integer_is_signed) && c.x != ~ones(width - 1);
        for (uint64_t step = 0; is_inside && step < 3; step++)
            g_array_append_val(corners, ((corner){(c.x + step - 1) & ones(width), c.seed}));
    }
    for (unsigned bit = 0; bit <= width; bit++) {
        for (uint64_t step = 0; step < 3; step++)
            g_array_append_val(corners, ((corner){(ones(bit) + step) & ones(width), 0}));
    }
    return corners;
}
