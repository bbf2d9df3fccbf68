// A run's report is one JSON object. The text on the terminal and the JUnit file are drawn from
// it, and merging shards works on it, so all three always say the same.
#pragma once

#include "scoreboard/check.h"

#include <jansson.h>

enum { REPORT_VERSION = 1 };

// Takes any bytes, and keeps them valid UTF-8.
json_t *json_text(const char *text);
const char *text_at(const json_t *object, const char *key);
uint64_t count_at(const json_t *object, const char *key);
void set_text(json_t *object, const char *key, const char *text);
void set_count(json_t *object, const char *key, uint64_t count);

// With every key that all reports have, and the verdict "error".
json_t *report_new(const op *o);
void report_design(json_t *report, const design *d, const char *engine_name);
// Prints the report, writes the files that were asked for, and returns the exit status.
int report_finish(json_t *report);
// The report of a run that ended with shared->error.
void write_error_reports(void);
// Until a run ends its report says so, and an older run's verdict cannot be taken for its own.
void write_unfinished_reports(void);

// The options that narrow this run's claim.
json_t *scope_of_run(const op *o);
void add_source_to_scope(json_t *report, const char *path);
// Each of a report's restrictions, spelled as its option.
GPtrArray *limits_of_report(const json_t *report);
bool limits_operands(const json_t *report);
// Why a run with these findings has no verdict, and the options that would give it one; or NULL.
char *what_is_open(const json_t *report);

// How to see an example again.
typedef struct {
    const source *source; // of the run; NULL if its examples are replayed from their operands
    const char *options;  // more options for that
    bool has_design;
} replay;

// Whether a cause is one fault that ended its run, and not a count of mismatches.
bool is_lone_fault(const json_t *found);
json_t *causes_json(const tally *t, replay how);
// Sets the counts, causes, examples and verdict.
void report_tally(json_t *report, const tally *t, replay how);
// Sets the verdict and the totals from the causes.
void settle_verdict(json_t *report);
void report_nearest(json_t *report, const op *o, nearest found, replay how);
void report_coverage(json_t *report, const coverage *goals, const coverage *hit);
// Joins hulls of inputs, given as pairs of hex strings, where their buckets touch.
json_t *joined_ranges(GArray *hulls, unsigned shift, unsigned width);

char *report_text(const json_t *report);
char *verdict_text(const json_t *report);
char *junit_text(const json_t *report);

// Joins shards one at a time, so that any number fit in memory. It starts as all zeros.
typedef struct {
    json_t *whole, *causes, *corner_causes;
    GHashTable *names; // of the shards so far, by their index + 1
    const char *first_name;
    double seconds;
} merger;

// Each fails on a shard that is damaged, foreign, repeated or missing.
void merge_shard(merger *m, const char *text, const char *name);
json_t *merged_report(merger *m);
