// Turns a tally into a verdict's counts and causes.
#include "ops/number.h"
#include "ops/policy.h"
#include "reports/report.h"

static const char *lanes_of(const cause_tally *c, const op *member)
{
    char lanes[CVT_MAX_LANES + 1] = "";
    for (unsigned k = 0; member->lanes > 1 && k < member->lanes; k++)
        lanes[k] = c->lanes[k] ? '1' : '0';
    return strchr(lanes, '1') ? g_intern_string(lanes) : NULL;
}

static cause_found *cause_of(const tally *t, const op *member, cause k, replay how)
{
    const cause_tally *c = t->causes[member->number][k];
    bool is_fault = k == CAUSE_HANDSHAKE;
    unsigned width = member->lane || member->unit ? member->src_bits : member->fields[0].width;
    cause_found *found = NEW(
        cause_found, .op = member->name,
        .cause = is_fault && t->fault.cause ? t->fault.cause : describe_cause(member->rows, k).name,
        .text = is_fault ? g_intern_string(t->fault.text) : describe_cause(member->rows, k).text,
        .count = c->count, .is_waived = is_among(k, t->waivers), .overlap = c->count - own_count(c),
        .lanes = lanes_of(c, member), .ranges = g_array_new(false, false, sizeof(interval)),
        .range_shift = bucket_shift(member), .range_digits = (width + 3) / 4,
        .example = show_example(t, member, &c->examples[0], how));
    for (unsigned i = 0; i < INPUT_BUCKETS; i++) {
        if (c->buckets[i].low <= c->buckets[i].high)
            g_array_append_val(found->ranges, c->buckets[i]);
    }
    join_ranges(found);
    if (k >= CAUSE_FLAG_FAULT) {
        flag_fault fault = flag_fault_numbered(k - CAUSE_FLAG_FAULT);
        found->flag = flag_rows[fault.flag].name;
        found->direction = fault.is_missed ? "missed" : "raised";
        found->inputs = input_class_name(fault.input);
    }
    found->example.seen = is_fault ? NULL : found->example.seen;
    return found;
}

GPtrArray *causes_of(const tally *t, replay how)
{
    GPtrArray *causes = g_ptr_array_new();
    for (unsigned m = 0; m < t->op->member_count; m++) {
        const op *member = t->op->members[m];
        for (unsigned at = 0; at < GENERAL_CAUSES * CAUSE_COUNT; at++) {
            cause k = at % CAUSE_COUNT;
            if (at == place_of_cause(k) && t->causes[member->number][k])
                g_ptr_array_add(causes, cause_of(t, member, k, how));
        }
    }
    return causes;
}

// The range that lies nearest to the one before it, with only numbers of its sign between; or 0.
static unsigned narrowest_gap(const GArray *ranges, cvt_format format)
{
    const interval *r = (const interval *)ranges->data;
    unsigned best = 0;
    for (unsigned i = 1; i < ranges->len && format != CVT_HIF8; i++) { // its codes have no order
        if (best && r[i].low - r[i - 1].high >= r[best].low - r[best - 1].high)
            continue;
        cvt_value before = value_of(format, r[i - 1].high), after = value_of(format, r[i].low);
        if (before.negative == after.negative && MAX(before.kind, after.kind) < CVT_INFINITE)
            best = i;
    }
    return best;
}

void coarsen_ranges(const GPtrArray *causes)
{
    enum { MOST_RANGES = 16 };
    FOR_EACH(cause_found, c, causes) {
        const op *o = c->ranges->len > MOST_RANGES ? op_named(c->op) : NULL;
        for (unsigned i;
             o && c->ranges->len > MOST_RANGES && (i = narrowest_gap(c->ranges, o->src));) {
            g_array_index(c->ranges, interval, i - 1).high =
                g_array_index(c->ranges, interval, i).high;
            g_array_remove_index(c->ranges, i);
        }
    }
}

void report_tally(verdict *v, const tally *t, replay how)
{
    v->ops = g_ptr_array_new();
    for (unsigned m = 0; m < t->op->member_count; m++) {
        const op *member = t->op->members[m];
        g_ptr_array_add(v->ops, NEW(op_checked, member->name, t->checked[member->number], NULL));
    }
    v->unchecked_flags = g_ptr_array_new();
    for (unsigned i = 0; field_with_role(t->op, ROLE_FLAGS) >= 0 && i < FLAG_COUNT; i++) {
        if (!(t->checked_flags >> flag_rows[i].bit & 1))
            g_ptr_array_add(v->unchecked_flags, (char *)flag_rows[i].name);
    }
    v->causes = causes_of(t, how);
    v->seconds = t->seconds;
    v->undefined_bits = t->failing_starts;
    v->skipped = how.source ? how.source->skipped : 0;
}

void report_nearest(verdict *v, const op *o, nearest found, replay how)
{
    v->has_searched = true;
    if (!found.op)
        return;
    how.source = how.has_design ? NULL : how.source; // a segment's replay has the run's own options
    v->nearest = NEW(other_run, .options = change_text(o, found.op), .is_confirmed = found.tally,
                     .change = changed_options(o, found.op), .departure = departure_of(o, found.op),
                     .profiles = profiles_with_options_of(found.op));
    if (found.tally) {
        v->nearest->mismatches = value_failures(found.tally);
        v->nearest->causes = causes_of(found.tally, how);
    }
}

void report_coverage(verdict *v, const coverage *goals, const coverage *hit)
{
    v->coverage = g_ptr_array_new();
    for (cover_group group = 0; group < COVER_GROUPS; group++) {
        if (count_bins(goals, goals, group))
            g_ptr_array_add(v->coverage,
                            NEW(coverage_group, cover_group_names[group],
                                count_bins(goals, hit, group), count_bins(goals, goals, group)));
    }
}
