// Rounds one element of cvt_ascend to a short format that is chosen at run time.
//
// Each is held as HiFloat8 is, in 6 exponent and 3 mantissa bits, but with its own bias, and gives
// up the mantissa bits that it lacks. So one shifter and one rounder serve all five.
//
// Sections, registers and the endings _a, _r and _p are as in cvt_narrow. A9 to A15 mark assumed
// behaviour; the manual lists each assumption.
module cvt_ascend_narrow #(
  parameter integer     WIDTH = 32,  // 16 builds neither f32 nor the two fp8, which only f32 needs
  parameter logic [2:0] CUTS  = 3'b000
) (
  input  logic             clk_i,
  input  logic [2:0]       load_i,
  input  logic [WIDTH-1:0] x_i,        // f16 and bf16 in the low half
  input  logic [1:0]       wide_i,     // formats, as cvt_ascend_pkg names them
  input  logic [2:0]       short_i,    // any but E8M0
  input  logic [2:0]       round_i,    // a code of cvt_pkg, up to RDN
  input  logic             hybrid_i,   // only with HiFloat8 and RNA
  input  logic             sat_i,      // overflow and Inf give the largest value, and NaN gives 0
  input  logic             keepnan_i,  // NaN stays NaN even so
  output logic [7:0]       y_o         // fp4 in the low half
);

  localparam logic        FULL     = WIDTH == 32;
  localparam logic [31:0] LONG     = FULL ? cvt_pkg::F32 : cvt_pkg::BF16;  // 8 exponent bits
  localparam integer      MAN      = FULL ? 23 : 10;
  localparam integer      MAX_DOWN = 22;
  localparam integer      EXPONENT = cvt_pkg::exponent_bits(LONG, cvt_pkg::HIF8, 0, MAX_DOWN);
  localparam integer      REACH    = cvt_pkg::longest_shift(LONG, cvt_pkg::HIF8, 0, MAX_DOWN, 1'b0);

  // ---- Unpack: only f16 has subnormals that are large enough to need normalising ----

  localparam integer LONG_MAN     = cvt_pkg::man_bits(LONG);
  localparam integer F16_EXPONENT = cvt_pkg::exponent_bits(cvt_pkg::F16, cvt_pkg::HIF8, 0, 0);

  wire from_f16 = wide_i == cvt_ascend_pkg::F16;
  wire from_f32 = wide_i == cvt_ascend_pkg::F32;

  wire [WIDTH-1:0] long_x = from_f32 ? x_i : x_i << (WIDTH - 16);
  wire [4:0]       down   = cvt_ascend_pkg::bias_below_hif8(short_i);

  logic                    negative, long_nan, f16_nan, unused_long_inf, unused_f16_inf;
  logic                    unused_f16_sign;
  logic [EXPONENT-1:0]     long_exponent;
  logic [F16_EXPONENT-1:0] f16_exponent;
  logic [LONG_MAN:0]       long_significand;
  logic [10:0]             f16_significand;

  cvt_unpack #(.SRC(LONG), .DST(cvt_pkg::HIF8), .MAX_DOWN(MAX_DOWN)) u_unpack_long (
    .x_i(long_x), .down_i(down),
    .sign_o(negative), .exponent_o(long_exponent), .significand_o(long_significand)
  );

  cvt_unpack #(.SRC(cvt_pkg::F16), .DST(cvt_pkg::HIF8)) u_unpack_f16 (
    .x_i(x_i[15:0]), .down_i(1'b0),
    .sign_o(unused_f16_sign), .exponent_o(f16_exponent), .significand_o(f16_significand)
  );

  cvt_classify #(.FORMAT(LONG)) u_class_long (
    .code_i(long_x), .inf_o(unused_long_inf), .nan_o(long_nan)
  );

  cvt_classify #(.FORMAT(cvt_pkg::F16)) u_class_f16 (
    .code_i(x_i[15:0]), .inf_o(unused_f16_inf), .nan_o(f16_nan)
  );

  wire [EXPONENT-1:0] exponent =
      from_f16 ? {{(EXPONENT - F16_EXPONENT){f16_exponent[F16_EXPONENT-1]}}, f16_exponent}
               : long_exponent;

  wire [MAN:0] significand = from_f16 ? (MAN + 1)'(f16_significand) << (MAN - 10)
                                      : (MAN + 1)'(long_significand) << (MAN - LONG_MAN);

  // Inf needs no path of its own: its exponent is too large for any short format.
  wire is_nan = from_f16 ? f16_nan : long_nan;

  // ---- Align ----

  logic [EXPONENT-1:0] exponent_a;
  logic [MAN:0]        significand_a;
  logic [8:0]          aligned;
  logic [2:0]          short_a;
  logic [1:0]          below, tapered;
  logic                from_f16_a, hybrid_a, huge, unused_normal;

  cvt_align #(
    .EXPONENT(EXPONENT), .SIGNIFICAND(MAN + 1), .EXP(6), .MAN(3), .ROUND_BITS(2), .REACH(REACH),
    .ENOUGH(5)
  ) u_align (
    .exponent_i(exponent_a), .significand_i(significand_a),
    .truncated_o(aligned), .round_bits_o(below), .normal_o(unused_normal), .huge_o(huge)
  );

  // This is wrong below 2^-23 and from 2^41, but those become zero and Inf at any precision.
  cvt_hif8_taper u_taper (.field_i(exponent_a[5:0]), .lacks_o(tapered));

  wire [1:0] lacks = short_a == cvt_ascend_pkg::HIF8 ? tapered
                   : short_a == cvt_ascend_pkg::E2M1 ? 2'd2
                   : short_a == cvt_ascend_pkg::E4M3 ? 2'd0
                   :                                   2'd1;

  // Hybrid rounding compares the fraction of a step with a threshold from the value's own low bits.
  // It holds from 2^-23 up, where precision has tapered. Only in that lowest binade, which has the
  // step of the next, is the hidden bit part of the fraction, so the long shifter is not needed.
  wire [23:0] digits    = 24'(significand_a) << (23 - MAN);
  wire [13:0] fraction  = exponent_a[5:0] == '0 ? digits[23:10]
                        : tapered == 2'd3       ? digits[22:9]
                        : tapered == 2'd2       ? digits[21:8]
                        :                         digits[20:7];
  wire [13:0] threshold = digits[13:0] | {1'b0, from_f16_a || !FULL, 12'd0};  // A14

  wire by_threshold = hybrid_a && tapered != 2'd0 && !exponent_a[EXPONENT-1];
  wire reached      = fraction >= threshold;  // A15

  // ---- Round ----

  logic [8:0] aligned_r, truncated;
  logic [3:0] step;
  logic [2:0] round_r;
  logic [1:0] below_r, lacks_r, round_bits;
  logic       negative_r, huge_r, by_threshold_r, reached_r, odd, mode_up;

  cvt_shorten u_shorten (
    .truncated_i(aligned_r), .round_bits_i(below_r), .lacks_i(lacks_r),
    .truncated_o(truncated), .round_bits_o(round_bits), .step_o(step), .odd_o(odd)
  );

  cvt_round u_round (
    .mode_i({2'b00, 5'd1 << round_r}), .negative_i(negative_r), .odd_i(odd),
    .round_bits_i(round_bits), .random_i(1'b0), .round_up_o(mode_up)
  );

  // Hybrid rounding overflows wherever rounding to nearest does (A13).
  wire top_binade = truncated[8:3] == 6'd15 + 6'd23;
  wire round_up   = by_threshold_r ? reached_r || (top_binade && mode_up) : mode_up;

  wire [9:0] rounded   = {1'b0, truncated} + (round_up ? 10'(step) : '0);
  wire [9:0] magnitude = {rounded[9] || huge_r, rounded[8:0]};

  // ---- Pack ----

  logic [9:0] magnitude_p;
  logic [8:0] largest;
  logic [7:0] finite, saturated, infinite, nan;
  logic [6:0] hif8;
  logic [2:0] short_p;
  logic       minus, nan_p, sat_p, keepnan_p;

  cvt_hif8_encode u_encode (.plain_i(magnitude_p[8:0]), .code_o(hif8));

  wire to_hif8 = short_p == cvt_ascend_pkg::HIF8;
  wire to_e4m3 = short_p == cvt_ascend_pkg::E4M3 && FULL;
  wire to_e5m2 = short_p == cvt_ascend_pkg::E5M2 && FULL;
  wire to_e2m1 = short_p == cvt_ascend_pkg::E2M1;

  // fp4 has neither Inf nor NaN, and HiFloat8 no -0. A NaN in fp8 is positive (A10).
  assign {largest, saturated, infinite, nan} =
      to_hif8 ? {6'd38, 3'b000, minus, 7'h6E,      minus, 7'h6F,      8'h80}
    : to_e4m3 ? {6'd15, 3'b110, minus, 7'h7E,      8'h7F,             8'h7F}
    : to_e5m2 ? {6'd30, 3'b110, minus, 7'h7B,      minus, 7'h7C,      8'h7F}
    : to_e2m1 ? {6'd3,  3'b100, 4'd0, minus, 3'h7, 4'd0, minus, 3'h7, 8'h00}
    :           {6'd1,  3'b110, 4'd0, minus, 3'h7, 4'd0, minus, 3'h7, 8'h00};

  assign finite = to_hif8 ? {minus && hif8 != '0, hif8}
                : to_e4m3 ? {minus, magnitude_p[6:0]}
                : to_e5m2 ? {minus, magnitude_p[7:1]}
                : to_e2m1 ? {4'd0, minus, magnitude_p[4:2]}
                :           {4'd0, minus, magnitude_p[3:1]};

  wire overflow = magnitude_p > {1'b0, largest};  // after rounding (A9)

  assign y_o = nan_p    ? (sat_p && !keepnan_p ? 8'h00 : nan)
             : overflow ? (sat_p ? saturated : infinite)
             :            finite;

  // ---- The registers, a bundle for each route; where CUTS has none, these are wires ----
  //
  // Those of the controls are the same for every element, so synthesis builds them once.

  localparam logic [2:0] U_TO_A = CUTS & cvt_pkg::AFTER_UNPACK;  // from unpack to align
  localparam logic [2:0] A_TO_R = CUTS & cvt_pkg::AFTER_ALIGN;
  localparam logic [2:0] R_TO_P = CUTS & cvt_pkg::AFTER_ROUND;
  localparam logic [2:0] U_TO_R = U_TO_A | A_TO_R;
  localparam logic [2:0] A_TO_P = A_TO_R | R_TO_P;

  cvt_delay #(.CUTS(U_TO_A), .WIDTH(EXPONENT + (MAN + 1) + 3 + 2)) u_unpack_to_align (
    .clk_i, .load_i,
    .d_i({exponent,   significand,   short_i, from_f16,   hybrid_i}),
    .q_o({exponent_a, significand_a, short_a, from_f16_a, hybrid_a})
  );

  cvt_delay #(.CUTS(U_TO_R), .WIDTH(3 + 1)) u_unpack_to_round (
    .clk_i, .load_i, .d_i({round_i, negative}), .q_o({round_r, negative_r})
  );

  cvt_delay #(.CUTS(A_TO_R), .WIDTH(9 + 2 + 2 + 3)) u_align_to_round (
    .clk_i, .load_i,
    .d_i({aligned,   below,   lacks,   huge,   by_threshold,   reached}),
    .q_o({aligned_r, below_r, lacks_r, huge_r, by_threshold_r, reached_r})
  );

  cvt_delay #(.CUTS(A_TO_P), .WIDTH(3)) u_align_to_pack (
    .clk_i, .load_i, .d_i(short_a), .q_o(short_p)
  );

  cvt_delay #(.CUTS(R_TO_P), .WIDTH(10 + 1)) u_round_to_pack (
    .clk_i, .load_i, .d_i({magnitude, negative_r}), .q_o({magnitude_p, minus})
  );

  cvt_delay #(.CUTS(CUTS), .WIDTH(3)) u_unpack_to_pack (
    .clk_i, .load_i, .d_i({is_nan, sat_i, keepnan_i}), .q_o({nan_p, sat_p, keepnan_p})
  );

endmodule
