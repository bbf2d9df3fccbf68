#!/usr/bin/env bats
# The assertions that a unit's table asks nothing of its converters that they lack.
load ../common

# prove_assertions UNIT RTL_FOLDER: they concern only the decoder, so the instances are left out.
prove_assertions() {
    yosys -q -p "read_verilog -sv -formal $2/cvt_pkg.sv $2/cvt_$1_pkg.sv $2/cvt_$1.sv
                 proc -norom; delete t:cvt_*; opt_clean; async2sync; sat -prove-asserts -verify"
}

@test "every row of both tables fits the converters" {
    prove_assertions cdna4 "$ROOT/rtl"
    prove_assertions ascend "$ROOT/rtl"
}

@test "a row that does not fit breaks an assertion" {
    plant cvt_cdna4_pkg.sv '{SCALED, WIDEN,   X32, F32,  FP6}' '{SCALED, WIDEN, X32, F32, FP4}'
    plant cvt_ascend_pkg.sv '{NARROW, F16,  HIF8}' '{NARROW, F16, E5M2}'
    for unit in cdna4 ascend; do
        run ! prove_assertions "$unit" rtl
        says "proof did fail"
    done
}
