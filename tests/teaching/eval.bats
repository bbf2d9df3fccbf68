#!/usr/bin/env bats
# eval and list. The expected values are worked out from the formats' definitions.
load ../common

# Reads lines of ARGUMENTS|VECTOR.
evaluates() {
    while IFS='|' read -r arguments vector; do
        read -ra words <<<"$arguments"
        run -0 cvtsim eval "${words[@]}"
        [[ $output == "$vector" ]] || { echo "$arguments: expected $vector"; return 1; }
    done
}

@test "arguments in decimal and in bits" {
    evaluates <<'CASES'
f32_to_e4m3 x=1.5|3FC00000 3C 00
f32_to_e4m3 x=0x3fc0_0000|3FC00000 3C 00
f32_to_e4m3 x=1|3F800000 38 00
f32_to_e4m3 x=0x1|00000001 00 03
f32_to_e4m3 x=-0|80000000 80 00
f32_to_e5m2 x=-inf|FF800000 FC 00
f32_to_e5m2 x=nan|7FC00000 7E 00
e8m0_to_f32 x=0.25|7D 3E800000 00
f16x2_to_e5m2x2 x=0x3C00,2|40003C00 403C 00
f16x2_to_e5m2x2 x=2,0x3C00|3C004000 3C40 00
mxe2m1_to_bf16 --block-size 2 x=0x2,0x4|42 7F 40003F80
nvfp4_to_bf16 --block-size 2 x=1,2|42 38 3F800000 40003F80
f32_to_e4m3 --round sr x=1.0625|3F880000 00000000 38 01
f32_to_e4m3 --round sr seed=2147483648 x=1.0625|3F880000 80000000 39 01
cdna3.v_cvt_pk_fp8_f32 src0=1 src1=-2|3F800000 C0000000 00000000 0 0 0 0 0000C840
CASES
}

@test "a decimal number is rounded once into the source" {
    # Just above the tie between 1 and the next f32, and so close that its double is that tie.
    evaluates <<<'f32_to_f32 x=1.00000005960464477539062500001|3F800001 3F800001 00'
}

@test "a line of standard input is a vector" {
    run -0 cvtsim eval f16_to_e5m2 <<<$'3C00\n\n# a comment\n7bff'
    [[ $output == $'3C00 3C 00\n7BFF 7C 05' ]]
    run -2 cvtsim eval f16_to_e5m2 <<<$'3C00\n1.5'
    says ":2"
}

@test "each answer comes before the next line is read" {
    coproc cvtsim eval e2m1_to_bf16 3>&-
    to=${COPROC[1]}
    echo 7 >&"$to"
    read -r -t 20 answer <&"${COPROC[0]}"
    exec {to}>&-
    [[ $answer == "7 40C0 00" ]]
}

@test "inputs that shipped converters got wrong" {
    evaluates <<'CASES'
f32_to_e4m3 --overflow saturate x=510.0|43FF0000 7E 05
f32_to_e4m3 --overflow saturate x=672.0|44280000 7E 05
f32_to_e2m1 x=0x3E800002|3E800002 1 03
f32_to_e2m1 x=2.5|40200000 4 01
f32_to_e4m3fnuz x=128.0|43000000 78 00
f32_to_e4m3fnuz x=-1e-7|B3D6BF95 00 03
f32_to_e4m3fnuz x=0x1C000000|1C000000 00 03
f32_to_e5m2 x=58000.0|47629000 7B 01
f32_to_e5m2 --round rtz x=Inf|7F800000 7C 00
f64_to_e4m3 x=-431.99999999999994|C07AFFFFFFFFFFFF FD 01
f64_to_bf16 x=0x3FF0100000001000|3FF0100000001000 3F81 01
CASES
}

@test "names in any case, and the ecosystem's" {
    evaluates <<'CASES'
F32_TO_E4M3 X=256 --round RTZ|43800000 78 00
float32_to_float8_e4m3fn x=256|43800000 78 00
float32_to_float8_e4m3 x=256|43800000 78 05
BFloat16_to_float4_e2m1fn x=3|4040 5 00
half_to_float8_e5m2fnuz x=1|3C00 40 00
CDNA3.V_CVT_F32_FP8 SRC0=0x4000 sel=1|00004000 1 3F800000
e4m3_to_UINT8 x=3|44 03 00
CASES
}

@test "profiles, and options beside them" {
    evaluates <<'CASES'
f32_to_e4m3fnuz --profile cdna3 x=1000|447A0000 80 05
f32_to_e4m3fnuz --profile cdna3-ovfl x=-inf|FF800000 FF 10
f32_to_e4m3fnuz --profile HIP x=1000|447A0000 7F 05
f32_to_e4m3fnuz --profile hip x=inf|7F800000 80 10
f32_to_e4m3fnuz --overflow ieee --profile hip x=1000|447A0000 80 05
f32_to_e4m3fnuz --profile hip --round sr x=1.0625 seed=0x80000|3F880000 00080000 41 01
e4m3fnuz_to_f32 --profile rocblas x=0x80|80 7F800001 00
f32_to_e5m2 --profile ptx x=0xFFC00000|FFC00000 7F 00
f32_to_e5m2 --profile ptx --nan signed x=0xFFC00000|FFC00000 FE 00
f32_to_e4m3 --scale -3 x=8|41000000 38 00
CASES
}

@test "packs put element 0 lowest and join the flags" {
    evaluates <<'CASES'
f32x2_to_e4m3x2 x=1,-2|C00000003F800000 C038 00
f32x2_to_e4m3x2 x=1.3|3FA666663FA66666 3A3A 01
f16x4_to_e2m1x4 x=0.5,1,100,-6|C60056403C003800 F721 05
e5m2x2_to_f16x2 x=0x3C40|3C40 3C004000 00
f16x2_to_e3m2x2 x=28,-28|CF004F00 3F1F 00
CASES
}

@test "results that real designs and libraries got wrong" {
    evaluates <<'CASES'
f32_to_i8 --round rne x=0x42FF0000|42FF0000 7F 10
f64_to_i32 --round rtz x=0xC1E0000000100000|C1E0000000100000 80000000 01
f32_to_e8m0 --round rtz x=0x00000001|00000001 00 03
f16_to_e5m2 --profile ptx x=0x7C00|7C00 7B 10
CASES
}

@test "formats by name, and any number of lanes" {
    evaluates <<'CASES'
f32_to_e6m5b20fn x=1.3|3FA66666 28A 01
f32_to_tf32 --round rna x=0x3F801000|3F801000 3F802000 01
tf32_to_f32 x=0x7F801FFF|7F801FFF 7F800000 00
f32_to_ue4m3fn x=-1|BF800000 7F 10
f32_to_e8m0 x=-3|C0400000 80 01
bf16_to_binary8p4se --round rto x=0x4361|4361 7F 05
f16x3_to_e5m2x3 x=1,2,-inf|FC0040003C00 FC403C 00
f16_to_e5m2 --profile x86 --flags ieee x=0x7D00|7D00 7F 10
CASES
}

@test "integer casts truncate and clamp, or round once" {
    evaluates <<'CASES'
e4m3_to_i8 x=-3.75|C7 FD 01
e4m3_to_i8 --round rne x=-3.75|C7 FC 01
e4m3_to_i8 x=448|7E 7F 10
e4m3_to_i8 x=-448|FE 80 10
e4m3_to_u8 x=-1|B8 00 10
e4m3_to_i4 x=nan|7F 0 10
e5m2_to_i64 x=-inf|FC 8000000000000000 10
f32_to_ui32 --round rne x=-0.5|BF000000 00000000 01
f32_to_ui32 --round rdn x=-0.5|BF000000 00000000 10
f32_to_i32 --int-invalid max x=nan|7FC00000 7FFFFFFF 10
f32_to_u13 --int-invalid indefinite x=-1|BF800000 1FFF 10
f16_to_i2 --scale -2 x=-8|C800 2 00
i8x3_to_e2m1x3 x=1,-2,100|64FE01 7C2 05
u64_to_f64 --round sr --sr-width 11 x=0x8000000000000001 seed=0xFFE00000|8000000000000001 FFE00000 43E0000000000001 01
u64_to_f64 --round sr --sr-width 11 x=0x8000000000000001 seed=0xFFC00000|8000000000000001 FFC00000 43E0000000000000 01
i32_to_e5m2 x=-9|FFFFFFF7 C8 01
i32_to_e5m2 x=11|0000000B 4A 01
i32_to_e5m2 x=-2147483648|80000000 FC 05
i32_to_e5m2 --overflow saturate x=100000|000186A0 7B 05
u64_to_f32 x=18446744073709551615|FFFFFFFFFFFFFFFF 5F800000 01
i4_to_e2m1 x=0xD|D D 00
CASES
}

@test "classification" {
    evaluates <<'CASES'
classify_e4m3 x=0x80|80 0
classify_e4m3 x=0x07|07 1
classify_e4m3 x=0x7E|7E 2
classify_e4m3 x=0xFF|FF 4
classify_e4m3fnuz x=0x80|80 4
classify_e5m2 x=inf|7C 3
classify_e5m2 x=0x7D|7D 5
CASES
}

@test "ver accepts what gen writes for those ops, and not a changed result" {
    for op in f32x2_to_e4m3x2 e2m1x4_to_bf16x4 e4m3_to_i8 i32_to_e5m2 u64_to_bf16 classify_e4m3; do
        cvtsim gen "$op" | cvtsim ver "$op"
        cvtsim gen "$op" --count 500 | cvtsim ver "$op"
        cvtsim gen "$op" --count 500 --bare |
            awk 'NR == 7 { sub(/.$/, $2 ~ /0$/ ? 1 : 0, $2) } 1' >changed
        run -1 cvtsim ver "$op" changed
        says "1 mismatch"
    done
}

@test "an invalid format, option or operand gets a message" {
    while IFS='|' read -r arguments message; do
        read -ra words <<<"$arguments"
        run -2 --separate-stderr cvtsim eval "${words[@]}"
        [[ -z $output ]]
        # shellcheck disable=SC2154
        output=$stderr says "$message"
    done <<'CASES'
f32_to_e9 x=1|unknown op 'f32_to_e9'
f32_to_e7m0 x=1|e7m0 is no format: IEEE's specials need a mantissa bit
i65_to_f32 x=1|an integer has 2 to 64 bits
i8_to_i16 x=1|one of the two formats must be a float
f32x2_to_e4m3x4 x=1|the same number of lanes
f32x129_to_e4m3 x=1|1 to 128 lanes
f32_to_e4m3 --flags loud x=1|none|inf-silent
f32_to_tf32 --nan 0x7fffffff x=1|sets its padding
f32x4_to_f64x4 x=1 y=1|is not NAME=VALUE
f32_to_e4m3 --round up x=1|it takes rne
f32_to_e4m3 --overflow wrap x=1|it takes ieee
f32_to_e4m3 --nan loud x=1|signed|payload
f32_to_e4m3 --nan 0x100 x=1|NaN
f32_to_e4m3 --scale 5000 x=1|-4096 to 4096
f32_to_e4m3 --sr-width 33 x=1|1 to 32
e4m3_to_f32 --round sr x=1|--sr-width
f32_to_e4m3 --profile nobody x=1|profile
f32_to_e2m1 --profile ptx x=1|ptx with f32_to_e2m1
f32_to_e4m3 --fast x=1|--fast
e4m3_to_i8 --nan 0x7f x=1|an integer result has no rule for
classify_f32 --round rtz x=1|takes no element options
cdna3.v_cvt_f32_fp8 --daz src0=1|takes no element options
f32_to_e4m3 1.5|which has: x
f32_to_e4m3 x=1 seed=1|which has: x
f32_to_e4m3 x=1 x=2|given twice
f32_to_e4m3 x=|takes 1 number
f32_to_e4m3 x=one|'one' is neither
f32_to_e4m3 x=1e39|within the range of f32
f32_to_e4m3 x=0x|not a hex value
f32_to_e4m3 x=0x100000000|32 bits
e2m1_to_f32 x=nan|within the range of e2m1
e2m1_to_bf16 x=7|whose largest value is 6
f16x2_to_e4m3x2 x=1,0x13C00|'0x13C00' is not a hex value of 16 bits
f16x2_to_e4m3x2 x=1,3C00|for bits, write 0x3C00
mxe4m3_to_f32 x=1 scale=F6|for bits, write 0xF6
e8m0_to_f32 x=3|e8m0
f32x2_to_e4m3x2 x=1,2,3|2 numbers at most
i8_to_e4m3 x=128|8-bit integer
u8_to_e4m3 x=-1|8-bit integer
i8_to_e4m3 x=1.5|8-bit integer
cdna3.v_cvt_pk_fp8_f32 sel=2|sel
ascend.bf16_to_e2m1 round=5|from 0 to 4
CASES
}

@test "list: formats with their limits, ops and profiles" {
    run -0 cvtsim list
    output=$(tr -s ' ' <<<"$output")
    says "e4m3fnuz 4 3 8 240 0.0078125 0.000976562 NaN float8_e4m3fnuz"
    says "e5m2 5 2 15 57344 6.10352e-05 1.52588e-05 Inf NaN -0"
    says "e1m2 1 2 1 1.75 1 0.25 -0"
    [[ $(grep -cE '^(cdna3|cdna4|ascend)\.' <<<"$output") == $((8 + 63 + 14)) ]]
    for profile in cdna3-ovfl hip rocblas hip-bf16 ptx riscv arm x86 p3109; do says $'\n'"$profile "; done
}

@test "list OP: its fields" {
    run -0 cvtsim list f16x2_to_e2m1x2 --round sr
    [[ $(awk '/^(operand|result)/ { printf "%s:%s ", $2, $3 }' <<<"$output") == \
        "x:32 seed:64 y:8 flags:5 " ]]
    run -0 cvtsim list ascend.bf16_to_e1m2
    [[ $(awk '/^(operand|result)/ { printf "%s:%s ", $2, $3 }' <<<"$output") == \
        "src:2048 mask:256 part:2 round:3 dst:2048 " ]]
    run -0 cvtsim list cdna3
    says "op 7  cdna3.v_cvt_pk_f32_bf8"
    run -2 cvtsim list nothing
}

@test "list FORMAT: its row" {
    run -0 cvtsim list e4m3inuz
    output=$(tr -s ' ' <<<"$output")
    says "binary8p4se 4 3 8 224 0.0078125 0.000976562 Inf NaN"
    run -2 cvtsim list e1m4
    says "leave no code for a normal number"
}

@test "a pack gives what its elements give one by one" {
    local src dst lanes
    for each in f32:e2m1:4 e2m1:bf16:2 e1m2:e2m1:4 f16:e2m3:2; do
        IFS=: read -r src dst lanes <<<"$each"
        cvtsim gen "${src}x${lanes}_to_${dst}x$lanes" --count 3000 --bare >packs.txt
        awk -v n="$lanes" '{ x = length($1) / n; y = length($2) / n
            for (k = 0; k < n; k++) print substr($1, k * x + 1, x), substr($2, k * y + 1, y) }' packs.txt >elements.txt
        run -0 cvtsim ver "${src}_to_$dst" elements.txt
        says "$((3 * lanes)),000 vectors checked"
        cut -d' ' -f1 elements.txt | cvtsim eval "${src}_to_$dst" | awk -v n="$lanes" '
            { for (bit = 1; bit <= 16; bit *= 2) if (int(($3 >= 10 ? $3 + 6 : $3) / bit) % 2) set[bit] = bit }
            NR % n == 0 { sum = 0; for (bit in set) sum += bit; delete set; printf "%02X\n", sum }' >flags.txt
        cut -d' ' -f3 packs.txt | cmp - flags.txt
    done
}

@test "a 32-bit integer gives what the same 64-bit one gives" {
    local options
    for options in "e4m3 --round sr" "f32 --round rup --daz" "f16 --scale -30 --flush after" "f64 --scale -1070"; do
        # shellcheck disable=SC2086
        run -0 cvtsim ver i64_to_$options < <(cvtsim gen i32_to_$options --count 5000 --bare | sed 's/^[89A-F]/FFFFFFFF&/')
        says "PASS: 5,000 vectors"
    done
}
