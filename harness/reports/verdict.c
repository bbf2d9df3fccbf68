// What follows from a verdict's details.
#include "reports/verdict.h"

#include "base/options.h"
#include "base/tool.h"
#include "reports/summary.h"

uint64_t total_checked(const verdict *v)
{
    uint64_t total = 0;
    FOR_EACH(const op_checked, row, v->ops)
        total += row->checked;
    FOR_EACH(const verdict, each, v->cases)
        total += total_checked(each);
    return total;
}

uint64_t total_mismatches(const verdict *v, const char *op_name)
{
    uint64_t total = 0;
    FOR_EACH(const cause_found, c, v->causes)
        total += !op_name || g_str_equal(c->op, op_name) ? c->count - c->overlap : 0;
    FOR_EACH(const verdict, each, v->cases)
        total += total_mismatches(each, op_name);
    return total;
}

uint64_t total_waived(const verdict *v)
{
    uint64_t total = 0;
    FOR_EACH(const cause_found, c, v->causes)
        total += c->is_waived ? c->count - c->overlap : 0;
    FOR_EACH(const verdict, each, v->cases)
        total += total_waived(each);
    return total;
}

unsigned count_cases(const verdict *v, conclusion which)
{
    unsigned count = 0;
    FOR_EACH(const verdict, each, v->cases)
        count += conclusion_of(each) == which;
    return count;
}

static bool has_fault(const verdict *v)
{
    FOR_EACH(const cause_found, c, v->causes) {
        if (c->count && !c->is_waived)
            return true;
    }
    return false;
}

static bool lacks_cases(const verdict *v)
{
    return !v->cases->len || (!v->shard && v->cases->len != v->case_count);
}

const char *conclusion_name(conclusion c)
{
    return c == VERDICT_PASS ? "pass" : c == VERDICT_FAIL ? "fail" : "error";
}

conclusion conclusion_of(const verdict *v)
{
    if (v->error)
        return VERDICT_ERROR;
    if (count_cases(v, VERDICT_FAIL))
        return VERDICT_FAIL;
    if (v->cases && (count_cases(v, VERDICT_ERROR) || lacks_cases(v)))
        return VERDICT_ERROR;
    if (has_fault(v) || (v->mutation && v->mutation->survivors->len))
        return VERDICT_FAIL;
    return total_checked(v) || v->cost ? VERDICT_PASS : VERDICT_ERROR;
}

bool is_worse(const verdict *a, const verdict *b)
{
    static const int severity[] = {[VERDICT_PASS] = 0, [VERDICT_ERROR] = 1, [VERDICT_FAIL] = 2};
    return severity[conclusion_of(a)] > severity[conclusion_of(b)];
}

const char *matching_options(const verdict *v)
{
    return v->nearest && v->nearest->is_confirmed && v->nearest->mismatches == 0
               ? v->nearest->options
               : NULL;
}

const hazard_found *first_fault(const verdict *v)
{
    const hazard_found *first = length_of(v->hazards) ? v->hazards->pdata[0] : NULL;
    return first && g_str_equal(first->status, "fault") ? first : NULL;
}

bool is_lone_fault(const cause_found *c)
{
    return g_strv_contains(
        ARGUMENTS("handshake", "expect", "undefined", "synthesis", "mixed-modes", "bias"),
        c->cause);
}

GPtrArray *causes_to_show(const verdict *v)
{
    GPtrArray *all = v->causes ? g_ptr_array_copy(v->causes, NULL, NULL) : g_ptr_array_new();
    FOR_EACH(cause_found, c,
             v->cross_check && !v->from_cross_check ? v->cross_check->causes : NULL) {
        if (is_lone_fault(c))
            g_ptr_array_add(all, c);
    }
    return all;
}

bool is_same_cause(const cause_found *a, const cause_found *b)
{
    return g_str_equal(a->cause, b->cause) && (is_lone_fault(a) || g_str_equal(a->text, b->text));
}

const char *joined_lanes(const char *a, const char *b)
{
    if (!a || !b)
        return a ? a : b;
    bool is_longer = strlen(a) > strlen(b);
    g_autofree char *both = g_strdup(is_longer ? a : b);
    for (const char *other = is_longer ? b : a, *at = other; (at = strchr(at, '1')); at++)
        both[at - other] = '1';
    return g_intern_string(both);
}

void join_ranges(cause_found *c)
{
    g_array_sort(c->ranges, by_low_end);
    interval *ranges = (interval *)c->ranges->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < c->ranges->len; i++) {
        if (kept &&
            ranges[i].low >> c->range_shift <= (ranges[kept - 1].high >> c->range_shift) + 1)
            ranges[kept - 1].high = MAX(ranges[kept - 1].high, ranges[i].high);
        else
            ranges[kept++] = ranges[i];
    }
    g_array_set_size(c->ranges, kept);
}

void add_to_cause(cause_found *into, const cause_found *from)
{
    g_array_append_vals(into->ranges, from->ranges->data, from->ranges->len);
    into->range_digits = MAX(into->range_digits, from->range_digits);
    join_ranges(into);
    into->lanes = joined_lanes(into->lanes, from->lanes);
    if (!is_lone_fault(into)) { // one run stops at its first
        into->count += from->count;
        into->overlap += from->overlap;
    }
}

void add_tool(verdict *v, const char *name, const char *version)
{
    FOR_EACH(const tool_used, known, v->tools) {
        if (g_str_equal(known->name, name))
            return;
    }
    g_ptr_array_add(v->tools, NEW(tool_used, name, version));
}

static void add_source(scope *s, source_checked *file)
{
    FOR_EACH(const source_checked, known, s->sources) {
        if (g_str_equal(known->path, file->path) && g_str_equal(known->sha256, file->sha256))
            return;
    }
    s->sources = s->sources ? s->sources : g_ptr_array_new();
    g_ptr_array_add(s->sources, file);
}

void add_tools_and_sources(verdict *v, const verdict *part)
{
    FOR_EACH(const tool_used, tool, part->tools)
        add_tool(v, tool->name, tool->version);
    FOR_EACH(source_checked, file, v->scope && part->scope ? part->scope->sources : NULL)
        add_source(v->scope, file);
}

GPtrArray *limits_of_verdict(const verdict *v)
{
    GPtrArray *all = g_ptr_array_new();
    for (unsigned list = 0; v->scope && list < SCOPE_LISTS; list++) {
        FOR_EACH(char, limit, v->scope->limits[list]) {
            if (!v->cases || list != SCOPE_TIES || *limit != '[')
                g_ptr_array_add(all, limit);
        }
    }
    if (v->shard)
        g_ptr_array_add(all, g_strdup_printf("--shard %" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
                                             v->shard->index, v->shard->count));
    return all;
}

bool limits_operands(const verdict *v)
{
    return v->scope &&
           (length_of(v->scope->limits[SCOPE_RANGES]) || length_of(v->scope->limits[SCOPE_SETS]));
}

static void put_open_outputs(GString *text, const GPtrArray *outputs)
{
    g_autoptr(GString) options = g_string_new(NULL);
    FOR_EACH(const char, name, outputs) {
        g_string_append_printf(text, "%s%s", options->len ? ", " : "nothing checks the outputs ",
                               name);
        append_word(options, "--ignore");
        append_word(options, name);
    }
    if (options->len)
        g_string_append_printf(
            text,
            ".\nMap each with --port (a flag as in flags.overflow=PORT), give its value "
            "with --expect PORT=VALUE\nor --expect PORT=INPUT, or leave them unchecked with:\n %s",
            options->str);
}

static void put_undecided(GString *text, const verdict *v)
{
    g_autoptr(GString) options = g_string_new(NULL);
    FOR_EACH(const hazard_found, h, v->hazards) {
        if (!g_str_equal(h->status, "undecided"))
            continue;
        g_string_append_printf(text,
                               "%s%s:%" G_GUINT64_FORMAT
                               ": it cannot be decided whether this changes a result: %s",
                               text->len ? "\n" : "", h->file, h->line, h->text);
        append_word(options, "--waive");
        append_word(options, h->waiver);
    }
    if (options->len && v->no_netlist)
        g_string_append_printf(text, "\nThere is no netlist to ask: %s", v->no_netlist);
    if (options->len)
        g_string_append_printf(text, "\nMend that, or accept it with:\n %s", options->str);
}

const char *why_no_verdict(const verdict *v)
{
    return v->error ? v->error : "no vector was checked, and that is never a pass";
}

static void put_open_cases(GString *text, const verdict *v)
{
    g_autoptr(GPtrArray) paragraphs = open_cases_of(matrix_of(v));
    FOR_EACH(const char, paragraph, paragraphs)
        g_string_append_printf(text, "%s%s", text->len ? "\n" : "", paragraph);
    if (!text->len && lacks_cases(v))
        g_string_append(text, "some cases were not run");
}

char *what_is_open(const verdict *v)
{
    GString *text = g_string_new(NULL);
    if (v->cases && conclusion_of(v) != VERDICT_PASS) {
        if (conclusion_of(v) == VERDICT_ERROR)
            put_open_cases(text, v);
        return g_string_free(text, text->len == 0);
    }
    if (v->hazards && v->design) // the command gives a verdict on a design
        put_open_outputs(text, v->design->open_outputs);
    if (conclusion_of(v) == VERDICT_PASS)
        put_undecided(text, v);
    return g_string_free(text, text->len == 0);
}
