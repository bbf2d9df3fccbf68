// Jobs that each run in a supervised process of their own, so that whatever ends one, an error, a
// crash or a hang, leaves the others their results.
#pragma once

#include <glib.h>

typedef struct {
    char *text;  // what the job returned, or NULL...
    char *error; // ...for this reason
} job_result;

// Runs work(i, data) for i below count, as many at a time as --jobs allows.
job_result *in_processes(unsigned count, char *(*work)(unsigned i, void *data), void *data);
