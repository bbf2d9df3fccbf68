#include "engines/mutants.h"

#include "base/hash.h"
#include "base/tool.h"
#include "engines/team.h"
#include "vectors/writer.h"

// A batch goes through in short runs, each from reset, and the dead are weeded out between rounds.
enum { ROWS_A_RUN = 128, RUNS_OF_A_LONE_TEAM = 32 };
#define NO_DEATH SIZE_MAX

// Some runs of one batch, for every team.
typedef struct {
    hunt *hunt;
    session *session;
    batch *whole;
    size_t first;
    size_t *deaths; // by place among the teams' members: the earliest row
    GMutex lock;
} round_of_runs;

static void run_team(unsigned task, void *data)
{
    round_of_runs *r = data;
    const hunt *h = r->hunt;
    unsigned number = task % h->teams->len;
    size_t first = r->first + (size_t)(task / h->teams->len) * ROWS_A_RUN, deaths[MUTANTS_A_TEAM];
    for (unsigned i = 0; i < MUTANTS_A_TEAM; i++)
        deaths[i] = NO_DEATH;

    g_autoptr(batch) b = batch_new(h->engine.design->op, ROWS_A_RUN);
    b->count = MIN(ROWS_A_RUN, r->whole->count - first);
    copy_operands(b, 0, r->whole, first, b->count);
    driver dr = {
        .design = h->engine.design,
        .idle = h->idle,
        .timing = {.pattern = h->pattern, .key = hash64(h->seed, r->whole->first + first)}};
    bool has_results = team_run(h->teams->pdata[number], &dr, b, deaths);
    for (unsigned f = b->result; number == 0 && f < b->field_count; f++)
        memcpy(seen_cell(r->whole, f, first), b->seen[f], b->count * b->bytes[f]);

    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&r->lock);
    handshake_fault *fault = &r->session->fault;
    dr.fault.row += first;
    if (!has_results && (!fault->text[0] || dr.fault.row < fault->row))
        *fault = dr.fault;
    for (unsigned i = 0; i < MUTANTS_A_TEAM; i++) {
        size_t *earliest = &r->deaths[number * MUTANTS_A_TEAM + i];
        *earliest = deaths[i] == NO_DEATH ? *earliest : MIN(*earliest, first + deaths[i]);
    }
}

// The fewer mutants a team has, the smaller its netlist. Until there are enough dead to make new
// teams worth while, they ride along.
static void form_teams(hunt *h)
{
    if (h->teams->len && 4 * h->alive->len >= 3 * h->members->len)
        return;
    g_ptr_array_set_size(h->teams, 0);
    g_array_unref(h->members);
    h->members = g_array_copy(h->alive);
    for (unsigned first = 0; first == 0 || first < h->members->len; first += MUTANTS_A_TEAM)
        g_ptr_array_add(
            h->teams, team_new(h->circuit, first < h->members->len ? &LIT(h->members, first) : NULL,
                               MIN(MUTANTS_A_TEAM, h->members->len - first), first == 0));
}

static void bury(hunt *h, const batch *b, const size_t *deaths)
{
    const op *o = h->engine.design->op;
    g_autoptr(batch) killer = batch_new(o, 1);
    batch_append(killer);
    for (unsigned i = 0; i < h->members->len; i++) {
        if (deaths[i] != NO_DEATH && !h->killers[LIT(h->members, i)]) {
            copy_operands(killer, 0, b, deaths[i], 1);
            run_model(o, killer); // with all its flags
            h->killers[LIT(h->members, i)] = vector_text(o, killer, 0);
        }
    }
    for (unsigned i = h->alive->len; i-- > 0;) {
        if (h->killers[LIT(h->alive, i)])
            g_array_remove_index(h->alive, i);
    }
}

static bool run(session *s, batch *b, bool starts_segment G_GNUC_UNUSED)
{
    hunt *h = (hunt *)s->engine;
    for (size_t first = 0, runs; first < b->count && !s->fault.text[0];
         first += runs * ROWS_A_RUN) {
        form_teams(h);
        runs = MIN(h->teams->len > 1 ? 1 : RUNS_OF_A_LONE_TEAM,
                   (b->count - first + ROWS_A_RUN - 1) / ROWS_A_RUN);
        g_autofree size_t *deaths = g_new(size_t, (size_t)h->teams->len * MUTANTS_A_TEAM);
        for (unsigned i = 0; i < h->teams->len * MUTANTS_A_TEAM; i++)
            deaths[i] = NO_DEATH;
        in_parallel((unsigned)runs * h->teams->len, config.jobs, run_team,
                    &(round_of_runs){h, s, b, first, deaths, {0}});
        bury(h, b, deaths);
    }
    return !s->fault.text[0];
}

hunt *start_hunt(const circuit *c, unsigned mutants, uint64_t seed)
{
    hunt h = {{"netlist", c->design, c->design->checked_flags, run, NULL, false, NULL},
              c,
              idle_operands(c->design->domain, seed),
              seed,
              NULL,
              g_array_new(false, false, sizeof(unsigned)),
              g_new0(char *, mutants + 1),
              g_ptr_array_new_with_free_func((GDestroyNotify)team_free),
              g_array_new(false, false, sizeof(unsigned))};
    for (unsigned number = 1; number <= mutants; number++)
        g_array_append_val(h.alive, number);
    return g_memdup2(&h, sizeof h);
}

hunt *start_stalling_hunt(const hunt *first, unsigned mutants, const GArray *numbers)
{
    hunt *h = start_hunt(first->circuit, mutants, first->seed);
    g_array_append_vals(g_array_set_size(h->alive, 0), numbers->data, numbers->len);
    GString *pattern = g_string_new(NULL);
    for (int i = 0; i < ROWS_A_RUN + h->engine.design->latency; i++)
        g_string_append(pattern, "sg");
    h->pattern = g_string_free(pattern, false);
    return h;
}
