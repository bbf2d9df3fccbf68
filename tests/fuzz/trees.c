// Verilator's tree, as XML or with an odd choice as JSON, and the constants in it. What walks the
// tree later relies on the shape that Verilator gives it, and is left out.
#include "fuzz.h"

#include "base/tool.h"
#include "syntax/tree.h"

static void read_texts_in(const node *n)
{
    int left, right;
    g_assert_nonnull(n->file);
    g_free(string_of(n));
    bounds_of(n, &left, &right);
    FOR_CHILDREN(each, n)
        read_texts_in(each);
}

// Wide constants are allowed, and only make a run slow.
static bool has_wide_constant(const node *root)
{
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    collect(root, "CONST", constants);
    FOR_EACH(const node, each, constants) {
        if (g_regex_match_simple("^\\W*(\\d{5}|-)", each->name, G_REGEX_RAW, 0))
            return true;
    }
    return false;
}

void try_input(uint8_t choice, const uint8_t *bytes G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
               const char *path)
{
    g_hash_table_insert(tool_versions(), "verilator",
                        choice % 2 ? "Verilator 5.022" : "Verilator 5.006");
    enter_folder_with(path, "tree");
    enter_folder_with(path, "tree.meta"); // of which only "files" is read
    const node *root = read_tree(".");
    g_ptr_array_unref(files_of_tree(root));
    if (has_wide_constant(root))
        return;
    FOR_CHILDREN(each, root)
        read_texts_in(each);
}
