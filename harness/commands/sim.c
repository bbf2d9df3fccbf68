#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "commands/commands.h"

// The example that the design met first.
static const example *earliest(const tally *t)
{
    const example *first = NULL;
    for (unsigned i = 0; i < MAX_MEMBERS * CAUSE_COUNT; i++) {
        const cause_tally *c = t->causes[i / CAUSE_COUNT][i % CAUSE_COUNT];
        bool counts = c && c->examples[0].cycle >= 0 && !is_among(i % CAUSE_COUNT, t->waivers);
        if (counts && (!first || c->examples[0].number < first->number))
            first = &c->examples[0];
    }
    return first;
}

// Runs one segment again in a build that records: that of the first example, or else the start.
static void write_wave(const char *path, check c, const tally *found)
{
    enum { CYCLE_IF_ALL_AGREE = 48 };
    const example *e = earliest(found);
    c.source = source_again(c.source);
    if (!c.source)
        fail("--wave needs to read the vectors again, so they must be in a file");
    source_take_segment(c.source, (e ? e->number : c.source->begin) /
                                      (c.source->capacity * BATCHES_A_SEGMENT));
    g_autofree char *folder = scratch_folder(),
                    *recorded = g_build_filename(folder, "wave.vcd", NULL);
    start_values start =
        found->failing_starts ? (start_values)__builtin_ctz(found->failing_starts) : START_RANDOM;
    c.engine =
        recording_engine(c.engine, start, recorded, e ? (uint64_t)e->cycle : CYCLE_IF_ALL_AGREE);
    c.jobs = 1;
    run_check(c);
    g_autofree char *text = read_text(recorded);
    write_file(path, text);
    note("Wrote %s; cycle N starts at 10 N ns.", path);
}

// NULL if a hazard is a fault, and then the report is whole.
static const engine *choose_engine(verdict *report, design *d, source *s)
{
    simulation_plan plan = {pattern_from_options(), s->readers ? 0 : s->end - s->begin, s->seed,
                            is_endless(s->suite)};
    bool is_deep = config.engine == ENGINE_NETLIST;
    if (is_deep && (config.wave || (plan.pattern && *plan.pattern)))
        fail("%s is for one stream, and --engine netlist runs hundreds; leave that out",
             config.wave ? "--wave" : "a pattern in --timing");
    get_to_know(d);
    // Our tests inspect the built-in designs, which spares each run of them Yosys.
    inspection inspected = d->is_built_in && !is_deep ? (inspection){0} : inspect_design(report, d);
    if (inspected.faults && inspected.faults->len)
        return NULL;
    const engine *e = is_deep ? deep_engine(d, &inspected, s, plan) : NULL;
    const char *why_not = !is_deep || e   ? NULL
                          : d->makes_seed ? "it makes its own random bits"
                                          : inspected.why_not;
    if (why_not)
        note("%s cannot run as a netlist: %s\nGoing on in Verilator, which is slower...", d->top,
             why_not);
    e = e ? e : verilator_engine(d, plan);
    report_design(report, d, e->name);
    report->design->no_netlist = why_not;
    return e;
}

// What only Verilator sees: start values, a valid that waits for ready, and assertions.
static void back_up_netlist(verdict *report, design *d)
{
    source *s = source_of_suite(d->domain, SUITE_CORNER, 0);
    const engine *e = verilator_engine(d, (simulation_plan){.seed = s->seed});
    report_corners(report, run_check((check){.source = s, .engine = e}), s, " --engine verilator");
    check_assertions(report, d, 1);
}

int command_sim(char **arguments)
{
    const op *o = op_argument(arguments, 0);
    const domain *operands = domain_from_options(o);
    verdict *report = verdict_new(o);
    check c = {.source = source_from_options(operands), .engine = library_from_options(o, report)};
    waivers_from_options(o); // a mistake there should not wait for a build
    design *d = c.engine ? NULL : design_from_options(operands);
    c.engine = d ? choose_engine(report, d, c.source) : c.engine;
    if (!c.engine) {
        report_shard(report, c.source, d);
        return report_finish(report);
    }
    if (config.is_one_segment)
        source_take_segment(c.source, config.segment);
    coverage goals = coverage_goals(o, g_str_equal(c.engine->name, "netlist") ? NULL : d);
    c.goals = o->members[0]->lane ? &goals : NULL;
    tally *found = run_deeply(report, c);

    replay how = {c.source, NULL, true};
    report_tally(report, found, how);
    if (c.goals)
        report_coverage(report, &goals, &found->coverage);
    if (d && g_str_equal(c.engine->name, "netlist") && !config.is_one_segment)
        back_up_netlist(report, d);
    if (!config.is_one_segment && !config.count && !config.is_shard && !config.timing)
        check_close_pairs(report, d, c.source);
    if (!config.is_one_segment)
        check_bias(report, d);
    report_shard(report, c.source, d);
    if (rule_failures(found))
        diagnose(report, c, found, found->sample, how);
    if (config.wave)
        write_wave(config.wave, c, found);
    return report_finish(report);
}
