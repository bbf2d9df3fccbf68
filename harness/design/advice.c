#include "design/advice.h"

#include "base/patterns.h"
#include "design/sections.h"
#include "ops/block.h"

// ---- Flags and lanes ----

// No part-select fits four flags, since bit 3 of the field is none of them.
static char *advice_on_flags(slice s)
{
    const shape *whole = &s.port->shape;
    return g_strdup_printf("bit 3 of the field is unused, so map each flag by its name: "
                           "flags.invalid=%s%s, and likewise flags.overflow, flags.underflow and "
                           "flags.inexact",
                           whole->name, whole->members ? ".MEMBER" : "[BIT]");
}

// The name of some neighbouring bits of a port, or NULL if they have no one name.
static char *name_of_bits(const port *p, unsigned low, unsigned width)
{
    g_autofree bool *others = g_new(bool, p->shape.width);
    for (unsigned bit = 0; bit < p->shape.width; bit++)
        others[bit] = bit < low || bit >= low + width;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    name_other_bits(&p->shape, p->shape.name, others, names);
    return names->len == 1 ? g_strdup(names->pdata[0]) : NULL;
}

static char *advice_on_lanes(const op *o, const field *pack, slice s)
{
    enum { MOST_SHOWN = 4 };
    unsigned each = pack->width / o->lanes, room = s.width / o->lanes;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "if each lane has %u bits of the port, map lane by lane instead, in a section "
                    "[%s %s] if other formats differ:",
                    room, s.port->is_input ? "src" : "dst",
                    format_name(s.port->is_input ? o->src : o->dst));
    for (unsigned k = 0; k < MIN(o->lanes, MOST_SHOWN); k++) {
        g_autofree char *bits = name_of_bits(s.port, s.low + k * room, each);
        if (!bits)
            return NULL;
        g_string_append_printf(text, "\n  --port '%s[%u:%u]=%s'", pack->name, (k + 1) * each - 1,
                               k * each, bits);
    }
    g_string_append_printf(
        text, "%s\n  --%s %s%s, for its other bits", o->lanes > MOST_SHOWN ? ", and so on" : "",
        s.port->is_input ? "tie" : "ignore", s.port->shape.name, s.port->is_input ? "=random" : "");
    if (!s.port->shape.element && !s.port->shape.members)
        g_string_append_printf(text, "\nIf the elements lie side by side, select %u of its bits.",
                               pack->width);
    return g_strdup(text->str);
}

char *advice_on_width(const wiring *w, unsigned f, slice s)
{
    const op *o = w->op;
    const field *wanted = &o->fields[f];
    if (wanted->role == ROLE_FLAGS)
        return s.width < wanted->width ? advice_on_flags(s) : NULL;
    if (o->kind == OP_ELEMENT && o->lanes > 1 && s.width > wanted->width && s.width % o->lanes == 0)
        return advice_on_lanes(o, wanted, s);
    bool holds_elements = wanted->role == ROLE_VALUE || wanted->role == ROLE_RESULT;
    return holds_elements && s.width < wanted->width ? advice_on_beats(w) : NULL;
}

// ---- Beats ----

// The elements are taken to use the widest port, but for that of the seeds.
static const port *widest_port(const design *d, bool is_input)
{
    const port *widest = NULL;
    FOR_EACH(const port, p, d->ports) {
        if ((is_input ? p->is_input : p->is_output) && !name_matches(SEED_NAMES, p->shape.name) &&
            (!widest || p->shape.width > widest->shape.width))
            widest = p;
    }
    return widest;
}

// How many beats a block takes through this port, or 0 if it does not divide into such.
static unsigned beats_through(const port *p, unsigned lanes, unsigned element_bits)
{
    if (!p || p->shape.width % element_bits)
        return 0;
    unsigned elements = p->shape.width / element_bits;
    return lanes % elements ? 0 : lanes / elements;
}

static bool is_given_beats(const wiring *w)
{
    g_autoptr(GPtrArray) found = settings_among(w->design->settings, "beats", w->op->name);
    return found->len;
}

char *advice_on_beats(const wiring *w)
{
    const op *o = w->op;
    if (!is_block_op(o) || is_given_beats(w))
        return NULL;
    const port *input = widest_port(w->design, true), *output = widest_port(w->design, false);
    unsigned in = beats_through(input, o->lanes, o->src_bits);
    unsigned out = beats_through(output, o->lanes, o->dst_bits);
    if (in <= 1 && out <= 1)
        return NULL;
    unsigned held = o->lanes / (in > 1 ? in : out);
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "%s holds %u of a block's %u elements: add --beats %u:%u if a block takes "
                    "several beats",
                    (in > 1 ? input : output)->shape.name, held, o->lanes, MAX(in, 1), MAX(out, 1));
    if (held > 1)
        g_string_append_printf(text, ", or --block-size %u if that is a whole block", held);
    return g_string_free(text, false);
}

// ---- Open inputs ----

// The field of a beat that a port is named like, or NULL.
static const char *marker_for(const wiring *w, const port *p)
{
    if (!is_block_op(w->op) || p->shape.width != 1)
        return NULL;
    return name_matches("last(_in?)?$", p->shape.name)    ? "in_last"
           : name_matches("first(_in?)?$", p->shape.name) ? "in_first"
                                                          : NULL;
}

// A tie of this port under a condition that the run does not meet, or NULL.
static const setting *tie_for_other_runs(const wiring *w, const port *p)
{
    g_autoptr(GPtrArray) ours = settings_among(w->design->settings, "tie", w->op->name);
    g_autofree char *name = g_regex_escape_string(p->shape.name, -1);
    g_autofree char *pattern = g_strdup_printf("^%s *[=.[]", name);
    FOR_EACH(const setting, s, w->design->settings) {
        if (s->section && is_condition(s->section) && g_str_equal(s->row->name, "tie") &&
            g_regex_match_simple(pattern, s->value, BYTES_IN_LINES, 0) &&
            !g_ptr_array_find(ours, s, NULL))
            return s;
    }
    return NULL;
}

static char *advice_on_sections(const wiring *w, const setting *tie)
{
    g_autofree char *ours = section_for_run(w->op, tie->section);
    if (!ours)
        return g_strdup_printf("%s %s is only for [%s]", tie->origin, tie->value, tie->section);
    return g_strdup_printf("%s %s is only for [%s], and [%s] %s", tie->origin, tie->value,
                           tie->section, ours,
                           has_section(ours) ? "lacks such a tie" : "is missing");
}

char *advice_on_open_input(const wiring *w, const port *p)
{
    const char *name = p->shape.name, *marker = marker_for(w, p);
    const setting *tie = tie_for_other_runs(w, p);
    if (tie)
        return advice_on_sections(w, tie);
    if (marker && is_given_beats(w))
        return g_strdup_printf("--port %s=%s", marker, name);
    if (marker)
        return g_strdup_printf("--tie %s=VALUE, or under --beats --port %s=%s", name, marker, name);
    bool may_be_valid = p->shape.width == 1 && w->has[CLOCK] && !w->has[IN_VALID];
    return g_strdup_printf("--tie %s=VALUE%s", name, may_be_valid ? ", or map it as in_valid" : "");
}
