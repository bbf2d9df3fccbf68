#!/usr/bin/env bats
# Designs and C functions that give no real answer.
load helpers

setup_file() {
    cc -shared -fPIC "$BATS_TEST_DIRNAME/functions.c" -o "$BATS_FILE_TMPDIR/functions.so"
}

function_ends() {
    for command in sim sweep; do
        ends "$2" "$3" $command "$OP" --lib "$BATS_FILE_TMPDIR/functions.so" --symbol "$1" "${@:4}"
    done
}

design_ends() {
    for command in sim sweep prove mutate; do
        ends "$1" "$2" $command "$OP" "${DESIGN[@]}" --config <(echo mutants = 10) "${@:3}"
    done
}

@test "the unbroken design and function pass" {
    design_ends 0 PASS
    function_ends right 0 PASS
}

@test "a constant output fails" {
    design_ends 1 FAIL -D CONSTANT
    function_ends constant 1 FAIL
}

@test "an undriven output fails, even where zero is right" {
    design_ends 1 FAIL -D UNDRIVEN --range x=0x0:0x7
}

@test "one undriven bit that should be zero fails with every seed" {
    local seed fault=(-D NO_SIGN --range x=0x0:0x7FFF)
    design_ends 1 "leaves undefined" "${fault[@]}"
    for seed in 2 3 4 5 6 7; do
        ends 1 "leaves undefined" sim "$OP" "${DESIGN[@]}" "${fault[@]}" --seed $seed
    done
}

@test "a waived mismatch does not hide an x beside it" {
    local seed
    for seed in 1 2 3 4 5 6; do
        for command in sim sweep; do
            ends 1 "3C00" $command "$OP" "${DESIGN[@]}" -D LUCKY --nan 0x7F --waive nan --seed $seed
        done
    done
}

@test "a design that never raises valid fails" {
    design_ends 1 FAIL -D HANDSHAKE --latency 1 --port in_valid=in_valid --port out_valid=out_valid
}

@test "a design that calls \$finish is an error" {
    design_ends 2 "\$finish" -D FINISH
}

@test "a function that crashes, exits with 0, hangs or is absent is an error" {
    function_ends crashes 2 "the design crashed: Segmentation fault"
    function_ends exits 2 "the design called exit(0)"
    function_ends hangs 2 "timed out after 0.3 s" --timeout 0.3
    function_ends absent 2 "cannot load absent"
}
