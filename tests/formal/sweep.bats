load ../common

@test "every CDNA3 op agrees on all 2^32 values of src0" {
    only_if_long
    run -0 cvtsim sweep cdna3 --json report.json
    report '.design.engine == "netlist" and (.ops | length == 8) and all(.ops[]; .checked == 4294967296)'
    report '.cross_check.checked > 10000'
}

@test "every Ascend op agrees on every element in every lane and mode" {
    only_if_long
    run -0 cvtsim sweep ascend --json report.json
    report '.design.engine == "netlist" and .ops[0].checked == 65536 * (5 * 4 + 1) and .ops[3].checked > 0'
}

@test "registers of bytes and of 6-bit codes are swept" {
    only_if_long
    run -0 cvtsim sweep ascend.f16_to_hif8 --json report.json
    report '.design.engine == "netlist" and .checked == 65536 * (2 * 2 * 2 + 1)'
    run -0 cvtsim sweep cdna4.v_cvt_scalef32_pk32_f16_fp6 --json report.json
    report '.design.engine == "netlist" and .checked == 4096 * (2 + 1)'
}

@test "the core agrees on every f32 for each format" {
    for format in e4m3fnuz e2m1 ${LONG:+e5m2fnuz e4m3 e4m3ieee e5m2 e2m3 e3m2 e1m2}; do
        run -0 cvtsim sweep "f32_to_$format" --json report.json
        report '.checked == 4294967296 and .design.engine == "netlist"'
    done
}

@test "another operand can be swept, with the rest pinned" {
    run -0 cvtsim sweep cdna3.v_cvt_sr_bf8_f32 --over src1 --range src1=0x7F000000:0x80FFFFFF \
        --set src0=1.125 --set ovfl=1 --json report.json
    report '.checked == 33554432'
}

@test "a fault on a single f32 input is counted exactly once" {
    plant cvt_element.sv '.x_i(x), .round_i' ".x_i(x == 32'h41234567 ? ~x : x), .round_i"
    run -0 cvtsim sim f32_to_e4m3fnuz --config rtl/element.ini
    run -1 cvtsim sweep f32_to_e4m3fnuz --config rtl/element.ini --json report.json
    report '.mismatches == 1 and .examples == ["41234567 5A 01"] and .matching_options == null'
    replay_fails
    run -1 cvtsim sweep f32_to_e4m3fnuz --config rtl/element.ini --engine verilator \
        --range x=0x41230000:0x4123FFFF --json report.json
    report '.mismatches == 1 and .design.engine == "verilator" and .examples == ["41234567 5A 01"]'
}

@test "a fault that only stalls bring out is found by the corner run" {
    plant cvt_stage.sv 'load_o = in_valid_i && in_ready_o' 'load_o = in_valid_i'
    run -1 cvtsim sweep bf16_to_e2m1 --config rtl/element.ini --json report.json
    report '.from_cross_check and .causes[0].cause == "handshake"'
    replay_fails
}

@test "a netlist that fails where Verilator does not is never a pass" {
    plant cvt_underflow.sv 'wire changed ' $'`ifdef SYNTHESIS\nwire changed = 1;\n`else\nwire changed = |round_bits_i;\n`endif\nwire unused_changed '
    run -1 cvtsim sweep bf16_to_e2m1 --config rtl/element.ini
    says "logic that simulation and synthesis see differently"
    cd "$ROOT/tests/verdicts/cases"
    printf '%s\n' 'module top (input clk, input [15:0] x, output reg [7:0] y);' '`include "ref.vh"' \
        'reg [15:0] a; always @(posedge clk) a = x; always @(posedge clk) y <= ref8(a); endmodule' \
        >"$BATS_TEST_TMPDIR/top.v"
    run -2 cvtsim sweep f16_to_e5m2 --rtl "$BATS_TEST_TMPDIR/top.v" -I .
    says "the engines disagree"
    says "The cause may be the race"
}

@test "an undefined bit in the result of a single input is never a pass" {
    plant cvt_narrow.sv "{2'b00, overflow," "{magnitude_p == 1 && !inexact_p && negative_p ? 1'bx : 1'b0, 1'b0, overflow,"
    for seed in 1 2 3 4; do
        run -1 cvtsim sweep bf16_to_e2m1 --config rtl/element.ini --seed $seed
    done
}
