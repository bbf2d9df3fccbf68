#!/usr/bin/env bats
# Stalls, resets, depth, and what is guessed about them.
load verdicts

@test "a stalled result holds, and valid does not wait for ready, unless the handshake is loose" {
    local command
    for command in sweep prove; do
        ends 1 "out_valid waits for out_ready" $command "$OP" --rtl stall.v
        replay_fails
        ends 1 "the result changed while it was stalled" $command "$OP" --rtl stall.v -D DATA
        replay_fails
    done
    passes prove "$OP" --rtl stall.v --handshake loose
    passes sim "$OP" --rtl stall.v -D DATA --handshake loose
}

@test "one cycle of reset empties a design, unless it is given more" {
    local command
    for command in sweep prove; do
        ends 1 "handshake: " $command "$OP" --rtl no_reset.v
        passes $command "$OP" --rtl no_reset.v --reset-cycles 3
        says "under --reset-cycles 3"
    done
    ends 1 "handshake: " prove "$OP" --rtl no_reset.v --reset-cycles 2
}

@test "guesses are confirmed by running the design" {
    passes sweep "$OP" --rtl busy.v
    says "--port in_ready=~busy"
    passes sweep "$OP" --rtl reset_name.v
    sed -i 's/rst_local/rst_n/g' reset_name.v
    passes prove "$OP" --rtl reset_name.v
    report '.design.assumed | index("--reset rst_n") and (index("--reset-n rst_n") | not)'
}

@test "a guess that does not hold is not the design's fault" {
    design 'input clk, rst, valid, input [15:0] x, output reg vld, output reg [7:0] y' \
        'always @(posedge clk) {vld, y} <= {rst || !valid, ref8(x)};'
    ends 2 "--port 'out_valid=~vld'" sim "$OP" --rtl top.v
    passes sim "$OP" --rtl top.v --port out_valid=~vld
    design 'input clk, rst, start, input [15:0] x, output busy, output reg done, output reg [7:0] y' \
        'always @(posedge clk) {done, y} <= {!rst && start, ref8(x)}; assign busy = done;'
    ends 2 "--ignore busy" sim "$OP" --rtl top.v
    passes sim "$OP" --rtl top.v --ignore busy
    ends 2 "does not take a start on every cycle" sim "$OP" --rtl busy.v --ignore busy
}

@test "deep pipelines work" {
    passes sweep "$OP" --rtl deep.v --latency 200
    report '.design.engine == "netlist"'
    passes prove "$OP" --rtl deep.v
    report '.design.latency == 200'
    passes prove "$OP" --rtl deep.v -D VALID
    ends 1 "the cycle model says" sim "$OP" --rtl deep.v -D VALID --latency 199
}
