# What `check` says of how far it came, and of what to do next.
load caster

# pair [STATEMENT]: two f16 values cut to e5m2 in one stage, which also runs the statement.
pair() {
    cat >pair.sv <<END
module pair (input clk, rst, in_valid, out_ready, input [31:0] x, input mode, input [3:0] tag,
             output in_ready, output logic out_valid, output logic [15:0] y, output logic [3:0] tag_out);
  function automatic [7:0] cut(input [15:0] h);
    cut = h[15:8] | {6'd0, &h[14:10] && h[9:0] != 0, 1'b0};
  endfunction
  logic [8:0] stalled, idle;
  assign in_ready = !out_valid || out_ready;
  always_ff @(posedge clk) begin
    stalled <= rst || in_ready ? 0 : stalled + 1;
    idle <= rst || in_valid ? 0 : idle + 1;
    if (in_ready) {out_valid, y, tag_out} <= {in_valid, cut(x[31:16]), cut(x[15:0]), tag};
    ${1-}
    if (rst) out_valid <= 0;
  end
endmodule
END
    printf '%s\n' 'rtl = pair.sv' 'ops = f16x2_to_e5m2x2' 'round = rtz' 'nan = any' 'tie = mode=0' \
        'tie = tag=random' 'expect = tag_out=tag' >pair.ini
}

@test "a pass that is no proof says why and what it can miss, and --require proof refuses it" {
    pair "idle <= 0;" # no other test leaves a netlist of this one in the cache
    echo 'range = x=0x3C000000:0x3C00FFFF' >>pair.ini
    mkdir bin
    printf '%s\n' '#!/bin/sh' 'case "$*" in *.ys) echo "ERROR: unreadable" >&2; exit 1 ;; esac' \
        "exec $(command -v yosys) \"\$@\"" >bin/yosys
    chmod +x bin/yosys
    PATH=$PWD/bin:$PATH check 0 check --config pair.ini --html page.html
    for output in "$output" "$(<page.html)"; do
        says "Not proved: f16x2 to e5m2x2"
        says "ERROR: unreadable"
        says "two or more elements together"
    done
    PATH=$PWD/bin:$PATH check 2 check --config pair.ini --require proof
    says "--require proof is not met"
    run -2 cvtsim merge report.json
    says "ERROR: unreadable"
    run -2 cvtsim check --config pair.ini --require luck
    says "'luck' is not one of proof"
}

@test "simulation reaches a fault after a long stall, and one after a long idle gap" {
    pair
    check 0 sim f16x2_to_e5m2x2 --config pair.ini
    pair "if (stalled == 290) tag_out[2] <= 0;"
    check 1 sim f16x2_to_e5m2x2 --config pair.ini
    causes expect=1
    replays
    pair "if (idle >= 290 && in_valid) y[8] <= !x[24];"
    check 1 sim f16x2_to_e5m2x2 --config pair.ini
    causes handshake=1
}

@test "a fault of mixing names the lane or the port that changes" {
    pair "last <= mode; if (in_ready && last != mode) y[8] <= !x[24];"
    sed -i 's/^  logic \[8:0\]/  logic last;&/' pair.sv
    sed -i '/mode=0/d' pair.ini
    printf '%s\n' '[tininess before] tie = mode=0' '[tininess after] tie = mode=1' >>pair.ini
    check 1 check --config pair.ini
    report '[.cases[].causes[]] | length == 2 and all(.cause == "mixed-modes" and .example.lane == 1)'
    caster "{8'hFF, y, flags, tag_q}" "{8'hFF, y, flags, tag_q ^ {3'd0, rm_i != rm_q}}"
    check 1 check f16_to_e5m2 --config caster.ini
    report '.cases[0].causes[0].example | .seen != .alone and all(.seen, .alone; test("^tag_o=.$"))'
}

@test "options for some cases are printed as a section, which mends them when it is pasted" {
    caster "to_e4m3 ? 7'h7F : 7'h7E" "7'h7F"
    check 1 check --config caster.ini --ops 'f16_to_{e5m2,e4m3}' --round rtz
    says "to paste  [dst e5m2]"
    sed -n '/to paste/,/^$/ s/^.\{14\}//p' <<<"$output" >>caster.ini
    check 0 check --config caster.ini --ops 'f16_to_{e5m2,e4m3}' --round rtz
}

@test "the cases that a time-out leaves unstarted share one line" {
    caster
    local command=(check --config caster.ini --ops 'f16_to_{e5m2,i8}' --waive mixed-modes --jobs 1)
    check 0 "${command[@]}" # which builds it
    mkdir bin
    for tool in abc berkeley-abc yosys-abc; do
        printf '%s\n' '#!/bin/sh' 'exec sleep 60' >bin/$tool
    done
    chmod +x bin/*
    PATH=$PWD/bin:$PATH check 2 "${command[@]}" --timeout 6
    report '[.cases[1:][].error] | length == 5 and unique == ["not started, since the run timed out after 6 s"]'
    [[ $(grep -c "not started" <<<"$output") == 1 ]]
}
