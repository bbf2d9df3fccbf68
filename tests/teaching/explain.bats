#!/usr/bin/env bats
# The expected lines are worked out from the formats' definitions.
# ShellCheck takes each test for a subshell that hides $output from the helpers.
# shellcheck disable=SC2030,SC2031
load ../common

# explains 'ARGUMENTS' TEXT...
explains() {
    local words
    read -ra words <<<"$1"
    run -0 cvtsim explain "${words[@]}"
    for text in "${@:2}"; do says "$text"; done
}

@test "shows every stage" {
    # 1.3125 = 1.0101 in binary: halfway from 1.010 to 1.011.
    run -0 cvtsim explain bf16_to_e4m3 x=1.3125
    diff - <(echo "$output") <<'TEXT'
bf16_to_e4m3
unpack  bf16 3FA8 = 1.3125, normal
        sign, exponent, mantissa: 0 01111111 0101000
        exactly 1.0101 (binary) x 2^0
align   e4m3 keeps 3 mantissa bits: shift right by 4
        kept 1.010, guard 1, sticky 0 (the OR of the bits under the guard: 000)
round   between 3A = 1.25 and 3B = 1.375
        keep, since it is a tie and the kept bits are even
pack    e4m3 3A = 1.25, bits 0 0111 010; flags: inexact
vector  3FA8 3A 01  (x y flags)
TEXT
}

@test "gives each mode's reason" {
    explains "f32_to_e2m1 x=3.5" "add one, since it is a tie and the kept bits are odd" \
        "the carry has stepped the exponent up" "e2m1 6 = 4"
    explains "f32_to_e2m1 x=0x40200001" "guard 1, sticky 1" "past halfway" "e2m1 5 = 3"
    explains "f32_to_e2m1 x=2.25" "guard 0, sticky 1" "short of halfway" "e2m1 4 = 2"
    explains "f32_to_e2m1 x=2.5 --round rna" "add one, since a tie goes away" "e2m1 5 = 3"
    explains "f32_to_e2m1 x=2.9 --round rtz" "keep, since toward zero" "e2m1 4 = 2"
    explains "f32_to_e2m1 x=-2.1 --round rup" "keep, since for this sign" "e2m1 C = -2"
    explains "f32_to_e2m1 x=-2.1 --round rdn" "add one, since for this sign" "e2m1 D = -3"
    explains "f32_to_e2m1 x=2.1 --round rto" "add one, since it is inexact" "e2m1 5 = 3"
    explains "f32_to_e2m1 x=3.9 --round rto" "already odd" "e2m1 5 = 3"
    explains "f32_to_e2m1 x=3" "on 5 = 3" "the value is exact" "flags: none"
}

@test "subnormal results, flushing and zeros" {
    # 2.5 steps of 2^-9.
    explains "f32_to_e4m3 x=0.0048828125" "2 below the least normal's, -6: shift right by 20 + 2" \
        "kept 0.010, guard 1, sticky 0" "e4m3 02 = 0.00390625" "flags: inexact, underflow"
    explains "f32_to_e4m3 x=0.0048828125 --flush before" "flushed to zero" "e4m3 00 = 0"
    explains "f32_to_e4m3fnuz x=-1e-7" "between 00 = 0 and 81" "zero loses its sign"
    explains "f32_to_e4m3 x=0x1 --round rup" "subnormal" "far down" "e4m3 01"
    explains "f32_to_e4m3 x=0x1 --round rup --daz" "counts as zero" "e4m3 00"
}

@test "a widening drops no bits" {
    explains "e4m3_to_f32 x=0x03" "exactly 1.1 (binary) x 2^-8" "23 mantissa bits: all fit" 3BC00000
    explains "e5m2_to_e4m3 x=0.00390625" "shift right by 2"$'\n' "e4m3 02"
}

@test "overflow, Inf and NaN" {
    explains "f32_to_e4m3 x=464" "between 7E = 448 and a value past the largest" "e4m3 7E = 448"
    explains "f32_to_e4m3 x=465" "it overflows, and e4m3 has no Inf" "e4m3 7F = NaN" "inexact, overflow"
    explains "f32_to_e4m3 x=1e6 --overflow saturate" "both neighbours" "stays at the largest" "7E ="
    explains "f32_to_e5m2 x=-inf" "Inf skips the rounding" "e5m2 FC = -Inf"
    explains "f32_to_e5m2 x=0x7F800001" "NaN, signalling NaN" "e5m2 7E = NaN" "flags: invalid"
}

@test "the stochastic add" {
    # A quarter of a step past 1.
    explains "f32_to_e4m3 --round sr x=1.03125 seed=0xC0000000" "25% of all seeds" \
        "fraction 40000 + the seed's high 20 bits C0000 = 100000" "the sum carries" "39 = 1.125"
    explains "f32_to_e4m3 --round sr x=1.03125 seed=0xBFFFFFFF" "does not carry" "38 = 1,"
    explains "f32_to_e4m3 --round sr --sr-width 4 --sr-bits low x=1.03125 seed=0xC" \
        "fraction 4 + the seed's low 4 bits C = 10"
}

@test "CDNA3: modifiers, where the bytes land, and assumptions" {
    explains "cdna3.v_cvt_pk_fp8_f32 src0=1 src1=2 neg=1 sel=1 old=0x11223344" \
        "src0[31:0] with its sign changed" "lands in dst[23:16]" "lands in dst[31:24]" " 48C03344 "
    explains "cdna3.v_cvt_pk_f32_bf8 src0=0x44400000 sel=1" "from src0[31:24]" "dst[63:32]" \
        400000003F800000
    explains "cdna3 op=2 src0=0x3F880000 src1=0x80000000 sel=2" v_cvt_sr_fp8_f32 "dst[23:16]" \
        "assumption A1"
}

@test "Ascend: nibbles, the mask, and a register's worth of elements" {
    explains "ascend.bf16_to_e2m1 src=2.5,-6 part=1 round=1" "e2m1 5 = 3" "dst[11:8]" "dst[15:12]"
    explains "ascend.bf16_to_e2m1 src=1 mask=0x1" "the mask is off, so 0 lands in dst[35:32]"
    explains "ascend.bf16_to_e1m2 src=1,2,3,4,5,6" "3 more different elements"
}

@test "colour is only for a terminal" {
    explain="cvtsim explain f32_to_e4m3 x=1.3"
    [[ $($explain) != *$'\e'* ]]
    [[ $(NO_COLOR='' script -qec "$explain" /dev/null) == *$'\e[32m1.010\e[0m'* ]]
    [[ $(NO_COLOR=1 script -qec "$explain" /dev/null) != *$'\e'* ]]
}

# signal NAME: its row, with single spaces.
signal() {
    awk -v name="$1" '$1 == name && $2 != "=" { $1 = ""; print substr($0, 2) }' <<<"$output"
}

@test "--signals: each value shows in the cycle of its stage" {
    # Registers follow align and round. -0.003 is 1.536 steps of 2^-9.
    explains "f32_to_e4m3 x=-0.003 --signals"
    [[ $(signal shift) == "3 3 "* ]]
    [[ $(signal round_up) == "1 0 1 "* ]]
    [[ $(signal y_o) == "82 00 00 82" ]]
}

# Each of the model's values is the RTL's in the cycle that the signal belongs to.
signals_agree() {
    run -0 cvtsim explain "$@" --signals
    sed -n '/ model /,/^$/p' <<<"$output" | awk '
        NR == 1 || !NF { next }
        { rows++; cycle = 0 }
        $1 ~ /guard|sticky|round_up|magnitude/ { cycle = 1 }
        $1 ~ /overflow|y_o|flags_o/ { cycle = 2 }
        $2 != "-" && $2 "" != $(3 + cycle) "" { print "differs: " $0; wrong = 1 }
        END { exit wrong || rows < 9 }'
}

@test "--signals agrees with the model" {
    for x in 1.3 1.4375 464 470 1e30 0.0009765625 1e-40 -0 inf nan; do
        signals_agree f32_to_e4m3 x=$x
    done
    signals_agree e4m3_to_f32 x=0x03
    signals_agree cdna3.v_cvt_sr_fp8_f32 src0=0.003 src1=0xF0000000
}

@test "--signals shows where a user's design leaves the model" {
    run -0 cvtsim explain bf16_to_e4m3fnuz x=1.1875 --signals \
        --config "$ROOT/docs/labs/lab3.ini" --rtl "$ROOT/docs/labs/starters/lab3.sv"
    says "The signals of lab3"
    [[ $(signal round_up) == "1 0" ]]
}

@test "integers, and formats without a mantissa, a sign or subnormals" {
    explains "f32_to_i8 --round rne x=127.5" "kept 1111111, guard 1, sticky 0" \
        "between 7F = 127 and a value past the largest" "int-invalid rule" "flags: invalid"
    explains "f32_to_i8 --round rdn x=-2.5" "between FE = -2 and FD = -3" "add one"
    explains "f32_to_i32 x=1e20" "the whole part needs over 32 bits"
    explains "i8_to_e4m3 x=-19" "two's complement: 11101101" "exactly -1.0011 (binary) x 2^4"
    explains "f32_to_e8m0 x=-3" "the sign is dropped first" "it is a tie and the code is even"
    explains "f32_to_e8m0 x=1e-40" "below the least magnitude" "gives code 0"
    explains "f32_to_ue4m3fn x=-1" "the rule for negatives"
    explains "f32_to_tf32 x=0x3F801001" "between 3F800000 = 1 and 3F802000 = 1.0009765625"
}

@test "refuses what it cannot explain" {
    run -2 cvtsim explain f32_to_e4m3
    says "needs operands, such as x=1.3"
    run -2 cvtsim explain classify_e4m3 x=1 --signals
    says "no rounding core"
}

@test "a typed number that the source format lacks is said to be rounded" {
    explains "f16_to_e4m3 x=1.3" "typed   f16 has no 1.3; the nearest is 3D33 = 1.2998046875"
    run -0 cvtsim explain f16_to_e4m3 x=1.25
    [[ $output != *typed* ]]
}

@test "a block takes codes, and its parts show their steps" {
    # 0x46E0 is 28672 = 1.75 x 2^14, and e4m3's largest value is 1.75 x 2^8.
    explains "bf16_to_mxe4m3 --block-size 2 x=0x46E0,0x3F80" "e8m0 85 = 2^6" "7E = 448" "08 = 0.015625"
    explains "bf16_to_mxe4m3.scale --round sr x=0x46E0" "14 - 8 = 6" "e8m0 85 = 2^6" "vector  46E0 85"
    [[ $output != *scaled* ]]
    explains "bf16_to_mxe4m3.element x=0x46E0 scale=0x86" "scale   e8m0 86 = 2^7" "76 = 224" exact
    [[ $output != *maximum* ]]
}

@test "a first guess at a name or at bits is answered with what to write" {
    run -2 cvtsim explain e4m3 1.3
    says "e4m3 is a format, and an op names two"
    run -2 cvtsim table fp4
    says "fp4 could be any of e2m1 e1m2"
    run -2 cvtsim explain f32_to_e4m3 x=3F800000
    says "for bits, write 0x3F800000"
}
