// Call a state *safe* if the miter's outputs stay 0 while it drains from there. The first state
// must be safe, and a clock from a safe state must show 0 and lead to a safe state.
//
// A clock only moves what a pipeline holds, so nearly every output after it is the very gate that
// was known to be 0 before. What is left to prove concerns the operation that has just entered.
#include "formal/draining.h"

#include "formal/states.h"

enum { MOST_STATES = 64 };

typedef struct {
    const netlist *miter;
    drain_plan plan;
    netlist *claims;
    GHashTable *claimed, *assumed; // sets of literals that are 0
} induction;

static lit *new_variables(const induction *x, unsigned count)
{
    lit *variables = g_new0(lit, count + 1);
    for (unsigned i = 0; i < count; i++)
        g_array_append_val(x->claims->inputs, (lit){variables[i] = aig_variable(x->claims->graph)});
    return variables;
}

static void assume_zero(const induction *x, lit output)
{
    g_hash_table_add(x->assumed, GUINT_TO_POINTER(output));
}

static void claim_zero(const induction *x, lit output)
{
    if (output != LOW && !g_hash_table_contains(x->assumed, GUINT_TO_POINTER(output)) &&
        g_hash_table_add(x->claimed, GUINT_TO_POINTER(output)))
        g_array_append_val(x->claims->outputs, output);
}

typedef void output_use(const induction *x, lit output);

static void take_clock(const induction *x, unsigned controls, lit *inputs, lit *state,
                       output_use *use)
{
    g_autofree lit *outputs = g_new(lit, x->miter->outputs->len + 1);
    for (unsigned i = 0; i < x->plan.count; i++)
        inputs[i] = controls >> i & 1;
    netlist_step(x->miter, x->claims->graph, inputs, state, outputs, state);
    for (unsigned i = 0; i < x->miter->outputs->len; i++)
        use(x, outputs[i]);
}

static void drain(const induction *x, lit *inputs, const lit *from, output_use *use)
{
    g_autofree lit *state = g_memdup2(from, (x->miter->latches->len + 1) * sizeof *from);
    for (unsigned cycle = 0; cycle < x->plan.cycles; cycle++)
        take_clock(x, x->plan.idle, inputs, state, use);
}

owned_netlist *induction_by_draining(const netlist *miter, drain_plan plan)
{
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) assumed = g_hash_table_new(NULL, NULL);
    induction x = {miter, plan, netlist_new(aig_new()), claimed, assumed};
    unsigned flip_flops = miter->latches->len;
    g_autofree lit *now = new_variables(&x, miter->inputs->len);
    g_autofree lit *later = new_variables(&x, miter->inputs->len);
    g_autofree lit *unknown = new_variables(&x, flip_flops), *state = g_new0(lit, flip_flops + 1);
    for (unsigned i = 0; i < flip_flops; i++)
        state[i] = LATCH(miter, i).start <= HIGH ? LATCH(miter, i).start : unknown[i];
    drain(&x, later, state, claim_zero);

    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    note_state(states, state, flip_flops);
    for (unsigned s = 0; s < states->len && states->len <= MOST_STATES; s++) {
        g_hash_table_remove_all(assumed);
        enter_state(states->pdata[s], unknown, state);
        drain(&x, now, state, assume_zero);
        drain(&x, later, state, assume_zero);
        for (unsigned controls = 0; controls < 1U << plan.count; controls++) {
            enter_state(states->pdata[s], unknown, state);
            take_clock(&x, controls, now, state, claim_zero);
            drain(&x, later, state, claim_zero);
            note_state(states, state, flip_flops);
        }
    }
    if (states->len > MOST_STATES)
        g_array_append_val(x.claims->outputs, (lit){HIGH});
    return x.claims;
}
