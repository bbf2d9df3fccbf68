// Reads the designs of many cases, and builds what they have in common once.
#include "checks/cases.h"

#include "checks/checks.h"
#include "design/bare.h"
#include "design/wiring.h"

GPtrArray *groups_by_build(const GPtrArray *designs)
{
    GPtrArray *groups = g_ptr_array_new();
    g_autoptr(GHashTable) group_of = g_hash_table_new(NULL, NULL);
    FOR_EACH(design, d, designs) {
        if (!g_hash_table_contains(group_of, d->simulated)) {
            g_ptr_array_add(groups, g_ptr_array_new());
            g_hash_table_insert(group_of, d->simulated, groups->pdata[groups->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(group_of, d->simulated), d);
    }
    return groups;
}

// As when a unit runs whole, an output needs only one of its ops to account for it.
static void share_open_outputs(const GPtrArray *group)
{
    g_autoptr(GPtrArray) wirings = g_ptr_array_new();
    FOR_EACH(const design, d, group)
        g_ptr_array_add(wirings, (wiring *)d->wiring);
    FOR_EACH(design, d, group) {
        if (d->op->unit)
            d->open_outputs = open_outputs_of(d, (const wiring **)wirings->pdata, wirings->len);
    }
}

static void build(unsigned tool, void *first)
{
    if (!command_takes(FOR_VERDICT)) // a bench needs a build only for what was guessed
        return;
    if (tool == 0)
        verilate(first, 1, false);
    else
        prepare_inspection(first);
}

static void find_latency_of(unsigned i, void *group)
{
    find_latency(((GPtrArray *)group)->pdata[i]);
}

static void share_latency(const GPtrArray *group)
{
    const design *first = group->pdata[0];
    design *bare = first->bare;
    bare->latency = first->latency;
    FOR_EACH(const design, d, group) {
        bare->latency_varies |= d->latency_varies || d->latency != first->latency;
        bare->latency_was_given &= d->latency_was_given && d->latency == first->latency;
        bare->latency = MAX(bare->latency, d->latency);
    }
}

static void share_build(const GPtrArray *cases, GPtrArray *group)
{
    design *first = group->pdata[0];
    bare_design(group);
    in_parallel(2, config.jobs, build, first);
    FOR_EACH(const test_case, c, cases) {
        if (c->design == first)
            select_case(c);
    }
    confirm_guesses(first);
    if (first->reset_guess_is_flipped) {
        FOR_EACH(const test_case, c, cases) {
            select_case(c);
            if (c->design->bare == first->bare && c->design != first)
                flip_reset_guess(c->design);
        }
        bare_design(group);
        in_parallel(2, config.jobs, build, first);
    }
    find_tables(first);
    share_open_outputs(group);
    in_parallel(group->len, config.jobs, find_latency_of, group);
    share_latency(group);
}

GPtrArray *load_designs(const GPtrArray *cases, bool always_bare)
{
    g_autoptr(GPtrArray) designs = g_ptr_array_new();
    FOR_EACH(test_case, c, cases) {
        select_case(c);
        check_hazard_waivers();
        waivers_from_options(c->op);
        g_ptr_array_add(designs, c->design = design_from_options(domain_from_options(c->op)));
    }
    GPtrArray *shared_builds = g_ptr_array_new();
    g_autoptr(GPtrArray) groups = groups_by_build(designs);
    FOR_EACH(GPtrArray, group, groups) {
        if (always_bare || group->len > 1) {
            share_build(cases, group);
            g_ptr_array_add(shared_builds, group);
        }
    }
    return shared_builds;
}
