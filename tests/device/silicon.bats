#!/usr/bin/env bats
# The model and the profile ptx against what the kit recorded on an H100.
load ../common

H100=$ROOT/tests/oracles/h100_kit

# Each instruction with the op and the options that it is held to.
instructions() {
    grep -E '^(#instruction|// cvtsim)' | sed 's/ count=.*//'
}

@test "a sample of every instruction's results, under the options that a kit gives it" {
    gzip -dc "$H100/results.txt.gz" >results.txt
    run -0 cvtsim ver results.txt --json report.json
    report "(.cases | length) == $(grep -c '^cvt' "$H100/digests.txt")"
    cvtsim kit sm_90 -o kit
    diff <(instructions <kit/vectors.txt) <(instructions <results.txt)
}

@test "the whole truth tables between f16 and FP8" {
    for op in f16_to_e{4m3,5m2} e{4m3,5m2}_to_f16; do
        cvtsim table "$op" --profile ptx --runs | diff - "$H100/$op.runs"
    done
}

@test "the digests of every pair of FP8 codes" {
    run -0 "$BATS_TEST_DIRNAME/digests.sh" 'e{4m3,5m2}x2_to_f16x2'
    [[ $(grep -c '65536 .* agrees' <<<"$output") == 2 ]]
}

@test "the digests of every f32 into tf32 and u64" {
    only_if_long
    run -0 "$BATS_TEST_DIRNAME/digests.sh" 'f32_to_{tf32,u64}'
    [[ $(grep -c agrees <<<"$output") == 8 ]]
}
