# For the tests of `cvtsim testbench`. They run the commands that it prints, with no cvtsim on PATH.
load ../common

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    OWN=$ROOT/tests/testbench/rtl
    RTL=$ROOT/tests/designs/rtl
    export OWN RTL
}

# bench ARGUMENT...: writes one into the folder `bench`.
bench() {
    cvtsim testbench "$@" -o bench >commands
}

# simulate iverilog|verilator
simulate() {
    local command
    command=$(grep "^$1 " commands)
    (cd bench && PATH=${PATH//$BUILD\/bin:/} bash -c "$command")
}

passes() {
    run -0 simulate "${1:-iverilog}"
    says "PASS: "
}

# fails TEXT [SIMULATOR]
fails() {
    run ! simulate "${2:-iverilog}"
    says "$1"
    # shellcheck disable=SC2154
    [[ $output != *PASS* ]]
}

# with_fault FILE OLD NEW: ./FILE's name becomes a copy of it with that change.
with_fault() {
    local text
    text=$(<"$1")
    [[ $text == *"$2"* ]] || { echo "$1 no longer holds: $2"; return 1; }
    printf '%s\n' "${text/"$2"/"$3"}" >"${1##*/}"
}
