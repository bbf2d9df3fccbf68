// The coverage of a block op. Codes, ties, distances and the maximum are counted in each lane.
// Each goal is set by a block that reaches it, so none is out of reach.
#include "ops/block.h"
#include "scoreboard/coverage.h"

#include <math.h>

// The bins of COVER_BLOCKS. Each scale rule has two: the maximum just under a step, and on it.
enum { ALL_ZEROS, EQUAL_MAXIMA, HAS_INF, HAS_NAN, LOWEST_SCALE, HIGHEST_SCALE, FIRST_RULE };

static int binade_of(const op *o, uint64_t x)
{
    cvt_value v = value_of(o->src, x);
    return v.exponent + (int)g_bit_storage(v.significand);
}

static void cover_element(coverage *c, const op *o, unsigned k, const lane *l, uint64_t maximum)
{
    cvt_stages s = trace_lane(o, l);
    mark_bin(c, k, COVER_CODES, s.result.y);
    if (is_rounded(&s) && s.guard && !s.sticky && !s.random_bits)
        mark_bin(c, k, COVER_TIES, 2 * (s.truncated & 1) + s.sign);
    cvt_class kind = value_of(o->src, l->x).kind;
    if (kind == CVT_NORMAL || kind == CVT_SUBNORMAL)
        mark_bin(
            c, k, COVER_DISTANCES,
            (unsigned)MIN(binade_of(o, maximum) - binade_of(o, l->x), (int)element_binades(o)));
}

// `maximum` is the largest finite magnitude.
static void cover_maximum(coverage *c, const GPtrArray *rules, uint64_t maximum, uint32_t tensor)
{
    const op *o = rules->pdata[0];
    uint64_t largest = limits_of(o->src)->largest;
    uint8_t scale = scale_alone(o, maximum, tensor);
    if (!maximum)
        mark_bin(c, 0, COVER_BLOCKS, ALL_ZEROS);
    if (maximum && scale == scale_alone(o, 1, tensor))
        mark_bin(c, 0, COVER_BLOCKS, LOWEST_SCALE);
    if (scale == scale_alone(o, largest, tensor))
        mark_bin(c, 0, COVER_BLOCKS, HIGHEST_SCALE);
    for (unsigned i = 0; maximum > 1 && maximum < largest && i < rules->len; i++) {
        for (uint64_t is_on = 0; is_on <= 1; is_on++) {
            if (scale_alone(rules->pdata[i], maximum - is_on, tensor) !=
                scale_alone(rules->pdata[i], maximum - is_on + 1, tensor))
                mark_bin(c, 0, COVER_BLOCKS, FIRST_RULE + 2 * i + is_on);
        }
    }
}

static void cover_quantized(coverage *c, const GPtrArray *rules, const batch *b, size_t row)
{
    const op *o = rules->pdata[0];
    const cvt_limits *src = limits_of(o->src);
    uint8_t scale = scale_of_row(o, b, row);
    lane lanes[CVT_MAX_LANES];
    uint64_t maximum = 0;
    unsigned holder = 0, holders = 0;
    for (unsigned k = 0; k < o->lanes; k++) {
        lanes[k] = lane_under_scale(o, b, row, k, scale);
        uint64_t magnitude = lanes[k].x & ~src->sign;
        if (magnitude > src->largest) {
            mark_bin(c, 0, COVER_BLOCKS, magnitude == src->infinity ? HAS_INF : HAS_NAN);
        } else if (magnitude >= maximum) {
            holders = magnitude == maximum ? holders + 1 : 1;
            maximum = magnitude;
            holder = k;
        }
    }
    mark_bin(c, 0, COVER_SCALES, scale);
    if (!holders || scale != scale_alone(o, maximum, lanes[holder].tensor))
        return; // an Inf or a NaN has set the scale
    cover_maximum(c, rules, maximum, lanes[holder].tensor);
    if (holders == 1)
        mark_bin(c, holder, COVER_MAXIMA, 0);
    else if (maximum)
        mark_bin(c, 0, COVER_BLOCKS, EQUAL_MAXIMA);
    for (unsigned k = 0; k < o->lanes; k++)
        cover_element(c, o, k, &lanes[k], maximum);
}

static void cover_value(coverage *c, const op *o, unsigned k, const lane *l)
{
    cvt_value result = value_of(o->dst, block_lane_result(o, l));
    mark_bin(c, 0, COVER_SCALES, l->block_scale);
    if (!is_poison(o->block.scaling, l->block_scale))
        mark_bin(c, k, COVER_CODES, l->x);
    mark_bin(c, k, COVER_SPECIALS,
             2 * result.kind + (result.negative && result.kind < CVT_QUIET_NAN));
}

void cover_blocks(coverage *hit, const op *o, const batch *b)
{
    g_autoptr(GPtrArray) rules = quantizes(o) ? under_each_scale_rule(o) : NULL;
    for (size_t row = 0; row < b->count; row++) {
        if (rules)
            cover_quantized(hit, rules, b, row);
        for (unsigned k = 0; !rules && k < o->lanes; k++) {
            lane l = block_lane(o, b, row, k);
            cover_value(hit, o, k, &l);
        }
    }
}

// ---- Goals, set in lane 0 ----

// Under the highest scale: each code's own value and the tie above it, and each binade.
static void add_element_goals(coverage *goals, const op *o, uint32_t tensor)
{
    const cvt_limits *src = limits_of(o->src);
    lane l = {.block_scale = scale_alone(o, src->largest, tensor), .tensor = tensor};
    uint64_t maximum = least_magnitude_with(o, l.block_scale, tensor);
    for (uint64_t i = 0; i < 2 * (ones(o->dst_bits) + 1); i++) {
        cvt_value v = value_of(o->dst, i / 2);
        double wanted = ldexp((double)v.significand + (i % 2 ? 0.5 : 0), v.exponent);
        uint64_t magnitude = magnitude_scaling_to(o, wanted, l.block_scale, tensor);
        l.x = code_of_magnitude(o->src, v.negative, magnitude);
        if (v.kind < CVT_INFINITE && (i % 2 == 0 || o->policy.round != CVT_SR))
            cover_element(goals, o, 0, &l, MAX(maximum, magnitude));
    }
    for (l.x = maximum; l.x >= src->least_normal; l.x -= src->least_normal) {
        unsigned distance = (unsigned)(binade_of(o, maximum) - binade_of(o, l.x));
        mark_bin(goals, 0, COVER_DISTANCES, MIN(distance, element_binades(o)));
    }
}

static void add_quantizer_goals(coverage *goals, const op *o, uint32_t tensor)
{
    const cvt_limits *src = limits_of(o->src);
    g_autoptr(GPtrArray) rules = under_each_scale_rule(o);
    for (unsigned i = 0; i < rules->len * MX_POISON; i++) {
        uint64_t step = least_magnitude_with(rules->pdata[i / MX_POISON], i % MX_POISON, tensor);
        for (uint64_t maximum = MAX(step, 1) - 1; maximum <= MIN(step, src->largest); maximum++) {
            mark_bin(goals, 0, COVER_SCALES, scale_alone(o, maximum, tensor));
            cover_maximum(goals, rules, maximum, tensor);
        }
    }
    mark_bin(goals, 0, COVER_SCALES, scale_alone(o, src->infinity, tensor));
    mark_bin(goals, 0, COVER_SCALES, scale_alone(o, src->quiet_nan, tensor));
    for (unsigned bin = EQUAL_MAXIMA; bin <= HAS_NAN; bin++)
        mark_bin(goals, 0, COVER_BLOCKS, bin);
    mark_bin(goals, 0, COVER_MAXIMA, 0);
    add_element_goals(goals, o, tensor);
}

static void add_dequantizer_goals(coverage *goals, const op *o, uint32_t tensor)
{
    for (uint64_t scale = 0; scale <= field_highest(&o->fields[scale_field(o)]); scale++) {
        for (uint64_t x = 0; x <= ones(o->src_bits); x++)
            cover_value(goals, o, 0,
                        &(lane){.x = x, .block_scale = (uint8_t)scale, .tensor = tensor});
    }
}

void add_block_goals(coverage *goals, const op *o, const domain *operands)
{
    static const cover_group in_each_lane[] = {COVER_CODES, COVER_TIES, COVER_SPECIALS,
                                               COVER_MAXIMA, COVER_DISTANCES};
    int f = field_with_role(o, ROLE_TENSOR);
    uint32_t tensor =
        f < 0 ? 0 : (uint32_t)domain_value(&domain_of(operands, o)->fields[f], 0, NULL);
    if (quantizes(o))
        add_quantizer_goals(goals, o, tensor);
    else
        add_dequantizer_goals(goals, o, tensor);
    for (unsigned k = 1; k < o->lanes; k++) {
        for (size_t i = 0; i < G_N_ELEMENTS(in_each_lane); i++)
            memcpy(goals->bins[k][in_each_lane[i]], goals->bins[0][in_each_lane[i]],
                   BINS_A_GROUP / 8);
    }
}
