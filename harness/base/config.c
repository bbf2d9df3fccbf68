#include "base/config.h"

#include "base/fail.h"
#include "base/options.h"
#include "base/output.h"

#include <ini.h>
#include <string.h>

enum { LONGEST_LINE = 8192 };

typedef struct {
    const char *path;
    const char *(*op_name)(const char *title);
    const char *next; // the text still to read
    unsigned line;
    GPtrArray *settings;
} config;

// Hands inih one line at a time, so that we know the line of each setting.
static char *next_line(char *buffer, int size, void *data)
{
    config *c = data;
    if (!*c->next)
        return NULL;
    size_t length = strcspn(c->next, "\n");
    c->line++;
    if (length + 2 > (size_t)size)
        fail("%s:%u: the line is longer than %d characters", c->path, c->line, size - 2);
    g_strlcpy(buffer, c->next, length + 1);
    c->next += length + (c->next[length] == '\n');
    return buffer;
}

static const char *switch_value(const char *origin, const char *value)
{
    if (!value || g_regex_match_simple("^\"?(true|yes|on|1)\"?$", value, G_REGEX_CASELESS, 0))
        return "true";
    if (g_regex_match_simple("^\"?(false|no|off|0)\"?$", value, G_REGEX_CASELESS, 0))
        return "false";
    fail("%s: '%s' is neither true nor false", origin, value);
}

// A path is taken from the option file's folder, so that the file can sit beside its design.
static char *value_of(const config *c, const option_row *row, const char *value)
{
    size_t length = strlen(value);
    bool is_path = g_str_equal(row->argument, "FILE") || g_str_equal(row->argument, "DIR");
    bool quoted = length >= 2 && (*value == '"' || *value == '\'') && value[length - 1] == *value;
    g_autofree char *bare = quoted ? g_strndup(value + 1, length - 2) : g_strdup(value);
    g_autofree char *folder = g_path_get_dirname(c->path);
    return is_path && !g_path_is_absolute(bare) ? g_build_filename(folder, bare, NULL)
                                                : g_steal_pointer(&bare);
}

static int take_setting(void *data, const char *title, const char *key, const char *value)
{
    const config *c = data;
    if (!g_utf8_validate(key, -1, NULL) || (value && !g_utf8_validate(value, -1, NULL)))
        fail("%s:%u: the line is not UTF-8 text", c->path, c->line);
    key += strspn(key, "-");
    g_autofree char *name = strlen(key) == 1 ? g_strdup(key) : g_ascii_strdown(key, -1);
    const option_row *row = option_row_named(g_strdelimit(name, "_", '-'));
    if (!row || g_str_equal(name, "config") || g_str_equal(name, "help"))
        fail("%s:%u: '%s' is not an option; write NAME = VALUE", c->path, c->line, key);
    char *origin = g_strdup_printf("%s:%u: %s", c->path, c->line, row->name);
    if (row->argument && (!value || !*value))
        fail("%s needs a value", origin);
    g_autofree char *trimmed = g_strstrip(g_strdup(title));
    const char *section = *trimmed ? c->op_name(trimmed) : NULL;
    if (*trimmed && !section)
        fail("%s:%u: the section [%s] names no op", c->path, c->line, title);
    setting s = {
        .row = row,
        .value = row->argument ? value_of(c, row, value) : g_strdup(switch_value(origin, value)),
        .level = section ? LEVEL_SECTION : LEVEL_FILE,
        .section = g_strdup(section),
        .origin = origin,
    };
    g_ptr_array_add(c->settings, g_memdup2(&s, sizeof s));
    return true;
}

GPtrArray *read_config(const char *path, const char *(*op_name)(const char *title))
{
    ini_allow_multiline = false;
    ini_allow_no_value = true;
    ini_inline_comment_prefixes = ";#";
    ini_max_line = LONGEST_LINE;
    g_autofree char *text = read_text(path);
    config c = {path, op_name, text, 0, g_ptr_array_new()};
    int bad_line = ini_parse_stream(next_line, &c, take_setting, &c);
    if (bad_line)
        fail("%s:%d: expected NAME = VALUE or [OP]", path, bad_line);
    return c.settings;
}
