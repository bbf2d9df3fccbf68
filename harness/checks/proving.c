// Proves a design. A counterexample is reported only after Verilator has shown it to fail.
#include "base/fail.h"
#include "base/tool.h"
#include "checks/checks.h"
#include "formal/proof.h"
#include "ops/number.h"
#include "vectors/writer.h"

enum { MOST_PATIENCE = 128, MOST_COUNTEREXAMPLES = 64, SECONDS_ONCE_FAILED = 10 };

typedef struct {
    design *design;
    prover prover;
    const circuit *model;
    verdict *report;
    const tally *corners;             // NULL until they have run
    outcome first_tries[MAX_MEMBERS]; // at each op's values
    outcome known;                    // vectors with wrong results
    bool gave_up;
} proof;

static const replay from_operands = {NULL, " --timing steady", true};

static bool has_failed(const proof *p)
{
    return length_of(p->report->causes);
}

// Each is one counterexample, however many vectors fail so. A trace has its own replay command.
static void add_counterexamples(const proof *p, const tally *t, const shown_trace *trace)
{
    g_autoptr(GPtrArray) causes = causes_of(t, from_operands);
    FOR_EACH(cause_found, c, causes) {
        c->overlap = c->overlap == c->count;
        c->count = 1;
        c->example.replay = trace ? trace->replay : c->example.replay;
        add_cause(p->report, c);
    }
}

const char *const trace_endings[] = {"", "wwv", "sssv", "g", "wb", "sg", "sb", NULL};

// Where values are wrong anyway, only a fault of the handshake itself shows that the order is.
static tally *replayed_trace(const proof *p, outcome *claim)
{
    const char *start = claim->timing;
    g_autofree char *draining = g_strnfill(p->prover.patience, 'b');
    for (size_t i = 0; trace_endings[i]; i++) {
        claim->timing = g_strconcat(start, trace_endings[i], draining, NULL);
        if (i == 1) { // for an offer in the ending
            copy_operands(claim->vectors, batch_append(claim->vectors),
                          idle_operands(p->design->domain, 1), 0, 1);
            g_ptr_array_add(claim->noises, NULL);
        }
        tally *found = simulate_counterexample(p->design, *claim);
        if (has_failed(p) ? found->fault.text[0] : tally_failures(found) > 0)
            return found;
    }
    return NULL;
}

static void add_known(outcome *known, const batch *vectors, size_t row, uint8_t *noise)
{
    copy_operands(known->vectors, batch_append(known->vectors), vectors, row, 1);
    g_ptr_array_add(known->noises, noise);
}

// Returns whether the counterexample fails in Verilator, and then reports it.
static bool confirm(proof *p, outcome *claim, bool of_order)
{
    const tally *found =
        of_order ? replayed_trace(p, claim) : simulate_counterexample(p->design, *claim);
    if (!found || !tally_failures(found))
        return false;
    if (!of_order)
        add_known(&p->known, claim->vectors, 0, claim->noises->pdata[0]);
    if (of_order) { // a trace needs its vectors and its timing, which the replay command pipes in
        shown_trace *shown = p->report->trace =
            NEW(shown_trace, g_ptr_array_new(), claim->timing, piped_replay(p->design, *claim));
        for (size_t row = 0; row < claim->vectors->count; row++)
            g_ptr_array_add(shown->vectors, vector_text(p->design->op, claim->vectors, row));
    }
    add_counterexamples(p, found, of_order ? p->report->trace : NULL);
    return true;
}

// Follows up a first try at one op's values, or with `of_order` at the handshake. The answer is
// SOMETIMES only for a counterexample that Verilator has confirmed.
static outcome settle(proof *p, const op *o, bool of_order, outcome claim)
{
    while (claim.answer == SOMETIMES && !confirm(p, &claim, of_order)) {
        bool is_hopeless = has_cycle_model(p->design) || p->prover.patience >= MOST_PATIENCE;
        if (has_failed(p) && (is_hopeless || of_order))
            return (outcome){.answer = UNDECIDED};
        if (is_hopeless) {
            run_model(p->design->op, claim.vectors);
            fail(
                "the verdict on %s is unknown: the netlist fails on %s, but Verilator does not. %s",
                o->name, vector_text(p->design->op, claim.vectors, 0),
                cause_of_disagreement(p->report));
        }
        // A design that holds results for longer than we wait seems to lose them, so we wait
        // longer.
        p->prover.patience = 2 * p->prover.patience + 4;
        claim = of_order ? prove_order(&p->prover, o) : prove_values(&p->prover, p->model, o, NULL);
    }
    p->gave_up |= claim.answer == UNDECIDED;
    return claim;
}

static void try_values(unsigned m, void *data)
{
    proof *p = data;
    p->first_tries[m] = prove_values(&p->prover, p->model, p->design->op->members[m], NULL);
}

// The corners show most causes cheaply. The proof then looks for wrong results unlike all those.
static void find_other_causes(proof *p)
{
    design *d = p->design;
    if (!p->corners) {
        source *s = source_of_suite(d->domain, SUITE_CORNER, 0);
        p->corners = run_check((check){
            .source = s,
            .engine = verilator_engine(d, (simulation_plan){.pattern = "", .seed = s->seed})});
        add_counterexamples(p, p->corners, NULL);
    }
    if (d->op->kind != OP_ELEMENT)
        return;
    outcome examples = examples_of(p->corners);
    for (size_t row = 0; row < examples.vectors->count; row++)
        add_known(&p->known, examples.vectors, row, examples.noises->pdata[row]);
    const batch *sample = p->corners->sample;
    for (size_t row = 0; sample && row < sample->count; row++) {
        if (seen_differs(sample, row, 1, sample->column))
            add_known(&p->known, sample, row, NULL);
    }
    for (unsigned i = 0; i < MOST_COUNTEREXAMPLES; i++) {
        outcome next = prove_values(&p->prover, p->model, d->op, &p->known);
        if (next.answer != SOMETIMES || !confirm(p, &next, false))
            return;
    }
}

static const char *settle_order(proof *p)
{
    const op *o = p->design->op;
    bool is_apart = o->kind == OP_UNIT && results_depend_on_op(p->prover.circuit);
    outcome last = {.answer = NEVER};
    for (unsigned m = 0; last.answer == NEVER && m < (is_apart ? o->member_count : 1); m++) {
        const op *part = is_apart ? o->members[m] : o;
        last = settle(p, part, true, prove_order(&p->prover, part));
    }
    if (last.answer != NEVER)
        return last.answer == SOMETIMES ? "fails" : NULL;
    return g_strconcat("proved by ", last.method, is_apart ? ", an op at a time" : "", NULL);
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

static void report_values(const proof *p, const answer *answers)
{
    for (unsigned m = 0; m < p->design->op->member_count; m++) {
        op_checked *row = p->report->ops->pdata[m];
        row->values = total_mismatches(p->report, row->op) ? "differs"
                      : answers[m] != NEVER                ? NULL
                      : limits_operands(p->report)
                          ? "proved for the operands that --set and --range leave"
                          : "proved for all valid operands";
    }
}

static circuit *model_circuit(const design *model)
{
    char *why_not;
    circuit *c = synthesize(model, (yosys_reading){0}, &why_not);
    if (!c)
        fail_without_netlist(model, why_not);
    c->scale_model = model->scale_model ? model_circuit(model->scale_model) : NULL;
    return c;
}

prover prover_for(const circuit *c, unsigned seconds)
{
    const design *d = c->design;
    return (prover){c, (unsigned)d->latency + (has_cycle_model(d) ? 0 : 2), seconds};
}

bool prove_design(verdict *report, design *d, prover how, const design *model, const tally *corners)
{
    const op *o = d->op;
    proof p = {d,
               how,
               model_circuit(model),
               report,
               .corners = corners,
               .known = {.vectors = batch_new(o, 1), g_ptr_array_new()}};
    answer answers[MAX_MEMBERS] = {UNDECIDED};
    if (!has_failed(&p)) {
        in_parallel(o->member_count, MIN(config.jobs, MOST_RUNS_AT_ONCE), try_values, &p);
        for (unsigned m = 0; m < o->member_count; m++)
            answers[m] = settle(&p, o->members[m], false, p.first_tries[m]).answer;
    }
    if (has_failed(&p)) {
        p.prover.seconds = SECONDS_ONCE_FAILED;
        find_other_causes(&p);
    }
    report_values(&p, answers);
    bool is_hard = has_failed(&p) && d->latency_varies; // and would only add to a known failure
    if (!p.gave_up && !has_lone_fault(report) && !is_hard)
        report->handshake = settle_order(&p);
    if (!p.gave_up && !has_failed(&p))
        report_covers(&p);
    return !p.gave_up || has_failed(&p);
}
