// What was meant by a name that is no op.
#include "base/braces.h"
#include "base/each.h"
#include "base/fail.h"
#include "base/options.h"
#include "base/patterns.h"
#include "ops/block.h"
#include "ops/policy.h"

#include <string.h>

// The formats that a name such as fp8 could mean, each after a space.
static char *formats_of_width(const char *name)
{
    const char *mx = g_ascii_strncasecmp(name, "mx", 2) == 0 ? "mx" : "";
    name += strlen(mx);
    GString *names = g_string_new(NULL);
    const cvt_format_row *row;
    for (unsigned i = 0; (row = cvt_format_listed(i)); i++) {
        unsigned bits = limits_of(row->format)->bits;
        g_autofree char *family = g_strdup_printf("^(f|fp|float)%u$", bits);
        if (bits <= 8 && (!*mx || is_element(CVT_MX, row->format)) && name_matches(family, name))
            g_string_append_printf(names, " %s%s", mx, row->name);
    }
    return g_string_free(names, false);
}

// Papers write mxfp8_e4m3 for mxe4m3.
static char *without_families(const char *name)
{
    g_autoptr(GRegex) family = g_regex_new("(?:f|fp|float)\\d+[_-]?(?=e\\d+m\\d)",
                                           BYTES_IN_LINES | G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(family, name, -1, 0, "", 0, NULL);
}

static bool names_format(const char *name)
{
    cvt_format format;
    return cvt_format_named(name, &format) == CVT_OK ||
           cvt_block_named(name, &(cvt_block){0}) == CVT_OK;
}

static char *complaint_about(const char *name)
{
    const char *option_name = name_matches("\\.ini$", name)   ? "--config"
                              : name_matches("\\.s?v$", name) ? "--rtl"
                                                              : NULL;
    if (option_name)
        return g_strdup_printf("unknown op '%s'; for a file, write %s %s", name, option_name, name);
    if (strchr(name, ','))
        return g_strdup_printf("unknown op '%s'; a list of ops takes spaces between, not commas",
                               name);
    const char *shorter = without_families(name);
    if (!names_format(name) && !g_str_equal(shorter, name) &&
        (op_named(shorter) || names_format(shorter)))
        return g_strdup_printf("unknown name '%s'; write %s", name, shorter);
    char *why_not;
    if ((!block_op_named(name, &why_not) && why_not) ||
        (!element_op_named(name, &why_not) && why_not))
        return g_strdup_printf("unknown op '%s': %s", name, why_not);
    if (names_format(name))
        return g_strdup_printf("%s is a format, and an op names two, such as f32_to_e4m3; `cvtsim "
                               "list` shows the formats and ops",
                               name);
    cvt_format format;
    cvt_status status = cvt_format_named(name, &format);
    if (status != CVT_BAD_FORMAT)
        return g_strdup_printf("%s is no format: %s", name, cvt_status_text(status));
    g_auto(GStrv) sides = g_strsplit(name, "_to_", 2);
    for (char **side = sides; *side; side++) {
        const char *meant = formats_of_width(*side);
        if (*meant)
            return g_strdup_printf("%s could be any of%s; write one of these in its place", *side,
                                   meant);
    }
    return g_strdup_printf("unknown op '%s'; `cvtsim list` shows the formats and ops", name);
}

void fail_unknown_op(const char *name)
{
    const setting *last = option_setting("ops");
    FOR_EACH(const setting, s, all_settings()) {
        bool is_list = last && s->row == last->row && s->level == last->level;
        g_auto(GStrv) words = is_list ? expanded_words(s->value, s->origin) : NULL;
        if (words && g_strv_contains((const char *const *)words, name))
            fail("%s: %s", s->origin, complaint_about(name));
    }
    fail("%s", complaint_about(name));
}
