#include "base/tool.h"

#include "base/each.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "base/supervisor.h"

#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    atomic_int *slot;
    unsigned seconds;
    bool needs_deep_stack;
} launch;

// In a group of its own, a tool can be stopped together with all that it started.
static void lead_new_group(void *data)
{
    const launch *l = data;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGXFSZ, SIG_DFL); // some tools would take a file that was cut short for a whole one
    if (l->seconds) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){l->seconds, l->seconds + 1});
    }
    struct rlimit stack;
    if (l->needs_deep_stack && getrlimit(RLIMIT_STACK, &stack) == 0)
        setrlimit(RLIMIT_STACK, &(struct rlimit){stack.rlim_max, stack.rlim_max});
    *l->slot = getpid();
}

static atomic_int *claim_tool_slot(void)
{
    for (unsigned i = 0;; i = (i + 1) % MAX_JOBS) {
        int vacant = 0;
        if (atomic_compare_exchange_strong(&shared->tools[i], &vacant, -1))
            return &shared->tools[i];
    }
}

// `verilator` is a Perl script that takes longer to start than a small design takes to elaborate.
// In a plain installation it only names its folder, lifts the stack's limit and runs verilator_bin.
static bool skip_perl(char **program, GStrv *environment)
{
    g_autofree char *binary = g_strconcat(*program, "_bin", NULL);
    g_autofree char *root = g_canonicalize_filename("../../share/verilator", *program);
    if (!g_str_has_suffix(*program, "/verilator") || getenv("VERILATOR_ROOT") ||
        getenv("VERILATOR_BIN") || !g_file_test(binary, G_FILE_TEST_IS_EXECUTABLE) ||
        !g_file_test(root, G_FILE_TEST_IS_DIR))
        return false;
    *environment = g_environ_setenv(*environment, "VERILATOR_ROOT", root, true);
    g_free(*program);
    *program = g_steal_pointer(&binary);
    return true;
}

tool_result tool_try(const char *folder, const char *const *arguments)
{
    return tool_try_within(0, folder, arguments);
}

tool_result tool_try_within(unsigned seconds, const char *folder, const char *const *arguments)
{
    g_autofree char *program = g_find_program_in_path(arguments[0]);
    if (!program)
        fail("%s is not installed, or not on PATH", arguments[0]);
    g_auto(GStrv) command = g_strdupv((char **)arguments);
    g_free(command[0]);
    command[0] = g_canonicalize_filename(program, NULL);

    // A tool's temporary files then go when its folder does. Yosys also hands this path to a shell.
    g_auto(GStrv) environment = g_get_environ();
    if (folder)
        environment = g_environ_setenv(environment, "TMPDIR", ".", true);

    bool is_verilator = skip_perl(command, &environment);
    tool_result result = {0};
    atomic_int *slot = claim_tool_slot();
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, command, environment, G_SPAWN_DEFAULT, lead_new_group,
                      &(launch){slot, seconds, is_verilator}, &result.out, &result.err, &status,
                      &error))
        fail("cannot run %s: %s", arguments[0], error->message);
    result.ran_out_of_time = seconds && WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU;
    if (WIFSIGNALED(status) && !result.ran_out_of_time && WTERMSIG(status) != SIGSEGV &&
        WTERMSIG(status) != SIGABRT)
        fail("%s was stopped: %s", arguments[0], strsignal(WTERMSIG(status)));
    *slot = 0;
    result.ok = status == 0;
    return result;
}

char *tool_complaint(tool_result result)
{
    enum { MOST_LINES = 12 };
    g_autofree char *all = g_strconcat(result.err, result.out, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strstrip(all), "\n", -1);
    unsigned count = g_strv_length(lines), first = 0;
    while (first < count &&
           !g_regex_match_simple("(?<!w)error", lines[first], BYTES_IN_LINES | G_REGEX_CASELESS, 0))
        first++;
    if (first == count)
        first = count > MOST_LINES ? count - MOST_LINES : 0;
    GString *text = g_string_new(count ? "" : "\n  it gave no reason");
    for (unsigned i = first; i < MIN(count, first + MOST_LINES); i++)
        g_string_append_printf(text, "\n  %.400s", lines[i]);
    return g_string_free(text, false);
}

char *tool_run(const char *folder, const char *const *arguments, const char *what)
{
    tool_result result = tool_try(folder, arguments);
    if (!result.ok)
        fail("%s:%s", what, tool_complaint(result));
    g_free(result.err);
    return result.out;
}

GHashTable *tool_versions(void)
{
    static GHashTable *versions;
    if (!versions)
        versions = g_hash_table_new(g_str_hash, g_str_equal);
    return versions;
}

const char *tool_version(const char *tool)
{
    static GMutex lock;
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&lock);
    char *version = g_hash_table_lookup(tool_versions(), tool);
    if (!version) {
        g_autofree char *what = g_strconcat(tool, " does not run", NULL);
        tool_result said = tool_try(NULL, ARGUMENTS(tool, "--version"));
        if (!said.ok)
            fail("%s:%s", what, tool_complaint(said));
        version = *said.out ? said.out : said.err;
        g_strstrip(g_strdelimit(version, "\n", '\0'));
        g_hash_table_insert(tool_versions(), g_strdup(tool), version);
    }
    return version;
}

char *unquoted(const char *word)
{
    word += *word == '\\';
    if (*word != '"' || !g_str_has_suffix(word + 1, "\""))
        return NULL;
    g_autofree char *text = g_strcompress(word + 1);
    return g_strndup(text, strlen(text) - (g_str_has_suffix(text, "\"") ? 1 : 0));
}

char *data_path(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *relative = g_build_filename("../../share/cvtsim", name, NULL);
    char *path = g_canonicalize_filename(relative, program);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        fail("%s is missing: cvtsim is not completely installed", path);
    return path;
}

typedef struct {
    void (*work)(unsigned i, void *data);
    void *data;
    unsigned count;
    atomic_uint next;
} tasks;

static void *run_tasks(void *data)
{
    tasks *t = data;
    for (unsigned i; (i = t->next++) < t->count;)
        t->work(i, t->data);
    return NULL;
}

// GLib's pools keep idle threads, which a forked process would wait for in vain.
void in_parallel(unsigned count, unsigned jobs, void (*work)(unsigned i, void *data), void *data)
{
    tasks t = {work, data, count, 0};
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    while (threads->len + 1 < MIN(count, jobs)) {
        g_autoptr(GError) error = NULL;
        g_ptr_array_add(threads, g_thread_try_new(NULL, run_tasks, &t, &error));
        if (error)
            fail("cannot start %u threads: %s", jobs, error->message);
    }
    run_tasks(&t);
    FOR_EACH(GThread, thread, threads)
        g_thread_join(thread);
}
