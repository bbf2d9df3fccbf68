// Every command runs in a child process. Whatever ends it (an error, a crash or exit() in the
// user's code, a signal, a time-out), the parent stops its tools, removes its unfinished files
// and names the cause. A status of 0 or 1 gets through only if the command returned it.
#pragma once

#include <limits.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MAX_JOBS = 1024, MAX_SCRATCH = 32 };

// Memory that both processes see.
typedef struct {
    char error[8192];
    char command[32], op[128];
    char arguments[4096], shard[64]; // what tells this run from others of its op
    char json[PATH_MAX], junit[PATH_MAX], html[PATH_MAX];
    uint64_t seed;
    double timeout;
    bool returned;
    _Atomic uint64_t done, total; // vectors or cases, for the progress line; total 0 hides it
    bool counts_cases;
    bool is_quiet; // it is one of many cases, which show no notes and no progress of their own
    atomic_uint jobs_taken;
    atomic_int tools[MAX_JOBS]; // process groups
    // Counts up as a job enters and leaves the user's design, so it is odd while inside.
    struct {
        _Alignas(64) atomic_uint count;
    } visits[MAX_JOBS];
    char scratch[MAX_SCRATCH][PATH_MAX];
} shared_state;

extern shared_state *shared;

// Returns the exit status. If it is 2, shared->error says why.
int supervise(int (*command)(void *data), void *data);
// The same for a part of a command, which may end without ending that. Returns why it did, or NULL.
char *supervise_part(int (*part)(void *data), void *data);

// Ends the run that many seconds from now.
void limit_time(double seconds);
// Returns when that would have been, in GLib's monotonic time, or 0.
int64_t lift_time_limit(void);

// A file or folder to remove if it is still there at the end. Forget it once it is renamed.
void remove_at_exit(const char *path);
void forget_scratch(const char *path);
void remove_tree(const char *path);
