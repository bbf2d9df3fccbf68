#!/usr/bin/env bats
# Undefined results, and designs that simulate as one thing and synthesize as another.
# shellcheck disable=SC2016
load verdicts

@test "an undefined result is a fault, with its line, in every command" {
    local command
    for command in sim sweep prove; do
        hazard 1 x:case_x.sv:5 $command e2m1_to_f16 --rtl case_x.sv
        report '.examples == ["5 4200 00"] and .undefined_bits'
        replay_fails
        hazard 1 division:div_zero.sv:6 $command "$OP" --round rtz --rtl div_zero.sv
        hazard 1 range:oob_bit.sv:8 $command "$OP" --round rtz --rtl oob_bit.sv
    done
    hazard 1 x:rom_hole.sv:6 prove e2m1_to_f16 --rtl rom_hole.sv
    hazard 1 undriven:undriven_pair.v:4 sweep "$OP" --rtl undriven_pair.v
    hazard 1 x:z.v:3 sim "$OP" --rtl z.v
    hazard 1 x:z.v:3 sweep "$OP" --rtl z.v --engine verilator --waive x:z.v:3
    hazard 1/2 x:sv_z.sv:6 sweep "$OP" --rtl sv_z.sv
}

@test "an undefined value that no checked output can see is legal" {
    passes prove "$OP" --round rtz --rtl div_zero.sv --range x=0x0:0x1233
    passes prove e2m1_to_f16 --rtl rom_ok.sv
    design 'input [15:0] x, output [7:0] y, output z' "assign y = ref8(x); assign z = 1'bx;"
    passes prove "$OP" --rtl top.v --ignore z
    hazard 1 x:top.v:3 prove "$OP" --rtl top.v --expect z=0
}

@test "what synthesis would change is named" {
    hazard 1 latch:latch.v:4 sweep "$OP" --rtl latch.v
    hazard 1 drivers:two_drivers.v:4 sweep "$OP" --rtl two_drivers.v
    hazard 1/2 synthesis:sv_synth.sv:9 sweep "$OP" --rtl sv_synth.sv
    hazard 1 synthesis:translate_off.v:7 prove "$OP" --rtl translate_off.v
    hazard 2 race:race.v:4 prove "$OP" --rtl race.v
    hazard 2 sensitivity:sensitivity.v:3 prove "$OP" --rtl sensitivity.v
}

@test "a waiver accepts one undecided hazard, and shows in the scope" {
    hazard 2 race:race.v:5 prove "$OP" --rtl race.v --waive race:race.v:4
    passes prove "$OP" --rtl race.v --waive race:race.v
    says "under --waive race:race.v"
    report '.scope.waivers == ["--waive race:race.v"] and all(.hazards[]; .status == "waived")'
    ends 2 "is not KIND:FILE" prove "$OP" --rtl race.v --waive rase:race.v:4
    ends 2 "takes no waiver of mismatches" prove "$OP" --rtl race.v --waive nan
}

@test "with no netlist, the tree alone tells a hazard from its harmless twin" {
    local wanted body
    mkdir bin
    printf '#!/bin/sh\necho "Yosys 0, which reads nothing"; [ "$1" = --version ]\n' >bin/yosys
    chmod +x bin/yosys
    while IFS='|' read -r wanted body; do
        design 'input [15:0] x, output [7:0] y' "wire [7:0] g = ref8(x); reg [7:0] v; integer i; $body"
        PATH=$PWD/bin:$PATH cvtsim sim "$OP" --rtl top.v --count 1 --json report.json || true
        report "[.hazards[].kind] | unique == [$wanted]"
    done <<'TABLE'
|always @* for (i = 0; i < 8; i = i + 1) v[7-i] = g[7-i]; assign y = v;
"range"|always @* for (i = 0; i <= 8; i = i + 1) v[i] = g[i]; assign y = v;
"undriven"|always @* for (i = 0; i < 7; i = i + 1) v[i] = g[i]; assign y = v;
|always @* casez (x[1:0]) 2'b1?: v = g; 0, 1: v = g; endcase assign y = v ^ (x[x[3:0]] ^ x[x[3:0]]);
"latch"|always @* casez (x[1:0]) 2'b1?: v = g; 0: v = g; endcase assign y = v;
"range"|assign y = g & {8{!g[x[3:0]]}};
"division"|assign y = g / x[0];
"drivers"|assign y = g; assign y[0] = x[0];
"undriven"|function [7:0] f(input [7:0] a); if (a[0]) f = a; endfunction assign y = f(g);
TABLE
}

@test "what only a simulator does, or does in another order, never passes" {
    local wanted body
    while IFS='#' read -r wanted body; do
        design 'input [15:0] x, output logic [7:0] y' "$body"
        run cvtsim sim "$OP" --rtl top.v --latency 0 --count 1
        ((status == 1 || status == 2))
        says top.v:3
        says "$wanted"
    done <<'TABLE'
initial value, so write wire or assign#logic [7:0] t = ref8(x); assign y = t;
set once#initial y = ref8(x);
never runs#reg k; always @* k = 0; assign y = ref8(x) | k;
out of range#wire [1:0][2:0] t = 0; assign y = ref8(x) | t[0][{2{x == 16'h1234}}];
only a simulator has#assign y = ref8(x) ^ 8'($urandom == 5 && x == 16'h1234);
a test for x or z#wire u; assign y = u === 1'bz && x == 16'h1234 ? 8'h0 : ref8(x);
is static#function [7:0] f(input [15:0] v); reg [7:0] t = 0; begin t = t | ref8(v); f = t; end endfunction assign y = f(x);
undriven bits of u#wire [7:0] u; wire [15:0] s = {u, ref8(x)} + {7'd0, x[0], 8'd0}; assign y = s[7:0];
out of range#wire [7:0] t [0:1]; assign t[0] = ref8(x); assign t[1] = 0; assign y = t[{x == 16'h1234, 1'b0}];
out of range#struct packed {logic [3:0] a, b;} s; assign s = 0; assign y = ref8(x) | s.b[{x == 16'h1234, 2'b0}];
TABLE
    design 'input clk, input [15:0] x, output reg [7:0] y' \
        "always @(posedge clk) begin y <= x == 16'h1234 ? 8'h0 : ref8(x); y = ref8(x); end"
    hazard 2 race:top.v:3 prove "$OP" --rtl top.v
}

@test "a hazard is found in a folder whose name is not ASCII" {
    mkdir bücher
    mv ref.vh bücher
    cd bücher
    design 'input [15:0] x, output [7:0] y' 'reg k; always @* k = 0; assign y = ref8(x) | k;'
    run ! cvtsim sim "$OP" --rtl top.v --count 1 --json report.json
    report 'any(.hazards[]; (.text | contains("never runs")) and (.file | endswith("/bücher/top.v")))'
}

@test "a race through pins that are connected by position is found" {
    design 'input clk, input [15:0] x, output reg [7:0] y' \
        'wire [15:0] a; ff u (clk, x, a); always @(posedge clk) y <= ref8(a);'
    echo 'module ff (input c, input [15:0] d, output reg [15:0] q); always @(posedge c) q = d; endmodule' >>top.v
    hazard 2 race:top.v:5 prove "$OP" --rtl top.v --top top --latency 2
}

@test "translate_off may run over two lines" {
    design 'input [15:0] x, output reg [7:0] y' "always @* begin y = x == 16'h1234 ? 8'h0 : ref8(x);
        /* synthesis
           translate_off */ y = ref8(x); /* synthesis translate_on */ end"
    hazard 1 synthesis:top.v:5 prove "$OP" --rtl top.v
}

@test "what benches usually add for simulation is legal" {
    design 'input clk, input [15:0] x, output reg [7:0] y' 'always @(posedge clk) y <= ref8(x);
`ifndef SYNTHESIS
        initial y = $random;
        initial if ($test$plusargs("verbose")) $display("started");
`endif'
    passes prove "$OP" --rtl top.v
}

@test "an inout that the design drives is an output to account for" {
    design 'input [15:0] x, output [7:0] y, inout probe, supply' 'assign y = ref8(x); assign probe = x[0];'
    ends 2 "--ignore probe" prove "$OP" --rtl top.v
    passes prove "$OP" --rtl top.v --ignore probe
}

@test "a clock gate's latch is no fault" {
    design 'input clk, rst, in_valid, input [15:0] x, output reg out_valid, output reg [7:0] y' \
        'reg open; always_latch if (!clk) open = in_valid; wire gated = clk & open;
        always @(posedge gated) y <= ref8(x); always @(posedge clk) out_valid <= !rst && in_valid;'
    passes prove "$OP" --rtl top.v
    passes sweep "$OP" --rtl gated_clock.v
    passes prove "$OP" --rtl gated_clock.v
}

@test "assertions count once reset has ended" {
    ends 2 "assert_fires.sv:4: an assertion failed" sweep "$OP" --round rtz --rtl assert_fires.sv
    passes sweep "$OP" --rtl self_check.v
    passes sweep "$OP" --round rtz --rtl unique_ok.sv
    says "its own assertions were only simulated (a unique or priority case is an assertion)"
    design 'input [15:0] x, output [7:0] y' 'assign y = ref8(x); initial if ($bits(x) != 32) $fatal;'
    ends 2 "top.v:3: an assertion failed" sim "$OP" --rtl top.v
}

@test "an assertion that fails on one operand in 2^32 is found" {
    design 'input [31:0] x, output [15:0] y' \
        "assign y = x[31:16]; always @* assert (x != 32'h3A571234) else \$error(\"rare\");"
    local words=(f32_to_bf16 --round rtz --rtl top.v)
    ends 2 "top.v:3: an assertion failed" prove "${words[@]}" --range x=0x0:0x7F800000
    passes prove "${words[@]}" --range x=0x0:0x3A571233
    report '.assertions == "proved"'
}

@test "the built-in designs have no hazard" {
    passes prove cdna3.v_cvt_pk_fp8_f32 --config "$ROOT/rtl/cdna3.ini"
    passes prove f16_to_e4m3 --round sr --config "$ROOT/rtl/element.ini"
    report '.hazards == []'
}

@test "every operator's gates give what Icarus computes" {
    cp "$BATS_TEST_DIRNAME/operators.v" .
    iverilog -DWRITES_TABLE -s write_table -o table.vvp operators.v
    vvp -n table.vvp >table.hex
    passes prove e5m2_to_f16 --nan payload --rtl operators.v
    sed -i '100s/^./f/' table.hex
    ends 1 "x=63" prove e5m2_to_f16 --nan payload --rtl operators.v
}
