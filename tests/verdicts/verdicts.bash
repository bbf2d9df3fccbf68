# For the tests of verdicts. Each starts in a copy of cases/, whose files say what they show.
# shellcheck disable=SC2154
load ../common

OP=f16_to_e5m2
export OP

setup() {
    cp -r "$BATS_TEST_DIRNAME/cases/." "$BATS_TEST_TMPDIR"
    cd "$BATS_TEST_TMPDIR" || return
}

# ends STATUS TEXT ARGUMENT...: cvtsim ends with that status, says that, and leaves its reports.
ends() {
    run "-$1" cvtsim "${@:3}" --json report.json --junit report.xml
    says "$2"
}

passes() {
    ends 0 PASS "$@"
}

has_slang() {
    yosys -h read_slang | grep -q -- --top
}

# hazard STATUS WAIVER ARGUMENT...: the run finds this hazard first. Status 1 goes with a fault, and
# 2 with one that is undecided; `1/2` is 1 where Yosys reads all SystemVerilog.
hazard() {
    local status=$1 names=([1]=fault [2]=undecided)
    [[ $status != 1/2 ]] || status=$(has_slang && echo 1 || echo 2)
    ends "$status" "${2#*:}" "${@:3}"
    report ".hazards[0] | .waiver == \"$2\" and .status == \"${names[status]}\""
    ((status == 1)) || says "--waive $2"
}

# design PORTS BODY: writes top.v, in which ref8(x) is the right result.
design() {
    printf 'module top (%s);\n`include "ref.vh"\n%s\nendmodule\n' "$1" "$2" >top.v
}
