#!/usr/bin/env bats
# cvt_element in Icarus, which shows an undefined bit, with its formats spelled as a user would.
load ../common

# elaborate PARAMETERS [BENCH]: builds cvt_element. Capitals in the parameters' values are cvt_pkg's.
elaborate() {
    local sources parameters
    mapfile -t sources < <(sed "s|^|$ROOT/rtl/|" "$ROOT/rtl/cvt.f")
    parameters=$(sed -E 's/([( ])([A-Z]|\w+_format)/\1cvt_pkg::\2/g' <<<"$1")
    cat >top.sv <<EOF
module top;
  logic [255:0] x, seed, y;
  logic [4:0]   flags;
  cvt_element #(.DEPTH(0), $parameters) dut ();
  ${2-}
endmodule
EOF
    iverilog -g2012 -s top -o top.vvp "${sources[@]}" top.sv
}

# agrees "OP [OPTIONS]" PARAMETERS: the model's vectors give the model's results and flags.
agrees() {
    local fields='"%h %h %h", x, y, flags' count=3
    [[ $1 != *"--round sr"* ]] || fields='"%h %h %h %h", x, seed, y, flags' count=4
    # shellcheck disable=SC2086
    cvtsim gen $1 --count 1000 | grep -v '^//' >vectors.txt
    elaborate "$2" "
  integer file, right = 0;
  assign dut.x_i = x, dut.seed_i = seed;
  initial begin
    file = \$fopen(\"vectors.txt\", \"r\");
    while (\$fscanf(file, $fields) == $count) begin
      #1 if (dut.y_o === y && dut.flags_o === flags) right++;
      else \$display(\"%0h gives %h %h\", x, dut.y_o, dut.flags_o);
    end
    \$display(\"%0d agree\", right);
  end"
    run -0 vvp -n top.vvp
    [[ $output == "1000 agree" ]]
}

refuses() {
    run ! elaborate "$1"
    says "cvt_error_$2"
}

@test "floats of every kind" {
    agrees "f16_to_e6m5b20fn --round rup --tininess before --nan all:0x7ff" \
        ".SRC(F16), .DST(float_format(SIGNED, 6, 5, 20, KIND_FN, SUBNORMALS)),
         .ROUND(3), .TININESS(1), .NAN_RULE(7), .NAN_CODE(64'h7FF)"
    agrees "bf16_to_binary8p1se --round rto" \
        ".SRC(BF16), .DST(float_format(SIGNED, 7, 0, 64, KIND_INUZ, SUBNORMALS)), .ROUND(5)"
    agrees "f32_to_e8m0 --round rne --negative nan" ".DST(E8M0)"
    agrees "e6m9fn-nosub_to_ue3m2b-2inuz-nosub --round rna --negative zero" \
        ".SRC(float_format(SIGNED, 6, 9, 31, KIND_FN, NOSUB)),
         .DST(float_format(UNSIGNED, 3, 2, -2, KIND_INUZ, NOSUB)), .ROUND(1), .NEGATIVE(1)"
    agrees "f32_to_tf32 --nan quiet" \
        ".DST(float_format(SIGNED, 8, 10, 127, KIND_IEEE, SUBNORMALS)), .DST_PAD(13), .NAN_RULE(6)"
}

@test "integers, both ways" {
    agrees "f64_to_i64 --round rdn --int-invalid max" \
        ".SRC(F64), .DST(integer_format(SIGNED, 64)), .ROUND(4), .INT_INVALID(1)"
    agrees "f16_to_u2 --round rne --scale -1" ".SRC(F16), .DST(integer_format(UNSIGNED, 2)), .SCALE(-1)"
    agrees "i64_to_f16" ".SRC(integer_format(SIGNED, 64)), .DST(F16)"
    agrees "i16_to_f32" ".SRC(integer_format(SIGNED, 16)), .DST(F32)"
}

@test "hif8, both ways" {
    agrees "f16_to_hif8 --round rto --flush after" ".SRC(F16), .DST(HIF8), .ROUND(5), .FLUSH(2)"
    agrees "hif8_to_f16 --daz" ".SRC(HIF8), .DST(F16), .DAZ(1)"
}

@test "lanes, each with its own seed" {
    agrees "f16x3_to_e2m3x3 --round sr --sr-width 4 --sr-variant c" \
        ".SRC(F16), .DST(E2M3), .LANES(3), .ROUND(6), .SR_WIDTH(4), .SR_VARIANT(2)"
}

@test "parameters that make no sense stop elaboration, and say why" {
    local i8="integer_format(SIGNED, 8)"
    refuses ".SRC($i8), .DST($i8)" SRC_or_DST_must_be_a_float
    refuses ".DST($i8), .FLUSH(1)" an_integer_DST_takes_no_FLUSH
    refuses ".DST($i8), .DST_PAD(1)" an_integer_has_only_a_width_and_a_sign
    refuses ".DST(integer_format(SIGNED, 1))" an_integer_must_have_2_to_64_bits
    refuses ".DST(32'h40600F80)" SRC_or_DST_has_a_field_out_of_range
    refuses ".DST(float_format(SIGNED, 4, 3, 2048, KIND_FN, SUBNORMALS))" SRC_or_DST_has_a_field
    refuses ".SRC(F64), .SRC_PAD(1)" a_float_must_fit_64_bits
    refuses ".DST(float_format(SIGNED, 0, 3, 0, KIND_FINITE, SUBNORMALS))" a_float_must_have_1_to_15
    refuses ".DST(float_format(SIGNED, 4, 0, 7, KIND_IEEE, SUBNORMALS))" an_IEEE_format_needs_a_mantissa
    refuses ".DST(float_format(SIGNED, 4, 3, 8, KIND_FNUZ, NOZERO))" a_signed_FNUZ_or_INUZ_format
    refuses ".DST(float_format(SIGNED, 1, 2, 0, KIND_IEEE, SUBNORMALS))" a_float_needs_a_normal_number
    refuses ".DST(HIF8), .DST_PAD(1)" HIF8_takes_no_padding
    refuses ".LANES(129)" LANES_must_be_1_to_128
    refuses ".SRC(F16), .DST(F16), .SCALE(1), .ROUND(6)" SR_WIDTH_must_be_1_to_32
}
