#include "checks/cases.h"

#include "base/braces.h"
#include "base/fail.h"
#include "base/patterns.h"
#include "design/sections.h"
#include "ops/policy.h"

enum { MOST_CASES = 4096, MOST_SCALE_BITS = 9 };

void select_case(const test_case *c)
{
    choose_settings(c->choices);
    select_sections(c->op->name);
    unsigned jobs = config.jobs;
    configure();
    config.jobs = jobs;
}

static setting *new_choice(const option_row *row, const char *value)
{
    setting s = {row, g_strdup(value), LEVEL_COMMAND_LINE, NULL,
                 g_strconcat("--", row->name, NULL)};
    return g_memdup2(&s, sizeof s);
}

// For each option that has sections, its values as settings, in the order of the file.
static GPtrArray *axes_of_sections(void)
{
    GPtrArray *axes = g_ptr_array_new();
    g_autoptr(GHashTable) axis_of = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) sections = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH(const setting, s, all_settings()) {
        const option_row *row = s->row == &section_row ? option_of_section(s->value) : NULL;
        if (!row || !g_hash_table_add(sections, s->value))
            continue;
        if (!g_hash_table_contains(axis_of, row)) {
            g_ptr_array_add(axes, g_ptr_array_new());
            g_hash_table_insert(axis_of, (option_row *)row, axes->pdata[axes->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(axis_of, row),
                        new_choice(row, value_of_section(s->value)));
    }
    return axes;
}

static const option_row *option_of_axis(const GPtrArray *axis)
{
    return ((const setting *)axis->pdata[0])->row;
}

static bool has_option(const op *o, const GPtrArray *axis)
{
    const option_row *row = option_of_axis(axis);
    bool takes_one =
        !(row->groups & FOR_ELEMENT) || (takes_policy(o) && g_str_equal(row->name, "profile"));
    FOR_EACH(const setting, choice, axis)
        takes_one = takes_one || op_with_option(o, row, choice->value);
    return takes_one;
}

// The command line, or a section for the op, may leave only one value of an option.
static GPtrArray *values_for(const op *o, GPtrArray *axis)
{
    const setting *given = option_setting(option_of_axis(axis)->name);
    if (!given || given->level == LEVEL_FILE)
        return has_option(o, axis) ? axis : NULL;
    GPtrArray *only = g_ptr_array_new();
    g_ptr_array_add(only, new_choice(given->row, given->value));
    return only;
}

static char *mode_text(const GPtrArray *choices)
{
    GString *text = g_string_new(NULL);
    FOR_EACH(const setting, s, choices) {
        if (!is_switched_off(s))
            append_word(text, s->origin);
        if (s->row->argument)
            append_word(text, s->value);
    }
    return g_strchug(g_string_free(text, false));
}

static bool takes_scale_from_port(const op *o)
{
    g_autoptr(GPtrArray) ports = option_settings("port", NULL);
    FOR_EACH(const setting, s, ports) {
        if (g_regex_match_simple("^\\s*scale\\s*=", s->value, BYTES_IN_LINES | G_REGEX_CASELESS, 0))
            return o->kind == OP_ELEMENT && !option("scale");
    }
    return false;
}

// Every value that the port holds. To learn its width, the design is wired with a scale of 0.
static GPtrArray *axis_of_scale_port(const op *o, GPtrArray *choices)
{
    const option_row *row = option_row_named("scale");
    g_ptr_array_add(choices, new_choice(row, "0"));
    select_case(&(test_case){o, .choices = choices});
    unsigned bits = design_from_options(domain_from_options(op_from_options(o->name)))->scale_bits;
    g_ptr_array_set_size(choices, (int)choices->len - 1);
    if (bits > MOST_SCALE_BITS)
        fail("the port for the scale has over %d bits; name the values to check in a section such "
             "as [scale {-32..31}]",
             MOST_SCALE_BITS);
    GPtrArray *axis = g_ptr_array_new();
    for (int half = (1 << bits) / 2, scale = -half; scale < half; scale++) {
        g_autofree char *value = g_strdup_printf("%d", scale);
        g_ptr_array_add(axis, new_choice(row, value));
    }
    return axis;
}

// Adds the cases that follow from the choices so far and the axes from `next` on.
static void add_modes(GPtrArray *cases, const op *o, const GPtrArray *axes, unsigned next,
                      GPtrArray *choices)
{
    test_case c = {o, .choices = choices};
    if (next >= axes->len)
        select_case(&c);
    const GPtrArray *axis = next < axes->len           ? axes->pdata[next]
                            : takes_scale_from_port(o) ? axis_of_scale_port(o, choices)
                                                       : NULL;
    FOR_EACH(setting, choice, axis) {
        g_ptr_array_add(choices, choice);
        add_modes(cases, o, axes, next + 1, choices);
        g_ptr_array_set_size(choices, (int)choices->len - 1);
    }
    if (axis)
        return;
    if (cases->len == MOST_CASES)
        fail("the ops and modes make more than %d cases; check them in parts, with --ops",
             MOST_CASES);
    c = (test_case){op_from_options(o->name), mode_text(choices),
                    g_ptr_array_copy(choices, NULL, NULL), .design = NULL};
    g_ptr_array_add(cases, g_memdup2(&c, sizeof c));
}

// The lists of one level add up.
static GStrv names_in_lists(option_level level)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    FOR_EACH(const setting, s, all_settings()) {
        bool is_list = g_str_equal(s->row->name, "ops");
        if (is_list && s->section)
            fail("%s: the list of ops must stand above the sections", s->origin);
        g_auto(GStrv) words =
            is_list && s->level == level ? expanded_words(s->value, s->origin) : NULL;
        if (words)
            g_strv_builder_addv(names, (const char **)words);
    }
    return g_strv_builder_end(names);
}

// An op or a list on the command line takes the place of an option file's lists.
static GStrv names_of_ops(const char *op_name)
{
    const setting *last = option_setting("ops");
    if (op_name && last && last->level == LEVEL_COMMAND_LINE)
        fail("give an op or --ops, not both");
    g_auto(GStrv) listed = names_in_lists(last ? last->level : LEVEL_FILE);
    if (!op_name && !last)
        fail("this needs an op, a unit, or a list of ops in --ops or the option file; see `cvtsim "
             "list`");
    return op_name ? expanded_words(op_name, op_name) : g_steal_pointer(&listed);
}

// The ops named, each once, with a unit as its members.
static GPtrArray *ops_from_options(const char *op_name)
{
    g_auto(GStrv) names = names_of_ops(op_name);
    GPtrArray *ops = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **name = names; *name; name++) {
        const op *o = op_named(*name);
        o = o ? o : op_from_options(*name); // which says why it is none
        for (unsigned m = 0; m < o->member_count; m++) {
            if (g_hash_table_add(taken, (char *)o->members[m]->name))
                g_ptr_array_add(ops, (op *)o->members[m]);
        }
    }
    if (!ops->len)
        fail("the list of ops is empty");
    return ops;
}

GPtrArray *cases_from_options(const char *op_name)
{
    GPtrArray *cases = g_ptr_array_new();
    g_autoptr(GPtrArray) ops = ops_from_options(op_name), all_axes = axes_of_sections();
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    FOR_EACH(const op, o, ops) {
        g_autoptr(GPtrArray) choices = g_ptr_array_new(), axes = g_ptr_array_new();
        select_case(&(test_case){o, .choices = choices});
        FOR_EACH(GPtrArray, axis, all_axes) {
            GPtrArray *values = values_for(o, axis);
            if (values) {
                g_ptr_array_add(axes, values);
                g_hash_table_add(used, axis);
            }
        }
        add_modes(cases, o, axes, 0, choices);
    }
    FOR_EACH(const GPtrArray, axis, all_axes) {
        const setting *first = axis->pdata[0];
        if (!g_hash_table_contains(used, axis))
            fail("there is a section [%s %s], but none of the ops takes that option and value",
                 first->row->name, first->value);
    }
    return cases;
}

// ---- What the command line leaves out ----

static void put_share_of_ops(GString *text, const GPtrArray *cases)
{
    g_auto(GStrv) names = names_in_lists(LEVEL_FILE);
    g_autoptr(GHashTable) left_out = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **name = names; *name; name++) {
        const op *o = op_named(*name);
        for (unsigned m = 0; m < (o ? o->member_count : 1); m++)
            g_hash_table_add(left_out, o ? (char *)o->members[m]->name : *name);
    }
    unsigned listed = g_hash_table_size(left_out);
    FOR_EACH(const test_case, c, cases)
        g_hash_table_remove(left_out, c->op->name);
    if (g_hash_table_size(left_out))
        g_string_append_printf(text, "%u of its %u op%s", listed - g_hash_table_size(left_out),
                               listed, listed == 1 ? "" : "s");
}

// The command line's value for an axis, if the file has a section for another.
static const setting *pin_of(const GPtrArray *axis)
{
    const setting *given = option_setting(option_of_axis(axis)->name);
    FOR_EACH(const setting, choice, given && given->level == LEVEL_COMMAND_LINE ? axis : NULL) {
        if (g_ascii_strcasecmp(choice->value, given->value) != 0)
            return given;
    }
    return NULL;
}

char *subset_of_option_file(const GPtrArray *cases)
{
    g_autoptr(GPtrArray) axes = axes_of_sections(), pins = g_ptr_array_new();
    choose_settings(pins); // a case's choices would look as if they were typed
    FOR_EACH(const GPtrArray, axis, axes) {
        if (pin_of(axis))
            g_ptr_array_add(pins, (setting *)pin_of(axis));
    }
    GString *text = g_string_new(NULL);
    put_share_of_ops(text, cases);
    g_autofree char *mode = mode_text(pins);
    if (pins->len)
        g_string_append_printf(text, "%s %s", text->len ? ", with" : "the cases with", mode);
    return g_string_free(text, text->len == 0);
}
