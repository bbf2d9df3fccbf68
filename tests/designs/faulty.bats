#!/usr/bin/env bats
# Faulty designs, and the diagnosis of each. The counts are worked out from the faults.
load designs

@test "a carry lost just below 512" {
    local design=(f16_to_e4m3 --rtl "$RTL/lost_carry.v")
    check 1 sweep "${design[@]}"
    causes overflow=$((2 * (512 - 496) * 4)) # f16 steps by a quarter there
    report '.causes[0].ranges == [["5FC0", "5FFF"], ["DFC0", "DFFF"]]'
    report '.examples == ["5FC0 7F 05"] and .matching_options == null and .nearest == null'
    assumed --top lost_carry --clock ck --port x=a --port y=q --latency 2
    says "these are faults and not another rule"
    never_passes "${design[@]}"
}

@test "a clamp one code too low" {
    local design=(f16_to_e4m3 -f "$RTL/project/project.f" -D "LARGEST_CODE=7'h7D" --overflow saturate --inf saturate)
    check 1 sweep "${design[@]}"
    # 432 is the tie, 5EC0, and 448 is 5F00.
    causes tie=2 rounding=$((2 * (0x5F00 - 0x5EC1))) overflow=$((2 * (0x7C00 - 0x5F00))) inf=2
    report '.matching_options == null'
    never_passes "${design[@]}"
}

@test "round-half-up, with SystemVerilog's keywords as names" {
    local design=(f16_to_e5m2 --rtl "$RTL/half_up.v")
    check 1 sweep "${design[@]}"
    causes tie=$((2 * 0x7C / 2)) # above each even code
    report '.matching_options == "--round rna" and .design.engine == "netlist"'
    never_passes "${design[@]}"
    check 0 prove "${design[@]}" --round rna
}

@test "double rounding through bf16" {
    local design=(f16_to_e4m3 --rtl "$RTL/via_bf16.v" --rtl "$RTL/plain.v")
    check 1 sweep "${design[@]}"
    # Four inputs of each sign fall onto the tie above each code, from the wrong side. Code 0 and
    # the odd codes below 8 count as subnormal, 7E as overflow, and the other even codes as sticky.
    causes subnormal=$((8 * 5)) overflow=8 sticky=$((8 * 62)) rounding=$((8 * 59))
    report '.matching_options == null'
    never_passes "${design[@]}"
}

@test "rules of its own and a fault: the nearest options leave just the fault" {
    local design=(f16_to_e4m3 --rtl "$ROOT/docs/examples/designs/to_fp8.sv")
    check 1 sweep "${design[@]}"
    report '.matching_options == null and .nearest.mismatches == 128'
    report '.nearest.options == "--flush before --overflow saturate --inf saturate"'
    report '.nearest.causes[0].ranges == [["5FC0", "5FFF"], ["DFC0", "DFFF"]]'
    replays '.nearest.causes[]'
}

@test "a result dropped under back-pressure" {
    local design=(f16_to_e4m3 --rtl "$RTL/skid.sv" --rtl "$RTL/plain.v" --param DROPS=1)
    check 0 sim "${design[@]}" --timing steady
    check 1 sim "${design[@]}" --timing ssb
    says "a result"
    check 1 sweep "${design[@]}"
    causes handshake=1
    never_passes "${design[@]}"
    causes handshake=1
}

@test "a valid bit that the reset does not reach, in a pipeline that cannot stall" {
    local design=(f16_to_e4m3 --rtl "$RTL/valid_only.v" --rtl "$RTL/plain.v")
    check 0 prove "${design[@]}" -D STARTS_EMPTY
    never_passes "${design[@]}" -D KEEPS_FIRST -D STARTS_EMPTY
    check 1 sim "${design[@]}" -D KEEPS_LAST
    says "out_valid is 1 after a reset"
    check 1 prove "${design[@]}" -D KEEPS_LAST
    causes handshake=1
}

@test "a reset in mid-stream that forgets a pointer, or yields to an offer" {
    local design=(bf16_to_f32 --nan payload --rtl "$RTL/fifo.sv")
    check 0 prove "${design[@]}"
    check 1 prove "${design[@]}" -D KEEPS_POINTER
    replays
    cat >top.v <<'V'
module top (input clk, rst, in_valid, out_ready, input [15:0] x, output in_ready,
            output reg out_valid, output reg [31:0] y);
  assign in_ready = !out_valid || out_ready;
  always @(posedge clk) begin
    if (in_ready) y <= {x, 16'h0};
    if (in_valid && in_ready) out_valid <= 1;
    else if (rst || out_ready) out_valid <= 0;
  end
endmodule
V
    check 1 prove bf16_to_f32 --nan payload --rtl top.v --handshake elastic --latency 1
    replays
}

@test "several instances of a design with named scopes come and go safely" {
    cat >top.v <<'V'
module top (input [15:0] x, output [31:0] y);
  assign y = {x, 15'h0, x == 16'h3F80};
  initial begin : greeting
    $display("%m starts");
  end
endmodule
V
    # glibc then fills freed memory, so that a use of it shows.
    MALLOC_PERTURB_=165 check 1 sim bf16_to_f32 --nan payload --rtl top.v --timeout 60
}

@test "a z in one result is not proved" {
    echo "module top (input [15:0] x, output [31:0] y); assign y = x == 0 ? 32'hz : {x, 16'h0}; endmodule" >top.v
    never_passes_inspection undefined bf16_to_f32 --nan payload --rtl top.v
}

@test "a stale result when two operands in a row differ in one bit" {
    local command design=(f16_to_e4m3 --rtl "$RTL/memo.sv" --rtl "$RTL/plain.v" --param COMPARED=0xFFFE)
    for command in sim sweep prove; do
        check 1 "$command" "${design[@]}"
        replays
    done
}

@test "a design that is right only in simulation" {
    local design=(f16_to_e4m3 --rtl "$RTL/two_faced.v" --rtl "$RTL/plain.v")
    never_passes_inspection synthesis "${design[@]}"
    says "x=3C21"
}

@test "an x in one result, which a simulation may read as the right bit" {
    cat >top.v <<'V'
module top (input [15:0] x, output [7:0] y);
  wire [7:0] right;
  plain core (.half(x), .fp8(right));
  assign y = x == 16'h0123 ? 8'b0000000x : right;
endmodule
V
    local seed
    check 1 prove f16_to_e4m3 --rtl top.v --rtl "$RTL/plain.v"
    says 0123
    replays
    for seed in 1 2 3 4 5 6; do
        check 1 sim f16_to_e4m3 --rtl top.v --rtl "$RTL/plain.v" --set x=0x0123 --count 1 --seed $seed
    done
}

@test "an x far into a sweep in Verilator" {
    cat >top.v <<'V'
module top (input [31:0] x, output [15:0] y);
  assign y = {x[31:17], x == 32'h3F870001 ? 1'bx : x[16]};
endmodule
V
    local seed
    for seed in 1 2 3 4 5 6; do
        check 1 sweep f32_to_bf16 --round rtz --rtl top.v --range x=0x3F800000:0x3F87FFFF \
            --engine verilator --seed $seed
        report '.mismatches == 1 and .undefined_bits'
    done
    replays
}

@test "a design that never answers" {
    local command
    for command in sim sweep prove mutate; do
        check 2 "$command" f16_to_e4m3 --rtl "$RTL/mute.v" --rtl "$RTL/plain.v" --timeout 300
        says "mute never answers"
    done
}

@test "a C function with HIP's fault" {
    cc -O2 -shared -fPIC "$ROOT/tests/designs/runs.c" -o runs.so
    export RUNS=$ROOT/tests/oracles/hip_host_f32_e4m3fnuz_rne_sat.runs
    local function=(f32_to_e4m3fnuz --profile hip --lib runs.so --symbol convert)
    check 1 sweep "${function[@]}"
    report '.checked == 4294967296 and .matching_options == null'
    says "tiny: 83,361,790 tiny inputs that should give zero"
    causes tiny=83361790
    replays
    check 1 sim "${function[@]}"
    check 2 sim f32_to_e4m3fnuz --lib runs.so --symbol absent
    says "cannot load absent"
}
