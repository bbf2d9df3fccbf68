// Finds the causes of one wrong vector.
#include "ops/block.h"
#include "scoreboard/cause.h"

static bool is_some_nan(const op *o, uint64_t x, uint64_t seen)
{
    return value_of(o->src, x).kind >= CVT_QUIET_NAN && !(seen & ones(limits_of(o->dst)->pad)) &&
           (!limits_of(o->dst)->quiet_nan || value_of(o->dst, seen).kind >= CVT_QUIET_NAN);
}

bool is_any_nan(const op *o, const cvt_policy *policy, uint64_t x, uint64_t seen)
{
    return policy->nan == CVT_NAN_ANY && is_some_nan(o, x, seen);
}

// Whether a result is the neighbour that the model did not choose. A zero's sign does not matter.
static bool is_other_neighbour(const op *o, const cvt_stages *s, uint64_t seen)
{
    unsigned other = s->magnitude == s->truncated;
    if ((!s->guard && !s->sticky) || s->flushed || !s->has_neighbour[other])
        return false;
    return seen == s->neighbours[other] ||
           (value_of(o->dst, seen).kind == CVT_ZERO &&
            value_of(o->dst, s->neighbours[other]).kind == CVT_ZERO);
}

static cause cause_of_number(const op *o, const lane *l, const cvt_stages *s, uint64_t seen)
{
    const cvt_limits *dst = limits_of(o->dst);
    bool expects_zero = value_of(o->dst, s->result.y).kind == CVT_ZERO && !s->overflow;
    bool is_zero = value_of(o->dst, seen).kind == CVT_ZERO;
    bool is_neighbour = is_other_neighbour(o, s, seen);
    // In FNUZ the code of -0 is NaN, which is no mere wrong sign for a number that is not zero.
    if (expects_zero && (is_zero || (seen == dst->sign && !dst->is_integer && !s->significand)))
        return CAUSE_ZERO;
    if (s->sign && !dst->sign)
        return CAUSE_NEGATIVE;
    if (s->overflow || !s->has_neighbour[1])
        return CAUSE_OVERFLOW;
    if (is_neighbour && s->guard && !s->sticky && !s->random_bits)
        return CAUSE_TIE;
    if (expects_zero && s->significand)
        return CAUSE_TINY;
    // Without its sticky bit, the input would be a tie or exact.
    bool needs_sticky = l->policy.round == CVT_RNE ? s->guard && !s->is_odd
                                                   : is_directed(l->policy.round) && !s->guard;
    if (is_neighbour && s->round_up && needs_sticky && !is_zero) // a zero may have been flushed
        return CAUSE_STICKY;
    bool is_subnormal =
        s->truncated < magnitude_of_code(o->dst, dst->least_normal) && !dst->is_integer;
    if ((is_subnormal && s->significand) || s->under_range)
        return CAUSE_SUBNORMAL;
    if (value_of(o->src, l->x).kind == CVT_SUBNORMAL)
        return CAUSE_SUBNORMAL;
    return is_neighbour ? CAUSE_ROUNDING : CAUSE_VALUE;
}

// The inputs that share all but their sticky bits or their NaN payload with this one.
static uint64_t following_alike(const op *o, const lane *l, const cvt_stages *s)
{
    unsigned mantissa = limits_of(o->src)->digits - 1;
    bool is_as_stored = s->significand == value_of(o->src, l->x).significand &&
                        !limits_of(o->src)->is_integer && !limits_of(o->src)->pad &&
                        o->src != CVT_HIF8;
    if (o->kind != OP_ELEMENT || o->lanes > 1 || s->random_bits || !is_as_stored || !mantissa ||
        !s->shift || s->under_range)
        return 0;
    uint64_t low = ones(s->is_nan ? mantissa - 1 : MIN(s->shift - 1, mantissa));
    return l->x & low ? low - (l->x & low) : 0;
}

static cause cause_of_lane(const op *o, const lane *l, const cvt_stages *s, uint64_t seen)
{
    unsigned doubts = assumptions_of_lane(o, l, &seen);
    if (doubts)
        return CAUSE_ASSUMPTION + g_bit_storage(doubts) - 1;
    if (l->masked_off || (seen ^ s->result.y) <= ones(limits_of(o->dst)->pad))
        return CAUSE_PLACEMENT;
    if (s->is_nan)
        return CAUSE_NAN;
    if (!s->is_inf)
        return cause_of_number(o, l, s, seen);
    bool becomes_finite = value_of(o->dst, seen).kind < CVT_INFINITE &&
                          value_of(o->dst, s->result.y).kind >= CVT_INFINITE;
    return becomes_finite ? CAUSE_INF_TO_FINITE : CAUSE_INF;
}

// One row, while it is judged.
typedef struct {
    const op *op;
    const batch *batch;
    size_t row;
    uint32_t waivers;
    lane first;
    cvt_stages first_stages;
    unsigned following_flags; // of the wrong values that are not waived
    judgements *found;
} trial;

static lane lane_of(const trial *t, unsigned k)
{
    return k ? t->op->lane(t->op, t->batch, t->row, k) : t->first;
}

static cvt_stages stages_of(const trial *t, const lane *l, unsigned k)
{
    return k ? trace_lane(t->op, l) : t->first_stages;
}

static void add(trial *t, judgement j)
{
    t->found->each[t->found->count++] = j;
}

static void add_for_vector(trial *t, cause c)
{
    add(t, (judgement){.cause = c, .x = t->first.x});
}

static void judge_result(trial *t, unsigned f)
{
    const op *o = t->op;
    const uint8_t *expected = cell(t->batch, f, t->row), *seen = seen_cell(t->batch, f, t->row);
    // Each lane's bits are put right in this copy, which leaves those that belong to none.
    uint8_t rest[MAX_FIELD_BYTES + sizeof(uint64_t)];
    copy_bytes(rest, seen, t->batch->bytes[f]);
    bool is_side = o->fields[f].role == ROLE_SIDE_RESULT;
    for (unsigned k = 0; o->lane && !is_side && k < o->lanes; k++) {
        lane l = lane_of(t, k);
        if (l.result_field != f)
            continue;
        uint64_t wanted = get_bits(expected, l.result_bit, o->dst_bits);
        uint64_t got = get_bits(seen, l.result_bit, o->dst_bits);
        put_bits(rest, l.result_bit, o->dst_bits, wanted);
        if (got == wanted || is_any_nan(o, &l.policy, l.x, got))
            continue;
        cvt_stages s = stages_of(t, &l, k);
        cause c = cause_of_lane(o, &l, &s, got);
        add(t, (judgement){c, k, l.x, true, s.is_nan && is_some_nan(o, l.x, got), false});
        if (t->batch->checked_flags && !is_among(c, t->waivers)) // which does not waive flags
            t->following_flags |= flags_that_follow(o, &l, &s, got);
    }
    if (memcmp(rest, expected, t->batch->bytes[f]) != 0)
        add_for_vector(t, is_side ? CAUSE_SIDE_RESULT : o->lane ? CAUSE_PLACEMENT : CAUSE_VALUE);
}

// Adds a fault for each of some flags, and returns those that have one.
static unsigned add_flag_faults(trial *t, unsigned flags, flag_fault fault, judgement where)
{
    unsigned added = 0;
    for (fault.flag = 0; fault.flag < FLAG_COUNT; fault.flag++) {
        unsigned bit = flags & 1U << flag_rows[fault.flag].bit;
        where.cause = CAUSE_FLAG_FAULT + number_of_flag_fault(fault);
        if (bit)
            add(t, where);
        added |= bit;
    }
    return added;
}

// A flag is missed by each lane that should raise it, but may be raised by any.
static void judge_flags(trial *t, unsigned expected, unsigned seen)
{
    unsigned wrong = (expected ^ seen) & ~t->following_flags, explained = 0;
    input_class common = INPUT_MIXED;
    for (unsigned k = 0; wrong && t->op->lane && k < t->op->lanes; k++) {
        lane l = lane_of(t, k);
        cvt_stages s = stages_of(t, &l, k);
        input_class input = class_of_input(t->op, &l, &s);
        common = k == 0 || input == common ? input : INPUT_MIXED;
        explained |= add_flag_faults(t, wrong & expected & s.result.flags,
                                     (flag_fault){.input = input, .is_missed = true},
                                     (judgement){.lane = k, .x = l.x, .is_of_lane = true});
    }
    explained |= add_flag_faults(t, wrong & seen, (flag_fault){.input = common},
                                 (judgement){.x = t->first.x});
    if (wrong & ~explained)
        add_for_vector(t, CAUSE_FLAGS);
}

// ---- Blocks ----

static uint64_t element_in(const op *o, const uint8_t *elements, unsigned k)
{
    return get_bits(elements, k * o->dst_bits, o->dst_bits);
}

// The heaviest element should have set the scale, so a wrong scale is put down to it.
static uint64_t weight_in_block(const op *o, const lane *l)
{
    return (uint64_t)scale_alone(o, l->x, l->tensor) << 32 | (l->x & ~limits_of(o->src)->sign);
}

static void judge_scale(trial *t, uint8_t right, uint8_t seen)
{
    const op *o = t->op;
    lane top = t->first;
    unsigned top_lane = 0;
    for (unsigned k = 1; k < o->lanes; k++) {
        lane l = lane_under_scale(o, t->batch, t->row, k, right);
        if (weight_in_block(o, &l) > weight_in_block(o, &top)) {
            top = l;
            top_lane = k;
        }
    }
    cause c = is_poison(o->block.scaling, right)  ? CAUSE_POISON_MISSED
              : is_poison(o->block.scaling, seen) ? CAUSE_POISON_RAISED
              : seen < right                      ? CAUSE_SCALE_TOO_SMALL
                                                  : CAUSE_SCALE_TOO_LARGE;
    add(t, (judgement){.cause = c, .lane = top_lane, .x = top.x, .is_of_lane = true});
}

static cause cause_of_element(const op *o, const lane *l, uint64_t seen)
{
    if (is_poison(o->block.scaling, l->block_scale))
        return quantizes(o) ? CAUSE_FILL : CAUSE_NAN;
    cvt_stages s = trace_lane(o, l);
    s.result.y = block_lane_result(o, l);
    return cause_of_lane(o, l, &s, seen);
}

// A design with a wrong scale has either rounded its elements under that, or only put out the wrong
// one. Its elements are judged whichever way finds less wrong.
static bool follows_own_scale(const trial *t, uint8_t own)
{
    const op *o = t->op;
    unsigned f = t->first.result_field;
    int lead = 0;
    if (o->block.scaling == CVT_NVFP4 && own > NVFP4_POISON) // which is no scale
        return false;
    for (unsigned k = 0; k < o->lanes; k++) {
        lane l = lane_under_scale(o, t->batch, t->row, k, own);
        uint64_t got = element_in(o, seen_cell(t->batch, f, t->row), k);
        lead += lane_accepts(o, &l, got) - (got == element_in(o, cell(t->batch, f, t->row), k));
    }
    return lead >= 0;
}

static void judge_block(trial *t)
{
    const op *o = t->op;
    uint8_t right = t->first.block_scale, scale = right;
    if (quantizes(o)) {
        right = scale = *cell(t->batch, scale_field(o), t->row);
        uint8_t own = *seen_cell(t->batch, scale_field(o), t->row);
        if (own != right) {
            judge_scale(t, right, own);
            scale = follows_own_scale(t, own) ? own : right;
        }
    }
    unsigned f = t->first.result_field;
    for (unsigned k = 0; k < o->lanes; k++) {
        uint64_t got = element_in(o, seen_cell(t->batch, f, t->row), k);
        if (scale == right && got == element_in(o, cell(t->batch, f, t->row), k))
            continue;
        lane l = lane_under_scale(o, t->batch, t->row, k, scale);
        bool is_open = scale != right || freedom_of_lane(o, &l) != LANE_EXACT;
        if (!is_open || !lane_accepts(o, &l, got))
            add(t, (judgement){cause_of_element(o, &l, got), k, l.x, true,
                               quantizes(o) && is_some_nan(o, l.x, got), scale != right});
    }
}

// ---- Any row ----

void judge_all(const op *o, const batch *b, size_t row, uint32_t waivers, judgements *found)
{
    trial t = {o,
               b,
               row,
               waivers,
               .found = found,
               .first = o->lane ? o->lane(o, b, row, 0)
                                : (lane){.x = get_field(b, (unsigned)field_with_role(o, ROLE_VALUE),
                                                        row)}};
    found->count = 0;
    found->alike = 0;
    if (b->any_marks && (b->place[row].marks & MARK_UNKNOWN)) {
        add_for_vector(&t, CAUSE_UNKNOWN);
        return;
    }
    if (is_block_op(o)) {
        judge_block(&t);
        return;
    }
    if (o->lane) {
        t.first_stages = trace_lane(o, &t.first);
        found->alike = following_alike(o, &t.first, &t.first_stages);
    }
    for (unsigned f = b->result; f < b->results_end; f++)
        judge_result(&t, f);
    if (b->checked_flags && b->results_end < b->field_count)
        judge_flags(&t, *cell(b, b->results_end, row), *seen_cell(b, b->results_end, row));
}

static bool outranks(cause c, cause other, uint32_t waivers)
{
    return is_among(c, waivers) == is_among(other, waivers)
               ? place_of_cause(c) < place_of_cause(other)
               : is_among(other, waivers);
}

judgement foremost(const judgements *found, uint32_t waivers)
{
    judgement best = {.cause = NO_CAUSE};
    for (unsigned i = 0; i < found->count; i++)
        best =
            i == 0 || outranks(found->each[i].cause, best.cause, waivers) ? found->each[i] : best;
    return best;
}

judgement judge(const op *o, const batch *b, size_t row, uint32_t waivers)
{
    judgements found;
    judge_all(o, b, row, waivers, &found);
    return foremost(&found, waivers);
}
