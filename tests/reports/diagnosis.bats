# What a diagnosis tells apart, from files of results.
load ../common

# results OP [OPTION...]: writes results.txt.
results() {
    cvtsim gen "$@" --bare -o results.txt
}

# verified STATUS OP [OPTION...]
verified() {
    run "-$1" cvtsim ver "$2" results.txt "${@:3}" --json report.json
}

found() {
    report "[.causes[] | [.flag // .cause, .direction, .inputs, .count] | map(values) | join(\" \")] ==
            $(jq -n '$ARGS.positional' --args "$@")"
}

@test "faults of the flags are told apart by flag, direction and class of input" {
    cat >results.txt <<'END'
7C00 7C 01
0000 00 10
8000 80 10
7D00 7E 00
7E00 7E 10
0382 04 01
3C01 3C 00
7BFF 7C 11
3C00 3C 08
END
    verified 1 f16_to_e5m2
    found "flags 1" "invalid missed signalling-nan 1" "invalid raised quiet-nan 1" "inexact raised inf 1" \
        "invalid raised zero 2" "invalid raised overflow 1" "overflow missed overflow 1" \
        "underflow missed tiny 1" "inexact missed ordinary 1"
    report '.mismatches == 9 and ([.causes[].overlap] | add) == 1'
    verified 0 f16_to_e5m2 --waive flags
    report '.waived == 9'
}

@test "a wrong value hides only the flags that follow from it" {
    echo '7C00 7B 01' >results.txt
    verified 1 f16_to_e5m2
    found "inf 1" "inexact raised inf 1"
    says "infinite inputs that become finite"
    report '.mismatches == 1'
    verified 1 f16_to_e5m2 --waive inf
    verified 1 f16_to_e5m2 --waive flags
    verified 0 f16_to_e5m2 --waive inf,flags

    echo '7B80 7B 01' >results.txt # rounded down, so it does not overflow
    verified 1 f16_to_e5m2
    found "overflow 1"
    verified 1 f16_to_e5m2 --waive overflow
    found "overflow 1" "overflow missed overflow 1"
}

@test "a fault in a pack names its lanes, also across shards and behind another fault" {
    printf '%s\n' '3C003C003C003C00 3C3C3C3D 00' '7C003C003C003C00 7B3D3C3C 00' >results.txt
    verified 1 f16x4_to_e5m2x4
    report '[.causes[] | .cause, .lanes] == ["inf", [3], "value", [0, 2]] and .mismatches == 2'
    says "only lanes 0, 2, of 4"
    mv report.json whole.json
    for part in 0 1; do
        verified 1 f16x4_to_e5m2x4 --shard $part/2
        mv report.json $part.json
    done
    run -1 cvtsim merge 0.json 1.json --json report.json
    report "[.causes[] | .count, .overlap, .lanes] == $(jq -c '[.causes[] | .count, .overlap, .lanes]' whole.json)"
    results f16x4_to_e5m2x4 --round rna
    verified 1 f16x4_to_e5m2x4
    says "all 4 lanes"
}

@test "options that break IEEE 754 or the profile are called a departure, and others are not" {
    results f16_to_e5m2 --round rtz --inf saturate
    verified 1 f16_to_e5m2
    says "But \`--inf saturate\` is a departure from IEEE 754."
    report '.nearest.change == "--round rtz --inf saturate"'
    results f16_to_e5m2 --round rup --tininess before
    verified 1 f16_to_e5m2
    report '.matching_options == "--round rup --tininess before" and .nearest.departure == null'
    results f16_to_i8
    verified 1 f16_to_i8 --profile riscv
    says "\`--int-invalid zero\` is a departure from the profile riscv."
    results f16_to_e4m3fnuz --overflow saturate
    verified 1 f16_to_e4m3fnuz
    report '.nearest.departure != null'
    results f32_to_e4m3fnuz --profile hip
    verified 1 f32_to_e4m3fnuz --profile hip --overflow ieee
    report '.matching_options != null and .nearest.departure == null'
}

@test "the findings come before the search for options" {
    results f16_to_e5m2 --round rna
    verified 1 f16_to_e5m2
    [[ $output == *"ties that went"*"Checking again"*"The design agrees"* && $output != *"ties that"*"ties that"* ]]
}

@test "a clamp below the largest value is recognised, and rounding toward zero is no clamp" {
    results f16_to_e4m3 --overflow saturate --inf saturate
    sed -Ei 's/ 7E / 7D /; s/ FE / FD /' results.txt
    verified 1 f16_to_e4m3 --overflow saturate --inf saturate
    says "clamped at 7D (416) and FD (-416), but e4m3 goes on to 7E (448) and FE (-448)"
    results f16_to_i8
    sed -i 's/ 80 / 81 /' results.txt
    verified 1 f16_to_i8
    says "clamped at 81 (-127), but i8 goes on to 80 (-128)"
    results f16_to_bf16 --round rtz
    sed -i 's/^3C00 3F80/3C00 3F81/' results.txt
    verified 1 f16_to_bf16
    report '.nearest.mismatches == 1 and .hints == null'
}

@test "--nan any is offered where it isolates a fault" {
    results f16_to_e5m2
    sed -Ei 's/^7E00 7E/7E00 7F/; s/^(3[0-9A-F]{3}) 3/\1 2/' results.txt
    verified 1 f16_to_e5m2
    says "\`--nan any\` accepts those results"
    verified 1 f16_to_e5m2 --nan any
    report 'all(.causes[]; .cause != "nan") and .hints == null'
    sed -i 's/^FE00 FE/FE00 00/' results.txt
    verified 1 f16_to_e5m2
    report '.hints == null'
}

@test "a flag that a pack wrongly raises is put down to no lane, and one that it misses is" {
    echo '4200400044003C00 4240443C 10' >results.txt
    verified 1 f16x4_to_e5m2x4
    report '.causes[0] | .ranges == [] and .lanes == null and .example.lane == null'
    says "x=4200400044003C00 (lanes 3 to 0: 3, 2, 4, 1)"
    echo '4200400144003C00 4240443C 00' >results.txt
    verified 1 f16x4_to_e5m2x4
    report '.causes[0] | .ranges == [["4001", "4001"]] and .lanes == [2] and .example.lane == 2'
}

@test "a suggested format that has no short name is described" {
    results e2m1fin-nozero_to_bf16
    verified 1 e2m1_to_bf16
    says "\`e2m1fin-nozero\` is a float with 2 exponent bits, 1 mantissa bit and the bias 1."
    says "It has no Inf, no NaN, and no zero or subnormals."
}
