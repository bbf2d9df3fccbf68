// Builds gates from Yosys's cells, before any of its passes has given an undefined value a
// convenient one. Each such value becomes a variable that knows where it came from. Only what the
// outputs need is built, and constants fold as we go, so this takes milliseconds where Yosys's own
// mapping takes a minute.
#pragma once

#include "formal/rtlil.h"
#include "formal/words.h"
#include "syntax/hazard.h"

// A variable that stands for a value which the design does not define, or which we cannot build.
typedef struct {
    lit variable;
    hazard_kind kind;
    unsigned line;
    const char *objection; // if not NULL, why no netlist that needs it will do
} undefined_bit;

typedef struct instance instance;

typedef struct {
    aig *graph;
    lit clock;
    instance *top;
    GArray *flip_flops, *undefined; // latch, undefined_bit
    GArray *stand_ins;              // variables for values that were not yet built
    GArray *x_conditions;           // by node: one more than is_x, or 0 if not yet known
    GHashTable *steady_while_high;  // the nodes of the latches that close while the clock is
    GQueue unfinished;              // flip-flops and memories that lack their next values
} builder;

builder *builder_new(aig *g, const rtlil_module *top);
// Gives an input of the top its value. Any other input is 0.
void set_input(builder *b, const char *port, word value);
// The value of an output of the top; no bits if there is none.
word output_value(builder *b, const char *port);
// Whether any of the design's assertions fails.
lit any_assertion_fails(builder *b);
// Builds what the flip-flops still need, and puts the final values into `outputs`.
void finish_building(builder *b, GArray *outputs);

// ---- Between gates.c, operators.c and storage.c ----

struct instance {
    const rtlil_module *module;
    instance *parent;
    const rtlil_cell *cell; // in the parent
    lit *values;            // by net
    word *results;          // by cell
    instance **children;    // by cell
    GHashTable *memories;   // their words
};

// A cell of an instance, and the line to blame for what is undefined in it.
typedef struct {
    builder *builder;
    instance *instance;
    const rtlil_cell *cell;
    unsigned line;
} site;

static inline bool is_cell(site s, const char *type)
{
    return g_str_equal(s.cell->type, type);
}

word value_of_bits(site s, signal_bits bits);
word input_of(site s, const char *port);
// A one-bit input, with its polarity taken into account. `otherwise` if the cell lacks it.
lit control_of(site s, const char *port, lit otherwise);
word undefined_word(site s, hazard_kind kind, unsigned width);
word objection_word(site s, const char *why, unsigned width);
// When a simulator has an x there, given this cycle's undefined values.
lit is_x(builder *b, lit l);
// Makes all of `y` undefined when `when` holds.
void spoil_if(site s, word y, lit when);
// A variable that will be replaced by `*value` once all is built.
lit stand_in(builder *b, const lit *value, unsigned line);

word build_operator(site s, unsigned width);
bool is_storage(const rtlil_cell *cell);
word build_storage(site s, unsigned width);
void finish_storage(builder *b, void *unfinished);
// The entry of a list that an address picks, or `outside`. The first has address `first`.
word pick_entry(aig *g, word entries, int64_t first, word address, word outside);

static inline bool is_tristate_buffer(site s)
{
    return is_cell(s, "$tribuf") || is_cell(s, "$_TBUF_");
}
