#include "design/wiring.h"

#include "base/cache.h"
#include "base/fail.h"
#include "base/hash.h"
#include "base/option_file.h"
#include "base/supervisor.h"
#include "design/sections.h"
#include "ops/block.h"

#include <string.h>

const char *const control_names[CONTROL_COUNT] = {"clock",     "reset",    "in_valid",
                                                  "out_ready", "in_ready", "out_valid"};

void assume(design *d, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(d->assumed, text, g_str_equal, NULL))
        g_ptr_array_add(d->assumed, text);
}

bool has_cycle_model(const design *d)
{
    return d->is_elastic || !d->has[OUT_VALID] ||
           (d->latency_was_given && !d->has[IN_READY] && !d->has[OUT_READY]);
}

static unsigned cycles_to_run_empty(const design *d)
{
    enum { SPARE = 4 };
    return (unsigned)(d->latency < 0 ? DEEPEST_PIPELINE : d->latency) + SPARE;
}

unsigned reset_length(const design *d)
{
    return d->has[RESET] ? d->reset_cycles : cycles_to_run_empty(d);
}

design *with_long_reset(const design *d)
{
    design *copy = g_memdup2(d, sizeof *d);
    copy->reset_cycles = MAX(d->reset_cycles, cycles_to_run_empty(d));
    return copy;
}

static const setting *last_setting(const design *d, const char *name)
{
    g_autoptr(GPtrArray) found = settings_among(d->settings, name, d->op->name);
    return found->len ? found->pdata[found->len - 1] : NULL;
}

static char *parameter_list(const design *d)
{
    g_autoptr(GPtrArray) found = settings_among(d->settings, "param", d->op->name);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *list = g_string_new(NULL);
    for (unsigned i = found->len; i-- > 0;) {
        const setting *s = found->pdata[i];
        g_autofree char *text = expanded(d, s);
        g_auto(GStrv) parts = g_strsplit(text, "=", 2);
        if (g_strv_length(parts) != 2 || !is_identifier(g_strstrip(parts[0])))
            fail("%s: expected NAME=EXPRESSION, not '%s'", s->origin, s->value);
        check_expression(g_strstrip(parts[1]), s->origin);
        bool is_hex = g_regex_match_simple("^0x[0-9a-f_]+$", parts[1], G_REGEX_CASELESS, 0);
        if (g_hash_table_add(taken, g_strdup(parts[0])))
            g_string_append_printf(list, "%s.%s(%s%s)", list->len ? ", " : "#(", parts[0],
                                   is_hex ? "'h" : "", parts[1] + (is_hex ? 2 : 0));
    }
    return g_string_free(list->len ? g_string_append(list, ")") : list, false);
}

// One instance serves all the ops of a mixed stream.
static void check_sections(const design *d)
{
    g_autoptr(GPtrArray) for_all = settings_among(d->settings, NULL, d->op->name);
    for (unsigned m = 0; d->op->kind == OP_UNIT && m < d->op->member_count; m++) {
        g_autoptr(GPtrArray) own = settings_among(d->settings, NULL, d->op->members[m]->name);
        FOR_EACH(const setting, s, own) {
            if (!g_ptr_array_find(for_all, s, NULL) &&
                !g_strv_contains(
                    ARGUMENTS("port", "tie", "expect", "ignore", "set", "range", "section"),
                    s->row->name))
                fail("%s: the ops of a unit share one design, so this cannot be in an op's section",
                     s->origin);
        }
    }
}

static void read_timing(design *d)
{
    const setting *latency = last_setting(d, "latency"), *style = last_setting(d, "handshake");
    const setting *reset = last_setting(d, "reset-cycles");
    enum { IN_ORDER, LOOSE, ELASTIC };
    unsigned handshake = style ? choice_of_setting(style) : IN_ORDER;
    d->is_elastic = handshake == ELASTIC;
    d->is_loose = handshake == LOOSE;
    if (style && d->is_elastic && !latency)
        fail("%s: the cycle model needs --latency", style->origin);
    unsigned most = d->is_built_in ? 3 : d->is_elastic ? CVT_MAX_DEPTH : DEEPEST_PIPELINE;
    d->latency = latency ? (int)number_of_setting(latency, 0, most) : UNKNOWN_LATENCY;
    d->latency_was_given = latency;
    d->reset_cycles = reset ? (unsigned)number_of_setting(reset, 1, MOST_RESET_CYCLES) : 1;
}

static bool makes_seed(const design *d)
{
    const setting *s = last_setting(d, "sr-source");
    if (!s || !choice_of_setting(s))
        return false;
    // An option file may serve other modes too.
    bool is_stochastic = field_with_role(d->op, ROLE_SEED) >= 0;
    if (!is_stochastic && (s->level != LEVEL_COMMAND_LINE || command_takes(FOR_CASES)))
        return false;
    if (!is_stochastic || d->op->kind != OP_ELEMENT || d->is_built_in)
        fail("%s internal is for a design of your own, and an op such as f32_to_e4m3 under --round "
             "sr",
             s->origin);
    if (!command_takes(FOR_VERDICT))
        fail("%s internal: there is no one right result for `%s` to go by; use `check` or `sim`",
             s->origin, shared->command);
    return true;
}

// Starting Verilator is most of a short run, so its answers are sought at once.
static void ask_verilator(unsigned question, void *data)
{
    design *d = data;
    if (question == 0)
        preprocess(d, d->simulated);
    else if (question == 1)
        tool_version("verilator");
    else
        preprocess(d, d->synthesized);
}

static view *new_view(const design *d, bool is_for_synthesis)
{
    view v = {is_for_synthesis, .libraries = g_ptr_array_copy(d->library_files, NULL, NULL)};
    return g_memdup2(&v, sizeof v);
}

void wire_design(design *d)
{
    wiring *adapted = wire_through_adapter(d);
    wiring *ops[MAX_MEMBERS] = {adapted ? adapted : wire_op(d, d->wired->members[0])};
    for (unsigned m = 1; m < d->wired->member_count; m++) {
        ops[m] = wire_op(d, d->wired->members[m]);
        if (memcmp(ops[m]->has, ops[0]->has, sizeof d->has) != 0)
            fail("%s and %s have different handshake signals, so they cannot share a stream",
                 ops[0]->op->name, ops[m]->op->name);
    }
    write_wrapper(d, ops);
    read_tie_values(d);
    if (!d->has[CLOCK] && d->latency > 0)
        fail("--latency %d needs a clock, and %s has none; name it with --clock", d->latency,
             d->top);
    if (!d->has[CLOCK])
        d->latency = 0;
}

void flip_reset_guess(design *d)
{
    const setting *wrong = d->guessed[RESET];
    g_autofree char *words = g_strconcat(wrong->origin, " ", wrong->value, NULL);
    unsigned at;
    if (g_ptr_array_find_with_equal_func(d->assumed, words, g_str_equal, &at))
        g_ptr_array_remove_index(d->assumed, at);
    d->reset_guess_is_flipped = true;
    wire_design(d);
}

static void read_sources(design *d)
{
    bool is_built_in = d->is_built_in;
    gather_sources(d);
    d->simulated = new_view(d, false);
    d->synthesized = new_view(d, true);
    in_parallel(is_built_in ? 2 : 3, config.jobs, ask_verilator, d);
    choose_top(d, last_setting(d, "top"));
    d->parameters = parameter_list(d);
    find_ports(d);
    if (d->simulated->libraries->len > d->library_files->len) {
        d->synthesized->libraries = g_ptr_array_copy(d->simulated->libraries, NULL, NULL);
        preprocess(d, d->synthesized);
    }
    d->builds_table_names = !is_built_in && !note_tables(d, flow_of_view(d, d->simulated, NULL));
    char *complaint;
    if (!is_built_in && views_differ(d) && flow_of_view(d, d->synthesized, &complaint))
        note_tables(d, d->synthesized->flow);
}

// All that decides what is read. The other options only connect it and drive it.
static char *reading_of(const design *d)
{
    static const char *const connecting[] = {
        "port",  "tie",     "tie-values", "expect",     "ignore",       "clock",
        "reset", "reset-n", "latency",    "handshake",  "reset-cycles", "sr-source",
        "waive", "beats",   "scale-beat", "scale-code", "scale-nan",    NULL};
    GString *text = g_string_new(NULL);
    g_autoptr(GPtrArray) settings = settings_among(d->settings, NULL, d->op->name);
    FOR_EACH(const setting, s, settings) {
        if (!(s->row->groups & FOR_DESIGN) || g_strv_contains(connecting, s->row->name))
            continue;
        bool has_variables = g_strv_contains(ARGUMENTS("param", "define"), s->row->name);
        g_autofree char *value = has_variables ? expanded(d, s) : g_strdup(s->value);
        g_string_append_printf(text, "%s=%s\n", s->row->name, value);
    }
    return g_string_free(text, false);
}

static void *copy_of_port(const void *p, void *unused G_GNUC_UNUSED)
{
    return g_memdup2(p, sizeof(port));
}

design *copy_of_design(const design *d)
{
    design *copy = g_memdup2(d, sizeof *d);
    copy->ports = g_ptr_array_copy(d->ports, copy_of_port, NULL);
    copy->assumed = g_ptr_array_copy(d->assumed, NULL, NULL);
    return copy;
}

static design *load(const domain *operands, GPtrArray *settings, bool is_built_in)
{
    static GHashTable *already_read;
    already_read = already_read ? already_read : g_hash_table_new(g_str_hash, g_str_equal);
    const op *o = operands->op;
    design fresh = {.op = o,
                    .settings = settings,
                    .is_built_in = is_built_in,
                    .noise_seed = hash64(config.seed, 0),
                    .tables = g_hash_table_new(g_str_hash, g_str_equal),
                    .assumed = g_ptr_array_new()};
    check_sections(&fresh);
    read_timing(&fresh);
    char *reading = reading_of(&fresh);
    design *unwired = g_hash_table_lookup(already_read, reading);
    if (!unwired) {
        read_sources(unwired = g_memdup2(&fresh, sizeof fresh));
        g_hash_table_insert(already_read, reading, unwired);
    }
    design *d = copy_of_design(unwired);
    d->op = o;
    d->wired = is_built_in && o->unit && !command_takes(FOR_CASES) ? o->unit : o;
    d->domain = operands;
    d->settings = settings;
    d->makes_seed = makes_seed(d);
    read_timing(d);
    wire_design(d);
    return d;
}

static GPtrArray *shipped_settings(const op *o, const char *folder)
{
    if (!o->design || (o->kind == OP_BLOCK_PART && g_str_equal(folder, "rtl")))
        fail("there is no built-in %s for %s%s",
             g_str_equal(folder, "rtl") ? "RTL" : "formal model", o->name,
             g_str_equal(folder, "rtl") ? "; name a design with --rtl" : "; use sweep");
    g_autofree char *name = g_strdup_printf("%s/%s.ini", folder, o->design);
    return read_option_file(data_path(name), sections_titled);
}

design *design_from_options(const domain *d)
{
    bool is_built_in = !config.has_own_design;
    GPtrArray *settings = is_built_in ? shipped_settings(d->op, "rtl") : g_ptr_array_new();
    g_ptr_array_extend(settings, (GPtrArray *)all_settings(), NULL, NULL);
    return load(d, settings, is_built_in);
}

design *model_design(const domain *d)
{
    const op *o = d->op;
    cvt_status status;
    // A proof uses the model once for each lane.
    if (o->kind == OP_ELEMENT && o->lanes > 1)
        d = whole_domain(element_op(o->src, o->dst, 1, &o->policy, &status));
    if (is_block_op(o))
        d = whole_domain(part_of_block_op(o, PART_ELEMENT));
    design *model = load(d, shipped_settings(d->op, "model"), true);
    if (is_block_op(o) && quantizes(o))
        model->scale_model = model_design(whole_domain(part_of_block_op(o, PART_SCALE)));
    return model;
}
