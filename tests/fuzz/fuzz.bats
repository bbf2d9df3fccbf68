#!/usr/bin/env bats
# A short seeded run of each fuzz target. `make fuzz` runs them for longer.
load ../common

setup_file() {
    "$BATS_TEST_DIRNAME/seeds.sh" "$BATS_FILE_TMPDIR"
}

# fuzz PROGRAM SEEDS RUNS
fuzz() {
    mkdir found
    "$BUILD/fuzz/$1" -seed=1 -runs="$3" -timeout=60 -verbosity=0 found "$BATS_FILE_TMPDIR/$2"
}

@test "the vector reader survives" {
    fuzz vectors vectors 8000
}

@test "the option-file reader survives" {
    fuzz options options 10000
}

@test "the report reader and merge survive" {
    fuzz reports reports 5000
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
