// After a failure: the rule, if any, that the design follows instead.
#include "checks/checks.h"

void diagnose(verdict *report, check c, const tally *found, batch *sample, replay how)
{
    if (found->op->kind != OP_ELEMENT || !sample || found->fault.text[0])
        return;
    char *mistake = common_mistake(found->op, sample);
    nearest best = search_options(c, found, sample);
    if (mistake && (!best.tally || value_failures(best.tally)))
        report->likely_mistake = mistake;
    else
        report_nearest(report, found->op, best, how);
}
