#!/bin/bash
# seeds.sh FOLDER: writes valid inputs for each target into FOLDER/TARGET, with cvtsim from PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"/{vectors,options,reports,netlists,words}
cd "$1"

# seed FILE CHOICE: standard input, after the byte that chooses the target's options.
seed() {
    { printf '%b' "\\x$(printf %02x "$2")" && cat; } >"$1"
}

choice=0
for op in f16_to_e5m2 f64_to_e2m1 cdna3 ascend; do
    for format in text memh csv; do
        cvtsim gen $op --count 3 --format $format | seed vectors/$op.$format $choice
    done
    cvtsim gen $op --count 3 --format bin | seed vectors/$op.bin $((choice + 0x10))
    cvtsim gen $op --count 3 --operands-only | seed vectors/$op.operands $((choice + 4))
    cvtsim gen $op --count 3 --bare | sed 's/^/v: /' | seed vectors/$op.log $((choice + 0x20))
    choice=$((choice + 1))
done
printf 'x;y\r\n0x3c_00;"3x" # note\r\n' | seed vectors/loose 0
printf '3C00 3C\n' | iconv -t utf-16 | seed vectors/utf16 0

for file in "$root"/rtl/*.ini "$root"/tests/robust/format1/options.ini; do
    seed "options/${file##*/}" 0 <"$file"
done

jq -c . "$root/tests/robust/format1/report.json" | seed reports/one 0
jq -jc '.shard.count = 2 | ., "\f", .shard.index = 1' "$root/tests/robust/format1/report.json" |
    seed reports/two 0
# Changing bytes seldom changes the shape of JSON, so each value in turn gets a wrong one.
jq -r 'paths as $path | (delpaths([$path]), setpath($path; -1, "", [1])) | "0" + tojson' \
    "$root/tests/robust/format1/report.json" | split --lines=1 - reports/reshaped-

printf 'aig 5 2 1 1 2\n10 1\n9\n\002\002\001\003i0 a\nl0 q\no0 y\nc\n' | seed netlists/small 0

for operator in add sub mul sll sra xnor; do
    printf '%s\n' '1 sort bitvec 4' '2 sort bitvec 1' '3 sort bitvec 5' '4 input 1 x' '5 const 1 0110' \
        '6 state 1' "7 $operator 1 4 6" '8 slte 2 7 5' '9 ite 1 8 7 5' '10 next 1 6 9' '11 init 1 6 5' \
        '12 concat 3 8 9' '13 slice 1 12 4 1' '14 sext 3 13 1' '15 redxor 2 14' '16 output 15 y' |
        seed words/$operator 0
done
