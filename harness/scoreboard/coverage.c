#include "scoreboard/coverage.h"

#include "engines/driver.h"
#include "ops/number.h"

const char *const cover_group_names[COVER_GROUPS] = {
    "codes",     "ties",   "subnormal shifts", "specials",  "controls", "op pairs",
    "handshake", "scales", "maxima",           "distances", "blocks"};

enum { SPECIAL_OVERFLOW = 2 * (CVT_SIGNALLING_NAN + 1), BINS_A_CONTROL = 16 };
G_STATIC_ASSERT(MAX_FIELDS *BINS_A_CONTROL <= BINS_A_GROUP && (int)MAX_MEMBERS <= BINS_A_GROUP);

static void mark(coverage *c, const op *member, cover_group group, uint64_t bin)
{
    mark_bin(c, member->number, group, bin);
}

// A byte-sized source has a bin for each code. Otherwise the result's top eight bits pick it.
static uint64_t code_bin(const op *o, uint64_t x, uint64_t y)
{
    return o->src_bits <= 8 ? x & ~ones(limits_of(o->src)->pad) : y >> (MAX(o->dst_bits, 8) - 8);
}

static uint64_t special_bin(const op *o, uint64_t x, const cvt_stages *s)
{
    cvt_value value = value_of(o->src, x);
    return (s->overflow ? SPECIAL_OVERFLOW : 2 * value.kind) + value.negative;
}

static void mark_tie(coverage *c, const op *o, const cvt_stages *s)
{
    if (is_rounded(s) && s->guard && !s->sticky)
        mark(c, o, COVER_TIES, 2U * s->is_odd + s->sign);
}

static bool is_control(const field *f)
{
    return f->width && (f->role == ROLE_MODE || f->role == ROLE_SELECT || f->role == ROLE_MODIFIER);
}

// Of an instruction, under the operands that `eval` takes by default.
static lane plain_lane(const op *o)
{
    if (!o->unit)
        return (lane){.policy = o->policy};
    g_autoptr(batch) defaults = vector_from_arguments(o, (char *const[]){NULL});
    return o->lane(o, defaults, 0, 0);
}

static cvt_stages trace_of(const op *o, lane plain, uint64_t x)
{
    plain.x = x;
    return trace_lane(o, &plain);
}

// A result code is a goal if the source holds its value and the policy lets it through.
static void add_code_goals(coverage *goals, const op *o, lane plain)
{
    for (uint64_t bin = 0; bin <= ones(MIN(o->src_bits <= 8 ? o->src_bits : o->dst_bits, 8));
         bin++) {
        uint64_t code = bin << (MAX(o->dst_bits, 8) - 8);
        cvt_result x = {0};
        cvt_convert(o->dst, code, o->src, 0, &(cvt_policy){.scale = -o->policy.scale}, &x);
        if (o->src_bits <= 8 || trace_of(o, plain, x.y).result.y == code)
            mark(goals, o, COVER_CODES, code_bin(o, bin, code));
    }
}

// The trace of the input at or just below significand * 2^exponent, once the scale is undone.
static cvt_stages trace_near(const op *o, lane plain, bool negative, uint64_t significand,
                             int exponent)
{
    uint64_t magnitude = magnitude_at_most(o->src, significand, exponent - o->policy.scale);
    return trace_of(o, plain, code_of_magnitude(o->src, negative, magnitude));
}

// Each of these goals is set by an input that reaches it, so none is out of reach.
static void add_number_goals(coverage *goals, const op *o, lane plain, bool negative)
{
    const cvt_limits *src = limits_of(o->src), *dst = limits_of(o->dst);
    uint64_t least = magnitude_of_code(o->dst, dst->least_normal),
             largest = magnitude_of_code(o->dst, dst->largest);
    const uint64_t below_ties[] = {least, MIN(least + 1, largest), largest - 1,
                                   MAX(largest, 2) - 2};
    for (size_t i = 0; field_with_role(o, ROLE_SEED) < 0 && i < G_N_ELEMENTS(below_ties); i++) {
        cvt_value inner = value_of(o->dst, code_of_magnitude(o->dst, false, below_ties[i]));
        cvt_stages s =
            trace_near(o, plain, negative, 2 * inner.significand + 1, inner.exponent - 1);
        mark_tie(goals, o, &s);
    }

    cvt_stages any = trace_of(o, plain, 0);
    for (unsigned shift = 1; shift <= dst->digits + 1; shift++) {
        cvt_stages s = trace_near(o, plain, negative, 1, any.power - any.exponent + 1 - (int)shift);
        if (is_rounded(&s) && s.below_normal == shift)
            mark(goals, o, COVER_SHIFTS, shift);
    }

    const uint64_t kinds[] = {0,
                              src->least_subnormal,
                              src->least_normal,
                              src->one,
                              src->largest,
                              src->infinity,
                              src->quiet_nan,
                              src->signalling_nan};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        uint64_t x = code_of_magnitude(o->src, negative, magnitude_of_code(o->src, kinds[i]));
        cvt_stages s = trace_of(o, plain, x);
        mark(goals, o, COVER_SPECIALS, special_bin(o, x, &s));
    }
}

static uint64_t handshake_goals(const design *d)
{
    uint64_t goals =
        d->is_elastic && d->latency <= 3 && d->has[OUT_READY] ? ones(4U << d->latency) : 0;
    goals |= (uint64_t)(has_cycle_model(d) || !d->has[IN_READY]) << SAW_BACK_TO_BACK;
    goals |= (uint64_t)d->has[IN_VALID] << SAW_BUBBLE;
    goals |= (uint64_t)(d->has[OUT_READY] && d->latency > 0) << SAW_STALL;
    goals |= (uint64_t)(d->has[RESET] && d->latency > 0) << SAW_RESET_IN_FLIGHT;
    return d->has[CLOCK] ? goals : 0;
}

coverage coverage_goals(const op *o, const design *d)
{
    coverage goals = {0};
    if (o->kind == OP_BLOCK)
        add_block_goals(&goals, o, d ? d->domain : domain_from_options(o));
    for (unsigned m = 0; o->kind != OP_BLOCK && m < o->member_count; m++) {
        const op *member = o->members[m];
        for (unsigned before = 0; o->kind == OP_UNIT && before < o->member_count; before++)
            mark(&goals, member, COVER_OP_PAIRS, before);
        if (!member->lane)
            continue;
        lane plain = plain_lane(member);
        add_code_goals(&goals, member, plain);
        for (int negative = false; negative <= (limits_of(member->src)->sign != 0); negative++)
            add_number_goals(&goals, member, plain, negative);
        for (unsigned f = 0; f < o->result; f++) {
            const field *operand = &member->fields[f];
            uint64_t values = is_control(operand) ? field_highest(operand) + 1
                              : operand->width && operand->role == ROLE_MASK ? 2
                                                                             : 0;
            for (uint64_t value = 0; value < values; value++)
                mark(&goals, member, COVER_CONTROLS, f * BINS_A_CONTROL + value % BINS_A_CONTROL);
        }
        for (unsigned scale = 0; instruction_scale_field(member) >= 0 && scale <= UINT8_MAX;
             scale++)
            mark(&goals, member, COVER_SCALES, scale);
    }
    goals.bins[0][COVER_HANDSHAKE][0] = d ? handshake_goals(d) : 0;
    return goals;
}

static void cover_lane(coverage *hit, const op *o, const lane *l)
{
    int mask = field_with_role(o, ROLE_MASK);
    if (mask >= 0)
        mark(hit, o, COVER_CONTROLS, (unsigned)mask * BINS_A_CONTROL + l->masked_off);
    if (l->masked_off)
        return;
    cvt_stages s = trace_lane(o, l);
    mark(hit, o, COVER_SCALES, l->block_scale);
    mark(hit, o, COVER_CODES, code_bin(o, l->x, s.result.y));
    mark(hit, o, COVER_SPECIALS, special_bin(o, l->x, &s));
    mark_tie(hit, o, &s);
    if (is_rounded(&s))
        mark(hit, o, COVER_SHIFTS, MIN(s.below_normal, BINS_A_GROUP - 1));
}

static bool is_closed(const coverage *hit, const coverage *goals, const op *member)
{
    for (cover_group group = 0; group <= COVER_SCALES; group++) {
        bool is_of_vectors = group != COVER_OP_PAIRS && group != COVER_HANDSHAKE;
        for (unsigned i = 0; is_of_vectors && i < BINS_A_GROUP / 64; i++) {
            if (goals->bins[member->number][group][i] & ~hit->bins[member->number][group][i])
                return false;
        }
    }
    return true;
}

static bool is_block_closed(const coverage *hit, const coverage *goals)
{
    for (cover_group group = 0; group < COVER_GROUPS; group++) {
        if (group != COVER_HANDSHAKE &&
            count_bins(goals, hit, group) < count_bins(goals, goals, group))
            return false;
    }
    return true;
}

void cover_batch(coverage *hit, const coverage *goals, const op *o, const batch *b)
{
    if (o->kind == OP_BLOCK) {
        if (!is_block_closed(hit, goals))
            cover_blocks(hit, o, b);
        return;
    }
    for (size_t row = 0; row < b->count; row++) {
        const op *member = op_of_row(o, b, row);
        if (row > 0)
            mark(hit, member, COVER_OP_PAIRS, op_of_row(o, b, row - 1)->number);
        if (is_closed(hit, goals, member))
            continue;
        for (unsigned f = 0; f < o->result; f++) {
            if (is_control(&member->fields[f]))
                mark(hit, member, COVER_CONTROLS,
                     f * BINS_A_CONTROL + get_field(b, f, row) % BINS_A_CONTROL);
        }
        for (unsigned k = 0; k < member->lanes; k++) {
            lane l = member->lane(member, b, row, k);
            cover_lane(hit, member, &l);
        }
    }
}

void coverage_merge(coverage *into, const coverage *from)
{
    for (size_t i = 0; i < sizeof *into; i++)
        ((uint8_t *)into)[i] |= ((const uint8_t *)from)[i];
}

unsigned count_bins(const coverage *goals, const coverage *hit, cover_group group)
{
    unsigned count = 0;
    for (unsigned m = 0; m < MAX_MEMBERS; m++) {
        for (unsigned i = 0; i < BINS_A_GROUP / 64; i++)
            count +=
                (unsigned)__builtin_popcountll(goals->bins[m][group][i] & hit->bins[m][group][i]);
    }
    return count;
}
