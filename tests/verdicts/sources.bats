#!/usr/bin/env bats
# What is checked is the user's design, all of it, and the verdict says how far it goes.
# shellcheck disable=SC2016
load verdicts

@test "a table is read wherever its name leads, and a change to it is seen" {
    (cd table_path && passes sweep e4m3_to_f16 --rtl rom.v)
    mkdir work
    cd work
    { echo 0; yes 1 | head -127; } >../sticky.hex
    local given=(prove "$OP" --rtl ../table_edit/rom.v -D 'ROM_DIR=".."')
    passes "${given[@]}"
    report 'any(.scope.sources[]; .path | endswith("/sticky.hex"))'
    sed -i 85s/1/0/ ../sticky.hex
    ends 1 "x=00D4" "${given[@]}"
    rm ../sticky.hex
    ends 2 "the design reads ../sticky.hex" sim "${given[@]:1}"
}

@test "a table keeps its last word however its lines end" {
    cd table_path
    local words
    words=$(<rom.hex)
    printf '// хорошо\n%s' "$words" >rom.hex
    passes sim e4m3_to_f16 --rtl rom.v --suite exhaustive
    tr '\n' '\r' <<<"$words" >rom.hex
    passes sim e4m3_to_f16 --rtl rom.v --suite exhaustive
}

@test "shards of designs that differ only for synthesis, or in a table, do not merge" {
    local i
    for i in 0 1; do
        run -1 cvtsim sweep "$OP" --rtl "shards/v$((i + 1)).v" --shard $i/2 --json $i.json
    done
    run -2 cvtsim merge 0.json 1.json
    says "1.json is foreign"
    design 'input [15:0] x, output [7:0] y' 'reg [7:0] t [0:0]; string name = "t.hex";
        initial $readmemh(name, t); assign y = ref8(x) ^ t[0];'
    for i in 0 1; do
        echo "0 // $i" >t.hex
        passes sim "$OP" --rtl top.v --waive x:top.v --shard $i/2
        mv report.json $i.json
    done
    run -2 cvtsim merge 0.json 1.json
    says "1.json is foreign"
}

@test "libraries and folders mean what they mean to Verilator" {
    ends 1 "FAIL" sweep "$OP" -f library/files.f
    report 'any(.scope.sources[]; .path | endswith("my_core.v"))'
    passes sim e5m2_to_f16 --nan payload --rtl needs_leaf.sv -I libdir
    ends 2 "the module core is both in" sim "$OP" --rtl library/my_core.v --rtl library/lib/core.v
    cd lists
    local list
    for list in y v ybad incdir libext split comment; do
        passes prove "$OP" --round rtz -f $list.f
    done
}

@test "ports, ties and tops of many kinds work" {
    passes sweep "$OP" --round rtz --rtl type_param.sv --tie tag=0
    passes sim e5m2_to_f16 --nan payload --rtl pkg_enum.sv --tie mode=NEAREST
    ends 1 FAIL sim e5m2_to_f16 --nan payload --rtl pkg_enum.sv --tie mode=ZERO
    passes sim e5m2_to_f16 --nan payload --rtl generate_case.sv
}

@test "a tie that does not fit its port is refused" {
    local value
    for value in "3'd4" 4 0x4 "8'h10" -3 "2'd4" "{2'd1, 2'd0}" "2'bx0"; do
        ends 2 "mode=$value" sweep "$OP" --rtl tie.v --tie "mode=$value"
        [[ $output == *"no value of 2 bits"* || $output == *"cannot work out"* ]]
    done
    passes prove "$OP" --rtl tie.v --tie "mode=8'd0"
    passes prove "$OP" --rtl tie.v --tie "mode=~'1"
}

@test "every output is checked, expected or ignored" {
    ends 1 "flags: " prove "$OP" --rtl flags.v
    passes prove "$OP" --rtl flags.v --ignore flags
    local given=(e5m2_to_f16 --rtl open_lanes.sv --nan payload --port 'x=x[7:0]' --port 'y=y[15:0]'
        --tie x=random)
    ends 2 "--ignore 'y[127:16]'" prove "${given[@]}"
    report '.verdict == "error" and .design.open_outputs == ["y[127:16]"] and .checked == 1'
    ends 2 "--ignore 'y[127:64]'" sim "${given[@]}" --ignore 'y[63:16]'
    passes prove "${given[@]}" --ignore 'y[111:16]' --expect 'y[127:112]=0xDEAD'
}

@test "an output that must repeat an input is held to it" {
    design 'input clk, input [15:0] x, input [3:0] tag, output reg [7:0] y, output [3:0] echo' '
        reg [3:0] held; always @(posedge clk) {y, held} <= {ref8(x), tag};
        assign echo = `ECHO;'
    local command given=("$OP" --rtl top.v --tie tag=random --expect echo=tag)
    for command in sim sweep prove; do
        passes $command "${given[@]}" -D ECHO=held
        ends 1 "under --expect echo=tag" $command "${given[@]}" -D ECHO=tag
        replay_fails
    done
    ends 1 "bit 0 should be" sweep "${given[@]}" -D "ECHO=held ^ (y == 8'h3A && x == 16'h3A57)"
    ends 2 "as wide as the left" sim "${given[@]}" -D ECHO=held --expect echo=x
}

@test "a counterexample replays with the values of its random ties" {
    ends 1 "--tie-values other=0x71C9" prove "$OP" --rtl tied_fault.v --tie other=random --port x=x
    replay_fails
    sed -i "s/x == 16'h3a57 && other == 16'h71c9/x[15] \&\& other[11:0] == 12'h1c9/" tied_fault.v
    ends 1 "1C9" sweep "$OP" --rtl tied_fault.v --tie other=random --port x=x
    report '.design.engine == "netlist"'
    replay_fails
}

test_name() {
    xmllint --xpath 'string(//testcase/@name)' report.xml
}

@test "the last line and both reports state every restriction" {
    passes prove e5m2_to_f16 --rtl range_hidden.sv --range x=1:1
    [[ ${lines[-1]} == *"under --range x=1:1" && $output != *"all valid operands"* ]]
    report '.scope.ranges == ["--range x=1:1"]'
    report ".scope.sources == [{path: \"$PWD/range_hidden.sv\", sha256: \"$(sha256sum <range_hidden.sv | cut -c-64)\"}]"
    [[ $(test_name) == *"--range x=1:1"* ]]
    printf 'rtl = tie.v\ntie = mode=0\nhandshake = loose\n' >options.ini
    passes sim "$OP" --config options.ini --set x=1 --waive nan
    [[ ${lines[-1]} == *"under --set x=1 --tie mode=0 --waive nan --handshake loose" ]]
    [[ $(test_name) == *"--tie mode=0"* ]]
}

@test "JUnit names differ between designs, ties and shards" {
    mkdir other
    cp tie.v ref.vh other
    local words
    for words in "--tie mode=0" "--tie mode=1" "--tie mode=0 --shard 0/2" "--tie mode=0 --shard 1/2"; do
        # shellcheck disable=SC2086
        cvtsim sim "$OP" --rtl tie.v $words --junit report.xml || true
        test_name
    done | grep "^$OP --rtl" >names
    (cd other && cvtsim sim "$OP" --rtl tie.v --tie mode=0 --junit report.xml >log && test_name) >>names
    [[ $(sort -u names | wc -l) == 5 ]]
}

@test "a waiver of values does not waive flags" {
    echo '7D00 7F 10' >right.txt
    echo '7D00 7F 00' >wrong.txt
    passes ver "$OP" right.txt --waive nan
    ends 1 "flags: 1 of" ver "$OP" wrong.txt --waive nan
    passes ver "$OP" wrong.txt --waive nan,flags
}
