// The header of a text or memh file.
#include "base/config.h"
#include "base/patterns.h"
#include "ops/number.h"
#include "ops/policy.h"
#include "vectors/reader.h"

void check_promised_count(const reader *r)
{
    uint64_t found = r->count - r->count_at_header;
    if (r->has_header && found != r->promised)
        fail_at_line(r, "the header says count=%" G_GUINT64_FORMAT ", but there %s %s%s",
                     r->promised, found == 1 ? "is" : "are", count_text(found),
                     found < r->promised ? "; the file looks cut short" : "");
}

// A spreadsheet may have added empty cells and quotes.
GStrv header_words(const char *line)
{
    line += strspn(line, BEFORE_A_COMMENT);
    if (strncmp(line, HEADER_START, strlen(HEADER_START)) != 0)
        return NULL;
    g_autofree char *text = g_strndup(line, strcspn(line, "\r\n"));
    return g_regex_split_simple("\\s+",
                                g_strstrip(g_strdelimit(text + strlen(HEADER_START), ",;\"", ' ')),
                                BYTES_IN_LINES, 0);
}

// `--nan any` generates what `signed` does, and `--block-fill any` what 0 does.
static char *generating_options(const op *o)
{
    cvt_policy policy = o->policy;
    policy.nan = policy.nan == CVT_NAN_ANY ? CVT_NAN_SIGNED : policy.nan;
    op generating = *o;
    generating.block.fill = MAX(o->block.fill, 0);
    return policy_text(&generating, &policy, NULL);
}

static bool belongs_in(const op *run, const op *named)
{
    return g_str_equal(named->name, run->name) ||
           (named->unit && g_str_equal(named->unit->name, run->name));
}

void parse_header(reader *r, const char *line)
{
    g_auto(GStrv) words = header_words(line);
    unsigned count = words ? g_strv_length(words) : 0;
    uint64_t version;
    if (count == 0 || !parse_unsigned(words[0], &version))
        return; // none, or a comment that happens to start with our name
    if (version != FORMAT_VERSION)
        fail_at_line(r, "the file has format version %s, and this cvtsim reads version %d",
                     words[0], FORMAT_VERSION);
    check_promised_count(r); // of the file before, where several were joined
    if (count < 3 || !g_str_has_prefix(words[count - 1], "count=") ||
        !parse_unsigned(words[count - 1] + strlen("count="), &r->promised))
        fail_at_line(r, "the header does not end in count=N");
    g_clear_pointer(&words[count - 1], g_free);
    const op *named = op_from_words(words + 1);
    if (!named)
        fail_at_line(r, "the header names an op or an option that does not exist");

    if (!belongs_in(r->op, named))
        fail_at_line(r, "the file is for %s, not %s", named->name, r->op->name);
    g_autofree char *theirs = generating_options(named), *ours = generating_options(r->op);
    g_clear_pointer(&r->other_options, g_free);
    if (!g_str_equal(theirs, ours))
        r->other_options = g_strdup(*theirs ? theirs : "the default options");
    if (r->other_options && ((named->policy.round == CVT_SR) != (r->op->policy.round == CVT_SR) ||
                             named->block.size != r->op->block.size))
        fail_at_line(r, "the file was made with %s, and so has other fields than this run",
                     r->other_options);
    const op *file_op =
        r->op->kind == OP_UNIT && named->unit ? r->op->members[named->number] : r->op;
    if (file_op != r->file_op)
        r->layout.count = 0;
    r->file_op = file_op;
    r->shape.length = 0;
    r->has_header = true;
    r->count_at_header = r->count;
}

void check_header_options(const reader *r)
{
    if (r->has_results && r->kind != READ_RESULTS)
        fail_at_line(r, "the header says that these results are for %s, and this run is not",
                     r->other_options);
    // Operands serve under other options too, but only if those are asked for and not forgotten.
    g_auto(GStrv) words = g_strsplit(r->other_options, " ", -1);
    g_autofree char *ours = generating_options(r->op); // a profile's are among them
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "--") && !option(*word + 2) && !strstr(ours, *word))
            fail_at_line(r,
                         "the header says that these vectors are for %s; give this run %s too, %s",
                         r->other_options, *word,
                         option_row_named(*word + 2)->argument ? "with that value or another"
                                                               : "or write them with --bare");
    }
}

bool is_for_another_op(const op *o, const char *path)
{
    input in = input_open(path, false);
    input_decode(&in);
    size_t length, ending;
    const char *line = input_line(&in, &length, &ending);
    g_auto(GStrv) words = line ? header_words(line) : NULL;
    input_close(&in);
    const op *named = words && words[0] && words[1] ? op_named(words[1]) : NULL;
    return named && !belongs_in(o, named);
}
