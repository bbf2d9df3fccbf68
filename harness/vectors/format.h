// What readers and writers of vector files agree on.
#pragma once

#include "base/config.h"
#include "ops/batch.h"

#define HEADER_START "// cvtsim "
enum { FORMAT_VERSION = 1 };

// Some of an op's fields, in the order of a line.
typedef struct {
    unsigned count;
    unsigned fields[MAX_FIELDS];
} layout;

// --format, else what the path's ending says, else text.
file_format format_for(const char *path);
// The op's fields from `first` up to `end`.
layout layout_of(const op *o, unsigned first, unsigned end);

// Separated by spaces.
char *layout_names(const op *o, const layout *l);

static inline unsigned field_digits(const op *o, unsigned f)
{
    return (o->fields[f].width + 3) / 4;
}

static inline unsigned field_bytes(const op *o, unsigned f)
{
    return (o->fields[f].width + 7) / 8;
}

size_t layout_digits(const op *o, const layout *l);
// The length of a binary record.
size_t record_bytes(const op *o, const layout *l);
