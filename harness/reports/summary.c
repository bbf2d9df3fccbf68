// What the cases of a check found, with each thing said once.
#include "reports/summary.h"

#include "base/patterns.h"
#include "reports/text.h"
#include "scoreboard/cause.h"

#include <string.h>

// ---- Faults ----

// The text of a lone fault holds the values of the moment, which do not make it another fault.
static char *fault_key(const cause_found *c)
{
    g_autoptr(GRegex) number =
        is_lone_fault(c) ? g_regex_new("\\b(0x)?[0-9A-F]+\\b", BYTES_IN_LINES, 0, NULL) : NULL;
    g_autofree char *text =
        number ? g_regex_replace_literal(number, c->text, -1, 0, "", 0, NULL) : g_strdup(c->text);
    return g_strdup_printf("%d %s %s", c->is_waived, c->cause, text);
}

// An example is clearest where its vectors have no other fault.
static bool is_clearer(const cause_found *a, const cause_found *b)
{
    if (!a->overlap != !b->overlap)
        return !a->overlap;
    return strcmp(a->example.order, b->example.order) < 0;
}

static void add_cause(GPtrArray *faults, GHashTable *by_key, const verdict *one,
                      const cause_found *c)
{
    g_autofree char *key = fault_key(c);
    shared_fault *f = g_hash_table_lookup(by_key, key);
    if (!f) {
        f = NEW(shared_fault, g_ptr_array_new(), g_ptr_array_new(), c, one, 0, NULL, c->text);
        g_hash_table_insert(by_key, g_steal_pointer(&key), f);
        g_ptr_array_add(faults, f);
    }
    if (!f->cases->len || f->cases->pdata[f->cases->len - 1] != one)
        g_ptr_array_add(f->cases, (verdict *)one);
    g_ptr_array_add(f->causes, (cause_found *)c);
    f->count += c->count;
    f->lanes = joined_lanes(f->lanes, c->lanes);
    if (is_clearer(c, f->simplest)) {
        f->simplest = c;
        f->simplest_case = one;
        f->text = c->text;
    }
}

static int place_of_fault(const shared_fault *f)
{
    const cvt_op *row = cvt_op_named(f->simplest->op);
    cause k =
        cause_described(row ? row->unit : NULL, (cause_row){f->simplest->cause, f->simplest->text});
    return (int)place_of_cause(k) + f->simplest->is_waived * GENERAL_CAUSES * CAUSE_COUNT;
}

static int by_place(const void *a, const void *b)
{
    return place_of_fault(*(shared_fault *const *)a) - place_of_fault(*(shared_fault *const *)b);
}

static bool have_same_inputs(const GPtrArray *some, const GPtrArray *others)
{
    bool are_same = some->len == others->len;
    for (unsigned i = 0; are_same && i < some->len; i++) {
        const cause_found *a = some->pdata[i], *b = others->pdata[i];
        are_same = a->count == b->count && g_str_equal(a->example.vector, b->example.vector) &&
                   a->ranges->len == b->ranges->len &&
                   (!a->ranges->len || memcmp(a->ranges->data, b->ranges->data,
                                              a->ranges->len * sizeof(interval)) == 0);
    }
    return are_same;
}

// Flags that are wrong together, as when invalid is raised in place of overflow, are one fault.
static bool are_twins(const shared_fault *a, const shared_fault *b)
{
    const cause_found *x = a->simplest, *y = b->simplest;
    return x->inputs && g_strcmp0(x->inputs, y->inputs) == 0 && x->is_waived == y->is_waived &&
           a->cases->len == b->cases->len &&
           memcmp(a->cases->pdata, b->cases->pdata, a->cases->len * sizeof(void *)) == 0 &&
           have_same_inputs(a->causes, b->causes);
}

static void join_twins(GPtrArray *faults)
{
    for (unsigned i = 0; i < faults->len; i++) {
        shared_fault *f = faults->pdata[i];
        for (unsigned k = i + 1; k < faults->len; k++) {
            const shared_fault *other = faults->pdata[k];
            const char *what_it_does = strstr(other->text, " that ");
            if (what_it_does && are_twins(f, other)) {
                f->text = g_strconcat(f->text, " and ", what_it_does + strlen(" that "), NULL);
                g_ptr_array_remove_index(faults, k--);
            }
        }
    }
}

GPtrArray *faults_of(const matrix *m)
{
    GPtrArray *faults = g_ptr_array_new();
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH(const verdict, one, m->cases) {
        g_autoptr(GPtrArray) causes = causes_to_show(one);
        FOR_EACH(const cause_found, c, causes)
            add_cause(faults, by_key, one, c);
    }
    g_ptr_array_sort(faults, by_place);
    join_twins(faults);
    return faults;
}

// ---- Diagnoses ----

static char *nearest_text(const verdict *one)
{
    const other_run *near = one->nearest;
    const char *change = near->change ? near->change : near->options;
    g_autofree char *warning = departure_text(near);
    const char *claim = !matching_options(one) ? "explains some of the mismatches"
                        : length_of(near->causes)
                            ? "explains the wrong values that were seen, flags aside"
                            : "explains the mismatches that were seen";
    const char *profiles = matching_options(one) ? near->profiles : NULL;
    return g_strdup_printf("`%s` %s.%s%s%s%s", change, claim, warning ? " " : "",
                           warning ? warning : "", profiles ? " " : "", profiles ? profiles : "");
}

GPtrArray *diagnoses_of(const matrix *m)
{
    GPtrArray *groups = g_ptr_array_new();
    FOR_EACH(const verdict, one, m->cases) {
        g_autofree char *nearest = one->nearest ? nearest_text(one) : NULL;
        if (one->undefined_bits)
            add_to_group(groups, UNDEFINED_BITS, one);
        if (one->likely_mistake)
            add_to_group(groups, one->likely_mistake, one);
        else if (nearest)
            add_to_group(groups, nearest, one)->options = one->nearest->change;
        FOR_EACH(const char, hint, one->hints)
            add_to_group(groups, hint, one);
    }
    return groups;
}

GPtrArray *open_cases_of(const matrix *m)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    FOR_EACH(const verdict, one, m->cases) {
        if (conclusion_of(one) == VERDICT_ERROR)
            add_to_group(groups, why_no_verdict(one), one);
    }
    GPtrArray *paragraphs = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH(const case_group, group, groups) {
        g_autofree char *cases = cases_text(m, group->cases);
        g_ptr_array_add(paragraphs,
                        group->cases->len == m->cases->len
                            ? g_strdup(group->text)
                            : g_strdup_printf("no verdict on %s: %s", cases, group->text));
    }
    return paragraphs;
}

// ---- Facts ----

static void add_unchecked(GPtrArray *groups, const char *what, const GPtrArray *names,
                          const verdict *one)
{
    g_autofree char *list = length_of(names) ? list_text(names) : NULL;
    g_autofree char *text = g_strconcat(what, list, NULL);
    if (list)
        add_to_group(groups, text, one);
}

static void add_unchecked_facts(GPtrArray *facts, const matrix *m)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    FOR_EACH(const verdict, one, m->cases) {
        add_unchecked(groups, "the outputs ", one->design ? one->design->open_outputs : NULL, one);
        add_unchecked(groups, "the flags ", one->unchecked_flags, one);
        if (one->unchecked_count)
            add_to_group(groups, "whether vectors are missing", one);
    }
    FOR_EACH(const case_group, group, groups) {
        g_autofree char *cases =
            group->cases->len < m->cases->len ? cases_text(m, group->cases) : NULL;
        g_ptr_array_add(facts, NEW(fact, "unchecked",
                                   g_strconcat(group->text, cases ? ", of " : NULL, cases, NULL)));
    }
}

static void add_hazards(GPtrArray *facts, GHashTable *listed, const verdict *v)
{
    FOR_EACH(const hazard_found, h, v->hazards) {
        g_autofree char *line = g_strdup_printf("%s %s:%" G_GUINT64_FORMAT ": %s", h->status,
                                                h->file, h->line, h->text);
        const char *text = g_intern_string(line);
        if (g_hash_table_add(listed, (char *)text))
            g_ptr_array_add(facts, NEW(fact, h->status, text + strlen(h->status) + 1));
    }
}

// Counts the cases by how one of their texts starts, such as "proved" or "none found".
static void add_backing(GPtrArray *facts, const matrix *m, fact subject, size_t member)
{
    g_autoptr(GRegex) detail = g_regex_new(" (by|in|on) |[,;]", BYTES_IN_LINES, 0, NULL);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    FOR_EACH(const verdict, one, m->cases) {
        const char *said = G_STRUCT_MEMBER(const char *, one, member);
        g_auto(GStrv) pieces = said ? g_regex_split(detail, said, 0) : NULL;
        if (pieces && *pieces)
            add_to_group(groups, *pieces, one);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    FOR_EACH(const case_group, group, groups)
        g_string_append_printf(text, "%s%s in %s", text->len ? ", " : "", group->text,
                               counted_as(group->cases->len, "case"));
    if (text->len)
        g_ptr_array_add(
            facts, NEW(fact, subject.label, g_strconcat(text->str, " (", subject.text, ")", NULL)));
}

GPtrArray *facts_of(const verdict *v, const matrix *m)
{
    GPtrArray *facts = g_ptr_array_new();
    add_unchecked_facts(facts, m);
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    add_hazards(facts, listed, v);
    FOR_EACH(const verdict, one, m->cases)
        add_hazards(facts, listed, one);
    add_backing(facts, m,
                (fact){"handshake", "the check that stalls and resets lose or reorder no result"},
                offsetof(verdict, handshake));
    add_backing(facts, m,
                (fact){"mixing", "the check that no result depends on the modes around it"},
                offsetof(verdict, mixing));
    add_backing(facts, m, (fact){"assertions", "those in the design"},
                offsetof(verdict, assertions));
    add_backing(facts, m, (fact){"bias", "in the design's own random bits"},
                offsetof(verdict, bias));
    return facts;
}

char *counts_text(const matrix *m)
{
    unsigned by_conclusion[VERDICT_FAIL + 1] = {0}, passed_by[METHOD_COUNT] = {0};
    FOR_EACH(const verdict, one, m->cases) {
        by_conclusion[conclusion_of(one)]++;
        passed_by[method_of(one) - methods] += conclusion_of(one) == VERDICT_PASS;
    }
    g_autoptr(GString) parts = g_string_new(NULL);
    if (by_conclusion[VERDICT_FAIL])
        g_string_append_printf(parts, ", %s failed", counted(by_conclusion[VERDICT_FAIL]));
    if (by_conclusion[VERDICT_ERROR])
        g_string_append_printf(parts, ", %s with no verdict",
                               counted(by_conclusion[VERDICT_ERROR]));
    for (unsigned i = 0; i < METHOD_COUNT; i++) {
        if (passed_by[i])
            g_string_append_printf(parts, ", %s %s", counted(passed_by[i]), methods[i].passed);
    }
    return g_strconcat(counted_as(m->cases->len, "case"), parts->str, NULL);
}
