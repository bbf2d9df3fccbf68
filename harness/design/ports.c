// The top module's ports, from the syntax tree that Verilator has elaborated. Releases before
// 5.022 write that tree as XML and later ones as JSON; the XML is read into the JSON's form.
#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"
#include "design/design.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static const char *text_of(const json_t *node, const char *key)
{
    const char *text = json_string_value(json_object_get(node, key));
    return text ? text : "";
}

static void open_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name,
                         const char **keys, const char **values, void *stack,
                         GError **error G_GNUC_UNUSED)
{
    static const char *const json_keys[][2] = {{"id", "addr"},
                                               {"dtype_id", "dtypep"},
                                               {"sub_dtype_id", "refDTypep"},
                                               {"dir", "direction"}};
    g_autofree char *type = g_ascii_strup(name, -1);
    json_t *node = json_pack("{s:s, s:[]}", "type", type, "children");
    for (; *keys; keys++, values++) {
        const char *key = *keys;
        for (size_t i = 0; i < G_N_ELEMENTS(json_keys); i++)
            key = g_str_equal(*keys, json_keys[i][0]) ? json_keys[i][1] : key;
        json_object_set_new(node, key, json_string_nocheck(*values));
    }
    json_array_append_new(json_object_get(g_queue_peek_head(stack), "children"), node);
    g_queue_push_head(stack, node);
}

// A constant such as 32'sh1f.
static int bound_of(const json_t *range, size_t index)
{
    const json_t *constant = json_array_get(json_object_get(range, "children"), index);
    const char *digits = strchr(text_of(constant, "name"), 'h');
    return digits ? (int)g_ascii_strtoull(digits + 1, NULL, 16) : 0;
}

static void close_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name, void *stack,
                          GError **error G_GNUC_UNUSED)
{
    json_t *node = g_queue_pop_head(stack), *children = json_object_get(node, "children");
    const json_t *range = json_array_get(children, 0);
    if (g_str_has_suffix(name, "packarraydtype"))
        json_object_set_new(node, "declRange",
                            json_sprintf("[%d:%d]", bound_of(range, 0), bound_of(range, 1)));
    if (g_str_equal(name, "basicdtype") && *text_of(node, "left"))
        json_object_set_new(node, "range",
                            json_sprintf("%s:%s", text_of(node, "left"), text_of(node, "right")));
    if (g_str_equal(name, "structdtype") || g_str_equal(name, "uniondtype"))
        json_object_set(node, "membersp", children);
    if (g_str_equal(name, "module"))
        json_object_set(node, "stmtsp", children);
    if (g_str_equal(name, "instance"))
        json_object_set(node, "modName", json_object_get(node, "defName"));
}

static json_t *read_tree(const char *folder, bool is_xml)
{
    g_autofree char *path = g_build_filename(folder, "tree", NULL), *text = NULL;
    if (!is_xml)
        return json_load_file(path, 0, NULL);
    json_t *root = json_pack("{s:[]}", "children");
    GQueue stack = G_QUEUE_INIT;
    g_queue_push_head(&stack, root);
    GMarkupParser parser = {.start_element = open_element, .end_element = close_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &stack, NULL);
    g_autofree char *valid =
        g_file_get_contents(path, &text, NULL, NULL) ? g_utf8_make_valid(text, -1) : NULL;
    return valid && g_markup_parse_context_parse(context, valid, -1, NULL) ? root : NULL;
}

// Files the types and modules under their addresses, and the modules under their names too.
static void index_nodes(json_t *node, json_t *index)
{
    const char *key, *type = text_of(node, "type");
    json_t *child;
    size_t i;
    if (g_str_has_suffix(type, "DTYPE") || g_str_equal(type, "MODULE"))
        json_object_set(index, text_of(node, "addr"), node);
    if (g_str_equal(type, "MODULE")) {
        json_object_set(index, text_of(node, "name"), node);
        return;
    }
    json_object_foreach(node, key, child) index_nodes(child, index);
    json_array_foreach(node, i, child) index_nodes(child, index);
}

// Only what a shape needs, so that the cached form is small.
static json_t *plain_type(const json_t *index, const json_t *type)
{
    const char *kind = text_of(type, "type");
    const json_t *inner = json_object_get(index, text_of(type, "refDTypep"));
    const json_t *members = json_object_get(type, "membersp");
    if (g_str_equal(kind, "BASICDTYPE") && !strstr("real shortreal string", text_of(type, "name")))
        return json_pack("{s:s}", "range",
                         *text_of(type, "range") ? text_of(type, "range") : "0:0");
    if (g_str_has_suffix(kind, "PACKARRAYDTYPE"))
        return json_pack("{s:s, s:o, s:b}", "range", text_of(type, "declRange") + 1, "element",
                         plain_type(index, inner), "unpacked", *kind == 'U');
    if (!members)
        return inner && inner != type ? plain_type(index, inner) : NULL;
    json_t *list = json_array();
    for (size_t i = 0; i < json_array_size(members); i++) {
        const json_t *member = json_array_get(members, i);
        json_t *plain = plain_type(index, member);
        if (json_object_set_new(plain, "name", json_string(text_of(member, "name"))) != 0)
            return NULL;
        json_array_append_new(list, plain);
    }
    return json_pack("{s:o, s:b}", "members", list, "union", *kind == 'U');
}

static json_t *plain_ports(json_t *tree)
{
    json_t *index = json_object(), *ports = json_array(), *node;
    index_nodes(tree, index);
    const json_t *top = NULL;
    size_t i;
    json_array_foreach(json_object_get(json_object_get(index, "cvtsim_probe"), "stmtsp"), i, node)
    {
        if (g_str_equal(text_of(node, "name"), "dut"))
            top =
                json_object_get(index, text_of(node, *text_of(node, "modp") ? "modp" : "modName"));
    }
    json_array_foreach(json_object_get(top, "stmtsp"), i, node)
    {
        g_autofree char *direction = g_ascii_strdown(text_of(node, "direction"), -1);
        if (!g_str_equal(text_of(node, "type"), "VAR") || !*direction || *direction == 'n')
            continue;
        json_t *plain = plain_type(index, json_object_get(index, text_of(node, "dtypep")));
        if (!plain)
            fail("the port %s has a type that is not made of bits", text_of(node, "name"));
        json_object_set_new(plain, "name", json_string(text_of(node, "name")));
        json_object_set_new(plain, "direction", json_string(direction));
        json_array_append_new(ports, plain);
    }
    return ports;
}

static json_t *elaborate(design *d, const char *folder, const char *probe)
{
    unsigned major = 0, minor = 0;
    const char *version = tool_version("verilator");
    if (sscanf(version, "Verilator %u.%u", &major, &minor) != 2 || major * 1000 + minor < 5006)
        fail("cvtsim needs Verilator 5.006 or later, and found: %s", version);
    bool is_xml = major * 1000 + minor < 5022;
    const char *const *arguments =
        is_xml ? ARGUMENTS("--top-module", "cvtsim_probe", "--xml-only", "--xml-output", "tree")
               : ARGUMENTS("--top-module", "cvtsim_probe", "--json-only", "--json-only-output",
                           "tree");
    char *complaint = NULL;
    write_for_verilator(d, folder, probe);
    if (!run_verilator(folder, arguments, &complaint)) {
        d->is_verilog_2005 = true;
        write_for_verilator(d, folder, probe);
        if (!run_verilator(folder, arguments, &complaint))
            fail("Verilator cannot elaborate %s %s:%s", d->top, d->parameters, complaint);
    }
    json_t *tree = read_tree(folder, is_xml);
    if (!tree)
        fail("cannot read the syntax tree that Verilator wrote for %s", d->top);
    return json_pack("{s:b, s:o}", "verilog_2005", d->is_verilog_2005, "ports", plain_ports(tree));
}

static shape *shape_of(const json_t *plain, const char *port_name)
{
    shape *s = g_new0(shape, 1);
    s->name = text_of(plain, "name");
    s->is_unpacked = json_is_true(json_object_get(plain, "unpacked"));
    s->is_union = json_is_true(json_object_get(plain, "union"));
    const json_t *members = json_object_get(plain, "members");
    const json_t *element = json_object_get(plain, "element");
    uint64_t width = 0;
    if (sscanf(text_of(plain, "range"), "%d:%d", &s->left, &s->right) == 2) {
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

void find_ports(design *d)
{
    g_autofree char *probe = g_strdup_printf("module cvtsim_probe;\n  %s %s dut ();\nendmodule\n",
                                             d->top, d->parameters);
    cache_entry entry = cache_find("ports", ARGUMENTS(tool_version("verilator"), d->text, probe));
    if (entry.missing) {
        write_in(entry.folder, "ports.json", json_dumps(elaborate(d, entry.folder, probe), 0));
        cache_publish(&entry, ARGUMENTS("ports.json"));
    }
    json_t *found = json_loads(read_in(entry.folder, "ports.json"), 0, NULL), *plain;
    d->is_verilog_2005 = json_is_true(json_object_get(found, "verilog_2005"));
    d->ports = g_ptr_array_new();
    size_t i;
    json_array_foreach(json_object_get(found, "ports"), i, plain)
    {
        port p = {*shape_of(plain, text_of(plain, "name")),
                  g_str_equal(text_of(plain, "direction"), "input"),
                  g_str_equal(text_of(plain, "direction"), "output")};
        g_ptr_array_add(d->ports, g_memdup2(&p, sizeof p));
    }
}
