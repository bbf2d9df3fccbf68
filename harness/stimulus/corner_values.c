// The corners of one conversion, derived from the two formats' descriptions.
#include "base/hash.h"
#include "stimulus/suites.h"

typedef struct {
    cvt_format src, dst;
    const cvt_limits *from, *to;
    const cvt_policy *policy;
    GArray *magnitudes;
    bool is_sparing;
    cvt_plan plan;
} builder;

// The last magnitude of the source. A signed integer has it on the negative side only.
static uint64_t last_magnitude(const cvt_limits *from)
{
    if (from->is_integer)
        return MAX(from->largest, from->sign);
    return ones(from->bits - from->pad - (from->sign != 0));
}

static void add(builder *c, uint64_t magnitude)
{
    if (magnitude <= last_magnitude(c->from))
        g_array_append_val(c->magnitudes, magnitude);
}

// The source's magnitude at or just below significand * 2^exponent, once the scale is undone.
static uint64_t source_code(const builder *c, uint64_t significand, int exponent)
{
    return magnitude_at_most(c->src, significand, exponent - c->policy->scale);
}

static void add_next_to(builder *c, uint64_t magnitude)
{
    add(c, magnitude - 1);
    add(c, magnitude);
    add(c, magnitude + 1);
}

static void add_around(builder *c, uint64_t significand, int exponent)
{
    add_next_to(c, source_code(c, significand, exponent));
}

// The value of a result's magnitude and the tie above it: between them, every mode's thresholds.
static void add_thresholds(builder *c, uint64_t magnitude)
{
    uint64_t code = code_of_magnitude(c->dst, false, magnitude);
    cvt_value value = value_of(c->dst, code);
    add_around(c, value.significand, value.exponent);
    if (!(value.significand >> 63)) // else no source holds the tie
        add_around(c, 2 * value.significand + 1, value.exponent - 1);
    if (code == c->to->largest) // where a directed mode starts to overflow
        add_around(c, value.significand + 1, value.exponent);
    if (magnitude + 1 ==
        magnitude_of_code(c->dst, c->to->least_normal)) // where a result stops being tiny
        add_around(c, 4 * value.significand + 3, value.exponent - 2);
}

// Without subnormals, the range ends at the power of two that code 0 would be.
static void add_bottom_edge(builder *c, const cvt_format_row *dst)
{
    uint64_t hidden = UINT64_C(1) << dst->mantissa_bits;
    int step = -dst->bias - (int)dst->mantissa_bits;
    add_around(c, 1, -dst->bias);
    add_around(c, 2 * hidden + 1, step - 1);
    add_around(c, 2 * hidden - 1, step - 1);
    add_around(c, 4 * hidden - 1, step - 2);
}

// A destination with too many codes for all gets each length of carry.
static void add_float_carries(builder *c, uint64_t largest)
{
    uint64_t binade = UINT64_C(1) << (c->to->digits - 1);
    for (uint64_t base = 0; base <= largest; base += binade) {
        bool is_edge = base <= binade || base + binade > largest;
        for (uint64_t bit = 1; bit <= binade; bit *= 2) {
            if (is_edge || (!c->is_sparing && (bit <= 2 || bit == binade)))
                add_thresholds(c, MIN(base + bit - 1, largest));
            if (is_edge && bit < binade)
                add_thresholds(c, MIN(base + bit, largest));
        }
    }
}

static void add_integer_carries(builder *c)
{
    for (unsigned bits = 0; bits <= c->to->digits; bits++) {
        add_thresholds(c, ones(bits) & ~UINT64_C(1));
        add_thresholds(c, ones(bits));
        add_thresholds(c, ones(bits) / 2 + 1);
    }
}

static void add_result_codes(builder *c)
{
    const cvt_format_row dst = description_of(c->dst);
    uint64_t largest = magnitude_of_code(c->dst, c->to->largest);
    unsigned bits = c->to->bits - c->to->pad,
             skipped = bits <= (c->is_sparing ? 8 : 16) ? 0 : bits - 8;
    for (uint64_t top = 0; top <= largest >> skipped; top++)
        add_thresholds(c, top << skipped);
    if (skipped && c->to->is_integer)
        add_integer_carries(c);
    else if (skipped)
        add_float_carries(c, largest);
    if (c->to->is_integer && c->to->sign) { // the least integer lies one step further out
        add_thresholds(c, c->to->sign);
        add_around(c, c->to->sign + 1, 0);
    }
    if (dst.low != CVT_LOW_SUBNORMALS)
        add_bottom_edge(c, &dst);
}

// The exponent of the destination's step in a binade.
static int step_at(const builder *c, int exponent)
{
    if (c->to->is_integer)
        return 0;
    if (c->dst == CVT_HIF8)
        return value_of(c->dst,
                        code_of_magnitude(c->dst, false, magnitude_at_most(c->dst, 1, exponent)))
            .exponent;
    bool has_floor = description_of(c->dst).low == CVT_LOW_SUBNORMALS;
    return (has_floor ? MAX(exponent, c->to->min_exponent) : exponent) - ((int)c->to->digits - 1);
}

// A lone 1 in each position under the guard bit, where that one bit decides the result, and the
// carry chains that a random adder or an incrementer can break.
static void add_sticky_walk(builder *c, int exponent)
{
    uint64_t base = source_code(c, 1, exponent);
    int mantissa = c->from->is_integer ? (int)g_bit_storage(base) - 1 : (int)c->from->digits - 1;
    uint64_t hidden = UINT64_C(1) << mantissa;
    int dropped = mantissa - (exponent - step_at(c, exponent));
    if (dropped <= 0 || base < hidden || base % hidden)
        return;
    uint64_t guard = dropped <= mantissa ? UINT64_C(1) << (dropped - 1) : hidden;
    for (uint64_t bit = 1; bit < guard; bit *= 2) {
        add(c, base + bit);
        add(c, base + guard % hidden + bit);
        add(c, base + (hidden - 1 - bit));
        if (c->policy->sr_variant != CVT_SR_A) // a tie under the random bits, above an odd fraction
            add(c, base + 3 * bit);
    }
    for (uint64_t i = 0; i < 4; i++)
        add(c, base + hash64(base, i) % hidden);
}

static void add_sticky_walks(builder *c, unsigned random_bits)
{
    enum { SHIFTED_OUT = 8 }; // binades
    int deepest =
        (c->dst == CVT_HIF8 ? value_of(c->dst, 0).exponent : step_at(c, c->to->min_exponent)) - 2;
    for (int exponent = deepest; exponent <= c->to->min_exponent + 1; exponent++)
        add_sticky_walk(c, exponent);
    add_sticky_walk(c, c->to->max_exponent);
    // An integer is shifted by another amount in each binade, and hif8 by one of four.
    for (int binade = c->to->min_exponent; c->dst == CVT_HIF8 && binade < c->to->max_exponent;
         binade++) {
        if (step_at(c, binade + 1) != step_at(c, binade) + 1) {
            add_sticky_walk(c, binade);
            add_sticky_walk(c, binade + 1);
        }
    }
    for (int bit = 0; c->to->is_integer && bit <= c->to->max_exponent; bit++)
        add_sticky_walk(c, bit);
    for (int bit = 0; c->from->is_integer && bit <= c->from->max_exponent; bit++)
        add_sticky_walk(c, bit + c->policy->scale);
    // A directed mode sees even a hidden bit that has been shifted out alone.
    for (int further = 1; is_directed(c->policy->round) && further <= SHIFTED_OUT; further++)
        add(c, source_code(c, 1, deepest - further));
    // Random bits see a value far below the least subnormal.
    for (int further = 1; further <= (int)random_bits; further++)
        add_around(c, 1, deepest - further);
}

static void add_field_walks(builder *c)
{
    uint64_t hidden = UINT64_C(1) << (c->from->digits - 1);
    uint64_t top = ones(description_of(c->src).exponent_bits);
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
    const uint64_t landmarks[] = {c->from->one, c->from->largest, c->from->infinity};
    for (size_t i = 0; i < G_N_ELEMENTS(landmarks); i++)
        add(c, landmarks[i] >> c->from->pad);
}

static int ascending(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

// The least seed that rounds up and the one below it, then the two that every choice of bits
// reads alike.
void add_with_seeds(GArray *corners, const cvt_stages *s, bool low_bits, uint64_t x)
{
    unsigned width = s->random_bits, position = low_bits ? 0 : 32 - width;
    for (uint64_t less = 0; s->chances && !s->is_inf && !s->is_nan && less <= 1; less++) {
        uint64_t random = (ones(width) + 1 - s->chances - less) & ones(width);
        uint64_t others = hash64(x, 0) & ~(ones(width) << position);
        g_array_append_val(corners, ((corner){x, (uint32_t)(others | random << position)}));
    }
    g_array_append_val(corners, ((corner){x, 0}));
    if (width)
        g_array_append_val(corners, ((corner){x, UINT32_MAX}));
}

// In each sign that the source has for it, and with its padding clear and set.
static void add_codes_of(const builder *c, uint64_t magnitude, GArray *corners)
{
    for (int negative = false; negative <= (c->from->sign != 0); negative++) {
        uint64_t x = code_of_magnitude(c->src, negative, magnitude);
        if (value_of(c->src, x).negative != negative)
            continue;
        cvt_stages s;
        cvt_trace(&c->plan, x, 0, &s);
        add_with_seeds(corners, &s, c->policy->sr_low, x);
        if (c->is_sparing && s.chances && !s.is_inf && !s.is_nan && hash64(x, 1) % 4)
            g_array_set_size(corners, corners->len - 2); // the seeds of all zeros and all ones
        if (c->from->pad)
            add_with_seeds(corners, &s, c->policy->sr_low, x | ones(c->from->pad));
    }
}

static builder new_builder(cvt_format src, cvt_format dst, const cvt_policy *policy)
{
    builder c = {src,
                 dst,
                 limits_of(src),
                 limits_of(dst),
                 policy,
                 .magnitudes = g_array_new(false, false, sizeof(uint64_t))};
    cvt_prepare(src, dst, policy, &c.plan);
    return c;
}

// Frees the builder's list.
static GArray *corners_of(const builder *c)
{
    g_autoptr(GArray) magnitudes = c->magnitudes;
    g_array_sort(magnitudes, ascending);
    GArray *corners = g_array_new(false, false, sizeof(corner));
    for (unsigned i = 0; i < magnitudes->len; i++) {
        uint64_t magnitude = g_array_index(magnitudes, uint64_t, i);
        if (i == 0 || magnitude != g_array_index(magnitudes, uint64_t, i - 1))
            add_codes_of(c, magnitude, corners);
    }
    return corners;
}

static bool has_few_codes(const cvt_limits *format)
{
    return format->bits - format->pad <= 8;
}

static GArray *all_corners(builder c)
{
    cvt_stages any;
    cvt_trace(&c.plan, 0, 0, &any);
    if (has_few_codes(c.from)) {
        for (uint64_t code = 0; code < 256; code++)
            add(&c, code);
    } else {
        add_result_codes(&c);
        add_sticky_walks(&c, any.random_bits);
        for (unsigned bits = 0; c.from->is_integer && bits <= c.from->digits; bits++)
            add_next_to(&c, ones(bits));
        if (!c.from->is_integer)
            add_field_walks(&c);
    }
    return corners_of(&c);
}

GArray *corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy)
{
    return all_corners(new_builder(src, dst, policy));
}

GArray *fewer_corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy)
{
    builder c = new_builder(src, dst, policy);
    c.is_sparing = true;
    return all_corners(c);
}

// Whether a magnitude lands among the destination's subnormals, next to its top, or next to f32's.
static bool lands_at_an_end(const builder *c, uint64_t magnitude)
{
    cvt_stages s;
    cvt_trace(&c->plan, code_of_magnitude(c->src, false, magnitude), 0, &s);
    int over_top = s.power - c->to->max_exponent,
        over_f32 = s.power - limits_of(CVT_F32)->max_exponent;
    bool is_low = s.exponent <= 1 && s.below_normal <= c->to->digits + 1;
    return s.significand &&
           (is_low || over_top == 0 || over_top == 1 || over_f32 == 0 || over_f32 == 1);
}

GArray *scale_corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy)
{
    builder c = new_builder(src, dst, policy);
    uint64_t key = (uint64_t)policy->scale ^ (uint64_t)src << 32, last = last_magnitude(c.from);
    add(&c, hash64(key, dst) % MAX(last + 1, 1));
    if (has_few_codes(c.from)) {
        for (uint64_t magnitude = 0; magnitude <= last; magnitude++) {
            if (lands_at_an_end(&c, magnitude))
                add(&c, magnitude);
        }
        return corners_of(&c);
    }
    const uint64_t results[] = {0, c.to->largest, hash64(key, 0) % c.to->largest};
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++)
        add_thresholds(&c, results[i] >> c.to->pad);
    add(&c, 0);
    add(&c, c.from->infinity);
    if (hash64(key, 1) % 4 == 0) // a scale must not reach a NaN's bits
        add(&c, c.from->quiet_nan);
    // A scale can lift a subnormal of each length into range.
    for (uint64_t bit = 1; bit < c.from->least_normal; bit *= 2) {
        cvt_stages s;
        cvt_trace(&c.plan, bit, 0, &s);
        for (uint64_t i = 0; !s.overflow && s.below_normal <= c.to->digits && i < 2; i++)
            add(&c, bit + hash64(key, i) % bit);
    }
    return corners_of(&c);
}

GArray *subnormal_corner_values(cvt_format src, cvt_format dst, const cvt_policy *policy,
                                unsigned bit)
{
    cvt_plan plan;
    cvt_prepare(src, dst, policy, &plan);
    GArray *corners = g_array_new(false, false, sizeof(corner));
    const uint64_t values[] = {UINT64_C(1) << bit, ones(bit + 1)};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        cvt_stages s;
        cvt_trace(&plan, values[i], 0, &s);
        unsigned before = corners->len;
        add_with_seeds(corners, &s, policy->sr_low, values[i]);
        // A lone bit needs the seeds on both sides, and a run of ones only that which rounds it up.
        g_array_set_size(corners, MIN(corners->len, before + (i == 0 ? 2 : 1)));
    }
    return corners;
}
