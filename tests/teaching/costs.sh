#!/bin/bash
# Prints the tables of docs/costs.md, or those that the arguments name.
set -euo pipefail

header() {
    printf '\n| %s | gates | flip-flops | depth | LUTs | MHz |\n' "$1"
    printf '|---|--:|--:|--:|--:|--:|\n'
}

# row OP [OPTIONS]: combinational, unless the options say otherwise.
row() {
    cvtsim synth --latency 0 "$@" | awk -v name="$*" '
        BEGIN { luts = mhz = "-" }
        { figure[$1] = $2 }
        $3 == "LUTs," { luts = $2 }
        $5 == "MHz" { mhz = sprintf("%.0f", $4) }
        END {
            if ("gates" in figure)
                printf "| `%s` | %s | %s | %s | %s | %s |\n", name, figure["gates"],
                    figure["flip-flops"], figure["depth"], luts, mhz
        }'
}

subnormals() {
    header "one lane, \`--latency 0\`"
    row f32_to_e4m3fnuz
    row f32_to_e4m3fnuz --flush after
    row f32_to_e4m3fnuz --flush before
    row e4m3fnuz_to_f32
    row e4m3fnuz_to_f32 --daz
}

rounding() {
    header "one lane, \`--latency 0\`"
    for mode in rtz rne "sr --sr-width 4" "sr --sr-width 8" sr "sr --flush before"; do
        # shellcheck disable=SC2086
        row f32_to_e4m3fnuz --round $mode
    done
}

formats() {
    header "one lane, \`--latency 0\`"
    for op in f32_to_{bf16,f16,e5m2,e5m2fnuz,e4m3,e4m3fnuz,e3m2,e2m3,e2m1,e1m2,hif8} \
        {f16,bf16}_to_e4m3 bf16_to_e2m1 {e5m2,e4m3,e2m1,hif8}_to_f32; do
        row "$op"
    done
}

stages() {
    header "design"
    for op in f32_to_e4m3fnuz cdna3; do
        for depth in 0 1 2 3; do
            row "$op" --latency "$depth"
        done
    done
}

units() {
    header "design"
    row cdna4 --latency 2
    row ascend --latency 2
}

# without_fpga COMMAND...: a block takes minutes to place and route, so hide nextpnr, and drop the
# columns that need it.
without_fpga() (
    programs=$(mktemp -d)
    trap 'rm -r "$programs"' EXIT
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do ln -s "$folder"/* "$programs" 2>/dev/null || true; done
    rm -f "$programs/nextpnr-ice40"
    PATH=$programs "$@" | sed -E 's/([^|]*\|){2}$//'
)

blocks() {
    header "32 elements, \`--latency 0\` unless given"
    for op in bf16_to_mx{e2m1,e4m3} f32_to_mxe4m3 mxe4m3_to_{f32,bf16}; do
        row "$op"
    done
    row bf16_to_mxe4m3 --scale-rule rceil
    for depth in 1 2 3; do
        row bf16_to_mxe4m3 --latency "$depth"
    done
}

# MX with NVFP4's elements and block size, so that only the scale differs.
nvfp4() {
    header "16 elements, \`--latency 0\` unless given"
    row bf16_to_mxe2m1 --block-size 16
    row bf16_to_nvfp4
    row bf16_to_mxe2m1 --block-size 16 --latency 3
    row bf16_to_nvfp4 --latency 3
    row mxe2m1_to_bf16 --block-size 16
    row nvfp4_to_bf16
}

(($#)) || set -- subnormals rounding formats stages units blocks nvfp4
for table in "$@"; do
    case $table in
    subnormals | rounding | formats | stages | units) "$table" ;;
    blocks | nvfp4) without_fpga "$table" ;;
    *) echo "costs.sh: there is no table '$table'" >&2 && exit 2 ;;
    esac
done
