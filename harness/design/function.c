// --top PACKAGE::FUNCTION. A generated module calls the function, and has a port for each argument
// and one, under the function's own name, for what it returns:
//
//     function [7:0] narrow(input [15:0] x, output inexact);
//
//     module cvtsim_function (output [7:0] narrow, input [15:0] x, output inexact);
//       always_comb narrow = p::narrow(x, inexact);
#include "base/fail.h"
#include "base/patterns.h"
#include "design/sources.h"

#include <string.h>

static bool has_package(const design *d, const char *name)
{
    g_autofree char *pattern = g_strdup_printf(
        NOT_IN_TEXT "\\bpackage\\s+(?:automatic\\s+|static\\s+)?\\Q%s\\E\\s*;", name);
    return g_regex_match_simple(pattern, d->simulated->text, BYTES_IN_LINES, 0);
}

// Later Verilators drop a function that nothing calls, unless it is public.
static const node *elaborated_package(design *d, const char *package)
{
    g_autofree char *probe = g_strdup_printf("`verilator_config\n"
                                             "public -module \"%1$s\" -function \"*\"\n"
                                             "public -module \"%1$s\" -task \"*\"\n"
                                             "`verilog\n"
                                             "module cvtsim_probe;\n"
                                             "  import %1$s::*;\n"
                                             "endmodule\n",
                                             package);
    char *complaint = NULL;
    const char *folder = elaborate(d, d->simulated, probe, &complaint);
    if (!folder)
        fail("Verilator cannot elaborate the package %s:%s", package, complaint);
    FOR_CHILDREN(each, read_tree(folder)) {
        if (is(each, "PACKAGE") && g_str_equal(each->name, package))
            return each;
    }
    return NULL;
}

static const node *find_function(design *d, const char *package, const char *name,
                                 const char *origin)
{
    if (!has_package(d, package))
        fail("%s %s: the sources have no package %s", origin, d->top, package);
    const node *declarations = elaborated_package(d, package);
    GString *others = g_string_new(NULL);
    for (unsigned i = 0; child(declarations, i); i++) {
        const node *each = child(declarations, i);
        if (is(each, "FUNC TASK") && g_str_equal(each->name, name))
            return each;
        if (is(each, "FUNC TASK"))
            g_string_append_printf(others, "%s%s", others->len ? ", " : "; it has ", each->name);
    }
    fail("%s %s: the package %s has no function %s%s", origin, d->top, package, name, others->str);
}

// A plain vector, which every tool reads and converts to the argument's own type.
static void declare_argument(GString *text, const node *argument)
{
    g_autoptr(GString) bounds = g_string_new(NULL);
    const node *type = plain_type(argument->type);
    for (int left, right; is(type, "UNPACKARRAYDTYPE"); type = plain_type(type->target)) {
        bounds_of(type, &left, &right);
        g_string_append_printf(bounds, " [%d:%d]", left, right);
    }
    g_string_append_printf(text, "%s logic%s [%u:0] \\%s %s",
                           is_input(argument) ? "input" : "output",
                           *attribute(type, "signed") ? " signed" : "",
                           (unsigned)width_of(type) - 1, argument->name, bounds->str);
}

// All on the line of the function's declaration, so that a message about it leads there.
static char *calling_module(const design *d, const node *function)
{
    g_autoptr(GString) ports = g_string_new(NULL);
    g_autoptr(GString) arguments = g_string_new(NULL);
    bool has_output_argument = false;
    FOR_CHILDREN(each, function) {
        if (is_input(each) && is_output(each))
            fail("%s:%u: the argument %s of %s must be an input or an output", each->file,
                 each->line, each->name, d->top);
        if (!is_input(each) && !is_output(each))
            continue;
        declare_argument(g_string_append(ports, ports->len ? ", " : ""), each);
        if (is(function, "FUNC") && g_str_equal(each->name, function->name))
            continue;
        g_string_append_printf(arguments, "%s\\%s ", arguments->len ? ", " : "", each->name);
        has_output_argument |= is_output(each);
    }
    bool returns = is(function, "FUNC");
    g_autofree char *target = returns ? g_strdup_printf("\\%s = ", function->name) : g_strdup("");
    return g_strdup_printf("\n`line %u \"%s\" 0\nmodule %s (%s); %s %s%s(%s); endmodule\n",
                           function->line, function->file, d->module, ports->str,
                           returns && !has_output_argument ? "assign" : "always_comb", target,
                           d->top, arguments->str);
}

static void append_to_view(view *v, const char *text)
{
    if (v->text)
        v->text = g_strconcat(v->text, text, NULL);
}

void take_function(design *d, const setting *top)
{
    g_auto(GStrv) names = g_strsplit(top->value, "::", 2);
    if (!is_identifier(names[0]) || !is_identifier(names[1]))
        fail("%s: '%s' is not PACKAGE::FUNCTION", top->origin, top->value);
    g_autoptr(GPtrArray) parameters = settings_among(d->settings, "param", d->op->name);
    FOR_EACH(const setting, s, parameters)
        fail("%s: %s is a function, and has no parameters; --tie holds an argument", s->origin,
             top->value);
    d->top = top->value;
    d->module = "cvtsim_function";
    const node *function = find_function(d, names[0], names[1], top->origin);
    d->ports = ports_from(ports_declared_in(function)); // with the members of their structs
    d->function_caller = calling_module(d, function);
    append_to_view(d->simulated, d->function_caller);
    append_to_view(d->synthesized, d->function_caller);
}
