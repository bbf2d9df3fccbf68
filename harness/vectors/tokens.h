// The words of one line of a vector file. Between tokens.c, names.c, logs.c and line.c.
#pragma once

#include "vectors/reader.h"

enum { MOST_TOKENS = MAX_FIELDS + 4, UNKNOWN_DIGIT = 0x10, NOT_A_DIGIT = 0x20 };

typedef struct {
    const char *start;
    size_t length;
} token;

typedef struct {
    unsigned count; // may exceed those kept
    token at[MOST_TOKENS];
} tokens;

unsigned digit_value(char c);
// For messages: cut short, and with nothing that a terminal would act on.
char *shown(token t);
void add_token(tokens *all, const char *start, size_t length);
tokens split_line(reader *r, const char *at, const char *end);
// The length of a leading 0x, 'h or 32'h.
size_t base_prefix(token t);
bool looks_like_hex(token t);

// If the line is a row of names, settles the file's layout from it and returns true.
bool parse_names(reader *r, const tokens *all);
// Whether the first line of what should be results has the operands too.
bool repeats_operands(const reader *r, const tokens *all);
// Drops the columns that the row of names has shown to be only a time or a count.
void drop_counters(const reader *r, tokens *all);
layout layout_with(const reader *r, unsigned fields);
G_NORETURN void fail_field_count(const reader *r, unsigned found);

// Whether a line is among UVM's counts of messages, where a --prefix such as [CVT] stands again.
bool is_in_summary(reader *r, const char *line, size_t length);
// Takes a $writememh address off the front, which must be the next one.
bool drop_address(reader *r, tokens *all);
// If all are NAME=VALUE, leaves the values and returns true.
bool split_names(tokens *all, tokens *names);
// Fails unless every vector names its values as the first did, or none does.
void check_same_names(reader *r, const tokens *names);
// A token such as 8'b1010 in hex, or NULL.
char *binary_as_hex(token t);
bool looks_binary(token t, unsigned width);
size_t digit_count(token t);

// ---- earlier.c: each of the first two may put an earlier form of a unit in `file_op` ----

void notice_earlier_line(reader *r, const tokens *all);
void notice_earlier_records(reader *r);
void check_later_fields(reader *r, const batch *b, size_t first, size_t count);
