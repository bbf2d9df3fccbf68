// From a design to a circuit, with or without injected faults.
#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"
#include "formal/circuit.h"

#include <stdio.h>
#include <string.h>

// The ties fold into the top module. Those below it are synthesized before they are flattened,
// so that a lane that is repeated 64 times is worked on once.
#define TOP_ONLY_FLATTENED                                                                         \
    "setattr -mod -set keep_hierarchy 1\n"                                                         \
    "setattr -mod -unset keep_hierarchy cvtsim_lane/c:dut %M cvtsim_lane\nflatten\n"
#define FLATTENED "setattr -mod -unset keep_hierarchy\nsetattr -unset keep_hierarchy\nflatten\n"

// An undefined bit becomes an input that may take any value, not one that suits the optimiser.
#define WORD_LEVEL                                                                                 \
    "chformal -remove\nmemory -nordff\nopt_expr -keepdc\nopt_muxtree\nopt_clean\n"                 \
    "opt -keepdc -nodffe -nosdff -fast\nwreduce -keepdc\nopt_clean\n"                              \
    "tee -q -o latches.txt select -count t:$dlatch t:$adlatch t:$dlatchsr t:$sr\n"

#define GATE_LEVEL                                                                                 \
    "async2sync\ndffunmap\ntechmap\nopt_expr -keepdc\nopt_clean\n"                                 \
    "setundef -undriven -anyseq\naigmap\nopt_clean -purge\n"

// A netlist has one clock, so each flip-flop must take its rising edge directly.
#define WRITTEN                                                                                    \
    "select cvtsim_lane\ndelete t:$scopeinfo t:$print\n"                                           \
    "tee -q -o clocks.txt select -count t:$_DFF* t:$_DFF_P_ w:clock %a %co1:+[C] %i %d\n"          \
    "write_aiger -symbols netlist.aig\n"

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

static circuit *lay_out(const design *d, netlist *n)
{
    circuit *c = g_new0(circuit, 1);
    *c = (circuit){d, n, .inputs = CONTROL_COUNT, .outputs = CONTROL_COUNT};
    for (unsigned f = 0; f < d->op->field_count; f++) {
        unsigned *end = f < d->op->result ? &c->inputs : &c->outputs;
        c->at[f] = *end;
        *end += c->width[f] = lane_field(d->op, f)->width;
    }
    c->result_op_at = c->inputs;
    c->mutant_at = c->result_op_at + RESULT_OP_BITS;
    c->free_at = c->mutant_at + MUTANT_BITS;

    g_autoptr(GArray) old_inputs = n->inputs;
    g_autoptr(GArray) old_outputs = n->outputs;
    n->inputs = g_array_set_size(g_array_new(false, true, sizeof(lit)), c->free_at);
    n->outputs = g_array_set_size(g_array_new(false, true, sizeof(lit)), c->outputs);
    for (unsigned i = 0; i < old_inputs->len; i++) {
        const char *name = n->input_names->pdata[i];
        int at = name ? position_of(c, name, true) : -1;
        if (at >= 0)
            LIT(n->inputs, at) = LIT(old_inputs, i);
        else
            g_array_append_val(n->inputs, LIT(old_inputs, i));
    }
    for (unsigned i = 0; i < c->free_at; i++)
        LIT(n->inputs, i) = LIT(n->inputs, i) ? LIT(n->inputs, i) : aig_variable(n->graph);
    for (unsigned i = 0; i < old_outputs->len; i++) {
        const char *name = n->output_names->pdata[i];
        int at = name ? position_of(c, name, false) : -1;
        if (at >= 0)
            LIT(n->outputs, at) = LIT(old_outputs, i);
    }
    c->inputs = n->inputs->len;
    return c;
}

static bool uses_clock_as_data(const circuit *c)
{
    const netlist *n = c->netlist;
    g_autoptr(GArray) roots = g_array_copy(n->outputs);
    for (unsigned i = 0; i < n->latches->len; i++)
        g_array_append_val(roots, LATCH(n, i).next);
    g_autoptr(GArray) cone = aig_cone(n->graph, (const lit *)roots->data, roots->len);
    for (unsigned i = 0; i < cone->len; i++) {
        if (LIT(cone, i) == LIT(n->inputs, CLOCK) / 2)
            return true;
    }
    return false;
}

static circuit *load_circuit(const design *d, const char *folder, char **why_not)
{
    circuit *c = lay_out(d, read_aiger(folder, "netlist.aig"));
    *why_not = uses_clock_as_data(c) ? g_strdup("it uses its clock as data") : NULL;
    return *why_not ? NULL : c;
}

circuit *synthesize(const design *d, char **why_not)
{
    static const char script[] =
        "proc -noopt\n" TOP_ONLY_FLATTENED WORD_LEVEL GATE_LEVEL FLATTENED WRITTEN;
    g_autofree char *fingerprint = synthesis_fingerprint(d);
    cache_entry entry = cache_find("netlist", ARGUMENTS(fingerprint, script));
    if (entry.missing) {
        note("Synthesizing %s with Yosys...", d->top);
        bool ran = run_yosys(d, entry.folder, script, why_not);
        *why_not = objection(entry.folder, ran, *why_not);
        if (*why_not) {
            cache_abandon(&entry);
            return NULL;
        }
        cache_publish(&entry, ARGUMENTS("netlist.aig"));
    }
    return load_circuit(d, entry.folder, why_not);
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

static void inject(const design *d, const char *folder, unsigned count, uint64_t seed)
{
    // The wrapper's own multiplexers are not the design's, so they are marked first.
    g_autofree char *listing = g_strdup_printf(
        "proc -noopt\nsetattr -set cvtsim_own 1 cvtsim_lane/t:$* cvtsim_lane/c:dut %%d "
        "cvtsim_lane/a:src=lane.sv* %%i\n%s%s"
        "write_rtlil flat.il\nmutate -list %u -seed %u -o listed.ys * a:cvtsim_own %%d\n",
        FLATTENED, WORD_LEVEL, count + count / 4 + 16, (unsigned)(seed % INT32_MAX));
    char *complaint = NULL;
    bool ran = run_yosys(d, folder, listing, &complaint);
    char *why_not = objection(folder, ran, complaint);
    if (why_not)
        fail_without_netlist(d, why_not);
    g_autofree char *listed = read_in(folder, "listed.ys"), *chosen = choose_mutants(listed, count);
    write_in(folder, "mutants.ys", chosen);
    write_in(folder, "script.ys", "read_rtlil flat.il\nscript mutants.ys\n" GATE_LEVEL WRITTEN);
    g_free(tool_run(folder, ARGUMENTS("yosys", "-q", "-q", "-s", "script.ys"),
                    "Yosys cannot inject the faults"));
    why_not = objection(folder, true, NULL);
    if (why_not)
        fail_without_netlist(d, why_not);
}

circuit *synthesize_mutants(const design *d, unsigned count, uint64_t seed, GArray *mutants)
{
    g_autofree char *fingerprint = synthesis_fingerprint(d);
    g_autofree char *choice = g_strdup_printf("%u %" G_GUINT64_FORMAT, count, seed);
    cache_entry entry =
        cache_find("mutants", ARGUMENTS(fingerprint, choice, WORD_LEVEL GATE_LEVEL));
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
    char *why_not;
    circuit *c = load_circuit(d, entry.folder, &why_not);
    if (!c)
        fail_without_netlist(d, why_not);
    return c;
}
