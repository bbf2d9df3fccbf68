#!/usr/bin/env bats
# The built-in designs in Icarus, which has x and z, under the benches of `cvtsim testbench`.
load ../testbench/testbench

@test "Icarus runs every op of CDNA3, mixed" {
    bench cdna3 --count 200 --latency 3
    passes
    says "1600 vectors checked"
}

@test "Icarus runs every op of CDNA4, mixed" {
    bench cdna4 --count 3 --latency 3
    passes
    says "189 vectors checked"
}

@test "Icarus runs every op of Ascend, mixed" {
    bench ascend --count 10 --latency 1
    passes
    says "140 vectors checked"
}

@test "Icarus fails a planted fault" {
    bench cdna3.v_cvt_pk_fp8_f32 --latency 0
    plant cvt_round.sv 'guard && (sticky || odd_i)' 'guard'
    sed -i "s|[^ ]*/rtl/|$PWD/rtl/|g" commands
    fails "dst_o should be"
}
