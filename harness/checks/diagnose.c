// After a failure: the rule, if any, that the design follows instead.
#include "checks/checks.h"
#include "ops/block.h"

static void add_hint(verdict *report, const char *sentence)
{
    if (!sentence)
        return;
    report->hints = report->hints ? report->hints : g_ptr_array_new();
    g_ptr_array_add(report->hints, (char *)sentence);
}

// Many a specification leaves a NaN's result open, and those mismatches then only hide the fault.
static bool nan_any_isolates_a_fault(const tally *t)
{
    uint64_t nans = tally_count(t, ~t->waivers & 1U << CAUSE_NAN);
    return nans && !t->lost_a_nan && rule_failures(t) > nans;
}

void diagnose(verdict *report, check c, const tally *found, batch *sample, replay how)
{
    if ((found->op->kind != OP_ELEMENT && !is_block_op(found->op)) || !sample ||
        (found->design && found->design->makes_seed && !found->design->shows_seed) ||
        found->fault.text[0])
        return;
    bool is_case = report->mode != NULL;
    if (!is_case)
        print_findings(report);
    char *mistake = common_mistake(found->op, sample);
    nearest best = search_options(c, found, sample, is_case);
    bool values_fit = best.tally && !value_failures(best.tally);
    if (mistake && !values_fit) {
        report->likely_mistake = mistake;
        return;
    }
    report_nearest(report, found->op, best, how);
    // A case's proof or sweep may have found more than the corners, which alone were searched.
    if (is_case && report->nearest &&
        total_mismatches(report, NULL) != tally_count(found, UINT32_MAX))
        report->nearest->is_confirmed = false;
    const op *fit = best.op ? best.op : found->op;
    add_hint(report, fit->src != found->op->src ? gloss_of_format(fit->src) : NULL);
    add_hint(report, fit->dst != found->op->dst ? gloss_of_format(fit->dst) : NULL);
    if (values_fit)
        return;
    const char *pattern = !is_block_op(fit) ? low_clamp(fit, sample)
                          : quantizes(fit)  ? scale_offset(fit, sample)
                                            : NULL;
    add_hint(report, pattern);
    if (nan_any_isolates_a_fault(best.tally ? best.tally : found))
        add_hint(report, "If it is open what a NaN gives, `--nan any` accepts those results and "
                         "leaves the other faults.");
}
