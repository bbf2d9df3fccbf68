// Cuts the file at its headers. Each part is then read as any vector file is, and only comments
// may come before the first.
#include "device/results.h"

#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/patterns.h"
#include "ops/policy.h"
#include "reports/verdict.h"
#include "vectors/reader.h"

typedef struct {
    const char *path, *whole_name;
    uint64_t lines_before;
} part;

// NULL if the line is no header. The part's reader checks its version and its count.
static const op *op_of_header(const char *line, const part *where)
{
    g_auto(GStrv) words = header_words(line);
    if (!words || !words[0] || !g_ascii_isdigit(*words[0]))
        return NULL;
    g_clear_pointer(&words[g_strv_length(words) - 1], g_free);
    const op *o = words[0] ? op_from_words(words + 1) : NULL;
    if (!o)
        fail("%s:%" G_GUINT64_FORMAT ": the header is not `" HEADER_START "%d OP OPTIONS count=N`",
             where->whole_name, where->lines_before + 1, FORMAT_VERSION);
    return o;
}

static void add_part(GPtrArray *cases, const op *o, part *p)
{
    g_autofree char *name = op_text(o);
    FOR_EACH(results_case, c, cases) {
        g_autofree char *known = op_text(c->op);
        if (g_str_equal(name, known)) {
            g_ptr_array_add(c->parts, p);
            return;
        }
    }
    results_case *c = NEW(results_case, o, .parts = g_ptr_array_new());
    g_ptr_array_add(c->parts, p);
    g_ptr_array_add(cases, c);
}

static GStrv options_of(const op *o)
{
    g_autofree char *text = policy_text(o, &o->policy, NULL);
    return g_regex_split_simple(" (?=--)", text, BYTES_IN_LINES, 0);
}

static char *mode_among(const GPtrArray *cases, const op *o)
{
    GString *mode = g_string_new(NULL);
    g_auto(GStrv) options = options_of(o);
    for (char **each = options; *each; each++) {
        bool is_common = true;
        FOR_EACH(const results_case, other, cases) {
            g_auto(GStrv) theirs = options_of(other->op);
            is_common &= !g_str_equal(other->op->name, o->name) ||
                         g_strv_contains((const char *const *)theirs, *each);
        }
        if (!is_common)
            g_string_append_printf(mode, " %s", *each);
    }
    return g_strchug(g_string_free(mode, false));
}

static bool opens_with(const char *line, const char *start)
{
    return strncmp(line + strspn(line, BEFORE_A_COMMENT), start, strlen(start)) == 0;
}

static bool is_comment(const char *line, size_t length)
{
    return strspn(line, BEFORE_A_COMMENT) == length || opens_with(line, "#") ||
           opens_with(line, "//");
}

GPtrArray *cases_in_file(const char *path)
{
    GPtrArray *cases = g_ptr_array_new();
    const char *folder = scratch_folder();
    input in = input_open(path, false);
    input_decode(&in);
    output out = {0};
    bool awaits_end = false; // the counts cannot show that a kit's file was cut between two parts
    size_t length, ending;
    const char *line;
    for (part here = {.whole_name = in.name}; (line = input_line(&in, &length, &ending));
         here.lines_before++) {
        if (length > LONGEST_LINE)
            fail("%s:%" G_GUINT64_FORMAT ": the line is too long", in.name, here.lines_before + 1);
        awaits_end = opens_with(line, "#instruction ") || (awaits_end && !opens_with(line, "#end"));
        const op *o = op_of_header(line, &here);
        if (o) {
            if (cases->len)
                output_close(&out);
            here.path = g_strdup_printf("%s/%" G_GUINT64_FORMAT, folder, here.lines_before);
            out = output_open(here.path);
            add_part(cases, o, g_memdup2(&here, sizeof here));
        }
        if (cases->len)
            output_write(&out, line, length + ending);
        else if (!is_comment(line, length))
            break;
    }
    if (!cases->len)
        fail("%s does not open with a header that names its op; give one: cvtsim ver OP FILE",
             in.name);
    if (awaits_end)
        fail("%s has no line #end after its last #instruction, so it looks cut short", in.name);
    output_close(&out);
    input_close(&in);
    FOR_EACH(results_case, c, cases)
        c->mode = mode_among(cases, c->op);
    return cases;
}

GPtrArray *readers_of_case(const results_case *c)
{
    GPtrArray *readers = g_ptr_array_new();
    FOR_EACH(const part, p, c->parts) {
        reader *r = reader_open(c->op, p->path, READ_VECTORS);
        r->name = p->whole_name;
        r->line = p->lines_before;
        r->number = readers->len;
        g_ptr_array_add(readers, r);
    }
    return readers;
}
