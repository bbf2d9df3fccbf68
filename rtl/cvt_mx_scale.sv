// The e8m0 scale of an MX block.
//
// Write a magnitude as f * 2^e, with 1 <= f < 2. Every rule gives the scale 2^(e - EMAX), or twice
// that if f is above the rule's limit. So the search for the largest magnitude need not compare
// mantissas: an element's key is its exponent, and one bit for being above the limit.
module cvt_mx_scale #(
  // Those without a comment are cvt_mx_quantize's.
  parameter logic [31:0] SRC        = cvt_pkg::F32,
  parameter logic [31:0] DST        = cvt_pkg::E4M3,
  parameter integer      BLOCK_SIZE = 32,
  parameter integer      SCALE_RULE = cvt_pkg::RULE_FLOOR,
  parameter integer      BLOCK_NAN  = cvt_pkg::BLOCK_POISON,
  parameter integer      BLOCK_INF  = cvt_pkg::BLOCK_POISON,
  parameter logic        DAZ        = 1'b0,
  parameter logic [2:0]  CUTS       = 3'b000  // the registers halfway through the search
) (
  input  logic                                      clk_i,
  input  logic [2:0]                                load_i,
  input  logic [BLOCK_SIZE*cvt_pkg::width(SRC)-1:0] x_i,
  output logic [7:0]                                scale_o  // FF if the block is poisoned
);

  localparam integer WIDTH = cvt_pkg::width(SRC);
  localparam integer MAN   = cvt_pkg::man_bits(SRC);

  // ---- The rule ----

  // The largest element is 1.TOP_FRACTION * 2^EMAX. MXINT8's is 1.111111.
  localparam logic        INTEGER      = cvt_pkg::is_kind(DST, cvt_pkg::KIND_INTEGER);
  localparam integer      DST_MAN      = INTEGER ? cvt_pkg::fraction_bits(DST)
                                                 : cvt_pkg::man_bits(DST);
  localparam logic [63:0] TOP          = cvt_pkg::largest(DST);
  localparam logic [63:0] TOP_FRACTION = TOP << (64 - DST_MAN);
  localparam logic [63:0] TOP_FIELD    = TOP >> DST_MAN;
  localparam integer      EMAX         = INTEGER ? 0 : TOP_FIELD[31:0] - cvt_pkg::bias(DST);

  // The bits after the point of the largest f that keeps the lower scale.
  localparam logic [63:0] ONES  = {64{1'b1}};
  localparam logic [63:0] LIMIT =
      SCALE_RULE == cvt_pkg::RULE_CEIL  ? 64'd0                             // f is 1
    : SCALE_RULE == cvt_pkg::RULE_EVEN  ? (ONES << (63 - DST_MAN)) - 64'd1  // f rounds to under 2
    : SCALE_RULE == cvt_pkg::RULE_RCEIL ? TOP_FRACTION                      // f fits an element
    :                                     ONES;

  // ---- A key for each element ----

  // A key's exponent has e8m0's bias. EMAX is taken off once, after the search, unless it is
  // negative: then it lifts magnitudes from under e8m0's range, which a key could not hold.
  localparam integer LIFT     = cvt_pkg::greater(-EMAX, 0);
  localparam integer EXPONENT = cvt_pkg::exponent_bits(SRC, cvt_pkg::E8M0, LIFT, 0);
  localparam integer KEY      = (EXPONENT - 1) + 1;  // no sign, and the bit for the limit

  // Where no subnormal can raise the scale above 00, none need be normalised.
  localparam logic SKIP_SUBNORMALS = DAZ || cvt_pkg::bias(SRC) + EMAX > 127;

  logic [BLOCK_SIZE*KEY-1:0] keys;
  logic [BLOCK_SIZE-1:0]     infs, nans;

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_element
    wire  [WIDTH-1:0]    x = x_i[WIDTH*i+:WIDTH];
    logic [EXPONENT-1:0] exponent;
    logic [MAN:0]        significand;
    logic                is_inf, is_nan, unused_sign;

    cvt_classify #(.FORMAT(SRC)) u_class (.code_i(x), .inf_o(is_inf), .nan_o(is_nan));

    cvt_unpack #(.SRC(SRC), .DST(cvt_pkg::E8M0), .SCALE(LIFT), .DAZ(SKIP_SUBNORMALS)) u_unpack (
      .x_i(x), .down_i(1'b0),
      .sign_o(unused_sign), .exponent_o(exponent), .significand_o(significand)
    );

    // Inf and NaN need keeping out of the search only where they do not overrule it.
    wire skipped = (BLOCK_INF == cvt_pkg::BLOCK_SKIP && is_inf)
                || (BLOCK_NAN == cvt_pkg::BLOCK_SKIP && is_nan);
    wire counts  = !skipped && significand[MAN] && !exponent[EXPONENT-1];
    wire above   = !(&LIMIT[63-:MAN]) && significand[MAN-1:0] > LIMIT[63-:MAN];

    assign keys[KEY*i+:KEY]   = counts ? {exponent[EXPONENT-2:0], above} : '0;
    assign {infs[i], nans[i]} = {is_inf, is_nan};
  end

  // ---- The largest key, and its scale ----

  logic [KEY-1:0] largest;
  logic           any_inf, any_nan;

  cvt_maximum #(
    .COUNT(BLOCK_SIZE), .WIDTH(KEY), .CUTS(CUTS), .CUT_LEVEL(($clog2(BLOCK_SIZE) + 1) / 2)
  ) u_maximum (
    .clk_i, .load_i, .values_i(keys), .maximum_o(largest)
  );

  cvt_delay #(.CUTS(CUTS), .WIDTH(2)) u_specials (
    .clk_i, .load_i, .d_i({|infs, |nans}), .q_o({any_inf, any_nan})
  );

  // Wide enough for any EMAX. Synthesis drops the bits that a format does not need.
  wire signed [13:0] unclamped = 14'(largest[KEY-1:1]) + 14'(largest[0]) - 14'(EMAX + LIFT);

  wire poisoned = (BLOCK_NAN == cvt_pkg::BLOCK_POISON && any_nan)
               || (BLOCK_INF == cvt_pkg::BLOCK_POISON && any_inf);
  wire topped   = BLOCK_INF == cvt_pkg::BLOCK_TOP && any_inf;

  assign scale_o = poisoned                       ? 8'hFF
                 : topped || unclamped > 14'sd254 ? 8'hFE
                 : unclamped < 14'sd0             ? 8'h00
                 :                                  unclamped[7:0];

endmodule
