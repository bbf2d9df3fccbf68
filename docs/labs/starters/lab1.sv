// Widens e2m1 (fp4) to bfloat16.
module lab1 (
  input  logic [3:0]  x_i,  // sign, 2 exponent bits with bias 1, 1 mantissa bit
  output logic [15:0] y_o   // sign, 8 exponent bits with bias 127, 7 mantissa bits
);

  wire       sign     = x_i[3];
  wire [1:0] biased   = x_i[2:1];  // the exponent field
  wire       mantissa = x_i[0];

  // TODO: the two formats have different biases.
  wire [7:0] rebiased = {6'd0, biased};

  // TODO: an exponent of 0 means that there is no hidden bit.
  assign y_o = {sign, rebiased, mantissa, 6'd0};

endmodule
