#include "base/supervisor.h"

#include "base/fail.h"

#include <errno.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

shared_state *shared;

// A design that takes this long over one batch of vectors is taken to hang.
enum { HANG_SECONDS = 20 };

static GMutex scratch_lock;

static void replace_scratch(const char *old, const char *new)
{
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&scratch_lock);
    for (unsigned i = 0; i < MAX_SCRATCH; i++) {
        if (g_str_equal(shared->scratch[i], old)) {
            g_strlcpy(shared->scratch[i], new, PATH_MAX);
            return;
        }
    }
}

void remove_at_exit(const char *path)
{
    replace_scratch("", path);
}

void forget_scratch(const char *path)
{
    replace_scratch(path, "");
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    remove(path);
    return 0;
}

void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void limit_time(double seconds)
{
    int64_t microseconds = MAX(1, (int64_t)(seconds * G_USEC_PER_SEC));
    struct itimerval timer = {
        .it_value = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC}};
    signal(SIGALRM, SIG_DFL);
    setitimer(ITIMER_REAL, &timer, NULL);
}

int64_t lift_time_limit(void)
{
    struct itimerval left;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, &left);
    int64_t microseconds = left.it_value.tv_sec * G_USEC_PER_SEC + left.it_value.tv_usec;
    return microseconds ? g_get_monotonic_time() + microseconds : 0;
}

static bool any_job_hangs(void)
{
    static unsigned last_count[MAX_JOBS], seconds[MAX_JOBS];
    bool hangs = false;
    for (unsigned job = 0; job < MAX_JOBS; job++) {
        unsigned count = shared->visits[job].count;
        seconds[job] = count % 2 && count == last_count[job] ? seconds[job] + 1 : 0;
        last_count[job] = count;
        hangs |= seconds[job] >= HANG_SECONDS;
    }
    return hangs;
}

// Called once a second. On a terminal the cursor returns to the line's start, where later output
// covers it. A log gets a line now and then, and only for cases.
static void show_progress(void)
{
    enum { SECONDS_A_LOG_LINE = 15 };
    static uint64_t seconds, last_total;
    uint64_t done = shared->done, total = shared->total;
    seconds = total == last_total ? seconds + 1 : 1;
    last_total = total;
    bool is_terminal = isatty(STDERR_FILENO);
    if (shared->is_quiet || done >= total ||
        (!is_terminal && (!shared->counts_cases || seconds % SECONDS_A_LOG_LINE)))
        return;
    fprintf(stderr, "%s%3.0f%% of %" G_GUINT64_FORMAT " %s", is_terminal ? "\033[K" : "",
            100.0 * (double)done / (double)total, total,
            shared->counts_cases ? "cases" : "vectors");
    if (done)
        fprintf(stderr, ", %.0f s left", (double)(total - done) * (double)seconds / (double)done);
    fputc(is_terminal ? '\r' : '\n', stderr);
}

#define EXPLAIN(...) g_snprintf(shared->error, sizeof shared->error, __VA_ARGS__)

static void explain_end(int status)
{
    bool in_design = false;
    for (unsigned job = 0; job < MAX_JOBS; job++)
        in_design |= shared->visits[job].count % 2;
    int number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (number == SIGALRM)
        EXPLAIN("timed out after %g s, so the verdict is unknown", shared->timeout);
    else if (number == SIGPIPE)
        EXPLAIN("cannot write: the pipe was closed");
    else if (number == SIGINT || number == SIGTERM || number == SIGHUP) // it got ours first
        EXPLAIN("interrupted: %s", strsignal(number));
    else if (number)
        EXPLAIN("%s: %s", in_design && number != SIGKILL ? "the design crashed" : "stopped",
                strsignal(number));
    else
        EXPLAIN("the design called exit(%d) before the run was over", WEXITSTATUS(status));
}

static int wait_for(pid_t child, const sigset_t *signals)
{
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        int number = sigtimedwait(signals, NULL, &(struct timespec){.tv_sec = 1});
        if (number < 0)
            show_progress();
        bool hangs = number < 0 && any_job_hangs();
        if (hangs || (number > 0 && number != SIGCHLD)) {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
            if (hangs)
                EXPLAIN("the design has not answered for %d s", HANG_SECONDS);
            else
                EXPLAIN("interrupted: %s", strsignal(number));
            break;
        }
    }
    return status;
}

static void clean_up(void)
{
    for (unsigned i = 0; i < MAX_JOBS; i++) {
        pid_t group = shared->tools[i];
        shared->tools[i] = 0;
        if (group > 0 && kill(-group, SIGKILL) == 0) {
            while (waitpid(-group, NULL, 0) > 0) {
            }
        }
    }
    for (unsigned i = 0; i < MAX_SCRATCH; i++) {
        if (shared->scratch[i][0])
            remove_tree(shared->scratch[i]);
    }
}

int supervise(int (*command)(void *data), void *data)
{
    const shared_state *outer = shared;
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (outer && shared != MAP_FAILED) {
        g_strlcpy(shared->command, outer->command, sizeof shared->command);
        g_strlcpy(shared->op, outer->op, sizeof shared->op);
        g_strlcpy(shared->arguments, outer->arguments, sizeof shared->arguments);
        shared->seed = outer->seed;
        shared->is_quiet = outer->counts_cases;
    }
    sigset_t signals, before;
    sigemptyset(&signals);
    const int stops[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        struct sigaction action;
        sigaction(stops[i], NULL, &action);
        if (stops[i] != SIGHUP || action.sa_handler != SIG_IGN) // as under nohup
            sigaddset(&signals, stops[i]);
    }
    signal(SIGCHLD, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN); // a write past the file size limit then fails like any other
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, &before);
    prctl(PR_SET_CHILD_SUBREAPER, 1); // the tools of a dead child become ours to wait for

    pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child < 0) {
        perror("cvtsim");
        exit(EXIT_TROUBLE);
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigprocmask(SIG_SETMASK, &before, NULL);
        int status = command(data);
        shared->returned = true;
        _exit(status);
    }

    int status = wait_for(child, &signals);
    signal(SIGPIPE, SIG_IGN);
    clean_up();
    if (shared->returned && WIFEXITED(status) && !shared->error[0])
        return WEXITSTATUS(status);
    if (!shared->error[0])
        explain_end(status);
    return EXIT_TROUBLE;
}

char *supervise_part(int (*part)(void *data), void *data)
{
    shared_state *whole = shared;
    sigset_t signals;
    sigprocmask(SIG_BLOCK, NULL, &signals);
    char *error = supervise(part, data) == EXIT_TROUBLE ? g_strdup(shared->error) : NULL;
    sigprocmask(SIG_SETMASK, &signals, NULL);
    munmap(shared, sizeof *shared);
    shared = whole;
    return error;
}
