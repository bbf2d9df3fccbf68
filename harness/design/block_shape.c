#include "design/block_shape.h"

#include "base/fail.h"
#include "design/wiring.h"
#include "ops/block.h"

enum { E8M0_BITS = 8, E8M0_BIAS = 127, MOST_SCALE_BITS = 32 };

static const setting *given(const design *d, const char *name)
{
    g_autoptr(GPtrArray) found = settings_among(d->settings, name, d->op->name);
    return found->len ? found->pdata[found->len - 1] : NULL;
}

// The right side of the last --port for a whole field, or NULL.
static char *port_for(const design *d, const char *field_name)
{
    g_autoptr(GPtrArray) settings = settings_among(d->settings, "port", d->op->name);
    for (unsigned i = settings->len; i-- > 0;) {
        g_autofree char *text = expanded(d, settings->pdata[i]);
        g_auto(GStrv) sides = g_strsplit(text, "=", 2);
        if (sides[0] && sides[1] && g_ascii_strcasecmp(g_strstrip(sides[0]), field_name) == 0)
            return g_strdup(g_strstrip(sides[1]));
    }
    return NULL;
}

static void read_beats(const design *d, const setting *beats, block_shape *s)
{
    g_auto(GStrv) counts = g_strsplit(beats->value, ":", 2);
    uint64_t in = 0, out = 0;
    if (!counts[0] || !parse_unsigned(counts[0], &in) ||
        !parse_unsigned(counts[counts[1] != NULL], &out) || !in || !out)
        fail("%s: expected a count of beats, or IN:OUT, not '%s'", beats->origin, beats->value);
    if (d->op->lanes % in || d->op->lanes % out)
        fail("%s %s: a block of %u elements does not split into that many equal beats; "
             "--block-size gives its size",
             beats->origin, beats->value, d->op->lanes);
    s->in_beats = (unsigned)in;
    s->out_beats = (unsigned)out;
    if (has_beats(*s) && d->latency_was_given)
        fail("%s: blocks in beats are checked in order, so they take no --latency", beats->origin);
}

// That of the port that is mapped to it, or else of the one port that is named like it.
static unsigned width_of_scale(const design *d)
{
    g_autofree char *mapped = port_for(d, "scale");
    slice s;
    if (mapped)
        return parse_slice(d, mapped, &s) ? E8M0_BITS
                                          : s.width; // the wiring will say what is wrong
    unsigned width = E8M0_BITS, count = 0;
    FOR_EACH(const port, p, d->ports) {
        if (p->is_output == quantizes(d->op) && strcasestr(p->shape.name, "scale") && !count++)
            width = p->shape.width;
    }
    return count == 1 ? width : E8M0_BITS;
}

static void read_signed_scale(const design *d, const setting *code, const setting *nan,
                              block_shape *s)
{
    if (d->op->block.scaling != CVT_MX)
        fail("%s: the scale of %s is no power of two", code->origin, d->op->name);
    s->scale_bits = width_of_scale(d);
    if (s->scale_bits < E8M0_BITS || s->scale_bits > MOST_SCALE_BITS)
        fail(
            "%s: a signed scale runs from -127 to 127 and takes %d to %d bits, and the port has %u",
            code->origin, E8M0_BITS, MOST_SCALE_BITS, s->scale_bits);
    // By default it is what taking the bias from FF leaves in the port.
    gint64 half = INT64_C(1) << (s->scale_bits - 1);
    gint64 value = s->scale_bits == E8M0_BITS ? -half : UINT8_MAX - E8M0_BIAS;
    if (nan && (!g_ascii_string_to_signed(nan->value, 10, -half, half - 1, &value, NULL) ||
                llabs(value) <= E8M0_BIAS))
        fail("%s: expected a decimal number that %u signed bits hold and that is no scale from "
             "-127 to 127, not '%s'",
             nan->origin, s->scale_bits, nan->value);
    s->nan_scale = (int)value;
}

bool read_block_shape(const design *d, block_shape *s)
{
    enum { EVERY, FIRST, LAST };
    enum { E8M0, SIGNED };
    const setting *beats = given(d, "beats"), *scale_beat = given(d, "scale-beat");
    const setting *code = given(d, "scale-code"), *nan = given(d, "scale-nan");
    const setting *any = beats ? beats : scale_beat ? scale_beat : code ? code : nan;
    if (any && (!is_block_op(d->op) || d->is_built_in))
        fail("%s is for a design of your own, and a block op such as bf16_to_mxe4m3", any->origin);
    unsigned carrier = scale_beat ? choice_of_setting(scale_beat) : EVERY;
    *s = (block_shape){.in_beats = 1,
                       .out_beats = 1,
                       .on_first = carrier != LAST,
                       .on_last = carrier != FIRST,
                       .has_signed_scale = code && choice_of_setting(code) == SIGNED,
                       .scale_bits = E8M0_BITS};
    if (scale_beat && !beats)
        fail("%s needs --beats", scale_beat->origin);
    if (nan && !s->has_signed_scale)
        fail("%s needs --scale-code signed", nan->origin);
    if (beats)
        read_beats(d, beats, s);
    if (code && s->has_signed_scale)
        read_signed_scale(d, code, nan, s);
    return beats || s->has_signed_scale;
}

static field part_of_field(const op *whole, field_role role, unsigned parts)
{
    int f = field_with_role(whole, role);
    field part = f < 0 ? (field){"", 0, role, 0} : whole->fields[f];
    part.width /= parts;
    return part;
}

static field marker(const design *d, const char *name, field_role role)
{
    g_autofree char *mapped = port_for(d, name);
    return (field){name, mapped != NULL, role, 0};
}

op *op_of_one_beat(const design *d, block_shape s)
{
    const op *whole = d->op;
    op *o = g_memdup2(whole, sizeof *whole);
    const field fields[MAX_FIELDS] = {
        [BEAT_X] = part_of_field(whole, ROLE_VALUE, s.in_beats),
        [BEAT_SEED] = part_of_field(whole, ROLE_SEED, s.in_beats),
        [BEAT_SCALE_IN] = part_of_field(whole, ROLE_SCALE, 1),
        [BEAT_TENSOR] = part_of_field(whole, ROLE_TENSOR, 1),
        [BEAT_IN_FIRST] = marker(d, "in_first", ROLE_SELECT),
        [BEAT_IN_LAST] = marker(d, "in_last", ROLE_SELECT),
        [BEAT_SCALE] = part_of_field(whole, ROLE_SIDE_RESULT, 1),
        [BEAT_Y] = part_of_field(whole, ROLE_RESULT, s.out_beats),
        [BEAT_OUT_FIRST] = marker(d, "out_first", ROLE_SIDE_RESULT),
        [BEAT_OUT_LAST] = marker(d, "out_last", ROLE_SIDE_RESULT),
    };
    memcpy(o->fields, fields, sizeof fields);
    o->fields[quantizes(whole) ? BEAT_SCALE : BEAT_SCALE_IN].width = s.scale_bits;
    derive_op(o, o);
    return o;
}
