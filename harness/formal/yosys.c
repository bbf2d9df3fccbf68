// Runs Yosys. Its scripts hold only our own words and file names, never the user's.
#include "base/cache.h"
#include "base/each.h"
#include "base/patterns.h"
#include "formal/circuit.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *marked_text(const design *d, yosys_reading how)
{
    return how.is_as_simulated ? d->simulated->text : synthesis_text(d);
}

GArray *source_places(const design *d, yosys_reading how)
{
    GArray *places = g_array_new(false, false, sizeof(hazard));
    hazard place = {.file = ""};
    g_array_append_val(places, place);
    g_auto(GStrv) lines = g_strsplit(marked_text(d, how), "\n", -1);
    for (char **line = lines; *line; line++) {
        char *name = g_str_has_prefix(*line, "`line ") ? strchr(*line, '"') : NULL;
        g_array_append_val(places, place);
        place.line = name ? (unsigned)strtoul(*line + strlen("`line "), NULL, 10) : place.line + 1;
        place.file = name ? g_intern_string(g_strdelimit(name + 1, "\"", '\0')) : place.file;
    }
    return places;
}

// The pattern's groups: an assertion whose `else` is the task, and the task's name.
static gboolean replace_task(const GMatchInfo *match, GString *text, void *has_assertions)
{
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    bool stops = g_strv_contains(ARGUMENTS("error", "fatal", "stop", "finish"), parts[3]);
    g_string_append(text, *parts[1] ? parts[1] : stops && has_assertions ? "assert final (0)" : "");
    g_string_append_c(text, ';');
    for (const char *at = parts[0] + strlen(parts[1]); (at = strchr(at, '\n')); at++)
        g_string_append_c(text, '\n');
    return false;
}

// Line for line the view's text. Synthesis passes over a task that prints or stops, but Yosys
// refuses many, and trips over some `line directives.
static char *yosys_text(const design *d, yosys_reading how)
{
    g_autoptr(GRegex) marker =
        g_regex_new("^`line .*$", BYTES_IN_LINES | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) task = g_regex_new(
        "(?:(\\bassert\\s*(\\((?:\"(?:[^\"\\\\]|\\\\.)*+\"|[^()\"]++|(?2))*+\\)))\\s*else\\s*)?"
        "\\$(f?display|f?write|strobe|monitor|info|warning|error|fatal|stop|finish|dump\\w+)[bho]?"
        "\\s*(?2)?\\s*;|" NOT_IN_TEXT "(*F)",
        BYTES_IN_LINES, 0, NULL);
    g_autofree char *text =
        g_regex_replace_literal(marker, marked_text(d, how), -1, 0, "", 0, NULL);
    return g_regex_replace_eval(task, text, -1, 0, 0, replace_task,
                                GINT_TO_POINTER(how.has_assertions), NULL);
}

char *synthesis_fingerprint(const design *d, yosys_reading how)
{
    g_autofree char *text = yosys_text(d, how), *tables = tables_text(d);
    return hash_of(ARGUMENTS(tool_version("yosys"), text, tables, d->wrapper,
                             how.has_assertions ? "assertions" : ""));
}

// Yosys looks for a table beside the source that names it, so that is where links to the tables
// go. Returns a folder for the source that is deep enough for names that start with "..".
static char *link_tables(const design *d, const char *folder)
{
    GString *depth = g_string_new(NULL);
    g_autoptr(GList) names = g_hash_table_get_keys(d->tables);
    for (const GList *name = names; name; name = name->next) {
        for (const char *at = name->data; (at = strstr(at, "..")); at++)
            g_string_append(depth, "inner/");
    }
    for (const GList *name = names; name; name = name->next) {
        g_autofree char *path = g_build_filename(folder, depth->str, name->data, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        // One that cannot be made shows when Yosys does not find its table.
        if (!g_path_is_absolute(name->data) && g_mkdir_with_parents(parent, 0777) == 0 &&
            symlink(g_hash_table_lookup(d->tables, name->data), path) != 0)
            continue;
    }
    g_autofree char *inner = g_build_filename(folder, depth->str, NULL);
    g_mkdir_with_parents(inner, 0777);
    return g_string_free(depth, false);
}

static gboolean put_place(const GMatchInfo *match, GString *text, void *places)
{
    g_autofree char *digits = g_match_info_fetch(match, 1);
    unsigned long line = strtoul(digits, NULL, 10);
    const GArray *all = places;
    hazard place = g_array_index(all, hazard, line < all->len ? line : 0);
    g_string_append_printf(text, "%s:%u", place.file, place.line);
    return false;
}

// Returns its complaint, or NULL.
static char *try_reader(const char *folder, const char *reader, const char *script)
{
    // read_verilog takes a hierarchical name that it cannot follow for a new, undriven wire.
    g_autofree char *whole =
        g_strconcat("logger -werror \"Identifier .*[.].* is implicitly declared\"\n", reader,
                    "\nhierarchy -check -top cvtsim_wrapper\n", script, NULL);
    write_in(folder, "script.ys", whole);
    tool_result result =
        tool_try(folder, ARGUMENTS("yosys", "-q", "-q", "-l", "log.txt", "-s", "script.ys"));
    if (!result.ok && strstr(result.err, "see full log")) { // as read_slang says
        result.out = read_in(folder, "log.txt");
        result.err = "";
    }
    return result.ok ? NULL : tool_complaint(result);
}

#define GET_CURRENT_YOSYS                                                                          \
    "\nThis Yosys is old, and reads little SystemVerilog. To install and use a current one:\n"     \
    "  micromamba create -y -p ~/yosys -c conda-forge yosys && export PATH=~/yosys/bin:$PATH"

static bool is_current(void)
{
    return strstr(tool_try(NULL, ARGUMENTS("yosys", "-h", "read_slang")).out, "--top");
}

// Whether it was the reading that failed, and a current Yosys would read the design another way.
static bool is_too_old_for(const design *d, const char *folder, const char *reader)
{
    if (d->is_built_in || d->is_verilog_2005 || is_current())
        return false;
    g_autofree char *complaint = try_reader(folder, reader, "");
    return complaint;
}

bool run_yosys(const design *d, yosys_reading how, const char *folder, const char *script,
               char **why_not)
{
    g_autofree char *text = yosys_text(d, how), *inner = link_tables(d, folder);
    g_autofree char *source = g_strconcat(inner, "design.sv", NULL);
    write_in(folder, source, text);
    write_in(folder, "wrapper.sv", d->wrapper);
    g_autofree char *slang = g_strdup_printf(
        "read_slang --top cvtsim_wrapper --single-unit --compat vcs --timescale 1ns/1ps --no-proc "
        "--ignore-timing %s %s wrapper.sv",
        how.has_assertions ? "" : "--ignore-assertions", source);
    g_autofree char *verilog =
        g_strdup_printf("read_verilog -defer %s %s; read_verilog -sv wrapper.sv",
                        d->is_verilog_2005 ? "" : "-sv", source);
    // Our own sources keep to what read_verilog takes, and it elaborates a repeated module once.
    bool has_slang = !d->is_built_in && !d->is_verilog_2005 && is_current();
    g_autofree char *complaint = try_reader(folder, has_slang ? slang : verilog, script);
    g_autofree char *second = complaint && has_slang ? try_reader(folder, verilog, script) : NULL;
    if (!complaint || (has_slang && !second))
        return true;
    g_autoptr(GRegex) place = g_regex_new("(?:inner/)*design\\.sv:(\\d+)", BYTES_IN_LINES, 0, NULL);
    g_autoptr(GArray) places = source_places(d, how);
    g_autofree char *placed =
        g_regex_replace_eval(place, complaint, -1, 0, 0, put_place, places, NULL);
    *why_not =
        g_strconcat(placed, is_too_old_for(d, folder, verilog) ? GET_CURRENT_YOSYS : "", NULL);
    return false;
}
