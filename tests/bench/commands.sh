#!/bin/bash
# Times the commands beside the plain Verilator harness, and prints Markdown tables.
set -euo pipefail
build=$1
root=$PWD
PATH=$build/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_CACHE_HOME=$work/cache

calc() { awk "BEGIN { printf \"%.$1f\", $2 }"; }
best_of_three() { for _ in 1 2 3; do "$@"; done | sort -g | tail -n 1; }
plain() { best_of_three "$build/bench/plain_$1/Vplain" "${@:2}"; }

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
row "\`gen $element\`, text" "$(plain element)" "$(best_of_three whole_rate $lines cvtsim gen $element --count $lines --jobs 1)"
row "\`ver $element\`, text" "$(plain element)" "$(best_of_three whole_rate $lines cvtsim ver $element vectors.txt --jobs 1)"
# sweeps OP SHARDS UNIT PLAIN_ARGUMENTS...
sweeps() {
    row "\`sweep $1\`" "$(plain "${@:3}")" "$(best_of_three reported_rate sweep "$1" --shard "0/$2" --jobs 1)"
}
row "\`sim $element\`" "$(plain element)" "$(best_of_three reported_rate sim $element --count 100000000 --jobs 1)"
row "\`sim cdna3.v_cvt_pk_fp8_f32\`" "$(plain cdna3)" \
    "$(best_of_three reported_rate sim cdna3.v_cvt_pk_fp8_f32 --count 10000000 --jobs 1)"
sweeps $element 1 element
row "the same on two cores" "$(plain element)" "$(best_of_three reported_rate sweep $element --jobs 2)"
sweeps cdna3.v_cvt_pk_fp8_f32 2 cdna3 0
sweeps ascend.bf16_to_e2m1 1 ascend 1
sweeps ascend.f32_to_hif8 32 ascend 6
sweeps cdna4.v_cvt_pk_fp8_f32 32 cdna4 0 1 1
sweeps cdna4.v_cvt_scalef32_pk32_fp6_f16 1 cdna4 15 16
sweeps cdna4.v_cvt_scalef32_sr_pk32_fp6_f32 8 cdna4 32 32

printf '\n| sim, one core | netlist, M vectors/s | Verilator | ratio |\n|---|--:|--:|--:|\n'
for each in $element:100000000 cdna3:10000000 ascend:200000 cdna4:1000000; do
    op=${each%:*} count=${each#*:}
    row "\`$op\`" "$(best_of_three reported_rate sim "$op" --count "$count" --jobs 1)" \
        "$(best_of_three reported_rate sim "$op" --count $((count * 10)) --jobs 1 --engine netlist)"
done

printf '\n| command | empty cache, s | cached, s | MB when cached |\n|---|--:|--:|--:|\n'
for op in $element cdna3; do
    for command in sim sweep prove mutate synth; do
        start $command "$op"
    done
done
for command in sim sweep prove; do
    start $command ascend
done
start sim cdna4
start prove cdna4
start sim f32_to_bf16 --round sr
start sweep f32_to_f16
start prove f64_to_bf16

cp "$root/docs/examples/designs/to_fp8".{sv,ini} .
checking=(cvtsim check f16_to_e4m3 --config to_fp8.ini -D FIXED)
measure "${checking[@]}"
echo '// an edit' >>to_fp8.sv
measure "${checking[@]}"
echo "| \`check\` of the manual's \`to_fp8.sv\` after an edit | | $(calc 2 "$seconds") | $megabytes |"

cvtsim gen $element --count 1 -o one.txt
printf '\n| command | ms |\n|---|--:|\n'
for command in "eval $element x=1.3" "list" "explain $element x=1.3" "eval ascend.bf16_to_e2m1 src=1.3" "explain ascend.bf16_to_e2m1 src=1.3" \
    "table $element --runs" "gen $element --count 1" "ver $element one.txt"; do
    # shellcheck disable=SC2016,SC2086
    measure bash -c 'for _ in {1..100}; do cvtsim "$@"; done' - $command
    echo "| \`$command\` | $(calc 1 "$seconds * 10") |"
done

# growth COMMAND...: its seconds and memory for `count` vectors, then for ten times as many.
growth() {
    local cells='' times
    for times in 1 10; do
        measure bash -o pipefail -c "$*" - "$((count * times))" "$times"
        cells+=" $(calc 2 "$seconds") | $megabytes |"
    done
    echo "$cells"
}

# The longer stream is the same file ten times over, so that no disk has to hold it.
# shellcheck disable=SC2016
repeated='for ((i = 0; i < $2; i++)); do cat vectors.txt; done |'

printf '\n| 10^8 random vectors, s | gen | ver | eval | limit | most MB | most growth |\n|---|--:|--:|--:|--:|--:|--:|\n'
for op in $element "$element --round sr" f64_to_bf16 bf16_to_e2m1 e4m3_to_f32 f32x4_to_e2m1x4 f32_to_i8 \
    i32_to_e4m3 i64_to_bf16 classify_f32 cdna3 ascend; do
    count=10000000 label="\`$op\`"
    [[ $op != ascend ]] || count=100000 label+=", 10^6 registers"
    # shellcheck disable=SC2086
    cvtsim gen $op --count $count -o vectors.txt
    {
        growth "cvtsim gen $op --count \$1"
        growth "$repeated cvtsim ver $op"
        growth "$repeated cvtsim eval $op"
        growth "$repeated wc -l"
    } | awk -F'|' -v label="$label" '{ row = row $3 "|" }
        NR < 4 { if ($4 > most) most = $4; if ($3 / $1 > ratio) ratio = $3 / $1 }
        END { printf "| %s |%s %d | %.1f |\n", label, row, most, ratio }'
done

printf '\n| all cores, cached | count | s | MB | ten times the count, s | MB |\n|---|--:|--:|--:|--:|--:|\n'
# scales LABEL COUNT COMMAND...
scales() {
    count=$2
    bash -c "${*:3}" - "$count" 1 >/dev/null 2>&1 # fills the cache
    echo "| \`$1\` | 10^$((${#count} - 1)) |$(growth "${@:3}")"
}
for each in $element:10000000 f64_to_bf16:10000000 e4m3_to_f32:10000000 cdna3:10000000 ascend:100000; do
    scales "sim ${each%:*}" "${each#*:}" "cvtsim sim ${each%:*} --count \$1"
done
for each in $element:100000 cdna3:100000; do # status 1 is for the survivors
    scales "mutate ${each%:*}" "${each#*:}" "cvtsim mutate ${each%:*} --count \$1 || ((\$? == 1))"
done
cvtsim gen $element --count 1000 -o vectors.txt
for shards in 100 1000; do
    mkdir $shards
    for ((i = 0; i < shards; i++)); do
        cvtsim ver $element vectors.txt --shard $i/$shards --json $shards/$i.json >/dev/null
    done
done
# shellcheck disable=SC2016
scales merge 100 'cvtsim merge $1/*.json'
