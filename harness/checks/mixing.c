#include "checks/mixing.h"

#include "base/fail.h"
#include "base/hash.h"
#include "base/patterns.h"
#include "design/bare.h"

enum { NEIGHBOURS = 4096, LEAST_OF_A_CASE = 8 };

typedef struct mixer {
    const design *bare;
    GPtrArray *cases;
    mixture neighbours; // some vectors of each case
    // What became of the proof that all the cases can be mixed.
    enum { SIMULATED, PROVED, REFUTED, IN_DOUBT } order;
    mixture counterexample;
    mixing_fault fault;
} mixer;

// ---- For all the cases ----

static void gather_neighbours(mixer *m)
{
    size_t each = CLAMP(NEIGHBOURS / m->cases->len, LEAST_OF_A_CASE, IDLE_ROWS);
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_with_free_func((GDestroyNotify)batch_free);
    FOR_EACH(const test_case, c, m->cases)
        g_ptr_array_add(vectors, idle_operands(c->design->domain, config.seed));
    m->neighbours = new_mixture(m->bare, NULL);
    for (size_t n = 0; n < each * m->cases->len; n++) {
        unsigned which = (unsigned)(hash64(config.seed, n) % m->cases->len);
        which = n < m->cases->len ? (unsigned)n : which; // none is left out
        test_case *c = m->cases->pdata[which];
        append_bare_row(c->design, vectors->pdata[which], n % IDLE_ROWS, m->neighbours.vectors);
        g_ptr_array_add(m->neighbours.owners, c);
    }
}

// In the proof, inputs that are no case's stand for the first case's.
static const test_case *owner_of(const mixer *m, uint8_t *inputs)
{
    FOR_EACH(const test_case, c, m->cases) {
        if (holds_ties(c->design, inputs))
            return c;
    }
    const test_case *first = m->cases->pdata[0];
    put_ties(first->design, inputs);
    return first;
}

// False if the proof, which knows nothing of --range, has chosen operands that no case allows.
static bool take_counterexample(mixer *m, outcome trace)
{
    mixture *steps = &m->counterexample;
    *steps = new_mixture(m->bare, m->neighbours.vectors);
    steps->script = trace.cycles;
    // An offer after the trace is its last row, and the idle cycles after that are quiet.
    copy_operands(trace.vectors, batch_append(trace.vectors), trace.cycles, trace.cycles->count - 1,
                  1);
    batch_append(trace.cycles);
    for (size_t row = 0; row < trace.cycles->count; row++)
        owner_of(m, cell(trace.cycles, BARE_INPUTS, row));
    bool is_allowed = true;
    for (size_t row = 0; row < trace.vectors->count; row++) {
        const test_case *owner = owner_of(m, cell(trace.vectors, BARE_INPUTS, row));
        g_autoptr(batch) own = batch_new(owner->op, 1);
        is_allowed &= append_own_row(owner->design, cell(trace.vectors, BARE_INPUTS, row), own) ||
                      row + 1 == trace.vectors->count;
        add_to_mixture(steps, trace.vectors, row, owner);
    }
    return is_allowed;
}

static bool fails_in_verilator(mixer *m, outcome trace)
{
    g_autofree char *draining = g_strnfill((size_t)m->bare->latency + 2, 'b');
    size_t last = trace.cycles->count - 1;
    for (int is_quiet = false; is_quiet <= true; is_quiet++) { // on the cycle after the trace
        if (is_quiet)
            copy_operands(trace.cycles, last - 1, trace.cycles, last, 1);
        for (const char *const *ending = trace_endings; *ending; ending++) {
            m->counterexample.pattern = g_strconcat(trace.timing, *ending, draining, NULL);
            FOR_EACH(const test_case, owner, m->counterexample.owners) {
                if ((m->fault = find_mixing_fault(&m->counterexample, owner)).fault.text[0])
                    return true;
            }
        }
    }
    return false;
}

// Leaves the circuit only the outputs that all the cases check. Returns whether it had others.
static bool keep_common_outputs(const mixer *m, circuit *any)
{
    bool had_others = false;
    for (unsigned bit = 0; bit < any->width[BARE_OUTPUTS]; bit++) {
        FOR_EACH(const test_case, c, m->cases) {
            if (!bit_of(checked_outputs(c->design), bit)) {
                LIT(any->netlist->outputs, any->at[BARE_OUTPUTS] + bit) = LOW;
                had_others = true;
            }
        }
    }
    return had_others;
}

// The first try holds each result to all the outputs, and so may fail on one that its own case
// ignores. A counterexample on the outputs that they all check must be real.
static void prove_mixed_order(mixer *m, const GPtrArray *group, unsigned seconds)
{
    const circuit *undefined = circuit_of_all(group);
    circuit *any = undefined ? with_zeros_for_undefined(undefined) : NULL;
    for (bool is_first = true; any; is_first = false) {
        prover p = prover_for(any, seconds);
        outcome trace = prove_order(&p, m->bare->op);
        bool is_exact = !is_first || !keep_common_outputs(m, any);
        if (trace.answer == NEVER && is_first)
            m->order = PROVED;
        if (trace.answer != SOMETIMES || !take_counterexample(m, trace))
            return;
        m->order = fails_in_verilator(m, trace) ? REFUTED : is_exact ? IN_DOUBT : SIMULATED;
        if (m->order != SIMULATED)
            return;
    }
}

static bool is_waived(void)
{
    FOR_EACH(const setting, s, config.waivers) {
        if (g_regex_match_simple("(^|,)\\s*mixed-modes\\s*(,|$)", s->value,
                                 BYTES_IN_LINES | G_REGEX_CASELESS, 0))
            return true;
    }
    return false;
}

void prepare_mixing(const GPtrArray *cases, const GPtrArray *group, unsigned seconds)
{
    const design *bare = ((const design *)group->pdata[0])->bare;
    if (!bare->has[CLOCK])
        return;
    mixer *m = NEW(mixer, bare, g_ptr_array_new(), .order = SIMULATED);
    bool has_random_results = false;
    FOR_EACH(test_case, c, cases) {
        if (c->design->bare == bare) {
            g_ptr_array_add(m->cases, c);
            c->mixer = m;
            has_random_results |= c->design->makes_seed;
        }
    }
    gather_neighbours(m);
    if (!has_random_results && !is_waived())
        prove_mixed_order(m, group, seconds);
}

// ---- For one case ----

static mixture corners_among_neighbours(const test_case *c, const batch *corners)
{
    const mixture *others = &c->mixer->neighbours;
    mixture m = new_mixture(c->mixer->bare, others->vectors);
    for (size_t row = 0, draws = 0; row < corners->count; row++) {
        for (uint64_t choice; (choice = hash64(config.seed, draws++)) % 2;) {
            size_t which = choice / 2 % others->vectors->count;
            add_to_mixture(&m, others->vectors, which, others->owners->pdata[which]);
        }
        append_bare_row(c->design, corners, row, m.vectors);
        g_ptr_array_add(m.owners, (test_case *)c);
    }
    return m;
}

void check_mixing(verdict *report, const test_case *c, const batch *corners,
                  const char *replay_command)
{
    const mixer *all = c->mixer;
    if (!all || c->design->makes_seed || is_waived())
        return;
    if (!can_be_mixed(all->bare))
        fail("the cases have different latencies and no out_valid, so their results would collide "
             "if the mode changed in flight; if it never does, add --waive mixed-modes");
    report->mixing = all->order == PROVED ? "proved" : "simulated";
    mixture m = corners_among_neighbours(c, corners);
    mixing_fault found = find_mixing_fault(&m, c);
    if (found.fault.text[0])
        report_mixing_fault(report, c, &m, found, replay_command);
    else if (all->order == REFUTED && all->counterexample.owners->pdata[all->fault.fault.row] == c)
        report_mixing_fault(report, c, &all->counterexample, all->fault, replay_command);
    else if (all->order == IN_DOUBT && conclusion_of(report) == VERDICT_PASS)
        fail("the netlist's results depend on the modes before and after them, but Verilator does "
             "not show it. %s",
             cause_of_disagreement(report));
}
