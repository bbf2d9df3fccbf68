// Quantises an MX block a cycle: one power of two as the scale, and each value divided by it.
// For example, four values to e2m1, whose largest is 1.5 * 2^2, under the floor rule and RNE:
//
//   x          0.75   -20    5     13
//   exponent    -1     4     2      3      the largest is 4, so the scale is 2^(4 - 2): code 81
//   x / 4      0.1875 -5     1.25   3.25   only a subtraction from each exponent
//   y          0      -4     1      3      rounded once, by cvt_narrow
//
// A name that ends in _s or _y is an earlier signal as it arrives with the scale or with y.
module cvt_mx_quantize #(
  parameter integer      DEPTH             = 2,
  parameter logic [31:0] SRC               = cvt_pkg::F32,   // or BF16 or F16
  parameter logic [31:0] DST               = cvt_pkg::E4M3,  // 8 bits at most; i8 for MXINT8
  parameter integer      BLOCK_SIZE        = 32,
  parameter integer      SCALE_RULE        = 0,      // cvt_pkg::RULE_*
  parameter integer      BLOCK_NAN         = 0,      // cvt_pkg::BLOCK_*
  parameter integer      BLOCK_INF         = 0,
  parameter logic [63:0] BLOCK_FILL        = 64'd0,  // each element of a poisoned block
  parameter integer      BLOCK_TINY        = 0,      // 1: under scale 00, finite values give zero
  parameter integer      INT_MIN           = 0,      // MXINT8's lowest result; 0: -127, 1: -128
  // The rest are cvt_element's.
  parameter integer      ROUND             = 0,
  parameter integer      SATURATE_OVERFLOW = 1,
  parameter integer      SATURATE_INF      = 1,
  parameter integer      NAN_RULE          = 0,
  parameter logic [63:0] NAN_CODE          = 64'd0,
  parameter integer      FLUSH             = 0,
  parameter integer      DAZ               = 0,
  parameter integer      POSITIVE_ZERO     = 0,
  parameter integer      SR_WIDTH          = 0,
  parameter integer      SR_LOW            = 0,
  parameter integer      SR_VARIANT        = 0
) (
  input  logic                                      clk_i,
  input  logic                                      rst_ni,
  input  logic                                      in_valid_i,
  output logic                                      in_ready_o,
  input  logic [BLOCK_SIZE*cvt_pkg::width(SRC)-1:0] x_i,      // element 0 lowest, with no gaps
  input  logic [BLOCK_SIZE*32-1:0]                  seed_i,   // only stochastic rounding reads it
  output logic                                      out_valid_o,
  input  logic                                      out_ready_i,
  output logic [7:0]                                scale_o,  // e8m0; FF if the block is poisoned
  output logic [BLOCK_SIZE*cvt_pkg::width(DST)-1:0] y_o
);

  localparam integer SRC_WIDTH = cvt_pkg::width(SRC);
  localparam integer DST_WIDTH = cvt_pkg::width(DST);
  localparam logic   INTEGER   = cvt_pkg::is_kind(DST, cvt_pkg::KIND_INTEGER);

  localparam logic   STOCHASTIC  = ROUND == 32'(cvt_pkg::SR);
  localparam integer SR_BITS     = STOCHASTIC ? cvt_pkg::sr_bits(SRC, DST, SR_WIDTH) : 1;
  localparam integer RANDOM_BITS = cvt_pkg::greater(SR_BITS, 1);
  localparam integer RANDOM_LSB  = SR_LOW != 0 ? 0 : 32 - RANDOM_BITS;

  // ---- Refuse what makes no sense; as in cvt_pipeline, a missing module is the message ----

  cvt_block_check #(
    .WIDE(SRC), .ELEMENT(DST), .BLOCK_SIZE(BLOCK_SIZE), .BLOCK_NAN(BLOCK_NAN),
    .BLOCK_FILL(BLOCK_FILL)
  ) u_block_check ();

  cvt_option_check #(
    .DST_INTEGER(INTEGER), .ROUND(ROUND), .NAN_RULE(NAN_RULE), .FLUSH(FLUSH), .SR_WIDTH(SR_WIDTH),
    .RANDOM_BITS(SR_BITS), .SR_VARIANT(SR_VARIANT)
  ) u_option_check ();

  if (SCALE_RULE < 0 || SCALE_RULE > cvt_pkg::RULE_RCEIL) begin : g_bad_rule
    cvt_error_SCALE_RULE_must_be_0_to_3 u_error ();
  end
  if (BLOCK_INF < 0 || BLOCK_INF > cvt_pkg::BLOCK_TOP) begin : g_bad_inf
    cvt_error_BLOCK_INF_must_be_0_to_2 u_error ();
  end
  if (BLOCK_TINY < 0 || BLOCK_TINY > 1) begin : g_bad_tiny
    cvt_error_BLOCK_TINY_must_be_0_or_1 u_error ();
  end
  if (INT_MIN < 0 || INT_MIN > 1) begin : g_bad_int_min
    cvt_error_INT_MIN_must_be_0_or_1 u_error ();
  end

  // ---- The handshake, and where its three registers sit ----

  localparam logic [2:0] CUTS        = cvt_pkg::quantiser_cuts(DEPTH);
  localparam logic [2:0] IN_SEARCH   = CUTS & 3'b001;
  localparam logic [2:0] AFTER_SCALE = CUTS & 3'b010;
  localparam logic [2:0] IN_LANES    = CUTS & 3'b100;

  logic [2:0] load;

  cvt_pipeline #(.DEPTH(DEPTH), .CUTS(CUTS)) u_pipeline (
    .clk_i, .rst_ni, .in_valid_i, .in_ready_o, .out_valid_o, .out_ready_i, .load_o(load)
  );

  // ---- The scale ----

  logic [7:0] scale, scale_s;

  cvt_mx_scale #(
    .SRC(SRC), .DST(DST), .BLOCK_SIZE(BLOCK_SIZE), .SCALE_RULE(SCALE_RULE), .BLOCK_NAN(BLOCK_NAN),
    .BLOCK_INF(BLOCK_INF), .DAZ(DAZ != 0), .CUTS(IN_SEARCH)
  ) u_scale (
    .clk_i, .load_i(load), .x_i, .scale_o(scale)
  );

  cvt_delay #(.CUTS(AFTER_SCALE), .WIDTH(8)) u_scale_to_lanes (
    .clk_i, .load_i(load), .d_i(scale), .q_o(scale_s)
  );

  cvt_delay #(.CUTS(IN_LANES), .WIDTH(8)) u_scale_to_output (
    .clk_i, .load_i(load), .d_i(scale_s), .q_o(scale_o)
  );

  wire tiny_s     = BLOCK_TINY != 0 && scale_s == 8'h00;
  wire poisoned_y = scale_o == 8'hFF;

  // ---- A lane for each element: x * 2^(127 - scale), rounded ----

  localparam integer SCALE = 127 + cvt_pkg::fraction_bits(DST);

  localparam logic [DST_WIDTH-1:0] MOST_NEGATIVE = DST_WIDTH'(1) << (DST_WIDTH - 1);

  logic [BLOCK_SIZE-1:0] overflows;  // only for the assertion

  wire unused_bits = ^{seed_i, overflows};

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_lane
    logic [SRC_WIDTH-1:0]   x_s, kept;
    logic [RANDOM_BITS-1:0] random_s;
    logic [DST_WIDTH-1:0]   rounded;
    logic [3:0]             unused_flags;

    cvt_delay #(.CUTS(IN_SEARCH | AFTER_SCALE), .WIDTH(SRC_WIDTH + RANDOM_BITS)) u_wait_for_scale (
      .clk_i, .load_i(load),
      .d_i({x_i[SRC_WIDTH*i+:SRC_WIDTH], seed_i[32*i+RANDOM_LSB+:RANDOM_BITS]}),
      .q_o({x_s,                         random_s})
    );

    cvt_erase #(.FORMAT(SRC)) u_erase (.x_i(x_s), .erase_i(tiny_s), .y_o(kept));

    cvt_narrow #(
      .SRC(SRC), .DST(DST), .SCALE(SCALE), .MAX_DOWN(255), .MODES(7'd1 << ROUND),
      .RANDOM_BITS(RANDOM_BITS), .SR_VARIANT(STOCHASTIC ? SR_VARIANT : 0), .NAN_RULE(NAN_RULE),
      .NAN_CODE(NAN_CODE), .FLUSH(FLUSH), .DAZ(DAZ != 0), .POSITIVE_ZERO(POSITIVE_ZERO != 0),
      .CUTS(IN_LANES != 3'b000 ? cvt_pkg::AFTER_ALIGN : 3'b000)
    ) u_core (
      .clk_i, .load_i({3{load[2]}}), .x_i(kept), .down_i(scale_s),
      .round_i(3'(ROUND)), .random_i(random_s),
      .saturate_overflow_i(SATURATE_OVERFLOW != 0), .saturate_inf_i(SATURATE_INF != 0),
      .y_o(rounded), .flags_o({unused_flags[3:2], overflows[i], unused_flags[1:0]})
    );

    // Setting the last bit of -128 makes it -127.
    wire too_low = INTEGER && INT_MIN == 0 && rounded == MOST_NEGATIVE;

    assign y_o[DST_WIDTH*i+:DST_WIDTH] = poisoned_y ? BLOCK_FILL[DST_WIDTH-1:0]
                                                    : rounded | DST_WIDTH'(too_low);
  end

`ifdef FORMAL
  // The point of the two rules that round the scale up.
  localparam logic ROUNDS_UP = SCALE_RULE == cvt_pkg::RULE_CEIL
                            || SCALE_RULE == cvt_pkg::RULE_RCEIL;

  always @* begin
    if (ROUNDS_UP && out_valid_o && scale_o < 8'hFE) nothing_overflows: assert (overflows == '0);
  end
`endif

endmodule
