#!/usr/bin/env bats
# Block ops in the commands that need no design: eval, list, gen, ver and explain.
load ../common

# gives RESULTS OP ARGUMENT...: the vector of a block of two ends in these results.
gives() {
    local vector
    vector=$(cvtsim eval "${@:2}" --block-size 2)
    [[ $vector == *" $1" ]] || { echo "${*:2}: $vector, not $1"; return 1; }
}

refuses() {
    run -2 cvtsim "${@:2}"
    says "$1"
}

@test "each scale rule steps where it should" {
    for row in 'floor 7F 7F 7F' 'ceil 80 80 80' 'even 7F 7F 80' 'rceil 7F 80 80'; do
        scales=$(for maximum in 5 6.5 7; do
            cvtsim eval f32_to_mxe2m1 x=$maximum --scale-rule "${row%% *}" | cut -d' ' -f2
        done | xargs)
        [[ $scales == "${row#* }" ]]
    done
}

@test "Inf, NaN, tiny and integer blocks follow their options" {
    gives 'FF 0000' bf16_to_mxe4m3 x=1,nan
    gives 'FF 7F7F' bf16_to_mxe4m3 x=1,-inf --block-fill 0x7f
    gives '77 7F78' bf16_to_mxe4m3 x=1,nan --block-nan skip
    gives '77 FE78' bf16_to_mxe4m3 x=1,-inf --block-inf skip
    gives 'FE FE00' bf16_to_mxe4m3 x=1,-inf --profile nvidia
    gives '00 C040' bf16_to_mxe4m3 x=0x80800080
    gives '00 8000' bf16_to_mxe4m3 x=0x80800080 --profile ascend-0
    gives '7F 8120' bf16_to_mxint8 x=0.5,-1.9921875
    gives '7F 8020' bf16_to_mxint8 x=0.5,-1.9921875 --int-min -128
    gives '7F F4' f16_to_mxe1m2 x=1,-1.9
    gives '7F 41F' bf16_to_mxe2m3 x=0x400040F0
    gives '7F 76' bf16_to_mxe2m1 x=5 seed=0x8000000000000000 --round sr
}

@test "NVFP4's arithmetics part at a tie, and its tensor scale is 1 unless it is given" {
    gives '3F800000 3F 27' f32_to_nvfp4 x=11.25,2.34375
    gives '3F 37' f32_to_nvfp4 x=11.25,2.34375 --profile torchao-nvfp4
    gives '3F 37' f32_to_nvfp4 x=11.25,2.34375 --profile nvidia-nvfp4
    gives '40000000 37 27' f32_to_nvfp4 x=11.25,2.34375 tensor=2
    gives '7E 07' f32_to_nvfp4 x=inf,1
    gives '00 80' f32_to_nvfp4 x=1e-9,-1e-9
    gives '4134BF70' nvfp4_to_bf16 x=0x79 scale=0x3F
    gives '45280000 4134BF70' nvfp4_to_bf16 x=0x79 scale=0x3F --arithmetic te
    [[ $(cvtsim gen f32_to_nvfp4 --count 50 --bare | cut -d' ' -f2 | sort -u) == 3F800000 ]]
    (($(cvtsim gen f32_to_nvfp4 --count 50 --bare --range tensor=0.5:2 | cut -d' ' -f2 | sort -u | wc -l) > 40))
}

@test "dequantising rounds once, overflows to Inf, and reads 00 as 2^-127" {
    gives '0040000080200000' mxe2m1_to_f32 x=0x29 scale=0
    gives 'FC007C00' mxe2m1_to_f16 x=0xF7 scale=0x8F
    gives '00020000' mxe2m1_to_f16 x=0x31 scale=0x67
    gives '7FC07FC0' mxint8_to_bf16 x=0x8001 scale=0xFF
    gives 'C0003C80' mxint8_to_bf16 x=0x8001 scale=0x7F
}

@test "a block of the wrong length, a bad scale and an option that does not apply are refused" {
    refuses 'x has 3 numbers, and a block of f32_to_mxe4m3 has 32' eval f32_to_mxe4m3 x=1,2,3
    refuses 'x has 8 hex digits, and a block of 32 f32 has 256' eval f32_to_mxe4m3 x=0x3F800000
    echo 3F803F803F80 3F800000 >short.txt
    refuses ':1: x has 12 hex digits, and a block of 16 bf16 has 64' eval bf16_to_nvfp4 <short.txt
    for tensor in -1 0 inf nan 1e-40 0xBF800000; do
        refuses 'the tensor scale must be a positive, finite, normal f32' eval f32_to_nvfp4 x=1 tensor=$tensor
    done
    refuses 'positive, finite, normal f32' gen f32_to_nvfp4 --range tensor=-1:1
    echo '3F803F80 FF800000 00 00' >bad.txt
    refuses 'bad.txt:1: tensor is FF800000, but the tensor scale must' ver bf16_to_nvfp4 --block-size 2 bad.txt
    refuses 'scale goes from 0 to 127' eval nvfp4_to_f32 x=1 scale=0x80
    refuses '--scale-rule does not apply to f32_to_nvfp4' list f32_to_nvfp4 --scale-rule ceil
    refuses '--arithmetic does not apply to f32_to_mxe2m1' list f32_to_mxe2m1 --arithmetic te
    refuses '--int-min does not apply to f32_to_mxe4m3' list f32_to_mxe4m3 --int-min -128
    refuses '--round does not apply to mxe4m3_to_bf16' list mxe4m3_to_bf16 --round rtz
    refuses '--scale does not apply to f32_to_mxe4m3' list f32_to_mxe4m3 --scale 1
    refuses '--block-size does not apply to f32_to_e4m3' list f32_to_e4m3 --block-size 4
    refuses 'integers always saturate' list f32_to_mxint8 --overflow ieee
    refuses 'it takes 2 to 128' list f32_to_mxe4m3 --block-size 129
    refuses 'it takes 0 to 0xf, or any' list f32_to_mxe2m1 --block-fill 16
    refuses 'the profile does not convert between these formats' list f32_to_mxe2m1 --profile nvidia
    refuses 'no such profile of blocks' list f32_to_mxe4m3 --profile ptx
    refuses 'blocks convert from and to f32, bf16 and f16' list f64_to_mxe4m3
    refuses 'an element has a sign, a zero' list f32_to_mxe8m0
    refuses 'mxfp6 could be any of mxe2m3 mxe3m2' list f32_to_mxfp6
}

@test "list shows the ops, the profiles, and the options that apply" {
    run -0 cvtsim list
    says 'SRC_to_mxFORMAT'
    says 'torchao-nvfp4'
    run -0 cvtsim list FP32_to_MXFP4 --profile amd-even --round sr
    says 'f32_to_mxe2m1 --scale-rule even --block-inf top --round sr:'
    says 'operand  seed    1024'
    run -0 cvtsim list nvfp4_to_f16
    says $'options  --block-size --arithmetic'
}

@test "files of each format and block size come back, and a header holds the options" {
    for op in 'f16_to_mxe3m2 --block-size 7 --round sr' 'f32_to_nvfp4 --block-size 128' 'mxe2m3_to_bf16 --block-size 3'; do
        for file in v.txt v.memh v.csv v.bin; do
            # shellcheck disable=SC2086
            cvtsim gen $op --count 40 -o $file
            # shellcheck disable=SC2086
            run -0 cvtsim ver $op $file
            says '40 vectors checked'
        done
    done
    cvtsim gen bf16_to_mxe4m3 --scale-rule ceil --count 9 -o v.txt
    refuses 'these results are for --scale-rule ceil' ver bf16_to_mxe4m3 v.txt
    refuses 'has other fields than this run' ver bf16_to_mxe4m3 --scale-rule ceil --block-size 16 v.txt
    run -0 cvtsim ver bf16_to_mxe4m3 --scale-rule ceil --block-fill any v.txt
}

# One row at a time takes the scalar model, and many take the kernels.
@test "a batch gives what its vectors give alone" {
    for op in f32_to_mxe2m3 'bf16_to_mxe2m1 --block-size 6' 'f32_to_nvfp4 --profile nvidia-nvfp4' mxe3m2_to_f16; do
        # shellcheck disable=SC2086
        cvtsim gen $op --count 600 --bare | sed -n '1p; 300p; 600p' >many
        while read -r line; do
            # shellcheck disable=SC2086
            [[ $(cvtsim eval $op <<<"$line") == "$line" ]]
        done <many
    done
}

@test "random blocks reach most scales, and few of their elements vanish" {
    cvtsim gen f32_to_mxe4m3 --count 3000 --bare >aimed
    (($(cut -d' ' -f2 aimed | sort -u | wc -l) > 240))
    zeros() { cut -d' ' -f3 | fold -w2 | grep -cE '^[08]0$'; }
    (($(zeros <aimed) < 3000 * 32 * 35 / 100))
    (($(cvtsim gen f32_to_mxe4m3 --suite uniform --count 3000 --bare | zeros) > 3000 * 32 * 80 / 100))
    cmp <(cvtsim gen f32_to_mxe4m3 --count 3000 --bare --jobs 1) aimed
}

# Each value's own scale is that of a block which holds nothing else.
@test "a 16-bit sweep has each value in each position under each scale that it allows" {
    op=(f16_to_mxe2m1 --block-size 3 --block-nan skip --block-inf skip)
    printf '%04X\n' {0..65535} | sed 's/.*/&&&/' | cvtsim eval "${op[@]}" | cut -c9-15 >alone
    cvtsim gen "${op[@]}" --suite exhaustive --bare | awk '$2 == "65" || $2 == "6A" || $2 == "78"' >rows
    for scale in 65 6A 78; do
        awk -v scale=$scale '"" $2 <= "" scale { print $1 }' alone >allowed
        for column in 1-4 5-8 9-12; do
            grep " $scale " rows | cut -c$column | LC_ALL=C sort -u | cmp - allowed
        done
    done
}

# 1 and 1.9921875 have the scale 7D, and 2 has 7E.
@test "under a range, it has just the allowed values, each under each of its scales" {
    cvtsim gen bf16_to_mxe2m1 --block-size 3 --range x=1:2 --suite exhaustive --bare >rows
    for column in 1-4 5-8 9-12; do
        diff <(cut -c$column,13-15 rows | LC_ALL=C sort -u) \
            <({ printf '%04X 7D\n' {16256..16383}; printf '%04X 7E\n' {16256..16384}; } | LC_ALL=C sort)
    done
}

@test "a dequantiser's sweep has each code in each position under each scale" {
    cvtsim gen mxe2m1_to_f16 --block-size 5 --suite exhaustive --bare >rows
    for column in 1 3 5; do
        (($(cut -c$column,6-8 rows | sort -u | wc -l) == 16 * 256))
    done
    (($(cvtsim gen nvfp4_to_f16 --suite exhaustive --bare --range scale=8:9 | wc -l) == 32))
    refuses 'needs one tensor scale' gen bf16_to_nvfp4 --suite exhaustive --range tensor=1:2
}

@test "a sweep of f32 has no value twice, and its blocks hold many distances" {
    cvtsim gen f32_to_mxe2m1 --block-size 8 --suite exhaustive --count 8192 --bare >rows
    (($(cut -d' ' -f1 rows | fold -w8 | sort -u | wc -l) == 8 * 8192))
    (($(cut -d' ' -f2 rows | sort -u | wc -l) > 245))
    (($(cut -d' ' -f3 rows | fold -w1 | sort -u | wc -l) == 16))
    cvtsim gen f32_to_mxe2m1 --suite exhaustive --operands-only | head -n 1 | grep -q "count=$((2 ** 32 / 32))$"
}

@test "a sweep of f32 has every value" {
    only_if_long
    cc -O2 -x c - -o count <<'C'
#include <stdio.h>
static unsigned char seen[1 << 29];
int main(void)
{
    unsigned long different = 0;
    static unsigned words[1 << 14];
    for (size_t got; (got = fread(words, 4, 1 << 14, stdin));) {
        for (unsigned *x = words; x < words + got; x++) {
            unsigned at = *x << 9 | *x >> 23; // the exponent lowest, which spares the cache
            different += !(seen[at / 8] >> at % 8 & 1);
            seen[at / 8] |= 1 << at % 8;
        }
    }
    printf("%lu\n", different);
}
C
    (($(cvtsim gen f32_to_mxe4m3 --block-size 24 --suite exhaustive --operands-only --format bin | ./count) == 2 ** 32))
}

@test "the corners put each corner of an element in each position" {
    cvtsim gen bf16_to_mxe2m1 --block-size 4 --bare | grep ' FC ' >rows
    cvtsim gen bf16_to_e2m1 --scale -125 --bare | cut -c1-4 | grep -v '^[7F]F[89A-F]' | sort -u >corners
    for column in 1-4 5-8 9-12 13-16; do
        [[ -z $(cut -c$column rows | sort -u | comm -13 - corners) ]]
    done
}

@test "the corners tell each option from the default" {
    cvtsim gen bf16_to_mxint8 --operands-only --bare --block-size 4 >operands
    cvtsim eval bf16_to_mxint8 --block-size 4 <operands >usual
    for option in --scale-rule={ceil,even,rceil} --block-nan=skip --block-inf={skip,top} --block-fill=1 \
        --block-tiny=zero --int-min=-128 --daz --round={rna,rtz,rup,rdn,rto}; do
        cvtsim eval bf16_to_mxint8 --block-size 4 "$option" <operands >other
        run -1 cmp -s usual other
    done
}

@test "explain shows the maximum, the scale and each element" {
    run -0 cvtsim explain f32_to_mxe2m1 --block-size 4 --scale-rule even x=5,-0.75,7,7
    says 'maximum element 2 has the largest finite magnitude: f32 40E00000 = 7'
    says 'even adds 1'
    says 'e8m0 80 = 2^1'
    [[ $output =~ $'\n'0\ +40A00000\ =\ 5\ +2.5\ +4\ =\ 2\ +down:\ it\ is\ a\ tie ]]
    [[ $output =~ $'\n'2-3\ +40E00000 ]]
    run -0 cvtsim explain bf16_to_nvfp4 --block-size 2 x=1,nan
    says 'element 1 is NaN, which poisons the block'
    run -0 cvtsim explain f32_to_mxe5m2 x=1e-40
    says 'the power is clamped'
    run -0 cvtsim explain mxint8_to_f16 --block-size 2 x=0x80FF scale=0x7F
    says '80 = -128/64'
    refuses 'is a block op' explain f32_to_mxe4m3 x=1 --signals
}

@test "the corners close every goal of coverage, and a few random blocks do not" {
    only_if_long
    for op in {f32,bf16,f16}_to_{mxe4m3,mxe2m1,mxint8,nvfp4} {mxe5m2,mxint8,nvfp4}_to_{f32,f16}; do
        run -0 cvtsim sim "$op" --block-size 5 --json report.json
        report '(.coverage | length) >= 4 and all(.coverage[]; .hit == .goals)'
    done
    run -0 cvtsim sim f32_to_mxe4m3 --block-size 5 --count 200 --json report.json
    report 'all(.coverage | .codes, .scales, .blocks; .hit < .goals)'
}

@test "the formal model of each part is the library's" {
    only_if_long
    agrees() { cvtsim sim "$2" --config "$BUILD/share/cvtsim/model/$1.ini" --count 200000 "${@:3}"; }
    agrees mx_scale f32_to_mxe2m3.scale --scale-rule rceil --block-inf top
    agrees mx_element f16_to_mxint8.element --round sr --int-min -128 --block-tiny zero --block-fill 3
    agrees mx_value mxe5m2_to_f16.element
    for arithmetic in exact torchao te; do
        options=(--arithmetic "$arithmetic" --range tensor=0x00800000:0x7F7FFFFF)
        agrees nvfp4_scale f32_to_nvfp4.scale "${options[@]}" --scale-min 3
        agrees nvfp4_element f32_to_nvfp4.element "${options[@]}" --round sr
        agrees nvfp4_value nvfp4_to_f32.element "${options[@]}"
    done
}
