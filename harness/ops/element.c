// The ops that are named by their formats: SRC_to_DST, packs, integer casts and classify_FORMAT.
#include "ops/batch.h"

enum { X, SEED, Y, FLAGS };
enum { FLAG_BITS = 5, SEED_BITS = 32, CLASS_BITS = 3 };

// The distance between the elements of a pack, as cvt_pack lays them.
static unsigned slot_bits(const op *o, cvt_format format)
{
    const cvt_limits *limits = limits_of(format);
    return o->lanes == 1 || limits->bits <= 4 ? limits->bits : 8 * limits->bytes;
}

static uint32_t seed_of(const op *o, const batch *b, size_t row, unsigned k)
{
    return o->fields[SEED].width ? (uint32_t)get_bits(cell(b, SEED, row), k * SEED_BITS, SEED_BITS)
                                 : 0;
}

static lane element_lane(const op *o, const batch *b, size_t row, unsigned k)
{
    unsigned bit = k * slot_bits(o, o->src);
    return (lane){.field = X,
                  .bit = bit,
                  .result_bit = k * slot_bits(o, o->dst),
                  .seed_field = o->fields[SEED].width ? SEED : -1,
                  .seed_bit = k * SEED_BITS,
                  .x = get_bits(cell(b, X, row), bit, o->src_bits),
                  .seed = seed_of(o, b, row, k),
                  .policy = o->policy};
}

// With flags, the array call is quickest on consecutive inputs.
static void element_model(const op *o, batch *b, size_t first, size_t count)
{
    cvt_convert_arrays(&(cvt_arrays){
        .src = o->src,
        .dst = o->dst,
        .in = cell(b, X, first),
        .out = cell(b, Y, first),
        .count = count,
        .policy = &o->policy,
        .seeds = o->fields[SEED].width ? (const uint32_t *)cell(b, SEED, first) : NULL,
        .flags = b->checked_flags || b->counting ? cell(b, FLAGS, first) : NULL,
    });
}

static void pack_model(const op *o, batch *b, size_t first, size_t count)
{
    for (size_t row = first; row < first + count; row++) {
        unsigned flags = 0;
        for (unsigned k = 0; k < o->lanes; k++) {
            lane l = element_lane(o, b, row, k);
            cvt_result result = cvt_apply(&o->plan, l.x, l.seed);
            put_bits(cell(b, Y, row), l.result_bit, slot_bits(o, o->dst), result.y);
            flags |= result.flags;
        }
        set_field(b, FLAGS, row, flags);
    }
}

static void to_integer_model(const op *o, batch *b, size_t first, size_t count)
{
    unsigned width = o->fields[Y].width;
    for (size_t row = first; row < first + count; row++) {
        uint64_t integer = 0;
        cvt_to_integer(o->src, get_field(b, X, row), width, o->integer_is_signed, &integer);
        set_field(b, Y, row, integer & ones(width));
    }
}

static void from_integer_model(const op *o, batch *b, size_t first, size_t count)
{
    uint64_t sign = o->integer_is_signed ? UINT64_C(1) << (o->fields[X].width - 1) : 0;
    for (size_t row = first; row < first + count; row++) {
        cvt_result result = {0};
        cvt_from_integer((get_field(b, X, row) ^ sign) - sign, o->integer_is_signed, o->dst,
                         seed_of(o, b, row, 0), &o->policy, &result);
        set_field(b, Y, row, result.y);
        set_field(b, FLAGS, row, result.flags);
    }
}

static void classify_model(const op *o, batch *b, size_t first, size_t count)
{
    for (size_t row = first; row < first + count; row++)
        set_field(b, Y, row, value_of(o->src, get_field(b, X, row)).kind);
}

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
