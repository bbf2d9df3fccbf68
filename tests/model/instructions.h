// Random vectors of one op, through its model function and through each instruction set's kernel.
#pragma once

#include "searched.h"

#include <unit.h>

enum { VECTORS = 37, WIDEST_CELL = 256 }; // some for whole SIMD vectors, and some for a tail

// Both take one vector's cells, in the order of the unit's columns. The first improves on uniform
// operands, and the second writes the right result into a cell of zeros.
typedef void steering(const cvt_op *op, uint8_t *const *cells);
typedef void description(const cvt_op *op, uint8_t *const *cells, uint8_t *result);

static inline void expect_same(const cvt_op *op, const char *way, const uint8_t *seen,
                               const uint8_t *right, size_t bytes)
{
    for (size_t i = 0; i < bytes && !g_test_failed(); i++) {
        if (seen[i] != right[i])
            g_test_fail_printf("%s, %s: byte %zu is %02X, not %02X", op->name, way, i, seen[i],
                               right[i]);
    }
}

// A field that the op lacks gets noise, which must not matter.
static inline void check_instruction(const cvt_op *op, steering *steer, description *describe)
{
    static _Alignas(uint64_t) uint8_t data[MAX_FIELDS][VECTORS * WIDEST_CELL];
    uint8_t right[VECTORS * WIDEST_CELL] = {0};
    void *columns[MAX_FIELDS];
    cvt_column c;
    unsigned last = 0;
    for (unsigned row = 0; row < VECTORS; row++) {
        uint8_t *cells[1 + MAX_FIELDS], by_model[WIDEST_CELL] = {0};
        for (unsigned f = 0; f < G_N_ELEMENTS(cells); f++)
            cells[f] = by_model; // so that no cell is unset
        for (unsigned i = 0; cvt_op_column(op, i, &c); last = i++) {
            uint8_t *cell = cells[FIRST_FIELD + i] = data[i] + row * c.bytes;
            columns[i] = data[i];
            memset(cell, 0, c.bytes);
            for (unsigned bit = 0, end = c.bits ? c.bits : 8; bit < end; bit += 8)
                cell[bit / 8] = (uint8_t)(g_random_int() & ones(end - bit));
        }
        steer(op, cells + FIRST_FIELD);
        describe(op, cells + FIRST_FIELD, right + row * c.bytes);
        cells[FIRST_FIELD + last] = by_model;
        op->model(op, cells);
        expect_same(op, "its model function", by_model, right + row * c.bytes, c.bytes);
    }
    for (cvt_isa isa = FIRST_ISA; isa <= cvt_best_isa(); isa++) {
        memset(data[last], 0xA5, sizeof data[last]);
        assert_ok(cvt_run(op, columns, VECTORS, isa));
        expect_same(op, "a kernel", data[last], right, VECTORS * c.bytes);
    }
}
