// The states of the flip-flops that data does not reach. An induction visits each in turn, so that
// the handshake folds to constants and most of its steps need no solver.
#pragma once

#include "formal/aig.h"

// Adds a state to `found`, unless it is there. Its name has 0, 1 or x for each flip-flop.
static inline void note_state(GPtrArray *found, const lit *state, unsigned flip_flops)
{
    char *name = g_malloc0(flip_flops + 1);
    for (unsigned i = 0; i < flip_flops; i++)
        name[i] = "01x"[MIN(state[i], 2)];
    if (g_ptr_array_find_with_equal_func(found, name, g_str_equal, NULL))
        g_free(name);
    else
        g_ptr_array_add(found, name);
}

// The state of that name, with `unknown` in the place of each x.
static inline void enter_state(const char *name, const lit *unknown, lit *state)
{
    for (unsigned i = 0; name[i]; i++)
        state[i] = name[i] == 'x' ? unknown[i] : name[i] == '1';
}
