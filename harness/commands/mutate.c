#include "base/fail.h"
#include "commands/commands.h"
#include "engines/mutants.h"
#include "formal/equivalence.h"

enum { CHEAP_EVIDENCE = 1024 };

// Runs more vectors against the mutants that are left, to name one that catches each.
static void hunt_on(hunt *h, source *s)
{
    if (h->alive->len && s->end)
        run_check((check){s, &h->engine, .jobs = 1});
}

// Takes the mutants that prove equivalent out of the hunt, and keeps each answer by its number.
static void set_aside_equivalents(hunt *h, answer *by_number, batch *evidence)
{
    g_autofree answer *answers = g_new0(answer, h->alive->len + 1);
    compare_mutants(h->circuit, (const unsigned *)h->alive->data, h->alive->len, answers, evidence);
    for (unsigned i = h->alive->len; i-- > 0;) {
        by_number[LIT(h->alive, i)] = answers[i];
        if (answers[i] == NEVER)
            g_array_remove_index(h->alive, i);
    }
}

// Lists the survivors that are not equivalent.
static void examine_survivors(verdict *report, hunt *h, const source *vectors,
                              const GArray *mutants, answer *by_number)
{
    const domain *operands = h->engine.design->domain;
    g_autoptr(GArray) survivors = g_array_copy(h->alive);
    hunt_on(h, source_of_suite(operands, SUITE_RANDOM, CHEAP_EVIDENCE)); // far cheaper than a proof
    batch *evidence = batch_new(operands->op, 1);
    set_aside_equivalents(h, by_number, evidence);
    hunt_on(h, source_of_batch(operands, evidence));

    unsigned equivalent = 0;
    for (unsigned number = 1; number <= mutants->len; number++)
        equivalent += by_number[number] == NEVER;
    for (unsigned i = survivors->len; i-- > 0;) {
        if (by_number[LIT(survivors, i)] == NEVER)
            g_array_remove_index(survivors, i);
    }
    // A fault in how a register holds needs a stall on the right vector, which is luck so far.
    hunt *stalling = start_stalling_hunt(h, mutants->len, survivors);
    source *again = h->engine.design->has[OUT_READY] ? source_again(vectors) : NULL;
    if (again)
        hunt_on(stalling, again);

    GPtrArray *list = g_ptr_array_new();
    for (unsigned i = 0; i < stalling->alive->len; i++) {
        unsigned number = LIT(stalling->alive, i);
        const mutant *m = &g_array_index(mutants, mutant, number - 1);
        const char *note = by_number[number] == SOMETIMES
                               ? "only a certain order of stalls, resets or vectors shows it"
                               : "ABC could not decide whether it is equivalent";
        g_ptr_array_add(list, NEW(survivor, m->place, m->change, h->killers[number],
                                  h->killers[number] ? NULL : note));
    }
    if (equivalent == mutants->len)
        fail("none of the %u mutants differs from the design, so there is no score", mutants->len);
    report->mutation =
        NEW(mutation_score, mutants->len, equivalent, mutants->len - equivalent - list->len, list);
}

// Verilator tells a lost result from a wrong one, and its replay commands keep the timing.
static void report_own_failure(verdict *report, design *d, const source *vectors)
{
    note("The design fails on these vectors even without a fault, so they get no score.");
    check again = {.source = source_again(vectors),
                   .engine = verilator_engine(d, (simulation_plan){.seed = vectors->seed})};
    const tally *found = again.source ? run_check(again) : NULL;
    if (found && tally_failures(found))
        report_tally(report, found, (replay){again.source, NULL, true});
}

int command_mutate(char **arguments)
{
    const op *o = op_argument(arguments, 0);
    const domain *operands = domain_from_options(o);
    source *vectors = source_from_options(operands);
    design *d = design_from_options(operands);
    get_to_know(d);
    g_autoptr(GArray) mutants = g_array_new(false, false, sizeof(mutant));
    circuit *c = synthesize_mutants(d, config.mutants, vectors->seed, mutants);
    add_valid_signal(c);

    gint64 start = g_get_monotonic_time();
    hunt *h = start_hunt(c, mutants->len, vectors->seed);
    g_autofree answer *by_number = g_new0(answer, mutants->len + 1);
    set_aside_equivalents(h, by_number, NULL); // or they would ride along through every vector
    const tally *found = run_check((check){vectors, &h->engine, .jobs = 1});
    verdict *report = verdict_new(o);
    report_design(report, d, h->engine.name);
    report_tally(report, found, (replay){NULL, NULL, true});
    if (tally_failures(found))
        report_own_failure(report, d, vectors);
    check_assertions(report, d, 1);
    if (conclusion_of(report) == VERDICT_PASS)
        examine_survivors(report, h, vectors, mutants, by_number);
    report->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return report_finish(report);
}
