#!/usr/bin/env bats
# The memh bench takes each op's fields from cvt_pkg, and cvtsim from the model's tables.
load ../common

@test "the bench reads the vectors of every op, and knows no op past the last" {
    local unit names op
    for unit in cdna3 ascend; do
        mapfile -t names < <(cvtsim list $unit | awk '$1 == "op" { print $3 }')
        for op in "${!names[@]}"; do
            cvtsim gen "${names[op]}" --count 20 -o vectors.memh
            run -0 icarus $unit "$op" 20 2 "$ROOT/rtl"
            says "20 vectors agree"
        done
        run ! icarus $unit ${#names[@]} 20 2 "$ROOT/rtl"
        says "the unit has no op ${#names[@]}"
    done
}
