// The report as one page that needs no script and no network.
#include "reports/page_style.h"
#include "reports/plot.h"
#include "reports/summary.h"
#include "reports/text.h"

#include <string.h>

enum { MODES_A_TABLE = 6, OPS_A_TABLE = 16 };

// Every text of the verdict gets to the page through this, which escapes what fills each %s.
G_GNUC_PRINTF(2, 3) static void put(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *html = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, html);
}

static void put_row(GString *page, const char *label, const char *text)
{
    if (text && *text)
        put(page, "<dt>%s</dt><dd>%s</dd>\n", label, text);
}

static void put_code_row(GString *page, const char *label, const char *text)
{
    if (text && *text)
        put(page, "<dt>%s</dt><dd><code>%s</code></dd>\n", label, text);
}

// Each word is a box, or a browser would break an option at its hyphens.
static void put_command_row(GString *page, const char *label, const char *command)
{
    g_auto(GStrv) words = g_strsplit(command, " ", -1);
    put(page, "<dt>%s</dt><dd><pre class=\"command\">", label);
    for (char **word = words; *word; word++)
        put(page, "%s<span>%s</span>", word == words ? "" : " ", *word);
    put(page, "</pre></dd>\n");
}

static void put_words_row(GString *page, const char *label, const GPtrArray *words)
{
    if (!length_of(words))
        return;
    put(page, "<dt>%s</dt><dd class=\"words\">", label);
    FOR_EACH(const char, word, words)
        put(page, "<code>%s</code> ", word);
    put(page, "</dd>\n");
}

static void put_phrases(GString *page, const matrix *m, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) phrases = phrases_for(m, cases);
    put(page, "<dt>%s</dt><dd><ul>", counted_as(cases->len, "case"));
    FOR_EACH(const char, phrase, phrases)
        put(page, "<li>%s</li>", phrase);
    put(page, "</ul></dd>\n");
}

static const char *tone_of(const shared_fault *f)
{
    return f->simplest->is_waived ? "waived" : "fail";
}

// ---- The verdict and its scope ----

static void put_verdict(GString *page, const verdict *v, const matrix *m, const GPtrArray *faults)
{
    conclusion c = conclusion_of(v);
    put(page, "<div class=\"verdict %s\"><strong>%s</strong>\n", conclusion_name(c),
        c == VERDICT_PASS   ? "PASS"
        : c == VERDICT_FAIL ? "FAIL"
                            : "NO VERDICT");
    g_autofree char *counts = v->cases ? counts_text(m) : NULL;
    g_autoptr(GPtrArray) limits = limits_of_verdict(v);
    if (m->cases->len) {
        put(page, "<p>%s", counts ? counts : counted_as(total_checked(v), "vector"));
        if (total_waived(v))
            put(page, ", with %s waived", counted_as(total_waived(v), "mismatch"));
        if (limits->len)
            put(page, ", under <a href=\"#scope\">%s</a>", counted_as(limits->len, "restriction"));
        put(page, ".</p>\n");
    }
    if (v->subset)
        put(page, "<p>This is only part of the option file: %s.</p>\n", v->subset);
    g_autoptr(GPtrArray) unproved = unproved_cases_of(m);
    FOR_EACH(const char, paragraph, unproved)
        put(page, "<pre>%s</pre>\n", paragraph);
    g_autoptr(GPtrArray) open = v->error ? NULL : open_cases_of(m);
    FOR_EACH(const char, paragraph, open)
        put(page, "<pre>%s</pre>\n", paragraph);
    if (v->error)
        put(page, "<pre>%s</pre>\n", v->error);
    put(page, "</div>\n");
    if (!faults->len)
        return;
    put(page, "<table class=\"index\">\n");
    for (unsigned n = 1; n <= faults->len; n++) {
        const shared_fault *f = faults->pdata[n - 1];
        put(page,
            "<tr class=\"%s\"><td><span class=\"number\">%u</span></td><td><a "
            "href=\"#fault-%u\"><b>%s:</b> %s%s</a></td><td>%s</td></tr>\n",
            tone_of(f), n, n, f->simplest->cause, f->text,
            f->simplest->is_waived ? " (waived)" : "", counted_as(f->cases->len, "case"));
    }
    put(page, "</table>\n");
}

static void put_scope(GString *page, const verdict *v, const matrix *m)
{
    put(page, "<h2 id=\"scope\">Scope</h2>\n<dl>\n");
    g_autofree char *command = g_strjoin(" ", "cvtsim", v->command, *v->op ? v->op : v->arguments,
                                         *v->op ? v->arguments : NULL, NULL);
    put_command_row(page, "command", command);
    g_autofree char *design = v->design ? design_text(v->design) : NULL;
    put_row(page, "design", design);
    put_words_row(page, "assumed", v->design ? v->design->assumed : NULL);
    put_code_row(page, "options", v->options);
    g_autoptr(GPtrArray) limits = limits_of_verdict(v);
    put_words_row(page, "restrictions", limits);
    if (v->scope && !limits->len)
        put_row(page, "restrictions", "none");
    g_autoptr(GPtrArray) facts = facts_of(v, m);
    FOR_EACH(const fact, each, facts)
        put_row(page, each->label, each->text);
    put(page, "</dl>\n");
}

// ---- The matrix ----

// `numbers` holds, for each case, the links to its faults.
static void put_cell(GString *page, const verdict *one, GHashTable *numbers)
{
    if (!one) {
        put(page, "<td></td>");
        return;
    }
    conclusion c = conclusion_of(one);
    const GString *links = g_hash_table_lookup(numbers, one);
    put(page, "<td class=\"%s\">", c == VERDICT_PASS && links ? "waived" : conclusion_name(c));
    if (c == VERDICT_FAIL)
        put(page, "<small>FAIL</small>");
    else
        put(page, "%s ", c == VERDICT_PASS ? method_of(one)->passed : "no verdict");
    g_string_append_printf(page, "%s</td>", links ? links->str : "");
}

static void put_table(GString *page, const matrix *m, GHashTable *numbers, interval ops,
                      interval modes)
{
    put(page, "<div><table>\n");
    FOR_EACH(const char, axis, m->axes) {
        put(page, "<tr><th><code>%s</code></th>", axis);
        for (uint64_t i = modes.low; i <= modes.high; i++)
            put(page, "<th scope=\"col\">%s</th>", value_in_mode(m->modes->pdata[i], axis));
        put(page, "</tr>\n");
    }
    for (uint64_t row = ops.low; row <= ops.high; row++) {
        const char *name = m->ops->pdata[row];
        put(page, "<tr><th scope=\"row\">%s</th>", name);
        for (uint64_t i = modes.low; i <= modes.high; i++)
            put_cell(page, case_at(m, name, m->modes->pdata[i]), numbers);
        put(page, "</tr>\n");
    }
    put(page, "</table></div>");
}

// The matrix is cut into small tables, which flow to fit a screen or a sheet.
static void put_matrix(GString *page, const matrix *m, const GPtrArray *faults)
{
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    for (unsigned n = 1; n <= faults->len; n++) {
        FOR_EACH(verdict, one, ((const shared_fault *)faults->pdata[n - 1])->cases) {
            if (!g_hash_table_contains(numbers, one))
                g_hash_table_insert(numbers, one, g_string_new(NULL));
            put(g_hash_table_lookup(numbers, one), "<a href=\"#fault-%u\">%u</a> ", n, n);
        }
    }
    put(page,
        "<h2>Cases</h2>\n<p class=\"note\">A case that passed shows its strongest check. "
        "<i>Proved</i> covers every input in the scope, <i>swept</i> every value of one operand, "
        "and <i>simulated</i> only the vectors that were run.%s</p>\n<div class=\"matrix\">",
        faults->len ? " Its numbers are those of its faults." : "");
    unsigned tables = (m->ops->len + OPS_A_TABLE - 1) / OPS_A_TABLE;
    tables += tables > 1 && tables % 2; // most pages have room for two abreast
    unsigned rows = (m->ops->len + tables - 1) / tables;
    for (unsigned row = 0; row < m->ops->len; row += rows) {
        for (unsigned mode = 0; mode < m->modes->len; mode += MODES_A_TABLE)
            put_table(page, m, numbers, (interval){row, MIN(row + rows, m->ops->len) - 1},
                      (interval){mode, MIN(mode + MODES_A_TABLE, m->modes->len) - 1});
    }
    put(page, "</div>\n");
}

// ---- The faults ----

// One strip for each source format, with the ranges of all its cases.
static void put_plots(GString *page, const shared_fault *f)
{
    g_autoptr(GPtrArray) formats = g_ptr_array_new(), joined = g_ptr_array_new();
    FOR_EACH(const cause_found, c, f->causes) {
        const op *o = c->ranges->len ? op_named(c->op) : NULL;
        unsigned i = formats->len;
        if (o && !g_ptr_array_find(formats, GUINT_TO_POINTER(o->src), &i)) {
            g_ptr_array_add(formats, GUINT_TO_POINTER(o->src));
            g_ptr_array_add(
                joined, NEW(cause_found, .ranges = g_array_new(false, false, sizeof(interval))));
        }
        if (o)
            g_array_append_vals(((cause_found *)joined->pdata[i])->ranges, c->ranges->data,
                                c->ranges->len);
    }
    if (!formats->len)
        return;
    put(page,
        "<figure class=\"plots\"><figcaption>The coloured ranges of inputs hold all the mismatches "
        "that were seen. The scale is logarithmic.</figcaption><dl>\n");
    for (unsigned i = 0; i < formats->len; i++) {
        cvt_format format = GPOINTER_TO_UINT(formats->pdata[i]);
        cause_found *all = joined->pdata[i];
        join_ranges(all);
        put(page, "<dt>from %s</dt><dd>", format_name(format));
        put_plot(page, format, all->ranges);
        put(page, "</dd>\n");
    }
    put(page, "</dl></figure>\n");
}

static void put_fault(GString *page, const matrix *m, const shared_fault *f, unsigned number)
{
    const cause_found *c = f->simplest;
    put(page,
        "<section class=\"fault %s\" id=\"fault-%u\">\n<h3><span class=\"number\">%u</span>%s: "
        "%s%s</h3>\n<dl>\n",
        tone_of(f), number, number, c->cause, f->text, c->is_waived ? " (waived)" : "");
    put_phrases(page, m, f->cases);
    g_autofree char *lanes = f->lanes ? lanes_text(f->lanes) : NULL;
    g_autofree char *name = g_strjoin(" ", c->op, f->simplest_case->options, NULL);
    g_autofree char *place = place_text(&c->example);
    put_row(page, "wrong on", is_lone_fault(c) ? NULL : counted_as(f->count, "vector"));
    put_row(page, "seen in", lanes);
    put_code_row(page, "example", name);
    put_code_row(page, "operands", c->example.operands);
    put_code_row(page, "expected", c->example.expected);
    put_code_row(page, "seen", c->example.seen);
    put_code_row(page, "alone", c->example.alone);
    put_row(page, "stalls", c->example.stalls);
    put_row(page, "at", place);
    put_command_row(page, "replay", c->example.replay);
    put(page, "</dl>\n");
    put_plots(page, f);
    put(page, "</section>\n");
}

static void put_diagnoses(GString *page, const matrix *m)
{
    g_autoptr(GPtrArray) groups = diagnoses_of(m);
    if (groups->len)
        put(page, "<h2>Diagnosis</h2>\n");
    FOR_EACH(const case_group, group, groups) {
        g_auto(GStrv) pieces = g_strsplit(group->text, "`", -1);
        put(page, "<div class=\"diagnosis\"><p>");
        for (unsigned i = 0; pieces[i]; i++)
            put(page, i % 2 ? "<code>%s</code>" : "%s", pieces[i]);
        put(page, "</p>\n<dl>");
        put_phrases(page, m, group->cases);
        g_autofree char *section = section_for(m, group);
        if (section)
            put(page, "<dt>to paste</dt><dd><pre>%s</pre></dd>\n", section);
        put(page, "</dl></div>\n");
    }
}

// ---- What was used ----

// The ties that are no restriction.
static void put_selectors(GString *page, const verdict *v)
{
    g_autoptr(GPtrArray) limits = limits_of_verdict(v);
    g_autoptr(GString) ties = g_string_new(NULL);
    FOR_EACH(const char, tie, v->scope ? v->scope->limits[SCOPE_TIES] : NULL) {
        if (!g_ptr_array_find(limits, tie, NULL))
            put(ties, "<code>%s</code> ", tie);
    }
    if (ties->len)
        g_string_append_printf(
            page, "<h2>Ties that select a case</h2>\n<p class=\"words\">%s</p>\n", ties->str);
}

static void put_sources_and_tools(GString *page, const verdict *v)
{
    const GPtrArray *sources = v->scope ? v->scope->sources : NULL;
    if (length_of(sources))
        put(page, "<h2>Sources</h2>\n<p class=\"note\">Each with its SHA-256.</p>\n<ul "
                  "class=\"sources\">\n");
    FOR_EACH(const source_checked, file, sources)
        put(page, "<li><code>%s</code><br><small><code>%s</code></small></li>\n", file->path,
            file->sha256);
    if (length_of(sources))
        put(page, "</ul>\n");
    put(page, "<h2>Tools</h2>\n<dl>\n");
    FOR_EACH(const tool_used, tool, v->tools)
        put_row(page, tool->name, tool->version);
    put(page, "</dl>\n");
}

char *html_text(const verdict *v)
{
    g_autoptr(GString) page = g_string_new(NULL);
    const matrix *m = matrix_of(v);
    g_autoptr(GPtrArray) faults = faults_of(m);
    const char *subject = v->design ? v->design->name : *v->op ? v->op : v->command;
    put(page,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
        "'unsafe-inline'\">\n"
        "<title>%s: cvtsim report</title>\n",
        subject);
    g_string_append_printf(page, "<style>\n%s</style>\n</head>\n<body>\n", page_style);
    put(page,
        "<p class=\"note\">Conversion check against cvtsim's bit-accurate model</p>\n<h1>%s</h1>\n",
        subject);
    put_verdict(page, v, m, faults);
    put_scope(page, v, m);
    if (m->cases->len)
        put_matrix(page, m, faults);
    if (faults->len)
        put(page, "<h2>Faults</h2>\n");
    for (unsigned i = 0; i < faults->len; i++)
        put_fault(page, m, faults->pdata[i], i + 1);
    put_diagnoses(page, m);
    put_selectors(page, v);
    put_sources_and_tools(page, v);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%F %R UTC");
    put(page, "<footer>Written on %s.", date);
    if (v->seed != NONE && m->cases->len)
        put(page, " The run took %.1f s, with the seed %" G_GUINT64_FORMAT ".", v->seconds,
            v->seed);
    put(page, "</footer>\n</body>\n</html>");
    return printable(page->str);
}
