// A unit may gain operands with its new ops. Mixed files from before that lack them, and still
// open.
#include "vectors/tokens.h"

// The unit without those operands, or NULL if this file cannot be of that kind.
static op *earlier_unit(const reader *r)
{
    if (r->file_op != r->op || r->op->kind != OP_UNIT || !r->op->rows->later_fields)
        return NULL;
    op *earlier = g_memdup2(r->op, sizeof *earlier);
    for (unsigned f = 0; f < earlier->field_count; f++) {
        if (r->op->rows->later_fields >> f & 1)
            earlier->fields[f].width = 0;
    }
    return earlier;
}

static bool names_field(const op *o, const tokens *all, unsigned fields)
{
    for (unsigned i = 0; i < MIN(all->count, MOST_TOKENS); i++) {
        g_autofree char *name = g_strndup(all->at[i].start, all->at[i].length);
        int f = field_named(o, name);
        if (f >= 0 && (fields >> f & 1))
            return true;
    }
    return false;
}

// A lone token may be a $readmemh word.
static bool line_fits(const op *o, const tokens *all, unsigned end)
{
    layout l = layout_of(o, 0, end);
    return all->count == 1 ? digit_count(all->at[0]) == layout_digits(o, &l)
                           : all->count == l.count;
}

void notice_earlier_line(reader *r, const tokens *all)
{
    g_autofree op *earlier = r->layout.count ? NULL : earlier_unit(r);
    if (!earlier)
        return;
    bool is_row_of_names = names_field(r->op, all, 1);
    if (is_row_of_names ? !names_field(r->op, all, r->op->rows->later_fields)
                        : line_fits(earlier, all, earlier->result) ||
                              line_fits(earlier, all, earlier->field_count))
        r->file_op = g_steal_pointer(&earlier);
}

// Whether the file's length suits records of these fields, and those that have arrived are valid.
static bool records_fit(const reader *r, const op *o, unsigned end)
{
    layout l = layout_of(o, 0, end);
    size_t size = record_bytes(o, &l), count = (size_t)(r->in.end - r->in.at) / size;
    const uint8_t *at = (const uint8_t *)r->in.at;
    for (size_t i = 0; i < count * l.count; i++) {
        unsigned f = l.fields[i % l.count];
        if (o->fields[f].width <= 8 && *at > field_highest(&o->fields[f]))
            return false;
        at += field_bytes(o, f);
    }
    return count && (r->in.size < 0 || (size_t)r->in.size % size == 0);
}

static bool file_fits(const reader *r, const op *o)
{
    return records_fit(r, o, o->field_count) || records_fit(r, o, o->result);
}

void notice_earlier_records(reader *r)
{
    enum { ENOUGH_BYTES = 4096 };
    g_autofree op *earlier = r->kind == READ_RESULTS ? NULL : earlier_unit(r);
    while (earlier && r->in.end - r->in.at < ENOUGH_BYTES && r->kind != READ_OPERANDS &&
           input_fill(&r->in)) {
    }
    if (earlier && !file_fits(r, r->op) && file_fits(r, earlier))
        r->file_op = g_steal_pointer(&earlier);
}

void check_later_fields(reader *r, const batch *b, size_t first, size_t count)
{
    for (size_t i = 0; r->file_op->kind == OP_UNIT && r->file_op != r->op && i < count; i++) {
        const op *member = op_of_row(r->op, b, first + i);
        for (unsigned f = 0; f < b->result; f++) {
            if (member->fields[f].width && !r->file_op->fields[f].width) {
                r->line += i;
                fail_at_line(r, "%s needs %s, which this file's vectors lack", member->name,
                             member->fields[f].name);
            }
        }
    }
}
