// Divides a float by a short significand, from 1 up to 2, for cvt_narrow to round.
//
// The quotient has the dividend's exponent field and MAN mantissa bits. Whatever is left over is
// jammed into the last of those, so rounding it to MAN - 2 bits or fewer rounds the exact value.
// For example, 1.0110 / 1.100 to three bits:
//
//   partial   1011  10110  10100  10000    the last remainder, and the dividend's next bit
//   digit     0     1      1      1        whether 1100 goes into it; 0100 is left over
//   quotient  0.111, and a 1 for the rest: 1.111 * 2^-1
module cvt_divide #(
  parameter logic [31:0] SRC     = cvt_pkg::F32,  // a signed IEEE format
  parameter integer      DIVISOR = 4,             // the divisor's width, 2 or more
  parameter integer      MAN     = 3,
  parameter logic        DAZ     = 1'b0
) (
  input  logic [cvt_pkg::width(SRC)-1:0]      x_i,
  input  logic [DIVISOR-1:0]                  divisor_i,  // one bit, a 1, is before the point
  output logic [cvt_pkg::exp_bits(SRC)+MAN:0] y_o         // in cvt_pkg::with_mantissa(SRC, MAN)
);

  localparam integer EXP         = cvt_pkg::exp_bits(SRC);
  localparam integer SIGNIFICAND = cvt_pkg::man_bits(SRC) + 1;
  localparam integer EXPONENT    = cvt_pkg::exponent_bits(SRC, SRC, 0, 0);

  logic                   sign, is_inf, is_nan;
  logic [EXPONENT-1:0]    exponent;
  logic [SIGNIFICAND-1:0] significand;

  cvt_classify #(.FORMAT(SRC)) u_class (.code_i(x_i), .inf_o(is_inf), .nan_o(is_nan));

  cvt_unpack #(.SRC(SRC), .DST(SRC), .DAZ(DAZ)) u_unpack (
    .x_i, .down_i(1'b0), .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  // ---- Long division, a bit a step; the first bit can be 0, so there is one to spare ----

  localparam integer STEPS  = MAN + 1;
  localparam integer USED   = DIVISOR - 1 + STEPS;  // how many of the dividend's bits they read
  localparam integer PADDED = cvt_pkg::greater(SIGNIFICAND, USED);

  wire  [PADDED-1:0] dividend = PADDED'(significand) << (PADDED - SIGNIFICAND);
  wire  [PADDED-1:0] tail     = dividend << USED;
  logic [STEPS-1:0]  digits;

  for (genvar i = 0; i < STEPS; i++) begin : g_step
    logic [DIVISOR:0] partial;
    if (i == 0) begin : g_first
      assign partial = {1'b0, dividend[PADDED-1-:DIVISOR]};
    end else begin : g_next
      assign partial = {g_step[i-1].remainder, dividend[PADDED-DIVISOR-i]};
    end

    // The partial remainder is under twice the divisor, so the difference's top bit is its sign.
    wire [DIVISOR:0]   difference = partial - {1'b0, divisor_i};
    wire               fits       = !difference[DIVISOR];
    wire [DIVISOR-1:0] remainder  = fits ? difference[DIVISOR-1:0] : partial[DIVISOR-1:0];

    assign digits[STEPS-1-i] = fits;
  end

  wire left_over = |g_step[STEPS-1].remainder || |tail;

  // ---- A quotient under 1 moves up a place, unless that would take it below exponent 1 ----

  wire           under_one = !digits[MAN];
  wire           moves     = under_one && exponent != EXPONENT'(1);
  wire [EXP-1:0] field     = exponent[EXP-1:0] - EXP'(under_one);
  wire [MAN-1:0] mantissa  = moves ? {digits[MAN-2:0], left_over}
                                   : {digits[MAN-1:1], digits[0] || left_over};

  assign y_o = is_inf || is_nan ? {sign, {EXP{1'b1}}, MAN'(is_nan)} : {sign, field, mantissa};

`ifdef FORMAL
  wire [DIVISOR-1:0] rest       = g_step[STEPS-1].remainder;
  wire [USED:0]      multiplied = digits * divisor_i + rest;

  always @* begin
    if (divisor_i[DIVISOR-1]) begin
      multiplies_back:   assert (multiplied == dividend[PADDED-1-:USED]);
      leaves_no_divisor: assert (rest < divisor_i);
    end
  end
`endif

endmodule
