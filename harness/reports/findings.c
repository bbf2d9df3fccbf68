// Turns a tally into a verdict's counts and causes.
#include "ops/number.h"
#include "ops/policy.h"
#include "reports/report.h"

static cause_found *cause_of(const tally *t, const op *member, cause k, replay how)
{
    const cause_tally *c = t->causes[member->number][k];
    bool is_fault = k == CAUSE_HANDSHAKE;
    unsigned width = member->lane ? member->src_bits : member->fields[0].width;
    cause_found *found = NEW(
        cause_found, .op = member->name,
        .cause = is_fault && t->fault.cause ? t->fault.cause : describe_cause(member->rows, k).name,
        .text = is_fault ? g_intern_string(t->fault.text) : describe_cause(member->rows, k).text,
        .count = c->count, .is_waived = t->waivers >> k & 1,
        .ranges = g_array_new(false, false, sizeof(interval)), .range_shift = bucket_shift(member),
        .range_digits = (width + 3) / 4, .example = show_example(t, member, &c->examples[0], how));
    for (unsigned i = 0; i < INPUT_BUCKETS; i++) {
        if (c->buckets[i].low <= c->buckets[i].high)
            g_array_append_val(found->ranges, c->buckets[i]);
    }
    join_ranges(found);
    found->example.seen = is_fault ? NULL : found->example.seen;
    return found;
}

GPtrArray *causes_of(const tally *t, replay how)
{
    GPtrArray *causes = g_ptr_array_new();
    for (unsigned m = 0; m < t->op->member_count; m++) {
        for (cause k = 0; k < CAUSE_COUNT; k++) {
            if (t->causes[t->op->members[m]->number][k])
                g_ptr_array_add(causes, cause_of(t, t->op->members[m], k, how));
        }
    }
    return causes;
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
    v->nearest = NEW(other_run, .options = change_text(o, found.op), .is_confirmed = found.tally);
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
