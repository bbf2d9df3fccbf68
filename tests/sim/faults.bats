# Faults planted in the RTL, which sim must catch, name and replay.
load ../common

catches() {
    run -1 cvtsim sim cdna3 --config rtl/cdna3.ini --json report.json "${@:2}"
    report "any(.causes[]; .cause == \"$1\") and .causes[0].example.cycle > 0"
    local first
    first=$(jq -r '.causes[0].example | "cycle \(.cycle)"' report.json)
    replay_fails
    says "$first"
}

@test "a wrong tie" {
    plant cvt_round.sv 'guard && (sticky || odd_i)' 'guard && (sticky || !odd_i)'
    catches tie
    report 'all(.ops[]; (.mismatches > 0) == (.op | test("pk_.f8_f32|pk_fp8_f32")))'
}

@test "a lost sticky bit" {
    plant cvt_align.sv '|tail ||' '|(tail << 1) ||'
    catches sticky
}

@test "a clobbered destination byte" {
    plant cvt_cdna3.sv '{old_half[15:8], narrowed[7:0]}' "{8'd0, narrowed[7:0]}"
    catches placement
}

@test "data lost in a stall, with a waveform around it" {
    plant cvt_stage.sv 'load_o = in_valid_i && in_ready_o' 'load_o = in_valid_i'
    catches handshake --wave wave.vcd
    grep -q ' out_ready_i ' wave.vcd
    grep -qx "#$(jq '.causes[0].example.cycle * 10000' report.json)" wave.vcd
    run -0 cvtsim sim cdna3 --config rtl/cdna3.ini --timing steady
}

@test "a result one cycle late" {
    cp -r "$ROOT/rtl" rtl
    catches handshake --param DEPTH=3
    report '.causes[0].text | test("cycle model")'
}

@test "a reset that leaves a stage full" {
    plant cvt_stage.sv "if (!rst_ni) valid_q <= 1'b0;" "if (!rst_ni && out_ready_i) valid_q <= 1'b0;"
    catches handshake
}

@test "a rare fault in a long run with many copies is replayed from its segment" {
    plant cvt_narrow.sv '= special_p ? special_y_p' "= magnitude_p == 8'h55 && negative_p && !inexact_p ? '0 : special_p ? special_y_p"
    run -1 cvtsim sim f32_to_e4m3 --config rtl/element.ini --count 2000000 --json report.json
    cp report.json two_jobs.json
    replay_fails
    says "$(jq -r '.causes[0].example | "cycle \(.cycle)"' report.json)"
    run -1 cvtsim sim f32_to_e4m3 --config rtl/element.ini --count 2000000 --jobs 1 --json report.json
    diff <(jq .causes report.json) <(jq .causes two_jobs.json)
}
