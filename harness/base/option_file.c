#include "base/option_file.h"

#include "base/fail.h"
#include "base/options.h"
#include "base/output.h"
#include "base/patterns.h"

#include <string.h>

enum { LONGEST_LINE = 8190, MOST_SETTINGS = 1 << 20 };

typedef struct {
    const char *path;
    GStrv (*sections_titled)(const char *title, const char *origin);
    unsigned line;
    GStrv sections; // NULL outside any
    GPtrArray *settings;
} config;

const char *switch_value(const char *origin, const char *value)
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

static void add_to_file(const config *c, setting s)
{
    if (c->settings->len == MOST_SETTINGS)
        fail("%s:%u: the file has more than %d settings", c->path, c->line, MOST_SETTINGS);
    g_ptr_array_add(c->settings, g_memdup2(&s, sizeof s));
}

static void take_setting(const config *c, const char *key, const char *value)
{
    key += strspn(key, "-");
    g_autofree char *name = strlen(key) == 1 ? g_strdup(key) : g_ascii_strdown(key, -1);
    const option_row *row = option_row_named(g_strdelimit(name, "_", '-'));
    if (!row || g_str_equal(name, "config") || g_str_equal(name, "help"))
        fail("%s:%u: '%s' is not an option; write NAME = VALUE", c->path, c->line, key);
    char *origin = g_strdup_printf("%s:%u: %s", c->path, c->line, row->name);
    if (row->argument && (!value || !*value))
        fail("%s needs a value", origin);
    setting s = {
        .row = row,
        .value = row->argument ? value_of(c, row, value) : g_strdup(switch_value(origin, value)),
        .level = c->sections ? LEVEL_SECTION : LEVEL_FILE,
        .origin = origin,
    };
    for (unsigned i = 0; c->sections ? c->sections[i] != NULL : i == 0; i++) {
        s.section = c->sections ? c->sections[i] : NULL;
        add_to_file(c, s);
    }
}

// A condition is a mode for `check` even if it has no settings.
static void take_title(config *c, const char *title)
{
    char *origin = g_strdup_printf("%s:%u", c->path, c->line);
    c->sections = *title ? c->sections_titled(title, origin) : NULL;
    for (char **section = c->sections; section && *section; section++) {
        if (is_condition(*section))
            add_to_file(c, (setting){&section_row, *section, LEVEL_SECTION, *section, origin});
    }
}

// An option may be repeated and a line may be long, which the INI libraries do not all allow.
static void take_line(config *c, const char *line)
{
    g_autoptr(GRegex) form =
        g_regex_new("^ *(?:\\[ *([^]]*?) *\\])? *"                      // [OP]
                    "(?:([^[;#=:][^=:]*?)(?: *[=:](?:| *([^ ].*?)))?)?" // NAME = VALUE
                    " *(?:(?<![^] ])[;#].*)?$",
                    BYTES_IN_LINES, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(line) > LONGEST_LINE)
        fail("%s:%u: the line is longer than %d characters", c->path, c->line, LONGEST_LINE);
    if (!g_regex_match(form, line, 0, &match))
        fail("%s:%u: expected NAME = VALUE or [OP]", c->path, c->line);
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    unsigned count = g_strv_length(parts);
    for (unsigned i = 1; i < count; i++) {
        if (!g_utf8_validate(parts[i], -1, NULL))
            fail("%s:%u: the line is not UTF-8 text", c->path, c->line);
    }
    if (line[strspn(line, " ")] == '[')
        take_title(c, parts[1]);
    if (count > 2)
        take_setting(c, parts[2], count > 3 ? parts[3] : NULL);
}

GPtrArray *read_option_file(const char *path,
                            GStrv (*sections)(const char *title, const char *origin))
{
    g_autofree char *text = read_typed_text(path);
    config c = {path, sections, .settings = g_ptr_array_new()};
    for (char *rest = text, *line; (line = strsep(&rest, "\n"));) {
        c.line++;
        take_line(&c, g_strdelimit(line, "\t\f\v", ' '));
    }
    return c.settings;
}
