#!/usr/bin/env bats
# NVIDIA's kits under the nvcc on PATH, with any device hidden.
load ../../common

export CUDA_VISIBLE_DEVICES=

@test "each architecture's kit compiles, and without a device is an error" {
    for target in sm_{75,80,89,90,100}; do
        cvtsim kit "$target" -o kit
        run -2 sh kit/run.sh
        says "error: no device"
        [[ ! -e kit/results.txt ]]
    done
}

@test "a kit with an instruction that the architecture lacks is an error" {
    cvtsim kit sm_89 -o kit --ops f32x2_to_e4m3x2
    echo sm_80 >kit/target
    run -2 sh kit/run.sh
    says "the kit did not compile"
}
