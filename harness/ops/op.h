// The op table. An op's row names its fields and points at its model; generation, parsing, port
// mapping, sweeps, proofs and help all read that row.
#pragma once

#include "block/block.h"
#include "ops/formats.h"
#include "unit.h"

#include <glib.h>

typedef enum {
    OP_ELEMENT,     // SRC_to_DST, alone or in a pack
    OP_INSTRUCTION, // a member of a unit
    OP_UNIT,        // its members, mixed
    OP_CLASSIFY,
    OP_BLOCK,      // quantises or dequantises a block: see ops/block.h
    OP_BLOCK_PART, // one element's share of that
} op_kind;

typedef struct op op;
typedef struct batch batch;
// Fills in the expected results of some rows.
typedef void model_function(const op *o, batch *b, size_t first, size_t count);

struct op {
    const char *name, *summary;
    op_kind kind;
    const char *design; // NAME.ini describes its built-in RTL and its formal model; or NULL
    // Operands, then results, then any flags; one that the op lacks has width 0. All ops of a unit
    // keep a field at the same index, with the op's number at index 0, so that they can share
    // batches and one build of the design.
    field fields[MAX_FIELDS];
    cvt_format src, dst;
    unsigned lanes;
    model_function *model;
    // NULL where the op is no use of the rounding core.
    lane (*lane)(const op *o, const batch *b, size_t row, unsigned k);

    cvt_policy policy; // of an op that takes the element options
    cvt_block block;   // of a block op or a part of one, with the same policy; else its size is 0
    block_direction direction;

    // Filled in by the table.
    cvt_plan plan;
    block_plan block_plan;
    unsigned result, results_end; // the first result, and the flags or else `field_count`
    unsigned field_count;
    unsigned bytes[MAX_FIELDS];  // a column's stride in a batch
    unsigned src_bits, dst_bits; // an element's width
    const cvt_unit *rows;        // of a unit and of its instructions, else NULL
    const op *unit;              // of an instruction, else NULL
    unsigned number;             // within that unit
    unsigned member_count;       // 1 unless a unit
    const op *members[MAX_MEMBERS];
};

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
// Works out what follows from the fields. `layout` is the op whose batches this one uses.
void derive_op(op *o, const op *layout);
// A unit or one of its instructions, or NULL.
op *unit_op_named(const char *name);
// The model's row of an instruction.
const cvt_op *row_of_op(const op *o);

// The index of a field that the op has, or -1.
int field_named(const op *o, const char *name);
int field_with_role(const op *o, field_role role);
// Whether the op's own vectors hold this field.
bool is_in_vector(const op *o, unsigned f);
// Names separated by spaces, of the fields from `first` up to `end`.
char *field_names(const op *o, unsigned first, unsigned end);

// Fills in the expected results.
void run_model(const op *o, batch *b);
// The op of one vector: `o`, or the member that a unit's vector names.
const op *op_of_row(const op *o, const batch *b, size_t row);
cvt_stages trace_lane(const op *o, const lane *l);
// What the lane's element would give under another policy.
uint64_t convert_lane(const op *o, const lane *l, cvt_policy policy);
// The field in which an instruction takes a scale, or -1; and the e8m0 in it.
int instruction_scale_field(const op *o);
void set_instruction_scale(const op *o, batch *b, size_t row, unsigned code);
// As `rests_on` in the op's row.
unsigned assumptions_of_lane(const op *o, const lane *l, const uint64_t *seen);
unsigned assumptions_of_row(const op *o, const batch *b, size_t row);

// Whether the least sticky bit can decide the result, with the guard bit 0.
static inline bool is_directed(cvt_round mode)
{
    return mode >= CVT_RUP && mode <= CVT_RTO;
}
