// Which element options describe the design? A sample of its results picks a candidate, one
// option at a time, and a full run judges it. That run's mismatches sharpen the sample.
#include "base/fail.h"
#include "ops/policy.h"
#include "scoreboard/check.h"

enum { MOST_ROUNDS = 4, SCALE_REACH = 32, NAN_CODES = 4 };

uint64_t value_failures(const tally *t)
{
    return tally_count(
        t, ~(t->waivers | 1U << CAUSE_FLAGS | 1U << CAUSE_HANDSHAKE | 1U << CAUSE_FILE));
}

// The rows of the sample that a policy does not explain.
static size_t misfits(const op *o, const cvt_policy *policy, batch *sample)
{
    cvt_status status;
    g_autofree op *trial = op_with_policy(o, policy, &status);
    if (!trial)
        return SIZE_MAX;
    sample->checked_flags = 0;
    run_model(trial, sample);
    size_t count = 0;
    for (size_t row = 0; row < sample->count; row++) {
        bool differs = sample->bytes[o->result] > 8
                           ? seen_differs(sample, row, 1, sample->column)
                           : get_field(sample, o->result, row) != get_seen(sample, o->result, row);
        bool is_unknown = sample->place[row].marks & MARK_UNKNOWN; // no option explains an x
        count += differs && !is_unknown &&
                 (policy->nan != CVT_NAN_ANY || judge(trial, sample, row, 0).cause != NO_CAUSE);
    }
    return count;
}

#define VARY(member, first, last)                                                                  \
    for (int value = (first); value <= (int)(last); value++) {                                     \
        cvt_policy changed = *now;                                                                 \
        changed.member = (__typeof__(changed.member))value;                                        \
        g_array_append_val(found, changed);                                                        \
    }

static void add_nan_rules(const op *o, const cvt_policy *now, const batch *sample, GArray *found)
{
    VARY(nan, CVT_NAN_SIGNED, CVT_NAN_INF)
    for (size_t row = 0, codes = 0; row < sample->count && codes < NAN_CODES; row++) {
        lane l = o->lane(o, sample, row, 0);
        if (value_of(o->src, l.x).kind < CVT_QUIET_NAN)
            continue;
        cvt_policy changed = *now;
        changed.nan = CVT_NAN_CODE;
        changed.nan_code = get_bits(seen_cell(sample, o->result, row), 0, o->dst_bits);
        g_array_append_val(found, changed);
        changed.nan = CVT_NAN_SIGNED_CODE;
        changed.nan_code &= limits_of(o->dst)->sign - 1;
        g_array_append_val(found, changed);
        codes++;
    }
    VARY(nan, CVT_NAN_ANY, limits_of(o->dst)->quiet_nan ? CVT_NAN_ANY : 0)
}

// Every policy that is one option away. Of two that fit equally, the earlier is taken.
static GArray *neighbours(const op *o, const cvt_policy *now, const batch *sample)
{
    GArray *found = g_array_new(false, false, sizeof(cvt_policy));
    VARY(saturate_overflow, false, true)
    VARY(saturate_inf, false, true)
    VARY(flush, CVT_FLUSH_NONE, CVT_FLUSH_AFTER)
    VARY(daz, false, true)
    VARY(positive_zero, false, true)
    add_nan_rules(o, now, sample, found);
    if (now->round != CVT_SR) // with seeds or without, the vectors keep their fields
        VARY(round, CVT_RNE, CVT_RTO)
    for (unsigned choice = 0; now->round == CVT_SR && choice < 2 * (CVT_MAX_SR_WIDTH + 1);
         choice++) {
        cvt_policy changed = *now;
        changed.sr_low = choice % 2;
        changed.sr_width = choice / 2;
        g_array_append_val(found, changed);
    }
    VARY(scale, now->scale - SCALE_REACH, now->scale + SCALE_REACH)
    return found;
}

// How many options tell a policy from the run's own.
static int distance(const op *o, const cvt_policy *a)
{
    const cvt_policy *b = &o->policy;
    return (a->round != b->round) + (a->nan != b->nan) + (a->flush != b->flush) +
           (a->scale != b->scale) + (a->sr_width != b->sr_width) + (a->sr_low != b->sr_low) +
           (a->saturate_overflow != b->saturate_overflow) + (a->saturate_inf != b->saturate_inf) +
           (a->daz != b->daz) + (a->positive_zero != b->positive_zero);
}

static cvt_policy best_fit(const op *o, batch *sample)
{
    cvt_policy best = o->policy;
    size_t fewest = misfits(o, &best, sample);
    for (bool improved = true; improved;) {
        g_autoptr(GArray) candidates = neighbours(o, &best, sample);
        improved = false;
        for (unsigned i = 0; i < candidates->len; i++) {
            const cvt_policy *candidate = &g_array_index(candidates, cvt_policy, i);
            size_t count = misfits(o, candidate, sample);
            if (count < fewest ||
                (count == fewest && distance(o, candidate) < distance(o, &best))) {
                best = *candidate;
                fewest = count;
                improved = true;
            }
        }
    }
    return best;
}

static void add_examples(batch *sample, const tally *t)
{
    for (cause c = CAUSE_PLACEMENT; c < CAUSE_FLAGS; c++) {
        const cause_tally *found = t->causes[0][c];
        for (unsigned i = 0; found && i < EXAMPLES_A_CAUSE && found->examples[i].vector; i++)
            copy_row(sample, batch_append(sample), found->examples[i].vector, 0);
    }
}

nearest search_options(check c, const tally *found, batch *sample)
{
    const op *o = found->op;
    nearest best = {0};
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(tried, policy_text(o, &o->policy, NULL));
    const tally *last = found;
    for (unsigned round = 0; round < MOST_ROUNDS && value_failures(last) + (round == 0) > 0;
         round++) {
        add_examples(sample, last);
        cvt_policy policy = best_fit(o, sample);
        char *text = policy_text(o, &policy, NULL);
        if (!g_hash_table_add(tried, text))
            break;
        cvt_status status;
        c.op = op_with_policy(o, &policy, &status);
        c.goals = NULL;
        c.source = source_again(c.source);
        if (!c.source)
            return (nearest){c.op, NULL, true};
        note("Checking again with %s...", *text ? text : "the default options");
        tally *again = run_check(c);
        uint64_t failures = value_failures(again);
        bool is_whole = tally_checked(again) == tally_checked(found);
        // Options that mend only a few of many mismatches do so by chance.
        uint64_t to_beat = best.op ? value_failures(best.tally)
                                   : value_failures(found) - value_failures(found) / 4;
        if (is_whole && (failures == 0 || failures < to_beat))
            best = (nearest){c.op, again, false};
        last = again;
    }
    return best;
}
