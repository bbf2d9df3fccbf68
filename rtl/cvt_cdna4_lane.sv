// One converter of cvt_cdna4's bank. It narrows or widens, between formats chosen at run time.
//
// Inside, every format is laid out as an f32, but keeps its own bias. Getting there and back is
// only wiring, so one normaliser, shifter and rounder serve all pairs. For f16's 1.4375 to fp8:
//
//   x        0    01111 0111000000
//   spread   0 00001111 01110000000000000000000
//   align      00000111 01110000000000000000000   down_i has changed the bias from 15 to 7
//   cut        00000111 011 | 1000...             the truncated code, and the round bits
//   round      00000111 100
//   pack     0     0111 100
//
// Sections, registers and the endings _a, _r and _p are as in cvt_narrow. B1 to B6 mark assumed
// behaviour; the manual lists each assumption.
module cvt_cdna4_lane #(
  parameter logic [7:0] FORMATS = 8'hFF,  // bit n set: cvt_cdna4_pkg's format n is built
  parameter logic [2:0] CUTS    = 3'b000
) (
  input  logic        clk_i,
  input  logic [2:0]  load_i,

  // With the operands:
  input  logic [31:0] x_i /*verilator public_flat_rd*/,  // the bits above the code are ignored
  input  logic [2:0]  from_i,               // two of FORMATS
  input  logic [2:0]  to_i,
  input  logic [8:0]  down_i,               // 255 - down_i is added to the exponent field
  input  logic        abs_i,
  input  logic        neg_i,
  input  logic        poison_i,             // x is taken as a NaN
  input  logic        stochastic_i,
  input  logic        saturate_overflow_i,  // to the largest value
  input  logic        saturate_inf_i,

  // When they reach the round section:
  input  logic [21:0] late_random_i /*verilator public_flat_rd*/,  // zeros below those that count

  output logic [31:0] y_o                   // zeros above the code
);

  // This hint and the two on the ports let Verilator compile the module once for all like lanes.
  /*verilator no_inline_module*/

  localparam logic [2:0] F32  = cvt_cdna4_pkg::F32;
  localparam logic [2:0] F16  = cvt_cdna4_pkg::F16;
  localparam logic [2:0] BF16 = cvt_cdna4_pkg::BF16;
  localparam logic [2:0] FP8  = cvt_cdna4_pkg::FP8;
  localparam logic [2:0] BF8  = cvt_cdna4_pkg::BF8;
  localparam logic [2:0] FP6  = cvt_cdna4_pkg::FP6;
  localparam logic [2:0] BF6  = cvt_cdna4_pkg::BF6;
  localparam logic [2:0] FP4  = cvt_cdna4_pkg::FP4;

  localparam logic [31:0] LAYOUT   = cvt_pkg::F32;
  localparam integer      SCALE    = 255;
  localparam integer      MAX_DOWN = 511;
  localparam integer      EXPONENT = cvt_pkg::exponent_bits(LAYOUT, LAYOUT, SCALE, MAX_DOWN);
  localparam integer      REACH    = cvt_pkg::longest_shift(LAYOUT, LAYOUT, SCALE, MAX_DOWN, 1'b0);

  // One bit a format, so that what is not built falls away.
  wire [7:0] from = FORMATS & (8'd1 << from_i);
  wire [7:0] to   = FORMATS & (8'd1 << to_i);

  // ---- Unpack ----

  wire [31:0] spread = from[F32]  ? x_i
                     : from[F16]  ? {x_i[15], 3'd0, x_i[14:0], 13'd0}
                     : from[BF16] ? {x_i[15],       x_i[14:0], 16'd0}
                     : from[FP8]  ? {x_i[7],  4'd0, x_i[6:0],  20'd0}
                     : from[BF8]  ? {x_i[7],  3'd0, x_i[6:0],  21'd0}
                     : from[FP4]  ? {x_i[3],  6'd0, x_i[2:0],  22'd0}
                     : from[FP6]  ? {x_i[5],  6'd0, x_i[4:0],  20'd0}
                     :              {x_i[5],  5'd0, x_i[4:0],  21'd0};

  logic                sign;
  logic [EXPONENT-1:0] exponent;
  logic [23:0]         significand;

  cvt_unpack #(.SRC(LAYOUT), .DST(LAYOUT), .SCALE(SCALE), .MAX_DOWN(MAX_DOWN)) u_unpack (
    .x_i(spread), .down_i, .sign_o(sign), .exponent_o(exponent), .significand_o(significand)
  );

  wire negative = (sign && !abs_i) ^ neg_i;

  wire top_binade = from[F16] || from[BF8] ? &spread[27:23] : &spread[30:23];
  wire is_inf     = top_binade && spread[22:0] == '0;
  wire is_nan     = (top_binade && !is_inf) || (from[FP8] && &spread[26:20]) || poison_i;  // B6

  // Only between these formats does a NaN keep its sign and payload (B1, B2).
  wire payload = (from[F32] || from[BF16]) && (to[F32] || to[F16] || to[BF16]);

  // ---- Align ----

  logic [EXPONENT-1:0] exponent_a;
  logic [23:0]         significand_a;
  logic [30:0]         aligned;
  logic [1:0]          below;
  logic                huge, unused_normal;

  cvt_align #(
    .EXPONENT(EXPONENT), .SIGNIFICAND(24), .EXP(8), .MAN(23), .ROUND_BITS(2), .REACH(REACH),
    .ENOUGH(25)
  ) u_align (
    .exponent_i(exponent_a), .significand_i(significand_a),
    .truncated_o(aligned), .round_bits_o(below), .normal_o(unused_normal), .huge_o(huge)
  );

  // ---- Round ----

  logic [30:0] aligned_r, truncated;
  logic [23:0] round_bits;
  logic [7:0]  to_r;
  logic [1:0]  below_r;
  logic        huge_r, stochastic_r, nan_r, round_up;

  // Every result in f32 is exact.
  assign {truncated, round_bits} = to_r[F32]              ? {aligned_r, 24'd0}
                                 : to_r[F16]              ? {13'd0, aligned_r, below_r, 9'd0}
                                 : to_r[BF16]             ? {16'd0, aligned_r, below_r, 6'd0}
                                 : to_r[FP4]              ? {22'd0, aligned_r, below_r}
                                 : to_r[FP8] || to_r[FP6] ? {20'd0, aligned_r, below_r, 2'd0}
                                 :                          {21'd0, aligned_r, below_r, 1'd0};

  // A NaN's payload comes this way too, and is only cut short.
  wire [6:0] mode = nan_r        ? 7'd1 << cvt_pkg::RTZ
                  : stochastic_r ? 7'd1 << cvt_pkg::SR
                  :                7'd1 << cvt_pkg::RNE;

  cvt_round #(.ROUND_BITS(24), .RANDOM_BITS(22)) u_round (
    .mode_i(mode), .negative_i(1'b0), .odd_i(truncated[0]), .round_bits_i(round_bits),
    .random_i(late_random_i), .round_up_o(round_up)
  );

  // Since f32 never rounds, a carry need go no further than the widest of the other codes.
  wire [18:0] rounded   = truncated[18:0] + 19'(round_up);
  wire [30:0] magnitude = {truncated[30:19], rounded};

  // An f16 saturates only below 2^128 (B5).
  wire unbounded = to_r[F16] && (huge_r || aligned_r[30:23] >= 8'd128 + 8'd15);

  // ---- Pack ----

  logic [30:0] magnitude_p, largest, infinity, quiet;
  logic [31:0] sign_bit;
  logic [7:0]  to_p;
  logic        huge_p, unbounded_p, negative_p, inf_p, nan_p, payload_p;
  logic        saturate_overflow_p, saturate_inf_p;

  // fp8 has NaN in the place of Inf. The formats with neither have their largest value there.
  assign {sign_bit, largest, infinity, quiet} =
      to_p[F32]  ? {32'h8000_0000, 31'h7F7F_FFFF, 31'h7F80_0000, 31'h40_0000}
    : to_p[F16]  ? {32'h8000,      31'h7BFF,      31'h7C00,      31'h200}
    : to_p[BF16] ? {32'h8000,      31'h7F7F,      31'h7F80,      31'h40}
    : to_p[FP8]  ? {32'h80,        31'h7E,        31'h7F,        31'h0}
    : to_p[BF8]  ? {32'h80,        31'h7B,        31'h7C,        31'h2}
    : to_p[FP4]  ? {32'h8,         31'h7,         31'h7,         31'h0}
    :              {32'h20,        31'h1F,        31'h1F,        31'h0};

  wire has_nan  = !(to_p[FP6] || to_p[BF6] || to_p[FP4]);
  wire overflow = huge_p || magnitude_p > largest;
  wire saturate = inf_p ? saturate_inf_p : saturate_overflow_p && !unbounded_p;
  wire minus    = negative_p || (nan_p && has_nan && !payload_p);

  // A NaN's exponent field is all ones already, except that f16's is too long for its place.
  wire [30:0] kept     = !payload_p ? '0 : to_p[F16] ? 31'(magnitude_p[9:0]) : magnitude_p;
  wire [30:0] absolute = nan_p             ? infinity | quiet | kept
                       : inf_p || overflow ? (saturate ? largest : infinity)
                       :                     magnitude_p;

  assign y_o = (minus ? sign_bit : '0) | {1'b0, absolute};

  // ---- The registers, a bundle for each route; where CUTS has none, these are wires ----
  //
  // Those of the controls are the same in every lane, so synthesis builds them once.

  localparam logic [2:0] U_TO_A = CUTS & cvt_pkg::AFTER_UNPACK;  // from unpack to align
  localparam logic [2:0] A_TO_R = CUTS & cvt_pkg::AFTER_ALIGN;
  localparam logic [2:0] R_TO_P = CUTS & cvt_pkg::AFTER_ROUND;
  localparam logic [2:0] U_TO_R = U_TO_A | A_TO_R;

  cvt_delay #(.CUTS(U_TO_A), .WIDTH(EXPONENT + 24)) u_unpack_to_align (
    .clk_i, .load_i,
    .d_i({exponent,   significand}),
    .q_o({exponent_a, significand_a})
  );

  cvt_delay #(.CUTS(U_TO_R), .WIDTH(8 + 2)) u_unpack_to_round (
    .clk_i, .load_i,
    .d_i({to,   stochastic_i, is_nan}),
    .q_o({to_r, stochastic_r, nan_r})
  );

  cvt_delay #(.CUTS(A_TO_R), .WIDTH(31 + 2 + 1)) u_align_to_round (
    .clk_i, .load_i,
    .d_i({aligned,   below,   huge}),
    .q_o({aligned_r, below_r, huge_r})
  );

  cvt_delay #(.CUTS(R_TO_P), .WIDTH(31 + 8 + 3)) u_round_to_pack (
    .clk_i, .load_i,
    .d_i({magnitude,   to_r, huge_r, unbounded,   nan_r}),
    .q_o({magnitude_p, to_p, huge_p, unbounded_p, nan_p})
  );

  cvt_delay #(.CUTS(CUTS), .WIDTH(5)) u_unpack_to_pack (
    .clk_i, .load_i,
    .d_i({negative,   is_inf, payload,   saturate_overflow_i, saturate_inf_i}),
    .q_o({negative_p, inf_p,  payload_p, saturate_overflow_p, saturate_inf_p})
  );

endmodule
