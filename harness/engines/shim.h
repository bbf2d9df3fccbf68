// What a Verilated design offers the harness. shim.cpp is compiled with each design.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { SHIM_FIELDS = 10 };

// The pins of some copies of cvtsim_wrapper, which share their controls and step together.
typedef struct pins pins;
struct pins {
    unsigned instances;
    uint8_t *reset, *in_valid, *out_ready, *result_op, *noise, *extra;
    uint8_t *field[SHIM_FIELDS];            // as a batch's column, a row an instance
    const uint64_t *in_ready, *out_valid;   // a bit an instance
    void (*settle)(pins *p);                // takes the inputs and brings the outputs up to date
    void (*clock)(pins *p);                 // the rising edge
    void (*record)(pins *p, uint64_t time); // adds to the waveform, or is NULL
    void (*destroy)(pins *p);
    bool is_muted; // its assertions do not count just now
};

// What flip-flops, undriven nets and x values hold at the start. These are Verilator's numbers.
typedef enum { START_ZEROS, START_ONES, START_RANDOM, START_COUNT } start_values;

// What the design asks of the harness.
typedef struct {
    const void *design;
    // It has ended the simulation. This does not return.
    void (*stop)(const char *what, const char *file, int line);
    // Whether a $stop at this place counts even while muted.
    bool (*always_counts)(const void *design, const char *file, int line);
    // The path of a file that it wants to read.
    const char *(*locate)(const void *design, const char *name);
} shim_host;

typedef pins *shim_create(start_values start, int seed, const char *wave_path, shim_host host);

#ifdef __cplusplus
}
#endif
