#include "scoreboard/cause.h"

#include "base/config.h"
#include "base/fail.h"

static const cause_row cause_rows[CAUSE_ASSUMPTION] = {
    [CAUSE_HANDSHAKE] = {"handshake", "faults of timing or of the handshake"},
    [CAUSE_UNKNOWN] = {"unknown", "results with an x or z digit"},
    [CAUSE_FILE] = {"file", "vectors whose result in the file is not the model's"},
    [CAUSE_SIDE_RESULT] = {"side-result", "vectors with a wrong result beside the elements"},
    [CAUSE_PLACEMENT] = {"placement", "results with wrong bits outside the converted elements"},
    [CAUSE_NAN] = {"nan", "NaN inputs"},
    [CAUSE_INF] = {"inf", "infinite inputs"},
    [CAUSE_ZERO] = {"zero", "zero results with the wrong sign"},
    [CAUSE_NEGATIVE] = {"negative", "inputs below zero, for an unsigned result"},
    [CAUSE_OVERFLOW] = {"overflow", "inputs at or past the overflow edge"},
    [CAUSE_TIE] = {"tie", "ties that went the other way"},
    [CAUSE_TINY] = {"tiny", "tiny inputs that should give zero"},
    [CAUSE_STICKY] = {"sticky", "inputs that round as if their sticky bits were lost"},
    [CAUSE_SUBNORMAL] = {"subnormal", "inputs that are subnormal, or whose results should be"},
    [CAUSE_ROUNDING] = {"rounding", "inputs that rounded to the other neighbour"},
    [CAUSE_VALUE] = {"value", "results that are neither neighbour of the input"},
    [CAUSE_FLAGS] = {"flags", "right values with wrong flags"},
};

cause_row describe_cause(const cvt_unit *unit, cause c)
{
    if (c < CAUSE_ASSUMPTION)
        return cause_rows[c];
    if (!unit || c - CAUSE_ASSUMPTION >= unit->assumption_count)
        return (cause_row){"", ""};
    const assumption *a = &unit->assumptions[c - CAUSE_ASSUMPTION];
    return (cause_row){a->name, a->mismatches};
}

// NO_CAUSE if the word names none that can be waived.
static cause waivable_cause(const cvt_unit *unit, const char *word)
{
    cause c = *word ? CAUSE_PLACEMENT : NO_CAUSE;
    while (c < CAUSE_COUNT && g_ascii_strcasecmp(word, describe_cause(unit, c).name) != 0)
        c++;
    return c;
}

// Another unit's assumption is no mistake, so that one option file can serve several.
static void check_waiver(const setting *s, const char *word)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (cause c = CAUSE_PLACEMENT; c < CAUSE_ASSUMPTION; c++)
        g_string_append_printf(names, " %s", cause_rows[c].name);
    g_string_append(names, " mixed-modes");
    if (g_ascii_strcasecmp(word, "mixed-modes") == 0) // `check` then mixes none
        return;
    for (const cvt_unit *const *unit = cvt_units; *unit; unit++) {
        if (waivable_cause(*unit, word) != NO_CAUSE)
            return;
        for (unsigned a = 0; a < (*unit)->assumption_count; a++)
            g_string_append_printf(names, " %s", (*unit)->assumptions[a].name);
    }
    fail("%s: '%s' is not a cause that can be waived; those are:%s", s->origin, word, names->str);
}

uint32_t waivers_from_options(const op *o)
{
    const GPtrArray *settings = config.waivers;
    uint32_t waivers = 0;
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *s = settings->pdata[i];
        g_auto(GStrv) words = g_strsplit(*s->value ? s->value : " ", ",", -1);
        for (char **word = words; *word; word++) {
            if (strchr(*word, ':')) // a hazard's
                continue;
            if (!command_takes(FOR_VERDICT) && s->level == LEVEL_COMMAND_LINE)
                fail("%s: this command takes no waiver of mismatches; give it options or ranges",
                     s->origin);
            check_waiver(s, g_strstrip(*word));
            cause c = waivable_cause(o->rows, *word);
            waivers |= c == NO_CAUSE ? 0 : 1U << c;
        }
    }
    return command_takes(FOR_VERDICT) ? waivers : 0;
}

bool is_any_nan(const op *o, const cvt_policy *policy, uint64_t x, uint64_t seen)
{
    return policy->nan == CVT_NAN_ANY && value_of(o->src, x).kind >= CVT_QUIET_NAN &&
           !(seen & ones(limits_of(o->dst)->pad)) &&
           (!limits_of(o->dst)->quiet_nan || value_of(o->dst, seen).kind >= CVT_QUIET_NAN);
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
    bool needs_sticky = l->policy.round == CVT_RNE ? s->guard && !(s->truncated & 1)
                                                   : is_directed(l->policy.round) && !s->guard;
    if (is_neighbour && s->round_up && needs_sticky && !is_zero) // a zero may have been flushed
        return CAUSE_STICKY;
    bool is_subnormal = s->truncated < dst->least_normal >> dst->pad && !dst->is_integer;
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
                        !limits_of(o->src)->is_integer && !limits_of(o->src)->pad;
    if (o->kind != OP_ELEMENT || o->lanes > 1 || s->random_bits || !is_as_stored || !mantissa ||
        !s->shift || s->under_range)
        return 0;
    uint64_t low = ones(s->is_nan ? mantissa - 1 : MIN(s->shift - 1, mantissa));
    return l->x & low ? low - (l->x & low) : 0;
}

static judgement judge_lane(const op *o, const lane *l, unsigned k, uint64_t seen)
{
    cvt_stages s = trace_lane(o, l);
    unsigned doubts = assumptions_of_lane(o, l, &seen);
    bool is_stray = l->masked_off || (seen ^ s.result.y) <= ones(limits_of(o->dst)->pad);
    cause c = doubts     ? CAUSE_ASSUMPTION + g_bit_storage(doubts) - 1
              : is_stray ? CAUSE_PLACEMENT
              : s.is_nan ? CAUSE_NAN
              : s.is_inf ? CAUSE_INF
                         : cause_of_number(o, l, &s, seen);
    return (judgement){c, k, l->x, following_alike(o, l, &s)};
}

static bool outranks(cause c, cause best, uint32_t waivers)
{
    bool is_waived = waivers >> c & 1, best_is_waived = best == NO_CAUSE || (waivers >> best & 1);
    return is_waived == best_is_waived ? c < best : best_is_waived;
}

// Returns the cause in one result if it outranks `best`, and else `best`.
static judgement judge_result(const op *o, const batch *b, size_t row, unsigned f,
                              const lane *first, uint32_t waivers, judgement best)
{
    const uint8_t *expected = cell(b, f, row), *seen = seen_cell(b, f, row);
    // Each lane's bits are put right in this copy, which leaves those that belong to none.
    uint8_t rest[MAX_FIELD_BYTES + sizeof(uint64_t)];
    copy_bytes(rest, seen, b->bytes[f]);
    bool is_side = o->fields[f].role == ROLE_SIDE_RESULT;
    for (unsigned k = 0; o->lane && !is_side && k < o->lanes; k++) {
        lane l = k ? o->lane(o, b, row, k) : *first;
        if (l.result_field != f)
            continue;
        uint64_t wanted = get_bits(expected, l.result_bit, o->dst_bits);
        uint64_t got = get_bits(seen, l.result_bit, o->dst_bits);
        put_bits(rest, l.result_bit, o->dst_bits, wanted);
        if (got == wanted || is_any_nan(o, &l.policy, l.x, got))
            continue;
        judgement j = judge_lane(o, &l, k, got);
        best = outranks(j.cause, best.cause, waivers) ? j : best;
    }
    cause stray = is_side ? CAUSE_SIDE_RESULT : o->lane ? CAUSE_PLACEMENT : CAUSE_VALUE;
    if (memcmp(rest, expected, b->bytes[f]) != 0 && outranks(stray, best.cause, waivers))
        return (judgement){stray, 0, first->x, 0};
    return best;
}

judgement judge(const op *o, const batch *b, size_t row, uint32_t waivers)
{
    lane first = o->lane ? o->lane(o, b, row, 0) : (lane){.x = get_field(b, 0, row)};
    judgement best = {NO_CAUSE, 0, first.x, 0};
    if (b->any_marks && (b->place[row].marks & MARK_UNKNOWN))
        return (judgement){CAUSE_UNKNOWN, 0, first.x, 0};
    for (unsigned f = b->result; f < b->results_end; f++)
        best = judge_result(o, b, row, f, &first, waivers, best);
    unsigned flags = b->results_end;
    bool flags_differ = b->checked_flags && flags < b->field_count &&
                        *cell(b, flags, row) != *seen_cell(b, flags, row);
    if (best.cause != NO_CAUSE) { // a waiver of values does not waive flags
        bool is_waived = waivers >> best.cause & 1, flags_are_waived = waivers >> CAUSE_FLAGS & 1;
        best.cause = flags_differ && is_waived && !flags_are_waived ? CAUSE_FLAGS : best.cause;
        return best;
    }
    cvt_stages s = o->lane ? trace_lane(o, &first) : (cvt_stages){0};
    best.cause = flags_differ ? CAUSE_FLAGS : NO_CAUSE;
    best.alike = o->lane ? following_alike(o, &first, &s) : 0;
    return best;
}
