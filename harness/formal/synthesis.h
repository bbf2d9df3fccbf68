// The steps of synthesis, which mutation.c shares.
#pragma once

#include "formal/circuit.h"

// The ties fold into the top module. Those below it are tidied before they are flattened, so that
// a lane that is repeated 64 times is worked on once. With -keepdc an undefined bit stays so, and
// later becomes an input that may take any value, not one that suits the optimiser.
#define TIDIED                                                                                     \
    "setattr -mod -set keep_hierarchy 1\n"                                                         \
    "setattr -mod -unset keep_hierarchy cvtsim_lane/c:dut %M cvtsim_lane\nflatten\n"               \
    "chformal -remove\nmemory -nordff\nopt_expr -keepdc\nopt_muxtree\nopt_clean\n"                 \
    "opt -keepdc -nodffe -nosdff -fast\nwreduce -keepdc\nopt_clean\n"                              \
    "tee -q -o latches.txt select -count t:$dlatch t:$adlatch t:$dlatchsr t:$sr\n"                 \
    "tee -q -o check.txt check\n"

// Leaves only cells that BTOR2 holds exactly, and that btor.c builds.
#define LOWERED                                                                                    \
    "async2sync\ndffunmap\ndelete t:$scopeinfo t:$print\n"                                         \
    "techmap t:$shift* t:$div* t:$mod* t:$pow t:$pmux t:$bmux t:$demux t:$bw* t:$eqx t:$nex\n"     \
    "opt_expr -keepdc\n"

#define FLATTENED                                                                                  \
    "setattr -mod -unset keep_hierarchy\nsetattr -unset keep_hierarchy\nflatten\n"                 \
    "delete t:$scopeinfo\nhierarchy -top cvtsim_lane\nopt_clean\n"

// Why the netlist from a run of Yosys will not do, or NULL.
char *objection(const char *folder, bool ran, char *complaint);
// Runs a script and stores the netlist in `folder`. Returns why not, or NULL.
char *run_to_gates(const design *d, const char *folder, const char *script);
circuit *load_circuit(const design *d, const char *folder);
G_NORETURN void fail_without_netlist(const design *d, const char *why_not);
