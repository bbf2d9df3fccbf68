#include "ops/policy.h"

#include "base/fail.h"
#include "base/options.h"

#include <string.h>

static const char *const nan_rules[] = {
    [CVT_NAN_SIGNED] = "signed", [CVT_NAN_PAYLOAD] = "payload",     [CVT_NAN_INF] = "inf",
    [CVT_NAN_CODE] = "",         [CVT_NAN_SIGNED_CODE] = "signed:", [CVT_NAN_ANY] = "any"};

bool takes_policy(const op *o)
{
    return o->kind == OP_ELEMENT || o->kind == OP_FROM_INTEGER;
}

static bool has_code(cvt_nan_rule rule)
{
    return rule == CVT_NAN_CODE || rule == CVT_NAN_SIGNED_CODE;
}

static bool parse_nan(const char *text, cvt_policy *policy)
{
    policy->nan_code = 0;
    for (policy->nan = 0; policy->nan <= CVT_NAN_ANY; policy->nan++) {
        size_t length = strlen(nan_rules[policy->nan]);
        if (g_ascii_strncasecmp(text, nan_rules[policy->nan], length) == 0 &&
            (has_code(policy->nan) ? parse_unsigned(text + length, &policy->nan_code)
                                   : !text[length]))
            return true;
    }
    return false;
}

// Every option but --nan is a number: its position among the row's choices, or itself.
#define NUMERIC_OPTIONS(X)                                                                         \
    X("round", round, cvt_round)                                                                   \
    X("flush", flush, cvt_flush)                                                                   \
    X("daz", daz, bool)                                                                            \
    X("overflow", saturate_overflow, bool)                                                         \
    X("inf", saturate_inf, bool)                                                                   \
    X("zero", positive_zero, bool)                                                                 \
    X("scale", scale, int)                                                                         \
    X("sr-width", sr_width, unsigned)                                                              \
    X("sr-bits", sr_low, bool)

static bool parse_numeric(const option_row *row, const char *text, gint64 *number)
{
    if (row->argument && g_str_equal(row->argument, "N")) {
        gint64 least = g_str_equal(row->name, "scale") ? -CVT_MAX_SCALE : 1;
        gint64 most = least < 0 ? CVT_MAX_SCALE : CVT_MAX_SR_WIDTH;
        return g_ascii_string_to_signed(text, 10, least, most, number, NULL);
    }
    g_auto(GStrv) choices = g_strsplit(row->argument ? row->argument : "false|true", "|", -1);
    for (*number = 0; choices[*number]; ++*number) {
        if (g_ascii_strcasecmp(choices[*number], text) == 0)
            return true;
    }
    return false;
}

static bool set_option(cvt_policy *policy, const option_row *row, const char *text)
{
    gint64 number;
    if (g_str_equal(row->name, "nan"))
        return parse_nan(text, policy);
    if (!parse_numeric(row, text, &number))
        return false;
#define SET(option_name, member, type)                                                             \
    if (g_str_equal(row->name, option_name))                                                       \
        policy->member = (type)number;
    NUMERIC_OPTIONS(SET)
    return true;
}

static char *option_text(const op *o, const cvt_policy *policy, const option_row *row)
{
    if (g_str_equal(row->name, "nan")) {
        return has_code(policy->nan) ? g_strdup_printf(" --nan %s0x%" G_GINT64_MODIFIER "x",
                                                       nan_rules[policy->nan], policy->nan_code)
                                     : g_strconcat(" --nan ", nan_rules[policy->nan], NULL);
    }
    // The options of stochastic rounding mean nothing without it, and have one spelling with it.
    cvt_policy plain = *policy;
    plain.sr_low &= plain.round == CVT_SR;
    cvt_plan plan = {0};
    cvt_prepare(o->src, o->dst, NULL, &plan);
    if (plain.round != CVT_SR || !plain.sr_width)
        plain.sr_width = plan.sr_width;

    int number = 0;
#define GET(option_name, member, type)                                                             \
    if (g_str_equal(row->name, option_name))                                                       \
        number = (int)plain.member;
    NUMERIC_OPTIONS(GET)
    if (!row->argument)
        return number ? g_strconcat(" --", row->name, NULL) : g_strdup("");
    if (g_str_equal(row->argument, "N"))
        return g_strdup_printf(" --%s %d", row->name, number);
    g_auto(GStrv) choices = g_strsplit(row->argument, "|", -1);
    return g_strdup_printf(" --%s %s", row->name, choices[number]);
}

static bool is_policy_row(const option_row *row)
{
    return row && (row->groups & FOR_ELEMENT) && !g_str_equal(row->name, "profile");
}

char *policy_text(const op *o, const cvt_policy *policy, const cvt_policy *instead_of)
{
    GString *text = g_string_new(NULL);
    for (const option_row *row = option_rows; row->name; row++) {
        if (!is_policy_row(row))
            continue;
        g_autofree char *ours = option_text(o, policy, row);
        g_autofree char *usual = option_text(o, &(cvt_policy){0}, row);
        g_autofree char *given = option_text(o, instead_of ? instead_of : policy, row);
        if (!g_str_equal(ours, usual) || !g_str_equal(ours, given))
            g_string_append(text, ours);
    }
    return g_strchug(g_string_free(text, false));
}

char *op_text(const op *o)
{
    g_autofree char *options = policy_text(o, &o->policy, NULL);
    return g_strconcat(o->name, *options ? " " : "", options, NULL);
}

const op *op_from_words(char **words)
{
    const op *o = words[0] ? op_named(words[0]) : NULL;
    if (!o || !words[1])
        return o;
    cvt_policy policy = {0};
    for (words++; *words; words++) {
        const option_row *row =
            g_str_has_prefix(*words, "--") ? option_row_named(*words + 2) : NULL;
        if (!takes_policy(o) || !is_policy_row(row))
            return NULL;
        const char *value = row->argument ? *++words : "true";
        if (!value || !set_option(&policy, row, value))
            return NULL;
    }
    cvt_status status;
    return op_with_policy(o, &policy, &status);
}

// The formats that a name such as fp8 could mean, each after a space.
static char *formats_of_width(const char *name)
{
    GString *names = g_string_new(NULL);
    for (cvt_format f = 0; f < CVT_FORMAT_COUNT; f++) {
        g_autofree char *family = g_strdup_printf("^(f|fp|float)%u$", limits_of(f)->bits);
        if (limits_of(f)->bits <= 8 &&
            g_regex_match_simple(family, name, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            g_string_append_printf(names, " %s", cvt_format_info(f)->name);
    }
    return g_string_free(names, false);
}

G_NORETURN static void fail_unknown_op(const char *name)
{
    op element;
    cvt_plan plan;
    if (parse_element_op(name, &element))
        fail("%s: %s", name, cvt_status_text(cvt_prepare(element.src, element.dst, NULL, &plan)));
    cvt_format format;
    if (cvt_format_named(name, &format) == CVT_OK)
        fail("%s is a format, and an op names two, such as f32_to_e4m3; `cvtsim list` shows the "
             "formats and ops",
             name);
    g_auto(GStrv) sides = g_strsplit(name, "_to_", 2);
    for (char **side = sides; *side; side++) {
        const char *meant = formats_of_width(*side);
        if (*meant)
            fail("unknown op '%s': %s could be any of%s", name, *side, meant);
    }
    fail("unknown op '%s'; `cvtsim list` shows the formats and ops", name);
}

static cvt_policy profile_policy(const op *o)
{
    cvt_policy policy = {0};
    const setting *s = option_setting("profile");
    cvt_status status = s ? cvt_profile(s->value, o->src, o->dst, &policy) : CVT_OK;
    if (s && status != CVT_OK)
        fail("%s %s with %s: %s; see `cvtsim list`", s->origin, s->value, o->name,
             cvt_status_text(status));
    return policy;
}

const op *op_from_options(const char *name)
{
    const op *o = op_named(name);
    if (!o)
        fail_unknown_op(name);
    select_section(o->name);
    cvt_policy policy = takes_policy(o) ? profile_policy(o) : o->policy;
    for (const option_row *row = option_rows; row->name; row++) {
        const setting *s = row->groups & FOR_ELEMENT ? option_setting(row->name) : NULL;
        if (s && !takes_policy(o))
            fail("%s: %s takes no element options; `cvtsim list %s` shows its operands", s->origin,
                 o->name, o->name);
        if (s && is_policy_row(row) && !set_option(&policy, row, s->value))
            fail("%s: '%s' is not valid; it takes %s", s->origin, s->value,
                 g_str_equal(row->name, "nan")        ? strchr(row->help, ':') + 2
                 : g_str_equal(row->name, "scale")    ? "-4096 to 4096"
                 : g_str_equal(row->name, "sr-width") ? "1 to 32"
                                                      : row->argument);
    }
    if (!takes_policy(o))
        return o;
    cvt_status status;
    const op *chosen = op_with_policy(o, &policy, &status);
    if (!chosen)
        fail("%s: %s%s", o->name, cvt_status_text(status),
             status == CVT_BAD_SR_WIDTH ? " (--sr-width)" : "");
    return chosen;
}
