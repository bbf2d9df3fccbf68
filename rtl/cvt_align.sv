// Cuts a significand at the destination's last place. Both cores use it.
//
//   | kept: hidden bit, mantissa | fraction: guard bit first | tail |
//   |<---------------------- window ------------------------>|
//
// Below the window all that matters is whether any bit is 1, so the shifter need be no wider.
module cvt_align #(
  parameter integer EXPONENT    = 9,   // the widths of the inputs
  parameter integer SIGNIFICAND = 24,
  parameter integer EXP         = 4,   // the widths of the destination's fields
  parameter integer MAN         = 3,
  parameter integer LEAST       = 1,   // the exponent of its lowest binade with a hidden bit
  parameter integer ROUND_BITS  = 3,
  parameter integer REACH       = 0,   // how far below LEAST an exponent can be
  parameter integer ENOUGH      = 0    // a shift this long may stand for any longer one
) (
  input  logic [EXPONENT-1:0]    exponent_i,     // as cvt_unpack gives them
  input  logic [SIGNIFICAND-1:0] significand_i,
  output logic [EXP+MAN-1:0]     truncated_o,    // the code of the magnitude, rounded toward zero
  output logic [ROUND_BITS-1:0]  round_bits_o,   // what that dropped
  output logic                   normal_o,       // the value is in binade LEAST or above
  output logic                   huge_o          // the exponent does not fit its field
);

  localparam integer FRACTION = ROUND_BITS - 1;
  localparam integer WINDOW   = 1 + MAN + FRACTION;
  localparam integer PADDED   = cvt_pkg::greater(SIGNIFICAND, WINDOW);
  localparam integer SHIFT    = cvt_pkg::greater($clog2(cvt_pkg::lesser(REACH, ENOUGH) + 1), 1);

  wire [PADDED-1:0] padded = PADDED'(significand_i) << (PADDED - SIGNIFICAND);
  wire [WINDOW-1:0] window = padded[PADDED-1-:WINDOW];
  wire [PADDED-1:0] tail   = padded << WINDOW;

  // Subnormal results all have the step of exponent LEAST, so anything lower moves right.
  wire [EXPONENT-1:0] deficit = EXPONENT'(LEAST) - exponent_i;
  wire                low     = REACH > 0 && !deficit[EXPONENT-1];
  wire                far     = REACH > ENOUGH && |(deficit >> SHIFT);
  wire [SHIFT-1:0]    shift   = !low ? '0 : far ? '1 : deficit[SHIFT-1:0];

  logic [MAN:0]        kept;
  logic [FRACTION-1:0] fraction;

  assign {kept, fraction} = window >> shift;

  // Every 1 that is in the tail, or was shifted out, is jammed into the last round bit.
  wire jam = |tail || |(window & ~({WINDOW{1'b1}} << shift));

  // The hidden bit is shifted out, not sliced off, since the mantissa may have no bits.
  wire [EXP-1:0]   field       = normal_o ? exponent_i[EXP-1:0] : '0;
  wire [EXP+MAN:0] code        = {field, kept << 1};
  wire             unused_zero = code[0];

  assign normal_o     = kept[MAN];
  assign huge_o       = normal_o && |(exponent_i >> EXP);
  assign truncated_o  = code[EXP+MAN:1];
  assign round_bits_o = {fraction, jam};

endmodule
