#!/bin/bash
# Times the commands beside the plain Verilator harness, and prints Markdown tables.
set -euo pipefail
build=$1
PATH=$build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

calc() { awk "BEGIN { printf \"%.$1f\", $2 }"; }
best_of_three() { for _ in 1 2 3; do "$@"; done | sort -g | tail -n 1; }
plain() { best_of_three "$build/bench/plain_$1/Vplain"; }

# Sets `seconds` and `megabytes`. The memory is that of the largest process, tools included.
measure() {
    local start=$EPOCHREALTIME
    /usr/bin/time -f %M -o memory "$@" >/dev/null 2>errors || { cat errors >&2; return 1; }
    seconds=$(calc 6 "$EPOCHREALTIME - $start")
    megabytes=$(($(<memory) / 1024))
}

reported_rate() {
    cvtsim "$@" --json report.json >/dev/null 2>errors || { cat errors >&2; return 1; }
    jq '.checked / .seconds' report.json
}

whole_rate() {
    measure "${@:2}"
    calc 0 "$1 / $seconds"
    echo
}

# row CASE PLAIN_RATE RATE
row() {
    echo "| $1 | $(calc 2 "$3 / 1e6") | $(calc 2 "$2 / 1e6") | $(calc 1 "$3 / $2") |"
}

# start ARGUMENTS: once with an empty cache, then again.
start() {
    rm -rf "$work/cold"
    measure cvtsim "$@" --cache "$work/cold"
    local cold=$seconds
    measure cvtsim "$@" --cache "$work/cold"
    echo "| \`$*\` | $(calc 1 "$cold") | $(calc 2 "$seconds") | $megabytes |"
}

printf '\n| one core, unless said | M vectors/s | plain harness | ratio |\n|---|--:|--:|--:|\n'
element=f32_to_e4m3fnuz
lines=20000000
cvtsim gen $element --count $lines -o vectors.txt
row "\`gen $element\`, text" "$(plain element)" "$(best_of_three whole_rate $lines cvtsim gen $element --count $lines)"
row "\`ver $element\`, text" "$(plain element)" "$(best_of_three whole_rate $lines cvtsim ver $element vectors.txt --jobs 1)"
for each in element:$element:100000000 cdna3:cdna3.v_cvt_pk_fp8_f32:10000000 ascend:ascend.bf16_to_e2m1:200000; do
    IFS=: read -r unit op count <<<"$each"
    row "\`sim $op\`" "$(plain "$unit")" "$(best_of_three reported_rate sim "$op" --count "$count" --jobs 1)"
    one=$(best_of_three reported_rate sweep "$op" --jobs 1)
    row "\`sweep $op\`" "$(plain "$unit")" "$one"
    two=$(best_of_three reported_rate sweep "$op" --jobs 2)
    row "the same on two cores, $(calc 2 "$two / $one") times one" "$(plain "$unit")" "$two"
done

printf '\n| command | empty cache, s | cached, s | MB when cached |\n|---|--:|--:|--:|\n'
for op in $element cdna3 ascend; do
    for command in sim sweep prove; do
        start $command "$op"
    done
done

printf '\n| command | ms |\n|---|--:|\n'
for command in "eval $element x=1.3" "list" "explain $element x=1.3" "eval ascend.bf16_to_e2m1 src=1.3" "table $element --runs"; do
    # shellcheck disable=SC2016,SC2086
    measure bash -c 'for _ in {1..100}; do cvtsim "$@"; done' - $command
    echo "| \`$command\` | $(calc 1 "$seconds * 10") |"
done

printf '\n| random vectors, all cores | count | s | MB | ten times the count, s | MB |\n|---|--:|--:|--:|--:|--:|\n'
for each in gen:$element:10000000 gen:f64_to_bf16:10000000 gen:e4m3_to_f32:10000000 gen:cdna3:10000000 gen:ascend:100000 \
    sim:$element:10000000 sim:cdna3:10000000 sim:ascend:100000; do
    IFS=: read -r command op count <<<"$each"
    measure cvtsim "$command" "$op" --count "$count"
    measure cvtsim "$command" "$op" --count "$count"
    small="$(calc 2 "$seconds") | $megabytes"
    measure cvtsim "$command" "$op" --count "${count}0"
    echo "| \`$command $op\` | 10^$((${#count} - 1)) | $small | $(calc 2 "$seconds") | $megabytes |"
done
