// Which column of a file is which field.
#include "base/fail.h"
#include "base/patterns.h"
#include "vectors/tokens.h"

void fail_field_count(const reader *r, unsigned found)
{
    layout layouts[3] = {r->layout};
    unsigned count = r->layout.count ? 1 : possible_layouts(r, layouts);
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        g_autofree char *names = layout_names(r->file_op, &layouts[i]);
        g_string_append_printf(wanted, "%s%u (%s)", i ? " or " : "", layouts[i].count, names);
    }
    g_autofree char *hint =
        r->count && r->layout.count ? g_strdup(" as on the lines before")
        : r->names_line ? g_strdup_printf(" as in the row of names on line %" G_GUINT64_FORMAT
                                          "; start a title with #",
                                          r->names_line)
                        : g_strdup("; start other text with #, or pick lines with --prefix");
    fail_at_line(r, "found %u field%s, expected %s%s", found, found == 1 ? "" : "s", wanted->str,
                 hint);
}

layout layout_with(const reader *r, unsigned fields)
{
    layout layouts[3];
    for (unsigned i = possible_layouts(r, layouts); i-- > 0;) {
        if (layouts[i].count == fields)
            return layouts[i];
    }
    fail_field_count(r, fields);
}

static int field_of_token(const reader *r, token t)
{
    g_autofree char *name = g_strndup(t.start, t.length);
    int f = field_named(r->file_op, name);
    return f >= 0 && is_in_vector(r->file_op, (unsigned)f) ? f : -1;
}

static bool matches(token t, const char *pattern)
{
    g_autofree char *text = g_strndup(t.start, t.length);
    return name_matches(pattern, text);
}

// Not `ERROR:` or `x=3F80`, which must not vanish as a heading.
static bool is_name(const reader *r, token t)
{
    return field_of_token(r, t) >= 0 ||
           (!looks_like_hex(t) &&
            matches(t, "^(?!error|fatal|fail|warn)[a-z](?!\\d)(?:\\[[^]]*\\]|[^=:!])*$"));
}

static bool is_counter(token t)
{
    return matches(t,
                   "^(time(stamp)?|cycles?|index|number|row|line|id|[tni])([_([][munpf]?s[])]?)?$");
}

void drop_counters(const reader *r, tokens *all)
{
    for (unsigned i = MIN(all->count, MOST_TOKENS); i-- > 0;) {
        if (r->counters >> i & 1) {
            if (r->names_line && !g_ascii_isdigit(*all->at[i].start))
                fail_at_line(r, "%s in column %u is no time or count", shown(all->at[i]), i + 1);
            memmove(&all->at[i], &all->at[i + 1], (MOST_TOKENS - i - 1) * sizeof *all->at);
            all->count--;
        }
    }
}

// Another's names must keep our order. A last column that is not named like flags may well be a
// second result, such as `actual` after `expected`, and would then never be checked as one.
static void check_other_names(const reader *r, const tokens *names, const layout *l)
{
    g_autoptr(GString) pairs = g_string_new(NULL);
    for (unsigned i = 0; i < l->count; i++) {
        const field *wanted = &r->file_op->fields[l->fields[i]];
        int f = field_of_token(r, names->at[i]);
        if ((f >= 0 && (unsigned)f != l->fields[i]) ||
            (wanted->role == ROLE_FLAGS && !matches(names->at[i], "fla?g|exc|stat")))
            fail_at_line(r, "column %u is named %s, where %s belongs%s", i + 1, shown(names->at[i]),
                         wanted->name, f < 0 ? "; remove the column, or start a title with #" : "");
        g_autofree char *name = shown(names->at[i]);
        g_string_append_printf(pairs, "%s%s as %s", i ? ", " : "", name, wanted->name);
    }
    if (!r->is_second_reading)
        note("%s:%" G_GUINT64_FORMAT ": a row of names; reading %s.", r->name, r->line, pairs->str);
}

// Our own names may come in any order, and with counters between them.
bool parse_names(reader *r, const tokens *all)
{
    unsigned known = 0, given = 0, wanted = 0, counters = 0;
    for (unsigned i = 0; i < MIN(all->count, MOST_TOKENS); i++) {
        int f = field_of_token(r, all->at[i]);
        if (!is_name(r, all->at[i]))
            return false;
        known += f >= 0;
        given |= f >= 0 ? 1U << f : 0;
        counters |= f < 0 && is_counter(all->at[i]) ? 1U << i : 0;
    }
    if (all->count == 1 && looks_like_hex(all->at[0]) && r->kind == READ_RESULTS)
        return false; // a result that is an unknown digit
    tokens names = *all;
    unsigned results = (unsigned)(ones(r->op->results_end) & ~ones(r->op->result));
    bool has_result = given & results, lacks_operands = !(given & ~results);
    if (has_result && (r->kind == READ_RESULTS || !lacks_operands) &&
        known + (unsigned)__builtin_popcount(counters) == all->count) {
        r->counters = counters;
        drop_counters(r, &names);
    }
    unsigned most = layout_of(r->file_op, 0, r->file_op->field_count).count;
    for (unsigned i = 0; has_result && names.count > most && i < MIN(names.count, MOST_TOKENS);
         i++) {
        if (field_of_token(r, names.at[i]) < 0 && !is_counter(names.at[i]))
            fail_at_line(r, "column %u is named %s, which is no field of %s; remove it", i + 1,
                         shown(names.at[i]), r->file_op->name);
    }
    layout l = layout_with(r, names.count);
    bool has_vector_lengths = known == 0;
    for (unsigned i = 0; i < l.count; i++) {
        wanted |= 1U << l.fields[i];
        has_vector_lengths &= names.at[i].length == field_digits(r->file_op, l.fields[i]);
    }
    if (has_vector_lengths) // then it is a damaged vector
        return false;
    if (known < l.count || given != wanted)
        check_other_names(r, &names, &l);
    for (unsigned i = 0; known == l.count && i < l.count; i++)
        l.fields[i] = (unsigned)field_of_token(r, names.at[i]);
    adopt_layout(r, l);
    r->names_line = r->line;
    return true;
}

size_t digit_count(token t)
{
    size_t digits = 0;
    for (size_t i = base_prefix(t); i < t.length; i++)
        digits += t.start[i] != '_';
    return digits;
}

bool repeats_operands(const reader *r, const tokens *all)
{
    const op *o = r->file_op;
    layout results = layout_of(o, o->result, o->field_count),
           whole = layout_of(o, 0, o->results_end);
    if (all->count > 1 && is_name(r, all->at[0]) && is_name(r, all->at[1])) {
        bool names_result = false, names_operand = false;
        for (unsigned i = 0; i < MIN(all->count, MOST_TOKENS); i++) {
            int f = field_of_token(r, all->at[i]);
            names_operand |= f >= 0 && (unsigned)f < o->result;
            names_result |= f >= (int)o->result && f < (int)o->results_end;
        }
        return names_operand || (!names_result && all->count > results.count);
    }
    if (all->count > results.count)
        return all->count >= whole.count;
    if (all->count == 1 && memchr(all->at[0].start, '_', all->at[0].length)) // a $readmemh word
        return digit_count(all->at[0]) >
               MAX(layout_digits(o, &results), layout_digits(o, &whole) - 1);
    // `x y` has as many fields as `y flags`, so there only their lengths tell.
    bool fits_whole = all->count == whole.count, fits_results = true;
    for (unsigned i = 0; fits_whole && i < all->count; i++) {
        fits_whole = digit_count(all->at[i]) == field_digits(o, whole.fields[i]);
        fits_results &= digit_count(all->at[i]) == field_digits(o, results.fields[i]);
    }
    return fits_whole && !fits_results;
}
