// Pipelined lanes from SRC to DST, with the element options as parameters.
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
  parameter integer      SR_LOW            = 0,
  parameter integer      SR_VARIANT        = 0,  // cvt_pkg::SR_*
  parameter integer      TININESS          = 0,  // 0: after rounding, 1: before
  parameter integer      FLAG_RULES        = 0,  // a bit for each rule; cvt_pkg names them
  parameter integer      INT_INVALID       = 0,  // cvt_pkg::INT_*
  parameter integer      NEGATIVE          = 0,  // cvt_pkg::NEGATIVE_*
  parameter integer      SRC_PAD           = 0,  // bits below each code: ignored in x_i,
  parameter integer      DST_PAD           = 0,  // and 0 in y_o
  parameter integer      LANES             = 1   // lane 0 is lowest in x_i, seed_i and y_o
) (
  input  logic                                                     clk_i,
  input  logic                                                     rst_ni,
  input  logic                                                     in_valid_i,
  output logic                                                     in_ready_o,
  input  logic [LANES*cvt_pkg::slot_bits(SRC, SRC_PAD, LANES)-1:0] x_i,
  input  logic [LANES*32-1:0]                                      seed_i,
  output logic                                                     out_valid_o,
  input  logic                                                     out_ready_i,
  output logic [LANES*cvt_pkg::slot_bits(DST, DST_PAD, LANES)-1:0] y_o,
  output logic [4:0]                                               flags_o  // the OR of all lanes
);

  localparam logic [2:0] CUTS = cvt_pkg::cuts(DEPTH);

  localparam integer SRC_WIDTH   = cvt_pkg::width(SRC);
  localparam integer DST_WIDTH   = cvt_pkg::width(DST);
  localparam integer SRC_SLOT    = cvt_pkg::slot_bits(SRC, SRC_PAD, LANES);
  localparam integer DST_SLOT    = cvt_pkg::slot_bits(DST, DST_PAD, LANES);
  localparam logic   SRC_INTEGER = cvt_pkg::is_kind(SRC, cvt_pkg::KIND_INTEGER);
  localparam logic   DST_INTEGER = cvt_pkg::is_kind(DST, cvt_pkg::KIND_INTEGER);

  localparam logic USE_DAZ    = DAZ != 0 && !SRC_INTEGER;
  localparam logic EXACT      = cvt_pkg::is_exact(SRC, DST, SCALE, USE_DAZ, FLUSH != 0);
  localparam logic STOCHASTIC = !EXACT && ROUND == 32'(cvt_pkg::SR);

  localparam integer SR_BITS = cvt_pkg::sr_bits(SRC, DST, SR_WIDTH);

  // ---- Refuse what makes no sense; as in cvt_pipeline, a missing module is the message ----

  cvt_format_check #(.FORMAT(SRC), .PAD(SRC_PAD)) u_src_check ();
  cvt_format_check #(.FORMAT(DST), .PAD(DST_PAD)) u_dst_check ();

  cvt_option_check #(
    .DST_INTEGER(DST_INTEGER), .ROUND(ROUND), .NAN_RULE(NAN_RULE), .FLUSH(FLUSH),
    .SR_WIDTH(SR_WIDTH), .RANDOM_BITS(STOCHASTIC ? SR_BITS : 1), .SR_VARIANT(SR_VARIANT),
    .NEGATIVE(NEGATIVE)
  ) u_option_check ();

  if (SRC_INTEGER && DST_INTEGER) begin : g_bad_pair
    cvt_error_SRC_or_DST_must_be_a_float u_error ();
  end
  if (SCALE < -4096 || SCALE > 4096) begin : g_bad_scale
    cvt_error_SCALE_must_be_within_4096_of_0 u_error ();
  end
  if (TININESS < 0 || TININESS > 1) begin : g_bad_tininess
    cvt_error_TININESS_must_be_0_or_1 u_error ();
  end
  if (FLAG_RULES < 0 || FLAG_RULES > 31) begin : g_bad_flag_rules
    cvt_error_FLAG_RULES_must_be_0_to_31 u_error ();
  end
  if (INT_INVALID < 0 || INT_INVALID > cvt_pkg::INT_TOP_BIT) begin : g_bad_int_invalid
    cvt_error_INT_INVALID_must_be_0_to_3 u_error ();
  end
  if (LANES < 1 || LANES > 128) begin : g_bad_lanes
    cvt_error_LANES_must_be_1_to_128 u_error ();
  end

  // ---- One handshake, and a core for each lane ----

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  wire unused_bits = ^{x_i, seed_i};

  logic [LANES-1:0] invalids, overflows, underflows, inexacts, unused_flags;

  for (genvar i = 0; i < LANES; i++) begin : g_lane
    wire  [SRC_WIDTH-1:0] x = x_i[SRC_SLOT*i+SRC_PAD+:SRC_WIDTH];
    logic [DST_WIDTH-1:0] y;
    logic [4:0]           flags;

    if (EXACT) begin : g_widen
      cvt_widen #(
        .SRC(SRC), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE >> DST_PAD), .DAZ(USE_DAZ),
        .POSITIVE_ZERO(POSITIVE_ZERO != 0), .SCALE(SCALE), .FLAG_RULES(5'(FLAG_RULES)), .CUTS(CUTS)
      ) u_core (
        .clk_i, .load_i(load), .x_i(x), .saturate_inf_i(SATURATE_INF != 0), .y_o(y), .flags_o(flags)
      );
    end else begin : g_narrow
      localparam integer RANDOM_BITS = STOCHASTIC ? cvt_pkg::greater(SR_BITS, 1) : 1;
      localparam integer RANDOM_LSB  = SR_LOW != 0 ? 0 : 32 - RANDOM_BITS;

      cvt_narrow #(
        .SRC(SRC), .DST(DST), .MODES(7'd1 << ROUND), .RANDOM_BITS(RANDOM_BITS),
        .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE >> DST_PAD), .FLUSH(FLUSH), .DAZ(USE_DAZ),
        .POSITIVE_ZERO(POSITIVE_ZERO != 0), .SCALE(SCALE), .TINY_BEFORE(TININESS != 0),
        .FLAG_RULES(5'(FLAG_RULES)), .INT_INVALID(INT_INVALID),
        .SR_VARIANT(STOCHASTIC ? SR_VARIANT : 0), .NEGATIVE(NEGATIVE), .CUTS(CUTS)
      ) u_core (
        .clk_i, .load_i(load), .x_i(x), .round_i(3'(ROUND)), .down_i(1'b0),
        .random_i(seed_i[32*i+RANDOM_LSB+:RANDOM_BITS]),
        .saturate_overflow_i(SATURATE_OVERFLOW != 0), .saturate_inf_i(SATURATE_INF != 0),
        .y_o(y), .flags_o(flags)
      );
    end

    assign y_o[DST_SLOT*i+:DST_SLOT] = DST_SLOT'(y) << DST_PAD;
    assign {invalids[i], unused_flags[i], overflows[i], underflows[i], inexacts[i]} = flags;
  end

  assign flags_o = FLAG_RULES[0] ? 5'd0 : {|invalids, 1'b0, |overflows, |underflows, |inexacts};

endmodule
