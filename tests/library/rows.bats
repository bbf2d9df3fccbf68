#!/usr/bin/env bats
# An instruction's row either works or does not compile.
load ../common

# compile_with UNIT ROW: compiles a copy of the units, with one more row in that table.
compile_with() {
    cp -r "$ROOT/cmodel" .
    sed -i "/^#define CVT_$1_OPS(ROW)/a ROW($2) \\\\" cmodel/cvt.h
    LC_ALL=C cc -std=c11 -fsyntax-only "cmodel/units/${1,,}.c"
}

@test "a row of an existing shape is all that the model needs" {
    compile_with CDNA3 'NEW, "new", cdna3_widen_byte, E5M2, F32, ""'
    compile_with ASCEND 'NEW, "new", ascend_narrow, F16, E2M1, ""'
}

@test "a row without a model function does not compile" {
    run ! compile_with CDNA3 'NEW, "new", cdna3_missing, E5M2, F32, ""'
    says cdna3_missing
    run ! compile_with ASCEND 'NEW, "new", ascend_missing, F16, E2M1, ""'
    says ascend_missing
}

@test "a row whose formats do not fit its model function does not compile" {
    run ! compile_with CDNA3 'NEW, "new", cdna3_narrow_pair, F32, F16, ""'
    says "new: the formats do not fit cdna3_narrow_pair"
    run ! compile_with ASCEND 'NEW, "new", ascend_widen, E4M3, BF16, ""'
    says "new: the formats do not fit ascend_widen"
}
