#!/usr/bin/env bats
# Berkeley TestFloat's lines, `x y flags` in upper-case hex, under its own names for the ops.
load ../common

declare -gA DIGITS=([f16]=4 [bf16]=4 [f32]=8 [f64]=16 [i32]=8 [ui32]=8 [i64]=16 [ui64]=16)
OPS=(f{16,32,64}_to_{,u}i{32,64} {,u}i{32,64}_to_f{16,32,64} f16_to_f{32,64} f32_to_f{16,64}
    f64_to_f{16,32} bf16_to_f32 f32_to_bf16)

@test "every conversion writes and reads its lines, in each mode and under both tininess rules" {
    set -o pipefail
    for op in "${OPS[@]}"; do
        for options in --round={rne,rna,rtz,rup,rdn,rto}\ --tininess={after,before}; do
            read -ra options <<<"$options"
            cvtsim gen "$op" "${options[@]}" --count 20 --bare | tee -a "$op.txt" |
                cvtsim ver "$op" "${options[@]}" - >/dev/null
        done
        local line="^[0-9A-F]{${DIGITS[${op%_to_*}]}} [0-9A-F]{${DIGITS[${op#*_to_}]}} (0[0135]|10)$"
        [[ $(grep -cE "$line" "$op.txt") == 240 ]]
    done
}

@test "eval answers operands with the very lines that SoftFloat gave" {
    for group in "f32_to_u32 rdn" "f64_to_u64 rna" "u64_to_f16 rup" "f64_to_f32 rtz"; do
        read -r op mode <<<"$group"
        sed -n "s/^$group //p" "$ROOT/tests/oracles/isas/riscv.vec" | tr a-f A-F >lines.txt
        [[ -s lines.txt ]]
        cut -d' ' -f1 lines.txt | cvtsim eval "${op/u/ui}" --round "$mode" --profile riscv | diff - lines.txt
    done
}
