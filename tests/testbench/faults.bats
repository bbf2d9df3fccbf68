#!/usr/bin/env bats
# A bench is written for a right design, which then gets one fault at a time.
# shellcheck disable=SC2016
load testbench

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    cp "$ROOT"/tests/testbench/rtl/caster.{sv,ini} .
    bench --config caster.ini
    cp bench/vectors.memh whole.memh
}

setup() {
    cd "$BATS_FILE_TMPDIR" || return
    CASTER=$ROOT/tests/testbench/rtl/caster.sv
    cp "$CASTER" .
    cp whole.memh bench/vectors.memh
}

# caught OLD NEW TEXT [SIMULATOR]
caught() {
    with_fault "$CASTER" "$1" "$2"
    fails "${@:3}"
}

@test "the right design passes, with all its ops and modes" {
    passes
    says "PASS: $(grep -c '^1_' bench/vectors.memh) vectors checked"
    [[ $(grep -o '// .*:' bench/vectors.memh | head -50 | sort -u | wc -l) -ge 3 ]]
}

@test "a wrong value names its op, mode, operand and port" {
    caught "!truncates_q &&" "(!truncates_q || x_q == 16'h3CFF) &&" \
        "f16_to_e5m2 --round rtz --nan any: x=3CFF gives y=3C"
    says "result should be ff3c, and is ff3d"
}

@test "a wrong flag, tag or expected constant is caught" {
    caught "!is_nan && |x_q[7:0]" "!is_nan && |x_q[7:1]" "inexact should be 1, and is 0"
    caught "out_tag   <= tag_q" "out_tag <= in_tag" "out_tag should be"
    caught "8'hFF, narrow" "8'h7F, narrow" "result should be ff"
}

@test "any NaN will do, but not Inf, a number or x" {
    with_fault "$CASTER" "8'h7D" "8'hFF"
    passes
    caught "8'h7D" "8'h7C" "a result differs"
    caught "8'h7D" "8'h7B" "a result differs"
    caught "8'h7D" "8'bx1111101" "a result holds x or z"
}

@test "x and z are mismatches, in a result and in the handshake" {
    caught "{x_q[7:0], 8'h00}" "{x_q[7:0], 8'b0z}" "a result holds x or z"
    caught "{valid_q, out_valid} <= 2'b00" "valid_q <= 1'b0" "out_valid is not 0 after a reset"
    caught "advances || !valid_q" "advances || (valid_q ? 1'bx : 1'b1)" "in_ready is x or z"
}

@test "a mode that does not travel with its operand is caught" {
    caught "!truncates_q &&" "!truncates &&" "a result differs"
}

@test "faults of the handshake are caught" {
    caught "advances || !valid_q" "1'b1" "FAIL"
    caught "if (advances) begin" "if (advances || valid_q) begin" "changed while it was stalled"
    caught "if (!rst_n)" "if (!advances) out_valid <= 1'b0; if (!rst_n)" "out_valid fell"
    caught "out_ready || !out_valid" "out_ready" "out_valid waits for out_ready"
    caught "out_valid <= valid_q" "out_valid <= valid_q || out_valid" "FAIL"
    caught "if (!rst_n)" "if (!rst_n && valid_q !== 1'b1)" "out_valid is not 0 after a reset"
}

@test "a design that hangs or ends the simulation fails" {
    caught "advances || !valid_q" "1'b0" "FAIL"
    caught "if (!rst_n)" 'if (tag_q == 9) $finish; if (!rst_n)' "the bench did not reach its end"
}

@test "a vector file that is missing, short, cut or damaged fails" {
    local count
    count=$(wc -l <whole.memh)
    rm bench/vectors.memh
    fails "cannot open vectors.memh"
    head -n -1 whole.memh >bench/vectors.memh
    fails "short or damaged at line $count of $count"
    tail -1 whole.memh | head -c 15 >>bench/vectors.memh
    fails "short or damaged at line $count of $count"
    sed '7s/_./_x/' whole.memh >bench/vectors.memh
    fails "short or damaged at line 7 of"
}

@test "Verilator runs the same bench" {
    only_if_long
    passes verilator
    head -100 whole.memh >bench/vectors.memh
    run ! env -C bench obj_dir/Vtb
    says "short or damaged at line 101"
    cp whole.memh bench/vectors.memh
    caught "out_tag   <= tag_q" "out_tag <= in_tag" "out_tag should be" verilator
    caught "{x_q[7:0], 8'h00}" "{x_q[7:0], 8'hxx}" "a result differs" verilator
    caught "if (!rst_n)" 'if (tag_q == 9) $finish; if (!rst_n)' "did not reach its end" verilator
}
