// Applies --port, --tie, --expect, --ignore, --clock and --reset bit by bit, and checks that no
// input is left open.
#include "design/wiring.h"
#include "base/fail.h"
#include "design/advice.h"
#include "ops/number.h"

#include <string.h>

G_NORETURN G_GNUC_PRINTF(2, 3) static void refuse(const wiring *w, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    bool is_mixed = w->design->wired->kind == OP_UNIT;
    fail("%s%s%s%s", is_mixed ? w->op->name : "", is_mixed ? ": " : "", cause,
         ports_text(w->design));
}

const field *wrapper_field(const op *o, unsigned f)
{
    return &(o->unit ? o->unit : o)->fields[f];
}

slice random_bits_of(const op *o)
{
    int f = field_with_role(o, ROLE_SEED);
    if (f < 0 || o->lanes > 1)
        return (slice){0};
    cvt_stages stages;
    cvt_trace(&o->plan, 0, 0, &stages);
    return (slice){.low = o->policy.sr_low ? 0 : o->fields[f].width - stages.random_bits,
                   .width = stages.random_bits};
}

static bool is_tie(const setting *s)
{
    return g_str_equal(s->row->name, "tie");
}

// Connects `first` and the bits after it. A mapping overrides a tie, so that a tie can stand for
// the rest of a port.
static void drive(wiring *w, slice s, wire first)
{
    const setting *from = first.from;
    if (!s.port->is_input)
        refuse(w, "%s: %s is not an input", from->origin, s.port->shape.name);
    first.inverted ^= s.inverted;
    for (unsigned i = 0; i < s.width; i++, first.bit++) {
        wire *bit = &w->bits[s.index][s.low + i];
        if (bit->from && bit->from->level == from->level && !is_tie(bit->from) &&
            (bit->source != first.source || bit->index != first.index || bit->bit != first.bit))
            refuse(w, "%s %s: %s already drives %s", from->origin, from->value, bit->from->value,
                   s.port->shape.name);
        *bit = first;
    }
    w->port_is_used[s.index] = true;
}

static void use_output(wiring *w, slice s, const setting *from)
{
    if (!s.port->is_output)
        refuse(w, "%s: %s is not an output", from->origin, s.port->shape.name);
    w->port_is_used[s.index] = true;
}

static void observe(wiring *w, slice s, wire *to, const setting *from)
{
    use_output(w, s, from);
    for (unsigned i = 0; i < s.width; i++)
        to[i] = (wire){FROM_PORT, s.index, s.low + i, s.inverted, from};
    memset(w->is_mapped[s.index] + s.low, true, s.width);
}

void connect_control(wiring *w, control c, slice s, const setting *from)
{
    if (s.width != 1)
        refuse(w, "%s %s: %s has 1 bit, and that has %u", from->origin, from->value,
               control_names[c], s.width);
    if (c < IN_READY)
        drive(w, s, (wire){FROM_CONTROL, c, .from = from});
    else
        observe(w, s, &w->controls[c], from);
    w->has[c] = true;
}

// The driver takes these bits for the vector's seed, where it would otherwise expect them. In a
// mode that has no seed, they mean nothing.
static void show_seed(wiring *w, unsigned f, unsigned low, slice s, const setting *from)
{
    use_output(w, s, from);
    memset(w->is_seen[s.index] + s.low, true, s.width);
    w->design->shows_seed = w->design->makes_seed;
    for (unsigned i = 0; w->design->makes_seed && i < s.width; i++)
        w->bits[s.index][s.low + i] = (wire){FROM_FIELD, f, low + i, s.inverted, from};
}

void connect_field(wiring *w, unsigned f, unsigned low, slice s, const setting *from)
{
    bool is_seed = wrapper_field(w->op, f)->role == ROLE_SEED;
    if (is_seed && s.port->is_output && !w->design->makes_seed && wrapper_field(w->op, f)->width)
        refuse(w,
               "%s %s: that is an output; add --sr-source internal if it shows the random bits "
               "that the design made",
               from->origin, from->value);
    if (is_seed && (w->design->makes_seed || s.port->is_output))
        show_seed(w, f, low, s, from);
    else if (f < w->op->result)
        drive(w, s,
              (wire){wrapper_field(w->op, f)->width ? FROM_FIELD : FROM_CONSTANT, f, low, false,
                     from});
    else
        observe(w, s, w->results[f] + low, from);
    w->has_field[f] = true;
}

static slice slice_from(const wiring *w, const char *text, const setting *from)
{
    slice s;
    const char *problem = parse_slice(w->design, text, &s);
    if (problem)
        refuse(w, "%s %s: %s", from->origin, text, problem);
    return s;
}

// The bits of a field that `selectors` name, or that the whole of the slice stands for.
static unsigned field_part(const wiring *w, unsigned f, const char *selectors, slice s,
                           const setting *from)
{
    unsigned width = s.width;
    const op *o = w->op;
    const field *wanted = wrapper_field(o, f);
    unsigned whole = wanted->width ? wanted->width : width, low = 0, part = whole;
    bool is_flags = wanted->role == ROLE_FLAGS, is_named_flag = false;
    for (unsigned i = 0; is_flags && *selectors == '.' && i < FLAG_COUNT; i++) {
        if (g_str_equal(selectors + 1, flag_rows[i].name)) {
            low = flag_rows[i].bit;
            part = is_named_flag = true;
        }
    }
    shape bits = {.width = whole, .left = (int)whole - 1};
    const char *problem =
        is_named_flag || !wanted->width ? NULL : select_part(&bits, selectors, &low, &part);
    if (problem)
        refuse(w, "%s %s: %s%s", from->origin, from->value, problem,
               is_flags ? "; the flags are inexact, underflow, overflow and invalid" : "");

    if (!*selectors && wanted->role == ROLE_SEED && width == random_bits_of(o).width)
        return random_bits_of(o).low;
    if (width == part || (!*selectors && width == o->fields[f].width))
        return low;
    const char *advice = *selectors ? NULL : advice_on_width(w, f, s);
    if (!advice)
        advice = g_strdup_printf("a part-select such as [%u:0] on either side makes them fit",
                                 MIN(part, width) - 1);
    refuse(w, "%s %s: the field has %u bit%s and the port %u; %s", from->origin, from->value, part,
           part == 1 ? "" : "s", width, advice);
}

static uint8_t *value_for(const wiring *w, slice s, const char *text, const setting *from)
{
    uint8_t *bytes = constant_value(w->design, text, s.width, from->origin);
    if (!bytes)
        refuse(w, "%s %s: that is no value of %u bit%s", from->origin, from->value, s.width,
               s.width == 1 ? "" : "s");
    return bytes;
}

static void apply_tie(wiring *w, slice s, const char *value, const setting *from)
{
    design *d = w->design;
    if (g_ascii_strcasecmp(value, "random") != 0) {
        g_autofree uint8_t *bytes = value_for(w, s, value, from);
        for (unsigned i = 0; i < s.width; i++)
            drive(w, (slice){s.port, s.index, s.low + i, 1, s.inverted},
                  (wire){FROM_CONSTANT, .inverted = bit_of(bytes, i), from});
        return;
    }
    if (!s.port->is_random) {
        s.port->is_random = true;
        s.port->noise_at = d->noise_bits;
        d->noise_bits += s.port->shape.width;
    }
    if (d->noise_bits > MOST_PORT_BITS)
        refuse(w, "%s: more than %d bits are tied to random", from->origin, MOST_PORT_BITS);
    s.inverted = false;
    drive(w, s, (wire){FROM_NOISE, 0, s.port->noise_at + s.low, false, from});
}

// The port takes --scale in two's complement, and `check` tries each value that it can hold.
static void connect_scale(wiring *w, slice s, const setting *from)
{
    if (!option("scale"))
        fail("%s %s: `cvtsim check` tries every scale that the port can hold; for one of them, add "
             "--scale N",
             from->origin, from->value);
    g_autofree char *value = g_strdup_printf("%d", w->op->policy.scale);
    apply_tie(w, s, value, from);
    w->design->scale_bits = s.width;
}

static void apply_port(wiring *w, const char *name, slice s, const setting *from)
{
    for (control c = IN_VALID; c < CONTROL_COUNT; c++) {
        if (g_ascii_strcasecmp(name, control_names[c]) == 0) {
            connect_control(w, c, s, from);
            return;
        }
    }
    size_t length = strcspn(name, ".[");
    for (unsigned f = 0; f < w->op->field_count; f++) {
        const char *field_name = wrapper_field(w->op, f)->name;
        if (strlen(field_name) == length && g_ascii_strncasecmp(field_name, name, length) == 0) {
            connect_field(w, f, field_part(w, f, name + length, s, from), s, from);
            return;
        }
    }
    if (w->op->kind == OP_ELEMENT && g_ascii_strcasecmp(name, "scale") == 0) {
        connect_scale(w, s, from);
        return;
    }
    refuse(w, "%s %s: '%s' is none of %s in_valid in_ready out_valid out_ready", from->origin,
           from->value, name, field_names(w->op, 0, w->op->field_count));
}

// What an input holds is known only once all inputs are connected.
static void apply_expectation(wiring *w, slice s, const char *value, const setting *from)
{
    slice input = {0};
    const char *problem = parse_slice(w->design, value, &input);
    bool names_port = input.index < w->design->ports->len;
    if (names_port && (problem || !input.port->is_input || input.width != s.width))
        refuse(w, "%s %s: %s", from->origin, from->value,
               problem ? problem : "the right side must be an input, as wide as the left");
    g_autofree uint8_t *bytes = names_port ? NULL : value_for(w, s, value, from);
    // Like a tie, a value for a whole port stands for the part of it that no field has.
    bool is_for_rest = bytes && s.width == s.port->shape.width;
    for (unsigned i = 0; i < s.width; i++) {
        if (is_for_rest && w->is_mapped[s.index][s.low + i])
            continue;
        wire bit = bytes ? (wire){FROM_CONSTANT, .inverted = bit_of(bytes, i)}
                         : w->bits[input.index][input.low + i];
        if (bit.source == FROM_CONTROL)
            refuse(w, "%s %s: %s is the design's %s", from->origin, from->value, value,
                   control_names[bit.index]);
        bit.inverted ^= s.inverted ^ (names_port && input.inverted);
        bit.from = from;
        w->bits[s.index][s.low + i] = bit;
    }
}

static GStrv sides_of(const wiring *w, const setting *s)
{
    g_autofree char *text = expanded(w->design, s);
    GStrv sides = g_strsplit(text, "=", 2);
    if (g_strv_length(sides) != 2)
        refuse(w, "%s: expected %s, not '%s'", s->origin, s->row->argument, s->value);
    g_strstrip(sides[0]);
    g_strstrip(sides[1]);
    return sides;
}

static void apply(wiring *w, const setting *s)
{
    const char *kind = s->row->name;
    if (g_strv_contains(ARGUMENTS("clock", "reset", "reset-n", "ignore"), kind)) {
        g_autofree char *text = expanded(w->design, s);
        slice target = slice_from(w, text, s);
        target.inverted ^= g_str_equal(kind, "reset-n");
        if (g_str_equal(kind, "ignore")) {
            if (target.port->is_input || target.port->is_output) // an inout can only be ignored
                use_output(w, target, s);
            memset(w->is_seen[target.index] + target.low, true, target.width);
        } else {
            connect_control(w, g_str_equal(kind, "clock") ? CLOCK : RESET, target, s);
        }
    } else if (g_strv_contains(ARGUMENTS("port", "tie", "expect"), kind)) {
        g_auto(GStrv) sides = sides_of(w, s);
        if (is_tie(s))
            apply_tie(w, slice_from(w, sides[0], s), sides[1], s);
        else if (g_str_equal(kind, "port"))
            apply_port(w, sides[0], slice_from(w, sides[1], s), s);
        else
            use_output(w, slice_from(w, sides[0], s), s);
    }
}

// A line above the sections may map a field to a port that fits only some formats. It gives way
// where it does not fit and a section maps the field too.
static bool is_for_other_formats(const wiring *w, const setting *s, const GPtrArray *settings)
{
    if (s->level != LEVEL_FILE || !g_str_equal(s->row->name, "port"))
        return false;
    g_auto(GStrv) sides = sides_of(w, s);
    int f = field_named(w->op, sides[0]);
    slice target;
    if (f < 0 || parse_slice(w->design, sides[1], &target) ||
        target.width == w->op->fields[f].width)
        return false;
    FOR_EACH(const setting, later, settings) {
        bool is_rival = later->row == s->row && later->section && is_condition(later->section);
        g_auto(GStrv) other = is_rival ? sides_of(w, later) : NULL;
        if (other && field_named(w->op, other[0]) == f)
            return true;
    }
    return false;
}

static bool is_open(const wire *bits, unsigned width)
{
    for (unsigned i = 0; i < width; i++) {
        if (bits[i].source == FROM_NOTHING)
            return true;
    }
    return false;
}

static void check_complete(const wiring *w)
{
    const design *d = w->design;
    g_autoptr(GString) problems = g_string_new(NULL);
    for (unsigned f = 0; f < w->op->results_end; f++) {
        const field *wanted = &w->op->fields[f];
        if (f >= w->op->result && is_open(w->results[f], wanted->width))
            g_string_append_printf(problems, "\n  the %u-bit result needs --port %s=PORT",
                                   wanted->width, wanted->name);
        else if (f < w->op->result && !w->has_field[f] && wanted->role != ROLE_OP &&
                 wanted->width && !domain_of(d->domain, w->op)->fields[f].pinned)
            g_string_append_printf(
                problems, "\n  the %u-bit operand needs --port %s=PORT or --set %s=VALUE%s",
                wanted->width, wanted->name, wanted->name,
                wanted->role == ROLE_SEED && w->op->kind == OP_ELEMENT
                    ? ", or else --sr-source internal"
                    : "");
    }
    const char *beats = problems->len ? advice_on_beats(w) : NULL;
    if (beats)
        g_string_append_printf(problems, "\n  %s", beats);
    for (unsigned i = 0; i < d->ports->len; i++) {
        const port *p = d->ports->pdata[i];
        if (p->is_input && is_open(w->bits[i], p->shape.width))
            g_string_append_printf(problems, "\n  %sthe input %s is neither mapped nor tied (%s)",
                                   w->port_is_used[i] ? "part of " : "", p->shape.name,
                                   advice_on_open_input(w, p));
    }
    if ((w->has[IN_READY] || w->has[OUT_VALID]) && !w->has[IN_VALID])
        g_string_append(problems, "\n  a handshake needs --port in_valid=PORT");
    if ((w->has[IN_READY] || w->has[OUT_READY]) && !w->has[OUT_VALID])
        g_string_append(problems, "\n  a ready signal needs --port out_valid=PORT");
    if (problems->len)
        refuse(w, "%s is not fully connected:%s", d->top, problems->str);
}

static void note_use(const wiring *w, const wire *bits, unsigned width)
{
    for (unsigned i = 0; i < width; i++) {
        if (bits[i].source == FROM_PORT) {
            w->is_seen[bits[i].index][bits[i].bit] = true;
            ((port *)w->design->ports->pdata[bits[i].index])->is_checked = true;
        }
    }
}

static void note_uses(const wiring *w)
{
    note_use(w, w->controls, CONTROL_COUNT);
    for (unsigned f = w->op->result; f < w->op->field_count; f++)
        note_use(w, w->results[f], wrapper_field(w->op, f)->width);
    for (unsigned i = 0; i < w->design->ports->len; i++) {
        port *p = w->design->ports->pdata[i];
        for (unsigned bit = 0; bit < p->shape.width; bit++) {
            wire each = w->bits[i][bit];
            p->is_varied |= p->is_input && (each.source == FROM_FIELD || each.source == FROM_NOISE);
            if (p->is_output && each.source != FROM_NOTHING)
                p->is_checked = w->is_seen[i][bit] = true;
        }
    }
}

// A design may need only some bits of an operand, but more often a --port is missing.
static void note_unconnected_values(const wiring *w)
{
    int f = field_with_role(w->op, ROLE_VALUE);
    unsigned width = w->op->fields[f].width, missing = width;
    g_autofree bool *is_connected = g_new0(bool, wrapper_field(w->op, (unsigned)f)->width);
    for (unsigned i = 0; i < w->design->ports->len; i++) {
        const port *p = w->design->ports->pdata[i];
        for (unsigned bit = 0; p->is_input && bit < p->shape.width; bit++) {
            wire each = w->bits[i][bit];
            if (each.source == FROM_FIELD && each.index == (unsigned)f && each.bit < width) {
                missing -= !is_connected[each.bit];
                is_connected[each.bit] = true;
            }
        }
    }
    if (missing && missing < width)
        assume(w->design, "that %u of the %u bits of %s need no port", missing, width,
               w->op->fields[f].name);
}

wiring *new_wiring(design *d, const op *member)
{
    wiring *w = g_new0(wiring, 1);
    *w = (wiring){.design = d,
                  .op = member,
                  .bits = g_new0(wire *, d->ports->len),
                  .is_seen = g_new0(bool *, d->ports->len),
                  .is_mapped = g_new0(bool *, d->ports->len),
                  .port_is_used = g_new0(bool, d->ports->len)};
    for (unsigned i = 0; i < d->ports->len; i++) {
        unsigned width = ((const port *)d->ports->pdata[i])->shape.width;
        w->bits[i] = g_new0(wire, width);
        w->is_seen[i] = g_new0(bool, width);
        w->is_mapped[i] = g_new0(bool, width);
    }
    for (unsigned f = member->result; f < member->field_count; f++)
        w->results[f] = g_new0(wire, wrapper_field(member, f)->width);
    return w;
}

wiring *wire_op(design *d, const op *member)
{
    wiring *w = new_wiring(d, member);
    g_autoptr(GPtrArray) settings = settings_among(d->settings, NULL, member->name);
    for (unsigned pass = 0; pass < 2 * LEVEL_COUNT; pass++) {
        FOR_EACH(const setting, s, settings) {
            if (s->level == pass / 2 && is_tie(s) == (pass % 2 == 0) &&
                !is_for_other_formats(w, s, settings))
                apply(w, s);
        }
    }
    if (d->makes_seed)
        w->has_field[field_with_role(member, ROLE_SEED)] = true;
    guess_connections(w);
    check_complete(w);
    g_autoptr(GPtrArray) expectations = settings_among(d->settings, "expect", member->name);
    FOR_EACH(const setting, s, expectations) {
        g_auto(GStrv) sides = sides_of(w, s);
        apply_expectation(w, slice_from(w, sides[0], s), sides[1], s);
    }
    note_uses(w);
    note_unconnected_values(w);
    return w;
}
