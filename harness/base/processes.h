// Jobs that each run in a supervised process of their own, so that whatever ends one, an error, a
// crash or a hang, leaves the others their results.
#pragma once

#include <glib.h>

typedef struct {
    char *text;  // what the job returned or last kept, or NULL
    char *error; // why it did not return, or NULL
} job_result;

// Runs work(i, data) for i below count, as many at a time as --jobs allows. From now on
// --timeout ends only the jobs.
job_result *in_processes(unsigned count, char *(*work)(unsigned i, void *data), void *data);
// For a job, in case it should not return.
void keep_result_so_far(const char *text);
