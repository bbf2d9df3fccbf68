// Which options, and which formats, describe the design? A sample of its results picks a
// candidate, one option at a time, and a full run judges it. That run's mismatches sharpen the
// sample.
#include "base/fail.h"
#include "ops/block.h"
#include "ops/policy.h"
#include "scoreboard/check.h"

enum { MOST_ROUNDS = 4, SCALE_REACH = 32, NAN_CODES = 4, FORMATS_FOLLOWED_UP = 3 };

uint64_t rule_failures(const tally *t)
{
    return tally_count(t, ~(t->waivers | 1U << CAUSE_HANDSHAKE | 1U << CAUSE_FILE));
}

uint64_t value_failures(const tally *t)
{
    return rule_failures(t) - tally_count(t, ~t->waivers & 1U << CAUSE_FLAGS);
}

typedef struct {
    const op *given; // the run's own
    batch *sample;
    unsigned checked_flags;
    bool tries_formats;
} search;

// A description of the design, and the rows of the sample that it does not explain.
typedef struct {
    cvt_format src, dst;
    cvt_policy policy;
    cvt_block block; // of a block op, whose own policy is not used
    size_t wrong_values, wrong_flags;
    int distance; // how many options tell it from the run's own
} candidate;

// The run's block op, but with the elements of this block.
static op *block_op_of(const op *given, const cvt_block *block)
{
    cvt_status status;
    if (block->element == given->block.element)
        return op_with_block(given, block, &status);
    const char *elements = block_format_name(block);
    g_autofree char *name = quantizes(given)
                                ? g_strconcat(format_name(given->src), "_to_", elements, NULL)
                                : g_strconcat(elements, "_to_", format_name(given->dst), NULL);
    g_autofree char *why_not = NULL;
    g_autofree op *other = block_op_named(name, &why_not);
    return other ? op_with_block(other, block, &status) : NULL;
}

static op *op_of(const search *s, const candidate *c)
{
    cvt_status status;
    cvt_block block = c->block;
    block.policy = c->policy;
    if (is_block_op(s->given))
        return block_op_of(s->given, &block);
    return element_op(c->src, c->dst, s->given->lanes, &c->policy, &status);
}

// A wrong scale weighs as much as a whole block of wrong elements.
static size_t misfits_in_block(const op *o, const batch *b, size_t row)
{
    judgements found;
    if (!seen_differs(b, row, 1, b->column) || (b->place[row].marks & MARK_UNKNOWN))
        return 0;
    judge_all(o, b, row, 0, &found);
    return found.count +
           (found.count && general_cause(found.each[0].cause) == CAUSE_SIDE_RESULT ? o->lanes : 0);
}

static void count_misfits(const search *s, const op *o, size_t first, size_t count, candidate *c)
{
    batch *b = s->sample;
    uint8_t *flags = b->column[o->results_end];
    b->checked_flags = s->checked_flags;
    o->model(o, b, first, count);
    if (is_block_op(o)) {
        for (size_t row = first; row < first + count; row++)
            c->wrong_values += misfits_in_block(o, b, row);
        return;
    }
    for (size_t row = first; row < first + count; row++)
        flags[row] &= (uint8_t)s->checked_flags;
    if (!seen_differs(b, first, count, b->column))
        return;
    b->checked_flags = 0;
    for (size_t row = first; row < first + count; row++) {
        if (b->place[row].marks & MARK_UNKNOWN) // no option explains an x
            continue;
        c->wrong_values += seen_differs(b, row, 1, b->column) &&
                           (o->policy.nan != CVT_NAN_ANY || judge(o, b, row, 0).cause != NO_CAUSE);
        c->wrong_flags += s->checked_flags && flags[row] != *seen_cell(b, o->results_end, row);
    }
}

// Counting stops once more than `most` values are wrong.
static candidate tried(const search *s, candidate c, size_t most)
{
    size_t at_once = MAX(1024 / s->given->lanes, 16);
    c.wrong_values = c.wrong_flags = 0;
    c.distance = 0;
    g_autofree op *o = op_of(s, &c);
    for (size_t row = 0; o && row < s->sample->count && c.wrong_values <= most; row += at_once)
        count_misfits(s, o, row, MIN(at_once, s->sample->count - row), &c);
    c.wrong_values = o && c.wrong_values <= most ? c.wrong_values : SIZE_MAX;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        c.distance += option_value(&c.policy, id) != option_value(&s->given->policy, id);
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++)
        c.distance += block_option_value(&c.block, id) != block_option_value(&s->given->block, id);
    return c;
}

// Values count first, then flags, then the fewest changes.
static int by_fit(const void *first, const void *second)
{
    const candidate *a = first, *b = second;
    if (a->wrong_values != b->wrong_values)
        return a->wrong_values < b->wrong_values ? -1 : 1;
    if (a->wrong_flags != b->wrong_flags)
        return a->wrong_flags < b->wrong_flags ? -1 : 1;
    return a->distance - b->distance;
}

// ---- Options ----

static void add_with(GArray *found, cvt_policy policy, option_id id, int value)
{
    set_option_value(&policy, id, value);
    g_array_append_val(found, policy);
}

// A rule that names a code takes it from what the design gave for a NaN.
static void add_nan_rules(const search *s, const candidate *now, GArray *found)
{
    const op *o = s->given;
    for (cvt_nan_rule rule = 0; rule <= CVT_NAN_ALL_CODE; rule++) {
        if (!names_a_code(rule) && rule != CVT_NAN_ANY)
            add_with(found, now->policy, OPTION_nan, (int)rule);
    }
    for (size_t row = 0, codes = 0; row < s->sample->count && codes < NAN_CODES; row++) {
        lane l = o->lane(o, s->sample, row, 0);
        if (value_of(now->src, l.x).kind < CVT_QUIET_NAN)
            continue;
        cvt_policy changed = now->policy;
        changed.nan_code = get_bits(seen_cell(s->sample, l.result_field, row), 0, o->dst_bits);
        add_with(found, changed, OPTION_nan, CVT_NAN_CODE);
        if (value_of(now->dst, changed.nan_code).kind >= CVT_QUIET_NAN) // else it could hide much
            add_with(found, changed, OPTION_nan, CVT_NAN_ALL_CODE);
        changed.nan_code &= ~limits_of(now->dst)->sign;
        add_with(found, changed, OPTION_nan, CVT_NAN_SIGNED_CODE);
        codes++;
    }
    if (limits_of(now->dst)->quiet_nan)
        add_with(found, now->policy, OPTION_nan, CVT_NAN_ANY);
}

// The width and the end of the seed only fit together.
static void add_random_bits(cvt_policy now, GArray *found)
{
    for (int choice = 0; now.round == CVT_SR && choice < 2 * (CVT_MAX_SR_WIDTH + 1); choice++) {
        now.sr_low = choice % 2;
        add_with(found, now, OPTION_sr_width, choice / 2);
    }
}

// Every policy that is one option away. Of two that fit equally, the earlier is taken.
static GArray *neighbours(const search *s, const candidate *now)
{
    GArray *found = g_array_new(false, false, sizeof(cvt_policy));
    const cvt_policy policy = now->policy;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const element_option *row = &element_options[id];
        bool is_choice = row->kind == OPTION_CHOICE || row->kind == OPTION_SWITCH;
        for (int value = row->least; is_choice && id != OPTION_round && value <= row->most; value++)
            add_with(found, policy, id, value);
        for (int bit = 1; row->kind == OPTION_SET && bit <= row->most; bit *= 2)
            add_with(found, policy, id, option_value(&policy, id) ^ bit);
    }
    add_nan_rules(s, now, found);
    // With seeds or without, the vectors keep their fields.
    for (int mode = 0; policy.round != CVT_SR && mode < CVT_SR; mode++)
        add_with(found, policy, OPTION_round, mode);
    add_random_bits(policy, found);
    for (int scale = policy.scale - SCALE_REACH; scale <= policy.scale + SCALE_REACH; scale++)
        add_with(found, policy, OPTION_scale, scale);
    return found;
}

static void add_with_block(GArray *found, candidate c, block_option_id id, int value)
{
    set_block_option_value(&c.block, id, value);
    g_array_append_val(found, c);
}

// The fill and the least scale are taken from what the design gave.
static void add_block_neighbours(const search *s, const candidate *now, GArray *found)
{
    const op *o = s->given;
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        const block_option *row = &block_options[id];
        bool is_choice =
            strchr(row->argument, '|') && block_option_applies(&o->block, o->direction, id);
        for (int value = row->least; is_choice && value <= row->most; value++)
            add_with_block(found, *now, id, value);
    }
    if (!quantizes(o))
        return;
    int least_scale = UINT8_MAX, fill = now->block.fill;
    for (size_t row = 0; row < s->sample->count; row++) {
        uint8_t scale = *seen_cell(s->sample, scale_field(o), row);
        least_scale = MIN(least_scale, scale);
        if (is_poison(o->block.scaling, scale))
            fill = (int)get_bits(seen_cell(s->sample, o->results_end - 1, row), 0, o->dst_bits);
    }
    add_with_block(found, *now, BLOCK_OPTION_scale_min, least_scale);
    add_with_block(found, *now, BLOCK_OPTION_fill, fill);
    add_with_block(found, *now, BLOCK_OPTION_fill, CVT_FILL_ANY);
    add_with_block(found, *now, BLOCK_OPTION_int_min, now->block.int_min - 1);
    add_with_block(found, *now, BLOCK_OPTION_int_min, now->block.int_min + 1);
}

// A block's own options come first, since its scale is judged first.
static GArray *candidates_near(const search *s, candidate now)
{
    GArray *found = g_array_new(false, false, sizeof(candidate));
    if (is_block_op(s->given))
        add_block_neighbours(s, &now, found);
    g_autoptr(GArray) policies = neighbours(s, &now);
    for (unsigned i = 0; i < policies->len && (!is_block_op(s->given) || quantizes(s->given));
         i++) {
        now.policy = g_array_index(policies, cvt_policy, i);
        g_array_append_val(found, now);
    }
    return found;
}

static candidate best_options(const search *s, candidate best)
{
    bool improved = true;
    for (unsigned step = 0; improved && step < OPTION_COUNT; step++) {
        g_autoptr(GArray) near = candidates_near(s, best);
        improved = false;
        for (unsigned i = 0; i < near->len; i++) {
            candidate c = tried(s, g_array_index(near, candidate, i), best.wrong_values);
            // `none` explains any missing flag, so it must explain them all.
            bool is_excuse = (c.policy.flag_rules & ~best.policy.flag_rules & CVT_FLAGS_NONE) &&
                             c.wrong_flags > 0;
            if (by_fit(&c, &best) < 0 && !is_excuse) {
                best = c;
                improved = true;
            }
        }
    }
    return best;
}

// ---- Formats ----

static void add_format(GArray *found, cvt_format format, cvt_format like)
{
    cvt_limits limits;
    bool is_new = format != like;
    for (unsigned i = 0; i < found->len; i++)
        is_new &= g_array_index(found, cvt_format, i) != format;
    if (is_new && cvt_format_limits(format, &limits) == CVT_OK &&
        limits.bits == limits_of(like)->bits)
        g_array_append_val(found, format);
}

// The listed formats, then those with a nearby split, or the same split and other rules. Another
// bias is found as a scale.
static GArray *formats_as_wide_as(cvt_format format)
{
    enum { EXPONENT_REACH = 3 };
    GArray *found = g_array_new(false, false, sizeof(cvt_format));
    const cvt_format_row f = description_of(format);
    if (is_integer(&f)) {
        add_format(found, CVT_INTEGER(!f.is_unsigned, f.mantissa_bits), format);
        return found;
    }
    for (unsigned i = 0; cvt_format_listed(i); i++)
        add_format(found, cvt_format_listed(i)->format, format);
    unsigned most =
        MIN(MIN(f.exponent_bits + EXPONENT_REACH, magnitude_bits(&f)), MOST_EXPONENT_BITS);
    for (unsigned e = MAX(f.exponent_bits, EXPONENT_REACH + 1) - EXPONENT_REACH; e <= most; e++) {
        for (cvt_specials specials = 0; specials < CVT_SPECIALS_INTEGER; specials++) {
            bool has_one_zero = specials == CVT_SPECIALS_FNUZ || specials == CVT_SPECIALS_INUZ;
            unsigned bias = (1U << (e - 1)) - !has_one_zero, m = magnitude_bits(&f) - e;
            cvt_low last = e == f.exponent_bits ? CVT_LOW_NOZERO : CVT_LOW_SUBNORMALS;
            for (cvt_low low = 0; low <= last; low++)
                add_format(found, CVT_FLOAT(f.is_unsigned, e, m, bias, specials, low, f.pad),
                           format);
        }
    }
    return found;
}

// Of a block, only the elements of MX can have another format, and then a listed one.
static bool may_replace(const op *o, bool on_source, cvt_format other)
{
    return !is_block_op(o) || (o->block.scaling == CVT_MX && on_source != quantizes(o) &&
                               description_of(other).name && is_element(CVT_MX, other));
}

// Each other format, on either side, is tried with these options. The nearest get their own.
static candidate best_formats(const search *s, cvt_policy policy, size_t most)
{
    const op *o = s->given;
    g_autoptr(GArray) ranked = g_array_new(false, false, sizeof(candidate));
    for (int on_source = false; on_source <= true; on_source++) {
        g_autoptr(GArray) formats = formats_as_wide_as(on_source ? o->src : o->dst);
        for (unsigned i = 0; i < formats->len; i++) {
            cvt_format other = g_array_index(formats, cvt_format, i);
            if (!may_replace(o, on_source, other))
                continue;
            candidate c = {on_source ? other : o->src, on_source ? o->dst : other, .policy = policy,
                           o->block};
            c.block.element = is_block_op(o) ? other : c.block.element;
            c = tried(s, c, most);
            if (c.wrong_values != SIZE_MAX)
                g_array_append_val(ranked, c);
        }
    }
    g_array_sort(ranked, by_fit);
    candidate best = {.wrong_values = SIZE_MAX};
    for (unsigned i = 0; i < MIN(ranked->len, FORMATS_FOLLOWED_UP); i++) {
        candidate c = best_options(s, g_array_index(ranked, candidate, i));
        best = by_fit(&c, &best) < 0 ? c : best;
    }
    return best;
}

// Options come first. Another format must explain most of what they leave.
static candidate best_fit(const search *s)
{
    const op *o = s->given;
    candidate best = best_options(
        s, tried(s, (candidate){o->src, o->dst, o->policy, .block = o->block}, SIZE_MAX));
    if (!s->tries_formats || (best.wrong_values == 0 && best.wrong_flags == 0))
        return best;
    // Where one option or none leaves only flags, another format must at once give every value too.
    size_t results = s->sample->count * (is_block_op(o) ? o->lanes : 1);
    size_t most = best.wrong_values || best.distance > 1 ? results / 2 : 0;
    candidate other = best_formats(s, o->policy, most);
    if (best.distance > 0) {
        candidate adapted = best_formats(s, best.policy, most);
        other = by_fit(&adapted, &other) < 0 ? adapted : other;
    }
    bool is_better = best.wrong_values ? other.wrong_values <= best.wrong_values / 4
                                       : other.wrong_values == 0 && other.wrong_flags == 0;
    return is_better ? other : best;
}

// ---- Confirming ----

static void add_examples(batch *sample, const tally *t)
{
    for (cause c = CAUSE_PLACEMENT; c < CAUSE_COUNT; c++) {
        const cause_tally *found = t->causes[0][c];
        for (unsigned i = 0; found && i < EXAMPLES_A_CAUSE && found->examples[i].vector; i++)
            copy_row(sample, batch_append(sample), found->examples[i].vector, 0);
    }
}

// A block costs as much as all its elements, so the search looks at evenly spaced ones.
static batch *some_blocks(const op *o, const batch *sample)
{
    enum { ELEMENTS = 1 << 13 };
    batch *some = batch_new(o, 1);
    for (size_t row = 0; row < sample->count; row += sample->count * o->lanes / ELEMENTS | 1)
        copy_row(some, batch_append(some), sample, row);
    return some;
}

// Options that mend only a few of many mismatches do so by chance. Where only flags were wrong,
// they must mend all.
static bool is_improvement(const tally *again, const tally *best, const tally *first)
{
    uint64_t failures = value_failures(again), at_first = value_failures(first);
    if (tally_checked(again) != tally_checked(first))
        return false;
    if (at_first == 0)
        return rule_failures(again) == 0;
    if (best && failures == value_failures(best))
        return rule_failures(again) < rule_failures(best);
    return failures == 0 || failures < (best ? value_failures(best) : at_first - at_first / 4);
}

// Where the sample is the whole run, its results serve again and the design need not run.
static tally *judged_again(const op *o, const tally *found, const batch *sample)
{
    batch run = *sample; // without the examples that were added to it
    run.count = tally_checked(found);
    run.checked_flags = found->checked_flags;
    run.any_marks = true;
    run_model(o, &run);
    for (size_t row = 0; run.checked_flags && row < run.count; row++)
        *cell(&run, o->results_end, row) &= (uint8_t)run.checked_flags;
    tally *t = tally_new(o);
    t->checked_flags = found->checked_flags;
    count_checked(t, &run);
    tally_batch(t, &run, NO_CAUSE);
    return t;
}

nearest search_options(check c, const tally *found, batch *sample, bool is_case)
{
    // Some far-fetched format fits even an output that never changes.
    g_autofree char *mistake = common_mistake(found->op, sample);
    const search s = {found->op, is_block_op(found->op) ? some_blocks(found->op, sample) : sample,
                      found->waivers >> CAUSE_FLAGS & 1 ? 0 : found->checked_flags, !mistake};
    bool reuses_sample = is_case && sample->count == tally_checked(found);
    nearest best = {0};
    g_autoptr(GHashTable) checked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(checked, op_text(s.given));
    const tally *last = found;
    for (unsigned round = 0; round < MOST_ROUNDS && (round == 0 || rule_failures(last)); round++) {
        add_examples(s.sample, last);
        candidate fit = best_fit(&s);
        c.op = op_of(&s, &fit);
        if (!g_hash_table_add(checked, op_text(c.op)))
            break;
        c.goals = NULL;
        c.source = source_again(c.source);
        if (!c.source)
            return (nearest){c.op, NULL, true};
        g_autofree char *change = change_text(s.given, c.op);
        if (!is_case)
            note("Checking again with %s...", *change ? change : "the default options");
        tally *again = reuses_sample ? judged_again(c.op, found, sample) : run_check(c);
        if (is_improvement(again, best.tally, found))
            best = (nearest){c.op, again, false};
        last = again;
    }
    return best;
}
