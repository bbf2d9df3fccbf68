// Writes vectors in the four file formats.
#pragma once

#include "base/output.h"
#include "vectors/format.h"

typedef struct {
    const op *op;
    file_format format;
    bool operands_only;
    output out;
} writer;

void write_header(writer *w, uint64_t count);
void write_batch(writer *w, const batch *b);
// What would be written for some rows.
void format_rows(const writer *w, const batch *b, size_t first, size_t count, GByteArray *text);
// One vector as a text line with its expected results, without the line feed.
char *vector_text(const op *o, const batch *b, size_t row);
