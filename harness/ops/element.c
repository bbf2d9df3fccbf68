// The ops that are named by their formats: SRC_to_DST, packs, integer casts and classify_FORMAT.
#include "ops/element.h"

enum { FLAG_BITS = 5, CLASS_BITS = 3 };

void set_element_fields(op *o)
{
    o->fields[SEED] =
        (field){"seed", o->policy.round == CVT_SR ? o->lanes * SEED_BITS : 0, ROLE_SEED, 0};
    if (o->kind == OP_ELEMENT || o->kind == OP_FROM_INTEGER)
        o->fields[FLAGS] = (field){"flags", FLAG_BITS, ROLE_FLAGS, 0};
}

// One side of a name: a format with an optional x2 or x4, or an integer such as i8 or uint16.
typedef struct {
    bool is_integer, is_signed;
    unsigned integer_bits, lanes;
    cvt_format format;
} side;

static bool parse_side(char *text, side *s)
{
    *s = (side){.lanes = 1, .format = CVT_F32};
    if (g_regex_match_simple("^(i|u|int|uint)(4|8|16|32|64)\\z", text, G_REGEX_RAW, 0)) {
        s->is_integer = true;
        s->is_signed = text[0] == 'i';
        s->integer_bits = (unsigned)strtoul(strpbrk(text, "0123456789"), NULL, 10);
        return true;
    }
    if (g_str_has_suffix(text, "x2") || g_str_has_suffix(text, "x4")) {
        char *suffix = text + strlen(text) - 2;
        s->lanes = (unsigned)(suffix[1] - '0');
        *suffix = '\0';
    }
    return cvt_format_named(text, &s->format) == CVT_OK;
}

static char *side_name(side s, unsigned lanes)
{
    if (s.is_integer)
        return g_strdup_printf("%c%u", s.is_signed ? 'i' : 'u', s.integer_bits);
    const char *name = cvt_format_info(s.format)->name;
    return lanes > 1 ? g_strdup_printf("%sx%u", name, lanes) : g_strdup(name);
}

static bool make_conversion(side from, side to, op *o)
{
    unsigned lanes = MAX(from.lanes, to.lanes);
    bool has_integer = from.is_integer || to.is_integer;
    if ((from.is_integer && to.is_integer) || (has_integer && lanes > 1) ||
        (from.lanes > 1 && to.lanes > 1 && from.lanes != to.lanes))
        return false;
    g_autofree char *from_name = side_name(from, lanes), *to_name = side_name(to, lanes);
    *o = (op){.name = g_strconcat(from_name, "_to_", to_name, NULL),
              .summary = "round once to the destination format",
              .kind = OP_ELEMENT,
              .src = from.format,
              .dst = to.format,
              .lanes = lanes,
              .model = lanes > 1 ? pack_model : element_model,
              .lane = has_integer ? NULL : element_lane,
              .integer_is_signed = from.is_signed || to.is_signed};
    o->fields[X] = (field){"x", lanes * slot_bits(o, o->src), ROLE_VALUE, 0};
    o->fields[Y] = (field){"y", lanes * slot_bits(o, o->dst), ROLE_RESULT, 0};
    if (from.is_integer) {
        o->kind = OP_FROM_INTEGER;
        o->model = from_integer_model;
        o->fields[X].width = from.integer_bits;
    } else if (to.is_integer) {
        o->kind = OP_TO_INTEGER;
        o->summary = "truncate and clamp; NaN gives 0";
        o->model = to_integer_model;
        o->fields[Y].width = to.integer_bits;
    }
    return true;
}

bool parse_element_op(const char *name, op *o)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    cvt_format format;
    if (g_str_has_prefix(lower, "classify_") &&
        cvt_format_named(lower + strlen("classify_"), &format) == CVT_OK) {
        *o = (op){
            .name = g_strconcat("classify_", cvt_format_info(format)->name, NULL),
            .summary = "0 zero, 1 subnormal, 2 normal, 3 Inf, 4 quiet NaN, 5 signalling NaN",
            .kind = OP_CLASSIFY,
            .fields = {[X] = {"x", limits_of(format)->bits, ROLE_VALUE, 0},
                       [Y] = {"y", CLASS_BITS, ROLE_RESULT, 0}},
            .src = format,
            .dst = CVT_F32,
            .lanes = 1,
            .model = classify_model,
        };
        return true;
    }
    g_auto(GStrv) sides = g_strsplit(lower, "_to_", 2);
    side from, to;
    return g_strv_length(sides) == 2 && parse_side(sides[0], &from) && parse_side(sides[1], &to) &&
           make_conversion(from, to, o);
}
