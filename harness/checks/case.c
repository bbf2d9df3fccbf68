// One case of `check`: its hazards, its corners alone and among the other modes, and then a proof,
// or else a sweep and deep random simulation.
#include "base/patterns.h"
#include "base/processes.h"
#include "checks/mixing.h"
#include "checks/sweeping.h"
#include "ops/policy.h"

// What a whole run spends, in vectors or elements, where there is no proof; and one case at least.
#define SWEPT_IN_VERILATOR (UINT64_C(1) << 32)
#define SWEPT_AS_NETLIST (UINT64_C(1) << 32)
// Where there is one, the corners only have to show that Verilator agrees with the netlist.
enum { CORNERS_BEFORE_PROOFS = 1 << 20, LEAST_CORNERS = 1 << 12 };
enum { NETLIST_SPEED = 16 };
enum { ALWAYS_SWEPT = 1 << 20, RANDOM_ELEMENTS = 1 << 23, LEAST_RANDOM_ELEMENTS = 1 << 18 };

// A mode is spelled out even where it is the default.
static char *options_of(const test_case *c)
{
    GString *text = g_string_new(c->mode);
    g_autofree char *policy = policy_text(c->op, &c->op->policy, NULL);
    g_auto(GStrv) options = g_regex_split_simple(" (?=--)", policy, BYTES_IN_LINES, 0);
    for (char **each = options; *each; each++) {
        g_autofree char *name = g_strndup(*each, strcspn(*each, " "));
        bool is_in_mode = false;
        FOR_EACH(const setting, choice, c->choices)
            is_in_mode |= g_str_equal(choice->origin, name);
        if (!is_in_mode)
            g_string_append_printf(text, " %s", *each);
    }
    return g_strstrip(g_string_free(text, false));
}

verdict *verdict_of_case(const test_case *c, unsigned number)
{
    select_case(c);
    verdict *v = verdict_new(c->op);
    v->options = options_of(c);
    v->mode = c->mode;
    v->case_number = number;
    return v;
}

// Keeps about `most` of a long suite: evenly spaced ones from each binade, and each class of value.
static batch *thinned(const op *o, batch *all, size_t most)
{
    enum { CLASSES = CVT_SIGNALLING_NAN + 1, GROUPS = INPUT_BUCKETS * CLASSES };
    if (all->count <= most || o->kind != OP_ELEMENT || o->lanes > 1)
        return all;
    g_autofree unsigned *group_of = g_new(unsigned, all->count);
    g_autofree size_t *sizes = g_new0(size_t, GROUPS), *passed = g_new0(size_t, GROUPS);
    size_t groups = 0;
    unsigned shift = bucket_shift(o);
    for (size_t row = 0; row < all->count; row++) {
        uint64_t x = get_field(all, 0, row);
        group_of[row] =
            (unsigned)(x >> shift & (INPUT_BUCKETS - 1)) * CLASSES + value_of(o->src, x).kind;
        groups += sizes[group_of[row]]++ == 0;
    }
    batch *kept = batch_new(o, most);
    for (size_t row = 0; row < all->count; row++) {
        size_t size = sizes[group_of[row]], rank = passed[group_of[row]]++;
        size_t stride = size * groups / most | 1; // odd, or it would meet only one kind of corner
        if (rank % stride == 0 || rank + 1 == size)
            copy_operands(kept, batch_append(kept), all, row, 1);
    }
    return kept;
}

// A command that sets the operands is the plainest replay, where no history can matter.
static void choose_replays(verdict *report, const tally *corners, const char *otherwise)
{
    bool has_no_history = !corners->design->has[CLOCK] ||
                          (report->handshake && g_str_has_prefix(report->handshake, "proved"));
    g_autoptr(GPtrArray) alone = causes_of(corners, (replay){NULL, NULL, true});
    for (unsigned i = 0; i < alone->len; i++) {
        cause_found *c = report->causes->pdata[i];
        if (has_no_history) {
            c->example.replay = ((const cause_found *)alone->pdata[i])->example.replay;
            c->example.cycle = NONE;
        } else if (otherwise) {
            c->example.replay = otherwise;
        }
    }
}

static void add_run(verdict *report, const tally *t, replay how)
{
    ((op_checked *)report->ops->pdata[0])->checked += tally_checked(t);
    g_autoptr(GPtrArray) causes = causes_of(t, how);
    FOR_EACH(cause_found, c, causes)
        add_cause(report, c);
}

static void sweep_if_small(verdict *report, design *d, inspection inspected, unsigned cases)
{
    recipe whole = {d->op, domain_of(d->domain, d->op), .swept = swept_field_from_options(d->op)};
    const block_sweep *blocks = block_sweep_of(&whole);
    uint64_t values = blocks ? blocks->count * d->op->lanes : exhaustive_count(&whole);
    uint64_t most = conclusion_of(report) == VERDICT_FAIL ? 0
                    : inspected.circuit && !d->latency_varies && !d->makes_seed
                        ? SWEPT_AS_NETLIST
                        : SWEPT_IN_VERILATOR / cases;
    if (values == 0 || values > MAX(most, ALWAYS_SWEPT))
        return;
    sweep w = {d->op, d->domain, {0, 1}, d, .inspected = inspected};
    const tally *found = sweep_design(&w, report);
    bool has_history = g_str_equal(w.last.engine->name, "verilator");
    add_run(report, found,
            has_history ? (replay){w.last.source, " --suite exhaustive --timing steady", true}
                        : (replay){NULL, NULL, true});
    report->method = found->fault.text[0] ? report->method : "sweep";
    report->swept = blocks ? blocks->covers : NULL;
}

// Each batch with a mismatch goes to Verilator anyway, so only a design with none gets the netlist.
static void simulate_deeply(verdict *report, design *d, const inspection *inspected, unsigned cases)
{
    bool is_deep = inspected->circuit && !d->makes_seed && !length_of(report->causes);
    uint64_t count = (uint64_t)MAX(RANDOM_ELEMENTS / cases, LEAST_RANDOM_ELEMENTS) / d->op->lanes *
                     (is_deep ? NETLIST_SPEED : 1);
    source *s = source_of_suite(d->domain, SUITE_RANDOM, count);
    simulation_plan plan = {NULL, count, s->seed, true};
    const engine *e = is_deep ? deep_engine(d, inspected, s, plan) : verilator_engine(d, plan);
    g_autofree char *options =
        g_strdup_printf(" --count %" G_GUINT64_FORMAT " --engine %s", count, e->name);
    add_run(report, run_deeply(report, (check){.source = s, .engine = e}),
            (replay){s, options, true});
}

// The other cases are this one's neighbours, so the command names them all and picks this one.
static char *replay_among_others(unsigned number, unsigned count)
{
    choose_settings(g_ptr_array_new());
    g_autofree char *typed = options_as_typed(~(unsigned)(FOR_REPORT | FOR_PAGE),
                                              ARGUMENTS("shard", "jobs", "timeout", "wave"));
    GString *command = g_string_new("cvtsim check");
    if (*shared->op)
        append_word(command, shared->op);
    g_string_append_printf(command, "%s --shard %u/%u", typed, number, count);
    return g_string_free(command, false);
}

// The reason, and then the cure.
static const char *why_no_proof(const test_case *c, const inspection *inspected, bool has_waived)
{
    if (!c->op->design)
        return "There is no formal model of this op, so no design can be proved to follow it.";
    if (c->design->makes_seed)
        return "The design makes its own random bits. For a proof, give it a port for the seed.";
    if (!inspected->circuit)
        return g_strconcat("A proof needs a netlist, and there is none until this is mended: ",
                           inspected->why_not, NULL);
    if (has_waived)
        return "A proof cannot tell waived mismatches from others. For one, replace --waive with "
               "options or --range.";
    return g_strdup_printf(
        "ABC gave up on a question after %d s. `cvtsim prove` has no such limit.",
        SECONDS_A_QUESTION);
}

// Under --require proof, a pass by any weaker method is no verdict.
static void require_proof(verdict *report)
{
    if (!option("require") || conclusion_of(report) != VERDICT_PASS || what_is_open(report))
        return;
    if (!g_str_equal(report->method, "proof"))
        report->error = "--require proof is not met: no fault was found, but there is no proof";
    else if (g_strcmp0(report->mixing, "simulated") == 0)
        report->error = "--require proof is not met: the mixing of the modes was only simulated";
}

verdict *check_case(const test_case *c, unsigned number, unsigned count)
{
    gint64 start = g_get_monotonic_time();
    const char *replay_command = replay_among_others(number, count);
    verdict *report = verdict_of_case(c, number);
    design *d = c->design;
    if (!d->bare)
        get_to_know(d);
    report->method = "inspection";
    inspection inspected = inspect_design(report, d);
    if (inspected.faults->len)
        return report;

    report->method = "simulation";
    source *s = source_of_suite(d->domain, SUITE_CORNER, 0);
    bool has_netlists = inspected.circuit && c->model && !d->makes_seed;
    bool may_prove = has_netlists && !waivers_from_options(d->op);
    const batch *whole_suite = s->stored;
    if (may_prove)
        s = source_of_batch(d->domain, thinned(d->op, s->stored,
                                               MAX(CORNERS_BEFORE_PROOFS / count, LEAST_CORNERS)));
    check corners = {.source = s,
                     .engine = verilator_engine(d, (simulation_plan){.seed = s->seed})};
    replay how = {s, "", true};
    tally *found = run_check(corners);
    report_design(report, d, "verilator");
    report_tally(report, found, how);
    report->design->no_netlist = inspected.circuit ? NULL : inspected.why_not;

    if (conclusion_of(report) == VERDICT_FAIL) { // that stands, whatever ends the rest
        verdict so_far = *report;
        so_far.causes =
            causes_of(found, s->stored == whole_suite ? how : (replay){NULL, NULL, true});
        keep_result_so_far(case_json(&so_far));
    }

    // A proof cannot tell the causes that are waived from the others.
    bool has_waived = tally_count(found, found->waivers);
    bool can_prove = has_netlists && !has_waived;
    if (can_prove && prove_design(report, d, prover_for(inspected.circuit, SECONDS_A_QUESTION),
                                  c->model, found)) {
        report->method = "proof";
        report->design->engine = "ABC";
        report->handshake = d->has[CLOCK] ? report->handshake : NULL;
    } else if (!found->fault.text[0]) {
        report->no_proof = why_no_proof(c, &inspected, has_waived);
        sweep_if_small(report, d, inspected, count);
        simulate_deeply(report, d, &inspected, count);
        check_close_pairs(report, d, s);
        check_bias(report, d);
    }
    choose_replays(report, found, s->stored == whole_suite ? NULL : replay_command);
    if (!has_lone_fault(report))
        check_mixing(report, c, s->stored, replay_command);
    check_assertions(report, d, count);
    if (rule_failures(found))
        diagnose(report, corners, found, found->sample, how);
    require_proof(report);
    report->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return report;
}
