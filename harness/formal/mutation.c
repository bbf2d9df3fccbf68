// A circuit with faults from Yosys's mutate pass, each behind a switch.
#include "base/cache.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "base/tool.h"
#include "formal/synthesis.h"

#include <string.h>

// The ties fold into the top module. Those below it are tidied before they are flattened, so that
// a lane that is repeated 64 times is worked on once. With -keepdc an undefined bit stays so.
#define TIDIED                                                                                     \
    "setattr -mod -set keep_hierarchy 1\n"                                                         \
    "setattr -mod -unset keep_hierarchy cvtsim_wrapper/c:dut %M cvtsim_wrapper\nflatten\n"         \
    "chformal -remove\nmemory -nordff\nopt_expr -keepdc\nopt_muxtree\nopt_clean\n"                 \
    "opt -keepdc -nodffe -nosdff -fast\nwreduce -keepdc\nopt_clean\n"

#define FLATTENED                                                                                  \
    "setattr -mod -unset keep_hierarchy\nsetattr -unset keep_hierarchy\nflatten\n"                 \
    "delete t:$scopeinfo\nhierarchy -top cvtsim_wrapper\nopt_clean\n"

static const yosys_reading plainly;

static const char *after(char **words, const char *key)
{
    for (; *words && words[1]; words++) {
        if (g_str_equal(*words, key))
            return words[1];
    }
    return "";
}

static char *change_text(char **words)
{
    const char *mode = after(words, "-mode"), *wire_name = after(words, "-wire");
    const char *change = g_str_equal(mode, "inv")      ? "inverted"
                         : g_str_equal(mode, "const0") ? "stuck at 0"
                         : g_str_equal(mode, "const1") ? "stuck at 1"
                                                       : "flipped by a neighbouring bit";
    if (*wire_name == '$' || !*wire_name)
        return g_strdup_printf("bit %s of an operator's port %s %s", after(words, "-portbit"),
                               after(words, "-port"), change);
    return g_strdup_printf("%s[%s] %s", wire_name + (g_str_has_prefix(wire_name, "dut.") ? 4 : 0),
                           after(words, "-wirebit"), change);
}

// A cell's name holds the line that it was made from; its other places include its instances'.
static char *place_text(const GArray *places, const char *command)
{
    g_autoptr(GRegex) line = g_regex_new("design\\.sv:(\\d+)", BYTES_IN_LINES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *digits =
        g_regex_match(line, command, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    unsigned long number = digits ? strtoul(digits, NULL, 10) : 0;
    hazard place = g_array_index(places, hazard, number < places->len ? number : 0);
    return place.line ? g_strdup_printf("%s:%u", place.file, place.line)
                      : g_strdup("an unknown line");
}

static int by_cell(const void *a, const void *b)
{
    return g_strcmp0(strstr(*(char *const *)a, " -cell "), strstr(*(char *const *)b, " -cell "));
}

// Keeps the first `count` that are not on a clock, and numbers them so that those of one lane are
// neighbours.
static char *choose_mutants(const char *listed, unsigned count)
{
    g_auto(GStrv) lines = g_strsplit(listed, "\n", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **line = lines; *line && kept->len < count; line++) {
        // A cell's name comes from the design, and Yosys would run what followed a semicolon.
        if (!g_str_has_prefix(*line, "mutate ") || strstr(*line, " -port CLK ") ||
            strchr(*line, ';'))
            continue;
        g_ptr_array_add(kept, *line);
    }
    g_ptr_array_sort(kept, by_cell);
    GString *script = g_string_new(NULL);
    for (unsigned i = 0; i < kept->len; i++)
        g_string_append_printf(script, "%s -ctrl mutant %d %u\n", (char *)kept->pdata[i],
                               MUTANT_BITS, i + 1);
    return g_string_free(script, false);
}

static gboolean join_lines(const GMatchInfo *match, GString *script, void *unused G_GNUC_UNUSED)
{
    g_autofree char *lines = g_match_info_fetch(match, 1);
    g_auto(GStrv) commands = g_strsplit(lines, "\n", -1);
    g_autofree char *line = g_strjoinv("; ", commands);
    g_string_append_printf(script, "%s\n", line);
    return false;
}

static void inject(const design *d, const char *folder, unsigned count, uint64_t seed)
{
    // The wrapper's own multiplexers are not the design's, so they are marked first.
    g_autofree char *listing = g_strdup_printf(
        ELABORATED
        "setattr -set cvtsim_own 1 cvtsim_wrapper/t:* *cvtsim_adapter*/t:* *cvtsim_beats*/t:* %%u "
        "%%u "
        "cvtsim_wrapper/c:dut %%d "
        "a:src=*design.sv* %%d\n%s%s"
        "opt_expr -keepdc\nopt_clean\nwrite_rtlil flat.il\nmutate -list %u -seed %u -o listed.ys * "
        "a:cvtsim_own %%d\n",
        TIDIED, FLATTENED, count + count / 4 + 16, (unsigned)(seed % INT32_MAX));
    char *complaint = NULL;
    if (!run_yosys(d, plainly, folder, listing, &complaint))
        fail_without_netlist(d, g_strconcat("Yosys says:", complaint, NULL));
    g_autofree char *listed = read_in(folder, "listed.ys"), *chosen = choose_mutants(listed, count);
    write_in(folder, "mutants.ys", chosen);
    // Yosys checks the whole design after each line of a script, so many commands share one.
    g_autoptr(GRegex) some_lines = g_regex_new("((?:.*\\n){0,99}.*)\\n", BYTES_IN_LINES, 0, NULL);
    g_autofree char *joined =
        g_regex_replace_eval(some_lines, chosen, -1, 0, 0, join_lines, NULL, NULL);
    write_in(folder, "joined.ys", joined);
    char *why_not =
        run_to_gates(d, plainly, folder, "design -reset\nread_rtlil flat.il\nscript joined.ys\n");
    if (why_not)
        fail_without_netlist(d, why_not);
}

circuit *synthesize_mutants(const design *d, unsigned count, uint64_t seed, GArray *mutants)
{
    g_autofree char *fingerprint = synthesis_fingerprint(d, plainly);
    g_autofree char *choice = g_strdup_printf("%u %" G_GUINT64_FORMAT, count, seed);
    cache_entry entry = cache_find("mutants", ARGUMENTS(fingerprint, choice, ELABORATED TIDIED));
    if (entry.missing) {
        note("Injecting %u faults into %s with Yosys...", count, d->top);
        inject(d, entry.folder, count, seed);
        cache_publish(&entry, ARGUMENTS(GATE_FILES, "mutants.ys"));
    }
    g_autofree char *script = read_in(entry.folder, "mutants.ys");
    g_autoptr(GArray) places = source_places(d, plainly);
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        g_array_append_val(mutants, ((mutant){place_text(places, *line), change_text(words)}));
    }
    return load_circuit(d, plainly, entry.folder);
}
