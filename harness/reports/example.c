// One mismatch as people read it, and the command that repeats it.
#include "base/config.h"
#include "base/tool.h"
#include "ops/block.h"
#include "ops/number.h"
#include "ops/policy.h"
#include "reports/report.h"
#include "vectors/writer.h"

static void put_number(GString *text, cvt_format format, uint64_t code)
{
    g_autofree char *number = number_text(format, code);
    g_string_append_printf(text, " (%s)", number);
}

// A small block is shown whole, and so is a pack in which any lane may be the one at fault.
static bool shows_all_lanes(const op *o, const example *e)
{
    enum { SMALL_BLOCK = 8 };
    return is_block_op(o) ? o->lanes <= SMALL_BLOCK
                          : o->kind == OP_ELEMENT && o->lanes > 1 && !e->is_of_lane;
}

// The highest comes first, as in the hex digits.
static void put_all_lanes(GString *text, const op *o, const example *e, unsigned f,
                          const uint8_t *bytes)
{
    bool is_result = f >= o->result;
    g_string_append_printf(text, " (lanes %u to 0:", o->lanes - 1);
    for (unsigned k = o->lanes; k-- > 0;) {
        lane l = o->lane(o, e->vector, 0, k);
        g_autofree char *number =
            is_result ? number_text(o->dst, get_bits(bytes, l.result_bit, o->dst_bits))
                      : number_text(o->src, l.x);
        g_string_append_printf(text, " %s%c", number, k ? ',' : ')');
    }
}

// A register is too long to read, so only the lane in question is shown.
static void put_field(GString *text, const op *o, const example *e, unsigned f,
                      const uint8_t *bytes, const lane *l)
{
    const field *shown = &o->fields[f];
    bool has_elements = shown->role == ROLE_RESULT;
    bool is_number = has_elements ? o->kind != OP_CLASSIFY : shown->role == ROLE_VALUE;
    cvt_format format = has_elements ? o->dst : o->src;
    unsigned width = limits_of(format)->bits;
    unsigned bit = !l ? 0 : l->result_field == f ? l->result_bit : l->field == f ? l->bit : 0;
    g_string_append(text, text->len ? " " : "");
    if (shown->width > 128 && shown->role == ROLE_MASK) {
        g_string_append_printf(text, "mask[%u]=%s", e->lane, l && l->masked_off ? "off" : "on");
        return;
    }
    bool is_whole = shown->width <= 128 || !is_number || shows_all_lanes(o, e);
    g_autofree char *hex =
        is_whole ? hex_text(bytes, shown->width) : code_text(get_bits(bytes, bit, width), width);
    if (is_whole)
        g_string_append_printf(text, "%s=%s", shown->name, hex);
    else
        g_string_append_printf(text, "%s[%u:%u]=%s", shown->name, bit + width - 1, bit, hex);
    if (is_number && o->lane && shows_all_lanes(o, e))
        put_all_lanes(text, o, e, f, bytes);
    else if (is_number && (e->is_of_lane || o->lanes <= 1 || !is_whole))
        put_number(text, format, get_bits(bytes, bit, width));
    if (shown->role == ROLE_FLAGS) {
        g_autofree char *names = flags_text(*bytes);
        g_string_append_printf(text, " (%s)", names);
    }
}

static char *fields_shown(const op *o, const example *e, unsigned first, unsigned end,
                          uint8_t *const *columns)
{
    g_autoptr(GString) text = g_string_new(NULL);
    lane l = o->lane ? o->lane(o, e->vector, 0, e->lane) : (lane){0};
    for (unsigned f = first; f < end; f++) {
        if (is_in_vector(o, f))
            put_field(text, o, e, f, columns[f], o->lane ? &l : NULL);
    }
    return g_strdup(text->str);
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
        // A pattern of stalls needs as many vectors as it had.
        const char *pattern = config.timing && !how.options ? config.timing->value : NULL;
        g_string_append_printf(command, "sim %s%s%s --count %" G_GUINT64_FORMAT, name, typed,
                               how.options ? how.options : "", pattern && s ? MAX(s->read, 1) : 1);
        if (pattern)
            g_string_append_printf(command, " --timing %s", pattern);
        append_operand_words(command, member, e->vector, "--set ");
        g_autoptr(GPtrArray) noises = g_ptr_array_new();
        g_ptr_array_add(noises, e->noise);
        if (e->noise)
            append_tie_values(command, t->design, noises);
    }
    return g_string_free(command, false);
}

// What the example's element would be if the design's scale were right.
static char *expected_under_own_scale(const op *o, const example *e)
{
    uint8_t scale = *e->vector->seen[scale_field(o)],
            elements[CVT_MAX_LANES + sizeof(uint64_t)] = {0};
    for (unsigned k = 0; k < o->lanes; k++) {
        lane l = lane_under_scale(o, e->vector, 0, k, scale);
        put_bits(elements, l.result_bit, o->dst_bits, block_lane_result(o, &l));
    }
    uint8_t *columns[MAX_FIELDS] = {NULL};
    columns[o->results_end - 1] = elements;
    g_autofree char *shown = fields_shown(o, e, o->results_end - 1, o->results_end, columns);
    return g_strconcat(shown, " under the design's own scale", NULL);
}

// A quantiser rounds an element after scaling it, so it is that value which is tiny or a tie.
static char *operands_shown(const op *o, const example *e)
{
    g_autofree char *fields = fields_shown(o, e, 0, o->result, e->vector->column);
    if (!is_block_op(o) || !quantizes(o) || e->cause < CAUSE_ZERO || e->cause > CAUSE_VALUE)
        return g_steal_pointer(&fields);
    uint8_t *const *results = e->is_under_own_scale ? e->vector->seen : e->vector->column;
    lane l = lane_under_scale(o, e->vector, 0, e->lane, *results[scale_field(o)]);
    cvt_stages s = trace_lane(o, &l);
    g_autofree char *scaled = double_text(scaled_value(&s));
    return g_strdup_printf("%s; lane %u is %s after scaling", fields, e->lane, scaled);
}

shown_example show_example(const tally *t, const op *member, const example *e, replay how)
{
    unsigned end = t->checked_flags ? member->field_count : member->results_end;
    bool is_unknown = e->vector->place[0].marks & MARK_UNKNOWN;
    // The flags that the design lacks would look like part of the mismatch.
    uint8_t *expected[MAX_FIELDS], flags[sizeof(uint64_t)] = {0};
    memcpy(expected, e->vector->column, sizeof expected);
    if (end > member->results_end) {
        flags[0] = *expected[end - 1] & (uint8_t)t->checked_flags;
        expected[end - 1] = flags;
    }
    bool is_from_file = how.source && how.source->readers;
    place p = e->vector->place[0];
    return (shown_example){
        .vector = vector_text(t->op, e->vector, 0),
        .operands = operands_shown(member, e),
        .expected = e->is_under_own_scale ? expected_under_own_scale(member, e)
                                          : fields_shown(member, e, member->result, end, expected),
        .seen = is_unknown ? "an x or z digit"
                           : fields_shown(member, e, member->result, end, e->vector->seen),
        .replay = replay_command(t, member, e, how),
        .order =
            g_strdup_printf("%016" G_GINT64_MODIFIER "X%016" G_GINT64_MODIFIER "X", e->rank, e->x),
        .line = is_from_file ? g_strdup_printf("%s:%" G_GUINT64_FORMAT,
                                               source_file_name(how.source, p), (uint64_t)p.line)
                             : NULL,
        .number = e->number,
        .cycle = e->cycle >= 0 ? (uint64_t)e->cycle : NONE,
        .lane = member->lanes > 1 && e->is_of_lane ? e->lane : NONE,
        .copy = e->instance ? e->instance : NONE};
}
