// Files that appear whole or not at all, and text files as people save them.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *file;
    char *path, *temporary;
} output;

bool is_standard_output(const char *path);
// NULL or "-" is standard output. A device or pipe is written in place.
output output_open(const char *path);
void output_write(output *out, const void *bytes, size_t size);
void output_close(output *out);

void write_file(const char *path, const char *text);
// For a run that has already failed. It writes in place, which may work even on a full disk, and
// otherwise removes the file, so that what was there before cannot be taken for this run's.
bool write_or_remove(const char *path, const char *text);
// The whole of a text file as UTF-8, without a byte-order mark and with plain line feeds.
char *read_text(const char *path);

// Fails if anything printed so far was not written.
void flush_standard_output(void);
// The same for a file that people type and paste into: no-break spaces are spaces, and the marks
// that joined files leave are gone.
char *read_typed_text(const char *path);
