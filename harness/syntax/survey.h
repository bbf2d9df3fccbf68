// Finds the hazards in a design's tree.
#pragma once

#include "syntax/flow.h"
#include "syntax/hazard.h"

// Adds those from which there is a way to the top's `outputs`, which are VARs. `warnings` are
// Verilator's. `is_whole_table` says whether a $readmem's file defines that many words.
void find_hazards(const flow *f, const GPtrArray *outputs, const char *warnings,
                  bool (*is_whole_table)(const char *name, uint64_t words, const void *data),
                  const void *data, GArray *hazards);
// Adds a statement that leads to those outputs in one view of a design and is not in the other.
void compare_views(const flow *simulated, const GPtrArray *outputs, const flow *synthesized,
                   GArray *hazards);
