// Every value of one operand, in the netlist engine where it can be trusted, with Verilator
// checking both its failures and its passes.
#include "checks/sweeping.h"

#include "base/fail.h"

source *values_of(const sweep *w, const op *member)
{
    domain *own = g_memdup2(w->domain, sizeof *own);
    own->op = member;
    source *s = source_of_suite(own, SUITE_EXHAUSTIVE, 0);
    source_take_shard(s, w->shard);
    return s;
}

// An op at a time, so that each has a netlist with only its own logic. NULL if a netlist gave up.
tally *sweep_ops(sweep *w, const circuit *c, const engine *e)
{
    tally *total = tally_new(w->op);
    for (unsigned m = 0; m < w->op->member_count && !total->fault.text[0]; m++) {
        const op *member = w->op->members[m];
        if (!member->fields[swept_field_from_options(w->op)].width)
            continue;
        w->last = (check){.source = values_of(w, member), .engine = e};
        simulation_plan steady = {"", w->last.source->end - w->last.source->begin,
                                  w->last.source->seed, false};
        if (!e)
            w->last.engine = c ? netlist_engine(c, member) : verilator_engine(w->design, steady);
        tally_merge(total, run_repeatably(w->last));
        if (total->gave_up)
            return NULL;
    }
    return total;
}

static bool repeats_in_verilator(const sweep *w, const tally *found)
{
    const tally *again = simulate_counterexample(w->design, examples_of(found));
    for (unsigned i = 0; i < MAX_MEMBERS * CAUSE_COUNT; i++) {
        if (found->causes[i / CAUSE_COUNT][i % CAUSE_COUNT] &&
            !again->causes[i / CAUSE_COUNT][i % CAUSE_COUNT])
            return false;
    }
    return true;
}

// NULL, with the reason, where the sweep must go on in Verilator.
static tally *sweep_netlist(sweep *w, char **why_not, bool *disagrees)
{
    const circuit *c = w->design->latency_varies ? NULL : w->inspected.circuit;
    *why_not = w->inspected.why_not;
    tally *found = c ? sweep_ops(w, c, NULL) : NULL;
    if (!found && !*why_not)
        *why_not =
            w->design->extra_bits
                ? "it does not answer every cycle's vector after a fixed latency, and as --expect "
                  "says"
                : "it does not take a vector on every cycle and answer after a fixed latency";
    if (found && tally_count(found, UINT32_MAX) && !repeats_in_verilator(w, found)) {
        *why_not = "a mismatch in the netlist did not repeat in Verilator";
        *disagrees = tally_failures(found) > 0;
        return NULL;
    }
    return found;
}

tally *sweep_design(sweep *w, verdict *report)
{
    char *why_not = NULL;
    bool disagrees = false;
    tally *found = config.engine == ENGINE_NETLIST && !w->design->makes_seed
                       ? sweep_netlist(w, &why_not, &disagrees)
                       : NULL;
    report->design->engine = found ? "netlist" : "verilator";
    if (found)
        return found;
    if (why_not) {
        note("%s cannot be swept as a netlist: %s\nGoing on in Verilator, which is slower...",
             w->design->top, why_not);
        report->design->no_netlist = why_not;
    }
    found = sweep_ops(w, NULL, NULL);
    if (disagrees && !tally_failures(found))
        fail("the engines disagree: Yosys's netlist of %s gives wrong results where Verilator "
             "gives right ones. %s",
             w->design->top, cause_of_disagreement(report));
    return found;
}
