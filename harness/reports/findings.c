// Turns a tally into the report's counts, causes and examples.
#include "base/config.h"
#include "base/tool.h"
#include "ops/number.h"
#include "ops/policy.h"
#include "reports/report.h"
#include "vectors/writer.h"

json_t *joined_ranges(GArray *hulls, unsigned shift, unsigned width)
{
    g_array_sort(hulls, by_low_end);
    json_t *ranges = json_array();
    for (unsigned i = 0; i < hulls->len;) {
        interval joined = g_array_index(hulls, interval, i);
        for (i++; i < hulls->len &&
                  g_array_index(hulls, interval, i).low >> shift <= (joined.high >> shift) + 1;
             i++)
            joined.high = MAX(joined.high, g_array_index(hulls, interval, i).high);
        g_autofree char *low = code_text(joined.low, width), *high = code_text(joined.high, width);
        json_array_append_new(ranges, json_pack("[s, s]", low, high));
    }
    return ranges;
}

static void put_number(GString *text, cvt_format format, uint64_t code)
{
    g_autofree char *number = number_text(format, code);
    g_string_append_printf(text, " (%s)", number);
}

// A register is too long to read, so only the lane in question is shown.
static void put_field(GString *text, const op *o, unsigned f, const uint8_t *bytes, const lane *l,
                      unsigned k)
{
    const field *shown = &o->fields[f];
    bool is_result = f == o->result,
         is_number = is_result ? o->kind != OP_CLASSIFY : shown->role == ROLE_VALUE;
    cvt_format format = is_result ? o->dst : o->src;
    unsigned width = limits_of(format)->bits, bit = !l              ? 0
                                                    : is_result     ? l->result_bit
                                                    : l->field == f ? l->bit
                                                                    : 0;
    g_string_append(text, text->len ? " " : "");
    if (shown->width > 128 && shown->role == ROLE_MASK) {
        g_string_append_printf(text, "mask[%u]=%s", k, l && l->masked_off ? "off" : "on");
        return;
    }
    bool is_whole = shown->width <= 128 || !is_number;
    g_autofree char *hex =
        is_whole ? hex_text(bytes, shown->width) : code_text(get_bits(bytes, bit, width), width);
    if (is_whole)
        g_string_append_printf(text, "%s=%s", shown->name, hex);
    else
        g_string_append_printf(text, "%s[%u:%u]=%s", shown->name, bit + width - 1, bit, hex);
    if (is_number)
        put_number(text, format, get_bits(bytes, bit, width));
    if (shown->role == ROLE_FLAGS) {
        g_autofree char *names = flags_text(*bytes);
        g_string_append_printf(text, " (%s)", names);
    }
}

static json_t *fields_json(const op *o, const example *e, unsigned first, unsigned end,
                           uint8_t *const *columns)
{
    g_autoptr(GString) text = g_string_new(NULL);
    lane l = o->lane ? o->lane(o, e->vector, 0, e->lane) : (lane){0};
    for (unsigned f = first; f < end; f++) {
        if (is_in_vector(o, f))
            put_field(text, o, f, columns[f], o->lane ? &l : NULL, e->lane);
    }
    return json_string(text->str);
}

static void append_operand_words(GString *command, const op *o, const batch *vector,
                                 const char *before)
{
    for (unsigned f = 0; f < o->result; f++) {
        g_autofree char *hex = hex_text(vector->column[f], o->fields[f].width);
        if (is_in_vector(o, f))
            g_string_append_printf(command, " %s%s=0x%s", before, o->fields[f].name, hex);
    }
}

static bool can_be_read_again(const source *s)
{
    for (unsigned i = 0; s->readers && i < s->readers->len; i++) {
        const reader *r = s->readers->pdata[i];
        if (!g_file_test(r->name, G_FILE_TEST_IS_REGULAR))
            return false;
    }
    return true;
}

static char *replay_command(const tally *t, const op *member, const example *e, replay how)
{
    GString *command = g_string_new("cvtsim ");
    const source *s = how.source;
    g_autofree char *name = op_text(member);
    if (!how.has_design) {
        g_string_append_printf(command, "explain %s", name);
        append_operand_words(command, member, e->vector, "");
    } else if (s && can_be_read_again(s)) { // the segment holds the vector's whole history
        unsigned groups = FOR_ELEMENT | FOR_OPERANDS | FOR_DESIGN | FOR_SIM | FOR_ALL;
        g_autofree char *typed =
            options_as_typed(how.options ? groups : groups | FOR_SUITE | FOR_FILES | FOR_VERDICT,
                             ARGUMENTS("wave", "block", "jobs", "timeout"));
        g_string_append_printf(command, "sim %s%s%s --block %" G_GUINT64_FORMAT, t->op->name, typed,
                               how.options ? how.options : "",
                               e->number / (s->capacity * BATCHES_A_SEGMENT));
    } else {
        g_autofree char *typed =
            options_as_typed(FOR_DESIGN | FOR_SIM | FOR_ALL,
                             ARGUMENTS("wave", "block", "jobs", "timeout", "timing", "tie-values"));
        g_string_append_printf(command, "sim %s%s%s --count 1", name, typed,
                               how.options ? how.options : "");
        append_operand_words(command, member, e->vector, "--set ");
        g_autoptr(GPtrArray) noises = g_ptr_array_new();
        g_ptr_array_add(noises, e->noise);
        if (e->noise)
            append_tie_values(command, t->design, noises);
    }
    return g_string_free(command, false);
}

static json_t *example_json(const tally *t, const op *member, const example *e, replay how)
{
    g_autofree char *line = vector_text(t->op, e->vector, 0);
    g_autofree char *command = replay_command(t, member, e, how);
    g_autofree char *order =
        g_strdup_printf("%016" G_GINT64_MODIFIER "X%016" G_GINT64_MODIFIER "X", e->rank, e->x);
    unsigned end = t->checked_flags ? member->field_count : member->result + 1;
    bool is_unknown = e->vector->place[0].marks & MARK_UNKNOWN;
    // The flags that the design lacks would look like part of the mismatch.
    uint8_t *expected[MAX_FIELDS], flags[sizeof(uint64_t)] = {0};
    memcpy(expected, e->vector->column, sizeof expected);
    if (end > member->result + 1) {
        flags[0] = *expected[end - 1] & (uint8_t)t->checked_flags;
        expected[end - 1] = flags;
    }
    json_t *json =
        json_pack("{s:s, s:o, s:o, s:o, s:I, s:s, s:o}", "vector", line, "operands",
                  fields_json(member, e, 0, member->result, e->vector->column), "expected",
                  fields_json(member, e, member->result, end, expected), "seen",
                  is_unknown ? json_string("an x or z digit")
                             : fields_json(member, e, member->result, end, e->vector->seen),
                  "number", (json_int_t)e->number, "order", order, "replay", json_text(command));
    if (member->lanes > 1)
        set_count(json, "lane", e->lane);
    if (e->cycle >= 0)
        set_count(json, "cycle", (uint64_t)e->cycle);
    if (e->instance)
        set_count(json, "copy", e->instance);
    if (how.source && how.source->readers) {
        place p = e->vector->place[0];
        g_autofree char *where = g_strdup_printf("%s:%" G_GUINT64_FORMAT,
                                                 source_file_name(how.source, p), (uint64_t)p.line);
        set_text(json, "line", where);
    }
    return json;
}

static json_t *cause_json(const tally *t, const op *member, cause k, replay how)
{
    const cause_tally *c = t->causes[member->number][k];
    g_autoptr(GArray) hulls = g_array_new(false, false, sizeof(interval));
    for (unsigned i = 0; i < INPUT_BUCKETS; i++) {
        if (c->buckets[i].low <= c->buckets[i].high)
            g_array_append_val(hulls, c->buckets[i]);
    }
    unsigned shift = bucket_shift(member),
             width = member->lane ? member->src_bits : member->fields[0].width;
    json_t *json = json_pack(
        "{s:s, s:s, s:s, s:I, s:b, s:o, s:i, s:o}", "op", member->name, "cause",
        k == CAUSE_HANDSHAKE && t->fault.cause ? t->fault.cause : cause_rows[k].name, "text",
        k == CAUSE_HANDSHAKE ? t->fault.text : cause_rows[k].text, "count", (json_int_t)c->count,
        "waived", t->waivers >> k & 1, "ranges", joined_ranges(hulls, shift, width), "range_shift",
        shift, "example", example_json(t, member, &c->examples[0], how));
    if (k == CAUSE_HANDSHAKE)
        json_object_del(json_object_get(json, "example"), "seen");
    return json;
}

bool is_lone_fault(const json_t *found)
{
    return g_strv_contains(ARGUMENTS("handshake", "expect", "undefined", "synthesis"),
                           text_at(found, "cause"));
}

json_t *causes_json(const tally *t, replay how)
{
    json_t *causes = json_array();
    for (unsigned m = 0; m < t->op->member_count; m++) {
        for (cause k = 0; k < CAUSE_COUNT; k++) {
            if (t->causes[t->op->members[m]->number][k])
                json_array_append_new(causes, cause_json(t, t->op->members[m], k, how));
        }
    }
    return causes;
}

void settle_verdict(json_t *report)
{
    json_t *examples = json_array(), *row, *found;
    uint64_t checked = 0, mismatches = 0, waived = 0;
    size_t i, k;
    json_array_foreach(json_object_get(report, "ops"), i, row)
    {
        uint64_t own = 0;
        json_array_foreach(json_object_get(report, "causes"), k, found)
        {
            if (!g_str_equal(text_at(found, "op"), text_at(row, "op")))
                continue;
            own += count_at(found, "count");
            waived += json_is_true(json_object_get(found, "waived")) ? count_at(found, "count") : 0;
            json_array_append(examples,
                              json_object_get(json_object_get(found, "example"), "vector"));
        }
        set_count(row, "mismatches", own);
        checked += count_at(row, "checked");
        mismatches += own;
    }
    set_count(report, "checked", checked);
    set_count(report, "mismatches", mismatches);
    set_count(report, "waived", waived);
    json_object_set_new(report, "examples", examples);
    set_text(report, "verdict", mismatches > waived ? "fail" : checked ? "pass" : "error");
}

void report_tally(json_t *report, const tally *t, replay how)
{
    json_t *ops = json_array(), *unchecked = json_array();
    for (unsigned m = 0; m < t->op->member_count; m++) {
        const op *member = t->op->members[m];
        json_array_append_new(ops, json_pack("{s:s, s:I}", "op", member->name, "checked",
                                             (json_int_t)t->checked[member->number]));
    }
    for (unsigned i = 0; field_with_role(t->op, ROLE_FLAGS) >= 0 && i < FLAG_COUNT; i++) {
        if (!(t->checked_flags >> flag_rows[i].bit & 1))
            json_array_append_new(unchecked, json_string(flag_rows[i].name));
    }
    json_object_set_new(report, "ops", ops);
    json_object_set_new(report, "unchecked_flags", unchecked);
    json_object_set_new(report, "causes", causes_json(t, how));
    json_object_set_new(report, "seconds", json_real(t->seconds));
    if (t->failing_starts)
        json_object_set_new(report, "undefined_bits", json_true());
    if (how.source && how.source->skipped)
        set_count(report, "skipped", how.source->skipped);
    settle_verdict(report);
}

void report_nearest(json_t *report, const op *o, nearest found, replay how)
{
    json_object_set_new(report, "searched", json_true());
    if (!found.op)
        return;
    g_autofree char *options = change_text(o, found.op);
    how.source = how.has_design ? NULL : how.source; // a segment's replay has the run's own options
    json_t *json = json_pack("{s:s, s:b}", "options", options, "confirmed", !found.is_unconfirmed);
    if (found.tally) {
        set_count(json, "mismatches", value_failures(found.tally));
        json_object_set_new(json, "causes", causes_json(found.tally, how));
    }
    json_object_set_new(report, "nearest", json);
    if (found.tally && value_failures(found.tally) == 0)
        set_text(report, "matching_options", options);
}

void report_coverage(json_t *report, const coverage *goals, const coverage *hit)
{
    json_t *groups = json_object();
    for (cover_group group = 0; group < COVER_GROUPS; group++) {
        if (count_bins(goals, goals, group))
            json_object_set_new(groups, cover_group_names[group],
                                json_pack("{s:i, s:i}", "hit", count_bins(goals, hit, group),
                                          "goals", count_bins(goals, goals, group)));
    }
    json_object_set_new(report, "coverage", groups);
}
