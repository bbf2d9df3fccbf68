# The units in Verilator.
load ../common

@test "the published suite drives each unit, and closes its coverage" {
    for unit in cdna3 cdna4 ascend; do
        run -0 cvtsim sim $unit --vectors "$ROOT/vectors/$unit" --json report.json
        report '.verdict == "pass" and all(.ops[]; .checked > 100) and (.coverage | length >= 7)'
        report 'all(.coverage[]; .hit == .goals)'
    done
}

@test "a few vectors do not close the coverage" {
    run -0 cvtsim sim cdna3 --count 16 --json report.json
    report 'all(.coverage[]; .hit < .goals)'
}

@test "each op agrees alone, on random vectors" {
    local every=10
    [[ ${LONG:-} ]] && every=1
    for op in $(jq -r '[.files[].op | select(contains("."))] | unique[]' "$ROOT/vectors/manifest.json" | sed -n "1~${every}p"); do
        run -0 cvtsim sim "$op" --count 5000 --json report.json
        report '.checked == 5000'
    done
}

@test "the CDNA3 unit follows the cycle model at every depth" {
    for depth in 0 1 3; do
        run -0 cvtsim sim cdna3 --latency $depth --json report.json
        report ".design.latency == $depth and .coverage.handshake.hit == .coverage.handshake.goals"
    done
}

@test "a golden result that is not the model's is a mismatch" {
    sed '5s/.$/E/' "$ROOT/vectors/cdna3/v_cvt_f32_fp8.txt" >vectors.txt
    run -1 cvtsim sim cdna3.v_cvt_f32_fp8 --vectors vectors.txt
    says "vectors.txt:5"
}

@test "the units synthesize with no latch" {
    mapfile -t sources < <(sed "s|^|$ROOT/rtl/|" "$ROOT/rtl/cvt.f")
    for top in cvt_cdna3 ${LONG:+cvt_cdna4 cvt_ascend}; do
        # shellcheck disable=SC2016
        yosys -q -p "hierarchy -check -top $top; proc; check -assert; "'select -assert-none t:$*latch*' "${sources[@]}"
    done
}
