#!/usr/bin/env bats
# The SystemVerilog package in Verilator, linked with nothing but -lcvt.
load ../common

export LD_LIBRARY_PATH=$BUILD/lib
ulimit -c 0 # Verilator's $fatal aborts

# bench TOP ARGUMENT...: builds obj_dir/VTOP.
bench() {
    verilator --binary -Wall --top-module "$1" "$BUILD/share/cvtsim/dpi/cvt_dpi_pkg.sv" "${@:2}" \
        -LDFLAGS "-L$BUILD/lib -lcvt" -MAKEFLAGS "-s OPT_FAST=-O0 OPT_GLOBAL=-O0"
}

@test "the op counts in the package's source are not stale" {
    diff "$ROOT/cmodel/dpi/cvt_dpi_pkg.sv" "$BUILD/share/cvtsim/dpi/cvt_dpi_pkg.sv"
}

@test "every function of the package reaches the model, and an invalid call is fatal" {
    bench dpi_calls "$BATS_TEST_DIRNAME/dpi_calls.sv"
    run -0 obj_dir/Vdpi_calls
    says "45 calls agree"
    run ! obj_dir/Vdpi_calls +bad=format
    says "cvt: f32_to_e7m0: IEEE's specials need a mantissa bit"
    run ! obj_dir/Vdpi_calls +bad=profile
    says "the profile does not convert between these formats"
    run ! obj_dir/Vdpi_calls +bad=operand
    says "an op or operand is out of range"
    run ! obj_dir/Vdpi_calls +bad=no-op
    says "cvt: cdna3: no unit has this op"
    run ! obj_dir/Vdpi_calls +bad=width
    says "the operands are wider than the op's"
    run ! obj_dir/Vdpi_calls +bad=block
    says "cvt: nvfp4_to_f16: x is longer than a block"
    run ! obj_dir/Vdpi_calls +bad=tensor
    says "the tensor scale must be a positive, finite, normal f32"
}

@test "the example scoreboard passes the CDNA3 unit, and fails it with a wrong tie" {
    cp -r "$ROOT/rtl" "$ROOT/docs/examples/library/scoreboard.sv" .
    bench scoreboard -F rtl/cvt.f scoreboard.sv
    run -0 obj_dir/Vscoreboard
    says "20000 results agree"

    sed -i 's/cvt_pkg::RNE/cvt_pkg::RNA/g' rtl/cvt_cdna3.sv
    bench scoreboard -F rtl/cvt.f scoreboard.sv
    run ! obj_dir/Vscoreboard
    says "mismatch: op"
}
