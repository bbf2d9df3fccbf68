// A unit as data: its fields, its ops and its assumptions. Each file in units/ fills in these rows,
// and the library, the formal model and the command all read them.
#pragma once

#include "format.h"

// formal/describe.c stops the build of a unit that goes past one of these.
enum {
    MAX_FIELDS = 16,
    MAX_FIELD_BYTES = 8 * CVT_MAX_LANES,
    MAX_MEMBERS = 128,
    MAX_ASSUMPTIONS = 15,
};

// A unit's rows leave field 0 empty. In the command's vectors it holds the op's number.
enum { FIRST_FIELD = 1 };

typedef enum {
    ROLE_OP,          // which op of a unit
    ROLE_VALUE,       // the elements to convert
    ROLE_SEED,        // random bits for stochastic rounding
    ROLE_KEPT,        // passes through to the result
    ROLE_MASK,        // switches lanes off
    ROLE_MODE,        // changes how an element converts
    ROLE_SELECT,      // changes where elements come from or go
    ROLE_MODIFIER,    // changes an element before it converts
    ROLE_SCALE,       // a block's scale, as an operand
    ROLE_TENSOR,      // an f32 that scales every block of a tensor
    ROLE_RESULT,      // the converted elements
    ROLE_SIDE_RESULT, // a result in which no element lands, such as a block's scale
    ROLE_FLAGS,       // of SRC_to_DST, which a design need not have
} field_role;

typedef struct {
    const char *name;
    unsigned width;
    field_role role;
    unsigned values; // if not 0, only those below this are valid
} field;

// One element's way through one vector. The model functions do not use it: it tells corners,
// coverage and diagnosis where to look.
typedef struct {
    unsigned field, bit;               // where it comes from
    unsigned result_field, result_bit; // where it lands
    int seed_field;                    // or -1
    unsigned seed_bit, mask_bit;
    uint64_t x; // as it enters the rounding core
    uint32_t seed;
    bool masked_off, mask_is_mixed;
    cvt_policy policy;
    uint8_t block_scale; // of a block, or of an op that has a scale
    uint32_t tensor;
    bool own_rounding; // the op's `amend` decides which way it goes
} lane;

// A reading of the vendor's documents that no device has confirmed.
typedef struct {
    const char *name;
    const char *mismatches;    // what the other reading would give
    const char *const *probes; // "OP OPERANDS... # what each answer means"; ends with NULL
} assumption;

typedef struct cvt_unit cvt_unit;

// `cells` points at one vector: a little-endian cell for each of the unit's fields.
struct cvt_op {
    const cvt_unit *unit;
    const char *name, *summary; // the name is UNIT.OP
    cvt_format src, dst;
    unsigned lanes;
    unsigned widths[MAX_FIELDS];  // of the unit's fields; 0 for one that this op lacks
    field_role roles[MAX_FIELDS]; // only where they are not the unit's
    // Writes the results, whose cells start as zeros. It is INLINE, and becomes Verilog too.
    void (*model)(const cvt_op *op, uint8_t *const *cells);
    // NULL for an op that converts nothing, which has one value and one result.
    lane (*lane)(const cvt_op *op, uint8_t *const *cells, unsigned k);
    // The unit's assumptions that a lane's result rests on, a bit each. With `seen`, only those
    // whose other reading would give that result. NULL if there are none.
    unsigned (*rests_on)(const cvt_op *op, const lane *l, const uint64_t *seen);
    // The rest are optional. Where an op does to a lane what no policy can say, this corrects the
    // stages that the policy gave, and returns the rule in words; else it returns NULL.
    const char *(*amend)(const cvt_op *op, const lane *l, cvt_stages *stages);
    // Where lanes share a seed: what it must be for lane k to get the wanted one.
    uint32_t (*seed_for_lane)(unsigned k, uint32_t wanted);
    unsigned scale_bit; // where the e8m0 lies in a field with ROLE_SCALE
};

struct cvt_unit {
    const char *name, *summary;
    const field *fields; // the operands, then the results, each as wide as any op needs it
    unsigned field_count;
    const cvt_op *ops;
    unsigned op_count;
    const assumption *assumptions;
    unsigned assumption_count;
    // Operands that mixed vector files may lack, as their ops did: a bit each.
    unsigned later_fields;
};

// An array and its length, as two members of a row.
#define ROWS(array) (array), sizeof(array) / sizeof *(array)
#define PROBES(...) ((const char *const[]){__VA_ARGS__, NULL})

// In the formal model, such a function is one module with all its constants folded, however often
// it is called. Its name starts with cvt_model_. Elsewhere both marks would only slow the build.
#ifdef FORMAL_MODEL
#define FORMAL_MODULE __attribute__((noinline, flatten)) static
#define UNROLLED_IF_FORMAL _Pragma("GCC unroll 128")
#else
#define FORMAL_MODULE static
#define UNROLLED_IF_FORMAL
#endif

extern const cvt_unit *const cvt_units[]; // ends with NULL

INLINE bool is_result(const field *f)
{
    return f->role >= ROLE_RESULT;
}

// The highest valid value; all ones for a field of 64 bits or more.
INLINE uint64_t field_highest(const field *f)
{
    return f->values ? f->values - 1 : low_bits(f->width);
}

// A power of two, as C and Verilator store integers.
INLINE unsigned cell_bytes(const field *f)
{
    unsigned bytes = 1;
    while (8 * bytes < f->width)
        bytes *= 2;
    return bytes;
}

// One of the unit's fields, as this op has it.
INLINE field field_of(const cvt_op *op, unsigned f)
{
    field own = op->unit->fields[f];
    own.width = op->widths[f];
    own.role = op->roles[f] ? op->roles[f] : own.role;
    own.values = own.values > low_bits(own.width) ? 0 : own.values;
    return own;
}

// These two take up to eight bytes. In a model function, give them 1, 2, 4 or 8 at a fixed place.
INLINE uint64_t read_bytes(const uint8_t *from, unsigned count)
{
    uint64_t value = 0; // little-endian, as on every host that the library supports
    __builtin_memcpy(&value, from, count);
    return value;
}

INLINE void write_bytes(uint8_t *to, unsigned count, uint64_t value)
{
    __builtin_memcpy(to, &value, count);
}

// A control that the op lacks counts as 0.
INLINE unsigned control_in(const cvt_op *op, uint8_t *const *cells, unsigned f)
{
    return op->widths[f] ? *cells[f] : 0;
}

INLINE bool holds_nan(cvt_format format, uint64_t code)
{
    const cvt_format_row row = row_of(format);
    return is_nan_code(&row, code >> row.pad);
}

// Returns what the op's `amend` does.
INLINE const char *trace_unit_lane(const cvt_op *op, const lane *l, cvt_stages *stages)
{
    cvt_plan plan;
    cvt_prepare(op->src, op->dst, &l->policy, &plan);
    cvt_trace(&plan, l->x, l->seed, stages);
    return op->amend ? op->amend(op, l, stages) : NULL;
}

INLINE cvt_stages stages_of_lane(const cvt_op *op, const lane *l)
{
    cvt_stages stages;
    trace_unit_lane(op, l, &stages);
    return stages;
}
