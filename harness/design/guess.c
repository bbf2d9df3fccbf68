// Connects the ports that the user did not name, where only one reading makes sense.
// A guess at a control is confirmed later, by running the design.
#include "base/patterns.h"
#include "design/wiring.h"

// The only free port of this direction and width whose name fits, if there is just one.
static bool find_only(const wiring *w, bool is_input, unsigned width, const char *pattern, slice *s)
{
    unsigned found = 0;
    for (unsigned i = 0; i < w->design->ports->len; i++) {
        port *p = w->design->ports->pdata[i];
        if (!w->port_is_used[i] && (is_input ? p->is_input : p->is_output) &&
            p->shape.width == width && name_matches(pattern, p->shape.name)) {
            *s = (slice){p, i, 0, width, false};
            found++;
        }
    }
    return found == 1;
}

static const setting *guessed(wiring *w, const char *option_name, const char *field_name, slice s)
{
    bool shows_inversion = *field_name && s.inverted;
    setting guess = {.row = option_row_named(option_name),
                     .value = g_strconcat(field_name, *field_name ? "=" : "",
                                          shows_inversion ? "~" : "", s.port->shape.name, NULL),
                     .origin = g_strconcat("--", option_name, NULL)};
    assume(w->design, "%s %s", guess.origin, guess.value);
    return g_memdup2(&guess, sizeof guess);
}

static void guess_control(wiring *w, control c, slice s)
{
    const char *option_name = c == CLOCK   ? "clock"
                              : c != RESET ? "port"
                              : s.inverted ? "reset-n"
                                           : "reset";
    w->design->guessed[c] = guessed(w, option_name, c > RESET ? control_names[c] : "", s);
    connect_control(w, c, s, w->design->guessed[c]);
}

// A pattern for the names of the inputs that trigger flip-flops: as clocks, or as asynchronous
// resets, and of those perhaps only the ones that act on falling.
static char *triggering_inputs(const design *d, bool as_resets, bool only_falling)
{
    const flow *f = flow_of_view(d, d->simulated, NULL);
    g_autoptr(GPtrArray) edges = g_ptr_array_new();
    FOR_EACH(const process, p, f->processes) {
        FOR_EACH(const node, trigger, p->triggers) {
            bool is_reset = p->triggers->len > 1 && is_tested(p, trigger);
            if (edge_of(trigger) && is_reset == as_resets &&
                (!only_falling || g_str_equal(attribute(trigger, "edgeType"), "NEG")))
                g_ptr_array_add(edges, (node *)edge_of(trigger));
        }
    }
    g_autoptr(GHashTable) sources = upstream_of(f, edges, THROUGH_WIRES);
    GString *pattern = g_string_new("^(?:(*F)");
    FOR_CHILDREN(input, f->top) {
        if (is_input(input) && g_hash_table_contains(sources, input))
            g_string_append_printf(pattern, "|\\Q%s\\E$", input->name);
    }
    return g_string_free(g_string_append(pattern, ")"), false);
}

static void guess_clocking(wiring *w)
{
    const design *d = w->design;
    bool has_free_bit = false;
    for (unsigned i = 0; i < d->ports->len; i++) {
        const port *p = d->ports->pdata[i];
        has_free_bit |= p->is_input && p->shape.width == 1 && !w->port_is_used[i];
    }
    if (!has_free_bit) // then a large tree need not be read
        return;
    g_autofree char *clocks = triggering_inputs(d, false, false);
    g_autofree char *resets = triggering_inputs(d, true, false);
    g_autofree char *falling = triggering_inputs(d, true, true);
    slice s;
    if (!w->has[RESET] && (find_only(w, true, 1, "(?<![a-z]{2})rst|reset", &s) ||
                           find_only(w, true, 1, resets, &s))) {
        const char *name = s.port->shape.name;
        s.inverted = name_matches(resets, name)
                         ? name_matches(falling, name)
                         : name_matches("(rst|reset)_?[nbl](?![a-z]{2})|(^|_)n_?(rst|reset)", name);
        s.inverted ^= d->reset_guess_is_flipped;
        guess_control(w, RESET, s);
    }
    if (!w->has[CLOCK] &&
        (find_only(w, true, 1, clocks, &s) || find_only(w, true, 1, "(clk|clock)(?!_?en)", &s)))
        guess_control(w, CLOCK, s);
}

static void guess_handshake(wiring *w)
{
    static const char *const patterns[CONTROL_COUNT] = {
        [IN_VALID] = "(?<!in)valid|vld|(^|_)(start|stb)",
        [OUT_VALID] = "(?<!in)valid|vld|(^|_)(done|stb)",
        [IN_READY] = "ready|rdy|(^|_)ack",
        [OUT_READY] = "ready|rdy|(^|_)ack"};
    // Without its valid input, a design's other handshake signals mean nothing to us.
    static const control order[] = {IN_VALID, OUT_VALID, IN_READY, OUT_READY};
    for (unsigned i = 0; i < G_N_ELEMENTS(order) && (i == 0 || w->has[order[i > 1]]); i++) {
        control c = order[i];
        slice s;
        if (!w->has[c] && find_only(w, c < IN_READY, 1, patterns[c], &s)) {
            s.inverted = name_matches("_n(_?[io])?$", s.port->shape.name);
            guess_control(w, c, s);
        } else if (!w->has[c] && c == IN_READY && find_only(w, false, 1, "busy", &s)) {
            s.inverted = true;
            guess_control(w, c, s);
        }
    }
}

static bool is_wanted(const wiring *w, unsigned f)
{
    return !w->has_field[f] && wrapper_field(w->op, f)->width;
}

static void guess_field(wiring *w, unsigned f, unsigned low, unsigned width, const char *pattern)
{
    slice s;
    if (!width || !is_wanted(w, f) || !find_only(w, f < w->op->result, width, pattern, &s))
        return;
    connect_field(w, f, low, s, guessed(w, "port", wrapper_field(w->op, f)->name, s));
}

void guess_connections(wiring *w)
{
    const op *o = w->op;
    guess_clocking(w);
    guess_handshake(w);
    for (unsigned f = 0; f < o->field_count; f++) {
        const char *name = wrapper_field(o, f)->name;
        g_autofree char *pattern =
            g_strdup_printf("^(i_|o_|io_|in_|out_)?%s%s(_i|_o|_in|_out)?$%s",
                            o->fields[f].role == ROLE_FLAGS ? "f?" : "", name,
                            g_str_equal(name, "seed") ? "|" SEED_NAMES : "");
        guess_field(w, f, 0, o->fields[f].width, pattern);
        guess_field(w, f, 0, wrapper_field(o, f)->width, pattern);
        if (o->fields[f].role == ROLE_SEED)
            guess_field(w, f, random_bits_of(o).low, random_bits_of(o).width, pattern);
    }
    // Data is known by its width, unless another field is as wide.
    for (unsigned f = 0; f < o->results_end; f++) {
        bool is_output = f >= o->result, is_alone = o->fields[f].role == ROLE_VALUE || is_output;
        for (unsigned other = 0; other < o->results_end; other++)
            is_alone &= other == f || (other >= o->result) != is_output || !is_wanted(w, other) ||
                        o->fields[other].width != o->fields[f].width;
        if (is_alone)
            guess_field(w, f, 0, o->fields[f].width, "");
    }
}
