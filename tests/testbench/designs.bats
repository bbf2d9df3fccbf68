#!/usr/bin/env bats
# Benches for each kind of timing and of source, and what `testbench` refuses.
# shellcheck disable=SC2016
load testbench

# refuses TEXT ARGUMENT...
refuses() {
    run -2 cvtsim testbench "${@:2}"
    says "$1"
    [[ ! -e bench ]]
}

# converter PORTS BODY: writes top.sv.
converter() {
    printf 'module top (%s);\n%s\nendmodule\n' "$1" "$2" >top.sv
}

@test "a combinational design with old keywords, a library module and awkward paths" {
    mkdir "my 'lib'; (x)"
    echo "module leaf (input [7:0] bit, output [15:0] logic); assign logic = {bit, \`LOW}; endmodule" \
        >"my 'lib'; (x)/leaf.v"
    echo 'module top (input [7:0] x, output [15:0] \y%s ); leaf do (x, \y%s ); endmodule' >top.v
    bench e5m2_to_f16 --rtl top.v -I "my 'lib'; (x)" -D "LOW=8'h00" --nan any
    passes
    [[ ! ${LONG:-} ]] || passes verilator
    sed -i 's/{bit,/{~bit,/' "my 'lib'; (x)/leaf.v"
    fails 'y%s should be'
}

@test "a fixed latency with no valid signal, and a table that goes with the bench" {
    cp "$RTL"/lookup.{v,memh} .
    bench e2m1_to_f16 --rtl lookup.v
    rm lookup.memh
    passes
    with_fault "$RTL/lookup.v" "always @(posedge clk)" "always @*"
    fails "a result differs"
}

@test "valid signals with a latency are checked on every cycle" {
    only_if_long
    cp "$RTL/valid_only.v" .
    bench f16_to_e4m3 --rtl valid_only.v --rtl "$RTL/plain.v" --latency 2
    passes
    bench f16_to_e4m3 --rtl valid_only.v --rtl "$RTL/plain.v" --latency 3
    fails "out_valid is not what the latency makes it"
}

@test "the handshake's style and latency decide what passes" {
    cp "$OWN"/caster.{sv,ini} .
    bench --config caster.ini --count 100 --handshake elastic --latency 2
    passes
    with_fault "$OWN/caster.sv" "advances || !valid_q" "advances"
    fails "in_ready is not what the latency makes it"
    cp "$OWN/caster.sv" .
    bench --config caster.ini --count 100 --latency 1
    fails "a lone vector did not take just the latency"
    bench --config caster.ini --count 100 --handshake loose
    with_fault "$OWN/caster.sv" "out_ready || !out_valid" "out_ready"
    passes
    with_fault "$OWN/caster.sv" "out_ready || !out_valid" "1'b1"
    fails FAIL
}

@test "a function for each mode makes a stream for each" {
    only_if_long
    echo "package p;
        function [7:0] down(input [15:0] x); down = &x[14:10] && |x[9:0] ? 8'h7E : x[15:8]; endfunction
        function [7:0] near(input [15:0] x);
            near = &x[14:10] && |x[9:0] ? 8'h7E : x[15:8] + (x[7] && (x[8] || |x[6:0]));
        endfunction
    endpackage" >p.sv
    printf '%s\n' 'rtl = p.sv' '[round rtz]' 'top = p::down' '[round rne]' 'top = p::near' >p.ini
    bench f16_to_e5m2 --config p.ini --nan any
    passes
    passes verilator
    sed -i 's/x\[8\] ||/1 ||/' p.sv
    fails "vectors_1.memh"
    says "--round rne"
}

@test "any NaN is allowed in each lane, for each kind of format" {
    only_if_long
    local format
    for format in e4m3 e5m2 e4m3fnuz bf16 tf32 e2m1; do
        bench "f32x2_to_${format}x2" --nan any --latency 0 --count 3000
        passes
    done
    converter "input [15:0] x, output [31:0] y" "assign y = {x[15:8], 8'h0, x[7:0], 8'h0};"
    bench e5m2x2_to_f16x2 --rtl top.sv --nan any
    passes
    converter "input [15:0] x, output [31:0] y" \
        "assign y = {x[14:8] == 7'h7D ? 8'h7C : x[15:8], 8'h0, x[7:0], 8'h0};"
    fails "a result differs"
}

@test "the same options give the same files" {
    only_if_long
    bench --config "$OWN/caster.ini" --count 10
    mv bench first
    bench --config "$OWN/caster.ini" --count 10
    diff -r first bench
    bench --config "$OWN/caster.ini" --count 10 --seed 2
    run -1 cmp first/vectors.memh bench/vectors.memh
}

@test "what would make a wrong bench is refused" {
    cp "$OWN"/caster.{sv,ini} .
    refuses "needs a folder" --config caster.ini
    refuses "needs an op" -o bench
    refuses "ask for fewer" --config caster.ini --count 5000000 -o bench
    refuses "cannot make the folder" --config caster.ini --count 1 -o caster.ini/bench
    grep -v out_tag caster.ini >open.ini
    refuses "or add --ignore out_tag" --config open.ini -o bench
    mv caster.sv tb.sv
    sed -i 's/caster.sv/tb.sv/' caster.ini
    refuses "would overwrite $PWD/tb.sv" --config caster.ini --count 1 -o .
    cmp tb.sv "$OWN/caster.sv"
}

@test "a second module tb, and cases with different macros, are refused" {
    only_if_long
    converter "input [7:0] x, output [15:0] y" "assign y = {x, 8'h00};"
    printf '%s\n' '[round rtz]' 'define = DOWN' '[round rne]' 'define = NEAR' >macros.ini
    refuses "one set of macros" e5m2_to_f16 --rtl top.sv --config macros.ini -o bench
    echo "module tb; endmodule" >>top.sv
    refuses "have a module tb" e5m2_to_f16 --rtl top.sv -o bench
}
