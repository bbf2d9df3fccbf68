// The cases of a check, drawn together for the terminal and the page. Any other run is one case.
#pragma once

#include "reports/verdict.h"

// Cases that have something in common.
typedef struct {
    const char *text;
    GPtrArray *cases;    // verdicts
    const char *options; // those that the text suggests, or NULL
} case_group;

// Starts a group if none has this text. A case is not added twice running.
case_group *add_to_group(GPtrArray *groups, const char *text, const verdict *one);

// Adds the interned text, unless the list has it.
void add_once(GPtrArray *texts, const char *text);

// ---- Ops by modes ----

// All texts here are interned, and listed in the order of the cases.
typedef struct {
    GPtrArray *cases, *ops, *modes;
    GPtrArray *axes; // the options in which modes differ, such as "--round"
    GHashTable *cells;
} matrix;

matrix *matrix_of(const verdict *v);
// NULL if the op has no such case in this run.
const verdict *case_at(const matrix *m, const char *op_name, const char *mode);
const char *mode_of(const verdict *one);
// "on" for a switch, and "-" if the mode lacks the option.
const char *value_in_mode(const char *mode, const char *axis);
// Phrases that add up to just these cases, such as "f32, f64 to f16 under --round rtz, rdn".
GPtrArray *phrases_for(const matrix *m, const GPtrArray *cases);
// The same, with semicolons between.
char *cases_text(const matrix *m, const GPtrArray *cases);

typedef struct {
    const char *name;   // "proof"
    const char *passed; // "proved"
    char letter;
} method_row;

// The strongest first. The last is for a case that got none.
enum { METHOD_COUNT = 6 };
extern const method_row methods[METHOD_COUNT];
const method_row *method_of(const verdict *one);

// ---- What the cases found ----

// One cause, in all the cases that have it.
typedef struct {
    GPtrArray *cases, *causes;
    const cause_found *simplest;
    const verdict *simplest_case;
    uint64_t count;
    const char *lanes, *text;
} shared_fault;

// Those that are waived come last.
GPtrArray *faults_of(const matrix *m);
// Groups of cases, by what the search for options says of them.
GPtrArray *diagnoses_of(const matrix *m);
// A diagnosis's options as lines for an option file, if they are for only some cases; else NULL.
char *section_for(const matrix *m, const case_group *diagnosis);
// A paragraph for each reason that leaves some cases without a verdict.
GPtrArray *open_cases_of(const matrix *m);

// A paragraph for each reason that left some cases unproved, with what their method can miss.
GPtrArray *unproved_cases_of(const matrix *m);

typedef struct {
    const char *label, *text;
} fact;

// What was left unchecked, the hazards, and what backs the cases' values.
GPtrArray *facts_of(const verdict *v, const matrix *m);
// Such as "630 cases, 5 failed, 600 proved, 25 swept".
char *counts_text(const matrix *m);
