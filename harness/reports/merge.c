// Joins the reports of all the shards of one run.
#include "base/fail.h"
#include "reports/verdict.h"
#include "scoreboard/cause.h"

static void check_shard(merger *m, const verdict *part, const char *name)
{
    const verdict *first = m->whole;
    const char *difference = !g_str_equal(part->command, first->command)   ? "command"
                             : !g_str_equal(part->op, first->op)           ? "op"
                             : !g_str_equal(part->options, first->options) ? "options"
                             : part->seed != first->seed                   ? "seed"
                                                                           : NULL;
    if (difference)
        fail("%s is foreign: its %s is not that of %s", name, difference, m->first_name);
    if (part->shard->count != first->shard->count || part->case_count != first->case_count ||
        !part->cases != !first->cases || !g_str_equal(part->shard->run, first->shard->run))
        fail("%s is foreign: its design, vectors, waivers or number of shards are not those of %s",
             name, m->first_name);
    void *key = GSIZE_TO_POINTER(part->shard->index + 1);
    if (g_hash_table_contains(m->names, key))
        fail("shard %" G_GUINT64_FORMAT " is repeated: in %s and in %s", part->shard->index,
             (const char *)g_hash_table_lookup(m->names, key), name);
    g_hash_table_insert(m->names, key, (char *)name);
}

static void merge_cause(cause_found *into, cause_found *from)
{
    add_to_cause(into, from);
    g_array_set_size(from->ranges, 0);
    if (strcmp(from->example.order, into->example.order) < 0)
        into->example = from->example;
}

static void merge_causes(GPtrArray *into, const GPtrArray *from)
{
    FOR_EACH(cause_found, c, from) {
        cause_found *known = NULL;
        FOR_EACH(cause_found, each, into)
            known = g_str_equal(each->op, c->op) && is_same_cause(each, c) ? each : known;
        if (known)
            merge_cause(known, c);
        else
            g_ptr_array_add(into, c);
    }
}

static unsigned position_of_op(const verdict *v, const char *name)
{
    unsigned i = 0;
    while (i < length_of(v->ops) && !g_str_equal(((const op_checked *)v->ops->pdata[i])->op, name))
        i++;
    return i;
}

// One run lists its causes by op, and then by their numbers.
static int as_in_one_run(const void *a, const void *b, void *v)
{
    int ranks[2];
    for (unsigned i = 0; i < 2; i++) {
        const cause_found *c = *(const cause_found *const *)(i ? b : a);
        const cvt_op *row = cvt_op_named(c->op);
        cause k = cause_described(row ? row->unit : NULL, (cause_row){c->cause, c->text});
        ranks[i] =
            (int)(position_of_op(v, c->op) * GENERAL_CAUSES * CAUSE_COUNT + place_of_cause(k));
    }
    return ranks[0] - ranks[1];
}

// Options fit the whole only if every shard confirmed the same ones.
static void merge_nearest(verdict *whole, const other_run *theirs)
{
    other_run *ours = whole->nearest;
    if (!ours || !theirs || !ours->is_confirmed || !theirs->is_confirmed ||
        !g_str_equal(ours->options, theirs->options)) {
        whole->nearest = NULL;
        return;
    }
    ours->mismatches += theirs->mismatches;
    merge_causes(ours->causes, theirs->causes);
}

static void add_totals(merger *m, const verdict *part, const char *name)
{
    FOR_EACH(const op_checked, row, part->ops) {
        unsigned i = position_of_op(m->whole, row->op);
        if (i == length_of(m->whole->ops))
            fail("%s is foreign: its ops are not those of %s", name, m->first_name);
        ((op_checked *)m->whole->ops->pdata[i])->checked += row->checked;
    }
    m->whole->seconds += part->seconds;
    m->whole->skipped += part->skipped;
    m->whole->undefined_bits |= part->undefined_bits;
    merge_nearest(m->whole, part->nearest);
}

// ---- The shards of a check ----

// With more shards than cases, several shards have the same case. The worst of them stands.
static void add_cases(merger *m, const verdict *part, const char *name)
{
    FOR_EACH(verdict, each, part->cases) {
        void *number = GSIZE_TO_POINTER(each->case_number);
        const verdict *known = g_hash_table_lookup(m->cases, number);
        if (known && part->shard->count <= part->case_count)
            fail("%s repeats the case %s %s", name, each->op, each->options);
        if (!known || is_worse(each, known))
            g_hash_table_insert(m->cases, number, each);
    }
}

static GPtrArray *all_cases(const merger *m)
{
    GPtrArray *cases = g_ptr_array_new();
    for (uint64_t number = 0; number < m->whole->case_count; number++) {
        verdict *each = g_hash_table_lookup(m->cases, GSIZE_TO_POINTER(number));
        if (!each)
            fail("case %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " is in no shard", number,
                 m->whole->case_count);
        g_ptr_array_add(cases, each);
    }
    return cases;
}

// A check whose cases left it without a verdict still ran to its end, and another shard may fail.
static bool ran_to_its_end(const verdict *part)
{
    verdict findings = *part;
    findings.error = NULL;
    g_autofree char *open = part->cases ? what_is_open(&findings) : NULL;
    return conclusion_of(part) != VERDICT_ERROR ||
           (open && (!part->error || g_str_equal(open, part->error)));
}

// ---- Any shard ----

void merge_shard(merger *m, const char *text, const char *name)
{
    verdict *part = parse_report(text, name);
    if (!ran_to_its_end(part))
        fail("%s is of a run that ended in an error: %s", name, part->error ? part->error : "");
    if (!part->shard && part->cases) // so that a whole check can be drawn again
        part->shard = NEW(shard_of_run, 0, 1, "");
    if (!part->shard)
        fail("%s is not of a shard: its run had no --shard", name);
    if (!m->whole)
        *m = (merger){.whole = part,
                      .causes = g_ptr_array_new(),
                      .cases = g_hash_table_new(NULL, NULL),
                      .names = g_hash_table_new(NULL, NULL),
                      .first_name = name};
    check_shard(m, part, name);
    add_cases(m, part, name);
    add_tools_and_sources(m->whole, part);
    // What every shard finds alike counts once, and only if no shard has other findings.
    if (!part->from_cross_check)
        merge_causes(m->causes, part->causes);
    else if (!m->common_causes)
        m->common_causes = part->causes;
    if (part != m->whole)
        add_totals(m, part, name);
}

verdict *merged_verdict(merger *m)
{
    verdict *whole = m->whole;
    whole->shards = whole->shard->count;
    for (uint64_t index = 0; index < whole->shards; index++) {
        if (!g_hash_table_contains(m->names, GSIZE_TO_POINTER(index + 1)))
            fail("shard %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " is missing", index,
                 whole->shards);
    }
    whole->shard = NULL;
    whole->error = NULL;
    if (whole->cases) {
        whole->cases = all_cases(m);
        return whole;
    }
    whole->has_searched = false;
    whole->likely_mistake = NULL;
    whole->hints = NULL;
    g_ptr_array_sort_with_data(m->causes, as_in_one_run, whole);
    whole->causes = m->causes;
    whole->from_cross_check = m->common_causes && conclusion_of(whole) != VERDICT_FAIL;
    whole->from_close_pairs &= whole->from_cross_check;
    if (whole->from_cross_check)
        whole->causes = m->common_causes;
    return whole;
}
