#!/usr/bin/env bats
# Bad input files, and outputs that cannot be written.
load helpers

readers_refuse() {
    ends 2 "$2" ver "$OP" "$1"
    ends 2 "$2" sim "$OP" "${DESIGN[@]}" --vectors "$1"
    ends 2 "$2" mutate "$OP" "${DESIGN[@]}" --mutants 10 --vectors "$1"
}

@test "a file without vectors never passes" {
    : >empty.txt
    echo "# only a comment" >comment.txt
    : >empty.bin
    echo "// cvtsim 1 $OP count=0" >header.txt
    readers_refuse header.txt "no vector"
    for file in empty.txt comment.txt empty.bin absent.txt; do
        readers_refuse $file $file
    done
    ends 2 "standard input" ver "$OP" </dev/null
    mkdir folder
    ends 2 folder sim "$OP" "${DESIGN[@]}" --vectors folder
}

@test "a file that was cut short never passes" {
    cvtsim gen "$OP" --count 50 -o whole.txt
    head -n 30 whole.txt >lines.txt
    readers_refuse lines.txt "cut short"
    cvtsim gen "$OP" --count 51 --format bin | head -c 203 >records.bin
    readers_refuse records.bin records.bin
    for bytes in $(seq 2 12); do
        head -c -"$bytes" whole.txt >bytes.txt
        run cvtsim ver "$OP" bytes.txt
        ((status != 0))
    done
}

@test "too few results for the stimulus never pass" {
    cvtsim gen "$OP" --count 50 -o whole.txt
    sed 1d whole.txt | cut -d' ' -f2- | head -n 49 >results.txt
    ends 2 results.txt ver "$OP" --vectors whole.txt results.txt
    ends 2 whole.txt ver "$OP" --prefix absent: whole.txt
}

@test "an empty or cut design never passes" {
    : >empty.sv
    head -n 12 "$ROOT/tests/robust/narrow.sv" >cut.sv
    for command in sim sweep prove mutate; do
        ends 2 "no module" $command "$OP" --rtl empty.sv
        ends 2 cut.sv $command "$OP" --rtl cut.sv
    done
    ends 2 "cannot load" sweep "$OP" --lib empty.sv --symbol f
}

@test "a full standard output is an error" {
    cvtsim gen "$OP" --count 9 -o good.txt
    cvtsim ver "$OP" good.txt --shard 0/1 --json shard.json
    full() { "$@" >/dev/full; }
    for words in "ver $OP good.txt" "merge shard.json"; do
        # shellcheck disable=SC2086
        run -2 full cvtsim $words "${REPORTS[@]}"
        reports_tell 2 "No space left"
    done
    for command in sim sweep prove mutate; do
        run -2 full cvtsim $command "$OP" "${DESIGN[@]}" "${REPORTS[@]}" \
            --config <(echo mutants = 10)
        reports_tell 2 "No space left"
    done
    for words in "gen $OP" "eval $OP x=1" list "table e4m3" --help; do
        # shellcheck disable=SC2086
        run -2 full cvtsim $words
        says "No space left"
    done
}

@test "when one report cannot be written, the other says so, and no pass is printed" {
    cvtsim gen "$OP" --count 9 -o good.txt
    for path in /dev/full absent/report; do
        plant_passing_reports
        run -2 cvtsim ver "$OP" good.txt --json $path --junit report.xml
        [[ $output != *PASS* ]]
        xmllint --xpath '//error/@message' report.xml | grep -F $path
        run -2 cvtsim ver "$OP" good.txt --json report.json --junit $path
        report ".verdict == \"error\" and (.error | contains(\"$path\"))"
    done
    run -2 --separate-stderr cvtsim ver "$OP" good.txt --json - --junit /dev/full
    [[ $(jq -r .verdict <<<"$output") == error ]]
    run -2 cvtsim ver "$OP" good.txt --json ""
}

limited() {
    (ulimit -f "$1" && exec "${@:2}") 2>&1 | cat
    return "${PIPESTATUS[0]}"
}

@test "with no room for any report, those of an older run are removed" {
    cvtsim gen "$OP" --count 9 -o good.txt
    plant_passing_reports
    run -2 limited 0 cvtsim ver "$OP" good.txt "${REPORTS[@]}"
    says "File too large"
    [[ $(ls) == good.txt ]]
}

@test "an output that does not fit leaves the old file as it was" {
    echo old >out.txt
    run -2 limited 8 cvtsim gen "$OP" --count 10000 -o out.txt
    says "File too large"
    [[ $(ls) == out.txt && $(<out.txt) == old ]]
}

@test "a build that does not fit is an error, and the next one is sound" {
    use_own_cache
    for command in sim sweep prove mutate; do
        run -2 limited 4 cvtsim $command "$OP" "${DESIGN[@]}" "${REPORTS[@]}"
        reports_tell 2 ""
    done
    ends 0 PASS prove "$OP" "${DESIGN[@]}"
}

@test "a closed pipe is an error" {
    cvtsim gen f32_to_e4m3 --suite exhaustive 2>errors | head -n 1
    ((PIPESTATUS[0] == 2))
    grep "pipe" errors

    cvtsim gen "$OP" --count 9 -o good.txt
    mkfifo pipe
    # shellcheck disable=SC2094
    exec 7<>pipe 8>pipe 7<&-
    into_pipe() { "$@" >&8; }
    run -2 into_pipe cvtsim ver "$OP" good.txt "${REPORTS[@]}"
    reports_tell 2 pipe
}

@test "an output never replaces an input or another output" {
    cvtsim gen "$OP" --count 9 -o good.txt
    cp good.txt copy.txt
    run -2 cvtsim ver "$OP" good.txt --json ./good.txt
    cmp good.txt copy.txt
    run -2 cvtsim ver "$OP" good.txt --json report --junit ./report
    says "both name"
}

@test "the reports are valid whatever was typed" {
    local odd=$'<a href="x">&amp; ]]> \\ \' %s%n \x01\x1b\n\xff\xc3 \xef\xbf\xbf'
    ends 2 "<a href" ver "$odd"
    ends 2 "<a href" ver "$OP" "$odd"
    ends 2 "<a href" merge "$odd"
    ends 2 "<a href" sim "$OP" --config "$odd"
    ends 2 "<a href" sweep "$OP" "--$odd"
    ends 2 "<a href" prove "$OP" --set "$odd"
    ends 2 "" mutate "$(printf 'é%.0s' {1..9000})"
    echo "3C00 00 00" >"$odd"
    ends 1 FAIL ver "$OP" "$odd"
}

@test "what is past a limit is refused at once" {
    ends 2 "limit of 65536 characters" ver "$OP" < <(yes 0 | tr -d '\n')
    printf 'top = %09000d\n' 0 >long.ini
    ends 2 "long.ini:1: the line is longer" sim "$OP" --config long.ini
    ends 2 "limit of 64 MB" merge /dev/zero
    ends 2 "the limit of a sweep" sweep f64_to_e4m3
    echo 'module wide (input [65536:0] x, output [7:0] y); assign y = x[7:0]; endmodule' >wide.sv
    ends 2 "limit of 65536 bits" sim "$OP" --rtl wide.sv --port 'x=x[15:0]'

    use_own_cache
    stand_in yosys-abc '*small.aig' 'echo "aig 40000000 1 0 0 39999999" >small.aig'
    ends 2 "limit of 33554432 gates" sweep "$OP" "${DESIGN[@]}"
}

@test "files of format 1 still open" {
    local old=$ROOT/tests/robust/format1
    ends 1 FAIL merge "$old/report.json"
    report '.format == 1 and .checked == 4 and .mismatches == 1 and .examples == ["3C80 3C 01"]'
    ends 0 PASS ver "$OP" "$old/vectors.txt" --config "$old/options.ini"
    report '.checked == 4 and .options == "--overflow saturate"'
    ends 0 PASS sim "$OP" --config "$old/options.ini" --vectors "$old/vectors.txt"
}

@test "no-break spaces in an option file are spaces" {
    printf 'round\xC2\xA0=\xC2\xA0rup\n' >pasted.ini
    run -0 cvtsim eval f32_to_e4m3 x=1.01 --config pasted.ini
    says "3F8147AE 39 01"
}
