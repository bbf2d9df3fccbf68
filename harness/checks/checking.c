#include "base/cache.h"
#include "base/fail.h"
#include "base/supervisor.h"
#include "checks/checks.h"
#include "ops/policy.h"
#include "vectors/writer.h"

void refuse_more_arguments(char **arguments, unsigned most)
{
    if (g_strv_length(arguments) > most)
        fail("unexpected argument '%s'; see `cvtsim %s --help`", arguments[most], shared->command);
}

const op *op_argument(char **arguments, unsigned most)
{
    if (!arguments[0])
        fail("%s needs an op; see `cvtsim list` and `cvtsim %s --help`", shared->command,
             shared->command);
    refuse_more_arguments(arguments, most + 1);
    const op *o = op_from_options(arguments[0]);
    shared->seed = config.seed;
    return o;
}

engine *library_from_options(const op *o, verdict *report)
{
    if (!config.library && !config.symbol)
        return NULL;
    if (!config.library || !config.symbol)
        fail("a C function needs both --lib and --symbol");
    g_autoptr(GPtrArray) settings = option_settings(NULL, NULL);
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *s = settings->pdata[i];
        if ((s->row->groups & FOR_DESIGN) || g_str_equal(s->row->name, "wave") ||
            g_str_equal(s->row->name, "engine"))
            fail("%s is for RTL, and --lib names a C function", s->origin);
    }
    report->design =
        NEW(design_checked, .name = config.symbol, .engine = "library", .latency = NONE);
    shared->visits[0].count++; // loading runs the library's constructors
    engine *e = library_engine(o, config.library, config.symbol);
    shared->visits[0].count++;
    report_source(report, config.library);
    return e;
}

void add_cause(verdict *report, cause_found *c)
{
    FOR_EACH(cause_found, known, report->causes) {
        if (g_str_equal(known->op, c->op) && g_str_equal(known->cause, c->cause) &&
            g_str_equal(known->text, c->text)) {
            add_to_cause(known, c);
            return;
        }
    }
    g_ptr_array_add(report->causes, c);
}

bool has_lone_fault(const verdict *report)
{
    FOR_EACH(const cause_found, c, report->causes) {
        if (is_lone_fault(c))
            return true;
    }
    return false;
}

tally *check_vectors(const domain *d, batch *vectors, const engine *e)
{
    return run_check((check){source_of_batch(d, vectors), e, .jobs = 1});
}

tally *simulate_counterexample(design *d, outcome trace)
{
    simulation_plan plan = {g_str_equal(trace.timing, "steady") ? "" : trace.timing,
                            .seed = config.seed};
    design *replayed = trace.noises ? with_tie_values(d, trace.noises) : d;
    return check_vectors(d->domain, trace.vectors, verilator_engine(replayed, plan));
}

char *piped_replay(const design *d, outcome trace)
{
    const op *o = d->op;
    run_model(o, trace.vectors);
    GString *command = g_string_new("printf '%s\\n'");
    for (size_t row = 0; row < trace.vectors->count; row++) {
        g_autofree char *line = vector_text(o, trace.vectors, row);
        append_word(command, line);
    }
    g_autofree char *typed = options_as_typed(FOR_ELEMENT | FOR_OPERANDS | FOR_DESIGN | FOR_ALL,
                                              ARGUMENTS("jobs", "timeout", "tie-values"));
    g_string_append_printf(command, " | cvtsim sim %s%s --vectors - --timing %s", o->name, typed,
                           trace.timing);
    if (trace.noises)
        append_tie_values(command, d, trace.noises);
    return g_string_free(command, false);
}

outcome examples_of(const tally *t)
{
    outcome all = {.vectors = batch_new(t->op, 1), .noises = g_ptr_array_new(), .timing = "steady"};
    for (unsigned i = 0; i < MAX_MEMBERS * CAUSE_COUNT; i++) {
        const cause_tally *c = t->causes[i / CAUSE_COUNT][i % CAUSE_COUNT];
        if (c) {
            copy_row(all.vectors, batch_append(all.vectors), c->examples[0].vector, 0);
            g_ptr_array_add(all.noises, c->examples[0].noise);
        }
    }
    return all;
}

tally *run_repeatably(check c)
{
    tally *found = run_check(c);
    if (c.engine->design || config.jobs == 1 || !tally_count(found, UINT32_MAX))
        return found;
    batch *examples = examples_of(found).vectors;
    if (tally_count(check_vectors(c.source->domain, examples, c.engine), UINT32_MAX) ==
            examples->count ||
        !(c.source = source_again(c.source)))
        return found;
    note("The function gave other results when called alone, so it keeps state. Running again on "
         "one thread...");
    config.jobs = 1;
    return run_check(c);
}

// A pipe is known by the copy that was kept of it, or if it was too long only by its count.
static void add_reader(GString *identity, const reader *r)
{
    int descriptor = r->in.size < 0 ? r->in.copy : r->in.descriptor;
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", descriptor);
    g_autofree char *hash = descriptor < 0 ? NULL : hash_of_file(path);
    g_string_append_printf(identity, "%s %" G_GUINT64_FORMAT "\n", hash ? hash : "", r->count);
}

char *shaping_options(void)
{
    GString *identity = g_string_new(CVT_VERSION);
    g_autoptr(GPtrArray) settings = option_settings(NULL, NULL);
    static const char *const shaping[] = {
        "set",    "range",  "suite",      "count",  "assumes",   "over",      "waive",
        "prefix", "symbol", "timing",     "block",  "latency",   "handshake", "reset-cycles",
        "expect", "ignore", "tie-values", "engine", "sr-source", "require",   NULL};
    for (unsigned i = 0; i < settings->len; i++) {
        const setting *each = settings->pdata[i];
        if (g_strv_contains(shaping, each->row->name))
            g_string_append_printf(identity, "%s=%s\n", each->row->name, each->value);
    }
    return g_string_free(identity, false);
}

void report_shard(verdict *report, const source *s, const design *d)
{
    if (!config.is_shard)
        return;
    g_autoptr(GString) identity = g_string_new(shaping_options());
    for (unsigned i = 0; s->readers && i < s->readers->len; i++)
        add_reader(identity, s->readers->pdata[i]);
    if (s->results)
        add_reader(identity, s->results);
    g_autofree char *subject = d                ? design_fingerprint(d)
                               : config.library ? hash_of_file(config.library)
                                                : g_strdup("");
    report->shard = NEW(shard_of_run, config.shard.index, config.shard.count,
                        hash_of(ARGUMENTS(identity->str, subject)));
}
