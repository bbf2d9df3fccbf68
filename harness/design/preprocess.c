// From the user's files to one preprocessed text. That text is what the cache hashes and all
// that the tools read, so no included file is missed and no path reaches a tool's script.
#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"
#include "design/design.h"

#include <string.h>

// Simulators look for a table here. Failing that, it may be beside a source or in an -I folder.
static char *table_path(const design *d, const char *name)
{
    char *path = g_strdup(name);
    for (unsigned i = 0; !g_file_test(path, G_FILE_TEST_IS_REGULAR); i++) {
        g_free(path);
        if (i == d->source_arguments->len)
            return NULL;
        const char *word = d->source_arguments->pdata[i];
        g_autofree char *folder = g_str_has_prefix(word, "-I") ? g_strdup(word + 2)
                                  : *word == '/'               ? g_path_get_dirname(word)
                                                               : NULL;
        path = g_canonicalize_filename(name, folder);
    }
    return path;
}

static gboolean pin_table(const GMatchInfo *match, GString *text, void *d)
{
    g_autofree char *literal = g_match_info_fetch(match, 0), *name = g_match_info_fetch(match, 1);
    g_autofree char *found = table_path(d, name);
    g_autofree char *path = found ? checked_path(found, G_FILE_TEST_IS_REGULAR, "$readmem") : NULL;
    g_autofree char *hash = path ? hash_of_file(path) : NULL;
    if (path)
        g_string_append_printf(text, "\"%s\" /* %s */", path, hash);
    else
        g_string_append(text, literal);
    return false;
}

char *with_tables_pinned(const design *d, const char *text)
{
    g_autoptr(GRegex) literal = g_regex_new("^`line .*$(*SKIP)(*F)|\"([^\"\\n]*)\"",
                                            G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_eval(literal, text, -1, 0, 0, pin_table, (void *)d, NULL);
}

char *preprocess(const design *d, bool for_synthesis)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "verilator", "-E", "-Wno-fatal", "--relative-includes", NULL);
    if (for_synthesis) // comments may switch translation off
        g_strv_builder_add_many(builder, "--pp-comments", "-DSYNTHESIS", "-UVERILATOR", NULL);
    for (unsigned i = 0; i < d->source_arguments->len; i++)
        g_strv_builder_add(builder, d->source_arguments->pdata[i]);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    char *text = tool_run(NULL, (const char *const *)arguments, "Verilator cannot read the design");
    return strstr(text, "$readmem") ? with_tables_pinned(d, text) : text;
}

char *text_without_places(const design *d)
{
    g_autoptr(GRegex) marker = g_regex_new("^`line .*$", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return g_regex_replace_literal(marker, d->text, -1, 0, "", 0, NULL);
}

// The one module that has ports and that no other instantiates.
char *find_top(design *d)
{
    g_autofree char *text = text_without_places(d);
    g_autoptr(GRegex) declaration =
        g_regex_new("\\bmodule\\s+(?:automatic\\s+)?(\\w+)\\b(?!\\s*(?:\\(\\s*\\)\\s*)?;)",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(declaration, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *instance = g_strdup_printf("(?:\\bmodule\\s+|:\\s*)\\w+(*SKIP)(*F)|\\b%s(?"
                                                    ":\\s*#|\\s+\\w+\\s*(?:\\[[^]]*\\]\\s*)?\\()",
                                                    name);
        if (!g_regex_match_simple(instance, text, G_REGEX_RAW, 0))
            g_strv_builder_add(builder, name);
    }
    GStrv tops = g_strv_builder_end(builder);
    if (!tops[0])
        fail("the sources hold no module with ports that could be the top; name it with --top");
    if (tops[1])
        fail("the top module could be any of %s; name it with --top", g_strjoinv(", ", tops));
    assume(d, "--top %s", tops[0]);
    return tops[0];
}

void write_for_verilator(const design *d, const char *folder, const char *wrapper)
{
    g_autofree char *text = g_strconcat(d->is_verilog_2005 ? "`begin_keywords \"1364-2005\"\n" : "",
                                        d->text, d->is_verilog_2005 ? "`end_keywords\n" : "", NULL);
    write_in(folder, "design.sv", text);
    write_in(folder, "lane.sv", wrapper);
}

bool run_verilator(const char *folder, const char *const *arguments, char **complaint)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "verilator", "-Wno-fatal", "-Wno-lint", "-Wno-style",
                            "-Wno-BLKANDNBLK", "-Wno-ENUMVALUE", "--no-timing", "--timescale",
                            "1ns/1ps", "-Mdir", ".", "design.sv", "lane.sv", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    tool_result result = tool_try(folder, (const char *const *)command);
    if (!result.ok && !*complaint)
        *complaint = tool_complaint(result);
    return result.ok;
}
