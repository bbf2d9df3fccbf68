#include "syntax/access.h"

#include <string.h>

// Past these, a loop is taken once with its counter unknown, and a call is not followed.
enum { MOST_STEPS = 1 << 18, DEEPEST_CALL = 16 };

// One way through a process. A path that has jumped away is over.
typedef struct {
    const fact *facts;
    bool is_over;
} path;

typedef struct {
    const flow *flow;
    footprint *footprint;
    GPtrArray *all_facts; // to free them
    GArray *jumps;        // the paths at the returns and breaks of the present block
    unsigned steps, depth;
} follower;

bool overlap(span a, span b)
{
    return a.variable == b.variable && a.low < b.end && b.low < a.end;
}

span whole(const node *variable)
{
    return (span){variable, 0, MAX(width_of(variable), 1)};
}

bool covers(const GArray *spans, span wanted)
{
    size_t size = g_array_get_element_size((GArray *)spans);
    for (uint64_t before = UINT64_MAX; wanted.low < wanted.end && wanted.low != before;) {
        before = wanted.low;
        for (unsigned i = 0; i < spans->len; i++) {
            const span *each = (const span *)(spans->data + i * size);
            if (overlap(*each, (span){wanted.variable, wanted.low, wanted.low + 1}))
                wanted.low = each->end;
        }
    }
    return wanted.low >= wanted.end;
}

static int by_lowest_bit(const void *a, const void *b)
{
    uint64_t left = ((const span *)a)->low, right = ((const span *)b)->low;
    return (left > right) - (left < right);
}

// The spans written since `start`: of one variable by blocking assignments, or else all.
static GArray *spans_since(const fact *facts, const fact *start, const node *variable)
{
    GArray *spans = g_array_new(false, false, sizeof(span));
    for (; facts != start; facts = facts->earlier) {
        if (!variable || (facts->written.variable == variable && facts->is_blocking))
            g_array_append_val(spans, facts->written);
    }
    g_array_sort(spans, by_lowest_bit); // which makes `covers` quick
    return spans;
}

static void learn(follower *w, path *p, fact news)
{
    news.earlier = p->facts;
    p->facts = g_memdup2(&news, sizeof news);
    g_ptr_array_add(w->all_facts, (fact *)p->facts);
}

static void forget_value(follower *w, path *p, const node *variable)
{
    uint64_t value;
    if (value_at(p->facts, &(node){"VARREF", .target = variable}, &value))
        learn(w, p, (fact){.written = {variable, 0, 0}});
}

static bool is_among(const fact *facts, const fact *start, span written)
{
    while (facts != start && memcmp(&facts->written, &written, sizeof written) != 0)
        facts = facts->earlier;
    return facts != start;
}

// What holds after either of two paths from `start`.
static path joined(follower *w, const fact *start, path a, path b)
{
    if (a.is_over || b.is_over)
        return a.is_over ? b : a;
    path both = {start, false};
    for (const fact *y = b.facts; y != start; y = y->earlier)
        forget_value(w, &both, y->written.variable);
    for (const fact *x = a.facts; x != start; x = x->earlier) {
        forget_value(w, &both, x->written.variable);
        for (const fact *y = b.facts; y != start; y = y->earlier) {
            span common = {x->written.variable, MAX(x->written.low, y->written.low),
                           MIN(x->written.end, y->written.end)};
            if (overlap(x->written, y->written) && !is_among(both.facts, start, common))
                learn(w, &both, (fact){common, .is_blocking = x->is_blocking});
        }
    }
    return both;
}

static void follow(follower *w, path *p, const node *n);

// Verilator merges the selects into a packed array or structure, so an inner one loses its bounds.
static bool is_inner_select(const node *n)
{
    const node *type = plain_type(child(n, 0)->type);
    return is(n, "SEL") && (is(type, "STRUCTDTYPE UNIONDTYPE") ||
                            (is(type, "PACKARRAYDTYPE") && width_of(n) < width_of(type->target)));
}

// Narrows an access from a reference down through its selects, and reads their indexes.
static bit_access locate(follower *w, path *p, const node *n)
{
    if (is(n, "VAR VARREF VARXREF"))
        return (bit_access){whole(is(n, "VAR") || !n->target ? n : n->target), n, .is_exact = true};
    bit_access a = {.at = n};
    if (is(child(n, 0), "VARREF VARXREF SEL ARRAYSEL SLICESEL STRUCTSEL"))
        a = locate(w, p, child(n, 0));
    else
        follow(w, p, child(n, 0));
    if (!is(n, "SEL ARRAYSEL")) {
        a.is_exact = false;
        return a;
    }
    follow(w, p, child(n, 1));
    uint64_t index, width = width_of(n), stride = is(n, "SEL") ? 1 : width;
    range possible = range_at(p->facts, child(n, 1));
    if (possible.least < 0 || (uint64_t)possible.most * stride + width > width_of(child(n, 0)) ||
        (possible.least != possible.most && is_inner_select(n)))
        g_ptr_array_add(w->footprint->out_of_range, (node *)n);
    a.is_exact = a.is_exact && value_at(p->facts, child(n, 1), &index);
    if (a.is_exact) {
        a.bits.low = MIN(a.bits.low + index * stride, a.bits.end);
        a.bits.end = MIN(a.bits.low + width, a.bits.end);
    }
    return a;
}

// A hierarchical name stands for a part of any variable of that name.
static void record(const follower *w, GArray *accesses, bit_access a)
{
    g_autoptr(GPtrArray) variables = variables_of(w->flow, a.at);
    FOR_EACH(const node, variable, variables) {
        a.is_exact &= a.bits.variable == variable;
        a.bits = a.bits.variable == variable ? a.bits : whole(variable);
        g_array_append_val(accesses, a);
    }
}

static void follow_read(follower *w, path *p, const node *n)
{
    bit_access a = locate(w, p, n);
    if (!a.bits.variable || is_parameter(a.bits.variable))
        return;
    g_autoptr(GArray) fresh = spans_since(p->facts, NULL, a.bits.variable);
    for (unsigned i = 0; i < fresh->len; i++)
        a.is_partly_fresh |= overlap(g_array_index(fresh, span, i), a.bits);
    a.is_in_call = w->depth > 0;
    if (!covers(fresh, a.bits))
        record(w, w->footprint->reads, a);
}

static void follow_write(follower *w, path *p, const node *target, const node *value,
                         bool is_blocking)
{
    if (!target)
        return;
    if (!is(target, "VAR VARREF VARXREF SEL ARRAYSEL SLICESEL STRUCTSEL")) {
        FOR_CHILDREN(part, target)
            follow_write(w, p, part, NULL, is_blocking);
        return;
    }
    bit_access a = locate(w, p, target);
    if (!a.bits.variable)
        return;
    a.is_blocking = is_blocking;
    fact news = {a.is_exact ? a.bits : (span){a.bits.variable, 0, 0}, .is_blocking = is_blocking};
    news.has_value =
        is_blocking && value && is(target, "VAR VARREF") && value_at(p->facts, value, &news.value);
    learn(w, p, news);
    if (!enclosing(a.bits.variable, "FUNC TASK"))
        record(w, w->footprint->writes, a);
}

static void follow_if(follower *w, path *p, const node *n)
{
    uint64_t holds = 0;
    bool is_known = value_at(p->facts, child(n, 0), &holds);
    follow(w, p, child(n, 0));
    path taken = {p->facts, is_known && !holds}, other = {p->facts, is_known && holds};
    follow(w, &taken, child(n, 1));
    follow(w, &other, child(n, 2));
    *p = joined(w, p->facts, taken, other);
}

static bool label_matches(const node *label, uint64_t value)
{
    g_autofree char *digits = digits_of(label);
    for (size_t bit = 0, width = strlen(digits); bit < width; bit++) {
        if (digits[width - 1 - bit] == (bit < 64 && (value >> bit & 1) ? '0' : '1'))
            return false;
    }
    return *digits;
}

static bool is_complete(const node *n)
{
    enum { MOST_VALUES = 1 << 10 };
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    FOR_CHILDREN(item, n) {
        if (is(item, "CASEITEM") && (!child(item, 0) || !is_expression(child(item, 0))))
            return true; // the default
        for (unsigned i = 0; is(item, "CASEITEM") && is(child(item, i), "CONST"); i++)
            g_ptr_array_add(labels, (node *)child(item, i));
    }
    uint64_t values = UINT64_C(1) << MIN(width_of(child(n, 0)), 32);
    if (is(child(n, 0), "EXTEND"))
        values = UINT64_C(1) << MIN(width_of(child(child(n, 0), 0)), 32);
    for (uint64_t value = 0; value < values; value++) {
        bool is_listed = false;
        FOR_EACH(const node, label, labels)
            is_listed = is_listed || label_matches(label, value);
        if (!is_listed || values > MOST_VALUES)
            return false;
    }
    return true;
}

static void follow_case(follower *w, path *p, const node *n)
{
    follow(w, p, child(n, 0));
    path any = {p->facts, is_complete(n)};
    FOR_CHILDREN(item, n) {
        path chosen = {p->facts, !is(item, "CASEITEM")};
        follow(w, &chosen, item);
        any = joined(w, p->facts, any, chosen);
    }
    *p = any;
}

static void follow_children(follower *w, path *p, const node *n)
{
    FOR_CHILDREN(each, n) {
        if (!is(each, "VAR SENTREE"))
            follow(w, p, each);
        else if (is(each, "VAR") && child(each, 0))
            follow_write(w, p, each, child(each, 0), true);
    }
}

static void follow_loop(follower *w, path *p, const node *n)
{
    uint64_t goes_on = 1;
    while (!p->is_over && w->steps < MOST_STEPS && value_at(p->facts, loop_test(n), &goes_on) &&
           goes_on)
        follow_children(w, p, n);
    if (!goes_on)
        return;
    g_autoptr(GPtrArray) references = g_ptr_array_new();
    collect(n, "VARREF", references);
    FOR_EACH(const node, reference, references)
        forget_value(w, p, reference->target);
    path once = *p;
    follow_children(w, &once, n);
}

// XML does not say which block a jump leaves, so it counts for each one around it.
static void follow_jump_block(follower *w, path *p, const node *n)
{
    const fact *start = p->facts;
    unsigned first = w->jumps->len;
    follow_children(w, p, n);
    for (unsigned i = first; i < w->jumps->len; i++)
        *p = joined(w, start, *p, g_array_index(w->jumps, path, i));
    if (!enclosing(n, "JUMPBLOCK"))
        g_array_set_size(w->jumps, first);
}

static void follow_call(follower *w, path *p, const node *call)
{
    g_autoptr(GPtrArray) formals = formals_of(call->target);
    path inside = *p;
    for (unsigned i = 0; child(call, i); i++) {
        const node *formal = i < formals->len ? formals->pdata[i] : NULL;
        if (!formal || is_input(formal))
            follow(w, &inside, child(call, i));
        if (is_input(formal))
            follow_write(w, &inside, formal, child(child(call, i), 0), true);
    }
    if (call->target && w->depth < DEEPEST_CALL && w->steps < MOST_STEPS) {
        w->depth++;
        follow_children(w, &inside, call->target);
        w->depth--;
        const node *result = child(call->target, 0);
        g_autoptr(GArray) written = spans_since(inside.facts, p->facts, NULL);
        if (is(call, "FUNCREF") && is_output(result) && !covers(written, whole(result)))
            g_ptr_array_add(w->footprint->no_result, (node *)call);
    }
    if (is(call, "TASKREF"))
        *p = inside;
    for (unsigned i = 0; i < formals->len && child(child(call, i), 0); i++) {
        if (is_output(formals->pdata[i]))
            follow_write(w, p, child(child(call, i), 0), NULL, true);
    }
}

static void follow(follower *w, path *p, const node *n)
{
    if (!n || p->is_over)
        return;
    w->steps++;
    if (is(n, "VAR VARREF VARXREF SEL ARRAYSEL")) {
        follow_read(w, p, n);
    } else if (is_assignment(n)) {
        follow(w, p, child(n, 0));
        follow_write(w, p, child(n, 1), child(n, 0), !is(n, "ASSIGNDLY"));
    } else if (is(n, "IF COND")) {
        follow_if(w, p, n);
    } else if (is(n, "CASE")) {
        follow_case(w, p, n);
    } else if (loop_test(n)) {
        follow_loop(w, p, n);
    } else if (is(n, "JUMPBLOCK")) {
        follow_jump_block(w, p, n);
    } else if (is(n, "JUMPGO")) {
        g_array_append_val(w->jumps, *p);
        p->is_over = true;
    } else if (is(n, "FUNCREF TASKREF")) {
        follow_call(w, p, n);
    } else if (!is(child(n, 0), "CRESET")) {
        follow_children(w, p, n);
    }
}

footprint *footprint_of(const flow *f, const process *p)
{
    footprint found = {p,
                       g_array_new(false, false, sizeof(bit_access)),
                       g_array_new(false, false, sizeof(bit_access)),
                       NULL,
                       g_ptr_array_new(),
                       g_ptr_array_new()};
    g_autoptr(GPtrArray) all_facts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) jumps = g_array_new(false, false, sizeof(path));
    follower w = {f, &found, all_facts, jumps, 0, 0};
    path way = {0};
    const node *n = p->node;
    if (is(n, "VAR") || (is(n, "PIN") && is_input(n->target))) {
        follow(&w, &way, child(n, 0));
        follow_write(&w, &way, is(n, "VAR") ? n : n->target, NULL, true);
    } else if (is(n, "PIN") && is_output(n->target)) {
        follow(&w, &way, n->target);
        follow_write(&w, &way, child(n, 0), NULL, true);
    } else if (p->kind != FUNCTION) { // which is followed from its calls
        follow(&w, &way, n);
    }
    found.always_written = spans_since(way.facts, NULL, NULL);
    return g_memdup2(&found, sizeof found);
}
