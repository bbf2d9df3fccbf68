#!/usr/bin/env bats
# What the explorer does with edits, right and wrong. `make test-firefox` runs this file too.
load ../common
load browser

setup_file() {
    start_browser "$BATS_FILE_TMPDIR"
    load_page
}

teardown_file() {
    stop_browser
}

shows_no_result() {
    in_page "if (document.getElementById('y').innerText) throw new Error('the result is readable')"
}

@test "an edit made during an error is kept" {
    follow 'x=1.3'
    click '#op [value="cdna3.v_cvt_pk_fp8_f32"]'
    type_into '#old' AABBCCDD
    type_into '#src0' 1
    click '#sel [value="1"]'
    type_into '#old' 0xAABBCCDD
    shows '#src0' 1 '#register-dst .word' CA40CCDD
}

@test "a decimal comma or an empty operand gives a message, and no result" {
    follow 'x=1'
    run ! shows_no_result
    type_into '#x' 1,5
    shows '#message span' 'x: “1,5” is not a number; try 1.3, -2e-3, inf or 0x3F'
    shows_no_result
    follow 'op=cdna3.v_cvt_pk_fp8_f32&src0=1&src1=2'
    type_into '#src1' 3
    press Backspace
    shows '#message span' 'src1 is empty' '#src1' ''
    shows_no_result
}

@test "a row that goes through bf16 counts that rounding too" {
    each_link "const rows = [...document.querySelectorAll('#by-profile tr')]
            .filter(row => row.textContent.includes('via bf16'));
        if (!rows.length || rows.some(row => row.lastChild.textContent.trim() !== rest))
            throw new Error(link + ': ' + rows.map(row => row.textContent))" <<'TABLE'
x=1.001   inexact
x=1       exact
TABLE
}

@test "operands survive a change to an instruction that has them too" {
    follow 'op=cdna3.v_cvt_pk_fp8_f32&src0=1&src1=-4&old=0x11223344&sel=1'
    click '#op [value="cdna3.v_cvt_pk_bf8_f32"]'
    shows '#src0' 1 '#src1' -4 '#register-dst .word' C8403344
    follow 'op=cdna3.v_cvt_f32_fp8&src0=0x4400&sel=1'
    click '#op [value="cdna3.v_cvt_f32_bf8"]'
    shows '#src0' 0x4400 '#y' 2
}

@test "an option that is set back is left to the profile, and one that differs wins" {
    follow 'x=248&daz=off'
    click '#overflow [value=saturate]'
    click '#overflow [value=ieee]'
    click '#profile [value=hip]'
    shows '#y' 240 '#flags .tag' 'inexact overflow saturated'
    click '#overflow [value=ieee]'
    shows '#y' NaN '#flags .tag' 'inexact overflow'
}

@test "a wrong seed matters only while its field shows" {
    follow 'x=1.3&round=sr'
    type_into '#seed' zz
    shows_no_result
    click '#round [value=rne]'
    shows '#message' '' '#y' 1.25
}

@test "what a mail program adds to the address is left out" {
    webdriver /url "{\"url\": $(json_string "file://$PAGE?utm_source=mail&x=3")}"
    in_page 'await started()'
    shows '#message' '' '#y' 3
    load_page
}

@test "the page says which seed bits count, which mask bit gates, and what a mode means" {
    each_link "expect('@random is', rest)" <<'TABLE'
x=1.3&round=sr                              seed[31:12]
x=1.3&round=sr&sr-bits=low&sr-width=4       seed[3:0]
op=cdna3.v_cvt_sr_bf8_f32&x=1.3             src1[31:11]
op=cdna4.v_cvt_scalef32_sr_pk_fp4_f32&x=1.3&element=1   seed[30:9]
x=1.3
TABLE
    follow 'op=ascend.bf16_to_e2m1&element=5&round=2'
    shows '#round :checked' '2: CAST_FLOOR, toward -Inf'
    in_page "if (!read('#route').includes('Mask bit 8 gates it')) throw new Error(read('#route'))"
}

@test "no row is marked that differs from the result" {
    follow 'op=ascend.f32_to_hif8&x=16&hybrid=1'
    shows '#y' 20 .current ''
    follow 'op=ascend.bf16_to_e2m1&x=6&mask=0'
    shows '#y' 0 .current ''
    follow 'op=ascend.bf16_to_e2m1&x=6'
    shows '.current code' '0x7 0x7 0x7'
}

@test "a block shows each rule's scale, and what it loses" {
    follow 'op=f32_to_e2m1'
    type_into '#block' '6.5, -2.5 0.3'
    shows '.block-rule code' '0x7F 0x80 0x7F 0x80' '.block-rule:nth-child(-n+2) .gives' '6 -2 0.5 6 -2 0' \
        '.block-rule:nth-child(-n+2) .loses' '6.5 is clipped to 6 0.3 is flushed to 0'
    type_into '#block' 1,0x40000000,0x3F000000,3
    shows '.block-rule:first-child .gives' '1 2 0.5 3'
    type_into '#block' 1,5
    shows '#block-rules' 'block: “1,5” is not a number; try 1.3, -2e-3, inf or 0x3F'
    follow 'op=f32_to_f16'
    shows '#block-section[hidden] label' 'An MX block'
}
