#!/usr/bin/env bats
# The memh bench takes each op's fields from cvt_pkg, and cvtsim from the model's tables.
load ../common

# bench UNIT OP: runs 20 vectors from vectors.memh in Icarus.
bench() {
    mapfile -t sources < <(sed "s|^|$ROOT/rtl/|" "$ROOT/rtl/cvt.f")
    iverilog -g2012 -s memh_bench -o bench.vvp -Pmemh_bench.UNIT="\"$1\"" -Pmemh_bench.OP="$2" \
        -Pmemh_bench.COUNT=20 "${sources[@]}" "$ROOT/tests/rtl/memh_bench.sv"
    vvp -n bench.vvp +vectors=vectors.memh
}

@test "the bench reads the vectors of every op, and knows no op past the last" {
    local unit names op
    for unit in cdna3 ascend; do
        mapfile -t names < <(cvtsim list $unit | awk '$1 == "op" { print $3 }')
        for op in "${!names[@]}"; do
            cvtsim gen "${names[op]}" --count 20 -o vectors.memh
            run -0 bench $unit "$op"
            says "20 vectors agree"
        done
        run ! bench $unit ${#names[@]}
        says "the unit has no op ${#names[@]}"
    done
}
