// Runs outside programs. Arguments go straight to the program: no shell ever sees them.
#pragma once

#include <glib.h>
#include <stdbool.h>

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    bool ok;
    char *out, *err;
    bool ran_out_of_time;
} tool_result;

// Runs in `folder` (NULL: here). A missing or killed tool ends the run; one that fails does not.
tool_result tool_try(const char *folder, const char *const *arguments);
// The same with that many seconds of processor time, or with 0 any.
tool_result tool_try_within(unsigned seconds, const char *folder, const char *const *arguments);
// Returns its standard output, or ends the run with "`what`: " and the tool's complaint.
char *tool_run(const char *folder, const char *const *arguments, const char *what);
// The lines of a failed tool's output that say why.
char *tool_complaint(tool_result result);

// The first line of a tool's version text. Every tool asked about is named in the report.
const char *tool_version(const char *tool);
GHashTable *tool_versions(void);

// The text of a string as tools write one, in quotes and with C's escapes. The quotes may be
// escaped too. NULL if the word is no such string.
char *unquoted(const char *word);

// A file that ships with cvtsim, by its name under share/cvtsim.
char *data_path(const char *name);

// Calls work(i, data) for i below count, on up to `jobs` threads.
void in_parallel(unsigned count, unsigned jobs, void (*work)(unsigned i, void *data), void *data);
