// The table of cvt_ascend's casts, and the run-time names of its formats.
package cvt_ascend_pkg;

  // These are no enumerations, since Yosys 0.23 does not find those in a package's function.
  localparam logic NARROW = 1'b0;
  localparam logic WIDEN  = 1'b1;

  // Each cast has a wide format on one side,
  localparam logic [1:0] BF16 = 2'd0;
  localparam logic [1:0] F16  = 2'd1;
  localparam logic [1:0] F32  = 2'd2;

  // and a short one on the other.
  localparam logic [2:0] E1M2 = 3'd0;
  localparam logic [2:0] E2M1 = 3'd1;
  localparam logic [2:0] E4M3 = 3'd2;
  localparam logic [2:0] E5M2 = 3'd3;
  localparam logic [2:0] HIF8 = 3'd4;
  localparam logic [2:0] E8M0 = 3'd5;

  function automatic logic [5:0] cast(input logic [3:0] op);
    case (op)
      4'd0:    cast = {NARROW, BF16, E1M2};
      4'd1:    cast = {NARROW, BF16, E2M1};
      4'd2:    cast = {WIDEN,  BF16, E1M2};
      4'd3:    cast = {WIDEN,  BF16, E2M1};
      4'd4:    cast = {NARROW, F32,  E4M3};
      4'd5:    cast = {NARROW, F32,  E5M2};
      4'd6:    cast = {NARROW, F32,  HIF8};
      4'd7:    cast = {NARROW, F16,  HIF8};
      4'd8:    cast = {WIDEN,  F32,  E4M3};
      4'd9:    cast = {WIDEN,  F32,  E5M2};
      4'd10:   cast = {WIDEN,  F32,  HIF8};
      4'd11:   cast = {WIDEN,  F16,  HIF8};
      4'd12:   cast = {NARROW, BF16, E8M0};
      default: cast = {WIDEN,  BF16, E8M0};  // 13
    endcase
  endfunction

  // How far a short format's bias is below 23, which is HiFloat8's as a plain float.
  function automatic logic [4:0] bias_below_hif8(input logic [2:0] format);
    case (format)
      E1M2, E2M1: bias_below_hif8 = 5'd23 - 5'd1;
      E4M3:       bias_below_hif8 = 5'd23 - 5'd7;
      E5M2:       bias_below_hif8 = 5'd23 - 5'd15;
      default:    bias_below_hif8 = 5'd0;
    endcase
  endfunction

endpackage
