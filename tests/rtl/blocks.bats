#!/usr/bin/env bats
# The block cores against the model. Small blocks build fast, and their size changes only the search.
load ../common

# agrees OP [OPTIONS]: on the corners and on random blocks, with stalls and resets.
agrees() {
    run -0 cvtsim sim "$@"
    says "(built in)"
    run -0 cvtsim sim "$@" --count 50000
    says "PASS: 50,000 vectors checked"
}

# elaborate CORE PARAMETERS [BENCH]: builds it in Icarus. Capitals in the values are cvt_pkg's.
elaborate() {
    local sources parameters
    mapfile -t sources < <(sed "s|^|$ROOT/rtl/|" "$ROOT/rtl/cvt.f")
    parameters=$(sed -E 's/([( ])([A-Z]|\w+_format)/\1cvt_pkg::\2/g' <<<"$2")
    echo "module top; cvt_$1 #(.DEPTH(0), $parameters) dut (); ${3-} endmodule" >top.sv
    iverilog -g2012 -s top -o top.vvp "${sources[@]}" top.sv
}

# agrees_in_icarus "OP [OPTIONS]" CORE PARAMETERS FIELD...: there, an undefined bit would show.
agrees_in_icarus() {
    local results='dut.y_o === y && dut.scale_o === scale' operand='dut.seed_i = seed' fields=("${@:4}")
    [[ $2 != *dequantize ]] || results='dut.y_o === y' operand='dut.scale_i = scale'
    # shellcheck disable=SC2086
    cvtsim gen $1 --block-size 3 --count 300 | grep -v '^//' >vectors.txt
    elaborate "$2" ".BLOCK_SIZE(3), $3" "
  logic [95:0] x, seed, tensor, scale, y;
  integer file, right = 0;
  assign dut.x_i = x, $operand;
  initial begin
    file = \$fopen(\"vectors.txt\", \"r\");
    while (\$fscanf(file, \"${fields[*]/*/%h}\", $(IFS=, && echo "${fields[*]}")) == ${#fields[@]}) begin
      #1 if ($results) right++;
      else \$display(\"%0h gives %h\", x, dut.y_o);
    end
    \$display(\"%0d agree\", right);
  end"
    run -0 vvp -n top.vvp
    [[ $output == "300 agree" ]]
}

refuses() {
    run ! elaborate "$1" "$2"
    says "cvt_error_$3"
}

# assertions_hold FOLDER MODULE NAME=VALUE...: for every input.
assertions_hold() {
    local sources parameters
    sources=$(sed "s|.*|\"$1/&\"|" "$1/cvt.f" | tr '\n' ' ')
    parameters=$(printf ' -chparam %s' "${@:3}")
    yosys -q -p "read_verilog -defer -formal -sv $sources; hierarchy -top $2 ${parameters//=/ }; \
        prep -flatten; select -assert-min 1 t:\$assert t:\$check; async2sync; \
        sat -seq 1 -prove-asserts -verify"
}

@test "MX quantiser: each scale rule, at a depth of its own" {
    agrees f32_to_mxe4m3 --block-size 5 --latency 3
    agrees bf16_to_mxe1m2 --block-size 2 --latency 0 --scale-rule ceil --block-tiny zero --round rdn
    agrees f16_to_mxe5m2 --block-size 3 --latency 1 --scale-rule rceil --block-nan skip \
        --block-inf skip --inf ieee --round sr --sr-variant c
    agrees bf16_to_mxint8 --block-size 4 --scale-rule even --block-inf top --block-fill 0x55
}

@test "NVFP4 quantiser" {
    agrees f32_to_nvfp4 --block-size 5 --latency 3 --block-fill 0x9
    agrees f16_to_nvfp4 --block-size 2 --round sr --scale-min 0x03 --block-nan skip --nan 0x7
}

@test "dequantisers" {
    agrees mxe5m2_to_f16 --block-size 3 --latency 3
    agrees mxint8_to_f32 --block-size 2 --latency 1
    agrees nvfp4_to_bf16 --block-size 3 --latency 3
}

@test "Icarus agrees too, with the parameters spelled as a user would" {
    agrees_in_icarus "f16_to_mxint8 --int-min -128 --round sr" mx_quantize \
        ".SRC(F16), .DST(integer_format(SIGNED, 8)), .INT_MIN(1), .ROUND(SR)" x seed scale y
    agrees_in_icarus "bf16_to_mxe2m3 --scale-rule rceil" mx_quantize \
        ".SRC(BF16), .DST(E2M3), .SCALE_RULE(RULE_RCEIL)" x scale y
    agrees_in_icarus mxe2m1_to_bf16 mx_dequantize ".SRC(E2M1), .DST(BF16)" x scale y
    agrees_in_icarus "bf16_to_nvfp4 --set tensor=0x3F800000" nvfp4_quantize ".SRC(BF16)" x tensor scale y
    agrees_in_icarus "nvfp4_to_f32 --set tensor=0x3F800000" nvfp4_dequantize ".DST(F32)" x scale tensor y
}

@test "the assertions hold, and fail on a wrong search, divider or scale rule" {
    local rceil=(cvt_mx_quantize DEPTH=0 BLOCK_SIZE=2 SCALE_RULE=3)
    assertions_hold "$ROOT/rtl" cvt_maximum COUNT=5 WIDTH=4
    assertions_hold "$ROOT/rtl" cvt_divide MAN=5
    assertions_hold "$ROOT/rtl" "${rceil[@]}"
    plant cvt_mx_scale.sv '? TOP_FRACTION ' "? TOP_FRACTION + (64'd1 << 61)"
    run ! assertions_hold rtl "${rceil[@]}"
    says "proof did fail"
    plant cvt_maximum.sv 'left > right' 'left < right'
    run ! assertions_hold rtl cvt_maximum COUNT=5 WIDTH=4
    says "proof did fail"
    plant cvt_divide.sv '= !difference[DIVISOR]' '= partial > divisor_i'
    run ! assertions_hold rtl cvt_divide MAN=5
    says "proof did fail"
}

@test "parameters that make no sense stop elaboration, and say why" {
    local two=".BLOCK_SIZE(2)"
    refuses nvfp4_dequantize ".BLOCK_SIZE(129)" BLOCK_SIZE_must_be_2_to_128
    refuses mx_quantize ".BLOCK_SIZE(1)" BLOCK_SIZE_must_be_2_to_128
    refuses mx_dequantize "$two, .DST(F64)" a_block_converts_from_or_to_F32_BF16_or_F16
    refuses mx_dequantize "$two, .SRC(HIF8)" HIF8_is_no_block_element
    refuses mx_dequantize "$two, .SRC(E8M0)" an_element_needs_a_sign_a_zero_and_at_most_8_bits
    refuses mx_quantize "$two, .DST(F16)" an_element_needs_a_sign_a_zero_and_at_most_8_bits
    refuses mx_quantize "$two, .SCALE_RULE(4)" SCALE_RULE_must_be_0_to_3
    refuses mx_quantize "$two, .BLOCK_NAN(2)" BLOCK_NAN_must_be_0_or_1
    refuses mx_quantize "$two, .BLOCK_INF(3)" BLOCK_INF_must_be_0_to_2
    refuses mx_quantize "$two, .BLOCK_TINY(2)" BLOCK_TINY_must_be_0_or_1
    refuses mx_quantize "$two, .INT_MIN(-128)" INT_MIN_must_be_0_or_1
    refuses mx_quantize "$two, .ROUND(7)" ROUND_must_be_0_to_6
    refuses nvfp4_quantize "$two, .BLOCK_FILL(16)" BLOCK_FILL_must_fit_an_element
    refuses nvfp4_quantize "$two, .SCALE_MIN(127)" SCALE_MIN_must_be_0_to_126
    refuses nvfp4_quantize "$two, .ROUND(6), .SR_WIDTH(33)" SR_WIDTH_must_be_1_to_32
}

@test "every pair of formats, both ways, under every scale rule" {
    only_if_long
    local wide element rule turn=0
    for wide in f32 bf16 f16; do
        for element in e4m3 e5m2 e2m3 e3m2 e2m1 e1m2 int8 int4 e4m3fnuz e3m2fn-nosub e3m4b9fin; do
            for rule in floor ceil even rceil; do
                agrees "${wide}_to_mx$element" --scale-rule $rule \
                    --block-size $((2 + turn % 7)) --latency $((turn % 5 % 4))
                turn=$((turn + 1))
            done
            agrees "mx${element}_to_$wide" --block-size 3 --latency $((turn % 5 % 4))
        done
    done
}

@test "every rounding mode and element option" {
    only_if_long
    local op options
    for op in f32_to_mxe4m3 f16_to_mxe3m2 {f32,bf16,f16}_to_nvfp4; do
        for options in "--round "{rna,rtz,rup,rdn,rto,sr} "--round sr --sr-width 32 --sr-variant "{b,c} \
            "--round sr --sr-width 3 --sr-bits low" "--flush "{before,after} "--daz --round rup" \
            "--zero positive" "--overflow ieee" "--block-nan skip --nan "{inf,signed:0x3}; do
            # shellcheck disable=SC2086
            agrees $op --block-size 3 $options
        done
    done
}

@test "blocks of the standard sizes, and the largest" {
    only_if_long
    local op
    for op in bf16_to_mxe4m3 mxe2m1_to_f32 f32_to_nvfp4 nvfp4_to_f16; do
        agrees $op
        agrees $op --block-size 127 --latency 3
        agrees $op --block-size 128
    done
}
