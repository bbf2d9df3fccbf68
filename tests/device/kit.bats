#!/usr/bin/env bats
# A kit's host side, with the model standing in for the device (stand_in.c).
load ../common

export NVCC=$BATS_TEST_DIRNAME/stand_in.sh HIPCC=$BATS_TEST_DIRNAME/stand_in.sh

# Each kit is written, compiled and run once. The tests then run its host again.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    local -A ops=(
        [gfx950]='cdna4.v_cvt_{f32_fp8,pk_{fp8,bf8}_f32,sr_fp8_f32,scalef32_{pk_f16_fp{4,8},pk32_f32_fp6}}'
        [sm_90]='f32_to_{tf32,u64} f32x2_to_e4m3x2'
    )
    cvtsim kit gfx942 -o gfx942
    for target in "${!ops[@]}"; do
        cvtsim kit "$target" -o "$target" --ops "${ops[$target]}"
    done
    cvtsim kit sm_89 -o sweep --ops e4m3x2_to_f16x2 --every-input
    UNIT=cdna3 CC='cc -Wall -Wextra -Werror' sh gfx942/run.sh >gfx942.log
}

# host KIT STATUS [PLANTED]: the host is the same for every target.
host() {
    local -A units=([gfx942]=cdna3 [gfx950]=cdna4)
    [[ -e vectors.txt ]] || cp "$BATS_FILE_TMPDIR/$1/vectors.txt" .
    UNIT=${units[$1]:-} PLANTED=${3:-} run "-$2" "$BATS_FILE_TMPDIR/gfx942/host"
}

# The assumptions and their outcomes in the last run, on one line.
outcomes() {
    grep -oE '^[AB][0-9] +(holds|REFUTED|OPEN|not run)' <<<"$output" | xargs
}

# ver puts the mismatches in results.txt down to just these assumptions.
ver_blames() {
    run -1 cvtsim ver results.txt --json report.json
    report "[.cases[].causes[].cause] | unique | join(\" \") == \"$1\""
}

@test "one command runs the published vectors and the probes, and ver reads what it leaves" {
    run -0 cat "$BATS_FILE_TMPDIR/gfx942.log"
    says "device  the model"
    says "PASS: of the instructions, 8 agree, 0 differ and 0 were not run"
    [[ $(outcomes) == "A1 holds A2 holds A3 holds A4 holds A5 holds" ]]

    cp "$BATS_FILE_TMPDIR/gfx942/results.txt" .
    { cat "$ROOT"/vectors/cdna3/*.txt && sed -n 's/^cdna3[^ ]* //p' "$ROOT/vectors/probes.txt"; } |
        grep -v '^//' | sort >published
    sed '/^[#/]/d; s/ #.*//' results.txt | sort | cmp - published
    run -0 cvtsim ver results.txt --json report.json
    report "(.cases | length) == 8 and .checked == $(wc -l <published)"
    run -0 cvtsim ver cdna3 results.txt
}

@test "the other reading of each of CDNA3's assumptions refutes it, and no other" {
    local all="A1 holds A2 holds A3 holds A4 holds A5 holds"
    for name in A{1..5}; do
        host gfx942 1 "$name"
        [[ $(outcomes) == "${all/$name holds/$name REFUTED}" && $output != *But* ]]
        # ver judges one vector at a time, and other random bits explain some of A3's too.
        ver_blames "${name/A3/A1 A3}"
    done
}

@test "the same for CDNA4" {
    local all="B1 holds B2 holds B3 holds B4 holds B5 holds B6 holds"
    host gfx950 0
    [[ $(outcomes) == "$all" ]]
    for name in B{1..6}; do
        host gfx950 1 "$name"
        wanted=${all/$name holds/$name REFUTED}
        # B6's probe gives NaNs, and so cannot agree if they are not those of B1.
        [[ $name != B1 ]] || wanted=${wanted/B6 holds/B6 OPEN}
        [[ $(outcomes) == "$wanted" && $output != *But* ]]
        ver_blames "$name"
    done
}

@test "an assumption does not hold on its probes alone, nor without them" {
    host gfx950 1 "B4 for large values"
    [[ $(outcomes) == *"B3 holds B4 OPEN B5 holds"* ]]
    cvtsim kit gfx942 -o kit --ops cdna3.v_cvt_f32_bf8
    cp kit/vectors.txt .
    host gfx942 0
    [[ $(outcomes) == "A1 not run A2 not run A3 not run A4 not run A5 not run" ]]
}

@test "one wrong bit fails its instruction, and ver names its line" {
    host gfx942 1 last-bit
    says "DIFFERS in 1 vectors"
    says "FAIL: of the instructions, 7 agree, 1 differ"
    says "But 1 vectors that rest on no assumption differ"
    line=$(tail -n +2 results.txt | cmp - vectors.txt | grep -o '[0-9]*$')
    run -1 cvtsim ver results.txt
    says "results.txt:$((line + 1))"
}

@test "NVIDIA: what the target lacks is not run, and ver finds the option that a device has" {
    host sm_90 0
    [[ $output =~ cvt.rn.satfinite.tf32.f32\ +not\ run:\ needs\ sm_100 ]]
    says "9 agree, 0 differ and 2 were not run"
    run -0 cvtsim ver - --json report.json <results.txt
    report '(.cases | length) == 9'
    host sm_90 1 daz
    run -1 cvtsim ver results.txt
    says "--daz"
}

@test "a sweep finds an input that the vectors lack, and hands its block to ver" {
    host sweep 0
    says "65536 swept  agrees"
    host sweep 1 one-input
    says "DIFFERS in 0 vectors and 1 blocks"
    run -1 cvtsim ver results.txt --json report.json
    report '.mismatches == 1 and .checked == 256 + 65536'
    says "x=1234"
}

@test "no device, a failed launch or a missing kernel is an error, and leaves no results" {
    for fault in no-device failed-launch; do
        touch results.txt
        host gfx942 2 "$fault"
        [[ $output != *PASS* && $(ls) == vectors.txt ]]
    done
    rm vectors.txt
    cp "$BATS_FILE_TMPDIR/gfx950/vectors.txt" .
    host gfx942 2
    says "invalid device function"
    [[ $(ls) == vectors.txt ]]
}

@test "so is a missing compiler, and a runtime that exits as if there were a verdict" {
    cp -r "$BATS_FILE_TMPDIR/gfx942" kit
    HIPCC=no-such-compiler run -2 sh kit/run.sh
    says "the kit did not compile"
    [[ ! -e kit/results.txt ]]
    for status in 0 1; do
        UNIT=cdna3 PLANTED="exit $status" run -2 sh kit/run.sh
        says "there is no verdict"
    done
}

@test "so are vectors that were cut short or damaged" {
    # shellcheck disable=SC2016
    for damage in '$d' '100,$d' 100d '100s/ / G/' '100s/ / 0 /' '/^#kernel/d' '1,$d'; do
        sed "$damage" "$BATS_FILE_TMPDIR/sweep/vectors.txt" >vectors.txt
        host sweep 2
        [[ ! -e results.txt ]]
    done
}

@test "ver without an op refuses what its headers do not account for" {
    { cvtsim gen f32_to_e4m3 --count 3 && cvtsim gen f32_to_e4m3 --count 3 --round rtz; } >both.txt
    run -0 cvtsim ver both.txt
    run -2 cvtsim ver both.txt --round rtz
    says "--round needs an op"
    while read -r damage complaint; do
        sed "$damage" both.txt >damaged.txt
        run -2 cvtsim ver damaged.txt
        says "$complaint"
    done <<'TABLE'
7d              damaged.txt:7: the header says count=3, but there are 2
5d              the header says count=3, but there are 6
1d              does not open with a header
d               does not open with a header
5s/rtz/rtq/     damaged.txt:5: the header is not
5s/f32.*//      damaged.txt:5: the header is not
5s/=3/=0/;6,8d  no vector was checked
TABLE
}

@test "ver reads the results as people save them, but not cut between two instructions" {
    cvtsim gen f32_to_e4m3 --count 3 | sed '1i #device one\n#instruction first' >results.txt
    cvtsim gen f16_to_e5m2 --count 2 | sed -e '1i #instruction second' -e '$a #end' >>results.txt
    while read -r change; do
        sed "$change" results.txt >saved.txt
        run -0 cvtsim ver saved.txt --json report.json
        report '[.cases[].checked] == [3, 2]'
    done <<'TABLE'
s/^/  /
1s/^/ \t\n/
/cvtsim/s/^/\xEF\xBB\xBF/
/^[#/]/{s/.*/"&",,/;b}; s/ /,/g
TABLE
    head -n 6 results.txt >cut.txt
    run -2 cvtsim ver cut.txt
    says "cut.txt has no line #end after its last #instruction"
}

@test "kit refuses what it cannot write, and a folder of other files" {
    mkdir mine && echo mine >mine/README
    while IFS='|' read -r arguments complaint; do
        # shellcheck disable=SC2086
        run -2 cvtsim kit $arguments
        says "$complaint"
    done <<'TABLE'
gfx90a -o kit|needs a target
sm_70 -o kit|needs a target
sm_90|needs a folder
sm_90 -o mine|holds other files
gfx942 -o kit --every-input|is for NVIDIA
sm_80 -o kit --ops f32x2_to_e4m3x2|sm_80 has no instruction for
TABLE
    [[ ! -e kit && $(cat mine/*) == mine ]]
}
