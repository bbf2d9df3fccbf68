// What a run found, and of what. The text on the terminal, the JSON, JUnit and the page are all
// drawn from this one value, so they always say the same. A text is NULL where there is none.
#pragma once

#include "base/each.h"
#include "ops/domain.h"

typedef enum { VERDICT_ERROR, VERDICT_PASS, VERDICT_FAIL } conclusion;

// A count that may be absent.
#define NONE UINT64_MAX

// One mismatch, as people read it.
typedef struct {
    const char *vector, *operands, *expected, *seen;
    const char *alone, *stalls; // of a fault of mixing: the unmixed result, and if it needs a stall
    const char *replay;
    const char *order; // the lower, the simpler
    const char *line;  // of a vector file
    uint64_t number, cycle, lane, copy;
} shown_example;

// The mismatches of one op that have one cause.
typedef struct {
    const char *op, *cause, *text;
    uint64_t count;
    bool is_waived;
    GArray *ranges;                     // intervals that hold their inputs
    uint64_t range_shift, range_digits; // two join if they touch, shifted right by this much
    shown_example example;
    uint64_t overlap; // of `count`, the vectors that count under another of their causes
    const char *flag, *direction, *inputs; // of a fault of the flags
    const char *lanes; // of a pack: for each lane from 0, '1' if it was seen there and else '0'
} cause_found;

typedef struct {
    const char *op;
    uint64_t checked;
    const char *values; // what a proof says of them
} op_checked;

typedef struct {
    const char *name, *engine, *timing, *no_netlist;
    bool is_built_in;
    uint64_t latency;
    GPtrArray *assumed, *open_outputs; // texts
} design_checked;

typedef struct {
    const char *status; // fault, undecided or waived
    const char *kind, *file, *text, *waiver;
    uint64_t line;
} hazard_found;

typedef struct {
    const char *path, *sha256;
} source_checked;

// The options that narrow a claim, each spelled as it would be typed.
enum {
    SCOPE_RANGES,
    SCOPE_SETS,
    SCOPE_TIES,
    SCOPE_IGNORED,
    SCOPE_WAIVERS,
    SCOPE_OTHERS,
    SCOPE_LISTS
};

typedef struct {
    GPtrArray *limits[SCOPE_LISTS];
    GPtrArray *sources; // source_checked
} scope;

// Of a second run: Verilator's of the corner suite, or that under the nearest options.
typedef struct {
    uint64_t checked, mismatches;
    GPtrArray *causes; // cause_found
    const char *options;
    bool is_confirmed;
    const char *change;    // of the options, those that the run did not have
    const char *departure; // a clause, if some of them break IEEE 754 or the run's profile
    const char *profiles;  // a sentence, if some have just these options
} other_run;

typedef struct {
    const char *name;
    uint64_t hit, goals;
} coverage_group;

typedef struct {
    GPtrArray *vectors; // texts
    const char *timing, *replay;
} shown_trace;

typedef struct {
    const char *source, *change;
    const char *vector, *note; // one that catches it, or else why there is none
} survivor;

typedef struct {
    uint64_t mutants, equivalent, killed;
    GPtrArray *survivors;
} mutation_score;

typedef struct {
    uint64_t gates, flip_flops, depth, luts;
    double mhz; // or 0
    const char *ice40;
} design_cost;

typedef struct {
    uint64_t index, count;
    const char *run; // the same for all shards of one
} shard_of_run;

typedef struct {
    const char *name, *version;
} tool_used;

// A list or a part is NULL if the command has none.
typedef struct {
    const char *command, *op, *options, *arguments;
    uint64_t seed;
    double seconds;
    GPtrArray *tools;
    scope *scope;
    design_checked *design;
    const char *error;

    GPtrArray *hazards, *ops, *causes;
    GPtrArray *unchecked_flags; // texts
    uint64_t skipped, close_pairs;
    bool unchecked_count, undefined_bits;
    const char *no_netlist; // why some hazards are undecided
    const char *assertions, *bias;
    const char *swept; // what a whole sweep covers, where that is not every value of an operand
    GPtrArray *coverage;
    other_run *cross_check;
    // Whether `causes` come from a check that every shard makes in full, and of those the pairs.
    bool from_cross_check, from_close_pairs;

    bool has_searched;
    other_run *nearest;
    const char *likely_mistake;
    GPtrArray *hints; // sentences

    const char *handshake; // these three are a proof's
    GPtrArray *covers;
    shown_trace *trace;
    mutation_score *mutation;
    design_cost *cost;

    // `check` has a whole verdict for each case of this shard, and no findings of its own.
    GPtrArray *cases;
    uint64_t case_count; // of all shards
    const char *subset;  // which of the option file's cases those are, if not all
    // These five are a case's.
    uint64_t case_number;
    const char *mode;     // the options that tell it from its op's other cases
    const char *method;   // inspection, simulation, sweep or proof: the strongest that it got
    const char *no_proof; // why that is a sweep or simulation, and what would give a proof
    const char *mixing; // proved or simulated: that other cases before and after it change nothing

    shard_of_run *shard;
    uint64_t shards; // that were merged
} verdict;

#define NEW(type, ...) ((type *)g_memdup2(&(type){__VA_ARGS__}, sizeof(type)))

static inline unsigned length_of(const GPtrArray *list)
{
    return list ? list->len : 0;
}

conclusion conclusion_of(const verdict *v);
const char *conclusion_name(conclusion c);
// A failure is worse than no verdict, and that than a pass.
bool is_worse(const verdict *a, const verdict *b);
unsigned count_cases(const verdict *v, conclusion which);
// Of a run or a case whose conclusion is an error.
const char *why_no_verdict(const verdict *v);
uint64_t total_checked(const verdict *v);
// Of one op, or with NULL of all.
uint64_t total_mismatches(const verdict *v, const char *op_name);
uint64_t total_waived(const verdict *v);
// The options under which no value is wrong, or NULL.
const char *matching_options(const verdict *v);
// The first hazard, if it is one that reaches an output.
const hazard_found *first_fault(const verdict *v);
// Whether a cause is one fault that ended its run, and not a count of mismatches.
bool is_lone_fault(const cause_found *c);
// Its causes, and any lone fault of its second run.
GPtrArray *causes_to_show(const verdict *v);
// Whether two causes of one op are the same, and so add up.
bool is_same_cause(const cause_found *a, const cause_found *b);
// The lanes of either. One or both may be NULL.
const char *joined_lanes(const char *a, const char *b);
// Sorts a cause's ranges, and joins those that touch.
void join_ranges(cause_found *c);
// Adds the counts, ranges and lanes of the same cause in other vectors. The example stays.
void add_to_cause(cause_found *into, const cause_found *from);

// Each adds what the verdict does not list yet.
void add_tool(verdict *v, const char *name, const char *version);
void add_tools_and_sources(verdict *v, const verdict *part);

// Each restriction, spelled as its option. In a check, a section's ties only select a case.
GPtrArray *limits_of_verdict(const verdict *v);
bool limits_operands(const verdict *v);
// Why a run with these findings has no verdict, and the options that would give it one; or NULL.
char *what_is_open(const verdict *v);

// The text is the findings, then an ending that starts with the search for options.
char *findings_text(const verdict *v);
char *ending_text(const verdict *v);
char *report_text(const verdict *v);
// Its last line.
char *verdict_text(const verdict *v);
char *junit_text(const verdict *v);
char *html_text(const verdict *v);
char *json_text(const verdict *v);
// Fails unless the text is a whole report, whose totals follow from its details.
verdict *parse_report(const char *text, const char *name);

// Joins shards one at a time, so that any number fit in memory. It starts as all zeros.
typedef struct {
    verdict *whole;
    GPtrArray *causes, *common_causes;
    GHashTable *cases; // by their numbers
    GHashTable *names; // of the shards so far, by their index + 1
    const char *first_name;
} merger;

// Each fails on a shard that is damaged, foreign, repeated or missing.
void merge_shard(merger *m, const char *text, const char *name);
verdict *merged_verdict(merger *m);
