#include "checks/sweeping.h"
#include "commands/commands.h"
#include "ops/number.h"

int command_sweep(char **arguments)
{
    sweep w = {.op = op_argument(arguments, 0), .shard = config.shard};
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
        report_design(report, w.design, NULL);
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
    report->swept = w.last.source->blocks ? w.last.source->blocks->covers : NULL;
    if (!function)
        report_corners(report, corners, backing.source, "");
    check_close_pairs(report, w.design, backing.source);
    check_bias(report, w.design);
    if (!function && g_str_equal(w.last.engine->name, "netlist"))
        check_assertions(report, w.design, 1);
    report_shard(report, w.last.source, w.design);
    if (rule_failures(found) || (config.is_shard && rule_failures(corners)))
        diagnose(report, w.last, found, corners->sample, (replay){NULL, NULL, true});
    return report_finish(report);
}
