#include "base/processes.h"

#include "base/cache.h"
#include "base/config.h"
#include "base/fail.h"
#include "base/supervisor.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    char *(*work)(unsigned i, void *data);
    void *data;
    char *folder;
    unsigned number;
    gint64 deadline; // or 0
} job;

static const job *running;

static char *file_of(unsigned number, const char *kind)
{
    return g_strdup_printf("%u.%s", number, kind);
}

void keep_result_so_far(const char *text)
{
    write_in(running->folder, file_of(running->number, "text"), text);
}

static int run_job(void *data)
{
    running = data;
    shared->timeout = config.timeout;
    if (running->deadline)
        limit_time((double)(running->deadline - g_get_monotonic_time()) / G_USEC_PER_SEC);
    keep_result_so_far(running->work(running->number, running->data));
    return EXIT_AGREED;
}

G_NORETURN static void take_jobs(job j, unsigned count)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    keep_scratch_in(j.folder);
    while ((j.number = shared->jobs_taken++) < count) {
        g_autofree char *name = file_of(j.number, "error");
        g_autofree char *error =
            j.deadline && g_get_monotonic_time() >= j.deadline
                ? g_strdup_printf("not started, since the run timed out after %g s", config.timeout)
                : supervise_part(run_job, &j);
        if (error)
            write_in(j.folder, name, error);
        shared->done++;
    }
    _exit(EXIT_AGREED);
}

static char *text_of(const char *folder, unsigned number, const char *kind)
{
    g_autofree char *name = file_of(number, kind), *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

job_result *in_processes(unsigned count, char *(*work)(unsigned i, void *data), void *data)
{
    job j = {work, data, scratch_folder(), 0, lift_time_limit()};
    unsigned workers = MIN(count, config.jobs);
    shared->done = 0;
    shared->jobs_taken = 0;
    shared->total = count > 1 ? count : 0;
    shared->counts_cases = count > 1;
    g_autofree pid_t *children = g_new(pid_t, workers);
    fflush(stdout);
    for (unsigned i = 0; i < workers; i++) {
        children[i] = fork();
        if (children[i] < 0)
            fail("cannot start %u processes: %s", workers, g_strerror(errno));
        if (children[i] == 0) {
            config.jobs /= workers;
            take_jobs(j, count);
        }
    }
    for (unsigned i = 0; i < workers; i++)
        waitpid(children[i], NULL, 0);
    shared->total = 0;
    if (shared->error[0]) // a worker's own
        fail("%s", g_strdup(shared->error));
    job_result *results = g_new(job_result, count);
    for (unsigned i = 0; i < count; i++) {
        char *error = text_of(j.folder, i, "error"), *text = text_of(j.folder, i, "text");
        results[i] = (job_result){text, error || text ? error : "its process was killed"};
    }
    return results;
}
