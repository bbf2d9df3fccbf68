#include "base/options.h"

#include "base/each.h"
#include "base/fail.h"
#include "base/patterns.h"

#include <getopt.h>
#include <stdio.h>
#include <string.h>

static GPtrArray *settings;
static const char *selected_section;
static GHashTable *conditions_of_ops;
static unsigned groups_of_command;

const option_row section_row = {"section", 0, "TITLE", FOR_ALL, NULL};

const GPtrArray *all_settings(void)
{
    if (!settings)
        settings = g_ptr_array_new();
    return settings;
}

const option_row *option_row_named(const char *name)
{
    for (const option_row *row = option_rows; row->name; row++) {
        if (g_str_equal(row->name, name) || (row->letter && name[0] == row->letter && !name[1]))
            return row;
    }
    return NULL;
}

void add_setting(setting s)
{
    all_settings();
    g_ptr_array_add(settings, g_memdup2(&s, sizeof s));
}

void select_section(const char *op_name)
{
    selected_section = op_name;
}

void hold_conditions(const char *op_name, GPtrArray *conditions)
{
    if (!conditions_of_ops)
        conditions_of_ops = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(conditions_of_ops, (char *)op_name, conditions);
}

void choose_settings(const GPtrArray *choices)
{
    static GPtrArray *chosen;
    FOR_EACH(setting, s, chosen)
        g_ptr_array_remove(settings, s);
    chosen = g_ptr_array_copy((GPtrArray *)choices, NULL, NULL);
    g_ptr_array_extend(settings, chosen, NULL, NULL);
}

enum { FIRST_LONG_OPTION = 256 };

static struct option *getopt_table(GString *letters)
{
    GArray *table = g_array_new(true, true, sizeof(struct option));
    for (const option_row *row = option_rows; row->name; row++) {
        struct option entry = {row->name, row->argument ? required_argument : no_argument, NULL,
                               FIRST_LONG_OPTION + (int)table->len};
        g_array_append_val(table, entry);
        if (row->letter)
            g_string_append_printf(letters, "%c%s", row->letter, row->argument ? ":" : "");
    }
    return (struct option *)g_array_free(table, false);
}

char *parse_options(int argc, char **argv, unsigned groups, GPtrArray *others)
{
    g_autoptr(GString) letters = g_string_new("-:");
    g_autofree struct option *table = getopt_table(letters);
    char *complaint = NULL;
    groups_of_command = groups;
    for (int found; (found = getopt_long(argc, argv, letters->str, table, NULL)) != -1;) {
        const option_row *row = found >= FIRST_LONG_OPTION
                                    ? &option_rows[found - FIRST_LONG_OPTION]
                                    : option_row_named((char[]){(char)found, 0});
        if (found == 1)
            g_ptr_array_add(others, optarg);
        else if (row && (row->groups & groups))
            add_setting((setting){row, optarg ? optarg : "true", LEVEL_COMMAND_LINE, NULL,
                                  g_strconcat("--", row->name, NULL)});
        else if (!complaint && row)
            complaint = g_strdup_printf("%s does not take --%s", argv[0], row->name);
        else if (!complaint)
            complaint = g_strdup_printf(found == ':' ? "%s needs a value" : "unknown option %s",
                                        argv[optind - 1]);
    }
    while (optind < argc)
        g_ptr_array_add(others, argv[optind++]);
    return complaint;
}

bool command_takes(unsigned group)
{
    return groups_of_command & group;
}

// A unit's section, such as [cdna3], is also for each of its ops.
static bool applies_to(const setting *s, const char *op_name)
{
    if (s->section && op_name && is_condition(s->section)) {
        GPtrArray *held =
            conditions_of_ops ? g_hash_table_lookup(conditions_of_ops, op_name) : NULL;
        return held && g_ptr_array_find_with_equal_func(held, s->section, g_str_equal, NULL);
    }
    if (!s->section || !op_name || !g_str_has_prefix(op_name, s->section))
        return !s->section;
    char after = op_name[strlen(s->section)];
    return after == '\0' || after == '.';
}

GPtrArray *option_settings(const char *name, const char *section)
{
    return settings_among(all_settings(), name, section);
}

GPtrArray *settings_among(const GPtrArray *list, const char *name, const char *section)
{
    section = section ? section : selected_section;
    GPtrArray *found = g_ptr_array_new();
    for (option_level level = 0; level < LEVEL_COUNT; level++) {
        for (unsigned i = 0; i < list->len; i++) {
            setting *s = list->pdata[i];
            if (s->level == level && (!name || g_str_equal(s->row->name, name)) &&
                applies_to(s, section))
                g_ptr_array_add(found, s);
        }
    }
    return found;
}

const setting *option_setting(const char *name)
{
    g_autoptr(GPtrArray) found = option_settings(name, NULL);
    return found->len ? found->pdata[found->len - 1] : NULL;
}

const char *option(const char *name)
{
    const setting *s = option_setting(name);
    return s ? s->value : NULL;
}

bool parse_unsigned(const char *text, uint64_t *value)
{
    bool hex = g_ascii_strncasecmp(text, "0x", 2) == 0;
    return g_ascii_string_to_unsigned(text + (hex ? 2 : 0), hex ? 16 : 10, 0, UINT64_MAX, value,
                                      NULL);
}

uint64_t number_of_setting(const setting *s, uint64_t least, uint64_t most)
{
    uint64_t value = 0;
    if (!parse_unsigned(s->value, &value) || value < least || value > most)
        fail("%s: '%s' is not a whole number from %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT,
             s->origin, s->value, least, most);
    return value;
}

unsigned choice_of_setting(const setting *s)
{
    g_auto(GStrv) choices = g_strsplit(s->row->argument, "|", -1);
    for (unsigned i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], s->value) == 0)
            return i;
    }
    fail("%s: '%s' is not one of %s", s->origin, s->value, s->row->argument);
}

void append_word(GString *command, const char *word)
{
    bool plain = g_regex_match_simple("\\A[A-Za-z0-9_=:,./+@%-]+\\z", word, BYTES_IN_LINES, 0);
    g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(command, " %s", quoted);
}

bool is_switched_off(const setting *s)
{
    return !s->row->argument && g_str_equal(s->value, "false");
}

char *options_as_typed(unsigned groups, const char *const *except)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < all_settings()->len; i++) {
        const setting *s = settings->pdata[i];
        if (s->level != LEVEL_COMMAND_LINE || !(s->row->groups & groups) ||
            g_strv_contains(except, s->row->name) || is_switched_off(s))
            continue;
        append_word(text, s->origin);
        if (s->row->argument)
            append_word(text, s->value);
    }
    return g_string_free(text, false);
}

void print_option_help(unsigned groups)
{
    enum { COLUMN = 30 };
    for (const option_row *row = option_rows; row->name; row++) {
        if (!(row->groups & groups))
            continue;
        int width = row->letter ? printf("  -%c, --%s", row->letter, row->name)
                                : printf("  --%s", row->name);
        width += row->argument ? printf(" %s", row->argument) : 0;
        printf("%s%*s%s\n", width < COLUMN ? "" : "\n", width < COLUMN ? COLUMN - width : COLUMN,
               "", row->help);
    }
}
