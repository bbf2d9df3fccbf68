// The handshake of a whole unit: DEPTH registered stages, at the places that CUTS names.
module cvt_pipeline #(
  parameter integer     DEPTH = 2,
  parameter logic [2:0] CUTS  = cvt_pkg::cuts(DEPTH)  // DEPTH of these bits are set
) (
  input  logic       clk_i,
  input  logic       rst_ni,
  input  logic       in_valid_i,
  output logic       in_ready_o,
  output logic       out_valid_o,
  input  logic       out_ready_i,
  output logic [2:0] load_o
);

  // A missing module is the one way to stop elaboration in every tool. Its name is the message.
  if (DEPTH < 0 || DEPTH > 3) begin : g_bad_depth
    cvt_error_DEPTH_must_be_0_to_3 u_error ();
  end

  logic unpacked_valid, unpacked_ready, aligned_valid, aligned_ready;

  cvt_stage #(.REGISTERED(CUTS[0])) u_after_unpack (
    .clk_i, .rst_ni, .load_o(load_o[0]),
    .in_valid_i, .in_ready_o,
    .out_valid_o(unpacked_valid), .out_ready_i(unpacked_ready)
  );

  cvt_stage #(.REGISTERED(CUTS[1])) u_after_align (
    .clk_i, .rst_ni, .load_o(load_o[1]),
    .in_valid_i(unpacked_valid), .in_ready_o(unpacked_ready),
    .out_valid_o(aligned_valid), .out_ready_i(aligned_ready)
  );

  cvt_stage #(.REGISTERED(CUTS[2])) u_after_round (
    .clk_i, .rst_ni, .load_o(load_o[2]),
    .in_valid_i(aligned_valid), .in_ready_o(aligned_ready),
    .out_valid_o, .out_ready_i
  );

endmodule
