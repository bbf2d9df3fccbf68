// Plainer names for what the search for options has found.
#include "ops/block.h"
#include "ops/policy.h"
#include "reports/report.h"
#include "reports/text.h"

// The op under a profile, with its own choices where the profile leaves one open; or NULL.
static op *under_profile(const op *o, const char *name)
{
    cvt_status status;
    if (is_block_op(o)) {
        cvt_block block = o->block;
        if (cvt_block_profile(name, &block) != CVT_OK)
            return NULL;
        block.fill = block.fill == CVT_FILL_ANY ? o->block.fill : block.fill;
        return op_with_block(o, &block, &status);
    }
    cvt_policy policy;
    return cvt_profile(name, o->src, o->dst, &policy) == CVT_OK
               ? op_with_policy(o, &policy, &status)
               : NULL;
}

char *profiles_with_options_of(const op *fit)
{
    g_autofree char *options = policy_text(fit, &fit->policy, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const cvt_profile_row *row;
    for (unsigned i = 0;
         *options && (row = is_block_op(fit) ? cvt_block_profile_info(i) : cvt_profile_info(i));
         i++) {
        g_autofree op *other = under_profile(fit, row->name);
        g_autofree char *theirs = other ? policy_text(other, &other->policy, NULL) : NULL;
        if (g_strcmp0(options, theirs) == 0)
            g_ptr_array_add(names, (char *)row->name);
    }
    g_autofree char *list = list_text(names);
    return names->len == 0 ? NULL
           : names->len == 1
               ? g_strdup_printf("The options found are those of `--profile %s`.", list)
               : g_strdup_printf("The options found are those of the profiles %s.", list);
}

char *gloss_of_format(cvt_format format)
{
    const cvt_format_row f = description_of(format);
    const cvt_limits *limits = limits_of(format);
    if (f.name || limits->is_integer)
        return NULL;
    return g_strdup_printf("`%s` is a float with %s, %s and the bias %d.\nIt has %s%s Inf, %s NaN, "
                           "and %s. `cvtsim list "
                           "%s` shows its limits.",
                           format_name(format), counted_as(f.exponent_bits, "exponent bit"),
                           counted_as(f.mantissa_bits, "mantissa bit"), f.bias,
                           f.is_unsigned ? "no sign, " : "", limits->infinity ? "an" : "no",
                           limits->quiet_nan ? "a" : "no",
                           f.low == CVT_LOW_NOZERO  ? "no zero or subnormals"
                           : f.low == CVT_LOW_NOSUB ? "no subnormals"
                                                    : "subnormals",
                           format_name(format));
}
