// A counterexample is reported only after Verilator has shown it to fail.
#include "base/fail.h"
#include "base/tool.h"
#include "commands/commands.h"
#include "formal/proof.h"
#include "ops/number.h"
#include "vectors/writer.h"

enum { MOST_PATIENCE = 128 };

typedef struct {
    design *design;
    prover prover;
    const circuit *model;
    tally *failures;
    verdict *report;
    replay how;
    outcome first_tries[MAX_MEMBERS]; // at each op's values
} proof;

// A trace ends where the design is sure to go wrong, which shows once it is drained, or stalled.
static tally *replayed(const proof *p, outcome *claim, bool of_order)
{
    static const char *const endings[] = {"", "wwv", "sssv", "g", "wb", "sg", "sb"};
    const char *start = claim->timing;
    g_autofree char *draining = g_strnfill(p->prover.patience, 'b');
    for (size_t i = 0; i < (of_order ? G_N_ELEMENTS(endings) : 1); i++) {
        if (of_order)
            claim->timing = g_strconcat(start, endings[i], draining, NULL);
        if (i == 1) { // for an offer in the ending
            copy_operands(claim->vectors, batch_append(claim->vectors),
                          idle_operands(p->design->domain, 1), 0, 1);
            g_ptr_array_add(claim->noises, NULL);
        }
        tally *found = simulate_counterexample(p->design, *claim);
        for (unsigned k = 0; k < MAX_MEMBERS * CAUSE_COUNT; k++) {
            cause_tally *c = found->causes[k / CAUSE_COUNT][k % CAUSE_COUNT];
            if (c) // it is one counterexample, however many of its vectors fail
                c->count = 1;
        }
        if (tally_failures(found))
            return found;
    }
    return NULL;
}

// A trace needs its vectors and its timing, which the replay command pipes in.
static void note_trace(proof *p, outcome claim)
{
    shown_trace *shown = p->report->trace =
        NEW(shown_trace, g_ptr_array_new(), claim.timing, piped_replay(p->design, claim));
    for (size_t row = 0; row < claim.vectors->count; row++)
        g_ptr_array_add(shown->vectors, vector_text(p->design->op, claim.vectors, row));
}

// Follows up a first try at one op's values, or with `of_order` at the handshake. Returns what to
// say of it, or NULL if it fails.
static char *settle(proof *p, const op *o, bool of_order, outcome claim)
{
    for (;;) {
        if (claim.answer == NEVER)
            return of_order ? g_strconcat("proved by ", claim.method, NULL)
                   : limits_operands(p->report)
                       ? "proved for the operands that --set and --range leave"
                       : "proved for all valid operands";
        if (claim.answer == UNDECIDED)
            fail("the verdict on %s is unknown: ABC gave up", o->name);
        tally *found = replayed(p, &claim, of_order);
        if (found && of_order)
            note_trace(p, claim);
        if (found) {
            tally_merge(p->failures, found);
            return NULL;
        }
        if (has_cycle_model(p->design) || p->prover.patience >= MOST_PATIENCE) {
            run_model(p->design->op, claim.vectors);
            fail(
                "the verdict on %s is unknown: the netlist fails on %s, but Verilator does not. %s",
                o->name, vector_text(p->design->op, claim.vectors, 0),
                cause_of_disagreement(p->report));
        }
        // A design that holds results for longer than we wait seems to lose them, so we wait
        // longer.
        p->prover.patience = 2 * p->prover.patience + 4;
        claim = of_order ? prove_order(&p->prover, o) : prove_values(&p->prover, p->model, o);
    }
}

static void try_values(unsigned m, void *data)
{
    proof *p = data;
    p->first_tries[m] = prove_values(&p->prover, p->model, p->design->op->members[m]);
}

static char *settle_order(proof *p)
{
    const op *o = p->design->op;
    if (o->kind != OP_UNIT || !results_depend_on_op(p->prover.circuit))
        return settle(p, o, true, prove_order(&p->prover, o));
    char *said = "";
    for (unsigned m = 0; said && m < o->member_count; m++)
        said = settle(p, o->members[m], true, prove_order(&p->prover, o->members[m]));
    return said ? g_strconcat(said, ", an op at a time", NULL) : NULL;
}

static void report_covers(const proof *p)
{
    unsigned reached = reach_covers(&p->prover, p->design->op->members[0]);
    p->report->covers = g_ptr_array_new();
    for (unsigned i = 0; i < COVER_COUNT; i++) {
        if (reached >> i & 1)
            g_ptr_array_add(p->report->covers, (char *)cover_names[i]);
        else if (i <= COVER_RESULT)
            fail("the proof says nothing, since it never happens that %s", cover_names[i]);
    }
}

int command_prove(char **arguments)
{
    const op *o = op_argument(arguments, 0);
    const domain *operands = domain_from_options(o);
    design *model = model_design(operands);
    proof p = {design_from_options(operands), .failures = tally_new(o), .report = verdict_new(o),
               .how = {NULL, " --timing steady", true}};
    get_to_know(p.design);
    inspection inspected = inspect_design(p.report, p.design);
    if (inspected.faults->len)
        return report_finish(p.report);
    const circuit *c = inspected.circuit;
    char *why_not;
    if (!c)
        fail_without_netlist(p.design, inspected.why_not);
    p.model = synthesize(model, (yosys_reading){0}, &why_not);
    if (!p.model)
        fail_without_netlist(model, why_not);
    p.prover = (prover){c, (unsigned)p.design->latency + (has_cycle_model(p.design) ? 0 : 2)};

    gint64 start = g_get_monotonic_time();
    char *values[MAX_MEMBERS] = {NULL};
    in_parallel(o->member_count, MIN(config.jobs, MOST_RUNS_AT_ONCE), try_values, &p);
    for (unsigned m = 0; m < o->member_count; m++)
        values[m] = settle(&p, o->members[m], false, p.first_tries[m]);
    if (!tally_failures(p.failures)) {
        const char *order = settle_order(&p);
        p.report->handshake = order ? order : "fails";
    }
    if (!tally_failures(p.failures))
        report_covers(&p);

    p.failures->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    p.failures->checked_flags = p.design->checked_flags;
    for (unsigned m = 0; m < o->member_count; m++)
        p.failures->checked[o->members[m]->number] = 1;
    report_design(p.report, p.design, "ABC");
    report_tally(p.report, p.failures, p.how);
    for (unsigned m = 0; m < o->member_count; m++)
        ((op_checked *)p.report->ops->pdata[m])->values = values[m] ? values[m] : "differs";
    FOR_EACH(cause_found, each, p.report->trace ? p.report->causes : NULL)
        each->example.replay = p.report->trace->replay;
    check_assertions(p.report, p.design);
    return report_finish(p.report);
}
