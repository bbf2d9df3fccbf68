// Joins the reports of all the shards of one run.
#include "base/fail.h"
#include "reports/report.h"

static bool is_count(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) && json_integer_value(value) >= 0 &&
           json_integer_value(value) < INT64_C(1) << 56;
}

static bool are_causes(const json_t *causes)
{
    const json_t *found;
    size_t i;
    json_array_foreach(causes, i, found)
    {
        if (!is_count(found, "count") || !is_count(found, "range_shift") ||
            count_at(found, "range_shift") > 63 ||
            !json_is_object(json_object_get(found, "example")))
            return false;
    }
    return json_is_array(causes);
}

// A parsed value takes a hundred times the bytes of {}, so the count is bounded before parsing.
static void check_size(const char *text, const char *name)
{
    enum { MOST_VALUES = 1 << 20 };
    size_t values = 0;
    for (const char *at = text; values <= MOST_VALUES && (at = strpbrk(at, ",{[")); at++)
        values++;
    if (values > MOST_VALUES)
        fail("%s holds over %d values, more than any report of cvtsim", name, MOST_VALUES);
}

// Fails unless the text is a report that this release can read.
static json_t *parse_report(const char *text, const char *name)
{
    check_size(text, name);
    json_error_t error;
    json_t *report = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!report)
        fail("%s:%d: this is not JSON: %s", name, error.line, error.text);
    if (!is_count(report, "format") || !*text_at(report, "verdict"))
        fail("%s is not a report of cvtsim", name);
    if (count_at(report, "format") != REPORT_VERSION)
        fail("%s has format version %" G_GUINT64_FORMAT ", and this cvtsim reads version %d", name,
             count_at(report, "format"), REPORT_VERSION);
    if (g_str_equal(text_at(report, "verdict"), "error"))
        fail("%s is of a run that ended in an error: %s", name, text_at(report, "error"));
    const json_t *part = json_object_get(report, "shard");
    if (!part)
        fail("%s is not of a shard: its run had no --shard", name);

    // The totals must follow from the details, as they do in every report that we write.
    json_t *again = json_deep_copy(report);
    bool is_sound = is_count(part, "index") && is_count(part, "count") && *text_at(part, "run") &&
                    count_at(part, "index") < count_at(part, "count") &&
                    are_causes(json_object_get(report, "causes"));
    const json_t *row;
    size_t i;
    json_array_foreach(json_object_get(report, "ops"), i, row) is_sound &= is_count(row, "checked");
    if (is_sound)
        settle_verdict(again);
    if (!is_sound || !json_equal(again, report))
        fail("%s is damaged: its counts and its verdict do not add up", name);
    json_decref(again);
    return report;
}

static void check_shard(merger *m, const json_t *shard_report, const char *name)
{
    const json_t *first = json_object_get(m->whole, "shard");
    const json_t *part = json_object_get(shard_report, "shard");
    static const char *const shared_keys[] = {"command", "op", "options", "seed"};
    for (size_t k = 0; k < G_N_ELEMENTS(shared_keys); k++) {
        if (!json_equal(json_object_get(shard_report, shared_keys[k]),
                        json_object_get(m->whole, shared_keys[k])))
            fail("%s is foreign: its %s is not that of %s", name, shared_keys[k], m->first_name);
    }
    if (count_at(part, "count") != count_at(first, "count") ||
        !g_str_equal(text_at(part, "run"), text_at(first, "run")))
        fail("%s is foreign: its design, vectors, waivers or number of shards are not those of %s",
             name, m->first_name);
    void *key = GSIZE_TO_POINTER(count_at(part, "index") + 1);
    if (g_hash_table_contains(m->names, key))
        fail("shard %" G_GUINT64_FORMAT " is repeated: in %s and in %s", count_at(part, "index"),
             (const char *)g_hash_table_lookup(m->names, key), name);
    g_hash_table_insert(m->names, key, (char *)name);
}

static json_t *find_like(const json_t *list, const json_t *wanted)
{
    json_t *entry;
    size_t i;
    json_array_foreach(list, i, entry)
    {
        if (g_str_equal(text_at(entry, "op"), text_at(wanted, "op")) &&
            g_str_equal(text_at(entry, "cause"), text_at(wanted, "cause")))
            return entry;
    }
    return NULL;
}

static void add_count(json_t *into, const json_t *from, const char *key)
{
    if (json_object_get(from, key))
        set_count(into, key, count_at(into, key) + count_at(from, key));
}

static void merge_cause(json_t *into, json_t *from)
{
    g_autoptr(GArray) hulls = g_array_new(false, false, sizeof(interval));
    json_t *ranges = json_object_get(into, "ranges"), *range;
    json_array_extend(ranges, json_object_get(from, "ranges"));
    const char *low = "", *high = "";
    size_t i;
    json_array_foreach(ranges, i, range)
    {
        if (json_unpack(range, "[ss]", &low, &high) == 0)
            g_array_append_val(hulls, ((interval){g_ascii_strtoull(low, NULL, 16),
                                                  g_ascii_strtoull(high, NULL, 16)}));
    }
    json_object_set_new(into, "ranges",
                        joined_ranges(hulls, (unsigned)count_at(into, "range_shift"),
                                      4 * (unsigned)MIN(strlen(low), 16)));
    json_t *theirs = json_object_get(from, "example");
    if (strcmp(text_at(theirs, "order"), text_at(json_object_get(into, "example"), "order")) < 0)
        json_object_set(into, "example", theirs);
    if (!is_lone_fault(into)) // one run stops at its first
        add_count(into, from, "count");
}

static void merge_causes(json_t *into, const json_t *from)
{
    json_t *found;
    size_t i;
    json_array_foreach(from, i, found)
    {
        json_t *known = find_like(into, found);
        if (known)
            merge_cause(known, found);
        else
            json_array_append_new(into, json_deep_copy(found));
    }
}

// One run lists its causes by op, and then in the order of their numbers.
static void put_in_order(json_t *causes, const json_t *ops)
{
    for (size_t n = 0; n < json_array_size(ops) * CAUSE_COUNT; n++) {
        const char *op_name = text_at(json_array_get(ops, n / CAUSE_COUNT), "op");
        const cvt_op *row = cvt_op_named(op_name);
        const char *name = describe_cause(row ? row->unit : NULL, n % CAUSE_COUNT).name;
        json_t *found;
        size_t i;
        json_array_foreach(causes, i, found)
        {
            if (g_str_equal(text_at(found, "op"), op_name) &&
                g_str_equal(text_at(found, "cause"), name)) {
                json_array_append(causes, found);
                json_array_remove(causes, i);
                break;
            }
        }
    }
}

// Options fit the whole only if every shard confirmed the same ones.
static void merge_nearest(json_t *whole, const json_t *part)
{
    json_t *ours = json_object_get(whole, "nearest");
    const json_t *theirs = json_object_get(part, "nearest");
    if (!json_is_true(json_object_get(theirs, "confirmed")) ||
        !are_causes(json_object_get(theirs, "causes")) ||
        !are_causes(json_object_get(ours, "causes")) ||
        !g_str_equal(text_at(ours, "options"), text_at(theirs, "options"))) {
        json_object_del(whole, "nearest");
        json_object_set_new(whole, "matching_options", json_null());
        return;
    }
    add_count(ours, theirs, "mismatches");
    merge_causes(json_object_get(ours, "causes"), json_object_get(theirs, "causes"));
    if (count_at(ours, "mismatches"))
        json_object_set_new(whole, "matching_options", json_null());
}

static void add_totals(merger *m, const json_t *part, const char *name)
{
    const json_t *row;
    size_t i;
    json_array_foreach(json_object_get(part, "ops"), i, row)
    {
        json_t *known = find_like(json_object_get(m->whole, "ops"), row);
        if (!known)
            fail("%s is foreign: its ops are not those of %s", name, m->first_name);
        add_count(known, row, "checked");
    }
    add_count(m->whole, part, "skipped");
    json_object_set(m->whole, "undefined_bits", json_object_get(part, "undefined_bits"));
    merge_nearest(m->whole, part);
}

void merge_shard(merger *m, const char *text, const char *name)
{
    json_t *part = parse_report(text, name);
    bool is_first = !m->whole;
    if (is_first)
        *m = (merger){json_deep_copy(part),         json_array(), NULL,
                      g_hash_table_new(NULL, NULL), name,         0};
    check_shard(m, part, name);
    // Every shard ran the same corner suite, whose findings count once and only if no shard has
    // others.
    if (!json_is_true(json_object_get(part, "from_cross_check")))
        merge_causes(m->causes, json_object_get(part, "causes"));
    else if (!m->corner_causes)
        m->corner_causes = json_incref(json_object_get(part, "causes"));
    m->seconds += json_number_value(json_object_get(part, "seconds"));
    if (!is_first)
        add_totals(m, part, name);
    json_decref(part);
}

json_t *merged_report(merger *m)
{
    json_t *whole = m->whole;
    uint64_t count = count_at(json_object_get(whole, "shard"), "count");
    for (uint64_t index = 0; index < count; index++) {
        if (!g_hash_table_contains(m->names, GSIZE_TO_POINTER(index + 1)))
            fail("shard %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT " is missing", index, count);
    }
    static const char *const per_shard[] = {"shard", "coverage", "searched", "likely_mistake",
                                            "from_cross_check"};
    for (size_t i = 0; i < G_N_ELEMENTS(per_shard); i++)
        json_object_del(whole, per_shard[i]);
    json_object_set_new(whole, "seconds", json_real(m->seconds));
    put_in_order(m->causes, json_object_get(whole, "ops"));
    json_object_set_new(whole, "causes", m->causes);
    settle_verdict(whole);
    if (m->corner_causes && !g_str_equal(text_at(whole, "verdict"), "fail")) {
        json_object_set(whole, "causes", m->corner_causes);
        json_object_set_new(whole, "from_cross_check", json_true());
        settle_verdict(whole);
    }
    set_count(whole, "shards", count);
    return whole;
}
