#!/usr/bin/env bats
# Shards add up to one run, and merge takes nothing else.
load ../robust/helpers

# in_shards COUNT ARGUMENTS...: writes 0.json and so on.
in_shards() {
    for ((i = 0; i < $1; i++)); do
        cvtsim "${@:2}" --shard "$i/$1" --json "$i.json" >/dev/null || (($? == 1))
    done
}

findings() {
    jq -S '{verdict, checked, mismatches, waived, ops, examples, matching_options,
            causes: [.causes[] | {op, cause, count, waived, ranges}]}' "$1"
}

# adds_up STATUS ARGUMENTS...
adds_up() {
    run "-$1" cvtsim "${@:2}" --json whole.json
    in_shards 3 "${@:2}"
    ends "$1" "" merge 2.json 0.json 1.json
    diff <(findings whole.json) <(findings report.json)
}

@test "the shards of a sweep add up" {
    adds_up 0 sweep "$OP" "${DESIGN[@]}"
    report '.checked == 65536 and .shards == 3'
    adds_up 1 sweep "$OP" "${DESIGN[@]}" -D SOME_WRONG
    report '.causes | length == 2'
    adds_up 1 sweep "$OP" "${DESIGN[@]}" --round rna
    report '.matching_options == "--round rne"'
}

@test "the shards of a simulation add up" {
    adds_up 1 sim "$OP" "${DESIGN[@]}" -D SOME_WRONG
    adds_up 1 sim "$OP" "${DESIGN[@]}" -D SOME_WRONG --count 100001 --seed 5
    cvtsim gen "$OP" -o corners.txt
    adds_up 1 sim "$OP" "${DESIGN[@]}" -D SOME_WRONG --vectors corners.txt
}

@test "the shards of a file add up, with waivers too" {
    cvtsim gen "$OP" --round rna --overflow saturate --suite exhaustive --bare -o theirs.txt
    adds_up 1 ver "$OP" theirs.txt
    mapfile -t waivers < <(jq -r '.causes[] | "--waive=" + .cause' report.json)
    adds_up 0 ver "$OP" theirs.txt "${waivers[@]}"
    cvtsim gen cdna3 --count 5000 | sed '2~500s/.$/F/' >unit.txt
    adds_up 1 ver cdna3 unit.txt
}

@test "merge refuses a missing, repeated, damaged or failed shard" {
    cvtsim gen "$OP" --count 30 -o good.txt
    in_shards 3 ver "$OP" good.txt
    ends 2 "needs the JSON reports" merge
    ends 2 "shard 1 of 3 is missing" merge 0.json 2.json
    ends 2 "shard 2 is repeated" merge 0.json 1.json 2.json 2.json
    ends 2 "cannot read absent.json" merge 0.json 1.json absent.json

    refuses() { ends 2 "$1" merge 0.json 1.json bad.json; }
    : >bad.json
    refuses "not JSON"
    head -c 200 2.json >bad.json
    refuses "not JSON"
    echo '[]' >bad.json
    refuses "not a report"
    jq '.format = 2' 2.json >bad.json
    refuses "format version 2"
    jq '.checked += 1' 2.json >bad.json
    refuses damaged
    jq '.verdict = "fail"' 2.json >bad.json
    refuses damaged
    run -2 cvtsim ver "$OP" absent.txt --shard 2/3 --json bad.json
    refuses "ended in an error"
    cvtsim ver "$OP" good.txt --json bad.json
    refuses "not of a shard"
}

@test "merge refuses a shard of another run" {
    foreign() {
        cvtsim "$@" --json other.json >/dev/null || (($? == 1))
        ends 2 "other.json is foreign" merge 0.json other.json
    }
    in_shards 2 sim "$OP" "${DESIGN[@]}" --count 100
    for option in --seed=2 --count=101 --round=rna -DSOME_WRONG --range=x=0x0:0xFF --shard=1/3 \
        --timing=steady --suite=uniform; do
        foreign sim "$OP" "${DESIGN[@]}" --count 100 --shard 1/2 $option
    done
    foreign sweep "$OP" "${DESIGN[@]}" --shard 1/2

    cvtsim gen "$OP" --count 30 -o a.txt
    cvtsim gen "$OP" --count 30 --seed 2 -o b.txt
    in_shards 2 ver "$OP" a.txt
    foreign ver "$OP" b.txt --shard 1/2
    cvtsim ver "$OP" --shard 0/2 --json 0.json <a.txt
    foreign ver "$OP" --shard 1/2 <b.txt
    cvtsim ver "$OP" --shard 0/2 --json 0.json < <(cat a.txt)
    foreign ver "$OP" --shard 1/2 < <(cat b.txt)
    cvtsim ver "$OP" --shard 1/2 --json 1.json < <(cat a.txt)
    ends 0 PASS merge 0.json 1.json
}

@test "gen gives the same bytes with any number of jobs, and in shards" {
    for words in "$OP --suite exhaustive" "f32_to_e4m3 --round sr --count 300001 --format bin" \
        "cdna3 --format memh" "ascend --count 1001 --seed 7"; do
        read -ra arguments <<<"$words --bare"
        cvtsim gen "${arguments[@]}" --jobs 1 >one
        cvtsim gen "${arguments[@]}" --jobs 5 | cmp - one
        for i in 0 1 2; do cvtsim gen "${arguments[@]}" --shard $i/3; done | cmp - one
    done
}
