// Suggested options, as a section that can be pasted into the option file.
#include "base/patterns.h"
#include "reports/summary.h"
#include "reports/text.h"

// A title tests one thing: a format, an option of the modes, or the op.
#define BY_OP ""

// What the title must say for this case, or NULL if no title of that subject fits it.
static const char *word_for(const verdict *one, const char *subject)
{
    if (*subject == '-') {
        const char *value = value_in_mode(mode_of(one), subject);
        return g_str_equal(value, "-") ? NULL : g_str_equal(value, "on") ? "true" : value;
    }
    const op *o = op_named(one->op);
    return !o ? NULL : !*subject ? o->name : format_name(*subject == 's' ? o->src : o->dst);
}

typedef struct {
    const char *subject;
    GPtrArray *words;
    unsigned reach; // the cases that it fits, or UINT_MAX if it misses one that it must fit
} title;

static title title_for(const matrix *m, const GPtrArray *cases, const char *subject)
{
    title t = {subject, g_ptr_array_new(), 0};
    FOR_EACH(const verdict, one, cases) {
        if (!word_for(one, subject))
            return (title){subject, t.words, UINT_MAX};
        add_once(t.words, word_for(one, subject));
    }
    FOR_EACH(const verdict, one, m->cases)
        t.reach += g_ptr_array_find(t.words, g_intern_string(word_for(one, subject)), NULL) != 0;
    return t;
}

// The one that fits the fewest other cases, and then the shortest.
static title narrowest_title(const matrix *m, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    g_ptr_array_add(subjects, "dst");
    g_ptr_array_add(subjects, "src");
    g_ptr_array_extend(subjects, m->axes, NULL, NULL);
    title best = title_for(m, cases, BY_OP);
    FOR_EACH(const char, subject, subjects) {
        title t = title_for(m, cases, subject);
        bool is_plainer =
            t.words->len < best.words->len || (t.words->len == best.words->len && !*best.subject);
        best = t.reach < best.reach || (t.reach == best.reach && is_plainer) ? t : best;
    }
    return best;
}

// False if one is no line for a section: another op, a switch to turn off, or a mode's own option.
static bool put_options(GString *text, const matrix *m, const char *options)
{
    g_auto(GStrv) each = g_regex_split_simple(" (?=--|no --)", options, BYTES_IN_LINES, 0);
    for (char **option = each; *option; option++) {
        g_auto(GStrv) words = g_strsplit(*option, " ", 2);
        if (!g_str_has_prefix(*option, "--") ||
            g_ptr_array_find(m->axes, g_intern_string(words[0]), NULL))
            return false;
        g_string_append_printf(text, "\n%s = %s", words[0] + 2, words[1] ? words[1] : "true");
    }
    return *each;
}

char *section_for(const matrix *m, const case_group *diagnosis)
{
    const verdict *first = diagnosis->cases->pdata[0];
    if (!diagnosis->options || !first->method) // only `check` has methods, and sections
        return NULL;
    title t = narrowest_title(m, diagnosis->cases);
    if (t.reach >= m->cases->len)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    if (t.reach > diagnosis->cases->len)
        g_string_printf(text, "# This also applies to %s.\n",
                        counted_as(t.reach - diagnosis->cases->len, "other case"));
    g_string_append_printf(text, "[%s", t.subject + strspn(t.subject, "-"));
    FOR_EACH(const char, word, t.words)
        g_string_append_printf(text, "%s%s", text->str[text->len - 1] == '[' ? "" : " ", word);
    g_string_append_c(text, ']');
    return put_options(text, m, diagnosis->options) ? g_strdup(text->str) : NULL;
}
