#include "base/fail.h"
#include "commands/commands.h"

int command_prove(char **arguments)
{
    const op *o = op_argument(arguments, 0);
    const domain *operands = domain_from_options(o);
    const design *model = model_design(operands);
    design *d = design_from_options(operands);
    verdict *report = verdict_new(o);
    get_to_know(d);
    inspection inspected = inspect_design(report, d);
    if (inspected.faults->len)
        return report_finish(report);
    if (!inspected.circuit)
        fail_without_netlist(d, inspected.why_not);

    tally *one_each = tally_new(o);
    one_each->checked_flags = d->checked_flags;
    for (unsigned m = 0; m < o->member_count; m++)
        one_each->checked[o->members[m]->number] = 1;
    report_design(report, d, "ABC");
    report_tally(report, one_each, (replay){0});
    gint64 start = g_get_monotonic_time();
    if (!prove_design(report, d, prover_for(inspected.circuit, 0), model, NULL))
        fail("the verdict on %s is unknown: ABC gave up", o->name);
    report->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    check_assertions(report, d, 1);
    return report_finish(report);
}
