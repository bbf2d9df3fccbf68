#!/bin/bash
# seeds.sh FOLDER: writes valid inputs for each target into FOLDER/TARGET, with cvtsim from PATH.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"/{vectors,options,words,lists,reports,trees,netlists,cells,kit}
cd "$1"

# seed FILE CHOICE: standard input, after the byte that chooses the target's options.
seed() {
    { printf '%b' "\\x$(printf %02x "$2")" && cat; } >"$1"
}

# These bits of the choice are those of vectors.c.
operands=0x10 results=0x18 binary=0x20 prefixed=0x40 by_headers=0x80
choice=0
for op in f16_to_e5m2 f64_to_e2m1 cdna3 ascend cdna4 f32_to_i8 bf16_to_mxe2m1 nvfp4_to_f16; do
    for format in text memh csv; do
        cvtsim gen $op --count 3 --format $format | seed vectors/$op.$format $choice
    done
    cvtsim gen $op --count 3 --format bin | seed vectors/$op.bin $((choice + binary))
    cvtsim gen $op --count 3 --operands-only | seed vectors/$op.operands $((choice + operands))
    cvtsim gen $op --count 3 --bare | sed 's/^/v: /' | seed vectors/$op.log $((choice + prefixed))
    choice=$((choice + 1))
done
{ echo '#device one' && cvtsim gen f16_to_e5m2 --count 1 && cvtsim gen f16_to_e5m2 --count 1 --daz &&
    cvtsim gen cdna3.v_cvt_f32_fp8 --count 2; } | seed vectors/device $((by_headers))
printf '3C 00\n3C 01\n' | seed vectors/results $((results))
printf 'time x y\n10 3C00 3C\n' | seed vectors/names $((results))
printf '@0 3C00_3C\n/* a\nb */ @1 3C00_3C\n' | seed vectors/addresses 0
printf "v: x=3C00 y = 8'b0011_1100\\nReport counts by id\\n[v:] 1\\n" | seed vectors/uvm $((prefixed))
# Ascend's vectors as they were before it gained three operands.
printf '0 %0512d %064d 0 0 %0512d\n' 0 0 0 | seed vectors/earlier 3
head -c 547 /dev/zero | seed vectors/earlier.bin $((3 + binary))
printf 'x;y\r\n0x3c_00;"3x" # note\r\n' | seed vectors/loose 0
printf '3C00 3C\n' | iconv -t utf-16 | seed vectors/utf16 0

for file in "$root"/rtl/*.ini "$root"/docs/examples/designs/*.ini "$root"/tests/robust/format1/options.ini; do
    seed "options/${file##*/}" 0 <"$file"
done
printf '[scale {-2..1}]\n[dst {i,u}{8,16} e4m3] tie = a=1\n[daz on]\n' | seed options/lists 0
# These connect all of the design in options.c.
wired() {
    { printf '%s\n' 'tie = request=random' 'tie = codes=0' 'ignore = answer' && cat; } | seed "options/$1" 0
}
wired element <<'INI'
ops = f16_to_{e4m3,e5m2}
port = x=request.word.bits[15:0]
port = y=~answer[0][0+:8]
port = flags.inexact=answer[1][0]
range = x=-1:2.5
waive = tie, latch:a.sv:12
timing = wsbg
tie-values = request=1,0x2
expect = answer[2]=request.word.bytes[1]
INI
wired modes <<'INI'
ops = f16_to_e4m3
port = x=request.word.bytes[1:0]
port = y=answer[3]
port = scale=request.mode
tie = codes[1]=${DST_BITS}
expect = answer[0]=8'h1F
latency = 2
[round rtz rne]
tie = codes[2]=(1<<2)
INI
wired block <<'INI'
ops = bf16_to_mxe2m1
block-size = 4
beats = 2
scale-code = signed
scale-nan = -128
port = x=request.word
port = y=answer[0]
port = scale=answer[1]
range = x=0x10:0x20
tie = codes[1]=${BLOCK_SIZE}
INI
wired unit <<'INI'
ops = cdna3.v_cvt_f32_fp8
port = src0=request.word
port = dst[31:0]=answer
set = sel=1
over = src0
INI

while read -r op words; do
    printf '%s' "$op $words" | seed "words/$op" 0
done <<'TABLE'
f32_to_e4m3                   --round sr --sr-width 4 --nan 0x7F --scale -3 x=1.5e-3 seed=7
ue5m2b-3fn-nosub-pad1_to_u12  --flags none,inf-silent x=0x1E
binary8p4sex2_to_hif8x2       --daz x=1,-inf
classify_float8_e4m3fnuz      x=nan
bf16_to_mxint8                --block-size 2 --scale-rule ceil --block-fill any --int-min -127 x=1,2
nvfp4_to_f32                  scale=0x38 tensor=2.5
cdna4                         op=3 src0=0x1
ascend.f32_to_hif8            src=1,2 round=1
TABLE

seed lists/all 0 <<'LIST'
// A comment
+incdir+${SOURCES}+. +define+A=1+B +libext+.v -sv
-DC -I sources -y $(SOURCES) /* and
another */ -v "sources/b.sv"
-F sources/b.f a.sv # one more
LIST
printf '@0 // table\n00 1F /* a */ 2_0\n@3 FF\n' | seed lists/table 1

jq -c . "$root/tests/robust/format1/report.json" | seed reports/one 0
jq -jc '.shard.count = 2 | ., "\f", .shard.index = 1' "$root/tests/robust/format1/report.json" |
    seed reports/two 0
# A check of two cases, one of them wrong, with what only a run on a design would add.
check=$(
    { cvtsim gen e5m2x2_to_e2m1x2 --count 3 &&
        cvtsim gen e5m2x2_to_e2m1x2 --count 3 --round rup | sed 1s/rup/rdn/; } |
        { cvtsim ver - --json - 2>/dev/null || [[ $? == 1 ]]; } | jq -c '
        {design: {name: "a", built_in: false, engine: "ABC", latency: 2, assumed: ["--clock c"],
                  open_outputs: ["z"]},
         scope: {ties: ["[round rdn] --tie a=1"], sources: [{path: "a.sv", sha256: "01"}]}} as $design |
        . + $design | .cases[1] += $design + {
            hazards: [{status: "waived", kind: "x", file: "a.sv", line: 1, text: "x", waiver: "x:a.sv"}],
            trace: {vectors: ["00"], timing: "g", replay: "cvtsim"}}'
)
cvtsim merge <(echo "$check") >/dev/null || [[ $? == 1 ]]
seed reports/check 0 <<<"$check"
# Changing bytes seldom changes the shape of JSON, so each value in turn gets a wrong one.
jq -r 'paths as $path | (delpaths([$path]), setpath($path; -1, "", [1])) | "0" + tojson' \
    "$root/tests/robust/format1/report.json" - <<<"$check" | split --lines=1 -a 3 - reports/reshaped-

seed trees/xml 0 <<'XML'
<verilator_xml><files><file id="c" filename="a.sv"/><file id="d"/></files><netlist>
<module loc="c,1,8,1,9" name="a"><var name="x" dtype_id="1" dir="input" pinIndex="1"/>
<contassign loc="d,2,1,2,2"><const name="4&apos;b10xz"/><varref name="x"/></contassign>
<instance defName="a"><port name="__pinNumber1" portIndex="1"/></instance>
<readmem><const name="&quot;a\n.hex&quot;"/><const name="16&apos;sh612e"/></readmem></module>
<basicdtype id="1" name="logic" left="3" right="0"/></netlist></verilator_xml>
XML
seed trees/json 1 <<'JSON'
{"type":"NETLIST","files":{"e":{"filename":"a.sv"}},"modulesp":[{"type":"MODULE","name":"a",
"loc":"e,1:8,1:9","stmtsp":[{"type":"VAR","name":"x","addr":"(A)","dtypep":"(B)"},
{"type":"IF","condp":[{"type":"VARREF","varp":"(A)"}],"thensp":[{"type":"CONST","name":"\\\"a\\\""}]}]},
{"type":"PACKARRAYDTYPE","addr":"(B)","rangep":[{"type":"RANGE",
"leftp":[{"type":"CONST","name":"?32?'sh3"}],"rightp":[{"type":"CONST","name":"32'h0"}]}]}]}
JSON

seed kit/small 0 <<'VECTORS'
#assumption A1
#assumption A2
#instruction one
// cvtsim 1 f16_to_e5m2 count=3
#kernel one
0000 00
3C00 3C # assumes A1
7C00 7C # assumes A1 A2; probes A2: what it means
#sweep 0 10 1234
#not-run two needs more
#end
VECTORS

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
