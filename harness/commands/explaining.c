#include "commands/explaining.h"

#include "ops/number.h"

#include <stdio.h>
#include <unistd.h>

const char *kept(char *text)
{
    g_autofree char *owned = text;
    return g_intern_string(owned);
}

const char *painted(colour c, const char *text)
{
    const char *no_colour = g_getenv("NO_COLOR");
    bool wanted = isatty(STDOUT_FILENO) && !(no_colour && *no_colour);
    return wanted ? kept(g_strdup_printf("\033[%dm%s\033[0m", c, text)) : text;
}

void say(const char *stage, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printf("%s%*s%s\n", *stage ? painted(BOLD, stage) : "", (int)(8 - strlen(stage)), "", text);
}

const char *code_and_value(cvt_format format, uint64_t code)
{
    return kept(g_strdup_printf("%s = %s", kept(code_text(code, limits_of(format)->bits)),
                                kept(number_text(format, code))));
}
