#!/usr/bin/env bats
# Formats by name, integer casts and lanes, through the commands that check results.
load ../common

# diagnosed MADE CHECKED: results made as one op with its options, checked as another.
diagnosed() {
    local made checked
    read -ra made <<<"$1"
    read -ra checked <<<"$2"
    cvtsim gen "${made[@]}" --bare -o results.txt
    run -1 cvtsim ver "${checked[@]}" results.txt --json report.json
}

@test "the search finds the new options, those of the flags too" {
    while IFS='|' read -r op options; do
        diagnosed "$op $options" "$op"
        says "The design agrees with \`$options\` in a full run."
    done <<'CASES'
f32_to_i8|--round rne --int-invalid max
f16_to_u8|--scale 3 --int-invalid indefinite
f16_to_u8|--int-invalid top-bit
f16_to_e5m2|--nan quiet --tininess before
f16_to_e4m3|--tininess before
f16_to_e4m3|--nan all:0x7f --flags inf-silent
f16_to_e4m3|--flush before --flags flush-exact,overflow-invalid
f16_to_ue4m3fn|--negative zero
f16x3_to_e5m2x3|--flags none
CASES
    diagnosed "f16_to_e5m2 --round sr --sr-width 3 --sr-variant c" "f16_to_e5m2 --round sr --sr-width 3"
    says "--sr-variant c\` in a full run."
}

@test "the search finds another format of the same width, on either side" {
    diagnosed "f16_to_binary8p4se --round rna" f16_to_e4m3
    report '.matching_options == "f16_to_binary8p4se --round rna"'
    diagnosed bf16_to_e4m3 f16_to_e4m3
    report '.matching_options == "bf16_to_e4m3"'
    diagnosed f16_to_u8 f16_to_i8
    report '.matching_options == "f16_to_u8"'
}

@test "causes know integers, unsigned results and padding" {
    diagnosed "f16_to_i8 --round rna" "f16_to_i8 --round rne"
    report '[.causes[].cause] == ["tie", "flags", "flags"]'
    diagnosed "f16_to_ue4m3fn --negative zero" f16_to_ue4m3fn
    report '[.causes[].cause] == ["inf", "negative"]'
    run -1 cvtsim ver f32_to_tf32 --nan any --json report.json - <<<$'3F800000 3F800001\n7FC00000 7FC00001'
    report '[.causes[] | .cause, .count] == ["placement", 2]'
}

@test "random vectors of odd packs and wide formats fit their fields" {
    for op in "f16x12_to_e5m2x12 --round sr" e1m1finx5_to_i3x5 f64x128_to_e2m1x128 e9m30_to_u40 i40x3_to_f16x3; do
        read -ra op <<<"$op"
        cvtsim gen "${op[@]}" --count 300 -o all.txt
        run -0 cvtsim ver "${op[@]}" all.txt
        says "PASS: 300 vectors"
    done
}

@test "a proof finds a fault in one lane of a pack, which --nan any does not excuse" {
    cat >pair.v <<'VERILOG'
module pair (input [15:0] x, output [31:0] y);
  assign y = {x[15:8], 7'b0, x == 16'h3C7E, x[7:0], 8'b0};
endmodule
VERILOG
    run -1 cvtsim prove e5m2x2_to_f16x2 --nan any --rtl pair.v
    says "3C7E"
}

@test "a format that the RTL's word cannot hold is refused" {
    run -2 cvtsim sim f32_to_binary16p1se
    says "the RTL's format word holds up to 15 exponent bits and a bias of -2048 to 2047"
}

# e4m3_to_i8 of 1, 2, 448 and -1.5, as they were stored before the cast had flags.
STORED='\x38\x01\x40\x02\x7E\x7F\xBC\xFF'

@test "stored casts to an integer open without flags" {
    run -0 cvtsim ver e4m3_to_i8 - <<<$'// cvtsim 1 e4m3_to_i8 count=2\n38 01\n7E 7F'
    run -0 cvtsim ver e4m3_to_i8 --format memh - <<<$'// cvtsim 1 e4m3_to_i8 count=2\n38_01\n7E_7F'
    printf '%b' "$STORED" >stored.bin
    run -0 cvtsim ver e4m3_to_i8 stored.bin
    says "PASS: 4 vectors"
}

@test "a binary file that fits both layouts needs its fields named" {
    printf '%b' "$STORED$STORED$STORED" >stored.bin
    run -2 cvtsim ver e4m3_to_i8 stored.bin
    says "give --fields x,y or --fields x,y,flags"
    run -2 cvtsim ver e4m3_to_i8 --format bin - < <(cat stored.bin)
    says "a pipe has no length to tell"
    run -0 cvtsim ver e4m3_to_i8 stored.bin --fields x,y
    says "PASS: 12 vectors"
    run -2 cvtsim ver e4m3_to_i8 stored.bin --fields y,x
    says "can hold x,y,flags or x,y, not 'y,x'"
    cvtsim gen e4m3_to_i8 -o new.bin
    run -0 cvtsim ver e4m3_to_i8 new.bin --fields x,y,flags
    says "PASS: 256 vectors"
}
