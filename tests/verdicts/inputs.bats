#!/usr/bin/env bats
# Files as simulators write them, and ranges and settings as people type them.
load verdicts

# reads COUNT ARGUMENT...: ver finds that many vectors, all right.
reads() {
    passes ver "$OP" "${@:2}"
    report ".checked == $1"
}

@test "logs with addresses, names, summaries and byte-order marks are read whole" {
    reads 12 --vectors logs/in.txt logs/wm_at.memh
    reads 12 --prefix OUT logs/kv.log
    report '.unchecked_flags == []'
    reads 12 --prefix OUT --vectors logs/in.txt logs/kv.log
    reads 12 --prefix '[CVT]' logs/uvm2.log
    reads 24 logs/bom2.log
    printf '%s\n' '/* a title' '3C00 FF */ 3C00 /* x */ 3C' "16'b0011_1100_0000_0000 8'b00111100" >log
    reads 2 log
    printf '%s\n' 'time=5 y = 3C x = 3C00' 'time=6 y = 3E x = 3E00' >log
    reads 2 log
}

# refuses TEXT LINE...
refuses() {
    printf '%s\n' "${@:2}" >log
    ends 2 "$1" ver "$OP" log
}

@test "what is ambiguous in a log gets its cause" {
    ends 2 "looks like binary digits" ver "$OP" logs/b.log
    refuses "log:3: the address '@2' skips" @0 '3C00 3C' @2 '3E00 3E'
    refuses "log:2: this /* has no */" '3C00 3C' '/* 3E00 00'
    refuses "log:1: line 2 does not name its values" 'x=3C00 y=3C' 'y=3E x=3E00'
    refuses "where flags belongs" 'x=3C00 expected=3C actual=00'
    echo "16'b0011110000000000 8'b0011110x" >log
    ends 1 "unknown: " ver "$OP" log
}

# values OP RANGE: the first, the last and the count.
values() {
    cvtsim gen "$1" --suite exhaustive --range "x=$2" --bare --operands-only | sed -n '1p; $p; $=' | xargs
}

@test "a range holds the values that it says" {
    [[ $(values e4m3fnuz_to_f32 -1:-0) == "00 C0 65" ]]
    [[ $(values e4m3_to_f32 -1:-0) == "80 B8 57" ]]
    [[ $(values e8m0_to_f32 0.3:3) == "7E 80 3" ]]
    [[ $(values i8_to_f32 -3:5) == "00 FF 9" ]]
    run -2 cvtsim gen i8_to_f32 --suite exhaustive --range x=5:-3
    says "is empty"
    run -2 cvtsim gen f16_to_f32 --suite exhaustive --range x=1.0001:1.0002
    says "leaves no value"
}

@test "a setting on its section's line counts" {
    run -0 cvtsim eval f32_to_e4m3 x=1.01 --config same_line.ini
    says " 39 "
    printf 'round: rup ; why\n\n  daz\n[f32_to_e5m2] # later\nround = rtz\n' >options.ini
    run -0 cvtsim eval f32_to_e4m3 x=1.01 --config options.ini
    says " 39 "
}

@test "a huge report of nothing is refused at once" {
    { echo '['; yes '{},' | head -c 60000000; echo '{}]'; } >huge.json
    run -2 bash -c 'ulimit -v 600000; cvtsim merge huge.json'
    says "more than any report of cvtsim"
}

@test "the Slurm example's shard can be submitted again alone" {
    SLURM_ARRAY_TASK_ID=17 SLURM_ARRAY_TASK_COUNT=1 \
        bash "$ROOT/docs/examples/slurm/shard.sbatch" 24 ver "$OP" logs/bom2.log || true
    mv shard-17.json report.json
    report '.shard.index == 17 and .shard.count == 24 or (.arguments | endswith("--shard 17/24"))'
}
