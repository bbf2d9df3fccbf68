// The op table. An op's row names its fields and points at its model; generation, parsing, port
// mapping, sweeps, proofs and help all read that row.
#pragma once

#include "ops/formats.h"

#include <glib.h>

enum { MAX_FIELDS = 10, MAX_FIELD_BYTES = 8 * CVT_MAX_LANES, MAX_MEMBERS = 32 };

typedef enum {
    ROLE_OP,       // which op of a unit
    ROLE_VALUE,    // the elements to convert
    ROLE_SEED,     // random bits for stochastic rounding
    ROLE_KEPT,     // passes through to the result
    ROLE_MASK,     // switches lanes off
    ROLE_MODE,     // changes how an element converts
    ROLE_SELECT,   // changes where elements come from or go
    ROLE_MODIFIER, // changes an element before it converts
    ROLE_RESULT,
    ROLE_FLAGS,
} field_role;

typedef struct {
    const char *name;
    unsigned width; // 0: this op lacks the field
    field_role role;
    unsigned values; // if not 0, only those below this are valid
} field;

// One element's way through one vector.
typedef struct {
    unsigned field, bit; // where it comes from
    unsigned result_bit; // where it lands
    int seed_field;      // or -1
    unsigned seed_bit;
    uint64_t x; // as it enters the rounding core
    uint32_t seed;
    bool masked_off, mask_is_mixed;
    cvt_policy policy;
} lane;

// A reading of the vendor's documents that no device has confirmed.
typedef enum { A1, A2, A3, A4, A5, A6, A7, A8, ASSUMPTION_COUNT } assumption;

typedef enum {
    OP_ELEMENT,     // SRC_to_DST, alone or in a pack
    OP_INSTRUCTION, // a member of a unit
    OP_UNIT,        // its members, mixed
    OP_CLASSIFY,
} op_kind;

typedef struct op op;
typedef struct batch batch;
// Fills in the expected results of some rows.
typedef void model_function(const op *o, batch *b, size_t first, size_t count);

struct op {
    const char *name, *summary;
    op_kind kind;
    // Operands, then one result, then any flags. All ops of a unit keep a field at the same index,
    // with the op's number at index 0, so that they can share batches and one build of the design.
    field fields[MAX_FIELDS];
    cvt_format src, dst;
    unsigned lanes;
    model_function *model;
    // NULL where the op is no use of the rounding core.
    lane (*lane)(const op *o, const batch *b, size_t row, unsigned k);
    // The assumptions that a lane's result rests on, a bit each. With `seen`, only those whose
    // other reading would give that result.
    unsigned (*rests_on)(const op *o, const lane *l, const uint64_t *seen);

    cvt_policy policy; // of an op that takes the element options

    // Filled in by the table.
    cvt_plan plan;
    unsigned result, field_count; // the result's index is the number of operands
    unsigned bytes[MAX_FIELDS];   // a column's stride in a batch
    unsigned src_bits, dst_bits;  // an element's width
    const op *unit;               // of an instruction, else NULL
    unsigned number;              // within that unit
    unsigned member_count;        // 1 unless a unit
    const op *members[MAX_MEMBERS];
};

// A vendor unit's row.
typedef struct {
    const char *name, *summary;
    const op *ops;
    unsigned op_count;
    const char *const *probes; // "ID OP OPERANDS... # what each answer means"; ends with NULL
} unit_row;

extern const unit_row cdna3_unit, ascend_unit;
extern const unit_row *const unit_rows[]; // ends with NULL

// Takes any letter case and the formats' other names. NULL if there is no such op.
op *op_named(const char *name);
// Its usual name, or NULL.
const char *usual_op_name(const char *name);
// A copy of an op that takes the element options, with these. NULL if they do not fit it.
op *op_with_policy(const op *o, const cvt_policy *policy, cvt_status *status);
op *element_op(cvt_format src, cvt_format dst, unsigned lanes, const cvt_policy *policy,
               cvt_status *status);
// SRC_to_DST or classify_FORMAT. If the name is none, `why_not` gets the reason, or NULL.
op *element_op_named(const char *name, char **why_not);
void set_seed_field(op *o);

// The index of a field that the op has, or -1.
int field_named(const op *o, const char *name);
int field_with_role(const op *o, field_role role);
// Whether the op's own vectors hold this field.
bool is_in_vector(const op *o, unsigned f);
// The highest valid value; all ones for a field of 64 bits or more.
uint64_t field_highest(const field *f);
// Names separated by spaces, of the fields from `first` up to `end`.
char *field_names(const op *o, unsigned first, unsigned end);

// Fills in the expected results.
void run_model(const op *o, batch *b);
// The op of one vector: `o`, or the member that a unit's vector names.
const op *op_of_row(const op *o, const batch *b, size_t row);
cvt_stages trace_lane(const op *o, const lane *l);
// What the lane's element would give under another policy.
uint64_t convert_lane(const op *o, const lane *l, cvt_policy policy);
unsigned assumptions_of_row(const op *o, const batch *b, size_t row);

// Whether the least sticky bit can decide the result, with the guard bit 0.
static inline bool is_directed(cvt_round mode)
{
    return mode >= CVT_RUP && mode <= CVT_RTO;
}
