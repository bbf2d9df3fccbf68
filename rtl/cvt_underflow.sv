// The bottom of the range: which values are tiny, which become code 0, and the flags they raise.
module cvt_underflow #(
  parameter logic [31:0] DST         = cvt_pkg::E4M3FNUZ,
  parameter integer      ROUND_BITS  = 3,
  parameter integer      RANDOM_BITS = 1,
  parameter integer      SR_VARIANT  = cvt_pkg::SR_TRUNCATE,
  parameter integer      FLUSH       = cvt_pkg::FLUSH_NONE,
  parameter logic        FLUSH_EXACT = 1'b0,  // a flushed value is not called inexact
  parameter logic        TINY_BEFORE = 1'b0   // the flag judges tininess before rounding
) (
  input  logic [6:0]                              mode_i,       // as cvt_round takes them
  input  logic                                    negative_i,
  input  logic [RANDOM_BITS-1:0]                  random_i,
  input  logic [cvt_pkg::magnitude_bits(DST)-1:0] truncated_i,  // as cvt_align gives them
  input  logic [ROUND_BITS-1:0]                   round_bits_i,
  input  logic                                    normal_i,
  input  logic                                    huge_i,
  input  logic                                    round_up_i,   // as cvt_round gives it
  output logic                                    nonzero_o,    // the exact value is not 0
  output logic                                    flush_o,      // the magnitude is to be code 0
  output logic                                    underflow_o,
  output logic                                    inexact_o
);

  localparam integer MAG    = cvt_pkg::magnitude_bits(DST);
  localparam integer MAN    = cvt_pkg::man_bits(DST);
  localparam logic   NOSUB  = cvt_pkg::is_low(DST, cvt_pkg::NOSUB);
  localparam logic   NOZERO = cvt_pkg::is_low(DST, cvt_pkg::NOZERO);

  // The bits that tell subnormals apart. For HiFloat8 they are the lowest three of the exponent.
  localparam integer         LOWEST   = cvt_pkg::is_kind(DST, cvt_pkg::KIND_HIF8) ? MAN : 0;
  localparam logic [MAG-1:0] MANTISSA = ~({MAG{1'b1}} << MAN) << LOWEST;

  // A value is tiny after rounding if it would stay below the least normal even in a format whose
  // exponent had no bottom. There, the binade under the lowest has a step half as large. So a value
  // escapes being tiny if its mantissa is all ones and it rounds up one place further on.
  //
  // That second rounding must know whether the imagined code is odd, as it is when its mantissa is
  // all ones. With no mantissa, the code is the exponent field under the lowest binade's: 0, which
  // is even, or in a NOZERO format -1, which is odd.
  logic finer_up;

  cvt_round #(
    .ROUND_BITS(ROUND_BITS - 1), .RANDOM_BITS(RANDOM_BITS), .SR_VARIANT(SR_VARIANT)
  ) u_finer (
    .mode_i, .negative_i, .odd_i(MAN > 0 || NOZERO), .round_bits_i(round_bits_i[ROUND_BITS-2:0]),
    .random_i, .round_up_o(finer_up)
  );

  wire escapes = &(truncated_i | ~MANTISSA) && round_bits_i[ROUND_BITS-1] && finer_up;

  // In a NOSUB format, zero has taken the first code of the lowest binade.
  wire displaced   = NOSUB && normal_i && !huge_i && truncated_i == '0;
  wire tiny_before = !normal_i || displaced;
  wire tiny_after  = displaced ? !round_up_i : !normal_i && (NOSUB || !escapes);

  assign nonzero_o = normal_i || |(truncated_i & MANTISSA) || |round_bits_i;

  // A value is flushed by the option, and is lost where the format has no subnormal for it.
  wire flushed = nonzero_o && ((FLUSH == cvt_pkg::FLUSH_BEFORE && tiny_before)
                            || (FLUSH == cvt_pkg::FLUSH_AFTER && tiny_after));
  wire lost    = (NOSUB && nonzero_o && tiny_after) || (NOZERO && !normal_i);
  wire changed = lost || |round_bits_i;

  assign flush_o     = flushed || lost;
  assign underflow_o = flushed || (changed && (TINY_BEFORE ? tiny_before : tiny_after));
  assign inexact_o   = flushed ? !FLUSH_EXACT : changed;

endmodule
