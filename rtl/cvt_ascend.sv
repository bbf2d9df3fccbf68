// The fp4 casts that Huawei documents for Ascend 950, on one 256-byte register a cycle.
//
//   op_i     0 bf16_to_e1m2   1 bf16_to_e2m1   2 e1m2_to_bf16   3 e2m1_to_bf16
//   round_i  0 CAST_RINT   1 CAST_ROUND   2 CAST_FLOOR   3 CAST_CEIL   4 CAST_TRUNC
module cvt_ascend #(
  parameter integer DEPTH = 2
) (
  input  logic          clk_i,
  input  logic          rst_ni,
  input  logic          in_valid_i,
  output logic          in_ready_o,
  input  logic [cvt_pkg::op_bits(cvt_pkg::UNIT_ASCEND)-1:0] op_i,
  input  logic [2047:0] src_i,
  input  logic [255:0]  mask_i,
  input  logic [1:0]    part_i,
  input  logic [2:0]    round_i,
  output logic          out_valid_o,
  input  logic          out_ready_i,
  output logic [2047:0] dst_o
);

  localparam logic [2:0] CUTS = cvt_pkg::cuts(DEPTH);

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // The invalid codes, 5 to 7, truncate.
  wire [2:0] round = round_i == 3'd0 ? cvt_pkg::RNE
                   : round_i == 3'd1 ? cvt_pkg::RNA
                   : round_i == 3'd2 ? cvt_pkg::RDN
                   : round_i == 3'd3 ? cvt_pkg::RUP
                   :                   cvt_pkg::RTZ;

  logic [1:0] late_op, late_part;

  cvt_delay #(.WIDTH(2 + 2), .CUTS(CUTS)) u_to_result (
    .clk_i, .load_i(load), .d_i({op_i, part_i}), .q_o({late_op, late_part})
  );

  for (genvar k = 0; k < 64; k++) begin : g_pair
    cvt_ascend_pair #(.CUTS(CUTS)) u_pair (
      .clk_i, .load_i(load),
      .src_i(src_i[32*k+:32]), .mask_i(mask_i[4*k+:4]), .widen_i(op_i[1]), .part_i, .round_i(round),
      .late_widen_i(late_op[1]), .late_e2m1_i(late_op[0]), .late_part_i(late_part),
      .dst_o(dst_o[32*k+:32])
    );
  end

endmodule
