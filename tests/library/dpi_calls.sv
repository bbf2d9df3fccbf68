// Every function of cvt_dpi_pkg and every member of its policy, on results that are written out.
// With +bad=NAME, it makes one invalid call instead.
module dpi_calls;
  import cvt_dpi_pkg::*;

  int passed;

  function automatic void same(bit [2047:0] seen, bit [2047:0] right);
    if (seen != right) $fatal(1, "call %0d gave %0h, not %0h", passed + 1, seen, right);
    passed++;
  endfunction

  function automatic void gives(result_t seen, bit [63:0] y, bit [4:0] flags);
    same(2048'(seen), 2048'({y, flags}));
  endfunction

  function automatic result_t to_e5m2(bit [31:0] x, policy_t policy, bit [31:0] seed = '0);
    return convert("f32", 64'(x), "float8_e5m2", policy, seed);
  endfunction

  initial begin
    policy_t p;
    p = '0;
    if ($test$plusargs("bad=format")) gives(convert("f32", 0, "e7m0"), 0, 0);
    if ($test$plusargs("bad=profile")) p = profile("ptx", "f64", "e4m3");
    if ($test$plusargs("bad=operand")) same(ascend(0, '0, '0, 0, 5), '0);
    if ($test$plusargs("bad=no-op")) same(2048'(run_op("cdna3", 0)), 0);
    if ($test$plusargs("bad=width")) same(2048'(run_op("cdna3.v_cvt_f32_fp8", 1 << 34)), 0);

    gives(convert("f64", 64'h3FF0100000001000, "bf16"), 'h3F81, 'h01);

    p = '0; p.round = RDN;             gives(to_e5m2('hBF800001, p), 'hBD, 'h01);
    p = '0; p.round = RTO;             gives(to_e5m2('h3F800001, p), 'h3D, 'h01);
    p = '0; p.nan = NAN_INF;           gives(to_e5m2('h7FC00000, p), 'h7C, 'h10);
    p = '0; p.flush = FLUSH_BEFORE;    gives(to_e5m2('h387FFFFF, p), 'h00, 'h03);
    p = '0; p.flush = FLUSH_AFTER;     gives(to_e5m2('h387FFFFF, p), 'h04, 'h01);
    p = '0; p.scale = -2;              gives(to_e5m2('h3F800000, p), 'h34, 'h00);
    p = '0; p.saturate_overflow = 1;   gives(to_e5m2('h7F000000, p), 'h7B, 'h05);
    p = '0; p.saturate_inf = 1;        gives(to_e5m2('h7F800000, p), 'h7B, 'h10);
    p = '0; p.daz = 1;                 gives(to_e5m2('h80000001, p), 'h80, 'h00);
    p = '0; p.positive_zero = 1;       gives(to_e5m2('h80000001, p), 'h00, 'h03);
    p = '0; p.round = SR;              gives(to_e5m2('h3F900000, p, 'h80000000), 'h3D, 'h01);
    p.sr_low = 1; p.sr_width = 1;      gives(to_e5m2('h3F900000, p, 'h00000001), 'h3D, 'h01);
    p = '0; p.nan = NAN_SIGNED_CODE;
    p.nan_code = 'h7D;                 gives(to_e5m2('hFFC00000, p), 'hFD, 'h00);
    p = '0; p.nan = NAN_QUIET;         gives(to_e5m2('h7FA00000, p), 'h7F, 'h10);
    p = '0; p.tininess_before = 1;     gives(to_e5m2('h387FFFFF, p), 'h04, 'h03);
    p = '0; p.flag_rules = FLAGS_OVERFLOW_INVALID;
    gives(to_e5m2('h7F000000, p), 'h7C, 'h10);
    p = '0; p.round = SR; p.sr_width = 1; p.sr_variant = SR_B;
    gives(to_e5m2('h3F880000, p, 'h80000000), 'h3D, 'h01);
    p = '0; p.negative = NEGATIVE_ZERO;
    gives(convert("f32", 64'hBF800000, "ue4m3fn", p), 'h00, 'h10);
    p = '0; p.int_invalid = INT_MAX;
    gives(convert("f16", 64'h7E00, "i12", p), 'h7FF, 'h10);
    p = profile("x86", "f32", "i32");
    same(2048'({p.round, p.int_invalid}), 2048'({RTZ, INT_INDEFINITE}));

    p = profile("ptx", "f32", "e5m2"); gives(to_e5m2('hFFC00000, p), 'h7F, 'h00);
    gives(to_e5m2('hFF800000, p), 'hFB, 'h10);
    p = profile("hip", "e4m3fnuz", "f64");
    gives(convert("e4m3fnuz", 'h80, "f64", p), 64'h7FF0000000000001, 'h00);
    same(2048'({p.sr_low, p.saturate_overflow, p.saturate_inf}), 'b110);

    same(2048'(cdna3(0, 'h7F800000, 'hC0000000, 'h11223344, 1, 2, 1, 1)), 'h48FF3344);
    same(2048'(cdna3(7, 'hC4400000, 0, 0, 1, 0, 0, 0)), 2048'hC00000003F800000);
    same(ascend(1, {32'hC0C03F81, {63{32'h3F803F80}}}, 256'b1 << 252, 2, 3), 2048'hF3 << 2032);
    same(ascend(2, 2048'h9700, '1, 1, 0), 2048'hBE803FE0);
    same(2048'(run_op("cdna3.v_cvt_pk_f32_bf8", fields_t'({32'hC4400000, 1'b1}))),
         2048'hC00000003F800000);
    same(2048'(run_op("ascend.e1m2_to_bf16", fields_t'({2048'h9700, {256{1'b1}}, 2'd1}))),
         2048'hBE803FE0);

    $display("%0d calls agree", passed);
    $finish;
  end

endmodule
