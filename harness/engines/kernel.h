// Compiles a netlist to bit-parallel C: a gate or a few are one instruction on a vector register,
// and each bit of that register carries a test vector of its own.
#pragma once

#include "formal/aig.h"

// Where the netlist's ports lie: a plane number each, and the bytes between planes.
typedef struct {
    const unsigned *input_plane, *output_plane;
    size_t pitch;
} plane_map;

typedef struct {
    // One clock cycle, on `bytes` bytes of each plane. `work` holds what crosses between the
    // functions that a large netlist is cut into.
    void (*step)(const void *inputs, void *outputs, void *state, void *work);
    size_t bytes, work_bytes;
} kernel;

// The bytes of the widest vector register.
size_t kernel_bytes(void);
kernel compile_netlist(const netlist *whole, plane_map planes);
