// Rewrites HiFloat8's magnitude as a plain float's: 6 exponent bits, 3 mantissa bits, bias 23.
//
// A prefix says how the other bits are divided, so that precision tapers away from 1. The value is
// 1.M * 2^E, and s makes E negative:
//
//   code   0000ddd   0001MMM   001sMMM   01sdMMM   10sddMM   11sdddM
//   |E|    23 - d    0         1         2 + d     4 + d     8 + d
//
// Code 0 is zero. Codes 1 to 7 count as subnormals, but become the plain float's fields 1 to 7.
module cvt_hif8_decode (
  input  logic [6:0] code_i,
  output logic [8:0] plain_o
);

  logic       negative;
  logic [3:0] distance;  // |E|
  logic [2:0] mantissa;

  assign {negative, distance, mantissa} =
      &code_i[6:5] ? {code_i[4], 1'b1,   code_i[3:0], 2'b00}
    : code_i[6]    ? {code_i[4], 2'b01,  code_i[3:0], 1'b0}
    : code_i[5]    ? {code_i[4], 3'b001, code_i[3:0]}
    :                {code_i[3], 3'b000, code_i[4], code_i[2:0]};

  wire [5:0] field = negative ? 6'd23 - 6'(distance) : 6'd23 + 6'(distance);

  assign plain_o = code_i[6:3] == '0 ? {3'd0, code_i[2:0], 3'd0} : {field, mantissa};

endmodule
