// A stream of vectors, generated or read, that several threads can draw on.
#pragma once

#include "stimulus/block_sweep.h"
#include "vectors/reader.h"

static inline bool is_endless(suite kind)
{
    return kind == SUITE_RANDOM || kind == SUITE_UNIFORM;
}

typedef struct {
    const op *op;
    const domain *domain;
    uint64_t seed;
    size_t capacity;     // of its batches
    uint64_t begin, end; // the numbers of our share; a file's end is not known ahead
    shard shard;

    suite suite;
    unsigned swept;
    const block_sweep *blocks; // if the exhaustive suite is that of a block's elements
    batch *stored;             // all the vectors, for the corner suite or a caller's own

    GPtrArray *readers; // taken in random turns, so that a unit's ops are mixed
    reader *results;    // a second file, with the results of the first
    uint64_t read, skipped;

    size_t rows_of_one_op; // if not 0, random vectors of a unit come in runs of this many

    bool is_dealt_by_batch; // to its threads, and not by segment
    GMutex lock;
    uint64_t next;
    bool stopped;
} source;

unsigned swept_field_from_options(const op *o);

// `count` 0 means all of a suite that has an end.
source *source_of_suite(const domain *d, suite kind, uint64_t count);
source *source_of_batch(const domain *d, batch *vectors);
source *source_of_readers(const domain *d, GPtrArray *readers, reader *results);
// The suite or the files that the options name, cut down to this run's shard.
source *source_from_options(const domain *d);
void source_take_shard(source *s, shard part);
void source_take_segment(source *s, uint64_t segment);
// The same stream from its start, or NULL if it came from a pipe and was too long to keep.
source *source_again(const source *s);
// Hands out no more segments.
void source_stop(source *s);
const char *source_file_name(const source *s, place p);

// One thread's place in a source.
typedef struct {
    source *source;
    uint64_t next, end;  // within the segment that it holds
    bool starts_segment; // of the batch last returned
    batch *batches[BATCHES_A_SEGMENT], *scratch;
} cursor;

// NULL at the end. The batch is the cursor's, and holds operands and any results that were read.
batch *cursor_next(cursor *c);
void cursor_clear(cursor *c);

// The files that a path names: itself, or a folder's vector files for this op, sorted.
GPtrArray *stimulus_readers(const op *o, const GPtrArray *settings, reading kind);
// "none" or "A1,A3".
char *assumptions_text(const op *o, unsigned set, const char *separator);
batch *rows_resting_on(const op *o, const batch *all, unsigned set);
