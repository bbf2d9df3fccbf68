// Whether a case's results stay the same when other modes come before and after it. This compares
// the design only with itself, as the proof of order does for one mode.
#pragma once

#include "checks/cases.h"
#include "checks/checks.h"
#include "checks/mixture.h"

// Gives the cases whose designs are in `group` a mixer, unless they have no clock to mix them by.
void prepare_mixing(const GPtrArray *cases, const GPtrArray *group, unsigned seconds);
// `replay_command` repeats this case.
void check_mixing(verdict *report, const test_case *c, const batch *corners,
                  const char *replay_command);
// Adds what the mixture showed to the case's causes.
void report_mixing_fault(verdict *report, const test_case *c, const mixture *m, mixing_fault found,
                         const char *command);

// The file for the waveform of such a fault, or NULL. One in an option file is for `sim`.
static inline const char *wave_of_check(void)
{
    const setting *s = option_setting("wave");
    return s && s->level == LEVEL_COMMAND_LINE ? s->value : NULL;
}
