#!/usr/bin/env bats
# The programs in docs/examples/library, linked with the shared library as a user's would be.
load ../common

EXAMPLES=$ROOT/docs/examples/library
FLAGS=(-Wall -Wextra -Wpedantic -Werror -I"$ROOT/cmodel" -L"$BUILD/lib" -lcvt)
export LD_LIBRARY_PATH=$BUILD/lib

@test "HIP's and rocBLAS's operators are widen, operate, narrow" {
    cc -std=c11 "$EXAMPLES/arithmetic.c" "${FLAGS[@]}" -o arithmetic
    ./arithmetic >printed
    diff - printed <<'TEXT'
bf16: 256 + 1 = 256 (4380)
bf16: 256 - 3 = 253 (437D)
bf16: 256 * 3 = 768 (4440)
bf16: 1 / 3 = 0.333984 (3EAB)
bf16: 1 < 3 is 1
bf16: -0 == 0 is 1
bf16: NaN == NaN is 0
f8: 224 + 36 = 240 (7F)
f8: 224 - 36 = 192 (7C)
f8: 224 * 36 = 8064 (a float)
f8: NaN == NaN is 1
TEXT
}

@test "a tensor goes to MXFP4 and back" {
    cc -std=c11 "$EXAMPLES/blocks.c" "${FLAGS[@]}" -o blocks
    run -0 ./blocks
    [ "$output" = $'scales 7F 83, elements 96 20 C6\n4 -0.5 0 1 64 -32' ]
}

@test "the header works from C++" {
    c++ -std=c++11 "$EXAMPLES/quantize.cpp" "${FLAGS[@]}" -o quantize
    run -0 ./quantize
    [ "$output" = $'0.3125\n-16\n448' ]
}

@test "Python calls the library through ctypes" {
    run -0 python3 "$EXAMPLES/quantize.py"
    [ "$output" = "40 ff 80" ]
}

@test "the manual's C example prints what the manual says" {
    awk '/^```/ { in_c = $0 == "```c"; next } in_c' "$ROOT/docs/library.md" >example.c
    cc -std=c11 example.c "${FLAGS[@]}" -o example
    run -0 ./example
    grep -F "// prints $output" example.c
    [ -n "$output" ]
}
