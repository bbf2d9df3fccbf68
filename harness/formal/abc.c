#include "formal/abc.h"

#include "base/cache.h"
#include "base/fail.h"
#include "base/tool.h"

#include <string.h>

lit *replay_cycle(const netlist *n, const char *inputs, lit *state)
{
    lit *values = g_new0(lit, n->graph->count);
    for (unsigned i = 0; i < n->inputs->len; i++)
        values[LIT(n->inputs, i) / 2] = inputs[i] == '1';
    for (unsigned i = 0; i < n->latches->len; i++)
        values[LATCH(n, i).now / 2] = state[i];
    g_autoptr(aig) constants = aig_new();
    aig_copy(constants, n->graph, values);
    for (unsigned i = 0; i < n->latches->len; i++)
        state[i] = mapped(values, LATCH(n, i).next);
    return values;
}

// Whether the outputs are constants that settle the question.
static answer plain_answer(const netlist *n)
{
    answer found = NEVER;
    for (unsigned i = 0; i < n->outputs->len; i++) {
        if (LIT(n->outputs, i) == HIGH)
            return SOMETIMES;
        found = LIT(n->outputs, i) == LOW ? found : UNDECIDED;
    }
    return found;
}

// An AIGER witness has a line for the flip-flops, if any, then one for each cycle's inputs.
static GPtrArray *read_trace(const char *folder, unsigned number, const netlist *n)
{
    g_autofree char *name = g_strdup_printf("%u.cex", number), *text = read_in(folder, name);
    g_auto(GStrv) lines = g_strsplit(g_strdelimit(text, "#", '\0'), "\n", -1);
    GPtrArray *trace = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines + (*lines != NULL); *line; line++) {
        if (strspn(*line, "01") == n->inputs->len)
            g_ptr_array_add(trace, g_strdup(*line));
    }
    if (trace->len == 0)
        fail("ABC found a counterexample and did not write it out");
    return trace;
}

void ask_abc(const char *folder, netlist *const *questions, unsigned count, unsigned seconds,
             finding *findings)
{
    g_autoptr(GString) script = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++) {
        const netlist *n = questions[i];
        findings[i] = (finding){plain_answer(n), NULL};
        if (findings[i].answer == SOMETIMES) {
            findings[i].trace = g_ptr_array_new_with_free_func(g_free);
            g_ptr_array_add(findings[i].trace, g_strnfill(n->inputs->len, '0'));
        }
        if (findings[i].answer != UNDECIDED)
            continue;
        g_autofree char *name = g_strdup_printf("%u.aig", i);
        write_aiger(n, folder, name);
        g_string_append_printf(script, "echo question %u asked\n", i);
        if (n->latches->len)
            g_string_append_printf(script, "read %s; scorr; pdr -T %u; read %s\n", name, seconds,
                                   name);
        else
            g_string_append_printf(script, "&r %s; &cec -m; read %s\n", name, name);
        g_string_append_printf(script, "write_cex -a %u.cex\n", i);
    }
    if (script->len == 0)
        return;
    write_in(folder, "script.abc", script->str);
    g_autofree char *log =
        tool_run(folder, ARGUMENTS("yosys-abc", "-s", "-f", "script.abc"), "ABC failed");
    g_auto(GStrv) parts = g_strsplit(log, "question ", -1);
    for (char **part = parts + (*parts != NULL); *part; part++) {
        unsigned i = (unsigned)strtoul(*part, NULL, 10);
        if (i >= count)
            continue;
        if (strstr(*part, "NOT EQUIVALENT") || strstr(*part, "was asserted in frame"))
            findings[i] = (finding){SOMETIMES, read_trace(folder, i, questions[i])};
        else if (strstr(*part, "Networks are equivalent") || strstr(*part, "Property proved"))
            findings[i].answer = NEVER;
    }
}
