// The low-precision casts that Huawei documents for Ascend 950, on one 256-byte register a cycle.
//
// cvt_ascend_pkg has their table. This module only decodes; all casts share the 64 pairs.
module cvt_ascend #(
  parameter integer DEPTH = 2
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          in_valid_i,
  output logic          in_ready_o,
  input  logic [3:0]    op_i,       // a row of cvt_ascend_pkg::cast
  input  logic [2047:0] src_i,      // byte 0 lowest
  input  logic [255:0]  mask_i,     // a bit for each byte
  input  logic [1:0]    part_i,     // which byte of each four, or two, holds the short format
  input  logic [2:0]    round_i,    // to fp4: CAST_RINT, ROUND, FLOOR, CEIL or TRUNC, from 0
  input  logic          sat_i,      // to fp8 and HiFloat8: saturate, and make NaN 0
  input  logic          keepnan_i,  // to fp8: NaN stays NaN under sat_i
  input  logic          hybrid_i,   // to HiFloat8: CAST_HYBRID, not CAST_ROUND
  output logic          out_valid_o,
  input  logic          out_ready_i,
  output logic [2047:0] dst_o
);

  localparam logic [2:0] CUTS = cvt_pkg::cuts(DEPTH);

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  logic       widen, late_widen;
  logic [1:0] wide, late_wide, late_part;
  logic [2:0] short, late_short;

  assign {widen, wide, short} = cvt_ascend_pkg::cast(op_i);

  wire hif8 = short == cvt_ascend_pkg::HIF8;
  wire fp8  = short == cvt_ascend_pkg::E4M3 || short == cvt_ascend_pkg::E5M2;

  // Only fp4 has a choice of modes. Its invalid codes, 5 to 7, truncate.
  wire [2:0] round = fp8             ? cvt_pkg::RNE
                   : hif8            ? cvt_pkg::RNA
                   : round_i == 3'd0 ? cvt_pkg::RNE
                   : round_i == 3'd1 ? cvt_pkg::RNA
                   : round_i == 3'd2 ? cvt_pkg::RDN
                   : round_i == 3'd3 ? cvt_pkg::RUP
                   :                   cvt_pkg::RTZ;

  cvt_delay #(.WIDTH(1 + 2 + 3 + 2), .CUTS(CUTS)) u_to_result (
    .clk_i, .load_i(load),
    .d_i({widen,      wide,      short,      part_i}),
    .q_o({late_widen, late_wide, late_short, late_part})
  );

  for (genvar k = 0; k < 64; k++) begin : g_pair
    cvt_ascend_pair #(.CUTS(CUTS)) u_pair (
      .clk_i, .load_i(load), .src_i(src_i[32*k+:32]), .mask_i(mask_i[4*k+:4]),
      .widen_i(widen), .wide_i(wide), .short_i(short), .part_i, .round_i(round),
      .hybrid_i(hybrid_i && hif8), .sat_i(sat_i && (fp8 || hif8)), .keepnan_i(keepnan_i && fp8),
      .late_widen_i(late_widen), .late_wide_i(late_wide), .late_short_i(late_short),
      .late_part_i(late_part), .dst_o(dst_o[32*k+:32])
    );
  end

`ifdef FORMAL
  always @* fp8_only_with_f32: assert (!fp8 || wide == cvt_ascend_pkg::F32);
`endif

endmodule
