#!/usr/bin/env bats
# A unit is its model file, its RTL, its option file and a name in one list. Its rows either work
# or do not build.
load ../common

# Builds a copy of the project with the unit in demo/. The objects are copied, to save time.
setup_file() {
    export COPY=$BATS_FILE_TMPDIR
    cp -a "$ROOT"/{Makefile,cmodel,harness,rtl} "$COPY"
    mkdir -p "$COPY/build" "$COPY/tests"
    cp -a "$ROOT/tests/rtl" "$COPY/tests"
    cp -a "$BUILD"/{obj,tools} "$COPY/build"
    rm "$COPY/build/obj/cmodel/units.o"

    cp "$BATS_TEST_DIRNAME/demo/demo.c" "$COPY/cmodel/units"
    cp "$BATS_TEST_DIRNAME"/demo/demo.{sv,ini} "$COPY/rtl"
    sed -i 's/^#define UNITS(UNIT).*/& UNIT(demo)/' "$COPY/cmodel/units/list.h"
    make -s -C "$COPY" BUILD=build UNITS=demo CFLAGS= MODEL_FLAGS='-Icmodel -fPIC' all
}

cvtsim() {
    "$COPY/build/bin/cvtsim" "$@"
}

@test "a new unit is listed, evaluated, explained and published" {
    run -0 cvtsim --help
    says "cdna4 or demo."
    run -0 cvtsim list demo.pair
    says "result   top        5"
    says "result   y         32"
    run -0 cvtsim eval demo.pair src=1,-2
    says "C03C 10 C0003C00"
    run -0 cvtsim eval demo.one src=1
    says "3C 3C00"
    run -0 cvtsim explain demo.pair src=0x7F3C
    says "it lands in y[31:16]"
    says "assumption D1"
    says "top is 1F"
    cvtsim gen --publish suite
    grep -x 'demo.one: 7F 7E00' suite/probes.txt
    [[ -s suite/demo/pair.D1.txt ]]
    run -0 cvtsim sim demo --vectors suite/demo
}

@test "ver checks every result, and takes no file that lacks one" {
    for format in txt memh csv bin; do
        cvtsim gen demo --count 999 -o "all.$format"
        run -0 cvtsim ver demo "all.$format"
    done
    run -1 cvtsim ver demo.pair --json report.json <<<'C03C 11 C0003C00'
    report '[.causes[].cause] == ["side-result"] and .causes[0].example.seen[:6] == "top=11"'
    run -1 cvtsim ver demo.pair --json report.json <<<'C03C 10 C4003C00'
    report '[.causes[].cause] == ["value"] and .causes[0].example.lane == 1'
    run -1 cvtsim ver demo <<<'0 003C 01 00003C00'
    run -0 cvtsim ver demo.pair --waive D1 <<<'7F3C 1F 7F003C00'
    run -1 cvtsim ver demo.pair --waive D1 <<<'7F3C 1E 7F003C00'
    echo C03C >sent
    run -1 cvtsim ver demo.pair --vectors sent <<<'10 C4003C00'
    run -2 cvtsim ver demo.pair <<<'C03C 10'
    says "expected 3 (src top y)"
}

@test "sim, sweep and prove pass a new unit, and find a fault in either result" {
    echo 'param = FAULTY=1' >faulty.ini
    printf '[demo.pair]\nrange = src=0x0000:0x3FFF\n' >top.ini
    printf '[demo.pair]\nrange = src=0x4000:0xFFFF\n' >y.ini
    for command in sim sweep prove; do
        run -0 cvtsim "$command" demo
        run -1 cvtsim "$command" demo --config faulty.ini --config top.ini --json report.json
        report '[.causes[] | .op, .cause] == ["demo.pair", "side-result"]'
        run -1 cvtsim "$command" demo --config faulty.ini --config y.ini --json report.json
        report '[.causes[] | .op, .cause] == ["demo.pair", "value"]'
    done
}

@test "a design or a function that lacks a result is refused" {
    run -2 cvtsim sim demo --ignore y_o
    says "the 16-bit result needs --port y=PORT"
    run -2 cvtsim sim demo.pair --lib libm.so.6 --symbol lround
    says "returns one result"
}

# describe_with OLD NEW: checks the rows of the new unit, after this edit.
describe_with() {
    local text
    text=$(<"$COPY/cmodel/units/demo.c")
    printf '%s\n' "${text/"$1"/"$2"}" >demo.c
    cc -std=c11 -I"$COPY/cmodel" "$COPY/cmodel/formal/describe.c" demo.c "$COPY/build/lib/libcvt.a" -o describe
    ./describe ini demo
}

@test "rows that contradict each other stop the build" {
    run -1 describe_with '16, 5, 32' '16, 6, 32'
    says "demo.pair: a field is wider than the unit's"
    run -1 describe_with '16, 5, 32' '16, 5, 24'
    says "demo.pair: a lane must go from a value to a result, and fit both"
    run -1 describe_with '32, ROLE_RESULT' '32, ROLE_KEPT'
    says "y: the operands come before the results"
}

# compile_with UNIT ROW: compiles a copy of that unit, with one more row in its table.
compile_with() {
    cp -r "$ROOT/cmodel" .
    sed -i "/^#define CVT_$1_OPS(ROW)/a ROW($2) \\\\" cmodel/cvt.h
    LC_ALL=C cc -std=c11 -fsyntax-only "cmodel/units/${1,,}.c"
}

@test "a row of an existing shape is all that the model needs" {
    compile_with CDNA3 'NEW, "new", cdna3_widen_byte, E5M2, F32, ""'
    compile_with ASCEND 'NEW, "new", ascend_narrow, F16, E2M1, ""'
}

@test "a row without a model function does not compile" {
    run ! compile_with CDNA3 'NEW, "new", cdna3_missing, E5M2, F32, ""'
    says cdna3_missing
    run ! compile_with ASCEND 'NEW, "new", ascend_missing, F16, E2M1, ""'
    says ascend_missing
}

@test "a row whose formats do not fit its model function does not compile" {
    run ! compile_with CDNA3 'NEW, "new", cdna3_narrow_pair, F32, F16, ""'
    says "new: the formats do not fit cdna3_narrow_pair"
    run ! compile_with ASCEND 'NEW, "new", ascend_widen, E4M3, BF16, ""'
    says "new: the formats do not fit ascend_widen"
}
