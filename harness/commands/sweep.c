// Every value of one operand, in the netlist engine where it can be trusted, with Verilator
// checking both its failures and its passes.
#include "base/fail.h"
#include "commands/commands.h"
#include "ops/number.h"

typedef struct {
    const op *op;
    const domain *domain;
    design *design;
    inspection inspected;
    check last; // the only one, unless the op is a unit
} sweep;

static source *values_of(const sweep *w, const op *member)
{
    domain *own = g_memdup2(w->domain, sizeof *own);
    own->op = member;
    source *s = source_of_suite(own, SUITE_EXHAUSTIVE, 0);
    source_take_shard(s, config.shard);
    return s;
}

// An op at a time, so that each has a netlist with only its own logic. NULL if a netlist gave up.
static tally *sweep_ops(sweep *w, const circuit *c, const engine *e)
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

static tally *sweep_design(sweep *w, verdict *report)
{
    char *why_not = NULL;
    bool disagrees = false;
    tally *found = config.engine == ENGINE_NETLIST ? sweep_netlist(w, &why_not, &disagrees) : NULL;
    report_design(report, w->design, found ? "netlist" : "verilator");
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

static void report_corners(verdict *report, const tally *corners, const source *s)
{
    replay how = {s, "", true};
    report->cross_check =
        NEW(other_run, .checked = tally_checked(corners),
            .mismatches = tally_count(corners, UINT32_MAX), .causes = causes_of(corners, how));
    if (tally_failures(corners) && conclusion_of(report) != VERDICT_FAIL) {
        report->causes = report->cross_check->causes;
        report->from_cross_check = true;
    }
}

int command_sweep(char **arguments)
{
    sweep w = {.op = op_argument(arguments, 0)};
    w.domain = domain_from_options(w.op);
    verdict *report = verdict_new(w.op);
    // Mistakes in the options should not wait for a build.
    source_take_shard(source_of_suite(w.domain, SUITE_EXHAUSTIVE, 0), config.shard);
    waivers_from_options(w.op);

    const engine *function = library_from_options(w.op, report);
    check backing = {.source = source_of_suite(w.domain, SUITE_CORNER, 0),
                     .engine = function,
                     .jobs = function ? 1 : 0};
    if (!function) {
        w.design = design_from_options(w.domain);
        get_to_know(w.design);
        backing.engine =
            verilator_engine(w.design, (simulation_plan){.seed = backing.source->seed});
        w.inspected = inspect_design(report, w.design);
        if (w.inspected.faults->len) {
            report_shard(report, values_of(&w, w.op->members[0]), w.design);
            return report_finish(report);
        }
    }
    tally *corners = run_check(backing);
    tally *found = function ? sweep_ops(&w, NULL, function) : sweep_design(&w, report);

    found->failing_starts |= corners->failing_starts;
    g_assert(w.last.engine && w.last.source); // some op has the swept field
    bool has_history =
        !function && g_str_equal(w.last.engine->name, "verilator") && w.op->kind != OP_UNIT;
    g_autofree char *part = g_strdup_printf(" --shard %" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
                                            config.shard.index, config.shard.count);
    g_autofree char *again =
        g_strdup_printf(" --suite exhaustive --over %s --timing steady%s",
                        w.op->fields[w.last.source->swept].name, config.is_shard ? part : "");
    report_tally(report, found,
                 has_history ? (replay){w.last.source, again, true} : (replay){NULL, NULL, true});
    if (!function)
        report_corners(report, corners, backing.source);
    check_close_pairs(report, w.design, backing.source);
    if (!function && g_str_equal(w.last.engine->name, "netlist"))
        check_assertions(report, w.design);
    report_shard(report, w.last.source, w.design);
    if (rule_failures(found) || (config.is_shard && rule_failures(corners)))
        diagnose(report, w.last, found, corners->sample, (replay){NULL, NULL, true});
    return report_finish(report);
}
