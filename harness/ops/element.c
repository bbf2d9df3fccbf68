// The ops that are named by their formats: SRC_to_DST, alone or in a pack, and classify_FORMAT.
#include "ops/element.h"

#include "base/patterns.h"
#include "options.h"

enum { FLAG_BITS = 5, CLASS_BITS = 3 };

static char *side_name(cvt_format format, unsigned lanes)
{
    return lanes > 1 ? g_strdup_printf("%sx%u", format_name(format), lanes)
                     : g_strdup(format_name(format));
}

void set_seed_field(op *o)
{
    o->fields[SEED] =
        (field){"seed", o->policy.round == CVT_SR ? o->lanes * SEED_BITS : 0, ROLE_SEED, 0};
}

op *element_op(cvt_format src, cvt_format dst, unsigned lanes, const cvt_policy *policy,
               cvt_status *status)
{
    g_autofree char *from = side_name(src, lanes), *to = side_name(dst, lanes);
    g_autofree char *name = g_strconcat(from, "_to_", to, NULL);
    op o = {.name = g_intern_string(name),
            .summary = limits_of(dst)->is_integer ? "round to an integer, then test the range"
                                                  : "round once to the destination format",
            .kind = OP_ELEMENT,
            .design = "element",
            .src = src,
            .dst = dst,
            .lanes = lanes,
            .model = element_model,
            .lane = element_lane};
    o.fields[X] = (field){"x", lanes * lane_bits(&o, src), ROLE_VALUE, 0};
    o.fields[Y] = (field){"y", lanes * lane_bits(&o, dst), ROLE_RESULT, 0};
    o.fields[FLAGS] = (field){"flags", FLAG_BITS, ROLE_FLAGS, 0};
    return op_with_policy(&o, policy, status);
}

static op *classify_op(cvt_format format)
{
    op o = {
        .name = g_strconcat("classify_", format_name(format), NULL),
        .summary = "0 zero, 1 subnormal, 2 normal, 3 Inf, 4 quiet NaN, 5 signalling NaN",
        .kind = OP_CLASSIFY,
        .fields = {[X] = {"x", limits_of(format)->bits, ROLE_VALUE, 0},
                   [Y] = {"y", CLASS_BITS, ROLE_RESULT, 0}},
        .src = format,
        .dst = CVT_F32,
        .lanes = 1,
        .model = classify_model,
    };
    cvt_status status;
    return op_with_policy(&o, &o.policy, &status);
}

// A name that follows the grammar of formats, but describes none, gets its reason.
static bool parse_format(const char *name, cvt_format *format, char **why_not)
{
    cvt_status status = cvt_format_named(name, format);
    if (status != CVT_OK && status != CVT_BAD_FORMAT)
        *why_not = g_strdup_printf("%s is no format: %s", name, cvt_status_text(status));
    return status == CVT_OK;
}

// One side of a name: a format, and perhaps `x` and a number of lanes. Without, `lanes` is 0.
static bool parse_side(char *text, cvt_format *format, guint64 *lanes, char **why_not)
{
    char *suffix = strrchr(text, 'x');
    bool has_lanes = suffix && g_regex_match_simple("^x[0-9]+\\z", suffix, BYTES_IN_LINES, 0);
    *lanes = 0;
    if (has_lanes)
        *suffix = '\0';
    if (!parse_format(text, format, why_not))
        return false;
    if (has_lanes && !g_ascii_string_to_unsigned(suffix + 1, 10, 1, CVT_MAX_LANES, lanes, NULL))
        *why_not = g_strdup_printf("a pack has 1 to %d lanes", CVT_MAX_LANES);
    return !*why_not;
}

op *element_op_named(const char *name, char **why_not)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    cvt_format src, dst;
    *why_not = NULL;
    if (g_str_has_prefix(lower, "classify_"))
        return parse_format(lower + strlen("classify_"), &src, why_not) ? classify_op(src) : NULL;
    g_auto(GStrv) sides = g_strsplit(lower, "_to_", 2);
    guint64 src_lanes, dst_lanes;
    if (g_strv_length(sides) != 2 || !parse_side(sides[0], &src, &src_lanes, why_not) ||
        !parse_side(sides[1], &dst, &dst_lanes, why_not))
        return NULL;
    if (src_lanes && dst_lanes && src_lanes != dst_lanes) {
        *why_not = g_strdup("both sides must have the same number of lanes");
        return NULL;
    }
    cvt_status status;
    cvt_policy policy = default_policy(dst);
    op *o = element_op(src, dst, (unsigned)MAX(MAX(src_lanes, dst_lanes), 1), &policy, &status);
    *why_not = o ? NULL : g_strdup(cvt_status_text(status));
    return o;
}
