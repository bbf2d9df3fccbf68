#!/usr/bin/env bats
# Designs that are no plain module: functions, interfaces and VHDL. And what an old Yosys cannot read.
load designs

yosys_is_current() {
    yosys -h read_slang | grep -q -- --top
}

# package BODY: writes p.sv, in which the body starts on line 2.
package() {
    printf 'package p;\n%s\nendpackage\n' "$1" >p.sv
}

@test "a function with structs, an enum and an output argument is swept, and its fault found" {
    local narrow=(f16_to_e5m2 --rtl "$RTL/functions_pkg.sv" --top functions_pkg::narrow --nan any
        --port y=narrow.code --port flags.inexact=narrow.inexact --ignore is_nan --tie mode=TRUNCATE)
    check 0 sweep "${narrow[@]}" --round rtz
    report '.design.name == "functions_pkg::narrow"'
    check 1 sim "${narrow[@]}" --round rne
    replays '.causes[0]'
}

@test "a void function with unpacked arguments is checked" {
    only_if_long
    check 0 sweep e5m2x2_to_f16x2 --rtl "$RTL/functions_pkg.sv" --top functions_pkg::widen_two --nan any
    assumed "--port x=codes --port y=halves"
}

@test "an old-style function is proved, and a hazard in a function has the user's line" {
    package "function [15:0] widen; input [7:0] x; widen = {x, 8'h00}; endfunction
        function automatic [15:0] holed(input [7:0] x);
            holed = {x, x == 8'h35 ? 8'hxx : 8'h00};
        endfunction"
    check 0 prove e5m2_to_f16 --rtl p.sv --top p::widen --nan any
    check 1 prove e5m2_to_f16 --rtl p.sv --top p::holed --nan any
    says "$PWD/p.sv:4: the x in a constant"
}

@test "a function that cannot be checked is refused with the reason" {
    package "function [15:0] widen(input [7:0] x); widen = {x, 8'h00}; endfunction
        function void in_place(inout [15:0] x); x = x << 8; endfunction"
    local text arguments
    while IFS='|' read -r text arguments; do
        # shellcheck disable=SC2086
        check 2 sim e5m2_to_f16 --rtl p.sv $arguments
        says "$text"
    done <<'END'
the sources have no package q|--top q::widen
has no function narrow; it has widen, in_place|--top p::narrow
is not PACKAGE::FUNCTION|--top p::widen;
p.sv:3: the argument x of p::in_place must be an input or an output|--top p::in_place
is a function, and has no parameters|--top p::widen --param W=8
give --top PACKAGE::widen|--top widen
or a function with --top PACKAGE::FUNCTION|
END
}

@test "an interface port gets advice, with or without --top" {
    local type
    for type in bus bus.target interface; do
        echo "interface bus; logic [15:0] x; modport target(input x); endinterface
            module top ($type b, output [7:0] y); assign y = b.x[15:8]; endmodule" >top.sv
        check 2 sim f16_to_e5m2 --rtl top.sv
        says "Write a module with plain ports"
        check 2 sim f16_to_e5m2 --rtl top.sv --top top
        says "Write a module with plain ports"
    done
}

@test "VHDL gets advice, as a source and in a file list" {
    touch cast.vhd CAST.VHDL
    echo CAST.VHDL >files.f
    check 2 sim f16_to_e5m2 --rtl cast.vhd
    says "cast.vhd is VHDL"
    says "ghdl --synth"
    check 2 sim f16_to_e5m2 -f files.f
    says "CAST.VHDL is VHDL"
}

@test "only an old Yosys that cannot read a design asks for a current one" {
    package "function automatic [15:0] widen(input [7:0] x); return {x, 8'h00}; endfunction"
    if yosys_is_current; then
        check 0 prove e5m2_to_f16 --rtl p.sv --top p::widen --nan any
        package "function automatic [15:0] widen(input [7:0] x); return 16'(\$rtoi(\$sqrt(x))); endfunction"
        check 2 prove e5m2_to_f16 --rtl p.sv --top p::widen
        says "Yosys says"
        [[ $output != *micromamba* ]]
    else
        check 2 prove e5m2_to_f16 --rtl p.sv --top p::widen --nan any
        says "$PWD/p.sv:2: ERROR"
        says "micromamba create"
    fi
}
