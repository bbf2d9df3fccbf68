// From a design to a circuit.
#include "formal/synthesis.h"
#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"

#include <stdio.h>
#include <string.h>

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

char *objection(const char *folder, bool ran, char *complaint)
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

circuit *load_circuit(const design *d, const char *folder)
{
    circuit *c = lay_out(d);
    c->netlist = read_aiger(folder, "netlist.aig");
    c->inputs = c->netlist->inputs->len;
    return c;
}

char *run_to_gates(const design *d, const char *folder, const char *script)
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

void fail_without_netlist(const design *d, const char *why_not)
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
