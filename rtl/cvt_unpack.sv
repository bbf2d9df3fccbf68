// Splits a finite code into sign, exponent and significand. Both cores use it.
//
// The exponent is signed and has the destination's bias, with the scale added. The significand has
// one bit before the point. That bit is 1 unless the value is zero, or the exponent is at most that
// of the destination's least normal.
module cvt_unpack #(
  parameter logic [31:0] SRC      = cvt_pkg::F32,
  parameter logic [31:0] DST      = cvt_pkg::E4M3FNUZ,
  parameter integer      SCALE    = 0,     // x is multiplied by 2^(SCALE - down_i)
  parameter integer      MAX_DOWN = 0,     // the most that down_i can be
  parameter logic        DAZ      = 1'b0,  // subnormals are zero; never for an integer
  parameter logic        ABS      = 1'b0   // the sign is dropped
) (
  input  logic        [cvt_pkg::width(SRC)-1:0]                               x_i,
  input  logic        [cvt_pkg::bits_for(MAX_DOWN)-1:0]                       down_i,
  output logic                                                                sign_o,
  output logic signed [cvt_pkg::exponent_bits(SRC, DST, SCALE, MAX_DOWN)-1:0] exponent_o,
  output logic        [cvt_pkg::man_bits(SRC):0]                              significand_o
);

  localparam integer WIDTH      = cvt_pkg::width(SRC);
  localparam integer EXP        = cvt_pkg::exp_bits(SRC);
  localparam integer MAN        = cvt_pkg::man_bits(SRC);
  localparam integer MAG        = EXP + MAN;
  localparam logic   SIGNED     = cvt_pkg::has_sign(SRC);
  localparam logic   INTEGER    = cvt_pkg::is_kind(SRC, cvt_pkg::KIND_INTEGER);
  localparam logic   SUBNORMALS = cvt_pkg::is_low(SRC, cvt_pkg::SUBNORMALS);
  localparam logic   NOSUB      = cvt_pkg::is_low(SRC, cvt_pkg::NOSUB);
  localparam integer EXPONENT   = cvt_pkg::exponent_bits(SRC, DST, SCALE, MAX_DOWN);
  localparam integer REBIAS     = cvt_pkg::rebias(SRC, DST, SCALE);
  localparam integer STEPS      = cvt_pkg::normalise_steps(SRC, DST, SCALE, DAZ);

  localparam logic [MAN:0] HIDDEN = (MAN + 1)'(1) << MAN;

  wire negative = SIGNED && x_i[WIDTH-1];

  // An integer's magnitude is read as a float's; cvt_pkg says why it can be.
  logic [MAG-1:0] code;

  if (cvt_pkg::is_kind(SRC, cvt_pkg::KIND_HIF8)) begin : g_hif8
    // Its subnormals are normal in the plain float, so DAZ must catch them first.
    cvt_hif8_decode u_decode (.code_i(DAZ && x_i[6:3] == '0 ? 7'd0 : x_i[6:0]), .plain_o(code));
  end else begin : g_plain
    assign code = INTEGER && negative ? -x_i[MAG-1:0] : x_i[MAG-1:0];
  end

  wire [EXP-1:0] field     = code[MAN+:EXP];
  wire           subnormal = SUBNORMALS && field == '0;
  wire           zero      = (DAZ && subnormal) || (NOSUB && code == '0);

  // This is the same in every lane of a block, so synthesis builds it once.
  wire [EXPONENT-1:0] offset = MAX_DOWN == 0 ? REBIAS[EXPONENT-1:0]
                                             : REBIAS[EXPONENT-1:0] - EXPONENT'(down_i);

  // A subnormal has the exponent of the least normal, and no hidden bit.
  wire [EXP-1:0]      biased      = field | EXP'(subnormal);
  wire [EXPONENT-1:0] exponent    = EXPONENT'(biased) + offset;
  wire [MAN:0]        significand = zero ? '0 : subnormal ? code[MAN:0] : code[MAN:0] | HIDDEN;

  assign sign_o = negative && !ABS;

  if (STEPS == 0) begin : g_as_is
    assign exponent_o    = exponent;
    assign significand_o = significand;
  end else begin : g_normalise
    // A binary search for the leading one: each step gives one bit of the distance moved.
    logic [STEPS-1:0] distance;

    for (genvar i = 0; i < STEPS; i++) begin : g_step
      localparam integer STRIDE = 1 << (STEPS - 1 - i);

      logic [MAN:0] given;
      if (i == 0) begin : g_first
        assign given = significand;
      end else begin : g_next
        assign given = g_step[i-1].moved;
      end

      wire         empty = given[MAN-:STRIDE] == '0;
      wire [MAN:0] moved = empty ? given << STRIDE : given;
      assign distance[STEPS-1-i] = empty;
    end

    assign exponent_o    = exponent - EXPONENT'(distance);
    assign significand_o = g_step[STEPS-1].moved;
  end

endmodule
