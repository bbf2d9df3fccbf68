// The commands. Each takes the arguments that are not options and returns the exit status.
#pragma once

#include "checks/checks.h"

typedef int command_function(char **arguments);

command_function command_list, command_eval, command_gen, command_ver, command_table, command_check,
    command_sim, command_sweep, command_prove, command_mutate, command_merge, command_explain,
    command_synth, command_testbench, command_kit;
