#!/usr/bin/env bats
# The checkers can fail: each test plants a fault and expects them to name it.
load ../common

setup_file() {
    local flags checker
    read -ra flags < <(pkg-config --cflags glib-2.0)
    for checker in arrays blocks mpfr stochastic tables; do
        cc -c -I"$ROOT/cmodel" "${flags[@]}" "$ROOT/tests/model/${checker}_test.c" \
            -o "$BATS_FILE_TMPDIR/$checker.o"
    done
}

# plant FILE OLD NEW [SOURCE]: faulty.o is SOURCE, or the element call, built from a copy of the
# model with this edit.
plant() {
    cp -r "$ROOT/cmodel" .
    local source
    source=$(<"cmodel/$1")
    [[ $source == *"$2"* ]]
    printf '%s\n' "${source/"$2"/"$3"}" >"cmodel/$1"
    cc -c "cmodel/${4:-convert.c}" -o faulty.o
}

# fails CHECKER TEST [LINKER_FLAG]: the test fails once faulty.o comes before the library.
fails() {
    local libraries
    read -ra libraries < <(pkg-config --libs glib-2.0 mpfr)
    cc "$BATS_FILE_TMPDIR/$1.o" faulty.o "${@:3}" "$BUILD/lib/libcvt.a" "${libraries[@]}" -lm -o checker
    run -1 env -C "$ROOT" "$PWD/checker" -p "/$1/$2"
    says "not ok 1 /$1/$2"
}

@test "a tie that rounds away is caught by MPFR and by the tables" {
    plant masks.h 'return -(value & 1);' 'return constant(UINT64_MAX);'
    fails mpfr every-input-up-to-16-bits
    says "against MPFR"
    fails tables ends-of-runs
    says "against mldtypes_f32_e4m3fnuz_rne: 3A000000 gave 01, not 00"
}

@test "a lost sticky bit is caught by MPFR and by the tables" {
    plant core.h 'split(d.significand,' 'split(d.significand & ~constant(1),'
    fails mpfr corners-of-wider-sources
    fails tables ends-of-runs
    says "3A000001 gave 00, not 01"
}

@test "tininess judged before rounding is caught by its flag alone" {
    plant core.h 'tiny_before & ~reaches_normal' 'tiny_before'
    fails mpfr corners-of-wider-sources
    says "gave 800000 03, not 800000 01"
}

@test "an ignored option is caught" {
    plant plan.h ' || policy->positive_zero' ''
    fails mpfr options
    says "positive_zero 1"
}

@test "a stochastic threshold that is one seed off is caught" {
    plant core.h 'return ~random;' 'return ~(random | constant(1) << (64 - plan->sr_width));'
    fails stochastic thresholds-at-every-width
    fails stochastic unbiased-for-every-pair
}

@test "a short cut that takes one binade too many, or -0 for 0, is caught" {
    plant array/route.c 'plan->top_field - rebias' 'plan->top_field - rebias + 1' array/route.c
    fails arrays ordinary-runs
    plant array/route.c ' && !plan->unsigned_zero' '' array/route.c
    fails arrays ordinary-runs
}

@test "a scale rule's threshold that is one off is caught" {
    plant block/mx.h '2 * one - step / 2 - 1' '2 * one - step / 2' block/parts.c
    fails blocks quantizing-mx
    says "the scale of element"
}

@test "a scale that ignores a lane is caught by the properties" {
    only_if_long
    plant block/parts.c 'size_t i = 0; i < count' 'size_t i = 1; i < count' block/parts.c
    fails blocks order-does-not-matter
    fails blocks a-short-block-is-padded
}

@test "a lost remainder, a short quotient and a rounding left out are caught in NVFP4" {
    only_if_long
    plant block/real.h 'significand |= ~is_zero(remainder) & 1;' '' block/parts.c
    fails blocks quantizing-nvfp4
    plant block/real.h 'MOST_QUOTIENT_DIGITS = 36' 'MOST_QUOTIENT_DIGITS = 33' block/parts.c
    fails blocks long-quotients
    plant block/nvfp4.h 'f32_product(y, f32_product(t, s))' 'f32_product(product(y, s), t)' block/parts.c
    fails blocks dequantizing
}

@test "a scale that skips codes, a wrong step and a short cut that goes too far are caught" {
    only_if_long
    plant block/parts.c 'alone > scale ? alone : scale' 'alone > scale ? alone | 1 : scale' block/parts.c
    fails blocks doubling-adds-one
    plant array/steps.c 'maximum >= m->scale_step' 'maximum > m->scale_step' array/steps.c
    fails blocks quantizing-nvfp4
    plant array/tensor.c 'core.drop >= 2' 'core.drop >= 1' array/tensor.c
    fails blocks edge-of-the-short-cut
}

@test "the sweep of a table finds one wrong result in the middle of a run" {
    cc -c -I"$ROOT/cmodel" -x c - -o faulty.o <<'C'
#include <cvt.h>
__typeof__(cvt_convert_array) __real_cvt_convert_array;
cvt_status __wrap_cvt_convert_array(cvt_format src, const uint32_t *in, cvt_format dst,
                                    uint8_t *out, size_t count, const cvt_policy *policy)
{
    cvt_status status = __real_cvt_convert_array(src, in, dst, out, count, policy);
    if (0x01234567 - in[0] < count)
        out[0x01234567 - in[0]] ^= 1;
    return status;
}
C
    unset CVT_TEST_SAMPLED
    fails tables every-input/h100_f32_e4m3_rne_sat -Wl,--wrap=cvt_convert_array
    says "01234567 gave 01, not 00"
}
