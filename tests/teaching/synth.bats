#!/usr/bin/env bats
load ../common

# Leaves every program on PATH but one.
without_nextpnr() {
    local folders
    IFS=: read -ra folders <<<"$PATH"
    mkdir bin
    for folder in "${folders[@]}"; do ln -s "$folder"/* bin 2>/dev/null || true; done
    rm -f bin/nextpnr-ice40
    PATH=$PWD/bin
}

# Not a converter, but its cost can be counted: a tree of three XORs, and two registers.
write_parity() {
    cat >parity.v <<'VERILOG'
module parity (input clk, input [3:0] x, output [15:0] y);
  reg first, second;
  always @(posedge clk) {first, second} <= {(x[0] ^ x[1]) ^ (x[2] ^ x[3]), first};
  assign y = {15'd0, second};
endmodule
VERILOG
}

@test "a user's design, whose figures are known" {
    write_parity
    run -0 cvtsim synth e2m1_to_bf16 --rtl parity.v --json report.json
    report '.gates == 3 and .flip_flops == 2 and .depth == 2 and .luts == 1 and .mhz > 100'
    says "MHz on an HX8K"
}

@test "without nextpnr-ice40 there are still gates" {
    write_parity
    without_nextpnr
    run -0 cvtsim synth e2m1_to_bf16 --rtl parity.v --json report.json
    says "nextpnr-ice40 is not installed"
    report '.gates == 3 and .luts == null and .mhz == null'
}

@test "a core: registers shorten its longest path" {
    cvtsim synth f32_to_e4m3fnuz --latency 0 --json flat.json
    depth=$(jq 'select(.flip_flops == 0 and .luts > 0 and .mhz > 0) | .depth' flat.json)
    without_nextpnr
    cvtsim synth f32_to_e4m3fnuz --latency 1 --json report.json
    report ".flip_flops > 0 and .depth < $depth"
}

@test "a core that flushes is built without most of its shifter" {
    without_nextpnr
    cvtsim synth f32_to_e4m3fnuz --round sr --json full.json
    cvtsim synth f32_to_e4m3fnuz --round sr --flush before --json report.json
    report ".gates < $(jq .gates full.json) * 2 / 3"
}

@test "a unit" {
    without_nextpnr
    cvtsim synth cdna3 --latency 1 --json report.json
    # It must at least hold `old`.
    report '.design.name == "cvt_cdna3" and .flip_flops > 32 and .gates > 500'
}

@test "a block: a scale that is no power of two costs a divider in each lane" {
    without_nextpnr
    cvtsim synth bf16_to_mxe2m1 --block-size 2 --latency 0 --json mx.json
    cvtsim synth bf16_to_nvfp4 --block-size 2 --latency 0 --json report.json
    report ".design.name == \"cvt_nvfp4_quantize\" and .gates > $(jq .gates mx.json) * 3 / 2"
}

@test "a design that does not compile is an error" {
    echo 'module broken (input [3:0] x, output [15:0] y); assign y = ; endmodule' >broken.v
    run -2 cvtsim synth e2m1_to_bf16 --rtl broken.v
    says "broken.v:1"
}

@test "the script behind the costs page prints Markdown rows" {
    without_nextpnr
    run -0 --separate-stderr "$ROOT/tests/teaching/costs.sh" subnormals
    [[ $(grep -cE '^\| .e4m3fnuz_to_f32.* \| [0-9]+ \| 0 \| [0-9]+ \| - \| - \|$' <<<"$output") == 2 ]]
}
