// The top module's ports, from Verilator's tree.
#include "base/cache.h"
#include "base/fail.h"
#include "design/sources.h"

#include <string.h>

// Only what a shape needs, so that the cached form is small.
static json_t *plain_shape(const node *declared)
{
    const node *type = plain_type(declared);
    int left, right;
    if (!type)
        return NULL;
    if (bounds_of(type, &left, &right))
        return is(type, "BASICDTYPE")
                   ? json_pack("{s:i, s:i}", "left", left, "right", right)
                   : json_pack("{s:i, s:i, s:o, s:b}", "left", left, "right", right, "element",
                               plain_shape(type->target), "unpacked", is(type, "UNPACKARRAYDTYPE"));
    if (!is(type, "STRUCTDTYPE UNIONDTYPE"))
        return NULL;
    json_t *members = json_array();
    FOR_CHILDREN(member, type) {
        json_t *plain = plain_shape(member);
        if (json_object_set_new(plain, "name", json_string(member->name)) != 0)
            return NULL;
        json_array_append_new(members, plain);
    }
    return json_pack("{s:o, s:b}", "members", members, "union", is(type, "UNIONDTYPE"));
}

json_t *ports_declared_in(const node *scope)
{
    json_t *ports = json_array();
    for (unsigned i = 0; child(scope, i); i++) {
        const node *variable = child(scope, i);
        if (!is_input(variable) && !is_output(variable))
            continue;
        json_t *plain = plain_shape(variable->type);
        if (!plain)
            fail("the port %s has a type that is not made of bits", variable->name);
        json_object_update_new(plain,
                               json_pack("{s:s, s:b, s:b}", "name", variable->name, "input",
                                         !is_output(variable), "output", !is_input(variable)));
        json_array_append_new(ports, plain);
    }
    return ports;
}

json_t *plain_ports(const node *root)
{
    g_autoptr(GPtrArray) instances = g_ptr_array_new();
    if (probe_of(root))
        collect(probe_of(root), "CELL", instances);
    return ports_declared_in(instances->len ? ((const node *)instances->pdata[0])->target : NULL);
}

static shape *shape_of(const json_t *plain, const char *port_name)
{
    shape *s = g_new0(shape, 1);
    s->name = json_string_value(json_object_get(plain, "name"));
    s->is_unpacked = json_is_true(json_object_get(plain, "unpacked"));
    s->is_union = json_is_true(json_object_get(plain, "union"));
    const json_t *members = json_object_get(plain, "members");
    const json_t *element = json_object_get(plain, "element");
    uint64_t width = 0;
    if (json_unpack((json_t *)plain, "{s:i, s:i}", "left", &s->left, "right", &s->right) == 0) {
        s->element = element ? shape_of(element, port_name) : NULL;
        width = (uint64_t)(llabs((long long)s->left - s->right) + 1) *
                (element ? s->element->width : 1);
    }
    s->members = members ? g_ptr_array_new() : NULL;
    for (size_t i = 0; i < json_array_size(members); i++) {
        shape *member = shape_of(json_array_get(members, i), port_name);
        g_ptr_array_add(s->members, member);
        width = s->is_union ? MAX(width, member->width) : width + member->width;
    }
    if (width == 0 || width > MOST_PORT_BITS)
        fail("the port %s is wider than the limit of %d bits", port_name, MOST_PORT_BITS);
    s->width = (unsigned)width;
    s->left = members ? (int)width - 1 : s->left;
    return s;
}

GPtrArray *ports_from(const json_t *plain_list)
{
    GPtrArray *ports = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(plain_list); i++) {
        const json_t *plain = json_array_get(plain_list, i);
        port p = {*shape_of(plain, json_string_value(json_object_get(plain, "name"))),
                  .is_input = json_is_true(json_object_get(plain, "input")),
                  .is_output = json_is_true(json_object_get(plain, "output"))};
        g_ptr_array_add(ports, g_memdup2(&p, sizeof p));
    }
    return ports;
}

void find_ports(design *d)
{
    char *complaint = NULL;
    if (!elaborate_top(d, d->simulated, &complaint))
        fail("Verilator cannot elaborate %s%s%s:%s%s", d->top, *d->parameters ? " " : "",
             d->parameters, complaint, advice_on(d, complaint));
    json_t *facts = json_loads(read_in(d->simulated->tree_folder, "facts.json"), 0, NULL);
    if (!d->function_caller)
        d->ports = ports_from(json_object_get(facts, "ports"));
}

bool is_driven_inside(const design *d, const port *p)
{
    const flow *f = flow_of_view(d, d->simulated, NULL);
    FOR_CHILDREN(variable, f->top) {
        if (is(variable, "VAR") && g_str_equal(variable->name, p->shape.name))
            return g_hash_table_contains(f->writers, variable);
    }
    return false;
}

GPtrArray *port_variables(const design *d, bool checked_outputs)
{
    GPtrArray *variables = g_ptr_array_new();
    const node *top = flow_of_view(d, d->simulated, NULL)->top;
    FOR_CHILDREN(variable, top) {
        FOR_EACH(const port, p, d->ports) {
            if (is(variable, "VAR") && g_str_equal(variable->name, p->shape.name) &&
                (checked_outputs ? p->is_checked : p->is_varied))
                g_ptr_array_add(variables, (node *)variable);
        }
    }
    return variables;
}
