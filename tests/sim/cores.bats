# The parameterised cores in Verilator. `make test-long` runs every pair, both ways.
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
            # Without LONG a fifth of them: the sweeps and proofs cover the others.
            [[ $wide != "$narrow" && ($LONG || $((turn++ % 5)) == 1) ]] || continue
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

@test "lanes of an integer cast, under a profile" {
    agrees f16x3_to_i5x3 --round rne --profile riscv
}

@test "a spread of formats by name, integer casts, lanes and profiles, simulated and proved" {
    only_if_long
    while read -ra op; do
        agrees "${op[@]}"
        run -0 cvtsim prove "${op[@]}"
    done <<'OPS'
f32_to_i8 --round rne
f32_to_i32 --profile x86 --round rup
f64_to_u64 --profile riscv --round rdn
i32_to_f32
u64_to_f16 --profile arm --round rto
f16_to_u5 --round sr --sr-variant c --sr-width 3 --scale 2 --daz
i13_to_e4m3 --profile riscv --scale -3
f32_to_e8m0 --round rup
f32_to_e8m0 --negative nan --tininess before
f32_to_tf32 --profile ptx --round rna
tf32_to_bf16 --nan quiet
f32_to_e6m9fn-nosub --round rna --flush before --flags flush-exact
bf16_to_binary8p4ue --profile p3109 --round rto
bf16_to_binary8p1se --round sr --sr-variant b --sr-width 2 --sr-bits low
e6m5b20fn_to_ue4m3fn --negative zero --flags overflow-invalid,nan-signals
e6m9fn-nosub_to_f32
f16x12_to_e5m2x12 --profile x86
e2m1x3_to_i4x3 --nan any
f16x3_to_e3m2x3 --round sr --nan any
bf16x128_to_e2m1x128
f32_to_e5m10fin --profile arm
f64_to_i64
OPS
}
