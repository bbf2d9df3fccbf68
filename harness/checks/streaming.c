// Deep simulation in the netlist engine, where there is a netlist and one right result.
#include "base/fail.h"
#include "checks/checks.h"

enum { CYCLES_A_BATCH = 32, CYCLES_OF_ONE_OP = 2 };

const engine *deep_engine(design *d, const inspection *inspected, source *s, simulation_plan plan)
{
    if (!inspected->circuit || d->makes_seed)
        return NULL;
    s->capacity = (size_t)CYCLES_A_BATCH * STREAMS;
    s->rows_of_one_op = (size_t)CYCLES_OF_ONE_OP * STREAMS;
    return streams_engine(inspected->circuit, d, plan);
}

tally *run_deeply(verdict *report, check c)
{
    tally *found = run_repeatably(c);
    if (found->gave_up && !tally_failures(found))
        fail("the engines disagree: Yosys's netlist of %s goes wrong where Verilator does not. %s",
             c.engine->design->top, cause_of_disagreement(report));
    return found;
}

void report_corners(verdict *report, const tally *corners, const source *s, const char *options)
{
    replay how = {s, options, true};
    report->cross_check =
        NEW(other_run, .checked = tally_checked(corners),
            .mismatches = tally_count(corners, UINT32_MAX), .causes = causes_of(corners, how));
    if (tally_failures(corners) && conclusion_of(report) != VERDICT_FAIL) {
        report->causes = report->cross_check->causes;
        report->from_cross_check = true;
    }
}
