# `cvtsim check` on the manual's unit of many modes, as it is and with planted faults.
load caster

failed() {
    report "[.cases[] | select(.verdict == \"fail\") | \"\(.op) \(.mode)\"] == $(jq -n '$ARGS.positional' --args -- "$@")"
}

# The replay command of each cause of the first case that failed fails too.
case_replays() {
    local command
    while read -r command; do
        run -1 bash -c "$command"
    done < <(jq -r 'first(.cases[] | select(.verdict == "fail")) | .causes[].example.replay' report.json)
    [[ $output == *FAIL* ]]
}

@test "a right unit is proved in every op and mode, alone and mixed, from one build" {
    caster
    check 0 check --config caster.ini --cache cache --require proof
    report '.subset == null and all(.cases[]; .no_proof == null)'
    report '.cases | length == 18 and all(.verdict == "pass" and .method == "proof" and .mixing == "proved")'
    report '.cases[5] | .op == "f16_to_e4m3" and .options == "--round rup --tininess before"'
    [[ $(echo cache/verilated-* | wc -w) == 1 ]]
    [[ $(echo cache/unfinished-*) == *'*' ]]
}

@test "the command line narrows the ops and the modes, and the other commands use the sections that fit" {
    caster
    check 0 check --config caster.ini --ops 'bf16_to_{i8,e5m2}' --round rup
    report '[.cases[] | .op + .mode] == ["bf16_to_i8--round rup", "bf16_to_e5m2--round rup"]'
    [[ ${lines[-1]} == PASS*"only part of the option file: 2 of its 6 ops, with --round rup" ]]
    { echo "ops = f16_to_i8" && sed 's/^ops .*/ops = bf16_to_i8/' caster.ini; } >two_lists.ini
    check 0 check --config two_lists.ini --round rup
    report '[.cases[].op] == ["f16_to_i8", "bf16_to_i8"]'
    report '.subset == "the cases with --round rup"'
    check 0 prove bf16_to_i8 --config caster.ini # an integer's default is rtz
    report '.scope.ties | index("--tie rm_i=1")'
    run -2 cvtsim prove bf16_to_i8 --config caster.ini --round rdn
    says "rm_i is neither mapped nor tied"
}

@test "a fault of one mode fails just its cases, and one that no corner meets is found beside it" {
    caster "rm == 2'd2 && !sign_q && inexact" "rm == 2'd2 && !sign_q && (guard || to_e4m3 && sticky)" \
        "{8'hFF, y," "{8'hFF, y ^ {significand_q == 11'h5A7 && exponent_q == 3 && to_integer && rm == 2, 7'd0},"
    check 1 check --config caster.ini --ops 'f16_to_{e5m2,e4m3,i8}'
    failed "f16_to_e5m2 --round rup" "f16_to_i8 --round rup"
    report '.cases[8].causes | any(.cause == "sticky") and any(.example.operands | test("x=[4C]9A7"))'
    case_replays
}

@test "a mode that does not travel with its operands fails only when the modes are mixed" {
    caster "wire [1:0] rm = rm_q;" "wire [1:0] rm = rm_i;"
    check 0 prove f16_to_e5m2 --config caster.ini
    check 1 check f16_to_e5m2 --config caster.ini
    report '.cases | all([.causes[].cause] == ["mixed-modes"])'
    report '.cases[0].causes[0].example | .alone == .expected and .seen != .alone and (.stalls | test("^not needed"))'
    case_replays
    run -1 bash -c "$(jq -r '.cases[0].causes[0].example.replay' report.json) --wave mixed.vcd"
    grep -q rm_i mixed.vcd
    grep -qx "#$(jq '.cases[0].causes[0].example.cycle * 10000' report.json)" mixed.vcd
    run -2 cvtsim check f16_to_e5m2 --config caster.ini --wave mixed.vcd
    says "--wave is for one case"
    check 0 check f16_to_e5m2 --config caster.ini --waive mixed-modes
    report '.scope.waivers == ["--waive mixed-modes"] and all(.cases[]; .mixing == null)'
}

@test "the proof finds a fault of mixing that needs one operand and one tag" {
    caster "wire [1:0] rm = rm_q;" \
        "wire [1:0] rm = valid_i && significand_q == 11'h5A7 && exponent_q == 3 && tag_q == 9 && operand_i == 16'h1234 ? rm_i : rm_q;"
    check 1 check f16_to_e5m2 --config caster.ini
    report '[.cases[].causes[]] | length > 0 and all(.cause == "mixed-modes" and (.example.operands | test("x=[4C]9A7")))'
}

@test "so it does if the other mode is only on an idle cycle, or only during a stall" {
    local rare="operand_i == 16'h1235 && tag_i == 9"
    caster "{8'hFF, y," "{8'hFF, y ^ {7'd0, !valid_i && rm_i != rm_q && $rare},"
    check 1 check f16_to_e5m2 --config caster.ini
    report '[.cases[].causes[]] | length > 0 and all(.cause == "mixed-modes" and .example.seen != .example.alone)'
    caster "{result_o, flags_o, tag_o} <= {8'hFF, y," "{rm_o, result, flags_o, tag_o} <= {rm_q, 8'hFF, y," \
        "logic [7:0] y;" "logic [7:0] y; logic [15:0] result; logic [1:0] rm_o;
        assign result_o = result ^ {15'd0, !ready_i && rm_o != rm_i && $rare};"
    check 1 check f16_to_e5m2 --config caster.ini
    report '[.cases[].causes[]] | length > 0 and all(.text | test("changed while it was stalled"))'
    report '[.cases[].causes[].example.stalls] | all(test("^needed"))'
}

@test "an output that only some cases check may hold anything in the others" {
    caster "{8'hFF, y," "{to_integer ? operand_i[7:0] : 8'hFF, y,"
    sed -i '/^expect   = result_o/d' caster.ini
    printf '%s\n' '[dst e5m2] expect = result_o=-1' '[dst i8] ignore = result_o' >>caster.ini
    check 0 check --config caster.ini --ops 'f16_to_{e5m2,i8}' --round rne
    says "the mixing of its modes was only simulated"
    check 2 check --config caster.ini --ops 'f16_to_{e5m2,i8}' --round rne --require proof
    says "--require proof is not met: the mixing"
}

@test "a wrong tag or a wrong box fails, and an undefined value fails only the modes that reach it" {
    caster "{8'hFF, y, flags, tag_q}" "{to_integer ? 8'hFE : 8'hFF, y, flags, rm == 1 ? 4'bx : tag_q}"
    check 1 check --config caster.ini --ops 'f16_to_{e5m2,i8}'
    report '[.cases[] | .causes[0].cause] == [null, "undefined", null, "expect", "undefined", "expect"]'
    report '.cases[1].method == "inspection"'
}

@test "faults that a sweep misses: one seed with one value, and a result after a long silence" {
    check 1 check f16_to_e5m2 --round sr --rtl "$RTL/one_seed.v"
    report '.cases[0].causes | length == 1 and .[0].count == 1'
    case_replays
    check 1 check f16_to_e5m2 --round rtz --rtl "$RTL/late_echo.v"
    report '.cases[0].causes[0].cause == "handshake"'
}

@test "with waived mismatches or no netlist, a case is swept and says so" {
    caster "to_e4m3 ? 7'h7F : 7'h7E" "7'h7F"
    check 0 check f16_to_e5m2 --config caster.ini --round rne --waive nan
    report '.cases[0] | .method == "sweep" and .waived > 0 and .checked > 65536'
    says "A proof cannot tell waived mismatches from others"
    check 0 check classify_f16 --rtl "$RTL/classes.v"
    report '.cases[0].method == "sweep"'
}

@test "a case that ends the simulation has no verdict, and the others keep theirs" {
    caster "endmodule" "always @(posedge clk_i) if (valid_o && rm_q == 1 && dst_fmt_q == 2) \$fatal; endmodule"
    check 2 check --config caster.ini --ops 'f16_to_{e5m2,i8}' --waive mixed-modes
    report '[.cases[].verdict] == ["pass", "pass", "pass", "pass", "error", "pass"]'
    report '.verdict == "error" and (.cases[4].error | test("assertion failed"))'
}

@test "shards merge into the whole, and a foreign one is refused" {
    caster
    for i in 0 1; do cvtsim check --config caster.ini --ops 'f16_to_{e5m2,i8}' --shard $i/2 --json $i.json; done
    check 0 merge 0.json 1.json
    report '.cases | length == 6'
    cvtsim check --config caster.ini --ops 'f16_to_{e5m2,i8}' --shard 1/2 --json 1.json --range x=0:1
    run -2 cvtsim merge 0.json 1.json
    says foreign
}

@test "a scale from a port is checked at each value that the port holds" {
    check 1 check e4m3_to_f16 --rtl "$RTL/scaled.sv" --port scale=scale -D FAULTY
    report '.cases | length == 8'
    failed "e4m3_to_f16 --scale -3"
    run -2 cvtsim prove e4m3_to_f16 --rtl "$RTL/scaled.sv" --port scale=scale
    says "add --scale N"
    run -2 cvtsim prove e4m3_to_f16 --rtl "$RTL/scaled.sv" --port scale=scale --scale 8
    says "no value of 3 bits"
}

@test "a unit's ops are cases too" {
    check 1 check cdna3 --config "$RTL/alu.ini" # it reads two assumptions the other way
    report '.cases | length == 8 and all(.method == "proof") and ([.[].causes[].cause] | unique == ["A4", "A5"])'
}

@test "mistakes in lists and sections are named" {
    refused() { printf '%s\n' "${@:2}" >bad.ini && run -2 cvtsim check --config bad.ini && says "$1"; }
    refused "needs an op" "round = rne"
    refused "do not pair up" "ops = {f16,f32_to_e4m3"
    refused "unknown op 'f16_to_e4m9x'" "ops = f16_to_{e4m3,e4m9x}"
    refused "more than 4096" "ops = i{2..64}_to_i{2..64}{,}"
    refused "bad.ini:2: in the section's title, fp8 is no format" "ops = f16_to_e4m3" "[dst fp8]"
    refused "must stand above the sections" "ops = f16_to_e4m3" "[round rne]" "ops = f16_to_e5m2"
    refused "needs a value" "ops = f16_to_e4m3" "[round]"
    refused "cannot depend on --top" "ops = f16_to_e4m3" "[top a]"
    refused "'rtx' is not valid" "ops = f16_to_e4m3" "[round rne rtx]"
    refused "none of the ops takes" "ops = cdna3" "[round rne]"
}
