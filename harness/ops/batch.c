#include "ops/batch.h"

#include "base/fail.h"

enum { CACHE_BUDGET = 200 << 10, LEAST_CAPACITY = 512, MOST_CAPACITY = 16384, CACHE_LINE = 64 };

size_t batch_capacity(const op *o)
{
    size_t row_bytes = 0, capacity = MOST_CAPACITY;
    for (unsigned f = 0; f < o->field_count; f++)
        row_bytes += o->bytes[f] * (f < o->result ? 1 : 2);
    while (capacity > LEAST_CAPACITY && capacity * row_bytes > CACHE_BUDGET)
        capacity /= 2;
    return capacity;
}

// A new column is aligned and all zeros. One that grows leaves its new pages untouched, since most
// of a long suite's columns are never used.
static void *resized(void *column, size_t rows, size_t bytes)
{
    size_t size = (rows * bytes / CACHE_LINE + 2) * CACHE_LINE;
    bool is_new = !column;
    void *larger = is_new ? aligned_alloc(CACHE_LINE, size) : realloc(column, size);
    if (!larger)
        fail("out of memory");
    return is_new ? memset(larger, 0, size) : larger;
}

static void reserve(batch *b, size_t rows)
{
    for (unsigned f = 0; f < b->field_count; f++) {
        b->column[f] = resized(b->column[f], rows, b->bytes[f]);
        if (f >= b->result)
            b->seen[f] = resized(b->seen[f], rows, b->bytes[f]);
    }
    b->place = resized(b->place, rows, sizeof *b->place);
    b->cycle = resized(b->cycle, rows, sizeof *b->cycle);
    b->capacity = rows;
}

batch *batch_new(const op *o, size_t capacity)
{
    batch *b = g_new0(batch, 1);
    b->field_count = o->field_count;
    b->result = o->result;
    b->results_end = o->results_end;
    b->checked_flags = UINT8_MAX;
    memcpy(b->bytes, o->bytes, sizeof b->bytes);
    reserve(b, MAX(capacity, 1));
    return b;
}

batch *batch_copy(const op *o, const batch *b)
{
    batch *copy = batch_new(o, b->capacity);
    copy->count = b->count;
    copy->first = b->first;
    copy->checked_flags = b->checked_flags;
    for (unsigned f = 0; f < b->field_count; f++)
        memcpy(copy->column[f], b->column[f], b->count * b->bytes[f]);
    return copy;
}

void batch_free(batch *b)
{
    if (!b)
        return;
    for (unsigned f = 0; f < b->field_count; f++) {
        free(b->column[f]);
        free(b->seen[f]);
    }
    batch_free(b->sorted);
    free(b->place);
    free(b->cycle);
    g_free(b);
}

size_t batch_append(batch *b)
{
    if (b->count == b->capacity)
        reserve(b, 2 * b->capacity);
    for (unsigned f = 0; f < b->field_count; f++)
        memset(cell(b, f, b->count), 0, b->bytes[f]);
    return b->count++;
}

void copy_operands(batch *to, size_t to_row, const batch *from, size_t from_row, size_t count)
{
    for (unsigned f = 0; f < from->result; f++)
        copy_bytes(cell(to, f, to_row), cell(from, f, from_row), count * from->bytes[f]);
}

void copy_seen(batch *to, const batch *from, size_t row)
{
    for (unsigned f = from->result; f < from->field_count; f++)
        copy_bytes(seen_cell(to, f, row), seen_cell(from, f, row), from->bytes[f]);
}

void copy_row(batch *to, size_t to_row, const batch *from, size_t from_row)
{
    if (to == from && to_row == from_row)
        return;
    copy_operands(to, to_row, from, from_row, 1);
    for (unsigned f = from->result; f < from->field_count; f++) {
        copy_bytes(cell(to, f, to_row), cell(from, f, from_row), from->bytes[f]);
        copy_bytes(seen_cell(to, f, to_row), seen_cell(from, f, from_row), from->bytes[f]);
    }
    to->place[to_row] = from->place[from_row];
}

bool seen_differs(const batch *b, size_t row, size_t count, uint8_t *const *others)
{
    for (unsigned f = b->result; f < checked_end(b); f++) {
        if (memcmp(seen_cell(b, f, row), others[f] + row * b->bytes[f], count * b->bytes[f]) != 0)
            return true;
    }
    return false;
}

bool has_results_of(const batch *b, size_t row, uint8_t *const *others, size_t other_row)
{
    for (unsigned f = b->result; f < b->results_end; f++) {
        if (memcmp(seen_cell(b, f, row), others[f] + other_row * b->bytes[f], b->bytes[f]) != 0)
            return false;
    }
    return true;
}

bool take_wrong_rows(batch *b, const batch *other_run)
{
    if (!seen_differs(b, 0, b->count, other_run->seen))
        return false;
    bool took = false;
    for (size_t row = 0; row < b->count; row++) {
        if (seen_differs(b, row, 1, other_run->seen) && !seen_differs(b, row, 1, b->column)) {
            copy_seen(b, other_run, row);
            took = true;
        }
    }
    return took;
}
