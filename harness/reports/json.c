// A verdict as JSON, and back. One description of the keys serves both ways.
#include "base/fail.h"
#include "ops/number.h"
#include "reports/verdict.h"

#include <jansson.h>
#include <string.h>

enum { REPORT_VERSION = 1 };

// An object that is being written or read. A value of the wrong type clears `is_sound`.
typedef struct {
    json_t *object;
    bool is_reading;
    bool *is_sound;
} exchange;

typedef void describer(exchange x, void *part);

static json_t *valid_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static const char *string_in(exchange x, const json_t *value)
{
    *x.is_sound &= json_is_string(value);
    return g_intern_string(json_is_string(value) ? json_string_value(value) : "");
}

static void optional_text(exchange x, const char *key, const char **text)
{
    const json_t *value = json_object_get(x.object, key);
    if (x.is_reading)
        *text = value && !json_is_null(value) ? string_in(x, value) : NULL;
    else if (*text)
        json_object_set_new(x.object, key, valid_string(*text));
}

static void text(exchange x, const char *key, const char **text)
{
    if (x.is_reading)
        *text = string_in(x, json_object_get(x.object, key));
    else
        json_object_set_new(x.object, key, *text ? valid_string(*text) : json_null());
}

// The key is left out where the count is `absent`.
static void optional_count(exchange x, const char *key, uint64_t *count, uint64_t absent)
{
    const json_t *value = json_object_get(x.object, key);
    if (x.is_reading) {
        bool is_there = value && !json_is_null(value);
        *count = is_there ? (uint64_t)json_integer_value(value) : absent;
        *x.is_sound &= !is_there || (json_is_integer(value) && *count <= INT64_MAX);
    } else if (*count != absent) {
        json_object_set_new(x.object, key, json_integer((json_int_t)*count));
    }
}

// Small enough that those of all shards add up.
static void count(exchange x, const char *key, uint64_t *count)
{
    optional_count(x, key, count, NONE);
    *x.is_sound &= *count < UINT64_C(1) << 56;
}

static void truth(exchange x, const char *key, bool *truth)
{
    if (x.is_reading)
        *truth = json_is_true(json_object_get(x.object, key));
    else
        json_object_set_new(x.object, key, json_boolean(*truth));
}

static void optional_truth(exchange x, const char *key, bool *value)
{
    if (x.is_reading || *value)
        truth(x, key, value);
}

static void real(exchange x, const char *key, double *number)
{
    if (x.is_reading)
        *number = json_number_value(json_object_get(x.object, key));
    else
        json_object_set_new(x.object, key, json_real(*number));
}

static void *read_part(exchange x, json_t *object, size_t size, describer *describe)
{
    if (!describe)
        return (char *)string_in(x, object);
    void *part = g_malloc0(size);
    *x.is_sound &= json_is_object(object);
    describe((exchange){object, true, x.is_sound}, part);
    return part;
}

static json_t *written_part(exchange x, void *part, describer *describe)
{
    if (!describe)
        return valid_string(part);
    json_t *object = json_object();
    describe((exchange){object, false, x.is_sound}, part);
    return object;
}

static void *exchange_part(exchange x, const char *key, void *part, size_t size,
                           describer *describe)
{
    json_t *object = json_object_get(x.object, key);
    if (!x.is_reading && part)
        json_object_set_new(x.object, key, written_part(x, part, describe));
    return x.is_reading && object ? read_part(x, object, size, describe) : part;
}

// With no describer, a list of texts.
static void exchange_list(exchange x, const char *key, GPtrArray **list, size_t size,
                          describer *describe)
{
    json_t *array = json_object_get(x.object, key);
    if (x.is_reading && array) {
        *x.is_sound &= json_is_array(array);
        *list = g_ptr_array_new();
        for (size_t i = 0; i < json_array_size(array); i++)
            g_ptr_array_add(*list, read_part(x, json_array_get(array, i), size, describe));
    } else if (!x.is_reading && *list) {
        json_object_set_new(x.object, key, array = json_array());
        FOR_EACH(void, part, *list)
            json_array_append_new(array, written_part(x, part, describe));
    }
}

#define PART(key, member, describe)                                                                \
    member = exchange_part(x, key, member, sizeof *(member), describe)
#define LIST(key, member, type, describe) exchange_list(x, key, &(member), sizeof(type), describe)
#define TEXTS(key, member) exchange_list(x, key, &(member), 0, NULL)

// ---- The keys ----

static void describe_example(exchange x, void *part)
{
    shown_example *e = part;
    text(x, "vector", &e->vector);
    text(x, "operands", &e->operands);
    text(x, "expected", &e->expected);
    optional_text(x, "seen", &e->seen);
    optional_text(x, "alone", &e->alone);
    optional_text(x, "stalls", &e->stalls);
    optional_count(x, "number", &e->number, NONE);
    text(x, "order", &e->order);
    text(x, "replay", &e->replay);
    optional_count(x, "lane", &e->lane, NONE);
    optional_count(x, "cycle", &e->cycle, NONE);
    optional_count(x, "copy", &e->copy, NONE);
    optional_text(x, "line", &e->line);
}

// Pairs of hex strings.
static void exchange_ranges(exchange x, cause_found *c)
{
    json_t *pairs = x.is_reading ? json_object_get(x.object, "ranges") : json_array();
    if (!x.is_reading) {
        for (unsigned i = 0; i < c->ranges->len; i++) {
            interval range = g_array_index(c->ranges, interval, i);
            g_autofree char *low = code_text(range.low, 4 * (unsigned)c->range_digits);
            g_autofree char *high = code_text(range.high, 4 * (unsigned)c->range_digits);
            json_array_append_new(pairs, json_pack("[s, s]", low, high));
        }
        json_object_set_new(x.object, "ranges", pairs);
        return;
    }
    c->ranges = g_array_new(false, false, sizeof(interval));
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const char *low = string_in(x, json_array_get(json_array_get(pairs, i), 0));
        const char *high = string_in(x, json_array_get(json_array_get(pairs, i), 1));
        g_array_append_val(c->ranges, ((interval){g_ascii_strtoull(low, NULL, 16),
                                                  g_ascii_strtoull(high, NULL, 16)}));
        c->range_digits = CLAMP(strlen(low), 1, 16);
    }
}

// A list of their numbers, and how many the op has.
static void exchange_lanes(exchange x, cause_found *c)
{
    uint64_t count = c->lanes ? strlen(c->lanes) : 0;
    optional_count(x, "lane_count", &count, 0);
    *x.is_sound &= count <= CVT_MAX_LANES;
    if (!count || count > CVT_MAX_LANES)
        return;
    json_t *numbers = x.is_reading ? json_object_get(x.object, "lanes") : json_array();
    if (!x.is_reading) {
        for (uint64_t k = 0; c->lanes && k < count; k++) {
            if (c->lanes[k] == '1')
                json_array_append_new(numbers, json_integer((json_int_t)k));
        }
        json_object_set_new(x.object, "lanes", numbers);
        return;
    }
    g_autofree char *lanes = g_strnfill(count, '0');
    for (size_t i = 0; i < json_array_size(numbers); i++) {
        uint64_t k = (uint64_t)json_integer_value(json_array_get(numbers, i));
        *x.is_sound &= k < count;
        lanes[k % count] = '1';
    }
    c->lanes = g_intern_string(lanes);
}

static void describe_cause(exchange x, void *part)
{
    cause_found *c = part;
    text(x, "op", &c->op);
    text(x, "cause", &c->cause);
    text(x, "text", &c->text);
    count(x, "count", &c->count);
    optional_count(x, "overlap", &c->overlap, 0);
    *x.is_sound &= c->overlap <= c->count;
    truth(x, "waived", &c->is_waived);
    optional_text(x, "flag", &c->flag);
    optional_text(x, "direction", &c->direction);
    optional_text(x, "inputs", &c->inputs);
    exchange_lanes(x, c);
    exchange_ranges(x, c);
    count(x, "range_shift", &c->range_shift);
    *x.is_sound &= c->range_shift < 64;
    if (x.is_reading)
        describe_example((exchange){json_object_get(x.object, "example"), true, x.is_sound},
                         &c->example);
    else
        json_object_set_new(x.object, "example", written_part(x, &c->example, describe_example));
}

static void describe_op(exchange x, void *part)
{
    op_checked *row = part;
    text(x, "op", &row->op);
    count(x, "checked", &row->checked);
    optional_text(x, "values", &row->values);
}

static void describe_design(exchange x, void *part)
{
    design_checked *d = part;
    text(x, "name", &d->name);
    truth(x, "built_in", &d->is_built_in);
    text(x, "engine", &d->engine);
    if (!x.is_reading)
        json_object_set_new(x.object, "latency", json_null());
    optional_count(x, "latency", &d->latency, NONE);
    optional_text(x, "timing", &d->timing);
    TEXTS("assumed", d->assumed);
    TEXTS("open_outputs", d->open_outputs);
    optional_text(x, "no_netlist", &d->no_netlist);
}

static void describe_hazard(exchange x, void *part)
{
    hazard_found *h = part;
    text(x, "status", &h->status);
    text(x, "kind", &h->kind);
    text(x, "file", &h->file);
    count(x, "line", &h->line);
    text(x, "text", &h->text);
    text(x, "waiver", &h->waiver);
}

static void describe_source(exchange x, void *part)
{
    source_checked *s = part;
    text(x, "path", &s->path);
    text(x, "sha256", &s->sha256);
}

static void describe_scope(exchange x, void *part)
{
    static const char *const keys[SCOPE_LISTS] = {"ranges",  "sets",    "ties",
                                                  "ignored", "waivers", "others"};
    scope *s = part;
    for (unsigned i = 0; i < SCOPE_LISTS; i++)
        TEXTS(keys[i], s->limits[i]);
    LIST("sources", s->sources, source_checked, describe_source);
}

static void describe_cross_check(exchange x, void *part)
{
    other_run *run = part;
    count(x, "checked", &run->checked);
    count(x, "mismatches", &run->mismatches);
    LIST("causes", run->causes, cause_found, describe_cause);
}

static void describe_nearest(exchange x, void *part)
{
    other_run *run = part;
    text(x, "options", &run->options);
    optional_text(x, "change", &run->change);
    optional_text(x, "departure", &run->departure);
    optional_text(x, "profiles", &run->profiles);
    truth(x, "confirmed", &run->is_confirmed);
    if (run->is_confirmed)
        count(x, "mismatches", &run->mismatches);
    LIST("causes", run->causes, cause_found, describe_cause);
    *x.is_sound &= !run->is_confirmed || run->causes;
}

static void describe_shard(exchange x, void *part)
{
    shard_of_run *s = part;
    count(x, "index", &s->index);
    count(x, "count", &s->count);
    text(x, "run", &s->run);
    *x.is_sound &= s->index < s->count;
}

static void exchange_tools(exchange x, verdict *v)
{
    json_t *tools = x.is_reading ? json_object_get(x.object, "tools") : json_object(), *version;
    const char *name;
    if (x.is_reading) {
        v->tools = g_ptr_array_new();
        json_object_foreach(tools, name, version)
            g_ptr_array_add(v->tools, NEW(tool_used, g_intern_string(name), string_in(x, version)));
        return;
    }
    FOR_EACH(const tool_used, tool, v->tools)
        json_object_set_new(tools, tool->name, valid_string(tool->version));
    json_object_set_new(x.object, "tools", tools);
}

static void describe_trace(exchange x, void *part)
{
    shown_trace *t = part;
    TEXTS("vectors", t->vectors);
    text(x, "timing", &t->timing);
    text(x, "replay", &t->replay);
}

// What a run and a case both have.
static void describe_findings(exchange x, verdict *v)
{
    text(x, "op", &v->op);
    text(x, "options", &v->options);
    optional_text(x, "error", &v->error);
    real(x, "seconds", &v->seconds);
    optional_count(x, "case_number", &v->case_number, v->mode && !x.is_reading ? NONE : 0);
    optional_text(x, "mode", &v->mode);
    optional_text(x, "method", &v->method);
    optional_text(x, "no_proof", &v->no_proof);
    optional_text(x, "mixing", &v->mixing);
    PART("scope", v->scope, describe_scope);
    PART("design", v->design, describe_design);
    LIST("hazards", v->hazards, hazard_found, describe_hazard);
    optional_text(x, "no_netlist", &v->no_netlist);
    LIST("ops", v->ops, op_checked, describe_op);
    LIST("causes", v->causes, cause_found, describe_cause);
    TEXTS("unchecked_flags", v->unchecked_flags);
    optional_truth(x, "unchecked_count", &v->unchecked_count);
    optional_truth(x, "undefined_bits", &v->undefined_bits);
    optional_count(x, "skipped", &v->skipped, 0);
    optional_count(x, "close_pairs", &v->close_pairs, 0);
    optional_text(x, "assertions", &v->assertions);
    optional_text(x, "bias", &v->bias);
    optional_text(x, "swept", &v->swept);
    PART("cross_check", v->cross_check, describe_cross_check);
    optional_truth(x, "from_cross_check", &v->from_cross_check);
    optional_truth(x, "from_close_pairs", &v->from_close_pairs);
    optional_truth(x, "searched", &v->has_searched);
    PART("nearest", v->nearest, describe_nearest);
    optional_text(x, "likely_mistake", &v->likely_mistake);
    TEXTS("hints", v->hints);
    optional_text(x, "handshake", &v->handshake);
    TEXTS("covers", v->covers);
    PART("trace", v->trace, describe_trace);
}

// Keys that follow from the others are written, and on reading must be what follows.
static void exchange_totals(exchange x, json_t *totals)
{
    const char *key;
    json_t *total;
    if (!x.is_reading)
        json_object_update(x.object, totals);
    json_object_foreach(totals, key, total) *x.is_sound &=
        json_equal(total, json_object_get(x.object, key));
    json_decref(totals);
}

static json_t *counts_of(const verdict *v)
{
    return json_pack("{s:s, s:I, s:I, s:I, s:s?}", "verdict", conclusion_name(conclusion_of(v)),
                     "checked", (json_int_t)total_checked(v), "mismatches",
                     (json_int_t)total_mismatches(v, NULL), "waived", (json_int_t)total_waived(v),
                     "matching_options", matching_options(v));
}

// The sources, like the command and the tools, are those of the whole check.
static void describe_case(exchange x, void *part)
{
    verdict *c = part;
    if (!x.is_reading)
        json_object_set_new(x.object, "method", json_null());
    describe_findings(x, c);
    if (!x.is_reading)
        json_object_del(json_object_get(x.object, "scope"), "sources");
    exchange_totals(x, counts_of(c));
}

// All that a shard's report can hold, apart from its coverage, which does not merge.
static void describe_run(exchange x, verdict *v)
{
    text(x, "command", &v->command);
    optional_text(x, "arguments", &v->arguments);
    optional_count(x, "seed", &v->seed, NONE);
    exchange_tools(x, v);
    describe_findings(x, v);
    PART("shard", v->shard, describe_shard);
    optional_count(x, "shards", &v->shards, 0);
    optional_count(x, "case_count", &v->case_count, 0);
    optional_text(x, "subset", &v->subset);
    LIST("cases", v->cases, verdict, describe_case);
    FOR_EACH(verdict, c, x.is_reading ? v->cases : NULL) {
        c->command = v->command;
        *x.is_sound &= c->case_number < v->case_count;
    }
}

// ---- What is only written ----

static void describe_survivor(exchange x, void *part)
{
    survivor *s = part;
    text(x, "source", &s->source);
    text(x, "change", &s->change);
    text(x, "vector", &s->vector);
    optional_text(x, "note", &s->note);
}

static void put_other_commands(exchange x, verdict *v)
{
    json_t *groups = v->coverage ? json_object() : NULL;
    FOR_EACH(const coverage_group, group, v->coverage)
        json_object_set_new(groups, group->name,
                            json_pack("{s:I, s:I}", "hit", (json_int_t)group->hit, "goals",
                                      (json_int_t)group->goals));
    json_object_set_new(x.object, "coverage", groups);
    if (v->mutation) {
        count(x, "mutants", &v->mutation->mutants);
        count(x, "equivalent", &v->mutation->equivalent);
        count(x, "killed", &v->mutation->killed);
        LIST("survivors", v->mutation->survivors, survivor, describe_survivor);
    }
    if (v->cost) {
        count(x, "gates", &v->cost->gates);
        count(x, "flip_flops", &v->cost->flip_flops);
        count(x, "depth", &v->cost->depth);
        optional_count(x, "luts", &v->cost->luts, NONE);
        if (v->cost->mhz > 0)
            real(x, "mhz", &v->cost->mhz);
        text(x, "ice40", &v->cost->ice40);
    }
}

// The keys that follow from the others.
static json_t *totals_of(const verdict *v)
{
    json_t *examples = json_array();
    FOR_EACH(const cause_found, c, v->causes)
        json_array_append_new(examples, valid_string(c->example.vector));
    FOR_EACH(const survivor, s, v->mutation ? v->mutation->survivors : NULL) {
        if (s->vector)
            json_array_append_new(examples, valid_string(s->vector));
    }
    json_t *totals = json_pack("{s:i}", "format", REPORT_VERSION);
    json_object_update_new(totals, counts_of(v));
    json_object_set_new(totals, "examples", examples);
    return totals;
}

// Indented, except that each case is one line: that halves the size of a large check.
static char *dumped(json_t *report)
{
    enum { PRECISE = JSON_REAL_PRECISION(6) };
    json_auto_t *cases = json_incref(json_object_get(report, "cases"));
    json_object_del(report, "cases");
    g_autofree char *rest = json_dumps(report, JSON_INDENT(2) | PRECISE);
    GString *text = g_string_new(rest);
    if (!cases)
        return g_string_free(text, false);
    g_string_append(g_string_truncate(text, text->len - strlen("\n}")), ",\n  \"cases\": [");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        g_autofree char *line = json_dumps(json_array_get(cases, i), JSON_COMPACT | PRECISE);
        g_string_append_printf(text, "%s\n    %s", i ? "," : "", line);
    }
    return g_string_free(g_string_append(text, "\n  ]\n}"), false);
}

char *json_text(const verdict *v)
{
    bool is_sound = true;
    exchange x = {totals_of(v), false, &is_sound};
    verdict copy = *v;
    describe_run(x, &copy);
    put_other_commands(x, &copy);
    for (unsigned i = 0; i < length_of(v->ops); i++) {
        uint64_t own = total_mismatches(v, ((const op_checked *)v->ops->pdata[i])->op);
        count((exchange){json_array_get(json_object_get(x.object, "ops"), i), false, &is_sound},
              "mismatches", &own);
    }
    char *text = dumped(x.object);
    json_decref(x.object);
    return text;
}

// A parsed value takes a hundred times the bytes of {}, so the count is bounded before parsing.
static void check_size(const char *text, const char *name)
{
    enum { MOST_VALUES = 1 << 22 };
    size_t values = 0;
    for (const char *at = text; values <= MOST_VALUES && (at = strpbrk(at, ",{[")); at++)
        values++;
    if (values > MOST_VALUES)
        fail("%s holds over %d values, more than any report of cvtsim", name, MOST_VALUES);
}

verdict *parse_report(const char *text, const char *name)
{
    check_size(text, name);
    json_error_t error;
    json_t *report = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!report)
        fail("%s:%d: this is not JSON: %s", name, error.line, error.text);
    json_int_t version;
    const char *key;
    if (json_unpack(report, "{s:I, s:s}", "format", &version, "verdict", &key) != 0)
        fail("%s is not a report of cvtsim", name);
    if (version != REPORT_VERSION)
        fail("%s has format version %" JSON_INTEGER_FORMAT ", and this cvtsim reads version %d",
             name, version, REPORT_VERSION);
    bool is_sound = true;
    verdict *v = g_new0(verdict, 1);
    describe_run((exchange){report, true, &is_sound}, v);
    if (v->cases || (v->shard && !v->error))
        exchange_totals((exchange){report, true, &is_sound}, totals_of(v));
    if (!is_sound)
        fail("%s is damaged: its counts and its verdict do not add up", name);
    json_decref(report);
    return v;
}
