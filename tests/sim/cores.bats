# The parameterised cores in Verilator. `make test-cores` runs every pair, both ways.
load ../common

NARROW=(e4m3fnuz e5m2fnuz e4m3 e4m3ieee e5m2 e2m3 e3m2 e2m1 e1m2)

# The 16 codes of fp4 are too few vectors for every stall pattern; units.bats closes those.
agrees() {
    run -0 cvtsim sim "$@" --json report.json
    report '.unchecked_flags == [] and all(.coverage | del(.handshake)[]; .hit == .goals)'
}

@test "every narrowing from f32, f16 and bf16, and the widening back" {
    local turn=0
    for wide in f32 f16 bf16; do
        for narrow in "${NARROW[@]}" f16 bf16; do
            # Without ALL_PAIRS a fifth of them: the sweeps and proofs cover the others.
            [[ $wide != "$narrow" && ($ALL_PAIRS || $((turn++ % 5)) == 1) ]] || continue
            agrees "${wide}_to_$narrow"
            agrees "${narrow}_to_$wide"
        done
    done
}

@test "the element options reach the core" {
    agrees f16_to_e5m2fnuz --round sr --sr-bits low --sr-width 5 --flush after
    agrees f32_to_e4m3 --profile ptx --round rdn --daz --zero positive --scale -3
    agrees e8m0_to_f16 --round rto --nan signed:0x7c01
}
