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

  // Two bf16 values, the first lowest.
  function automatic void quantizes(string name, block_t b, bit [31:0] x, bit [7:0] scale,
                                    bit [15:0] y, bit [63:0] seeds = '0);
    quantized_t seen;
    b.size = 2;
    seen = quantize("bf16", fields_t'(x), name, b, fields_t'(seeds));
    same(2048'({seen.scale, |seen.y[8191:16], seen.y[15:0]}), 2048'({scale, 1'b0, y}));
  endfunction

  initial begin
    policy_t p;
    block_t  b, fp4, nv;
    fp4 = block_options("mxe2m1");
    nv = block_options("nvfp4");
    p = '0;
    if ($test$plusargs("bad=format")) gives(convert("f32", 0, "e7m0"), 0, 0);
    if ($test$plusargs("bad=profile")) p = profile("ptx", "f64", "e4m3");
    if ($test$plusargs("bad=operand")) same(ascend(0, '0, '0, 0, 5), '0);
    if ($test$plusargs("bad=no-op")) same(2048'(run_op("cdna3", 0)), 0);
    if ($test$plusargs("bad=width")) same(2048'(run_op("cdna3.v_cvt_f32_fp8", 1 << 34)), 0);
    if ($test$plusargs("bad=block")) same(2048'(dequantize("nvfp4", 1 << 64, 0, "f16", nv)), 0);
    if ($test$plusargs("bad=tensor")) same(2048'(dequantize("nvfp4", 0, 0, "f16", nv, '1)), 0);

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

    quantizes("mxe2m1", fp4, 'hBF8040E0, 'h7F, 'hA7);
    b = fp4; b.scale_rule = SCALE_EVEN;  quantizes("mxe2m1", b, 'hBF8040E0, 'h80, 'h96);
    b = fp4; b.fill = 5;                 quantizes("mxe2m1", b, 'h3F807FC0, 'hFF, 'h55);
    b = fp4; b.nan = BLOCK_SKIP;         quantizes("mxe2m1", b, 'h3F807FC0, 'h7D, 'h60);
    b = fp4; b.inf = BLOCK_TOP;          quantizes("mxe2m1", b, 'h3F807F80, 'hFE, 'h07);
    b = fp4; b.zero_if_tiny = 1;         quantizes("mxe2m1", b, 'h80800080, 'h00, 'h80);
    b = fp4; b.policy.round = SR;        quantizes("mxe2m1", b, 'h40A040A0, 'h7F, 'h76, 1 << 63);
    b = block_options("mxint8", "gfloat"); quantizes("mxint8", b, 'h3F80BFFF, 'h7F, 'h4080);
    b.int_min = -127;                    quantizes("mxint8", b, 'h3F80BFFF, 'h7F, 'h4081);
    b = nv; b.scale_min = 8;             quantizes("nvfp4", b, 0, 'h08, 0);
    quantizes("nvfp4", nv, 'h40164134, 'h3F, 'h27);
    b = nv; b.arithmetic = ARITHMETIC_TE; quantizes("nvfp4", b, 'h40164134, 'h3F, 'h37);
    same(2048'(dequantize("mxe2m1", 'hA7, 'h80, "bf16", fp4)), 2048'hC0004140);
    same(2048'(dequantize("nvfp4", 'h7, 'h3F, "f32", nv, 'h40000000)), 2048'h41B40000);

    $display("%0d calls agree", passed);
    $finish;
  end

endmodule
