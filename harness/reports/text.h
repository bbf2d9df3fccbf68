// The pieces of text from which the reports are made.
#pragma once

#include "reports/verdict.h"

enum { LINE_WIDTH = 100 };

#define UNDEFINED_BITS                                                                             \
    "Some results change with bits that the design leaves undefined: an undriven net, an x, or "   \
    "a\n"                                                                                          \
    "flip-flop that no reset reaches."

#define CASES_ASSERT " (a unique or priority case is an assertion)"

// "1,024", and "1,024 cases". Both last as long as the run.
const char *counted(uint64_t count);
const char *counted_as(uint64_t count, const char *noun);
// With commas between, and a run of numbers as "4 to 9".
char *list_text(const GPtrArray *words);
// "all 4 lanes", or "only lanes 0, 2, of 4".
char *lanes_text(const char *lanes);
// The first few of a cause's ranges, in hex.
char *ranges_text(const cause_found *c);
// Its cycle, lane, copy and line, or nothing.
char *place_text(const shown_example *e);
// Its name, latency, timing and engine.
char *design_text(const design_checked *d);
// The warning that goes with options that break a standard, or NULL.
char *departure_text(const other_run *near);
// Valid UTF-8 that XML can hold.
char *printable(const char *text);

void put_design(GString *text, const design_checked *d);
// The lines under a cause's heading.
void put_evidence(GString *text, const cause_found *c, const char *lanes);
// The report of a check, but for its last line.
void put_cases(GString *text, const verdict *v);
