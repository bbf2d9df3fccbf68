// Has Verilator elaborate a design, for its top module, its library files and its tree.
#include "base/cache.h"
#include "base/fail.h"
#include "base/output.h"
#include "base/patterns.h"
#include "design/sources.h"

#include <string.h>

void write_for_verilator(const design *d, const char *text, const char *folder, const char *wrapper)
{
    g_autofree char *whole =
        g_strconcat(d->is_verilog_2005 ? "`begin_keywords \"1364-2005\"\n" : "", text,
                    d->is_verilog_2005 ? "`end_keywords\n" : "", NULL);
    write_in(folder, "design.sv", whole);
    write_in(folder, "wrapper.sv", wrapper);
}

tool_result run_verilator(const char *folder, const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "verilator", "-Wno-fatal", "-Wno-style", "-Wno-BLKANDNBLK",
                            "-Wno-ENUMVALUE", "--no-timing", "--timescale", "1ns/1ps", "--assert",
                            "-Werror-USERERROR", "-Werror-USERFATAL", "-Mdir", ".", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    return tool_try(folder, (const char *const *)command);
}

// Tries SystemVerilog, and then Verilog-2005. A failure is that of the first try.
static tool_result write_tree(design *d, const char *text, const char *folder, const char *probe)
{
    // The warnings about indexes tell us what the tree does not, so the design cannot mute them.
    g_autoptr(GRegex) muting = g_regex_new(
        "/\\*\\s*verilator\\s+lint_off\\s+(WIDTH\\w*|SELRANGE)\\s*\\*/", BYTES_IN_LINES, 0, NULL);
    g_autofree char *unmuted = g_regex_replace_literal(muting, text, -1, 0, "", 0, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "design.sv", "wrapper.sv", *probe ? "--top-module" : NULL,
                            "cvtsim_probe", NULL);
    g_strv_builder_addv(builder, (const char **)tree_arguments());
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    write_for_verilator(d, unmuted, folder, probe);
    tool_result first = run_verilator(folder, (const char *const *)arguments);
    if (first.ok || d->is_verilog_2005 || !strstr(first.err, "syntax error"))
        return first;
    d->is_verilog_2005 = true;
    write_for_verilator(d, unmuted, folder, probe);
    tool_result second = run_verilator(folder, (const char *const *)arguments);
    d->is_verilog_2005 = !strstr(second.err, "syntax error");
    return d->is_verilog_2005 ? second : first;
}

static char *elaborate_text(design *d, const view *v, const char *probe, char **complaint)
{
    cache_entry entry = cache_find(strstr(probe, " dut ") ? "ports" : "tree",
                                   ARGUMENTS(tool_version("verilator"), v->text, probe));
    if (entry.missing) {
        write_in(entry.folder, "tree.meta", "");
        tool_result result = write_tree(d, v->text, entry.folder, probe);
        if (!result.ok) {
            *complaint = tool_complaint(result);
            cache_abandon(&entry);
            return NULL;
        }
        write_in(entry.folder, "warnings", result.err);
        json_t *facts = json_pack("{s:b, s:o}", "verilog_2005", d->is_verilog_2005, "ports",
                                  plain_ports(read_tree(entry.folder)));
        write_in(entry.folder, "facts.json", json_dumps(facts, 0));
        cache_publish(&entry, ARGUMENTS("tree", "tree.meta", "warnings", "facts.json"));
    }
    json_t *facts = json_loads(read_in(entry.folder, "facts.json"), 0, NULL);
    d->is_verilog_2005 |= json_is_true(json_object_get(facts, "verilog_2005"));
    json_decref(facts);
    return entry.folder;
}

static bool is_declared_in(const node *module, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_str_has_prefix(path, module->file))
        return false;
    if (path[strlen(module->file)] != ' ')
        return g_str_equal(module->file, path);
    // Release 5.006 cuts the name of a node's file at its first space.
    g_autofree char *text = read_text(path);
    g_autofree char *declaration = g_strdup_printf(
        NOT_IN_TEXT "\\b(?:module|interface)\\s+\\Q%s\\E\\b", attribute(module, "origName"));
    return g_regex_match_simple(declaration, text, BYTES_IN_LINES, 0);
}

// Verilator itself looks for the modules that the sources lack, in the library files and folders
// and lastly in the current one. The files in which it finds them join the view.
static node *search_libraries(design *d, view *v, const char *probe, char **complaint)
{
    cache_entry scratch = {.folder = scratch_folder()};
    g_autofree char *here = g_get_current_dir();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    add_source_options(builder, d, v, "");
    g_strv_builder_add_many(builder, "-y", here, "--default-language",
                            d->is_verilog_2005 ? "1364-2005" : "1800-2017", "+1800-2017ext+cvtsim",
                            NULL);
    FOR_EACH(const char, path, d->files)
        g_strv_builder_add(builder, path);
    FOR_EACH(const char, path, d->library_files)
        g_strv_builder_add_many(builder, "-v", path, NULL);
    write_in(scratch.folder, "probe.cvtsim", probe);
    g_strv_builder_add_many(builder, "probe.cvtsim", *probe ? "--top-module" : NULL, "cvtsim_probe",
                            NULL);
    g_strv_builder_addv(builder, (const char **)tree_arguments());
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    tool_result result = run_verilator(scratch.folder, (const char *const *)arguments);
    node *root = result.ok ? read_tree(scratch.folder) : NULL;
    cache_abandon(&scratch);
    if (!root) {
        *complaint = tool_complaint(result);
        return NULL;
    }
    // A file that another includes comes with that one.
    g_autoptr(GPtrArray) opened = files_of_tree(root);
    FOR_EACH(char, path, opened) {
        bool holds_module = false;
        FOR_CHILDREN(module, root)
            holds_module |= is_declared_in(module, path);
        g_autoptr(GPtrArray) read = holds_module ? files_of_text(v->text) : NULL;
        if (holds_module && g_path_is_absolute(path) &&
            !g_ptr_array_find_with_equal_func(read, path, g_str_equal, NULL)) {
            g_ptr_array_add(v->libraries, path);
            preprocess(d, v);
        }
    }
    return root;
}

static bool lacks_module(const char *complaint)
{
    return strstr(complaint, "Cannot find file containing");
}

char *elaborate(design *d, view *v, const char *probe, char **complaint)
{
    char *folder = elaborate_text(d, v, probe, complaint);
    if (!folder && lacks_module(*complaint) && search_libraries(d, v, probe, complaint))
        folder = elaborate_text(d, v, probe, complaint);
    return folder;
}

char *elaborate_top(design *d, view *v, char **complaint)
{
    g_autofree char *imports = imports_for(d, d->parameters);
    g_autofree char *probe = g_strdup_printf("module cvtsim_probe;\n%s  %s %s dut ();\nendmodule\n",
                                             imports, d->module, d->parameters);
    return v->tree_folder = elaborate(d, v, probe, complaint);
}

const node *probe_of(const node *root)
{
    FOR_CHILDREN(module, root) {
        if (g_str_equal(module->name, "cvtsim_probe"))
            return module;
    }
    return NULL;
}

const flow *flow_of_view(const design *d, view *v, char **complaint)
{
    design trial = *d; // which may turn out to be Verilog-2005
    if (!v->flow && (v->tree_folder || elaborate_top(&trial, v, complaint))) {
        const node *root = read_tree(v->tree_folder);
        g_autoptr(GPtrArray) instances = g_ptr_array_new();
        collect(probe_of(root), "CELL", instances);
        v->flow = flow_of(root, ((const node *)instances->pdata[0])->target);
    }
    return v->flow;
}

const char *advice_on(const design *d, const char *complaint)
{
    // Releases word this in many ways, and some crash after saying it.
    static const char interface_port[] =
        "Interfaced port on top|interface is not found|interface not connected|generic interfaces|"
        "Interface port .* is not connected|__VGIfaceParam";
    if (g_regex_match_simple(interface_port, complaint, BYTES_IN_LINES, 0))
        return "\ncvtsim cannot drive an interface port. Write a module with plain ports that "
               "holds an instance of the interface and one of the design, and name it with --top.";
    g_autofree char *function =
        g_strdup_printf("\\bfunction\\b[^;(]*\\b\\Q%s\\E\\s*[;(]", d->top ? d->top : "");
    if (d->top && lacks_module(complaint) &&
        g_regex_match_simple(function, d->simulated->text, BYTES_IN_LINES, 0))
        return g_strdup_printf("\nTo check the function %1$s, put it in a package, if it is in "
                               "none, and give --top PACKAGE::%1$s.",
                               d->top);
    return "";
}

// The one module that has ports and that no other instantiates.
static char *find_top(design *d)
{
    char *complaint = "";
    const char *folder =
        d->library_files->len ? NULL : elaborate_text(d, d->simulated, "", &complaint);
    const node *root = folder ? read_tree(folder)
                       : d->library_files->len || lacks_module(complaint)
                           ? search_libraries(d, d->simulated, "", &complaint)
                           : NULL;
    if (!root && !strstr(complaint, "No top level module"))
        fail("Verilator cannot elaborate the sources to find the top module, which --top would "
             "name:%s%s",
             complaint, advice_on(d, complaint));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (unsigned i = 0; child(root, i); i++) {
        const node *module = child(root, i);
        bool has_ports = false;
        FOR_CHILDREN(each, module)
            has_ports |= is_input(each) || is_output(each);
        if (is(module, "MODULE") && !module->instances && has_ports)
            g_strv_builder_add(builder, module->name);
    }
    GStrv tops = g_strv_builder_end(builder);
    if (!tops[0])
        fail("the sources hold no module with ports that could be the top; name it with --top, "
             "or a function with --top PACKAGE::FUNCTION");
    if (tops[1])
        fail("the top module could be any of %s; name it with --top", g_strjoinv(", ", tops));
    assume(d, "--top %s", tops[0]);
    return tops[0];
}

void choose_top(design *d, const setting *top)
{
    if (top && strstr(top->value, "::"))
        take_function(d, top);
    else if (top && !is_identifier(top->value))
        fail("%s: '%s' is not a module's name", top->origin, top->value);
    else
        d->module = d->top = top ? top->value : find_top(d);
}
