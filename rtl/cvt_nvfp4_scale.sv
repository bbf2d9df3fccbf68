// The e4m3 scale of an NVFP4 block: its largest magnitude over 6, rounded to nearest-even.
//
// A tie between two scales has five significant bits, and six times it has seven. So the search
// compares only that many bits of each magnitude, and one more into which the rest are jammed.
module cvt_nvfp4_scale #(
  // Those without a comment are cvt_nvfp4_quantize's.
  parameter logic [31:0] SRC        = cvt_pkg::F32,
  parameter integer      BLOCK_SIZE = 16,
  parameter logic [6:0]  SCALE_MIN  = 7'h00,
  parameter integer      BLOCK_NAN  = cvt_pkg::BLOCK_POISON,
  parameter logic [2:0]  CUTS       = 3'b000  // the registers before the search's last level
) (
  input  logic                                      clk_i,
  input  logic [2:0]                                load_i,
  input  logic [BLOCK_SIZE*cvt_pkg::width(SRC)-1:0] x_i,
  output logic [7:0]                                scale_o  // 7F if the block is poisoned
);

  localparam integer WIDTH = cvt_pkg::width(SRC);
  localparam integer EXP   = cvt_pkg::exp_bits(SRC);

  // ---- The largest magnitude ----

  localparam integer KEY_MAN = 7;
  localparam integer KEY     = EXP + KEY_MAN;

  logic [BLOCK_SIZE*KEY-1:0] keys;
  logic [KEY-1:0]            largest;

  for (genvar i = 0; i < BLOCK_SIZE; i++) begin : g_element
    wire [WIDTH-1:0] x = x_i[WIDTH*i+:WIDTH];
    logic            is_nan, unused_inf;

    cvt_classify #(.FORMAT(SRC)) u_class (.code_i(x), .inf_o(unused_inf), .nan_o(is_nan));

    // A NaN's key is above even Inf's. Unless it is skipped, it wins, and makes the scale NaN.
    wire skipped = BLOCK_NAN == cvt_pkg::BLOCK_SKIP && is_nan;

    assign keys[KEY*i+:KEY] = skipped ? '0 : {x[WIDTH-2-:KEY-1], |x[WIDTH-1-KEY:0]};
  end

  localparam integer CUT_LEVEL = cvt_pkg::greater($clog2(BLOCK_SIZE) - 1, 1);

  cvt_maximum #(.COUNT(BLOCK_SIZE), .WIDTH(KEY), .CUTS(CUTS), .CUT_LEVEL(CUT_LEVEL)) u_maximum (
    .clk_i, .load_i, .values_i(keys), .maximum_o(largest)
  );

  // ---- Over 6, which is 1.5 * 2^2 ----

  localparam integer      QUOTIENT_MAN    = 3 + 2;  // e4m3's bits, a guard bit and a jammed one
  localparam logic [31:0] KEY_FORMAT      = cvt_pkg::with_mantissa(SRC, KEY_MAN);
  localparam logic [31:0] QUOTIENT_FORMAT = cvt_pkg::with_mantissa(SRC, QUOTIENT_MAN);

  logic [EXP+QUOTIENT_MAN:0] quotient;
  logic [7:0]                rounded;
  logic [4:0]                unused_flags;

  cvt_divide #(.SRC(KEY_FORMAT), .DIVISOR(2), .MAN(QUOTIENT_MAN)) u_divide (
    .x_i({1'b0, largest}), .divisor_i(2'b11), .y_o(quotient)
  );

  cvt_narrow #(
    .SRC(QUOTIENT_FORMAT), .DST(cvt_pkg::E4M3), .SCALE(-2), .MODES(7'd1 << cvt_pkg::RNE)
  ) u_core (
    .clk_i, .load_i, .x_i(quotient), .down_i(1'b0), .round_i(cvt_pkg::RNE), .random_i(1'b0),
    .saturate_overflow_i(1'b1), .saturate_inf_i(1'b1), .y_o(rounded), .flags_o(unused_flags)
  );

  assign scale_o = rounded > {1'b0, SCALE_MIN} ? rounded : {1'b0, SCALE_MIN};

endmodule
