// From a design to a circuit, with or without injected faults.
#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"
#include "formal/circuit.h"

#include <stdio.h>
#include <string.h>

// The ties fold into the top module. Those below it are tidied before they are flattened, so that
// a lane that is repeated 64 times is worked on once. With -keepdc an undefined bit stays so, and
// later becomes an input that may take any value, not one that suits the optimiser.
#define TIDIED                                                                                     \
    "setattr -mod -set keep_hierarchy 1\n"                                                         \
    "setattr -mod -unset keep_hierarchy cvtsim_lane/c:dut %M cvtsim_lane\nflatten\n"               \
    "chformal -remove\nmemory -nordff\nopt_expr -keepdc\nopt_muxtree\nopt_clean\n"                 \
    "opt -keepdc -nodffe -nosdff -fast\nwreduce -keepdc\nopt_clean\n"                              \
    "tee -q -o latches.txt select -count t:$dlatch t:$adlatch t:$dlatchsr t:$sr\n"                 \
    "tee -q -o check.txt check\n"

// Leaves only cells that BTOR2 holds exactly, and that btor.c builds.
#define LOWERED                                                                                    \
    "async2sync\ndffunmap\ndelete t:$scopeinfo t:$print\n"                                         \
    "techmap t:$shift* t:$div* t:$mod* t:$pow t:$pmux t:$bmux t:$demux t:$bw* t:$eqx t:$nex\n"     \
    "opt_expr -keepdc\n"

#define FLATTENED                                                                                  \
    "setattr -mod -unset keep_hierarchy\nsetattr -unset keep_hierarchy\nflatten\n"                 \
    "delete t:$scopeinfo\nhierarchy -top cvtsim_lane\nopt_clean\n"

// A netlist has one clock, so each flip-flop must take its rising edge directly.
#define CLOCKS_COUNTED                                                                             \
    "tee -q -o clocks.txt select -count t:$dff t:$dff r:CLK_POLARITY>0 %i "                        \
    "w:clock %a %co1:+[CLK] %i %d\n"

// Where a word feeds other bits of itself, the words form a loop though their bits do not.
#define WRITTEN "write_btor netlist.btor\n"
#define WRITTEN_AS_GATES "techmap t:* t:$dff %d\nopt_clean\n" WRITTEN

static bool counted_any(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strtoul(text, NULL, 10) > 0;
}

static char *objection(const char *folder, bool ran, char *complaint)
{
    if (counted_any(folder, "latches.txt"))
        return g_strdup("it has latches");
    if (counted_any(folder, "clocks.txt"))
        return g_strdup("it has flip-flops that are not on the rising edge of its clock");
    g_autofree char *checked = ran ? read_in(folder, "check.txt") : NULL;
    if (checked && strstr(checked, "conflicting drivers"))
        return g_strdup("a signal has several drivers");
    return ran ? NULL : g_strconcat("Yosys says:", complaint, NULL);
}

// Where the port bit of this name goes, or -1. Yosys names a one-bit port without an index.
static int position_of(const circuit *c, const char *name, bool is_input)
{
    g_autofree char *port_name = g_strndup(name, strcspn(name, "[ "));
    const char *index = name + strlen(port_name);
    unsigned bit = *index == '[' ? (unsigned)strtoul(index + 1, NULL, 10) : 0, f;
    for (control k = 0; k < CONTROL_COUNT; k++) {
        if (g_str_equal(port_name, control_names[k]))
            return (int)k;
    }
    if (g_str_equal(port_name, "result_op") && bit < RESULT_OP_BITS)
        return (int)(c->result_op_at + bit);
    if (g_str_equal(port_name, "mutant") && bit < MUTANT_BITS)
        return (int)(c->mutant_at + bit);
    const op *o = c->design->op;
    f = (unsigned)(port_name[0] == 'f' && port_name[1] && !port_name[2] ? port_name[1] - '0' : -1);
    bool is_field = f < o->field_count && (f < o->result) == is_input && bit < c->width[f];
    return is_field ? (int)(c->at[f] + bit) : -1;
}

static circuit *lay_out(const design *d)
{
    circuit *c = g_new0(circuit, 1);
    *c = (circuit){d, NULL, .inputs = CONTROL_COUNT, .outputs = CONTROL_COUNT};
    for (unsigned f = 0; f < d->op->field_count; f++) {
        unsigned *end = f < d->op->result ? &c->inputs : &c->outputs;
        c->at[f] = *end;
        *end += c->width[f] = lane_field(d->op, f)->width;
    }
    c->result_op_at = c->inputs;
    c->mutant_at = c->result_op_at + RESULT_OP_BITS;
    c->free_at = c->mutant_at + MUTANT_BITS;
    return c;
}

// Turns Yosys's file into gates, with the ports in a circuit's order and nothing that no output
// needs.
static char *store_gates(const design *d, const char *folder)
{
    g_autofree circuit *c = lay_out(d);
    g_autofree char *path = g_build_filename(folder, "netlist.btor", NULL), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        fail("Yosys wrote no netlist of %s", d->top);
    g_autoptr(netlist) named = parse_btor(text, "Yosys's netlist");
    g_autoptr(aig) g = named->graph;
    g_autoptr(netlist) n = netlist_new(g);
    for (unsigned i = 0; i < c->free_at; i++)
        g_array_append_val(n->inputs, (lit){aig_variable(g)});
    for (unsigned i = 0; i < c->outputs; i++)
        g_array_append_val(n->outputs, (lit){LOW});
    for (unsigned i = 0; i < named->outputs->len; i++) {
        int at = position_of(c, named->output_names->pdata[i], false);
        if (at >= 0)
            LIT(n->outputs, at) = LIT(named->outputs, i);
    }
    g_autofree bool *needed = add_needed_latches(n, named->latches);
    for (unsigned i = 0; i < named->inputs->len; i++) {
        int at = position_of(c, named->input_names->pdata[i], true);
        if (at >= 0)
            LIT(n->inputs, at) = LIT(named->inputs, i);
        else if (needed[LIT(named->inputs, i) / 2])
            g_array_append_val(n->inputs, LIT(named->inputs, i));
    }
    write_aiger(n, folder, "netlist.aig");
    return needed[LIT(n->inputs, CLOCK) / 2] ? g_strdup("it uses its clock as data") : NULL;
}

static circuit *load_circuit(const design *d, const char *folder)
{
    circuit *c = lay_out(d);
    c->netlist = read_aiger(folder, "netlist.aig");
    c->inputs = c->netlist->inputs->len;
    return c;
}

// Runs a script and stores the netlist. Returns why not.
static char *run_to_gates(const design *d, const char *folder, const char *script)
{
    char *complaint = NULL;
    bool ran = false;
    for (unsigned attempt = 0; !ran && (!attempt || strstr(complaint, "loop")) && attempt < 2;
         attempt++) {
        g_autofree char *whole =
            g_strconcat(script, CLOCKS_COUNTED, attempt ? WRITTEN_AS_GATES : WRITTEN, NULL);
        ran = run_yosys(d, folder, whole, &complaint);
    }
    char *why_not = objection(folder, ran, complaint);
    return why_not ? why_not : store_gates(d, folder);
}

circuit *synthesize(const design *d, char **why_not)
{
    static const char script[] = "proc -noopt\n" TIDIED LOWERED FLATTENED;
    g_autofree char *fingerprint = synthesis_fingerprint(d);
    cache_entry entry = cache_find("netlist", ARGUMENTS(fingerprint, script));
    *why_not = NULL;
    if (entry.missing) {
        note("Synthesizing %s with Yosys...", d->top);
        *why_not = run_to_gates(d, entry.folder, script);
        if (*why_not) {
            cache_abandon(&entry);
            return NULL;
        }
        cache_publish(&entry, ARGUMENTS("netlist.aig"));
    }
    return load_circuit(d, entry.folder);
}

G_NORETURN static void fail_without_netlist(const design *d, const char *why_not)
{
    fail("this needs a netlist of %s, and there is none that behaves like it: %s", d->top, why_not);
}

circuit *must_synthesize(const design *d)
{
    char *why_not;
    circuit *c = synthesize(d, &why_not);
    if (!c)
        fail_without_netlist(d, why_not);
    return c;
}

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
static char *place_text(const design *d, const char *command)
{
    g_autoptr(GRegex) line = g_regex_new("design\\.sv:(\\d+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *digits =
        g_regex_match(line, command, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return source_place(d, digits ? (unsigned)strtoul(digits, NULL, 10) : 0);
}

// Keeps the first `count` that are not on a clock, and numbers them.
static char *choose_mutants(const char *listed, unsigned count)
{
    g_auto(GStrv) lines = g_strsplit(listed, "\n", -1);
    GString *script = g_string_new(NULL);
    unsigned kept = 0;
    for (char **line = lines; *line && kept < count; line++) {
        // A cell's name comes from the design, and Yosys would run what followed a semicolon.
        if (!g_str_has_prefix(*line, "mutate ") || strstr(*line, " -port CLK ") ||
            strchr(*line, ';'))
            continue;
        g_string_append_printf(script, "%s -ctrl mutant %d %u\n", *line, MUTANT_BITS, ++kept);
    }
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
        "proc -noopt\nsetattr -set cvtsim_own 1 cvtsim_lane/t:* cvtsim_lane/c:dut %%d "
        "a:src=*design.sv* %%d\n%s%s"
        "opt_expr -keepdc\nopt_clean\nwrite_rtlil flat.il\nmutate -list %u -seed %u -o listed.ys * "
        "a:cvtsim_own %%d\n",
        TIDIED, FLATTENED, count + count / 4 + 16, (unsigned)(seed % INT32_MAX));
    char *complaint = NULL;
    bool ran = run_yosys(d, folder, listing, &complaint);
    char *why_not = objection(folder, ran, complaint);
    if (why_not)
        fail_without_netlist(d, why_not);
    g_autofree char *listed = read_in(folder, "listed.ys"), *chosen = choose_mutants(listed, count);
    write_in(folder, "mutants.ys", chosen);
    // Yosys checks the whole design after each line of a script, so many commands share one.
    g_autoptr(GRegex) some_lines = g_regex_new("((?:.*\\n){0,99}.*)\\n", G_REGEX_RAW, 0, NULL);
    g_autofree char *joined =
        g_regex_replace_eval(some_lines, chosen, -1, 0, 0, join_lines, NULL, NULL);
    write_in(folder, "joined.ys", joined);
    why_not =
        run_to_gates(d, folder, "design -reset\nread_rtlil flat.il\nscript joined.ys\n" LOWERED);
    if (why_not)
        fail_without_netlist(d, why_not);
}

circuit *synthesize_mutants(const design *d, unsigned count, uint64_t seed, GArray *mutants)
{
    g_autofree char *fingerprint = synthesis_fingerprint(d);
    g_autofree char *choice = g_strdup_printf("%u %" G_GUINT64_FORMAT, count, seed);
    cache_entry entry = cache_find("mutants", ARGUMENTS(fingerprint, choice, TIDIED LOWERED));
    if (entry.missing) {
        note("Injecting %u faults into %s with Yosys...", count, d->top);
        inject(d, entry.folder, count, seed);
        cache_publish(&entry, ARGUMENTS("netlist.aig", "mutants.ys"));
    }
    g_autofree char *script = read_in(entry.folder, "mutants.ys");
    g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        g_array_append_val(mutants, ((mutant){place_text(d, *line), change_text(words)}));
    }
    return load_circuit(d, entry.folder);
}
