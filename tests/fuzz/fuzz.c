// libFuzzer's entry, and a `fail` that returns to it.
#include "fuzz.h"

#include "base/fail.h"
#include "base/supervisor.h"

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
    if (setjmp(refused) == 0)
        try_input(data[0], data + 1, size - 1, path);
    closefrom(file);
    return 0;
}
