#include "design/sections.h"

#include "base/braces.h"
#include "base/each.h"
#include "base/fail.h"
#include "base/option_file.h"
#include "base/patterns.h"
#include "ops/policy.h"

#include <string.h>

static bool is_side(const char *word)
{
    return g_str_equal(word, "src") || g_str_equal(word, "dst");
}

static char *condition(const char *subject, const char *value, const char *origin)
{
    const option_row *row = option_row_named(subject);
    cvt_format format;
    cvt_block block;
    if (is_side(subject)) {
        if (cvt_block_named(value, &block) == CVT_OK)
            fail("%s: for the blocks of %s, a section names their elements' format: [%s %s]",
                 origin, value, subject, format_name(block.element));
        if (cvt_format_named(value, &format) != CVT_OK)
            fail("%s: in the section's title, %s is no format", origin, value);
        return g_strconcat(subject, " ", format_name(format), NULL);
    }
    if (!(row->groups & FOR_ELEMENT) && !g_str_equal(subject, "latency"))
        fail("%s: a section cannot depend on --%s, only on src, dst, an element option or latency",
             origin, subject);
    g_autofree char *lower = g_ascii_strdown(value, -1);
    g_autofree char *place = g_strdup_printf("%s: [%s %s]", origin, row->name, value);
    if (row->argument)
        check_for_any_op(&(setting){row, lower, .origin = place});
    return g_strconcat(row->name, " ", row->argument ? lower : switch_value(origin, value), NULL);
}

GStrv sections_titled(const char *title, const char *origin)
{
    g_autoptr(GRegex) equals = g_regex_new("^(?:--)?([\\w-]+)\\s*=\\s*", BYTES_IN_LINES, 0, NULL);
    g_autofree char *plain = g_regex_replace(equals, title, -1, 0, "\\1 ", 0, NULL);
    g_auto(GStrv) words = expanded_words(plain, origin);
    g_autofree char *subject = g_strdelimit(g_ascii_strdown(*words ? *words : "", -1), "_", '-');
    bool is_condition = is_side(subject) || option_row_named(subject);
    if (is_condition && !words[1])
        fail("%s: the section [%s] needs a value, as in [src f32] or [round rtz]", origin, title);
    g_autoptr(GStrvBuilder) sections = g_strv_builder_new();
    for (char **word = words + is_condition; *word; word++) {
        g_autofree char *section =
            is_condition ? condition(subject, *word, origin) : g_strdup(usual_op_name(*word));
        if (!section)
            fail("%s: the section [%s] names no op, and no condition such as [src f32] or "
                 "[round rtz]",
                 origin, title);
        g_strv_builder_add(sections, section);
    }
    return g_strv_builder_end(sections);
}

const char *value_of_section(const char *section)
{
    return strchr(section, ' ') + 1;
}

const option_row *option_of_section(const char *section)
{
    g_autofree char *subject = g_strndup(section, strcspn(section, " "));
    return option_row_named(subject);
}

char *section_for_run(const op *o, const char *other)
{
    const option_row *row = option_of_section(other);
    if (row)
        return option(row->name) ? g_strconcat(row->name, " ", option(row->name), NULL) : NULL;
    bool is_src = g_str_has_prefix(other, "src");
    return g_strconcat(is_src ? "src " : "dst ", format_name(is_src ? o->src : o->dst), NULL);
}

bool has_section(const char *section)
{
    FOR_EACH(const setting, s, all_settings()) {
        if (s->row == &section_row && g_ascii_strcasecmp(s->value, section) == 0)
            return true;
    }
    return false;
}

const op *op_with_option(const op *o, const option_row *row, const char *value)
{
    g_autofree char *own = op_text(o);
    g_autofree char *text =
        g_strconcat(own, " --", row->name, row->argument ? " " : NULL, value, NULL);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    return op_from_words(words);
}

// An option has a value even where it is not given: the profile's, or its default.
static bool has_value(const op *o, const char *section)
{
    const option_row *row = option_of_section(section);
    const op *changed = op_with_option(o, row, value_of_section(section));
    g_autofree char *before = op_text(o), *after = changed ? op_text(changed) : NULL;
    bool wants_it_off = !row->argument && g_str_equal(value_of_section(section), "false");
    return changed && g_str_equal(before, after) != wants_it_off;
}

static bool is_given(const op *o G_GNUC_UNUSED, const char *section)
{
    const char *given = option(option_of_section(section)->name);
    return given && g_ascii_strcasecmp(given, value_of_section(section)) == 0;
}

// One section for each option. An option that the op never reads has all its values at once.
static void add_first_that(bool (*holds)(const op *o, const char *section), const op *o,
                           GPtrArray *held, GHashTable *options)
{
    FOR_EACH(const setting, s, all_settings()) {
        const option_row *row = s->row == &section_row ? option_of_section(s->value) : NULL;
        if (row && !g_hash_table_contains(options, row) && holds(o, s->value)) {
            g_hash_table_add(options, (option_row *)row);
            g_ptr_array_add(held, s->value);
        }
    }
}

static GPtrArray *conditions_on_formats(const op *o)
{
    GPtrArray *held = g_ptr_array_new();
    g_ptr_array_add(held, section_for_run(o, "src"));
    g_ptr_array_add(held, section_for_run(o, "dst"));
    return held;
}

static bool has_option_sections(void)
{
    FOR_EACH(const setting, s, all_settings()) {
        if (s->row == &section_row && option_of_section(s->value))
            return true;
    }
    return false;
}

// The sections of an op's formats may set its options, and those then choose further sections.
void select_sections(const char *op_name)
{
    const op *o = op_named(op_name);
    select_section(o ? o->name : NULL);
    for (unsigned m = 0; o && m < o->member_count; m++)
        hold_conditions(o->members[m]->name, conditions_on_formats(o->members[m]));
    if (!o || !has_option_sections())
        return;
    g_autoptr(GPtrArray) held = g_ptr_array_new();
    g_autoptr(GHashTable) options = g_hash_table_new(NULL, NULL);
    add_first_that(is_given, o, held, options);
    add_first_that(has_value, op_from_options(o->name), held, options);
    hold_conditions(o->name, g_ptr_array_ref(held));
    for (unsigned m = 0; m < o->member_count; m++) {
        GPtrArray *all = conditions_on_formats(o->members[m]);
        g_ptr_array_extend(all, held, NULL, NULL);
        hold_conditions(o->members[m]->name, all);
    }
    FOR_EACH(const char, section, held) {
        if (!is_given(o, section) && !has_value(op_from_options(o->name), section))
            fail("the section [%s] applies, but another that applies changes --%s", section,
                 option_of_section(section)->name);
    }
}
