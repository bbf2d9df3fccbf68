# Designs that round stochastically with random bits of their own.
load ../designs/designs

own() {
    check "$1" "$2" f16_to_e5m2 --round sr --sr-source internal --rtl "$RTL/own_seed.sv" --range x=-57344:57344 "${@:3}"
}

@test "a fair design passes, by its neighbours or by the bits that it shows" {
    own 0 check --ignore used
    report '.cases[0] | .method == "sweep" and (.bias | test("none found"))'
    own 0 sim --port seed=used
    report '.bias | test("none found")'
    own 2 prove --ignore used
    says "use \`check\` or \`sim\`"
}

@test "a stuck random bit is bias, whether or not the design shows it" {
    own 1 sim --ignore used --param FAULT=1
    causes bias=1
    replays
    own 1 sim --port seed=used --param FAULT=1
    causes bias=1
}

@test "random bits that come from the operand are bias" {
    own 1 sim --ignore used --param FAULT=2
    causes bias=1
}

@test "an exact input must stay exact" {
    own 1 sim --ignore used --param FAULT=3 --suite exhaustive --latency 1
    report '.causes | length > 0 and all(.example.operands | test("^x=..00 "))'
}

@test "bits that are shown must be the ones that were used" {
    own 1 sim --port seed=used --param FAULT=4
    report 'any(.causes[]; .cause == "rounding")'
}

@test "a generator that a wrong guess would hold in reset is no fault" {
    sed 's/rst ?/!rst ?/' "$RTL/own_seed.sv" >own_seed.sv
    RTL=. own 0 sim --ignore used
    report '.design.assumed | index("--reset-n rst")'
}
