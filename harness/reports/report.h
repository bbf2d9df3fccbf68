// From a run to its verdict, and from that to the terminal and the files.
#pragma once

#include "reports/verdict.h"
#include "scoreboard/check.h"

// With the run's command, options and scope, and no findings yet.
verdict *verdict_new(const op *o);
scope *empty_scope(void);
// Adds the options that narrow the claim on this op, as they are now selected.
scope *with_limits_of(const op *o, scope *whole, bool names_sections);
void report_design(verdict *v, const design *d, const char *engine_name);
void report_source(verdict *v, const char *path);
// Prints the findings so far, ahead of a long search. report_finish then prints the rest.
void print_findings(const verdict *v);
// Prints the report, writes the files that were asked for, and returns the exit status.
int report_finish(verdict *v);
// Finishes the verdict of one case of `check`, and returns it for parse_report. It prints nothing.
char *case_json(verdict *v);
// The report of a run that ended with shared->error.
void write_error_reports(void);
// Until a run ends its report says so, and an older run's verdict cannot be taken for its own.
void write_unfinished_reports(void);

// How to see an example again.
typedef struct {
    const source *source; // of the run; NULL if its examples are replayed from their operands
    const char *options;  // more options for that
    bool has_design;
} replay;

shown_example show_example(const tally *t, const op *member, const example *e, replay how);
GPtrArray *causes_of(const tally *t, replay how);
// Corner vectors fail in hundreds of scattered ranges, too many to keep for thousands of cases.
void coarsen_ranges(const GPtrArray *causes);
// Sets the counts and the causes.
void report_tally(verdict *v, const tally *t, replay how);
void report_nearest(verdict *v, const op *o, nearest found, replay how);
// The options of `fit` that `o` lacks, after its name if that differs.
char *changed_options(const op *o, const op *fit);
// A clause on those of them that break IEEE 754 or the run's profile, or NULL.
char *departure_of(const op *o, const op *fit);
// A sentence on the profiles that have just the options of `fit`, or NULL.
char *profiles_with_options_of(const op *fit);
// A sentence on what a format is, or NULL if it has a short name.
char *gloss_of_format(cvt_format format);
void report_coverage(verdict *v, const coverage *goals, const coverage *hit);
