#!/usr/bin/env bats
# Tools that are missing, killed or stuck, signals, and the cache that builds go into.
# shellcheck disable=SC2016
load helpers

@test "a missing tool is named, and ver needs none" {
    mkdir bin
    ln -s "$BUILD/bin/cvtsim" bin
    for command in sim sweep prove mutate; do
        run -2 env PATH="$PWD/bin" cvtsim $command "$OP" "${DESIGN[@]}" "${REPORTS[@]}"
        reports_tell 2 "verilator is not installed"
    done
    run -0 env PATH="$PWD/bin" cvtsim ver cdna3 "$ROOT/vectors/cdna3/v_cvt_f32_fp8.txt"
}

@test "a killed tool is named, and its children go with it" {
    use_own_cache
    local dies="sleep 600 >&- 2>&- & echo \$! >>'$PWD/pids'; kill -KILL \$\$"
    stand_in g++ '*.cpp' "$dies"
    ends 2 "g++ was stopped: Killed" sim "$OP" "${DESIGN[@]}"
    ends 2 "g++ was stopped: Killed" sweep "$OP" "${DESIGN[@]}"
    rm -r cache/cvtsim
    stand_in yosys '*script.ys' "$dies"
    ends 2 "yosys was stopped: Killed" prove "$OP" "${DESIGN[@]}"
    ends 2 "yosys was stopped: Killed" mutate "$OP" "${DESIGN[@]}"
    stand_ins_are_gone
}

@test "a tool that does nothing and exits with 0 proves nothing" {
    stand_in yosys-abc '*' 'exit 0'
    ends 2 unknown prove "$OP" "${DESIGN[@]}"
    use_own_cache
    stand_in yosys '*script.ys' 'exit 0'
    stand_in g++ '*.cpp' 'exit 0'
    for command in sim sweep prove mutate; do
        ends 2 "" $command "$OP" "${DESIGN[@]}"
    done
}

@test "a time-out stops the tools, and the verdict is unknown" {
    stand_in verilator '*' "$(stall)"
    for command in sim sweep prove mutate; do
        ends 2 "timed out after 0.3 s, so the verdict is unknown" \
            $command "$OP" "${DESIGN[@]}" --timeout 0.3
    done
    stand_ins_are_gone
    mkfifo silent
    ends 2 "timed out" ver "$OP" silent --timeout 0.1
    ends 2 "timed out" merge silent --timeout 0.1
}

# interrupt SIGNAL READY ARGUMENTS...: signals cvtsim's process group, as a terminal does, once a
# file matches the pattern READY.
interrupt() {
    plant_passing_reports
    setsid env --default-signal cvtsim "${@:3}" 2>errors 3>&- &
    local pid=$! status=0
    wait_until compgen -G "$2"
    kill "-$1" -- "-$pid"
    wait $pid || status=$?
    ((status == 2))
    grep "cvtsim: interrupted" errors
    run ! kill -0 -- "-$pid"
}

@test "Ctrl-C during a build leaves no process and no entry, and the next run builds again" {
    use_own_cache
    local real_path=$PATH
    stand_in g++ '*fast.cpp' "echo half >fast.o; $(stall)"
    stand_in yosys '*script.ys' "echo half >netlist.il; $(stall)"
    for each in "INT sim" "TERM sweep" "HUP prove" "INT mutate"; do
        rm -f pids
        interrupt "${each% *}" pids "${each#* }" "$OP" "${DESIGN[@]}" "${REPORTS[@]}"
        reports_tell 2 interrupted
        stand_ins_are_gone
    done
    PATH=$real_path
    ends 0 "Building narrow" sim "$OP" "${DESIGN[@]}"
}

@test "Ctrl-C leaves no half-written output" {
    interrupt INT 'out.txt.*' gen f32_to_e4m3 --suite exhaustive -o out.txt
    run ! compgen -G 'out.txt*'
}

@test "a run that is killed outright has already replaced the older verdict" {
    plant_passing_reports
    mkfifo silent
    cvtsim ver "$OP" silent "${REPORTS[@]}" 3>&- &
    wait_until grep -q "did not finish" report.xml
    kill -KILL $!
    wait $! || true
    reports_tell 2 "did not finish"
}

@test "a changed source, included file, option or tool version misses the cache" {
    use_own_cache
    : >choice.svh
    { echo '`include "choice.svh"' && cat "${DESIGN[1]}"; } >mine.sv
    ends 0 "Building narrow" sweep "$OP" --rtl mine.sv
    ends 0 PASS sweep "$OP" --rtl mine.sv
    [[ $output != *Building* && $output != *Synthesizing* ]]

    # From here on a build fails at once, which shows that it was tried.
    stand_in verilator '*design.sv*' 'echo error: a build; exit 1'
    stand_in yosys '*script.ys' 'echo error: a build; exit 1'
    ends 0 PASS sweep "$OP" --rtl mine.sv
    ends 2 "a build" sweep "$OP" --rtl mine.sv -D CONSTANT
    ends 2 "a build" sweep "$OP" --rtl mine.sv --port 'y[3:0]=y[7:4]' --port 'y[7:4]=y[3:0]'

    cp -p choice.svh before
    echo '`define CONSTANT' >choice.svh
    touch -r before choice.svh
    ends 2 "a build" sweep "$OP" --rtl mine.sv
    : >choice.svh

    cp -p mine.sv before
    sed -i "s/16'h7F/16'h80/" mine.sv
    touch -r before mine.sv
    ends 2 "a build" sweep "$OP" --rtl mine.sv
    cp -p before mine.sv

    stand_in yosys '*' 'echo "Yosys 99 error: a build"; [[ $1 == --version ]]'
    ends 2 "a build" prove "$OP" --rtl mine.sv
    stand_in g++ --version 'echo "g++ 99"'
    ends 2 "a build" sim "$OP" --rtl mine.sv
    rm bin/g++
    ends 0 PASS sim "$OP" --rtl mine.sv
    stand_in verilator '*-version*|*design.sv*' 'echo "Verilator 99: a build"; [[ $1 == --version ]]'
    ends 2 "a build" sim "$OP" --rtl mine.sv
}

@test "parallel runs share a cache, and a damaged one is built again" {
    use_own_cache
    local pids=()
    for i in 0 1; do
        cvtsim sweep "$OP" "${DESIGN[@]}" --shard $i/2 --json $i.json 3>&- &
        pids+=($!)
    done
    wait "${pids[0]}"
    wait "${pids[1]}"
    ends 0 PASS merge 0.json 1.json

    truncate -s 1000 cache/cvtsim/verilated-*/design.so
    rm cache/cvtsim/kernel-*/kernel.so
    : >"$(echo cache/cvtsim/ports-*)/seal"
    printf X | dd of="$(echo cache/cvtsim/netlist-*/netlist.aig)" bs=1 seek=200 conv=notrunc
    ends 0 "Building narrow" sweep "$OP" "${DESIGN[@]}"
    says Synthesizing
}

@test "a cache that cannot be made is an error" {
    : >file
    ends 2 "--cache" sim "$OP" "${DESIGN[@]}" --cache file/cache
}
