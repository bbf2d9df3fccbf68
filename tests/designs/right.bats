#!/usr/bin/env bats
# Designs in many styles that are right, if only under rules of their own.
load designs

@test "combinational Verilog-2001 needs no option but its file" {
    check 0 sweep f16_to_e4m3 --rtl "$RTL/plain.v"
    report '.checked == 65536 and .design.engine == "netlist" and .design.timing == "combinational"'
    report '.unchecked_flags | length == 4'
    assumed --top plain --port x=half --port y=fp8
    check 0 sim f16_to_e4m3 --rtl "$RTL/plain.v"
    check 0 prove f16_to_e4m3 --rtl "$RTL/plain.v"
    check 0 mutate f16_to_e4m3 --rtl "$RTL/plain.v" --mutants 20 --suite exhaustive
    report '.mutants == 20 and .killed + .equivalent == 20'
}

@test "struct and enum ports, with flushing and saturation found by the search" {
    check 1 sweep f16_to_e4m3 --config "$RTL/flushing.ini"
    # Above half the least subnormal and below the least normal; above 464; both signs.
    causes subnormal=$((2 * (0x2400 - 0x1401))) overflow=$((2 * (0x7C00 - 0x5F41))) inf=2
    report '.matching_options == "--flush before --overflow saturate --inf saturate"'
    report '.unchecked_flags == ["inexact", "underflow", "invalid"]'
    says "expected  y=7F (NaN) flags=04 (overflow)"
    replays
    local own=(f16_to_e4m3 --config "$RTL/flushing.ini" --flush before --overflow saturate --inf saturate)
    check 0 sweep "${own[@]}"
    check 0 prove "${own[@]}"
}

@test "the verdict is a failure until every cause is waived or out of range" {
    check 1 sweep f16_to_e4m3 --config "$RTL/flushing.ini" --waive subnormal,overflow
    check 0 sweep f16_to_e4m3 --config "$RTL/flushing.ini" --waive subnormal,overflow --waive inf
    report '.mismatches == 22910 and .waived == 22910'
    check 0 sweep f16_to_e4m3 --config "$RTL/flushing.ini" --range x=0x2400:0x5F40
    report ".checked == $((0x5F41 - 0x2400))"
}

@test "a file list with a package, an include, a define and a parameter" {
    local clamp=(f16_to_e4m3 -f "$RTL/project/project.f" --param STAGES=3 --overflow saturate --inf saturate)
    check 0 sweep "${clamp[@]}"
    assumed --top clamp --reset rst --clock clk --port in_valid=i_vld --port out_valid=o_vld \
        --port x=i_data --port y=o_data --latency 3
    check 0 sim "${clamp[@]}" --latency 3
    report '.design.timing == "cycle model"'
    check 1 sim "${clamp[@]}" --latency 2
    causes handshake=1
    replays
}

@test "a skid buffer with an asynchronous reset" {
    local skid=(f16_to_e4m3 --rtl "$RTL/skid.sv" --rtl "$RTL/plain.v")
    check 0 sweep "${skid[@]}"
    report '.design.timing == "in order" and .design.engine == "netlist"'
    assumed --top skid --reset-n aresetn --clock aclk --port in_valid=s_tvalid \
        --port out_valid=m_tvalid --port in_ready=s_tready --port out_ready=m_tready \
        --port x=s_tdata --port y=m_tdata --latency 1
    check 0 prove "${skid[@]}"
    check 1 sim "${skid[@]}" --handshake elastic --latency 1
    says "and the cycle model says"
}

@test "a variable latency is checked in order" {
    check 0 sweep e4m3_to_f16 --rtl "$RTL/serial.sv"
    report '.checked == 256 and .design.engine == "verilator" and .design.latency == null'
    says "a latency of 1 to 4 cycles, checked in order"
    check 0 prove e4m3_to_f16 --rtl "$RTL/serial.sv"
    check 1 mutate e4m3_to_f16 --rtl "$RTL/serial.sv" --mutants 20 --count 1
    report '.mutants == 20 and any(.survivors[]; .source | test("serial.sv:[0-9]+$"))'
    check 1 sim e4m3_to_f16 --rtl "$RTL/serial.sv" --latency 1
    says "and the latency is 1"
}

@test "an unpacked array and part-selects" {
    local pair=(f16x2_to_e4m3x2 --rtl "$RTL/pair.sv" --rtl "$RTL/plain.v" --port 'y=word[23:8]'
        --ignore word)
    check 0 sweep "${pair[@]}" --range x=0x3C000000:0x3C00FFFF
    report '.checked == 65536'
    if yosys -h read_slang | grep -q -- --top; then
        report '.design.engine == "netlist"'
    else
        says "pair.sv:3"
    fi
    check 1 sim "${pair[@]}" --port 'x[15:0]=halves[1]' --port 'x[16+:16]=halves[0]'
}

@test "a design that remembers its last operand keeps its flip-flops in the netlist" {
    check 0 sweep f16_to_e4m3 --rtl "$RTL/memo.sv" --rtl "$RTL/plain.v"
    report '.design.engine == "netlist" and .checked == 65536 and .close_pairs > 10000'
    check 0 prove f16_to_e4m3 --rtl "$RTL/memo.sv" --rtl "$RTL/plain.v"
}

@test "where Yosys has read_slang, it is used, and its complaints name the user's line" {
    yosys -h read_slang | grep -q -- --top || skip "this Yosys has no read_slang"
    cat >top.sv <<'SV'
module top (input logic [15:0] x, output logic [7:0] y);
  plain core (.half(x), .fp8(y));
`ifdef SYNTHESIS
  wire unused = absent(x);
`endif
endmodule
SV
    check 2 prove f16_to_e4m3 --rtl top.sv --rtl "$RTL/plain.v"
    says "top.sv:4:"
    says "undeclared identifier 'absent'"
}

@test "a table is found beside its source" {
    check 0 sweep e2m1_to_f16 --rtl "$RTL/lookup.v"
    report '.checked == 16 and .design.engine == "netlist"'
    check 0 prove e2m1_to_f16 --rtl "$RTL/lookup.v"
}

@test "a change to a table that a parameter names misses the cache" {
    cp "$RTL/lookup.memh" "my table.memh"
    check 0 prove e2m1_to_f16 --rtl "$RTL/lookup.v" --latency 1 --param 'FILE="my table.memh"'
    sed -i s/4200/4201/ "my table.memh"
    check 1 prove e2m1_to_f16 --rtl "$RTL/lookup.v" --latency 1 --param 'FILE="my table.memh"'
    report '.examples == ["5 4200 00"]'
}

@test "a port that takes only the random bits" {
    check 0 sweep f16_to_e5m2 --round sr --rtl "$RTL/dither.v"
    assumed --top dither --port x=x --port seed=lfsr --port y=y
    check 0 prove f16_to_e5m2 --round sr --sr-bits low --rtl "$RTL/dither.v"
}

@test "lint warnings and a latch that is open until the edge do no harm" {
    check 0 prove e5m2_to_f16 --rtl "$RTL/warnings_latch.v" --ignore spare
}

@test "a second clock edge sends the sweep to Verilator, and stops a proof" {
    sed 's/always @\* if (!clk) held = d/always @(negedge clk) held <= d/' "$RTL/warnings_latch.v" >top.v
    check 0 sweep e5m2_to_f16 --rtl top.v --ignore spare
    report '.checked == 256 and .design.engine == "verilator"'
    says "not on the rising edge of its clock"
    check 2 prove e5m2_to_f16 --rtl top.v --ignore spare
    says "top.v:10"
}

@test "a unit with its own opcodes that reads two assumptions the other way" {
    check 1 sim cdna3 --config "$RTL/alu.ini"
    report '[.causes[].cause] == ["A5", "A5", "A5", "A5", "A4", "A4", "A4", "A4"]'
    replays '.causes[0, 7]'
    check 1 sim cdna3 --config "$RTL/alu.ini" --waive A4
    check 0 sim cdna3 --config "$RTL/alu.ini" --waive A4,A5
    report '.waived == .mismatches and .waived > 0 and all(.ops[]; .checked > 0)'
}

@test "one op of that unit, swept and proved" {
    local widen=(cdna3.v_cvt_f32_bf8 --config "$RTL/alu.ini" --set sel=1)
    check 1 sweep "${widen[@]}" --range src0=0x0000:0xFFFF
    causes A4=256 # byte 1 is 80, and byte 0 anything
    replays
    check 0 sweep "${widen[@]}" --range src0=0x0000:0xFFFF --waive A4
    check 0 prove cdna3.v_cvt_sr_fp8_f32 --config "$RTL/alu.ini" --set ovfl=0
}

@test "a comment after a macro, and a tie that names the top module's own constant" {
    cat >top.v <<'END'
`define WIDTH 16 // of a bf16
module top #(parameter IN = `WIDTH, OUT = 32) (input [IN-1:0] x, input [1:0] mode, output [OUT-1:0] y);
  localparam WIDEN = 2'd2;
  assign y = mode == WIDEN ? {x, 16'd0} : 0;
endmodule
END
    check 0 prove bf16_to_f32 --nan payload --rtl top.v --tie mode=WIDEN
}
