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

# calls OP: a few vectors, as lines for dpi_vectors.sv. Each field follows its width.
calls() {
    cvtsim gen "$1" --count 4 --bare | awk -v op="$1" '
        NR == FNR { if (/^operand |^result /) width[++fields] = $3; operands += /^operand /; next }
        { printf "%s %d %d", op, operands, fields - operands
          for (i = 1; i <= NF; i++) printf " %d %s", width[i], $i
          print "" }' <(cvtsim list "$1") -
}

@test "every op of CDNA4 and Ascend, and hif8, give their vectors' results, and no others" {
    local op ops
    mapfile -t ops < <(for unit in cdna4 ascend; do cvtsim list $unit; done | awk '/^op /{ print $3 }')
    ((${#ops[@]} >= 77))
    ops+=(f32_to_hif8 hif8_to_f16)
    for op in "${ops[@]}"; do calls "$op"; done >right.txt
    bench dpi_vectors "$BATS_TEST_DIRNAME/dpi_vectors.sv"
    run -0 obj_dir/Vdpi_vectors <right.txt
    says "$((4 * ${#ops[@]})) vectors agree"

    for op in cdna4.v_cvt_scalef32_pk32_f32_fp6 ascend.f16_to_hif8 f32_to_hif8; do
        awk -v op=$op '$1 == op { sub(/0$/, "1", $NF) || sub(/.$/, "0", $NF) } 1' right.txt >wrong.txt
        run ! obj_dir/Vdpi_vectors <wrong.txt
        says "$op gave"
    done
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
