#!/usr/bin/env bats
# Each starter fails for the reason that its lab is about, and each solution passes.
load ../common

LABS=$ROOT/docs/labs

# grade STATUS N FILE
grade() {
    run "-$1" "$LABS/grade.sh" "$2" "$3" --json report.json
}

starter() {
    grade 1 "$1" "$LABS/starters/lab$1.sv"
    says "Lab $1 is not solved yet."
}

solution() {
    grade 0 "$1" "$LABS/solutions/lab$1.sv"
    says "Lab $1 is solved."
}

# cause NAME COUNT
cause() {
    report ".causes | any(.cause == \"$1\" and .count == $2)"
}

@test "lab 1: only the zeros widen without a new bias" {
    starter 1
    cause subnormal 2
    cause value 12
    solution 1
    report '.checked == 16'
}

@test "lab 2: covers 15 binades of 128 inputs in each sign" {
    starter 2
    cause value 3808
    report '.nearest == null'
    solution 2
    report '.checked == 2 * 15 * 128'
}

@test "lab 3: the starter is recognised as truncation" {
    starter 3
    # A tie goes up from each odd code, 09 to 7D.
    cause tie $((2 * 59))
    report '.matching_options == "--round rtz"'
    solution 3
    report '.checked == 2 * (15 * 128 - 8)'
}

@test "lab 4: the starter lacks every special case" {
    starter 4
    cause nan 254
    cause inf 2
    report '["overflow", "tiny", "subnormal"] - [.causes[].cause] == []'
    solution 4
    report '.checked == 65536'
}

@test "lab 5: the starter ignores the random bits, and the solution is proved" {
    starter 5
    report '.causes | any(.cause == "rounding")'
    solution 5
    says "proved for all valid operands"
}

@test "lab 6: the starter has no stages, and the solution is proved" {
    starter 6
    says "handshake: out_valid is 1, and the cycle model says 0"
    solution 6
    says "proved by induction"
}

@test "lab 6: the planted fault survives random vectors but not the proof" {
    grep -qF 'generates[0] && &propagates[4:0]' "$LABS/starters/lab6.sv"
    sed 's/&propagates\[4:1\]/\&propagates[4:0]/' "$LABS/solutions/lab6.sv" >lab6.sv
    grade 1 6 lab6.sv
    says "PASS: 100,000 vectors checked"
    says "FAIL: there is a counterexample"
}

@test "lab 7: the starter's scale is too large, and the solution is proved" {
    starter 7
    says "too large by"
    solution 7
    report '.cases[0].method == "proof"'
}

@test "lab 7: a scale that wraps below zero shows as the lab's table says" {
    sed 's/scale_o = top;/scale_o = top - 2;/' "$LABS/starters/lab7.sv" >lab7.sv
    grade 1 7 lab7.sv
    report '.cases[0].causes | any(.cause == "scale" and (.example.expected | test("scale=00"))
        and (.example.seen | test("scale=F[EF]")))'
}

@test "lab 8: the starter has three faults, and the solution is proved" {
    starter 8
    report '[.cases[].causes[].cause] | unique == ["flags", "mixed-modes", "overflow", "tiny", "value"]'
    solution 8
    report '[.cases[] | select(.method == "proof")] | length == 24'
}

@test "lab 8: one fault shows only when modes are mixed" {
    sed 's/= clamp2 ||/= clamp1 ||/' "$LABS/solutions/lab8.sv" >lab8.sv
    run -0 cvtsim prove bf16_to_e4m3fnuz --config "$LABS/lab8.ini" --rtl lab8.sv
    says "--tie clamp_i=0"
    run -1 cvtsim check bf16_to_e4m3fnuz --config "$LABS/lab8.ini" --rtl lab8.sv --json report.json
    report '[.cases[].causes[].cause] | unique == ["mixed-modes"]'
}

@test "the grader explains an option or a format only if one fits" {
    starter 1
    [[ $output != *"that fits"* && $output != *"source fits"* ]]
    sed "s/{6'd0, biased}/& + 8'd126/" "$LABS/starters/lab1.sv" >lab1.sv
    grade 1 1 lab1.sv
    says e2m1fin-nozero_to_bf16
    says "A -nozero source fits"
    sed "s/8'd119/8'd118/" "$LABS/solutions/lab2.sv" >lab2.sv
    grade 1 2 lab2.sv
    says "A --scale that fits"
    starter 3
    says "A --round that fits"
    [[ $output != *"A --scale"* ]]
}

@test "the grader takes no waiver, nor any option that changes the task" {
    sed -E 's/wire( +round_up)/logic\1/' "$LABS/solutions/lab3.sv" >lab3.sv
    run ! "$LABS/grade.sh" 3 lab3.sv # Verilator's releases differ on whether it gives wrong results
    says "write wire or assign"
    for option in '--waive sensitivity:lab3.sv' --waive=sensitivity:lab3.sv '--wai tie' '--round rtz'; do
        read -ra words <<<"$option"
        run -2 "$LABS/grade.sh" 3 lab3.sv --json=report.json "${words[@]}"
        says "The grader does not take ${words[0]}"
    done
}

@test "make lab grades the starter, or the file that is named" {
    run ! make -s -C "$ROOT" BUILD="${BUILD#"$ROOT"/}" lab N=1
    says "16 vectors checked, 14 mismatches"
    run -0 make -s -C "$ROOT" BUILD="${BUILD#"$ROOT"/}" lab N=1 FILE="$LABS/solutions/lab1.sv"
    says "Lab 1 is solved."
}

@test "a lab that does not exist, or a missing file, is an error" {
    run -2 "$LABS/grade.sh" 9
    says "from 1 to 8"
    run -2 "$LABS/grade.sh"
    run -2 "$LABS/grade.sh" 1 absent.sv
    says absent.sv
}

@test "the long sum sticks under nearest-even, is unbiased under sr, and is as lab 5 shows it" {
    cc -O2 -I"$ROOT/cmodel" "$LABS/drift.c" "$BUILD/lib/libcvt.a" -o drift
    ./drift >table
    # 2 + 1/8 is a tie, and from 32 on 1/8 is less than a sixteenth of a step.
    tail -n 1 table | awk '{ exit !($2 == 64 && $3 == 2 && $5 > 62 && $5 < 66 && $6 == 32) }'
    run -1 grep -vxFf "$LABS/lab5.md" table
}
