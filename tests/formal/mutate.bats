load ../common

scores_full() {
    run -0 cvtsim mutate "$1" --vectors "$ROOT/vectors/$1" --mutants "$2" --seed "${MUTANT_SEED:-1}" --json report.json
    report '.killed >= 2000 and .killed + .equivalent == .mutants'
}

@test "the published suite catches every mutant of the CDNA3 unit" {
    scores_full cdna3 3200
}

@test "the published suite catches every mutant of the Ascend unit" {
    only_if_long
    scores_full ascend 3200
}

@test "the published suite catches every mutant of the CDNA4 unit" {
    only_if_long
    scores_full cdna4 3200
}

@test "weak vectors leave survivors, each with its line and a vector that catches it" {
    cvtsim gen f32_to_e4m3 --suite uniform --count 200 -o weak.txt
    run -1 cvtsim mutate f32_to_e4m3 --vectors weak.txt --mutants 400 --json report.json
    report '.killed + .equivalent + (.survivors | length) == .mutants and (.survivors | length) > 20'
    report 'all(.survivors[]; (.source | test("rtl/cvt_\\w+\\.sv:\\d+$")) and .vector != null)'
    jq -r '.survivors[].vector' report.json >mended.txt
    run -0 cvtsim mutate f32_to_e4m3 --vectors weak.txt --vectors mended.txt --mutants 400
}

@test "a design that is wrong to begin with gets no score" {
    plant cvt_round.sv 'guard && (sticky || odd_i)' 'guard'
    run -1 cvtsim mutate bf16_to_e2m1 --config rtl/element.ini --mutants 20 --json report.json
    report '.mismatches > 0 and .killed == null'
}
