// What sim, sweep and prove all ask of a design, apart from its results.
#include "base/fail.h"
#include "checks/checks.h"
#include "ops/number.h"
#include "reports/text.h"

void find_tables(design *d)
{
    if (d->builds_table_names) {
        verilated v = verilate(d, 1, false);
        pins *started = instantiate(&v, START_RANDOM, 1, NULL);
        started->destroy(started);
    }
}

void get_to_know(design *d)
{
    check_hazard_waivers();
    confirm_guesses(d);
    find_tables(d);
    find_latency(d);
}

static void add_hazards(verdict *report, const GArray *hazards, const char *status)
{
    for (unsigned i = 0; i < hazards->len; i++) {
        const hazard *h = &g_array_index(hazards, hazard, i);
        g_ptr_array_add(report->hazards, NEW(hazard_found, status, hazard_rows[h->kind].name,
                                             h->file, h->text, waiver_of(h), h->line));
    }
}

static void report_fault(verdict *report, const design *d, const inspection *found)
{
    bool is_undefined = g_array_index(found->faults, hazard, 0).kind != HAZARD_SYNTHESIS;
    handshake_fault fault = {.cause = is_undefined ? "undefined" : "synthesis",
                             .row = found->witness.due};
    g_strlcpy(fault.text,
              is_undefined ? "an output that the design does not define"
                           : "an output that synthesis changes",
              sizeof fault.text);
    tally *t = tally_new(d->op);
    t->failing_starts = is_undefined;
    t->checked_flags = d->checked_flags;
    tally_fault(t, found->witness.vectors, &fault);
    report_design(report, d, "ABC");
    report_tally(report, t, (replay){NULL, NULL, true});
    // Any run inspects the design, but with one vector pinned it might lose what led up to it.
    shown_example *shown = &((cause_found *)report->causes->pdata[0])->example;
    g_autofree char *typed = options_as_typed(FOR_ELEMENT | FOR_OPERANDS | FOR_DESIGN | FOR_ALL,
                                              ARGUMENTS("jobs", "timeout"));
    if (found->witness.vectors->count > 1)
        shown->replay = g_strdup_printf("cvtsim sim %s%s --count 1", d->op->name, typed);
    shown->cycle = NONE;
    report->from_cross_check = true; // every shard finds the same
}

inspection inspect_design(verdict *report, design *d)
{
    inspection found = inspect(d);
    report->hazards = g_ptr_array_new();
    add_hazards(report, found.faults, "fault");
    add_hazards(report, found.undecided, "undecided");
    add_hazards(report, found.waived, "waived");
    report->no_netlist = found.undecided->len ? found.why_not : NULL;
    if (found.faults->len)
        report_fault(report, d, &found);
    return found;
}

char *cause_of_disagreement(const verdict *report)
{
    const hazard_found *first = report->hazards->len ? report->hazards->pdata[0] : NULL;
    if (!first)
        return g_strdup("Does it depend on what a flip-flop powers up with?");
    return g_strdup_printf("The cause may be %s (%s:%" G_GUINT64_FORMAT
                           "). Mend that, since --waive %s cannot make the two agree",
                           first->text, first->file, first->line, first->waiver);
}

// An assertion that fails ends the run, so a counterexample that comes back is none.
static bool prove_assertions(design *d)
{
    char *why_not;
    circuit *c = synthesize(d, WITH_ASSERTIONS, &why_not);
    if (!c)
        return false;
    add_valid_signal(c);
    outcome alarm = find_alarm(with_zeros_for_undefined(c));
    if (alarm.answer == SOMETIMES)
        simulate_counterexample(d, alarm);
    return alarm.answer == NEVER;
}

static uint64_t simulate(design *d, source *s, const char *pattern)
{
    simulation_plan plan = {pattern, s->end - s->begin, s->seed, is_endless(s->suite)};
    return tally_checked(run_check((check){.source = s, .engine = verilator_engine(d, plan)}));
}

void check_assertions(verdict *report, design *d, unsigned cases)
{
    enum { WIDEST_TAKEN_WHOLE = 24, RANDOM_ELEMENTS = 1 << 22, MOST_SHARES = 256 };
    assertions own = assertions_of(d);
    if (!own.exist || conclusion_of(report) != VERDICT_PASS)
        return;
    if (prove_assertions(d) && !own.include_cases) {
        report->assertions = "proved";
        return;
    }
    const op *o = d->op;
    // The cases of a check have had their corners, and share the rest of the effort.
    uint64_t count = cases > 1 ? total_checked(report)
                               : simulate(d, source_of_suite(d->domain, SUITE_CORNER, 0), NULL);
    unsigned shares = MIN(cases, MOST_SHARES), width = o->fields[swept_field_from_options(o)].width;
    bool is_small = o->member_count == 1 && width + g_bit_storage(shares) - 1 <= WIDEST_TAKEN_WHOLE;
    uint64_t random = RANDOM_ELEMENTS / shares / MAX(o->members[0]->lanes, 1);
    if (own.read_operands)
        count += simulate(d,
                          source_of_suite(d->domain, is_small ? SUITE_EXHAUSTIVE : SUITE_RANDOM,
                                          is_small ? 0 : random),
                          "");
    g_autofree char *vectors = count_text(count);
    report->assertions = g_strdup_printf("simulated on %s vectors%s", vectors,
                                         own.include_cases ? CASES_ASSERT : "");
}
