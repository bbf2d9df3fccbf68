#!/usr/bin/env bats
# The machine code that the clang in $LLVM makes of AMD's kernels.
load ../../common

# is_as_named TARGET: compiles ./kit and checks its machine code.
is_as_named() {
    "$LLVM/clang" --no-default-config -x hip --offload-arch="$1" --cuda-device-only -nogpulib \
        -nogpuinc -ffreestanding -O2 -Werror -include "$BATS_TEST_DIRNAME/without_hip.cuh" \
        -S kit/kernels.cu -o kernels.s &&
        "$LLVM/llvm-mc" -triple=amdgcn-amd-amdhsa -mcpu="$1" -filetype=obj kernels.s -o kernels.o &&
        "$LLVM/llvm-objdump" -d kernels.o | python3 "$BATS_TEST_DIRNAME/machine_code.py" kit/vectors.txt
}

@test "gfx942: each kernel has its opcode, op_sel, modifiers, operands and FP16_OVFL" {
    cvtsim kit gfx942 -o kit
    run -0 is_as_named gfx942
    says "kernels of 8 ops"
}

@test "gfx950: the same" {
    cvtsim kit gfx950 -o kit
    run -0 is_as_named gfx950
    says "kernels of 63 ops"
}

@test "an instruction that the target lacks does not compile" {
    cvtsim kit gfx950 -o kit --ops cdna4.v_cvt_scalef32_pk_fp4_f32
    run ! is_as_named gfx942
    says "not supported on this GPU"
}

@test "a kernel that is not as named is caught" {
    cvtsim kit gfx942 -o kit --ops 'cdna3.v_cvt_{sr_fp8_f32,f32_bf8}'
    cp kit/kernels.cu right.cu
    while read -r change complaint; do
        sed "$change" right.cu >kit/kernels.cu
        run -1 is_as_named gfx942
        says "$complaint"
    done <<'TABLE'
s/"v_cvt_sr_fp8/"v_cvt_sr_bf8/  the list of conversions is
s/0,0,1,0/0,0,0,1/              OPSEL is 8, not 4
s/BYTE_2/BYTE_3/                SRC0_SEL is 3, not 2
s/|%1|/%1/                      ABS is 0, not 1
s/-%1/%1/                       NEG is 0, not 1
s/23,/22,/                      MODE, by offset and size, is
/23,/s/1\\n/0\\n/               MODE, by offset and size, is
s/%1,.%2/%2,%1/                 the list of the sources and the old result is
s/in.+.2/in+3/                  the list of the sources and the old result is
s/(out,/(out+1,/                what is stored is
TABLE
}
