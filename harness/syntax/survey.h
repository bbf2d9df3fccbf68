// Finds the hazards in a design's tree.
#pragma once

#include "syntax/access.h"
#include "syntax/hazard.h"

// Whether a $readmem's file defines that many words. With no name, whether each table's does.
typedef bool table_test(const char *name, uint64_t words, const void *data);

// Adds those from which there is a way to the top's `outputs`, which are VARs. `warnings` are
// Verilator's.
void find_hazards(const flow *f, const GPtrArray *outputs, const char *warnings,
                  table_test *is_whole_table, const void *data, GArray *hazards);
// Adds a statement that leads to those outputs in one view of a design and is not in the other.
void compare_views(const flow *simulated, const GPtrArray *outputs, const flow *synthesized,
                   GArray *hazards);

// ---- Between survey.c, values.c, scheduling.c and simulation.c ----

#define NEVER_RUNS "an always @* that reads nothing, and so never runs"
#define ACCESS(array, i) g_array_index(array, bit_access, i)

typedef struct {
    const flow *flow;
    GPtrArray *footprints;
    GHashTable *live;   // all that leads to the outputs
    GHashTable *data;   // the same, but for what leads only to clocks
    GHashTable *shared; // the live VARs that carry a value from one run of a process to another
    GHashTable *driven; // from a VAR to all its writes
    GArray *hazards;
} survey;

G_GNUC_PRINTF(4, 5)
void report_hazard(const survey *s, hazard_kind kind, const node *at, const char *format, ...);
void survey_values(const survey *s, const GPtrArray *outputs, const char *warnings,
                   table_test *is_whole_table, const void *data);
void survey_scheduling(const survey *s);
// After the others.
void survey_simulation(const survey *s, const char *warnings);
// Whether a variable can change once the simulation has started.
bool ever_changes(const flow *f, const node *variable);
// Whether a statement gives a flip-flop a random value to power up with.
bool is_random_start(const flow *f, const statement *each);
