// Between the files of this folder: from a design's ports to its wrapper.
#pragma once

#include "design/sources.h"

// Some neighbouring bits of a port, counted from 0 at its low end.
typedef struct {
    port *port;
    unsigned index; // of the port
    unsigned low, width;
    bool inverted;
} slice;

// Reads `~name.member[3][7:4]` and the like. Returns NULL, or what is wrong with the text.
const char *parse_slice(const design *d, const char *text, slice *s);
const char *select_part(const shape *whole, const char *selectors, unsigned *low, unsigned *width);
// The reverse: appends names for the bits of a port that are not `taken`.
void name_other_bits(const shape *s, const char *path, const bool *taken, GPtrArray *names);

// For one op: what drives each bit of the design's inputs and of the wrapper's outputs.
typedef struct wiring {
    design *design;
    const op *op;
    wire **bits;      // by port: what drives an input, or what an output is expected to be
    bool **is_seen;   // by port: the bits of an output that are checked or ignored
    bool **is_mapped; // by port: those that carry a field or a handshake signal
    wire *results[MAX_FIELDS], controls[CONTROL_COUNT];
    wire *extras; // the outputs under --expect
    bool has[CONTROL_COUNT], has_field[MAX_FIELDS];
    bool *port_is_used;
} wiring;

// The part of the seed that the op uses, which may be all that a port takes. 0 wide if none.
slice random_bits_of(const op *o);
void connect_control(wiring *w, control c, slice s, const setting *from);
void connect_field(wiring *w, unsigned f, unsigned low, slice s, const setting *from);
wiring *new_wiring(design *d, const op *member);
wiring *wire_op(design *d, const op *member);
// The same for a design that needs an adapter, whose ports become the design's. Else NULL.
wiring *wire_through_adapter(design *d);
void guess_connections(wiring *w);
#define SEED_NAMES "seed|rand|lfsr|entropy"
// Finds the output bits that none of these wirings checks or ignores.
GPtrArray *open_outputs_of(const design *d, const wiring *const *wirings, unsigned count);
// `ops` has a wiring for each op of `d->wired`.
void write_wrapper(design *d, wiring *const *ops);
