// Vectors, stored a field to a column so that the model and the engines can run down them.
#pragma once

#include "ops/op.h"

#include <string.h>

// A stream is cut into batches that fit the processor's cache. A segment is this many batches: the
// share of one thread, run on one fresh instance of the design.
enum { BATCHES_A_SEGMENT = 16 };

enum { MARK_UNKNOWN = 1, MARK_NO_RESULT = 2, MARK_NO_FLAGS = 4 };

// Where a vector was read, and what its line lacked. MARK_UNKNOWN is for an x or z digit.
typedef union {
    struct {
        uint64_t line : 44, file : 16, marks : 4;
    };
    uint64_t word; // one more is the next line
} place;

struct batch {
    size_t count, capacity;
    uint64_t first; // the number of row 0 in its stream
    unsigned field_count, result, results_end, bytes[MAX_FIELDS];
    uint8_t *column[MAX_FIELDS]; // operands and expected results, little-endian
    uint8_t *seen[MAX_FIELDS];   // the design's results, at the same indexes
    unsigned checked_flags;      // the model may skip the flags if there are none

    size_t rows_of_one_op; // if not 0, the op changes only where the rows' numbers are multiples
    batch *sorted;         // where a unit's model puts the rows in the order of their ops

    // What a vector file or a simulation adds.
    place *place;
    bool any_marks;
    uint32_t *cycle; // of each group of `instances` rows
    unsigned instances;

    // A sweep lets an engine skip work: batches with the same pool (unless 0) differ only in the
    // swept column, and if `counting` that holds capacity-aligned consecutive values.
    uint64_t pool;
    unsigned swept;
    bool counting;
};

size_t batch_capacity(const op *o);
batch *batch_new(const op *o, size_t capacity);
// With the same operands, expected results and place in the stream.
batch *batch_copy(const op *o, const batch *b);
void batch_free(batch *b);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(batch, batch_free)
// Adds a row whose operands and expected results are zeros, growing the batch if need be.
size_t batch_append(batch *b);
// Copies operands, expected results and what was seen.
void copy_row(batch *to, size_t to_row, const batch *from, size_t from_row);
void copy_operands(batch *to, size_t to_row, const batch *from, size_t from_row, size_t count);
void copy_seen(batch *to, const batch *from, size_t row);
// Whether some rows of `seen` are unlike those of other columns. Flags count only if some are
// checked; the others must then be 0 in both.
bool seen_differs(const batch *b, size_t row, size_t count, uint8_t *const *others);
// Whether one row of `seen` has the results of a row of other columns, flags aside.
bool has_results_of(const batch *b, size_t row, uint8_t *const *others, size_t other_row);

// Where a row of `seen` is right and that of another run of the batch is not, takes the other.
// Returns whether it took any.
bool take_wrong_rows(batch *b, const batch *other_run);

// The results that are compared are the fields from `b->result` up to this one.
static inline unsigned checked_end(const batch *b)
{
    return b->checked_flags ? b->field_count : b->results_end;
}

// How many rows from this one on are known to be of the same op.
static inline size_t rows_of_same_op(const batch *b, size_t row)
{
    size_t run = MAX(b->rows_of_one_op, 1);
    return MIN(b->count - row, run - (b->first + row) % run);
}

static inline uint8_t *cell(const batch *b, unsigned f, size_t row)
{
    return b->column[f] + row * b->bytes[f];
}

static inline uint8_t *seen_cell(const batch *b, unsigned f, size_t row)
{
    return b->seen[f] + row * b->bytes[f];
}

// memcpy, without the call for the usual sizes.
static inline void copy_bytes(void *to, const void *from, size_t size)
{
    if (size == 1)
        memcpy(to, from, 1);
    else if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else if (size == 2)
        memcpy(to, from, 2);
    else
        memcpy(to, from, size);
}

// Bits that lie within eight bytes of their first one. Columns are padded for the over-read.
static inline uint64_t get_bits(const uint8_t *bytes, unsigned bit, unsigned width)
{
    uint64_t word;
    memcpy(&word, bytes + bit / 8, sizeof word);
    return word >> bit % 8 & ones(width);
}

static inline void put_bits(uint8_t *bytes, unsigned bit, unsigned width, uint64_t value)
{
    if (bit % 8 == 0 && width % 8 == 0) { // no neighbouring bits to keep
        copy_bytes(bytes + bit / 8, &value, width / 8);
        return;
    }
    uint64_t word = 0, mask = ones(width) << bit % 8;
    size_t size = (bit % 8 + width + 7) / 8;
    copy_bytes(&word, bytes + bit / 8, size);
    word = (word & ~mask) | (value << bit % 8 & mask);
    copy_bytes(bytes + bit / 8, &word, size);
}

// A whole field, or the low 64 bits of a wider one.
static inline uint64_t get_field(const batch *b, unsigned f, size_t row)
{
    return get_bits(cell(b, f, row), 0, 8 * b->bytes[f]);
}

static inline uint64_t get_seen(const batch *b, unsigned f, size_t row)
{
    return get_bits(seen_cell(b, f, row), 0, 8 * b->bytes[f]);
}

static inline void set_field(batch *b, unsigned f, size_t row, uint64_t value)
{
    copy_bytes(cell(b, f, row), &value, MIN(b->bytes[f], sizeof value));
}

static inline void set_all_ones(const op *o, batch *b, unsigned f, size_t row)
{
    unsigned width = o->fields[f].width;
    memset(cell(b, f, row), 0xFF, width / 8);
    if (width % 8)
        cell(b, f, row)[width / 8] = (uint8_t)ones(width % 8);
}
