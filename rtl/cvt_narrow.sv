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
// A register may sit between any two of those sections; all are at the end of this file. A name
// that ends in _a, _r or _p is an earlier signal as it arrives in align, round or pack.
module cvt_narrow #(
  parameter logic [31:0] SRC           = cvt_pkg::F32,
  parameter logic [31:0] DST           = cvt_pkg::E4M3FNUZ,
  parameter logic [6:0]  MODES         = 7'h7F,  // bit n set: rounding mode n is built
  parameter integer      RANDOM_BITS   = 1,
  parameter integer      NAN_RULE      = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE      = 64'd0,
  parameter integer      FLUSH         = cvt_pkg::FLUSH_NONE,
  parameter logic        DAZ           = 1'b0,
  parameter logic        POSITIVE_ZERO = 1'b0,
  parameter integer      SCALE         = 0,
  parameter logic [2:0]  CUTS          = 3'b000  // where the registers sit: cvt_pkg::AFTER_*
) (
  input  logic                           clk_i,
  input  logic [2:0]                     load_i,               // an enable for each cut
  input  logic [cvt_pkg::width(SRC)-1:0] x_i,
  input  logic [2:0]                     round_i,              // one of MODES
  input  logic [RANDOM_BITS-1:0]         random_i,             // for stochastic rounding
  input  logic                           saturate_overflow_i,  // overflow gives the largest value
  input  logic                           saturate_inf_i,       // and so does Inf
  output logic [cvt_pkg::width(DST)-1:0] y_o,
  output logic [4:0]                     flags_o               // TestFloat's bits
);

  localparam integer SIGNIFICAND = cvt_pkg::man_bits(SRC) + 1;
  localparam integer EXPONENT    = cvt_pkg::exponent_bits(SRC, DST, SCALE);
  localparam integer EXP         = cvt_pkg::exp_bits(DST);
  localparam integer MAN         = cvt_pkg::man_bits(DST);
  localparam integer MAG         = EXP + MAN;
  localparam integer WIDTH       = cvt_pkg::width(DST);

  // Rounding reads RANDOM_BITS and a jammed bit, and the test for tininess starts one place lower.
  localparam integer ROUND_BITS = RANDOM_BITS + 2;

  // ---- Unpack: the value is significand * 2^(exponent - the destination's bias) ----

  logic                       sign;
  logic signed [EXPONENT-1:0] exponent;
  logic [SIGNIFICAND-1:0]     significand;

  cvt_unpack #(.SRC(SRC), .DST(DST), .SCALE(SCALE), .DAZ(DAZ)) u_unpack (
    .x_i, .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  // Inf and NaN go around the arithmetic and rejoin it in pack.
  logic             special, invalid;
  logic [WIDTH-1:0] special_y;

  cvt_special #(.SRC(SRC), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE)) u_special (
    .x_i, .saturate_inf_i, .special_o(special), .y_o(special_y), .invalid_o(invalid)
  );

  // ---- Align: cut the significand at the destination's last place ----

  // A value need move no further than it takes to see that it will be flushed, or is all jammed.
  localparam integer REACH  = cvt_pkg::longest_shift(SRC, DST, SCALE, DAZ);
  localparam integer ENOUGH = FLUSH == cvt_pkg::FLUSH_BEFORE ? 1
                            : FLUSH == cvt_pkg::FLUSH_AFTER  ? 2 : MAN + ROUND_BITS;

  logic [EXPONENT-1:0]    exponent_a;
  logic [SIGNIFICAND-1:0] significand_a;
  logic [MAG-1:0]         truncated;
  logic [ROUND_BITS-1:0]  round_bits;
  logic                   normal, huge;

  cvt_align #(
    .EXPONENT(EXPONENT), .SIGNIFICAND(SIGNIFICAND), .EXP(EXP), .MAN(MAN), .ROUND_BITS(ROUND_BITS),
    .REACH(REACH), .ENOUGH(ENOUGH)
  ) u_align (
    .exponent_i(exponent_a), .significand_i(significand_a),
    .truncated_o(truncated), .round_bits_o(round_bits), .normal_o(normal), .huge_o(huge)
  );

  // ---- Round: choose the truncated code or the next ----

  logic [2:0]             round_r;
  logic [RANDOM_BITS-1:0] random_r;
  logic [MAG-1:0]         truncated_r;
  logic [ROUND_BITS-1:0]  round_bits_r;
  logic                   sign_r, normal_r, huge_r, round_up, finer_up;

  // One bit a mode. Where only one mode is built, this is a constant.
  wire [6:0] mode = (MODES & (MODES - 7'd1)) == '0 ? MODES : MODES & (7'd1 << round_r);

  cvt_round #(.ROUND_BITS(ROUND_BITS), .RANDOM_BITS(RANDOM_BITS)) u_round (
    .mode_i(mode), .negative_i(sign_r), .odd_i(truncated_r[0]), .round_bits_i(round_bits_r),
    .random_i(random_r), .round_up_o(round_up)
  );

  // A carry out of the mantissa lands in the exponent, which is just what the next binade needs.
  wire [MAG:0] magnitude = {1'b0, truncated_r} + {{MAG{1'b0}}, round_up};

  wire inexact = |round_bits_r;

  // Tininess is judged as if the exponent had no bottom. Just below the least normal the step would
  // be half as large, so the value escapes if it is all ones and rounds up one place further on.
  cvt_round #(.ROUND_BITS(ROUND_BITS - 1), .RANDOM_BITS(RANDOM_BITS)) u_tiny (
    .mode_i(mode), .negative_i(sign_r), .odd_i(1'b1), .round_bits_i(round_bits_r[ROUND_BITS-2:0]),
    .random_i(random_r), .round_up_o(finer_up)
  );

  wire [MAN-1:0] mantissa = truncated_r[MAN-1:0];

  wire tiny      = !normal_r && !(&mantissa && round_bits_r[ROUND_BITS-1] && finer_up);
  wire flush     = (FLUSH == cvt_pkg::FLUSH_BEFORE && !normal_r)
                || (FLUSH == cvt_pkg::FLUSH_AFTER && tiny);
  wire underflow = flush ? inexact || |mantissa : inexact && tiny;

  // These modes never round a finite value to Inf.
  wire clamp = mode[cvt_pkg::RTZ] || mode[cvt_pkg::RTO]
            || (sign_r ? mode[cvt_pkg::RUP] : mode[cvt_pkg::RDN]);

  // ---- Pack: check the range, restore the sign and raise the flags ----

  logic [MAG:0]     magnitude_p;
  logic [WIDTH-1:0] special_y_p, finite_y;
  logic             sign_p, huge_p, inexact_p, underflow_p, flush_p, clamp_p;
  logic             saturate_p, special_p, invalid_p, out_of_range;

  cvt_pack #(.DST(DST), .POSITIVE_ZERO(POSITIVE_ZERO)) u_pack (
    .negative_i(sign_p), .magnitude_i(magnitude_p), .huge_i(huge_p), .flush_i(flush_p),
    .saturate_i(saturate_p || clamp_p), .y_o(finite_y), .overflow_o(out_of_range)
  );

  wire overflow = !special_p && out_of_range;

  assign y_o     = special_p ? special_y_p : finite_y;
  assign flags_o = special_p ? {invalid_p, 4'b0000}
                             : {2'b00, overflow, underflow_p, overflow || underflow_p || inexact_p};

  // ---- The registers, by width and route; where CUTS has none, these are wires ----

  localparam logic [2:0] U_TO_A = CUTS & cvt_pkg::AFTER_UNPACK;  // from unpack to align
  localparam logic [2:0] A_TO_R = CUTS & cvt_pkg::AFTER_ALIGN;
  localparam logic [2:0] R_TO_P = CUTS & cvt_pkg::AFTER_ROUND;
  localparam logic [2:0] U_TO_R = U_TO_A | A_TO_R;
  localparam logic [2:0] U_TO_P = U_TO_R | R_TO_P;

  cvt_delay #(EXPONENT, U_TO_A)    u_exponent_a    (.*, .d_i(exponent), .q_o(exponent_a));
  cvt_delay #(SIGNIFICAND, U_TO_A) u_significand_a (.*, .d_i(significand), .q_o(significand_a));

  cvt_delay #(1, U_TO_R)           u_sign_r   (.*, .d_i(sign), .q_o(sign_r));
  cvt_delay #(3, U_TO_R)           u_round_r  (.*, .d_i(round_i), .q_o(round_r));
  cvt_delay #(RANDOM_BITS, U_TO_R) u_random_r (.*, .d_i(random_i), .q_o(random_r));

  cvt_delay #(MAG, A_TO_R)        u_truncated_r  (.*, .d_i(truncated), .q_o(truncated_r));
  cvt_delay #(ROUND_BITS, A_TO_R) u_round_bits_r (.*, .d_i(round_bits), .q_o(round_bits_r));
  cvt_delay #(1, A_TO_R)          u_normal_r     (.*, .d_i(normal), .q_o(normal_r));
  cvt_delay #(1, A_TO_R)          u_huge_r       (.*, .d_i(huge), .q_o(huge_r));

  cvt_delay #(MAG + 1, R_TO_P) u_magnitude_p (.*, .d_i(magnitude), .q_o(magnitude_p));
  cvt_delay #(1, R_TO_P)       u_sign_p      (.*, .d_i(sign_r), .q_o(sign_p));
  cvt_delay #(1, R_TO_P)       u_huge_p      (.*, .d_i(huge_r), .q_o(huge_p));
  cvt_delay #(1, R_TO_P)       u_inexact_p   (.*, .d_i(inexact), .q_o(inexact_p));
  cvt_delay #(1, R_TO_P)       u_underflow_p (.*, .d_i(underflow), .q_o(underflow_p));
  cvt_delay #(1, R_TO_P)       u_flush_p     (.*, .d_i(flush), .q_o(flush_p));
  cvt_delay #(1, R_TO_P)       u_clamp_p     (.*, .d_i(clamp), .q_o(clamp_p));

  cvt_delay #(WIDTH, U_TO_P) u_special_y_p (.*, .d_i(special_y), .q_o(special_y_p));
  cvt_delay #(1, U_TO_P)     u_special_p   (.*, .d_i(special), .q_o(special_p));
  cvt_delay #(1, U_TO_P)     u_invalid_p   (.*, .d_i(invalid), .q_o(invalid_p));
  cvt_delay #(1, U_TO_P)     u_saturate_p  (.*, .d_i(saturate_overflow_i), .q_o(saturate_p));

endmodule
