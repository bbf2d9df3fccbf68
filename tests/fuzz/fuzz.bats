#!/usr/bin/env bats
# A short seeded run of each fuzz target. `make fuzz` runs them for longer.
load ../common

setup_file() {
    "$BATS_TEST_DIRNAME/seeds.sh" "$BATS_FILE_TMPDIR"
}

# fuzz PROGRAM SEEDS RUNS
fuzz() {
    mkdir found
    TMPDIR=$PWD "$BUILD/fuzz/$1" -seed=1 -runs="$3" -timeout=60 -verbosity=0 -close_fd_mask=1 \
        -artifact_prefix="$PWD/" found "$BATS_FILE_TMPDIR/$2"
}

@test "the vector readers survive" {
    fuzz vectors vectors 5000
}

@test "the option-file reader survives, and so does all that reads the values" {
    fuzz options options 3000
}

@test "the readers of ops, formats and operands survive, and read back what is written" {
    fuzz words words 2000
}

@test "the readers of file lists and tables survive" {
    fuzz lists lists 2000
}

@test "the readers of Verilator's trees survive" {
    fuzz trees trees 3000
}

@test "a kit's reader of vectors survives" {
    fuzz kit kit 1000
}

@test "the report reader and merge survive" {
    fuzz reports reports 2500
}

@test "the AIGER reader survives" {
    fuzz netlists netlists 20000
}

@test "the RTLIL reader survives" {
    fuzz cells cells 10000
}

@test "a fault planted in the AIGER reader is found" {
    "$BUILD/fuzz/planted" "$BATS_FILE_TMPDIR"/netlists/*
    run ! fuzz planted netlists 200000
    says AddressSanitizer
}
