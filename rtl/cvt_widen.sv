// Converts to a format that holds every finite input exactly: unpack, align, pack.
//
// cvt_pkg::is_exact tells which conversions it takes. Nothing rounds or overflows, so invalid is
// the only flag. Names and CUTS are as in cvt_narrow, with the last register at the output.
module cvt_widen #(
  parameter logic [31:0] SRC           = cvt_pkg::E4M3FNUZ,
  parameter logic [31:0] DST           = cvt_pkg::F32,
  parameter integer      NAN_RULE      = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE      = 64'd0,
  parameter logic        DAZ           = 1'b0,
  parameter logic        POSITIVE_ZERO = 1'b0,
  parameter integer      SCALE         = 0,
  parameter logic [4:0]  FLAG_RULES    = 5'd0,
  parameter logic [2:0]  CUTS          = 3'b000
) (
  input  logic                           clk_i,
  input  logic [2:0]                     load_i,
  input  logic [cvt_pkg::width(SRC)-1:0] x_i,
  input  logic                           saturate_inf_i,
  output logic [cvt_pkg::width(DST)-1:0] y_o,
  output logic [4:0]                     flags_o
);

  localparam integer SIGNIFICAND = cvt_pkg::man_bits(SRC) + 1;
  localparam integer EXPONENT    = cvt_pkg::exponent_bits(SRC, DST, SCALE, 0);
  localparam integer EXP         = cvt_pkg::exp_bits(DST);
  localparam integer MAN         = cvt_pkg::man_bits(DST);
  localparam integer MAG         = EXP + MAN;
  localparam logic   SIGNED_ZERO = !POSITIVE_ZERO && !cvt_pkg::negative_zero_is_nan(DST);

  // ---- Unpack ----

  logic                       sign, special, invalid;
  logic signed [EXPONENT-1:0] exponent;
  logic [SIGNIFICAND-1:0]     significand;
  logic [MAG:0]               special_y;

  cvt_unpack #(.SRC(SRC), .DST(DST), .SCALE(SCALE), .DAZ(DAZ)) u_unpack (
    .x_i, .down_i(1'b0), .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  cvt_special #(
    .SRC(SRC), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE), .FLAG_RULES(FLAG_RULES)
  ) u_special (
    .x_i, .sign_i(sign), .saturate_inf_i,
    .special_o(special), .y_o(special_y), .invalid_o(invalid)
  );

  // ---- Align: most pairs have no subnormal results to shift, and get no shifter ----

  localparam integer REACH = cvt_pkg::longest_shift(SRC, DST, SCALE, 0, DAZ);

  logic [EXPONENT-1:0]    exponent_a;
  logic [SIGNIFICAND-1:0] significand_a;
  logic [MAG-1:0]         truncated;
  logic [1:0]             unused_round_bits;
  logic                   unused_normal, unused_huge;

  cvt_align #(
    .EXPONENT(EXPONENT), .SIGNIFICAND(SIGNIFICAND), .EXP(EXP), .MAN(MAN), .ROUND_BITS(2),
    .REACH(REACH), .ENOUGH(REACH)
  ) u_align (
    .exponent_i(exponent_a), .significand_i(significand_a), .truncated_o(truncated),
    .round_bits_o(unused_round_bits), .normal_o(unused_normal), .huge_o(unused_huge)
  );

  // ---- Pack ----

  logic           sign_p, special_p, invalid_p;
  logic [MAG-1:0] magnitude;
  logic [MAG:0]   special_y_p;

  wire         negative = sign_p && (SIGNED_ZERO || |magnitude);
  wire [MAG:0] y        = special_p ? special_y_p : {negative, magnitude};

  assign flags_o[3:0] = 4'b0000;

  // ---- The registers, a bundle for each route; where CUTS has none, these are wires ----

  localparam logic [2:0] U_TO_A = CUTS & cvt_pkg::AFTER_UNPACK;  // from unpack to align
  localparam logic [2:0] A_TO_P = CUTS & cvt_pkg::AFTER_ALIGN;
  localparam logic [2:0] P_TO_Y = CUTS & cvt_pkg::AFTER_ROUND;
  localparam logic [2:0] U_TO_P = U_TO_A | A_TO_P;

  cvt_delay #(.CUTS(U_TO_A), .WIDTH(EXPONENT + SIGNIFICAND)) u_unpack_to_align (
    .clk_i, .load_i,
    .d_i({exponent,   significand}),
    .q_o({exponent_a, significand_a})
  );

  cvt_delay #(.CUTS(A_TO_P), .WIDTH(MAG)) u_align_to_pack (
    .clk_i, .load_i, .d_i(truncated), .q_o(magnitude)
  );

  cvt_delay #(.CUTS(U_TO_P), .WIDTH((MAG + 1) + 3)) u_unpack_to_pack (
    .clk_i, .load_i,
    .d_i({special_y,   special,   invalid,   sign}),
    .q_o({special_y_p, special_p, invalid_p, sign_p})
  );

  cvt_delay #(.CUTS(P_TO_Y), .WIDTH((MAG + 1) + 1)) u_pack_to_output (
    .clk_i, .load_i,
    .d_i({y,   invalid_p}),
    .q_o({y_o, flags_o[4]})
  );

endmodule
