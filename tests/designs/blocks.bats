#!/usr/bin/env bats
# Block designs with unpacked ports, a signed scale, or several beats to a block.
load ../testbench/testbench
load designs

STREAM=(bf16_to_mxe2m1 --config mx_stream.ini)
EXPAND=(mxe2m1_to_bf16 --config mx_expand.ini)
ARRAYS=(bf16_to_mxe2m1 --block-size 4 --rtl mx_arrays.sv --rtl mx_quantize.sv)

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    RTL=$ROOT/tests/designs/rtl
    cp "$RTL"/mx_* .
}

# Each line is OLD @ NEW @ TEXT: a fault, and what a bench says of it.
stream_faults() {
    cat <<'END'
if (takes) gathered @ if (s_ready) gathered @ a result differs
if (takes && s_last) @ if (s_ready && s_last) @ FAIL
!(s_last && is_full) @ 1'b1 @ FAIL
if (gives) @ if (gives || is_full && !is_second && k == 9'd0 - 9'd127) @ FAIL
if (gives) @ if (gives && !(takes && s_data[3:0] == 5)) @ FAIL
is_second ? codes[15:8] : codes[7:0] @ is_second ? codes[15:8] : codes[7:0] & {8{m_ready}} @ stalled_beat_changes should be 0
m_valid = is_full @ m_valid = is_full && (is_second || m_ready) @ out_valid waits for out_ready
m_last  = is_second @ m_last = is_full @ out_last_is_wrong should be 0
m_scale = k @ m_scale = is_second ? 9'd0 : k @ scale_or_tag_changes should be 0
m_scale = k @ m_scale = k ^ 9'h100 @ scale_is_out_of_range should be 0
9'd127, s_tag @ 9'd127, s_data[1:0] @ expected_outputs should be
if (!rst_n) {is_full, is_second} <= 2'b00 @ if (!rst_n) {is_full, is_second} <= {is_full === 1'b1 && is_second === 1'b0, 1'b0} @ after a reset
END
}

expand_faults() {
    cat <<'END'
if (in_valid && in_start) @ if (in_start) @ a result differs
first_codes, first_k, 4'b1111 @ first_codes, in_scale, 4'b1111 @ a result differs
4'b1111 @ 4'b0111 @ FAIL
k == 10'h200 @ k == 10'h080 @ a result differs
16'hFFC1 @ 16'hFF80 @ a result differs
out_start = left[3] @ out_start = left[2] @ out_first_is_wrong should be 0
END
}

# each_fault FILE LIST COMMAND...: runs the command, with the fault's text, on each faulty copy.
each_fault() {
    local old new text
    while IFS=@ read -r old new text; do
        echo "with $new"
        with_fault "$RTL/$1" "${old% }" "$new"
        "${@:3}" "${text# }" </dev/null
    done < <("$2")
}

@test "unpacked ports in both orders, with a signed scale" {
    check 0 sim "${ARRAYS[@]}" --scale-code signed
    assumed "--top mx_arrays --clock clk --port x=values --port scale=shared_exponent --port y=codes --latency 1"
    if yosys -h read_slang | grep -q -- --top; then
        check 0 prove "${ARRAYS[@]}" --scale-code signed
    else
        check 2 prove "${ARRAYS[@]}" --scale-code signed
        says "micromamba create"
    fi
}

@test "a signed scale is not taken for e8m0, nor one order of elements for the other" {
    only_if_long
    check 0 sweep "${ARRAYS[@]}" --scale-code signed
    check 1 sim "${ARRAYS[@]}"
    with_fault "$RTL/mx_arrays.sv" "codes[i+1]" "codes[4-i]"
    check 1 sim "${ARRAYS[@]}" --scale-code signed
}

@test "a quantiser in beats is proved, and its bench catches each fault" {
    check 0 prove "${STREAM[@]}"
    report '.handshake | startswith("proved by induction")'
    bench "${STREAM[@]}" --count 200
    passes
    each_fault mx_stream.sv stream_faults fails
}

@test "a dequantiser in beats, with no ready, passes, and its bench catches each fault" {
    bench "${EXPAND[@]}" --count 300
    passes
    each_fault mx_expand.sv expand_faults fails
}

@test "sim, sweep, prove and check pass the right designs in beats" {
    only_if_long
    local command
    for command in sim sweep prove check; do
        check 0 "$command" "${STREAM[@]}"
        check 0 "$command" "${EXPAND[@]}"
    done
}

@test "mutants lie in the design, and not in its adapter" {
    only_if_long
    run cvtsim mutate "${STREAM[@]}" --mutants 100 --count 1
    says "mx_quantize.sv:"
    [[ $output != *beats.* && $output != *"an unknown line"* ]]
}

# found_by COMMAND DESIGN... TEXT
found_by() {
    check 1 "${@:1:$#-1}"
    replays '.causes[0]'
}

@test "sim finds each fault in beats" {
    only_if_long
    each_fault mx_stream.sv stream_faults found_by sim "${STREAM[@]}"
    each_fault mx_expand.sv expand_faults found_by sim "${EXPAND[@]}"
}

# ABC takes minutes to find a trace for a beat that is lost or stalled.
faults_of_a_lone_block() {
    stream_faults | grep -E '^m_last|^m_scale|s_tag'
}

@test "prove finds the faults that one block shows" {
    only_if_long
    each_fault mx_stream.sv faults_of_a_lone_block found_by prove "${STREAM[@]}"
}

@test "a fault that takes four bubbles within a block is found" {
    only_if_long
    with_fault "$RTL/mx_expand.sv" "always_ff @(posedge clk) begin" "logic [3:0] age;
        always_ff @(posedge clk) begin
            age <= rst ? 4'b0 : in_valid ? 4'(in_start) : age << 1;
            if (age[3] && !in_valid) first_k <= 0;"
    check 1 sim "${EXPAND[@]}"
    check 1 prove "${EXPAND[@]}"
}

@test "the scale counts only on its beats, and a loose beat only when it is taken" {
    only_if_long
    with_fault "$RTL/mx_stream.sv" "m_scale = k" "m_scale = is_second ? 9'd0 : k"
    check 0 prove "${STREAM[@]}" --scale-beat first
    check 1 sim "${STREAM[@]}" --scale-beat last
    with_fault "$RTL/mx_stream.sv" "m_scale = k" "m_scale = is_second ? k : 9'd0"
    check 0 prove "${STREAM[@]}" --scale-beat last
    with_fault "$RTL/mx_stream.sv" "m_valid = is_full" "m_valid = is_full && m_ready"
    check 0 sim "${STREAM[@]}" --handshake loose
}

@test "options that do not fit the op or the design are refused" {
    local text arguments
    while IFS='|' read -r text arguments; do
        # shellcheck disable=SC2086
        check 2 sim "${ARRAYS[@]}" $arguments
        says "$text"
    done <<'END'
expected a count of beats, or IN:OUT|--beats 2:
does not split into that many equal beats|--beats 3
take no --latency|--beats 2 --latency 1
needs --beats|--scale-beat last
needs --scale-code signed|--scale-nan 128
that is no scale from -127 to 127|--scale-code signed --scale-nan 127
that 8 signed bits hold|--scale-code signed --scale-nan 128
takes 8 to 32 bits, and the port has 6|--scale-code signed --port scale=shared_exponent[5:0]
the field has 32 bits and the port 64|--beats 2 --port x=values
needs a clock, in_valid and out_valid|--beats 1:2 --port y=codes[2:1]
END
    check 2 sim bf16_to_e2m1 --rtl mx_quantize.sv --beats 2
    says "a block op such as"
    check 2 sim bf16_to_nvfp4 --rtl mx_quantize.sv --scale-code signed
    says "is no power of two"
}
