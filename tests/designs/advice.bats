#!/usr/bin/env bats
# A mistake in the options is answered with its place, and with what to write instead.
load designs

# refused TEXT ARGUMENT...: check ends with status 2 and says so.
refused() {
    run -2 cvtsim check "${@:2}"
    says "$1"
}

# ports DECLARATIONS: writes top.sv, a design that has nothing but these.
ports() {
    echo "module top ($1); endmodule" >top.sv
}

# file_refused TEXT LINE...
file_refused() {
    printf '%s\n' "${@:2}" >my.ini
    refused "$1" --config my.ini
}

@test "four flags are to be mapped by name" {
    ports 'input [15:0] x, output [7:0] y, output [3:0] status, output [7:0] wide'
    refused 'flags.invalid=status[BIT]' f16_to_e4m3 --rtl top.sv --port flags=status
    [[ $output != *part-select* ]]
    refused 'a part-select such as [4:0]' f16_to_e4m3 --rtl top.sv --port flags=wide
}

@test "a pack in wider lanes is to be mapped lane by lane" {
    ports 'input [1:0][31:0] lanes, output [31:0] flat'
    refused "--port 'x[31:16]=lanes[1][15:0]'" f16x2_to_e4m3x2 --rtl top.sv --port x=lanes
    says '--tie lanes=random'
    says '[src f16]'
    [[ $output != *part-select* ]]
    refused "--port 'y[15:8]=flat[23:16]'" f16x2_to_e4m3x2 --rtl top.sv --port y=flat
    says 'side by side, select 16 of its bits'
}

@test "a port that holds part of a block suggests beats, and then their marker" {
    ports 'input clk, in_valid, tlast, input [63:0] data, output out_valid, output [63:0] codes,
           output [7:0] scale'
    refused "data holds 4 of a block's 32 elements: add --beats 8:2" bf16_to_mxe2m1 --rtl top.sv
    says '--block-size 4'
    refused '--beats 8:2' bf16_to_mxe2m1 --rtl top.sv --port x=data
    refused 'tlast is neither mapped nor tied (--port in_last=tlast)' bf16_to_mxe2m1 --rtl top.sv --beats 8:2
    [[ $output != *'add --beats'* ]]
}

@test "a port error without --rtl says whose ports they are" {
    refused 'No --rtl was given, so this is the built-in design' f16_to_e4m3 --port x=half
    refused 'no such port' f16_to_e4m3 --rtl "$RTL/plain.v" --port x=whole
    [[ $output != *built-in* ]]
}

@test "a mode that has no section is named" {
    ports 'input [15:0] x, input mode, output [7:0] y'
    printf '%s\n' 'rtl = top.sv' '[round rne] tie = mode=0' '[round rup] daz' >my.ini
    refused 'my.ini:2: tie mode=0 is only for [round rne], and [round rna] is missing' \
        f16_to_e4m3 --config my.ini --round rna
    refused '[round rup] lacks such a tie' f16_to_e4m3 --config my.ini
    file_refused '[dst e5m2] is missing' 'ops = f16_to_e5m2' 'rtl = top.sv' '[dst e4m3] tie = mode=0'
}

@test "an option that does not fit one of the ops has its line" {
    file_refused 'my.ini:3: nan 0x7f with f16_to_i8: an integer result' 'ops = f16_to_{e4m3,i8}' \
        'round = rne' 'nan = 0x7f' 'tininess = before'
    says 'move it into their section'
    file_refused 'my.ini:2: round sr with e4m3_to_f16' 'ops = e4m3_to_f16' 'round = sr'
}

@test "a section's title is checked on its line" {
    file_refused "my.ini:2: [round up]: 'up' is not valid" 'ops = f16_to_e4m3' '[round rne up]'
    file_refused 'my.ini:1: [profile nobody]: no such profile' '[profile ptx nvidia nobody]'
    file_refused 'my.ini:1: for the blocks of mxe4m3' '[dst mxe4m3]'
    says '[dst e4m3]'
}

@test "of two values for one option the later counts, as on the command line" {
    printf '%s\n' 'round = rne' 'round = rup' >my.ini
    run -0 cvtsim eval f16_to_e4m3 --config my.ini x=0x3C01
    [[ $output == '3C01 39 01' ]]
}

@test "a code without its 0x is suggested with it" {
    file_refused 'my.ini:2: block-fill' 'ops = f16_to_mxe4m3' 'block-fill = 7f'
    says 'write 0x7f'
    refused 'write 0x7f' f16_to_e4m3 --nan 7f
}

@test "a name that is no op gets a guess at what was meant" {
    refused 'write --config my.ini' my.ini
    refused 'write --rtl top.sv' top.sv
    refused 'write bf16_to_mxe4m3' bf16_to_mxfp8_e4m3
    file_refused 'my.ini:1: ops: unknown op' 'ops = f16_to_e4m3, f16_to_e5m2'
    says 'spaces between, not commas'
}
