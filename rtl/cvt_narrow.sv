// Converts any format to any other, rounding once: unpack, align, round, pack.
//
// CUTS puts registers between those four sections. A name that ends in _q is the same signal one
// section later; without a register there, it is the same wire.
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
  parameter logic [2:0]  CUTS          = 3'b000
) (
  input  logic                           clk_i,
  input  logic [2:0]                     load_i,
  input  logic [cvt_pkg::width(SRC)-1:0] x_i,
  input  logic [2:0]                     round_i,
  input  logic [RANDOM_BITS-1:0]         random_i,
  input  logic                           saturate_overflow_i,
  input  logic                           saturate_inf_i,
  output logic [cvt_pkg::width(DST)-1:0] y_o,
  output logic [4:0]                     flags_o
);

  localparam integer SIGNIFICAND = cvt_pkg::man_bits(SRC) + 1;
  localparam integer EXPONENT    = cvt_pkg::exponent_bits(SRC, DST, SCALE);

  // The destination's fields and limits.
  localparam integer EXP         = cvt_pkg::exp_bits(DST);
  localparam integer MAN         = cvt_pkg::man_bits(DST);
  localparam integer MAG         = EXP + MAN;
  localparam logic   SIGNED_ZERO = cvt_pkg::has_negative_zero(DST) && !POSITIVE_ZERO;

  localparam logic [63:0] LARGEST  = cvt_pkg::largest(DST);
  localparam logic [63:0] INFINITY = cvt_pkg::infinity(DST);

  // ---- Unpack: the value is significand * 2^(exponent - the destination's bias) ----

  logic                       sign;
  logic signed [EXPONENT-1:0] exponent, exponent_q;
  logic [SIGNIFICAND-1:0]     significand, significand_q;

  cvt_unpack #(.SRC(SRC), .DST(DST), .SCALE(SCALE), .DAZ(DAZ)) u_unpack (
    .x_i, .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  // Inf and NaN go around the arithmetic and rejoin it in pack.
  logic         special, special_q, invalid, invalid_q, saturate_q;
  logic [MAG:0] special_y, special_y_q;

  cvt_special #(.SRC(SRC), .DST(DST), .NAN_RULE(NAN_RULE), .NAN_CODE(NAN_CODE)) u_special (
    .x_i, .saturate_inf_i, .special_o(special), .y_o(special_y), .invalid_o(invalid)
  );

  cvt_delay #(.WIDTH(EXPONENT + SIGNIFICAND), .CUTS(CUTS & cvt_pkg::AFTER_UNPACK)) u_unpacked (
    .clk_i, .load_i, .d_i({exponent, significand}), .q_o({exponent_q, significand_q})
  );

  // ---- Align: split the significand at the destination's last place ----
  //
  //   window:  | kept: hidden bit, mantissa | fraction: guard bit first | lost |
  //
  // Stochastic rounding reads RANDOM_BITS of the fraction, and the test for tininess one more.
  // Below those, all that matters is whether any bit is 1, so the shifter need be no wider.
  // Nor need it move a value further than it takes to see that the value will be flushed.

  localparam integer FRACTION  = RANDOM_BITS + 1;
  localparam integer WINDOW    = 1 + MAN + FRACTION;
  localparam integer PADDED    = cvt_pkg::greater(SIGNIFICAND, WINDOW);
  localparam integer REACH     = cvt_pkg::longest_shift(SRC, DST, SCALE, DAZ);
  localparam integer ENOUGH    = FLUSH == cvt_pkg::FLUSH_BEFORE ? 1
                               : FLUSH == cvt_pkg::FLUSH_AFTER  ? 2 : WINDOW;
  localparam integer MAX_SHIFT = cvt_pkg::lesser(REACH, ENOUGH);
  localparam integer SHIFT     = cvt_pkg::greater($clog2(MAX_SHIFT + 1), 1);

  logic [SHIFT-1:0]    shift;
  logic [MAN:0]        kept, kept_q;
  logic [FRACTION-1:0] fraction, fraction_q;
  logic [EXP-1:0]      field, field_q;
  logic                lost, lost_q, huge, huge_q;

  wire [PADDED-1:0] padded = PADDED'(significand_q) << (PADDED - SIGNIFICAND);
  wire [PADDED-1:0] tail   = padded << WINDOW;
  wire [WINDOW-1:0] window = padded[PADDED-1-:WINDOW];

  // Subnormal results all have the step of exponent 1, so anything lower moves right.
  wire [EXPONENT-1:0] deficit = EXPONENT'(1) - exponent_q;
  wire                low     = REACH > 0 && !deficit[EXPONENT-1];
  assign shift = !low ? '0 : |(deficit >> SHIFT) ? '1 : deficit[SHIFT-1:0];

  assign {kept, fraction} = window >> shift;
  assign lost  = |tail || |(window & ~({WINDOW{1'b1}} << shift));
  assign field = kept[MAN] ? exponent_q[EXP-1:0] : '0;
  assign huge  = kept[MAN] && |(exponent_q >> EXP);  // the exponent does not fit its field

  cvt_delay #(.WIDTH(EXP + WINDOW + 2), .CUTS(CUTS & cvt_pkg::AFTER_ALIGN)) u_aligned (
    .clk_i, .load_i,
    .d_i({huge,   field,   kept,   fraction,   lost}),
    .q_o({huge_q, field_q, kept_q, fraction_q, lost_q})
  );

  // ---- Round: choose between the two neighbours ----

  logic                   negative, guard, sticky, round_up;
  logic [2:0]             round_q;
  logic [RANDOM_BITS-1:0] random_q;
  logic [MAG:0]           magnitude, magnitude_q;

  cvt_delay #(.WIDTH(RANDOM_BITS + 4), .CUTS(CUTS & ~cvt_pkg::AFTER_ROUND)) u_to_round (
    .clk_i, .load_i, .d_i({sign, round_i, random_i}), .q_o({negative, round_q, random_q})
  );

  // One bit a mode. Where only one mode is built, this is a constant.
  wire [6:0] mode = (MODES & (MODES - 7'd1)) == '0 ? MODES : MODES & (7'd1 << round_q);
  wire outward    = negative ? mode[cvt_pkg::RDN] : mode[cvt_pkg::RUP];
  wire inward     = negative ? mode[cvt_pkg::RUP] : mode[cvt_pkg::RDN];

  assign guard  = fraction_q[FRACTION-1];
  assign sticky = |fraction_q[FRACTION-2:0] || lost_q;
  wire inexact  = guard || sticky;

  // a > ~b is the carry out of a + b.
  assign round_up = (mode[cvt_pkg::RNE] && guard && (sticky || kept_q[0]))
                 || (mode[cvt_pkg::RNA] && guard)
                 || (outward            && inexact)
                 || (mode[cvt_pkg::RTO] && inexact && !kept_q[0])
                 || (mode[cvt_pkg::SR]  && fraction_q[FRACTION-1:1] > ~random_q);

  // A carry out of the mantissa lands in the exponent, which is just what the next binade needs.
  assign magnitude = {1'b0, field_q, kept_q[MAN-1:0]} + {{MAG{1'b0}}, round_up};

  // Tininess is judged as if the exponent had no bottom. Just below the least normal the step would
  // then be half as large, so the value escapes if it is all ones and rounds up one place further on.
  wire finer_up = ((mode[cvt_pkg::RNE] || mode[cvt_pkg::RNA]) && fraction_q[FRACTION-2])
               || (outward && sticky)
               || (mode[cvt_pkg::SR] && fraction_q[FRACTION-2:0] > ~random_q);
  wire tiny     = !kept_q[MAN] && !(&kept_q[MAN-1:0] && guard && finer_up);

  wire flush = (FLUSH == cvt_pkg::FLUSH_BEFORE && !kept_q[MAN])
            || (FLUSH == cvt_pkg::FLUSH_AFTER && tiny);
  wire underflow = flush ? inexact || |kept_q : inexact && tiny;
  wire clamp     = mode[cvt_pkg::RTZ] || mode[cvt_pkg::RTO] || inward;  // never reaches Inf

  logic negative_q, too_large, inexact_q, underflow_q, flush_q, clamp_q;

  cvt_delay #(.WIDTH(MAG + 7), .CUTS(CUTS & cvt_pkg::AFTER_ROUND)) u_rounded (
    .clk_i, .load_i,
    .d_i({negative,   huge_q,    inexact,   underflow,   flush,   clamp,   magnitude}),
    .q_o({negative_q, too_large, inexact_q, underflow_q, flush_q, clamp_q, magnitude_q})
  );

  // ---- Pack: check the range and restore the sign ----

  cvt_delay #(.WIDTH(MAG + 4), .CUTS(CUTS)) u_to_pack (
    .clk_i, .load_i,
    .d_i({saturate_overflow_i, special,   invalid,   special_y}),
    .q_o({saturate_q,          special_q, invalid_q, special_y_q})
  );

  wire overflow = !special_q && (too_large || magnitude_q > LARGEST[MAG:0]);
  wire zero     = flush_q || magnitude_q == '0;

  wire [MAG:0] sign_bit = {negative_q, {MAG{1'b0}}};

  assign y_o = special_q ? special_y_q
             : overflow  ? sign_bit | (saturate_q || clamp_q ? LARGEST[MAG:0] : INFINITY[MAG:0])
             : zero      ? (SIGNED_ZERO ? sign_bit : '0)
             :             {negative_q, magnitude_q[MAG-1:0]};

  assign flags_o = special_q ? {invalid_q, 4'b0000}
                             : {2'b00, overflow, underflow_q, overflow || underflow_q || inexact_q};

endmodule
