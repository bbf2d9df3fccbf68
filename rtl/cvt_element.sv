// One pipelined lane from SRC to DST, with the element options as parameters.
//
// The options are plain integers so that any tool can set them from its command line.
module cvt_element #(
  parameter integer      DEPTH             = 2,
  parameter logic [31:0] SRC               = cvt_pkg::F32,
  parameter logic [31:0] DST               = cvt_pkg::E4M3FNUZ,
  parameter integer      ROUND             = 0,  // cvt_pkg::RNE to cvt_pkg::SR
  parameter integer      SATURATE_OVERFLOW = 0,
  parameter integer      SATURATE_INF      = 0,
  parameter integer      NAN_RULE          = 0,  // cvt_pkg::NAN_*
  parameter logic [63:0] NAN_CODE          = 64'd0,
  parameter integer      FLUSH             = 0,  // cvt_pkg::FLUSH_*
  parameter integer      DAZ               = 0,
  parameter integer      POSITIVE_ZERO     = 0,
  parameter integer      SCALE             = 0,
  parameter integer      SR_WIDTH          = 0,  // 0: as many bits as the mantissa loses
  parameter integer      SR_LOW            = 0
) (
  input  logic                           clk_i,
  input  logic                           rst_ni,
  input  logic                           in_valid_i,
  output logic                           in_ready_o,
  input  logic [cvt_pkg::width(SRC)-1:0] x_i,
  input  logic [31:0]                    seed_i,
  output logic                           out_valid_o,
  input  logic                           out_ready_i,
  output logic [cvt_pkg::width(DST)-1:0] y_o,
  output logic [4:0]                     flags_o
);

  localparam logic [2:0] CUTS = cvt_pkg::cuts(DEPTH);

  localparam logic   EXACT      = cvt_pkg::is_exact(SRC, DST, SCALE, DAZ != 0, FLUSH != 0);
  localparam logic   STOCHASTIC = !EXACT && ROUND == 32'(cvt_pkg::SR);
  localparam integer DROPPED    = cvt_pkg::man_bits(SRC) - cvt_pkg::man_bits(DST);
  localparam integer SR_BITS    = SR_WIDTH != 0 ? SR_WIDTH : cvt_pkg::lesser(DROPPED, 32);
  localparam logic   DST_SIGNED = cvt_pkg::has_sign(DST);

  // As in cvt_pipeline, the name of a missing module is the message.
  if (!DST_SIGNED) begin : g_bad_dst
    cvt_error_DST_is_a_source_only_format u_error ();
  end
  if (ROUND < 0 || ROUND > 32'(cvt_pkg::SR)) begin : g_bad_round
    cvt_error_ROUND_must_be_0_to_6 u_error ();
  end
  if (NAN_RULE < 0 || NAN_RULE > 5) begin : g_bad_nan_rule
    cvt_error_NAN_RULE_must_be_0_to_5 u_error ();
  end
  if (FLUSH < 0 || FLUSH > cvt_pkg::FLUSH_AFTER) begin : g_bad_flush
    cvt_error_FLUSH_must_be_0_to_2 u_error ();
  end
  if (SCALE < -4096 || SCALE > 4096) begin : g_bad_scale
    cvt_error_SCALE_must_be_within_4096_of_0 u_error ();
  end
  if (SR_WIDTH < 0 || SR_WIDTH > 32 || (STOCHASTIC && SR_BITS < 1)) begin : g_bad_sr_width
    cvt_error_SR_WIDTH_must_be_1_to_32 u_error ();
  end

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  wire unused_seed = ^seed_i;

  if (EXACT) begin : g_widen
    cvt_widen #(
      .SRC(SRC), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .DAZ(DAZ != 0),
      .POSITIVE_ZERO(POSITIVE_ZERO != 0), .SCALE(SCALE), .CUTS(CUTS)
    ) u_core (
      .clk_i, .load_i(load), .x_i, .saturate_inf_i(SATURATE_INF != 0), .y_o, .flags_o
    );
  end else begin : g_narrow
    localparam integer RANDOM_BITS = STOCHASTIC ? cvt_pkg::greater(SR_BITS, 1) : 1;
    localparam integer RANDOM_LSB  = SR_LOW != 0 ? 0 : 32 - RANDOM_BITS;

    cvt_narrow #(
      .SRC(SRC), .DST(DST), .MODES(7'd1 << ROUND), .RANDOM_BITS(RANDOM_BITS),
      .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .FLUSH(FLUSH), .DAZ(DAZ != 0),
      .POSITIVE_ZERO(POSITIVE_ZERO != 0), .SCALE(SCALE), .CUTS(CUTS)
    ) u_core (
      .clk_i, .load_i(load), .x_i, .round_i(3'(ROUND)), .random_i(seed_i[RANDOM_LSB+:RANDOM_BITS]),
      .saturate_overflow_i(SATURATE_OVERFLOW != 0), .saturate_inf_i(SATURATE_INF != 0),
      .y_o, .flags_o
    );
  end

endmodule
