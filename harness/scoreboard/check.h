// The one loop behind every checking command: stimulus, model, engine, compare.
#pragma once

#include "engines/engine.h"
#include "scoreboard/tally.h"
#include "stimulus/source.h"

typedef struct {
    source *source;
    const engine *engine;  // NULL if the results are in the source's files
    const op *op;          // whose results are expected; by default the source's
    const coverage *goals; // or NULL
    unsigned jobs;         // by default --jobs
} check;

tally *run_check(check c);

typedef struct {
    const op *op; // with the options that fit the design best; NULL if none beat the run's own
    tally *tally; // of a full run under them
    bool is_unconfirmed; // the vectors could not be read again
} nearest;

// Looks for element options and formats under which the design agrees, and confirms them by
// repeating the check. `sample` holds vectors with the design's results. For a case of `check`
// it prints nothing, and runs the design again only if it must.
nearest search_options(check c, const tally *found, batch *sample, bool is_case);
// A sentence on what spoils a sample's results as a whole, or NULL.
char *common_mistake(const op *o, const batch *sample);
// A sentence on results that stop short of the largest value, or NULL.
char *low_clamp(const op *o, const batch *sample);
// A sentence on a quantiser's scales, if most of the wrong ones are off by one amount; or NULL.
char *scale_offset(const op *o, const batch *sample);
// The mismatches that options could explain, which leaves out the waived; and those in the values.
uint64_t rule_failures(const tally *t);
uint64_t value_failures(const tally *t);
