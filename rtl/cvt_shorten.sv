// Moves the cut that cvt_align made, for a precision that is known only at run time.
//
//   given      eeeeee mmm | rrrr     three mantissa bits, and the round bits
//   lacks 2    eeeeee m00 | mmrr     the last r has the two that fell off jammed into it
//   step       000000 100
module cvt_shorten #(
  parameter integer ROUND_BITS = 2
) (
  input  logic [8:0]            truncated_i,   // as cvt_align gives them
  input  logic [ROUND_BITS-1:0] round_bits_i,
  input  logic [1:0]            lacks_i,       // the mantissa bits to give up
  output logic [8:0]            truncated_o,
  output logic [ROUND_BITS-1:0] round_bits_o,
  output logic [3:0]            step_o,        // what rounding up adds to truncated_o
  output logic                  odd_o          // truncated_o is an odd number of steps
);

  wire [3:0] significand = {truncated_i[8:3] != '0, truncated_i[2:0]};

  wire [ROUND_BITS+2:0] dropped = {truncated_i[2:0], round_bits_i} << (2'd3 - lacks_i);

  assign step_o       = 4'd1 << lacks_i;
  assign odd_o        = significand[lacks_i];
  assign truncated_o  = truncated_i & ({9{1'b1}} << lacks_i);
  assign round_bits_o = {dropped[ROUND_BITS+2:4], |dropped[3:0]};

endmodule
