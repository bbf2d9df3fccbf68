// The options of this run, from the command line and from option files, in one list.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Each command takes some of these groups.
enum {
    FOR_ALL = 1 << 0,
    FOR_ELEMENT = 1 << 1,
    FOR_OPERANDS = 1 << 2,
    FOR_SUITE = 1 << 3,
    FOR_FILES = 1 << 4,
    FOR_DESIGN = 1 << 5,
    FOR_VERDICT = 1 << 6,
    FOR_REPORT = 1 << 7,
    FOR_GEN = 1 << 8,
    FOR_VER = 1 << 9,
    FOR_TABLE = 1 << 10,
    FOR_SIM = 1 << 11,
    FOR_SWEEP = 1 << 12,
    FOR_MUTATE = 1 << 13,
    FOR_EXPLAIN = 1 << 14,
    FOR_CASES = 1 << 15,
    FOR_PAGE = 1 << 16,
    FOR_TESTBENCH = 1 << 17,
    FOR_KIT = 1 << 18,
    FOR_CHECK = 1 << 19,
};

typedef struct {
    const char *name;
    char letter;
    const char *argument; // NULL for a switch; FILE and DIR are paths
    unsigned groups;
    const char *help;
} option_row;

extern const option_row option_rows[]; // ends with a row that has no name
const option_row *option_row_named(const char *name);

// Where a setting came from. A later level overrides an earlier one.
typedef enum { LEVEL_FILE, LEVEL_SECTION, LEVEL_COMMAND_LINE, LEVEL_COUNT } option_level;

typedef struct {
    const option_row *row;
    char *value;
    option_level level;
    char *section; // the op that it is for, a condition such as "round rtz", or NULL
    char *origin;  // "--name" or "file:line: name", for messages
} setting;

// Adds the arguments that are not options to `others`. Returns the first complaint, or NULL; it
// reads on after one, since --json may still come. An option outside `groups` is a mistake.
char *parse_options(int argc, char **argv, unsigned groups, GPtrArray *others);
bool command_takes(unsigned group);
void add_setting(setting s);
// Settings in the section of this op now count as given.
void select_section(const char *op_name);
// So do those under these conditions, for this op.
void hold_conditions(const char *op_name, GPtrArray *conditions);
static inline bool is_condition(const char *section)
{
    return strchr(section, ' ');
}
// The row of a setting that only says that there is a section, the one in its value.
extern const option_row section_row;
// These settings count as typed last, in place of those chosen before.
void choose_settings(const GPtrArray *choices);

// The setting that wins, or NULL.
const setting *option_setting(const char *name);
const char *option(const char *name);
uint64_t number_of_setting(const setting *s, uint64_t least, uint64_t most);
// The position of its value among its row's `a|b|c`.
unsigned choice_of_setting(const setting *s);
// Every setting that counts, lowest level first; with a `section`, as if that were selected.
GPtrArray *option_settings(const char *name, const char *section);
// The same, from a list of the caller's.
GPtrArray *settings_among(const GPtrArray *list, const char *name, const char *section);
const GPtrArray *all_settings(void);

// Decimal or 0x hex.
bool parse_unsigned(const char *text, uint64_t *value);
bool is_switched_off(const setting *s);
// Appends a space and the word, quoted for a shell if it needs to be.
void append_word(GString *command, const char *word);
// The command line's options in `groups`, without those that `except` names, ready for a shell.
char *options_as_typed(unsigned groups, const char *const *except);
void print_option_help(unsigned groups);
