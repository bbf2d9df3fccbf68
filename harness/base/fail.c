#include "base/fail.h"

#include "base/supervisor.h"

#include <stdio.h>
#include <unistd.h>

void fail(const char *format, ...)
{
    static GMutex first_failure;
    g_mutex_lock(&first_failure);
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(shared->error, sizeof shared->error, format, arguments);
    va_end(arguments);
    fflush(stdout);
    _exit(EXIT_TROUBLE);
}

void note(const char *format, ...)
{
    if (shared->is_quiet)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", text);
}
