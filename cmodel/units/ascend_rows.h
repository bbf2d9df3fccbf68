// Ascend's casts, a row each. The fp4 ones have calls of their own, so their rows are in cvt.h.
#pragma once

#include "../cvt.h"

// A row goes on after its summary with its count of elements and the widths of its controls.
// Append new rows: the order numbers the ops in vector files and in the RTL.
// clang-format off
#define ASCEND_BYTE_OPS(ROW) /*                                                                                           n  part sat keepnan hybrid */ \
    ROW(F32_TO_E4M3,  "f32_to_e4m3",  ascend_to_bytes,   F32,  E4M3, "64 f32 to e4m3, into one byte of every four",       64, 2,  1,  1,      0) \
    ROW(F32_TO_E5M2,  "f32_to_e5m2",  ascend_to_bytes,   F32,  E5M2, "64 f32 to e5m2, into one byte of every four",       64, 2,  1,  1,      0) \
    ROW(F32_TO_HIF8,  "f32_to_hif8",  ascend_to_bytes,   F32,  HIF8, "64 f32 to hif8, into one byte of every four",       64, 2,  1,  0,      1) \
    ROW(F16_TO_HIF8,  "f16_to_hif8",  ascend_to_bytes,   F16,  HIF8, "128 f16 to hif8, into one byte of every two",      128, 1,  1,  0,      1) \
    ROW(E4M3_TO_F32,  "e4m3_to_f32",  ascend_from_bytes, E4M3, F32,  "64 e4m3, from one byte of every four, to f32",      64, 2,  0,  0,      0) \
    ROW(E5M2_TO_F32,  "e5m2_to_f32",  ascend_from_bytes, E5M2, F32,  "64 e5m2, from one byte of every four, to f32",      64, 2,  0,  0,      0) \
    ROW(HIF8_TO_F32,  "hif8_to_f32",  ascend_from_bytes, HIF8, F32,  "64 hif8, from one byte of every four, to f32",      64, 2,  0,  0,      0) \
    ROW(HIF8_TO_F16,  "hif8_to_f16",  ascend_from_bytes, HIF8, F16,  "128 hif8, from one byte of every two, to f16",     128, 1,  0,  0,      0) \
    ROW(BF16_TO_E8M0, "bf16_to_e8m0", ascend_to_bytes,   BF16, E8M0, "128 bf16's exponents, into one byte of every two", 128, 1,  0,  0,      0) \
    ROW(E8M0_TO_BF16, "e8m0_to_bf16", ascend_from_bytes, E8M0, BF16, "128 e8m0, from one byte of every two, to bf16",    128, 1,  0,  0,      0)
// clang-format on

#define ASCEND_OPS(ROW) CVT_ASCEND_OPS(ROW) ASCEND_BYTE_OPS(ROW)

#define ASCEND_ID(id, ...) ASCEND_##id,
typedef enum { ASCEND_OPS(ASCEND_ID) ASCEND_OP_COUNT } ascend_op;

// What holds for a whole register.
typedef struct {
    unsigned part;
    cvt_round round;
    bool sat, keepnan, hybrid;
} ascend_controls;
