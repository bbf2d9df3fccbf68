#include "syntax/flow.h"

#include "base/hash.h"

#include <string.h>

// What decides whether a statement runs.
typedef struct condition condition;
struct condition {
    const node *expression;
    uint64_t digest; // of this and the outer ones
    const condition *outer;
};

typedef struct {
    flow *flow;
    const process *process;
    GPtrArray *jumps; // the conditions of the returns and breaks so far
    unsigned depth;   // of calls
} walk;

enum { DEEPEST_CALL = 16 };

static void add_to(GHashTable *lists, const void *key, const void *item)
{
    if (!g_hash_table_contains(lists, key))
        g_hash_table_insert(lists, (void *)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(lists, key), (void *)item);
}

GPtrArray *variables_of(const flow *f, const node *reference)
{
    GPtrArray *found = g_ptr_array_new(), *named = g_hash_table_lookup(f->by_name, reference->name);
    if (is(reference, "VAR") || reference->target)
        g_ptr_array_add(found, (node *)(is(reference, "VAR") ? reference : reference->target));
    else if (named) // a hierarchical name
        g_ptr_array_extend(found, named, NULL, NULL);
    return found;
}

GPtrArray *formals_of(const node *callee)
{
    GPtrArray *formals = g_ptr_array_new();
    for (unsigned i = 0; child(callee, i); i++) {
        const node *each = child(callee, i);
        if ((is_input(each) || is_output(each)) && !g_str_equal(each->name, callee->name))
            g_ptr_array_add(formals, (node *)each);
    }
    return formals;
}

const node *edge_of(const node *trigger)
{
    const char *edge = attribute(trigger, "edgeType");
    return g_strv_contains((const char *[]){"POS", "NEG", "BOTH", NULL}, edge) ? child(trigger, 0)
                                                                               : NULL;
}

static uint64_t digest_of(const node *n, uint64_t digest)
{
    digest = hash64(digest + g_str_hash(n->kind), width_of(n));
    digest += g_str_hash(attribute(n, "edgeType")) + g_str_hash(attribute(n, "dotted"));
    for (const char *digit = n->name; *digit; digit++)
        digest = hash64(digest, (uint8_t)*digit);
    for (unsigned i = 0; !is(n, "VAR") && child(n, i); i++)
        digest = digest_of(child(n, i), digest);
    return digest;
}

static void add_input(statement *s, const node *input)
{
    g_ptr_array_add(s->inputs, (node *)input);
    s->digest = digest_of(input, s->digest);
}

static void add_target(const flow *f, statement *s, const node *target)
{
    if (is(target, "VAR VARREF VARXREF")) {
        g_ptr_array_extend_and_steal(s->targets, variables_of(f, target));
        return;
    }
    for (unsigned i = 0; child(target, i); i++) {
        if (i == 0 || is(target, "CONCAT"))
            add_target(f, s, child(target, i));
        else
            add_input(s, child(target, i));
    }
}

static void add_statement(const walk *w, const node *n, const node *target, const node *value,
                          const condition *under)
{
    statement *s = g_new(statement, 1);
    *s = (statement){n, w->process, g_ptr_array_new(), g_ptr_array_new(),
                     g_str_hash(n->kind) + (under ? under->digest : 0)};
    if (is(n, "PIN")) // of which instance, and of which module with which parameters
        s->digest += hash64(g_str_hash(n->parent->name), g_str_hash(n->parent->target->name));
    if (target) {
        s->digest = digest_of(target, s->digest);
        add_target(w->flow, s, target);
    }
    if (value)
        add_input(s, value);
    for (; under; under = under->outer)
        g_ptr_array_add(s->inputs, (node *)under->expression);
    FOR_EACH(const node, jump, w->jumps)
        add_input(s, jump);
    FOR_EACH(const node, trigger, w->process->triggers)
        s->digest = digest_of(trigger, s->digest);
    FOR_EACH(const node, variable, s->targets) {
        const GPtrArray *others = g_hash_table_lookup(w->flow->writers, variable);
        const statement *before = others ? others->pdata[others->len - 1] : NULL;
        if (before && before->process == w->process) // the later one wins, so order counts
            s->digest = hash64(s->digest, before->digest);
        add_to(w->flow->writers, variable, s);
    }
    g_ptr_array_add(w->flow->statements, s);
}

static condition narrowed(const condition *outer, const node *expression, unsigned branch)
{
    for (; is(expression, "NOT LOGNOT") && width_of(child(expression, 0)) == 1; branch ^= 1)
        expression = child(expression, 0);
    return (condition){expression, digest_of(expression, branch + (outer ? outer->digest : 0)),
                       outer};
}

static void walk_statement(walk *w, const node *n, const condition *under);

// Every label counts for every item, since an earlier item takes precedence.
static void walk_case(walk *w, const node *n, const condition *under)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    FOR_CHILDREN(item, n) {
        for (unsigned i = 0; is(item, "CASEITEM") && child(item, i); i++) {
            if (is_expression(child(item, i))) {
                condition label = narrowed(under, child(item, i), 0);
                g_ptr_array_add(labels, g_memdup2(&label, sizeof label));
                under = labels->pdata[labels->len - 1];
            }
        }
    }
    for (unsigned i = 1; child(n, i); i++) {
        condition chosen = narrowed(under, child(n, 0), 2 * i);
        walk_statement(w, child(n, i), &chosen);
    }
}

// A task may write anything, so its statements count as its caller's.
static void walk_call(walk *w, const node *call, const condition *under)
{
    g_autoptr(GPtrArray) formals = formals_of(call->target);
    for (unsigned i = 0; i < formals->len && child(child(call, i), 0); i++) {
        const node *formal = formals->pdata[i], *actual = child(child(call, i), 0);
        if (is_output(formal))
            add_statement(w, call, actual, call, under);
        if (is_input(formal) && is(call->target, "TASK"))
            add_statement(w, call, formal, actual, under);
    }
    if (is(call->target, "TASK") && w->depth++ < DEEPEST_CALL) {
        FOR_CHILDREN(each, call->target)
            walk_statement(w, each, under);
        w->depth--;
    }
}

static void walk_statement(walk *w, const node *n, const condition *under)
{
    condition inner;
    if (is_assignment(n)) {
        add_statement(w, n, child(n, 1), child(n, 0), under);
    } else if (is(n, "STOP FINISH")) {
        add_statement(w, n, NULL, NULL, under);
    } else if (is(n, "FUNCREF TASKREF")) {
        walk_call(w, n, under);
    } else if (is(n, "JUMPGO")) {
        for (const condition *each = under; each; each = each->outer)
            g_ptr_array_add(w->jumps, (node *)each->expression);
    } else if (is(n, "CASE")) {
        walk_case(w, n, under);
        return;
    } else if (loop_test(n)) {
        inner = narrowed(under, loop_test(n), 0);
        under = &inner;
    }
    for (unsigned i = 0; child(n, i); i++) {
        if (is(n, "IF") && i > 0)
            inner = narrowed(under, child(n, 0), i - 1);
        walk_statement(w, child(n, i), is(n, "IF") && i > 0 ? &inner : under);
    }
}

static process_kind kind_of(const node *n, const GPtrArray *triggers)
{
    if (is(n, "INITIAL INITIALSTATIC INITIALAUTOMATIC VAR"))
        return INITIAL;
    if (is(n, "FUNC"))
        return FUNCTION;
    if (!is(n, "ALWAYS") || is(child(n, 0), "ASSIGNW"))
        return CONTINUOUS;
    FOR_EACH(const node, trigger, triggers) {
        if (edge_of(trigger))
            return CLOCKED;
    }
    return COMBINATIONAL;
}

static void add_process(flow *f, const node *n)
{
    process *p = g_new(process, 1);
    *p = (process){n, .triggers = g_ptr_array_new()};
    collect(n, "SENITEM", p->triggers);
    p->kind = kind_of(n, p->triggers);
    g_ptr_array_add(f->processes, p);

    g_autoptr(GPtrArray) jumps = g_ptr_array_new();
    walk w = {f, p, jumps, 0};
    if (is(n, "PIN") && is_input(n->target))
        add_statement(&w, n, n->target, child(n, 0), NULL);
    if (is(n, "PIN") && is_output(n->target))
        add_statement(&w, n, child(n, 0), n->target, NULL);
    if (is(n, "VAR"))
        add_statement(&w, n, n, child(n, 0), NULL);
    walk_statement(&w, n, NULL);
}

static void find_processes(flow *f, const node *n, GHashTable *modules)
{
    if (is(n, "MODULE IFACE PACKAGE") && !g_hash_table_add(modules, (node *)n))
        return;
    if (is(n, "ALWAYS ASSIGNW INITIAL INITIALSTATIC INITIALAUTOMATIC FUNC") ||
        (is(n, "PIN VAR") && child(n, 0) && is_expression(child(n, 0)))) {
        add_process(f, n);
    } else if (!is(n, "TASK")) {
        FOR_CHILDREN(each, n)
            find_processes(f, each, modules);
    }
    if (is(n, "CELL") && n->target)
        find_processes(f, n->target, modules);
}

flow *flow_of(const node *root, const node *top)
{
    flow *f = g_new(flow, 1);
    *f = (flow){root,
                top,
                g_ptr_array_new(),
                g_ptr_array_new(),
                g_hash_table_new(NULL, NULL),
                g_hash_table_new(g_str_hash, g_str_equal)};
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    collect(root, "VAR", variables);
    FOR_EACH(const node, variable, variables)
        add_to(f->by_name, variable->name, variable);
    g_autoptr(GHashTable) modules = g_hash_table_new(NULL, NULL);
    FOR_CHILDREN(module, root) {
        if (module == top || is(module, "PACKAGE"))
            find_processes(f, module, modules);
    }
    return f;
}

// Puts the VARs that an expression reads among those still to visit.
static void add_reads(const flow *f, const node *n, GPtrArray *pending)
{
    if (is(n, "VAR VARREF VARXREF")) {
        g_ptr_array_extend_and_steal(pending, variables_of(f, n));
        return;
    }
    for (unsigned i = 0; is(n, "FUNCREF TASKREF") && child(n->target, i); i++) {
        if (is_output(child(n->target, i)))
            g_ptr_array_add(pending, (node *)child(n->target, i));
    }
    FOR_CHILDREN(each, n)
        add_reads(f, each, pending);
}

GHashTable *upstream_of(const flow *f, const GPtrArray *ends, reach how_far)
{
    static const reach needed[] = {[COMBINATIONAL] = THROUGH_LOGIC,
                                   [CLOCKED] = THROUGH_DATA,
                                   [INITIAL] = THROUGH_DATA,
                                   [FUNCTION] = THROUGH_WIRES};
    GHashTable *found = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    FOR_EACH(const node, end, ends)
        add_reads(f, end, pending);
    while (pending->len) {
        node *variable = g_ptr_array_steal_index(pending, pending->len - 1);
        const GPtrArray *writers = g_hash_table_lookup(f->writers, variable);
        g_hash_table_add(found, variable);
        if (!writers || !g_hash_table_add(visited, variable))
            continue;
        FOR_EACH(statement, s, writers) {
            if (how_far < needed[s->process->kind] || !g_hash_table_add(found, s))
                continue;
            FOR_EACH(node, input, s->inputs) {
                if (g_hash_table_add(found, input))
                    add_reads(f, input, pending);
            }
            FOR_EACH(node, trigger, s->process->triggers) {
                if (how_far == THROUGH_CLOCKS && g_hash_table_add(found, trigger))
                    add_reads(f, trigger, pending);
            }
        }
    }
    return found;
}

bool lies_in(GHashTable *upstream, const node *n)
{
    while (n && !g_hash_table_contains(upstream, n))
        n = n->parent;
    return n;
}

bool is_tested(const process *p, const node *trigger)
{
    g_autoptr(GPtrArray) signals = g_ptr_array_new();
    g_autoptr(GPtrArray) references = g_ptr_array_new();
    collect(trigger, "VARREF", signals);
    collect(p->node, "VARREF", references);
    FOR_EACH(const node, reference, references) {
        if (signals->len && reference->target == ((const node *)signals->pdata[0])->target &&
            !enclosing(reference, "SENITEM"))
            return true;
    }
    return false;
}
