// Converts to a format that holds every finite input exactly: unpack, align, pack.
//
// cvt_pkg::is_exact tells which conversions those are. Nothing rounds or overflows, so invalid is
// the only flag. CUTS works as in cvt_narrow, with the last register at the output.
module cvt_widen #(
  parameter logic [31:0] SRC           = cvt_pkg::E4M3FNUZ,
  parameter logic [31:0] DST           = cvt_pkg::F32,
  parameter integer      NAN_RULE      = cvt_pkg::NAN_SIGNED,
  parameter logic [63:0] NAN_CODE      = 64'd0,
  parameter logic        DAZ           = 1'b0,
  parameter logic        POSITIVE_ZERO = 1'b0,
  parameter integer      SCALE         = 0,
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
  localparam integer EXPONENT    = cvt_pkg::exponent_bits(SRC, DST, SCALE);
  localparam integer EXP         = cvt_pkg::exp_bits(DST);
  localparam integer MAN         = cvt_pkg::man_bits(DST);
  localparam integer MAG         = EXP + MAN;
  localparam logic   SIGNED_ZERO = cvt_pkg::has_negative_zero(DST) && !POSITIVE_ZERO;

  // ---- Unpack ----

  logic                       sign, special, invalid;
  logic signed [EXPONENT-1:0] exponent, exponent_q;
  logic [SIGNIFICAND-1:0]     significand, significand_q;
  logic [MAG:0]               special_y;

  cvt_unpack #(.SRC(SRC), .DST(DST), .SCALE(SCALE), .DAZ(DAZ)) u_unpack (
    .x_i, .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  cvt_special #(.SRC(SRC), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE)) u_special (
    .x_i, .saturate_inf_i, .special_o(special), .y_o(special_y), .invalid_o(invalid)
  );

  cvt_delay #(.WIDTH(EXPONENT + SIGNIFICAND), .CUTS(CUTS & cvt_pkg::AFTER_UNPACK)) u_unpacked (
    .clk_i, .load_i, .d_i({exponent, significand}), .q_o({exponent_q, significand_q})
  );

  // ---- Align: most pairs have no subnormal results to shift, and get no shifter ----

  localparam integer REACH = cvt_pkg::longest_shift(SRC, DST, SCALE, DAZ);
  localparam integer SHIFT = cvt_pkg::greater($clog2(REACH + 1), 1);

  wire             low   = REACH > 0 && (exponent_q[EXPONENT-1] || exponent_q == '0);
  wire [SHIFT-1:0] shift = low ? SHIFT'(1) - exponent_q[SHIFT-1:0] : '0;
  wire [MAN:0]     kept  = ((MAN + 1)'(significand_q) << (MAN + 1 - SIGNIFICAND)) >> shift;
  wire [EXP-1:0]   field = kept[MAN] ? exponent_q[EXP-1:0] : '0;

  logic [MAG-1:0] magnitude;

  cvt_delay #(.WIDTH(MAG), .CUTS(CUTS & cvt_pkg::AFTER_ALIGN)) u_aligned (
    .clk_i, .load_i, .d_i({field, kept[MAN-1:0]}), .q_o(magnitude)
  );

  // ---- Pack ----

  logic         sign_q, special_q, invalid_q;
  logic [MAG:0] special_y_q;

  cvt_delay #(.WIDTH(MAG + 4), .CUTS(CUTS & ~cvt_pkg::AFTER_ROUND)) u_to_pack (
    .clk_i, .load_i,
    .d_i({sign,   special,   invalid,   special_y}),
    .q_o({sign_q, special_q, invalid_q, special_y_q})
  );

  wire         negative = sign_q && (SIGNED_ZERO || |magnitude);
  wire [MAG:0] y        = special_q ? special_y_q : {negative, magnitude};

  cvt_delay #(.WIDTH(MAG + 2), .CUTS(CUTS & cvt_pkg::AFTER_ROUND)) u_packed (
    .clk_i, .load_i, .d_i({invalid_q, y}), .q_o({flags_o[4], y_o})
  );

  assign flags_o[3:0] = 4'b0000;

endmodule
