// The report of a check on the terminal: the matrix, then each fault once.
#include "reports/summary.h"
#include "reports/text.h"

#include <string.h>

enum { MOST_ROWS_IN_WORDS = 32, PANEL_GAP = 5, MOST_PHRASES = 12 };

// Breaks lines at spaces, and starts each but the first under the end of the label.
static void put_wrapped(GString *text, const char *label, const char *body)
{
    size_t indent = strlen(label), column = indent;
    g_auto(GStrv) words = g_strsplit_set(body, " \n", -1);
    g_string_append(text, label);
    for (char **word = words; *word; word++) {
        if (column > indent && column + 1 + strlen(*word) > LINE_WIDTH) {
            g_string_append_printf(text, "\n%*s", (int)indent, "");
            column = indent;
        }
        g_string_append_printf(text, "%s%s", column > indent ? " " : "", *word);
        column += (column > indent) + strlen(*word);
    }
    g_string_append_c(text, '\n');
}

// ---- The matrix ----

// A small matrix has words in its cells. A large one has letters, and is set in panels side by
// side, or if it has too many modes for that in bands one under another.
typedef struct {
    const matrix *matrix;
    bool in_letters;
    unsigned name_width, cell_width;
    unsigned first_mode, end_mode; // of the band
} layout;

static const char *cell_text(const verdict *one, bool in_letters)
{
    if (!one)
        return ".";
    const method_row *method = method_of(one);
    const char *star = total_waived(one) ? "*" : "";
    conclusion c = conclusion_of(one);
    g_autofree char *text = c == VERDICT_ERROR  ? g_strdup(in_letters ? "?" : "NO VERDICT")
                            : c == VERDICT_FAIL ? g_strdup(in_letters ? "X" : "FAIL")
                            : in_letters
                                ? g_strdup_printf("%c%s", g_ascii_tolower(method->letter), star)
                                : g_strconcat(method->passed, star, NULL);
    return g_intern_string(text);
}

static layout layout_of(const matrix *m, bool in_letters)
{
    size_t name = 0, cell = 1;
    FOR_EACH(const verdict, one, m->cases) {
        name = MAX(name, strlen(one->op));
        cell = MAX(cell, strlen(cell_text(one, in_letters)));
    }
    FOR_EACH(const char, axis, m->axes) {
        name = MAX(name, strlen(axis));
        FOR_EACH(const char, mode, m->modes)
            cell = MAX(cell, strlen(value_in_mode(mode, axis)));
    }
    return (layout){m, in_letters,   (unsigned)name + 1, (unsigned)cell + (in_letters ? 1 : 2),
                    0, m->modes->len};
}

static unsigned panel_width(const layout *l)
{
    return l->name_width + l->cell_width * (l->end_mode - l->first_mode);
}

static void put_row(GString *text, const layout *l, const char *name, bool is_axis)
{
    g_string_append_printf(text, "%-*s", (int)l->name_width, name);
    for (unsigned i = l->first_mode; i < l->end_mode; i++) {
        const char *mode = l->matrix->modes->pdata[i];
        g_string_append_printf(text, " %-*s", (int)l->cell_width - 1,
                               is_axis ? value_in_mode(mode, name)
                                       : cell_text(case_at(l->matrix, name, mode), l->in_letters));
    }
    g_string_append_printf(text, "%*s", PANEL_GAP, "");
}

static void end_line(GString *text)
{
    while (text->len && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
}

static void put_band(GString *text, const layout *l)
{
    const GPtrArray *ops = l->matrix->ops;
    unsigned room = (LINE_WIDTH + PANEL_GAP) / (panel_width(l) + PANEL_GAP);
    unsigned panels = ops->len > MOST_ROWS_IN_WORDS ? MAX(room, 1) : 1;
    unsigned rows = (ops->len + panels - 1) / panels;
    g_string_append_c(text, '\n');
    FOR_EACH(const char, axis, l->matrix->axes) {
        for (unsigned first = 0; first < ops->len; first += rows)
            put_row(text, l, axis, true);
        end_line(text);
    }
    for (unsigned row = 0; row < rows; row++) {
        for (unsigned i = row; i < ops->len; i += rows)
            put_row(text, l, ops->pdata[i], false);
        end_line(text);
    }
}

static void put_key(GString *text, const verdict *v, const layout *l)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    FOR_EACH(const verdict, one, l->in_letters ? v->cases : NULL) {
        g_autofree char *entry =
            g_strconcat(cell_text(one, true), " = ", cell_text(one, false), NULL);
        add_once(entries, entry);
    }
    if (total_waived(v))
        add_once(entries, "* = some mismatches are waived");
    if (g_hash_table_size(l->matrix->cells) < l->matrix->ops->len * l->matrix->modes->len)
        add_once(entries, ". = not in this run");
    g_autofree char *key = list_text(entries);
    if (*key)
        put_wrapped(g_string_append_c(text, '\n'), "", key);
}

static void put_matrix(GString *text, const verdict *v, const matrix *m)
{
    layout l = layout_of(m, false);
    if (m->ops->len > MOST_ROWS_IN_WORDS || panel_width(&l) > LINE_WIDTH)
        l = layout_of(m, true);
    unsigned at_once = MAX((LINE_WIDTH - MIN(l.name_width, LINE_WIDTH)) / l.cell_width, 1);
    for (; l.first_mode < m->modes->len; l.first_mode += at_once) {
        l.end_mode = MIN(l.first_mode + at_once, m->modes->len);
        put_band(text, &l);
    }
    put_key(text, v, &l);
}

// ---- The findings ----

static void put_phrases(GString *text, const matrix *m, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) phrases = m->cases->len > 1 ? phrases_for(m, cases) : NULL;
    for (unsigned i = 0; i < MIN(length_of(phrases), MOST_PHRASES); i++)
        put_wrapped(text, i ? "              " : "    cases     ", phrases->pdata[i]);
    if (length_of(phrases) > MOST_PHRASES)
        g_string_append(text, "              and more, which --html and --json list\n");
}

static void put_fault(GString *text, const matrix *m, const shared_fault *f, unsigned number)
{
    const cause_found *c = f->simplest;
    g_autofree char *label = g_strdup_printf("fault %u, ", number);
    g_autofree char *title =
        g_strdup_printf("%s: %s%s, in %s", c->cause, f->text, c->is_waived ? " (waived)" : "",
                        counted_as(f->cases->len, "case"));
    put_wrapped(g_string_append_c(text, '\n'), label, title);
    put_phrases(text, m, f->cases);
    if (f->cases->len > 1) {
        g_string_append_printf(text, "    example   %s %s", c->op, mode_of(f->simplest_case));
        end_line(text);
    }
    put_evidence(text, c, f->lanes);
}

void put_cases(GString *text, const verdict *v)
{
    const matrix *m = matrix_of(v);
    if (v->design)
        put_design(text, v->design);
    g_autoptr(GPtrArray) facts = facts_of(v, m), faults = faults_of(m), diagnoses = diagnoses_of(m);
    FOR_EACH(const fact, each, facts) {
        g_autofree char *label = g_strdup_printf("%-10s ", each->label);
        put_wrapped(text, label, each->text);
    }
    put_matrix(text, v, m);
    for (unsigned i = 0; i < faults->len; i++)
        put_fault(text, m, faults->pdata[i], i + 1);
    FOR_EACH(const case_group, group, diagnoses) {
        put_wrapped(g_string_append_c(text, '\n'), "", group->text);
        put_phrases(text, m, group->cases);
        g_autofree char *section = section_for(m, group);
        g_auto(GStrv) lines = g_strsplit(section ? section : "", "\n", -1);
        for (char **line = lines; *line; line++)
            g_string_append_printf(text, "    %-9s %s\n", line == lines ? "to paste" : "", *line);
    }
    g_autoptr(GPtrArray) unproved = unproved_cases_of(m);
    FOR_EACH(const char, paragraph, unproved)
        g_string_append_printf(text, "\n%s\n", paragraph);
    // Where these leave the whole check without a verdict, they are its error.
    g_autoptr(GPtrArray) open = v->error ? NULL : open_cases_of(m);
    FOR_EACH(const char, paragraph, open)
        g_string_append_printf(text, "\n%s\n", paragraph);
}
