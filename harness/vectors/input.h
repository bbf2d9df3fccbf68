// A file or pipe, read through a buffer.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { LONGEST_LINE = 1 << 16 };

typedef struct {
    const char *name;
    int descriptor;
    char *buffer, *at, *end; // the bytes from `at` to `end` are still to be used
    bool ended;
    int64_t size;   // -1 for a pipe
    int64_t start;  // where a file was when we got it
    int copy;       // of what a pipe has given, for a second reading; -1 if there is none
    int64_t copied; // bytes
} input;

// "-" is standard input. With `keep_copy`, a pipe of moderate length can be read again.
input input_open(const char *path, bool keep_copy);
bool input_again(const input *old, input *fresh);
// Reads once more. False at the end.
bool input_fill(input *in);
// Skips a byte-order mark, and from then on gives UTF-8 for a UTF-16 file.
void input_decode(input *in);
// The next line without its ending, or NULL. `length` is past LONGEST_LINE if it is too long, and
// `ending` is how many bytes ended it.
char *input_line(input *in, size_t *length, size_t *ending);
void input_close(input *in);
