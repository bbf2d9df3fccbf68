// Runs Yosys. Its scripts hold only our own words and file names, never the user's.
#include "base/cache.h"
#include "base/tool.h"
#include "formal/circuit.h"

#include <stdio.h>
#include <string.h>

// The text for synthesis, and where each of its lines came from.
typedef struct {
    const design *design;
    GString *text;
    GPtrArray *places;
} plain_source;

// Yosys trips over some `line directives, so we take them out and keep their meaning ourselves.
static const plain_source *source_of(const design *d)
{
    static plain_source last;
    if (last.design == d)
        return &last;
    last = (plain_source){d, g_string_new(NULL), g_ptr_array_new()};
    g_autofree char *text = preprocess(d, true);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const char *file = "";
    unsigned long number = 0;
    for (char **line = lines; *line; line++) {
        char *name = g_str_has_prefix(*line, "`line ") ? strchr(*line, '"') : NULL;
        if (name) {
            number = strtoul(*line + strlen("`line "), NULL, 10);
            file = g_intern_string(g_strdelimit(name + 1, "\"", '\0'));
        } else {
            g_string_append_printf(last.text, "%s\n", *line);
            g_ptr_array_add(last.places, g_strdup_printf("%s:%lu", file, number++));
        }
    }
    return &last;
}

char *source_place(const design *d, unsigned line)
{
    const GPtrArray *places = source_of(d)->places;
    return g_strdup(line > 0 && line <= places->len ? places->pdata[line - 1] : "an unknown line");
}

char *synthesis_fingerprint(const design *d)
{
    return hash_of(ARGUMENTS(tool_version("yosys"), source_of(d)->text->str, d->lane));
}

static gboolean put_place(const GMatchInfo *match, GString *text, void *d)
{
    g_autofree char *digits = g_match_info_fetch(match, 1);
    g_autofree char *place = source_place(d, (unsigned)strtoul(digits, NULL, 10));
    g_string_append(text, place);
    return false;
}

static bool try_reader(const design *d, const char *folder, const char *reader, const char *script,
                       char **why_not)
{
    g_autofree char *whole =
        g_strconcat(reader, "\nhierarchy -check -top cvtsim_lane\n", script, NULL);
    write_in(folder, "script.ys", whole);
    tool_result result =
        tool_try(folder, ARGUMENTS("yosys", "-q", "-q", "-l", "log.txt", "-s", "script.ys"));
    if (!result.ok && !*why_not) {
        if (strstr(result.err, "see full log")) { // as read_slang says
            result.out = read_in(folder, "log.txt");
            result.err = "";
        }
        g_autofree char *complaint = tool_complaint(result);
        g_autoptr(GRegex) place = g_regex_new("design\\.sv:(\\d+)", G_REGEX_RAW, 0, NULL);
        *why_not = g_regex_replace_eval(place, complaint, -1, 0, 0, put_place, (void *)d, NULL);
    }
    return result.ok;
}

bool run_yosys(const design *d, const char *folder, const char *script, char **why_not)
{
    write_in(folder, "design.sv", source_of(d)->text->str);
    write_in(folder, "lane.sv", d->lane);
    *why_not = NULL;
    // Our own sources keep to what read_verilog takes, and it elaborates a repeated module once.
    bool has_slang = !d->is_built_in && !d->is_verilog_2005 &&
                     strstr(tool_try(folder, ARGUMENTS("yosys", "-h", "read_slang")).out, "--top");
    if (has_slang &&
        try_reader(d, folder,
                   "read_slang --top cvtsim_lane --single-unit --compat vcs --timescale 1ns/1ps "
                   "--ignore-timing --ignore-assertions design.sv lane.sv",
                   script, why_not))
        return true;
    return try_reader(d, folder,
                      d->is_verilog_2005 ? "read_verilog -defer design.sv; read_verilog -sv lane.sv"
                                         : "read_verilog -defer -sv design.sv lane.sv",
                      script, why_not);
}
