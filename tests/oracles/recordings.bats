#!/usr/bin/env bats
# The command and its profiles against every file in isas/, whose README lists the differences.
load ../common

ISAS=$ROOT/tests/oracles/isas
SATURATING=(--overflow saturate --inf saturate)

# agrees OP OPTION...: every line of vectors.txt is the model's, flags too if it has them.
agrees() {
    echo "$*"
    cvtsim ver "$@" vectors.txt --json report.json &&
        grep -qE "^  \"checked\": $(grep -c . vectors.txt),?$" report.json
}

# agrees_with_runs FILE [OPTION...]: the name is WHO_SRC_DST, then words that stand for options.
# Lines that match the regular expression $EXCEPT are left out.
agrees_with_runs() {
    local name=${1##*/} words word seed='' options=("${@:2}")
    IFS=_ read -ra words <<<"${name%.runs}"
    for word in "${words[@]:3}"; do
        case $word in
        sat) options+=("${SATURATING[@]}") ;;
        ah) options+=(--tininess after --nan "$ARM_AH_NAN") ;;
        scale*) options+=(--scale "${word#scale}") ;;
        bias*) options+=(--round sr) && seed=000000${word#bias} ;;
        sr?) options+=(--round sr --sr-variant "${word#sr}") ;;
        w?r?) options+=(--sr-width "${word:1:1}" --sr-bits low) && seed=0000000${word:3} ;;
        *) options+=(--round "$word") ;;
        esac
    done
    awk -v seed="$seed" -f "$BATS_TEST_DIRNAME/expand.awk" "$1" | grep -vE "${EXCEPT:-^$}" >vectors.txt
    agrees "${words[1]}_to_${words[2]}" "${options[@]}"
}

# each_group FILE CHECK: calls CHECK OP MODE CONTROL with each group's lines in vectors.txt.
each_group() {
    local op mode
    while read -r op mode; do
        awk -v op="$op" -v mode="$mode" '$1 == op && $2 == mode { print $3, $4, $5 }' "$1" >vectors.txt
        "$2" "$op" "${mode:0:3}" "${mode:4}"
    done < <(cut -d' ' -f1,2 "$1" | sort -u)
}

riscv_group() {
    agrees "$1" --round "$2" --profile riscv
}

@test "Spike's scalar conversions and its Zvfofp8min" {
    each_group "$ISAS/riscv.vec" riscv_group
    for file in "$ISAS"/spike_*.runs; do
        agrees_with_runs "$file" --profile riscv
    done
}

arm_group() {
    local options=()
    case $3,$1 in
    dn,f32_to_f16) options=(--nan 0x7e00) ;;
    fz,*_to_f16) options=(--daz) ;;
    fz,*) options=(--daz --flush before --flags flush-exact) ;;
    ah,*_to_bf16) options=(--daz --flags none) ;;
    ah,*) options=(--tininess after) ;;
    esac
    agrees "${1/ahp/e5m10fin}" --round "$2" --profile arm "${options[@]}"
}

@test "QEMU's Arm, with FEAT_FP8 and the controls of FPCR" {
    ARM_AH_NAN=0xff
    each_group "$ISAS/arm.vec" arm_group
    for file in "$ISAS"/arm_*.runs; do
        agrees_with_runs "$file" --profile arm
    done
}

x86_group() {
    local options=()
    case $3,$1 in
    daz,f16_to_f32 | ftz,f32_to_f16) ;;
    daz,*) options=(--daz) ;;
    ftz,*) options=(--flush after) ;;
    esac
    agrees "$1" --round "$2" --profile x86 "${options[@]}"
}

@test "a Zen 5, and the AVX10.2 of Bochs" {
    each_group "$ISAS/x86.vec" x86_group
    for file in "$ISAS"/bochs_*.runs; do
        agrees_with_runs "$file" --profile x86
    done
}

@test "an H200" {
    local -A modes=([rn]=rne [rz]=rtz [rm]=rdn [rp]=rup [rna]=rna)
    local names column name options
    gzip -dc "$ISAS/h200_f32_casts.txt.gz" >table.txt
    read -ra names <table.txt
    for ((column = 1; column < ${#names[@]}; column++)); do
        IFS=. read -ra name <<<"${names[column]}"
        options=(--profile ptx --round "${modes[${name[1]%i}]}")
        [[ ${name[2]} != satfinite ]] || options+=("${SATURATING[@]}")
        tail -n +2 table.txt | cut -d' ' -f "1,$((column + 1))" >vectors.txt
        # cvt.rna only cuts a NaN short, which we do not model.
        [[ ${name[1]} != rna ]] || sed -i -E '/^[7f]f800000/I! { /^[7f]f[89a-f]/Id }' vectors.txt
        agrees "f32_to_${name[-2]/#s/i}" "${options[@]}"
    done
}

@test "gfloat's P3109 formats" {
    for file in "$ISAS"/gfloat_*.runs; do
        # Here gfloat overflows to Inf, and the report to the largest value.
        [[ $file == *8p4ue_rto* ]] && EXCEPT='^(47[6-9a-f].|4[89a-f]..|[56]...|7[0-9a-e]..|7f[0-7].) ' || EXCEPT=
        agrees_with_runs "$file" --profile p3109
    done
    run -0 cvtsim eval bf16_to_binary8p4ue --profile p3109 --round rto x=0x4760
    [[ $output == "4760 FD 00" ]]
}

dlfloat_group() {
    if [[ $1 == dlf16_* ]]; then
        agrees e6m9fn-nosub_to_f32 --nan 0x7fc00000
    else
        agrees f32_to_e6m9fn-nosub --round "$2"
    fi
}

@test "ml_dtypes and DLFloat16" {
    for file in "$ISAS"/mldtypes_*_rne.runs; do
        agrees_with_runs "$file"
    done
    # ml_dtypes makes NaN of zero, and rounds 0041 to 005F away from their nearest value.
    EXCEPT='^([08]000|004[1-9a-f]|005.) ' \
        agrees_with_runs "$ISAS/mldtypes_bf16_e8m0.runs" --round rna --negative nan
    each_group "$ISAS/dlfloat16.vec" dlfloat_group
}

@test "one wrong flag in a recording is caught" {
    sed '2s/ 03$/ 01/' "$ISAS/spike_bf16_e4m3_rne.runs" >spike_bf16_e4m3_rne.runs
    run ! agrees_with_runs spike_bf16_e4m3_rne.runs --profile riscv
    says "inputs that fail to raise underflow"
}
