// Between the files of this folder: from the options to a design's text, tree and ports.
#pragma once

#include "design/design.h"
#include "syntax/flow.h"

// Whether the two views differ in more than comments and spaces.
bool views_differ(const design *d);
// NULL, with Verilator's complaint, if it cannot elaborate the view for synthesis.
const flow *flow_of_view(const design *d, view *v, char **complaint);
// Whether anything in the design may drive an inout.
bool is_driven_inside(const design *d, const port *p);
// The VARs of the top's outputs that are checked, or of its inputs that are varied.
GPtrArray *port_variables(const design *d, bool checked_outputs);

// Notes the tables whose names are constants. False if there are others.
bool note_tables(const design *d, const flow *f);
// Whether a table defines this many words, with no x, z or address.
bool is_whole_table(const char *name, uint64_t words, const void *d);

// Fails unless the text is one plain SystemVerilog expression.
void check_expression(const char *text, const char *origin);
bool is_identifier(const char *text);
// The lines that let these expressions name what the design's packages declare.
char *imports_for(const design *d, const char *expressions);
// The bytes of a number or an expression, or NULL if it does not fit `width` bits.
uint8_t *constant_value(const design *d, const char *text, unsigned width, const char *origin);
void read_tie_values(design *d);

// The whole path. Verilator would expand a $ in it, and its line markers cannot hold a quote, a
// backslash or a line break, so those are refused.
char *checked_path(const char *path, GFileTest kind, const char *origin);
void gather_sources(design *d);
// Sets the view's text.
void preprocess(const design *d, view *v);
// Appends the arguments that give Verilator the design's macros and folders, which lie under
// `root`.
void add_source_options(GStrvBuilder *arguments, const design *d, const view *v, const char *root);
// The files that a preprocessed text came from.
GPtrArray *files_of_text(const char *text);

// Takes the module or function that --top names, or with NULL looks for the top module.
void choose_top(design *d, const setting *top);
void take_function(design *d, const setting *top);
// What the user can do about a complaint of Verilator's, as a line to append to it, or "".
const char *advice_on(const design *d, const char *complaint);
// The cache folder with Verilator's tree of a view under a module cvtsim_probe, or of all its
// modules if `probe` is empty. NULL, with the complaint, if there is none.
char *elaborate(design *d, view *v, const char *probe, char **complaint);
// The same, with the design as the probe's instance `dut`.
char *elaborate_top(design *d, view *v, char **complaint);
const node *probe_of(const node *root);
void find_ports(design *d);
// The ports of an elaborated probe's `dut`, in the small form that the cache keeps.
json_t *plain_ports(const node *root);
// The same of a module or a function.
json_t *ports_declared_in(const node *scope);
GPtrArray *ports_from(const json_t *plain_list);
char *ports_text(const design *d);
