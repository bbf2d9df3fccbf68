// From a design to a circuit.
#include "formal/synthesis.h"

#include "base/cache.h"
#include "base/fail.h"
#include "formal/gates.h"

#include <stdio.h>
#include <string.h>

static circuit *lay_out(const design *d)
{
    circuit *c = g_new0(circuit, 1);
    *c = (circuit){d, NULL, .inputs = CONTROL_COUNT, .extra_at = CONTROL_COUNT};
    for (unsigned f = 0; f < d->op->field_count; f++) {
        unsigned *end = f < d->op->result ? &c->inputs : &c->extra_at;
        c->at[f] = *end;
        *end += c->width[f] = wrapper_field(d->op, f)->width;
    }
    c->result_op_at = c->inputs;
    c->mutant_at = c->result_op_at + RESULT_OP_BITS;
    c->noise_at = c->mutant_at + MUTANT_BITS;
    c->inputs = c->undefined_at = c->noise_at + d->noise_bits;
    c->outputs = c->extra_at + d->extra_bits;
    return c;
}

circuit *blank_circuit(const design *d)
{
    circuit *c = lay_out(d);
    netlist *n = c->netlist = netlist_new(aig_new());
    for (unsigned i = 0; i < c->inputs; i++)
        g_array_append_val(n->inputs, (lit){aig_variable(n->graph)});
    for (unsigned i = 0; i < c->outputs; i++)
        g_array_append_val(n->outputs, (lit){LOW});
    return c;
}

static void connect_port(builder *b, const netlist *n, bool is_input, const char *name, unsigned at,
                         unsigned width)
{
    if (is_input) {
        set_input(b, name, (word){width, (lit *)n->inputs->data + at});
        return;
    }
    g_auto(word) value = output_value(b, name);
    if (value.width < width)
        fail("Yosys's netlist lacks the output %s", name);
    memcpy((lit *)n->outputs->data + at, value.bits, width * sizeof(lit));
}

// The inputs come first, since building an output needs them.
static void connect_ports(builder *b, const circuit *c, const netlist *n)
{
    const design *d = c->design;
    b->clock = LIT(n->inputs, CLOCK);
    connect_port(b, n, true, "result_op", c->result_op_at, RESULT_OP_BITS);
    connect_port(b, n, true, "mutant", c->mutant_at, MUTANT_BITS);
    connect_port(b, n, true, "noise", c->noise_at, d->noise_bits);
    for (control k = 0; k < IN_READY; k++)
        connect_port(b, n, true, control_names[k], k, 1);
    for (unsigned f = 0; f < d->op->field_count; f++) {
        g_autofree char *name = g_strdup_printf("f%u", f);
        connect_port(b, n, f < d->op->result, name, c->at[f], c->width[f]);
    }
    for (control k = IN_READY; k < CONTROL_COUNT; k++)
        connect_port(b, n, false, control_names[k], k, 1);
    connect_port(b, n, false, "extra", c->extra_at, d->extra_bits);
}

static char *objection_at(const design *d, yosys_reading how, const undefined_bit *bit)
{
    g_autoptr(GArray) places = source_places(d, how);
    hazard place = g_array_index(places, hazard, bit->line < places->len ? bit->line : 0);
    return place.line ? g_strdup_printf("%s (%s:%u)", bit->objection, place.file, place.line)
                      : g_strdup(bit->objection);
}

// Turns Yosys's file into gates, with the ports in a circuit's order and nothing that no output
// needs.
static char *store_gates(const design *d, yosys_reading how, const char *folder)
{
    g_autofree circuit *c = blank_circuit(d);
    g_autofree char *path = g_build_filename(folder, "netlist.il", NULL), *text = NULL;
    const rtlil_module *top = g_file_get_contents(path, &text, NULL, NULL)
                                  ? g_hash_table_lookup(parse_rtlil(text), "\\cvtsim_wrapper")
                                  : NULL;
    if (!top)
        fail("Yosys wrote no netlist of %s", d->top);
    g_autoptr(aig) g = c->netlist->graph;
    g_autoptr(netlist) n = c->netlist;
    builder *b = builder_new(g, top);
    connect_ports(b, c, n);
    if (how.has_assertions)
        g_array_append_val(n->outputs, (lit){any_assertion_fails(b)});
    finish_building(b, n->outputs);

    g_autofree bool *needed = add_needed_latches(n, b->flip_flops);
    g_autoptr(GString) origins = g_string_new(NULL);
    for (unsigned i = 0; i < b->undefined->len; i++) {
        const undefined_bit *bit = &g_array_index(b->undefined, undefined_bit, i);
        if (needed[bit->variable / 2] && bit->objection)
            return objection_at(d, how, bit);
        if (needed[bit->variable / 2]) {
            g_array_append_val(n->inputs, bit->variable);
            g_string_append_printf(origins, "%u %u\n", bit->kind, bit->line);
        }
    }
    write_aiger(n, folder, "netlist.aig");
    write_in(folder, "undefined.txt", origins->str);
    return needed[b->clock / 2] ? g_strdup("it uses its clock as data") : NULL;
}

circuit *load_circuit(const design *d, yosys_reading how, const char *folder)
{
    circuit *c = lay_out(d);
    c->netlist = read_aiger(folder, "netlist.aig");
    c->inputs = c->netlist->inputs->len;
    c->outputs = c->netlist->outputs->len;
    g_autofree char *script = read_in(folder, "script.ys");
    c->is_from_slang = strstr(script, "read_slang");
    c->undefined = g_array_new(false, false, sizeof(hazard));
    g_autofree char *origins = read_in(folder, "undefined.txt");
    g_autoptr(GArray) places = *origins ? source_places(d, how) : NULL;
    for (char *at = origins; *at; at++) {
        hazard_kind kind = (hazard_kind)strtoul(at, &at, 10);
        unsigned long line = strtoul(at, &at, 10);
        hazard origin = g_array_index(places, hazard, line < places->len ? line : 0);
        origin.kind = kind;
        origin.text = hazard_rows[kind].text;
        g_array_append_val(c->undefined, origin);
    }
    return c;
}

char *run_to_gates(const design *d, yosys_reading how, const char *folder, const char *script)
{
    char *complaint = NULL;
    g_autofree char *whole = g_strconcat(script, "write_rtlil netlist.il\n", NULL);
    return run_yosys(d, how, folder, whole, &complaint)
               ? store_gates(d, how, folder)
               : g_strconcat("Yosys says:", complaint, NULL);
}

static circuit *synthesize_alone(const design *d, yosys_reading how, char **why_not)
{
    const char *script = how.keeps_drivers_apart ? "insbuf\n" ELABORATED : ELABORATED;
    g_autofree char *fingerprint = synthesis_fingerprint(d, how);
    cache_entry entry = cache_find("netlist", ARGUMENTS(fingerprint, script));
    *why_not = NULL;
    if (entry.missing) {
        note("Synthesizing %s with Yosys...", d->top);
        *why_not = run_to_gates(d, how, entry.folder, script);
        if (*why_not) {
            cache_abandon(&entry);
            return NULL;
        }
        cache_publish(&entry, ARGUMENTS(GATE_FILES));
    }
    return load_circuit(d, how, entry.folder);
}

typedef struct {
    circuit *circuit;
    char *why_not;
} kept_netlist;

const circuit *bare_circuit(design *bare, yosys_reading how, char **why_not)
{
    bare->netlists = bare->netlists ? bare->netlists : g_hash_table_new(NULL, NULL);
    void *key =
        GINT_TO_POINTER(how.is_as_simulated + 2 * how.keeps_drivers_apart + 4 * how.has_assertions);
    kept_netlist *kept = g_hash_table_lookup(bare->netlists, key);
    if (!kept) {
        g_hash_table_insert(bare->netlists, key, kept = g_new(kept_netlist, 1));
        kept->circuit = synthesize_alone(bare, how, &kept->why_not);
    }
    *why_not = kept->why_not;
    return kept->circuit;
}

circuit *synthesize(const design *d, yosys_reading how, char **why_not)
{
    if (!d->bare)
        return synthesize_alone(d, how, why_not);
    const circuit *bare = bare_circuit(d->bare, how, why_not);
    return bare ? rewired_circuit(d, bare) : NULL;
}

void fail_without_netlist(const design *d, const char *why_not)
{
    fail("this needs a netlist of %s, and there is none that behaves like it: %s", d->top, why_not);
}
