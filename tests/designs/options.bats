#!/usr/bin/env bats
# Mistakes in the description of a design, awkward paths, and text that must never be run.
# Most of these end before a simulation is built.
# shellcheck disable=SC2016
load designs

# refuses TEXT ARGUMENT...: sim fails with status 2 and says so.
refuses() {
    check 2 sim f16_to_e4m3 "${@:2}"
    says "$1"
    report '.verdict == "error"'
}

@test "an input that is neither mapped nor tied lists the ports" {
    refuses "the input mode is neither mapped nor tied" --rtl "$RTL/flushing.sv"
    says "the 16-bit operand needs --port x=PORT or --set x=VALUE"
    says "input  request {tag[3:0], value[15:0]}"
    refuses "part of the input request" --rtl "$RTL/flushing.sv" --port x=request.value
}

@test "a width that does not fit lists the ports" {
    refuses "the field has 16 bits and the port 20" --rtl "$RTL/flushing.sv" --port x=request
    says "output response {code[7:0], clipped, tag[3:0]}"
    check 2 sim f32_to_e4m3 --rtl "$RTL/plain.v" --port x=half
    says "the field has 32 bits and the port 16"
    refuses "that is no value of 2 bits" --config "$RTL/flushing.ini" --tie mode=4
}

@test "wrong names and directions" {
    local plain=(--rtl "$RTL/plain.v")
    refuses "there is no such port" "${plain[@]}" --port x=whole
    refuses "fp8 is not an input" "${plain[@]}" --tie fp8=0
    refuses "half is not an output" "${plain[@]}" --port 'y=half[7:0]'
    refuses "outside its bounds" "${plain[@]}" --port 'x=half[16:1]'
    refuses "'z' is none of x y flags" "${plain[@]}" --port z=half
    refuses "needs a clock" "${plain[@]}" --latency 1
    refuses "Verilator cannot elaborate" "${plain[@]}" --param ABSENT=1
    refuses "could be any of plain, half_up" "${plain[@]}" --rtl "$RTL/half_up.v"
    refuses "there is no file absent.v" --rtl absent.v
    refuses "plain" --rtl "$RTL/skid.sv"
}

@test "a syntax error names the user's file and line" {
    printf 'module broken (input a);\n  wire = ;\nendmodule\n' >broken.sv
    refuses "broken.sv:2" --rtl broken.sv
}

@test "ports of many types are measured alike by every Verilator" {
    cat >types.sv <<'SV'
package types_pkg;
  typedef logic [3:0] nibble_t;
  typedef enum bit [2:0] {A, B} enum_t;
  typedef union packed {logic [7:0] whole; nibble_t [1:0] parts;} union_t;
endpackage
module types import types_pkg::*; #(parameter int W = 5) (
    input int a, input byte b, input signed [W-1:0] c, input [0:6] d, input nibble_t [2:0] e,
    input enum_t f, input union_t g, input logic [3:-4] h, input bit [1:0] i[3][2:1],
    input logic j__k, input logic \l.m , inout wire n, output integer o);
  assign o = 0;
endmodule
SV
    refuses "not fully connected" --rtl types.sv --param W=9
    local port
    for port in 'a[31:0]' 'b[7:0]' 'c[8:0]' 'd[0:6]' 'e[2:0][3:0]' 'f[2:0]' 'h[3:-4]' \
        'g {whole[7:0], parts[1:0][3:0]}' 'i[0:2][2:1][1:0]' j__k l.m; do
        says "input  $port"$'\n'
    done
    says "inout  n"
    says "output o[31:0]"
}

@test "an interface port is refused" {
    printf 'interface bus; logic [15:0] x; endinterface\nmodule top (bus b, output [7:0] y);
        assign y = b.x[7:0];\nendmodule\n' >top.sv
    refuses "interface" --rtl top.sv
}

@test "paths with spaces and shell characters work, and so does their replay" {
    local folder="it's a (test); & \`touch ran\` <é> *"
    mkdir "$folder"
    cp "$RTL/half_up.v" "$folder/my design.v"
    printf 'rtl = my design.v\n' >"$folder/my options.ini"
    check 1 sweep f16_to_e5m2 --config "$folder/my options.ini" -I "$folder" \
        -D 'TEXT=$(touch ran); `touch ran`'
    report '.design.engine == "netlist"'
    replays
    [[ -z $(find . "$XDG_CACHE_HOME" -name ran) ]]
}

@test "text that could be run is refused" {
    local plain=(--rtl "$RTL/plain.v")
    cp "$RTL/plain.v" '$(touch ran).v'
    refuses "cannot take the path" --rtl '$(touch ran).v'
    refuses "not a module's name" "${plain[@]}" --top 'plain; !touch ran'
    refuses "not a plain SystemVerilog expression" "${plain[@]}" --param 'N=$system("touch ran")'
    refuses "not a plain SystemVerilog expression" "${plain[@]}" --tie 'half=0; initial $finish'
    refuses "expected NAME or NAME=VALUE" "${plain[@]}" -D '--exe'
    echo '-CFLAGS "-DX"' >list.f
    refuses "list.f:1: a file list cannot hold -CFLAGS" -f list.f
    [[ ! -e ran ]]
}

@test "file lists as people write them" {
    printf '\xEF\xBB\xBF/* two\r\n   lines */ # more\r\n\r\n\t"${RTL}/plain.v" // core\r\n' >inner.f
    printf -- '-F inner.f\n-sv +libext+.v $RTL/half_up.v' >outer.f
    refuses "could be any of plain, half_up" -f outer.f
    echo absent.v >>inner.f
    refuses "inner.f:5: there is no file" -f outer.f
    echo '-f self.f' >self.f
    refuses "does one name itself?" -f self.f
    echo '$ABSENT_VARIABLE/a.v' >variable.f
    refuses "variable.f:1: the environment has no variable ABSENT_VARIABLE" -f variable.f
    : >empty.f
    refuses "no source" -f empty.f
}

@test "file lists with continued lines, quoted folders, pasted spaces and joined parts" {
    mkdir 'my sources'
    cp "$RTL/plain.v" 'my sources'
    printf '+incdir+"my sources" \\\n  +define+NOTE="a b"\xC2\xA0plain.v\n\xEF\xBB\xBF$RTL/half_up.v\n' >list.f
    refuses "could be any of plain, half_up" -f list.f
}

# In UTF-8 these letters end in the bytes 85 and A0, which in Latin-1 are a line break and a space.
@test "letters of any language in paths and comments" {
    mkdir Åland città
    cp "$RTL/plain.v" "$ROOT/docs/examples/designs/to_fp8.sv" Åland
    cp "$RTL/half_up.v" città
    printf '// хорошо\nÅland/plain.v città/half_up.v # 元 files\n' >Åland.f
    printf '# хорошо\nfile-list = Åland.f ; 元 list\ninclude = città\n' >options.ini
    refuses "could be any of plain, half_up" --config options.ini
    cp "$RTL/plain.v" .
    { echo '// Åland had: module plain'; cat "$RTL/half_up.v"; } >commented.v
    refuses "could be any of plain, half_up" --rtl plain.v --rtl commented.v
    run -0 cvtsim prove f16_to_e4m3 --rtl Åland/to_fp8.sv -D FIXED --overflow saturate --inf saturate --flush before
}

@test "mistakes in an option file name their line" {
    printf 'rtl = %s\nprot = x=half\n' "$RTL/plain.v" >options.ini
    refuses "options.ini:2: 'prot' is not an option" --config options.ini
    printf 'rtl = %s\nparam = N=${WIDTH}\n' "$RTL/plain.v" >options.ini
    refuses "options.ini:2" --config options.ini
    printf 'rtl = %s\n[f16_to_e9]\ntie = half=0\n' "$RTL/plain.v" >options.ini
    refuses "names no op" --config options.ini
}
