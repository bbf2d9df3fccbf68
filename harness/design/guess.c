// Connects the ports that the user did not name, where only one reading makes sense.
// A wrong guess can make a right design fail, but not a wrong one pass. Flags are never guessed.
#include "design/design.h"

static bool matches(const char *pattern, const char *name)
{
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// The only free port of this direction and width whose name fits, if there is just one.
static bool find_only(const wiring *w, bool is_input, unsigned width, const char *pattern, slice *s)
{
    unsigned found = 0;
    for (unsigned i = 0; i < w->design->ports->len; i++) {
        const port *p = w->design->ports->pdata[i];
        if (!w->port_is_used[i] && (is_input ? p->is_input : p->is_output) &&
            p->shape.width == width && matches(pattern, p->shape.name)) {
            *s = (slice){p, i, 0, width, false};
            found++;
        }
    }
    return found == 1;
}

static const setting *guessed(wiring *w, const char *option_name, const char *field_name, slice s)
{
    setting guess = {.row = option_row_named(option_name),
                     .value =
                         g_strconcat(field_name, *field_name ? "=" : "", s.port->shape.name, NULL),
                     .origin = g_strconcat("--", option_name, NULL)};
    assume(w->design, "%s %s", guess.origin, guess.value);
    return g_memdup2(&guess, sizeof guess);
}

// A pattern for the names that the sources use after `edge`.
static char *names_on_edge(const design *d, const char *edge)
{
    g_autofree char *use = g_strconcat("\\b", edge, "[\\s(]+(\\w+)", NULL);
    g_autoptr(GRegex) regex = g_regex_new(use, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *pattern = g_string_new("^(?:(*F)");
    for (g_regex_match(regex, d->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *choice = g_strconcat("|", name, "$", NULL);
        if (!g_strrstr(pattern->str, choice))
            g_string_append(pattern, choice);
    }
    return g_string_free(g_string_append(pattern, ")"), false);
}

static void guess_clocking(wiring *w)
{
    g_autofree char *rising = names_on_edge(w->design, "posedge");
    g_autofree char *falling = names_on_edge(w->design, "negedge");
    slice s;
    if (!w->has[RESET] && find_only(w, true, 1, "(?<![a-z]{2})rst|reset", &s)) {
        const char *name = s.port->shape.name;
        s.inverted =
            matches(falling, name) ||
            (!matches(rising, name) && matches("(rst|reset)_?[nbl]|(^|_)n_?(rst|reset)", name));
        connect_control(w, RESET, s, guessed(w, s.inverted ? "reset-n" : "reset", "", s));
    }
    if (!w->has[CLOCK] &&
        (find_only(w, true, 1, "(clk|clock)(?!_?en)", &s) || find_only(w, true, 1, rising, &s)))
        connect_control(w, CLOCK, s, guessed(w, "clock", "", s));
}

static void guess_handshake(wiring *w)
{
    static const char *const patterns[CONTROL_COUNT] = {[IN_VALID] = "(?<!in)valid|vld|(^|_)start",
                                                        [OUT_VALID] = "(?<!in)valid|vld|(^|_)done",
                                                        [IN_READY] = "ready|rdy",
                                                        [OUT_READY] = "ready|rdy"};
    // Without its valid input, a design's other handshake signals mean nothing to us.
    static const control order[] = {IN_VALID, OUT_VALID, IN_READY, OUT_READY};
    for (unsigned i = 0; i < G_N_ELEMENTS(order) && (i == 0 || w->has[order[i > 1]]); i++) {
        control c = order[i];
        slice s;
        if (!w->has[c] && find_only(w, c < IN_READY, 1, patterns[c], &s))
            connect_control(w, c, s, guessed(w, "port", control_names[c], s));
    }
}

static bool is_wanted(const wiring *w, unsigned f)
{
    return !w->has_field[f] && lane_field(w->op, f)->width;
}

static void guess_field(wiring *w, unsigned f, unsigned low, unsigned width, const char *pattern)
{
    slice s;
    if (!width || !is_wanted(w, f) || !find_only(w, f < w->op->result, width, pattern, &s))
        return;
    connect_field(w, f, low, s, guessed(w, "port", lane_field(w->op, f)->name, s));
}

void guess_connections(wiring *w)
{
    const op *o = w->op;
    guess_clocking(w);
    guess_handshake(w);
    for (unsigned f = 0; f <= o->result; f++) {
        const char *name = lane_field(o, f)->name;
        g_autofree char *pattern =
            g_strdup_printf("^(i_|o_|io_|in_|out_)?%s(_i|_o|_in|_out)?$%s", name,
                            g_str_equal(name, "seed") ? "|seed|rand|lfsr|entropy" : "");
        guess_field(w, f, 0, o->fields[f].width, pattern);
        guess_field(w, f, 0, lane_field(o, f)->width, pattern);
        if (o->fields[f].role == ROLE_SEED)
            guess_field(w, f, random_bits_of(o).low, random_bits_of(o).width, pattern);
    }
    // Data is known by its width, unless another field is as wide.
    for (unsigned f = 0; f <= o->result; f++) {
        bool is_alone = o->fields[f].role == ROLE_VALUE || f == o->result;
        for (unsigned other = 0; f < o->result && other < o->result; other++)
            is_alone &=
                other == f || !is_wanted(w, other) || o->fields[other].width != o->fields[f].width;
        if (is_alone)
            guess_field(w, f, 0, o->fields[f].width, "");
    }
}
