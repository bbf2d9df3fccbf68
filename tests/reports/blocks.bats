# The diagnosis of block ops, from files of results.
load ../common

QUANTIZER=(bf16_to_mxe4m3 --block-size 4)

# verified STATUS ARGUMENT...
verified() {
    run "-$1" cvtsim ver "${@:2}" results.txt --json report.json
}

causes() {
    report "[.causes[].cause] == $(jq -n '$ARGS.positional' --args "$@")"
}

@test "the search names the scale rule, and a wrong scale is not put down to the elements" {
    cvtsim gen "${QUANTIZER[@]}" --scale-rule even --bare -o results.txt
    verified 1 "${QUANTIZER[@]}"
    causes scale
    report '.nearest.change == "--scale-rule even" and .matching_options != null'
    verified 1 "${QUANTIZER[@]}" --profile ocp
    says "\`--scale-rule even\` is a departure from the profile ocp"
    cvtsim gen bf16_to_mxint8 --block-size 4 --scale-rule ceil --round rtz --block-fill 0x80 --bare -o results.txt
    verified 1 bf16_to_mxint8 --block-size 4
    report '.nearest.change == "--scale-rule ceil --block-fill 0x80 --round rtz" and .matching_options != null'
}

@test "a scale that is always off by the same amount is named, though the elements are right" {
    local x scale y
    cvtsim gen "${QUANTIZER[@]}" --count 200 --range x=1:1000 --bare | while read -r x scale y; do
        printf '%s %02X %s\n' "$x" $((0x$scale - 7)) "$y"
    done >results.txt
    verified 1 "${QUANTIZER[@]}"
    causes scale
    says "The scale is too small by 7 on every block looked at."
    cvtsim gen "${QUANTIZER[@]}" --count 10 --range x=1:1000 --bare >>results.txt
    verified 1 "${QUANTIZER[@]}"
    says "too small by 7 on 200 of the 210 blocks"
}

@test "under a wrong scale, an element is wrong only if it fits neither scale" {
    echo '3F803F804000BF80 79 686870E8' >results.txt # 78 is right, with elements twice as large
    verified 1 "${QUANTIZER[@]}"
    causes scale
    report '.causes[0].lanes == [1]'
    echo '3F803F804000BF80 79 696870E8' >results.txt
    verified 1 "${QUANTIZER[@]}"
    causes scale value
    says "expected  y=686870E8 (lanes 3 to 0: 64, 64, 128, -64) under the design's own scale"
    says "x=3F803F804000BF80 (lanes 3 to 0: 1, 1, 2, -1); lane 3 is 64 after scaling"
    report '.causes[1].lanes == [3] and .mismatches == 1'
    verified 1 "${QUANTIZER[@]}" --waive value
}

# shellcheck disable=SC2030
@test "only the results that are left open may differ" {
    echo '3F803F803F807FC0 FF 12345678' >results.txt
    verified 1 "${QUANTIZER[@]}"
    causes placement
    verified 1 "${QUANTIZER[@]}" --nan any
    verified 0 "${QUANTIZER[@]}" --block-fill any
    echo '3F803F803F807FC0 FE 12345678' >results.txt
    verified 1 "${QUANTIZER[@]}" --block-fill any
    says "blocks whose scale should be NaN"
    echo '3F803F803F803F80 77 78787879' >results.txt
    verified 1 "${QUANTIZER[@]}" --block-fill any

    echo '387F 7F 3F80FFC1' >results.txt
    verified 0 mxe4m3_to_bf16 --block-size 2
    for y in 3F807F80 7FC07FC0; do
        echo "387F 7F $y" >results.txt
        verified 1 mxe4m3_to_bf16 --block-size 2
    done
}

# altered COMMAND: results.txt gets random blocks, after the command has changed `scale` or `y`.
altered() {
    local x scale y
    cvtsim gen "${@:2}" --count 100 --bare | while read -r x scale y; do
        eval "$1"
        echo "$x $scale $y"
    done >results.txt
    verified 1 "${@:2}"
    # shellcheck disable=SC2031
    [[ $output != *"not another rule"* ]]
}

# shellcheck disable=SC2016
@test "an unbiased scale, elements in another order and plain nonsense are not called faults" {
    altered 'printf -v scale %02X $((0x$scale - 127 & 255))' "${QUANTIZER[@]}"
    says "--scale-code signed"
    altered 'y=${y:6:2}${y:4:2}${y:2:2}${y:0:2}' "${QUANTIZER[@]}"
    says "The elements come in reverse order"
    altered 'y=${y:1:1}${y:0:1}${y:3:1}${y:2:1}' bf16_to_mxfp4 --block-size 4
    says "The two elements of each byte are swapped"
    altered 'y=${x:0:8}' "${QUANTIZER[@]}"
    says "most vectors are wrong"
}

@test "the difference of two scales does not wrap around" {
    echo '0000000000000000 FE 00000000' >results.txt # 00 is right
    verified 1 "${QUANTIZER[@]}"
    says "The scale is too large by 254"
    echo '0000000000000000 FF 00000000' >results.txt
    verified 1 "${QUANTIZER[@]}"
    report '.causes[0].text == "blocks whose scale should not be NaN" and .hints == null'
}

@test "the search names another format of the elements, and a profile" {
    cvtsim gen bf16_to_mxe5m2 --block-size 4 --bare -o results.txt
    verified 1 "${QUANTIZER[@]}"
    report '.matching_options == "bf16_to_mxe5m2 --block-size 4"'
    cvtsim gen mxe3m2_to_bf16 --block-size 4 --bare -o results.txt
    verified 1 mxe2m3_to_bf16 --block-size 4
    report '.matching_options == "mxe3m2_to_bf16 --block-size 4"'
    cvtsim gen "${QUANTIZER[@]}" --profile nvidia --bare -o results.txt
    verified 1 "${QUANTIZER[@]}"
    says "are those of \`--profile nvidia\`"
    cvtsim gen "${QUANTIZER[@]}" --profile nvidia --round rtz --bare -o results.txt
    verified 1 "${QUANTIZER[@]}"
    report '.matching_options != null and .nearest.profiles == null'
}
