// A design under test: its sources, its ports, and how an op's fields connect to them.
// The engines see none of that, only one generated module, cvtsim_wrapper, with fixed port names.
#pragma once

#include "base/config.h"
#include "base/each.h"
#include "base/tool.h"
#include "ops/domain.h"

enum { UNKNOWN_LATENCY = -1, DEEPEST_PIPELINE = 1024, MOST_RESET_CYCLES = 256 };
enum { MOST_PORT_BITS = 1 << 16 };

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
    bool is_checked;          // some bit of this output is
    bool is_varied;           // some bit of this input carries an operand or is random
    bool is_random;           // some bit is tied to `random`
    bool is_behind_adapter;   // then it is neither an input nor an output of the wrapper's instance
    unsigned noise_at;        // then, where the port's bits lie among the wrapper's `noise`
    GPtrArray *tie_values;    // from --tie-values: its bytes for the first vectors
} port;

// One-bit signals of cvtsim_wrapper. The design takes the first four and gives the last two.
typedef enum { CLOCK, RESET, IN_VALID, OUT_READY, IN_READY, OUT_VALID, CONTROL_COUNT } control;
extern const char *const control_names[CONTROL_COUNT];

// Where one bit comes from. A constant is 0, or 1 if it is inverted.
typedef struct {
    enum { FROM_NOTHING, FROM_CONSTANT, FROM_CONTROL, FROM_FIELD, FROM_NOISE, FROM_PORT } source;
    unsigned index, bit; // index: of the control, field or port
    bool inverted;
    const setting *from;
} wire;

// The sources as a simulator reads them, or as synthesis does: with SYNTHESIS defined, and without
// what lies under translate_off. One preprocessed text is all that the tools read and the cache
// hashes, so no included file is missed and no path reaches a tool's script.
typedef struct {
    bool is_for_synthesis;
    GPtrArray *libraries; // the -v files, and those in which Verilator found modules
    char *text;
    char *tree_folder;       // in the cache
    const struct flow *flow; // of that tree, once it is needed
} view;

// What stands between the wrapper and a design whose blocks have another shape.
typedef struct {
    char *modules, *instance; // the second is a module's name and its parameters
    GPtrArray *real_ports, *open_outputs;
    bool has_beats;
} block_adapter;

typedef struct design design;
struct design {
    const op *op;    // of the run
    const op *wired; // `op`, or its whole unit if one build serves all the unit's ops
    const domain *domain;
    GPtrArray *settings;
    bool is_built_in;

    GPtrArray *files, *library_files, *folders; // whole paths
    GPtrArray *definitions;                     // -D and +libext+ arguments
    view *simulated, *synthesized;              // the second's text may still be NULL
    GHashTable *tables; // the files that it reads, from their names in the design to whole paths
    bool builds_table_names; // so that only running it shows them
    bool is_verilog_2005;    // it uses SystemVerilog's keywords as names
    char *top, *parameters;  // "#(...)" or ""
    const char *module;      // `top`, or if that is a function the module that calls it
    char *function_caller;   // the text of that module, which ends each view's; else NULL
    GPtrArray *ports;

    design *scale_model; // beside the model of a quantiser's element

    char *wrapper;
    const block_adapter *adapter; // or NULL
    const struct wiring *wiring;  // of its first op
    design *bare;                 // the build that it shares with other cases, or NULL...
    struct pin_map *pins;         // ...and how it is wired to that
    unsigned scale_bits;          // of the port that takes --scale
    bool has[CONTROL_COUNT];
    const setting *guessed[CONTROL_COUNT]; // NULL where the user has said
    bool reset_guess_is_flipped;           // since running the design showed it wrong
    unsigned noise_bits;                   // of the ports with a random tie
    uint64_t noise_seed;
    bool makes_seed, shows_seed; // --sr-source internal, and whether `extra` holds the seed
    unsigned checked_flags;      // those that are mapped
    unsigned extra_bits;         // the outputs under --expect, as the wrapper's `extra`
    wire *expected[MAX_MEMBERS]; // what each of those must be, by an op's number
    GPtrArray *open_outputs;     // the parts of outputs that nothing accounts for
    GPtrArray *assumed;          // sentences on what we worked out ourselves

    // What a bare design keeps for its cases, once one has asked for it.
    void (*simulator)(void);
    GArray *hazards;
    GHashTable *netlists;
    bool hides_undefined; // from the outputs, in all of them

    int latency;
    bool latency_was_given, latency_varies;
    bool is_elastic; // our pipelines' handshake, which the cycle model predicts
    bool is_loose;   // a stalled result may change, and valid may wait for ready
    unsigned reset_cycles;
};

// The design that the options describe, or else the built-in one for this op. Those that differ
// only in their wiring are read once, and share their views.
design *design_from_options(const domain *d);
// The C model as Verilog, which the build translated from its LLVM IR.
design *model_design(const domain *d);
design *copy_of_design(const design *d);
// Connects the ports and writes the wrapper.
void wire_design(design *d);
// Does so again, with the other polarity for a reset that was guessed.
void flip_reset_guess(design *d);
// Whether every cycle can be predicted, and not only the order of the results.
bool has_cycle_model(const design *d);
// The cycles that it is held in reset, or with none left to run empty.
unsigned reset_length(const design *d);
// A copy whose reset lasts until it has surely run empty.
design *with_long_reset(const design *d);
// Whether one cycle of reset must do whatever its handshake is doing, with no idle cycles after.
static inline bool resets_in_stream(const design *d)
{
    return d->is_elastic && d->has[RESET] && d->reset_cycles == 1;
}
// Whether an offer must stay until it is taken. Between beats, in_valid chooses the bubbles.
static inline bool offers_stand(const design *d)
{
    return !d->adapter || !d->adapter->has_beats;
}
// Changes whenever anything that a tool reads of the design does, or its wiring.
char *design_fingerprint(const design *d);
// The whole path of every source and table, sorted.
GPtrArray *files_read(const design *d);
void assume(design *d, const char *format, ...) G_GNUC_PRINTF(2, 3);

const char *synthesis_text(const design *d);
// The hazards in its tree from which there is a way to a checked output.
GArray *hazards_of(const design *d);
// Of its assertions that may fail while it runs: whether there are any, whether one depends on the
// operands, and whether one is the promise of a unique or priority case.
typedef struct {
    bool exist, read_operands, include_cases;
} assertions;
assertions assertions_of(const design *d);
// Whether a $stop, $error or $fatal at this place is in an initial block.
bool stops_at_start(const design *d, const char *file, unsigned line);

// A file that the design reads, by the name that it gives: in the current folder as for any
// simulator, or else beside a source or in an include folder. Notes it among the tables.
const char *table_path(const design *d, const char *name);
// A line for each table, with its hash.
char *tables_text(const design *d);

static inline bool bit_of(const uint8_t *bytes, unsigned bit)
{
    return bytes[bit / 8] >> bit % 8 & 1;
}

// The bytes of `noise` or `extra` for one instance.
static inline size_t word_bytes(unsigned bits)
{
    return (bits / 64 + 1) * sizeof(uint64_t);
}

// Fills in the noise of a stream's vector.
void draw_noise(const design *d, uint64_t number, uint8_t *noise);
// Fills in what the outputs under --expect must be for a row, which has this number in its stream.
void expected_extras(const design *d, const batch *b, size_t row, uint64_t number, uint8_t *extra);
// Appends each randomly tied port's value in some vectors' noise, as --tie-values options.
void append_tie_values(GString *command, const design *d, const GPtrArray *noises);
// A copy of the design in which the first vectors get this noise.
design *with_tie_values(const design *d, const GPtrArray *noises);

// Writes design.sv and wrapper.sv as Verilator takes them.
void write_for_verilator(const design *d, const char *text, const char *folder,
                         const char *wrapper);
// Runs Verilator, forgiving all that is only bad style.
tool_result run_verilator(const char *folder, const char *const *arguments);

// The field as the wrapper has it, which for an instruction is as wide as in its unit.
const field *wrapper_field(const op *o, unsigned f);
// A setting's value with ${NAME} replaced by this run's formats and options.
char *expanded(const design *d, const setting *s);

// What a pattern for the language's own words must pass over: comments and strings.
#define NOT_IN_TEXT "(?://[^\\r\\n]*|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\\n]|\\\\.)*+\")(*SKIP)(*F)|"
