# `sim --engine netlist`. With --block, Verilator runs nothing but what the netlist hands it.
load caster

deep() {
    check "$1" sim "${@:2}" --engine netlist --count 200000 --block 0
    report '.design.engine == "netlist"'
}

@test "right designs pass with each kind of timing, on exactly the vectors asked for" {
    caster
    deep 0 f16_to_e5m2 --config caster.ini
    report '.checked == 200000'
    deep 0 f16_to_e4m3 --latency 3
    deep 0 f16_to_e4m3 --config "$EXAMPLES/to_fp8.ini" -D FIXED
    check 0 sim f16_to_e5m2 --config caster.ini --engine netlist --count 777
    report '.checked == 777 and .cross_check.checked > 0'
}

@test "a unit's ops are mixed, from a suite or from files" {
    check 0 sim cdna3 --engine netlist --count 50000
    report '.checked == 50000 and all(.ops[]; .checked > 5000)'
    check 0 sim cdna3 --engine netlist --vectors "$ROOT/vectors/cdna3"
}

@test "a wrong value is counted and named as Verilator would" {
    caster "guard && (sticky || aligned[12])" "guard"
    check 1 sim f16_to_e5m2 --config caster.ini --suite exhaustive --engine netlist
    causes tie=124
    replays
}

@test "a fault that needs one operand under a stall is found, and replayed in Verilator" {
    caster "if (ready_o) {result_o" "if (ready_o || significand_q[9:3] == 7'h2B && exponent_q == 3 && tag_q[1:0] == 1 && valid_q) {result_o"
    check 0 sim f16_to_e5m2 --config caster.ini --engine netlist --timing steady
    check 1 sim f16_to_e5m2 --config caster.ini --engine netlist --count 20000000
    report '.causes | length == 1 and (.[0].cause | IN("handshake", "expect"))'
    replays
}

@test "a reset that keeps a vector, a wrong tag, and a ready off the cycle model are found" {
    caster "{valid_o, valid_q} <= 2'b00;" "{valid_o, valid_q} <= {1'b0, valid_q && valid_o && !ready_i && tag_q == 5};"
    deep 1 f16_to_e5m2 --config caster.ini
    causes handshake=1
    caster "flags, tag_q}" "flags, tag_q & {3'b111, significand_q != 11'h400}}"
    deep 1 f16_to_e5m2 --config caster.ini
    causes expect=1
    caster
    deep 1 f16_to_e5m2 --config caster.ini --handshake elastic --latency 2
    report '.causes[0].text | test("in_ready is 0")'
}

@test "what only one stream can have is refused" {
    run -2 cvtsim sim f16_to_e4m3 --engine netlist --timing sgsg
    says "is for one stream"
}
