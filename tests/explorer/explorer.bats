#!/usr/bin/env bats
# The explorer in headless Chromium. Expected values are worked out from the formats' definitions.
load ../common
load browser

setup_file() {
    start_browser "$BATS_FILE_TMPDIR"
    screen 1024 600
    load_page
}

teardown_file() {
    stop_browser
}

teardown() {
    local errors
    errors=$(page_errors)
    [[ -z $errors ]] || { echo "$errors"; return 1; }
}

# plant SED-SCRIPT: from here on, the page is a copy with this fault.
plant() {
    sed "$1" "$PAGE" >faulty.html
    run ! cmp -s "$PAGE" faulty.html
    PAGE=$PWD/faulty.html
}

check_registers() {
    each_link "expect('#register-dst .word:nth-child(-n+2)', rest);
        expect('@code', read('$RESULT'))" <<'TABLE'
op=cdna3.v_cvt_pk_fp8_f32&src0=1&src1=-2.5&old=0xAABBCCDD&sel=1&element=1 CA40CCDD
op=cdna3.v_cvt_pk_fp8_f32&src0=-1&src1=-2.5&abs=3&neg=1                   00004AC0
op=cdna3.v_cvt_pk_fp8_f32&src0=-1&src1=-2.5&abs=3&neg=1&element=1         00004AC0
op=cdna3.v_cvt_pk_bf8_f32&x=61440&src1=1&old=0xAABBCCDD                   AABB4080
op=cdna3.v_cvt_pk_bf8_f32&x=61440&src1=1&ovfl=1                           0000407F
op=cdna3.v_cvt_sr_fp8_f32&x=0x3ED732B9&src1=2&sel=2&old=0xAABBCCDD        AA35CCDD
op=cdna3.v_cvt_sr_bf8_f32&x=1.125&src1=0x80000000&sel=3                   41000000
op=cdna3.v_cvt_f32_fp8&src0=0x7F01C840&sel=3                              43700000
op=cdna3.v_cvt_f32_bf8&src0=0x7F01C840&sel=1                              C0800000
op=cdna3.v_cvt_pk_f32_fp8&src0=0x7F01C840&sel=1&element=1                 43700000 3A800000
op=cdna3.v_cvt_pk_f32_bf8&src0=0x7F01C840                                 C0800000 3F800000
op=ascend.bf16_to_e1m2&src=0xBF803FA0&element=3&x=0.3&part=2&round=3      00C50000 00200000
op=ascend.bf16_to_e2m1&src=0xC0203F80&element=1&part=1&round=1            0000D200 00000000
op=ascend.e1m2_to_bf16&src=0xFEDCBA9876543210&part=3&element=2            3FE03FC0 BFE0BFC0
op=ascend.e2m1_to_bf16&src=0xFEDCBA9876543210&element=3                   3F000000 BF008000
TABLE
}

check_fit() {
    screen "$1" "$2"
    each_link 'expectToFit()' <<'TABLE'
x=-0.003&round=sr&flush=after
op=f64_to_f64&x=-1.2345678901234567e-300&scale=-100&round=sr&sr-width=32
op=e4m3_to_f64&x=0xFF
op=f64_to_f64&x=-2.2250738585072014e-308
op=cdna3.v_cvt_sr_bf8_f32&x=1e-6&src1=0xFFFFFFFF
op=ascend.bf16_to_e2m1&x=-1e38&mask=0xF
op=a_very_long_name_that_no_format_has_and_that_has_nowhere_to_break_to_f32
TABLE
}

check_offline() {
    page_requests >/dev/null
    load_page 'op=ascend.bf16_to_e2m1&x=1'
    page_requests >requests
    grep -q "^file://$PAGE" requests &&
        ! grep -v -e "^file://$PAGE" -e '^data:' -e '^about:blank$' requests
}

@test "the stages, neighbours and odds of one conversion" {
    follow 'x=1.3125'
    shows '#input-summary' 'f32 0x3FA80000 normal' '#notes' '' \
        '#unpack .picture' '1.01010000000000000000000 × 20' "@exponent, e4m3fnuz’s bias 8" 8 \
        '@shift right' 20 '#align .boxed' '1.010 1' @guard 1 @sticky 0 \
        '#align .reason' 'e4m3fnuz keeps 3 mantissa bits.' \
        @truncated 0x42 @round_up 0 '#round-stage .reason' 'A tie, and the kept bits are even: add nothing.' \
        '#y' 1.25 "$RESULT" 0x42 '#flags' inexact \
        '@toward zero' 1.25 '@tie point' 1.3125 '@away from zero' 1.375 '#probability' 50% \
        '.tick code' '0x41 0x42 0x43 0x44' '.tick.chosen b' 1.25
}

@test "an overflow to NaN says that the format has no Inf" {
    follow 'op=f32_to_e4m3&x=500'
    shows '#pack .reason' 'Past the largest value, 448: e4m3 has no Inf, so overflow gives NaN.'
}

@test "the number line at zero, at a binade's edge and at the top" {
    each_link "expect('.tick b, .chosen code', rest)" <<'TABLE'
op=f32_to_e2m1&x=0.3         0 0.5 0x1 1
op=f32_to_e2m1&x=-2.2        -1.5 -2 0xC -3 -4
x=247                        224 240 0x7F 256
x=248                        224 240 256 overflow
x=-1e9&overflow=saturate     -224 -240 0xFF -256
op=f32_to_i8&x=-127.5        -126 -127 0x81 -128 -129
op=f32_to_e8m0&x=3           1 2 0x80 4 8
TABLE
    # 2^-20 is 2^-10 of the least subnormal.
    follow 'x=0x35800000'
    shows '#probability' '0.09765…%' '@shift right' 33
}

@test "every option and a profile reach the model" {
    each_link "expect('$RESULT', rest)" <<'TABLE'
x=1.3125&round=rna                                0x43
x=-1.3&round=rdn                                  0xC3
x=1.26&round=rto                                  0x43
x=1.0625&round=sr&seed=0x80000000                 0x41
x=1.0625&round=sr&seed=0x80000000&sr-bits=low     0x40
x=1.03125&round=sr&seed=0xFFFFFFFF&sr-width=1     0x40
x=1e+3&overflow=saturate                          0x7F
x=-inf&overflow=saturate                          0x80
x=-inf&inf=saturate                               0xFF
x=-nan&nan=signed:0x12                            0x92
op=f32_to_bf16&x=0x7FA10000&nan=payload           0x7FA1
x=0x3BFFFFFF&flush=before                         0x00
x=0x3BFFFFFF&flush=after                          0x08
op=e4m3_to_f32&x=0x01&daz=on                      0x00000000
op=f32_to_e4m3&x=-0&zero=positive                 0x00
x=8&scale=-3                                      0x40
op=float_to_E5M2&x=nan&profile=ptx                0x7F
x=1000&profile=hip&overflow=ieee                  0x80
op=e8m0_to_f32&x=0.25                             0x3E800000
op=f32_to_e8m0&x=-3&round=rup                     0x81
op=f32_to_e8m0&x=-3&negative=nan                  0xFF
op=f32_to_i8&x=-2.7                               0xFE
op=f32_to_i32&x=nan&profile=riscv                 0x7FFFFFFF
op=f32_to_u8&x=-1&int-invalid=indefinite          0xFF
op=i64_to_f64&x=9007199254740993&round=rup        0x4340000000000001
op=f32_to_tf32&x=0x3F801001                       0x3F802000
op=f32_to_e6m9fn-nosub&x=0x30002000&round=rna     0x0001
op=f32_to_e4m3&x=-inf&nan=all:0x7F                0x7F
op=f32_to_f16&x=0x7F802000&nan=quiet              0x7E01
x=1.046875&round=sr&sr-width=1&seed=0x80000000&sr-variant=b 0x41
TABLE
}

@test "formats, profiles and modes side by side" {
    follow 'x=250'
    shows '#by-format tr:nth-child(-n+13) code' \
        '0x406F400000000000 0x437A0000 0x5BD0 0x437A 0x80 0x60 0x78 0x78 0x5C 0x1F 0x1F 0x7 0x7' \
        '#by-profile code' '0x80 0x60 0x7F 0x60 0x7F 0x60 0x7F 0x60 0x437A 0x7 0x7 0x5BD0 0x437A 0x78 0x5C 0x437A0000 0x80 0x80 0x80 0x7F' \
        '#by-mode code' '0x80 0x80 0x7F 0x80 0x7F 0x7F 0x7F'
}

@test "the CDNA3 and fp4 instructions fill their register, and the trace agrees with it" {
    check_registers
    follow 'op=ascend.bf16_to_e2m1&x=6&element=127&part=3'
    shows '#register-dst .word:last-child' 70000000 '#register-dst .followed' 7 \
        '#route code' 'src[2047:2032] dst[2047:2044]'
    follow 'op=ascend.e2m1_to_bf16&x=6&part=1&mask=0x1'
    shows '#y' 0 '#flags' 'masked off'
}

@test "the menu has the command's instructions, and each element lands where the page marks it" {
    follow 'x=1'
    in_page "const names = [...document.getElementById('op').options].map(o => o.value).filter(Boolean);
        if (names.join(' ') !== '$(cvtsim list | grep -oE '^[a-z0-9]+\.\w+' | xargs)')
            throw new Error('the menu has ' + names);
        for (const name of names) {
            follow('op=' + name);
            const fields = ['sel', 'part', 'element'].filter(id => document.getElementById(id));
            const last = fields.map(id => id + '=' + (document.getElementById(id).length - 1));
            follow(['op=' + name, 'x=-1.5', ...last].join('&'));
            const marked = read('#register-dst .followed').replaceAll(' ', '');
            const low = BigInt(read('#route code').match(/(\d+)]$/)[1]); // a 6-bit code starts mid-digit
            expect('$RESULT', '0x' + (BigInt('0x' + marked) >> low % 4n).toString(16).toUpperCase()
                .padStart(marked.length, '0'));
        }"
}

@test "scales, hybrid rounding and hif8 show their own rules" {
    follow 'op=cdna4.v_cvt_scalef32_pk_fp8_f32&x=6&scale=4'
    shows '#y' 1.5 '@scaled value' 1.5
    follow 'op=cdna4.v_cvt_scalef32_pk_f16_fp4&x=1&scale=inf'
    shows '#y' NaN '#assumed .tag' 'assumed B1' '#align' Bypassed.
    follow 'op=ascend.f32_to_hif8&x=16&hybrid=1'
    shows '#y' 20 @round_up 1 '#assumed .tag' 'assumed A15' '#number-line .chosen code' 0x41
    follow 'op=f32_to_hif8&x=-15.6'
    shows '#y' -16 '#align .boxed' '1.111 1' '#number-line .tick code' '0xAE 0xAF 0xC0 0xC1'
    follow 'op=cdna4.v_prng_b32&x=0x80000001'
    shows "$RESULT" 0x000000C7 '#datapath[hidden] .bypass' 'sign, Inf, NaN'
}

@test "a result that rests on an assumption says so" {
    each_link "expect('#assumed .tag', rest.replace(/A/g, 'assumed A'))" <<'TABLE'
op=cdna3.v_cvt_sr_fp8_f32&x=1
op=cdna3.v_cvt_sr_fp8_f32&x=0x3FF80000&src1=0xFFFFFFFF   A1 A2
op=cdna3.v_cvt_sr_fp8_f32&x=0x384B85FD&src1=0xFFFFFFFF   A1 A3
op=cdna3.v_cvt_f32_fp8&x=0x80                            A4
x=inf&profile=cdna3-ovfl                                 A5
x=inf&inf=saturate
op=ascend.bf16_to_e1m2&x=-nan                            A6
op=ascend.bf16_to_e1m2&x=0x0001&round=3                  A7
op=ascend.bf16_to_e1m2&mask=1                            A8
TABLE
}

@test "a number that the source cannot hold is said to be rounded" {
    each_link "expect('#notes', rest)" <<'TABLE'
x=00.15625000e1
op=f64_to_f32&x=0.1      f64 cannot hold 0.1 exactly, so x is 0.100000000000000005…
op=e2m1_to_f32&x=inf     e2m1 cannot hold inf exactly, so x is 6
op=e8m0_to_f32&x=-2      e8m0 cannot hold -2 exactly, so x is 2
x=1e99999999999          f32 cannot hold 1e99999999999 exactly, so x is Inf
TABLE
}

@test "any pair can be typed, and the options of the flags reach the model" {
    follow 'x=1.3&tininess=before'
    type_into '#pair' f32_to_e6m5b20fn
    press Enter
    shows '#to' e6m5b20fn "$RESULT" 0x28A
    each_link "expect('#flags .tag', rest)" <<'TABLE'
op=f32_to_f16&x=0x387FF000                          inexact
op=f32_to_f16&x=0x387FF000&tininess=before          inexact underflow
op=f32_to_f16&x=1e9&flags=overflow-invalid          invalid
TABLE
}

@test "menus, typing and bit clicks go into the URL, and the URL brings them back" {
    follow 'x=1'
    click '#to [value=e5m2]'
    click '#round [value=rup]'
    type_into '#x' 1.5
    click '#bit-31'
    click '#bit-20'
    local link='op=f32_to_e5m2&x=0xBFD00000&round=rup'
    shows URL "$link" '#y' -1.5
    load_page "$link"
    shows '#to' e5m2 '#round' rup '#x' 0xBFD00000 '#y' -1.5
}

@test "the number survives a change of instruction or element" {
    follow 'x=0x3FC00000'
    click '#op [value="ascend.bf16_to_e2m1"]'
    shows '#op' ascend.bf16_to_e2m1 '#x' 1.5 '#y' 1.5
    click '#element [value="1"]'
    shows '#x' 0xC020 '#register-src .word:first-child' C0203FC0
}

@test "the keyboard alone types a number, flips bits and picks a mode" {
    follow 'x=2'
    in_page "document.getElementById('round').focus()"
    press Down Tab Tab Tab 1 . 5 Tab Enter End Left Left Right ' '
    shows '#round' rna '#x' 0xBFC00002 '#bit-1:focus' 1
}

@test "a bad link gives a message, and no stale result" {
    each_link "if (!read('#message span').includes(rest) || !document.querySelector('[inert] #y'))
        throw new Error(link + ': ' + read('#message'))" <<'TABLE'
op=f32_to_fp9                            unknown format “fp9”; use one of f64, f32
op=cdna3.v_add                           unknown op “cdna3.v_add”
op=f32_to_e7m0                           e7m0 is no format: IEEE's specials need a mantissa bit
op=i8_to_u8                              one of the two formats must be a float
flags=none,loud                          unknown flags rule “loud”
x=%                                      x: “%” is not a number
x=3FA80000                               for bits, write 0x3FA80000
x=0x123456789                            x: 0x123456789 does not fit in 32 bits
x=1&x=2                                  x is given more than once
rounding=rne                             unknown parameter “rounding”
round=up                                 use one of rne, rna
scale=5000                               not a number from -4096 to 4096
sr-width=0                               not a number from 1 to 32
nan=0x100                                the NaN code is wider
profile=ascend                           converts bf16 to and from e1m2, e2m1, not f32 to e4m3fnuz
op=ascend.bf16_to_e2m1&round=5           round: 5 is not in the range 0 to 4
op=cdna3.v_cvt_f32_fp8&element=1         element: 1 is not in the range 0 to 0
TABLE
    load_page 'op=nothing'
    click '#message a'
    shows '#message' '' '#y' 1.25
}

@test "typed markup stays text, and the page recovers" {
    follow 'x=1'
    type_into '#x' '<b>2</b>'
    shows '#message span' 'x: “<b>2</b>” is not a number; try 1.3, -2e-3, inf or 0x3F'
    type_into '#x' 3
    shows '#message' '' '#y' 3
}

@test "every source and destination draws zeros, extremes and NaN" {
    in_page "follow('x=1');
        const names = id => [...document.getElementById(id).options].map(option => option.value);
        const sources = names('from'), destinations = names('to');
        for (const [i, src] of sources.entries()) {
            for (const [j, dst] of destinations.entries()) {
                if ((i + j) % 7 || /^[iu]\d/.test(src) && /^[iu]\d/.test(dst)) continue;
                const x = src === 'e8m0' ? ['0x0', '0xFE', '0xFF'][j % 3] : ['-0', '0x1', '-1e38', 'nan', '-0.7'][j % 5];
                follow('op=' + src + '_to_' + dst + '&x=' + x);
                expect('#message', '');
                if (/undefined|null|NaN%/.test(document.querySelector('main').innerHTML))
                    throw new Error('a value is missing at ' + location.hash);
            }
        }"
}

@test "the manual's links give the results that it states" {
    # shellcheck disable=SC2016
    sed -n 's/^| `#\(.*\)` |.* \([^ ]*\) |$/\1 \2/p' "$ROOT/docs/explorer.md" |
        each_link "expect('#y', rest)"
}

@test "nothing is wider than a phone, a tablet, a laptop or a projector" {
    check_fit 360 740
    check_fit 910 1200
    check_fit 1366 768
    check_fit 1920 1080
    screen 1024 600
}

@test "on a phone the bits stay in place, the register follows the result, and numbers stay whole" {
    screen 360 740
    in_page "const top = id => document.getElementById(id).getBoundingClientRect().top;
        follow('x=1.5');
        const before = top('bit-0');
        for (const x of ['1.3', '0x7F800001', '1,5']) {
            follow('x=' + x);
            if (top('bit-0') !== before) throw new Error('the bits move at ' + x);
        }
        follow('op=cdna3.v_cvt_pk_fp8_f32&x=1');
        if (top('registers') > top('datapath')) throw new Error('the register is far down');
        follow('op=f64_to_f64&x=-1.2345678901234567e-300');
        for (const number of document.querySelectorAll('#y, td code, .number')) {
            const text = document.createRange();
            text.selectNodeContents(number);
            const boxes = [...text.getClientRects()];
            if (boxes.some(box => box.top >= boxes[0].bottom)) throw new Error(number.textContent + ' is broken');
        }"
    screen 1024 600
}

@test "on a phone the profiles' columns line up" {
    screen 375 740
    in_page "follow('x=0.003');
        for (const column of [2, 3, 4]) {
            const cells = [...document.querySelectorAll('#by-profile td:nth-child(' + column + ')')];
            const edges = new Set(cells.map(cell => Math.round(cell.getBoundingClientRect().left)));
            if (edges.size !== 1) throw new Error('column ' + column + ' starts at ' + [...edges]);
        }"
    screen 1024 600
}

@test "the page asks for nothing but itself" {
    check_offline
}

@test "new rows in the library's tables appear in the page" {
    mkdir harness
    cp -R "$ROOT/Makefile" "$ROOT/cmodel" .
    cp -R "$ROOT/harness/explorer" harness
    sed -i -e 's/^ *ROW(E8M0,/ROW(TRIAL, "trial", "", 0, 3, 4, 3, IEEE, SUBNORMALS, 0) &/' \
        -e 's/^ *ROW(F32_FP8,/ROW(TRIAL, "trial", cdna3_widen_byte, TRIAL, F32, "") &/' cmodel/cvt.h
    cp "$ROOT/tests/library/demo/demo.c" cmodel/units
    sed -i 's/^#define UNITS(UNIT).*/& UNIT(demo)/' cmodel/units/list.h
    make -s BUILD=build explorer
    PAGE=$PWD/build/share/cvtsim/explorer.html load_page 'op=f32_to_trial&x=1.0625'
    shows '#to' trial "$RESULT" 0x31 '#by-format .current th' trial
    follow 'op=cdna3.trial&src0=0x7831&sel=0'
    shows '#register-dst .word' 3F880000
    follow 'op=cdna3.trial&src0=0x7831&sel=1'
    shows '#register-dst .word' 7FC00000 '#assumed .tag' ''
    follow 'op=demo.pair&x=0x7F&element=1'
    shows '#register-y .word' 7E000000 '#register-top .word' 1F '#assumed .tag' 'assumed D1'
}

@test "the checks catch a wrong route, a wide box and a request" {
    plant 's/results.execution.route.result., execution.route.to/results.dst, 0/; s/^footer {/footer { width: 500px;/
        s/default-src .none.; img-src data:;//; s|<footer>|&<img src="absent.png">|'
    run ! check_offline
    says absent.png
    run ! check_registers
    says '@code shows'
    run ! check_fit 360 740
    says 'too wide'
    page_errors >/dev/null
}
