// Writes a netlist as the C source of a kernel.
#pragma once

#include "engines/kernel.h"

// The last `flip_flops` inputs and outputs of `n` are the state and the next state. A vector
// register has `bytes`; one of 64 needs AVX-512.
char *kernel_source(const netlist *n, unsigned flip_flops, plane_map planes, size_t bytes);
