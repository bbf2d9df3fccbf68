#include "checks/mixing.h"

#include "base/hash.h"
#include "base/supervisor.h"
#include "design/bare.h"

enum { NEIGHBOURS = 4096, LEAST_OF_A_CASE = 8 };

// ---- For all the cases ----

static void gather_neighbours(mixer *m, const design *bare)
{
    size_t each = CLAMP(NEIGHBOURS / m->cases->len, LEAST_OF_A_CASE, IDLE_ROWS);
    g_autoptr(GPtrArray) vectors = g_ptr_array_new_with_free_func((GDestroyNotify)batch_free);
    FOR_EACH(const test_case, c, m->cases)
        g_ptr_array_add(vectors, idle_operands(c->design->domain, config.seed));
    m->neighbours = batch_new(bare->op, 1);
    for (size_t n = 0; n < each * m->cases->len; n++) {
        unsigned which = (unsigned)(hash64(config.seed, n) % m->cases->len);
        which = n < m->cases->len ? (unsigned)n : which; // none is left out
        test_case *c = m->cases->pdata[which];
        append_bare_row(c->design, vectors->pdata[which], n % IDLE_ROWS, m->neighbours);
        g_ptr_array_add(m->owners, c);
    }
}

// The proof lets more happen than the cases can, so its counterexample may be none.
static outcome prove_mixed_order(const GPtrArray *group, unsigned seconds)
{
    const circuit *any = circuit_of_all(group);
    if (!any)
        return (outcome){.answer = UNDECIDED};
    prover p = prover_for(with_zeros_for_undefined(any), seconds);
    return prove_order(&p, any->design->op);
}

void prepare_mixing(const GPtrArray *cases, const GPtrArray *group, unsigned seconds)
{
    const design *bare = ((const design *)group->pdata[0])->bare;
    if (!bare->has[CLOCK] || (bare->latency_varies && !bare->has[OUT_VALID]))
        return;
    mixer *m = NEW(mixer, g_ptr_array_new(), .owners = g_ptr_array_new());
    FOR_EACH(test_case, c, cases) {
        if (c->design->bare == bare) {
            g_ptr_array_add(m->cases, c);
            c->mixer = m;
        }
    }
    gather_neighbours(m, bare);
    m->order = prove_mixed_order(group, seconds);
}

// ---- For one case ----

// Vectors of the bare design, some of which are this case's own.
typedef struct {
    const test_case *own;
    batch *vectors;
    GPtrArray *owners;
} mixture;

static mixture new_mixture(const test_case *own)
{
    return (mixture){own, batch_new(own->design->bare->op, 1), g_ptr_array_new()};
}

static void add_vector(mixture *m, const batch *from, size_t row, const test_case *owner)
{
    copy_operands(m->vectors, batch_append(m->vectors), from, row, 1);
    g_ptr_array_add(m->owners, (test_case *)owner);
}

static handshake_fault run_bare(const design *d, batch *vectors, const batch *idle, timing when)
{
    // Outputs that one case ignores may change during a stall. Each case checks its own alone.
    design loose = *d->bare;
    loose.is_loose = true;
    verilated v = verilate(d, 1, false);
    v.design = &loose;
    shared->visits[0].count++;
    driver dr = {&loose, instantiate(&v, START_RANDOM, config.seed, NULL), idle, .timing = when};
    driver_start(&dr);
    driver_run(&dr, vectors);
    dr.pins->destroy(dr.pins);
    shared->visits[0].count++;
    return dr.fault;
}

static bool differ_where_checked(const design *d, const uint8_t *a, const uint8_t *b)
{
    for (unsigned i = 0; 8 * i < d->bare->op->fields[BARE_OUTPUTS].width; i++) {
        if ((a[i] ^ b[i]) & checked_outputs(d)[i])
            return true;
    }
    return false;
}

// Runs the mixture, and the case's own vectors with no other mode about.
static handshake_fault find_fault(const mixture *m, const char *pattern)
{
    const design *d = m->own->design;
    g_autoptr(batch) alone = batch_new(d->bare->op, 1),
                     own_idle = batch_new(d->bare->op, IDLE_ROWS);
    g_autoptr(batch) idle = idle_operands(d->domain, config.seed);
    for (size_t row = 0; row < IDLE_ROWS; row++)
        append_bare_row(d, idle, row, own_idle);
    for (size_t row = 0; row < m->vectors->count; row++) {
        if (m->owners->pdata[row] == m->own)
            copy_operands(alone, batch_append(alone), m->vectors, row, 1);
    }
    if (!alone->count || run_bare(d, alone, own_idle, (timing){.pattern = ""}).text[0])
        return (handshake_fault){0}; // that is no fault of mixing, and its own run reports it
    handshake_fault fault = run_bare(d, m->vectors, m->own->mixer->neighbours,
                                     (timing){.pattern = pattern, .key = config.seed});
    for (size_t row = 0, n = 0; !fault.text[0] && row < m->vectors->count; row++) {
        if (m->owners->pdata[row] == m->own &&
            differ_where_checked(d, seen_cell(m->vectors, BARE_OUTPUTS, row),
                                 seen_cell(alone, BARE_OUTPUTS, n++)))
            fault = (handshake_fault){"a result changes", m->vectors->cycle[row], .row = row};
    }
    return fault;
}

static char *name_of_vector(const mixture *m, size_t row)
{
    const test_case *c = row < m->owners->len ? m->owners->pdata[row] : NULL;
    return c ? g_strconcat(c->op->name, *c->mode ? " " : "", c->mode, NULL) : g_strdup("a bubble");
}

static void report_fault(verdict *report, const mixture *m, handshake_fault fault,
                         const char *command)
{
    const design *d = m->own->design;
    size_t row = fault.row;
    while (m->owners->pdata[row] != m->own) // the handshake may break at a neighbour
        row = (row + 1) % m->vectors->count;
    batch *vector = batch_new(d->op, 1);
    append_own_row(d, cell(m->vectors, BARE_INPUTS, row), vector);
    handshake_fault shown = {.cycle = fault.cycle, .cause = "mixed-modes"};
    g_snprintf(shown.text, sizeof shown.text, "when other modes come before and after, %s",
               fault.text);
    tally *t = tally_new(d->op);
    t->checked_flags = d->checked_flags;
    tally_fault(t, vector, &shown);
    cause_found *found = causes_of(t, (replay){0})->pdata[0];
    found->example.replay = command;
    found->example.line = g_strconcat("between ", name_of_vector(m, row - 1), " and ",
                                      name_of_vector(m, row + 1), NULL);
    g_ptr_array_add(report->causes, found);
}

static mixture corners_among_neighbours(const test_case *c, const batch *corners)
{
    mixture m = new_mixture(c);
    const batch *others = c->mixer->neighbours;
    for (size_t row = 0, draws = 0; row < corners->count; row++) {
        for (uint64_t choice; (choice = hash64(config.seed, draws++)) % 2;) {
            size_t which = choice / 2 % others->count;
            add_vector(&m, others, which, c->mixer->owners->pdata[which]);
        }
        append_bare_row(c->design, corners, row, m.vectors);
        g_ptr_array_add(m.owners, (test_case *)c);
    }
    return m;
}

// The proof's counterexample, with a neighbour after it. It is empty unless each vector is a
// case's.
static mixture counterexample(const test_case *c)
{
    mixture m = new_mixture(c);
    const batch *trace = c->mixer->order.vectors;
    for (size_t row = 0; row < trace->count; row++) {
        FOR_EACH(const test_case, owner, c->mixer->cases) {
            g_autoptr(batch) own = batch_new(owner->op, 1);
            if (m.vectors->count == row &&
                append_own_row(owner->design, cell(trace, BARE_INPUTS, row), own))
                add_vector(&m, trace, row, owner);
        }
        if (m.vectors->count == row)
            return new_mixture(c);
    }
    add_vector(&m, c->mixer->neighbours, 0, c->mixer->owners->pdata[0]);
    return m;
}

static bool is_waived(void)
{
    FOR_EACH(const setting, s, config.waivers) {
        if (g_regex_match_simple("(^|,)\\s*mixed-modes\\s*(,|$)", s->value,
                                 G_REGEX_RAW | G_REGEX_CASELESS, 0))
            return true;
    }
    return false;
}

void check_mixing(verdict *report, const test_case *c, const batch *corners,
                  const char *replay_command)
{
    if (!c->mixer || c->design->makes_seed || is_waived())
        return;
    const outcome *order = &c->mixer->order;
    report->mixing = order->answer == NEVER ? "proved" : "simulated";
    mixture m = corners_among_neighbours(c, corners);
    handshake_fault fault = find_fault(&m, NULL);
    if (!fault.text[0] && order->answer == SOMETIMES) {
        m = counterexample(c);
        g_autofree char *draining = g_strnfill((size_t)c->design->bare->latency + 2, 'b');
        for (const char *const *ending = trace_endings; *ending && !fault.text[0]; ending++) {
            g_autofree char *pattern = g_strconcat(order->timing, *ending, draining, NULL);
            fault = find_fault(&m, pattern);
        }
    }
    if (fault.text[0])
        report_fault(report, &m, fault, replay_command);
}
