#!/usr/bin/env bats
load ../common

ORACLES=$ROOT/tests/oracles

# row TEXT: the last `run` printed this line, apart from its spacing.
row() {
    tr -s ' ' <<<"$output" | grep -qxF "$1" || { echo "no row: $1"; return 1; }
}

@test "a format's codes, with ties going to the even ones" {
    run -0 cvtsim table e2m1
    diff - <(head -n 9 <<<"$output" | tr -s ' ') <<'TEXT'
code bits class value what rounds to it
0 0 00 0 zero 0 [0, 0.25]
1 0 00 1 subnormal 0.5 (0.25, 0.75)
2 0 01 0 normal 1 [0.75, 1.25]
3 0 01 1 normal 1.5 (1.25, 1.75)
4 0 10 0 normal 2 [1.75, 2.5]
5 0 10 1 normal 3 (2.5, 3.5)
6 0 11 0 normal 4 [3.5, 5]
7 0 11 1 normal 6 (5, Inf]
TEXT
    row "F 1 11 1 normal -6 [-Inf, -5)"
}

@test "the intervals follow the options" {
    run -0 cvtsim table e2m1 --round rup
    row "5 0 10 1 normal 3 (2, 3]"
    row "D 1 10 1 normal -3 (-4, -3]"
    run -0 cvtsim table e2m1 --round rto
    row "5 0 10 1 normal 3 (2, 4)"
    row "6 0 11 0 normal 4 [4, 4]"
    run -0 cvtsim table e2m1 --flush before
    row "1 0 00 1 subnormal 0.5"
}

@test "special codes" {
    run -0 cvtsim table e4m3fnuz
    row "80 1 0000 000 quiet NaN NaN [-Inf, -248] and [248, Inf]"
    run -0 cvtsim table float8_e5m2
    row "7C 0 11111 00 infinite Inf [61440, Inf]"
    row "7D 0 11111 01 signalling NaN NaN"
    run -0 cvtsim table e8m0
    row "80 10000000 normal 2 [-3, -1.5] and [1.5, 3]"
    run -0 cvtsim table i4
    row "F 1111 normal -1 (-2, -1]"
    cvtsim table f16 -o f16.txt
    [[ $(wc -l <f16.txt) == 65537 ]]
    grep -qE '^7BFF .* 65504 +\(65488, 65520\)$' f16.txt
}

@test "--runs equals the recorded FP8 tables" {
    for format in e4m3 e5m2; do
        cvtsim table "f32_to_$format" --profile ptx --runs |
            diff - "$ORACLES/h100_f32_${format}_rne_sat.runs"
    done
    for format in e4m3 e5m2 e4m3fnuz e5m2fnuz; do
        cvtsim table "f32_to_$format" --runs | diff - "$ORACLES/mldtypes_f32_${format}_rne.runs"
    done
}

@test "--runs equals ml_dtypes' fp6 and fp4 tables, but for positive NaNs" {
    for format in e2m1 e2m3 e3m2; do
        cvtsim table "f32_to_$format" --runs >ours
        sed 's/^7f800001 \(.*\)/7f800001 7fffffff 00\n80000000 \1/' \
            "$ORACLES/mldtypes_f32_${format}_rne.runs" | diff - ours
    done
}

@test "--runs equals HIP's table, but for the tiny inputs that HIP gets wrong" {
    cvtsim table f32_to_e4m3fnuz --profile hip --runs >ours
    sed -e '/^[19][a-c]/d' -e 's/^00000000 1a/00000000 3a/' -e 's/^80000000 9a/80000000 ba/' \
        "$ORACLES/hip_host_f32_e4m3fnuz_rne_sat.runs" | diff - ours
}

@test "bisection finds the runs that trying every input does" {
    while read -ra words; do
        echo "${words[*]}"
        cvtsim table "${words[@]}" --runs >runs
        cvtsim gen "${words[@]}" --suite exhaustive --bare | awk -v sr="${words[*]}" '
            { x = tolower($1); y = "" tolower(sr ~ /seed/ ? $3 : $2) }
            length(y) == 1 { y = "0" y }
            NR > 1 && y != result { print first, last, result }
            NR == 1 || y != result { first = x; result = y }
            { last = x }
            END { print first, last, result }' | diff - runs
    done <<'OPS'
f16_to_e4m3 --round rto --nan inf
f16_to_e5m2 --nan payload --round rdn
f16_to_e4m3ieee --nan payload --daz --round rup
f16_to_e4m3fnuz --round rup --flush after --scale -3
f16_to_e2m1 --nan 0x7 --zero positive --flush before
f16_to_e5m2fnuz --round sr --sr-width 3 --set seed=0xA0000000
bf16_to_e4m3fnuz --round rtz --inf saturate --nan signed:0x7f
bf16_to_f16 --scale 100 --overflow saturate --nan payload
bf16_to_e1m2 --round sr --sr-bits low --set seed=0x1F --scale 127
e5m2_to_f32 --daz --nan payload
e4m3fnuz_to_e3m2 --round rna --nan 0
e8m0_to_e4m3 --round rup
f16_to_i8
f16_to_u5 --round rne --int-invalid indefinite
f16_to_e4m3 --nan all:0
i12_to_ue3m2fn-nozero
e5m6-pad3_to_binary5p1se --round rto
bf16_to_u4
i16_to_e5m2 --round rdn
u8_to_e2m3 --scale -4
classify_f16
OPS
}

@test "--runs covers a 64-bit source" {
    run -0 cvtsim table f64_to_e2m1 --runs
    says "0000000000000000 3fd0000000000000 "
    says "4014000000000001 7ff0000000000000 "
}

@test "refuses what has no table" {
    while IFS='|' read -r arguments message; do
        read -ra words <<<"$arguments"
        run -2 cvtsim table "${words[@]}"
        says "$message"
    done <<'CASES'
f32|too many codes
e4m3 --runs|--runs is for an op
cdna3 --runs|an op of one element
f32x2_to_e4m3x2 --runs|an op of one element
f32_to_e4m3 --round sr --runs|--set seed=VALUE
f32_to_e4m3 --range x=1:2 --runs|always whole
e9|unknown op 'e9'
e7m0|e7m0 is no format
fp4|e2m1 e1m2; write one of these
fp8_e4m3|write e4m3
mxfp4|`cvtsim table e2m1` lists
CASES
}
