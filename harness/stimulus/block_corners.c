// The corners of a block op. A quantiser's steer the block: which scale it gets, and from which
// lane. Under that scale lie the corners of an element.
#include "base/hash.h"
#include "ops/block.h"
#include "ops/element.h"
#include "ops/number.h"
#include "stimulus/suites.h"

#include <math.h>

typedef struct {
    const op *op;
    const cvt_limits *src;
    batch *suite;
    uint32_t tensor;
    uint64_t seed, draws;
} builder;

enum { E4M3_BINADE = 8, QUOTIENT_BITS = 5 };

#define TIE 0.5
#define CORNER(array, i) g_array_index(array, corner, i)

static uint64_t draw(builder *c)
{
    return hash64(c->seed, c->draws++);
}

static GArray *new_corners(void)
{
    return g_array_new(false, false, sizeof(corner));
}

// ---- Laying out rows ----

// `scale` matters only where it is an operand.
static void add_row(builder *c, const corner *lanes, unsigned scale)
{
    const op *o = c->op;
    size_t row = batch_append(c->suite);
    for (unsigned k = 0; k < o->lanes; k++) {
        put_bits(cell(c->suite, X, row), k * o->src_bits, o->src_bits, lanes[k].x);
        if (o->policy.round == CVT_SR)
            put_bits(cell(c->suite, SEED, row), k * SEED_BITS, SEED_BITS, lanes[k].seed);
    }
    if (!quantizes(o))
        set_field(c->suite, scale_field(o), row, scale);
    if (c->tensor)
        set_field(c->suite, (unsigned)field_with_role(o, ROLE_TENSOR), row, c->tensor);
}

// The rows are a window on a ring of corners. If it moves by 1, each corner visits each lane.
static void add_windows(builder *c, const GArray *ring, unsigned first, unsigned stride,
                        unsigned scale)
{
    for (unsigned start = first; start < first + ring->len; start += stride) {
        corner lanes[CVT_MAX_LANES];
        for (unsigned k = 0; k < c->op->lanes; k++)
            lanes[k] = CORNER(ring, (start + k) % ring->len);
        add_row(c, lanes, scale);
    }
}

static void shuffle(builder *c, GArray *corners)
{
    for (unsigned i = corners->len; i > 1; i--) {
        corner *other = &CORNER(corners, draw(c) % i), last = CORNER(corners, i - 1);
        CORNER(corners, i - 1) = *other;
        *other = last;
    }
}

static corner with_either_sign(builder *c, uint64_t magnitude)
{
    uint64_t bits = draw(c);
    return (corner){magnitude | (bits & c->src->sign), (uint32_t)(bits >> 32)};
}

// ---- An element's corners, under one scale ----

static bool allows(const builder *c, uint64_t x, unsigned scale)
{
    return scale_alone(c->op, x, c->tensor) <= scale;
}

// A code's magnitude, and a fraction of a step more.
static double beyond(cvt_format format, uint64_t code, double fraction)
{
    cvt_value v = value_of(format, code);
    return ldexp((double)v.significand + fraction, v.exponent);
}

// The magnitude at or just below the one that becomes a result and a fraction of a step.
static uint64_t landmark(const builder *c, unsigned scale, uint64_t result, double fraction)
{
    return magnitude_scaling_to(c->op, beyond(c->op->dst, result, fraction), (uint8_t)scale,
                                c->tensor);
}

// Leaves out a magnitude that is not finite.
static void add_value(builder *c, GArray *corners, unsigned scale, uint64_t magnitude,
                      bool negative)
{
    lane l = {.x = code_of_magnitude(c->op->src, negative, magnitude),
              .block_scale = (uint8_t)scale,
              .tensor = c->tensor};
    if (magnitude > c->src->largest)
        return;
    cvt_stages s = trace_lane(c->op, &l);
    add_with_seeds(corners, &s, c->op->policy.sr_low, l.x);
}

// Each bit that can tip a tie, on its own.
static void add_bits_beside(builder *c, GArray *corners, unsigned scale, uint64_t magnitude)
{
    uint64_t tie = landmark(c, scale, magnitude, TIE);
    uint64_t room = MIN(tie - landmark(c, scale, magnitude, 0), c->src->least_normal);
    for (uint64_t bit = 1; bit < room; bit *= 2)
        add_value(c, corners, scale, tie + bit, draw(c) % 2);
}

// An element op has no need of these, but a scale can bring a subnormal into range.
static void add_bits_of_subnormal(builder *c, GArray *corners, unsigned scale, uint64_t result)
{
    if (landmark(c, scale, result, TIE) < c->src->least_normal)
        add_bits_beside(c, corners, scale, result);
}

// NVFP4's divisor is no power of two, so its corners are not those of an element op.
static GArray *nvfp4_corners(builder *c, unsigned scale)
{
    GArray *corners = new_corners();
    uint64_t reach = c->op->block.arithmetic == CVT_ARITHMETIC_EXACT ? 1 : 2;
    uint64_t largest = limits_of(c->op->dst)->largest;
    for (uint64_t i = 0; i < 4 * (largest + 1); i++) {
        uint64_t middle = landmark(c, scale, i / 4, i & 2 ? TIE : 0);
        for (uint64_t magnitude = MAX(middle, reach) - reach; magnitude <= middle + reach;
             magnitude++)
            add_value(c, corners, scale, magnitude, i & 1);
    }
    // A lone sticky bit in the value, and one in a quotient that leaves no remainder.
    add_bits_beside(c, corners, scale, 2 * (scale % 4));
    for (unsigned i = 0; i < QUOTIENT_BITS * (largest + 1); i++) {
        uint64_t result = i / QUOTIENT_BITS;
        double bit = ldexp(TIE, -1 - (int)(i % QUOTIENT_BITS));
        add_value(c, corners, scale, landmark(c, scale, result, result % 2 ? TIE - bit : TIE + bit),
                  draw(c) % 2);
    }
    return corners;
}

static GArray *element_corners(builder *c, unsigned scale)
{
    const op *o = c->op;
    if (o->block.scaling == CVT_NVFP4)
        return nvfp4_corners(c, scale);
    cvt_policy policy = o->policy;
    policy.scale = MX_BIAS - (int)scale + integer_point(o);
    GArray *corners = corner_values(o->src, o->dst, &policy);
    for (uint64_t result = 0; result <= limits_of(o->dst)->largest; result = MAX(2 * result, 2)) {
        add_bits_of_subnormal(c, corners, scale, result);
    }
    return corners;
}

// Each exponent, which makes each distance from the maximum; and what is not a number.
static void add_exponents(builder *c, GArray *corners)
{
    for (uint64_t first = 0; first <= c->src->infinity; first += c->src->least_normal)
        g_array_append_vals(
            corners, (corner[]){with_either_sign(c, first + draw(c) % c->src->least_normal)}, 1);
    for (uint64_t bit = 1; bit < c->src->least_normal; bit *= 2) {
        g_array_append_vals(corners, (corner[]){with_either_sign(c, bit)}, 1);
        g_array_append_vals(corners, (corner[]){with_either_sign(c, c->src->infinity | bit)}, 1);
    }
    g_array_append_vals(corners,
                        (corner[]){{c->src->infinity, 0}, {c->src->infinity | c->src->sign, 0}}, 2);
}

// Those of the corners that allow a scale. An anchor in each block demands it.
static void add_under_scale(builder *c, GArray *corners, unsigned scale, unsigned stride)
{
    unsigned lanes = c->op->lanes;
    uint64_t anchor = least_magnitude_with(c->op, scale, c->tensor);
    shuffle(c, corners);
    g_autoptr(GArray) ring = new_corners();
    for (unsigned i = 0; corners->len && (i < corners->len || ring->len % lanes); i++) {
        corner next = CORNER(corners, i % corners->len);
        if (!allows(c, next.x, scale))
            continue;
        if (ring->len % lanes == 0)
            g_array_append_vals(ring, (corner[]){with_either_sign(c, anchor)}, 1);
        g_array_append_val(ring, next);
    }
    add_windows(c, ring, scale, stride, scale);
}

static bool is_reached(const builder *c, unsigned scale)
{
    uint64_t least = least_magnitude_with(c->op, scale, c->tensor);
    return least <= c->src->largest && scale_alone(c->op, least, c->tensor) == scale;
}

// Every corner visits every lane under the highest scale, and under 00 and that of the least
// normals. NVFP4 also needs each divisor: a binade of scales, and the subnormal ones.
static void add_element_corners(builder *c)
{
    bool is_mx = c->op->block.scaling == CVT_MX;
    unsigned highest = scale_alone(c->op, c->src->largest, c->tensor);
    unsigned low = scale_alone(c->op, 2 * c->src->least_normal - 1, c->tensor);
    for (unsigned scale = 0; scale <= highest; scale++) {
        bool is_end = scale == highest || scale == low || scale == 0;
        if ((is_mx && !is_end) || !is_reached(c, scale))
            continue;
        bool is_new_divisor = scale < E4M3_BINADE || scale + E4M3_BINADE >= highest;
        g_autoptr(GArray) corners = element_corners(c, scale);
        if (!is_mx && is_end)
            add_exponents(c, corners);
        add_under_scale(c, corners, scale, is_end || is_new_divisor ? 1 : c->op->lanes);
    }
}

// Under the next few MX scales a subnormal still shows: each length of one, with and without a
// tail.
static void add_subnormals(builder *c)
{
    unsigned low = scale_alone(c->op, c->src->least_normal, c->tensor);
    for (unsigned scale = low + 1; scale <= low + element_binades(c->op) && is_reached(c, scale);
         scale++) {
        g_autoptr(GArray) corners = new_corners();
        add_value(c, corners, scale, 0, draw(c) % 2);
        for (uint64_t result = 0; result <= 2; result += 2)
            add_bits_of_subnormal(c, corners, scale, result);
        uint64_t least_seen = MAX(landmark(c, scale, 0, TIE), 1);
        for (uint64_t top = c->src->least_normal; top >= least_seen; top /= 2) {
            add_value(c, corners, scale, top, draw(c) % 2);
            add_value(c, corners, scale, top + draw(c) % top, draw(c) % 2);
        }
        add_under_scale(c, corners, scale, 1);
    }
}

// ---- The scale ----

// Lanes that lie at or beside landmarks, and no higher than `most`.
static void fill_under(builder *c, uint64_t most, corner *lanes)
{
    unsigned scale = scale_alone(c->op, most, c->tensor);
    for (unsigned k = 0; k < c->op->lanes; k++) {
        uint64_t bits = draw(c), result = (bits >> 8) % (limits_of(c->op->dst)->largest + 1);
        uint64_t magnitude =
            MAX(landmark(c, scale, result, bits % 4 ? TIE : 0), 1) - 1 + (bits >> 32) % 3;
        lanes[k] = with_either_sign(c, magnitude > most ? most / 2 : magnitude);
    }
}

// The maximum on both sides of each step of the scale; for the other rules, of some steps.
static void add_steps(builder *c)
{
    enum { SOME = 16 };
    g_autoptr(GPtrArray) rules = under_each_scale_rule(c->op);
    for (unsigned i = 0; i < rules->len; i++) {
        uint64_t last = 0;
        for (unsigned scale = 1; scale <= MX_TOP; scale += i ? SOME : 1) {
            uint64_t step = least_magnitude_with(rules->pdata[i], scale, c->tensor);
            if (step == last || step > c->src->largest)
                continue;
            last = step;
            corner lanes[CVT_MAX_LANES];
            fill_under(c, step - 1, lanes);
            for (uint64_t maximum = step - 1; maximum <= step; maximum++) {
                lanes[(scale + i) % c->op->lanes] = with_either_sign(c, maximum);
                add_row(c, lanes, 0);
            }
        }
    }
}

// The winner in each lane, against the loser in all others. Every comparator of a chain or a tree
// then meets the two, on each of its sides.
static void add_duel(builder *c, uint64_t winner, uint64_t loser)
{
    g_autoptr(GArray) ring = new_corners();
    for (unsigned k = 0; k < c->op->lanes; k++)
        g_array_append_vals(ring, (corner[]){with_either_sign(c, k ? loser : winner)}, 1);
    add_windows(c, ring, 0, 1, 0);
}

// Two numbers of `width` bits that first differ at `bit`. Under it they are, by turns, at their
// closest, at their farthest, and equal.
enum { TURNS = 4 };
static void differ_at(builder *c, unsigned width, unsigned bit, unsigned turn, uint64_t pair[2])
{
    uint64_t above = (turn == 0   ? 0
                      : turn == 1 ? ~UINT64_C(0)
                                  : draw(c)) &
                     ones(width) & ~ones(bit + 1);
    uint64_t under = turn == 2 ? draw(c) & ones(bit) : 0;
    pair[0] = above | UINT64_C(1) << bit | (turn == 3 ? ones(bit) : under);
    pair[1] = above | (turn < 2 ? ones(bit) : under);
}

// A design may compare exponents, or the scales that the elements would give.
static void add_close_calls(builder *c)
{
    unsigned mantissa = c->src->digits - 1, exponent = c->op->src_bits - 1 - mantissa;
    uint64_t pair[2];
    for (unsigned i = 0; i < TURNS * exponent; i++) {
        differ_at(c, exponent, i / TURNS, i % TURNS, pair);
        add_duel(c, MIN(pair[0] << mantissa, c->src->largest),
                 (pair[1] << mantissa) + (i % 2 ? ones(mantissa) : 0));
    }
    unsigned width = c->op->block.scaling == CVT_MX ? 8 : 7;
    for (unsigned i = 0; i < TURNS * width; i++) {
        differ_at(c, width, i / TURNS, i % TURNS, pair);
        uint64_t winner = least_magnitude_with(c->op, (unsigned)pair[0], c->tensor);
        uint64_t loser = least_magnitude_with(c->op, (unsigned)pair[1], c->tensor);
        if (loser < MIN(winner, c->src->largest))
            add_duel(c, MIN(winner, c->src->largest), loser);
    }
}

// Each bit of the mantissa takes the maximum over a step, or keeps it under.
static void add_bits_at_step(builder *c, unsigned scale)
{
    uint64_t step = least_magnitude_with(c->op, scale, c->tensor);
    if (step > c->src->largest || step % c->src->least_normal == 0)
        return;
    for (uint64_t bit = 1; bit < c->src->least_normal; bit *= 2) {
        if (step & bit && step - bit < step - 1)
            add_duel(c, step, step - bit);
        else if (step - 1 + bit <= c->src->largest)
            add_duel(c, step - 1 + bit, step - 1);
    }
}

// NVFP4's scale is a rounded quotient too: a lone sticky bit, at each tie of the lowest binades.
static void add_scale_quotients(builder *c)
{
    corner lanes[CVT_MAX_LANES];
    for (unsigned i = 0; i < 2 * QUOTIENT_BITS * 3 * E4M3_BINADE; i++) {
        unsigned scale = i / (2 * QUOTIENT_BITS);
        double bit = ldexp(TIE, -1 - (int)(i % (2 * QUOTIENT_BITS)));
        double largest = beyond(CVT_E2M1, limits_of(CVT_E2M1)->largest, 0);
        double wanted = largest * beyond(CVT_E4M3, scale, scale % 2 ? TIE - bit : TIE + bit);
        uint64_t maximum =
            magnitude_scaling_to(c->op, wanted, (uint8_t)limits_of(CVT_E4M3)->one, c->tensor);
        fill_under(c, maximum, lanes);
        lanes[i % c->op->lanes] = with_either_sign(c, maximum);
        add_row(c, lanes, 0);
    }
}

static void add_special_blocks(builder *c)
{
    const cvt_limits *src = c->src;
    uint64_t lowest_step =
        least_magnitude_with(c->op, scale_alone(c->op, 0, c->tensor) + 1U, c->tensor);
    const uint64_t duels[][2] = {
        {src->infinity, src->one},       {src->infinity, 0},
        {src->quiet_nan, src->one},      {src->signalling_nan, src->largest},
        {src->quiet_nan, src->infinity}, {src->largest, src->one},
        {src->least_subnormal, 0},       {src->least_normal, src->least_normal - 1},
        {src->least_normal / 2, 0},      {lowest_step, lowest_step - 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(duels); i++)
        add_duel(c, duels[i][0], duels[i][1]);
    // Equal maxima: in all lanes, with either sign and with both; then in pairs of lanes.
    const uint64_t equals[] = {
        0, src->least_subnormal, src->one, src->largest, src->infinity, src->quiet_nan};
    corner lanes[CVT_MAX_LANES];
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(equals); i++) {
        for (unsigned k = 0; k < c->op->lanes; k++)
            lanes[k] = (corner){equals[i / 3] | (i % 3 == 2 ? k % 2 : i % 3) * src->sign, 0};
        add_row(c, lanes, 0);
    }
    for (unsigned k = 0; k < c->op->lanes; k++) {
        fill_under(c, src->one - 1, lanes);
        lanes[k] = with_either_sign(c, src->one);
        lanes[(k + 1 + draw(c) % (c->op->lanes - 1)) % c->op->lanes] =
            with_either_sign(c, src->one);
        add_row(c, lanes, 0);
        lanes[k].x = k % 2 ? src->infinity : src->quiet_nan; // and among ordinary elements
        add_row(c, lanes, 0);
    }
}

static void add_quantizer_corners(builder *c)
{
    add_special_blocks(c);
    add_steps(c);
    add_close_calls(c);
    unsigned lowest = scale_alone(c->op, 0, c->tensor),
             usual = scale_alone(c->op, c->src->one, c->tensor);
    add_bits_at_step(c, lowest + 1);
    add_bits_at_step(c, usual);
    if (c->op->block.scaling == CVT_NVFP4) {
        add_bits_at_step(c, usual + 1); // its ties go up and down by turns
        add_scale_quotients(c);
    } else {
        add_subnormals(c);
    }
    add_element_corners(c);
}

// ---- Dequantising ----

// Whether the product lies at an end of the destination's range, where it may round or overflow.
static bool is_near_an_end(const builder *c, uint64_t x, unsigned scale)
{
    const cvt_limits *dst = limits_of(c->op->dst);
    cvt_stages s =
        trace_lane(c->op, &(lane){.x = x, .block_scale = (uint8_t)scale, .tensor = c->tensor});
    int power = s.power, deepest = dst->min_exponent - (int)dst->digits - 1;
    return s.significand && !s.is_nan && !s.is_inf &&
           ((power >= deepest && power <= dst->min_exponent) ||
            (power >= dst->max_exponent && power <= dst->max_exponent + 1));
}

// All lanes at once, at each end of the element's range.
static void add_uniform_blocks(builder *c, unsigned scale)
{
    const uint64_t ends[] = {0,
                             1,
                             c->src->sign,
                             c->src->sign + 1,
                             c->src->largest,
                             c->src->lowest,
                             ones(c->op->src_bits)};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        corner lanes[CVT_MAX_LANES];
        for (unsigned k = 0; k < c->op->lanes; k++)
            lanes[k] = (corner){ends[i], 0};
        add_row(c, lanes, scale);
    }
}

// Every code under every scale. Under some scales, and near an end, it visits every lane.
static void add_dequantizer_corners(builder *c)
{
    const op *o = c->op;
    bool is_mx = o->block.scaling == CVT_MX;
    unsigned poison = is_mx ? MX_POISON : NVFP4_POISON;
    g_autoptr(GArray) codes = new_corners();
    for (uint64_t x = 0; x <= ones(o->src_bits); x++)
        g_array_append_val(codes, ((corner){x, 0}));
    shuffle(c, codes);
    for (unsigned scale = 0; scale <= poison; scale++) {
        bool is_thorough = !is_mx || scale == MX_BIAS || scale == poison;
        add_windows(c, codes, scale, is_thorough ? 1 : o->lanes, scale);
        g_autoptr(GArray) edges = new_corners();
        for (unsigned i = 0; !is_thorough && i < codes->len; i++) {
            if (is_near_an_end(c, CORNER(codes, i).x, scale))
                g_array_append_val(edges, CORNER(codes, i));
        }
        add_windows(c, edges, 0, 1, scale);
        if (scale == 0 || scale == poison - 1)
            add_uniform_blocks(c, scale);
    }
}

void add_block_corners(const recipe *r, batch *suite)
{
    enum { TENSORS = 4 }; // of a range: its ends, and two more
    builder c = {r->op, limits_of(r->op->src), suite, .seed = r->seed};
    int f = field_with_role(r->op, ROLE_TENSOR);
    const field_domain *tensors = f < 0 ? NULL : &r->domain->fields[f];
    uint64_t last = tensors ? domain_last_index(tensors) : 0;
    for (uint64_t i = 0; i < MIN(last + 1, TENSORS); i++) {
        if (tensors)
            c.tensor = (uint32_t)domain_value(tensors, i < 2 ? i * last : draw(&c) % last, NULL);
        if (quantizes(r->op))
            add_quantizer_corners(&c);
        else
            add_dequantizer_corners(&c);
    }
}
