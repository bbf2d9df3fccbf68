// Constructs through which a design may give an undefined result, or simulate as one thing and
// synthesize as another.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    // A netlist shows whether these reach a result.
    HAZARD_X,
    HAZARD_RANGE,
    HAZARD_DIVISION,
    HAZARD_UNDRIVEN,
    HAZARD_DRIVERS,
    HAZARD_LATCH,
    // Synthesis hides these.
    HAZARD_SENSITIVITY,
    HAZARD_RACE,
    HAZARD_SIMULATION,
    // The netlists of the two views show whether this matters.
    HAZARD_SYNTHESIS,
    HAZARD_KINDS,
} hazard_kind;

typedef struct {
    const char *name; // in --waive
    const char *text; // for one of which nothing more is known
} hazard_row;

extern const hazard_row hazard_rows[HAZARD_KINDS];

typedef struct {
    hazard_kind kind;
    const char *file;
    unsigned line;
    const char *text;
    bool needs_slang; // to show in a netlist: read_verilog lets some indexes wrap around
} hazard;

// Of one kind, on one line.
bool is_same_hazard(hazard a, hazard b);
// Adds one, unless that line has one of its kind.
void add_hazard(GArray *hazards, hazard h);
