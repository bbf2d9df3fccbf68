# The verdict of a whole check, on the terminal, in JUnit and through merge.
load reports

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cases_of_faulty_unit >faulty
    jq -c 'select(.op | endswith("f32"))' faulty >right
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp "$BATS_FILE_TMPDIR"/{faulty,right} .
}

# drawn STATUS CASES [FILTER]
drawn() {
    as_check "${3-}" <"$2" >check.json
    run "-$1" cvtsim merge check.json --json report.json --junit report.xml
}

xml() {
    [[ $(xmllint --xpath "$1" report.xml) == "$2" ]]
}

fits_the_terminal() {
    ! grep -v '^    replay \|^[A-Z ]*: ' <<<"$output" | grep -q '.\{101\}'
}

@test "a fault is given once, with the cases that share it" {
    drawn 1 faulty
    says "bf16_to_e5m2      proved  FAIL    FAIL"
    says "fault 1, inf: infinite inputs that become finite, in 8 cases
    cases     bf16, e4m3ieee to f16, e5m2 under --round rtz, rdn"
    [[ $(count_of "become finite") == 1 && $(count_of "is a departure from") == 1 ]]
    [[ ${lines[-1]} == "FAIL: 18 cases, 8 failed, 10 proved ("*"), under --tie enable=1 [dst i8] --ignore top" ]]
    report '.cases[1] | [.op, .options, .verdict, .method] == ["bf16_to_f16", "--round rtz", "fail", "proof"]'
    xml 'concat(count(//testcase), " ", count(//failure), " ", //@failures)' "18 8 8"
    [[ $(xmllint --xpath '//testcase/@name' report.xml | sort -u | wc -l) == 18 ]]
}

@test "flags that are wrong on the same vectors are one fault, and others are not" {
    a_case f16_to_e4m3 "" --flags overflow-invalid,inf-silent >cases
    drawn 1 cases
    says "fault 1, flags: infinite inputs that fail to raise invalid, in"
    says "fault 2, flags: overflowing inputs that wrongly raise invalid and fail to raise inexact and"
    report '.cases[0].causes | length == 4'
}

@test "modes that are no product of values are named one by one, and all pairs as such" {
    local op
    for op in e5m2_to_{e4m3,e3m2} e4m3_to_{e5m2,e3m2} e3m2_to_{e5m2,e4m3} e3m2_to_f16; do
        a_case "$op" "--round rtz --zero signed" --scale $((${#op} - 11))
        a_case "$op" "--round rtz --zero positive"
        a_case "$op" "--round rup --zero positive" --scale $((${#op} - 11))
    done | jq -c 'del(.nearest, .hints) | .matching_options = null |
                  .causes |= (.[:1] | map(.cause = "value" | .text = "wrong" | .count = 1 | del(.overlap))) |
                  .mismatches = (.causes | length)' >cases
    drawn 1 cases
    [[ $(tr -s ' \n' ' ' <<<"$output") == *"each of e5m2, e4m3, e3m2 to the others under --round rtz --zero signed or --round rup --zero positive example"* ]]
}

@test "a case with no verdict is never a pass, and a failure comes before it" {
    drawn 0 right
    drawn 2 right "$(no_verdict 1) | $(no_verdict 4)"
    says "NO VERDICT: 6 cases, 2 with no verdict, 4 proved"
    says "no verdict on every op under --round rtz: ABC was killed"
    [[ $(count_of "ABC was killed") == 1 ]]
    report '.verdict == "error" and (.cases | length) == 6'
    xml 'count(//error)' 2
    run -2 cvtsim merge report.json
    says "NO VERDICT: 6 cases"
    drawn 1 faulty "$(no_verdict 0)"
    says "no verdict on bf16 to f16 under --round rne: ABC was killed"
}

@test "a report whose case claims more than it found is refused" {
    drawn 2 faulty '.cases[1].verdict = "pass"'
    says damaged
    drawn 2 right '.cases[1].ops[0].checked = 0 | .cases[1].checked = 0'
    says damaged
    drawn 2 right 'del(.cases[1])'
    says damaged
}

# shards COUNT CASES [FILTER]: writes 0.json and so on.
shards() {
    for ((i = 0; i < $1; i++)); do
        as_check "${3:-.} | .shard = {index: $i, count: $1, run: \"a\"} | .case_count as \$n |
                  .cases |= map(select(.case_number % $1 == $i % \$n))" <"$2" >"$i.json"
    done
}

@test "the shards of a check add up to it, and merge takes nothing else" {
    drawn 1 faulty "$(no_verdict 0)"
    shards 3 faulty "$(no_verdict 0)"
    run -1 cvtsim merge 2.json 0.json 1.json --json merged.json
    diff <(jq 'del(.shards)' report.json) <(jq 'del(.shards)' merged.json)

    refuses() { run -2 cvtsim merge "${@:2}" && says "$1"; }
    refuses "shard 1 of 3 is missing" 0.json 2.json
    refuses "shard 2 is repeated" 0.json 1.json 2.json 2.json
    refuses "foreign" 0.json 1.json check.json
    jq '.shard.run = "b"' 2.json >bad.json
    refuses "foreign" 0.json 1.json bad.json
    jq '.error = "the disk is full"' 0.json >bad.json
    refuses "the disk is full" bad.json 1.json 2.json
    jq '.cases[0].case_number = 1' 2.json >bad.json
    refuses "repeats the case" 0.json 1.json bad.json
    shards 3 faulty 'del(.cases[5])'
    refuses "case 5 of 18 is in no shard" 0.json 1.json 2.json
}

@test "of a case that is in several shards, the worst stands" {
    head -n 1 faulty >one
    shards 2 one
    run -0 cvtsim merge 0.json 1.json
    says "PASS: 1 case, 1 proved"
    mv 0.json passed.json
    sed -n 2p faulty >one
    shards 2 one
    run -1 cvtsim merge passed.json 1.json
    run -1 cvtsim merge 1.json passed.json
}

# grid OPS MODES: that many cases, of which the last was swept.
grid() {
    head -n 1 right | jq -c --argjson ops "$1" --argjson modes "$2" '
        range($ops * $modes) as $i | .op = "e4m3fnuz_to_i\($i / $modes | floor + 2)" |
        .mode = "--scale \($i % $modes - 2)" | .options = .mode |
        .method = if $i + 1 == $ops * $modes then "sweep" else "proof" end' >cases
    drawn 0 cases
    fits_the_terminal
}

@test "a matrix of any shape fits in 100 columns, with a cell for each case" {
    grid 1 1
    says "e4m3fnuz_to_i2  swept"
    grid 126 5
    says "p = proved, w = swept"
    [[ $(grep ^e4m3 <<<"$output" | grep -ow '[pw]' | sort | uniq -c | xargs) == "629 p 1 w" ]]
    ((${#lines[@]} < 70))
    grid 2 256
    [[ $(grep ^e4m3 <<<"$output" | grep -ow '[pw]' | sort | uniq -c | xargs) == "511 p 1 w" ]]
    output+=$(printf '\n%101s' .)
    run ! fits_the_terminal
}
