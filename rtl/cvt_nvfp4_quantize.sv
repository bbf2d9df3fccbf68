// Quantises an NVFP4 block a cycle: an e4m3 scale, and each value divided by it, as e2m1.
// The arithmetic is exact, and the tensor scale is 1. For example, under RNE:
//
//   x          0.75   -20     5      13
//   scale      20 / 6 rounds to 3.25, which is 1.625 * 2^1: code 45
//   x / 1.625  0.46   -12.3   3.08   8      the divider, which an MX lane does without
//   / 2^1      0.23   -6.15   1.54   4      only a subtraction from each exponent
//   y          0      -6      1.5    4      rounded once, by cvt_narrow
//
// A name that ends in _s, _q or _y is an earlier signal as it arrives with the scale, with the
// quotient or with y.
module cvt_nvfp4_quantize #(
  parameter integer      DEPTH         = 2,
  parameter logic [31:0] SRC           = cvt_pkg::F32,  // or BF16 or F16
  parameter integer      BLOCK_SIZE    = 16,
  parameter integer      SCALE_MIN     = 0,      // the least code that the scale may have
  parameter integer      BLOCK_NAN     = 0,      // cvt_pkg::BLOCK_*
  parameter logic [63:0] BLOCK_FILL    = 64'd0,  // each element of a poisoned block
  // The rest are cvt_element's.
  parameter integer      ROUND         = 0,
  parameter integer      NAN_RULE      = 0,
  parameter logic [63:0] NAN_CODE      = 64'd0,
  parameter integer      FLUSH         = 0,
  parameter integer      DAZ           = 0,
  parameter integer      POSITIVE_ZERO = 0,
  parameter integer      SR_WIDTH      = 0,
  parameter integer      SR_LOW        = 0,
  parameter integer      SR_VARIANT    = 0
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  logic                                      in_valid_i,
  output logic                                      in_ready_o,
  input  logic [BLOCK_SIZE*cvt_pkg::width(SRC)-1:0] x_i,      // element 0 lowest, with no gaps
  input  logic [BLOCK_SIZE*32-1:0]                  seed_i,   // only stochastic rounding reads it
  output logic                                      out_valid_o,
  input  logic                                      out_ready_i,
  output logic [7:0]                                scale_o,  // e4m3; 7F if the block is poisoned
  output logic [BLOCK_SIZE*4-1:0]                   y_o
);

  localparam logic [31:0] DST = cvt_pkg::E2M1;

  localparam integer SRC_WIDTH = cvt_pkg::width(SRC);

  localparam logic   STOCHASTIC  = ROUND == 32'(cvt_pkg::SR);
  localparam integer RANDOM_BITS = STOCHASTIC ? cvt_pkg::sr_bits(SRC, DST, SR_WIDTH) : 1;
  localparam integer RANDOM_LSB  = SR_LOW != 0 ? 0 : 32 - RANDOM_BITS;
  localparam integer VARIANT     = STOCHASTIC ? SR_VARIANT : cvt_pkg::SR_TRUNCATE;

  // ---- Refuse what makes no sense; as in cvt_pipeline, a missing module is the message ----

  cvt_block_check #(
    .WIDE(SRC), .ELEMENT(DST), .BLOCK_SIZE(BLOCK_SIZE), .BLOCK_NAN(BLOCK_NAN),
    .BLOCK_FILL(BLOCK_FILL)
  ) u_block_check ();

  cvt_option_check #(
    .ROUND(ROUND), .NAN_RULE(NAN_RULE), .FLUSH(FLUSH), .SR_WIDTH(SR_WIDTH), .SR_VARIANT(SR_VARIANT)
  ) u_option_check ();

  if (SCALE_MIN < 0 || SCALE_MIN > 126) begin : g_bad_scale_min
    cvt_error_SCALE_MIN_must_be_0_to_126 u_error ();
  end

  // ---- The handshake, and where its three registers sit ----

  localparam logic [2:0] CUTS         = cvt_pkg::quantiser_cuts(DEPTH);
  localparam logic [2:0] IN_SEARCH    = CUTS & 3'b001;
  localparam logic [2:0] AFTER_SCALE  = CUTS & 3'b010;
  localparam logic [2:0] AFTER_DIVIDE = CUTS & 3'b100;

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH), .CUTS(CUTS)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // ---- The scale, and its parts: it is divisor * 2^(down - 9), since the least is 2^-9 ----

  localparam integer LEAST    = -9;
  localparam integer MAX_DOWN = 8 - LEAST;
  localparam integer DOWN     = cvt_pkg::bits_for(MAX_DOWN);
  localparam integer TO_DOWN  = -LEAST - 127;  // from an exponent with e8m0's bias
  localparam integer EXPONENT = cvt_pkg::exponent_bits(cvt_pkg::E4M3, cvt_pkg::E8M0, TO_DOWN, 0);

  logic [7:0]          scale, scale_s;
  logic [EXPONENT-1:0] exponent_s;
  logic [3:0]          divisor_s;
  logic [DOWN-1:0]     down_q;
  logic                unused_sign;

  cvt_nvfp4_scale #(
    .SRC(SRC), .BLOCK_SIZE(BLOCK_SIZE), .SCALE_MIN(SCALE_MIN[6:0]), .BLOCK_NAN(BLOCK_NAN),
    .CUTS(IN_SEARCH)
  ) u_scale (
    .clk_i, .load_i(load), .x_i, .scale_o(scale)
  );

  cvt_delay #(.CUTS(AFTER_SCALE), .WIDTH(8)) u_scale_to_lanes (
    .clk_i, .load_i(load), .d_i(scale), .q_o(scale_s)
  );

  cvt_unpack #(.SRC(cvt_pkg::E4M3), .DST(cvt_pkg::E8M0), .SCALE(TO_DOWN)) u_scale_parts (
    .x_i(scale_s), .down_i(1'b0),
    .sign_o(unused_sign), .exponent_o(exponent_s), .significand_o(divisor_s)
  );

  cvt_delay #(.CUTS(AFTER_DIVIDE), .WIDTH(8 + DOWN)) u_scale_to_output (
    .clk_i, .load_i(load), .d_i({scale_s, exponent_s[DOWN-1:0]}), .q_o({scale_o, down_q})
  );

  wire zero_scale_q = scale_o == 8'h00;
  wire poisoned_y   = scale_o == 8'h7F;

  // ---- A lane for each element ----

  // e2m1's mantissa bit, the bits that decide its rounding, and a jammed one.
  localparam integer      QUOTIENT_MAN    = RANDOM_BITS + (VARIANT == cvt_pkg::SR_TRUNCATE ? 2 : 3);
  localparam logic [31:0] QUOTIENT_FORMAT = cvt_pkg::with_mantissa(SRC, QUOTIENT_MAN);
  localparam integer      QUOTIENT        = cvt_pkg::width(QUOTIENT_FORMAT);

  wire unused_bits = ^{seed_i, exponent_s};

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_lane
    logic [SRC_WIDTH-1:0]   x_s;
    logic [RANDOM_BITS-1:0] random_s, random_q;
    logic [QUOTIENT-1:0]    quotient, quotient_q, kept;
    logic [3:0]             rounded;
    logic [4:0]             unused_flags;

    cvt_delay #(.CUTS(IN_SEARCH | AFTER_SCALE), .WIDTH(SRC_WIDTH + RANDOM_BITS)) u_wait_for_scale (
      .clk_i, .load_i(load),
      .d_i({x_i[SRC_WIDTH*i+:SRC_WIDTH], seed_i[32*i+RANDOM_LSB+:RANDOM_BITS]}),
      .q_o({x_s,                         random_s})
    );

    cvt_divide #(.SRC(SRC), .DIVISOR(4), .MAN(QUOTIENT_MAN), .DAZ(DAZ != 0)) u_divide (
      .x_i(x_s), .divisor_i(divisor_s), .y_o(quotient)
    );

    cvt_delay #(.CUTS(AFTER_DIVIDE), .WIDTH(QUOTIENT + RANDOM_BITS)) u_divide_to_round (
      .clk_i, .load_i(load), .d_i({quotient, random_s}), .q_o({quotient_q, random_q})
    );

    cvt_erase #(.FORMAT(QUOTIENT_FORMAT)) u_erase (
      .x_i(quotient_q), .erase_i(zero_scale_q), .y_o(kept)
    );

    // With neither Inf nor NaN in e2m1, the core saturates unasked.
    cvt_narrow #(
      .SRC(QUOTIENT_FORMAT), .DST(DST), .SCALE(-LEAST), .MAX_DOWN(MAX_DOWN), .MODES(7'd1 << ROUND),
      .RANDOM_BITS(RANDOM_BITS), .SR_VARIANT(VARIANT), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE),
      .FLUSH(FLUSH), .POSITIVE_ZERO(POSITIVE_ZERO != 0)
    ) u_core (
      .clk_i, .load_i(load), .x_i(kept), .down_i(down_q), .round_i(3'(ROUND)), .random_i(random_q),
      .saturate_overflow_i(1'b0), .saturate_inf_i(1'b0), .y_o(rounded), .flags_o(unused_flags)
    );

    assign y_o[4*i+:4] = poisoned_y ? BLOCK_FILL[3:0] : rounded;
  end

endmodule
