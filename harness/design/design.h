// A design under test: its sources, its ports, and how an op's fields connect to them.
// The engines see none of that, only one generated module, cvtsim_lane, with fixed port names.
#pragma once

#include "base/options.h"
#include "ops/domain.h"

enum { UNKNOWN_LATENCY = -1, MOST_PORT_BITS = 1 << 16 };

// The type of a port, or of a part of one.
typedef struct shape shape;
struct shape {
    const char *name; // of a port or a member
    unsigned width;
    int left, right;      // the bounds of a vector or an array
    const shape *element; // of an array; NULL in a vector
    bool is_unpacked, is_union;
    GPtrArray *members; // of a struct or union, the highest first
};

typedef struct {
    shape shape;
    bool is_input, is_output; // neither: inout, or a type that cannot be connected
} port;

// One-bit signals of cvtsim_lane. The design takes the first four and gives the last two.
typedef enum { CLOCK, RESET, IN_VALID, OUT_READY, IN_READY, OUT_VALID, CONTROL_COUNT } control;
extern const char *const control_names[CONTROL_COUNT];

typedef struct {
    const op *op;    // of the run
    const op *wired; // `op`, or its whole unit if one build serves all the unit's ops
    const domain *domain;
    GPtrArray *settings;
    bool is_built_in;

    GPtrArray *source_arguments; // files, -I and -D, for the preprocessor
    char *text;                  // all sources, preprocessed
    bool is_verilog_2005;        // it uses SystemVerilog's keywords as names
    char *top, *parameters;      // "#(...)" or ""
    GPtrArray *ports;

    char *lane;
    bool has[CONTROL_COUNT];
    unsigned noise_bits;     // of the ports tied to `random`
    unsigned checked_flags;  // those that are mapped
    GPtrArray *open_outputs; // the names of those that no op maps
    GPtrArray *assumed;      // sentences on what we worked out ourselves

    int latency;
    bool latency_was_given, latency_varies;
    bool is_elastic; // our pipelines' handshake, which the cycle model predicts
} design;

// The design that the options describe, or else the built-in one for this op.
design *design_from_options(const domain *d);
// The C model as Verilog, which the build translated from its LLVM IR.
design *model_design(const domain *d);
// Whether every cycle can be predicted, and not only the order of the results.
bool has_cycle_model(const design *d);
// Changes whenever the design or its wiring does.
char *design_fingerprint(const design *d);
void assume(design *d, const char *format, ...) G_GNUC_PRINTF(2, 3);

// ---- Between the files of this folder ----

// A setting's value with ${NAME} replaced by this run's formats and options.
char *expanded(const design *d, const setting *s);
// Fails unless the text is one plain SystemVerilog expression.
void check_expression(const char *text, const char *origin);
bool is_identifier(const char *text);

// The whole path. Verilator would expand a $ in it, and its line markers cannot hold a quote, a
// backslash or a line break, so those are refused.
char *checked_path(const char *path, GFileTest kind, const char *origin);
void gather_sources(design *d);
char *preprocess(const design *d, bool for_synthesis);
// A table that the design loads is part of it. A string that names a file becomes its whole path,
// since the tools run elsewhere, and its hash, so that the cache sees a change.
char *with_tables_pinned(const design *d, const char *text);
// The preprocessed sources without their `line directives.
char *text_without_places(const design *d);
char *find_top(design *d);
// Writes design.sv and lane.sv as Verilator takes them.
void write_for_verilator(const design *d, const char *folder, const char *wrapper);
// Runs Verilator on design.sv and lane.sv, forgiving all that is only bad style.
bool run_verilator(const char *folder, const char *const *arguments, char **complaint);

void find_ports(design *d);
char *ports_text(const design *d);

// Some neighbouring bits of a port, counted from 0 at its low end.
typedef struct {
    const port *port;
    unsigned index; // of the port
    unsigned low, width;
    bool inverted;
} slice;

// Reads `~name.member[3][7:4]` and the like. Returns NULL, or what is wrong with the text.
const char *parse_slice(const design *d, const char *text, slice *s);
const char *select_part(const shape *whole, const char *selectors, unsigned *low, unsigned *width);

// One bit of a signal of cvtsim_lane; `signal` is interned, and NULL where nothing is connected.
typedef struct {
    const char *signal;
    unsigned bit;
    bool inverted;
    const setting *from;
} wire;

// For one op: what drives each bit of the design's inputs and of the lane's outputs.
typedef struct {
    design *design;
    const op *op;
    wire **inputs; // by port
    wire *results[MAX_FIELDS], controls[CONTROL_COUNT];
    bool has[CONTROL_COUNT], has_field[MAX_FIELDS];
    bool *port_is_used;
    GString *constants; // localparam lines for the ties, shared by all ops
} wiring;

// The field as the lane has it, which for an instruction is as wide as in its unit.
const field *lane_field(const op *o, unsigned f);
// The part of the seed that the op uses, which may be all that a port takes. 0 wide if none.
slice random_bits_of(const op *o);
void connect_control(wiring *w, control c, slice s, const setting *from);
void connect_field(wiring *w, unsigned f, unsigned low, slice s, const setting *from);
wiring *wire_op(design *d, const op *member, GString *constants);
void guess_connections(wiring *w);
void write_lane(design *d);
