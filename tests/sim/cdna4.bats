# What CDNA4 adds to the commands: scales, shared seeds, narrow fields in wide cells, and an op that
# converts nothing.
load ../common

# The last field of the vector for these operands.
result() {
    cvtsim eval "$@" | awk '{ print $NF }'
}

@test "a scale is typed as a number, and is 1 when left out" {
    [[ $(result cdna4.v_cvt_scalef32_pk_fp8_f32 src0=6 src1=-2 scale=4) == 0000B03C ]]
    [[ $(result cdna4.v_cvt_scalef32_pk_fp8_f32 src0=6 src1=-2) == 0000C04C ]]
}

@test "6-bit codes are typed side by side" {
    [[ $(result cdna4.v_cvt_scalef32_pk32_f16_fp6 src0=1,-2,7.5) == *00004780C0003C00 ]]
}

@test "explain shows the scale, each element's seed, and the rules that no option has" {
    run -0 cvtsim explain cdna4.v_cvt_scalef32_sr_pk_fp4_f32 src0=5,7 scale=4 seed=0x80000001
    says "multiplied by 2^-2"
    says "stepped 1 time, it is 000000C7"
    run -0 cvtsim explain cdna4.v_cvt_scalef32_f32_fp8 src0=0x38 scale=inf
    says "makes every element a NaN"
    says "f32 FFC00000"
    says "assumption B1"
    run -0 cvtsim explain cdna4.v_cvt_scalef32_f16_fp8 src0=0x7E scale=0x7F000000 ovfl=1
    says "from 2^128 on ovfl does not saturate"
    run -0 cvtsim explain cdna4.v_prng_b32 src0=0x80000001
    says "80000001 000000C7"
}

@test "the other reading of each assumption is named, and any other wrong result is not" {
    while read -r cause op line; do
        run -1 cvtsim ver "cdna4.$op" <(echo "$line") --json report.json
        report "[.causes[].cause] == [\"$cause\"]"
    done <<'END'
B1 v_cvt_f32_fp8 7F 0 7FC00000
nan v_cvt_f32_fp8 7F 0 7F800000
B2 v_cvt_pk_bf8_f32 7FC00000 0 0 0 0 0 0 0000007E
nan v_cvt_scalef32_pk_bf8_f32 7FC00000 0 3F800000 0 0 0 0000007E
B3 v_cvt_pk_fp8_f32 7F800000 0 0 0 0 0 1 0000007F
inf v_cvt_scalef32_pk_fp8_f32 7F800000 0 3F800000 0 0 1 0000007F
B4 v_cvt_sr_fp8_f32 3FF80000 80000000 0 0 0 0 0 00000038
value v_cvt_sr_fp8_f32 3FF80000 80000000 0 0 0 0 0 00000041
B5 v_cvt_scalef32_pk_f16_fp8 7E 7F000000 0 1 00007BFF
overflow v_cvt_scalef32_pk_f16_fp8 7E 7F000000 0 0 00007BFF
B6 v_cvt_scalef32_pk32_f32_fp6 0 7F800000 0 0
value v_prng_b32 80000001 00000002
END
}

@test "in a mixed vector, bits above an op's own field are refused" {
    run -2 cvtsim ver cdna4 <(echo "0 1$(printf '0%.0s' {1..200}) 0 0 0 0 0 0 0 0 0")
    says "src0 is out of range: in cdna4.v_cvt_pk_fp8_f32 it has 32 bits"
    run -1 cvtsim ver cdna4 <(echo "0 0 0 0 0 0 0 0 0 0 1$(printf '0%.0s' {1..200})")
}

@test "random vectors follow their scale into the destination's range" {
    inside=$(cvtsim gen cdna4.v_cvt_scalef32_sr_fp8_f32 --count 4000 --set sel=0 --bare |
        awk '$3 !~ /^(3[EF]|4[01]|B[EF]|C[01])/ && $NF !~ /(00|80|[7F][EF])$/' | wc -l)
    ((inside > 700))
}

@test "a sweep counts through a narrow field, and deals f32 values among a register's lanes" {
    diff <(cvtsim gen cdna4.v_cvt_f32_fp8 --suite exhaustive --count 2000 --bare | cut -d' ' -f1) \
        <(printf '%08X\n' {0..1999})
    # Lane k's values are lane 0's plus k sixteenths of all, and lane 0's differ in the other bits.
    cvtsim gen cdna4.v_cvt_scalef32_2xpk16_fp6_f32 --suite exhaustive --count 2000 --bare |
        cut -d' ' -f1 | fold -w8 >values
    (($(sort -u values | wc -l) == 32000 && $(cut -c2- values | sort -u | wc -l) == 2000))
}
