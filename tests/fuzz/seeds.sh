#!/bin/bash
# seeds.sh FOLDER: writes valid inputs for each target into FOLDER/TARGET, with cvtsim from PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"/{vectors,options,reports,netlists,cells}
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

for file in "$root"/rtl/*.ini "$root"/docs/examples/designs/*.ini "$root"/tests/robust/format1/options.ini; do
    seed "options/${file##*/}" 0 <"$file"
done
printf '[scale {-2..1}]\n[dst {i,u}{8,16} e4m3] tie = a=1\n[daz on]\n' | seed options/lists 0

jq -c . "$root/tests/robust/format1/report.json" | seed reports/one 0
jq -jc '.shard.count = 2 | ., "\f", .shard.index = 1' "$root/tests/robust/format1/report.json" |
    seed reports/two 0
# Changing bytes seldom changes the shape of JSON, so each value in turn gets a wrong one.
jq -r 'paths as $path | (delpaths([$path]), setpath($path; -1, "", [1])) | "0" + tojson' \
    "$root/tests/robust/format1/report.json" | split --lines=1 - reports/reshaped-

printf 'aig 5 2 1 1 2\n10 1\n9\n\002\002\001\003i0 a\nl0 q\no0 y\nc\n' | seed netlists/small 0

seed cells/small 0 <<'RTLIL'
module \top
  attribute \src "design.sv:3.1-3.9"
  wire width 4 input 1 \x
  attribute \init 4'01x0
  wire width 4 output 2 \y
  memory width 4 size 2 \table
  cell $add $1
    parameter \A_SIGNED 0
    connect \A { \x [2:0] 1'1 }
    connect \B 4'0110
    connect \Y \y
  end
  cell $meminit $2
    parameter \MEMID "\\table"
    connect \DATA \x
  end
  connect \y [0] \x [3]
end
RTLIL
