load ../common

is_proved() {
    run -0 cvtsim prove "$@" --json report.json
    report 'all(.ops[]; .values | test("^proved")) and (.handshake | test("induction"))'
    report '.covers | length == 4'
}

@test "CDNA3 is proved, without registers and with" {
    is_proved cdna3 --latency 0
    is_proved cdna3
}

@test "all three units are proved at every depth" {
    only_if_long
    for unit in cdna3 cdna4 ascend; do
        for depth in 0 1 2 3; do
            is_proved $unit --latency $depth
        done
    done
}

@test "lanes that share a seed are proved, and a fault on one seed is still found" {
    only_if_long
    op=cdna4.v_cvt_scalef32_sr_pk_fp4_f16
    run -0 cvtsim prove $op
    cat >rare.sv <<'END'
module rare (input [31:0] src0, seed, scale, old, input [1:0] sel, input ovfl, output [31:0] dst);
  wire [1023:0] all;
  cvt_cdna4 #(.DEPTH(0)) u (.clk_i(1'b0), .rst_ni(1'b1), .in_valid_i(1'b1), .in_ready_o(), .out_valid_o(),
    .out_ready_i(1'b1), .op_i(6'd30), .src0_i({992'd0, src0}), .src1_i(512'd0), .seed_i(seed), .scale_i(scale),
    .old_i(old), .sel_i({1'b0, sel}), .abs_i(2'd0), .neg_i(2'd0), .ovfl_i(ovfl), .dst_o(all));
  assign dst = all[31:0] ^ {31'd0, (seed ^ seed << 1) == 32'h12345678};
endmodule
END
    run -1 cvtsim prove $op -f "$ROOT/rtl/cvt.f" --rtl rare.sv --top rare --json report.json
    report '.examples[0] | contains(" F1EC3228 ")'
}

@test "the cores are proved for each format, narrowing and widening" {
    modes=(rne rna rtz rup rdn rto sr)
    sources=(f32 f16 bf16)
    turn=0
    for format in e4m3fnuz e5m2 e2m3 e2m1 ${LONG:+e5m2fnuz e4m3 e4m3ieee e3m2 e1m2}; do
        wide=${sources[turn % 3]}
        run -0 cvtsim prove "${wide}_to_$format" --round "${modes[turn++ % 7]}"
        run -0 cvtsim prove "${format}_to_$wide"
    done
    run -0 cvtsim prove f32_to_f16 --round sr --flush after --nan payload
    run -0 cvtsim prove f64_to_bf16 --overflow saturate --daz --scale 100
    run -0 cvtsim prove e8m0_to_f32
}

@test "a fault on a single value and seed is found, and sim replays it" {
    plant cvt_cdna3.sv 'i == 0 ? src0_i : src1_i' \
        "i == 0 ? src0_i ^ {src0_i == 32'h41234567 && src1_i == 32'h89ABCDEF, 31'd0} : src1_i"
    run -1 cvtsim prove cdna3.v_cvt_sr_fp8_f32 --config rtl/cdna3.ini --json report.json
    report '.examples[0] | startswith("41234567 89ABCDEF ")'
    jq -r '.examples[0]' report.json >counterexample.txt
    run -1 cvtsim sim cdna3.v_cvt_sr_fp8_f32 --config rtl/cdna3.ini --vectors counterexample.txt
    run -0 cvtsim prove cdna3.v_cvt_sr_fp8_f32 --config rtl/cdna3.ini --range src1=0x0:0x89ABCDEE
}

@test "a fault in one flag alone is found" {
    plant cvt_narrow.sv "{2'b00, overflow," "{2'b00, overflow && !negative_p,"
    run -1 cvtsim prove bf16_to_e2m1 --config rtl/element.ini --json report.json
    report '.causes[0].cause == "flags"'
}

@test "a fault in one lane of a register is not hidden by its twins" {
    cat >lanes.sv <<'END'
module lanes (input [255:0] x, output [1023:0] y);
  for (genvar k = 0; k < 64; k++) begin : g_lane
    wire [2:0] code = x[4*k+:3];
    wire [14:0] wide = code == 0 ? 0 : code == 1 ? 15'h3F00 : {6'd0, code, 6'd0} + 15'h3F00;
    assign y[16*k+:16] = {x[4*k+3], wide[14:1], k == 37 && x[4*k+:8] == 8'h5C};
  end
endmodule
END
    run -1 cvtsim prove e2m1x64_to_bf16x64 --rtl lanes.sv --json report.json
    report '[.causes[].example.lane] == [37]'
}

handshake_fails() {
    run -1 cvtsim prove bf16_to_e2m1 --config rtl/element.ini --json report.json
    report '.handshake == "fails" and (.ops[0].values | test("^proved"))'
    replay_fails
}

@test "a result that is lost under a stall is found" {
    plant cvt_stage.sv 'load_o = in_valid_i && in_ready_o' 'load_o = in_valid_i'
    handshake_fails
}

@test "a result that comes twice is found" {
    plant cvt_stage.sv 'valid_q <= in_valid_i;' 'valid_q <= in_valid_i || (valid_q && stalled_q);'
    plant cvt_stage.sv 'logic valid_q;' 'logic valid_q, stalled_q; always_ff @(posedge clk_i) stalled_q <= !in_ready_o && rst_ni;'
    handshake_fails
}

@test "an undefined output is not assumed to be right" {
    plant cvt_pack.sv "absolute = flush_i ? '0" "absolute = zero ? 4'b000x"
    run ! cvtsim prove bf16_to_e2m1 --config rtl/element.ini
    [[ $output != *PASS* ]]
}

@test "the stage's own assertions hold by induction, and its covers are reached" {
    # shellcheck disable=SC2016
    prepare='read_verilog -formal -sv "'$ROOT'/rtl/cvt_stage.sv"; prep -top cvt_stage; async2sync'
    yosys -q -p "$prepare; chformal -cover -remove; sat -tempinduct -prove-asserts -verify"
    for cover in 'was_loaded 1 -prove load_o' 'was_stalled 1 -prove out_ready_i'; do
        yosys -q -p "$prepare; chformal -remove; sat -seq 4 -set-at 1 rst_ni 0 -prove-skip 3 -falsify \
            -set-at 4 g_formal.was_running 1 -set-at 4 g_formal.$cover 0"
    done
}

@test "a reset that the design ignores is found, though the design would drain" {
    plant cvt_stage.sv "if (!rst_ni) valid_q <= 1'b0;" "if (1'b0) valid_q <= rst_ni;"
    run -1 cvtsim sim bf16_to_e2m1 --config rtl/element.ini --handshake in-order
    run ! cvtsim prove bf16_to_e2m1 --config rtl/element.ini --handshake in-order
    [[ $output != *PASS* ]]
}
