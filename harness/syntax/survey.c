#include "syntax/survey.h"

#include "syntax/access.h"

#include <string.h>

#define ACCESS(array, i) g_array_index(array, bit_access, i)

typedef struct {
    const flow *flow;
    GPtrArray *footprints;
    GHashTable *live;   // all that leads to the outputs
    GHashTable *data;   // the same, but for what leads only to clocks
    GHashTable *shared; // the live VARs that carry a value from one run of a process to another
    GHashTable *driven; // from a VAR to all its writes
    GArray *hazards;
} survey;

G_GNUC_PRINTF(4, 5)
static void report(const survey *s, hazard_kind kind, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_hazard(s->hazards, (hazard){kind, at->file, at->line, g_intern_string(text)});
}

// The first of some accesses that touches these bits, or NULL.
static const bit_access *touching(const GArray *accesses, span bits)
{
    for (unsigned i = 0; i < accesses->len; i++) {
        if (overlap(ACCESS(accesses, i).bits, bits))
            return &ACCESS(accesses, i);
    }
    return NULL;
}

// ---- Undefined values ----

// In a case's label, or to the right of ==?, an x or z is a wildcard.
static void survey_expression(const survey *s, const node *n)
{
    g_autofree char *digits = digits_of(n);
    uint64_t divisor = 0;
    if (strpbrk(digits, "xz") && !is(n->parent, "CASEITEM EQWILD NEQWILD EQCASE NEQCASE"))
        report(s, HAZARD_X, n, "the %s in a constant", strchr(digits, 'x') ? "x" : "z");
    if (is(n, "BUFIF1"))
        report(s, HAZARD_X, n, "the z of a tri-state gate");
    if (is(n, "RAND TIME TIMED TESTPLUSARGS VALUEPLUSARGS FSCANF FGETC FREAD"))
        report(s, HAZARD_X, n, "a value that only a simulator has");
    if (is(n, "DIV DIVS MODDIV MODDIVS") && !(number_of(child(n, 1), &divisor) && divisor))
        report(s, HAZARD_DIVISION, n, "%s", hazard_rows[HAZARD_DIVISION].text);
    for (unsigned i = 0; !is(n, "VAR") && child(n, i); i++)
        survey_expression(s, child(n, i));
}

static bool is_live_select(const survey *s, const node *select)
{
    const node *from = select;
    while (child(from, 0))
        from = child(from, 0);
    bool is_written = is_assignment(select->parent) && child(select->parent, 1) == select;
    return is_written ? g_hash_table_contains(s->live, from->target) : lies_in(s->live, select);
}

static void check_driven(const survey *s, span bits, bool is_partly_fresh)
{
    const node *variable = bits.variable;
    const GArray *writes = g_hash_table_lookup(s->driven, variable);
    bool is_port_of_top = is_input(variable) && variable->parent == s->flow->top;
    if (!is_port_of_top && width_of(variable) && !(writes && covers(writes, bits)) &&
        !(is_partly_fresh && enclosing(variable, "FUNC TASK")))
        report(s, HAZARD_UNDRIVEN, variable, "the undriven bits of %s", variable->name);
}

static void survey_values(const survey *s, const footprint *p)
{
    FOR_EACH(const node, select, p->out_of_range) {
        if (is_live_select(s, select))
            report(s, HAZARD_RANGE, select, "%s", hazard_rows[HAZARD_RANGE].text);
    }
    FOR_EACH(const node, call, p->no_result) {
        if (lies_in(s->live, call))
            report(s, HAZARD_UNDRIVEN, call->target, "the result that %s does not always set",
                   call->name);
    }
    for (unsigned i = 0; i < p->reads->len; i++) {
        if (lies_in(s->live, ACCESS(p->reads, i).at))
            check_driven(s, ACCESS(p->reads, i).bits, ACCESS(p->reads, i).is_partly_fresh);
    }
}

// The tree no longer shows that an index was too wide, or a constant one too large.
static void survey_warnings(const survey *s, const char *warnings)
{
    g_autoptr(GRegex) pattern = g_regex_new(
        "^%Warning-(?:SELRANGE: (.*?):(\\d+):|WIDTH\\w*: (.*?):(\\d+):\\d+: Bit extraction of "
        ".* requires (\\d+) bit index, not (\\d+))",
        G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) live_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) leaves = g_ptr_array_new();
    collect(s->flow->root, "VARREF CONST", leaves);
    FOR_EACH(const node, leaf, leaves) {
        if (lies_in(s->live, leaf))
            g_hash_table_add(live_lines, g_strdup_printf("%s:%u", leaf->file, leaf->line));
    }
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, warnings, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) parts = g_match_info_fetch_all(match);
        char **place = *parts[1] ? parts + 1 : parts + 3;
        g_autofree char *line = g_strconcat(place[0], ":", place[1], NULL);
        bool is_too_wide = *parts[1] || strtoul(parts[6], NULL, 10) > strtoul(parts[5], NULL, 10);
        if (is_too_wide && g_hash_table_contains(live_lines, line))
            add_hazard(s->hazards, (hazard){HAZARD_RANGE, g_intern_string(place[0]),
                                            (unsigned)strtoul(place[1], NULL, 10),
                                            hazard_rows[HAZARD_RANGE].text});
    }
}

// ---- Processes that do not behave as the gates made of them ----

static void survey_latches(const survey *s, const footprint *p)
{
    for (unsigned i = 0; i < p->writes->len; i++) {
        bit_access write = ACCESS(p->writes, i);
        const node *variable = write.bits.variable;
        if (g_hash_table_contains(s->shared, variable) &&
            g_hash_table_contains(s->data, variable) && !covers(p->always_written, write.bits))
            report(s, HAZARD_LATCH, p->process->node, "the latch that holds %s", variable->name);
    }
}

// The bits whose change makes a process run. Only always_comb and always_latch look into calls.
static GArray *sensitivity_of(const survey *s, const footprint *p)
{
    const node *n = p->process->node;
    bool is_listed = false;
    GArray *wakes = g_array_new(false, false, sizeof(bit_access));
    FOR_EACH(const node, trigger, p->process->triggers) {
        if (child(trigger, 0)) {
            const footprint *listed = footprint_of(s->flow, &(process){.node = trigger});
            g_array_append_vals(wakes, listed->reads->data, listed->reads->len);
            is_listed = true;
        }
    }
    bool sees_calls = p->process->kind == COMBINATIONAL && n->length > strlen("always");
    for (unsigned i = 0; !is_listed && i < p->reads->len; i++) {
        bit_access read = ACCESS(p->reads, i);
        read.bits = whole(read.bits.variable);
        if (sees_calls || !read.is_in_call)
            g_array_append_val(wakes, read);
    }
    return wakes;
}

static bool ever_changes(const survey *s, const node *variable)
{
    const GPtrArray *writers = g_hash_table_lookup(s->flow->writers, variable);
    for (unsigned i = 0; writers && i < writers->len; i++) {
        const statement *each = writers->pdata[i];
        if (each->process->kind != INITIAL &&
            !(each->process->kind == CONTINUOUS && each->inputs->len == 1 &&
              is(each->inputs->pdata[0], "CONST")))
            return !enclosing(variable, "FUNC TASK");
    }
    return is_input(variable) && variable->parent == s->flow->top;
}

static void survey_sensitivity(const survey *s, const footprint *p)
{
    g_autoptr(GArray) wakes = sensitivity_of(s, p);
    for (unsigned i = 0; i < p->reads->len; i++) {
        bit_access read = ACCESS(p->reads, i);
        const char *name = read.bits.variable->name;
        const bit_access *own = touching(p->writes, read.bits);
        if (!lies_in(s->live, read.at) || !ever_changes(s, read.bits.variable))
            continue;
        if (own && own->is_blocking && p->process->kind == COMBINATIONAL) {
            if (read.is_exact && !read.is_partly_fresh && covers(p->always_written, read.bits))
                report(s, HAZARD_SENSITIVITY, read.at, "the read of %s before its block has set it",
                       name);
        } else if (!covers(wakes, read.bits)) {
            report(s, HAZARD_SENSITIVITY, p->process->node,
                   "a block that reads %s%s and is not "
                   "sensitive to it",
                   name, read.is_in_call ? " in a function" : "");
        }
    }
}

static void survey_drivers(const survey *s, const footprint *p, const footprint *other)
{
    if (p->process->kind == INITIAL || other->process->kind == INITIAL ||
        (is(p->process->node, "PIN") && is_input(p->process->node->target)))
        return;
    for (unsigned i = 0; i < p->writes->len; i++) {
        bit_access write = ACCESS(p->writes, i);
        const bit_access *rival = touching(other->writes, write.bits);
        if (rival && g_hash_table_contains(s->shared, write.bits.variable))
            report(s, HAZARD_DRIVERS, write.at, "the conflict with the driver of %s on line %u",
                   write.bits.variable->name, rival->at->line);
    }
}

// A clocked block that reads what another sets with = gets the old value or the new one.
static void survey_races(const survey *s, const footprint *reader)
{
    g_autoptr(GPtrArray) reads = g_ptr_array_new();
    g_autoptr(GPtrArray) port_reads = g_ptr_array_new();
    for (unsigned i = 0; i < reader->reads->len; i++) {
        if (lies_in(s->live, ACCESS(reader->reads, i).at))
            g_ptr_array_add(reads, (node *)ACCESS(reader->reads, i).at);
    }
    g_autoptr(GHashTable) sources = upstream_of(s->flow, reads, THROUGH_LOGIC);
    const node *module = enclosing(reader->process->node, "MODULE IFACE");
    FOR_CHILDREN(port, module) {
        if (is_input(port) && g_hash_table_contains(sources, port))
            g_ptr_array_add(port_reads, (node *)port);
    }
    g_autoptr(GHashTable) outer_sources = upstream_of(s->flow, port_reads, THROUGH_LOGIC);
    FOR_EACH(const footprint, writer, s->footprints) {
        for (unsigned i = 0; writer->process->kind == CLOCKED && i < writer->writes->len; i++) {
            bit_access write = ACCESS(writer->writes, i);
            const node *variable = write.bits.variable;
            if (write.is_blocking && g_hash_table_contains(s->shared, variable) &&
                g_hash_table_contains(writer == reader ? outer_sources : sources, variable) &&
                (writer != reader || module->instances > 1))
                report(s, HAZARD_RACE, write.at,
                       "the race between the blocking assignment to %s and the clocked block on "
                       "line %u",
                       variable->name, reader->process->node->line);
        }
    }
}

// A clock that is set with <= rises after the flip-flops of the original one have changed.
static void survey_late_clocks(const survey *s, const process *p)
{
    FOR_EACH(const node, trigger, p->triggers) {
        g_autoptr(GPtrArray) clock = g_ptr_array_new();
        if (!g_hash_table_contains(s->live, trigger) || is_tested(p, trigger))
            continue;
        g_ptr_array_add(clock, (node *)trigger);
        g_autoptr(GHashTable) sources = upstream_of(s->flow, clock, THROUGH_LOGIC);
        FOR_EACH(const statement, each, s->flow->statements) {
            bool is_unconditional = each->inputs->len == 1; // unlike a clock gate's latch
            if (is(each->node, "ASSIGNDLY") && is_unconditional &&
                g_hash_table_contains(sources, each))
                report(s, HAZARD_RACE, each->node, "the race of a clock that is set with <=");
        }
    }
}

static survey start_survey(const flow *f, const GPtrArray *outputs, GArray *hazards)
{
    survey s = {f,
                g_ptr_array_new(),
                upstream_of(f, outputs, THROUGH_CLOCKS),
                upstream_of(f, outputs, THROUGH_DATA),
                g_hash_table_new(NULL, NULL),
                g_hash_table_new(NULL, NULL),
                hazards};
    FOR_EACH(node, output, outputs)
        g_hash_table_add(s.shared, output);
    FOR_EACH(const process, p, f->processes) {
        footprint *found = footprint_of(f, p);
        g_ptr_array_add(s.footprints, found);
        for (unsigned i = 0; i < found->reads->len; i++) {
            if (lies_in(s.live, ACCESS(found->reads, i).at))
                g_hash_table_add(s.shared, (node *)ACCESS(found->reads, i).bits.variable);
        }
        for (unsigned i = 0; i < found->writes->len; i++) {
            node *variable = (node *)ACCESS(found->writes, i).bits.variable;
            if (!g_hash_table_contains(s.driven, variable))
                g_hash_table_insert(s.driven, variable,
                                    g_array_new(false, false, sizeof(bit_access)));
            g_array_append_val(g_hash_table_lookup(s.driven, variable), ACCESS(found->writes, i));
        }
    }
    return s;
}

// An input that some instance leaves open is undriven there, whatever the others do.
static void survey_open_inputs(const survey *s)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    collect(s->flow->root, "CELL", cells);
    FOR_EACH(const node, cell, cells) {
        for (unsigned i = 0; cell->target != s->flow->top && child(cell->target, i); i++) {
            const node *port = child(cell->target, i);
            bool is_open = is_input(port) && g_hash_table_contains(s->shared, port);
            FOR_CHILDREN(pin, cell)
                is_open &= pin->target != port || !child(pin, 0);
            if (is_open)
                report(s, HAZARD_UNDRIVEN, cell, "the open input %s of %s", port->name, cell->name);
        }
    }
}

void find_hazards(const flow *f, const GPtrArray *outputs, const char *warnings,
                  bool (*is_whole_table)(const char *name, uint64_t words, const void *data),
                  const void *data, GArray *hazards)
{
    survey s = start_survey(f, outputs, hazards);
    FOR_EACH(const statement, each, f->statements) {
        if (!g_hash_table_contains(s.live, each))
            continue;
        FOR_EACH(const node, input, each->inputs)
            survey_expression(&s, input);
        if (is(each->node, "READMEM")) {
            const node *table = child(each->node, 1), *word = plain_type(table->type)->target;
            g_autofree char *name = string_of(child(each->node, 0));
            if (!name || !word || child(each->node, 2) ||
                !is_whole_table(name, width_of(table) / MAX(width_of(word), 1), data))
                report(&s, HAZARD_X, each->node, "the x or the gaps in the table %s", table->name);
        }
    }
    survey_warnings(&s, warnings);
    survey_open_inputs(&s);
    FOR_EACH(const node, output, outputs)
        check_driven(&s, whole(output), false);
    for (unsigned i = 0; i < s.footprints->len; i++) {
        const footprint *p = s.footprints->pdata[i];
        process_kind kind = p->process->kind;
        survey_values(&s, p);
        if (kind == COMBINATIONAL)
            survey_latches(&s, p);
        if (kind == COMBINATIONAL || kind == CONTINUOUS)
            survey_sensitivity(&s, p);
        if (kind == CLOCKED) {
            survey_races(&s, p);
            survey_late_clocks(&s, p->process);
        }
        for (unsigned k = 0; k < i; k++)
            survey_drivers(&s, p, s.footprints->pdata[k]);
    }
}

// ---- The two views ----

// Counts the digests of the statements that lead to outputs of these names, up or down.
static GPtrArray *count_live(const flow *f, const GPtrArray *outputs, GHashTable *counts, int by)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    FOR_CHILDREN(port, f->top) {
        FOR_EACH(const node, output, outputs) {
            if (is_output(port) && g_str_equal(port->name, output->name))
                g_ptr_array_add(own, (node *)port);
        }
    }
    g_autoptr(GHashTable) live = upstream_of(f, own, THROUGH_CLOCKS);
    GPtrArray *statements = g_ptr_array_new();
    FOR_EACH(statement, each, f->statements) {
        if (g_hash_table_contains(live, each)) {
            int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, &each->digest));
            g_hash_table_insert(counts, &each->digest, GINT_TO_POINTER(count + by));
            g_ptr_array_add(statements, each);
        }
    }
    return statements;
}

void compare_views(const flow *simulated, const GPtrArray *outputs, const flow *synthesized,
                   GArray *hazards)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) statements = count_live(simulated, outputs, counts, 1);
    g_ptr_array_extend_and_steal(statements, count_live(synthesized, outputs, counts, -1));
    FOR_EACH(const statement, each, statements) {
        if (g_hash_table_lookup(counts, &each->digest))
            add_hazard(hazards, (hazard){HAZARD_SYNTHESIS, each->node->file, each->node->line,
                                         hazard_rows[HAZARD_SYNTHESIS].text});
    }
}
