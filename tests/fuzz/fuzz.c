// libFuzzer's entry, and a `fail` that returns to it.
#include "fuzz.h"

#include "base/fail.h"
#include "base/supervisor.h"

#include <fcntl.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

static jmp_buf refused;

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(shared->error, sizeof shared->error, format, arguments);
    va_end(arguments);
    longjmp(refused, 1);
}

void note(const char *format G_GNUC_UNUSED, ...)
{
}

// A refused input frees nothing, since the command would end there.
const char *__asan_default_options(void) // NOLINT(bugprone-reserved-identifier)
{
    return "detect_leaks=0";
}

static char *folder;

static void remove_folder(void)
{
    remove_tree(folder);
}

void enter_folder_with(const char *path, const char *name)
{
    if (!folder) {
        folder = g_dir_make_tmp("fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    g_assert(chdir(folder) == 0);
    unlink(name);
    g_assert(symlink(path, name) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static shared_state state;
    shared = &state;
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    if (size == 0)
        return 0;
    int file = memfd_create("input", 0);
    g_assert(write(file, data + 1, size - 1) == (ssize_t)size - 1);
    char path[32];
    g_snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    int home = open(".", O_PATH);
    if (setjmp(refused) == 0)
        try_input(data[0], data + 1, size - 1, path);
    g_assert(fchdir(home) == 0);
    closefrom(file);
    // As the supervisor does when a run ends.
    for (unsigned i = 0; i < MAX_SCRATCH; i++) {
        if (*state.scratch[i])
            remove_tree(state.scratch[i]);
        *state.scratch[i] = '\0';
    }
    return 0;
}
