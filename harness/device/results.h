// A file with the results of many ops and options, each part under its header, as a kit leaves it.
#pragma once

#include "ops/op.h"

// The parts that have one op under one set of options.
typedef struct {
    const op *op;
    GPtrArray *parts;
    const char *mode; // those of the options in which it differs from its op's other cases
} results_case;

// In the order of the file. "-" is standard input.
GPtrArray *cases_in_file(const char *path);
// A reader for each part, whose messages name the lines of the whole file.
GPtrArray *readers_of_case(const results_case *c);
