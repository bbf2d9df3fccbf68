#include "formal/abc.h"

#include "base/cache.h"
#include "base/config.h"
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

// The positions of the inputs that a question reads. Thousands of idle ones would slow ABC down.
static GArray *inputs_read(const netlist *n)
{
    g_autoptr(netlist) outputs_only = netlist_new(n->graph);
    g_array_append_vals(outputs_only->outputs, n->outputs->data, n->outputs->len);
    for (unsigned i = 0; i < n->latches->len; i++)
        g_array_append_val(outputs_only->outputs, LATCH(n, i).next);
    g_autofree bool *needed = add_needed_latches(outputs_only, n->latches);
    GArray *positions = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; i < n->inputs->len; i++) {
        if (i == 0 || needed[LIT(n->inputs, i) / 2])
            g_array_append_val(positions, i);
    }
    return positions;
}

// An AIGER witness has a line for the flip-flops, if any, then one for each cycle's inputs.
static GPtrArray *read_trace(const char *folder, unsigned number, const netlist *n)
{
    g_autofree char *name = g_strdup_printf("%u.cex", number), *text = read_in(folder, name);
    g_auto(GStrv) lines = g_strsplit(g_strdelimit(text, "#", '\0'), "\n", -1);
    g_autoptr(GArray) positions = inputs_read(n);
    GPtrArray *trace = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines + (*lines != NULL); *line; line++) {
        if (strspn(*line, "01") != positions->len)
            continue;
        char *inputs = g_strnfill(n->inputs->len, '0');
        for (unsigned i = 0; i < positions->len; i++)
            inputs[LIT(positions, i)] = (*line)[i];
        g_ptr_array_add(trace, inputs);
    }
    if (trace->len == 0)
        fail("ABC found a counterexample and did not write it out");
    return trace;
}

// &cec looks at every output only if they come in pairs that should be equal.
static void write_question(const netlist *n, const char *folder, const char *name)
{
    g_autoptr(GArray) positions = inputs_read(n);
    g_autoptr(netlist) question = netlist_new(n->graph);
    for (unsigned i = 0; i < positions->len; i++)
        g_array_append_val(question->inputs, LIT(n->inputs, LIT(positions, i)));
    for (unsigned i = 0; i < n->outputs->len; i++)
        g_array_append_vals(question->outputs, ((lit[]){LIT(n->outputs, i), LOW}),
                            n->latches->len ? 1 : 2);
    g_array_append_vals(question->latches, n->latches->data, n->latches->len);
    write_aiger(question, folder, name);
}

static char *run_abc(const char *folder, const GString *script, unsigned seconds)
{
    if (script->len == 0)
        return g_strdup("");
    write_in(folder, "script.abc", script->str);
    tool_result result =
        tool_try_within(seconds, folder, ARGUMENTS("yosys-abc", "-s", "-f", "script.abc"));
    if (!result.ok && !result.ran_out_of_time)
        fail("ABC failed:%s", tool_complaint(result));
    g_free(result.err);
    return result.out;
}

// The provers that are quickest to a verdict keep no counterexample, so a second run finds that.
static void take_verdict(const char *log, unsigned i, const netlist *n, finding *found,
                         GString *second)
{
    static const char failing[] = "(zero-based number ";
    if (strstr(log, "NOT EQUIVALENT") || strstr(log, " was asserted in frame ") ||
        strstr(log, "All = 1. Proved = 0. Disproved = 1.")) {
        found->answer = SOMETIMES;
        g_string_append_printf(second, "read %u.aig; ", i);
        if (n->latches->len)
            g_string_append(second, "bmc3");
        else if (strstr(log, failing))
            g_string_append_printf(second, "cone -a -O %lu; strash; dsat",
                                   2 * strtoul(strstr(log, failing) + strlen(failing), NULL, 10));
        else
            g_string_append(second, "orpos; dsat");
        g_string_append_printf(second, "; write_cex -a %u.cex\n", i);
    } else if (strstr(log, "Networks are equivalent") || strstr(log, "Property proved.") ||
               strstr(log, "All = 1. Proved = 1. Disproved = 0.")) {
        found->answer = NEVER;
    }
}

typedef struct {
    const char *first_step; // may simplify plain logic, before the equivalence checker gets it
    const char *search;     // for a question with flip-flops
} method;

static void ask(netlist *const *questions, unsigned count, unsigned seconds, method how,
                finding *findings)
{
    cache_entry scratch = {.folder = scratch_folder()};
    const char *folder = scratch.folder;
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) second = g_string_new(NULL);
    bool has_flip_flops = false;
    for (unsigned i = 0; i < count; i++) {
        const netlist *n = questions[i];
        has_flip_flops |= n->latches->len > 0;
        findings[i] = (finding){plain_answer(n), NULL};
        if (findings[i].answer == SOMETIMES) {
            findings[i].trace = g_ptr_array_new_with_free_func(g_free);
            g_ptr_array_add(findings[i].trace, g_strnfill(n->inputs->len, '0'));
        }
        if (findings[i].answer != UNDECIDED)
            continue;
        g_autofree char *name = g_strdup_printf("%u.aig", i);
        write_question(n, folder, name);
        g_string_append_printf(first, "echo question %u asked\n", i);
        if (n->latches->len)
            g_string_append_printf(first, "read %s; orpos; %s -T %u\n", name, how.search, seconds);
        else
            g_string_append_printf(first, "&r %s; %s&cec -m -d\n", name, how.first_step);
    }
    // pdr watches its own time, and &cec cannot be trusted to.
    g_autofree char *log = run_abc(folder, first, has_flip_flops ? 0 : seconds * count);
    g_auto(GStrv) parts = g_strsplit(log, "question ", -1);
    for (char **part = parts + (*parts != NULL); *part; part++) {
        unsigned i = (unsigned)strtoul(*part, NULL, 10);
        if (i < count)
            take_verdict(*part, i, questions[i], &findings[i], second);
    }
    g_free(run_abc(folder, second, 0));
    for (unsigned i = 0; i < count; i++) {
        if (findings[i].answer == SOMETIMES && !findings[i].trace)
            findings[i].trace = read_trace(folder, i, questions[i]);
    }
    cache_abandon(&scratch);
}

void ask_abc(netlist *const *questions, unsigned count, unsigned seconds, finding *findings)
{
    ask(questions, count, seconds, (method){"", "scorr; pdr -a"}, findings);
}

// With -t, pdr looks at a flip-flop only once it matters. Beside -a that gives false traces.
void ask_abc_for_local_faults(netlist *const *questions, unsigned count, unsigned seconds,
                              finding *findings)
{
    ask(questions, count, seconds, (method){"", "pdr -t"}, findings);
}

typedef struct {
    const netlist *lemmas;
    unsigned shares, seconds;
    finding findings[MOST_RUNS_AT_ONCE];
} shared_lemmas;

// &cec would first look for nodes that are equal, and between such lemmas there are too many.
static void ask_for_share(unsigned share, void *data)
{
    shared_lemmas *all = data;
    g_autoptr(netlist) own = netlist_new(all->lemmas->graph);
    g_array_append_vals(own->inputs, all->lemmas->inputs->data, all->lemmas->inputs->len);
    for (unsigned i = share; i < all->lemmas->outputs->len; i += all->shares)
        g_array_append_val(own->outputs, LIT(all->lemmas->outputs, i));
    ask(&own, 1, all->seconds, (method){.first_step = "&sat -z -C 100000000; "},
        &all->findings[share]);
}

finding ask_abc_for_lemmas(const netlist *lemmas, unsigned seconds)
{
    shared_lemmas all = {lemmas, MIN(config.jobs, MOST_RUNS_AT_ONCE), .seconds = seconds};
    in_parallel(all.shares, all.shares, ask_for_share, &all);
    finding worst = {NEVER, NULL};
    for (unsigned i = 0; i < all.shares && worst.answer != SOMETIMES; i++)
        worst = all.findings[i].answer == NEVER ? worst : all.findings[i];
    return worst;
}
