// Decides whether a truncated magnitude goes up by one step. It knows nothing of formats.
//
// The round bits are those that truncation dropped. The first is the guard bit, worth half a step,
// and sticky is the OR of the others.
//
//   guard sticky   dropped      RNE      RNA   RTZ   RUP        RDN        RTO
//     0     0      nothing      .        .     .     .          .          .
//     0     1      under half   .        .     .     if x > 0   if x < 0   if even
//     1     0      half: a tie  if odd   up    .     if x > 0   if x < 0   if even
//     1     1      over half    up       up    .     if x > 0   if x < 0   if even
//
// A dot keeps the truncated magnitude. RNE and RNA round to nearest, with ties to even or away from
// zero. RTZ, RUP and RDN round toward zero, +Inf and -Inf, and RTO to the odd neighbour.
//
// SR, stochastic rounding, adds a random number to the first round bits, and goes up if the sum
// carries.
module cvt_round #(
  parameter integer ROUND_BITS  = 2,  // RANDOM_BITS + 1; one more unless SR truncates
  parameter integer RANDOM_BITS = 1,
  parameter integer SR_VARIANT  = cvt_pkg::SR_TRUNCATE
) (
  input  logic [6:0]             mode_i,        // one-hot, from cvt_pkg::RNE to cvt_pkg::SR
  input  logic                   negative_i,    // x < 0
  input  logic                   odd_i,         // the truncated code is odd
  input  logic [ROUND_BITS-1:0]  round_bits_i,  // the last is ORed with all further ones
  input  logic [RANDOM_BITS-1:0] random_i,      // only SR reads it
  output logic                   round_up_o     // away from zero, whatever the sign
);

  wire guard   = round_bits_i[ROUND_BITS-1];
  wire sticky  = |round_bits_i[ROUND_BITS-2:0];
  wire inexact = guard || sticky;

  // Two variants of SR first round those bits to nearest, which adds a carry in.
  wire [RANDOM_BITS-1:0] first = round_bits_i[ROUND_BITS-1-:RANDOM_BITS];
  wire [ROUND_BITS-1:0]  rest  = round_bits_i << RANDOM_BITS;

  wire half     = rest[ROUND_BITS-1];
  wire more     = |rest[ROUND_BITS-2:0];
  wire carry_in = (SR_VARIANT == cvt_pkg::SR_TIES_UP   && half)
               || (SR_VARIANT == cvt_pkg::SR_TIES_EVEN && half && (more || first[0]));

  // a > ~b is the carry out of a + b.
  wire carry = first > ~random_i || (carry_in && first == ~random_i);

  wire unused_mode = mode_i[cvt_pkg::RTZ];  // it never goes up

  assign round_up_o = (mode_i[cvt_pkg::RNE] && guard && (sticky || odd_i))
                   || (mode_i[cvt_pkg::RNA] && guard)
                   || (mode_i[cvt_pkg::RUP] && inexact && !negative_i)
                   || (mode_i[cvt_pkg::RDN] && inexact && negative_i)
                   || (mode_i[cvt_pkg::RTO] && inexact && !odd_i)
                   || (mode_i[cvt_pkg::SR]  && carry);

endmodule
