// Reads vector files, as cvtsim writes them and as simulators, scripts and spreadsheets do.
#pragma once

#include "vectors/format.h"
#include "vectors/input.h"

// What a file must hold.
typedef enum {
    READ_VECTORS,  // operands and results
    READ_STIMULUS, // operands; any results are kept
    READ_OPERANDS, // operands; any results are dropped
    READ_RESULTS,  // results only; becomes READ_VECTORS if the file turns out to have operands
} reading;

// The last line that was parsed in full. Lines that differ from it only in their digits, as
// nearly all do, take a short cut.
typedef struct {
    size_t length; // with the line ending; 0 if there is no such line
    uint8_t *text, *is_fixed;
    size_t digits_at[MAX_FIELDS];
    size_t streak; // how many lines in a row have fitted
} line_shape;

typedef struct {
    const op *op;      // that the batches are for
    const op *file_op; // whose fields the lines hold: `op`, or a member of that unit
    const char *name, *prefix;
    reading kind;
    file_format format;
    unsigned number; // among the files of a source
    input in;
    bool is_second_reading;
    bool is_matched; // with the file that answers it, or that it answers
    bool eager;      // return what has arrived, without waiting for more

    layout layout; // count 0 until the first line settles it
    bool has_results, has_flags;
    char *names_row;
    uint64_t names_line; // 0 if there is no row of names
    unsigned counters;   // a bit for each column that holds a time or a count
    bool saw_0x, saw_plain, saw_short;
    line_shape shape;
    char *value_names; // of the first vector's NAME=VALUE, or ""
    uint64_t first_vector_line;
    uint64_t first_address; // where they have @ADDRESS
    uint64_t comment_line;  // on which a /* is still open, or 0
    bool is_in_summary;     // of UVM's, at the end of a log
    uint64_t line, count;

    bool has_header;
    uint64_t promised, count_at_header; // vectors
    char *other_options;                // the header's, if they are not ours
} reader;

reader *reader_open(const op *o, const char *path, reading kind);
// NULL if the input was a pipe and too long to keep.
reader *reader_again(const reader *r);
void reader_free(reader *r);
// Fills rows from `first` on: operands into the columns, results into `seen`. Returns fewer than
// `count` only at the end. Fails on anything malformed, and on a file with no vectors.
size_t reader_read(reader *r, batch *b, size_t first, size_t count);
// Reads the results of the `count` vectors just read into the end of the batch. After the last,
// a count of 0 checks that there are no more.
void read_answers(reader *log, const reader *stimulus, batch *b, size_t count);
// Gives a binary stimulus and its results the only record lengths under which their counts match.
void match_binary_files(reader *stimulus, reader *results);
// Whether a file's header names an op that has no place in a run of `o`.
bool is_for_another_op(const op *o, const char *path);

// Indentation, a spreadsheet's quote and empty cells, and the mark of a file joined to another.
#define BEFORE_A_COMMENT " \t\",;\uFEFF"
// The words after HEADER_START, or NULL if the line is no header.
GStrv header_words(const char *line);

// ---- Between the files of this folder ----
G_NORETURN void fail_at_line(const reader *r, const char *format, ...) G_GNUC_PRINTF(2, 3);
// The layouts that the file may have, longest first.
unsigned possible_layouts(const reader *r, layout layouts[3]);
void adopt_layout(reader *r, layout l);
uint8_t *cell_to_fill(const batch *b, unsigned f, size_t row);
// False if the line holds no vector. Otherwise fills the row and adds to `marks`.
bool parse_line(reader *r, const char *line, size_t length, size_t ending, batch *b, size_t row,
                unsigned *marks);
// Fills up to `most` rows from the next lines, while they have the last one's shape.
size_t parse_like_last_line(reader *r, batch *b, size_t row, size_t most);
void parse_header(reader *r, const char *line);
// Fails if the last header's options or count do not hold.
void check_header_options(const reader *r);
void check_promised_count(const reader *r);
// The whole records that have arrived, a column at a time. The first is number `r->line`.
size_t read_records(reader *r, batch *b, size_t row, size_t most);
