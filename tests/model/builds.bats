#!/usr/bin/env bats
# The library, built in other ways than the product is.
load ../common

@test "the sampled tests pass under UBSan and ASan" {
    only_if_long
    export CVT_TEST_SAMPLED=1
    run -0 make -s -C "$ROOT" check ONLY='tests/model/%.c' BUILD="$BUILD/sanitized" CC=clang \
        CFLAGS='-fsanitize=address,undefined -fno-sanitize-recover=all' MODEL_FLAGS=-O1 WERROR= # at -O1 clang warns of loops left rolled
    says " passed, 0 failed"
}

@test "the library builds freestanding, calls no libc and has no writable data" {
    make -s -C "$ROOT" "$BUILD/freestanding/lib/libcvt.a" BUILD="$BUILD/freestanding" CC=gcc \
        CFLAGS="-ffreestanding -fno-stack-protector" MODEL_FLAGS=-O1
    ld -r --whole-archive "$BUILD/freestanding/lib/libcvt.a" -o library.o

    # A freestanding compiler may still call these three, and its own runtime has __cpu_model.
    nm --undefined-only --format=just-symbols library.o >needed
    run -1 grep -Evx 'mem(cpy|move|set)|__cpu_model|_GLOBAL_OFFSET_TABLE_' needed

    size -A library.o >sections
    grep -E '^\.text +[1-9]' sections
    run -1 grep -E '^\.t?(bss|data|data\.rel|data\.rel\.local) +[1-9]' sections
}
