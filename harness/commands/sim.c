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

int command_sim(char **arguments)
{
    const op *o = op_argument(arguments, 0);
    const domain *operands = domain_from_options(o);
    verdict *report = verdict_new(o);
    check c = {.source = source_from_options(operands), .engine = library_from_options(o, report)};
    waivers_from_options(o); // a mistake there should not wait for a build
    design *d = NULL;
    if (!c.engine) {
        simulation_plan plan = {pattern_from_options(),
                                c.source->readers ? 0 : c.source->end - c.source->begin,
                                c.source->seed, is_endless(c.source->suite)};
        d = design_from_options(operands);
        get_to_know(d);
        c.engine = verilator_engine(d, plan);
        // Our tests inspect the built-in designs, which spares each run of them Yosys.
        if (!d->is_built_in && inspect_design(report, d).faults->len) {
            report_shard(report, c.source, d);
            return report_finish(report);
        }
        report_design(report, d, c.engine->name);
    }
    if (config.is_one_segment)
        source_take_segment(c.source, config.segment);
    coverage goals = coverage_goals(o, d);
    c.goals = o->members[0]->lane ? &goals : NULL;
    tally *found = run_repeatably(c);

    replay how = {c.source, NULL, true};
    report_tally(report, found, how);
    if (c.goals)
        report_coverage(report, &goals, &found->coverage);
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
