// Yosys's own text format for a design: modules of wires, cells, memories and connections.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// A constant, or from FIRST_NET on a bit of one of its module's wires.
typedef uint32_t net;
enum { NET_0, NET_1, NET_X, FIRST_NET };

typedef struct {
    unsigned width;
    net *bits; // the lowest first
} signal_bits;

// `line` is in the source that Yosys read, or 0.
typedef struct {
    const char *name;
    signal_bits bits, start; // start: its initial value, if it has one
    bool is_input, is_output;
    unsigned line;
} rtlil_wire;

typedef struct {
    unsigned width, words, line;
    int64_t first_address;
    GPtrArray *ports; // the cells that read, write or fill it, in order of precedence
} rtlil_memory;

typedef struct rtlil_module rtlil_module;

typedef struct {
    const char *type;
    GHashTable *ports;          // signal_bits by name, for its parameters too
    const rtlil_module *module; // if it is an instance
    const rtlil_memory *memory; // if it is a memory's port
    unsigned number, line;
    bool is_parallel_case, is_assertion;
} rtlil_cell;

// One of a net's drivers: a bit of a cell's port, or with no cell another net.
typedef struct rtlil_driver rtlil_driver;
struct rtlil_driver {
    const rtlil_cell *cell;
    const char *port;
    unsigned bit;
    const rtlil_driver *next;
};

typedef struct {
    const rtlil_wire *wire;
    const rtlil_driver *drivers;
} rtlil_net;

struct rtlil_module {
    GHashTable *wires, *memories;
    GPtrArray *cells;
    GArray *nets;
};

// The modules by their names, which like all of the user's start with \. It cuts up the text, and
// points into it.
GHashTable *parse_rtlil(char *text);
// No bits if the cell has no such port or parameter.
signal_bits port_of(const rtlil_cell *cell, const char *name);
uint64_t parameter_of(const rtlil_cell *cell, const char *name);
