// Converts any format to any other, rounding once. For example, f32's 1.4375 to e4m3, under RNE:
//
//   x        0 01111111 01110000000000000000000
//   unpack   significand 1.0111000..., exponent 127 - 127 + 7 = 7 in e4m3's bias
//   align    1.011 | 1 000...      e4m3 keeps three mantissa bits; the others are the round bits
//            0111 011              the truncated code, exponent and mantissa: 1.375
//   round    guard 1, sticky 0     a tie, and the code is odd, so add one
//            0111 100              the magnitude: 1.5
//   pack     0 0111 100            in range, so y is 3C, and inexact
//
// An integer takes the same path, as a float whose step is always 1. So does HiFloat8, as a float
// that gives up mantissa bits before it is rounded; skip its block, g_tapered, on a first reading.
//
// A register may sit between any two of those sections; all are at the end of this file. A name
// that ends in _a, _r or _p is an earlier signal as it arrives in align, round or pack.
module cvt_narrow #(
  // Those without a comment are cvt_element's.
  parameter logic [31:0] SRC           = cvt_pkg::F32,
  parameter logic [31:0] DST           = cvt_pkg::E4M3FNUZ,
  parameter logic [6:0]  MODES         = 7'h7F,  // bit n set: rounding mode n is built
  parameter integer      RANDOM_BITS   = 1,      // for stochastic rounding; 1 if it is not built
  parameter integer      NAN_RULE      = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE      = 64'd0,
  parameter integer      FLUSH         = cvt_pkg::FLUSH_NONE,
  parameter logic        DAZ           = 1'b0,
  parameter logic        POSITIVE_ZERO = 1'b0,
  parameter integer      SCALE         = 0,
  parameter integer      MAX_DOWN      = 0,      // the most that down_i can be
  parameter logic        TINY_BEFORE   = 1'b0,   // the flag judges tininess before rounding
  parameter logic [4:0]  FLAG_RULES    = 5'd0,
  parameter integer      INT_INVALID   = cvt_pkg::INT_ZERO,
  parameter integer      SR_VARIANT    = cvt_pkg::SR_TRUNCATE,
  parameter integer      NEGATIVE      = cvt_pkg::NEGATIVE_NAN,
  parameter logic [2:0]  CUTS          = 3'b000  // where the registers sit: cvt_pkg::AFTER_*
) (
  input  logic                                   clk_i,
  input  logic [2:0]                             load_i,               // an enable for each cut
  input  logic [cvt_pkg::width(SRC)-1:0]         x_i,
  input  logic [cvt_pkg::bits_for(MAX_DOWN)-1:0] down_i,               // x is divided by 2^down_i
  input  logic [2:0]                             round_i,              // one of MODES
  input  logic [RANDOM_BITS-1:0]                 random_i,
  input  logic                                   saturate_overflow_i,  // to the largest value
  input  logic                                   saturate_inf_i,
  output logic [cvt_pkg::width(DST)-1:0]         y_o,
  output logic [4:0]                             flags_o               // see the end of Pack
);

  localparam integer SIGNIFICAND = cvt_pkg::man_bits(SRC) + 1;
  localparam integer EXPONENT    = cvt_pkg::exponent_bits(SRC, DST, SCALE, MAX_DOWN);
  localparam integer EXP         = cvt_pkg::exp_bits(DST);
  localparam integer MAN         = cvt_pkg::man_bits(DST);
  localparam integer MAG         = EXP + MAN;
  localparam integer WIDTH       = cvt_pkg::width(DST);
  localparam integer LEAST       = cvt_pkg::least_exponent(DST);
  localparam logic   SIGNED      = cvt_pkg::has_sign(DST);
  localparam logic   INTEGER     = cvt_pkg::is_kind(DST, cvt_pkg::KIND_INTEGER);
  localparam logic   ABS         = !SIGNED && NEGATIVE == cvt_pkg::NEGATIVE_ABS;

  localparam logic [63:0] LARGEST = cvt_pkg::largest(DST);
  localparam logic        ODD_INF = cvt_pkg::has_inf(DST) && !LARGEST[0];

  // How many of the dropped bits are kept for rounding. Stochastic rounding adds the random bits to
  // the first RANDOM_BITS of them; the other modes need only guard and sticky. The test for
  // tininess needs one more. The last is "jammed": it is the OR of itself and all the bits below.
  // An SR variant that rounds the dropped bits before the add needs a guard bit for that too.
  localparam integer ROUND_BITS = RANDOM_BITS + (SR_VARIANT == cvt_pkg::SR_TRUNCATE ? 2 : 3);

  // ---- Unpack: the value is significand * 2^(exponent - the destination's bias) ----

  logic                       sign;
  logic signed [EXPONENT-1:0] exponent;
  logic [SIGNIFICAND-1:0]     significand;

  cvt_unpack #(
    .SRC(SRC), .DST(DST), .SCALE(SCALE), .MAX_DOWN(MAX_DOWN), .DAZ(DAZ), .ABS(ABS)
  ) u_unpack (
    .x_i, .down_i, .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  // Inf and NaN go around the arithmetic and rejoin it in pack.
  logic             special, invalid;
  logic [WIDTH-1:0] special_y;

  cvt_special #(
    .SRC(SRC), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .FLAG_RULES(FLAG_RULES),
    .INT_INVALID(INT_INVALID), .NEGATIVE(NEGATIVE)
  ) u_special (
    .x_i, .sign_i(sign), .saturate_inf_i,
    .special_o(special), .y_o(special_y), .invalid_o(invalid)
  );

  // ---- Align: cut the significand at the destination's last place ----

  // ENOUGH is the longest shift worth building. After it, a value is sure to be flushed to zero, or
  // lies wholly in the last round bit, so a longer shift would change nothing.
  // LEAST is 0 where there are no subnormals to move into.
  localparam integer REACH  = cvt_pkg::longest_shift(SRC, DST, SCALE, MAX_DOWN, DAZ);
  localparam integer ENOUGH = FLUSH == cvt_pkg::FLUSH_BEFORE              ? 1
                            : FLUSH == cvt_pkg::FLUSH_AFTER || LEAST == 0 ? 2
                            :                                               MAN + ROUND_BITS;

  logic [EXPONENT-1:0]    exponent_a;
  logic [SIGNIFICAND-1:0] significand_a;
  logic [MAG-1:0]         truncated;
  logic [ROUND_BITS-1:0]  round_bits;
  logic                   normal, huge;

  cvt_align #(
    .EXPONENT(EXPONENT), .SIGNIFICAND(SIGNIFICAND), .EXP(EXP), .MAN(MAN), .LEAST(LEAST),
    .ROUND_BITS(ROUND_BITS), .REACH(REACH), .ENOUGH(ENOUGH)
  ) u_align (
    .exponent_i(exponent_a), .significand_i(significand_a),
    .truncated_o(truncated), .round_bits_o(round_bits), .normal_o(normal), .huge_o(huge)
  );

  // ---- Round: choose the truncated code or the next ----

  logic [2:0]             round_r;
  logic [RANDOM_BITS-1:0] random_r;
  logic [MAG-1:0]         truncated_r, lower;
  logic [MAG:0]           step;
  logic [ROUND_BITS-1:0]  round_bits_r, dropped;
  logic                   sign_r, saturate_r, normal_r, huge_r, odd, above_subnormals;
  logic                   round_up, nonzero, flush, underflow, inexact;

  // Only HiFloat8 needs g_tapered. For every other format, g_uniform just renames five signals.
  if (cvt_pkg::is_kind(DST, cvt_pkg::KIND_HIF8)) begin : g_tapered
    logic [1:0] lacks;

    cvt_hif8_taper u_taper (.field_i(truncated_r[MAN+:EXP]), .lacks_o(lacks));

    cvt_shorten #(.ROUND_BITS(ROUND_BITS)) u_shorten (
      .truncated_i(truncated_r), .round_bits_i(round_bits_r), .lacks_i(lacks),
      .truncated_o(lower), .round_bits_o(dropped), .step_o(step[3:0]), .odd_o(odd)
    );

    wire unused_normal = normal_r;

    assign step[MAG:4]      = '0;
    assign above_subnormals = huge_r || lacks != 2'd3;
  end else begin : g_uniform
    assign lower            = truncated_r;
    assign dropped          = round_bits_r;
    assign step             = (MAG + 1)'(1);
    assign odd              = truncated_r[0];
    assign above_subnormals = normal_r;
  end

  // One bit a mode. Where only one mode is built, this is a constant.
  wire [6:0] mode = (MODES & (MODES - 7'd1)) == '0 ? MODES : MODES & (7'd1 << round_r);

  cvt_round #(.ROUND_BITS(ROUND_BITS), .RANDOM_BITS(RANDOM_BITS), .SR_VARIANT(SR_VARIANT)) u_round (
    .mode_i(mode), .negative_i(sign_r), .odd_i(odd), .round_bits_i(dropped),
    .random_i(random_r), .round_up_o(round_up)
  );

  // A carry out of the mantissa lands in the exponent, which is just what the next binade needs.
  wire [MAG:0] magnitude = {1'b0, lower} + (step & {(MAG + 1){round_up}});

  // Only this part of rounding depends on what lies at the bottom of the destination's range.
  cvt_underflow #(
    .DST(DST), .ROUND_BITS(ROUND_BITS), .RANDOM_BITS(RANDOM_BITS), .SR_VARIANT(SR_VARIANT),
    .FLUSH(FLUSH), .FLUSH_EXACT(FLAG_RULES[cvt_pkg::FLUSH_EXACT]), .TINY_BEFORE(TINY_BEFORE)
  ) u_underflow (
    .mode_i(mode), .negative_i(sign_r), .random_i(random_r), .truncated_i(lower),
    .round_bits_i(dropped), .normal_i(above_subnormals), .huge_i(huge_r), .round_up_i(round_up),
    .nonzero_o(nonzero), .flush_o(flush), .underflow_o(underflow), .inexact_o(inexact)
  );

  // -0 is not below the range of an unsigned format, even of one that has no zero.
  wire negative = sign_r && (SIGNED || nonzero);

  // Rounding toward zero never reaches Inf. Nor does rounding to odd, unless Inf is the odd code.
  wire inward   = mode[cvt_pkg::RTZ] || (sign_r ? mode[cvt_pkg::RUP] : mode[cvt_pkg::RDN]);
  wire saturate = saturate_r || (mode[cvt_pkg::RTO] && !ODD_INF);

  // ---- Pack: check the range, restore the sign and raise the flags ----

  logic [MAG:0]     magnitude_p;
  logic [WIDTH-1:0] special_y_p, finite_y;
  logic             negative_p, huge_p, inexact_p, underflow_p, flush_p, inward_p, saturate_p;
  logic             special_p, invalid_p, too_large, below_zero;

  cvt_pack #(
    .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .INT_INVALID(INT_INVALID),
    .NEGATIVE(NEGATIVE), .POSITIVE_ZERO(POSITIVE_ZERO)
  ) u_pack (
    .negative_i(negative_p), .magnitude_i(magnitude_p), .huge_i(huge_p), .flush_i(flush_p),
    .saturate_i(saturate_p), .inward_i(inward_p),
    .y_o(finite_y), .overflow_o(too_large), .below_zero_o(below_zero)
  );

  // IEEE 754 calls it invalid, not overflow, when an integer cannot hold the result.
  wire overflow = !special_p && too_large;
  wire no_code  = below_zero || (overflow && (INTEGER || FLAG_RULES[cvt_pkg::OVERFLOW_INVALID]));

  // From bit 4 down, the flags are invalid, 0, overflow, underflow and inexact, as in TestFloat.
  assign y_o     = special_p ? special_y_p : finite_y;
  assign flags_o = special_p ? {invalid_p, 4'b0000}
                 : no_code   ? 5'b10000
                 :             {2'b00, overflow, underflow_p && !INTEGER, overflow || inexact_p};

  // ---- The registers, a bundle for each route; where CUTS has none, these are wires ----
  //
  // Lint checks each width. Icarus 11 gets $bits of a signal wrong in a parameter.

  localparam logic [2:0] U_TO_A = CUTS & cvt_pkg::AFTER_UNPACK;  // from unpack to align
  localparam logic [2:0] A_TO_R = CUTS & cvt_pkg::AFTER_ALIGN;
  localparam logic [2:0] R_TO_P = CUTS & cvt_pkg::AFTER_ROUND;
  localparam logic [2:0] U_TO_R = U_TO_A | A_TO_R;
  localparam logic [2:0] U_TO_P = U_TO_R | R_TO_P;

  cvt_delay #(.CUTS(U_TO_A), .WIDTH(EXPONENT + SIGNIFICAND)) u_unpack_to_align (
    .clk_i, .load_i,
    .d_i({exponent,   significand}),
    .q_o({exponent_a, significand_a})
  );

  cvt_delay #(.CUTS(U_TO_R), .WIDTH(RANDOM_BITS + 3 + 2)) u_unpack_to_round (
    .clk_i, .load_i,
    .d_i({random_i, round_i, sign,   saturate_overflow_i}),
    .q_o({random_r, round_r, sign_r, saturate_r})
  );

  cvt_delay #(.CUTS(A_TO_R), .WIDTH(MAG + ROUND_BITS + 2)) u_align_to_round (
    .clk_i, .load_i,
    .d_i({truncated,   round_bits,   normal,   huge}),
    .q_o({truncated_r, round_bits_r, normal_r, huge_r})
  );

  cvt_delay #(.CUTS(R_TO_P), .WIDTH((MAG + 1) + 7)) u_round_to_pack (
    .clk_i, .load_i,
    .d_i({magnitude,   huge_r, negative,   inexact,   underflow,   flush,   inward,   saturate}),
    .q_o({magnitude_p, huge_p, negative_p, inexact_p, underflow_p, flush_p, inward_p, saturate_p})
  );

  cvt_delay #(.CUTS(U_TO_P), .WIDTH(WIDTH + 2)) u_unpack_to_pack (
    .clk_i, .load_i,
    .d_i({special_y,   special,   invalid}),
    .q_o({special_y_p, special_p, invalid_p})
  );

endmodule
