// Options that fit a design may describe its fault as well as its rule. These tell the two apart.
#include "base/options.h"
#include "ops/block.h"
#include "ops/policy.h"
#include "reports/report.h"

#include <string.h>

static bool differs(const cvt_policy *a, const cvt_policy *b, option_id id)
{
    return option_value(a, id) != option_value(b, id) ||
           (id == OPTION_nan && names_a_code(a->nan) && a->nan_code != b->nan_code);
}

// One option of `fit` as it is typed, even if that is the default.
static void put_option(GString *text, const op *o, const op *fit, const char *name)
{
    g_autofree char *all = change_text(o, fit);
    g_autofree char *pattern = g_strdup_printf("--%s(?![-a-z])( (?!--)\\S+)?", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *typed =
        g_regex_match(regex, all, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
    if (typed)
        g_string_append_printf(text, "%s%s", text->len ? " " : "", typed);
    else if (g_str_equal(name, "daz") && o->policy.daz) // no word turns a switch off
        g_string_append_printf(text, "%sno --daz", text->len ? " " : "");
}

// Those in which `fit` differs both from the run and from `rules`.
static void put_block_options(GString *text, const op *o, const op *fit, const cvt_block *rules)
{
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        int value = block_option_value(&fit->block, id);
        if (value != block_option_value(&o->block, id) && value != block_option_value(rules, id))
            put_option(text, o, fit, block_options[id].name);
    }
}

char *changed_options(const op *o, const op *fit)
{
    GString *text = g_string_new(g_str_equal(o->name, fit->name) ? NULL : fit->name);
    put_block_options(text, o, fit, &o->block);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (differs(&fit->policy, &o->policy, id))
            put_option(text, o, fit, element_options[id].name);
    }
    return g_string_free(text, false);
}

// IEEE 754 wants a quiet NaN for a NaN, and leaves open which.
static bool breaks_nan_rule(const op *o)
{
    const cvt_policy *p = &o->policy;
    return limits_of(o->dst)->quiet_nan &&
           (p->nan == CVT_NAN_INF || p->nan == CVT_NAN_PAYLOAD ||
            (names_a_code(p->nan) && value_of(o->dst, p->nan_code).kind != CVT_QUIET_NAN));
}

static bool breaks_ieee(const op *o, option_id id)
{
    switch (id) {
    case OPTION_flush:
    case OPTION_daz:
    case OPTION_saturate_overflow:
    case OPTION_saturate_inf:
    case OPTION_positive_zero:
    case OPTION_flag_rules:
        return option_value(&o->policy, id);
    case OPTION_nan:
        return breaks_nan_rule(o);
    default:
        return false;
    }
}

char *departure_of(const op *o, const op *fit)
{
    const char *profile = option("profile");
    cvt_block rules = o->block;
    rules.policy = o->policy;
    bool has_profile =
        profile && (is_block_op(o) ? cvt_block_profile(profile, &rules)
                                   : cvt_profile(profile, o->src, o->dst, &rules.policy)) == CVT_OK;
    if (is_block_op(o) && !has_profile) // IEEE 754 has no blocks
        return NULL;
    g_autoptr(GString) options = g_string_new(NULL);
    put_block_options(options, o, fit, &rules);
    bool all_break_ieee = !is_block_op(o);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        // A profile leaves the mode and the scale to the instruction.
        bool is_open = id == OPTION_round || id == OPTION_scale;
        bool departs = has_profile ? !is_open && differs(&fit->policy, &rules.policy, id)
                                   : breaks_ieee(fit, id);
        if (departs && differs(&fit->policy, &o->policy, id)) {
            put_option(options, o, fit, element_options[id].name);
            all_break_ieee &= breaks_ieee(fit, id);
        }
    }
    if (!options->len)
        return NULL;
    return g_strdup_printf("`%s` is a departure from %s%s%s%s", options->str,
                           all_break_ieee ? "IEEE 754" : "",
                           all_break_ieee && has_profile ? " and from " : "",
                           has_profile ? "the profile " : "", has_profile ? profile : "");
}
