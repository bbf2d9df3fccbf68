// Processes that do not behave as the gates made of them.
#include "syntax/survey.h"

#include <string.h>

// The first of some accesses that touches these bits, or NULL.
static const bit_access *touching(const GArray *accesses, span bits)
{
    for (unsigned i = 0; i < accesses->len; i++) {
        if (overlap(ACCESS(accesses, i).bits, bits))
            return &ACCESS(accesses, i);
    }
    return NULL;
}

static void survey_latches(const survey *s, const footprint *p)
{
    for (unsigned i = 0; i < p->writes->len; i++) {
        bit_access write = ACCESS(p->writes, i);
        const node *variable = write.bits.variable;
        if (g_hash_table_contains(s->shared, variable) &&
            g_hash_table_contains(s->data, variable) && !covers(p->always_written, write.bits))
            report_hazard(s, HAZARD_LATCH, p->process->node, "the latch that holds %s",
                          variable->name);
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

bool ever_changes(const flow *f, const node *variable)
{
    const GPtrArray *writers = g_hash_table_lookup(f->writers, variable);
    for (unsigned i = 0; writers && i < writers->len; i++) {
        const statement *each = writers->pdata[i];
        if (each->process->kind != INITIAL &&
            !(each->process->kind == CONTINUOUS && each->inputs->len == 1 &&
              is(each->inputs->pdata[0], "CONST")))
            return !enclosing(variable, "FUNC TASK");
    }
    return is_input(variable) && variable->parent == f->top;
}

// Under a parameter, Verilator may have dropped a branch that the block is sensitive to.
static bool never_runs(const survey *s, const footprint *p)
{
    const node *n = p->process->node;
    g_autoptr(GPtrArray) references = g_ptr_array_new();
    collect(n, "VARREF VARXREF", references);
    bool has_parameters = false;
    FOR_CHILDREN(each, enclosing(n, "MODULE IFACE PACKAGE"))
        has_parameters |= is(each, "VAR") && is_parameter(each);
    return p->process->kind == COMBINATIONAL && n->length == strlen("always") && !has_parameters &&
           !p->reads->len && references->len == p->writes->len && p->writes->len &&
           g_hash_table_contains(s->live, ACCESS(p->writes, 0).bits.variable);
}

static void survey_sensitivity(const survey *s, const footprint *p)
{
    g_autoptr(GArray) wakes = sensitivity_of(s, p);
    if (never_runs(s, p))
        report_hazard(s, HAZARD_SENSITIVITY, p->process->node, NEVER_RUNS);
    for (unsigned i = 0; i < p->reads->len; i++) {
        bit_access read = ACCESS(p->reads, i);
        const char *name = read.bits.variable->name;
        const bit_access *own = touching(p->writes, read.bits);
        if (!lies_in(s->live, read.at) || !ever_changes(s->flow, read.bits.variable))
            continue;
        if (own && own->is_blocking && p->process->kind == COMBINATIONAL) {
            if (read.is_exact && !read.is_partly_fresh && covers(p->always_written, read.bits))
                report_hazard(s, HAZARD_SENSITIVITY, read.at,
                              "the read of %s before its block has set it", name);
        } else if (!covers(wakes, read.bits)) {
            report_hazard(s, HAZARD_SENSITIVITY, p->process->node,
                          "a block that reads %s%s and is not sensitive to it", name,
                          read.is_in_call ? " in a function" : "");
        }
    }
}

// `logic t = x;` looks like a wire, and some tools build one.
static void survey_start_values(const survey *s, const footprint *p)
{
    for (unsigned i = 0; i < p->reads->len; i++) {
        bit_access read = ACCESS(p->reads, i);
        if (lies_in(s->live, read.at) && ever_changes(s->flow, read.bits.variable))
            report_hazard(s, HAZARD_SENSITIVITY, p->process->node,
                          "a value that is set once, and does not follow %s: this only sets an "
                          "initial value, so write wire or assign",
                          read.bits.variable->name);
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
            report_hazard(s, HAZARD_DRIVERS, write.at,
                          "the conflict with the driver of %s on line %u",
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
                report_hazard(
                    s, HAZARD_RACE, write.at,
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
                report_hazard(s, HAZARD_RACE, each->node,
                              "the race of a clock that is set with <=");
        }
    }
}

// In simulation an earlier <= wins over a later =, and in synthesis it loses.
static void survey_mixed_assignments(const survey *s, const footprint *p)
{
    g_autoptr(GArray) delayed = g_array_new(false, false, sizeof(bit_access));
    for (unsigned i = 0; i < p->writes->len; i++) {
        bit_access write = ACCESS(p->writes, i);
        if (!write.is_blocking)
            g_array_append_val(delayed, write);
        else if (g_hash_table_contains(s->live, write.bits.variable) &&
                 touching(delayed, write.bits))
            report_hazard(s, HAZARD_RACE, write.at, "the = that follows a <= to %s",
                          write.bits.variable->name);
    }
}

void survey_scheduling(const survey *s)
{
    for (unsigned i = 0; i < s->footprints->len; i++) {
        const footprint *p = s->footprints->pdata[i];
        process_kind kind = p->process->kind;
        if (kind == INITIAL)
            survey_start_values(s, p);
        if (kind == COMBINATIONAL)
            survey_latches(s, p);
        if (kind == COMBINATIONAL || kind == CONTINUOUS)
            survey_sensitivity(s, p);
        if (kind == CLOCKED) {
            survey_races(s, p);
            survey_late_clocks(s, p->process);
        }
        survey_mixed_assignments(s, p);
        for (unsigned k = 0; k < i; k++)
            survey_drivers(s, p, s->footprints->pdata[k]);
    }
}
