// This run's options as values, checked once before the command starts. The element options are an
// op's policy, and those that can differ between a unit's ops stay settings, read for each op.
#pragma once

#include "base/options.h"

typedef enum { SUITE_CORNER, SUITE_RANDOM, SUITE_EXHAUSTIVE, SUITE_UNIFORM } suite;
typedef enum { FORMAT_TEXT, FORMAT_MEMH, FORMAT_CSV, FORMAT_BIN, FORMAT_BY_NAME } file_format;
typedef enum { ENGINE_NETLIST, ENGINE_VERILATOR } engine_choice;

typedef struct {
    uint64_t index, count;
} shard;

// A text or a setting is NULL, and a count 0, where the option was not given. A setting is kept
// where only the op can tell whether its value is right.
typedef struct {
    uint64_t seed;
    unsigned jobs;
    double timeout;
    const char *cache;

    suite suite;
    bool has_suite;
    uint64_t count;
    const setting *assumes, *over;
    shard shard;
    bool is_shard, is_one_segment;
    uint64_t segment;

    GPtrArray *vectors; // settings
    file_format format;
    const setting *fields;
    const char *prefix, *output, *publish;
    bool operands_only, bare;

    bool has_own_design;
    const char *library, *symbol;
    engine_choice engine;
    const setting *timing;
    const char *wave;
    GPtrArray *waivers; // settings
    unsigned mutants;

    bool runs, signals;
} configuration;

extern configuration config;

// Fills `config` from the settings, and fails on a value that is wrong.
void configure(void);
