// Reads Verilator's tree. Releases before 5.022 write it as XML and later ones as JSON; both are
// read into the same nodes, under the JSON's names.
#include "base/fail.h"
#include "base/tool.h"
#include "syntax/tree.h"

#include <stdio.h>
#include <string.h>

static bool writes_xml(void)
{
    unsigned major = 0, minor = 0;
    const char *version = tool_version("verilator");
    if (sscanf(version, "Verilator %u.%u", &major, &minor) != 2 || major * 1000 + minor < 5006)
        fail("cvtsim needs Verilator 5.006 or later, and found: %s", version);
    return major * 1000 + minor < 5022;
}

// The optimiser would drop a second driver, and fold away what it takes for undefined.
const char *const *tree_arguments(void)
{
    static const char *const xml[] = {"-O0", "--xml-only", "--xml-output", "tree", NULL};
    static const char *const json[] = {
        "-O0",       "--json-only", "--json-only-output", "tree", "--json-only-meta-output",
        "tree.meta", NULL};
    return writes_xml() ? xml : json;
}

static node *add_node(node *parent, const char *kind, json_t *attributes)
{
    node *n = g_new0(node, 1);
    *n = (node){g_intern_string(kind), .file = "", .parent = parent, .children = g_ptr_array_new(),
                .attributes = attributes};
    n->name = attribute(n, "name");
    if (parent)
        g_ptr_array_add(parent->children, n);
    return n;
}

// ---- XML ----

static const char *json_name(const char *xml_name)
{
    static const char *const names[][2] = {{"CONTASSIGN", "ASSIGNW"},
                                           {"INSTANCE", "CELL"},
                                           {"PORT", "PIN"},
                                           {"CELL", "LISTED_CELL"},
                                           {"id", "addr"},
                                           {"dtype_id", "dtypep"},
                                           {"dir", "direction"},
                                           {"sub_dtype_id", "refDTypep"},
                                           {"defName", "modName"},
                                           {"param", "isParam"},
                                           {"localparam", "isParam"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_str_equal(xml_name, names[i][0]))
            return names[i][1];
    }
    return xml_name;
}

// Verilator writes each byte of a letter such as Å as a character of its own.
static json_t *value_of_attribute(const char *text)
{
    g_autofree char *bytes =
        g_str_is_ascii(text) ? NULL : g_convert(text, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL);
    return json_string_nocheck(bytes ? bytes : text);
}

static void open_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *name,
                         const char **keys, const char **values, void *innermost,
                         GError **error G_GNUC_UNUSED)
{
    node **at = innermost;
    json_t *attributes = json_object();
    for (; *keys; keys++, values++)
        json_object_set_new(attributes, json_name(*keys), value_of_attribute(*values));
    g_autofree char *kind = g_ascii_strup(name, -1);
    node *n = *at = add_node(*at, json_name(kind), attributes);
    if (*attribute(n, "left"))
        json_object_set_new(attributes, "range",
                            json_sprintf("%s:%s", attribute(n, "left"), attribute(n, "right")));
}

static void close_element(GMarkupParseContext *context G_GNUC_UNUSED,
                          const char *name G_GNUC_UNUSED, void *innermost,
                          GError **error G_GNUC_UNUSED)
{
    node **at = innermost;
    *at = (*at)->parent;
}

static node *read_xml(const char *path)
{
    node *document = add_node(NULL, "DOCUMENT", NULL), *at = document;
    GMarkupParser parser = {.start_element = open_element, .end_element = close_element};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &at, NULL);
    g_autofree char *text = NULL;
    g_autofree char *valid =
        g_file_get_contents(path, &text, NULL, NULL) ? g_utf8_make_valid(text, -1) : NULL;
    if (!valid || !g_markup_parse_context_parse(context, valid, -1, NULL) || !child(document, 0))
        return NULL;
    json_t *files = json_object();
    node *root = NULL;
    FOR_EACH(node, part, child(document, 0)->children) {
        root = is(part, "NETLIST") ? part : root;
        for (unsigned i = 0; is(part, "FILES") && child(part, i); i++)
            json_object_set(files, attribute(child(part, i), "addr"), child(part, i)->attributes);
    }
    if (root)
        *root = (node){root->kind, .children = root->children, .attributes = files};
    return root;
}

// ---- JSON ----

static node *from_json(node *parent, json_t *object)
{
    const char *key, *kind = json_string_value(json_object_get(object, "type"));
    node *n = add_node(parent, kind ? kind : "UNKNOWN", object);
    json_t *list, *item;
    size_t i;
    json_object_foreach(object, key, list)
    {
        // As in XML, a BEGIN keeps each list of statements apart from the next.
        bool is_branch = is(n, "IF") && json_is_array(list) && !g_str_equal(key, "condp");
        bool is_part_of_loop = is(n, "WHILE") && json_is_array(list);
        node *holder = is_branch || is_part_of_loop ? add_node(n, "BEGIN", NULL) : n;
        json_array_foreach(list, i, item) from_json(holder, item);
    }
    return n;
}

// Verilator writes the bytes of a letter such as Å as C's octal escapes, which JSON lacks.
static json_t *load_json(const char *path)
{
    g_autofree char *written = NULL;
    if (!g_file_get_contents(path, &written, NULL, NULL))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = written; *at; at++) {
        if (*at == '\\' && strspn(at + 1, "01234567") >= 3) {
            int byte = (at[1] - '0') * 64 + (at[2] - '0') * 8 + (at[3] - '0');
            g_string_append_printf(text, byte < 0x80 ? "\\u%04X" : "%c", byte);
            at += 3;
            continue;
        }
        if (*at == '\\' && at[1])
            g_string_append_c(text, *at++);
        g_string_append_c(text, *at);
    }
    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    return json_loads(valid, JSON_ALLOW_NUL, NULL);
}

static node *read_json(const char *path)
{
    g_autofree char *meta_path = g_strconcat(path, ".meta", NULL);
    json_t *tree = load_json(path), *meta = load_json(meta_path);
    if (!tree || !meta)
        return NULL;
    node *root = from_json(NULL, tree);
    root->attributes = json_object_get(meta, "files");
    return root;
}

// ---- From names and addresses to nodes ----

typedef struct {
    const node *root;
    GHashTable *by_address;
    GHashTable *scopes; // for each node that declares something, those by their names
} index_of_nodes;

static void add_to_index(index_of_nodes *index, node *n)
{
    char file[16] = "";
    unsigned first = 0, last = 0;
    sscanf(attribute(n, "loc"), "%15[^,],%u%*c%u,%*u%*c%u", file, &n->line, &first, &last);
    const json_t *listed = json_object_get(index->root->attributes, file);
    const char *path = json_string_value(json_object_get(listed, "filename"));
    n->file = path ? path : "";
    n->length = last - first;
    if (*attribute(n, "addr"))
        g_hash_table_insert(index->by_address, (char *)attribute(n, "addr"), n);
    if (is(n, "VAR FUNC TASK MODULE IFACE")) {
        if (!g_hash_table_contains(index->scopes, n->parent))
            g_hash_table_insert(index->scopes, n->parent,
                                g_hash_table_new(g_str_hash, g_str_equal));
        g_hash_table_insert(g_hash_table_lookup(index->scopes, n->parent), (char *)n->name, n);
    }
    FOR_EACH(node, each, n->children)
        add_to_index(index, each);
}

static const node *declared_in(const index_of_nodes *index, const node *scope, const char *name,
                               const char *kinds)
{
    GHashTable *names = g_hash_table_lookup(index->scopes, scope);
    const node *found = names ? g_hash_table_lookup(names, name) : NULL;
    return is(found, kinds) ? found : NULL;
}

// XML has no addresses for these, so the name is looked up as the language does.
static const node *look_up(const index_of_nodes *index, const node *use, const char *kinds)
{
    const node *found = NULL;
    for (const node *scope = use->parent; scope && !found; scope = scope->parent)
        found = declared_in(index, scope, use->name, kinds);
    FOR_CHILDREN(package, index->root) {
        if (!found && is(package, "PACKAGE"))
            found = declared_in(index, package, use->name, kinds);
    }
    return found;
}

// XML gives only the number of a pin that is connected by its position.
static const node *port_of_pin(const index_of_nodes *index, const node *pin)
{
    const node *module = pin->parent->target;
    for (unsigned i = 0; g_str_has_prefix(pin->name, "__pinNumber") && child(module, i); i++) {
        if (g_str_equal(attribute(child(module, i), "pinIndex"), attribute(pin, "portIndex")))
            return child(module, i);
    }
    return declared_in(index, module, pin->name, "VAR");
}

static const node *target_of(const index_of_nodes *index, const node *n)
{
    static const char *const keys[] = {"refDTypep", "varp", "taskp", "modp", "modVarp"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const node *found = g_hash_table_lookup(index->by_address, attribute(n, keys[i]));
        if (found)
            return found;
    }
    return is(n, "VARREF")            ? look_up(index, n, "VAR")
           : is(n, "FUNCREF TASKREF") ? look_up(index, n, "FUNC TASK")
           : is(n, "CELL")
               ? declared_in(index, index->root, attribute(n, "modName"), "MODULE IFACE")
           : is(n, "PIN") ? port_of_pin(index, n)
                          : NULL;
}

static void link_nodes(const index_of_nodes *index, node *n)
{
    n->type = g_hash_table_lookup(index->by_address, attribute(n, "dtypep"));
    n->target = target_of(index, n);
    if (is(n, "CELL") && n->target)
        ((node *)n->target)->instances++;
    FOR_EACH(node, each, n->children)
        link_nodes(index, each);
}

node *read_tree(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "tree", NULL);
    node *root = writes_xml() ? read_xml(path) : read_json(path);
    if (!root)
        fail("cannot read the syntax tree that Verilator wrote");
    g_autoptr(GHashTable) by_address = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) scopes =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    index_of_nodes index = {root, by_address, scopes};
    add_to_index(&index, root);
    link_nodes(&index, root);
    return root;
}

GPtrArray *files_of_tree(const node *root)
{
    GPtrArray *paths = g_ptr_array_new();
    const char *key;
    const json_t *file;
    json_object_foreach(root->attributes, key, file)
    {
        const char *path = json_string_value(json_object_get(file, "filename"));
        if (path && *path != '<')
            g_ptr_array_add(paths, (char *)path);
    }
    return paths;
}
