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

@test "the netlist reader survives" {
    fuzz netlists netlists 20000
}

@test "a fault planted in the netlist reader is found" {
    "$BUILD/fuzz/planted" "$BATS_FILE_TMPDIR"/netlists/*
    run ! fuzz planted netlists 200000
    says AddressSanitizer
}
