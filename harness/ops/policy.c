#include "ops/policy.h"

#include "base/config.h"
#include "base/fail.h"
#include "ops/block.h"
#include "ops/block_options.h"

#include <string.h>

#define NO_FLAG_RULES "ieee"

bool takes_policy(const op *o)
{
    return o->kind == OP_ELEMENT || o->block.size;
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

static cvt_policy usual_policy(const op *o)
{
    return o->block.size ? default_block(o->block.scaling, o->block.element).policy
                         : default_policy(o->dst);
}

static char *options_text(const op *o, const cvt_policy *policy, const cvt_policy *instead_of,
                          const cvt_block *instead_of_block)
{
    GString *text = g_string_new(NULL);
    if (o->block.size)
        append_block_options(text, &o->block, instead_of_block);
    for (option_id id = 0; takes_policy(o) && id < OPTION_COUNT; id++) {
        g_autofree char *ours = option_text(o, *policy, id);
        g_autofree char *usual = option_text(o, usual_policy(o), id);
        g_autofree char *given = option_text(o, instead_of ? *instead_of : *policy, id);
        if (!g_str_equal(ours, usual) || !g_str_equal(ours, given))
            g_string_append(text, ours);
    }
    return g_strchug(g_string_free(text, false));
}

char *policy_text(const op *o, const cvt_policy *policy, const cvt_policy *instead_of)
{
    return options_text(o, policy, instead_of, &o->block);
}

char *op_text(const op *o)
{
    g_autofree char *options = policy_text(o, &o->policy, NULL);
    return g_strconcat(o->name, *options ? " " : "", options, NULL);
}

char *change_text(const op *from, const op *to)
{
    g_autofree char *options =
        options_text(to, &to->policy, &from->policy, from->block.size ? &from->block : &to->block);
    bool is_same_op = g_str_equal(from->name, to->name);
    return g_strstrip(g_strconcat(is_same_op ? "" : to->name, " ", options, NULL));
}

// ---- Ops with their options ----

static bool takes_element_option(const op *o, option_id id)
{
    return takes_policy(o) && (!o->block.size || element_option_applies(o->direction, id));
}

static bool takes_block_option(const op *o, block_option_id id)
{
    return o->block.size && block_option_applies(&o->block, o->direction, id);
}

// The options of any op fit in a block's, since those hold a policy.
static cvt_block options_of(const op *o)
{
    cvt_block options = o->block;
    options.policy = o->policy;
    return options;
}

static const op *op_with_options(const op *o, const cvt_block *options, cvt_status *status)
{
    return o->block.size ? op_with_block(o, options, status)
                         : op_with_policy(o, &options->policy, status);
}

// Returns how many words the option at the start of `words` has, or 0 if it does not fit.
static unsigned read_option(const op *o, char **words, cvt_block *options)
{
    const char *name = g_str_has_prefix(words[0], "--") ? words[0] + 2 : "";
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        bool has_value = element_options[id].argument;
        const char *value = has_value ? words[1] : "true";
        if (g_str_equal(name, element_options[id].name) && takes_element_option(o, id) && value)
            return set_option(&options->policy, id, value) ? 1U + has_value : 0;
    }
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        if (g_str_equal(name, block_options[id].name) && takes_block_option(o, id) && words[1])
            return set_block_option(options, id, words[1]) ? 2 : 0;
    }
    return 0;
}

const op *op_from_words(char **words)
{
    const op *o = words[0] ? op_named(words[0]) : NULL;
    if (!o || !words[1])
        return o;
    cvt_block options = options_of(o);
    for (unsigned at = 1, used; words[at]; at += used) {
        used = read_option(o, words + at, &options);
        if (!used)
            return NULL;
    }
    cvt_status status;
    return op_with_options(o, &options, &status);
}

// ---- From the settings ----

// A line above the sections is for every op, which is easy to forget.
static const char *advice_on_place(const setting *s)
{
    return s->level == LEVEL_FILE && option("ops")
               ? "; if the line is for other ops, move it into their section, such as [dst FORMAT]"
               : "";
}

G_NORETURN static void fail_not_for(const op *o, const setting *s)
{
    fail("%s does not apply to %s; `cvtsim list %s` shows what does%s", s->origin, o->name, o->name,
         advice_on_place(s));
}

G_NORETURN static void fail_invalid(const setting *s, const char *values, bool is_valid_as_hex)
{
    fail("%s: '%s' is not valid; it takes %s%s%s", s->origin, s->value, values,
         is_valid_as_hex ? "; for hex, write 0x" : "", is_valid_as_hex ? s->value : "");
}

static void take_element_setting(cvt_policy *policy, option_id id, const setting *s)
{
    if (!set_option(policy, id, s->value))
        fail_invalid(s, what_it_takes(&element_options[id]),
                     set_option(policy, id, g_strconcat("0x", s->value, NULL)));
}

static void take_block_setting(cvt_block *block, block_option_id id, const setting *s)
{
    if (!set_block_option(block, id, s->value))
        fail_invalid(s, block_option_values(block, id),
                     set_block_option(block, id, g_strconcat("0x", s->value, NULL)));
}

void check_for_any_op(const setting *s)
{
    cvt_block widest = default_block(CVT_MX, CVT_E4M3);
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (g_str_equal(s->row->name, element_options[id].name))
            take_element_setting(&widest.policy, id, s);
    }
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        // No element's values of int-min include another's.
        if (g_str_equal(s->row->name, block_options[id].name) && id != BLOCK_OPTION_int_min)
            take_block_setting(&widest, id, s);
    }
    if (g_str_equal(s->row->name, "profile") &&
        cvt_profile(s->value, CVT_F32, CVT_E4M3, &widest.policy) == CVT_BAD_PROFILE &&
        cvt_block_profile(s->value, &widest) == CVT_BAD_PROFILE)
        fail("%s: %s; see `cvtsim list`", s->origin, cvt_status_text(CVT_BAD_PROFILE));
}

// The setting of an element option that this run gives, or NULL.
static const setting *element_setting(const op *o, const char *name)
{
    const setting *s = option_setting(name);
    if (s && !takes_policy(o))
        fail("%s: %s takes no element options; `cvtsim list %s` shows its operands%s", s->origin,
             o->name, o->name, advice_on_place(s));
    return s;
}

static void apply_profile(const op *o, cvt_block *options)
{
    const setting *s = element_setting(o, "profile");
    if (!s)
        return;
    cvt_status status = o->block.size ? cvt_block_profile(s->value, options)
                                      : cvt_profile(s->value, o->src, o->dst, &options->policy);
    if (status != CVT_OK)
        fail("%s %s with %s: %s%s; see `cvtsim list`", s->origin, s->value, o->name,
             cvt_status_text(status),
             o->block.size && status == CVT_BAD_PROFILE ? " of blocks" : "");
}

static void apply_element_options(const op *o, cvt_policy *policy)
{
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const setting *s = element_setting(o, element_options[id].name);
        if (s && !takes_element_option(o, id))
            fail_not_for(o, s);
        if (s)
            take_element_setting(policy, id, s);
    }
}

static void apply_block_options(const op *o, cvt_block *block)
{
    for (block_option_id id = 0; id < BLOCK_OPTION_COUNT; id++) {
        const setting *s = option_setting(block_options[id].name);
        if (s && !o->block.size)
            fail("%s does not apply to %s, which is no block op such as f32_to_mxe4m3%s", s->origin,
                 o->name, advice_on_place(s));
        if (s && !takes_block_option(o, id))
            fail_not_for(o, s);
        if (s)
            take_block_setting(block, id, s);
    }
}

// The model judges the options as a whole. So they are given to it again, one more each time, to
// find the setting with which this status begins. NULL if it begins with none.
static const setting *setting_to_blame(const op *o, cvt_status status)
{
    cvt_block options = options_of(o);
    apply_profile(o, &options);
    apply_block_options(o, &options);
    const setting *blamed = NULL;
    cvt_status before, after;
    g_free((op *)op_with_options(o, &options, &before));
    for (option_id id = 0; id < OPTION_COUNT; id++, before = after) {
        const setting *s = option_setting(element_options[id].name);
        if (s)
            take_element_setting(&options.policy, id, s);
        g_free((op *)op_with_options(o, &options, &after));
        blamed = after == status && before != status ? s : blamed;
    }
    return blamed;
}

G_NORETURN static void fail_options(const op *o, cvt_status status)
{
    const char *detail = status == CVT_BAD_SR_WIDTH         ? " (--sr-width)"
                         : status == CVT_NOT_FOR_THIS_BLOCK ? ": integers always saturate"
                                                            : "";
    const setting *s = setting_to_blame(o, status);
    if (!s)
        fail("%s: %s%s", o->name, cvt_status_text(status), detail);
    fail("%s %s with %s: %s%s%s", s->origin, s->value, o->name, cvt_status_text(status), detail,
         advice_on_place(s));
}

const op *op_from_options(const char *name)
{
    const op *o = op_named(name);
    if (!o)
        fail_unknown_op(name);
    select_section(o->name);
    cvt_block options = options_of(o);
    apply_profile(o, &options);
    apply_element_options(o, &options.policy);
    apply_block_options(o, &options);
    if (!takes_policy(o))
        return o;
    cvt_status status;
    const op *chosen = op_with_options(o, &options, &status);
    if (!chosen)
        fail_options(o, status);
    return chosen;
}
