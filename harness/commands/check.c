#include "base/cache.h"
#include "base/fail.h"
#include "base/processes.h"
#include "checks/mixing.h"
#include "commands/commands.h"
#include "design/bare.h"
#include "ops/policy.h"

typedef struct {
    GPtrArray *cases;
    GArray *numbers; // of this shard's
} sign_off;

// Shards take turns. One that would get no case repeats another's, so that each has a verdict.
static GArray *numbers_of_shard(unsigned count)
{
    GArray *numbers = g_array_new(false, false, sizeof(unsigned));
    for (unsigned n = (unsigned)(config.shard.index % count); n < count;
         n += (unsigned)config.shard.count)
        g_array_append_val(numbers, n);
    return numbers;
}

static unsigned number_of(const sign_off *run, unsigned i)
{
    return g_array_index(run->numbers, unsigned, i);
}

// The model is one design too, whose formats and options are ties.
static void load_models(const sign_off *run)
{
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    for (unsigned i = 0; i < run->numbers->len; i++) {
        test_case *c = run->cases->pdata[number_of(run, i)];
        select_case(c);
        if (c->op->design && (!c->design->bare || prepare_inspection(c->design)))
            c->model = model_design(c->design->domain);
        for (design *part = c->model; part; part = part->scale_model)
            g_ptr_array_add(models, part);
    }
    g_autoptr(GPtrArray) groups = groups_by_build(models);
    FOR_EACH(const GPtrArray, group, groups) {
        if (group->len > 1) {
            bare_design(group);
            prepare_inspection(group->pdata[0]);
        }
    }
}

typedef struct {
    const GPtrArray *cases, *designs;
} shared_build;

static void ask_for_all(unsigned question, void *data)
{
    const shared_build *build = data;
    if (question == 0)
        rule_out_undefined(build->designs);
    else
        prepare_mixing(build->cases, build->designs, SECONDS_A_QUESTION);
}

static char *run_case(unsigned i, void *data)
{
    const sign_off *run = data;
    unsigned number = number_of(run, i);
    return case_json(check_case(run->cases->pdata[number], number, run->cases->len));
}

// What all the shards of a run have in common.
static char *identity_of(const GPtrArray *cases)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GHashTable) read = g_hash_table_new(NULL, NULL);
    FOR_EACH(const test_case, c, cases) {
        select_case(c);
        g_autofree char *name = op_text(c->op), *shaping = shaping_options();
        g_autofree char *sources =
            g_hash_table_add(read, c->design->simulated) ? design_fingerprint(c->design) : NULL;
        g_string_append_printf(text, "%s %s\n%s%s%s", name, c->mode, shaping, c->design->wrapper,
                               sources ? sources : "");
    }
    return hash_of(ARGUMENTS(text->str));
}

// What the cases' designs have in common.
static void add_design(verdict *whole, const design_checked *d)
{
    if (!whole->design) {
        whole->design =
            NEW(design_checked, d->name, "verilator", d->timing, .is_built_in = d->is_built_in,
                .latency = d->latency, g_ptr_array_new());
    }
    if (!strstr(whole->design->engine, d->engine))
        whole->design->engine = g_strconcat(whole->design->engine, ", ", d->engine, NULL);
    whole->design->latency = whole->design->latency == d->latency ? d->latency : NONE;
    FOR_EACH(char, guess, d->assumed) {
        if (!g_ptr_array_find_with_equal_func(whole->design->assumed, guess, g_str_equal, NULL))
            g_ptr_array_add(whole->design->assumed, guess);
    }
}

static verdict *whole_verdict(const sign_off *run, const job_result *results)
{
    verdict *whole = verdict_new(NULL);
    whole->cases = g_ptr_array_new();
    whole->case_count = run->cases->len;
    whole->subset = subset_of_option_file(run->cases);
    whole->scope = empty_scope();
    FOR_EACH(const test_case, c, run->cases) {
        select_case(c);
        with_limits_of(c->op, whole->scope, true);
    }
    for (unsigned i = 0; i < run->numbers->len; i++) {
        unsigned number = number_of(run, i);
        verdict *v = results[i].text ? parse_report(results[i].text, "a case's report")
                                     : verdict_of_case(run->cases->pdata[number], number);
        v->error = results[i].text ? v->error : results[i].error;
        g_ptr_array_add(whole->cases, v);
        if (v->design)
            add_design(whole, v->design);
    }
    return whole;
}

int command_check(char **arguments)
{
    gint64 start = g_get_monotonic_time();
    refuse_more_arguments(arguments, 1);
    shared->seed = config.seed;
    if (option("require"))
        choice_of_setting(option_setting("require"));
    sign_off run = {cases_from_options(arguments[0]), NULL};
    run.numbers = numbers_of_shard(run.cases->len);
    if (wave_of_check() && run.numbers->len > 1)
        fail("--wave is for one case; add it to the replay command of a fault");
    g_autoptr(GPtrArray) shared_builds = load_designs(run.cases, false);
    FOR_EACH(const GPtrArray, group, shared_builds)
        in_parallel(2, config.jobs, ask_for_all, &(shared_build){run.cases, group});
    load_models(&run);
    char *identity = config.is_shard ? identity_of(run.cases) : NULL;
    if (run.numbers->len > 1)
        note("Checking %u cases...", run.numbers->len);
    const job_result *results = in_processes(run.numbers->len, run_case, &run);

    verdict *report = whole_verdict(&run, results);
    if (wave_of_check() && g_strcmp0(((verdict *)report->cases->pdata[0])->mixing, "fails") != 0)
        note("There is no waveform: check draws only a mixed-modes fault, and sim draws the "
             "others.");
    if (identity)
        report->shard = NEW(shard_of_run, config.shard.index, config.shard.count, identity);
    report->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    return report_finish(report);
}
