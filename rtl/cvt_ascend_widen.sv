// Widens one element of cvt_ascend, exactly, between formats that are chosen at run time.
//
// As in cvt_ascend_narrow, a short format is held in 6 exponent and 3 mantissa bits with its own
// bias. A10 and A12 mark assumed behaviour; the manual lists each assumption.
module cvt_ascend_widen #(
  parameter integer WIDTH = 32  // 16 builds neither f32 nor the two fp8, which only f32 needs
) (
  input  logic [7:0]       x_i,      // fp4 in the low half
  input  logic [2:0]       short_i,  // formats, as cvt_ascend_pkg names them
  input  logic [1:0]       wide_i,
  output logic [WIDTH-1:0] y_o       // f16 and bf16 in the low half
);

  localparam logic [31:0] PLAIN =
      cvt_pkg::float_format(cvt_pkg::SIGNED, 6, 3, 23, cvt_pkg::KIND_FINITE, cvt_pkg::SUBNORMALS);

  // From fp4's bias to f32's is the longest way up, and any other pair comes down from there.
  localparam logic   FULL     = WIDTH == 32;
  localparam integer SCALE    = 23 - 1;
  localparam integer MAX_DOWN = SCALE + 127 - 15;
  localparam integer EXPONENT = cvt_pkg::exponent_bits(PLAIN, cvt_pkg::F32, SCALE, MAX_DOWN);
  localparam integer REACH    = cvt_pkg::longest_shift(PLAIN, cvt_pkg::F32, SCALE, MAX_DOWN, 1'b0);

  wire from_hif8 = short_i == cvt_ascend_pkg::HIF8;
  wire from_e8m0 = short_i == cvt_ascend_pkg::E8M0;
  wire from_e4m3 = short_i == cvt_ascend_pkg::E4M3 && FULL;
  wire from_e5m2 = short_i == cvt_ascend_pkg::E5M2 && FULL;
  wire from_e2m1 = short_i == cvt_ascend_pkg::E2M1;
  wire to_f16    = wide_i == cvt_ascend_pkg::F16;
  wire to_f32    = wide_i == cvt_ascend_pkg::F32 && FULL;

  // ---- Unpack ----

  logic [8:0] hif8;

  cvt_hif8_decode u_decode (.code_i(x_i[6:0]), .plain_o(hif8));

  wire [9:0] plain = from_hif8 ? {x_i[7],       hif8}
                   : from_e4m3 ? {x_i[7], 2'd0, x_i[6:0]}
                   : from_e5m2 ? {x_i[7], 1'd0, x_i[6:0], 1'd0}
                   : from_e2m1 ? {x_i[3], 4'd0, x_i[2:0], 2'd0}
                   :             {x_i[3], 5'd0, x_i[2:0], 1'd0};

  wire is_inf = (from_hif8 && x_i[6:0] == 7'h6F) || (from_e5m2 && x_i[6:0] == 7'h7C);
  wire is_nan = (from_hif8 && x_i == 8'h80) || (from_e5m2 && x_i[6:0] > 7'h7C)
             || (from_e4m3 && x_i[6:0] == 7'h7F);

  wire [7:0] down = to_f16 ? 8'(MAX_DOWN)
                           : 8'(SCALE) - {3'd0, cvt_ascend_pkg::bias_below_hif8(short_i)};

  logic                sign;
  logic [EXPONENT-1:0] exponent;
  logic [3:0]          significand;

  cvt_unpack #(.SRC(PLAIN), .DST(cvt_pkg::F32), .SCALE(SCALE), .MAX_DOWN(MAX_DOWN)) u_unpack (
    .x_i(plain), .down_i(down), .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  // ---- Align: only f16 has subnormal results ----

  logic [17:0] aligned;
  logic [1:0]  unused_round_bits;
  logic        unused_normal, unused_huge;

  cvt_align #(
    .EXPONENT(EXPONENT), .SIGNIFICAND(4), .EXP(8), .MAN(10), .ROUND_BITS(2), .REACH(REACH),
    .ENOUGH(REACH)
  ) u_align (
    .exponent_i(exponent), .significand_i(significand), .truncated_o(aligned),
    .round_bits_o(unused_round_bits), .normal_o(unused_normal), .huge_o(unused_huge)
  );

  // ---- Pack: bf16 is the top half of f32. A NaN is positive, with every other bit set (A10) ----

  wire        minus     = sign && !is_nan;
  wire [17:0] magnitude = is_nan ? '1 : is_inf ? {8'hFF, 10'd0} : aligned;

  // An e8m0 is bf16's exponent field, so 00 gives zero (A12).
  wire [15:0] half = from_e8m0 ? {1'b0, x_i, &x_i, 6'd0}
                   : to_f16    ? {minus, magnitude[14:0]}
                   :             {minus, magnitude[17:7], {4{is_nan}}};

  assign y_o = to_f32 ? WIDTH'({half, {16{is_nan}}}) : WIDTH'(half);

endmodule
