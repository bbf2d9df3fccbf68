#include "ops/policy.h"

#include "base/config.h"
#include "base/fail.h"

#include <string.h>

#define NO_FLAG_RULES "ieee"

bool takes_policy(const op *o)
{
    return o->kind == OP_ELEMENT;
}

// ---- From text ----

static GStrv words_of(const element_option *row)
{
    return g_strsplit(row->kind == OPTION_SWITCH ? "false|true" : row->argument, "|", -1);
}

// The number of the row's word that `text` is, or -1. A word's CODE stands for a number.
static int word_number(const element_option *row, const char *text, uint64_t *code)
{
    g_auto(GStrv) words = words_of(row);
    for (int i = 0; words[i]; i++) {
        bool has_code = g_str_has_suffix(words[i], "CODE");
        size_t length = strlen(words[i]) - (has_code ? strlen("CODE") : 0);
        if (g_ascii_strncasecmp(text, words[i], length) == 0 &&
            (has_code ? parse_unsigned(text + length, code) : !text[length]))
            return i;
    }
    return -1;
}

static bool parse_set(const element_option *row, const char *text, gint64 *set)
{
    g_auto(GStrv) members = g_strsplit(text, ",", -1);
    *set = 0;
    for (char **member = members; *member && g_ascii_strcasecmp(text, NO_FLAG_RULES); member++) {
        int bit = word_number(row, g_strstrip(*member), NULL);
        if (bit < 0)
            return false;
        *set |= 1 << bit;
    }
    return *text;
}

static bool set_option(cvt_policy *policy, option_id id, const char *text)
{
    const element_option *row = &element_options[id];
    gint64 value = 0;
    bool is_valid;
    if (row->kind == OPTION_NAN)
        policy->nan_code = 0;
    if (row->kind == OPTION_NUMBER) {
        is_valid = g_ascii_string_to_signed(text, 10, row->first, row->most, &value, NULL);
    } else if (row->kind == OPTION_SET) {
        is_valid = parse_set(row, text, &value);
    } else {
        value = row->first + word_number(row, text, &policy->nan_code);
        is_valid = value >= row->first;
    }
    set_option_value(policy, id, (int)value);
    return is_valid;
}

static char *what_it_takes(const element_option *row)
{
    if (row->kind == OPTION_NUMBER)
        return g_strdup_printf("%d to %d", row->first, row->most);
    return g_strconcat(row->argument,
                       row->kind == OPTION_SET ? ", with commas between; or " NO_FLAG_RULES : NULL,
                       NULL);
}

// ---- To text ----

cvt_policy effective_policy(const op *o, cvt_policy policy)
{
    const cvt_format_row src = description_of(o->src), dst = description_of(o->dst);
    if (policy.round != CVT_SR) {
        policy.sr_width = policy.sr_variant = 0;
        policy.sr_low = false;
    }
    policy.sr_width = random_width(&src, &dst, &policy);
    policy.negative = dst.is_unsigned ? negative_rule(o->dst, &policy) : CVT_NEGATIVE_NAN;
    if (is_integer(&dst))
        policy.saturate_overflow = policy.saturate_inf = policy.positive_zero =
            policy.tininess_before = false;
    else
        policy.int_invalid = 0;
    if (policy.flag_rules & CVT_FLAGS_NONE)
        policy.flag_rules = CVT_FLAGS_NONE;
    return policy;
}

static char *argument_text(const cvt_policy *policy, option_id id)
{
    const element_option *row = &element_options[id];
    int value = option_value(policy, id);
    if (row->kind == OPTION_NUMBER)
        return g_strdup_printf("%d", value);
    g_auto(GStrv) words = words_of(row);
    GString *text = g_string_new(row->kind == OPTION_SET ? NULL : words[value - row->first]);
    for (int bit = 0; row->kind == OPTION_SET && words[bit]; bit++) {
        if (value >> bit & 1)
            g_string_append_printf(text, "%s%s", text->len ? "," : "", words[bit]);
    }
    g_autofree char *code = g_strdup_printf("0x%" G_GINT64_MODIFIER "x", policy->nan_code);
    g_string_replace(text, "CODE", code, 1);
    return g_string_free(text->len ? text : g_string_append(text, NO_FLAG_RULES), false);
}

static char *option_text(const op *o, cvt_policy policy, option_id id)
{
    const element_option *row = &element_options[id];
    policy = effective_policy(o, policy);
    if (row->kind == OPTION_SWITCH)
        return option_value(&policy, id) ? g_strconcat(" --", row->name, NULL) : g_strdup("");
    g_autofree char *argument = argument_text(&policy, id);
    return g_strdup_printf(" --%s %s", row->name, argument);
}

char *policy_text(const op *o, const cvt_policy *policy, const cvt_policy *instead_of)
{
    GString *text = g_string_new(NULL);
    for (option_id id = 0; takes_policy(o) && id < OPTION_COUNT; id++) {
        g_autofree char *ours = option_text(o, *policy, id);
        g_autofree char *usual = option_text(o, default_policy(o->dst), id);
        g_autofree char *given = option_text(o, instead_of ? *instead_of : *policy, id);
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

char *change_text(const op *from, const op *to)
{
    g_autofree char *options = policy_text(to, &to->policy, &from->policy);
    bool is_same_op = g_str_equal(from->name, to->name);
    return g_strstrip(g_strconcat(is_same_op ? "" : to->name, " ", options, NULL));
}

// ---- Ops with their options ----

const op *op_from_words(char **words)
{
    const op *o = words[0] ? op_named(words[0]) : NULL;
    if (!o || !words[1])
        return o;
    cvt_policy policy = o->policy;
    for (words++; *words; words++) {
        option_id id = 0;
        while (id < OPTION_COUNT && !(g_str_has_prefix(*words, "--") &&
                                      g_str_equal(*words + 2, element_options[id].name)))
            id++;
        if (!takes_policy(o) || id == OPTION_COUNT)
            return NULL;
        const char *value = element_options[id].argument ? *++words : "true";
        if (!value || !set_option(&policy, id, value))
            return NULL;
    }
    cvt_status status;
    return op_with_policy(o, &policy, &status);
}

// The formats that a name such as fp8 could mean, each after a space.
static char *formats_of_width(const char *name)
{
    GString *names = g_string_new(NULL);
    const cvt_format_row *row;
    for (unsigned i = 0; (row = cvt_format_listed(i)); i++) {
        unsigned bits = limits_of(row->format)->bits;
        g_autofree char *family = g_strdup_printf("^(f|fp|float)%u$", bits);
        if (bits <= 8 && g_regex_match_simple(family, name, G_REGEX_RAW | G_REGEX_CASELESS, 0))
            g_string_append_printf(names, " %s", row->name);
    }
    return g_string_free(names, false);
}

G_NORETURN static void fail_unknown_op(const char *name)
{
    char *why_not;
    if (!element_op_named(name, &why_not) && why_not)
        fail("unknown op '%s': %s", name, why_not);
    cvt_format format;
    cvt_status status = cvt_format_named(name, &format);
    if (status == CVT_OK)
        fail("%s is a format, and an op names two, such as f32_to_e4m3; `cvtsim list` shows the "
             "formats and ops",
             name);
    if (status != CVT_BAD_FORMAT)
        fail("%s is no format: %s", name, cvt_status_text(status));
    g_auto(GStrv) sides = g_strsplit(name, "_to_", 2);
    for (char **side = sides; *side; side++) {
        const char *meant = formats_of_width(*side);
        if (*meant)
            fail("unknown op '%s': %s could be any of%s", name, *side, meant);
    }
    fail("unknown op '%s'; `cvtsim list` shows the formats and ops", name);
}

// The setting of an element option that this run gives, or NULL.
static const setting *element_setting(const op *o, const char *name)
{
    const setting *s = option_setting(name);
    if (s && !takes_policy(o))
        fail("%s: %s takes no element options; `cvtsim list %s` shows its operands", s->origin,
             o->name, o->name);
    return s;
}

const op *op_from_options(const char *name)
{
    const op *o = op_named(name);
    if (!o)
        fail_unknown_op(name);
    select_section(o->name);
    cvt_policy policy = o->policy;
    const setting *s = element_setting(o, "profile");
    cvt_status status = s ? cvt_profile(s->value, o->src, o->dst, &policy) : CVT_OK;
    if (s && status != CVT_OK)
        fail("%s %s with %s: %s; see `cvtsim list`", s->origin, s->value, o->name,
             cvt_status_text(status));
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        s = element_setting(o, element_options[id].name);
        if (s && !set_option(&policy, id, s->value))
            fail("%s: '%s' is not valid; it takes %s", s->origin, s->value,
                 what_it_takes(&element_options[id]));
    }
    if (!takes_policy(o))
        return o;
    const op *chosen = op_with_policy(o, &policy, &status);
    if (!chosen)
        fail("%s: %s%s", o->name, cvt_status_text(status),
             status == CVT_BAD_SR_WIDTH ? " (--sr-width)" : "");
    return chosen;
}
