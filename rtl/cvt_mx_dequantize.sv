// Dequantises an MX block a cycle: each element times the block's scale, a power of two.
//
// The scale can carry a value past either end of DST's range, so a lane is the rounding core.
module cvt_mx_dequantize #(
  parameter integer      DEPTH             = 2,
  parameter logic [31:0] SRC               = cvt_pkg::E4M3,  // any float, or i8 for MXINT8
  parameter logic [31:0] DST               = cvt_pkg::F32,   // or BF16 or F16
  parameter integer      BLOCK_SIZE        = 32,
  // The rest are cvt_element's.
  parameter integer      ROUND             = 0,              // any but cvt_pkg::SR
  parameter integer      SATURATE_OVERFLOW = 0,
  parameter integer      SATURATE_INF      = 0,
  parameter integer      NAN_RULE          = 0,
  parameter logic [63:0] NAN_CODE          = 64'd0,
  parameter integer      FLUSH             = 0,
  parameter integer      DAZ               = 0,
  parameter integer      POSITIVE_ZERO     = 0
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  logic                                      in_valid_i,
  output logic                                      in_ready_o,
  input  logic [BLOCK_SIZE*cvt_pkg::width(SRC)-1:0] x_i,      // element 0 lowest, with no gaps
  input  logic [7:0]                                scale_i,  // e8m0; FF makes every result NaN
  output logic                                      out_valid_o,
  input  logic                                      out_ready_i,
  output logic [BLOCK_SIZE*cvt_pkg::width(DST)-1:0] y_o
);

  localparam logic [2:0] CUTS = cvt_pkg::cuts(DEPTH);

  localparam integer SRC_WIDTH = cvt_pkg::width(SRC);
  localparam integer DST_WIDTH = cvt_pkg::width(DST);
  localparam logic   INTEGER   = cvt_pkg::is_kind(SRC, cvt_pkg::KIND_INTEGER);

  // ---- Refuse what makes no sense; as in cvt_pipeline, a missing module is the message ----

  cvt_block_check #(.WIDE(DST), .ELEMENT(SRC), .BLOCK_SIZE(BLOCK_SIZE)) u_block_check ();
  cvt_option_check #(.ROUND(ROUND), .NAN_RULE(NAN_RULE), .FLUSH(FLUSH)) u_option_check ();

  if (ROUND == 32'(cvt_pkg::SR)) begin : g_bad_round
    cvt_error_a_dequantiser_has_no_stochastic_rounding u_error ();
  end

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // ---- A scale that is NaN converts as any NaN does, and stands for every result ----

  logic                 poisoned, poisoned_y, unused_invalid;
  logic [DST_WIDTH-1:0] nan, nan_y;

  cvt_special #(.SRC(cvt_pkg::E8M0), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE)) u_nan (
    .x_i(scale_i), .sign_i(1'b0), .saturate_inf_i(SATURATE_INF != 0),
    .special_o(poisoned), .y_o(nan), .invalid_o(unused_invalid)
  );

  cvt_delay #(.CUTS(CUTS), .WIDTH(1 + DST_WIDTH)) u_nan_to_output (
    .clk_i, .load_i(load), .d_i({poisoned, nan}), .q_o({poisoned_y, nan_y})
  );

  // ---- A lane for each element: x * 2^(scale - 127), which is x * 2^(128 - ~scale) ----

  localparam integer SCALE = 128 - cvt_pkg::fraction_bits(SRC);

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_lane
    logic [DST_WIDTH-1:0] rounded;
    logic [4:0]           unused_flags;

    cvt_narrow #(
      .SRC(SRC), .DST(DST), .SCALE(SCALE), .MAX_DOWN(255), .MODES(7'd1 << ROUND),
      .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .FLUSH(FLUSH), .DAZ(DAZ != 0 && !INTEGER),
      .POSITIVE_ZERO(POSITIVE_ZERO != 0), .CUTS(CUTS)
    ) u_core (
      .clk_i, .load_i(load), .x_i(x_i[SRC_WIDTH*i+:SRC_WIDTH]), .down_i(~scale_i),
      .round_i(3'(ROUND)), .random_i(1'b0),
      .saturate_overflow_i(SATURATE_OVERFLOW != 0), .saturate_inf_i(SATURATE_INF != 0),
      .y_o(rounded), .flags_o(unused_flags)
    );

    assign y_o[DST_WIDTH*i+:DST_WIDTH] = poisoned_y ? nan_y : rounded;
  end

endmodule
