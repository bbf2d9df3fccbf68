// Builds a design with Verilator and loads it.
#pragma once

#include "design/design.h"
#include "engines/shim.h"

typedef struct {
    const design *design;
    shim_create *create;
} verilated;

// Several instances in one model spread the fixed cost of each step over more vectors.
verilated verilate(const design *d, unsigned instances, bool with_wave);
pins *instantiate(const verilated *v, start_values start, uint64_t seed, const char *wave_path);
// A case's pins on those of its bare design.
pins *rewired_pins(const design *d, pins *real);

// The compiler's flags for this processor's instructions.
const char *const *processor_flags(void);
void *load_symbol(const char *library, const char *name);
