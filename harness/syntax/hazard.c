#include "syntax/hazard.h"

const hazard_row hazard_rows[HAZARD_KINDS] = {
    [HAZARD_X] = {"x", "an x or z"},
    [HAZARD_RANGE] = {"range", "a select or array read out of range"},
    [HAZARD_DIVISION] = {"division", "a division by zero"},
    [HAZARD_UNDRIVEN] = {"undriven", "an undriven net"},
    [HAZARD_DRIVERS] = {"drivers", "a net with conflicting drivers"},
    [HAZARD_LATCH] = {"latch", "a latch"},
    [HAZARD_SENSITIVITY] = {"sensitivity", "an incomplete sensitivity list"},
    [HAZARD_RACE] = {"race", "a race"},
    [HAZARD_SIMULATION] = {"simulation", "something that only a simulator does"},
    [HAZARD_SYNTHESIS] = {"synthesis", "logic that simulation and synthesis see differently"},
};

bool is_same_hazard(hazard a, hazard b)
{
    return a.kind == b.kind && a.line == b.line && g_str_equal(a.file, b.file);
}

void add_hazard(GArray *hazards, hazard h)
{
    for (unsigned i = 0; i < hazards->len; i++) {
        hazard *old = &g_array_index(hazards, hazard, i);
        if (is_same_hazard(*old, h)) {
            old->needs_slang |= h.needs_slang;
            return;
        }
    }
    g_array_append_val(hazards, h);
}
